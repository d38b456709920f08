"""Markdown in its GitHub, Jekyll, MyST, Quarto and R Markdown dialects."""

import html
import re

from symbolic.documents.definitions import configured_definitions
from symbolic.documents.parts import Boundary, Formula
from symbolic.documents.scanner import Collected, Scanner
from symbolic.documents.source import Source, blank

_RULES = {
    "front_matter": r"\A---[ \t]*\n(?=[\w#-]+:|\s*\n)(?s:.*?)\n(?:---|\.\.\.)[ \t]*$",
    "fence": r"^[ \t>]*(?:`{3,}[^`\n]*|~{3,}.*|:{3,}.*)$",
    "heading": r"^ {0,3}#{1,6}(?=[ \t])",
    "underlined_heading": r"^(?<![^\n]\n)(?=[^\n]+\n {0,3}(?:={3,}|-{3,})[ \t]*$)[^\s$\\`]",
    "list_item": r"^[ \t]*(?:[-*+]|\d+[.)]|!!!|\[\^\w+\]:)(?=[ \t])",
    "indented": r"(?<=\n\n)(?: {4}|\t)",
    "comment": r"<!--",
    "html_code": r"<(?:pre|code|script|style)\b",
    "liquid_code": r"\{%-?\s*(?:highlight|comment)\b",
    "liquid_math": r"\{% ?m(?:ath)? ?%\}",
    "quoted_math": r"\$`[^`]+`\$|(?:\{math\}|:math:)`[^`]+`",
    "code": r"`+",
    "address": r"\]\([^()\s]*\)|https?://[^\s$\\]+",
    "doubled_bracket": r"\\\\[(\[](?![\d.]+[a-z]{2}\])",
}
_BLOCKS = {
    "thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition",
    "def": "definition", "exm": "example", "exr": "exercise", "sol": "solution",
}  # fmt: skip
_PROSE_FENCES = (
    r"prf:\w+|note|admonition|tip|hint|important|warning|caution|attention|danger|error|seealso"
    r"|dropdown|toggle|margin|sidebar|topic|card|figure|tab-\w+|exercise|solution"
    r"|theorem|lemma|corollary|proposition|definition|example|proof|remark"
)
_INDENTED_LINES = re.compile(r"(?:(?: {4}|\t).*\n?|[ \t]*\n)+")
_QUOTED = re.compile(r"[ \t]{0,40}>")
_LONGEST_CODE = 5000  # characters between backticks
_NOT_MATH = re.compile(r"(?<=\n)(?: {0,3}>)+|^[ \t]*:\w+:.*|<br ?/?>|<!--(?:(?!<!--).)*?-->", re.M)
_MARKUP = re.compile(
    r"(?=[\]\[*_<])(?:\]\([^()\s]*\)|[\[*]|(?<!\w)_+|(?<!_)_++(?!\w)|</?[a-z]+(?: [^<>]*)?/?>)"
)
_ESCAPES = re.compile(r"&(?:lt|gt|amp);|(?<!\\)\\[_*]")


