"""`chalkproof derive`: one derivation or the whole library."""

import argparse
from importlib import import_module
from pathlib import Path

from symbolic.cli import library
from symbolic.cli.output import FINE, REFUTED, add_format, add_output, complain, emit, with_progress
from symbolic.derive.steps import RefutedStepError
from symbolic.publish.derivations import json
from symbolic.publish.verdicts import as_json

_ENDINGS = {"text": "txt", "json": "json", "latex": "tex", "markdown": "md"}


def configure(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("name", nargs="?", metavar="NAME | FILE.py")
    subject.add_argument("--list", action="store_true", help="name the library's derivations")
    subject.add_argument("--all", action="store_true", help="derive them all; -o names a folder")
    add_format(parser, *_ENDINGS)
    add_output(parser)


def run(options: argparse.Namespace) -> int:
    if options.list:
        emit("".join(f"{name:20}{library.summary(name)}\n" for name in library.names()))
        return FINE
    names = library.names() if options.all else [options.name]
    try:
        made = {name: library.load(name) for name in with_progress(names, len(names))}
    except RefutedStepError as error:
        complain(str(error))
        return REFUTED
    format, output = options.format, options.output
    render = import_module(f"symbolic.publish.derivations.{format}").render
    if options.all and output:
        for name, derivation in made.items():
            emit(render(derivation), format, output / f"{name}.{_ENDINGS[format]}")
    elif options.all and format == "json":
        emit(as_json([{"name": name, **json.record(d)} for name, d in made.items()]), format)
    else:
        emit("\n".join(map(render, made.values())), format, output, map(Path, names))
    return FINE
