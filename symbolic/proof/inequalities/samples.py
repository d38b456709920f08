"""Sample points, which steer the search away from false goals. No proof rests on them."""

from contextlib import suppress

from symbolic.normal import Facts
from symbolic.numeric import Truth, Work, precision
from symbolic.numeric.sampling import Sample, Style, points
from symbolic.proof.inequalities.variables import in_variables
from symbolic.terms import (
    INFINITY,
    Bind,
    ChalkproofError,
    Scope,
    Term,
    apply,
    free_symbols,
    has,
    has_binder,
    is_member,
    is_op,
    walk,
)

_STYLES = (Style.PLAIN, Style.MIXED, Style.SMALL, Style.WILD)
_POINTS = 12


class Samples:
    def __init__(self) -> None:
        self._points: dict[object, list[Sample]] = {}

    def allow(self, term: Term, relation: str, facts: Facts) -> bool:
        """False if the term's relation to zero fails at some point that meets the facts."""
        if not all(map(_is_explicit, walk(term, *facts.conditions))):
            may_be_opened = any(_may_be_opened(node, facts) for node in term.walk())
            if may_be_opened or any(map(_ties_members, facts.conditions)):
                return True
            term, facts = in_variables(term, facts)
        names = free_symbols(term, *facts.conditions)
        key = tuple(facts.conditions), frozenset(names)
        if key not in self._points:
            scope = Scope(tuple(facts.conditions))
            self._points[key] = list(points(list(names), scope, _POINTS, _STYLES))
        with precision(80):
            return not any(_fails(apply(relation, term, 0), point) for point in self._points[key])


def _is_explicit(node: Term) -> bool:
    """Has it a value that is quickly found, once the letters have theirs?"""
    if isinstance(node, Bind):
        return (
            node.op in ("sum", "product") and len(node.limits) == 2 and INFINITY not in node.limits
        )
    return not is_member(node)


def _may_be_opened(node: Term, facts: Facts) -> bool:
    """Some method looks inside it, and so knows more of it than of a plain variable."""
    match node:
        case Bind("integral", _, _, (low, high)):
            return facts.follows(apply("<=", low, high))
    return isinstance(node, Bind)


def _ties_members(condition: Term) -> bool:
    """In a way that plain variables would forget, and so fail where the members do not."""
    return (
        is_op(condition, "=", "or")
        and has(("index", "call"), condition)
        and not has_binder(condition)
    )


def _fails(condition: Term, point: Sample) -> bool:
    point.work = Work(2000)
    with suppress(ChalkproofError):
        return point.evaluator().truth(condition) is Truth.FALSE
    return False
