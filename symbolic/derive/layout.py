"""Laying steps out in aligned rows that fit the page. All widths are in ems."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symbolic.derive.measure import formula_width
from symbolic.derive.prose import rendered
from symbolic.derive.steps import Step
from symbolic.notation import latex
from symbolic.terms import ZERO, Apply, Symbol, Term

PAGE = 32.0  # a line of a plain article, at any of its three sizes
RELATION = 1.4
_CHARACTER = 0.45


class Row(NamedTuple):
    left: str
    right: str  # starts with the relation, or with the sign of a continued line
    width: float


def width(term: Term) -> float:
    return formula_width(latex(term))


def text_width(text: str) -> float:
    def stand_in(source: str) -> str:
        return "x" * round(formula_width(source) / _CHARACTER)

    return _CHARACTER * len(rendered(text, str, stand_in, lambda _: "(00)"))


def rows(step: Step, room: float, *, opens: bool, page: float = PAGE) -> list[Row]:
    """A step in as many rows as it needs. `room` is the width right of the relation."""
    left, relation, right, _ = step.claim
    sign = latex(Apply(relation, (Symbol("x"), ZERO)))[1:-1].strip()
    first, *rest = _broken(right, room)
    found = [Row("", f"{sign} {first}", formula_width(first))]
    found += [Row("", rf"\quad {line}", formula_width(line) + 0.5) for line in rest]
    if not opens:
        return found
    if left_width(step, page):
        return [found[0]._replace(left=latex(left)), *found[1:]]
    first, *rest = _broken(left, room)
    lines = [first, *(rf"\quad {line}" for line in rest)]
    return [*(Row("", line, formula_width(line)) for line in lines), *found]


def left_width(step: Step, page: float = PAGE) -> float:
    """Zero if the left side is so long that it takes a row of its own."""
    left, right = width(step.claim.left), width(step.claim.right)
    return left if left < page / 4 or left + right < page * 0.7 else 0


def wrapped(text: str, room: float) -> list[str]:
    """Lines of words that never break inside a formula."""
    lines: list[str] = []
    for word in re.findall(r"(?:\$[^$]*\$|\S)+", text):
        if lines and text_width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _broken(term: Term, room: float) -> Iterator[str]:
    """A long sum or product, broken between its parts."""
    if not isinstance(term, Apply) or term.op not in ("add", "mul") or width(term) <= room:
        yield latex(term)
        return
    lines: list[list[Term]] = [[]]
    for part in term.args:
        if lines[-1] and width(Apply(term.op, (*lines[-1], part))) > room - 1.5:
            lines.append([])
        lines[-1].append(part)
    marker = Symbol("@")  # stands for the lines above, so that signs and brackets come out right
    for place, parts in enumerate(lines):
        shown = latex(Apply(term.op, (marker, *parts))).removeprefix("@").strip()
        if term.op == "mul":
            shown = r"\times " * bool(place) + re.sub(r"^\\(?:cdot|times|,)\s*", "", shown)
        yield shown if place else shown.removeprefix("+ ")
