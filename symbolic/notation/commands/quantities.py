r"""Numbers with units: upright letters after a number, and the commands of siunitx."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from symbolic.notation.atoms import GROUP, NUMBER, SIGN, STACKED, UNIT, Atom, Row
from symbolic.notation.tokens import Stream, Token, written
from symbolic.notation.vocabulary import LATIN, LETTERS, SIZES, SPACES, SYNONYMS
from symbolic.terms import UnreadableError
from symbolic.terms.units import NAMES, PREFIX_NAMES, symbol_of

if TYPE_CHECKING:
    from symbolic.notation.layout import Command, Layout

UPRIGHT = frozenset({r"\mathrm", r"\text", r"\textrm", r"\mbox", r"\hbox", r"\textnormal", r"\rm"})
_LONGEST = 40  # tokens
_OPERANDS = LETTERS | {"(", "[", "_", "'", r"\left"}  # what comes before one of these is no unit
_FACTOR = (
    r"(?:\s|\.(?!\s*$)|\\cdot)*(/|per\b)?\s*"
    r"((?:\\mu +)?(?:[^\W\d_]*\\Omega|°[CF]|[^\W\d_]+))\s*(?:\^\{?(-?[0-9])\}?)?\s*"
)
_NUMBER = r"([-+]?)([0-9]*\.?[0-9]*)(?:\([0-9.]+\))?(?:[eEdD]\+?(-?[0-9]+))?"
_UNPRINTED = frozenset({*SPACES, r"\tothe", "{", "}"})
_POWERS = {"square": "2", "cubic": "3", "squared": "2", "cubed": "3"}


def unit_after(row: list[Atom], word: str, start: int, stream: Stream) -> list[Atom]:
    r"""The units that an upright `word` and its argument print after a number, if they do.

    They are then taken from the stream. The \mu or the degree sign before them leaves the row.
    """
    before = _prefix(row)
    if not _ends_in_quantity(row[-_LONGEST:-1] if before == r"\mu " else row[-_LONGEST:]):
        return []
    ahead = [stream.peek(k) for k in range(min(len(stream), _LONGEST))]
    if "}" not in ahead or not (word == r"\rm" or ahead[0] == "{"):
        return []
    count = _closing_brace(ahead, opened=word == r"\rm")
    following = ahead[count + 1] if count + 1 < len(ahead) else ""
    if not count or following in _OPERANDS:
        return []
    tokens = stream[: -count - 1 : -1]
    is_count = row[-1].text == "/" and row[-2].kind == UNIT  # the symbol of bit/symbol
    atoms = units_of(
        before + _spelt(tokens[word != r"\rm" :]), start, stream[-count - 1][2], is_count
    )
    if atoms:
        stream.skip(count + 1)
        if before == "°":
            row[-1].sup = ()
        elif before:
            row.pop()
    return atoms


def italic_unit(stream: Stream) -> list[Atom]:
    """The unit that the plain letters after a number spell in full, as in 3 bits, if they do."""
    word = "".join(takewhile(LATIN.__contains__, map(stream.peek, range(_LONGEST))))
    is_whole = word.removesuffix("s") in NAMES and stream.peek(len(word)) not in _OPERANDS
    if len(word) < 3 or not is_whole or word.startswith("sec"):
        return []
    start = stream[-1][1]
    stream.skip(len(word))
    return units_of(word, start, stream.reached)


def _prefix(row: Row) -> str:
    last = row[-1]
    if last.text == r"\mu" and not last.scripted:
        return r"\mu "
    return "°" if last.sup and last.sup[0].text == r"\circ" else ""


def _ends_in_quantity(row: Row) -> bool:
    if len(row) > 1 and row[-1].text in ("/", r"\cdot") and row[-1].kind == SIGN:
        return row[-2].kind == UNIT
    if row and row[-1].text in (")", "]"):  # brackets are paired later
        inside = takewhile(lambda atom: atom.text not in ("(", "["), reversed(row))
        return all(atom.kind == SIGN or _is_number(atom) for atom in inside)
    return bool(row) and _is_number(row[-1])


def _is_number(atom: Atom) -> bool:
    if atom.kind in (STACKED, GROUP):
        return all(part.kind == SIGN or _is_number(part) for part in (*atom.items, *atom.under))
    return atom.kind in (NUMBER, UNIT) or atom.text == r"\pi"


def _closing_brace(words: list[str], opened: bool) -> int:
    depth = int(opened)
    for place, word in enumerate(words):
        depth += (word == "{") - (word == "}")
        if not depth:
            return place
    return 0


def _spelt(tokens: list[Token]) -> str:
    """The letters and signs that some tokens print."""
    parts = []
    for word, _, _, is_spaced in tokens:
        sign = " " if word in SPACES else SYNONYMS.get(word, word)
        parts.append(" " * is_spaced + (r"\mu " if sign == r"\mu" else sign))
    return re.sub(r"\\mu\s+", r"\\mu ", re.sub(r"\$|\\!", "", "".join(parts))).replace(
        r"^\circ", "°"
    )


def units_of(text: str, start: int, end: int, takes_any_word: bool = False) -> list[Atom]:
    """The atoms of a text such as "kg m/s^2", or none if it has anything but units."""
    atoms: list[Atom] = []
    place = 0
    while place < len(text) and text.strip(" .") != "s.t":
        found = re.compile(_FACTOR).match(text, place)
        is_count = takes_any_word or bool(atoms and found and found[1])
        symbol = found and (
            symbol_of(" ".join(found[2].split())) or (found[2] if is_count else None)
        )
        if not (found and symbol):
            return []
        atoms += [Atom(SIGN, "/", start, end)] if found[1] else []
        atoms.append(unit := Atom(UNIT, rf"\mathrm{{{symbol}}}", start, end))
        signs = [Atom(SIGN, "-", start, end)] * (found[3] or "").count("-")
        unit.sup = [*signs, Atom(NUMBER, found[3][-1], start, end)] if found[3] else ()
        place = found.end()
    return atoms


def _in_symbols(tokens: list[Token]) -> str:
    r"""The "km s^-2" of \kilo\metre\per\second\squared. Symbols stay as they are."""
    if not any(word[1:] in NAMES or word[1:] in PREFIX_NAMES for word, *_ in tokens):
        return re.sub(r"\\(?!mu|Omega|cdot)", " ", _spelt(tokens))  # abbreviations such as \km
    factors: list[list[str]] = []  # each a symbol, the sign of its power, and the power
    prefix, sign, power = "", "", "1"
    for name in (word.lstrip("\\") for word, *_ in tokens if word not in _UNPRINTED):
        if name in PREFIX_NAMES:
            prefix = PREFIX_NAMES[name]
        elif name == "per":
            sign = "-"
        elif name in ("squared", "cubed") and factors:
            factors[-1][2] = _POWERS[name]
        elif name.isdigit() and factors:  # of \tothe{4}
            factors[-1][2] = name
        elif name in _POWERS:
            power = _POWERS[name]
        else:
            factors.append([prefix + (symbol_of(name) or name), sign, power])
            prefix, sign, power = "", "", "1"
    return " ".join(f"{unit}^{sign}{power}".removesuffix("^1") for unit, sign, power in factors)


def _unit(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    layout.raw_option()
    tokens = layout.raw_argument()
    sign = {r"\percent": r"\%", r"\%": r"\%", r"\degree": r"^\circ"}.get(written(tokens))
    if sign or not tokens:
        layout.spell(sign or "", start)
        return []
    if atoms := units_of(_in_symbols(tokens), start, layout.stream.reached, takes_any_word=True):
        return atoms
    raise UnreadableError(f"the unit {written(tokens)} is not read")


def _number(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""\num{1,5e3} prints 1.5 \times 10^3. A unit follows in \SI, and degrees in \ang."""
    layout.raw_option()
    tokens = layout.raw_argument()
    typed = "".join(word for word, *_ in tokens if word not in SPACES)
    found = re.fullmatch(_NUMBER, typed.replace(",", "."))
    layout.spell({r"\num": "", r"\numproduct": "", r"\ang": r"^\circ"}.get(command, r"\si"), start)
    if found:
        sign, digits, exponent = found.groups()
        power = exponent and r"\times" * bool(digits) + f" 10^{{{exponent}}}"
        if power and digits and not sign:
            layout.spell(f"({digits}{power})", start)
        else:
            layout.spell(f"{sign}{digits}{power or ''}", start)
    else:
        factors = [(r"\times", *token[1:]) if token[0] == "x" else token for token in tokens]
        layout.spell("(#1)", start, factors)
    return []


