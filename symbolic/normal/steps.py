"""Functions that jump: sign, floor, indicators and cases.

Each comes to a plain value where the facts settle it, and is otherwise a kernel to split on.
"""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import TYPE_CHECKING

from symbolic.normal.intervals import MINUS, NIL, PLUS
from symbolic.normal.logic import canonical, plain, plain_truth
from symbolic.normal.ring import Ratio
from symbolic.terms import Apply, UnsupportedError

if TYPE_CHECKING:
    from symbolic.normal.field import Field

CHOICES = frozenset({"cases", "indicator"})


def chosen(field: Field, term: Apply) -> Ratio:
    if term.op == "indicator":
        holds = plain_truth(field, plain(term.args[0]))
        if holds is not None:
            return field.lift(int(holds))
        kernel = field.opaque_kernel(term.rebuilt([canonical(field, term.args[0])]), term)
        kernel.integer = True
        return kernel.ratio
    for place in range(0, len(term.args), 2):
        holds = plain_truth(field, plain(term.args[place + 1]))
        if holds:
            return field.of(term.args[place])
        if holds is None:
            rest = term.rebuilt(term.args[place:])
            field.has_arrays |= not field.facts.shapes.is_scalar(rest)
            return field.opaque_kernel(rest, rest).ratio
    raise UnsupportedError("no case applies")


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
        low = field.signs.span(inside).low
        for step in (-1, 0) if isinstance(low, float) else (floor(low),):
            if field.nonnegative(inside - step) and field.positive(step + 1 - inside):
                return start + step
    kernel = field.interned("floor", rest)
    kernel.integer = True
    return whole + kernel.ratio


RULES: dict[str, Callable[..., Ratio]] = {"sign": _sign, "floor": _floor}
