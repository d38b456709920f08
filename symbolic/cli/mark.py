"""`chalkproof mark`: one student's working, a folder of them, or a batch."""

import argparse
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from symbolic.cli.batch import requests
from symbolic.cli.output import (
    FINE,
    REFUTED,
    UNUSABLE,
    add_format,
    add_output,
    add_repeated,
    complain,
    emit,
    with_progress,
)
from symbolic.cli.worksheet import add_worksheet_choices, positive, sheets
from symbolic.documents import sources
from symbolic.publish import markings
from symbolic.publish.verdicts import as_json
from symbolic.teach.answers import mark_answer
from symbolic.teach.marking import mark
from symbolic.teach.marking.scripts import ENDINGS, read_scripts
from symbolic.teach.worksheet import Worksheet
from symbolic.terms import ChalkproofError
from symbolic.terms.errors import explained


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE", help="files or folders")
    parser.add_argument("--batch", type=Path, metavar="FILE.jsonl", help="one working a line")
    add_repeated(parser, "--assume", "CONDITION", "such as 'x > 0'; may be repeated")
    add_repeated(parser, "--let", "DEFINITION", "such as 'f(x) = x^2'; may be repeated")
    add_format(parser, "text", "json", "table", "csv")
    add_output(parser)
    against = parser.add_argument_group(
        "against a worksheet, with the seed and blanks that made it"
    )
    against.add_argument("--worksheet", metavar="NAME")
    against.add_argument("--variant", type=positive, default=1, metavar="N")
    against.add_argument("--question", type=positive, metavar="N", help="if the file does not say")
    add_worksheet_choices(against)


def run(options: argparse.Namespace) -> int:
    if bool(options.batch) == bool(options.paths):
        raise ChalkproofError("give either files to mark or --batch")
    if options.worksheet and (options.batch or options.assume or options.let):
        raise ChalkproofError("--worksheet goes with files, and brings its own assumptions")
    if options.batch:
        return _batch(options)
    files = [file for path in options.paths for file in _files(path)]
    if not files:
        raise ChalkproofError(f"no files to mark were found; they end in {', '.join(ENDINGS)}")
    sheet = None
    if options.worksheet:
        sheet = next(islice(sheets(options.worksheet, options), options.variant - 1, None))
    marked: list[markings.Marked] = []
    status = FINE
    for file in with_progress(files, len(files)):
        try:
            marked += _marked(file, sheet, options)
        except Exception as error:
            complain(str(error) if str(file) in str(error) else f"{file}: {explained(error)}")
            status = UNUSABLE
    format = "table" if options.format == "text" and files != options.paths else options.format
    if format == "json":
        records = [{"file": f, "question": q, **markings.record(m)} for f, q, m in marked]
        shown = as_json({"workings": records})
    else:
        shown = getattr(markings, f"as_{format}")(marked)
    read = [*files, Path(options.worksheet)] if options.worksheet else files
    inputs = chain(read, (source for file in files for source in sources(file)))
    emit(shown, "text" if format == "table" else format, options.output, inputs)
    is_wrong = (m.first_wrong is not None or m.answer == "wrong" for _, _, m in marked)
    return status or (REFUTED if any(is_wrong) else FINE)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    shown = (f for f in path.rglob("*") if not any(p[0] == "." for p in f.relative_to(path).parts))
    return sorted(file for file in shown if file.suffix.lower() in ENDINGS and file.is_file())


def _marked(
    file: Path, sheet: Worksheet | None, options: argparse.Namespace
) -> Iterator[markings.Marked]:
    for number, lines, assume, let in read_scripts(file):
        if sheet is None:
            marking = mark(lines, assume=options.assume + assume, let=options.let + let)
        else:
            number = number or options.question or (1 if len(sheet.questions) == 1 else None)
            if number is None or number > len(sheet.questions):
                raise ChalkproofError(
                    f"head answers 'Question 1' to '{len(sheet.questions)}', or give --question"
                )
            marking = mark_answer(lines, sheet.questions[number - 1])
        yield markings.Marked(str(file), number, marking)


def _batch(options: argparse.Namespace) -> int:
    records, asked = [], list(requests(options.batch))
    for request in with_progress(asked, len(asked)):
        try:
            marking = mark(
                request.texts("lines", required=True),
                assume=options.assume + request.texts("assume"),
                let=options.let + request.texts("let"),
            )
            records.append({"id": request.id, **markings.record(marking)})
        except Exception as error:
            records.append(
                {"id": request.id, "first_wrong": None, "verdicts": [], "error": explained(error)}
            )
    lines = (as_json(record, indent=None) for record in records)
    emit("".join(lines), "json", options.output, [options.batch])
    return REFUTED if any(record["first_wrong"] is not None for record in records) else FINE
