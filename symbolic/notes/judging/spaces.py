"""A wide space may part two equations, or only two factors in the middle of one chain."""

from itertools import pairwise

from symbolic.notation import split
from symbolic.notation.joints import without_spaces
from symbolic.notes.checks.relations import probed
from symbolic.notes.knowledge.passages import Link
from symbolic.proof import holds
from symbolic.terms import Claim


def holds_if_joined(link: Link) -> bool:
    r"""Does the link hold if the space beside it parts nothing, as in a = b \quad c = d?"""
    passage, text = link.passage, link.passage.formula.text
    if link.words or link.relation != "=" or (joined := without_spaces(text)) == text:
        return False
    own = [side.span for side in passage.statement.sides[link.place : link.place + 2]]
    for statement in split(joined, passage.context):
        for (left, right), sign in zip(pairwise(statement.sides), statement.signs, strict=True):
            is_same_sign = sign.span == passage.statement.signs[link.place].span
            if is_same_sign and left.term and right.term and [left.span, right.span] != own:
                return holds(probed(Claim(left.term, "=", right.term)))
    return False
