from decimal import Decimal
from fractions import Fraction

import flint
import mpmath
import pytest
import sympy

from symbolic import fit

DIE = [1, 2, 3, 4, 5, 6]


@pytest.fixture(autouse=True)
def ample_precision():
    with mpmath.workdps(1200):
        yield


def agrees(value, reference, digits):
    return abs(value / mpmath.mpf(reference) - 1) < mpmath.mpf(10) ** -digits


@pytest.mark.parametrize(
    "mean",
    ["4.5", "9/2", 4.5, Fraction(9, 2), Decimal("4.5"), sympy.Rational(9, 2), mpmath.mpf(4.5)],
)
def test_jaynes_die_from_each_kind_of_number(mean):
    die = fit.maxent(DIE, mean, digits=50)
    assert agrees(die.theta[0], "0.3710489380810333381656102653835813207335", 39)
    assert agrees(die.p[5], "0.3474940657740610860883659193098292026155", 39)
    assert agrees(die.entropy, "1.613581098153829041141580000370857354054", 39)


def test_observations_are_averaged_exactly():
    result = fit.maxent(range(4), observations=[0] * 3 + [1] * 9 + [2] * 14 + [3] * 4, digits=40)
    assert agrees(result.theta[0], "0.1070123691939724186684097133031406631522", 39)


@pytest.mark.parametrize("digits", [5, 50, 1000])
def test_every_digit_matches_a_closed_form(digits):
    spins = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]
    result = fit.maxent(spins, ["0.3", "-0.2", "1/4"], digits=digits)
    assert agrees(result.theta[2], mpmath.log(mpmath.mpf(621) / 125) / 4, digits)
    assert agrees(result.p[0], mpmath.mpf(27) / 80, digits)


@pytest.mark.parametrize("digits", [None, 50])
def test_exact_input_is_diagnosed_exactly(digits):
    tiny = Fraction(1, 10**80)
    inside = fit.maxent(DIE, 6 - tiny, digits=digits)
    assert inside.status == "interior"
    assert agrees(inside.p[4], "1e-80", digits or 14)
    assert agrees(inside.entropy, mpmath.mpf("1e-80") * (1 + 80 * mpmath.log(10)), digits or 14)
    assert fit.maxent(DIE, "6", digits=digits).p.tolist() == [0, 0, 0, 0, 0, 1]
    with pytest.raises(fit.Infeasible):
        fit.maxent(DIE, 6 + tiny, digits=digits)


def test_a_tiny_theta_has_all_its_digits_and_a_zero_one_is_zero():
    result = fit.maxent([0, 1], Fraction(1, 2) + Fraction(1, 10**70), digits=30)
    assert agrees(result.theta[0], "4e-70", 30)
    assert fit.maxent(DIE, "3.5", digits=30).theta[0] == 0
    square = fit.maxent([[0, 0], [0, 1], [1, 0], [1, 1]], ["1/2", "1/3"], digits=30)
    assert square.theta[0] == 0
    assert agrees(square.theta[1], -mpmath.log(2), 30)


def test_a_face_with_a_base_and_a_redundant_feature():
    features = [[0, 0, 0], [1, 0, 2], [0, 1, 0], [5, 0, 10]]
    result = fit.maxent(features, ["1/4", 0, "1/2"], base=["1/3", 1, 1, 0], digits=60)
    assert (result.support.tolist(), result.redundant) == ([0, 1], (1, 2))
    assert agrees(result.theta[0], -mpmath.log(9), 60)


def test_a_base_too_small_for_floats_still_counts():
    result = fit.maxent([0, 1], "1/2", base=[1, "1e-400"], digits=20)
    assert agrees(result.theta[0], 400 * mpmath.log(10), 20)


def test_a_float_target_may_be_outside_by_its_round_off_only():
    assert fit.maxent([[1, 0], [0, 1]], [1 / 3, 2 / 3], digits=30).redundant == (1,)
    with pytest.raises(fit.Infeasible):
        fit.maxent([[1, 0], [0, 1]], [0.3333, 0.6666], digits=30)


def test_an_irrational_target_is_not_silently_rounded():
    assert fit.maxent(DIE, sympy.pi).p @ DIE == pytest.approx(3.141592653589793)
    with pytest.raises(ValueError, match="target"):
        fit.maxent(DIE, sympy.pi, digits=30)


def test_precision_is_left_alone_and_digits_are_displayed():
    with mpmath.workdps(15):
        before = mpmath.mp.prec, flint.ctx.prec
        shown = repr(fit.maxent(DIE, 4.5, digits=30))
        assert (mpmath.mp.prec, flint.ctx.prec) == before
    assert "[0.371048938081033338165610265384]" in shown
