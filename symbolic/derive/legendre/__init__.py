"""Legendre transforms: a convex function described by its slopes."""

from symbolic.derive.legendre.transform import Transform, legendre

__all__ = ["Transform", "legendre"]