class MarkdownScanner(Scanner, rules=_RULES):
    def __init__(self, source: Source, found: Collected) -> None:
        super().__init__(source, found)
        self.open_blocks: list[str] = []
        self.list_start = 0  # of the last list item, whose later paragraphs are indented

    def cleaned(self, start: int, end: int) -> str:
        line_start = start + 1 - self.source.place(start).column
        quoted = _QUOTED.match(self.text, line_start)
        text = _NOT_MATH.sub(
            lambda m: blank(m[0]) if quoted or m[0][-1] != ">" or "<" in m[0] else m[0],
            self.text[start:end],
        )
        if r"\\}" in text:  # Hugo has each backslash before a brace doubled
            text = re.sub(r"\\(\\[{}])", r" \1", text)
        return _ESCAPES.sub(lambda m: html.unescape(m[0]).lstrip("\\").rjust(len(m[0])), text)

    def words(self, prose: str) -> str:
        return _MARKUP.sub("", prose)

    def front_matter(self, match: re.Match[str]) -> int:
        self.found.macros += configured_definitions(match[0])
        return self.take(*match.span())

    def fence(self, match: re.Match[str]) -> int:
        line = match[0].lstrip(" \t>")
        info = line.lstrip(line[0])
        mark, info = line[: len(line) - len(info)], info.strip()
        if not info and self.open_blocks and self.open_blocks[-1].startswith(mark[0]):
            return self.take(*match.span(), Boundary("end", self.open_blocks.pop()[1:]))
        is_math = re.match(r"math\b|\{math\}|\{=(?:la)?tex\}", info)
        holds_prose = re.match(rf"\{{({_PROSE_FENCES})\b", info)
        if not is_math and (holds_prose or (mark[0] == ":" and not info.startswith("{code"))):
            word = re.search(r"(?:prf:)?([a-z]+)", info)
            kind = _BLOCKS.get(word[1], word[1]) if word else ""
            self.open_blocks.append(mark[0] + kind)
            return self.take(*match.span(), Boundary("begin", kind))
        closer = self.find(rf"(?m)^[ \t>]*{mark[0]}{{{len(mark)},}}[ \t]*$", match.end())
        inner_end, end = closer.span() if closer else (len(self.text), len(self.text))
        if not closer:
            self.complain(match.start(), f"{mark} is never closed, so the rest of the file is code")
        if is_math:
            return self.formula((match.start(), end), match.end(), inner_end, display=True)
        return self.take(match.start(), end)

    def heading(self, match: re.Match[str]) -> int:
        return self.section(match, match[0].count("#"), match.end())

    def underlined_heading(self, match: re.Match[str]) -> int:
        underline = self.source.line(self.source.place(match.start()).line + 1)
        self.section(match, 1 if "=" in underline else 2, match.start())
        return match.end()

    def section(self, match: re.Match[str], level: int, end: int) -> int:
        """The heading's words stay in the prose, since they may hold formulas."""
        title = self.source.line(self.source.place(match.start()).line).strip("# \t")
        return self.take(match.start(), end, Boundary("section", title, level))

    def list_item(self, match: re.Match[str]) -> int:
        self.list_start = match.end()
        return match.end()

    def indented(self, match: re.Match[str]) -> int:
        unindented = re.compile(r"\n\n\S").search(self.text, self.list_start, match.start())
        if self.list_start and not unindented:
            self.list_start = match.end()
            return match.end()
        self.list_start = 0
        lines = _INDENTED_LINES.match(self.text, match.start())
        assert lines
        is_display = re.match(r"\s*(?:\$\$|\\\[|\\begin\{)", lines[0])
        return match.end() if is_display else self.take(*lines.span())

    def comment(self, match: re.Match[str]) -> int:
        closer = self.find("-->", match.end())
        if not closer:
            return self.unclosed(match)
        return self.take(match.start(), closer.end(), *self.directives(match.end(), closer.start()))

    def html_code(self, match: re.Match[str]) -> int:
        end = self.skip_to(match, rf"</{match[0][1:]}\s*>")
        if match[0] == "<script":
            self.found.macros += configured_definitions(self.text[match.end() : end])
        return end

    def liquid_code(self, match: re.Match[str]) -> int:
        return self.skip_to(match, r"\{%-?\s*end(?:highlight|comment)\s*-?%\}")

    def liquid_math(self, match: re.Match[str]) -> int:
        return self.delimited(match, r"\{% ?(?:em|endmath) ?%\}", display="math" in match[0])

    def quoted_math(self, match: re.Match[str]) -> int:
        start, end = match.start() + match[0].index("`") + 1, match.start() + match[0].rindex("`")
        return self.formula(match.span(), start, end, display=False)

    def code(self, match: re.Match[str]) -> int:
        stops = re.compile(rf"(?<!`)`{{{len(match[0])}}}(?!`)|\n[ \t]*\n")
        stop = stops.search(self.text, match.end(), match.end() + _LONGEST_CODE)
        return self.take(match.start(), stop.end()) if stop and stop[0] == match[0] else match.end()

    def address(self, match: re.Match[str]) -> int:
        return match.end()

    def doubled_bracket(self, match: re.Match[str]) -> int:
        return self.bracketed(match)

    def double_dollar(self, match: re.Match[str]) -> int:
        """In kramdown, $$ in the middle of a line is inline."""
        end = super().double_dollar(match)
        last = self.found.parts[-1] if self.found.parts else None
        if isinstance(last, Formula) and last.start == match.end() and "\n" not in last.text:
            before = self.text[max(match.start() - 80, 0) : match.start()].rpartition("\n")[2]
            after = self.text[end : end + 80].partition("\n")[0]
            if re.search(r"\w", before + after.partition("{#")[0]):
                self.found.parts[-1] = last._replace(display=False)
        return end
