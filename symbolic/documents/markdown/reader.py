"""Markdown line by line: which lines are prose, and what holds them.

One reader serves every dialect, since a file seldom says which it is in and they hardly clash.
"""

import re
from collections.abc import Callable

from symbolic.documents.latex.noweb import children
from symbolic.documents.markdown.fences import fence
from symbolic.documents.markdown.spans import Spans
from symbolic.documents.page import one_of
from symbolic.documents.parts import Boundary
from symbolic.documents.reading import Reading
from symbolic.documents.sites.configuration import read_definitions
from symbolic.notation.macros.tracing import Text, Traced, copied, rewritten

_MARGIN = re.compile(r"((?:[ \t]*+>[ ]?)*+)([ \t]*+)")
_END = r"[ \t]*+(?![^\n])"
_FRONT_MATTER = re.compile(
    rf"\s*+(?:---{_END}\n(?=[\w#\"'-][^\n:]*:|#|[ \t]*\n[\w-]+:)(?P<yaml>(?s:.*?))\n(?:---|\.\.\.)"
    rf"|\+\+\+{_END}\n(?=[\w#\[])(?P<toml>(?s:.*?))\n\+\+\+){_END}"
)
_NUMBER = r"\(?(?:\d{1,9}|[a-z#]|[ivx]{2,5}|@[\w-]*)[.)]|\(?[A-Z](?:\)|\. )"  # as Pandoc has them
# What may open a line, in order of precedence; each name is the method that deals with it.
_BLOCK = one_of(
    {
        "fenced": r"(?:`{3,}+[^`\n]*+|~{3,}+.*|:{3,}+.*)(?![^\n])",
        "heading": r"#{1,6}(?=[ \t])",
        "snippets": rf"-+8<-+{_END}",
        "line_comment": r"%(?!%)|\[(?://|comment)\]:[ \t]*(?:#|<>)[ \t]*",
        "indenting_block": r"(?:!!!|\?\?\?\+?|===[!+]?(?= +\")|\[\^[^\]\s]+\]:|[:~])(?=[ \t])",
        "list_item": rf"(?:[-*+]|{_NUMBER})[ \t]++",
        "html_block": r"<(?:div|details|section|center|table|ol|ul|dl|blockquote|figure|p)[\s>]",
    }
)
_UNDERLINE = re.compile(rf" {{0,3}}(?:={{3,}}|-{{3,}}){_END}")
_OPTIONS = re.compile(
    rf"\n[ \t>]*+---{_END}(?:\n(?![ \t>]*+(?:---|```|:::)).*)*+\n[ \t>]*+---{_END}"
    r"|(?:\n[ \t>]*+:[\w-]+:.*)*+"
)
_DISPLAY = re.compile(r"\$\$|\\\[|\\begin\{")
_CODE_INDENT = 4


def read_markdown(reading: Reading, text: Text) -> None:
    _Markdown(reading, text).read()


