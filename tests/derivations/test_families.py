from random import Random

import pytest

from derivations import bernoulli, categorical, exponential_family, gaussian, ising, legendre


def statuses(derivation, role):
    return [step.verdict.status for step in derivation.steps if step.role == role]


@pytest.mark.parametrize(
    ("module", "slips"),
    [(categorical, 1), (exponential_family, 0), (gaussian, 2), (legendre, 0)],
)
def test_the_steps_are_proved_and_the_slips_refuted(module, slips):
    derivation = module.derive()
    claims = statuses(derivation, "claim")
    assert set(claims) <= {"proved", "agrees"}
    assert claims.count("proved") >= 0.9 * len(claims)
    assert statuses(derivation, "slip") == ["refuted"] * slips


@pytest.mark.parametrize(
    ("module", "label", "piece"),
    [
        (bernoulli, "bernoulli-entropy", r"p \log p"),
        (ising, "ising-partition", r"\cosh(h_1 + h_2)"),
    ],
)
def test_a_variant_proves_the_card_formula(module, label, piece):
    derivation = module.derive(**module.vary(Random(1)))
    (card,) = (step for step in derivation.steps if step.label == label)
    assert piece in card.latex
    assert set(statuses(derivation, "claim")) == {"proved"}
