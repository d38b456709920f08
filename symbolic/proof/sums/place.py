"""A place in a formula: the binders round it, and what is known there."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from symbolic.normal import Facts, Product, product
from symbolic.normal.expansion import Expander
from symbolic.normal.ring import Rational
from symbolic.proof.sums.ranges import DISCRETE, Limits, stands_bare
from symbolic.terms import (
    INFINITY,
    Apply,
    Bind,
    Dummy,
    Term,
    apply,
    is_dummy,
    is_member,
    is_op,
    number,
    occurs,
    rational,
    substitute,
    walk,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import MATRIX_OPERATIONS

_CONDITIONS = ("indicator", "sign")


def is_infinite(limits: Limits) -> bool:
    return any(occurs(INFINITY, end) for end in limits)


def nested(binders: Iterable[Bind], body: Term) -> Term:
    for binder in reversed(list(binders)):
        body = binder.rebuilt((binder.variable, body, *binder.limits))
    return body


class Place:
    """Each depth has an index of its own, which no author can write, so nothing captures it."""

    def __init__(self, facts: Facts, outer: Place | None = None, binder: Bind | None = None):
        self.general = facts  # what holds at the top
        self.outer = outer
        self.top: Place = outer.top if outer else self
        self.expander: Expander = outer.expander if outer else Expander(facts.shapes)
        # Outermost first; their bodies mean nothing.
        self.binders: tuple[Bind, ...] = (*outer.binders, binder) if outer and binder else ()
        self.known: dict[Term, Term] = {}
        self._split: dict[Term, list[Product]] = {}
        self._inner: dict[tuple[str, Limits, Term | None], Place] = {}

    @property
    def index(self) -> Term:
        return self.binders[-1].variable

    @cached_property
    def facts(self) -> Facts:
        return self.outer.facts.inside(self.binders[-1]) if self.outer else self.general

    def facts_on(self, term: Term) -> Facts:
        """The ranges matter only where an index is a number, or says which members are meant."""
        indices = (binder.variable for binder in self.binders)
        matter = any(not is_dummy(index, "index") or stands_bare(index, term) for index in indices)
        is_guarded = any(general.guards for general in self.general.generals)
        return self.facts if matter or is_guarded else self.general

    def inside(self, op: str, limits: Limits, variable: Term | None = None) -> Place:
        key = (op, limits, variable)
        if key not in self._inner:
            index = variable or Dummy("index", len(self.binders))
            self._inner[key] = Place(self.general, self, Bind(op, index, index, limits))
        return self._inner[key]

    def entered(self, binder: Bind) -> tuple[Place, Term]:
        """The place inside a binder, and its body there. A vector's letter carries its shape."""
        kept = None if self.expander.shapes.is_scalar(binder.variable) else binder.variable
        inner = self.inside(binder.op, binder.limits, kept)
        return inner, substitute(binder.body, {binder.variable: inner.index})

    def forget(self) -> None:
        """Drop what was rewritten here and further in."""
        self.known.clear()
        for inner in self._inner.values():
            inner.forget()

    def moves(self, *terms: Term) -> bool:
        """Do the terms depend on an index that is bound round here?"""
        return any(occurs(binder.variable, term) for binder in self.binders for term in terms)

    def offset(self, end: Term) -> tuple[Term, Rational]:
        return (end, 0) if is_infinite((end,)) else self.expander.offset(end)

    def products(self, term: Term) -> list[Product]:
        """Multiplied out, with each function of an index split as far as the normal form goes."""
        found = []
        for scale, factors in self.expander.products(term):
            if not any(_may_split(base) and self.moves(base) for base, _ in factors):
                found.append((scale, factors))
                continue
            moving = [f for f in factors if self.moves(f[0]) and not is_op(f[0], *_CONDITIONS)]
            whole, rest = product(moving), [f for f in factors if f not in moving]
            if whole not in self._split:
                self._split[whole] = self.facts_on(whole).products(whole)
            for more, parts in self._split[whole]:
                found.append((scale * more, self.expander.gathered([*rest, *parts])))
        return found

    def factors(self, term: Term) -> Product:
        scale, factors = self.facts_on(term).factors(term)
        return scale, self.expander.gathered(factors)

    def least(self, term: Term) -> Rational | None:
        """A lower bound: each index is put at its worse end, and the signs tell of the rest."""
        term = self.expander.expanded(term)
        for binder in reversed(self.binders):
            line = self.expander.line(term, binder.variable)
            if line and binder.op in DISCRETE and len(binder.limits) == 2:
                end = binder.limits[line[1] < 0]
                if is_infinite((end,)):
                    return None
                term = self.expander.expanded(line[0] + number(line[1]) * end)
        low = self.facts_on(term).span(term).low if term.free else rational(term)
        return None if isinstance(low, float) else low

    def is_nonnegative(self, term: Term) -> bool:
        least = self.least(term)
        return (least is not None and least >= 0) or self.facts_on(term).nonnegative(term)

    def is_inhabited(self, op: str, limits: Limits) -> bool:
        """A set that has only a name is taken to have members, and so is a region."""
        if op == "integral" or is_infinite(limits):
            return True
        if len(limits) == 2:
            return self.is_nonnegative(limits[1] - limits[0])
        return not any(isinstance(node, Apply) and node.op != "index" for node in walk(*limits))

    def is_defined(self, term: Term) -> bool:
        """Is the term certain to have a value here, whatever the indices are?"""
        hiding = (node for node in term.walk() if isinstance(node, Bind) or is_op(node, "cases"))
        hidden = (arg for node in hiding for arg in node.args)
        conditions = [c for part in (term, *hidden) for c in domain(part)]
        return not conditions or self.facts.follows(apply("and", *conditions))


def _may_split(atom: Term) -> bool:
    is_function = isinstance(atom, Apply) and not is_member(atom)
    return is_function and not is_op(atom, *_CONDITIONS, *MATRIX_OPERATIONS)
