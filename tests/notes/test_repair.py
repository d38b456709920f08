import pytest

from symbolic.notation import latex, read_claims
from symbolic.notes.repair import repair
from symbolic.proof import decide


@pytest.mark.parametrize(
    ("wrong", "kind"),
    [
        ("(a - b)^2 = a^2 + 2ab + b^2", "sign"),
        (r"\sum_{k=1}^n k = \frac{n (n + 2)}{2}", "number"),
        (r"\frac{d}{dx} \frac{1}{x} = -\frac{1}{x}", "exponent"),
        (r"\int_0^a x \, dx = a^2", "factor"),
        ("(u + v)(u - v) = u^2 - w^2", "letter"),
        (r"\frac{d}{dx} \sin x = \sin x", "function"),
        (r"x^2 + 1 \le 2x", "relation"),
    ],
)
def test_each_kind_of_slip_is_mended(wrong, kind):
    found = repair(*read_claims(wrong))
    assert found.kind == kind
    assert decide(found.claim).status == "proved"


def test_a_slip_made_twice_is_mended_in_both_places():
    found = repair(*read_claims(r"\frac{a + b}{s} = \frac{a}{s^2} + \frac{b}{s^2}"))
    assert latex(found.claim.right) == r"\frac{a}{s} + \frac{b}{s}"


def test_sides_that_are_far_apart_have_no_repair():
    assert repair(*read_claims(r"\log(1 + x) = 3 x^5 - 7")) is None


def test_a_sign_on_a_number_is_described_with_its_sum():
    found = repair(*read_claims("k - (k x + 1) = k - k x + 1"))
    assert found.description == "change k - k x + 1 to k - k x - 1"
