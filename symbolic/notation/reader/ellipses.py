"""What the dots of 1 + 3 + ... + (2n - 1) stand for.

The last term shown is the pattern. Some uses of one letter or number in it are made to vary, and a
choice is kept only if, step by step, it gives the value of every term shown before the dots.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, count, pairwise
from zlib import crc32

from symbolic.terms import (
    INFINITY,
    Apply,
    Bind,
    Call,
    Look,
    Number,
    Symbol,
    Term,
    UnreadableError,
    fresh,
    number,
    rational,
    substitute,
)

DOTS = Apply("dots")
_OPERATORS = {"add": "sum", "mul": "product", "list": "list"}
_STARTS = (1, 0, *range(2, 13), -1)
_MOST_USES, _MOST_NODES, _MOST_SHOWN = 5, 60, 12  # bounds on the search


def without_dots(op: str, terms: list[Term], look: Look) -> list[Term]:
    """The operands, with the dots and the terms that show their pattern made one sum or product."""
    while (place := next((i for i, t in enumerate(terms) if t is DOTS), None)) is not None:
        before, after = terms[:place], terms[place + 1 :]
        found = _filled(op, before, after)
        if found is None and len(before) > 2 and not after:
            found = _endless(op, before)
        if found is None and after and before:
            if found := _filled(op, after[::-1], before[::-1], descending=True):
                found = found[::-1]
        if found is None:
            raise UnreadableError(
                "the terms round these dots do not fix a pattern", look.span or (0, 0)
            )
        terms = [
            t.looking(look._replace(spelling="")) if t.look.spelling == "dots" else t for t in found
        ]
    return terms


def _filled(
    op: str, before: list[Term], after: list[Term], descending: bool = False
) -> list[Term] | None:
    """The terms with the first run of dots, which stands between `before` and `after`, filled in."""
    endless = not after
    if (
        not before
        or any(t is DOTS for t in (*before, *after[:1]))
        or (endless and len(before) < 3 - (op == "list"))
    ):
        return None
    if (
        descending
        and op == "mul"
        and any(isinstance(n, Symbol) and n.name[0].isupper() for n in after[0].walk())
    ):
        return None  # matrices do not commute
    best: tuple[tuple[int, int], list[Term]] | None = None
    # A penultimate term may be shown too, as in ... + (n - 1) + n.
    for extra in range(min(len(after), 2) or 1):
        last = before[-1] if endless else after[extra]
        index = fresh([*before, *after], "ikjlmr")
        for pattern, top in _patterns(last, index, endless):
            if extra and not _same(pattern, index, _value(top) - 1, after[0]):
                continue
            run = _run(pattern, index, before, top)
            if run is None or (endless and run[0] < len(before)):
                continue
            length, start, step = run
            entry, limits = pattern, (start, INFINITY if endless else top)
            if step != 1:
                steps = (_value(top) - _value(start)) / step
                if not isinstance(top, Number) or steps % 1:
                    continue
                entry = substitute(pattern, {index: start + step * index})
                limits = (Number(0), INFINITY if endless else Number(int(steps)))
            whole = Bind(_OPERATORS[op], index, entry, limits, Look(spelling="dots"))
            rank = (length + extra, step == 1)
            if best is None or rank > best[0]:
                best = rank, [*before[: len(before) - length], whole, *after[extra + 1 :]]
    return best and best[1]


def _endless(op: str, shown: list[Term]) -> list[Term] | None:
    """A series whose signs alternate, or whose numbers have a common ratio."""
    negative = [getattr(term, "op", "") == "neg" for term in shown]
    if op == "add" and all(a != b for a, b in pairwise(negative)):
        sizes = [
            term.args[0] if minus else term for term, minus in zip(shown, negative, strict=True)
        ]
        match _filled(op, sizes, []) or _endless(op, sizes):
            case [Bind(_, index, size, (start, _)) as series]:
                sign = number(-1) ** (index + (round(_value(start)) + negative[0]) % 2)
                return [series.rebuilt((index, Apply("mul", (sign, size)), *series.limits))]
    values = [value for value in map(rational, shown) if value]
    if len(values) == len(shown) > 2 and len({b / a for a, b in pairwise(values)}) == 1:
        index = Symbol("i")
        entry = number(values[0]) * number(values[1] / values[0]) ** index
        return [Bind(_OPERATORS[op], index, entry, (Number(0), INFINITY), Look(spelling="dots"))]
    return None


def _patterns(last: Term, index: Term, endless: bool) -> Iterator[tuple[Term, Term]]:
    """Each way to see `last` as a pattern in `index`, with the value of the index that gives it."""
    last = last.looking(Look())
    leaves = [node for node in last.walk() if isinstance(node, Symbol | Number)]
    if len(leaves) > _MOST_NODES:
        return
    heads = {
        n.args[0] for n in last.walk() if isinstance(n, Call) or getattr(n, "op", "") == "index"
    }
    for leaf in sorted(dict.fromkeys(leaves), key=lambda node: isinstance(node, Number)):
        places = [place for place, node in enumerate(leaves) if node == leaf]
        if leaf in heads or len(places) > _MOST_USES or (endless and isinstance(leaf, Symbol)):
            continue
        for size in range(len(places), 0, -1):
            for chosen in combinations(places, size):
                yield _replaced(last, chosen, index, count()), leaf


def _replaced(term: Term, places: Sequence[int], index: Term, counter: Iterator[int]) -> Term:
    if isinstance(term, Symbol | Number):
        return index if next(counter) in places else term
    return term.map(lambda arg: _replaced(arg, places, index, counter))


def _run(pattern: Term, index: Term, before: list[Term], top: Term) -> tuple[int, Term, int] | None:
    """How many of the terms before the dots follow the pattern, from what start, by what step."""
    points: list[Term] = []
    for term in reversed(before[-_MOST_SHOWN:]):
        parts = (
            node
            for node in term.walk()
            if isinstance(node, Symbol | Number) or getattr(node, "op", "") == "add"
        )
        inner = [
            node for node in parts if isinstance(node, Number) or node != term or len(before) > 1
        ]
        expected = (
            [number(round(2 * _value(points[-1]) - _value(points[-2])))]
            if len(points) > 1 and isinstance(points[-1], Number)
            else []
        )
        tries = [*expected, *map(number, _STARTS), *inner[:_MOST_NODES]]
        point = next((p for p in tries if _same(pattern, index, _value(p), term)), None)
        if point is None:
            break
        steps = [_value(a) - _value(b) for a, b in pairwise([*points, point])]
        if steps and not (steps[0] > 0.5 and math.isclose(steps[-1], round(steps[0]))):
            if isinstance(point, Number) == isinstance(points[-1], Number) and len(points) < 3:
                return None
            break
        points.append(point)
    if not points or (
        isinstance(top, Number)
        and not (isinstance(points[0], Number) and points[0].value <= top.value)
    ):
        return None
    if (
        not isinstance(points[0], Number)
        and len(points) == 1
        and not any(getattr(n, "op", "") == "index" for n in pattern.walk())
    ):
        return None  # "a + ... + z" is no range
    step = round(_value(points[0]) - _value(points[1])) if len(points) > 1 else 1
    return len(points), points[-1].looking(Look()), step


def _same(pattern: Term, index: Term, point: float, term: Term) -> bool:
    try:
        return math.isclose(_value(pattern, index, point), _value(term), rel_tol=1e-10)
    except (ArithmeticError, ValueError):
        return False


def _value(term: Term, index: Term | None = None, point: float = 0) -> float:
    """The value at one generic point. An operation beyond arithmetic is some generic function."""
    if term == index:
        return point
    if isinstance(term, Number):
        return float(min(term.value, 10**300))
    values = [_value(arg, index, point) for arg in term.args]
    label = getattr(term, "op", None) or getattr(term, "name", "")
    match label:
        case "add":
            return sum(values)
        case "neg":
            return -values[0]
        case "mul":
            return math.prod(values)
        case "div":
            return values[0] / values[1]
        case "pow":
            return math.pow(*values)
        case "factorial":
            return math.gamma(values[0] + 1)
    seed = crc32(label.encode(errors="replace")) % 9973 / 9973
    return 1.5 + math.sin(7 * seed + sum(v * math.sqrt(i + 2) for i, v in enumerate(values))) / 3
