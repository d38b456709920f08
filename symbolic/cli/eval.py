"""`chalkproof eval`: the number alone."""

import argparse

from symbolic.api import evaluate
from symbolic.cli.output import FINE, add_repeated, emit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", type=str.strip, help="in LaTeX")
    add_repeated(parser, "--let", "DEFINITION", "such as 'n = 100'; may be repeated")
    parser.add_argument("--digits", type=int, default=15, metavar="N", help="15 unless given")


def run(options: argparse.Namespace) -> int:
    emit(evaluate(options.expression, let=options.let, digits=options.digits) + "\n", "number")
    return FINE
