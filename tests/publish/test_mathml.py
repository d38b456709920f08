import pytest

from symbolic.publish.pages.mathml import formula


@pytest.mark.parametrize(
    ("source", "part"),
    [
        (r"(\det A)", "<mi>det</mi><mspace"),
        (r"\left(\sum_{j=1}^n x_j\right)", "<munderover>"),
        (r"\lim_{p \to 0} p", "<munder>"),
        (r"e^{a + b}", '<mo lspace="0" rspace="0">+</mo>'),
        (r"\Sigma", 'mathvariant="normal"'),
        (r"x = -1", '<mo form="prefix">−</mo>'),
    ],
)
def test_formulas_are_set_as_tex_sets_them(source, part):
    assert part in formula(source, display=True)
