"""The links that a sentence makes in words."""

from collections.abc import Iterator, Sequence

from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.relations import Phrase, phrases
from symbolic.terms import INFINITY, Bind, Call, Symbol, Term, apply, operands

_SIGNS = {"sim": r"\sim", "limit": r"\to", "approx": r"\approx", "propto": r"\propto"}
_RELATIONS = {"sim": "sim", "approx": "approx", "propto": "propto"}


def worded_links(group: Sequence[Passage], memory: Memory) -> Iterator[Link]:
    """`group` is the statements of one sentence."""
    by_slot = {passage.slot: passage for passage in group}
    for phrase in phrases(group[0].sentence.text):
        first, second = by_slot.get(phrase.left), by_slot.get(phrase.right)
        if first is None or second is None or second.statement.signs:
            continue
        left, right = first.terms[-1], second.terms[0]
        is_a_value = all(sign.relation in ("=", "approx") for sign in first.statement.signs)
        if left is None or right is None or not is_a_value:
            continue
        typed = first.text(-1)
        given: tuple[Term, ...] = ()
        if phrase.kind == "sim":
            given = tuple(apply("to", name, INFINITY) for name in names(right))
            left = left if len(given) == 1 and _grows(given[0].args[0], group) else None
        elif phrase.kind == "limit":
            left = _limit(left, by_slot.get(phrase.at or -1))
        elif phrase.kind in ("derivative", "value"):
            left = _evaluated(left, phrase, by_slot, memory)
            typed = rf"\nabla {typed}" if phrase.kind == "derivative" else typed
        if left is not None:
            words = f"{typed} {_SIGNS.get(phrase.kind, '=')} {second.text()}"
            relation = _RELATIONS.get(phrase.kind, "=")
            yield Link(second, 0, left, relation, right, words, given, is_firm=phrase.kind != "=")


def _grows(name: Term, group: Sequence[Passage]) -> bool:
    """The word "asymptotically" means at infinity, unless the sentence names another limit."""
    others = (p for p in group if any(sign.relation == "to" for sign in p.statement.signs))
    return all(passage.terms == (name, INFINITY) for passage in others)


def _limit(term: Term, approach: Passage | None) -> Term | None:
    if approach and [sign.relation for sign in approach.statement.signs] == ["to"]:
        variable, point = approach.terms
        if isinstance(variable, Symbol) and point is not None:
            return Bind("limit", variable, term, (point,))
    return None


def _evaluated(
    term: Term, phrase: Phrase, by_slot: dict[int, Passage], memory: Memory
) -> Term | None:
    """A function, or its gradient, at the point that the words name."""
    here = by_slot[phrase.right]
    heads = [f.head for f in memory.facts(term, here) if isinstance(f.head, Call)]
    term = heads[0] if heads and not isinstance(term, Call) else term
    variables = term.arguments if isinstance(term, Call) else tuple(names(term))
    by = by_slot[phrase.by].terms[0] if phrase.by in by_slot else None
    if not variables or (not isinstance(term, Call) and by is None and len(variables) > 1):
        return None
    if phrase.kind == "derivative":
        partials = [apply("derivative", term, x, 1) for x in (variables if by is None else (by,))]
        term = partials[0] if len(partials) == 1 else apply("tuple", *partials)
    point = _point(variables, phrase, by_slot, memory)
    if point is None:
        return None
    for variable, value in point:
        term = Bind("at", variable, term, (value,))
    return term


def _point(
    variables: Sequence[Term], phrase: Phrase, by_slot: dict[int, Passage], memory: Memory
) -> list[tuple[Term, Term]] | None:
    here = by_slot[phrase.right]
    if phrase.at_the_solution:
        facts = [next((f for f in memory.facts(x, here) if f.is_setting), None) for x in variables]
        if any(f is None or is_stale(f, here) or memory.slip_behind(f) for f in facts):
            return None
        return [(fact.head, fact.value) for fact in facts if fact]
    if phrase.at is None:
        return []
    at = by_slot.get(phrase.at)
    if at is None or None in at.terms:
        return None
    match at.terms:
        case (Symbol() as variable, Term() as value):
            return [(variable, value)]
        case (*_, Term() as value) if len(values := operands(value, "tuple")) == len(variables):
            return None if names(value) else list(zip(variables, values, strict=True))
    return None
