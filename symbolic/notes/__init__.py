"""Proofreading: files become formulas, their links become claims, and verdicts become findings."""
