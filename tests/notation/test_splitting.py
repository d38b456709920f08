"""Whole formulas as statements."""

import pytest

from symbolic.notation import Context, parse, readings, split


def typed(text):
    return [[text[slice(*side.span)] for side in statement.sides] for statement in split(text)]


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        (r"a &= b \\ &\le c \; .", [["a", "b", "c"]]),
        (r"a &= b \\ c &= d", [["a", "b"], ["c", "d"]]),
        (r"a &= b \\ -c &= d", [["a", "b"], ["-c", "d"]]),
        (r"a &= b = \\ &= c", [["a", "b", "c"]]),
        (r"\begin{split} a &= b \\ &= c \end{split}", [["a", "b", "c"]]),
        (r"\begin{array}{rcl} a &=& b \\ c &=& d \end{array}", [["a", "b"], ["c", "d"]]),
        (r"a = b, \qquad c = d", [["a", "b"], ["c", "d"]]),
        (r"P(X = 1) = p", [["P(X = 1)", "p"]]),
        (
            r"\begin{cases} x & x > 0 \end{cases} = y",
            [[r"\begin{cases} x & x > 0 \end{cases}", "y"]],
        ),
        (r"\begin{cases} a = b \\ c = d \end{cases}", [["a", "b"], ["c", "d"]]),
        (r"X \perp Y \mid Z", [[r"X \perp Y \mid Z"]]),
        (r"= c", [["", "c"]]),
        (r"x, y > 0", [["x", "0"], ["y", "0"]]),
        (r"H_0: \; a = b", [["a", "b"]]),
        (r"a &= b && \text{by symmetry} \\ &= c \quad (\text{Jensen})", [["a", "b", "c"]]),
        (
            r"a &= b \\ c &= d, \quad t = 2 \\ e &= f",
            [["a", "b"], ["c", "d"], ["t", "2"], ["e", "f"]],
        ),
        (r"\text{odds ratio} = a", [[r"\text{odds ratio}", "a"]]),
    ],
)
def test_a_formula_splits_into_sides(text, sides):
    assert typed(text) == sides


@pytest.mark.parametrize("text", [r"a &= b \\ &\quad + c", r"a &= b + \\ & c", r"a &= b + \\ &+ c"])
def test_a_side_may_wrap_over_rows(text):
    (statement,) = split(text)
    assert statement.sides[1].term == parse("b + c")


@pytest.mark.parametrize(
    ("tail", "condition"),
    [
        (r"\quad \text{for all } x > 0", "x > 0"),
        (r"\text{ if $x > 0$}", "x > 0"),
        (r", \quad x, y > 0", "x > 0, y > 0"),
        (r", \; i = 1, \ldots, n", r"i \in \{1, \dots, n\}"),
        (r"\qquad (|x| < 1)", "|x| < 1"),
        (r"\quad \text{where} \quad b = 2", "b = 2"),
    ],
)
def test_conditions_stay_with_their_statement(tail, condition):
    (statement,) = split("a + 1 = b " + tail)
    assert [side.term for side in statement.conditions] == [parse(condition)]


def test_joints_and_marks_are_kept_and_a_label_changes_nothing():
    first, second = split(r"\label{eq:a} a := b \quad \Rightarrow \quad c \overset{(3)}{=} d")
    assert first.signs[0].defines and first.sides[0].term == parse("a")
    assert (second.joint, second.signs[0].note, second.signs[0].defines) == (
        "implies",
        "(3)",
        False,
    )


@pytest.mark.parametrize("bad", [r"\foo", "(b", "b^", r"\frac{b}"])
def test_one_unreadable_side_spoils_only_itself(bad):
    (statement,) = split(f"a = {bad} = c")
    assert [side.error is None for side in statement.sides] == [True, False, True]


def test_a_statement_can_be_read_again_in_another_context():
    (statement,) = split("a(x + 1) = 0")
    again = statement.read(Context(functions=frozenset("a")))
    assert [statement.sides[0].term, again.sides[0].term] == readings("a(x + 1)")


def test_a_chain_goes_on_past_an_aside():
    aside, chain = split(r"2a &= b, \quad t = 2 \\ &= c")
    assert [side.term for side in aside.sides] == [parse("t"), parse("2")]
    assert [side.term for side in chain.sides] == [parse("2a"), parse("b"), parse("c")]


def test_a_remark_that_closes_a_row_makes_no_aside_of_the_next():
    text = r"a &= b + c && \text{by this rule} \\ d &= e + f \\ &= g"
    assert typed(text) == [["a", "b + c"], ["d", "e + f", "g"]]
