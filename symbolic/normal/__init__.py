"""The exact core that the methods of proof end in: facts about numbers, and their normal form."""

from symbolic.normal.facts import Facts

__all__ = ["Facts"]
