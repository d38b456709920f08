"""reStructuredText as Sphinx reads it, with the dollars that its extensions and docstrings use."""

import re
from collections.abc import Callable

from symbolic.documents.includes import include
from symbolic.documents.page import MATH_ENVIRONMENT, Page, one_of
from symbolic.documents.parts import Boundary
from symbolic.documents.reading import Reading
from symbolic.notation.macros.tracing import Text, Traced, copied

_END = r"[ \t]*+(?![^\n])"
_INDENT = re.compile(r"[ \t]*+")
_BULLET = re.compile(r"(?:(?:[-*+•]|\(?(?:\d{1,9}|[a-z#])[.)])[ \t]++)*+")
_DIRECTIVE = re.compile(
    r"\.\.[ \t]+(?:\|[^|\n]+\|[ \t]+)?([\w:.+-]+?)[ ]?::(?=\s|\Z|(?<=math::))[ \t]*"
)
_COMMENT = re.compile(r"\.\.(?:[ \t]+(?![\s\[])|(?=\s*$))", re.M)
_RULE = re.compile(rf"[ \t]*+([=\-~^\"'*+#_`:.<>])\1{{2,}}+{_END}")
_OPTIONS = re.compile(r"(?:\n[ \t]++:[\w-]+:(?![^\s]).*)*+")
_FENCE = re.compile(r"(```+)(\w*)" + _END)
_CODE = re.compile(
    r"code.*|sourcecode|literalinclude|parsed-literal|highlight|doctest|test\w+|ipython3?|jupyter-.+"
    r"|plot|mermaid|graphviz|digraph|tikz|uml|raw|toctree|bibliography|index|image|autosummary|meta"
)
_INSIDE = r"(?:[^`\n]|\n(?![ \t]*\n)){1,5000}+"
# In order of precedence; each name is the method that deals with it.
_SPAN = one_of(
    {
        "line_break": r"\n",
        "dropped": r"``(?:[^\n]|\n(?![ \t]*\n)){1,2000}?``",
        "interpreted": rf"(?::[\w:.+-]{{1,40}}:)?`{_INSIDE}`(?::[\w-]+:|__?)?",
        "passed": r"https?://[^\s$\\`]+|\\[\\$`]",
        "math_environment": MATH_ENVIRONMENT,
        "bracketed": r"\\[(\[]",
        "double_dollar": r"\$\$",
        "dollar": r"\$",
    },
    guard=r"(?=[^\w ]|http)",
)
_DOCSTRING_HEADINGS = frozenset(
    {"Parameters", "Returns", "Yields", "Raises", "Notes", "See Also", "References", "Attributes"}
)


def read_rst(reading: Reading, text: Text) -> None:
    _Rst(reading, text).read()


