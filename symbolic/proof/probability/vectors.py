"""Expectations of random vectors, up to the second degree, as unknown vectors and matrices.

The rules are linearity with the order of factors kept, and x^T A y = tr(A y x^T).
"""

from itertools import chain, product

from symbolic.numeric.chance.laws import law_for
from symbolic.numeric.chance.notation import Moments
from symbolic.proof.probability.families import Families
from symbolic.proof.probability.independence import Independences
from symbolic.terms import (
    ONE,
    Apply,
    Dummy,
    Number,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    array_of,
    is_op,
    mul,
)
from symbolic.terms.chance import parts
from symbolic.terms.operations import CHANCE
from symbolic.terms.sorts.variables import Variables

Word = list[Term]


class VectorMoments:
    """`declared` has the sizes and symmetries of the unknowns that stand for moments."""

    def __init__(self, variables: Variables) -> None:
        self.variables, self.shapes = variables, variables.shapes
        self.independences = Independences(variables, Families(variables.scope, set()))
        self.declared: dict[Term, None] = {}
        self.stated: dict[Term, Term] = {}
        for fact in variables.scope.facts("="):
            moment, value = fact.args
            if is_op(moment, "expectation") and isinstance(moment.args[0], Symbol):
                self.stated[moment] = value
            elif is_op(moment, "add") and is_op(moment.args[0], "expectation"):
                self._state_covariance(moment, value)

    def _state_covariance(self, moment: Term, value: Term) -> None:
        x = moment.args[0].args[0].args[0] if moment.args[0].args[0].args else None
        if x and moment == Moments(self.variables).covariance(x, x, ()):
            self.stated[apply("covariance", x, x)] = value
            self.declared[apply("succeq", value, 0)] = None

    def of(self, term: Term) -> Term:
        return self._named(self._reduced(term))

    def _reduced(self, term: Term) -> Term:
        term = term.map(self._reduced)
        if is_op(term, "expectation") and not parts(term)[1]:
            return add(*map(self._mean, self._words(term.args[0])))
        if is_op(term, *CHANCE):
            raise UnsupportedError("only plain expectations of random vectors are reduced")
        return term

    def _words(self, term: Term) -> list[Word]:
        if not self.variables.is_random(term) or isinstance(term, Symbol):
            return [[term]]
        match term:
            case Apply("add", terms):
                return [word for each in terms for word in self._words(each)]
            case Apply("neg", (inside,)):
                return [[-ONE, *word] for word in self._words(inside)]
            case Apply("div", (top, bottom)) if not self.variables.is_random(bottom):
                return [[1 / bottom, *word] for word in self._words(top)]
            case Apply("mul", factors):
                return [[*chain(*words)] for words in product(*map(self._words, factors))]
            case Apply("transpose", (inside,)):
                return [[*map(self._turned, reversed(word))] for word in self._words(inside)]
            case Apply("inner", (a, b)):
                return self._words(self._turned(a) * b)
            case Apply("pow", (Apply("norm", (a,) | (a, Number(2))), Number(2))):
                return self._words(self._turned(a) * a)
            case Apply("pow", (a, Number(2))):
                return self._words(a * a)
        raise UnsupportedError("an expectation is not a polynomial in random vectors")

    def _turned(self, factor: Term) -> Term:
        if self.shapes.is_scalar(factor):
            return factor
        return factor.args[0] if is_op(factor, "transpose") else apply("transpose", factor)

    def _mean(self, word: Word) -> Term:
        places = [place for place, factor in enumerate(word) if self.variables.is_random(factor)]
        if not places:
            return mul(*word)
        start, stop = places[0], places[-1]
        before, between, after = word[:start], word[start + 1 : stop], word[stop + 1 :]
        first, last = word[start], word[stop]
        if any(map(self.shapes.is_scalar, (first, last))) or len(places) > 2:
            raise UnsupportedError("an expectation is past the second degree in random vectors")
        x, y = (f.args[0] if is_op(f, "transpose") else f for f in (first, last))
        if len(places) == 1:
            mean = self._first(x)
            return mul(*before, mean if x == first else self._turned(mean), *after)
        if x != first and y == last:
            return mul(*before, apply("trace", mul(*between, self._second(y, x))), *after)
        if x == first and y != last and self.shapes.is_scalar(mul(*between)):
            return mul(*between, *before, self._second(x, y), *after)
        # Here one vector is in a number such as a^T x, which equals its transpose.
        if (x, y, after) == (first, last, []) and self.shapes.is_scalar(mul(*before, x)):
            return mul(*between, self._second(y, x), apply("transpose", mul(*before)))
        raise UnsupportedError("this product of random vectors is not reduced")

    def _normal(self, x: Term) -> tuple[Term, ...]:
        """Its mean and covariance, if it has a normal law that depends on nothing random."""
        match law_for(x, self.variables):
            case Apply("law", (Symbol("multivariate_normal"), *moments)) as law:
                return () if self.variables.is_random(law) else tuple(moments)
        return ()

    def _first(self, x: Term) -> Term:
        return normal[0] if (normal := self._normal(x)) else apply("expectation", x)

    def _second(self, x: Term, y: Term) -> Term:
        means = self._first(x) * apply("transpose", self._first(y))
        if x == y and (normal := self._normal(x)):
            return normal[1] + means
        if self.independences.hold({x}, {y}, set()):
            return means
        if repr(x) > repr(y):
            return apply("transpose", apply("covariance", y, x)) + means
        return apply("covariance", x, y) + means

    def _named(self, term: Term) -> Term:
        if not is_op(term, "expectation", "covariance"):
            return term.map(self._named)
        if term in self.stated:
            return self.stated[term]
        name, (rows, columns) = Dummy(str(term)), self.shapes.of(term)
        sizes = (rows,) if is_op(term, "expectation") else (rows, columns)
        self.declared[array_of(name, *sizes)] = None
        if len(term.args) == 2 and term.args[0] == term.args[1]:
            self.declared[apply("succeq", name, 0)] = None
        return name
