"""Claims about the derivatives of a function that is given by an equation.

A function that meets the equation at one x is no solution of it. But values of f(x), f'(x), ...
that meet the equation and its derivatives do belong to one, so they are taken as plain unknowns.
"""

from symbolic.notation import latex
from symbolic.terms import (
    ONE,
    Apply,
    Call,
    Claim,
    Scope,
    Symbol,
    Term,
    is_op,
    occurs,
    rational,
    replaced,
    walk,
)
from symbolic.terms.calculus import derivative, differentiated
from symbolic.terms.names import RUNNING


def at_one_point(claim: Claim) -> Claim | None:
    """The claim in the values at x, or None if it has no such equation or uses another point."""
    sides = [differentiated(side) for side in (claim.left, claim.right)]
    facts = [differentiated(fact) for fact in claim.scope.facts()]
    if (x := _only_argument(*sides, *facts)) is None:
        return None
    equations = [fact for fact in facts if _holds_near(fact, x)]
    for equation in equations:
        for _ in range(_order(*sides) - _order(equation)):
            equation = equation.map(lambda side: derivative(side, x))
            facts.append(equation)
    values = [n for n in walk(*sides, *facts) if isinstance(n, Call) or is_op(n, "derivative")]
    if not equations or not all(_is_value_at(value, x) for value in values):
        return None
    names: dict[Term, Term] = {value: Symbol(latex(value)) for value in values}
    left, right, *assumptions = (replaced(term, names) for term in (*sides, *facts))
    return Claim(left, claim.relation, right, Scope(tuple(assumptions)))


def _only_argument(*terms: Term) -> Symbol | None:
    """The one letter at which every function is taken, if there is one and nothing binds it."""
    match [*{node.arguments for node in walk(*terms) if isinstance(node, Call)}]:
        case [(Symbol() as x,)] if not any(term.nesting for term in terms):
            return x
    return None


def _holds_near(fact: Term, x: Symbol) -> bool:
    """f(a) = 0 speaks of one point. f(x) = 0, f(h) = tanh h and f'(h) = f(h) speak of all."""
    calls = [node for node in fact.walk() if isinstance(node, Call)]
    if not (calls and is_op(fact, "=")):
        return False
    values = dict.fromkeys((n for n in fact.walk() if _is_value_at(n, x)), ONE)
    is_fixed_point = x in fact.args and len(calls) == 1 and calls[0] in fact.args
    is_formula = occurs(x, replaced(fact, values)) and not is_fixed_point
    return x in RUNNING or is_formula or len({*calls}) < len(calls)


def _is_value_at(term: Term, x: Term) -> bool:
    match term:
        case Apply("derivative", (Call(), by, order)):
            return by == x and rational(order) is not None
    return isinstance(term, Call)


def _order(*terms: Term) -> int:
    orders = (rational(node.args[2]) for node in walk(*terms) if is_op(node, "derivative"))
    return int(max(filter(None, orders), default=0))
