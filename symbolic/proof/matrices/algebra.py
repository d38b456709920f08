"""Terms as polynomials in matrices, under the assumptions of one claim."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from symbolic.proof.matrices import gradients
from symbolic.proof.matrices.inverses import Inverses
from symbolic.proof.matrices.words import UNIT, Polynomial, Ring, Word
from symbolic.proof.scalar import Facts
from symbolic.proof.sums.expansion import product
from symbolic.proof.sums.place import is_infinite, nested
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
    Symbol,
    Term,
    UnsupportedError,
    apply,
    as_term,
    free_symbols,
    fresh,
    is_member,
    is_name,
    occurs,
    rational,
    rebound,
    sqrt,
    stem,
)
from symbolic.terms.operations import MATRIX_OPERATIONS
from symbolic.terms.shapes import ANY

_HIGHEST_POWER = 12


def unconditional(term: Term) -> Iterator[Term]:
    """The subterms, children first, that have a value wherever the whole has one."""
    if not isinstance(term, Bind) and not (isinstance(term, Apply) and term.op == "cases"):
        for arg in term.args:
            yield from unconditional(arg)
    yield term


class Algebra:
    def __init__(self, claim: Claim) -> None:
        self.names = tuple(free_symbols(claim.condition, *claim.scope.assumptions))
        self.scope = claim.scope.assuming(*gradients.declarations(claim))
        self.shapes = Shapes(self.scope)
        self._arrays: dict[Term, bool] = {}
        self.known: dict[Term, Polynomial] = {}
        self.inverse_of: dict[Term, Polynomial] = {}
        self.given: list[tuple[Polynomial, Shape]] = []  # the assumed equations, each as a zero
        self.symmetric = {_family(name) for name in _symmetric(self.scope)}
        # What the scalar rules may know: the shapes, and whatever is assumed without matrices.
        spaces = ((x, apply("arrays", apply("reals"), *n)) for x, n in self.shapes.declared.items())
        plain = (fact for fact in claim.scope.facts() if not self.has_arrays(fact))
        self.numbers = Scope((*(apply("in", *space) for space in spaces), *plain))
        parts = (part for side in claim.condition.args for part in unconditional(side))
        defined = [p for p in dict.fromkeys(parts) if p.args and not self.has_arrays(p)]
        self.ring = Ring(Facts(self.numbers, *defined))
        self.inverses = Inverses(self.ring)

    def has_arrays(self, term: Term) -> bool:
        """Is a vector or matrix used here, other than through its entries?"""
        if term not in self._arrays:
            if isinstance(term, Apply) and (term.op in MATRIX_OPERATIONS or term.op == "tuple"):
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
            case Apply("det", (Apply("diag", (x,)),)) if is_name(x) and self.shapes.of(x)[
                1
            ] == ONE != self.size(x):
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
                return self.total(term)
            case Bind("product") if self.shapes.is_scalar(term) and self.is_inhabited(term):
                return self.total(term)
        return self.leaf(term)

    def are_square(self, factors: Sequence[Term]) -> bool:
        shapes = {self.shapes.of(factor) for factor in factors}
        return len(shapes) == 1 and all(rows == columns != ONE for rows, columns in shapes)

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
        op = term.op if isinstance(term, Apply) else ""
        if op in ("matrix", "tuple") or ANY in shape:
            raise UnsupportedError("this array has no one size")
        if isinstance(term, Call):
            term = Call(term.head, tuple(map(self.canonical, term.arguments)))
        elif (
            op in FUNCTIONS
            or op in MATRIX_OPERATIONS
            or op == "pow"
            or (op == "index" and not is_name(term))
        ):
            term = term.map(self.canonical)
        if shape == SCALAR:
            return self.number(term)
        is_hessian = (
            op == "derivative" and term.args[2] == TWO and self.shapes.is_scalar(term.args[0])
        )
        symmetric = is_hessian or op in ("diag", "variance") or _family(term) in self.symmetric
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
        facts = [
            f for f in self.scope.facts() if f.op in ("succ", "succeq") and f.args == (base, ZERO)
        ]
        root = sqrt(base)
        if facts and root not in self.ring.numbers:
            square = self.of(base)
            self.ring.letter(root, self.shapes.of(base), root)
            letter = self.ring.numbers[root]
            self.inverses.completion.assume(self.ring.minus({(letter, letter): UNIT}, square))
        if facts:
            self.known[root] = self.ring.normal((self.ring.numbers[root],))
        return root if facts else None

    def renamed(self, binder: Bind) -> Bind:
        """With the first index letter that means nothing else. A vector's letter has its shape."""
        if not self.shapes.is_scalar(binder.variable):
            return binder
        return rebound(binder, fresh([*self.names, *free_symbols(binder)], "ijklmrs"))

    def total(self, binder: Bind) -> Polynomial:
        """A sum of matrices, with the factors on either side that do not vary taken out of it."""
        binder = self.renamed(binder)
        if binder.op == "product":
            return {(): nested([binder], self.canonical(binder.body))}
        ring, parts = self.ring, []
        for word, coefficient in self.of(binder.body).items():
            for scale, factors in ring.expander.products(as_term(coefficient)):
                weights = [f for f in factors if occurs(binder.variable, f[0])]
                fixed = scale * product(f for f in factors if f not in weights)
                total = (
                    self.of_word(binder, weights, word) if word else self.of_number(binder, weights)
                )
                parts.append((fixed, total))
        return ring.total(parts)

    def of_word(self, binder: Bind, weights: Sequence[tuple[Term, Term]], word: Word) -> Polynomial:
        ring = self.ring
        moving = [n for n, x in enumerate(word) if occurs(binder.variable, ring.letters[x].term)]
        if not moving:
            return ring.times(self.of_number(binder, weights), ring.normal(word))
        start, stop = moving[0], moving[-1] + 1
        middle = word[start:stop]
        one, other = (
            nested([binder], product(weights) * ring.spelt(w))
            for w in (middle, ring.flipped(middle))
        )
        letter = ring.letter(one, ring.shape(middle), other)
        return ring.times({word[:start]: UNIT}, letter, {word[stop:]: UNIT})

    def of_number(self, binder: Bind, weights: Sequence[tuple[Term, Term]]) -> Polynomial:
        """A sum of traces is the trace of a sum, from which a fixed factor can be taken."""
        ring, limits = self.ring, binder.limits
        if not weights and binder.op == "sum" and len(limits) == 2 and not is_infinite(limits):
            return self.number(limits[1] - limits[0] + 1)
        traces = [factor for factor in weights if factor[0] in ring.atoms and ring.atoms[factor[0]]]
        if len(traces) == 1 and traces[0][1] == ONE:
            for word in ring.cycle(ring.atoms[traces[0][0]]):
                first, last = (occurs(binder.variable, ring.letters[word[n]].term) for n in (0, -1))
                if first and not last:
                    total = self.of_word(binder, [f for f in weights if f not in traces], word)
                    return self.number(ring.trace(total, ring.shape(word)[0]))
        return {(): nested([binder], product(weights))}


def _family(name: Term) -> tuple[Term, int]:
    """What is assumed of A_i holds of A_j."""
    is_family = is_name(name) and is_member(name)
    if is_family and all(isinstance(index, Symbol) for index in name.args[1:]):
        return stem(name), len(name.args)
    return name, 0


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
