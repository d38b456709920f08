"""Brackets that never close, were never opened, or are closed by one of another kind."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from symbolic.notation.atoms import FAULT, GROUP, SIGN, TEXT, Atom
from symbolic.notation.vocabulary import CLOSING
from symbolic.notes.form.kinds import BRACKETS
from symbolic.notes.form.letters import is_unknown
from symbolic.notes.form.scripts import BRACKETED
from symbolic.notes.form.strays import PARTNER, is_lone, strays, surplus
from symbolic.notes.form.survey import Notes, Survey
from symbolic.notes.suspicion import Suspicion

_IN_WORDS = re.compile(r"[()\[\]]|\\[{}]")
_ANGLE = re.compile(r"[<>]|\\[lr]angle")
_NEIGHBOURS = 3  # formulas on either hand over which a bracket may run

_Formula = Sequence[Survey]


def unpaired_brackets(surveys: Sequence[Survey]) -> Iterator[Suspicion]:
    """At most one doubt for a formula, since one lost bracket upsets the others."""
    formulas = [list(group) for _, group in groupby(surveys, lambda s: id(s.passage.formula))]
    for number, formula in enumerate(formulas):
        found = [(survey, atom) for survey in formula for atom in strays(survey)]
        if found and not _may_hide_brackets(formula):
            before = _lone(formulas[max(number - _NEIGHBOURS, 0) : number]) & CLOSING.keys()
            after = _lone(formulas[number + 1 : number + _NEIGHBOURS + 1]) - CLOSING.keys()
            partners = before | after | surplus(_in_words(formula))
            if left := [(s, atom) for s, atom in found if PARTNER[atom.note] not in partners]:
                yield _doubt(left)


def _doubt(found: Sequence[tuple[Survey, Atom]]) -> Suspicion:
    r"""In \{h(T\} and in [h(T], the outer brackets are sound and the round one is at fault."""
    odd = surplus(end.note for _, atom in found for end in _ends(atom))
    for survey, atom in found:
        match [end for end in _ends(atom) if end.note in odd]:
            case [end]:
                fault = "is never closed" if end.note in CLOSING else "was never opened"
                return survey.doubt(BRACKETS, f"this {end.note} {fault}", [end])
            case [_, _]:
                reason = f"this bracket opens with {atom.text} and closes with {atom.note}"
                return survey.doubt(BRACKETS, reason, [atom])
    survey, atom = found[0]
    reason = f"this {atom.note} and its partner are not in the same part of the formula"
    return survey.doubt(BRACKETS, reason, _ends(atom)[-1:])


def _ends(atom: Atom) -> list[Atom]:
    """A lone bracket, or the two of a group. The `note` of each is its sign."""
    if atom.kind != GROUP:
        return [atom]
    return [atom.but(note=atom.text, end=atom.items[0].start), atom.but(start=atom.items[-1].end)]


def _atoms(*formulas: _Formula) -> list[Atom]:
    return [atom for formula in formulas for s in formula for row in s.rows for atom in row]


def _lone(formulas: Sequence[_Formula]) -> set[str]:
    """The brackets without a partner, but for those of a script that lacks its braces."""
    sound = (f for f in formulas if not BRACKETED.search(f[0].passage.formula.text))
    return {atom.note for atom in _atoms(*sound) if is_lone(atom)}


def _may_hide_brackets(formula: _Formula) -> bool:
    """Has it an unknown command, a script that takes a bracket, or nothing but signs?"""
    atoms = _atoms(formula)
    return (
        all(atom.kind in (SIGN, FAULT, GROUP) for atom in atoms)
        or any(is_unknown(atom) for atom in atoms if atom.kind == SIGN)
        or bool(BRACKETED.search(formula[0].passage.formula.text))
    )


def _in_words(formula: _Formula) -> list[str]:
    """The brackets of the sentence round a formula, and of the words within it."""
    words = [atom.text for atom in _atoms(formula) if atom.kind == TEXT]
    words += [remark for survey in formula for remark in survey.passage.statement.remarks]
    return _IN_WORDS.findall(" ".join([formula[0].passage.sentence.text, *words]))


def unpaired_bars(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    r"""A bar that starts a row, has a square, or is a final \|, is no "given" and needs a twin."""
    for row in survey.rows if survey.is_plain and survey.is_equation else ():
        bars = [atom for atom in row if atom.kind == SIGN and atom.text in ("|", r"\|")]
        if not bars or len(row) == 1 or any(bar.sub and bar.text == "|" for bar in bars):
            continue
        for bar in bars:
            is_squared = [atom.text for atom in bar.sup] == ["2"]
            is_end = bar is row[0] or is_squared or (bar is row[-1] and bar.text == r"\|")
            if is_end and not _ANGLE.search(survey.passage.formula.text):
                yield survey.doubt(BRACKETS, f"this {bar.text} has no partner", [bar])
