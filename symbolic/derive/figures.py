"""Figures as data: numbers and words, which `publish` draws."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

Pair = tuple[float, float]


class Series(NamedTuple):
    kind: str  # the name of the Plot method that made it
    x: tuple[float, ...]
    y: tuple[float, ...]
    label: str
    frame: int | None  # shown only at this position of the figure's slider
    heights: tuple[tuple[float, ...], ...] = ()


class Plot:
    """One pair of axes. Series with the same label share a colour and a line of the legend."""

    def __init__(self, x: str, y: str = "", *, title: str = "", square: bool = False) -> None:
        self.x, self.y, self.title, self.square = x, y, title, square
        self.series: list[Series] = []

    def line(
        self, x: Iterable[float], y: Iterable[float], label: str = "", *, frame: int | None = None
    ) -> Self:
        return self._add("line", x, y, label, frame)

    def dashes(
        self, x: Iterable[float], y: Iterable[float], label: str = "", *, frame: int | None = None
    ) -> Self:
        return self._add("dashes", x, y, label, frame)

    def points(
        self, x: Iterable[float], y: Iterable[float], label: str = "", *, frame: int | None = None
    ) -> Self:
        return self._add("points", x, y, label, frame)

    def bars(
        self, x: Iterable[float], y: Iterable[float], label: str = "", *, frame: int | None = None
    ) -> Self:
        return self._add("bars", x, y, label, frame)

    def guide(self, x: Iterable[float], y: Iterable[float]) -> Self:
        """A faint line behind the rest, which the axes do not stretch to hold."""
        return self._add("guide", x, y, "", None)

    def arrow(self, start: Pair, step: Pair, label: str = "") -> Self:
        return self._add("arrow", (start[0], step[0]), (start[1], step[1]), label, None)

    def contours(
        self, x: Iterable[float], y: Iterable[float], heights: Iterable[Iterable[float]]
    ) -> Self:
        """`heights` has one row for each y."""
        rows = tuple(tuple(map(float, row)) for row in heights)
        self._add("contours", x, y, "", None)
        self.series[-1] = self.series[-1]._replace(heights=rows)
        return self

    def _add(
        self, kind: str, x: Iterable[float], y: Iterable[float], label: str, frame: int | None
    ) -> Self:
        self.series.append(Series(kind, tuple(map(float, x)), tuple(map(float, y)), label, frame))
        return self


class Slider(NamedTuple):
    """On a page, it moves through a figure's frames. Print shows the one at `start`."""

    name: str
    values: Sequence[object]  # shown beside it, one for each frame
    start: int = 0


class Die(NamedTuple):
    """A die to roll on the page, which follows the figure's slider."""

    frames: Sequence[Sequence[float]]  # the probabilities of the faces at each position
    presets: Mapping[str, Sequence[float]]


class Figure(NamedTuple):
    caption: str
    plots: tuple[Plot, ...]
    slider: Slider | None = None
    die: Die | None = None
