"""The mathematics that a page's renderer passes on to MathJax or KaTeX."""

import html
import re

from symbolic.notation.macros.tracing import Text, blank, rewritten

# Line breaks and comments of HTML, bookdown's labels, and Liquid's guards round braces.
_MARKUP = r"<br ?/?>|<!--(?:(?!<!--).)*?-->|\(\\#eq:[^()\s]*\)|\{%-? ?(?:end)?raw ?-?%\}"
_QUOTE_MARKS = r"(?<=\n)(?:[ \t]*+>)+"
_ENTITIES = r"&(?:lt|gt|amp|nbsp|#\d{2,3});"
_ESCAPED = r"\\\\\\\\|\\\\[,;!](?![ \t]*\n)|\\\\(?![\\{}|])|\\[_*]"
_SUSPECT = re.compile(r"[<>&]|\\[\\_*#]|\{%")
_COMMAND = re.compile(r"(?<!\\)\\[a-zA-Z]")
_DOUBLED_COMMAND = re.compile(r"\\\\[a-zA-Z]{3}")


def unescaped(text: Text, start: int, end: int, is_quoted: bool) -> tuple[Text, int, int]:
    r"""A formula without what was typed only to get it through Markdown.

    >>> unescaped(Text(r"a\_1 &lt; b\\,c \\ d"), 0, 20, False)[0].text
    'a_1 < b\\,c \\\\ d'
    """
    typed = text.text[start:end]
    if not _SUSPECT.search(typed):
        return text, start, end
    rules = [f"(?P<markup>{_MARKUP}{f'|{_QUOTE_MARKS}' * is_quoted})", _ENTITIES]
    if _DOUBLED_COMMAND.search(typed) and not _COMMAND.search(typed):
        rules.append(r"(?P<doubled>\\\\)")
    elif r"\\}" in typed:  # so \\{ is a brace too, and no new row
        rules.append(r"(?P<doubled>\\\\(?=[{}|]))")
    clean = rewritten(text, start, end, re.compile("|".join([*rules, _ESCAPED])), _meant)
    return clean, 0, len(clean.text)


def _meant(match: re.Match[str]) -> str:
    typed = match[0]
    if match.lastgroup == "markup":
        return blank(typed)
    if typed[0] == "&":
        return html.unescape(typed)
    if typed == r"\\" and match.lastgroup != "doubled":
        return typed
    return r"\\" if typed == "\\" * 4 else typed[1:]
