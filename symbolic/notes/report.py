"""Proofreading files and folders: every finding in order, and whatever could not be read."""

import html
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from symbolic.notes.documents import (
    Place,
    Problem,
    Settings,
    find_files,
    inputs,
    load_settings,
    read_document,
)
from symbolic.notes.finding import Finding
from symbolic.notes.proofread import Progress, check_document, unwatched
from symbolic.proof import Status
from symbolic.terms import ChalkproofError
from symbolic.terms.errors import explained

Job = tuple[Path, Settings]


@dataclass
class Report:
    """Iterating over a report gives its findings."""

    findings: list[Finding] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # stretches passed over
    errors: list[str] = field(default_factory=list)  # input that could not be used
    files: list[Path] = field(default_factory=list)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    @property
    def refuted(self) -> list[Finding]:
        return [finding for finding in self if finding.verdict == Status.REFUTED]

    @property
    def counts(self) -> dict[Status, int]:
        tally = Counter(finding.verdict for finding in self)
        order = (Status.PROVED, Status.AGREES, Status.REFUTED, Status.UNCHECKED)
        return {status: tally[status] for status in order}

    @property
    def summary(self) -> str:
        return ", ".join(f"{count} {status}" for status, count in self.counts.items())

    def __repr__(self) -> str:
        refuted = (
            f"{Place(f.file, f.line, f.column, f.cell)}: {' '.join(f.latex.split())}: {f.reason}"
            for f in self.refuted
        )
        return "\n".join([*self.errors, *map(str, self.problems), *refuted, self.summary])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def check(
    *paths: str | PathLike[str],
    workers: int = 1,
    progress: Progress = unwatched,
) -> Report:
    """Proofread files and folders. One that cannot be used is named in `.errors`.

    With several `workers`, a script needs the main guard that `multiprocessing` asks for.
    """
    whole = Report()
    jobs = _jobs(map(Path, paths), whole)
    reports: Iterable[Report] = map(_check_file, jobs)
    if len(jobs) == 1:  # its sentences are watched instead
        reports, progress = [_check_file(jobs[0], progress=progress)], unwatched
    elif workers > 1 and jobs:
        from symbolic.notes.pool import in_order

        reports = in_order(_check_file, jobs, workers, _lost)
    for report in progress(reports, len(jobs)):
        whole.findings += report.findings
        whole.problems += report.problems
        whole.errors += report.errors
    return whole


def _jobs(paths: Iterable[Path], whole: Report) -> list[Job]:
    """Each file once: a chapter is checked as part of the document that inputs it."""
    jobs: dict[Path, Job] = {}
    for path in paths:
        try:
            settings = load_settings(path)
            jobs |= {file.resolve(): (file, settings) for file in find_files(path, settings)}
        except (ChalkproofError, OSError) as error:
            whole.errors.append(str(error))
    whole.files = list(jobs)
    for name in list(jobs):
        for chapter in inputs(*jobs[name]) if name in jobs else ():
            whole.files.append(chapter)
            jobs.pop(chapter, None)
    return list(jobs.values())


def _check_file(
    job: Job, gate: Callable[[], bool] | None = None, progress: Progress = unwatched
) -> Report:
    try:
        document = read_document(*job)
        findings = check_document(document, job[1], progress, gate)
    except ChalkproofError as error:
        return Report(errors=[str(error)])
    except Exception as error:  # our own fault, which must not cost the other files
        return Report(errors=[f"{job[0]}: {explained(error)}"])
    refusals = [str(problem) for problem in document.problems if problem.refused]
    return Report(findings, [p for p in document.problems if not p.refused], refusals)


def _lost(job: Job) -> Report:
    return Report(errors=[f"{job[0]}: each process that checked this file died"])
