"""Numbers as they are typed: in groups of digits, with a decimal comma, exponent or period."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    NAME,
    NUMBER,
    SIGN,
    TEXT,
    UNIT,
    Atom,
    Row,
    source,
    source_with_faults,
    span_of,
    unreadable,
)
from symbolic.notation.commands import quantities
from symbolic.notation.context import CALCULATOR, ITALIC_UNITS, LAST_NINES, OTHER_EXPONENT
from symbolic.notation.reader import operators, scripts
from symbolic.notation.reader.state import END, place_of_base
from symbolic.notation.vocabulary import LATIN
from symbolic.terms import Apply, LimitError, Look, Number, Symbol, Term, limits, number, units

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_NEAR, _UNIT_LETTERS = 40, 8  # atoms
_IN_UNITS = LATIN | {"/"}
_SCIENTIFIC = r"([0-9]*\.?[0-9]+)([eE])([-+]?)[0-9]{1,3}"


def numeral(reader: Reader, atom: Atom) -> Term:
    """The factor that starts with the number `atom`, which has been taken."""
    if reader.next.text in ("e", "E"):
        atom = _with_exponent(reader, atom)
    if atom.sub and (term := _subscripted(reader, atom)):
        return term
    if "." in atom.text or "," in atom.text:
        digits, after = _digits(atom.text), reader.next
        if "." in digits and after.note == "wide" and source(after.items).isdigit():
            return _recurring(reader, digits, atom)
        if is_cut_short(reader.row[reader.at - 1 : reader.at + 2]):
            return _cut_short(reader, digits, (atom.start, reader.take().end))
    if reader.next.gap and reader.next.kind == NAME:
        _take_italic_units(reader)
    return scripts.scripted(reader, plain(atom), atom)


def plain(atom: Atom) -> Term:
    """The number that an atom spells, without its scripts."""
    if len(atom.text) == 1 and not atom.sup:  # the commonest number
        return Number(int(atom.text), Look((atom.start, atom.end)))
    digits, span = _digits(atom.text), place_of_base(atom)
    if "." in digits:
        return Number(Fraction(digits), Look(span, "", digits))
    return Number(int(digits), Look(span, "", "" if atom.text == digits else "{,}"))


def is_cut_short(row: Row) -> bool:
    r"""Does the row start with a decimal whose digits go on, as 3.14\dots does?"""
    if len(row) < 2 or row[0].kind != NUMBER or "." not in row[0].text or row[1].text != r"\dots":
        return False
    return not row[0].scripted and all(atom.kind in (SIGN, UNIT, TEXT) for atom in row[2:3])


def _cut_short(reader: Reader, digits: str, span: tuple[int, int]) -> Term:
    """The digits that are shown. With nines for ever, the number is the next one up."""
    if digits.endswith("999") and not reader.has_habit(LAST_NINES):
        last_place = Decimal(1).scaleb(digits.index(".") + 1 - len(digits))
        digits = format(Decimal(digits) + last_place, "f")
    return Number(Fraction(digits), Look(span, "", digits))


def _take_italic_units(reader: Reader) -> None:
    r"""The letters that close a row such as 3\,m/s are names, but may have been meant as units."""
    rest = reader.row[reader.at : -1]
    if reader.at == 1 and len(rest) <= _UNIT_LETTERS and all(a.text in _IN_UNITS for a in rest):
        atoms = quantities.units_of(source_with_faults(rest), *span_of(rest))
        if atoms and reader.has_habit(ITALIC_UNITS):
            reader.row = (reader.row[0], *atoms, END)


def _recurring(reader: Reader, digits: str, start: Atom) -> Term:
    """The period has a bar over it, or a dot over its first digit and another over its last."""
    bar = reader.take()
    period = source(bar.items)
    if bar.text.startswith(r"\dot"):
        between = reader.next.text if reader.next.kind == NUMBER else ""
        if (last := reader.row[reader.at + bool(between)]).text.startswith(r"\dot{"):
            reader.at += 1 + bool(between)
            period, bar = period + between + source(last.items), last
    if not bar.text.startswith((r"\overline", r"\dot")) or bar.scripted or not period.isdigit():
        raise unreadable("a recurring decimal has a bar or dots over its period", start, bar)
    period = _digits(period)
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
    found = re.fullmatch(_SCIENTIFIC, "".join(atom.text for atom in atoms))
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
    """An indicator, a vector of ones, a zero with its size, or digits in another base."""
    look = Look(place_of_base(atom))
    if (value := _in_base(reader, atom)) is not None:
        return scripts.scripted(reader, Number(value, look), atom.but(sub=()))
    if atom.text == "0":
        return scripts.scripted(reader, Number(0, look), atom.but(sub=()))
    if atom.text == "1" and operators.is_indicator(reader, atom):
        return operators.indicator(reader, atom)
    if atom.text == "1" and len(atom.sub) == 1:
        ones = Apply("ones", (reader.whole(atom.sub),), look)
        return scripts.scripted(reader, ones, atom.but(sub=()))
    return None


def _in_base(reader: Reader, atom: Atom) -> int | None:
    """The ten of 1010_2. A lone 0 or 1 is more likely a vector, unless such a number stands by."""
    base = source(atom.sub)
    is_numeral = any(a.kind == NUMBER and a.sub and len(a.text) > 1 for a in reader.row[:_NEAR])
    if base not in ("2", "3", "8", "10", "16") or not (is_numeral and atom.text.isdigit()):
        return None
    return int(_digits(atom.text), int(base)) if int(max(atom.text)) < int(base) else None


def unit(reader: Reader, atom: Atom) -> Term:
    """A unit of measurement, with its power."""
    symbol = Symbol(atom.text, Look(place_of_base(atom), "", units.MARK))
    return scripts.scripted(reader, symbol, atom)
