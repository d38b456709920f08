"""Random finite probability spaces, on which expectations, probabilities and entropies are sums."""

from symbolic.numeric.chance.model import Model
from symbolic.numeric.chance.sample import RandomSample

__all__ = ["Model", "RandomSample"]