class _Rst(Page):
    def __init__(self, reading: Reading, text: Text) -> None:
        super().__init__(reading, text)
        self.blocks: list[tuple[int, str]] = []  # the indent and the name of each open directive
        self.adornments: list[str] = []  # in the order that gives titles their levels
        self.indent = 0  # of the current line's text

    def read(self) -> None:
        position = 0
        while position < self.end:
            position = self.line(position)
        self.take(self.end, self.end)
        self.close_blocks(self.end, -1)

    def words(self, prose: str) -> str:
        return prose.replace("*", "")

    def line(self, start: int) -> int:
        """Read from the start of a line to that of a later one."""
        position, end = self.text_start(start), self.line_end(start)
        if position == end:
            self.end_paragraph(start)
            return end + 1
        self.close_blocks(start, self.width(start, position))
        if _RULE.match(self.text, start) and not self.text.startswith("```", position):
            return self.take(start, end) + 1
        bullet = _BULLET.match(self.text, position)
        assert bullet
        self.indent = self.width(start, bullet.end())
        if (after := self.block(bullet.end(), end)) is not None:
            return after
        self.title(position, end)
        return self.spans(position)

    def text_start(self, start: int) -> int:
        indent = _INDENT.match(self.text, start)
        assert indent
        return indent.end()

    def width(self, start: int, end: int) -> int:
        return len(self.text[start:end].expandtabs())

    def block_end(self, position: int) -> int:
        """The end of the last line that is indented under the one which ends at `position`."""
        end = position
        while position < self.end:
            start = position + 1
            first, position = self.text_start(start), self.line_end(start)
            if first < position and self.width(start, first) <= self.indent:
                break
            end = position if first < position else end
        return end

    def close_blocks(self, position: int, indent: int) -> None:
        while self.blocks and self.blocks[-1][0] >= indent:
            self.take(position, position, Boundary("end", self.blocks.pop()[1]))

    def block(self, start: int, end: int) -> int | None:
        """Read what the line opens, if that is more than prose."""
        if directive := _DIRECTIVE.match(self.text, start):
            return self.directive(directive, end)
        if comment := _COMMENT.match(self.text, start, end):
            is_alone = comment.end() == end and not self.text[end : self.line_end(end + 1)].strip()
            end = end if is_alone else self.block_end(end)
            return self.comment((start, end), comment.end(), end) + 1
        if self.text.startswith(">>>", start):
            blank_line = self.find(r"\n[ \t]*\n", start)
            return self.take(start, blank_line.start() if blank_line else self.end) + 1
        fence = _FENCE.match(self.text, start)
        if fence and (closer := self.find(rf"\n[ \t]*+{fence[1]}{_END}", end)):
            if fence[2] == "math":
                return self.formula((start, closer.end()), end, closer.start(), display=True) + 1
            return self.take(start, closer.end()) + 1
        return None

    def directive(self, match: re.Match[str], line_end: int) -> int:
        name, argument = match[1].lower(), self.text[match.end() : line_end].strip()
        options = _OPTIONS.match(self.text, line_end)
        assert options
        if name == "default-role":
            self.reading.default_role = argument
        elif name not in ("math", "include", "mdinclude") and not _CODE.fullmatch(name):
            self.blocks.append((self.indent, name.rpartition(":")[2]))
            self.take(*match.span(), Boundary("begin", self.blocks[-1][1]))
            return self.spans(match.end())
        end = self.block_end(line_end)
        outside, body = (match.start(), end), min(options.end(), end)
        if name == "math" and not options[0]:
            return self.equations(outside, match.end(), end) + 1
        if name == "math":
            self.formula((match.start(), line_end), match.end(), line_end, display=True)
            return self.equations((line_end, end), body, end) + 1
        self.take(*outside)
        if name.endswith("include") and name != "literalinclude" and argument[:1] != "<":
            listed = dict(re.findall(r":([\w-]+):[ \t]*(.*?)[ \t]*$", options[0], re.M))
            include(self.reading, self.origin, match.start(), argument, options=listed)
        elif (name, argument) in (("raw", "latex"), ("raw", "tex")):
            self.reading.read(Traced([copied(self.origin, body, end)]), "latex")
        elif (name, argument) == ("raw", "html"):
            with self.reading.for_definitions():
                self.reading.read(Traced([copied(self.origin, body, end)]), "markdown")
        return end + 1

    def title(self, start: int, end: int) -> None:
        """The title's words stay in the prose, since they may hold formulas."""
        rule, title = _RULE.match(self.text, end + 1), self.text[start:end].strip()
        if rule and rule[0].strip() != "```" and title not in _DOCSTRING_HEADINGS:
            self.adornments += [rule[1]] * (rule[1] not in self.adornments)
            level = self.adornments.index(rule[1]) + 1
            self.take(start, start, Boundary("section", title, level))

    def spans(self, position: int) -> int:
        """Read to the end of a line, and the code that follows if the line ends with two colons."""
        while (match := _SPAN.search(self.text, position)) and match.lastgroup != "line_break":
            rule: Callable[[re.Match[str]], int] = getattr(self, str(match.lastgroup))
            position = rule(match)
        end = match.start() if match else self.end
        if self.text[position:end].rstrip().endswith("::"):
            end = self.take(end, self.block_end(end))
        return end + 1

    def interpreted(self, match: re.Match[str]) -> int:
        before, _, after = match[0].split("`")
        start, end = match.start() + len(before) + 1, match.end() - len(after) - 1
        if ((before or after).strip(":") or self.reading.default_role) == "math":
            return self.formula(match.span(), start, end, display=False)
        return self.dropped(match)
