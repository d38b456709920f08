"""The search for a counterexample, and the readings under which one would show a mistake."""

from symbolic.proof.search.findings import verdict_of
from symbolic.proof.search.readings import fixed, with_dependence, with_wider_summands
from symbolic.proof.search.search import Search
from symbolic.proof.search.unknowns import doubt, imaginary, misfit

__all__ = [
    "Search",
    "doubt",
    "fixed",
    "imaginary",
    "misfit",
    "verdict_of",
    "with_dependence",
    "with_wider_summands",
]
