"""What the dots of 1 + 3 + ... + (2n - 1) stand for.

The last term shown is the pattern. Some uses of one letter or number in it are made to vary, and a
choice is kept only if, step by step, it gives the value of every term shown before the dots.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count, pairwise
from zlib import crc32

from symbolic.notation.reader.monomials import remainder
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Call,
    Look,
    Number,
    Symbol,
    Term,
    free_symbols,
    fresh,
    is_op,
    number,
    op_of,
    rational,
    replaced,
    substitute,
)
from symbolic.terms.formal import is_formal
from symbolic.terms.spelling import is_capital

DOTS = Apply("dots")
_OPERATORS = {"add": "sum", "mul": "product", "list": "list"}
_FILLED = Look(spelling="dots")
_LINEAR = {"add", "mul", "neg"}
_STARTS = (1, 0, *range(2, 13), -1)
_MOST_USES, _MOST_NODES, _MOST_SHOWN = 5, 60, 12  # bounds on the search


def without_dots(op: str, terms: list[Term], look: Look) -> list[Term]:
    """The operands, with the dots and the terms that show their pattern made one sum or product.

    Dots that fix no pattern stay where they are, as a formal part.
    """
    shown = [term for term in terms if term is not DOTS]
    found = None if any(map(is_formal, shown)) else _with_pattern(op, terms, look)
    if found is None:
        return [Apply("dots", (), Look(look.span)) if term is DOTS else term for term in terms]
    return [t.looking(Look(look.span)) if t.look == _FILLED else t for t in found]


def _with_pattern(op: str, terms: list[Term], look: Look) -> list[Term] | None:
    places = [place for place, term in enumerate(terms) if term is DOTS]
    before, after = terms[: places[0]], terms[places[0] + 1 :]
    if places[1:]:
        is_two_lists = op == "list" and (split := places[0] + 2) < places[1] < _MOST_NODES
        halves = (terms[:split], terms[split:]) if is_two_lists else ()
        return [term for half in halves for term in without_dots(op, half, look)] or None
    if before and after:
        found = _alternating(op, before, after) or _filled(op, before, after)
        return found or _descending(op, before, after)
    found = _endless(op, before) if len(before) >= (2 if op == "list" else 3) else None
    rest = remainder(before) if op == "add" and not found else None
    return [*before, rest] if rest else found


def _descending(op: str, before: list[Term], after: list[Term]) -> list[Term] | None:
    """n(n - 1) ... 1 is read from its far end, unless its factors may be matrices."""
    if op == "mul" and any(is_capital(symbol.name) for symbol in free_symbols(before[0])):
        return None
    found = _filled(op, after[::-1], before[::-1])
    return found and found[::-1]


def _filled(op: str, before: list[Term], after: list[Term]) -> list[Term] | None:
    """The terms with the dots between `before` and `after` filled in. With no `after`, for ever."""
    index = fresh([*before, *after], "ikjlmr")
    found: list[tuple[tuple[int, bool, bool], list[Term] | None]] = []
    # The last term but one may be shown too, as in ... + (n - 1) + n.
    for extra, last in enumerate(after[:2] or before[-1:]):
        for pattern, top in _patterns(last, index, endless=not after):
            if extra and not _same(pattern, index, _value(top) - 1, after[0]):
                continue
            points = _points(pattern, index, before, top if after else INFINITY)
            if not points or (not after and len(points) < len(before)):
                continue
            # The pattern that gives most terms wins, even if it then has no last index.
            whole = _over(op, index, pattern, points, top if after else INFINITY)
            terms = [*before[: -len(points)], whole, *after[extra + 1 :]] if whole else None
            is_plain = whole is not None and whole.body is pattern
            found.append(((len(points) + extra, whole is not None, is_plain), terms))
    best = max(found, key=lambda pair: pair[0])[1] if found else None
    return best or _of_numbers(op, before, after)


def _of_numbers(op: str, before: list[Term], after: list[Term]) -> list[Term] | None:
    """1 + 1/4 + 1/9 + ... and 1 + 2 + 4 + ... + 64 show their patterns only by their values."""
    index, last = Symbol("i"), (after or before)[-1].looking(Look())
    if len(before) + len(after) < 3 or after[1:] or last.free or last.size > _MOST_NODES:
        return None
    for leaf in (node for node in last.walk() if isinstance(node, Number) and node.value > 1):
        for parts, near in _number_patterns(leaf, index):
            pattern, top = replaced(last, parts), Number(round(near))
            end = top if after else INFINITY
            points = _points(pattern, index, before, end)
            if len(points) == len(before) and _same(pattern, index, _value(top), last):
                whole = _over(op, index, pattern, points, end)
                return [whole] if whole else None
    return None


def _number_patterns(leaf: Number, index: Term) -> Iterator[tuple[dict[Term, Term], float]]:
    """What a number may be: one of two neighbours, or a power. With the index that gives it."""
    value = _value(leaf)
    yield {leaf: index, Number(leaf.value + 1): index + 1}, value
    for power in (2, 3, 4):
        yield {leaf: index**power}, value ** (1 / power)
    for base in (2, 3, 4, 5, 10):
        yield {leaf: base**index}, math.log(value, base)


def _over(op: str, index: Term, pattern: Term, points: list[Term], top: Term) -> Bind | None:
    """The sum or product from the first point to `top`. A step other than 1 needs plain numbers."""
    start = points[0].looking(Look())
    step = round(_value(points[1]) - _value(start)) if len(points) > 1 else 1
    if step == 1:
        return Bind(_OPERATORS[op], index, pattern, (start, top), _FILLED)
    steps = None if top == INFINITY else rational((top - start) / step)
    if top != INFINITY and (steps is None or steps.denominator > 1):
        return None
    entry = substitute(pattern, {index: start + step * index})
    return Bind(
        _OPERATORS[op], index, entry, (ZERO, top if steps is None else number(steps)), _FILLED
    )


def _endless(op: str, shown: list[Term]) -> list[Term] | None:
    """A series that has a pattern, alternating signs, or numbers in a common ratio."""
    if found := _filled(op, shown, []) or _alternating(op, shown, []):
        return found
    values = [value for value in map(rational, shown) if value]
    if len(values) == len(shown) > 2 and len({b / a for a, b in pairwise(values)}) == 1:
        index = Symbol("i")
        entry = number(values[0]) * number(values[1] / values[0]) ** index
        return [Bind(_OPERATORS[op], index, entry, (Number(0), INFINITY), _FILLED)]
    return None


def _alternating(op: str, before: list[Term], after: list[Term]) -> list[Term] | None:
    """A sum whose signs alternate and whose sizes have a pattern."""
    shown = [*before, *after]
    negative = [is_op(term, "neg") for term in shown]
    alternates = len(before) > 1 and all(a != b for a, b in pairwise(negative[: len(before)]))
    sizes = [term.args[0] if minus else term for term, minus in zip(shown, negative, strict=True)]
    if op != "add" or not alternates or after[1:] or any(is_op(size, "neg") for size in sizes):
        return None
    match _filled(op, sizes[:-1], sizes[-1:]) if after else _endless(op, sizes):
        case [Bind(_, index, size, (start, top)) as series]:
            if (first := _parity(start)) is None:
                return None
            shift = (first + negative[0]) % 2
            if not after or _parity(top + shift) == negative[-1]:
                signed = Apply("mul", (number(-1) ** (index + shift), size))
                return [series.rebuilt((index, signed, start, top))]
    return None


def _parity(count: Term) -> int | None:
    """0 for 2n, 1 for 2n + 1, and None for n."""
    values = (rational(substitute(count, dict.fromkeys(count.free, k))) for k in (ZERO, ONE))
    parities = {None if value is None else value % 2 for value in values}
    return 0 if parities == {0} else 1 if parities == {1} else None


def _patterns(last: Term, index: Term, endless: bool) -> Iterator[tuple[Term, Term]]:
    """Each way to see `last` as a pattern in `index`, with the value of the index that gives it."""
    last = last.looking(Look())
    leaves = [node for node in last.walk() if isinstance(node, Symbol | Number)]
    if len(leaves) > _MOST_NODES:
        return
    heads = {n.args[0] for n in last.walk() if isinstance(n, Call) or is_op(n, "index")}
    for leaf in sorted(dict.fromkeys(leaves), key=lambda node: isinstance(node, Number)):
        places = [place for place, node in enumerate(leaves) if node == leaf]
        if leaf in heads or len(places) > _MOST_USES or (endless and isinstance(leaf, Symbol)):
            continue
        for size in range(len(places), 0, -1):
            for chosen in combinations(places, size):
                yield _replaced(last, chosen, index, count()), leaf
    for node in () if endless else dict.fromkeys(last.walk()):
        if is_op(node, "add", "mul") and len(node.free) == 1 and node.operations <= _LINEAR:
            yield replaced(last, {node: index}), node.looking(Look())  # up to 2n


def _replaced(term: Term, places: Sequence[int], index: Term, counter: Iterator[int]) -> Term:
    if isinstance(term, Symbol | Number):
        return index if next(counter) in places else term
    return term.map(lambda arg: _replaced(arg, places, index, counter))


def _points(pattern: Term, index: Term, before: list[Term], top: Term) -> list[Term]:
    """The values of the index, evenly spaced, that give the last of the terms before the dots."""
    points: list[Term] = []
    for term in reversed(before[-_MOST_SHOWN:]):
        parts = [node for node in term.walk() if not node.args or is_op(node, "add")][:_MOST_NODES]
        tries = chain(map(number, _STARTS), parts)
        point = next((p for p in tries if _same(pattern, index, _value(p), term)), None)
        if point is None:
            if points and _same(-pattern, index, _value(points[0]) - 1, term):
                return []  # the signs alternate, and this pattern has none
            break
        steps = [_value(b) - _value(a) for a, b in pairwise([point, *points])]
        if steps and not (steps[0] > 0.5 and math.isclose(steps[0], round(steps[-1]))):
            if isinstance(point, Number) == isinstance(points[0], Number):
                return []  # the pattern gives this term too, but out of step
            break
        points.insert(0, point)
    if points and isinstance(top, Number):
        return points if isinstance(points[-1], Number) and points[-1].value < top.value else []
    if points and set(top.free) <= set(points[-1].free) and top != INFINITY:
        gap = top - points[-1]
        if (rational(substitute(gap, dict.fromkeys(gap.free, Number(100)))) or 0) < 0:
            return []  # from i + n down to i + 1
    is_vague = len(points) == 1 and not isinstance(points[0], Number)  # as "a + ... + z" is
    return [] if is_vague and not any(is_op(node, "index") for node in pattern.walk()) else points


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
    label = term.name if isinstance(term, Symbol) else op_of(term)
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
    seed = crc32(label.encode(errors="replace")) % 9973 / 9973 + len(values)
    return 1.5 + math.sin(7 * seed + sum(v * math.sqrt(i + 2) for i, v in enumerate(values))) / 3
