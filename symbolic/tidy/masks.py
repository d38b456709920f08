"""Dummies that stand for sums and special functions, so that algebra leaves them whole."""

from collections.abc import Callable

from symbolic.normal import Facts
from symbolic.proof import matrices
from symbolic.terms import (
    ZERO,
    Bind,
    Claim,
    Mask,
    Scope,
    Term,
    apply,
    fresh,
    has_binder,
    is_name,
    is_op,
    number,
    occurs,
    rebound,
)

OF_ARRAYS = ("det", "trace", "inner", "norm")
_SPECIAL = ("gamma", "digamma", "polygamma", "factorial", "binomial", "beta")


class SignedMask(Mask):
    """Hides each sum and special function, and keeps what is known of its sign.

    `simplify` rewrites the inside of each part first, so that equal parts get one dummy.
    """

    def __init__(self, scope: Scope, simplify: Callable[[Term, Scope], Term], *avoid: Term) -> None:
        super().__init__("part", *avoid, *scope.assumptions)
        self._scope, self._facts, self._simplify = scope, Facts(scope), simplify

    def on(self, term: Term) -> Term:
        if not (isinstance(term, Bind) or is_op(term, "indicator", *_SPECIAL, *OF_ARRAYS)):
            return term.map(self.on)
        if not term.free and (value := self._facts.value(term)) is not None:
            return number(value)
        return self.dummy(self._written(term))

    def scope(self) -> Scope:
        """What is known, in terms of the dummies."""
        arrays = self._facts.shapes.declared.keys()
        plain = [self.on(fact) for fact in self._scope.facts() if arrays.isdisjoint(fact.walk())]
        signs = (apply(op, dummy, 0) for dummy, p in self.parts.items() if (op := self._sign(p)))
        return Scope((*plain, *signs))

    def _sign(self, part: Term) -> str | None:
        is_volume = is_op(part, "det") and matrices.prove(Claim(part, ">", ZERO, self._scope))
        if is_volume or self._facts.positive(part):
            return ">"
        return ">=" if self._facts.nonnegative(part) else None

    def _written(self, term: Term) -> Term:
        if (
            is_op(term, "gamma")
            and is_name(n := self._facts.tidy(term.args[0] - 1))
            and self._facts.integer(n)
        ):
            return apply("factorial", n)
        if is_op(term, *_SPECIAL):
            return term.map(lambda arg: self._simplify(arg, self._scope))
        if not (isinstance(term, Bind) and runs_over_entries(term)):
            return term
        # What is assumed of this very sum must not be used to simplify its body.
        known = [f for f in self._scope.facts() if not has_binder(f)]
        others = [node for node in term.walk() if not node.args and node != term.variable]
        term = rebound(term, fresh([*others, *known], "jmrs"))
        inside = Scope((*known, apply("in", term.variable, apply("range", *term.limits))))
        return term.rebuilt((term.variable, self._simplify(term.body, inside), *term.limits))


def runs_over_entries(binder: Bind) -> bool:
    """Is it a sum or product over a family x_k, as opposed to one that could be carried out?"""
    entries = (node for node in binder.body.walk() if is_op(node, "index"))
    is_ranged = binder.op in ("sum", "product") and len(binder.limits) == 2
    return is_ranged and any(occurs(binder.variable, entry) for entry in entries)
