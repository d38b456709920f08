"""The sums, integrals, limits and extrema of a row: what each runs over, and how far it reaches."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from symbolic.notation.atoms import NAME, SIGN, TEXT, WORD, Atom, Row, cut, everything, is_relation
from symbolic.notation.vocabulary import DIFFERENTIALS, INTEGRALS, LETTERS, OTHER_BIG_OPERATORS
from symbolic.terms.spelling import letter_of

SUM, INTEGRAL, LIMIT, EXTREMUM = "sum", "integral", "limit", "extremum"
_JOBS = dict.fromkeys((r"\sum", r"\prod", *OTHER_BIG_OPERATORS), SUM)
_JOBS |= dict.fromkeys(INTEGRALS, INTEGRAL)
_JOBS |= dict.fromkeys(("lim", "limsup", "liminf", "plim"), LIMIT)
_JOBS |= dict.fromkeys(("max", "min", "sup", "inf", "argmax", "argmin", "arg"), EXTREMUM)
_NOUNS = {r"\prod": "product", r"\bigcup": "union", r"\bigcap": "intersection"}
_STARTS = ("=", r"\in", r"\to", r"\downarrow", r"\uparrow", r"\searrow", r"\nearrow")
_ENDS = frozenset({"+", "-", r"\pm", r"\mp", ",", ";", "&", r"\\"})
_MARKS = frozenset({*DIFFERENTIALS, r"\mathbf{d}", r"\mathcal{D}"})
LONGEST_BODY = 120  # atoms of one row, which keeps the cost linear


class Binder(NamedTuple):
    job: str
    sign: Atom
    variables: tuple[Atom, ...]  # the letters that it surely binds
    body: Row  # up to the next plus or minus; for an integral, the first after its differential

    @property
    def variable(self) -> Atom | None:
        """Its one variable, if that is a bare letter."""
        is_one = len(self.variables) == 1 and not self.variables[0].sub
        return self.variables[0] if is_one and name_of(self.variables[0]) else None

    @property
    def limits(self) -> set[str]:
        """The letters of its limits."""
        lower = self.sign.sub if self.job == INTEGRAL else self.sign.sub[1:]
        return names_in((*lower, *self.sign.sup))

    @property
    def noun(self) -> str:
        return _NOUNS.get(self.sign.text, self.job)


def binder_at(row: Row, place: int) -> Binder | None:
    sign = row[place]
    job = _JOBS.get(sign.text) if sign.kind == WORD else None
    if job is None and sign.sup and [atom.text for atom in sign.sub[1:2]] == ["="]:
        job = SUM  # the author's own operator, which runs from i = 1 to n as a sum does
    if job is None or (job in (LIMIT, EXTREMUM) and not sign.sub):
        return None
    ahead = row[place + 1 : place + LONGEST_BODY]
    if job != INTEGRAL:
        return Binder(job, sign, tuple(_variables(sign.sub)), ahead[: _summand_end(ahead)])
    first = next((k for k in range(len(ahead)) if any(differentials(ahead[k : k + 2]))), 0)
    body = ahead[: _summand_end(ahead, first + 2)]
    return Binder(job, sign, tuple(differentials(body)), body)


def name_of(atom: Atom) -> str:
    """The letter under an atom's font and accent, with its primes; "" if it is no letter."""
    letter = _letter(atom.text) if atom.kind == NAME else ""
    return letter and letter + "'" * atom.primes


def names_in(row: Row) -> set[str]:
    return {name for atom in everything(row) if (name := name_of(atom))}


def differentials(row: Row) -> Iterator[Atom]:
    """What follows each d of a row, in its brackets and on top of its fractions too."""
    for place, atom in enumerate(row):
        if is_differential(row, place):
            yield row[place + 1]
        elif atom.items and not (atom.under and atom.under[0].text in _MARKS):
            yield from differentials(atom.items)


def is_differential(row: Row, place: int) -> bool:
    is_mark = row[place].text in _MARKS and not row[place].sub
    return is_mark and place + 1 < len(row) and row[place + 1].kind not in (SIGN, TEXT)


@cache
def _letter(text: str) -> str:
    letter = letter_of(text)
    return letter if letter in LETTERS and r"\mathbb" not in text else ""


def _summand_end(row: Row, start: int = 1) -> int:
    for place in range(start, len(row)):
        atom, before = row[place], row[place - 1]
        is_end = (atom.kind == SIGN and atom.text in _ENDS) or is_relation(atom)
        if is_end and before.kind != WORD and before.text not in (r"\cdot", r"\times"):
            return place
    return len(row)


def _variables(sub: Row) -> Iterator[Atom]:
    r"""The i of i = 1, i \in S and i : a_i > 0. Under j < i, either letter may be the free one."""
    for piece in cut(cut(sub, (":", "|", r"\mid"))[0][0], ",;")[0]:
        sign = next(filter(is_relation, piece), None)
        if sign is None or sign.text in _STARTS:
            letters = piece[: piece.index(sign)] if sign else piece
            yield from letters if all(map(name_of, letters)) else ()
