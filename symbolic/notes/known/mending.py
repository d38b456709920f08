"""The part of a misquote to underline, and the text that would make it right."""

import re
from collections.abc import Iterator

from symbolic.notation import latex, split
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.known.evidence import Misquote
from symbolic.notes.known.matching import Gap, Matcher
from symbolic.notes.known.patterns import pattern_of
from symbolic.notes.known.places import places_in
from symbolic.notes.known.products import Product
from symbolic.notes.known.telling import written
from symbolic.notes.suspicion import Span
from symbolic.terms import LimitError

Edit = tuple[Span, str]

_REVERSED = {"<": ">", ">": "<", "<=": r"\ge", ">=": r"\le"}
_CLEARLY = 1.5  # more evidence than a slip elsewhere in the formula has
_MOST_EDITS = 12
_SIGN = re.compile(r"[-+]")
_NUMBER = re.compile(r"(?<![_\d])(?<!_\{)\d+")
_POWER = re.compile(r"\s*\^\s*(\d|\{\s*-?\d\s*\})")
_SUFFIXES = {"power": ("^2", "^{-1}"), "function": (r"^\top", "!")}


def mended(found: list[Misquote], passage: Passage) -> tuple[Span, str | None]:
    """A replacement is offered only if one edit is clearly the likeliest, and makes the row fit."""
    best, span = found[0], _underlined(found[0], passage)
    if best.fit.gap is None:
        return span, _REVERSED[passage.statement.signs[best.place.sides[-1] - 1].relation]
    rivals = (other for other in found if other.evidence > best.evidence - _CLEARLY)
    if elsewhere := [other for other in rivals if _underlined(other, passage) != span]:
        is_tied = elsewhere[0].evidence == best.evidence
        return (is_tied and _span_of(best.place.form)) or span, None
    edits = list(dict.fromkeys(_edits(best, best.fit.gap, span, passage.formula.text)))
    working = [edit for edit in edits[:_MOST_EDITS] if _mends(edit, best, passage)]
    return working[0] if len(working) == 1 else (span, None)


def _span_of(form: Product) -> Span | None:
    return form.source.look.span if form.source else None


def _underlined(misquote: Misquote, passage: Passage) -> Span:
    """The smallest part that is known to hold the slip."""
    side, gap, atom = misquote.place.sides[-1], misquote.fit.gap, misquote.slip.atom
    if gap is None:
        return passage.statement.signs[side - 1].span
    own = atom.source.look.span if atom and atom.source else None
    whole = _span_of(misquote.place.form) or passage.statement.sides[side].span
    return own or _span_of(gap.place) or whole


def _edits(misquote: Misquote, gap: Gap, span: Span, text: str) -> Iterator[Edit]:
    (start, end), slip = span, misquote.slip
    typed = text[start:end]
    if slip.name == "sign":
        before = text[:start].rstrip(" \n&")
        if typed.startswith("-"):
            yield span, typed[1:].lstrip()
            yield span, f"+{typed[1:]}"
        elif _SIGN.fullmatch(before[-1:]):
            yield (len(before) - 1, end), f"{'-' if before[-1] == '+' else '+'} {typed}"
        else:
            yield span, f"-{typed}"
    elif slip.name == "number":
        scale = gap.wanted.coefficient / gap.found.coefficient
        for digits in _NUMBER.finditer(text, start, end):
            values = (int(digits[0][:9]) * scale**order for order in (1, -1, 2, -2))
            whole = (round(value) for value in values if abs(value - round(value)) < 1e-6)
            yield from ((digits.span(), str(value)) for value in whole if value > 1)
    elif slip.atom:
        if exponent := _POWER.match(text, end):
            yield (start, exponent.end()), typed
        else:
            yield from ((span, typed + suffix) for suffix in _SUFFIXES.get(slip.name, ()))
        if slip.name != "power" and slip.atom in gap.found.factors:
            power = 1 / gap.found.factors[slip.atom]
            right = (gap.wanted / gap.found) ** power * Product(1, {slip.atom: 1})
            if right.atom and right.atom.op != "add":
                yield span, latex(written(right))


def _mends(edit: Edit, misquote: Misquote, passage: Passage) -> bool:
    (start, end), new = edit
    text, opening = passage.formula.text, passage.statement.sides[0].span[0]
    try:
        statements = split(f"{text[:start]}{new} {text[end:]}", passage.context)
    except LimitError:
        return False
    row = pattern_of(misquote.row.text).form
    return any(
        fit.is_partial == misquote.fit.is_partial
        for statement in statements
        if statement.sides[0].span[0] == opening
        for place in places_in(passage._replace(statement=statement))
        if place.sides == misquote.place.sides
        for fit in Matcher(misquote.fit.cost).fits(row, place.form, may_slip=False)
    )
