"""Proofreading files and folders: every finding in order, and whatever could not be read."""

import html
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path

from symbolic.documents import (
    Place,
    Problem,
    Settings,
    find_files,
    inputs,
    load_settings,
    read_document,
)
from symbolic.notes.finding import Finding
from symbolic.notes.proofread import Gate, check_document
from symbolic.proof import Status
from symbolic.terms import ChalkproofError
from symbolic.terms.errors import explained

Job = tuple[Path, Settings]
Progress = Callable[[Iterable[int], int], Iterable[int]]  # passes on so many ticks
_TICKS = 100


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
    *paths: str | PathLike[str], workers: int = 1, progress: Progress | None = None
) -> Report:
    """Proofread files and folders. One that cannot be used is named in `.errors`.

    Given several `workers`, the files are shared among processes, so a script needs the main guard
    that `multiprocessing` asks for.
    """
    whole = Report()
    jobs = _jobs(map(Path, paths), whole)
    watch = _watcher(progress(range(_TICKS), _TICKS) if progress else (), len(jobs))
    # A worker's /dev/stdin is not ours.
    if workers > 1 and not any(path.is_relative_to("/dev") for path, _ in jobs):
        from symbolic.notes.pool import in_order

        reports = in_order(_check_file, jobs, workers, _lost, watch)
    else:
        reports = (_check_file(job, partial(watch, before=n)) for n, job in enumerate(jobs))
    for report in reports:
        whole.findings += report.findings
        whole.problems += report.problems
        whole.errors += report.errors
    watch(len(jobs) + 1)
    return whole


def _watcher(ticks: Iterable[int], total: int) -> Callable[..., bool]:
    """A function that is told how many files are done, and takes that share of the ticks."""
    waiting, taken = iter(ticks), 0

    def watch(done: float, before: int = 0) -> bool:
        nonlocal taken
        while taken * total < (before + done) * _TICKS and next(waiting, None) is not None:
            taken += 1
        return True

    return watch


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


def _check_file(job: Job, gate: Gate) -> Report:
    try:
        document = read_document(*job)
        findings = check_document(document, job[1], gate)
    except ChalkproofError as error:
        return Report(errors=[str(error)])
    except Exception as error:  # our own fault, which must not cost the other files
        return Report(errors=[f"{job[0]}: {explained(error)}"])
    refusals = [str(problem) for problem in document.problems if problem.refused]
    return Report(findings, [p for p in document.problems if not p.refused], refusals)


def _lost(job: Job) -> Report:
    return Report(errors=[f"{job[0]}: each process that checked this file died"])
