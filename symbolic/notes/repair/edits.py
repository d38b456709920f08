"""The kinds of slip that people make, each as the edits that would undo it at one node."""

from collections.abc import Iterator
from fractions import Fraction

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

_BORROWED = 12
TOP = apply("side")  # stands as the parent of a whole side
_EASILY_LOST = ("log", "exp")
_ROUNDING = Fraction(1, 20)  # numbers nearer than this share may be one, rounded two ways
_CONFUSED = (("sin", "cos"), ("sinh", "cosh"), ("log", "exp"), ("min", "max"))


class Material:
    """What an edit of one side may borrow from the link."""

    def __init__(self, side: Term, *others: Term) -> None:
        own, nodes = set(side.walk()), list(walk(*others))
        both = [*nodes, *side.walk()]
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
        powers = (n.args[1] for n in nodes if op_of(n) == "pow" and n not in own)
        self.exponents = _first([power for power in powers if power != TWO])
        self.lost = [op for op in _EASILY_LOST if has((op,), *others)]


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
        near = [v for v in near if v.denominator == 1 and (v or isinstance(parent, Bind))]
        others = [n for n in material.numbers if abs(Fraction(n.value) - value) > _ROUNDING * value]
        yield from (new for new in (*map(number, near), *others) if not _is_idle(new, term, parent))
    elif isinstance(parent, Bind) and any(term is end for end in parent.limits) and is_name(term):
        yield from (term - 1, term + 1)


def _is_idle(new: Term, old: Term, parent: Term) -> bool:
    """Nobody meant to write 1x, x^0, 0/3, 3/1 or 3/3."""
    if op_of(parent) == "div":
        return new == ZERO or (old is parent.args[1] and new in (ONE, *parent.args))
    return new in (ZERO, ONE) and op_of(parent) in ("mul", "pow")


def _exponents(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if _is_label(term, parent) or term in (ZERO, ONE):
        return
    if op_of(term) in ("pow", "sqrt", "transpose"):
        yield term.args[0]
    if op_of(parent) == "pow" and term is parent.args[0]:
        return
    if isinstance(term, Number):
        yield from (term**2, ONE / term) if op_of(parent) == "mul" else [term**2]
    elif op_of(term) not in ("neg", "mul", "pow", "sqrt") or term.look.brackets:
        yield from (term**2, sqrt(term))
        if op_of(term) != "div" and (op_of(term) != "add" or term.look.brackets):
            yield term**-1
        if term.look.brackets:
            yield from (term**power for power in material.exponents)


def _transposes(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    is_bare = "transpose" not in (op_of(term), op_of(parent)) and not _is_label(term, parent)
    if material.has_arrays and is_bare and (is_name(term) or term.look.brackets):
        yield apply("transpose", term)


def _quotients(term: Term, parent: Term, _: Material) -> Iterator[Term]:
    if op_of(term) == "div" and not _is_label(term, parent):
        yield term.args[1] / term.args[0]
        top, bottom = operands(term.args[0], "mul"), term.args[1]
        for place in range(len(top) if top[1:] else 0):
            yield mul(*top[:place], bottom, *top[place + 1 :]) / top[place]


def _factors(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    """A number, most often a 2, that has been lost from a product or has got into it."""
    yield from _without_a_factor(term, is_number=True)
    if (
        (_is_summand(term, parent) or op_of(parent) == "div")
        and rational(term) is None
        and op_of(term) != "dots"
    ):
        yield TWO * term
        yield from () if TWO in operands(term, "mul") else [term / TWO]


def _extra_factors(term: Term, parent: Term, _: Material) -> Iterator[Term]:
    yield from _without_a_factor(term, is_number=False)


def _without_a_factor(term: Term, is_number: bool) -> Iterator[Term]:
    factors = operands(term, "mul")
    for place, factor in enumerate(factors if factors[1:] else ()):
        if (rational(factor) is not None) == is_number:
            yield mul(*factors[:place], *factors[place + 1 :])
    if op_of(term) == "div":
        top, bottom = term.args
        yield from [top] if (rational(bottom) is not None) == is_number else []
        yield from [ONE / bottom] if (rational(top) is not None) == is_number else []


def _indices(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if op_of(parent) == "index" and term is not parent.args[0] and not term.args:
        yield from material.indices


def _letters(term: Term, parent: Term, material: Material) -> Iterator[Term]:
    if isinstance(parent, Call) and term is parent.head:
        yield from material.heads
    elif op_of(parent) == "index":
        yield from material.families if term is parent.args[0] else ()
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


def _operators(term: Term, parent: Term, _: Material) -> Iterator[Term]:
    """A plus sign that was lost between two terms, or that has come between two factors."""
    args = term.args
    for cut in range(1, len(args)) if not _is_label(term, parent) else ():
        if op_of(term) == "mul" and _is_summand(term, parent) and rational(args[cut - 1]) is None:
            yield mul(*args[:cut]) + mul(*args[cut:])
        elif op_of(term) == "add" and rational(args[cut]) is None:
            second = negated(args[cut]) if op_of(args[cut]) == "neg" else args[cut]
            yield add(*args[: cut - 1], args[cut - 1] * second, *args[cut + 1 :])


def _functions(term: Term, parent: Term, material: Material) -> Iterator[Term]:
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
    if not _is_label(term, parent) and (term.args or op_of(parent) in MOMENTS):
        yield from (apply(op, term) for op in material.lost if op not in map(op_of, (term, parent)))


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
    "transpose": _transposes,
    "index": _indices,
    "letter": _letters,
    "extra factor": _extra_factors,
    "missing factor": _borrowed_factors,
    "term": _terms,
    "operator": _operators,
    "function": _functions,
    "order": _orders,
}
