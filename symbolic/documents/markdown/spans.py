"""What stands within the lines of Markdown: formulas, code, comments, includes and definitions."""

import re
from collections.abc import Callable

from symbolic.documents.includes import INCLUDE, embed, include, include_named
from symbolic.documents.markdown.escapes import unescaped
from symbolic.documents.page import MATH_ENVIRONMENT, Page, one_of
from symbolic.documents.sites.configuration import read_definitions
from symbolic.notation.macros.definitions import DEFINERS
from symbolic.notation.macros.expander import RunawayError
from symbolic.notation.macros.input import Input
from symbolic.notation.macros.tracing import Text, Traced, copied

# Comments: what opens each kind, and what closes it.
_COMMENTS = {
    r"<!--": r"-->",
    r"\{::comment\}": r"\{:/(?:comment)?\}",  # kramdown
    r"\{%-?\s*comment\s*-?%\}": r"\{%-?\s*endcomment\s*-?%\}",  # Liquid
    r"\{\{?-? ?/\*": r"\*/ ?-?\}\}?",  # MDX and Hugo
}
_CODE = {
    **{rf"<{tag}(?=[\s>])": rf"</{tag}\s*>" for tag in ("pre", "code", "style", "kbd", "samp")},
    r"\{%-?\s*highlight\b": r"\{%-?\s*endhighlight\s*-?%\}",
    r"\{\{<\s*highlight\b": r"\{\{<\s*/highlight\s*>\}\}",
}
# Tags round a formula that has no delimiters of its own.
_TAGGED = {
    r"\{% ?m(?:ath)? ?%\}": r"\{% ?(?:em|endmath) ?%\}",
    r"\{% ?katex(?: display)? ?%\}": r"\{% ?endkatex ?%\}",
    r"\{\{< ?katex(?: display[^<>\n]{0,20}?)? ?>\}\}": r"\{\{< ?/katex ?>\}\}",
    r"<d-math(?: block[^<>\n]{0,20})?>": r"</d-math>",
    r"""<script type=["']math/tex[^<>\n]{0,40}>""": r"</script>",
}
_DEFINER = "|".join(name[1:] for name in DEFINERS if name[1:].isalpha())
# In order of precedence; each name is the method that deals with it.
_RULES = {
    "line_break": r"\n",
    "enclosed_comment": "|".join(_COMMENTS),
    "obsidian_comment": r"%%",
    "enclosed_code": "|".join(_CODE),
    "tagged_formula": "|".join(_TAGGED),
    "script": r"<script(?=[\s>])[^<>]{0,1000}>",
    "included": INCLUDE,
    "embedded": r"!\[\[[^\[\]\n|#]+(?:\|[^\[\]\n]*)?\]\]",
    "quoted_formula": r"\$`[^`]+`\$|(?:\{math\}|:math:)`[^`]+`",
    "code": r"`+",
    "struck_out": r"(?<!~)~~[^\s~][^\n~]{0,500}(?<=\S)~~",
    "passed": r"\]\([^()\s]*\)|https?://[^\s$\\]+|<span>\$</span>|\\[$%`]",
    "definition": rf"\\(?:{_DEFINER})(?![a-zA-Z])",
    "math_environment": MATH_ENVIRONMENT,
    "bracketed": r"\\\\[(\[](?![\d.]+[a-z]{2}\])|\\[(\[]",
    "backslash": r"\\\\",
    "double_dollar": r"\$\$",
    "dollar": r"\$",
}
_SPAN = one_of(_RULES, guard=r"(?=[^\w ]|http|import)")  # which spares most tries in prose
_QUOTED = re.compile(r"[ \t]{0,40}(?:(?:[-*+]|\d+[.)]) +)?>")
_LONGEST_CODE = 5000  # characters between backticks
_MARKUP = re.compile(
    r"(?=[\]\[*_<])(?:\]\([^()\s]*\)|[\[*]|(?<!\w)_+|(?<!_)_++(?!\w)|</?[a-z]+(?: [^<>]*)?/?>)"
)


