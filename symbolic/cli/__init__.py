"""The `chalkproof` command. Each verb is a module with `configure(parser)` and `run(options)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from symbolic.cli.output import UNUSABLE, complain
from symbolic.terms import ChalkproofError

VERBS = {
    "check": "proofread the formulas in notes",
    "verify": "decide a claim",
    "eval": "compute a value to any number of digits",
    "derive": "print a derivation, every step verified",
    "solve": "minimise or maximise under constraints",
    "worksheet": "make exercises from a derivation",
    "mark": "find the first wrong line in a student's working",
}
_SHORT_OPTIONS = ("-", "-h", "-o", "-j")
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 nothing refuted, 1 something refuted, 2 the call or an input is unusable."""
    try:
        options = _options(sys.argv[1:] if arguments is None else arguments)
        return int(options.run(options))
    except BrokenPipeError:
        # Python would otherwise complain of the closed pipe once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (ChalkproofError, OSError) as error:
        complain(str(error))
        return UNUSABLE
    except KeyboardInterrupt:
        return _INTERRUPTED


def _options(arguments: Sequence[str]) -> argparse.Namespace:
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
    return parser.parse_args([*map(_unlike_an_option, arguments)])


def _unlike_an_option(argument: str) -> str:
    """argparse takes `-x^2` for an option, unless it holds a space."""
    is_formula = argument[:1] == "-" and argument[1:2] != "-" and argument not in _SHORT_OPTIONS
    return f" {argument}" if is_formula and not argument[1:].isdigit() else argument
