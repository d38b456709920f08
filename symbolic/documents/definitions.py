"""Finding macro definitions: in LaTeX source, and in the settings of MathJax, KaTeX and MyST."""

import re
from collections.abc import Iterator

from symbolic.documents.source import blank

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

_TABLE = re.compile(r"""\b(?:[mM]acros|math)["']?\s*:""")
_ENTRY = re.compile(
    r"""[\s{,]*["']?\\{0,2}(?P<name>[a-zA-Z]+)["']?\s*:[\s\[]*(?:-\s+)?"""
    r"""(?P<quote>["'])(?P<body>[^\n]{0,2000}?)(?P=quote)(?:\s*[,-]\s*\d)?\s*\]?"""
)


def group_ends(text: str) -> dict[int, int]:
    """For each brace that is closed within its paragraph, the place just past its partner.

    >>> group_ends("{a{b}} {")
    {2: 5, 0: 6}
    """
    ends, opened = {}, []
    for match in _BRACE.finditer(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            ends[opened.pop()] = match.end()
        elif match[0][0] == "\n":
            opened.clear()
    return ends


def definition_end(definer: re.Match[str], groups: dict[int, int]) -> int:
    """Just past the definition that `definer` opens, given the `group_ends` of its text."""
    text = definer.string
    head = _HEAD.match(text, definer.end())
    if not head:
        return definer.end()
    end = head.end()
    for _ in range(next((n for kind, n in _BODIES.items() if definer[0].endswith(kind)), 1)):
        body = _COMMAND.match(text, end)
        if body:
            end = groups.get(body.end() - 1, body.end())
    return end


def without_definitions(text: str) -> tuple[str, list[str]]:
    """`text` with its definitions blanked out, and those definitions."""
    pieces, found, done = [], [], 0
    definers = list(re.finditer(DEFINER, text))
    groups = group_ends(text) if definers else {}
    for definer in definers:
        if definer.start() >= done:
            pieces.append(text[done : definer.start()])
            done = definition_end(definer, groups)
            found.append(text[definer.start() : done])
            pieces.append(blank(found[-1]))
    return "".join(pieces) + text[done:], found


def configured_definitions(text: str) -> Iterator[str]:
    r"""The macros in a site's settings, be they JavaScript, JSON, YAML or plain LaTeX.

    >>> print(*configured_definitions(r'macros: {bold: ["\\mathbf{#1}", 1]}'))
    \newcommand{\bold}[1]{\mathbf{#1}}
    """
    yield from without_definitions(text)[1]
    end = 0
    while table := _TABLE.search(text, end):
        end = table.end()
        while entry := _ENTRY.match(text, end):
            end = entry.end()
            yield macro_definition(entry["name"], entry["body"].replace("\\\\", "\\"))


def macro_definition(name: str, body: str) -> str:
    count = max(map(int, re.findall(r"#(\d)", body)), default=0)
    command = name.lstrip("\\")
    return rf"\newcommand{{\{command}}}[{count}]{{{body}}}"
