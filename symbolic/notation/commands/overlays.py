r"""Beamer's overlays. A formula is read as it stands on the last slide that it names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from symbolic.notation.atoms import Atom
from symbolic.notation.tokens import Stream

if TYPE_CHECKING:
    from symbolic.notation.layout import Command, Layout

_OVERLAY = re.compile(r"<([-+.,|()@:0-9a-z]+)>")
_RANGE = re.compile(r"([0-9]{0,4})(-?)([0-9]{0,4})")
_LONGEST = 30  # tokens


def take_overlay(stream: Stream) -> str:
    """The 2-3 of a <2-3> that comes next, or "" if none does."""
    if stream.peek() == "<":
        for count in range(3, _LONGEST):
            if found := _OVERLAY.fullmatch("".join(map(stream.peek, range(count)))):
                stream.skip(count)
                return found[1]
    return ""


def _is_shown(layout: Layout) -> bool:
    """Take an overlay, and say whether the last slide is in it."""
    if not layout.last_slide:
        ahead = "".join(token[0] for token in reversed(layout.stream))
        numbers = re.findall("[0-9]{1,4}", " ".join(_OVERLAY.findall(ahead)))
        layout.last_slide = max(map(int, numbers), default=1)
    last = layout.last_slide
    for slides in take_overlay(layout.stream).partition("|")[0].split(","):
        found = _RANGE.fullmatch(slides)
        if not (found and slides):
            return True  # it is counted by + or by name
        first, dash, end = found.groups()
        if int(first or 0) <= last <= int(end or (last if dash else first)):
            return True
    return False


def _only(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    is_shown, shown = _is_shown(layout), layout.raw_argument()
    other = layout.raw_argument() if command == r"\alt" else []
    layout.stream.push(shown if is_shown else other)
    return []


def _temporal(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    is_shown = _is_shown(layout)
    _, during, after = (layout.raw_argument() for _ in range(3))
    layout.stream.push(during if is_shown else after)
    return []


def _uncovered(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """What keeps its place while it is hidden is part of the formula on every slide."""
    if (
        command == r"\onslide"
        and layout.stream.peek() in ("+", "*")
        and layout.stream.peek(1) == "<"
    ):
        layout.stream.pop()
    take_overlay(layout.stream)
    return []


_UNCOVERING = "uncover visible invisible onslide alert structure action pause"
COMMANDS: dict[str, Command] = {
    **{"\\" + name: _uncovered for name in _UNCOVERING.split()},
    r"\only": _only,
    r"\alt": _only,
    r"\temporal": _temporal,
}
