"""Two habits of calculus: the C that absorbs constants, and derivatives with something held."""

from symbolic.notes.knowledge.quantities import names, op_of
from symbolic.notes.readings.choices import Sides
from symbolic.terms import Bind, Call, Symbol, Term, add, apply, occurs, operands

_CONSTANTS = Symbol("C"), Symbol("c")
_ANY_CONSTANT = apply("constant")
_STATE = frozenset(map(Symbol, (*"TVvpPSsUEHFGAZ", r"\beta", r"\mu")))
_CONTROLS = frozenset(map(Symbol, (*"TVvpPNn", r"\beta")))


def with_any_constant(sides: Sides) -> Sides:
    """A closing "+ C" is any constant if it follows an indefinite integral or an earlier C."""
    left, right = sides
    *terms, last = operands(right, "add")
    nodes = [node for side in sides for node in side.walk()]
    opened = [n for n in nodes if isinstance(n, Bind) and n.op == "integral" and not n.limits]
    if any(isinstance(node, Call) or op_of(node) == "density" for node in nodes):
        return sides
    is_indefinite = any(node.variable in names(*sides) for node in opened)
    is_new = is_indefinite and last in _CONSTANTS and not occurs(last, left)
    if terms and (is_new or _absorbs(left, last)) and last not in names(*terms):
        return left, add(*terms, _ANY_CONSTANT)
    if is_indefinite and last != _ANY_CONSTANT:
        return left, right + _ANY_CONSTANT
    return sides


def _absorbs(before: Term, last: Term) -> bool:
    return last == _CONSTANTS[0] and last in names(before) and len(names(before)) == 2


def released(node: Term) -> Term:
    r"""(\partial F/\partial V)_T is the plain derivative once F is written in V and T alone."""
    if op_of(node) != "held" or op_of(node.args[0]) != "derivative":
        return node
    slope, *fixed = node.args
    body, variable, _ = slope.args
    letters = names(body).keys()
    is_explicit = bool(body.args) and (letters & _STATE) <= {variable, *fixed}
    is_tied = any(name not in letters and name not in _CONTROLS for name in fixed)
    return slope if is_explicit and not is_tied else node
