"""The brackets of a statement that have no partner, and no convention that explains why."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from symbolic.notation.atoms import FAULT, GROUP, NAME, NUMBER, TABLE, Atom, Row, has_sign
from symbolic.notation.vocabulary import CLOSING
from symbolic.notes.form.survey import Survey

PARTNER = CLOSING | {closing: opening for opening, closing in CLOSING.items()}
_ANGLES = (r"\langle", r"\rangle")
_LIKE_ANGLES = re.compile(r"[|<>]|\\[lr]?[vV]ert|\\mid|\\[lg]t\b")
_ENDS = r"[^(){}\[\]]{1,20}?[,;][^(){}\[\]]{1,20}?"
_ANGLED_INTERVAL = re.compile(rf"\\langle{_ENDS}\)|\({_ENDS}\\rangle")
_SQUARE_INTERVAL = re.compile(r"(?=([\[\]])[^\[\]=]{1,60}?[,;][^\[\]=]{1,60}?([\[\]]))")
_ROUNDINGS = ({r"\lfloor", r"\rceil"}, {r"\lceil", r"\rfloor"})


def strays(survey: Survey) -> Iterator[Atom]:
    """Each is a lone bracket, or a group that is closed by the wrong kind."""
    marked = _marked(survey)
    for row in survey.rows:
        paired = marked | _odd_pairs(row)
        for place, atom in enumerate(row):
            if atom.kind == GROUP and atom.text + atom.note in ("(]", "[)"):
                if not _may_be_interval(atom.items, survey.passage.formula.text):
                    yield atom
            elif is_lone(atom) and atom not in paired and not _is_meant(survey, row, place):
                yield atom


def is_lone(atom: Atom) -> bool:
    return atom.kind == FAULT and atom.note in PARTNER


def surplus(brackets: Iterable[str]) -> set[str]:
    """Those of which there are more than of their partners."""
    count = Counter(brackets)
    return {sign for sign in count if count[sign] > count[PARTNER[sign]]}


def _marked(survey: Survey) -> set[Atom]:
    r"""Pairs that cross scripts, as in A_{(i} B_{j)}, or the edge of an \underbrace."""
    atoms = [atom for row in survey.rows for atom in row]
    lone = set(filter(is_lone, atoms))
    if not lone or surplus(atom.note for atom in lone):
        return set()
    braced = {inner for atom in atoms if atom.text == "{" for inner in atom.items}
    scripts = {inner for atom in atoms for inner in (*atom.sub, *atom.sup)}
    return lone if lone & braced or lone <= scripts else set()


def _odd_pairs(row: Row) -> set[Atom]:
    r"""Neighbours that belong together: in \lfloor x \rceil, and across the edge of a font."""
    return {
        atom
        for first, last in pairwise(filter(is_lone, row))
        if CLOSING.get(first.note) == last.note or {first.note, last.note} in _ROUNDINGS
        for atom in (first, last)
    }


def _may_be_interval(inside: Row, text: str) -> bool:
    has_ends = has_sign(inside, (",", ";", ":", ".", r"\dots"))
    is_decimal = all(atom.kind == NUMBER for atom in inside)  # [0{,}1) is laid out as one number
    return has_ends or is_decimal or _has_outward_interval(text)


def _is_meant(survey: Survey, row: Row, place: int) -> bool:
    """Is it a ket's angle, the brace of some cases, a label such as a), or an interval's end?"""
    sign, text = row[place].note, survey.passage.formula.text
    if sign in ("(", ")", *_ANGLES) and _ANGLED_INTERVAL.search(text):
        return True
    if sign in _ANGLES:
        return bool(_LIKE_ANGLES.search(text))
    if sign in (r"\{", r"\}"):
        is_beside_table = any(atom.kind == TABLE for atom in row[max(place - 1, 0) : place + 2])
        return is_beside_table or (r"\right." if sign == r"\{" else r"\left.") in text
    if sign == ")" and place == 1 and row[0].kind in (NAME, NUMBER) and not row[0].scripted:
        return row is survey.sides[0].row
    return sign in ("[", "]") and _has_outward_interval(text)


def _has_outward_interval(text: str) -> bool:
    """Do two square brackets stand round a comma with one turned outward, as in ]a, b]?"""
    return any(pair != ("[", "]") for pair in _SQUARE_INTERVAL.findall(text))
