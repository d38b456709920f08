"""What is known where a claim is made: assumptions and definitions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from symbolic.terms import limits
from symbolic.terms.errors import LimitError
from symbolic.terms.names import (
    free_symbols,
    fresh,
    is_name,
    matched,
    occurs,
    rebound,
    stem,
    substitute,
)
from symbolic.terms.queries import size
from symbolic.terms.term import Apply, Bind, Call, Symbol, Term, apply, operands


class Definition(NamedTuple):
    """`head` stands for `body`. In a head `f(x, y)` or `H_n`, the plain letters are parameters."""

    head: Term
    body: Term

    @property
    def parameters(self) -> tuple[Term, ...]:
        name = stem(self.head)
        return tuple(n for n in self.head.walk() if isinstance(n, Symbol) and n is not name)

    def match(self, use: Term) -> dict[Term, Term] | None:
        """The parameters' values if `use` is a use of this head. A bare `Z` is one of `Z(b)`."""
        bare = isinstance(self.head, Call) and not isinstance(use, Call)
        return matched(self.head.args[0] if bare else self.head, use, self.head.free[1:])


class Scope(NamedTuple):
    """Assumptions are conditions; one on `x_i` holds for every i. A later definition wins."""

    assumptions: tuple[Term, ...] = ()
    definitions: tuple[Definition, ...] = ()

    def assuming(self, *conditions: Term) -> Scope:
        return Scope((*self.assumptions, *conditions), self.definitions)

    def defining(self, *definitions: Definition) -> Scope:
        return Scope(self.assumptions, (*self.definitions, *definitions))

    def without(self, is_dropped: Callable[[Term], bool]) -> Scope:
        """The scope less some of its facts. Those that were assumed together stay together."""
        if not any(map(is_dropped, self.facts())):
            return self
        groups = ([f for f in operands(x, "and") if not is_dropped(f)] for x in self.assumptions)
        kept = (Apply("and", tuple(facts)) if facts[1:] else facts[0] for facts in groups if facts)
        return Scope(tuple(kept), self.definitions)

    def facts(self, *ops: str) -> Iterator[Apply]:
        """The assumptions, split at each "and"; only those of some kinds if `ops` are given."""
        for assumption in self.assumptions:
            for fact in operands(assumption, "and"):
                if isinstance(fact, Apply) and (not ops or fact.op in ops):
                    yield fact

    def unfold(self, term: Term, outer: Collection[Term] = ()) -> Term:
        r"""`term` with every defined name replaced by what it stands for.

        With y = x^2, `\int y dx` integrates x^2: a definition's letters fall under the binders
        round its use, except for those in `outer`, which the claim also uses unbound.
        """
        return _Unfolding(self.definitions, outer).of(term, ()) if self.definitions else term


class _Unfolding:
    def __init__(self, definitions: tuple[Definition, ...], outer: Collection[Term]) -> None:
        self.outer = outer
        self.budget = limits.UNFOLDED_NODES
        self.by_stem: dict[Term, list[Definition]] = {}
        for definition in reversed(definitions):
            self.by_stem.setdefault(stem(definition.head), []).append(definition)
        for rivals in self.by_stem.values():
            rivals.sort(key=lambda d: len(d.parameters))  # H_0 before H_n

    def of(self, term: Term, hidden: tuple[Term, ...]) -> Term:
        """`hidden` are heads not to unfold here: bound, parameters, or already being unfolded."""
        self.spend(1)
        if isinstance(term, Bind):
            return self.under_binder(term, hidden)
        if isinstance(term, Apply) and term.op == "derivative":
            return self.under_derivative(term, hidden)
        name = stem(term)
        rivals = self.by_stem.get(name, ())
        for definition in () if rivals and term in hidden else rivals:
            values = None if definition.head in hidden else definition.match(term)
            if values is not None:
                open_heads = (head for head in hidden if head in self.heads_of(head))
                # The f of r(f) = f(2) is whichever function is passed, not one defined as f.
                heads = {stem(n) for n in definition.body.walk() if n.args} if values else set()
                passed = {k: values.pop(k) for k in [*values] if k in heads and is_name(values[k])}
                body = substitute(definition.body, passed) if passed else definition.body
                body = self.of(body, (*open_heads, definition.head, *values))
                result = substitute(body, {k: self.of(v, hidden) for k, v in values.items()})
                self.spend(size(result))
                return result
        if name is not term:
            # The f of an unmatched f(x) or f_i is not the bare f.
            return term.map(lambda arg: arg if arg is name else self.of(arg, hidden))
        return term.map(lambda arg: self.of(arg, hidden))

    def heads_of(self, name: Term) -> list[Term]:
        return [definition.head for definition in self.by_stem.get(stem(name), ())]

    def under_binder(self, term: Bind, hidden: tuple[Term, ...]) -> Term:
        brought = (d.body for s in free_symbols(term.body) for d in self.by_stem.get(s, ()))
        if term.variable in self.outer and any(occurs(term.variable, body) for body in brought):
            term = term if term.op in ("at", "integral") else rebound(term, self.unused([term]))
        variable, body = (self.of(part, (*hidden, term.variable)) for part in term.args[:2])
        return term.rebuilt((variable, body, *(self.of(x, hidden) for x in term.limits)))

    def under_derivative(self, term: Apply, hidden: tuple[Term, ...]) -> Term:
        """With x = 2, df/dx is taken first and x put in after."""
        if self.is_captured(term):
            (function, point, order), t = term.args, self.unused([term], "tuvsw")
            slope = apply("derivative", substitute(function, {point: t}), t, order)
            return self.of(Bind("at", t, slope, (point,)), hidden)
        body, variable = (self.of(part, (*hidden, term.args[1])) for part in term.args[:2])
        slope = term.rebuilt((body, variable, self.of(term.args[2], hidden)))
        point = self.of(term.args[1], hidden)
        return slope if point == variable else Bind("at", variable, slope, (point,))

    def is_captured(self, derivative: Apply) -> bool:
        """Is it the f'(a) of an f whose formula has an a of its own, which the prime leaves be?"""
        function, point, _ = derivative.args
        if derivative.look.spelling != "'" or not isinstance(function, Call):
            return False
        if not self.heads_of(function) or function.look.brackets:
            return False
        elsewhere = substitute(function, {point: self.unused([function])})
        return occurs(point, self.of(elsewhere, (point,)))

    def unused(self, terms: list[Term], letters: str = "jklmrs") -> Symbol:
        bodies = (d.body for rivals in self.by_stem.values() for d in rivals)
        return fresh([*terms, *self.outer, *self.by_stem, *bodies], letters)

    def spend(self, nodes: int) -> None:
        self.budget -= nodes
        if self.budget < 0:
            raise LimitError(f"the definitions expand past {limits.UNFOLDED_NODES:,} terms")
