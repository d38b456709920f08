"""The kinds of slip that people make, each as the edits that would undo it at one node."""

from collections.abc import Iterator

from symbolic.terms import (
    FUNCTIONS,
    ONE,
    TWO,
    ZERO,
    Apply,
    Bind,
    Call,
    Number,
    Symbol,
    Term,
    add,
    apply,
    has,
    is_name,
    log,
    mul,
    negated,
    number,
    op_of,
    operands,
    rational,
    size,
    sqrt,
    stem,
    walk,
)
from symbolic.terms.operations import CHANCE, LIMITS, MATRIX_OPERATIONS, MOMENTS
from symbolic.terms.sorts.arrays import inverted_capitals
from symbolic.terms.spelling import is_bold
from symbolic.terms.term import PLAIN

_COPIED_NODES = 6  # a part this large that stands on both sides was copied, not worked out
_BORROWED = 12
TOP = apply("side")  # stands as the parent of a whole side
_CONFUSED = (("sin", "cos"), ("sinh", "cosh"), ("log", "exp"), ("min", "max"))


class Material:
    """What an edit of one side may borrow from the link."""

    def __init__(self, side: Term, *others: Term) -> None:
        own, nodes = set(side.walk()), list(walk(*others))
        both = [*nodes, *side.walk()]
        self._other = set(nodes)
        self.has_arrays = has(MATRIX_OPERATIONS, side, *others) or any(map(is_bold, both))
        self.has_arrays |= bool(inverted_capitals(side, *others))
        self.heads = list(dict.fromkeys(n.head for n in both if isinstance(n, Call)))
        self.indices = list(
            dict.fromkeys(
                i for n in both if op_of(n) == "index" for i in n.args[1:] if isinstance(i, Symbol)
            )
        )
        self.families = list(dict.fromkeys(stem(n) for n in both if op_of(n) == "index"))
        self.names = list(dict.fromkeys(name for term in (*others, side) for name in _names(term)))
        self.letters = [name for name in self.names if isinstance(name, Symbol)]
        self.bound = {node.args[0] for node in both if op_of(node) in ("sum", "product")}
        self.numbers = list(dict.fromkeys(n for n in nodes if isinstance(n, Number)))
        factors = (f for n in nodes if op_of(n) in ("mul", "div") for f in n.args)
        self.factors = _first([f for f in factors if f not in own or size(f) == 1])
        summands = (s for n in nodes if op_of(n) == "add" for s in n.args)
        self.summands = _first([s for s in summands if s not in own])

    def is_copied(self, term: Term) -> bool:
        return term in self._other and size(term) >= _COPIED_NODES


def _first(terms: list[Term]) -> list[Term]:
    return [term for term in dict.fromkeys(terms) if term != ONE][:_BORROWED]


def _names(term: Term) -> Iterator[Term]:
    if is_name(term):
        yield term
    else:
        for arg in term.arguments if isinstance(term, Call) else term.args[op_of(term) == "law" :]:
            yield from _names(arg)


def _is_label(term: Term, parent: Term) -> bool:
    """Does it stand where only a name may: as a head, an index or a derivative's variable?"""
    if isinstance(parent, Call):
        return term is parent.head or op_of(term) == "given"
    match parent:
        case Apply("derivative", (body, *_)):
            return term is not body
        case Apply("law", (name, *_)):
            return term is name
        case Apply("index" | "density" | "given" | "under" | "probability" | "entropy" | "kl"):
            return True
    return op_of(term) in ("law", "given", "under", "infinity", "=") or op_of(parent) == "matrix"


def _is_summand(term: Term, parent: Term) -> bool:
    """Is it a whole product: a side, a term of a sum, an exponent or an argument?"""
    return op_of(parent) not in ("mul", "div", "neg", "transpose") and not _is_label(term, parent)


def _signs(term: Term, parent: Term, _: Material) -> Iterator[Term]:
    is_bound = op_of(parent) in ("sum", "product") and term is not parent.args[1]
    if _is_summand(term, parent) and term != ZERO and not is_bound:
        yield negated(term)


