"""Enclosures of integrals over a finite range, by FLINT.

It bounds the error by the integrand's size on complex balls round the path, which is right only
where the integrand is analytic. So a ball that meets a branch cut gets no finite value here,
whatever FLINT's `analytic` flag says, and a function with a kink is not given to it at all.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from flint import acb, arb, fmpq

from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.effort import cost
from symbolic.numeric.reals import Real, ball
from symbolic.terms import FUNCTIONS, op_of

_WIDEST = 1 << 12
_CALLS_PER_BIT = 30
_MEROMORPHIC = (
    *("exp", "sin", "cos", "tan", "cot", "sec", "csc", "sinc", "sinh", "cosh", "tanh", "coth"),
    *("sech", "csch", "gamma", "digamma", "zeta", "erf", "erfc", "erfi", "sine_integral"),
)
# Each has its branch cuts where this is real and not positive.
_CUTS: dict[str, Callable[[acb], acb]] = {
    **dict.fromkeys(("log", "sqrt"), lambda z: z),
    **dict.fromkeys(("arctan", "arsinh"), lambda z: 1 + z * z),
    **dict.fromkeys(("arcsin", "arccos", "artanh"), lambda z: 1 - z * z),
}


def _off_its_cuts(op: str, z: acb) -> acb:
    test = _CUTS[op](z)
    meets_a_cut = test.imag.contains(0) and not test.real > 0
    return acb("nan") if meets_a_cut else getattr(z, FUNCTIONS[op].flint)()


_COMPLEX: dict[str, Callable[..., Any]] = {
    **{op: operator.methodcaller(FUNCTIONS[op].flint) for op in _MEROMORPHIC},
    **{op: partial(_off_its_cuts, op) for op in _CUTS},
    **{op: getattr(operator, op) for op in ("add", "mul", "neg")},
    "div": operator.truediv,
    "square": lambda z: z * z,
    **dict.fromkeys(("pow", "odd_power"), lambda z, power: acb(z).pow(power, analytic=True)),
}


def analytic_integral(curve: Curve, low: Real, high: Real) -> arb | None:
    """None if the range is too wide, or the integrand is singular on it or not of a known form."""
    moving = (node for node in curve.body.walk() if curve.varies(node) and node != curve.variable)
    width, calls = abs(ball(high - low)), 0
    if not (width < _WIDEST and curve.is_scalar and all(op_of(n) in _COMPLEX for n in moving)):
        return None
    function: Any = curve.closure(curve.body, _COMPLEX)

    def integrand(z: acb, analytic: bool = True) -> acb:
        nonlocal calls
        calls += 1
        return acb(function(z))

    places = (low + (high - low) * fmpq(k, 13) for k in (0, 13, 3, 7, 11))
    heights = [abs(integrand(acb(ball(place)))) for place in places]
    if not all(height.is_finite() for height in heights):
        return None
    scale = (width * max(height.mid() for height in heights[2:])).mid()
    accuracy = arb(2) ** -(curve.goal + 4)
    most = min(_CALLS_PER_BIT * curve.goal, curve.evaluator.work.left + 1)
    aims: dict[str, Any] = {"rel_tol": accuracy, "abs_tol": scale * accuracy, "eval_limit": most}
    found: arb = acb.integral(integrand, acb(ball(low)), acb(ball(high)), **aims).real
    curve.evaluator.work.spend(calls * cost(curve.body) // 2)
    return found if found.rad() < 256 * accuracy * scale.max(found.abs_lower()) else None
