"""Gradients, Jacobians and Hessians, read off from the derivative along a direction.

Along H, a number changes by the trace of G^T H, where G is its gradient; a vector changes by J h,
where J is its Jacobian.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from symbolic.normal import product
from symbolic.proof.matrices.words import UNIT, Polynomial, Word, rotations
from symbolic.terms import (
    ONE,
    SCALAR,
    TWO,
    Apply,
    Bind,
    Call,
    Claim,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    as_term,
    calculus,
    fresh,
    is_name,
    is_op,
    occurs,
    rebound,
    replaced,
    stem,
    walk,
)

if TYPE_CHECKING:
    from symbolic.proof.matrices.algebra import Algebra


def _companions(variable: Term) -> tuple[Symbol, Symbol]:
    """Names for a direction, and for the variable held still."""
    return Symbol(f"direction of {variable!r}"), Symbol(f"value of {variable!r}")


def declarations(claim: Claim) -> Iterator[Term]:
    shapes = Shapes(claim.scope)
    nodes = walk(claim.condition, *claim.scope.assumptions)
    for variable in dict.fromkeys(node.args[1] for node in nodes if is_op(node, "derivative")):
        if not shapes.is_scalar(variable):
            space = apply("arrays", apply("reals"), *shapes.of(variable))
            yield from (apply("in", name, space) for name in _companions(variable))


def derivative(term: Term, algebra: Algebra) -> Polynomial | None:
    """None if the derivative is of an unknown function, and so is as simple as it gets."""
    body, variable, order = term.args
    shapes = algebra.shapes
    unknown = isinstance(body, Call) or (is_name(body) and stem(body) != stem(variable))
    if unknown or shapes.is_scalar(variable):
        return None
    if order == TWO and shapes.is_scalar(body):
        body, order = apply("derivative", body, variable, 1), ONE
    are_columns = shapes.of(body)[1] == shapes.of(variable)[1] == ONE
    if order != ONE or not (shapes.is_scalar(body) or are_columns):
        raise UnsupportedError("this derivative is neither a vector nor a matrix")
    direction, still = _companions(variable)
    plain = _linearised(_carried_out(body, algebra), variable, still, shapes)
    change = algebra.of(
        replaced(calculus.derivative(plain, variable, shapes, direction), {still: variable})
    )
    reader = _Reader(algebra, direction)
    return reader.gradient(change) if shapes.is_scalar(body) else reader.jacobian(change)


def _carried_out(term: Term, algebra: Algebra) -> Term:
    if is_op(term, "derivative"):
        return algebra.nearby.canonical(term)
    return term.map(lambda arg: _carried_out(arg, algebra))


def _linearised(term: Term, variable: Term, still: Term, shapes: Shapes) -> Term:
    """Each unknown f(x), and its gradient, as its tangent at the point `still`."""
    match term:
        case Call(head, arguments) if shapes.of(term) == SCALAR and not occurs(variable, head):
            if [x for x in arguments if occurs(variable, x)] == [variable]:
                value = replaced(term, {variable: still})
                gradient = apply("derivative", value, still, 1)
                return value + apply("inner", gradient, variable - still)
        case Apply("derivative", (Call() as call, by, order)) if (by, order) == (variable, ONE):
            if shapes.is_scalar(call):
                value = replaced(call, {variable: still})
                first, second = (apply("derivative", value, still, n) for n in (1, 2))
                return first + second * (variable - still)
    return term.map(lambda arg: _linearised(arg, variable, still, shapes))


class _Reader:
    """Takes the direction out of polynomials that are linear in it."""

    def __init__(self, algebra: Algebra, direction: Term) -> None:
        self.algebra, self.ring, self.direction = algebra, algebra.ring, direction
        self.shape = algebra.shapes.of(direction)

    def gradient(self, change: Polynomial) -> Polynomial:
        parts = []
        for scale, factors in self.ring.expander.products(as_term(change.get((), 0))):
            moving = [f for f in factors if any(occurs(self.direction, part) for part in f)]
            if len(moving) != 1 or moving[0][1] != ONE:
                raise UnsupportedError("no rule gives this gradient")
            rest = product(f for f in factors if f not in moving)
            parts.append((scale * rest, self.of_atom(moving[0][0])))
        return self.ring.total(parts)

    def of_atom(self, atom: Term) -> Polynomial:
        match atom:
            case Bind("sum" | "integral"):
                body = self.ring.term(self.gradient(self.algebra.of(atom.body)), self.shape)
                return self.algebra.of(atom.rebuilt((atom.variable, body, *atom.limits)))
            case Apply("inner", (a, b)):
                return self.of_atom(apply("trace", b * apply("transpose", a)))
            case Apply("trace", (square,)):
                words = self.algebra.of(square).items()
                return self.ring.total((c, self.of_word(word)) for word, c in words)
        raise UnsupportedError("no rule gives this gradient")

    def of_word(self, word: Word) -> Polynomial:
        ring = self.ring
        for turned in ring.cycle(word):
            if ring.letters[turned[0]].term == apply("transpose", self.direction):
                return ring.normal(turned[1:])
        for turned in rotations(word):
            if total := self.open_sum(turned[0]):
                body = apply("trace", total.body * ring.spelt(turned[1:]))
                return self.of_atom(total.rebuilt((total.variable, body, *total.limits)))
        raise UnsupportedError("no rule gives this gradient")

    def open_sum(self, letter: int) -> Bind | None:
        """The letter's term, with an index that no letter uses, if it is a sum that moves."""
        term = self.ring.letters[letter].term
        if not isinstance(term, Bind) or not occurs(self.direction, term):
            return None
        taken = (*self.algebra.names, *(letter.term for letter in self.ring.letters))
        scalar = self.algebra.shapes.is_scalar(term.variable)
        return rebound(term, fresh(taken)) if scalar else term

    def jacobian(self, change: Polynomial) -> Polynomial:
        ring, parts = self.ring, []
        for word, coefficient in change.items():
            front = {word[:-1]: coefficient}
            if ring.letters[word[-1]].term == self.direction:
                parts.append(ring.reduced(front))
            elif total := self.open_sum(word[-1]):
                shape = (ring.shape(word[-1:])[0], self.shape[0])
                body = ring.term(self.jacobian(self.algebra.of(total.body)), shape)
                whole = total.rebuilt((total.variable, body, *total.limits))
                parts.append(ring.times(front, self.algebra.of(whole)))
            else:
                row = ring.transposed(self.gradient({(): coefficient}))
                parts.append(ring.times({word: UNIT}, row))
        return ring.total((UNIT, part) for part in parts)
