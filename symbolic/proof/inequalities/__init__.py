"""Proofs of inequalities, one module a method."""

from symbolic.proof.inequalities.methods import convex, holds, prove

__all__ = ["convex", "holds", "prove"]
