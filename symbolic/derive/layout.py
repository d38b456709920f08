"""Laying a chain out in aligned rows that fit the page, with the reasons beside the steps."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symbolic.derive.steps import Step
from symbolic.notation import latex
from symbolic.terms import ZERO, Apply, Symbol, Term

PAGE = 66  # the characters of a reason that fill a line of a plain article
_SYMBOL = 1.35  # a symbol's width, in those characters


class Row(NamedTuple):
    left: str
    right: str  # starts with the relation, or with the sign of a continued line
    width: float


def width(term: Term) -> float:
    """Roughly how wide a term prints."""
    shown = re.sub(r"\\(?:left|right|frac|math\w+|boldsymbol|operatorname|text)\b", "", latex(term))
    scripts = sum(len(_glyphs(s)) for s in re.findall(r"[_^](\{[^{}]*\}|\\?\w)", shown))
    spaced = len(re.findall(r"[-+=]", shown))
    return _SYMBOL * (len(_glyphs(shown)) - 0.4 * scripts + spaced) - _stacked(term)


def text_width(text: str) -> int:
    return len(re.sub(r"\\[a-zA-Z]+", "x", text).translate(str.maketrans("", "", "${}_^")))


def rows(step: Step, room: float, *, opens: bool) -> list[Row]:
    """A step in as many rows as it needs. `room` is the width right of the relation."""
    left, relation, right, _ = step.claim
    sign = latex(Apply(relation, (Symbol("x"), ZERO)))[1:-1].strip()
    first, *rest = _broken(right, room)
    found = [Row("", f"{sign} {first[0]}", first[1])]
    found += [Row("", rf"\quad {line}", size + 3) for line, size in rest]
    if not opens:
        return found
    if left_width(step):
        return [found[0]._replace(left=latex(left)), *found[1:]]
    return [Row("", latex(left), width(left)), *found]


def left_width(step: Step) -> float:
    """Zero if the left side is so long that it takes a row of its own."""
    left, right = width(step.claim.left), width(step.claim.right)
    return left if left < PAGE / 4 or left + right < PAGE * 0.7 else 0


def _broken(term: Term, room: float) -> Iterator[tuple[str, float]]:
    """A long sum or product, broken between its parts."""
    if not isinstance(term, Apply) or term.op not in ("add", "mul") or width(term) <= room:
        yield latex(term), width(term)
        return
    lines: list[list[Term]] = [[]]
    for part in term.args:
        if lines[-1] and width(Apply(term.op, (*lines[-1], part))) > room - 3:
            lines.append([])
        lines[-1].append(part)
    marker = Symbol("@")  # stands for the lines above, so that signs and brackets come out right
    for place, parts in enumerate(lines):
        line = Apply(term.op, (marker, *parts))
        shown = latex(line).removeprefix("@").strip()
        if term.op == "mul":
            shown = r"\times " * bool(place) + re.sub(r"^\\(?:cdot|times|,)\s*", "", shown)
        yield (shown if place else shown.removeprefix("+ ")), width(line)


def _glyphs(shown: str) -> str:
    return re.sub(r"\\[,;!]|[\s{}_^]", "", re.sub(r"\\(?!log|exp|ln)[a-zA-Z]+", "x", shown))


def _stacked(term: Term) -> float:
    """The width saved by setting numerators over denominators."""
    saved = sum(map(_stacked, term.args))
    if isinstance(term, Apply) and term.op == "div" and term.look.spelling != "/":
        return saved + min(map(width, term.args))
    return saved
