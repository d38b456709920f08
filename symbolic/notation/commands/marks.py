"""Fractions, roots, fonts, accents, prose, and what is set over or beside a sign or a name."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from symbolic.notation import vocabulary as words
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    PRESCRIPT,
    SIGN,
    STACKED,
    TEXT,
    WORD,
    Atom,
    source,
)
from symbolic.notation.commands.overlays import take_overlay
from symbolic.notation.lettering import accented, decorated_word, in_font, prose, upright, word_of
from symbolic.notation.tokens import Stream, Token, written
from symbolic.terms.spelling import letter_of

if TYPE_CHECKING:
    from symbolic.notation.layout import Command, Layout


_TEXT_STYLE = (
    r"\\(?:(?:text)?color\s*\{[^{}]*\}|text(?:bf|it|rm|sf|tt|sc|up|normal)|emph|bf|it|rm|sf|tt|sc"
    r"|tiny|small|scriptsize|footnotesize|q?quad|[,;:!])(?![a-zA-Z]{2})\s?|(?<!\\)[{}]"
)
_MODULUS = r" *(\(?) *mod(?:ulo)?\b\.? *([0-9]*|[a-zA-Z]) *(\)?) *"
_ARROWS = {r"\xrightarrow": r"\to", r"\xleftarrow": r"\gets", r"\xRightarrow": r"\implies"}
_ARROWS |= {r"\xLeftrightarrow": r"\iff", r"\xmapsto": r"\mapsto", r"\xlongequal": "="}
_ARROWS |= {r"\xleftrightarrow": r"\leftrightarrow", r"\xlongrightarrow": r"\to"}
_COUNTS = {"C": r"\binom{#1}{#2}", "P": r"\frac{(#1)!}{((#1) - (#2))!}"}  # as in {}^nC_r
_STRUCK = {"=": r"\ne", r"\in": r"\notin", r"\equiv": r"\nequiv", r"\mid": r"\nmid", "|": r"\nmid"}
_STRUCK |= {"<": r"\nless", ">": r"\ngtr", r"\le": r"\nleq", r"\ge": r"\ngeq", r"\sim": r"\nsim"}
_STRUCK |= {r"\subset": r"\nsubseteq", r"\subseteq": r"\nsubseteq", r"\to": r"\nrightarrow"}
_STRUCK |= {r"\cong": r"\ncong", r"\perp": r"\nperp"}


def _fraction(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    if command == r"\cfrac":
        layout.raw_option()
    atom = Atom(STACKED, words.FRACTIONS[command], start, end, layout.argument(), command)
    atom.under = layout.argument()
    return layout.covering([atom], start)


def _general_fraction(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""With no rule, \genfrac is a binomial in round brackets, and else a column."""
    left, right, rule, _ = (written(layout.raw_argument()) for _ in range(4))
    top, under = layout.raw_argument(), layout.raw_argument()
    if not re.fullmatch(r"0+(\.0*)? ?[a-z]+|\\z@", rule):
        text = rf"{left}\frac{{#1}}{{#2}}{right}"
    else:
        text = r"\binom{#1}{#2}" if left == "(" else rf"{left}{{#1 \atop #2}}{right}"
    layout.spell(text, start, top, under)
    return []


