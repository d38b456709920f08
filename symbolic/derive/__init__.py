"""Deriving: derivations, optimisation, exponential families and Legendre transforms."""
