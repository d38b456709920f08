"""Terms as polynomials in matrices, under the assumptions of one claim."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from symbolic.normal import Facts
from symbolic.proof.matrices import gradients, totals
from symbolic.proof.matrices.inverses import Inverses
from symbolic.proof.matrices.words import UNIT, Polynomial, Ring
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    SCALAR,
    TWO,
    ZERO,
    Apply,
    Bind,
    Call,
    Claim,
    Scope,
    Shape,
    Shapes,
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    fresh,
    is_member,
    is_name,
    is_op,
    op_of,
    rational,
    rebound,
    sqrt,
)
from symbolic.terms.operations import MATRIX_OPERATIONS
from symbolic.terms.shapes import ANY

_HIGHEST_POWER = 12


def unconditional(term: Term) -> Iterator[Term]:
    """The subterms, children first, that have a value wherever the whole has one."""
    if not isinstance(term, Bind) and not is_op(term, "cases"):
        for arg in term.args:
            yield from unconditional(arg)
    yield term


def _inverted_factors(term: Term) -> list[Term]:
    """For the inverse of a product, each factor's inverse, the last first."""
    match term:
        case Apply("pow", (Apply("mul", factors), exponent)) if rational(exponent) == -1:
            return [factor**-1 for factor in reversed(factors)]
    return []


