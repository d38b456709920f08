import pytest
from support.sets import from_row

from symbolic import latex

N = r"n \in \mathbb{N}"


@pytest.mark.parametrize(
    ("row", "conditions"),
    [
        (r"\sum_{k=m}^{n} (a_{k+1} - a_k) = a_{n+1} - a_m", [r"n \ge m - 1"]),
        (r"\sum_{k=3}^{n} k = \frac{n(n+1)}{2} - 3 | " + N, [r"n \ge 2"]),
        (r"\sum_{k=1}^n k = n(n+1)/2 | n \in \mathbb{Z}", [r"n \ge 0"]),
        (r"\prod_{k=m}^n 2 = 2^{n-m+1}", [r"n \ge m - 1"]),
        (r"\sum_{i=1}^n \sum_{j=i}^{m} 1 = \sum_{i=1}^n (m-i+1) | " + N, [r"m \ge n - 1"]),
        (r"\sum_{k=m}^{n} (a_k + b_k) = \sum_{k=m}^{n} a_k + \sum_{k=m}^{n} b_k", []),
        (r"\sum_{k=m}^{n} (a_{k+1} - a_k) = a_{n+1} - a_m | m \le n", []),
        (r"\sum_{k=1}^{n/2} 1 = n/2 | " + N, [r"n/2 \in \mathbb{Z}"]),
        (r"\sum_{k=2}^{n} 1 = n - 1", []),
        (r"\sum_{i=1}^n \sum_{j=i+1}^{n} 1 = n(n-1)/2", []),
    ],
)
def test_a_proof_says_where_a_reversed_range_would_break_it(row, conditions):
    verdict = from_row(row).verdict()
    assert (verdict.status, list(map(latex, verdict.conditions))) == ("proved", conditions)


def test_an_inner_range_that_is_always_reversed_proves_nothing():
    verdict = from_row(r"\sum_{i=1}^n \sum_{j=3}^{i} 1 = \sum_{i=1}^n (i-2)").verdict()
    assert verdict.status == "unchecked"
