import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic.documents import parse_document
from symbolic.notation import read_terms
from symbolic.notes.proofread import check_document
from symbolic.proof import Effort
from symbolic.solve import Change, SolutionSet, follows
from symbolic.terms import Scope, Symbol, equation, mul, sqrt
from symbolic.terms.domains import domain


@pytest.mark.parametrize("effort", [Effort.SEARCH, Effort.RULES])
@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        ("x^2 - 2x = 0", r"x = 0 \lor x = 2", "same"),
        ("x^2 - 2x = 0", "x = 0", "lost"),
        ("x = 2", "x^2 = 4", "gained"),
        (r"\frac{x^2 - 1}{x - 1} = 2", "x + 1 = 2", "gained"),
        ("x y = 3x", "y = 3", "lost"),
        ("-2x < 6", "x > -3", "same"),
        ("x^2 < 4", "x < 2", "gained"),
        (r"\sum_{i=1}^n (y_i - m) = 0", r"n m = \sum_{i=1}^n y_i", "same"),
    ],
)
def test_solutions_are_the_same_lost_or_gained(before, after, change, effort):
    (first, second), scope = read_terms([before, after])
    found = SolutionSet(first, scope, effort).compare(second).change
    assert found == change


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"x^2 - 2x = 0 \iff x = 0", "refuted"),
        (r"x^2 - x = 0 \iff x (x - 1) = 0 \iff x = 1", "refuted"),
        (r"x^2 - 2x = 0 \iff x = 0 \text{ or } x = 2", "proved"),
        (r"x^2 - 2x = 0 \implies x = 2", "proved"),
        (r"2r^2 = 8 \iff r = 2", "unchecked"),
        (r"a b = 0 \iff a = 0", "unchecked"),
        (r"a x = b \iff x = b/a", "proved"),
    ],
)
def test_a_two_way_arrow_in_notes_must_keep_the_solutions(formula, verdict):
    findings = check_document(parse_document(f"$${formula}$$"))
    assert [found.verdict for found in findings if found.verdict][-1] == verdict


x, y = Symbol("x"), Symbol("y")
FACTORS = st.sampled_from(
    [x, y, x - 1, x + y, x - 2 * y, x * y - 1, x**2 - 4, x**2 + 1, sqrt(x) - 2]
)
EQUATIONS = st.lists(FACTORS, min_size=1, max_size=2).map(lambda factors: equation(mul(*factors)))


@seeded(40)
@given(EQUATIONS, EQUATIONS)
def test_what_solving_proves_no_test_point_refutes(before, after):
    proof = follows([before], after)
    if proof.status == "proved":
        tested = SolutionSet(before, Scope(domain(after)), Effort.SEARCH)
        assert tested.compare(after, allow=Change.GAINED).change != "lost"
