"""From atoms to terms, by recursive descent. `arithmetic.Reader` calls on the other modules."""

from symbolic.notation.reader.arithmetic import Reader

__all__ = ["Reader"]
