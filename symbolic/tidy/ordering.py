"""The order in which a textbook writes the factors of a product and the terms of a sum."""

from collections.abc import Iterable
from fractions import Fraction

from symbolic.terms import ONE, Bind, E, Number, Symbol, Term, has, is_name, is_op, op_of, rational
from symbolic.tidy.score import clutter

_FUNCTION_RANKS = {"log": 7, "indicator": 5, "add": 5, "digamma": 8, "polygamma": 8}
# The kinds of factor by which summands are sorted. The end of a product comes between the first
# two, so that x y precedes x, and x precedes x sin x.
_LETTER, _END, _FUNCTION, _DIVISOR, _CONSTANT = range(5)


def ordered_factors(factors: Iterable[Term]) -> list[Term]:
    """Numbers, Greek letters, other letters, entries, brackets, functions, and then sums."""

    def place(factor: Term) -> tuple[object, ...]:
        base = _as_power(factor)[0]
        return _rank(factor), 0 if is_name(base) else base.size, _spelling(base)

    factors = list(factors)
    return sorted(factors, key=place) if factors[1:] else factors


def ordered_summands(parts: Iterable[Term]) -> list[Term]:
    """By falling powers, with logarithms last; opened by a positive term, or by a number."""
    if len(parts := list(parts)) > 1:
        parts.sort(key=_place)
    positive = [part for part in parts if not is_op(part, "neg")]
    numbers = [part for part in positive or parts if rational(part) is not None]
    if numbers and _opens_with(numbers[0], [part for part in parts if part != numbers[0]]):
        positive = numbers
    if positive:
        parts.insert(0, parts.pop(parts.index(positive[0])))
    return parts


def _opens_with(constant: Term, others: list[Term]) -> bool:
    """As in 2 + √5, 4 - x², 1 + e^x and 1 + a - b, but not x + 1 or x² + x + 1."""
    if not others or is_op(others[0], "neg") or not any(part.free for part in others):
        return True
    is_series = any(isinstance(part, Bind) or _as_power(part)[0] == E for part in others)
    return constant == ONE and (is_series or (len(others) > 1 and not has(["pow"], *others)))


def _as_power(factor: Term) -> tuple[Term, Term]:
    if is_op(factor, "exp", "sqrt"):
        return (E, factor.args[0]) if is_op(factor, "exp") else (factor.args[0], ONE / 2)
    return (factor.args[0], factor.args[1]) if is_op(factor, "pow") else (factor, ONE)


def _rank(factor: Term) -> int:
    base, exponent = _as_power(factor)
    if isinstance(base, Bind):
        return 9
    if exponent.free:
        return 6
    if not factor.free and not is_op(base, "add", "log"):
        return 0 if rational(base) is not None else 1
    if is_name(base):
        is_entry = any(index.free for index in base.args[1:])
        return 4 if is_entry else 2 if base.free[0].name[0] == "\\" else 3
    return 5 if is_op(factor, "sqrt") else _FUNCTION_RANKS.get(op_of(base), 6)


def _spelling(term: Term) -> tuple[list[str], list[Fraction]]:
    """Its names, and then its numbers."""
    names = [node.name.lstrip("\\").lower() for node in term.walk() if isinstance(node, Symbol)]
    return names, [Fraction(node.value) for node in term.walk() if isinstance(node, Number)]


def _place(part: Term) -> tuple[object, ...]:
    if logs := [node for node in part.walk() if is_op(node, "log") and node.free]:
        return min(map(clutter, logs)), is_op(part, "neg"), _spelling(logs[0])
    keys = _keys(part, is_divisor=False)
    return 0, False, [*keys, (_END,)] if keys else [(_CONSTANT,)]


def _keys(part: Term, is_divisor: bool) -> list[tuple[object, ...]]:
    """For each factor with a letter in it: its kind, its spelling, and minus its power."""
    if not part.free:
        return []
    if is_op(part, "neg", "mul"):
        return [key for arg in part.args for key in _keys(arg, is_divisor)]
    if is_op(part, "div"):
        return _keys(part.args[0], is_divisor) + _keys(part.args[1], not is_divisor)
    base, exponent = _as_power(part)
    if (power := rational(exponent)) is None:
        return [(_FUNCTION, _spelling(part), is_op(exponent, "neg"))]
    if is_divisor:
        return [(_DIVISOR, _spelling(base), power)]
    return [(_LETTER if is_name(base) else _FUNCTION, _spelling(base), -power)]
