"""Marking a working. A line is wrong only if it is wrong however its notation is read."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from symbolic.derive.inputs import Formulas, read
from symbolic.notation import Context, other_contexts
from symbolic.teach.marking.lines import Move, context_of, in_base, moves, without_commentary
from symbolic.teach.marking.results import Marking, is_right
from symbolic.teach.marking.working import Working
from symbolic.terms import ChalkproofError, LimitError, Scope, Term, limits

_OTHER_READINGS = 6
_LOOK_AHEAD = 12  # lines that may show what a line was for


def mark(lines: str | Iterable[str], *, assume: Formulas = (), let: Formulas = ()) -> Marking:
    r"""Mark a chain of expressions, or of equations or inequalities.

    >>> mark(["(x + 2)^2 - 4", "= x^2 + 2x", "= x (x + 2)"]).first_wrong
    1
    >>> mark(["x^2 = 3x", "x = 3"]).marks[1].verdict.counterexample.point
    {'x': '0'}
    >>> mark(["x^2 = 3x", r"\frac{"]).first_wrong is None
    True
    """
    if isinstance(lines, str):
        lines = [line for line in lines.splitlines() if line.strip()]
    return follow(list(lines), read([], assume, let)[1])[0]


def follow(
    lines: Sequence[str], scope: Scope, start: Term | None = None
) -> tuple[Marking, Term | None]:
    """The marks, and the expression that the working ends on if its last line was read."""
    if len(lines) > limits.WORKING_LINES:
        raise LimitError(f"a working has more than {limits.WORKING_LINES} lines")

    def followed(texts: list[str], context: Context) -> tuple[Marking, Term | None]:
        working, parsed = Working(scope, start), [_parsed(text, context) for text in texts]
        marks = (
            working.marked(line, parsed[place], _ahead(parsed[place + 1 :]))
            for place, line in enumerate(lines)
        )
        return Marking(tuple(marks)), None if working.after_gap else working.last

    texts = without_commentary(lines)
    context = context_of(texts, scope)
    marking, end = followed(texts, context)
    if (wrong := marking.first_wrong) is not None:
        for reading in _other_readings(texts, wrong, context):
            rival, rival_end = followed(*reading)
            if is_right(rival.marks[wrong].verdict) and rival.first_wrong not in range(wrong):
                return rival, rival_end
    return marking, end


def _parsed(text: str, context: Context) -> list[Move] | ChalkproofError:
    try:
        return moves(text, context)
    except ChalkproofError as error:
        return error


def _ahead(parsed: list[list[Move] | ChalkproofError]) -> list[Move]:
    return [move for line in parsed[:_LOOK_AHEAD] if isinstance(line, list) for move in line]


def _other_readings(
    texts: list[str], wrong: int, context: Context
) -> Iterator[tuple[list[str], Context]]:
    nearby = texts[max(wrong - 1, 0) : wrong + 1]
    sides = [side for text in nearby for side in text.split("=") if side.strip()]
    with suppress(ChalkproofError):
        # Any line at all follows if a factor is taken for an unknown function.
        others = [c for c in other_contexts(sides, context) if c.functions <= context.functions]
        yield from ((texts, other) for other in others[:_OTHER_READINGS])
    if (common := [in_base(text, "10") for text in texts]) != texts:  # as at school
        yield common, context
