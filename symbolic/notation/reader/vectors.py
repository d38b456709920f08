"""Which terms are vectors, and the inner or cross product that a sign makes of two."""

from __future__ import annotations

from collections.abc import Sequence

from symbolic.notation.reader.scripts import text_of
from symbolic.notation.reader.state import State, formal
from symbolic.terms import Apply, Look, Term, has, is_name, is_op
from symbolic.terms.spelling import has_arrow, is_bold, is_capital

_LONGEST_RUN = 8
_CYCLIC = ((1, 2), (2, 0), (0, 1))


def is_vector(reader: State, term: Term) -> bool:
    """Small letters known to be arrays are; of those with an index, only the bold."""
    match term:
        case Apply("tuple"):
            return True
        case Apply("matrix", rows):
            return len(rows[0].args) == 1 < len(rows)
        case Apply("add", parts):
            return any(is_vector(reader, part) for part in parts)
        case Apply("neg" | "div", (top, *_)):
            return is_vector(reader, top)
        case Apply("mul", factors):
            return _make_vector(reader, factors)
    if not is_name(term):
        return False
    if is_capital(name := text_of(term)):
        return has_arrow(name)
    return is_bold(name) if term.args else reader.is_matrix(name)


def _make_vector(reader: State, factors: Sequence[Term]) -> bool:
    rows = (factor.args[0] for factor in factors if is_op(factor, "transpose"))
    columns = sum(is_vector(reader, factor) for factor in factors)
    return columns - sum(is_vector(reader, row) for row in rows) == 1


def with_inner_products(
    reader: State, factors: list[Term], signs: list[str]
) -> tuple[list[Term], list[str]]:
    r"""Factors and the signs between them, with the x \cdot A y among them made one factor."""
    factors, signs = list(factors), list(signs)
    start, dot = 0, 1  # of the run of factors before a sign, and of the run after it
    while dot < len(factors):
        if signs[dot - 1]:
            stop = _make_vector(reader, factors[start:dot]) and _end(reader, factors, signs, dot)
            if stop:
                inner = _inner(factors[start:dot], signs[dot - 1], factors[dot:stop])
                factors[start:stop], signs[start : stop - 1] = [inner], []
                dot = start
            start = dot
        dot += 1
    return factors, signs


def _end(reader: State, factors: list[Term], signs: list[str], start: int) -> int:
    """Where the factors from `start` first come to a vector; 0 if a sign or the end comes first."""
    for stop in range(start + 1, min(start + _LONGEST_RUN, len(factors)) + 1):
        if _make_vector(reader, factors[start:stop]):
            return stop
        if any(signs[stop - 1 : stop]):
            break
    return 0


def _inner(left: list[Term], sign: str, right: list[Term]) -> Term:
    first, last = left[0].look.span, right[-1].look.span
    span = first and last and (first[0], last[1])
    a, b = (Apply("mul", tuple(run)) if run[1:] else run[0] for run in (left, right))
    if sign == r"\cdot":
        return Apply("inner", (a, b), Look(span, "", sign))
    u, v = _components(a), _components(b)
    if sign != r"\times" or not len(u) == len(v) == 3:
        return formal("infix", sign, (a, b), Look(span))
    entries = (Apply("mul", (u[i], v[j])) - Apply("mul", (u[j], v[i])) for i, j in _CYCLIC)
    return Apply("tuple", tuple(entries), Look(span))


def _components(vector: Term) -> tuple[Term, ...]:
    """Those of a vector that is written out; else none."""
    match vector:
        case Apply("tuple", entries) if not has(["list"], vector):
            return entries
        case Apply("matrix", rows):
            return tuple(row.args[0] for row in rows)
    return ()
