"""Printing numbers, and names with their indices."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from symbolic.notation.atoms import joined
from symbolic.notation.printer.pieces import Level, Piece, harmless
from symbolic.notation.reader.subscripts import HOLE
from symbolic.terms import Number, Symbol, Term

if TYPE_CHECKING:
    from symbolic.notation.printer.arithmetic import Printer

_MARKS = re.compile(r"'*(\^\{[^^]*\})?$")
_SIDE_BY_SIDE = re.compile(r"[ijkl]+|[ijklmnt13-9][ijklmnt1-9]|2[1-9]")  # a_{2n} is one index


def decimal(term: Number) -> str | None:
    """The digits of a number, as typed if it was. None if no decimal is exactly it."""
    value, typed = term.value, term.look.spelling
    if "." in typed and typed.replace(".", "", 1).isdigit() and Fraction(typed) == value:
        return typed
    bits = value.denominator.bit_length()
    if value < 0 or 10**bits % value.denominator:
        return None
    digits = format(Decimal(int(value * 10**bits)), "f").rjust(bits + 1, "0")
    whole, part = digits[:-bits], digits[-bits:].rstrip("0")
    if typed == "{,}":
        whole = format(Decimal(whole), ",f").replace(",", "{,}")
    return f"{whole}.{part}" if part else whole


def subscript(printer: Printer, indices: Sequence[Term]) -> str:
    if len(indices) == 1:
        return "_" + printer.script(indices[0])
    texts = [printer.tight(index) for index in indices]
    run = "".join(texts)
    is_clear = len(run) == len(texts) and _SIDE_BY_SIDE.fullmatch(run)
    return "_{" + (run if is_clear else ",".join(texts)) + "}"


def name(printer: Printer, symbol: Symbol, indices: Sequence[Term] = ()) -> Piece:
    """Holes in the name take the last indices, and the rest are its subscript."""
    in_reach = symbol.name.replace(r"\mathscr", r"\mathcal")  # amssymb has no \mathscr
    text, *rest = harmless(in_reach).split(HOLE, len(indices))
    lowered = indices[: len(indices) - len(rest)]
    for index, after in zip(indices[len(lowered) :], rest, strict=True):
        text = joined([text, printer.tight(index), after])
    found = _MARKS.search(text)
    marks = found[0] if found and found[0].count("{") == found[0].count("}") else ""
    text = text.removesuffix(marks)
    if lowered:
        text = (f"{{{text}}}" if "_" in text else text) + subscript(printer, lowered)
    text = re.sub(r"_\{([A-Za-z])\}$", r"_\1", text) + marks.replace("^{*}", "^*")
    return Piece(text, Level.SCRIPTED if "^" in marks else Level.ATOM)
