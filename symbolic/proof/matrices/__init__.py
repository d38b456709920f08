"""Claims about vectors and matrices, proved for every size."""

from symbolic.proof.matrices.method import canonical, prove

__all__ = ["canonical", "prove"]
