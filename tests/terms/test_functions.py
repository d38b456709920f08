import pytest

from symbolic import verify


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (r"\gcd(12, 18, 27)", "3", "6"),
        (r"\operatorname{lcm}(4, 6)", "12", "24"),
        (r"\arctan x + \operatorname{arccot} x", r"\pi/2", r"\pi"),
        (r"\sec^{-1}(-2)", r"2\pi/3", r"\pi/3"),
        (r"\csc^{-1}(-2)", r"-\pi/6", r"\pi/6"),
        (r"\coth(\operatorname{arcoth} x)", "x", "1/x"),
        (r"\operatorname{sech}(\operatorname{arsech} x)", "x", "1/x"),
        (r"\operatorname{csch}(\operatorname{arcsch} x)", "x", "|x|"),
    ],
)
def test_a_function_has_its_usual_values(left, right, wrong):
    assert verify(f"{left} = {right}").status in ("proved", "agrees")
    assert verify(f"{left} = {wrong}").status == "refuted"
