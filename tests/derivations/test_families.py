from random import Random

import pytest

from derivations import bernoulli, ising


def statuses(derivation, role):
    return [step.verdict.status for step in derivation.steps if step.role == role]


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
