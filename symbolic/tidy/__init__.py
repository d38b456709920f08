"""Forms of a term for people to read.

`collect` gathers like parts and writes them in a textbook's order. `simplify` collects several
equal forms, from the normal form and from SymPy, and takes the one of least `clutter`. Neither is
a proof: a step that uses them is verified like any other.
"""

from symbolic.tidy.collecting import after_substitution, collect
from symbolic.tidy.conditions import balanced, readable
from symbolic.tidy.masks import SignedMask, runs_over_entries
from symbolic.tidy.score import clutter
from symbolic.tidy.simplifying import simplify

__all__ = [
    "SignedMask",
    "after_substitution",
    "balanced",
    "clutter",
    "collect",
    "readable",
    "runs_over_entries",
    "simplify",
]
