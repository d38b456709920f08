import pytest

from symbolic.notation import read_terms
from symbolic.terms import ShapeError, Shapes

SIZES = [r"A \in \R^{n \times n}", r"B \in \R^{m \times m}"]


def common_shape(*texts):
    terms, scope = read_terms(texts, SIZES)
    return Shapes(scope).common(*terms)


@pytest.mark.parametrize(
    ("matrix", "size", "wrong_size"),
    [
        (r"\begin{pmatrix} A & 0 \\ 0 & A \end{pmatrix}", "2n", "3n"),
        (r"I_2 \otimes I_3", "6", "5"),
        (r"A \otimes A", "n^2", "2n"),
        (r"A \otimes B", r"m \cdot n", "m + n"),
        (r"\diag(A, B)", "m + n", "2"),
        (r"\diag(I_{n-1}, 1)", "n", "n - 1"),
    ],
)
def test_sizes_fit_when_they_are_equal_as_polynomials(matrix, size, wrong_size):
    common_shape(matrix, f"I_{{{size}}}")
    with pytest.raises(ShapeError):
        common_shape(matrix, f"I_{{{wrong_size}}}")
