"""`chalkproof derive`: one derivation or the whole library."""

import argparse
from pathlib import Path

from symbolic.cli import library
from symbolic.cli.output import (
    FINE,
    REFUTED,
    UNUSABLE,
    add_format,
    add_output,
    complain,
    emit,
    with_progress,
    write,
)
from symbolic.derive.derivation import Derivation
from symbolic.derive.figures import Figure
from symbolic.derive.steps import RefutedStepError
from symbolic.publish.derivations import ENDINGS, json, latex, writer
from symbolic.publish.verdicts import as_json
from symbolic.terms import ChalkproofError


def configure(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("name", nargs="?", metavar="NAME | FILE.py")
    subject.add_argument("--list", action="store_true", help="name the library's derivations")
    subject.add_argument("--all", action="store_true", help="derive them all; -o names a folder")
    add_format(parser, *ENDINGS)
    parser.add_argument("--standalone", action="store_true", help="in LaTeX, a whole document")
    add_output(parser)


def run(options: argparse.Namespace) -> int:
    if options.list:
        rows = (f"{name:20}{library.summary(name)}\n" for name in library.names())
        emit("".join(rows), "text", options.output)
        return FINE
    format, folder = options.format, options.output if options.all else None
    if options.standalone and format != "latex":
        raise ChalkproofError("--standalone goes with --format latex")
    if options.all and not folder and format in ("html", "ipynb"):
        raise ChalkproofError(f"--all in {format} makes several files: name a folder with -o")
    names = library.names() if options.all else [options.name]
    made, status = {}, FINE
    for name in with_progress(names, len(names)):
        try:
            made[name] = library.load(name)
        except ChalkproofError as error:
            complain(f"{name}: {error}" if options.all else str(error))
            status = max(status, REFUTED if isinstance(error, RefutedStepError) else UNUSABLE)
    if not made:
        return status
    if folder:
        for name, derivation in made.items():
            _publish([derivation], folder / f"{name}.{ENDINGS[format]}", options)
        if format == "html":
            emit(writer(format).index(made), format, folder / "index.html")
    elif options.all and format == "json":
        emit(as_json([{"name": name, **json.record(d)} for name, d in made.items()]), format)
    else:
        _publish([*made.values()], options.output, options)
    return status


def _publish(derivations: list[Derivation], path: Path | None, options: argparse.Namespace) -> None:
    inputs = [Path(options.name)] if options.name else []
    if not options.standalone:
        emit(
            "\n".join(map(writer(options.format).render, derivations)), options.format, path, inputs
        )
        return
    emit(latex.document(derivations, path.stem if path else ""), "latex", path, inputs)
    if path:
        for name, picture in latex.pictures(derivations, path.stem):
            write(path.with_name(name), picture, inputs)
    elif any(isinstance(item, Figure) for d in derivations for item in d.items):
        complain("figures are files of their own, so they are left out; -o writes them too")
