"""A place in a formula: the binders round it, and what is known there."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from symbolic.proof.scalar import Facts
from symbolic.proof.sums.ranges import Limits
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Number,
    Symbol,
    Term,
    add,
    apply,
    fresh,
    mul,
    number,
    occurs,
)
from symbolic.terms.domains import domain

Factors = tuple[tuple[Term, Term], ...]  # bases with their exponents


def product(factors: Iterable[tuple[Term, Term]]) -> Term:
    return mul(*(base if power == ONE else base**power for base, power in factors))


def is_infinite(limits: Limits) -> bool:
    return any(occurs(INFINITY, end) for end in limits)


class Place:
    """Each depth has one index letter of its own, so no substitution here can capture."""

    def __init__(self, facts: Facts, taken: tuple[Term, ...], binders: tuple[Bind, ...] = ()):
        self.facts, self.taken = facts, taken
        self.binders = binders  # outermost first; their bodies mean nothing
        self.known: dict[Term, Term] = {}
        self._inner: dict[tuple[str, Limits, Term | None], Place] = {}

    @property
    def index(self) -> Term:
        return self.binders[-1].variable

    def inside(self, op: str, limits: Limits, variable: Term | None = None) -> Place:
        key = (op, limits, variable)
        if key not in self._inner:
            index = variable or fresh(self.taken, "ijklmrstuvw")
            binder = Bind(op, index, index, limits)
            facts = self.facts.inside(binder)
            self._inner[key] = Place(facts, (*self.taken, index), (*self.binders, binder))
        return self._inner[key]

    def forget(self) -> None:
        """Drop what was rewritten here and further in."""
        self.known.clear()
        for inner in self._inner.values():
            inner.forget()

    def is_same(self, a: Term, b: Term) -> bool:
        return a == b or self.facts.canonical(a) == self.facts.canonical(b)

    def moves(self, *terms: Term) -> bool:
        """Do the terms depend on an index that is bound round here?"""
        return any(occurs(binder.variable, term) for binder in self.binders for term in terms)

    def offset(self, end: Term) -> tuple[Term, Fraction]:
        """An end of a range as a symbolic part and a number: n + 1 gives n and 1."""
        if isinstance(end, Number):
            return ZERO, Fraction(end.value)
        if isinstance(end, Symbol) or is_infinite((end,)):
            return end, Fraction(0)
        parts = self.facts.products(end)
        symbolic = add(*(number(c) * product(factors) for c, factors in parts if factors))
        return symbolic, sum((c for c, factors in parts if not factors), Fraction(0))

    def is_inhabited(self, op: str, limits: Limits) -> bool:
        """A set that has only a name is taken to have members, and so is a region."""
        if op == "integral" or is_infinite(limits):
            return True
        if len(limits) == 2:
            return self.facts.follows(apply("<=", *limits))
        return not any(isinstance(n, Apply) and n.op != "index" for x in limits for n in x.walk())

    def is_defined(self, term: Term) -> bool:
        """Is the term certain to have a value here, whatever the indices are?"""
        hidden = (
            arg
            for node in term.walk()
            if isinstance(node, Bind) or (isinstance(node, Apply) and node.op == "cases")
            for arg in node.args
        )
        return all(self.facts.follows(c) for part in (term, *hidden) for c in domain(part))


def nested(binders: Iterable[Bind], body: Term) -> Term:
    for binder in reversed(list(binders)):
        body = binder.rebuilt((binder.variable, body, *binder.limits))
    return body
