"""Finding macro definitions: in LaTeX source, and in the settings of MathJax, KaTeX and MyST."""

import re
from collections.abc import Iterator

from symbolic.notes.documents.source import blank

DEFINER = (
    r"\\(?:(?:re)?new(?:command|environment)|providecommand|[gex]?def|let|DeclareMathOperator"
    r"|DeclareRobustCommand|DeclarePairedDelimiterX?|(?:New|Renew)DocumentCommand)(?![a-zA-Z])"
)
_HEAD = re.compile(
    r"\*?\s*(?:\{\s*\\?[^{}\n]{1,60}\}|\\[a-zA-Z@]+|\\.)(?:\s*\[[^\]\n]{0,200}\]|\s*#\d)*\s*"
)
_COMMAND = re.compile(r"=?\s*(?:\\[a-zA-Z@]+|\S)")
_BRACE = re.compile(r"\\.|[{}]|\n[ \t]*\n", re.S)
_BODIES = {"environment": 2, "PairedDelimiterX": 3, "PairedDelimiter": 2, "DocumentCommand": 2}
_LONGEST_GROUP = 5000

_TABLE = re.compile(r"""\b(?:[mM]acros|math)["']?\s*:""")
_ENTRY = re.compile(
    r"""\s*\{?\s*,?\s*["']?\\{0,2}(?P<name>[a-zA-Z]+)["']?\s*:\s*\[?\s*(?:-\s+)?"""
    r"""(?P<quote>["'])(?P<body>[^\n]*?)(?P=quote)(?:\s*[,-]\s*\d)?\s*\]?"""
)


def group_end(text: str, start: int) -> int | None:
    """Just past the brace that closes the one at `start`, within its paragraph."""
    depth = 0
    for match in _BRACE.finditer(text, start, start + _LONGEST_GROUP):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match[0][0] == "\n" or not depth:
            return match.end() if match[0] == "}" else None
    return None


def definition_end(text: str, definer: re.Match[str]) -> int:
    """Just past the definition that `definer` opens."""
    head = _HEAD.match(text, definer.end())
    if not head:
        return definer.end()
    end = head.end()
    for _ in range(next((n for kind, n in _BODIES.items() if definer[0].endswith(kind)), 1)):
        body = _COMMAND.match(text, end)
        if body:
            end = (body[0].endswith("{") and group_end(text, body.end() - 1)) or body.end()
    return end


def without_definitions(text: str) -> tuple[str, list[str]]:
    """`text` with its definitions blanked out, and those definitions."""
    pieces, found, done = [], [], 0
    for definer in re.finditer(DEFINER, text):
        if definer.start() >= done:
            pieces.append(text[done : definer.start()])
            done = definition_end(text, definer)
            found.append(text[definer.start() : done])
            pieces.append(blank(found[-1]))
    return "".join(pieces) + text[done:], found


def configured_definitions(text: str) -> Iterator[str]:
    r"""The macros in a site's settings, be they JavaScript, JSON, YAML or plain LaTeX.

    >>> print(*configured_definitions(r'macros: {bold: ["\\mathbf{#1}", 1]}'))
    \newcommand{\bold}[1]{\mathbf{#1}}
    """
    yield from without_definitions(text)[1]
    for table in _TABLE.finditer(text):
        end = table.end()
        while entry := _ENTRY.match(text, end):
            end = entry.end()
            yield macro_definition(entry["name"], entry["body"].replace("\\\\", "\\"))


def macro_definition(name: str, body: str) -> str:
    count = max(map(int, re.findall(r"#(\d)", body)), default=0)
    command = name.lstrip("\\")
    return rf"\newcommand{{\{command}}}[{count}]{{{body}}}"
