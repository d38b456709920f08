"""What follows from a scope, and the normal form of terms under it.

A predicate is True only when certain. Past a limit nothing is certain, and a term is its own form.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from symbolic.backends import smt
from symbolic.normal import budgets, splits
from symbolic.normal.assumptions import Assumptions
from symbolic.normal.form import NormalForm
from symbolic.normal.functions.zeros import vanishes
from symbolic.normal.intervals import ANY, MINUS, NIL, PLUS, SIGNS, Interval
from symbolic.normal.logic import plain
from symbolic.normal.products import Product, summed
from symbolic.normal.ring import RingFullError
from symbolic.normal.signs.constraints import other_signs
from symbolic.terms import ONE, ZERO, Apply, ChalkproofError, Term, occurs, op_of

Result = TypeVar("Result")

_FIRST_SIZE, _MOST_SIZE = 12, 1000  # kernels
_MOST_PASSES = 6


class Facts(Assumptions):
    """The answers that the normal form gives under some assumptions.

    >>> from symbolic.terms import Scope, Symbol, log, sqrt
    >>> x = Symbol("x")
    >>> Facts(Scope()).equal(sqrt(x**2), x), Facts(Scope(), log(x)).equal(sqrt(x**2), x)
    (False, True)
    """

    _field: NormalForm | None = None  # kept from one question to the next

    def run(
        self,
        job: Callable[[NormalForm], Result],
        otherwise: Result,
        enough: Callable[[Result], bool] | None = None,
    ) -> Result:
        """A job's result once the form has settled, or as soon as it is `enough`."""
        # A job can come round to these same facts, through the body of a binder.
        field = held = self._field
        self._field = None
        size, result, passes = _FIRST_SIZE, otherwise, 0
        last_work = self.kin.work + budgets.QUESTION
        while passes < _MOST_PASSES and size < _MOST_SIZE and self.kin.work < last_work:
            field = field or NormalForm(self, size)
            try:
                field.begin_pass()
                if enough is None:
                    field.knowledge.load()
                result = job(field)
                if enough and enough(result):
                    break
                field.knowledge.load()
            except RingFullError:
                # An old field may be full of kernels that this job does not need.
                size = 2 * _FIRST_SIZE if field is held else 3 * field.size
                field, passes = None, 0
                continue
            except (ChalkproofError, RecursionError):
                result = otherwise
            if not field.stale:
                break
            passes += 1
        self._field = field
        return result

    def signs(self, term: Term) -> int:
        """The signs that it may take, as a union of MINUS, NIL and PLUS."""
        return self.run(lambda field: field.sign(field.difference(term)), ANY)

    def span(self, term: Term) -> Interval:
        return self.run(lambda field: field.span(field.difference(term)), Interval())

    def positive(self, term: Term) -> bool:
        return self.signs(term) == PLUS

    def negative(self, term: Term) -> bool:
        return self.signs(term) == MINUS

    def nonnegative(self, term: Term) -> bool:
        return not self.signs(term) & MINUS

    def nonpositive(self, term: Term) -> bool:
        return not self.signs(term) & PLUS

    def nonzero(self, term: Term) -> bool:
        return not self.signs(term) & NIL

    def integer(self, term: Term) -> bool:
        return self.run(lambda field: field.integer(field.difference(term)), False)

    def follows(self, condition: Term) -> bool:
        match plain(condition):
            case Apply("and", parts):
                return all(map(self.follows, parts))
            case Apply("=", (left, right)):
                return self.equal(left, right)
            case other:
                return self.run(lambda field: field.knowledge.truth(other), None) is True

    def follows_by_z3(self, comparison: Term) -> bool:
        """The last resort for a comparison of algebraic terms that `follows` leaves open.

        >>> from symbolic.terms import Scope, Symbol, apply
        >>> x, y = Symbol("x"), Symbol("y")
        >>> facts, small = Facts(Scope((apply("=", x**3 + y**3, 2),))), apply("<=", x + y, 2)
        >>> facts.follows(small), facts.follows_by_z3(small)
        (False, True)
        """

        return self.run(lambda field: _denial(field, comparison).is_unsatisfiable, False)

    def counterexample(self, comparison: Term) -> dict[Term, Fraction]:
        """Values, from Z3, at which the comparison is likely to fail; none if it finds none.

        A name is left out if its value is irrational, or follows from an assumed equation.

        >>> from symbolic.terms import Scope, Symbol, apply
        >>> x = Symbol("x")
        >>> Facts(Scope()).counterexample(apply(">", (97 * x - 13) ** 2, 0))
        {Symbol('x'): Fraction(13, 97)}
        """

        def job(field: NormalForm) -> dict[Term, Fraction]:
            point = _denial(field, comparison).point
            return {k.term: point[k.place] for k in field.kernels if k.term and k.place in point}

        return self.run(job, {})

    def impossible(self) -> bool:
        return self.run(lambda field: field.knowledge.impossible, False)

    def cases(self, *terms: Term) -> list[Facts]:
        """These facts under each case of a split that makes the terms simpler."""
        conditions = self.run(
            lambda field: splits.cases(field, *map(field.of, terms)), list[Term]()
        )
        if any(condition in self.local for condition in conditions):
            return []  # this split has been made, and did not help
        return [self.assuming(condition) for condition in conditions]

    def cases_that_pass(self, term: Term, test: Callable[[Facts], bool]) -> list[Facts]:
        """Cases that cover these facts and all pass the test, or none. They split on `term`."""
        waiting, passed = [self], []
        last_work = self.kin.work + budgets.CASES
        while waiting:
            self.kin.work += budgets.LEAST_CASE
            if self.kin.work > last_work:
                return []
            facts = waiting.pop()
            if facts is not self and facts.impossible():
                continue
            if test(facts):
                passed.append(facts)
            elif found := facts.cases(term):
                waiting += found
            else:
                return []
        return passed

    def cases_of_zero(self, term: Term) -> list[Facts]:
        """Cases that cover the term's domain, in each of which it is zero; or none."""

        def test(facts: Facts) -> bool:
            return facts.run(lambda field: vanishes(field, field.of(term)), False, bool)

        if test(self):
            return [self]
        return (self if term in self.defined else self.within(term)).cases_that_pass(term, test)

    def is_zero(self, term: Term) -> bool:
        """Wherever it is defined."""
        return bool(self.cases_of_zero(term))

    def equal(self, left: Term, right: Term) -> bool:
        return self.is_zero(left - right)

    def value(self, term: Term) -> Fraction | None:
        value = self.run(lambda field: field.of(term).value, None)
        return None if value is None else Fraction(value)

    def canonical(self, term: Term) -> Term:
        """One term for all that share a normal form. Bound variables are renamed."""
        return self.run(lambda field: field.term(field.of(term), canonical=True), term)

    def products(self, term: Term, gathered: bool = False) -> list[Product]:
        """As a sum of numbers times products of powers; with each base once, if `gathered`."""
        whole: list[Product] = [(Fraction(1), ((term, ONE),))]
        return self.run(lambda field: field.writer.products(field.of(term), gathered), whole)

    def factors(self, term: Term, gathered: bool = False) -> Product:
        """As a number times powers of irreducible bases; each once, if `gathered`."""
        whole: Product = Fraction(1), ((term, ONE),)
        return self.run(lambda field: field.writer.factors(field.of(term), gathered), whole)

    def expanded(self, term: Term) -> Term:
        return summed(self.products(term))

    def tidy(self, term: Term) -> Term:
        """Factored, for people to read."""
        return self.run(lambda field: field.writer.tidy(field.of(term)), term)

    def polynomial(self, term: Term, variable: Term) -> list[Term] | None:
        """The coefficients, lowest power first, if it is a polynomial in `variable`."""

        def job(field: NormalForm) -> list[Term] | None:
            ratio, kernel = field.of(term), field.lone_kernel(field.of(variable).top)
            if kernel is None or not field.of(variable).is_polynomial:
                return None
            tops = field.coefficients(ratio.top, kernel)
            found = [field.writer.tidy(field.cancelled(top, ratio.bottom)) for top in tops]
            return None if any(occurs(variable, part) for part in found) else found or [ZERO]

        return self.run(job, None)

    def linear_root(self, term: Term, x: Term) -> tuple[Term, Term] | None:
        """The x at which the term is 0, and its slope, if it is a line that is surely not level."""
        match self.polynomial(term, x):
            case [constant, slope] if self.nonzero(slope):
                return self.tidy(-constant / slope), slope
        return None


def _denial(field: NormalForm, comparison: Term) -> smt.Answer:
    difference = field.difference(*comparison.args)
    if field.stale:
        return smt.UNKNOWN  # another pass is coming, and Z3 is asked only once
    return other_signs(field.signs, difference, SIGNS[op_of(comparison)])
