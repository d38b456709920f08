"""A formula that beamer reveals bit by bit, as it stands on the last slide that it names."""

import re
from collections.abc import Callable

from symbolic.notation.macros.input import Input, spelt
from symbolic.notation.macros.tracing import Text, Token

# How many arguments each command chooses among.
_CHOOSING = {r"\only": 1, r"\alt": 2, r"\temporal": 3}
_IGNORED = (
    r"\uncover",
    r"\visible",
    r"\invisible",
    r"\onslide",
    r"\alert",
    r"\action",
    r"\pause",
    r"\structure",
)
_STYLES = (r"\color", r"\textcolor", r"\textbf", r"\textit", r"\emph", r"\label")
_COMMANDS = frozenset({*_CHOOSING, *_IGNORED, *_STYLES})
_SPECIFICATION = re.compile(r"[-+.,()\d\s|:@a-z]*")
_RANGE = re.compile(r"(\d{1,4})?\s*(-)?\s*(\d{1,4})?")


def on_last_slide(tokens: list[Token], spend: Callable[[int], None]) -> list[Token]:
    r"""The tokens that are shown then. `spend` is told of those that are read twice.

    >>> from symbolic.notation.macros.input import tokens_of
    >>> spelt(on_last_slide(tokens_of(r"1 + 1 = \only<1>{?}\only<2>{2}"), lambda characters: None))
    '1 + 1 = 2'
    """
    if _COMMANDS.isdisjoint([token.text for token in tokens]):
        return tokens
    written = "".join(token.text for token in tokens)
    named = re.findall(r"\\(?:only|alt|temporal|uncover|visible|onslide)<([^<>]*)>", written)
    last = max(map(int, re.findall(r"\d{1,4}", " ".join(named))), default=1)
    source, shown = Input(Text("")), []
    source.push(tokens)
    source.spend = spend
    dropped: list[bool] = []  # for each open brace, whether it belongs to an overlay
    while token := source.next():
        if token.text in _COMMANDS:
            slides = _slides(source)
            if token.text in _STYLES:
                shown.append(token)
            elif token.text in _CHOOSING:
                choices = [source.argument() or [] for _ in range(_CHOOSING[token.text])]
                source.push(_chosen(choices, slides or _slides(source), last))
            elif token.text != r"\pause" and source.take_if("{"):
                dropped.append(True)
        elif not (token.text == "}" and dropped and dropped.pop()):
            dropped += [False] * (token.text == "{")
            shown.append(token)
    return shown


def _slides(source: Input) -> str:
    """The specification in angle brackets, if one comes next."""
    opening = source.pending[-1].text if source.pending else ""
    inside, closing, _ = opening.lstrip().removeprefix("<").partition(">")
    if closing and source.peek() == "<" and _SPECIFICATION.fullmatch(inside):
        return spelt(source.optional("<", ">"))
    return ""


def _chosen(choices: list[list[Token]], slides: str, last: int) -> list[Token]:
    shown, hidden = (*choices, [])[:2] if len(choices) < 3 else choices[1:]
    return shown if _includes(slides, last) else hidden


def _includes(slides: str, slide: int) -> bool:
    for stretch in slides.partition("|")[0].rpartition(":")[2].split(","):
        found = _RANGE.fullmatch(stretch.strip())
        if not found or not stretch:  # it counts from the slide before, and so may be any
            return True
        first = int(found[1] or 1)
        if first <= slide <= (int(found[3] or slide) if found[2] else first):
            return True
    return False
