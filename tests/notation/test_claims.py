"""Claims read together with their assumptions and definitions."""

import pytest

from symbolic.notation import (
    Context,
    claim_readings,
    infer_context,
    latex,
    parse,
    read_claims,
    read_terms,
)
from symbolic.terms import Call, Symbol, UnreadableError


def sides(text, assume=(), let=()):
    (claim,) = read_claims(text, assume, let)
    return claim.left, claim.right


def test_a_chain_gives_one_claim_for_each_link():
    first, second = read_claims(r"a \le b = c.", assume="a > 0")
    assert (first.relation, second.relation, first.right) == ("<=", "=", second.left)
    assert first.scope.assumptions == (parse("a > 0"),)


def test_a_name_that_also_stands_alone_is_a_factor():
    assert sides("f(x + y) = fx + fy")[0] == parse(r"f \cdot (x + y)")
    assert isinstance(sides("f(x + y) = f(x) + f(y)")[0], Call)


def test_a_defined_function_is_called_even_where_it_stands_alone():
    assert isinstance(sides(r"Z(b + 1) = Z", let=["Z(b) = b^2"])[0], Call)


def test_a_constant_that_is_assumed_or_defined_is_a_letter():
    assert sides(r"\pi = 1", assume=[r"0 < \pi < 1"])[0] == Symbol(r"\pi")
    assert sides("e = 1", let=["e = a - b"])[0] == Symbol("e")
    assert sides(r"\pi = 1", assume=[r"x < \pi"])[0] != Symbol(r"\pi")


def test_a_subscript_is_an_index_once_anything_counts_with_it():
    index = parse("p_c", Context(indices=frozenset("c")))
    assert sides("p_c = 1", assume=[r"\sum_c p_c = 1"])[0] == index
    assert sides("p_c = 1", assume=[r"c \in \mathbb{N}"])[0] == index
    assert sides("p_c = 1", let=["p_a = 1/a"])[0] == index
    assert sides("p_c = 1")[0] == Symbol("p_{c}")


def test_a_raised_t_is_a_power_where_t_is_a_number():
    assert sides(r"g^T = \sum_{t=0}^T g^t")[0].op == "pow"
    assert sides("A^T = A")[0].op == "transpose"


def test_a_condition_after_the_claim_is_assumed():
    (claim,) = read_claims(r"|x| = x \quad \text{for } x > 0")
    assert claim.scope.assumptions == (parse("x > 0"),)


def test_a_prime_on_a_defined_name_is_its_derivative():
    (claim,) = read_claims("y' = 2x", let=["y = x^2"])
    assert claim.unfolded().left == parse(r"\frac{d}{dx} x^2")


def test_i_is_the_identity_only_among_matrices():
    assert sides(r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix} = I")[1].op == "identity"
    assert sides("I = A A^T")[0].op == "identity"
    assert sides("I = V/R")[0] == Symbol("I")
    assert parse("I_2", infer_context(["A^T = A", r"I_2 \approx 0.2"])).op == "index"


def test_a_one_with_an_event_under_it_is_an_indicator():
    assert sides(r"\mathbf{1}_A = P(A)")[0].op == "indicator"
    assert sides(r"\mathbf{1}_n = x")[0].op == "ones"


def test_a_word_that_is_defined_loses_its_usual_meaning():
    (claim,) = read_claims(r"\mathrm{KL}(a, b) = 0", let=[r"\operatorname{KL}(p, q) = p - q"])
    assert claim.unfolded().left == parse("a - b")


def test_defining_a_square_defines_its_root():
    (claim,) = read_claims("s^2 = s", let=["s^2 = a + b"])
    assert claim.unfolded()[:3] == (parse("a + b"), "=", parse(r"\sqrt{a + b}"))


