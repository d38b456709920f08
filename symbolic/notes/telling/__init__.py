"""Putting outcomes and suspicions into words, with their places and their edits."""

from symbolic.notes.telling.findings import doubted, finding, tightened
from symbolic.notes.telling.places import continued, note_at, pointer

__all__ = ["continued", "doubted", "finding", "note_at", "pointer", "tightened"]
