"""Where `notes` finds `described`."""

from symbolic.proof.verdict import described

__all__ = ["described"]
