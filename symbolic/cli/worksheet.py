"""`chalkproof worksheet`: sheets for students, and the key apart."""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from symbolic.cli import library
from symbolic.cli.output import FINE, add_format, add_output, emit
from symbolic.publish import worksheets
from symbolic.teach.worksheet import Worksheet, variants


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME | FILE.py")
    parser.add_argument("--variants", type=positive, default=1, metavar="N")
    add_worksheet_choices(parser)
    parser.add_argument("--key", action="store_true", help="print the key instead of the sheet")
    add_format(parser, *worksheets.FORMATS)
    add_output(parser)
    parser.epilog = "With -o sheet.tex, the key goes to sheet-key.tex."


def add_worksheet_choices(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="S")
    parser.add_argument(
        "--blank",
        type=positive,
        action="append",
        default=[],
        metavar="STEP",
        help="leave this step blank, counting from 1; may be repeated",
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


def sheets(name: str, options: argparse.Namespace) -> Iterator[Worksheet]:
    return variants(*library.recipe(name), blanks=options.blank, seed=options.seed)


def run(options: argparse.Namespace) -> int:
    made = list(islice(sheets(options.name, options), options.variants))
    format, path, inputs = options.format, options.output, [Path(options.name)]
    key = worksheets.render(made, format, key=True)  # first, so no sheet is left by an old key
    emit(key if options.key else worksheets.render(made, format, key=False), format, path, inputs)
    if path and path.is_file() and not options.key:
        emit(key, format, path.with_stem(f"{path.stem}-key"), inputs)
    return FINE
