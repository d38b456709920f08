"""Claims that differ in one side condition, given to the prover with no search before it."""

import pytest

from symbolic.notation import read_claims
from symbolic.proof import matrices

SHAPES = [
    r"A \in \mathbb{R}^{n \times n}",
    r"S_i \in \mathbb{R}^{n \times n}",
    r"x, b \in \mathbb{R}^n",
    r"R, T \in \mathbb{R}^{1 \times 2}",
]

# A claim with a gap, what makes it true and what false, and the assumptions.
TWINS = [
    # An equation that holds at the point does not hold near it.
    (r"\nabla_x^2 \|Ax - b\|^2 = #", r"2 A^\top A", "0", r"A^\top A x = A^\top b"),
    (r"\nabla_x (x^\top A x + x_1) = \nabla_x x_1 #", r"+ (A + A^\top) x", "", "Ax = 0"),
    (r"\nabla_A # = 0", r"\operatorname{tr}(A - A^\top)", r"\det A", r"\det A = 0"),
    (r"S_# = S_#^\top", "i", "1", r"S_i \succ 0", "i > 3"),
    (r"S_j # = S_j^\top", "", "^{-1}", r"S_i \succ 0"),
    (r"|\begin{pmatrix} # \end{pmatrix}| \ge 0", r"3 \\ y", r"R \\ T"),
    (r"A^\top A # 0", r"\succeq", r"\succ"),
]


@pytest.mark.parametrize("row", TWINS, ids=lambda row: row[0])
def test_a_claim_is_proved_and_its_false_twin_is_not(row):
    text, true, false, *assume = row
    assert matrices.prove(*read_claims(text.replace("#", true), [*SHAPES, *assume]))
    assert not matrices.prove(*read_claims(text.replace("#", false), [*SHAPES, *assume]))
