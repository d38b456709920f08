"""Where two terms differ, and what a repair does to a side as it was typed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from symbolic.notes.repair import Repair
from symbolic.notes.suspicion import Span
from symbolic.terms import ZERO, Term, add, bottom_up, mul, negated, op_of, operands

CHAINS = {"add": add, "mul": mul}


class Mending(NamedTuple):
    is_left: bool
    before: Term
    after: Term


def mending(left: Term | None, right: Term | None, repair: Repair) -> Mending | None:
    """The repair, made to one of the typed sides. Its claim may be another reading, or a part."""
    sides = (False, right, repair.claim.right), (True, left, repair.claim.left)
    options = [
        (Mending(is_left, side, after), side, canonical(mended))
        for is_left, side, mended in sides
        if side is not None
        for after in _replacements(side, repair.old, repair.new)
    ]
    exact = (found for found, _, mended in options if canonical(found.after) == mended)
    partial = (
        found
        for found, side, mended in options
        if mended in canonical(found.after).walk() and mended not in canonical(side).walk()
    )
    only = options[0][0] if len(options) == 1 else None
    return next(exact, None) or next(partial, only)


def _replacements(term: Term, old: Term, new: Term) -> Iterator[Term]:
    """The term with each occurrence replaced, and then with all of them."""
    singly = list(_in_one_place(term, old, new))
    yield from singly
    if len(singly) > 1:
        yield _everywhere(term, old, new)


def _in_one_place(term: Term, old: Term, new: Term) -> Iterator[Term]:
    if term == old:
        yield new
    for place, arg in enumerate(term.args):
        for changed in _in_one_place(arg, old, new):
            yield term.rebuilt((*term.args[:place], changed, *term.args[place + 1 :]))


def _everywhere(term: Term, old: Term, new: Term) -> Term:
    return new if term == old else term.map(lambda arg: _everywhere(arg, old, new))


def canonical(term: Term) -> Term:
    """The term with flat sums and products, and each product's sign in front of it."""

    def rule(node: Term) -> Term:
        if op_of(node) == "neg":
            return negated(node.args[0])
        if op_of(node) == "mul" and op_of(node.args[0]) == "neg":
            return negated(mul(node.args[0].args[0], *node.args[1:]))
        return CHAINS[op_of(node)](*node.args) if op_of(node) in CHAINS else node

    return bottom_up(term, rule)


def are_alike(term: Term, other: Term) -> bool:
    """Do they differ in nothing but their operands?"""
    is_same_kind = type(term) is type(other) and op_of(term) == op_of(other)
    return is_same_kind and len(term.args) == len(other.args) > 0


def differing(term: Term, other: Term) -> Span | None:
    """Where the rest of `term` was typed, once what it shares with `other` is set aside.

    >>> from symbolic.notation import parse
    >>> typed = "a + 2 x y + b"
    >>> typed[slice(*differing(parse(typed), parse("b + 3 x y + a")))]
    '2'
    """
    if term == other:
        return None
    pairs: Iterable[tuple[Term, Term]] = ()
    if (op := op_of(term)) in CHAINS:
        ours, theirs = list(term.args), []
        for operand in operands(other, op):
            ours.remove(operand) if operand in ours else theirs.append(operand)
        if len(ours) != len(theirs):
            return covering(operand.look.span for operand in ours) or term.look.span
        pairs = zip(ours, theirs, strict=True)
    elif are_alike(term, other):
        pairs = zip(term.args, other.args, strict=True)
    return covering(differing(*pair) for pair in pairs) or term.look.span


def covering(spans: Iterable[Span | None]) -> Span | None:
    ends = [end for span in spans for end in span or ()]
    return (min(ends), max(ends)) if ends else None


def zero_factors(term: Term) -> int:
    return sum(op_of(node) in ("mul", "div") and ZERO in node.args for node in term.walk())