def _numbers(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if op_of(parent) in LIMITS:
        return
    if isinstance(term, Number) and not _is_label(term, parent):
        value = term.value
        near = [value + 1, value - 1, value * 2, *([value // 2] if value % 2 == 0 else [])]
        near = [v for v in near if v or isinstance(parent, Bind)]
        yield from (number(v) for v in near if v > 1 or op_of(parent) not in ("mul", "pow"))
        yield from (n for n in material.numbers if n != ONE or op_of(parent) not in ("mul", "pow"))
    elif isinstance(parent, Bind) and any(term is end for end in parent.limits) and is_name(term):
        yield from (term - 1, term + 1)


def _exponents(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if _is_label(term, parent) or isinstance(term, Number):
        return
    if op_of(term) in ("pow", "sqrt", "transpose"):
        yield term.args[0]
    elif op_of(parent) not in ("pow", "transpose") and op_of(term) not in ("neg", "mul"):
        yield term**2
        yield sqrt(term)
        if material.has_arrays and is_name(term):
            yield apply("transpose", term)
        if op_of(term) != "div" and (op_of(term) != "add" or op_of(parent) == "mul"):
            yield term**-1


def _quotients(term: Term, parent: Term, _: Material) -> Iterator[Term]:
    if op_of(term) == "div" and not _is_label(term, parent):
        yield term.args[1] / term.args[0]
        top, bottom = operands(term.args[0], "mul"), term.args[1]
        for place in range(len(top) if top[1:] else 0):
            yield mul(*top[:place], bottom, *top[place + 1 :]) / top[place]


def _factors(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    factors = operands(term, "mul")
    if len(factors) > 1:
        for place in range(len(factors)):
            yield mul(*factors[:place], *factors[place + 1 :])
    if op_of(term) == "div":
        yield from (term.args[0], ONE / term.args[1])
    if (_is_summand(term, parent) or op_of(parent) == "div") and rational(term) is None:
        yield from (TWO * term, term / TWO)


def _letters(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if isinstance(parent, Call) and term is parent.head:
        yield from material.heads
    elif op_of(parent) == "index":
        if isinstance(term, Symbol):
            yield from material.families if term is parent.args[0] else material.indices
    elif term in material.bound:
        yield from material.indices + material.letters
    elif is_name(term) and not (op_of(parent) in ("law", "derivative") and _is_label(term, parent)):
        yield from (name for name in material.names if name not in material.bound)


def _borrowed_factors(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if not _is_summand(term, parent) or (parent is not TOP and not term.args):
        return
    factors = operands(term, "mul")
    places = range(len(factors) + 1) if material.has_arrays else (0,)
    for factor in material.factors:
        yield from (mul(*factors[:place], factor, *factors[place:]) for place in places)
        yield term / factor


def _terms(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if op_of(term) == "add":
        for place in range(len(term.args)):
            yield add(*term.args[:place], *term.args[place + 1 :])
    if parent is TOP or op_of(term) == "add":
        yield from (term + summand for summand in material.summands)
    if not _is_label(term, parent) and is_name(term) and op_of(parent) != "add":
        yield from (term.looking(PLAIN) + 1, term.looking(PLAIN) - 1)


def _functions(term: Term, parent: Term, _: Material) -> Iterator[Term]:
    match term:
        case Apply(op, args) if op in FUNCTIONS:
            yield from (Apply(b, args) for p in _CONFUSED for a, b in (p, p[::-1]) if a == op)
            yield args[0] if len(args) == 1 else term.rebuilt(args[::-1])
        case Apply(op, (first, Apply("given", (second,)))) if op in CHANCE:
            yield apply(op, second, apply("given", first))
        case Apply("density", (*subjects, Apply("given", known))):
            yield apply("density", *subjects, *known)
        case Apply("density", (first, *known)) if known:
            yield apply("density", first, apply("given", *known))
        case Call(head, (first, Apply("given", (second,)))):
            yield Call(head, (second, apply("given", first)))
        case Call(head, (first, second)):
            yield Call(head, (second, first))
        case Apply("derivative", (body, variable, Number(order))):
            orders = (order + 1, order - 1)
            yield from (apply("derivative", body, variable, n) if n else body for n in orders)
    if op_of(parent) in MOMENTS and not _is_label(term, parent):
        yield log(term)


def _orders(term: Term, _: Term, material: Material) -> Iterator[Term]:
    if material.has_arrays and op_of(term) == "mul":
        args = term.args
        for place in range(len(args) - 1):
            yield mul(*args[:place], args[place + 1], args[place], *args[place + 2 :])


EDITS = {
    "sign": _signs,
    "quotient": _quotients,
    "number": _numbers,
    "factor": _factors,
    "exponent": _exponents,
    "letter": _letters,
    "missing factor": _borrowed_factors,
    "term": _terms,
    "function": _functions,
    "order": _orders,
}
