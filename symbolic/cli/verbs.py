"""Arguments to exit status. A verb is a module with `configure(parser)` and `run(options)`."""

import argparse
import os
import re
import sys
from importlib import import_module
from itertools import pairwise

from symbolic.cli.output import UNUSABLE, complain
from symbolic.terms.errors import explained

VERBS = {
    "check": "proofread the formulas in notes",
    "verify": "decide a claim",
    "eval": "compute a value to any number of digits",
    "derive": "print a derivation, every step verified",
    "solve": "minimise or maximise under constraints",
    "worksheet": "make exercises from a derivation",
    "mark": "find the first wrong line in a student's working",
}
_FORMULA = re.compile(r"-(?!-|(?:[ho]|j?\d*)$)")
_NO_FORMULA = ("", "-o", "--output", "--batch")  # follows these
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def run(arguments: list[str]) -> int:
    try:
        options = _options(arguments)
        return int(options.run(options))
    except BrokenPipeError:
        # Python would otherwise complain of the closed pipe once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:  # Python's own status, 1, would say that something was refuted
        complain(explained(error))
        return UNUSABLE


def _options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="chalkproof", description="Derive, proofread and teach the mathematics of a lecture."
    )
    if arguments[:1] == ["--version"]:
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=version("chalkproof"))
    verbs = parser.add_subparsers(title="verbs", metavar="VERB", required=True)
    for name, purpose in VERBS.items():
        verb = verbs.add_parser(name, help=purpose, description=purpose.capitalize() + ".")
        if name in arguments[:1]:  # only the verb in use is worth its imports
            module = import_module(f"symbolic.cli.{name}")
            module.configure(verb)
            verb.set_defaults(run=module.run)
    # argparse takes a formula such as -x^2 for an option, unless it holds a space.
    spaced = (
        f" {argument}" if _FORMULA.match(argument) and before not in _NO_FORMULA else argument
        for before, argument in pairwise(["", *arguments])
    )
    return parser.parse_args([*spaced])