class Algebra:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.names = tuple(free_symbols(claim.condition, *claim.scope.assumptions))
        self.scope = claim.scope.assuming(*gradients.declarations(claim))
        self.shapes = Shapes(self.scope)
        self._arrays: dict[Term, bool] = {}
        self.known: dict[Term, Polynomial] = {}
        self.inverse_of: dict[Term, Polynomial] = {}
        self.given: list[tuple[Polynomial, Shape]] = []  # the assumed equations, each as a zero
        # What the scalar rules may know: the shapes, and whatever is assumed without matrices.
        spaces = ((x, apply("arrays", apply("reals"), *n)) for x, n in self.shapes.declared.items())
        plain = (fact for fact in claim.scope.facts() if not self.has_arrays(fact))
        self.numbers = Scope((*(apply("in", *space) for space in spaces), *plain))
        parts = (part for side in claim.condition.args for part in unconditional(side))
        parts = (implied for part in parts for implied in (part, *_inverted_factors(part)))
        defined = [p for p in dict.fromkeys(parts) if p.args and not self.has_arrays(p)]
        self.ring = Ring(Facts(self.numbers, *defined))
        self.inverses = Inverses(self.ring)

    @cached_property
    def nearby(self) -> "Algebra":
        """For what is yet to be differentiated: an assumed equation may hold at one point only."""
        return Algebra(self.claim)

    def is_symmetric(self, matrix: Term) -> bool:
        """Is it assumed to be, by name or as one of a family?"""
        facts = Facts(self.scope)
        generals = facts.generals if is_member(matrix) else ()
        instances = filter(None, (general.about(matrix, facts.conditions) for general in generals))
        return matrix in _symmetric(self.scope.assuming(*instances))

    def has_arrays(self, term: Term) -> bool:
        """Is a vector or matrix used here, other than through its entries?"""
        if term not in self._arrays:
            if is_op(term, "tuple", *MATRIX_OPERATIONS):
                found = True
            elif is_name(term):
                found = not self.shapes.is_scalar(term)
            else:
                found = any(map(self.has_arrays, term.args))
            self._arrays[term] = found
        return self._arrays[term]

    def assume_equal(self, left: Term, right: Term) -> None:
        ring, shape = self.ring, self.shapes.common(left, right)
        gap = ring.minus(self.of(left), self.of(right))
        self.given.append((gap, shape))
        self.inverses.completion.assume(gap)
        if len(gap) == 2 and () in gap and ring.is_nonzero(gap[()]):
            # Of square matrices, a left inverse is a right inverse.
            word = max(gap)
            self.inverses.note_invertible({word: UNIT})
            cut = len(self.inverses.pieces(word)[0])
            self.inverses.completion.assume({word[cut:] + word[:cut]: gap[word], (): gap[()]})
        self.known.clear()

    def of(self, term: Term) -> Polynomial:
        if term not in self.known:
            self.known[term] = self.expanded(term) if self.has_arrays(term) else self.number(term)
        return self.known[term]

    def number(self, value: Term | Fraction) -> Polynomial:
        return self.ring.total([(UNIT, {(): value})])

    def canonical(self, term: Term) -> Term:
        if not self.has_arrays(term):
            return term
        return self.ring.term(self.of(term), self.shapes.of(term))

    def size(self, term: Term) -> Term:
        rows = self.shapes.of(term)[0]
        if rows == ANY:
            raise UnsupportedError("the size of an identity matrix is not known")
        return rows

    def expanded(self, term: Term) -> Polynomial:
        ring = self.ring
        match term:
            case Apply("add", parts):
                return ring.total((UNIT, self.of(part)) for part in parts)
            case Apply("neg", (part,)):
                return ring.total([(-UNIT, self.of(part))])
            case Apply("mul", parts):
                return ring.times(*map(self.of, parts))
            case Apply("div", (top, bottom)):
                return ring.total([(1 / self.canonical(bottom), self.of(top))])
            case Apply("identity"):
                return {(): UNIT}
            case Apply("transpose", (part,)):
                return ring.transposed(self.of(part))
            case Apply("trace", (part,)):
                return self.number(ring.trace(self.of(part), self.size(part)))
            case Apply("inner", (a, b)):
                self.shapes.common(a, b)
                return self.of(apply("trace", apply("transpose", a) * b))
            case Apply("norm" | "abs") if self.is_length(term):
                return self.number(sqrt(self.canonical(apply("inner", *term.args[:1] * 2))))
            case Apply("det", (Apply("diag", (x,)),)) if is_name(x) and self.is_column(x):
                i = fresh([*self.names, x])
                return self.number(Bind("product", i, apply("index", x, i), (ONE, self.size(x))))
            case Apply("det", (Apply("identity"),)):
                return {(): UNIT}
            case Apply("det" | "abs", (Apply("mul", factors),)) if self.are_square(factors):
                return ring.times(*(self.of(apply("det", factor)) for factor in factors))
            case Apply("det" | "abs", (part,)) if not self.shapes.is_scalar(part):
                return self.number(self.inverses.determinant(self.of(part), self.size(part)))
            case Apply("det", (part,)):
                return self.of(part)
            case Apply("pow") if self.inverts_squares(term):
                return ring.times(*map(self.of, _inverted_factors(term)))
            case Apply("pow", (base, exponent)) if not self.shapes.is_scalar(base):
                return self.power(base, rational(exponent)) or self.leaf(term)
            case Apply("sqrt", (base,)) if not self.shapes.is_scalar(base):
                return self.power(base, Fraction(1, 2)) or self.leaf(term)
            case Apply("derivative"):
                # What cannot be read off here may still be taken entry by entry.
                with suppress(UnsupportedError):
                    if (found := gradients.derivative(term, self)) is not None:
                        return found
            case Bind("sum" | "integral") if self.is_inhabited(term):
                return totals.total(term, self)
            case Bind("product") if self.shapes.is_scalar(term) and self.is_inhabited(term):
                return totals.total(term, self)
        return self.leaf(term)

    def is_column(self, term: Term) -> bool:
        return self.shapes.of(term)[1] == ONE != self.size(term)

    def are_square(self, factors: Sequence[Term]) -> bool:
        shapes = {self.shapes.of(factor) for factor in factors}
        return len(shapes) == 1 and all(rows == columns != ONE for rows, columns in shapes)

    def inverts_squares(self, power: Apply) -> bool:
        """Is it the inverse of a product of numbers and square matrices?"""
        arrays = [factor for factor in power.args[0].args if self.has_arrays(factor)]
        return bool(_inverted_factors(power)) and self.are_square(arrays)

    def is_length(self, norm: Apply) -> bool:
        """The Euclidean or Frobenius norm; of a matrix, bars mean the determinant."""
        is_vector = ONE in self.shapes.of(norm.args[0])
        if norm.op == "abs":
            return is_vector and not self.shapes.is_scalar(norm.args[0])
        return norm.args[1:] == () or (is_vector and norm.args[1:] == (TWO,))

    def is_inhabited(self, binder: Bind) -> bool:
        return self.ring.place.is_inhabited(binder.op, binder.limits)

    def leaf(self, term: Term) -> Polynomial:
        """What no rule takes apart: a letter, or a function of numbers."""
        shape = self.shapes.of(term)
        op = op_of(term)
        if op in ("matrix", "tuple") or ANY in shape:
            raise UnsupportedError("this array has no one size")
        if isinstance(term, Call):
            term = Call(term.head, tuple(map(self.canonical, term.arguments)))
        elif (op in FUNCTIONS or op in MATRIX_OPERATIONS or op in ("pow", "index")) and not is_name(
            term
        ):
            term = term.map(self.canonical)
        if shape == SCALAR:
            return self.number(term)
        is_hessian = (
            op == "derivative" and term.args[2] == TWO and self.shapes.is_scalar(term.args[0])
        )
        symmetric = is_hessian or op in ("diag", "variance") or self.is_symmetric(term)
        return self.ring.letter(term, shape, term if symmetric and shape[0] == shape[1] else None)

    def power(self, base: Term, exponent: Fraction | None) -> Polynomial | None:
        if exponent is None or abs(exponent) > _HIGHEST_POWER or exponent.denominator > 2:
            return None
        if exponent.denominator == 2 and (root := self.root(base)):
            base, exponent = root, 2 * exponent
        if exponent.denominator > 1:
            return None
        if exponent < 0 and base not in self.inverse_of:
            self.inverse_of[base] = self.inverses.inverse(self.of(base), self.shapes.of(base)[0])
        factor = self.ring.reduced(self.inverse_of[base]) if exponent < 0 else self.of(base)
        return self.ring.times({(): UNIT}, *[factor] * abs(int(exponent))) or {(): Fraction(0)}

    def root(self, base: Term) -> Term | None:
        """The symmetric square root of a matrix that is assumed semidefinite, as a letter."""
        if not any(
            is_op(f, "succ", "succeq") and f.args == (base, ZERO) for f in self.scope.facts()
        ):
            return None
        ring, root = self.ring, sqrt(base)
        if root not in ring.numbers:
            square = self.of(base)
            ring.letter(root, self.shapes.of(base), root)
            self.inverses.completion.assume(ring.minus({(ring.numbers[root],) * 2: UNIT}, square))
        self.known[root] = ring.normal((ring.numbers[root],))
        return root

    def renamed(self, binder: Bind) -> Bind:
        """With the first index letter that means nothing else. A vector's letter has its shape."""
        if not self.shapes.is_scalar(binder.variable):
            return binder
        return rebound(binder, fresh([*self.names, *free_symbols(binder)], "ijklmrs"))


def _unscaled(term: Term) -> Term:
    match term:
        case Apply("neg", (part,)):
            return _unscaled(part)
        case Apply("mul", (scale, part)) if rational(scale):
            return _unscaled(part)
    return term


def _symmetric(scope: Scope) -> Iterator[Term]:
    for fact in scope.facts():
        if fact.op in ("succ", "succeq") and ZERO in fact.args:
            yield from map(_unscaled, fact.args)
        elif fact.op == "=":
            yield from (x for x in fact.args if apply("transpose", x) in fact.args)
