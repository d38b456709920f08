"""The search for a counterexample, and the readings under which one would show a mistake."""

from symbolic.proof.search.findings import verdict_of
from symbolic.proof.search.readings import with_dependence
from symbolic.proof.search.search import Search

__all__ = ["Search", "verdict_of", "with_dependence"]
