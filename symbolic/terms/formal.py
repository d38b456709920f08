r"""Parts of a formula that are kept as they are written, and never worked out.

A formal part has been read: its operands are terms, and it prints back. An opaque part could not be
read. Either may depend on any bound variable and be of any sort, so neither may reach the methods
of proof or the search, which would take it for a free number. `operations` lists them.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from symbolic.terms.errors import UnreadableError
from symbolic.terms.operations import FORMAL
from symbolic.terms.queries import op_of
from symbolic.terms.term import PLAIN, Apply, Look, Term, add, apply, mul

BLANK = Apply("omitted")
_FORMAL = frozenset(FORMAL)
# Within these, letters are still real numbers. Under a star, a curl or a bra they may not be.
_OF_REALS = ("operator", "general_integral", "evaluated", "conditional", "sequence")


class BracketError(UnreadableError):
    """A bracket that has no partner, or is closed by one of another kind."""


class Verbatim(Term):
    """A sign or some words in a formal part, or the source of an opaque one. It is no name."""

    __slots__ = ("text",)
    __match_args__ = ("text",)

    def __init__(self, text: str, look: Look = PLAIN) -> None:
        self.text: Final = text
        Term.__init__(self, text, (), look)

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        return (self.text,)


def opaque(source: str, span: tuple[int, int], cause: str) -> Term:
    r"""A part that could not be read. Two are equal if their canonical source is.

    >>> opaque(r"\foo x", (0, 6), "unknown") == opaque(r"\foo x", (9, 16), "unknown")
    True
    """
    return Apply("opaque", (Verbatim(source),), Look(span, "", cause))


def is_formal(term: Term) -> bool:
    """Does it hold a formal or an opaque part?"""
    return not term.operations.isdisjoint(_FORMAL)


def obstacle(term: Term) -> UnreadableError:
    """Why a term with a formal part cannot be worked out, at the first such part."""
    part = next(node for node in term.walk() if op_of(node) in FORMAL)
    signs = [arg.text for arg in part.args if isinstance(arg, Verbatim)]
    return UnreadableError(FORMAL[op_of(part)].format(*signs), part.look.span or term.look.span)


def changed_parts(left: Term, right: Term) -> list[tuple[Term, Term]] | None:
    r"""The pairs of ordinary terms in which two sides differ, all else being written alike.

    If each pair is equal for all values of its letters, so are the sides, whatever their formal
    parts mean. The converse fails. None if a formal part has changed places, or has changed within
    and may hold more than real numbers.

    >>> from symbolic.notation import latex, split
    >>> left, right = split(r"\foo + \sqrt{2x + x} = \foo + \sqrt{3x}")[0].sides
    >>> [tuple(map(latex, pair)) for pair in changed_parts(left.tree, right.tree)]
    [('\\sqrt{2x + x}', '\\sqrt{3x}')]
    """
    if left == right:
        return []
    if not is_formal(apply("tuple", left, right)):
        is_text = isinstance(left, Verbatim) or isinstance(right, Verbatim)
        return None if is_text else [(left, right)]
    if type(left) is not type(right) or op_of(left) != op_of(right):
        return None
    if any(op_of(arg) == "dots" for arg in left.args):
        return None  # the terms that are shown stand for others
    if not _is_of_reals(left):
        return None
    if op_of(left) in ("add", "mul"):
        return _changed_runs(left, right)
    return _changed_in_turn(left.args, right.args)


def _is_of_reals(term: Term) -> bool:
    """Do its ordinary operands obey the algebra of real numbers?"""
    match term:
        case Apply("general_integral", (Verbatim(sign), *_)) if sign.startswith(r"\o"):
            return False
        case Apply("mul", factors):
            return not any(op_of(factor) in ("bra", "ket") for factor in factors)
    return op_of(term) not in FORMAL or op_of(term) in _OF_REALS


def _changed_runs(left: Term, right: Term) -> list[tuple[Term, Term]] | None:
    """Each run of ordinary operands between the formal ones is one part."""
    join = add if op_of(left) == "add" else mul
    ours, theirs = (
        [
            part
            for has_formal, run in groupby(side.args, key=is_formal)
            for part in (run if has_formal else [join(*run)])
        ]
        for side in (left, right)
    )
    return _changed_in_turn(ours, theirs)


def _changed_in_turn(
    ours: Sequence[Term], theirs: Sequence[Term]
) -> list[tuple[Term, Term]] | None:
    if len(ours) != len(theirs):
        return None
    found = list(map(changed_parts, ours, theirs))
    return None if None in found else [pair for pairs in found for pair in pairs or ()]
