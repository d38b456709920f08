"""One model of rounding: `verify` with ≈, and `check` and `mark` with =, say the same."""

import pytest

from symbolic import mark, verify
from symbolic.documents import parse_document
from symbolic.notes.proofread import check_document


def is_refuted_by_each(left, right):
    findings = check_document(parse_document(f"We have $${left} = {right}.$$"))
    return [
        verify(rf"{left} \approx {right}").status == "refuted",
        "refuted" in [found.verdict for found in findings],
        mark([left, f"= {right}"]).first_wrong is not None,
    ]


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        ("2/3", "0.7", "0.6"),
        ("2/3", "0.66", "0.68"),
        ("1/3", "0.33", "0.34"),
        ("-1/3", "-0.33", "-0.34"),
        (r"\log 2", "0.693", "0.694"),
        ("0.2 + 0.2", "0.4", "0.5"),
        ("0.06 + 0.07", "0.13", "0.12"),
        ("e^{20}", r"4.85 \times 10^8", r"4.86 \times 10^8"),
        ("1/6", r"16.7\%", r"16.8\%"),
    ],
)
def test_a_result_may_be_rounded_or_cut_short_and_nothing_else(left, right, wrong):
    assert is_refuted_by_each(left, right) == [False] * 3
    assert is_refuted_by_each(left, wrong) == [True] * 3


def test_the_numbers_in_the_line_before_are_exact():
    assert mark(["0.25 + 0.35", "= 0.61"]).first_wrong == 1
    assert mark([r"\log 2 + \log 3", "= 0.693 + 1.099"]).first_wrong is None


def test_a_bound_may_be_rounded_to_the_safe_side():
    assert mark(["3x > 1", "x > 0.34"]).first_wrong is None
    assert mark(["3x > 1", "x > 0.35"]).first_wrong == 1
