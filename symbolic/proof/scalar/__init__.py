"""Claims about numbers, proved by the normal form."""

from symbolic.proof.scalar.identities import conditions, prove

__all__ = ["conditions", "prove"]
