"""Claims about vectors and matrices, proved for every size."""

from symbolic.proof.matrices.method import applies, canonical, prove, rewritten

__all__ = ["applies", "canonical", "prove", "rewritten"]
