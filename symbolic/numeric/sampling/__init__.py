"""Seeded points that meet a claim's assumptions."""

from symbolic.numeric.draws.regions import Region, Style, complexity
from symbolic.numeric.draws.sample import Cell, Sample
from symbolic.numeric.sampling.sampler import Sampler, points

__all__ = ["Cell", "Region", "Sample", "Sampler", "Style", "complexity", "points"]
