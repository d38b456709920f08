"""Seeded points that meet a claim's assumptions."""

from symbolic.numeric.sampling.regions import Region, Style, complexity
from symbolic.numeric.sampling.sample import Cell, Sample
from symbolic.numeric.sampling.sampler import Sampler, points

__all__ = ["Cell", "Region", "Sample", "Sampler", "Style", "complexity", "points"]
