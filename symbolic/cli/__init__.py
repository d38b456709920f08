"""The `chalkproof` command. It imports the rest only once it has dealt with Ctrl-C."""

import atexit
import gc
import signal
import sys

_YOUNG_OBJECTS = 50_000  # between collections; at Python's 700 they take a tenth of a run


def main(arguments: list[str] | None = None) -> int:
    """Exit status: 0 nothing refuted, 1 something refuted, 2 the call or an input is unusable.

    Without `arguments` it is the whole process, and leaves Ctrl-C to the system, which unlike
    Python can stop an import or compiled code at once. Workers end with their parent.
    """
    if arguments is None:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        gc.set_threshold(_YOUNG_OBJECTS)
        atexit.register(gc.freeze)  # which spares the exit a last collection
        arguments = sys.argv[1:]
    from symbolic.cli.verbs import run

    return run(arguments)
