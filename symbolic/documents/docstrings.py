"""The docstrings of a Python file, which is only ever split into tokens."""

import io
import re
import tokenize
from collections.abc import Iterator
from itertools import accumulate

from symbolic.documents.formats import MATHEMATICS
from symbolic.documents.parts import Boundary
from symbolic.documents.reading import Reading
from symbolic.documents.rst import read_rst
from symbolic.notation.macros.tracing import Text, Traced, copied, rewritten

_OPENING = re.compile(r"""(?i)([ru]?)("{3}|'{3}|["'])""")
_ESCAPE = re.compile(r"""\\[\\"'\n]""")
_BEFORE_STATEMENT = (tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)


def read_docstrings(reading: Reading, text: Text) -> None:
    """Each is a page of its own, in reStructuredText or with dollars."""
    try:
        for start, end in _docstrings(text.text) if MATHEMATICS.search(text.text) else ():
            opening = _OPENING.match(text.text, start)
            if opening and (
                reading.default_role == "math" or MATHEMATICS.search(text.text, start, end)
            ):
                reading.parts.append(Boundary("page"))
                read_rst(reading, _value(text, opening, end))
    except (tokenize.TokenError, SyntaxError) as error:
        line = error.lineno if isinstance(error, SyntaxError) else error.args[1][0]
        offset = len("\n".join(text.text.split("\n")[: (line or 1) - 1]))
        reading.complain(
            text, offset + bool(offset), "this is not Python, so the rest is passed over"
        )


def _docstrings(code: str) -> Iterator[tuple[int, int]]:
    """The stretch of each string that is a statement by itself."""
    starts = [0, 0, *accumulate(len(line) + 1 for line in code.split("\n"))]
    candidate, opens_statement = None, True
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type in (tokenize.COMMENT, tokenize.NL):
            continue
        if candidate and token.type == tokenize.NEWLINE:
            (first, left), (last, right) = candidate.start, candidate.end
            yield starts[first] + left, starts[last] + right
        candidate = token if opens_statement and token.type == tokenize.STRING else None
        opens_statement = token.type in _BEFORE_STATEMENT


def _value(text: Text, opening: re.Match[str], end: int) -> Text:
    r"""The string's characters. A \frac in one that should have been raw is left as meant."""
    start, end = opening.end(), end - len(opening[2])
    if opening[1].lower() == "r":
        return Traced([copied(text, start, end)])
    return rewritten(text, start, end, _ESCAPE, lambda escape: escape[0][1].strip("\n"))
