"""Links with a part that is not worked out, or could not be read."""

from symbolic.notes.finding import Role
from symbolic.notes.judging.outcome import CONDITION, DEFINITION, Outcome, unchecked
from symbolic.notes.knowledge.passages import Link, Passage, changed_links
from symbolic.notes.knowledge.quantities import is_quantity, tidied
from symbolic.proof import Effort, Status, Verdict, decide, holds
from symbolic.proof.verdict import noting, weakest
from symbolic.terms import Claim, Term


def formal_link(passage: Passage, place: int) -> Link | None:
    """The link with all that is written in it, which can be lined up though not worked out."""

    def written(side: int) -> Term | None:
        tree = passage.statement.sides[side].tree
        return passage.terms[side] or (tree and tidied(tree, passage.running))

    left, relation, right = (
        written(place),
        passage.statement.signs[place].relation,
        written(place + 1),
    )
    return Link(passage, place, left, relation, right) if left and right else None


def in_the_parts_that_change(link: Link) -> Outcome | None:
    """The link holds if each such part keeps its value.

    Nothing is granted, defined or rounded, since a formal part may bind or magnify anything.
    """
    parts = changed_links(link.passage, link.place)
    if parts == []:
        return Outcome(Role.CLAIM, Verdict(Status.AGREES, "the sides are written alike"))
    verdicts = [decide(Claim(part.left, "=", part.right), Effort.RULES) for part in parts or ()]
    if not verdicts or not all(map(holds, verdicts)):
        return None
    return Outcome(Role.CLAIM, noting("in the parts that change", weakest(verdicts)))


def unread(passage: Passage, place: int) -> Outcome:
    """A link with a side that could not be read is still no claim, if it opens with a name."""
    statement, left = passage.statement, passage.terms[place]
    sign = statement.signs[place]
    if sign.defines or (
        sign.relation == "=" and not place and left is not None and is_quantity(left)
    ):
        return DEFINITION
    if sign.relation in ("other", "in", "to", "sim"):
        return CONDITION
    error = statement.sides[place].error or statement.sides[place + 1].error
    if error is None:
        return unchecked("one of its sides is missing")
    return unchecked(f"{error}, at {passage.formula.place(error.span[0])}", "claim ...")
