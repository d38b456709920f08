"""Figures drawn with matplotlib, without touching its global state."""

import io
import re
from itertools import pairwise

import matplotlib
import matplotlib.figure
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.mathtext import MathTextParser
from matplotlib.ticker import MaxNLocator

from symbolic.derive.figures import Figure, Plot, Series
from symbolic.derive.prose import rendered

# Told apart by readers with any common kind of colour blindness.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_GREY = ("contours", "guide")
_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.family": "STIXGeneral",
    "font.size": 11,
    "mathtext.fontset": "stix",
    "svg.hashsalt": "chalkproof",
    "text.usetex": False,
}
_WRAPPING = re.compile(r"\A.*?(?=<svg)|<!--.*?-->|<(metadata|style).*?</\1>", re.S)
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def picture(figure: Figure, format: str) -> bytes:
    """The whole figure as svg, pdf or png, with its slider at the start."""
    return _saved(figure.plots, format, {figure.slider.start if figure.slider else 0})


def panels(figure: Figure) -> list[str]:
    """One SVG a plot, with every frame in it; what belongs to frame k has the class `frame-k`."""
    frames = set(range(len(figure.slider.values))) if figure.slider else {0}
    images = (_saved((plot,), "svg", frames).decode() for plot in figure.plots)
    bare = (_WRAPPING.sub("", svg) for svg in images)
    return [re.sub(r'id="(frame-\d+)"', r'class="frame \1"', svg) for svg in bare]


def _saved(plots: tuple[Plot, ...], format: str, frames: set[int]) -> bytes:
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        size = (4.4, 3.1) if len(plots) == 1 else (3.2 * len(plots), 2.9)
        sheet = matplotlib.figure.Figure(size, layout="constrained")
        for axes, plot in zip(sheet.subplots(1, len(plots), squeeze=False)[0], plots, strict=True):
            _draw(axes, plot, frames)
        file = io.BytesIO()
        sheet.savefig(file, format=format, dpi=150, metadata=_NO_DATE[format])
    return file.getvalue()


def _draw(axes: Axes, plot: Plot, frames: set[int]) -> None:
    shown = [series for series in plot.series if series.frame is None or series.frame in frames]
    labels = list(dict.fromkeys(series.label for series in shown if series.kind not in _GREY))
    bars = list(dict.fromkeys(series.label for series in shown if series.kind == "bars"))
    legend: dict[str, Artist] = {}
    for series in shown:
        colour = (
            _COLOURS[labels.index(series.label) % len(_COLOURS)] if series.label in labels else ""
        )
        artists = _artists(axes, series, colour, bars)
        for artist in artists if series.frame is not None else ():
            artist.set_gid(f"frame-{series.frame}")
        if series.label:
            legend.setdefault(series.label, artists[0])
    axes.set(xlabel=_words(plot.x), ylabel=_words(plot.y))
    axes.set_title(_words(plot.title), fontsize="medium")
    if plot.square:
        axes.set_aspect("equal")
    if all(x.is_integer() for series in shown for x in series.x):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if legend:
        key = axes.legend(legend.values(), map(_words, legend), framealpha=0.85, edgecolor="none")
        for handle in key.findobj():
            handle.set_gid(None)


def _artists(axes: Axes, series: Series, colour: str, bars: list[str]) -> list[Artist]:
    kind, x, y = series[:3]
    if kind == "bars":
        width = 0.8 * min((b - a for a, b in pairwise(x)), default=1) / len(bars)
        shift = width * (bars.index(series.label) - (len(bars) - 1) / 2)
        return [*axes.bar([place + shift for place in x], y, width, color=colour)]
    if kind == "arrow":
        size = axes.dataLim.width / 50 if axes.has_data() else 0.05
        look = {"width": size / 4, "head_width": size, "length_includes_head": True, "zorder": 4}
        return [axes.arrow(x[0], y[0], x[1], y[1], color=colour, **look)]
    if kind == "contours":
        return [axes.contour(x, y, series.heights, 10, colors="0.75", linewidths=0.8)]
    if kind == "guide":
        return [axes.add_artist(Line2D(x, y, color="0.75", linewidth=0.8))]
    marks = {"line": "-", "dashes": "--", "points": "o"}[kind]
    return [
        *axes.plot(x, y, marks, color=colour, markersize=5, zorder=5 if kind == "points" else 3)
    ]


def _words(text: str) -> str:
    return rendered(text, lambda words: words.replace("$", r"\$"), _formula, str)


def _formula(source: str) -> str:
    """matplotlib reads only some of LaTeX; the rest is shown as it was typed."""
    try:
        MathTextParser("path").parse(f"${source}$")
    except ValueError:
        return source
    return f"${source}$"