class Spans(Page):
    line_start = 0  # of the line on which the current run of spans began

    def read_line(self, position: int) -> int:
        """Read to the start of the next line, or of a later one if a span runs on."""
        while match := _SPAN.search(self.text, position, self.end):
            if match.lastgroup == "line_break":
                return match.end()
            rule: Callable[[re.Match[str]], int] = getattr(self, str(match.lastgroup))
            position = rule(match)
        return self.end

    def mathematics(self, start: int, end: int) -> tuple[Text, int, int]:
        return unescaped(self.origin, start, end, bool(_QUOTED.match(self.text, self.line_start)))

    def words(self, prose: str) -> str:
        return _MARKUP.sub("", prose)

    backslash = Page.passed

    def enclosed_comment(self, match: re.Match[str]) -> int:
        closer = self.find(_closer(_COMMENTS, match), match.end())
        if not closer:
            return self.unclosed(match)
        return self.comment((match.start(), closer.end()), match.end(), closer.start())

    def obsidian_comment(self, match: re.Match[str]) -> int:
        """It runs past its paragraph only if it opens a line, since %% is also R's remainder."""
        opens_line = not self.text[max(self.line_start, match.start() - 80) : match.start()].strip(
            " \t>"
        )
        stop = self.find("%%" if opens_line else r"%%|\n[ \t]*\n", match.end())
        if not stop or stop[0] != "%%":
            return match.end()
        return self.comment((match.start(), stop.end()), match.end(), stop.start())

    def struck_out(self, match: re.Match[str]) -> int:
        return self.take(*match.span())

    def enclosed_code(self, match: re.Match[str]) -> int:
        closer = self.find(_closer(_CODE, match), match.end())
        return self.take(match.start(), closer.end()) if closer else self.unclosed(match)

    def tagged_formula(self, match: re.Match[str]) -> int:
        closer = _closer(_TAGGED, match)
        if "katex" in match[0] and not self.closer(match, closer):  # alone, it only loads KaTeX
            return self.dropped(match)
        return self.delimited(match, closer, bool(re.search(r"% ?math|display|block", match[0])))

    def script(self, match: re.Match[str]) -> int:
        closer = self.find(r"</script\s*>", match.end())
        if not closer:
            return self.unclosed(match)
        self.take(match.start(), closer.end())
        read_definitions(
            self.reading, Traced([copied(self.origin, match.start(), closer.end())]), ".html"
        )
        return closer.end()

    def included(self, match: re.Match[str]) -> int:
        self.take(*match.span())
        include_named(self.reading, self.origin, match)
        return match.end()

    def embedded(self, match: re.Match[str]) -> int:
        self.take(*match.span())
        embed(self.reading, self.origin, match.start(), match[0][3:-2].partition("|")[0].strip())
        return match.end()

    def include(self, offset: int, name: str, options: dict[str, str] | None = None) -> None:
        include(self.reading, self.origin, offset, name, ("docs",), options)

    def quoted_formula(self, match: re.Match[str]) -> int:
        start, end = match.start() + match[0].index("`") + 1, match.start() + match[0].rindex("`")
        return self.formula(match.span(), start, end, display=False)

    def code(self, match: re.Match[str]) -> int:
        stops = re.compile(rf"(?<!`)`{{{len(match[0])}}}(?!`)|\n[ \t]*\n")
        stop = stops.search(self.text, match.end(), min(match.end() + _LONGEST_CODE, self.end))
        return self.take(match.start(), stop.end()) if stop and stop[0] == match[0] else match.end()

    def definition(self, match: re.Match[str]) -> int:
        """Pandoc takes one that stands bare in the text. It ends within its paragraph."""
        macros, blank_line = self.reading.macros, self.find(r"\n[ \t]*\n", match.end())
        end = min(blank_line.start() if blank_line else self.end, match.end() + _LONGEST_CODE)
        source = Input(self.origin, match.start(), end)
        try:
            with macros.reading(source):
                while (
                    (token := source.next()) and not macros.step(token) and _is_unfinished(source)
                ):
                    pass
        except RunawayError:
            macros.give_up()
        if source.unclosed:
            self.unclosed(match)
            return self.take(match.start(), end)
        unread = [token.start for token in source.pending if token.is_typed]
        return self.take(match.start(), max(min(unread, default=source.position), match.end()))


def _is_unfinished(source: Input) -> bool:
    """Has a macro put back more to be carried out?"""
    return bool(source.pending) and not source.pending[-1].is_typed


def _closer(pairs: dict[str, str], match: re.Match[str]) -> str:
    return next(
        pairs[opener] for opener in pairs if re.compile(opener).match(match.string, match.start())
    )
