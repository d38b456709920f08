"""Edits that undo a slip of the pen."""

from symbolic.notes.repair.search import Repair, edited, repair

__all__ = ["Repair", "edited", "repair"]
