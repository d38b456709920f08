"""Functions that jump: sign and floor.

Each comes to a plain value where the facts settle it, and is otherwise a kernel to split on.
"""

from collections.abc import Callable
from math import floor

from symbolic.normal.field import Field
from symbolic.normal.intervals import MINUS, NIL, PLUS
from symbolic.normal.ring import Ratio


def _sign(field: Field, argument: Ratio) -> Ratio:
    known = {MINUS: -1, NIL: 0, PLUS: 1}.get(field.sign(argument))
    if known is not None:
        return field.lift(known)
    flip = 1 if argument.top.leading_coefficient() > 0 else -1
    kernel = field.interned("sign", argument * flip)
    kernel.integer = True
    return kernel.ratio * flip


def _floor(field: Field, argument: Ratio) -> Ratio:
    if (value := argument.value) is not None:
        return field.lift(floor(value))
    if field.integer(argument):
        return argument
    parts = field.basis.parts(argument)
    whole = field.total(atom * floor(c) for c, atom in parts if field.integer(atom))
    if (rest := argument - whole).value is not None:
        return whole
    for start, inside in ((whole, rest), (field.zero, argument)):
        low = field.span(inside).low
        for step in (-1, 0) if isinstance(low, float) else (floor(low),):
            if field.nonnegative(inside - step) and field.positive(step + 1 - inside):
                return start + step
    kernel = field.interned("floor", rest)
    kernel.integer = True
    return whole + kernel.ratio


RULES: dict[str, Callable[..., Ratio]] = {"sign": _sign, "floor": _floor}
