r"""Scripts that do not print as they were meant: e^(-x), 10^-3, 2^10, \sum{i=1}^n."""

import re
from collections.abc import Iterator

from symbolic.notation.atoms import FAULT, WORD
from symbolic.notes.form.kinds import SCRIPT
from symbolic.notes.form.survey import Notes, Survey
from symbolic.notes.suspicion import Suspicion

BRACKETED = re.compile(r"(?<!\\)([\^_]) ?(\((?:[^()]|\([^()]*\))*\))")
_TORN = re.compile(r"([\^_]) ?(-?[0-9]++(?![\^_a-zA-Z(.]|\\[a-z])|(?<=e\^)-[stxyz]\b(?![\^_]))")
_SCRIPT = r"(?:\{[^{}]*\}|\\?\w+)"
_END = r"(\{(?:-?\\infty|[0-9]|[a-zA-Z](?:[-+]1)?)\})(?![_^])"
_OPERATOR = r"\\(?:sum|prod|lim|max|min)(?:\\limits)? ?"
# Limits in braces that lack their mark, and the mark.
_UNMARKED = (
    (re.compile(_OPERATOR + r"(\{ ?\\?[a-zA-Z]+ ?(?:=|\\(?:to|rightarrow|in)\b)[^{}]*\})"), "_"),
    (
        re.compile(r"\\(?:max|min) ?(\{(\\?[a-z]+'?)\})(?= ?\\?[a-zA-Z][^=]{0,40}?[(,] ?\2[,)])"),
        "_",
    ),
    (
        re.compile(
            rf"\\(?:sum|prod|int)(?:\\limits)?\^{_SCRIPT}(\{{(?:-?\\infty|0|[a-z]=[01])\}})"
        ),
        "_",
    ),
    (re.compile(r"\\(?:sum|prod)(?:\\limits)?_\{[a-z] ?= ?\w\}" + _END), "^"),
    (re.compile(r"\\int(?:\\limits)?_(?:[01]|\{(?:[01]|-\\infty)\})" + _END), "^"),
)


def torn_scripts(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """Without braces, TeX raises or lowers one character only."""
    text = survey.passage.formula.text
    faults = [atom for row in survey.rows for atom in row if atom.kind == FAULT]
    found = [_TORN.match(text, atom.start) for atom in faults]
    if faults:
        found += (
            m
            for side in survey.passage.statement.sides
            for m in BRACKETED.finditer(text, *side.span)
        )
    for script in filter(None, found):
        mark, typed = script.groups()
        if typed[1:]:
            moved = "raised" if mark == "^" else "lowered"
            reason = f"without braces, only the {typed[0]} is {moved}"
            yield Suspicion(
                SCRIPT,
                reason,
                survey.passage,
                script.span(2),
                f"{{{survey.passage.formula.typed(*script.span(2))}}}",
            )


def unmarked_limits(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    text = survey.passage.formula.text
    for word in (
        atom
        for row in survey.rows
        for atom in row
        if atom.kind == WORD and not (atom.sub and atom.sup)
    ):
        for pattern, mark in _UNMARKED:
            if found := pattern.match(text, word.start):
                reason = f"this limit lacks its {mark}, and prints as a factor"
                yield Suspicion(
                    SCRIPT,
                    reason,
                    survey.passage,
                    found.span(1),
                    mark + survey.passage.formula.typed(*found.span(1)),
                )
