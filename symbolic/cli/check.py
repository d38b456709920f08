"""`chalkproof check`: files and folders of notes."""

import argparse
from importlib import import_module
from pathlib import Path

from symbolic.cli.output import (
    FINE,
    REFUTED,
    UNUSABLE,
    add_format,
    add_output,
    complain,
    emit,
    with_progress,
)
from symbolic.notes.finding import TRUSTED
from symbolic.notes.pool import usable_cores
from symbolic.notes.report import check
from symbolic.proof import Status
from symbolic.publish.findings import text

_SHOWABLE = *map(str, Status), TRUSTED


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="notes, folders, zips, or - for standard input"
    )
    parser.add_argument(
        "--stdin-filename", metavar="PATH", help="read standard input as if it were this file"
    )
    add_format(parser, "text", "json", "github", "sarif", "html")
    add_output(parser)
    parser.add_argument(
        "--show",
        action="append",
        default=[],
        choices=[*_SHOWABLE, "all"],
        help="in text, list these links as well as refutations and doubts",
    )
    parser.add_argument(
        "--strict",
        action=argparse.BooleanOptionalAction,
        help="fail on a doubt as on a refutation; the settings decide unless given",
    )
    parser.add_argument(
        "-j",
        "--jobs",
        type=int,
        default=usable_cores(),
        metavar="N",
        help="all cores unless given",
    )


def run(options: argparse.Namespace) -> int:
    report = check(
        *options.paths,
        workers=options.jobs,
        progress=with_progress,
        stdin_filename=options.stdin_filename,
        strict=options.strict,
    )
    for error in report.errors:
        complain(error)
    if not report.files and not report.errors:
        complain("no notes were found")
    if options.format == "text":
        page = text.render(report, _SHOWABLE if "all" in options.show else options.show)
    else:
        page = import_module(f"symbolic.publish.findings.{options.format}").render(report)
    emit(page, options.format, options.output, [*map(Path, options.paths), *report.consulted])
    return UNUSABLE if report.errors else REFUTED if report.fails else FINE