def _units_package(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""\unitfrac[3]{m}{s} is 3 m/s, and \unit[3]{m} is 3 m. That of siunitx has options."""
    value = layout.raw_option()
    value = [] if re.match("[a-z-]{3}", written(value)) else value
    arguments = [layout.raw_argument() for _ in range(1 + (command == r"\unitfrac"))]
    layout.spell(r"#1\si{#2/#3}" if arguments[1:] else r"#1\si{#2}", start, value, *arguments)
    return []


def _quantity(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""With two arguments it is that of siunitx. In physics it sizes the bracket that follows."""
    stream = layout.stream
    if stream.peek() in SIZES and stream.peek(1) == "{":
        stream.pop()
    ahead = "".join(map(stream.peek, range(2 * _LONGEST))) if stream.peek() == "[" else ""
    has_options = re.match(r"\[[a-z-]{3}[^]]*\]\{", ahead)
    if stream.peek() != "{" and not has_options:
        return []
    if has_options:
        return _number(layout, command, start, end)
    tokens = layout.raw_argument()
    is_measured = stream.peek() == "{" and re.match(r"[-+.e]*[0-9]", written(tokens))
    layout.spell(r"\SI{#1}" if is_measured else r"\{#1\}" if tokens[1:] else "(#1)", start, tokens)
    return []


COMMANDS: dict[str, Command] = {
    **dict.fromkeys((r"\num", r"\numproduct", r"\SI", r"\ang"), _number),
    **dict.fromkeys((r"\unit", r"\unitfrac"), _units_package),
    r"\si": _unit,
    **dict.fromkeys((r"\qty", r"\quantity"), _quantity),
}
