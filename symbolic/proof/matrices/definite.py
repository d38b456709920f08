"""Which matrices are positive definite or semidefinite.

Sums, positive multiples and inverses of such matrices are so too, as is B^T A B. It is definite
if A is and B sends no vector to zero.
"""

from enum import IntEnum

from symbolic.proof.matrices.algebra import Algebra
from symbolic.proof.matrices.words import UNIT, Polynomial
from symbolic.terms import ONE, ZERO, Apply, Bind, Term, apply, operands, rational


class Grade(IntEnum):
    UNKNOWN = 0
    SEMIDEFINITE = 1
    DEFINITE = 2


GRADES = {"succ": Grade.DEFINITE, "succeq": Grade.SEMIDEFINITE}


class Definiteness:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self.ring, self.shapes = algebra, algebra.ring, algebra.shapes
        facts = (fact for fact in algebra.scope.facts() if fact.op in GRADES)
        self.assumed = [(fact.args[0] - fact.args[1], GRADES[fact.op]) for fact in facts]

    def grade(self, term: Term) -> Grade:
        """Of a symmetric matrix, or of a number."""
        if not self.algebra.has_arrays(term):
            facts = self.ring.facts
            if facts.positive(term):
                return Grade.DEFINITE
            return Grade.SEMIDEFINITE if facts.nonnegative(term) else Grade.UNKNOWN
        return self.by_assumption(term) or self.by_form(term) or self.as_projection(term)

    def by_assumption(self, term: Term) -> Grade:
        """Is it, or its inverse, a positive multiple of what is assumed?"""
        algebra, matrix = self.algebra, self.algebra.of(term)
        forms = [matrix]
        for word, scale in matrix.items():
            if len(matrix) == len(word) == 1 and word[0] in algebra.inverses.inverted:
                forms.append(self.ring.total([(scale, algebra.inverses.inverted[word[0]])]))
        grades = (
            grade
            for gap, grade in self.assumed
            if any(self.is_multiple(form, algebra.of(gap)) for form in forms)
        )
        return max(grades, default=Grade.UNKNOWN)

    def is_multiple(self, one: Polynomial, other: Polynomial) -> bool:
        word = min(one, default=())
        if not one or one.keys() != other.keys() or not self.ring.is_nonzero(other[word]):
            return False
        ratio = self.ring.settled(one[word] / other[word])
        positive = self.ring.facts.positive(ratio) if isinstance(ratio, Term) else ratio > 0
        return positive and not self.ring.total([(UNIT, one), (-ratio, other)])

    def by_form(self, term: Term) -> Grade:
        match term:
            case Apply("identity"):
                return Grade.DEFINITE
            case Apply("add", parts):
                grades = [self.grade(part) for part in parts]
                return min(grades) and max(grades)
            case Apply("mul"):
                return self.of_product(list(operands(term, "mul")))
            case Apply("div", (top, bottom)):
                return self.grade(bottom) and self.grade(top)
            case Apply("inner", (a, b)):
                return self.grade(apply("transpose", a) * b)
            case Apply("trace", (Apply("mul", (a, b)) as part,)):  # that of √A B √A
                return max(min(self.grade(a), self.grade(b)), self.grade(part))
            case Apply("transpose" | "trace" | "det" | "sqrt", (part,)):
                return self.grade(part)
            case Apply("abs", (part,)) if not self.shapes.is_scalar(part):
                return self.grade(part)
            case Apply("pow", (base, exponent)) if (power := rational(exponent)) is not None:
                grade = self.grade(base)
                if not grade and power % 2 == 0:
                    grade = self.of_product([base, base])
                return Grade.DEFINITE if grade and power < 0 else grade
            case Bind("sum") if self.algebra.is_inhabited(term):
                total = self.algebra.renamed(term)
                return min(self.grade(total.body), Grade.SEMIDEFINITE)
        return Grade.UNKNOWN

    def of_product(self, factors: list[Term]) -> Grade:
        numbers = [self.grade(factor) for factor in factors if self.shapes.is_scalar(factor)]
        chain = [factor for factor in factors if not self.shapes.is_scalar(factor)]
        if len(chain) < 2:
            return min([*numbers, *map(self.grade, chain)], default=Grade.DEFINITE)
        first, *middle, last = chain
        inverses, right = self.algebra.inverses, self.algebra.of(last)
        if self.ring.transposed(self.algebra.of(first)) != right:
            return Grade.UNKNOWN
        rows, columns = self.shapes.of(last)
        nonzero = apply("!=", last, ZERO) in set(self.algebra.scope.facts("!=")) and columns == ONE
        one_to_one = nonzero or (rows == columns and inverses.is_invertible(right))
        most = Grade.DEFINITE if one_to_one else Grade.SEMIDEFINITE
        return min([*numbers, self.of_product(middle), most])

    def as_projection(self, term: Term) -> Grade:
        """P = P^T P, as a hat matrix is."""
        if self.shapes.is_scalar(term):
            return Grade.UNKNOWN
        ring, matrix = self.ring, self.algebra.of(term)
        square = ring.times(ring.transposed(matrix), matrix)
        return Grade.UNKNOWN if ring.minus(square, matrix) else Grade.SEMIDEFINITE

    def sign(self, number: Term) -> Term | None:
        """What its form says of a number's sign, as a condition on its canonical form."""
        grade = self.grade(number)
        relation = ">" if grade == Grade.DEFINITE else ">="
        return apply(relation, self.algebra.canonical(number), 0) if grade else None
