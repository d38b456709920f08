"""The one place that sets FLINT's precision, for every floor of the package."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from flint import ctx

_LOCK = RLock()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Work with `bits` bits. FLINT's precision is process-wide, so threads take turns.

    >>> from flint import arb
    >>> with precision(100):
    ...     arb.pi().rel_accuracy_bits() > 90
    True
    """
    with _LOCK:
        before, ctx.prec = ctx.prec, bits
        try:
            yield
        finally:
            ctx.prec = before
