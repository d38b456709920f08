"""Proofreading files and folders: every finding in order, and whatever could not be read."""

import html
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path

from symbolic.documents import (
    Collection,
    Document,
    PassedOver,
    Place,
    Problem,
    Settings,
    Unprinted,
    collect,
)
from symbolic.notes.coverage import Coverage, coverage
from symbolic.notes.finding import TRUSTED, Finding
from symbolic.notes.looking import Gate, noticed
from symbolic.notes.proofread import check_memory, remembered
from symbolic.notes.switches import unknown_kinds
from symbolic.proof import Status
from symbolic.terms.errors import explained

Job = tuple[Document, Settings]
Progress = Callable[[Iterable[int], int], Iterable[int]]  # passes on so many ticks
_TICKS = 100
_NAMED = 5  # files or macros in one line of the account


@dataclass
class Report:
    """Iterating over a report gives its findings."""

    findings: list[Finding] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # stretches passed over
    errors: list[str] = field(default_factory=list)  # input that could not be used
    files: list[Path] = field(default_factory=list)
    coverage: Coverage = field(default_factory=Coverage)
    passed_over: list[PassedOver] = field(default_factory=list)
    unprinted: list[Unprinted] = field(default_factory=list)
    consulted: set[Path] = field(default_factory=set)  # the files, their macros and their settings
    has_strict_doubts: bool = False  # in a file where a doubt fails the check

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    @property
    def refuted(self) -> list[Finding]:
        return [finding for finding in self if finding.verdict == Status.REFUTED]

    @property
    def doubts(self) -> list[Finding]:
        return [finding for finding in self if finding.doubt]

    @property
    def trusted(self) -> list[Finding]:
        """The definitions and conditions, which got no verdict and raised no doubt."""
        return [finding for finding in self if finding.label == TRUSTED]

    @property
    def fails(self) -> bool:
        return bool(self.refuted) or self.has_strict_doubts

    @property
    def counts(self) -> dict[Status, int]:
        tally = Counter(finding.verdict for finding in self)
        order = (Status.PROVED, Status.AGREES, Status.REFUTED, Status.UNCHECKED)
        return {status: tally[status] for status in order}

    @property
    def summary(self) -> str:
        parts = [", ".join(f"{count} {status}" for status, count in self.counts.items())]
        if self.doubts:
            parts.append(_counted(len(self.doubts), "doubt"))
        if self.trusted:
            parts.append(f"{len(self.trusted)} taken on trust")
        return "; ".join(parts)

    @property
    def account(self) -> list[str]:
        """What was read, and a line for each kind of thing that was not."""
        displayed, displayed_read, inline, inline_read = self.coverage.formulas
        lines = [
            f"read {displayed_read + inline_read} of {_counted(displayed + inline, 'formula')} "
            f"({displayed_read} of {displayed} displayed) in {_counted(len(self.files), 'file')}"
        ]
        if files := [f"{file} ({reason})" for file, reason in self.passed_over]:
            lines.append(f"passed over: {_listed(files)}")
        if hiding := Counter(equation.command for equation in self.unprinted).most_common():
            places = [f"{name} ({_counted(count, 'place')})" for name, count in hiding]
            lines.append(f"not printed, so not checked: the equations under {_listed(places)}")
        if unknown := self.coverage.unknown_macros:
            macros = [f"{name} ({_counted(uses, 'use')})" for name, uses, _ in unknown]
            where = "define them in the notes, or as macros in chalkproof.toml"
            lines.append(f"unknown macros: {_listed(macros)}; {where}")
        return lines

    def __repr__(self) -> str:
        reported = (_in_a_line(finding) for finding in self if finding.is_reported)
        return "\n".join(
            [*self.errors, *map(str, self.problems), *reported, *self.account, self.summary]
        )

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def check(
    *paths: str | PathLike[str],
    workers: int = 1,
    progress: Progress | None = None,
    stdin_filename: str | PathLike[str] | None = None,
    strict: bool | None = None,
) -> Report:
    """Proofread files, folders and zips. One that cannot be used is named in `.errors`.

    The path `-` is standard input, read as if it were the file `stdin_filename`. If `strict`,
    a doubt makes `.fails` true as a refutation does; unless it is given, the settings decide.

    Given several `workers`, the files are shared among processes, so a script needs the main guard
    that `multiprocessing` asks for.
    """
    notes = collect(map(Path, paths), Path(stdin_filename) if stdin_filename else None)
    whole, jobs = _opened(notes), notes.documents
    watch = _watcher(progress(range(_TICKS), _TICKS) if progress else (), len(jobs))
    if workers > 1:
        from symbolic.notes.pool import in_order

        reports = in_order(_check_document, jobs, workers, _lost, watch)
    else:
        reports = (_check_document(job, partial(watch, before=n)) for n, job in enumerate(jobs))
    seen: set[object] = set()
    for report, (_, settings) in zip(reports, jobs, strict=True):
        is_strict = settings.strict if strict is None else strict
        whole.has_strict_doubts |= is_strict and bool(report.doubts)
        whole.findings += [finding for finding in report if _identity(finding) not in seen]
        seen.update(map(_identity, report))
        whole.problems += report.problems
        whole.errors += report.errors
        whole.passed_over += report.passed_over
        whole.coverage.add(report.coverage)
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


def _check_document(job: Job, gate: Gate) -> Report:
    document, settings = job
    try:
        memory = remembered(document)
        suspicions, failures = noticed(memory, gate)
        return Report(
            check_memory(memory, suspicions, settings, gate),
            [Problem(Place(document.path, 1, 1), failure) for failure in failures],
            coverage=coverage(memory.passages),
        )
    except Exception as error:  # our own fault too, which must not cost the other files
        return _unusable(document, explained(error))


def _lost(job: Job) -> Report:
    return _unusable(job[0], "each process that checked this file died")


def _unusable(document: Document, cause: str) -> Report:
    return Report(
        errors=[f"{document.path}: {cause}"], passed_over=[PassedOver(document.path, cause)]
    )


def _opened(notes: Collection) -> Report:
    """What is known before any formula is parsed. Pages share the problems of their site."""
    documents = [document for document, _ in notes.documents]
    problems = dict.fromkeys(problem for document in documents for problem in document.problems)
    switches = (error for _, settings in notes.documents for error in unknown_kinds(settings))
    return Report(
        problems=[problem for problem in problems if not problem.refused],
        errors=[
            *notes.errors,
            *dict.fromkeys(switches),
            *(str(problem) for problem in problems if problem.refused),
        ],
        files=list(
            dict.fromkeys(Path(file).resolve() for document in documents for file in document.files)
        ),
        passed_over=notes.passed_over,
        unprinted=list(
            dict.fromkeys(each for document in documents for each in document.unprinted)
        ),
        consulted=notes.consulted,
    )


def _identity(finding: Finding) -> object:
    """The same for one link of a file that two documents print."""
    return Path(finding.file).absolute(), *finding[1:8]


def _in_a_line(finding: Finding) -> str:
    place = Place(finding.file, finding.line, finding.column, finding.cell)
    doubt = finding.doubt
    reason = f"doubt ({doubt.kind}): {doubt.reason}" if doubt else finding.reason
    return f"{place}: {' '.join(finding.latex.split())}: {reason}"


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + (f" and {more} more" if more > 0 else "")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
