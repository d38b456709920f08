"""Equations and their real solutions, for proofreading, marking and deriving alike.

`Solver` finds every solution of a system, with the moves that led to it and its side conditions.
`follows` decides whether equations imply a condition. `SolutionSet` compares two statements.
"""

from symbolic.solve.branches import Branch, Equation, Move
from symbolic.solve.comparison import Change, Comparison, SolutionSet
from symbolic.solve.consequence import alternatives, follows
from symbolic.solve.elimination import Solver, solutions

__all__ = [
    "Branch",
    "Change",
    "Comparison",
    "Equation",
    "Move",
    "SolutionSet",
    "Solver",
    "alternatives",
    "follows",
    "solutions",
]
