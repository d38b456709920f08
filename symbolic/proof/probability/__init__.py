"""Proofs about expectations, probabilities and entropies. They take every moment used to exist."""

from symbolic.proof.probability.method import prove

__all__ = ["prove"]
