"""The exact core that the methods of proof end in: facts about numbers, and their normal form."""

from symbolic.normal.expansion import Expander
from symbolic.normal.facts import Facts
from symbolic.normal.premises import is_about, premises, under
from symbolic.normal.products import Powers, Product, multiplied_out, product

__all__ = [
    "Expander",
    "Facts",
    "Powers",
    "Product",
    "is_about",
    "multiplied_out",
    "premises",
    "product",
    "under",
]
