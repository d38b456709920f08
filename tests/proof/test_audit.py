"""With one rule broken the prover proves a false claim, and the audit withdraws that proof."""

import re
import sys
from pathlib import Path

import pytest

import symbolic
from symbolic import verify
from symbolic.normal.functions import powers
from symbolic.proof.calculus.ground import Ground
from symbolic.proof.probability.independence import Independences
from symbolic.terms import FUNCTIONS, apply
from symbolic.terms.calculus import Differentiator


def wrong_derivative_of_cosine(patch):
    row = FUNCTIONS["cos"]._replace(partials=lambda x: (apply("sin", x),))
    patch.setitem(FUNCTIONS, "cos", row)


def wrong_sign_in_powers(patch):
    rule = Differentiator.of_power
    patch.setattr(Differentiator, "of_power", lambda *args: -rule(*args))


def forgotten_absolute_value(patch):
    patch.setattr(powers, "_absolute_of", lambda field, factor: field.lift(factor))


def forgotten_parity(patch):
    patch.setattr(powers, "_alternating_of", lambda field, exponent: field.one)


def forgotten_convergence(patch):
    patch.setattr(Ground, "converges_only_if", lambda *_: None)


def everything_independent(patch):
    patch.setattr(Independences, "hold", lambda *_: True)


PAIRWISE = [r"X \perp Y", r"Y \perp Z", r"X \perp Z"]
BROKEN = [
    (wrong_derivative_of_cosine, r"\frac{d}{dx} \cos x = \sin x", []),
    (wrong_derivative_of_cosine, r"\int \sin x \, dx = \cos x + C", []),
    (wrong_sign_in_powers, r"\frac{d}{dx} (1 + x)^{-1} = \frac{1}{(1 + x)^2}", []),
    (forgotten_absolute_value, r"\sqrt{x^2} = x", []),
    (forgotten_absolute_value, r"\sqrt{x^2 + 200x + 10000} = x + 100", []),
    (forgotten_parity, r"\cos \pi n = 1", [r"n \in \mathbb{N}"]),
    (forgotten_convergence, r"\int_0^\infty e^{-(s + 3)t} dt = \frac{1}{s + 3}", ["s > -5"]),
    (everything_independent, "E[XYZ] = E[X] E[Y] E[Z]", PAIRWISE),
]


@pytest.mark.parametrize(("break_rule", "claim", "assume"), BROKEN)
def test_the_audit_withdraws_a_false_proof(break_rule, claim, assume, monkeypatch, faults):
    break_rule(monkeypatch)
    verdict = verify(claim, assume=assume)
    assert verdict.status in ("refuted", "unchecked")
    assert "the audit withdrew a proof" in verdict.reason
    assert faults.pop()
    monkeypatch.setattr(sys.modules["symbolic.proof.decide"], "objection", lambda *_: None)
    assert verify(claim, assume=assume).status == "proved"


@pytest.mark.parametrize(
    ("claim", "assume", "line"),
    [
        ("|x| = x", ["x > 1"], "given that x > 0"),
        (r"\int_0^\infty e^{-a t} dt = 1/a", ["a > 0"], "given that"),
        ("(AB)^T = B^T A^T", [], "multiplied out"),
        (r"\mathrm{Var}(2X) = 4 \mathrm{Var}(X)", [], "as means"),
        (r"\sum_{i=1}^n 2 x_i = 2 \sum_{j=1}^n x_j", [], r"\sum"),
    ],
)
def test_a_proof_gives_its_steps_and_premises(claim, assume, line, chalkproof):
    options = [part for condition in assume for part in ("--assume", condition)]
    assert line in chalkproof("verify", claim, "--show-proof", *options).out.partition("\n")[2]


def test_a_mean_moves_with_the_parameter_of_its_law():
    law = r"X \sim \mathcal{N}(\theta, 1)"
    assert verify(r"\frac{d}{d\theta} E[X] = 1", assume=law).status == "proved"
    assert verify(r"\frac{d}{d\theta} E[X] = 0", assume=law).status == "refuted"
    assert verify(r"\frac{d}{dm} E[X] = 0", assume="E[X] = m").status == "unchecked"


def test_only_proof_makes_a_proved():
    source = Path(symbolic.__file__).parent
    making = re.compile(r"(Verdict\(\s*|status=)Status\.PROVED")
    makers = (path for path in source.rglob("*.py") if making.search(path.read_text("utf-8")))
    assert {path.relative_to(source).parts[0] for path in makers} == {"proof"}
