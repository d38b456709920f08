"""Known bounds of exp, log and the like, put in for a function of any argument."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import ONE, ZERO, Apply, E, Term, apply, exp, log, occurs, substitute


class _Bound(NamedTuple):
    side: int  # 1 if the function is at least the bound, -1 if at most
    value: Callable[[Term], Term]
    apart: Callable[[Term], Term] = lambda x: x  # the two differ wherever this is not zero


def _size(x: Term) -> Term:
    return apply("abs", x)


_ODD = (_Bound(-1, _size), _Bound(1, lambda x: -_size(x)))
_BOUNDS: dict[str, tuple[_Bound, ...]] = {
    "exp": (_Bound(1, lambda x: 1 + x),),
    "log": (
        _Bound(-1, lambda x: x - 1, lambda x: x - 1),
        _Bound(1, lambda x: 1 - 1 / x, lambda x: x - 1),
    ),
    "digamma": (_Bound(-1, lambda x: log(x) - 1 / (2 * x)), _Bound(1, lambda x: log(x) - 1 / x)),
    "floor": (_Bound(-1, lambda x: x, lambda _: ZERO), _Bound(1, lambda x: x - 1, lambda _: ONE)),
    "ceil": (_Bound(1, lambda x: x, lambda _: ZERO), _Bound(-1, lambda x: x + 1, lambda _: ONE)),
    "cos": (_Bound(1, lambda x: 1 - x**2 / 2),),
    "cosh": (_Bound(1, lambda x: 1 + x**2 / 2), _Bound(-1, lambda x: exp(x**2 / 2))),
    "sin": _ODD,
    "tanh": _ODD,
    "arctan": _ODD,
}
_MOST_USES = 4


def by_known_bounds(goal: Goal) -> bool:
    facts, hole = goal.facts, goal.dummy("hole")
    for node, op, argument in list(dict.fromkeys(_uses(goal.term)))[:_MOST_USES]:
        if op in ("log", "digamma") and not facts.positive(argument):
            continue
        hollow = substitute(goal.term, {node: hole})
        line = facts.polynomial(hollow, hole) if occurs(hole, hollow) else None
        if line is None or len(line) != 2:
            continue
        for bound in _BOUNDS[op]:
            if facts.nonnegative(bound.side * line[1]):
                strict = goal.strict and not facts.nonzero(line[1] * bound.apart(argument))
                weaker = substitute(hollow, {hole: bound.value(argument)})
                if goal._replace(depth=min(goal.depth, 1)).needs(weaker, strict):
                    return True
    return False


def _uses(term: Term) -> Iterator[tuple[Term, str, Term]]:
    """The bounded functions that arithmetic alone leads to."""
    match term:
        case Apply("pow", (base, exponent)) if base == E:
            yield term, "exp", exponent
        case Apply(op, (argument,)) if op in _BOUNDS:
            yield term, op, argument
        case Apply("add" | "neg" | "mul" | "div", args):
            for arg in args:
                yield from _uses(arg)
