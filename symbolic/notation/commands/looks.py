"""Commands that change only the look or the spacing, and how many arguments go with them."""

from __future__ import annotations

import re
from math import inf
from typing import TYPE_CHECKING

from symbolic.notation.atoms import SIGN, Atom
from symbolic.notation.commands.overlays import take_overlay
from symbolic.notation.tokens import Stream

if TYPE_CHECKING:
    from symbolic.notation.layout import Command, Layout

# The arguments that go unprinted: < an overlay, [ an optional one, { a mandatory one, d a length.
# What such a command does print is a braced group like any other.
_UNPRINTED = {
    "": "/ - displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits displaylimits "
    "nonumber notag numberthis mathstrut strut relax null allowbreak nobreak "
    "qedhere qed blacksquare hline hdashline vline toprule midrule "
    "bottomrule hfil hss hidewidth omit smallskip medskip bigskip noindent centering nonscript "
    "small large Large LARGE huge Huge footnotesize scriptsize normalsize tiny protect xspace "
    "unboldmath boxed Aboxed ensuremath mathop mathrel mathbin mathord mathopen mathclose "
    "mathinner mathpunct rlap llap vcenter lefteqn shoveleft shoveright cancel bcancel xcancel "
    "cramped adjustlimits splitfrac splitdfrac IEEEnonumber IEEEyesnumber IEEEyessubnumber "
    "IEEEnosubnumber IEEEeqnarraynumspace",
    "[": "displaybreak allowdisplaybreaks pagebreak nopagebreak linebreak smash MoveEqLeft "
    "mathclap mathllap mathrlap smashoperator bbox footnotemark tcboxmath tcbhighmath",
    "[[": "mathmakebox",
    "{": "phantom hphantom vphantom vspace require stepcounter refstepcounter label tag cline "
    "leftroot uproot class cssId style htmlClass htmlId href hypertarget hyperlink index tikzmark",
    "[{": "footnote includegraphics rowcolor cellcolor",
    "<[{": "color textcolor mathcolor",
    "{{": "addtocounter setcounter setlength multicolumn IEEEeqnarraymulticol",
    "[{{": "rule",
    "d": "vskip raise lower",
}
_ARGUMENTS = {"\\" + name: kinds for kinds, names in _UNPRINTED.items() for name in names.split()}
_MU = {
    "mu": 1,
    "pt": 1.8,
    "bp": 1.8,
    "px": 1.4,
    "em": 18,
    "ex": 7.7,
    "mm": 5.1,
    "cm": 51,
    "in": 130,
}
_LENGTH = rf"([-+]?)([0-9]*\.?[0-9]*)(?:true)?({'|'.join(_MU)}|pc|fil+|\\[a-zA-Z]+)"
NEGATIVE_SPACES = (r"\!", r"\negthinspace", r"\negmedspace", r"\negthickspace")
_BETWEEN_STROKES = (*NEGATIVE_SPACES, "{", r"\rm", r"\mathrm")
_STROKES = {stroke: {letter: letter for letter in "REPN"} for stroke in ("I", r"\mathrm{I}")}
_STROKES |= {"1": dict.fromkeys("1Il", "1")}
_LONGEST_LENGTH = 10  # tokens
_WIDE = 14  # mu, from which a space parts formulas as a \quad does
_NEAREST = ((_WIDE, r"\quad"), (9, r"\enspace"), (5, r"\;"), (0.1, r"\,"), (0, ""), (-inf, r"\!"))


def _invisible(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    if command.startswith(r"\IEEE"):
        layout.stream.take_if("*")
    for kind in _ARGUMENTS[command]:
        if kind == "<":
            take_overlay(layout)
        elif kind == "[":
            layout.raw_option()
        elif kind == "d":
            _take_length(layout.stream)
        else:
            layout.raw_argument()
    return []


def _take_length(stream: Stream) -> float | None:
    """The length that comes next, in mu, with any stretch after it. None if there is none."""
    for count in range(1, _LONGEST_LENGTH):
        if found := re.fullmatch(_LENGTH, "".join(map(stream.peek, range(count)))):
            stream.skip(count)
            for word in ("plus", "minus"):
                if "".join(map(stream.peek, range(len(word)))) == word:
                    stream.skip(len(word))
                    _take_length(stream)
            size = float("0" + found[2]) if found[2].strip(".") else 1
            return size * _MU.get(found[3], _WIDE) * (-1 if found[1] == "-" else 1)
    return None


def _space(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """A space of a stated width counts as the standard one that is nearest."""
    is_braced = command.endswith("space")
    width = _take_length(Stream(layout.raw_argument()) if is_braced else layout.stream)
    width = _WIDE if width is None else width
    layout.spell(next(space for least, space in _NEAREST if width >= least), start)
    return []


def overprint(row: list[Atom], stream: Stream) -> None:
    r"""After a negative space: the two 1s of 1\!\!1 are one double-struck letter, as is I\!R."""
    is_stroke = row and row[-1].text in _STROKES and not row[-1].scripted
    ahead = (k for k in range(_LONGEST_LENGTH) if stream.peek(k) not in _BETWEEN_STROKES)
    if is_stroke and (place := next(ahead, None)) is not None:
        letter = _STROKES[row[-1].text].get(stream.peek(place))
        if letter:
            start, (_, _, end, _) = row.pop().start, stream[-1 - place]
            stream[-1 - place] = letter, start, end, False
            stream.insert(len(stream) - place, (r"\mathbb", start, end, False))


def _new_row(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """It may have a star and a length, but a bracket with anything else in it opens the row."""
    stream = layout.stream
    if stream.peek() == "*" and not stream.is_spaced:
        stream.pop()
    take_overlay(layout)
    if stream.peek() == "[":
        inside = "".join(map(stream.peek, range(1, _LONGEST_LENGTH))).partition("]")[0]
        if re.fullmatch(_LENGTH, inside) and (not stream.is_spaced or inside[0] != "\\"):
            stream.take_until("]")
    return [Atom(SIGN, command, start, end)]


def _arrow_between_rows(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    layout.stream.take_if("*")
    arrow = layout.raw_option()
    layout.spell("#1" if arrow else r"\iff", start, arrow)
    return []


def _equation_number(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""All that follows \eqno is the number."""
    layout.stream.take_to_end_of_cell()
    return []


def _choice(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    displayed, *_ = (layout.raw_argument() for _ in range(4))
    layout.stream.push(displayed)
    return []


def _box(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    """A box holds text, after the arguments that place or colour it."""
    for _ in range(_BOXES[command]):
        layout.raw_option()
        layout.raw_argument()
    layout.raw_option()
    layout.spell(r"\text", start)
    return []


_BOXES = {r"\raisebox": 1, r"\scalebox": 1, r"\parbox": 1, r"\colorbox": 1, r"\rotatebox": 1}
_BOXES |= {r"\resizebox": 2, r"\fcolorbox": 2}
COMMANDS: dict[str, Command] = {
    **dict.fromkeys(_ARGUMENTS, _invisible),
    **dict.fromkeys(_BOXES, _box),
    **dict.fromkeys((r"\hspace", r"\mspace", r"\hskip", r"\mskip", r"\kern", r"\mkern"), _space),
    **dict.fromkeys((r"\eqno", r"\leqno"), _equation_number),
    r"\ArrowBetweenLines": _arrow_between_rows,
    r"\mathchoice": _choice,
    r"\\": _new_row,
}
