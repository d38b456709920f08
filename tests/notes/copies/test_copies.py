import random

import pytest

from symbolic.documents import parse_document
from symbolic.notes import copies
from symbolic.notes.proofread import remembered


def suspected(*formulas):
    notes = "\n\n".join(text if "$" in text else f"$${text}$$" for text in formulas)
    return list(copies.suspicions(remembered(parse_document(notes, "markdown", "notes.md"))))


def told(found):
    return found.kind.name, found.passage.formula.text[slice(*found.span)], found.replacement


@pytest.mark.parametrize(
    ("formula", "part", "replacement"),
    [
        (r"v = (w_1, w_2, w_2, \dots, w_n)", "2", "3"),
        (r"v = (w_1, w_2, w_7, w_4, w_5)", "7", "3"),
        (r"v = (w_1, u_2, \dots, w_n)", "u", "w"),
        (r"r = w_1^2 + w_2 + \dots + w_n^2", "w_2", None),
        (r"s = c_1 w_1 + c_2 w_2 + \dots + c_n w_m", "m", None),
        (r"s = c_1 w_1 + \dots + c_n w_m", "m", None),
        (r"s = c_1 w_{t} + \dots + c_q w_{t-q}", "t", None),
        (r"h = g_x(p) \, dx + g_y(p) \, dy + g_z(p) \, dy", "y", None),
        (r"g = \begin{pmatrix} h(w_1) \\ h(w_1) \end{pmatrix}", "h(w_1)", None),
        (r"q_1 = 4, \quad q_2 = 9, \quad q_2 = 7", "2", "3"),
        (r"M = \begin{pmatrix} m_{11} & m_{12} & m_{13} & m_{14} \\"
         r" m_{21} & m_{22} & m_{13} & m_{24} \end{pmatrix}", "1", "2"),
        (r"V_a = \sum_k (a_k - \bar a)^2 \\ V_b = \sum_k (b_k - \bar a)^2", r"\bar a", None),
    ],
)  # fmt: skip
def test_a_break_in_a_pattern_is_underlined(formula, part, replacement):
    assert [told(found) for found in suspected(formula)] == [("pattern", part, replacement)]


@pytest.mark.parametrize(
    "formula",
    [
        r"p = a_0 + a_1 x + a_2 x^2 + \dots + a_n x^n",
        r"p = a_0 x^n + a_1 x^{n-1} + \dots + a_n x^0",
        r"v = (w_1, \dots, w_{i-1}, u_i, w_{i+1}, \dots, w_n)",
        r"v = (w_1, w_2, \dots, w_n, u_{n+1})",
        r"v = (w_1, w_2, w_4)",
        r"G = \{(u_1, w_1), \dots, (u_m, w_n)\}",
        r"v = (m_{11}, m_{12}, \dots, m_{kn})",
        r"s = 1 + 2^2 + 3^2 + \dots + n^2",
        r"s = f(0) + 4 f(2) + 2 f(4) + 4 f(6) + f(8)",
        r"s = w_2 w_3 h_1 + w_1 w_3 h_2 + w_1 w_2 h_3",
        r"s = f_x(x_0, y_0) (x - x_0) + f_y(x_0, y_0) (y - y_0)",
        r"s = m_{11} w_1 + m_{12} w_2 + m_{13} w_3",
        r"s = w_1 w_2 + w_2 w_3 + w_3 w_4 + w_4 w_1",
    ],
)
def test_a_right_pattern_raises_nothing(formula):
    assert not suspected(formula)


def test_any_one_wrong_index_inside_a_list_is_found():
    rng = random.Random(1)
    for _ in range(30):
        shape = rng.choice(["w_{K}", "c_{K} w_{K}^2", r"\frac{g(w_{K})}{h}", r"e^{-b_{K} t}"])
        joint, count = rng.choice([", ", " + "]), rng.randint(4, 8)
        members = [shape.replace("K", str(k + 1)) for k in range(count)]
        assert not suspected(f"s = ({joint.join(members)})")
        at = rng.randrange(1, count - 1)
        members[at] = shape.replace("K", "9", 1).replace("K", str(at + 1))
        (found,) = suspected(f"s = ({joint.join(members)})")
        assert told(found) == ("pattern", "9", str(at + 1))


