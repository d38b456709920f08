"""Matching moments numerically, by Newton's method on the convex function A(θ) - θ·t."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from flint import arb, arb_mat

from symbolic.derive.families.model import Model
from symbolic.derive.results import Result
from symbolic.numeric import Evaluator, Point, Truth, Undefined, ball, precision
from symbolic.numeric.sampling import Style, points
from symbolic.terms import ChalkproofError, Look, Number, Term, free_symbols, stem
from symbolic.terms.calculus import differentiated

_STEPS, _HALVINGS, _DIGITS = 100, 60, 20


def matched(model: Model, mean: Result, target: Sequence[Term]) -> list[Term]:
    """The parameters, as decimals, at which the mean is `target`."""
    chart = model.chart
    objective = model.log_partition.term - chart.dot(chart.names, target)
    if constants := [s.name for s in free_symbols(objective) if s not in map(stem, chart.names)]:
        raise ChalkproofError(f"no closed form is found, and {constants[0]} has no value")
    gaps = [value - goal for value, goal in zip(mean.terms, target, strict=True)]
    hessian = [[*map(differentiated, chart.derivatives(value))] for value in mean.terms]

    def at(theta: list[arb]) -> Evaluator:
        return Evaluator(Point(dict(zip(chart.names, theta, strict=True))))

    def height(theta: list[arb]) -> arb:
        is_inside = all(at(theta).truth(condition) is Truth.TRUE for condition in chart.domain)
        return ball(at(theta).real(objective)) if is_inside else arb("inf")

    with precision(256):
        start = next(
            points([*chart.names, *chart.domain], chart.scope, 1, [Style.SIMPLE])
        ).evaluator()
        theta = [ball(start.real(name)).mid() for name in chart.names]
        for _ in range(_STEPS):
            here = at(theta)
            derivative = arb_mat([[ball(here.real(gap))] for gap in gaps])
            try:
                bend = arb_mat([[ball(here.real(x)) for x in row] for row in hessian])
                moves = [*zip(theta, bend.solve(derivative).entries(), strict=True)]
            except (ZeroDivisionError, Undefined):
                break
            if all(abs(step) < 10.0 ** -(_DIGITS + 2) * (1 + abs(x)) for x, step in moves):
                return [*map(_decimal, theta)]
            trials = ([(x - step / 2**k).mid() for x, step in moves] for k in range(_HALVINGS))
            level = height(theta)
            theta = next((trial for trial in trials if height(trial) < level), theta)
    raise ChalkproofError(
        "no maximum of the likelihood is found; the sample mean may lie on the boundary"
    )


def _decimal(value: arb) -> Term:
    size = Decimal(abs(value).str(_DIGITS, radius=False))
    term = Number(Fraction(size), Look(spelling=format(size, "f")))
    return -term if value < 0 else term
