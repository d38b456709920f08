"""What Markdown and reStructuredText share: prose with formulas between delimiters.

No grammar says which dollar is mathematics on a page, so a formula must end before the next like
opener, and must not read as prose. A stray delimiter then costs one formula, and time stays linear.
"""

import re

from symbolic.documents.parts import Part
from symbolic.documents.reading import ENVIRONMENT, Reading, reads_as_prose
from symbolic.notation.macros.tracing import Text, rewritten

MATH_ENVIRONMENT = rf"\\begin\s*\{{{ENVIRONMENT}\}}"
_BLANK_LINE = r"\n[ \t>]*\n"
_TEXT = 300  # characters in a \text that may hold dollars of its own
_INLINE = re.compile(
    rf"(?:\\(?:text|mbox)\{{[^{{}}]{{0,{_TEXT}}}\}}|\\.|<span>\$|(?!{_BLANK_LINE})[^$\\])*+", re.S
)
_NESTING = re.compile(r"(?P<opens>\\begin\b|\{)|(?P<closes>\\end\b|\})|\\.|(?P<gap>\n\s*\n)")


class Page:
    """Each method that takes a match reads what it opens, and returns where to go on from."""

    def __init__(
        self, reading: Reading, text: Text, start: int = 0, end: int | None = None
    ) -> None:
        self.reading, self.origin, self.text = reading, text, text.text
        self.start, self.end = start, len(self.text) if end is None else end
        self._prose_start = start
        self._absent: set[str] = set()
        self._searched = 0  # how far a dollar has sought its partner in vain

    def mathematics(self, start: int, end: int) -> tuple[Text, int, int]:
        """This stretch without the page's own markup, as a stretch of some text."""
        return self.origin, start, end

    def words(self, prose: str) -> str:
        """Prose without its markup."""
        return prose

    def line_end(self, position: int) -> int:
        end = self.text.find("\n", position, self.end)
        return self.end if end < 0 else end

    def take(self, start: int, end: int, *parts: Part) -> int:
        """Take a stretch out of the prose, and put `parts` in its place."""
        self.reading.add_prose(self.words(self.text[self._prose_start : start]))
        self.reading.parts += parts
        self._prose_start = end
        return end

    def end_paragraph(self, position: int) -> None:
        self.take(position, position)
        self.reading.end_paragraph()

    def find(self, pattern: str, start: int) -> re.Match[str] | None:
        """The next match however far off, remembering a miss so as to search for it only once."""
        if pattern in self._absent:
            return None
        match = re.compile(pattern).search(self.text, start, self.end)
        if not match:
            self._absent.add(pattern)
        return match

    def unclosed(self, opener: re.Match[str]) -> int:
        message = f"{opener[0].strip()} is never closed, so it is passed over"
        self.reading.complain(self.origin, opener.start(), message)
        return opener.end()

    def comment(self, outside: tuple[int, int], start: int, end: int) -> int:
        self.take(*outside)
        self.reading.add_comment(self.origin, start, end)
        return outside[1]

    def formula(
        self, outside: tuple[int, int], start: int, end: int, display: bool, environment: str = ""
    ) -> int:
        self.take(*outside)
        traced = self.reading.expanded(*self.mathematics(start, end))
        self.reading.add_formula(traced, display, environment)
        return outside[1]

    def equations(self, outside: tuple[int, int], start: int, end: int) -> int:
        """The body of a `math` directive, in which a blank line starts a new row."""
        self.take(*outside)
        depth = 0

        def as_rows(mark: re.Match[str]) -> str:
            nonlocal depth
            depth += (mark.lastgroup == "opens") - (mark.lastgroup == "closes")
            return r" \\ " if mark.lastgroup == "gap" and depth <= 0 else mark[0]

        text, start, end = self.mathematics(start, end)
        body = text.text[start:end]
        first = start + len(body) - len(body.lstrip())
        rows = rewritten(text, first, first + len(body.strip()), _NESTING, as_rows)
        self.reading.add_formula(self.reading.expanded(rows, 0, len(rows.text)), display=True)
        return outside[1]

    def delimited(self, opener: re.Match[str], closer: str, display: bool, name: str = "") -> int:
        stop = self.closer(opener, closer)
        if stop is None:
            return self.unclosed(opener)
        return self.formula((opener.start(), stop.end()), opener.end(), stop.start(), display, name)

    def closer(self, opener: re.Match[str], closer: str) -> re.Match[str] | None:
        stops = rf"(?P<closer>{closer})|(?P<again>{re.escape(opener[0])})|\\\\|\\\$"
        for stop in re.compile(stops).finditer(self.text, opener.end(), self.end):
            if stop.lastgroup == "closer":
                inside = self.text[opener.end() : stop.start()]
                is_text = re.search(_BLANK_LINE, inside) and reads_as_prose(
                    re.sub("%.*", "", inside)
                )
                return None if is_text else stop
            if stop.lastgroup == "again":
                break
        return None

    def math_environment(self, match: re.Match[str]) -> int:
        name = match[0].partition("{")[2][:-1]
        return self.delimited(match, rf"\\end\s*\{{{re.escape(name)}\}}", name != "math", name)

    def bracketed(self, match: re.Match[str]) -> int:
        display = match[0].endswith("[")
        return self.delimited(match, re.escape(match[0][:-1] + ("]" if display else ")")), display)

    def double_dollar(self, match: re.Match[str]) -> int:
        """In kramdown, $$ in the middle of a line is inline."""
        stop = self.closer(match, r"\$\$")
        if stop is None:
            return self.unclosed(match)
        start, end = match.start(), stop.end()
        before = self.text[max(start - 80, self.start) : start].rpartition("\n")[2]
        after = self.text[end : min(end + 80, self.end)].partition("\n")[0]
        words = before + re.sub(r"\{#.*|\([\w:.-]+\)\s*$", "", after)  # but for a label
        display = "\n" in self.text[start:end] or not re.search(r"\w", words)
        return self.formula((start, end), match.end(), stop.start(), display)

    def dollar(self, match: re.Match[str]) -> int:
        start = match.end()
        reach = min(start + _TEXT, self.end) if start <= self._searched else self.end
        inside = _INLINE.match(self.text, start, reach)
        assert inside
        end, priced = inside.end(), inside[0][:1].isdigit()
        loose = inside[0] != inside[0].strip()
        two_prices = priced and self.text[end + 1 : end + 2].isdigit()
        is_closed = self.text.startswith("$", end, self.end)
        if not is_closed or two_prices or (loose and reads_as_prose(inside[0])):
            self._searched = max(self._searched, end)
            return start if priced or "=" not in inside[0] else self.unclosed(match)
        return self.formula((match.start(), end + 1), start, end, display=False)

    def passed(self, match: re.Match[str]) -> int:
        """It opens nothing, and stays in the prose."""
        return match.end()

    def dropped(self, match: re.Match[str]) -> int:
        return self.take(*match.span())


def one_of(rules: dict[str, str], guard: str = "") -> re.Pattern[str]:
    """A pattern whose `lastgroup` names the first rule that matches."""
    named = "|".join(f"(?P<{name}>{rule})" for name, rule in rules.items())
    return re.compile(f"{guard}(?:{named})")
