"""Every relation, restated as comparisons of two values, which the search and the methods decide.

A module is imported only when a claim has its notation.
"""

from symbolic.proof.relations.restating import restated
from symbolic.proof.relations.signs import with_choices

__all__ = ["restated", "with_choices"]
