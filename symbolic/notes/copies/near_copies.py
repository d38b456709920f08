"""The suspicions that near copies raise, one for each difference."""

from collections.abc import Iterator, Sequence

from symbolic.notes.copies.comparison import Comparison, Page
from symbolic.notes.copies.lines import Line, Stretch
from symbolic.notes.copies.restatements import RESTATEMENT, restatement
from symbolic.notes.copies.strays import STRAY_NAME, stray_name
from symbolic.notes.copies.variants import variants
from symbolic.notes.suspicion import Kind, Suspicion


def miscopies(lines: Sequence[Line]) -> Iterator[Suspicion]:
    page = Page(lines)
    told: set[tuple[int, Stretch]] = set()
    for variant in variants(lines):
        places = [(copy.line.number, copy.edit) for copy in variant]
        pair = Comparison(variant, page)
        if not told.isdisjoint(places) or pair.is_meant:
            continue
        for kind, look in ((STRAY_NAME, stray_name), (RESTATEMENT, restatement)):
            if reason := look(pair):
                told.add(places[0])
                yield _suspicion(kind, reason, pair)
                break


def _suspicion(kind: Kind, reason: str, pair: Comparison) -> Suspicion:
    ours, theirs = pair.ours, pair.theirs
    related = () if pair.line is pair.other else ((pair.other.passage, "the other copy is here"),)
    replacement = None
    if pair.is_exchange and pair.votes[1] > pair.votes[0]:
        new, old = ours.glyphs[0].atom.text, theirs.glyphs[0].atom.text
        replacement = pair.line.replacement(ours.span, new, old)
    return Suspicion(kind, reason, pair.line.passage, ours.span, replacement, related)
