"""Ways of writing a term and of taking it apart, which all that derives shares.

Equal forms come from the normal form of `proof.scalar`; the one shown is the least cluttered.
"""

from symbolic.derive.forms.choice import neat, tidy
from symbolic.derive.forms.conditions import balanced, readable
from symbolic.derive.forms.masks import Masks, runs_over_entries
from symbolic.derive.forms.polish import polished
from symbolic.derive.forms.reading import clutter

__all__ = [
    "Masks",
    "balanced",
    "clutter",
    "neat",
    "polished",
    "readable",
    "runs_over_entries",
    "tidy",
]