class _Markdown(Spans):
    def __init__(self, reading: Reading, text: Text) -> None:
        super().__init__(reading, text)
        self.ending = reading.file.suffix.lower()
        self.fences: list[tuple[str, str]] = []  # the marks and the kind of each that holds prose
        self.indents: list[int] = []  # of the text in each open list item or admonition
        self.indent = 0  # of the current line
        self.follows_blank = True

    def read(self) -> None:
        position = self.front_matter()
        while position < self.end:
            position = self.line(position)
        self.take(self.end, self.end)

    def front_matter(self) -> int:
        match = _FRONT_MATTER.match(self.text)
        if not match:
            return 0
        kind = str(match.lastgroup)
        read_definitions(self.reading, self.stretch(*match.span(kind)), f".{kind}")
        return self.take(*match.span()) + 1

    def stretch(self, start: int, end: int) -> Text:
        return Traced([copied(self.origin, start, end)])

    def line(self, start: int) -> int:
        """Read from the start of a line to that of a later one."""
        margin = _MARGIN.match(self.text, start)
        assert margin
        position, end = margin.end(), self.line_end(start)
        if position == end:
            if start:
                self.end_paragraph(start - 1)
            self.follows_blank = True
            return end + 1
        self.line_start, self.indent = start, len(margin[2].expandtabs(4))
        block = _BLOCK.match(self.text, position)
        while self.indents and self.indents[-1] > self.indent and (block or self.follows_blank):
            self.indents.pop()
        if self.is_code(position, block):
            self.take(start, end)
            return end + 1
        if self.follows_blank and not block:
            self.underlined_heading(position, end)
        self.follows_blank = False
        return self.read_line(self.blocks(position))

    def is_code(self, position: int, block: re.Match[str] | None) -> bool:
        """A display or a fence is taken for what it is, however far it is indented."""
        is_indented = self.indent >= (self.indents[-1] if self.indents else 0) + _CODE_INDENT
        is_marked = _DISPLAY.match(self.text, position) or (block and block.lastgroup == "fenced")
        return is_indented and self.follows_blank and not is_marked and self.ending != ".mdx"

    def blocks(self, position: int) -> int:
        """Read what opens the line. After the mark of a list item, another block may open."""
        while match := _BLOCK.match(self.text, position):
            rule: Callable[[re.Match[str]], int] = getattr(self, str(match.lastgroup))
            position = rule(match)
            if match.lastgroup != "list_item":
                break
        return position

    def list_item(self, match: re.Match[str]) -> int:
        self.indent += min(len(match[0].expandtabs(4)), len(match[0].rstrip()) + _CODE_INDENT)
        self.indents.append(self.indent)
        return match.end()

    def indenting_block(self, match: re.Match[str]) -> int:
        self.indents.append(self.indent + _CODE_INDENT)
        return match.end()

    def html_block(self, match: re.Match[str]) -> int:
        self.indents.append(self.indent + 2)
        return match.start()

    def heading(self, match: re.Match[str]) -> int:
        """The heading's words stay in the prose, since they may hold formulas."""
        title = self.text[match.end() : self.line_end(match.end())].strip("# \t")
        return self.take(*match.span(), Boundary("section", title, len(match[0])))

    def underlined_heading(self, start: int, end: int) -> None:
        if self.text[start] not in "$\\`" and (line := _UNDERLINE.match(self.text, end + 1)):
            level = 1 if "=" in line[0] else 2
            self.take(start, start, Boundary("section", self.text[start:end].strip(), level))

    def line_comment(self, match: re.Match[str]) -> int:
        """MyST's, or a link that nothing uses."""
        end = self.line_end(match.end())
        inside = self.text[match.end() : end].rstrip()
        is_wrapped = match[0] != "%" and len(inside) > 1
        start = match.end() + is_wrapped
        return self.comment((match.start(), end), start, start + len(inside) - 2 * is_wrapped)

    def snippets(self, match: re.Match[str]) -> int:
        """MkDocs lists files between two pairs of scissors."""
        closer = self.find(r"-8<-+", match.end())
        if not closer:
            return self.unclosed(match)
        self.take(match.start(), closer.end())
        for name in re.compile(r"(?m)^[ \t]*([^\s;-][^\n:]*)").finditer(
            self.text, match.end(), closer.start()
        ):
            self.include(name.start(1), name[1].strip())
        return closer.end()

    def fenced(self, match: re.Match[str]) -> int:
        info = match[0].lstrip(match[0][0])
        mark, info = match[0][: len(match[0]) - len(info)], info.strip()
        if not info and self.closes(mark):
            return self.take(*match.span(), Boundary("end", self.fences.pop()[1]))
        holds, name = fence(mark, info, self.ending in (".rmd", ".qmd"))
        options = _OPTIONS.match(self.text, match.end()) if info.startswith("{") else None
        start = options.end() if options else match.end()
        if holds == "prose":
            self.fences.append((mark, name))
            self.indents += [self.indent] * (self.indent > 0)
            return self.take(match.start(), start, Boundary("begin", name))
        inner_end, end = self.fence_end(match, mark)
        outside, start = (match.start(), end), min(start, inner_end)
        if holds == "formula":
            return self.formula(outside, start, inner_end, display=True)
        if holds == "equations":
            argument = match.start() + match[0].index("}") + 1
            self.formula((match.start(), match.end()), argument, match.end(), display=True)
            return self.equations((match.end(), end), start, inner_end)
        self.take(*outside)
        if holds == "include":
            listed = re.findall(
                r"([\w-]+):[ \t]*(.*?)[ \t]*$", self.text[match.end() : start], re.M
            )
            self.include(match.start(), name, dict(listed))
        else:
            self.foreign(holds, match, start, inner_end)
        return end

    def closes(self, mark: str) -> bool:
        """A shorter fence of backticks opens code inside a longer one."""
        opening = self.fences[-1][0] if self.fences else " "
        return opening[0] == mark[0] and (mark[0] == ":" or len(mark) >= len(opening))

    def fence_end(self, opener: re.Match[str], mark: str) -> tuple[int, int]:
        """Where the body ends, and where the closing marks do."""
        closer = self.find(rf"\n[ \t>]*+{mark[0]}{{{len(mark)},}}{_END}", opener.end())
        if closer:
            return closer.span()
        message = f"{mark} is never closed, so the rest of the file is code"
        self.reading.complain(self.origin, opener.start(), message)
        return self.end, self.end

    def foreign(self, language: str, opener: re.Match[str], start: int, end: int) -> None:
        """Read a fence in another format, or the children that a chunk of code names."""
        if language == "html":
            read_definitions(self.reading, self.stretch(start, end), ".html")
        elif language != "code":
            margin = re.compile(r"(?<=\n)(?:[ \t]*+>[ ]?)++")
            self.reading.read(rewritten(self.origin, start, end, margin, lambda _: " "), language)
        elif self.ending in (".rmd", ".qmd"):
            options = re.findall(r"(?m)^#\| *child: *[\"']?([^\s\"']+)", self.text[start:end])
            for name in (*children(opener[0]), *options):
                self.include(opener.start(), name)
