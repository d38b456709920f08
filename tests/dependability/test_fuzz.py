"""Any text at all gets an answer or a ChalkproofError.

The tests are quick and seeded. For a long coverage-guided run, `pip install atheris` and then

    python tests/dependability/test_fuzz.py scan -max_total_time=600 -timeout=30 CORPUS_FOLDER
"""

import json
import random
import re
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from support.effort import trials

from symbolic import notation
from symbolic.documents import Formula, Settings, parse_document
from symbolic.notation.tokens import tokenize
from symbolic.terms import ChalkproofError

ROOT = Path(__file__).parents[2]
NOWHERE = ROOT / "tests" / "dependability" / "no-such-project"
MARKUP = r"""
\\ \left \right \frac \sum \int \dots \text{ \begin{cases} \end{cases} \def\a#1{ \a \let $$ \[ \]
\newcommand{\b}[1]{ \begin{align} \end{align} \begin{document} \input{ \verb \iffalse \section{
``` ::: <!-- --> --- chalkproof: <script> </script> macros: \uncover<2>{
\ifx \else \fi \csname \expandafter \edef\a{ \NewDocumentCommand\a{so}{ \newenvironment{e}{ .. ::
"""
FRAGMENTS = [*"{}[]()^_&|$%#'!,.=<> \n\0θ≤−²½\u0302\xa0\ud800", *MARKUP.split()]


def tokens(text):
    places = [token[1:3] for token in tokenize(text)]
    assert all(0 <= start <= end <= len(text) for start, end in places)
    with suppress(ChalkproofError):
        notation.expanded(text)


def parse(text):
    with suppress(ChalkproofError):
        for statement in notation.split(text, notation.infer_context([text], (), ())):
            for side in statement.sides:
                assert side.term is None or notation.latex(side.term)
    with suppress(ChalkproofError):
        notation.read_claims(text)


def scan(text):
    cells = json.dumps({"cells": [{"cell_type": "markdown", "source": [text]}]})
    forms = [("markdown", text), ("latex", text), ("notebook", cells), ("notebook", text)]
    forms += [("rst", text), ("python", text), ("python", f'"""{text}"""')]
    for format, source in forms:
        with suppress(ChalkproofError):
            document = parse_document(source, format, str(NOWHERE / "a"), Settings(project=NOWHERE))
            for part in document.parts:
                if isinstance(part, Formula):
                    source, start, end = part.span(0, len(part.text))
                    assert 0 <= start <= end <= len(source.text)


def mutants(seeds, count):
    chance = random.Random(0)
    for _ in range(count):
        text = chance.choice(seeds)
        for _ in range(chance.randint(1, 5)):
            start = chance.randrange(len(text) + 1)
            other = chance.choice(seeds)[chance.randrange(30) :][: chance.randrange(20)]
            filling = chance.choice([chance.choice(FRAGMENTS), other, ""])
            text = text[:start] + filling + text[start + chance.choice([0, 0, 1, 5]) :]
        yield text


@pytest.mark.parametrize("target", [tokens, parse, scan])
def test_mutated_notes_raise_only_errors_of_ours(target):
    notes = (ROOT / "examples" / "coin.md").read_text("utf-8")
    seeds = notes.split("## ") if target is scan else re.findall(r"\$+([^$]+)\$+", notes)
    for text in mutants(seeds, trials(300)):
        target(text)


if __name__ == "__main__":
    import atheris

    atheris.instrument_all()
    chosen = globals()[sys.argv.pop(1)]
    atheris.Setup(sys.argv, lambda data: chosen(data.decode("utf-8", "ignore")))
    atheris.Fuzz()
