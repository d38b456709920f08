"""What each command that takes arguments puts on the page. `COMMANDS` has a row for each."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import TYPE_CHECKING

from symbolic.notation import vocabulary as words
from symbolic.notation.atoms import GROUP, NAME, SIGN, STACKED, TEXT, WORD, Atom
from symbolic.notation.lettering import accented, decorated_word, in_font, prose, upright, word_of
from symbolic.notation.tokens import Stream, written
from symbolic.terms import UnreadableError

if TYPE_CHECKING:
    from symbolic.notation.layout import Layout


def _fraction(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    atom = Atom(STACKED, words.FRACTIONS[command], start, end, layout.argument(), command)
    atom.under = layout.argument()
    return layout.covering([atom], start)


def _root(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    degree = layout.optional_argument()
    if layout.stream.peek() == "(" and not degree:
        return [Atom(WORD, "sqrt", start, end)]
    layout.stream.brace_number()  # whoever types √16 does not mean √1 times 6
    atom = Atom(STACKED, command, start, end, layout.argument())
    atom.under = degree
    return layout.covering([atom], start)


def _font(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    stream = layout.stream
    stream.take_if("*")
    atoms = in_font(words.FONTS[command], layout.argument())
    letters = "".join(takewhile(words.LATIN.__contains__, map(stream.peek, range(3))))
    if len(atoms) == 1 and letters and (word := decorated_word(atoms[0], letters)):
        for letter in letters:
            stream.take_if(letter)
        atoms = [upright(word, start, end)]
    return layout.covering(atoms, start)


def _operator_name(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """A function that we do not know must not pass for a factor."""
    atoms, stream = _font(layout, command, start, end), layout.stream
    is_unknown = len(atoms) == 1 and atoms[0].kind == NAME and len(word_of(atoms[0].text)) > 1
    is_unknown = is_unknown and atoms[0].text not in words.COMPLEX_PARTS.values()
    if is_unknown and (stream.peek() in words.LETTERS or stream.peek()[:1].isdigit()):
        raise UnreadableError(f"put the argument of {word_of(atoms[0].text)} in brackets")
    return atoms


def _exp(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""Left undefined, \Exp is an expectation in \Exp_q[X] and a law in \Exp(\lambda)."""
    stream = layout.stream
    is_mean = stream.peek(stream.peek() in words.SIZES) in ("_", "[")
    return [Atom(NAME, r"\mathbb{E}" if is_mean else r"\mathrm{Exp}", start, end)]


def _accent(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    return [accented(words.ACCENTS[command], layout.argument(), start, layout.stream.reached)]


def _text(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """Prose, and the mathematics between dollar signs in it."""
    tokens = layout.raw_argument()
    if command == r"\textbf" and len(tokens) == 1:
        return layout.covering(in_font(r"\mathbf", layout.of(tokens)), start)
    if re.fullmatch("d[rstuvxyz]", written(tokens).strip()):  # a differential, set upright
        return in_font(r"\mathrm", layout.of(tokens))
    atoms: list[Atom] = []
    stream = Stream([*tokens, ("$", 0, 0, False)])
    while stream and (before := stream.take_until("$")) is not None:
        if before:
            is_padded = before[0][3] or layout.stream.reached - before[-1][2] == 2
            text = written(before).replace("~", " ").replace("\\ ", " ")
            atoms.append(prose(" " * is_padded + text, before[0][1], before[-1][2]))
        atoms += layout.of(stream.take_until("$") or [])
    return layout.covering(atoms, start)


def _invisible(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    for _ in range(words.INVISIBLE[command]):
        layout.optional_argument()
        layout.raw_argument()
    return []


def _reference(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    return [Atom(TEXT, written(layout.raw_argument()), start, layout.stream.reached)]


def _annotated(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """On a sign, a note; under an operator, its subscript; on a name, part of that name."""
    layout.optional_argument()
    note = layout.raw_argument()
    base = [Atom(SIGN, r"\to", start, end)] if command == r"\xrightarrow" else layout.argument()
    if len(base) == 1 and base[0].kind == SIGN:
        base[0].note = written(note)
    elif command == r"\underset" and base and base[-1].kind == WORD and not base[-1].sub:
        base[-1].sub = layout.of(note)
    elif len(base) == 1 and base[0].kind == NAME:
        base[0].text = f"{command}{{{written(note)}}}{{{base[0].text}}}"
    return layout.covering(base, start)


def _braced(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    inside, stream = layout.argument(), layout.stream
    while stream.take_if("_") or stream.take_if("^") or stream.take_if(r"\limits"):
        if stream.peek() not in ("_", "^"):
            layout.argument()
    return layout.covering([Atom(GROUP, "{", start, end, inside, "}")], start)


def _substack(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    return [atom.but(text=",") if atom.text == r"\\" else atom for atom in layout.argument()]


def _struck(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    for sign, struck in (("=", r"\ne"), (r"\in", r"\notin")):
        if layout.stream.take_if(sign):
            return [Atom(SIGN, struck, start, layout.stream.reached)]
    return [Atom(SIGN, command, start, end)]


def _space(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    layout.raw_argument()
    return [Atom(SIGN, r"\quad", start, layout.stream.reached)]


def _new_row(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    if layout.stream.peek() == "[" and not layout.stream.is_spaced:
        layout.stream.take_until("]")
    return [Atom(SIGN, command, start, end)]


COMMANDS: Mapping[str, Callable[[Layout, str, int, int], list[Atom]]] = {
    **dict.fromkeys(words.FRACTIONS, _fraction),
    **dict.fromkeys(words.FONTS, _font),
    **dict.fromkeys(words.ACCENTS, _accent),
    **dict.fromkeys(words.TEXTS, _text),
    **dict.fromkeys(words.INVISIBLE, _invisible),
    **dict.fromkeys((r"\eqref", r"\ref"), _reference),
    **dict.fromkeys((r"\overset", r"\stackrel", r"\underset", r"\xrightarrow"), _annotated),
    **dict.fromkeys((r"\underbrace", r"\overbrace"), _braced),
    r"\operatorname": _operator_name,
    r"\Exp": _exp,
    r"\sqrt": _root,
    r"\substack": _substack,
    r"\not": _struck,
    r"\hspace": _space,
    r"\\": _new_row,
}
