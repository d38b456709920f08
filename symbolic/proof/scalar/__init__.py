"""The exact core that other proof methods end in: facts about numbers, and their normal form."""

from symbolic.proof.scalar.facts import Facts
from symbolic.proof.scalar.identities import conditions, prove

__all__ = ["Facts", "conditions", "prove"]
