import pytest

from symbolic import verify
from symbolic.notes.telling.counterexamples import brief
from symbolic.proof.verdict import Counterexample

LARGE = "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]"


def test_only_the_authors_letters_are_named():
    point = {r"\mathrm{size}_{2}": "3", "n": "2", "A": "[1, 2]", r"\beta": "1"}
    assert list(brief(Counterexample(point, "1", "2"), r"A \beta").point) == ["A", r"\beta"]


def test_large_arrays_are_compared_at_one_entry():
    example = Counterexample({"A": LARGE}, LARGE, LARGE.replace("7", "-7"))
    assert str(brief(example, "A")) == (
        "at A = a 3 by 4 matrix, "
        "entry (2, 3) of the left side is 7 and that of the right side is -7"
    )


def test_the_members_of_a_long_family_share_a_name():
    point = {f"x_{k}": str(k) for k in range(1, 10)} | {"y_1": "0"}
    assert brief(Counterexample(point, "1", "2"), "x y").point == {
        "(x_1, ..., x_9)": "(1, 2, 3, 4, 5, 6, 7, 8, 9)",
        "y_1": "0",
    }


@pytest.mark.parametrize(
    ("typed", "values", "shown"),
    [
        ("1/8 = 0.3", ("1/8", "3/10"), ("0.125", "0.3")),
        ("1/8 = 3/10", ("1/8", "3/10"), ("1/8", "3/10")),
        ("", ("87/8", "5841/512"), ("10.875", "11.4082")),
        ("", ("65534/65535", "65533/65534"), ("65534/65535", "65533/65534")),
    ],
)
def test_the_two_values_are_easy_to_compare(typed, values, shown):
    assert brief(Counterexample({}, *values), typed)[1:3] == shown


def test_arrays_are_as_small_as_the_failure_allows():
    assume = [rf"{name} \in \mathbb{{R}}^{{n \times n}}" for name in "ABC"]
    assert verify("A B C = C B A", assume=assume).counterexample.point["n"] == "2"
    assert verify("A B C = 2 A B C", assume=assume).counterexample.point["n"] in "12"
