"""Digits that are all right, and the limits on them."""

from concurrent.futures import ThreadPoolExecutor

import mpmath
import pytest
from flint import ctx

from symbolic.notation import read_terms
from symbolic.numeric import Uncomputable, Undefined, digits
from symbolic.terms import LimitError


def decimal(text, count, *let, **options):
    (term,), scope = read_terms([text], let=let)
    return digits(term, scope, count, **options)


@pytest.mark.parametrize(
    ("text", "count", "expected"),
    [
        (r"2/3", 5, "0.66667"),
        (r"-999.96", 4, "-1000"),
        (r"99996", 4, "1.000e+5"),
        (r"1 - 1", 9, "0"),
        (r"e^{10^{-3000}} - 1", 3, "1.00e-3000"),
        (r"10^{5000} + 1 - 10^{5000}", 3, "1.00"),
        (r"e^{\pi\sqrt{163}}", 31, "262537412640768743.9999999999993"),
        (r"\frac{(\sqrt{2})^2}{16}", 2, "0.13"),
        (r"\int_0^1 x^{-x} dx - \sum_{n=1}^{20} n^{-n}", 3, "1.74e-28"),
    ],
)
def test_rounding_survives_cancellation(text, count, expected):
    assert decimal(text, count) == expected


@pytest.mark.parametrize(
    ("text", "count", "known"),
    [
        (r"\log(1+1/n) - \frac{1}{n(n+1)}", 40, lambda n: mpmath.log(1 + 1 / n) - 1 / (n * n + n)),
        (r"\pi", 5000, lambda n: +mpmath.pi),
        (r"\sum_{k=0}^\infty \frac{1}{k!}", 500, lambda n: +mpmath.e),
        (r"\sum_{k=1}^\infty k^{-3/2}", 60, lambda n: mpmath.zeta(1.5)),
        (r"\int_0^\infty \frac{x^2}{e^x-1} dx", 60, lambda n: 2 * mpmath.zeta(3)),
        (r"\lim_{x \to 0} (1+x)^{1/x}", 100, lambda n: +mpmath.e),
    ],
)
def test_every_digit_agrees_with_mpmath(text, count, known):
    with mpmath.workdps(count + 30):
        value = known(mpmath.mpf(1826213))
        error = abs(mpmath.mpf(decimal(text, count, "n = 1826213")[:4000]) / value - 1)
        assert error < 5 * mpmath.mpf(10) ** -min(count, 3990)


def test_zero_is_printed_only_with_a_proof():
    assert decimal(r"\sin\pi", 10, is_zero=lambda term: True) == "0"
    with pytest.raises(Uncomputable, match="not proved zero"):
        decimal(r"\sin\pi", 10)


@pytest.mark.parametrize(
    ("text", "count"),
    [(r"10^{10^{10}}", 9), (r"\sum_{k=1}^{10^{12}} k", 9), ("1", 10**9)],
)
def test_input_past_a_limit_is_refused(text, count):
    with pytest.raises(LimitError):
        decimal(text, count)


def test_a_divergent_series_has_no_digits():
    with pytest.raises(Undefined, match="diverges"):
        decimal(r"\sum_{k=0}^\infty 2^k", 10)


def test_threads_get_their_own_precision_and_leave_it_as_it_was():
    before, counts = ctx.prec, [5, 300, 20, 1000] * 5
    alone = [decimal(r"\sum_{k=1}^{200} \sqrt{k}", count) for count in counts[:4]] * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(decimal, [r"\sum_{k=1}^{200} \sqrt{k}"] * 20, counts)) == alone
    assert ctx.prec == before
