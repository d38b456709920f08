r"""Beamer's overlays. A formula is read as it stands on the last slide that it names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from symbolic.notation.atoms import Atom
from symbolic.notation.tokens import Stream

if TYPE_CHECKING:
    from symbolic.notation.layout import Command, Layout

_WORDS = "all|beamer|presentation|handout|trans|article|second|alert|uncover|only|(?:in)?visible"
_OVERLAY = rf"<((?:[-+.,|()@:0-9]|{_WORDS})+)>"
_RANGE = r"([0-9]{0,4})(-?)([0-9]{0,4})"
_RELATIVE = r"([+.])(?:\((-?[0-9]{1,3})\))?"
_FOR_OTHERS = "(handout|trans|article|second)(:|$)|.*@"  # another mode, or an action
_LONGEST = 40  # tokens
_CHOICES = {r"\only": 1, r"\alt": 2, r"\temporal": 3}  # how many arguments each chooses among


class Slides:
    """The slides of one formula. Each overlay with a + in it starts another."""

    def __init__(self, overlays: list[str]) -> None:
        self.count = 0
        numbers = re.findall("[0-9]{1,4}", " ".join(map(self.named, overlays)))
        self.last, self.count = max([1, *map(int, numbers)]), 0

    def named(self, overlay: str) -> str:
        """The slides of a talk that the next overlay names: the 2- of <+-|handout:0>."""
        own = [part for part in overlay.split("|") if not re.match(_FOR_OTHERS, part)]
        if not own:
            return "" if ":" in overlay or "@" in overlay else "0"
        count, self.count = self.count, self.count + ("+" in own[0])
        slides = own[0].rpartition(":")[2]
        return re.sub(_RELATIVE, lambda at: str(count + (at[1] == "+") + int(at[2] or 0)), slides)

    def ends_with(self, overlay: str) -> bool:
        """Is the last slide one that the next overlay names?"""
        for slides in self.named(overlay).split(","):
            if not (slides and (found := re.fullmatch(_RANGE, slides))):
                return True
            first, dash, end = found.groups()
            if int(first or 0) <= self.last <= int(end or (self.last if dash else first)):
                return True
        return False


def take_overlay(layout: Layout) -> bool | None:
    """Take a <2-3> that comes next, and say whether it names the last slide. None if none does."""
    stream = layout.stream
    for count in range(3, _LONGEST) if stream.peek() == "<" else ():
        if found := re.fullmatch(_OVERLAY, "".join(map(stream.peek, range(count)))):
            layout.slides = layout.slides or _slides_ahead(stream)
            stream.skip(count)
            return layout.slides.ends_with(found[1])
    return None


def _slides_ahead(stream: Stream) -> Slides:
    return Slides(re.findall(_OVERLAY, "".join(token[0] for token in reversed(stream))))


def _chosen(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""The overlay of \only and \alt may also follow their arguments."""
    is_shown = take_overlay(layout)
    choices = [layout.raw_argument() for _ in range(_CHOICES[command])]
    shown, hidden = [*choices, []][:2] if command != r"\temporal" else choices[1:]
    if is_shown is None:
        is_shown = take_overlay(layout) is not False
    layout.stream.push(shown if is_shown else hidden)
    return []


def _uncovered(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """What keeps its place while it is hidden is part of the formula on every slide."""
    stream = layout.stream
    if command == r"\onslide" and stream.peek() in ("+", "*") and stream.peek(1) == "<":
        stream.pop()
    if take_overlay(layout) is None and command == r"\invisible":
        layout.raw_argument()
    return []


_UNCOVERING = "uncover visible invisible onslide alert structure action pause"
COMMANDS: dict[str, Command] = {
    **{"\\" + name: _uncovered for name in _UNCOVERING.split()},
    **dict.fromkeys(_CHOICES, _chosen),
}
