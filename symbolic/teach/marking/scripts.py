"""A student's file as lines of working, divided by question."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from symbolic.documents import (
    FORMATS,
    Boundary,
    Directive,
    Document,
    Formula,
    Prose,
    Settings,
    load_settings,
    parse_document,
)
from symbolic.teach.marking.lines import in_base
from symbolic.terms import ChalkproofError
from symbolic.terms.files import read_text

ENDINGS = (*FORMATS, ".txt")
_ROW_MARKS = re.compile(
    r"(?P<layout>\\(?:begin|end)\{(?:align|aligned|split|gathered|gather|eqnarray)\*?\})"
    r"|(?P<opens>\\begin\b)|(?P<closes>\\end\b)|(?P<row>\\\\(?:\[\d[^\]]*\])?)|(?P<tab>(?<!\\)&)"
)
_QUESTION = re.compile(r"\s*(?:(?:question|exercise|problem|q)\s*(\d+)|(\d+)[.)]?\s*$)", re.I)
_PLAIN_QUESTION = re.compile(r"#*\s*(?:question|exercise|problem|q)\s*(\d+)[.):]?", re.I)
_ASIDE = re.compile(r"\b(?:since|because|as|where|when|if|with|by|for|using|use)\s*$", re.I)
_RELATION = re.compile(r"[=<>≤≥≈]|\\(?:[lg]eq?|approx|in)\b")


class Script(NamedTuple):
    question: int | None
    lines: list[str]
    assume: list[str]
    let: list[str]


def read_scripts(path: Path) -> list[Script]:
    settings = load_settings(path)
    scripts = _scripts(path, settings)
    if (base := settings.log_base) and base != "e":
        return [s._replace(lines=[in_base(line, base) for line in s.lines]) for s in scripts]
    return scripts


def _scripts(path: Path, settings: Settings) -> list[Script]:
    """A file without delimiters has one line of LaTeX a line."""
    text, format = read_text(path), FORMATS.get(path.suffix.lower(), "markdown")
    document = parse_document(text, format, str(path), settings)
    if refusals := [problem for problem in document.problems if problem.refused]:
        raise ChalkproofError(str(refusals[0]))
    if any(isinstance(part, Formula) for part in document.parts) or path.suffix == ".ipynb":
        scripts = _of_parts(document)
    else:
        scripts = _of_plain_text(text)
    return [script for script in scripts if script.lines] or scripts[:1]


def _of_plain_text(text: str) -> list[Script]:
    scripts = [Script(None, [], [], [])]
    for line in _joined(line.strip() for line in text.split("\n")):
        if heading := _PLAIN_QUESTION.fullmatch(line):
            scripts.append(Script(int(heading[1]), [], [], []))
        else:
            scripts[-1].lines.append(line)
    return scripts


def _of_parts(document: Document) -> list[Script]:
    scripts, words = [Script(None, [], [], [])], ""
    for part in document.parts:
        match part:
            case Boundary("section", title) | Prose(title) if heading := _QUESTION.match(title):
                number = int(heading[1] or heading[2])
                if number != scripts[-1].question:
                    scripts.append(Script(number, [], [*scripts[0].assume], [*scripts[0].let]))
            case Directive("assume" | "let" as verb, setting):
                getattr(scripts[-1], verb).append(setting)
            case Formula(formula, display) if display or not _is_mention(formula, words):
                scripts[-1].lines.extend(_joined(_rows(formula)))
        words = part.text.strip() if isinstance(part, Prose) else ""
    return scripts


def _is_mention(formula: str, words: str) -> bool:
    """Is a formula that follows these words part of the sentence, and no line of working?"""
    return bool(words and (_ASIDE.search(words[-20:]) or not _RELATION.search(formula)))


def _rows(formula: str) -> list[str]:
    rows, depth, done = [""], 0, 0
    for match in _ROW_MARKS.finditer(formula):
        depth += {"opens": 1, "closes": -1}.get(str(match.lastgroup), 0)
        if not depth and match.lastgroup != "closes":
            rows[-1] += formula[done : match.start()]
            done = match.end()
            rows += [""] * (match.lastgroup == "row")
    rows[-1] += formula[done:]
    return [" ".join(row.split()) for row in rows]


def _joined(rows: Iterable[str]) -> list[str]:
    """A row that only carries on a long side belongs to the row before."""
    lines: list[list[str]] = []
    for row in filter(None, rows):
        carries_on = re.match(r"(?:\\q?quad\s*)+[-+]|\+|\\(?:times|cdot)\b", row)
        if lines and carries_on and not _RELATION.search(row):
            lines[-1].append(row)
        else:
            lines.append([row])
    return [" ".join(line) for line in lines]
