"""Completing the square in a kernel, and squaring a root away."""

from symbolic.normal.form import NormalForm
from symbolic.normal.ring import Poly
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import Term, apply

_MOST_TERMS = 120
_Triples = list[tuple[Term, Term, Term]]


def by_squares(goal: Goal) -> bool:
    """a x^2 + b x + c >= 0 if a, c >= 0 and b^2 <= 4 a c."""

    def job(field: NormalForm) -> _Triples:
        poly, found = _polynomial(field, goal.term), []
        for kernel in field.kernels_of(poly):
            if poly.degrees()[kernel.place] == 2:
                c, b, a = map(field.lift, field.coefficients(poly, kernel))
                write = field.term
                found.append((write(a), write(c), write(a * c * 4 - b * b)))
        return found[:3]

    return any(
        goal.plausible(gap)
        and goal.becomes(gap)
        and (goal.needs(a, strict=True) or (goal.needs(a) and goal.becomes(c)))
        for a, c, gap in goal.facts.run(job, _Triples())
    )


def by_squaring(goal: Goal) -> bool:
    """a + b >= 0 if one of the two is >= 0 and, where the other is not, has the larger square."""

    def job(field: NormalForm) -> _Triples:
        poly = _polynomial(field, goal.term)
        for kernel in reversed(field.kernels_of(poly)):
            is_surd = kernel not in field.kernels_of((kernel.ratio**2).top)
            if (kernel.ratio**2).value is not None and len(field.kernels_of(poly)) > 3:
                continue
            if is_surd and poly.degrees()[kernel.place] == 1 and len(poly) > 1:
                a, slope = map(field.lift, field.coefficients(poly, kernel))
                b, write = slope * kernel.ratio, field.term
                return [(write(x), write(y), write(x * x - y * y)) for x, y in ((a, b), (b, a))]
        return []

    for larger, smaller, gap in goal.facts.run(job, _Triples()):
        if goal.needs(larger):
            rest = goal.facts.assuming(apply("<=" if goal.strict else "<", smaller, 0))
            return rest.impossible() or goal.becomes(gap, rest)
    return False


def _polynomial(field: NormalForm, term: Term) -> Poly:
    """The term if it is a polynomial of moderate size, else zero."""
    ratio = field.of(term)
    return ratio.top if ratio.is_polynomial and len(ratio.top) <= _MOST_TERMS else field.zero.top
