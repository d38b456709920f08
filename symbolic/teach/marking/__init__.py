"""Marking a student's working: the first line that does not follow, and why."""

from symbolic.teach.marking.marker import mark
from symbolic.teach.marking.results import Mark, Marking

__all__ = ["Mark", "Marking", "mark"]