def _plain_root(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    layout.spell(r"\sqrt[#1]", start, layout.stream.take_until(r"\of") or [])
    return []


def _built_relation(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    layout.spell(r"\overset{#1}", start, layout.stream.take_until(r"\over") or [])
    return []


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
    """A function that we do not know must not pass for a factor of the letter after it."""
    atoms, stream = _font(layout, r"\operatorname", start, end), layout.stream
    is_unknown = len(atoms) == 1 and atoms[0].kind == NAME and len(word_of(atoms[0].text)) > 1
    is_unknown = is_unknown and atoms[0].text not in words.COMPLEX_PARTS.values()
    after = stream.peek()
    if is_unknown and (after in words.LETTERS or after in words.FONTS or after[:1].isdigit()):
        atoms[0].kind, atoms[0].text = WORD, word_of(atoms[0].text)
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
    while command in (r"\makebox", r"\framebox") and layout.stream.peek() == "[":
        layout.raw_option()
    take_overlay(layout)
    tokens = layout.raw_argument()
    if command == r"\textbf" and len(tokens) == 1:
        return layout.covering(in_font(r"\mathbf", layout.of(tokens)), start)
    if re.fullmatch("d[rstuvxyz]", written(tokens).strip()):  # a differential, set upright
        return in_font(r"\mathrm", layout.of(tokens))
    is_bold = bool(tokens) and tokens[0][0] == r"\boldmath"
    atoms: list[Atom] = []
    for place, piece in enumerate(Stream(tokens[is_bold:]).text_and_mathematics()):
        if place % 2:
            atoms += in_font(r"\mathbf", layout.of(piece)) if is_bold else layout.of(piece)
        elif piece:
            atoms += _words(layout, piece)
    return layout.covering(atoms, start)


def _words(layout: Layout, tokens: list[Token]) -> list[Atom]:
    """A comma before a word that is then given a value, as in ", mean" = 1, is one of its own."""
    is_padded = tokens[0][3] or layout.stream.reached - tokens[-1][2] == 2
    text = re.sub(_TEXT_STYLE, "", written(tokens).replace("~", " ").replace("\\ ", " "))
    start, end = tokens[0][1], tokens[-1][2]
    if (found := re.fullmatch(_MODULUS, text)) and bool(found[1]) == bool(found[3]):
        opening, modulus, closing = found.groups()
        mod = [Atom(SIGN, r"\bmod", start, end, note="mod")]
        mod += [Atom(NUMBER if modulus.isdigit() else NAME, modulus, start, end)] * bool(modulus)
        return [Atom(GROUP, "(", start, end, mod, ")")] if opening and closing else mod
    if (found := re.fullmatch(r"([,;]) *(\w+)", text)) and layout.stream.peek() == "=":
        return [Atom(SIGN, found[1], start, start), prose(found[2], start, end)]
    return [prose(" " * is_padded + text, start, end)] if text.strip() else []


def _reference(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    return [Atom(TEXT, written(layout.raw_argument()), start, layout.stream.reached)]


def _annotated(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """On a sign, a note; under an operator, its subscript; on a name, part of that name."""
    layout.raw_option()
    note = layout.raw_argument()
    if command not in _ARROWS and layout.stream.take_if("="):
        layout.spell("{=}", start)
    base = [Atom(SIGN, _ARROWS[command], start, end)] if command in _ARROWS else layout.argument()
    if len(base) == 1 and base[0].kind == SIGN:
        base[0].note = written(note)
    elif command == r"\underset" and base and _takes_limits(base[-1]) and not base[-1].sub:
        base[-1].sub = layout.of(note)
    elif command != r"\underset" and base and base[-1].text in words.BIG_OPERATORS:
        base[-1].sup = layout.of(note)
    elif len(base) == 1 and base[0].kind == NAME:
        base[0].text = f"{command}{{{written(note)}}}{{{base[0].text}}}"
    return layout.covering(base, start)


def _takes_limits(atom: Atom) -> bool:
    return atom.kind == WORD or letter_of(atom.text) == "E"


def _prescript(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """Scripts before a name are part of that name. Before anything else they are a mark on it."""
    typed, stream = [layout.raw_argument() for _ in range(2)], layout.stream
    if stream.peek() in _COUNTS and stream.peek(1) == "_" and not all(typed):
        formula = _COUNTS[stream.peek()]
        stream.skip(2)
        layout.spell(formula, start, typed[0] or typed[1], layout.raw_argument())
        return []
    (above, below), base = map(layout.of, typed), layout.argument()
    scripts = "".join(
        f"{m}{{{source(row)}}}" for m, row in zip("^_", (above, below), strict=True) if row
    )
    if len(base) == 1 and base[0].kind == NAME:
        return layout.covering([base[0].but(text=f"{{}}{scripts}{base[0].text}")], start)
    return layout.covering([Atom(SIGN, "{}" + scripts, start, end, base, PRESCRIPT)], start)


def _braket(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """That of the braket package has its bars in one argument; that of physics has two."""
    first = layout.raw_argument()
    has_second = layout.stream.peek() == "{" and all(token[0] not in words.GIVEN for token in first)
    second = layout.raw_argument() if has_second else []
    layout.spell(
        r"\langle #1|#2\rangle" if has_second else r"\langle #1\rangle", start, first, second
    )
    return []


def _modulus(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""\pmod{n} prints as (mod n), and so is laid out. The note tells \mod from \bmod."""
    mod = Atom(SIGN, r"\bmod", start, end, note="mod")
    if command == r"\mod":
        return [mod]
    layout.stream.brace_number()
    return layout.covering([Atom(GROUP, "(", start, end, [mod, *layout.argument()], ")")], start)


def _braced(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    while command.endswith("bracket") and layout.stream.peek() == "[":
        layout.raw_option()
    inside, stream = layout.argument(), layout.stream
    while stream.take_if("_") or stream.take_if("^") or stream.take_if(r"\limits"):
        if stream.peek() not in ("_", "^"):
            layout.argument()
    return layout.covering(_as_one(inside, start, end), start)


def _cancelled(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""What \cancelto strikes out keeps, under it, the value that it is said to take."""
    value, inside = layout.argument(), layout.argument()
    atoms = _as_one(inside, start, end)
    if atoms is not inside:
        atoms[0].under = value
    return layout.covering(atoms, start)


def _as_one(row: list[Atom], start: int, end: int) -> list[Atom]:
    """The row as one group, unless it opens with a sign that may join it to what comes before."""
    is_joined = row and row[0].kind == SIGN and (not row[1:] or row[0].text in ("+", "-", r"\pm"))
    return row if is_joined else [Atom(GROUP, "{", start, end, row, "}")]


def _substack(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    return [atom.but(text=",") if atom.text == r"\\" else atom for atom in layout.argument()]


def _struck(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    stream = layout.stream
    while stream.take_if(r"\!"):
        pass
    if struck := _STRUCK.get(words.SYNONYMS.get(stream.peek(), stream.peek())):
        return [Atom(SIGN, struck, start, stream.pop()[2])]
    return [Atom(SIGN, command, start, end)]


_BRACES = (r"\underbrace", r"\overbrace", r"\underbracket", r"\overbracket")
COMMANDS: dict[str, Command] = {
    **dict.fromkeys(words.FRACTIONS, _fraction),
    **dict.fromkeys(words.FONTS, _font),
    **dict.fromkeys(words.ACCENTS, _accent),
    **dict.fromkeys(words.TEXTS, _text),
    **dict.fromkeys((r"\eqref", r"\ref", r"\cref", r"\Cref", r"\autoref", r"\cite"), _reference),
    **dict.fromkeys((r"\overset", r"\stackrel", r"\accentset", r"\underset", *_ARROWS), _annotated),
    **dict.fromkeys(_BRACES, _braced),
    **dict.fromkeys((r"\operatorname", r"\operatornamewithlimits"), _operator_name),
    **dict.fromkeys((r"\mod", r"\pmod", r"\pod"), _modulus),
    **dict.fromkeys((r"\braket", r"\Braket"), _braket),
    r"\cancelto": _cancelled,
    r"\Exp": _exp,
    r"\sqrt": _root,
    r"\root": _plain_root,
    r"\genfrac": _general_fraction,
    r"\buildrel": _built_relation,
    r"\prescript": _prescript,
    r"\substack": _substack,
    r"\not": _struck,
}
