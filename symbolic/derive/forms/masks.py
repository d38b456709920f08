"""Plain symbols that stand for sums and special functions, so that algebra leaves them whole."""

from collections.abc import Callable

from symbolic.normal import Facts
from symbolic.proof import matrices
from symbolic.terms import (
    ZERO,
    Bind,
    Claim,
    Scope,
    Symbol,
    Term,
    apply,
    free_symbols,
    fresh,
    has_binder,
    is_name,
    is_op,
    number,
    occurs,
    rebound,
    substitute,
)

OF_ARRAYS = ("det", "trace", "inner", "norm")
_SPECIAL = ("gamma", "digamma", "polygamma", "factorial", "binomial", "beta")
_PREFIX = "z_{part"


def is_mask(term: Term) -> bool:
    return isinstance(term, Symbol) and term.name.startswith(_PREFIX)


class Masks:
    """`tidy` rewrites the inside of each part, so that equal parts get one mask."""

    def __init__(self, scope: Scope, tidy: Callable[[Term, Scope], Term], first: int = 0) -> None:
        self._scope, self._facts, self._tidy, self._first = scope, Facts(scope), tidy, first
        self._symbols: dict[Term, Term] = {}
        self._signs: list[Term] = []

    @property
    def parts(self) -> dict[Term, Term]:
        return {symbol: part for part, symbol in self._symbols.items()}

    def on(self, term: Term) -> Term:
        if not (isinstance(term, Bind) or is_op(term, "indicator", *_SPECIAL, *OF_ARRAYS)):
            return term.map(self.on)
        if not free_symbols(term) and (value := self._facts.value(term)) is not None:
            return number(value)
        return self.symbol_for(self._written(term))

    def symbol_for(self, part: Term) -> Term:
        if part not in self._symbols:
            symbol = Symbol(f"{_PREFIX}{self._first + len(self._symbols):03}}}")
            self._symbols[part] = symbol
            is_volume = is_op(part, "det") and matrices.prove(Claim(part, ">", ZERO, self._scope))
            if is_volume or self._facts.positive(part):
                self._signs.append(apply(">", symbol, 0))
            elif self._facts.nonnegative(part):
                self._signs.append(apply(">=", symbol, 0))
        return self._symbols[part]

    def off(self, term: Term) -> Term:
        return substitute(term, self.parts)

    def scope(self) -> Scope:
        """What is known, in terms of the masks."""
        arrays = self._facts.shapes.declared.keys()
        plain = [self.on(fact) for fact in self._scope.facts() if arrays.isdisjoint(fact.walk())]
        return Scope((*plain, *self._signs))

    def _written(self, term: Term) -> Term:
        if (
            is_op(term, "gamma")
            and is_name(n := self._facts.tidy(term.args[0] - 1))
            and self._facts.integer(n)
        ):
            return apply("factorial", n)
        if is_op(term, *_SPECIAL):
            return term.map(lambda arg: self._tidy(arg, self._scope))
        if not (isinstance(term, Bind) and runs_over_entries(term)):
            return term
        # What is assumed of this very sum must not be used to tidy its body.
        known = [f for f in self._scope.facts() if not has_binder(f)]
        others = [node for node in term.walk() if not node.args and node != term.variable]
        term = rebound(term, fresh([*others, *known], "jmrs"))
        inside = Scope((*known, apply("in", term.variable, apply("range", *term.limits))))
        return term.rebuilt((term.variable, self._tidy(term.body, inside), *term.limits))


def runs_over_entries(binder: Bind) -> bool:
    """Is it a sum or product over a family x_k, as opposed to one that could be carried out?"""
    entries = (node for node in binder.body.walk() if is_op(node, "index"))
    is_ranged = binder.op in ("sum", "product") and len(binder.limits) == 2
    return is_ranged and any(occurs(binder.variable, entry) for entry in entries)
