from symbolic.notation import parse
from symbolic.terms import (
    ONE,
    ZERO,
    Symbol,
    binder_ends,
    bottom_up,
    combined,
    has,
    has_binder,
    has_chance,
    minus,
    op_of,
    size,
    times,
    walk,
)

x, n = Symbol("x"), Symbol("n")
SUM = parse(r"\sum_{k=1}^n k")


def test_only_operations_and_binders_have_an_op():
    assert [op_of(term) for term in (SUM, x + 1, x, ONE)] == ["sum", "add", "", ""]


def test_several_terms_are_walked_and_counted_in_turn():
    assert list(walk(x + 1, n)) == [x + 1, x, ONE, n]
    assert size(x + 1, n) == 4


def test_what_stands_deep_in_a_term_is_found():
    assert has_binder(1 / SUM) and not has_binder(1 / x)
    assert has_chance(parse(r"1 + \mathbb{E}[X]")) and not has_chance(SUM)
    assert has(["div"], x, 1 / x) and not has(["div"], x, SUM)
    assert binder_ends(x, 1 / SUM) == [ONE, n]


def test_a_written_zero_absorbs_factors_and_signs():
    assert times(x, ZERO) == minus(ZERO) == ZERO
    assert (times(x, n), minus(x)) == (x * n, -x)


def test_parts_combine_as_their_binder_would():
    assert combined(SUM, [x, n]) == x + n
    assert combined(parse(r"\prod_{k=1}^n k"), [x, n]) == x * n


def test_a_rule_sees_rewritten_operands():
    assert bottom_up(-(x + 1), lambda node: node.args[0] if node.args else node) == x
