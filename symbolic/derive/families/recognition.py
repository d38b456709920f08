"""A density as h(x) exp(θ·T(x) - A): each term of its logarithm must split into two factors,
one in the outcome and one in the parameters.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symbolic.derive.families.support import Support, outcome_scope
from symbolic.derive.legendre.charts import Index
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.proof import matrices
from symbolic.proof.multiple import logarithm
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    ChalkproofError,
    Scope,
    Symbol,
    Term,
    add,
    apply,
    exp,
    has,
    mul,
    number,
    occurs,
    operands,
    size,
    stem,
    substitute,
)
from symbolic.tidy import SignedMask, simplify


class Form(NamedTuple):
    statistic: tuple[Term, ...]
    natural: tuple[Term, ...]
    base: Term
    running: Index | None = None


def recognised(density: Term, support: Support, parameters: Sequence[Term], scope: Scope) -> Form:
    """Raises ChalkproofError, naming the obstacle, if the density is not of this form."""
    reader = _Reader(support, parameters, outcome_scope(support, scope))
    for condition in support.conditions:
        if reader.moves(condition):
            raise ChalkproofError(
                f"not an exponential family: the support, {latex(condition)}, moves with a"
                f" parameter"
            )
    is_vector = support.is_multiple and not support.entry
    form = reader.quadratic(density) if is_vector else reader.of(density)
    if not form.statistic:
        raise ChalkproofError(f"no parameter changes the shape of {latex(density)}")
    return form


class _Reader:
    def __init__(self, support: Support, parameters: Sequence[Term], scope: Scope) -> None:
        self.support, self.scope = support, scope
        self.parameters = [
            stem(p) if p.args[1:] and isinstance(p.args[1], Symbol) else p for p in parameters
        ]
        self.running: Index | None = None

    def moves(self, term: Term) -> bool:
        return any(occurs(parameter, term) for parameter in self.parameters)

    def of(self, density: Term) -> Form:
        # Factors without a parameter stay as written.
        above, below = _fraction(density)
        fixed, moving = (
            [[f for f in fs if self.moves(f) == kind] for fs in (above, below)]
            for kind in (False, True)
        )
        facts = Facts(self.scope)
        weights: dict[Term, Term] = {}
        logs = [[logarithm(factor, facts) for factor in factors] for factors in moving]
        for weight, statistic in self.terms(add(*logs[0]) - add(*logs[1]), self.scope):
            weights[statistic] = add(weights.get(statistic, ZERO), weight)
        weights.pop(ONE, None)
        # The part of a weight without a parameter may go to h or to θ: α - 1 is the custom.
        free = [self.summed(w * t) for t, w in weights.items() if not self.moves(w)]
        weights = {t: simplify(w, self.scope) for t, w in weights.items() if self.moves(w)}
        base = mul(*fixed[0], *([simplify(exp(add(*free)), self.scope)] if free else []))
        pairs = self.merged(sorted(weights.items(), key=lambda pair: _degree(pair[0])))
        return Form(
            tuple(t for t, _ in pairs),
            tuple(w for _, w in pairs),
            base / mul(*fixed[1]) if fixed[1] else base,
            self.running,
        )

    def terms(self, exponent: Term, scope: Scope) -> Iterator[tuple[Term, Term]]:
        """Each term as a weight, free of the outcome, and a statistic, free of the parameters."""
        mask = SignedMask(scope, simplify)
        masked = mask.on(exponent)
        for scale, powers in Facts(mask.scope(), masked).products(masked):
            factors = [mask.restore(base if p == ONE else base**p) for base, p in powers]
            weight = mul(number(scale), *(f for f in factors if not self.support.involves(f)))
            statistic = mul(*filter(self.support.involves, factors))
            match statistic:
                case Bind("sum", Symbol() as j, body, (low, high)) if self.moves(body):
                    letter = self.support.entry.args[1] if self.support.entry else Symbol("k")
                    assert isinstance(letter, Symbol)
                    self.running = Index(letter, low, high)
                    inside = scope.assuming(self.running.condition)
                    yield from self.terms(weight * substitute(body, {j: letter}), inside)
                case _ if self.moves(statistic):
                    raise ChalkproofError(
                        "not an exponential family as written: "
                        f"{latex(simplify(statistic, scope))} in the log density is not a function "
                        "of the parameters times one of the outcome"
                    )
                case _:
                    yield weight, simplify(statistic, scope)

    def summed(self, term: Term) -> Term:
        index = self.running
        return index.total(term, self.scope) if index and occurs(index.letter, term) else term

    def merged(self, pairs: list[tuple[Term, Term]]) -> list[tuple[Term, Term]]:
        """Statistics whose weights keep one ratio are one statistic."""
        kept: list[tuple[Term, Term]] = []
        for statistic, weight in pairs[::-1]:
            for place, (other, its_weight) in enumerate(kept):
                if not self.moves(ratio := Facts(self.scope).tidy(weight / its_weight)):
                    kept[place] = simplify(other + ratio * statistic, self.scope), its_weight
                    break
            else:
                kept.append((statistic, weight))
        return kept[::-1]

    def quadratic(self, density: Term) -> Form:
        """A density on R^d, whose logarithm is c + b'x - x'Mx/2."""
        (x,), scope = self.support.variables, self.scope
        exponent, row = logarithm(density, Facts(scope)), apply("transpose", x)
        precision = matrices.canonical(-apply("derivative", exponent, x, 2), scope)
        shift = matrices.canonical(apply("derivative", exponent, x, 1) + precision * x, scope)
        if occurs(x, precision) or occurs(x, shift):
            raise ChalkproofError(f"on vectors, only a Gaussian is recognised: {latex(density)}")
        pairs = [
            (x, shift, row * shift),
            (x * row, simplify(-(ONE / 2 * precision), scope), -(ONE / 2 * row * precision * x)),
        ]
        moving = [(statistic, weight) for statistic, weight, _ in pairs if self.moves(weight)]
        fixed = [part for _, weight, part in pairs if weight != ZERO and not self.moves(weight)]
        statistic, natural = zip(*moving, strict=True) if moving else ((), ())
        return Form(statistic, natural, exp(add(*fixed)) if fixed else ONE)


def _fraction(term: Term) -> tuple[list[Term], list[Term]]:
    """The factors above and below the bar."""
    match term:
        case Apply("div", (top, bottom)):
            (a, b), (c, d) = _fraction(top), _fraction(bottom)
            return a + d, b + c
        case Apply("mul"):
            parts = [*map(_fraction, operands(term, "mul"))]
            return [f for top, _ in parts for f in top], [f for _, low in parts for f in low]
    return [] if term == ONE else [term], []


def _degree(statistic: Term) -> tuple[bool, int]:
    """Orders x before x^2, and a logarithm, which carries a shape, before both."""
    return not has(["log"], statistic), size(statistic)
