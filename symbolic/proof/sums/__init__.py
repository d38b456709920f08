"""Identities of indexed sums, products and integrals, proved for every size."""

from symbolic.proof.sums.method import canonical, prove, rewritten

__all__ = ["canonical", "prove", "rewritten"]
