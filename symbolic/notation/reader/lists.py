"""Lists with commas: arguments, what is given after a bar, and x_1, ..., x_n."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from symbolic.notation.atoms import NUMBER, Atom, Row, cut, span_of, unreadable
from symbolic.notation.reader import subscripts
from symbolic.notation.reader.ellipses import DOTS, without_dots
from symbolic.notation.reader.state import END, made, place_of_base
from symbolic.notation.vocabulary import GIVEN
from symbolic.terms import Bind, Look, Term, apply, mul

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader


def is_dots(piece: Row) -> bool:
    return len(piece) == 1 and piece[0].text in (r"\dots", r"\vdots", r"\ddots")


def _parted_from_dots(piece: Row) -> list[Row]:
    """In "x_1, ... x_n" a comma is left out after the dots, and in "x_1 ..., x_n" before them."""
    if len(piece) == 2 and is_dots(piece[:1]) != is_dots(piece[1:]) and piece[0].kind != NUMBER:
        return [piece[:1], piece[1:]]
    return [piece]


def listed(reader: Reader, pieces: Sequence[Row], near: Atom) -> tuple[Term, ...]:
    """The members of a list, with dots and their neighbours as one member."""
    if len(pieces) > 1:
        pieces = [part for piece in pieces for part in _parted_from_dots(piece)]
    dotted = list(map(is_dots, pieces))
    if not any(dotted):
        return tuple(reader.anything(piece, near) for piece in pieces)
    row = [atom for piece in pieces for atom in piece]
    subscripts.count_with(reader, pieces[-1])
    terms = [
        DOTS if dots else reader.anything(p, near) for p, dots in zip(pieces, dotted, strict=True)
    ]
    return tuple(without_dots("list", terms, Look(span_of(row))))


def any_member(reader: Reader, pieces: Sequence[Row]) -> Term:
    r"""What is said of x_1, \dots, x_n is said of x_i. Any other list is a formal one."""
    row = [atom for piece in pieces for atom in piece]
    match members := listed(reader, [piece for piece in pieces if piece], END):
        case (Bind("list", _, entry),):
            return entry.looking(Look(span_of(row)))
    return made("sequence", members, row)


def multinomial(reader: Reader, atom: Atom) -> Term:
    """The factorial of what stands above, over those of the parts listed below."""

    def factorial(part: Term) -> Term:
        if isinstance(part, Bind) and part.op == "list":
            return Bind("product", part.variable, factorial(part.body), part.limits)
        return apply("factorial", part)

    parts = listed(reader, cut(atom.under, ",")[0], atom)
    quotient = factorial(reader.whole(atom.items, atom)) / mul(*map(factorial, parts))
    return quotient.looking(Look(place_of_base(atom)))


def arguments(
    reader: Reader, bracket: Atom, commas: str = ",;", bars: str = ""
) -> tuple[tuple[Term, ...], str]:
    """What a bracket lists, with `given` after a bar; and its separators, unless all commas."""
    (inside, *rest), found = cut(bracket.items, (*GIVEN, *bars))
    pieces, signs = cut(inside, (*commas, r"\|"))
    terms = listed(reader, pieces, bracket)
    if len(rest) > 1 and all(bar.text != ";" for bar in found):
        raise unreadable("this bar has no partner", found[1])
    if rest:
        pieces = [piece for row in rest for piece in cut(row, ",;")[0]]
        terms += (made("given", listed(reader, pieces, bracket), found, found[0].text),)
    spelling = " ".join(sign.text for sign in signs)
    return terms, spelling if spelling.strip(", ") else ""
