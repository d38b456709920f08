import pytest
from flint import ctx

from symbolic.notation import latex, read_claims
from symbolic.proof import Effort, decide, decide_written, methods
from symbolic.terms import LimitError, UnsatisfiableError


def verdict(text, *assume, let=(), effort=Effort.RULES):
    return decide_written(read_claims(text, assume, let), effort)


@pytest.mark.parametrize(
    "assume",
    [
        ["x > 1", "x < 0"],
        ["x^2 < 0"],
        ["x < y", "y < x"],
        ["x = 1", "x = 2"],
        [r"x \in \mathbb{N}", "x < 1"],
        [r"x \in \mathbb{Z}", "0 < x < 1"],
    ],
)
def test_assumptions_that_nothing_meets_are_an_error(assume):
    with pytest.raises(UnsatisfiableError):
        verdict("x + 1 = 1 + x", *assume)


def test_a_verdict_carries_the_condition_of_the_narrower_side():
    assert str(verdict(r"\log x^2 = 2 \log x")) == "proved where x > 0 (normal form)"
    assert verdict(r"\log x^2 = 2 \log x", "x > 0").conditions == ()


def test_a_chain_keeps_the_conditions_of_every_link():
    found = verdict(r"x = (\sqrt{x})^2 = |x|")
    assert found.status == "proved"
    assert [latex(condition) for condition in found.conditions] == [r"x \ge 0"]
    assert verdict("x = |x|").status == "refuted"


def test_a_positive_definite_matrix_needs_no_condition_to_be_inverted():
    found = verdict(r"\nabla_S \log\det S = S^{-1}", r"S \in \mathbb{R}^{d \times d}", r"S \succ 0")
    assert (found.status, found.conditions) == ("proved", ())


def test_a_chain_is_as_strong_as_its_weakest_link():
    assert verdict("x + x = 2x = 3x").status == "refuted"


def test_less_effort_gives_up_proofs_and_then_needles():
    assert verdict("x + x = 2x", effort=Effort.SEARCH).status == "agrees"
    needle = r"\min(x, 10^6) = x"
    assert verdict(needle, effort=Effort.GLANCE).status == "agrees"
    assert verdict(needle, effort=Effort.SEARCH).status == "refuted"


def test_a_fault_inside_costs_only_its_claim(monkeypatch, faults):
    monkeypatch.setattr(methods, "prove", lambda claim: [][0])
    found = verdict("x + x = 2x")
    assert found.status == "unchecked"
    assert "IndexError" in found.reason
    assert faults.pop().exc_info[0] is IndexError


def test_a_method_that_crashes_is_a_fault_and_the_search_goes_on(monkeypatch, faults):
    monkeypatch.setattr("symbolic.proof.inequalities.prove", lambda claim: [][0])
    assert verdict(r"x^2 \ge 0").status == "agrees"
    assert faults.pop().exc_info[0] is IndexError


def test_a_time_limit_only_weakens_a_proof_and_is_reported(monkeypatch):
    def too_slow(claim):
        raise LimitError("out of time")

    monkeypatch.setattr(methods, "prove", lambda claim: None)
    monkeypatch.setattr(methods, "prove_with_sympy", too_slow)
    found = verdict("x + x = 2x", effort=Effort.FULL)
    assert (found.status, found.cut_short) == ("agrees", True)
    assert "time limit" in found.reason


def test_runs_repeat_and_leave_the_precision_alone():
    before = ctx.prec
    (claim,) = read_claims(r"x \log x \ge -0.3678")
    assert str(decide(claim, Effort.SEARCH)) == str(decide(claim, Effort.SEARCH))
    assert ctx.prec == before


def test_a_verdict_displays_in_a_notebook():
    shown = verdict("(a + b)^2 = a^2 + b^2")._repr_markdown_()
    assert shown.startswith("$$(a + b)^2 = a^2 + b^2$$")
    assert "**refuted**: at $a$ = 1, $b$ = 1" in shown


def test_a_kernel_is_proportional_to_its_density_as_a_function_of_the_point():
    link = r"\exp(-n (t - m)^2 / (@ s^2)) \propto \mathcal{N}(t; m, s^2/n)"
    assert verdict(link.replace("@", "2"), "n > 0", "s > 0").status in ("proved", "agrees")
    assert verdict(link.replace("@", "3"), "n > 0", "s > 0").status not in ("proved", "agrees")
