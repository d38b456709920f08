"""Any number of digits of a value, all of them right: precision rises until the ball is narrow."""

from collections.abc import Callable
from math import log2, log10

from flint import fmpq, fmpz

from symbolic.numeric.effort import cost
from symbolic.numeric.evaluation import Point
from symbolic.numeric.evaluator import Evaluator
from symbolic.numeric.matrices import Value, entries, real
from symbolic.numeric.outcomes import Imprecise, Uncomputable, Work
from symbolic.numeric.reals import Real, ball, is_infinite, precision, size
from symbolic.terms import Bind, ChalkproofError, LimitError, Scope, Shapes, Term, limits
from symbolic.terms.laws import written_out

_CANCELLED_BITS = 1 << 16  # the most that cancellation may eat in a certified value
_CANCELLED_ESTIMATE_BITS = 1 << 12  # and in an integral, series or limit
_WORK, _TERMS = 1_000_000, 5_000  # a budget, and the evaluations allowed on top of it


class _Unspanned(Point):
    def span(self, binder: Bind) -> tuple[Term, ...]:
        if binder.op == "integral" and not binder.limits:
            return super().span(binder)
        raise Uncomputable("a sum, product or extreme needs its limits to have a value")


def digits(
    term: Term, scope: Scope, count: int, is_zero: Callable[[Term], bool] = lambda _: False
) -> str:
    """`term` rounded to `count` significant digits.

    No ball can show that a value such as sin(pi) is exactly zero, so `is_zero` is asked.

    >>> from symbolic.terms import Number, log
    >>> digits(log(1 + Number(10) ** -50), Scope(), 5)
    '1.0000e-50'
    >>> digits(Number(10) ** Number(10) ** 10, Scope(), 5)
    Traceback (most recent call last):
    symbolic.terms.errors.LimitError: the value is past 2^4,000,000 or its reciprocal
    """
    if count < 1:
        raise ChalkproofError(f"the number of digits must be at least 1, not {count}")
    if count > limits.DIGITS:
        raise LimitError(f"at most {limits.DIGITS:,} digits can be given, not {count:,}")
    term = written_out(scope.unfold(term))
    needed, spare = int(count * log2(10)) + 8, 64
    is_asked = False
    while True:
        with precision(needed + spare):
            evaluator = Evaluator(_Unspanned(), Shapes(scope), Work(_WORK + _TERMS * cost(term)))
            evaluator.goal = needed + spare // 4
            try:
                value = evaluator.value(term)
            except Imprecise:
                if _is_last(spare, term, evaluator):
                    raise
            else:
                last = _is_last(spare, term, evaluator)
                if text := _written(value, count, last):
                    return text
                is_tiny = isinstance(value, Real) and ball(value).contains(0) and size(value) < 0
                if is_tiny and not is_asked and is_zero(term):
                    return "0"
                is_asked |= is_tiny
                if last and is_tiny:
                    bound = f"1e{int(size(real(value)) * log10(2))}"
                    raise Uncomputable(f"the value is within {bound} of zero, but not proved zero")
                if last:
                    raise Uncomputable(f"the value could not be computed to {count} digits")
        spare *= 4


def _is_last(spare: int, term: Term, evaluator: Evaluator) -> bool:
    most = _CANCELLED_BITS if evaluator.certified else _CANCELLED_ESTIMATE_BITS
    return spare >= most or (spare > 1000 and cost(term) > _TERMS)


def _written(value: Value, count: int, last: bool) -> str | None:
    if not isinstance(value, Real):
        rows = [[_written(entry, count, last) for entry in row] for row in entries(value)]
        lines = ("[" + ", ".join(text or "" for text in row) + "]" for row in rows)
        return f"[{', '.join(lines)}]" if all(map(all, rows)) else None
    if value == 0:
        return "0"
    if is_infinite(value):
        return "inf" if value > 0 else "-inf"
    if not (value > 0 or value < 0):
        return None
    if abs(size(value)) > limits.NUMBER_BITS:
        raise LimitError(f"the value is past 2^{limits.NUMBER_BITS:,} or its reciprocal")
    if isinstance(value, fmpq):
        return _rounded(value, count)
    low, high = (_rounded(end.fmpq(), count) for end in (value.lower(), value.upper()))
    # A value that stays astride a tie, as 0.125 does at two digits, is right rounded either way.
    astride = last and value.rel_accuracy_bits() > count * log2(10) + 200
    return high if low == high or astride else None


def _rounded(value: fmpq, count: int) -> str:
    """FLINT's integers print at any length, which Python's refuse to."""
    if value < 0:
        return "-" + _rounded(-value, count)
    exponent = int((value.p.bit_length() - value.q.bit_length() - 1) * log10(2)) - 1
    scaled, bound = value * fmpq(10) ** (count - 1 - exponent), fmpz(10) ** count
    while (rounded := (scaled + fmpq(1, 2)).floor()) >= bound:
        scaled, exponent = scaled / 10, exponent + 1
    figures = str(rounded)
    if -7 < exponent < 0:
        return "0." + "0" * (-exponent - 1) + figures
    point = exponent + 1 if 0 <= exponent < count else 1
    text = f"{figures[:point]}.{figures[point:]}".rstrip(".")
    return text if 0 <= exponent < count else f"{text}e{exponent:+}"
