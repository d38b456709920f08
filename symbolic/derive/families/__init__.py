"""Exponential families: everything that follows from a statistic, a support and a base measure."""

from symbolic.derive.families.family import ExponentialFamily

__all__ = ["ExponentialFamily"]
