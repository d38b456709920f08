"""Ways of writing a term and of taking it apart, which all that derives shares.

Equal forms come from the normal form of `proof.scalar`; the one shown is the least cluttered.
"""

from symbolic.derive.forms.choice import neat, tidy
from symbolic.derive.forms.conditions import balanced, interior, readable
from symbolic.derive.forms.masks import Masks, runs_over_entries
from symbolic.derive.forms.polish import polished
from symbolic.derive.forms.products import (
    Powers,
    merged,
    monomials,
    product,
    separated,
)
from symbolic.derive.forms.reading import (
    clutter,
    equation,
    matrix_of,
    mentions,
    put,
    signed,
    summands,
)

__all__ = [
    "Masks",
    "Powers",
    "balanced",
    "clutter",
    "equation",
    "interior",
    "matrix_of",
    "mentions",
    "merged",
    "monomials",
    "neat",
    "polished",
    "product",
    "put",
    "readable",
    "runs_over_entries",
    "separated",
    "signed",
    "summands",
    "tidy",
]
