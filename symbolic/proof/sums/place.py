"""A place in a formula: the binders round it, and what is known there."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from symbolic.normal import Facts
from symbolic.normal.expansion import CONSTANT, Expander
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
    is_op,
    number,
    occurs,
    substitute,
    walk,
)
from symbolic.terms.domains import bounds, domain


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

    @cached_property
    def _floors(self) -> dict[Term, Rational]:
        """The numbers that the assumptions put directly below a name, as 1 is below n in N."""
        found: dict[Term, Rational] = {}
        for fact in (part for term in self.general.scope.assumptions for part in bounds(term)):
            if isinstance(fact, Apply) and fact.op in (">=", "<=") and not is_infinite(fact.args):
                small, large = fact.args if fact.op == "<=" else reversed(fact.args)
                if all(self.expander.shapes.is_scalar(side) for side in fact.args):
                    name, step = self.offset(large - small)
                    found[name] = max(-step, found.get(name, -step))
        return found

    def least(self, term: Term) -> Rational | None:
        """A lower bound that can be read off from the ranges."""
        for binder in reversed(self.binders):
            line = self.expander.line(term, binder.variable)
            if line and binder.op in DISCRETE and len(binder.limits) == 2:
                end = binder.limits[line[1] < 0]
                if is_infinite((end,)):
                    return None
                term = line[0] + number(line[1]) * end
        if self.expander.of(term).keys() <= {CONSTANT}:
            return self.expander.of(term).get(CONSTANT, 0)
        name, step = self.offset(term)
        return self.top._floors[name] + step if name in self.top._floors else None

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
