"""What can go wrong with a user's input. Each message stands alone."""


class ChalkproofError(ValueError):
    """The input cannot be used, and the message says why."""


class UnreadableError(ChalkproofError):
    """Notation that we do not read, at `span` of the text."""

    def __init__(self, message: str, span: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.span = span or (0, 0)


class UnsupportedError(ChalkproofError):
    """Sound mathematics that we cannot compute."""


class LimitError(UnsupportedError):
    """Input past one of the stated limits."""


class ShapeError(ChalkproofError):
    """Vectors or matrices whose sizes cannot fit."""


class UnsatisfiableError(ChalkproofError):
    """Assumptions that nothing meets."""


def explained(error: Exception) -> str:
    """What to tell the user of any error, our own faults included.

    >>> explained(KeyError("x"))
    "Chalkproof failed here (KeyError: 'x')"
    """
    if isinstance(error, ChalkproofError | OSError):
        return str(error)
    if isinstance(error, MemoryError | RecursionError):
        return "this is too large or too deeply nested to work out"
    note_fault(error)
    return f"Chalkproof failed here ({type(error).__name__}: {error})"


def note_fault(fault: Exception | str) -> None:
    """Logs a fault of ours that was survived. Users see it at the DEBUG level, and tests fail."""
    import logging  # slow to load, and seldom needed

    cause = fault if isinstance(fault, Exception) else None
    logging.getLogger("symbolic").debug("%s", fault, exc_info=cause)
