"""Integrals in any dimension: the Gaussian one on R^d and Dirichlet's on the simplex."""

from symbolic.proof.multiple.integrals import closed_form, prove
from symbolic.proof.multiple.logarithms import logarithm

__all__ = ["closed_form", "logarithm", "prove"]
