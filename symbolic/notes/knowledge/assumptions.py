"""What a statement assumes of its names: ranges, laws and shapes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.cues import Cue
from symbolic.terms import Apply, Term, apply, is_name, op_of, operands, stem
from symbolic.terms.laws import law_of
from symbolic.terms.operations import ORDERS

_RESTRICTIONS = ORDERS | {"in", "succ", "succeq", "!="}


class Stated(NamedTuple):
    """An assumption that the notes make."""

    condition: Term
    passage: Passage


def kind_of(condition: Term) -> str:
    """Assumptions of one kind about a name replace each other."""
    match condition:
        case Apply("in", (_, Apply("arrays" | "special" as kind, sizes))):
            return kind if len(sizes) != 1 else "unsized"
        case Apply("in", (_, Apply("arbitrary" | "random" | "fixed" as kind))):
            return kind
        case Apply("sim" | "succ" as kind):
            return kind
    return "range"


def assumed(passage: Passage) -> Iterator[tuple[Term, list[Term]]]:
    """The assumptions that a statement makes, each with the names that it is about."""
    terms, signs = passage.terms, passage.statement.signs
    links = [
        apply(sign.relation, left, right)
        for sign, left, right in zip(signs, terms, terms[1:], strict=False)
        if left is not None and right is not None
    ]
    if passage.verb == "assume":
        links = links or [term for term in terms if term is not None]
        for link in links:
            yield link, list[Term](names(link))
        return
    restrictions = [link for link in links if _restricts(link)]
    if len(restrictions) == len(signs) > 0 and Cue.CONCLUDES not in passage.cue:
        yield apply("and", *restrictions) if signs[1:] else restrictions[0], _about(restrictions)
    for link in links:
        if op_of(link) == "sim" and is_name(link.args[0]) and op_of(link.args[1]) == "law":
            yield link, [stem(link.args[0])]
            if known := law_of(link.args[1]):
                valid = operands(known[0].valid(*known[1]), "and")
                yield from ((part, _about([part])) for part in valid if _restricts(part))
    for condition in passage.conditions:
        if all(map(_restricts, operands(condition, "and"))):
            yield condition, _about(operands(condition, "and"))


def _restricts(link: Term) -> bool:
    """Does it confine a name, as x > 0 and |r| < 1 do?"""
    return op_of(link) in _RESTRICTIONS and bool(_about([link]))


def _about(links: Sequence[Term]) -> list[Term]:
    sides = (side.args[0] if op_of(side) == "abs" else side for link in links for side in link.args)
    return list(dict.fromkeys(stem(side) for side in sides if is_name(side)))
