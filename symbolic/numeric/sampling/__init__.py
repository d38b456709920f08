"""Seeded points that meet a claim's assumptions."""

from symbolic.numeric.draws.regions import Region, Style, complexity
from symbolic.numeric.draws.sample import Cell, Sample
from symbolic.numeric.sampling.sampler import Sampler, orderings, points, simple_values

__all__ = [
    "Cell",
    "Region",
    "Sample",
    "Sampler",
    "Style",
    "complexity",
    "orderings",
    "points",
    "simple_values",
]
