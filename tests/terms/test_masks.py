import pickle

from symbolic.backends import algebra
from symbolic.notation import parse
from symbolic.terms import Dummy, Mask, Symbol, is_op, occurs, short_range, term_by_term, unknowns


def test_a_dummy_is_free_and_equals_no_written_symbol():
    dummy = Dummy("part")
    assert dummy != Symbol(dummy.name)
    assert (dummy + 1).free == (dummy,)
    assert occurs(dummy, dummy + 1)


def test_a_dummy_survives_another_process():
    dummy = Dummy("part", 3)
    assert pickle.loads(pickle.dumps(dummy)) == dummy
    assert algebra.forms(dummy + dummy) == [2 * dummy]


def test_a_second_mask_avoids_the_dummies_of_the_first():
    term, first = parse(r"\log x + \sin x"), Mask("part")
    once = first.hide(term, lambda part: is_op(part, "log"))
    second = Mask("part", once)
    twice = second.hide(once, lambda part: is_op(part, "sin"))
    assert len(twice.free) == 2
    assert first.restore(second.restore(twice)) == term


def test_a_short_sum_is_written_out_and_a_backward_one_is_not():
    total = parse(r"\sum_{k=1}^{2} a_k")
    assert term_by_term(total, short_range(total.limits, 2)) == parse("a_1 + a_2")
    assert short_range(parse(r"\sum_{k=3}^{1} k").limits, 9) is None


def test_an_entry_with_a_bound_index_is_no_unknown():
    assert unknowns(parse(r"x_1 + \sum_{i=1}^n m y_i")) == [*map(parse, ["x_1", "m", "n"])]