def test_a_theorem_is_held_against_its_proof():
    theorem = r"**Theorem.** $$R = \frac{a + b - 1}{\foo(a) + c}$$"
    proof = r"**Proof.** $$R = \frac{u}{v} = \frac{a + b - 2}{\foo(a) + c}$$"
    (found,) = suspected(theorem, proof)
    assert told(found) == ("restatement", "1", None)
    assert found.reason == "the proof arrives at this with 2 in place of 1"
    assert found.related[0][0].region.block == "proof"


def test_one_copy_is_outvoted_by_three():
    part = r"\log(1 + q w_k^2)"
    wrong = part.replace("+", "-")
    (found,) = suspected(f"A = {part}", f"B = 2 {part}", f"C > {wrong} + c", f"D < {part}")
    assert told(found) == ("restatement", "-", "+")


def test_a_running_index_is_lost():
    (found,) = suspected(r"E = \sum_k (u_k - c w_k)^2", r"0 = \sum_k 2 w_k (u_k - c w)")
    assert told(found)[:2] == ("restatement", "w")
    assert found.passage.number == 1


def test_a_replacement_is_not_offered_inside_a_macro():
    (found,) = suspected(r"\def\third{w_2} v = (w_1, w_2, \third, \dots, w_n)")
    assert found.replacement is None


def test_scrambled_formulas_are_underlined_within_their_text():
    rng = random.Random(2)
    vocabulary = r"w_1 w_2 u_{k} u^2 , , + - = \dots ( ) \frac{w}{2} \sum_k & \\ ' w \text{if}"
    words = vocabulary.split()
    for _ in range(40):
        base = [r"\begin{pmatrix}", *rng.choices(words, k=10), r"\end{pmatrix}"]
        base = rng.choices(words, k=12) + base * rng.randrange(2)
        edited = [[rng.choice(words), *base[1:]] for _ in range(6)]
        for words_of_one in edited[4:]:
            words_of_one[rng.randrange(12)] = rng.choice(words)
        for found in suspected(*map(" ".join, edited)):
            assert 0 <= found.span[0] < found.span[1] <= len(found.passage.formula.text)


def test_a_long_formula_is_quoted_with_another_number():
    (found,) = suspected(
        r"g''(t) = \frac{18 (3 t^4 - 7 t^2 + 1)}{(t^2 + 4)^3}",
        r"M \ge \sup_{t > 0} \left| \frac{16 (3 t^4 - 7 t^2 + 1)}{(t^2 + 4)^3} \right| + \epsilon",
    )
    assert found.kind.name == "restatement"
    assert {"16", "18"} <= set(found.reason.split())


@pytest.mark.parametrize(
    ("formulas", "part"),
    [
        ([r"m = \frac{1}{K} \sum_{j=1}^K w_j", r"v = \frac{1}{K} \sum_{j=1}^k u_j^2"], "k"),
        ([r"g = h(\mathbf{w}, t) + 1", r"r = \mathbf{w} + 2 h(w, t)"], "w"),
        ([r"g(u, v) = 3 h(u) + h(v)", r"g(u, v) = 3 h(u) + h(z)"], "z"),
        ([r"A = h(u, w_k) + 1", r"B = 2 h(z, w_k) - u"], "z"),
    ],
)
def test_a_stray_name_is_underlined(formulas, part):
    assert [told(found)[:2] for found in suspected(*formulas)] == [("stray-name", part)]


@pytest.mark.parametrize(
    "formulas",
    [
        [r"r_1 = \frac{-b + \sqrt{b^2 - 4ac}}{2a}", r"r_2 = \frac{-b - \sqrt{b^2 - 4ac}}{2a}"],
        [r"m = \frac{1}{n} \sum_{j=1}^n w_j", r"M = \frac{1}{N} \sum_{j=1}^N w_j"],
        [r"g = 2 A w - 2 b + c w", r"0 = 2 A \hat{w} - 2 b + c w"],
        [r"S = \sum_{n=1}^\infty \frac{1}{n^2}", r"T = \sum_{n=1}^\infty \frac{1}{n^3}"],
        [r"F(x, y, z) = x^2 + y^2 - z^2", r"F(x, y, z) = x^2 + y^2 + z^2"],
    ],
)  # fmt: skip
def test_a_variant_that_is_meant_raises_nothing(formulas):
    assert not suspected(*formulas)
