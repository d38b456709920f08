"""Brackets that never close, were never opened, or are closed by one of another kind."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from symbolic.notation.atoms import (
    FAULT,
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    TABLE,
    TEXT,
    Atom,
    Row,
    has_sign,
)
from symbolic.notation.vocabulary import CLOSING
from symbolic.notes.form.kinds import BRACKETS
from symbolic.notes.form.letters import is_unknown
from symbolic.notes.form.scripts import BRACKETED
from symbolic.notes.form.survey import Notes, Survey
from symbolic.notes.suspicion import Suspicion

_PARTNER = CLOSING | {closing: opening for opening, closing in CLOSING.items()}
_LIKE_ANGLES = re.compile(r"[|<>]|\\[lr]?[vV]ert|\\mid|\\[lg]t\b")
_IN_WORDS = re.compile(r"[()\[\]]|\\[{}]")
_NEIGHBOURS = 3  # formulas on either hand over which a bracket may run
_LONGEST_SEARCH = 600  # characters

_Stray = tuple[Survey, Atom]


def unpaired_brackets(surveys: Sequence[Survey]) -> Iterator[Suspicion]:
    """At most one doubt for a formula, since one lost bracket upsets the others."""
    formulas = [list(group) for _, group in groupby(surveys, lambda s: id(s.passage.formula))]
    for number, formula in enumerate(formulas):
        strays = [(survey, atom) for survey in formula for atom in _strays(survey)]
        if strays and not _may_hide_brackets(formula):
            before = _unpaired(formulas[max(number - _NEIGHBOURS, 0) : number]) & CLOSING.keys()
            after = _unpaired(formulas[number + 1 : number + _NEIGHBOURS + 1]) - CLOSING.keys()
            partners = before | after | _surplus(_in_words(formula))
            if left := [stray for stray in strays if _PARTNER[stray[1].note] not in partners]:
                yield _doubt(left)


def _doubt(strays: Sequence[_Stray]) -> Suspicion:
    r"""In \{h(T\}, the braces are sound and the round bracket is at fault."""
    odd = _surplus(atom.note for _, atom in strays)
    survey, atom = next((stray for stray in strays if stray[1].note in odd), strays[0])
    if atom.kind == GROUP:
        reason = f"this bracket opens with {atom.text} and closes with {atom.note}"
    elif atom.note not in odd:
        reason = f"this {atom.note} and its partner are not in the same part of the formula"
    else:
        reason = (
            f"this {atom.note} {'is never closed' if atom.note in CLOSING else 'was never opened'}"
        )
    return survey.doubt(BRACKETS, reason, [atom])


def _strays(survey: Survey) -> Iterator[Atom]:
    for row in survey.rows:
        for place, atom in enumerate(row):
            if atom.kind == GROUP and atom.text + atom.note in ("(]", "[)"):
                if not _may_be_interval(atom.items):
                    yield atom
            elif _is_stray(atom) and not _is_meant(survey, row, place):
                yield atom


def _unpaired(formulas: Sequence[Sequence[Survey]]) -> set[str]:
    rows = (row for formula in formulas for survey in formula for row in survey.rows)
    return {atom.note for row in rows for atom in row if _is_stray(atom)}


def _is_stray(atom: Atom) -> bool:
    return atom.kind == FAULT and atom.note in _PARTNER


def _may_be_interval(inside: Row) -> bool:
    return has_sign(inside, (",", ";", ":", ".", r"\dots")) or all(a.kind == NUMBER for a in inside)


def _is_meant(survey: Survey, row: Row, place: int) -> bool:
    """Is it a ket's angle, the brace of some cases, a label such as a), or an end of ]a, b[?"""
    sign, text = row[place].note, survey.passage.formula.text
    if sign in (r"\langle", r"\rangle"):
        return bool(_LIKE_ANGLES.search(text))
    if sign in (r"\{", r"\}"):
        is_beside_table = any(atom.kind == TABLE for atom in row[max(place - 1, 0) : place + 2])
        return is_beside_table or (r"\right." if sign == r"\{" else r"\left.") in text
    if sign == ")" and place == 1 and row[0].kind in (NAME, NUMBER) and not row[0].scripted:
        return row is survey.sides[0].row
    return sign in "[]" and _has_outward_interval(text)


def _has_outward_interval(text: str) -> bool:
    """Do two square brackets stand round a comma, with one of them turned outward?"""
    pairs = re.findall(r"(?=([\[\]])[^\[\]=]+?[,;][^\[\]=]+?([\[\]]))", text[:_LONGEST_SEARCH])
    return any(pair != ("[", "]") for pair in pairs)


def _may_hide_brackets(formula: Sequence[Survey]) -> bool:
    """Has it an unknown command, a script that takes a bracket, or nothing but signs?"""
    atoms = [atom for survey in formula for row in survey.rows for atom in row]
    return (
        all(atom.kind in (SIGN, FAULT, GROUP) for atom in atoms)
        or any(is_unknown(atom) for atom in atoms if atom.kind == SIGN)
        or bool(BRACKETED.search(formula[0].passage.formula.text))
    )


def _in_words(formula: Sequence[Survey]) -> list[str]:
    """The brackets of the sentence round a formula, and of the words within it."""
    words = [a.text for s in formula for row in s.rows for a in row if a.kind == TEXT]
    words += [remark for survey in formula for remark in survey.passage.statement.remarks]
    return _IN_WORDS.findall(" ".join([formula[0].passage.sentence.text, *words]))


def _surplus(brackets: Iterable[str]) -> set[str]:
    """Those of which there are more than of their partners."""
    count = Counter(brackets)
    return {sign for sign in count if count[sign] > count[_PARTNER[sign]]}


def unpaired_bars(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    r"""A bar with a power closes a norm, as does \| at the end. One that starts a side opens it."""
    if (
        not survey.is_plain
        or not survey.is_equation
        or r"angle" in survey.passage.formula.text
        or any(s in survey.passage.formula.text for s in "<>")
    ):
        return
    for row in survey.rows:
        bars = [atom for atom in row if atom.kind == SIGN and atom.text in ("|", r"\|")]
        for bar in (
            bars if len(row) > 1 and not any(bar.sub and bar.text == "|" for bar in bars) else ()
        ):
            if (
                bar is row[0]
                or (bar.sup and bar.sup[0].text == "2")
                or (bar is row[-1] and bar.text == r"\|")
            ):
                yield survey.doubt(BRACKETS, f"this {bar.text} has no partner", [bar])
                return
