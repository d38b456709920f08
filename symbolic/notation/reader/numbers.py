"""Numbers as they are typed: in groups of digits, with a decimal comma, exponent or period."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from symbolic.notation.atoms import Atom, source, unreadable
from symbolic.notation.context import CALCULATOR, OTHER_EXPONENT
from symbolic.notation.reader import operators, scripts
from symbolic.notation.reader.state import place_of_base
from symbolic.terms import Apply, LimitError, Look, Number, Term, limits, number

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_SCIENTIFIC = re.compile(r"([0-9]*\.?[0-9]+)([eE])([-+]?)[0-9]{1,3}")


def numeral(reader: Reader, atom: Atom) -> Term:
    """The factor that starts with the number `atom`, which has been taken."""
    if reader.next.text in ("e", "E"):
        atom = _with_exponent(reader, atom)
    if atom.sub and (term := _subscripted(reader, atom)):
        return term
    digits, span = _digits(atom.text), place_of_base(atom)
    if "." in digits and reader.next.note == "wide" and source(reader.next.items).isdigit():
        return _recurring(digits, atom, reader.take())
    if "." in digits:
        term = Number(Fraction(digits), Look(span, "", digits))
    else:
        term = Number(int(digits), Look(span, "", "" if atom.text == digits else "{,}"))
    return scripts.scripted(reader, term, atom)


def _recurring(digits: str, start: Atom, bar: Atom) -> Term:
    period = _digits(source(bar.items))
    if not bar.text.startswith(r"\overline") or bar.scripted:
        raise unreadable("a recurring decimal is read with a bar over its period", start, bar)
    scale = 10 ** len(digits.partition(".")[2]) * (10 ** len(period) - 1)
    value = Fraction(digits) + Fraction(int(period), scale)
    return number(value).looking(Look((start.start, bar.end)))


def _digits(typed: str) -> str:
    if not typed.isdigit():
        head, comma, tail = typed.rpartition("{,}")
        if comma and "." not in tail and (len(tail) != 3 or head == "0"):
            typed = f"{head}.{tail}"  # a decimal comma
        typed = re.sub("[^0-9.]", "", typed)
    if len(typed) > limits.NUMBER_DIGITS:
        raise LimitError(f"a number has more than {limits.NUMBER_DIGITS:,} digits")
    return typed


def _with_exponent(reader: Reader, mantissa: Atom) -> Atom:
    """2e3, 1e-3 and 1.5e-3 are numbers, but 2e-1 is more likely a difference."""
    after = reader.row[reader.at : reader.at + 3]
    atoms = [mantissa, *(after if after[1].text in ("+", "-") else after[:2])]
    found = _SCIENTIFIC.fullmatch("".join(atom.text for atom in atoms))
    is_tight = all(a.end == b.start and not (a.scripted or b.scripted) for a, b in pairwise(atoms))
    if not (found and is_tight):
        return mantissa
    is_usual = found[1] == "1" or (found[2] == "e" and "." in found[1])
    is_sure = not found[3] or reader.knows("habits", CALCULATOR)
    if not is_sure and is_usual == reader.has_habit(OTHER_EXPONENT):
        return mantissa
    reader.at += len(atoms) - 1
    return mantissa.but(text=format(Decimal(found[0]), "f"), end=atoms[-1].end)


def _subscripted(reader: Reader, atom: Atom) -> Term | None:
    """An indicator, a vector of ones, or a zero with its size."""
    look = Look(place_of_base(atom))
    if atom.text == "0":
        return scripts.scripted(reader, Number(0, look), atom.but(sub=()))
    if atom.text == "1" and operators.is_indicator(reader, atom):
        return operators.indicator(reader, atom)
    if atom.text == "1" and len(atom.sub) == 1:
        ones = Apply("ones", (reader.whole(atom.sub),), look)
        return scripts.scripted(reader, ones, atom.but(sub=()))
    return None
