"""`chalkproof verify`: one claim, or a file of them."""

import argparse
import time
from pathlib import Path

from symbolic.api import verify
from symbolic.cli.output import FINE, REFUTED, add_format, add_repeated, emit
from symbolic.proof import Status, Verdict
from symbolic.terms.errors import explained


def configure(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("claim", nargs="?", type=str.strip, help="in LaTeX")
    subject.add_argument("--batch", type=Path, metavar="FILE.jsonl", help="one claim a line")
    add_repeated(parser, "--assume", "CONDITION", "such as 'x > 0'; may be repeated")
    add_repeated(parser, "--let", "DEFINITION", "such as 'f(x) = x^2'; may be repeated")
    parser.add_argument(
        "--show-reading", action="store_true", help="also say what each name was taken for"
    )
    parser.add_argument(
        "--show-proof", action="store_true", help="also give a proof's steps and premises"
    )
    add_format(parser, "text", "json")


def run(options: argparse.Namespace) -> int:
    if options.batch:
        return _batch(options)
    verdict = verify(options.claim, assume=options.assume, let=options.let)
    if options.format == "json":
        from symbolic.publish.verdicts import as_json

        emit(as_json(_record(verdict, options)), "json")
    else:
        lines = (line for shown in _shown(verdict, options).values() for line in shown)
        emit("".join([f"{verdict}\n", *(f"  {line}\n" for line in lines)]))
    return REFUTED if verdict.status == Status.REFUTED else FINE


def _record(verdict: Verdict, options: argparse.Namespace) -> dict[str, object]:
    from symbolic.publish.verdicts import verdict_record

    return verdict_record(verdict) | _shown(verdict, options)


def _shown(verdict: Verdict, options: argparse.Namespace) -> dict[str, list[str]]:
    shown = {"reading": verdict.reading} if options.show_reading else {}
    return shown | ({"proof": verdict.argument} if options.show_proof else {})


def _batch(options: argparse.Namespace) -> int:
    from symbolic.cli.batch import requests
    from symbolic.publish.verdicts import as_json

    status = FINE
    for request in requests(options.batch):
        start = time.perf_counter()
        try:
            verdict = verify(
                request.text("latex"),
                assume=options.assume + request.texts("assume"),
                let=options.let + request.texts("let"),
            )
        except Exception as error:
            verdict = Verdict(Status.UNCHECKED, reason=explained(error))
        seconds = round(time.perf_counter() - start, 6)
        record = {"id": request.id, **_record(verdict, options), "seconds": seconds}
        emit(as_json(record, indent=None), "json")
        status = REFUTED if verdict.status == Status.REFUTED else status
    return status