def test_an_ambiguous_claim_has_rivals_and_a_conventional_one_has_none():
    assert [claim.left for (claim,) in claim_readings(r"\log 1/x = 0")][1:] == [parse(r"\log(1/x)")]
    assert len(list(claim_readings(r"\sum_i a_i + b = 0"))) == 1


def test_defining_a_moment_assumes_it_of_that_variable_alone():
    (claim,) = read_claims(r"\Var(2X) = 4", let=[r"\Var(X) = 1", r"E[X] = \mu"])
    assert claim.scope == ((parse(r"\Var(X) = 1"), parse(r"E[X] = \mu")), ())


def test_differentials_are_not_products():
    assert sides("dE = T dS")[0] == Symbol(r"\mathrm{d}E")
    assert sides("(c + d)x = cx + dx")[1] == parse(r"c x + d \cdot x")


def test_terms_that_are_already_read_settle_the_context():
    (_, term), _ = read_terms([parse("2f"), "f(x + 1)"])
    assert latex(term) == r"f \, (x + 1)"


def test_inference_passes_over_what_it_cannot_read():
    context = infer_context([r"\foo(", "(" * 500, r"\mathbf{x}^\top A^\top"])
    assert "A" in context.matrices


@pytest.mark.parametrize(
    ("text", "assume", "let", "cause"),
    [
        ("x + 1", [], [], "no relation"),
        ("x =", [], [], "missing"),
        ("", [], [], "empty"),
        ("x = 1", ["x + 1"], [], "not a condition"),
        ("x = 1", [r"x > \foo"], [], r"in x > \\foo"),
        ("x = 1", [], ["x > 1"], "name = value"),
        ("x = 1", [], ["x + y = 1"], "only a name"),
        (r"x = 1 \implies x^2 = 1", [], [], "not an argument"),
        (r"A \subset B", [], [], "subset"),
        (r"1,5 \cdot 2 = 3", [], [], "a list stands"),
        ("3/2 = 1,5", [], [], "not expected"),
    ],
)
def test_a_refusal_names_its_cause(text, assume, let, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_claims(text, assume, let)


def test_a_gradient_with_no_variable_needs_a_definition():
    (claim,) = read_claims(r"\nabla f = 2x", let=["f(x) = x^2"])
    assert claim.unfolded().left == parse(r"\frac{d}{dx} x^2")
    with pytest.raises(UnreadableError, match="what varies"):
        read_claims(r"\nabla f = 2x")


def test_a_raised_sign_may_mark_the_positive_or_negative_part():
    lefts = [claim.left for (claim,) in claim_readings("x^+ - x^- = x")]
    assert lefts == [parse("x^+ - x^-"), parse(r"\max(x, 0) - \max(-x, 0)")]


def test_a_digit_in_a_tight_bracket_is_an_argument():
    assert isinstance(parse("p(0)", infer_context(["p(0) = 2 p"])), Call)


def test_two_digits_are_one_index_on_a_sequence():
    (claim,) = read_claims("a_{12} = 24", let="a_n = 2n")
    assert claim.unfolded().left == parse(r"2 \cdot 12")
    assert [len(claim.left.args) for (claim,) in claim_readings("a_{12} = 24")] == [3, 2]


def test_a_usual_function_that_also_stands_alone_may_still_be_called():
    lefts = [claim.left for (claim,) in claim_readings("f(2x) = 2f")]
    assert [isinstance(left, Call) for left in lefts] == [False, True]


def test_a_digit_before_an_index_multiplies_it_beside_an_odd_index():
    assert len(sides("x_{2i} = x_{2i-1}")[0].args) == 2
    assert len(sides("x_{2i} = x_{2n}")[0].args) == 2
    assert len(sides("x_{2i} = x_{1i}")[0].args) == 3


def test_one_known_row_makes_transposes_of_the_others_beside_a_factor_t():
    context = infer_context(["E = T S", "w^T x", "H^T H"], base=Context(matrices=frozenset("w")))
    assert parse("H^T", context).op == "transpose"
