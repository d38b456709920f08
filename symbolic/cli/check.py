"""`chalkproof check`: files and folders of notes."""

import argparse
import os
from importlib import import_module
from itertools import chain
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
from symbolic.documents import sources
from symbolic.notes.report import check
from symbolic.proof import Status
from symbolic.publish.findings import text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="Markdown, LaTeX, notebooks, folders"
    )
    add_format(parser, "text", "json", "github", "sarif", "html")
    add_output(parser)
    parser.add_argument(
        "--show",
        action="append",
        default=[],
        choices=[*map(str, Status), "all"],
        help="in text, list these links as well as the refuted ones",
    )
    parser.add_argument(
        "-j",
        "--jobs",
        type=int,
        default=os.cpu_count() or 1,
        metavar="N",
        help="all cores unless given",
    )


def run(options: argparse.Namespace) -> int:
    report = check(*options.paths, workers=options.jobs, progress=with_progress)
    for error in report.errors:
        complain(error)
    if not report.files and not report.errors:
        complain("no notes were found")
    if options.format == "text":
        shown = Status if "all" in options.show else (Status.REFUTED, *options.show)
        page = text.render(report, tuple(shown))
    else:
        page = import_module(f"symbolic.publish.findings.{options.format}").render(report)
    inputs = (source for file in report.files for source in sources(file))
    emit(page, options.format, options.output, chain(map(Path, options.paths), inputs))
    return UNUSABLE if report.errors else REFUTED if report.refuted else FINE
