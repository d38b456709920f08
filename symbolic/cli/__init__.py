"""The `chalkproof` command."""

import atexit
import gc
import signal
import sys
from collections.abc import Sequence

_YOUNG_OBJECTS = 50_000  # between collections; at Python's 700 they take a tenth of a run


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 nothing refuted, 1 something refuted, 2 the call or an input is unusable.

    Without `arguments` it is the whole process, and leaves Ctrl-C to the system, which unlike
    Python can stop an import or compiled code at once. Workers end with their parent.
    """
    if arguments is None and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if arguments is None:
        gc.set_threshold(_YOUNG_OBJECTS)
        atexit.register(gc.freeze)  # which spares the exit a last collection
    from symbolic.cli.verbs import run

    return run(sys.argv[1:] if arguments is None else arguments)
