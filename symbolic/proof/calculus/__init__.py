"""Proofs about integrals, series and limits: by rule where one applies, else by SymPy, checked."""

from symbolic.proof.calculus.method import prove_by_rule
from symbolic.proof.calculus.oracle import prove_with_sympy
from symbolic.proof.calculus.rules import closed_form

__all__ = ["closed_form", "prove_by_rule", "prove_with_sympy"]
