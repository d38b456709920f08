"""Terms that the normal form does not look through: names, calls, sums, traces, expectations.

Each is a kernel, keyed by its canonical arguments so that equal terms share one. What is known
outside never reaches a bound or random variable.
"""

from symbolic.normal.assumptions import Assumptions
from symbolic.normal.field import Field
from symbolic.normal.ring import Ratio
from symbolic.terms import (
    Apply,
    Bind,
    Call,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    binder_depth,
    has_chance,
    is_op,
    mul,
    number,
    occurs,
    rebound,
    substitute,
    term_by_term,
)
from symbolic.terms.calculus import differentiated
from symbolic.terms.operations import MATRIX_OPERATIONS, MOMENTS

NOT_NUMBERS = frozenset({"infinity", "plus_minus", "constant", "big_o", "little_o"})
POINTWISE = ("sum", "product", "integral")
_MOST_SUMMANDS = 300
DEEPEST = 6  # binders within binders; each has assumptions of its own to learn


def of_arrays(field: Field, term: Apply) -> Ratio | None:
    """The form of an operation on arrays, unless it is linear and so commutes like a number's."""
    is_scalar = field.facts.shapes.is_scalar
    arrays = [arg for arg in term.args if not is_scalar(arg)]
    undeclared = any(is_op(arg, "transpose") and is_scalar(arg) for arg in term.args)
    if term.op in ("add", "neg", "div") or not (arrays or undeclared):
        return None
    if term.op != "mul" or undeclared:
        return field.opaque_kernel(term, term).ratio
    numbers = field.product(field.of(arg) for arg in term.args if is_scalar(arg))
    word = mul(*arrays)
    return numbers * (field.opaque_kernel(word, word).ratio if arrays[1:] else field.of(word))


def carried_out(field: Field, term: Term) -> Term:
    """A derivative taken or a short sum written out; any other term as it is."""
    match term:
        case Apply("derivative", (body, variable, order)):
            if (count := field.of(order).value) is not None:
                stated = term.rebuilt((body, variable, number(count)))
                done = differentiated(stated, field.facts.shapes)
                return term if done == term else done
        case Bind("at"):
            done = differentiated(term, field.facts.shapes)
            return term if done == term else done
        case Bind("sum" | "product", _, _, ends):
            if (values := _listed(field, ends)) is not None:
                return term_by_term(term, values)
    return term


def _listed(field: Field, ends: tuple[Term, ...]) -> list[Term] | None:
    """The values of a bound variable, if they are few."""
    match ends:
        case (Apply("set", members),):
            values = {field.of(member).value for member in members}
            return list(members) if None not in values and len(values) == len(members) else None
        case (Apply("range", (low, high)),) | (low, high):
            try:
                count = (field.of(high) - field.of(low) + 1).value
            except UnsupportedError:
                return None
            if isinstance(count, int) and 0 <= count <= _MOST_SUMMANDS:
                return [field.term(field.of(low) + step) for step in range(count)]
    return None


def _canonical(field: Field, term: Term) -> Term:
    try:
        return field.term(field.of(term), canonical=True)
    except UnsupportedError:
        return term


def key(field: Field, term: Term) -> Term:
    """One term for all that differ in the spelling of their arguments or bound variables."""
    match term:
        case Call(head, arguments):
            head = key(field, head) if head.args else head
            return Call(head, tuple(_canonical(field, argument) for argument in arguments))
        case Apply("index", (family, *indices)):
            return apply("index", family, *(_canonical(field, index) for index in indices))
        case Apply("derivative", (body, variable, _)) | Bind(
            "at", variable, Apply("derivative", (body, _, _))
        ):
            return _derivative_key(field, term, body, variable)
        case Apply(op) if op in MOMENTS:
            return term.map(field.facts.of_chance.canonical)
        case Apply(op) if op in MATRIX_OPERATIONS:
            return term
        case Bind() if _is_renamable(field, term):
            inner, facts = entered(field, term)
            ends = (_canonical(field, end) for end in term.limits)
            return term.rebuilt((inner.variable, facts.canonical(inner.body), *ends))
    return term


def entered(field: Field, binder: Bind) -> tuple[Bind, Assumptions]:
    """The binder over a dummy, if its letter does not matter, and what is known in its body."""
    inner = rebound(binder, _dummy(binder)) if _is_renamable(field, binder) else binder
    facts = field.facts.for_bodies.inside(inner)
    return inner, facts.within(inner.body) if binder.op in POINTWISE else facts


def _dummy(term: Term) -> Symbol:
    """Named for the depth of the binders in the term, so no inner one shares it."""
    name = f"\\iota_{{{binder_depth(term)}}}"
    while occurs(Symbol(name), term):
        name += "'"
    return Symbol(name)


def _is_renamable(field: Field, term: Bind) -> bool:
    """The letter picks the density in p(x), and the range in an open sum of more than entries."""
    if not isinstance(term.variable, Symbol) or not field.facts.shapes.is_scalar(term.variable):
        return False
    if has_chance(term.body) or term.op == "at" or binder_depth(term) > DEEPEST:
        return False
    indexes = any(is_op(n, "index") and term.variable in n.args[1:] for n in term.body.walk())
    return bool(term.limits) or term.op == "integral" or indexes


def _derivative_key(field: Field, term: Term, body: Term, variable: Term) -> Term:
    """f'(x), and f'(t) at t = x, are one thing."""
    if not isinstance(body, Call) or variable not in body.arguments:
        is_plain = isinstance(term, Apply)
        return term.rebuilt((body, variable, _canonical(field, term.args[2]))) if is_plain else term
    point, taken = (term.limits[0], term.body) if isinstance(term, Bind) else (variable, term)
    if taken.args[1] != variable:
        return term
    dummy = _dummy(taken)
    hollow = apply("derivative", substitute(body, {variable: dummy}), dummy, taken.args[2])
    return Bind("at", dummy, hollow, (_canonical(field, point),))
