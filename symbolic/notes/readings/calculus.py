"""Habits of calculus: a C that absorbs constants, bare gradients, and variables held constant."""

from symbolic.notation.lettering import as_derivative
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.readings.choices import Sides
from symbolic.terms import (
    Bind,
    Call,
    Symbol,
    Term,
    add,
    apply,
    bottom_up,
    is_name,
    occurs,
    op_of,
    operands,
    stem,
    substitute,
    walk,
)

_CONSTANTS = Symbol("C"), Symbol("c")
_ANY_CONSTANT = apply("constant")
_STATE = frozenset(map(Symbol, (*"TVvpPSsUEHFGAZ", r"\beta", r"\mu")))
_CONTROLS = frozenset(map(Symbol, (*"TVvpPNn", r"\beta")))


def indefinite_variables(sides: Sides) -> list[Term]:
    """An explicit integral with no limits is indefinite if its variable also stands outside it."""
    nodes = list(walk(*sides))
    opened = [n for n in nodes if isinstance(n, Bind) and n.op == "integral" and not n.limits]
    if not opened or any(isinstance(n, Call) or op_of(n) in ("density", "pdf") for n in nodes):
        return []
    return [node.variable for node in opened if node.variable in names(*sides)]


def with_any_constant(sides: Sides) -> Sides:
    """A closing "+ C" is any constant if it follows an indefinite integral or an earlier C."""
    left, right = sides
    *terms, last = operands(right, "add")
    is_indefinite = bool(indefinite_variables(sides))
    is_new = is_indefinite and last in _CONSTANTS and not occurs(last, left)
    if terms and (is_new or _absorbs(left, last)) and last not in names(*terms):
        return left, add(*terms, _ANY_CONSTANT)
    if is_indefinite and last != _ANY_CONSTANT:
        return left, right + _ANY_CONSTANT
    return sides


def _absorbs(before: Term, last: Term) -> bool:
    return last == _CONSTANTS[0] and last in names(before) and len(names(before)) == 2


def with_gradients(sides: Sides) -> Sides:
    r"""\nabla f is the gradient of the f(x) that stands elsewhere in the link."""
    if not any(name.name.startswith(r"\nabla") for name in names(*sides)):
        return sides
    calls = (node for node in walk(*sides) if isinstance(node, Call))
    variables = {stem(call): call.args[1] for call in calls if len(call.arguments) == 1}

    def spelt(term: Term) -> Term:
        head = stem(term) if is_name(term) else None
        if isinstance(head, Symbol) and (named := as_derivative(head.name)):
            function = Symbol(named[0])
            if "nabla" in head.name and isinstance(x := variables.get(function), Symbol):
                entry = substitute(term, {head: function})
                return apply("derivative", Call(entry, (x,)), x, named[1])
        return term.map(spelt)

    return spelt(sides[0]), spelt(sides[1])


def released(sides: Sides) -> Sides:
    r"""(\partial F/\partial V)_T is the plain derivative once F is written in V and T alone.

    So is each one in a link that holds the same names fixed throughout.
    """
    derivatives = [node for node in walk(*sides) if op_of(node) == "derivative"]
    held = [node for node in walk(*sides) if op_of(node) == "held"]
    kinds = {(node.args[0].args[1:2], frozenset(node.args[1:])) for node in held}
    is_uniform = len(kinds) == 1 and len(held) == len(derivatives) > 1

    def rule(node: Term) -> Term:
        is_held = op_of(node) == "held" and op_of(node.args[0]) == "derivative"
        return node.args[0] if is_held and (is_uniform or _is_explicit(*node.args)) else node

    return bottom_up(sides[0], rule), bottom_up(sides[1], rule)


def _is_explicit(derivative: Term, *fixed: Term) -> bool:
    body, variable, _ = derivative.args
    letters = names(body).keys()
    is_tied = any(name not in letters and name not in _CONTROLS for name in fixed)
    return bool(body.args) and (letters & _STATE) <= {variable, *fixed} and not is_tied
