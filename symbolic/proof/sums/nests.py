"""Sums within sums: merged into one multiple sum, whose indices then get one order and one name."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from symbolic.normal import Powers, product
from symbolic.normal.ring import Rational
from symbolic.proof.sums.place import Place, is_infinite
from symbolic.proof.sums.ranges import slots
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    Shapes,
    Term,
    binder_depth,
    fresh,
    has,
    is_dummy,
    is_op,
    mul,
    occurs,
    operands,
    rational,
    substitute,
)

_MOST_INDICES = 5  # of one multiple sum, whose every order is tried


class Nests:
    def __init__(self, shapes: Shapes, taken: Sequence[Term]) -> None:
        self.shapes, self.taken = shapes, taken
        self.letters: list[Term] = []
        self.reordered = False  # have infinite sums or integrals changed places?

    def can_open(self, binder: Bind) -> bool:
        """In p(x), the letter says which density is meant, so it cannot be renamed."""
        named = has(("density", "probability"), binder)
        return not named and (not self.shapes.declared or self.shapes.is_scalar(binder))

    def merged(self, factors: Powers, inner: Place) -> tuple[Place, Term]:
        """The monomial with the sums among its factors opened, and the place inside them all."""
        place, waiting, parts = inner, list(factors), []
        first = len(inner.binders) - 1
        while waiting:
            base, power = waiting.pop()
            if power == ONE and is_op(base, "pow"):
                base, power = base.args
            times = rational(power) or Fraction(0)
            room = _MOST_INDICES - len(place.binders[first:])
            if times.denominator == 1 and 0 < times <= room and self.commutes(base, place, first):
                assert isinstance(base, Bind)
                for _ in range(int(times)):
                    place, body = place.entered(base)
                    waiting += ((factor, ONE) for factor in operands(body, "mul"))
            else:
                parts.append(product([(base, power)]))
        return place, mul(*parts)

    def commutes(self, term: Term, place: Place, first: int) -> bool:
        """May `term` change places with the binders round it, from the one numbered `first`?"""
        if not (isinstance(term, Bind) and term.op in ("sum", "integral") and self.can_open(term)):
            return False
        binders = (*place.binders[first:], term)
        if any(occurs(b.variable, end) for b in binders[:-1] for end in term.limits):
            return False
        if not all(self.shapes.is_scalar(binder.variable) for binder in binders):
            return False
        if sum(b.op == "integral" or is_infinite(b.limits) for b in binders) < 2:
            return True
        # Fubini's theorem is taken for granted of unknown functions, never of given ones.
        unknown = any(slots(term))
        self.reordered |= unknown
        return unknown

    def reordered_as(self, total: Term, place: Place) -> tuple[Rational, Term]:
        """What `ordered` makes of a finite multiple sum that is written out; else zero."""
        inner = place
        while isinstance(total, Bind) and self.shapes.is_scalar(total.variable):
            inner, total = inner.entered(total)
        binders = inner.binders[len(place.binders) :]
        movable = all(b.op == "sum" and not is_infinite(b.limits) for b in binders)
        ends = [end for binder in binders for end in binder.limits]
        fixed = not any(occurs(binder.variable, end) for binder in binders for end in ends)
        return self.ordered(binders, total, inner) if movable and fixed else (0, ZERO)

    def ordered(self, binders: tuple[Bind, ...], body: Term, inner: Place) -> tuple[Rational, Term]:
        """A multiple sum with its indices in canonical order; zero if a swap changes its sign."""
        if len(binders) < 2:
            return 1, self.closed(binders, body)
        forms: dict[Term, Rational] = {}
        place = inner
        for _ in binders:
            place = place.outer or place
        kinds = {binder: repr((binder.op, binder.limits)) for binder in binders}
        for order in permutations(binders):
            if [kinds[binder] for binder in order] != sorted(kinds.values()):
                continue
            inner, names = place, {}
            for binder in order:
                inner = inner.inside(binder.op, binder.limits)
                names[binder.variable] = inner.index
            renamed = substitute(body, names)
            scale: Rational = 1
            match inner.products(renamed):
                case []:
                    return 0, ZERO
                case [(scale, factors)]:
                    renamed = product(factors)
            form = self.closed(inner.binders[len(place.binders) :], renamed)
            if forms.setdefault(form, scale) == -scale:
                return 0, ZERO
        form = min(forms, key=place.expander.spelling)
        return forms[form], form

    def closed(self, binders: Sequence[Bind], body: Term) -> Term:
        """Each index is named for how many binders stand within its own, wherever it came from."""
        for binder in reversed(binders):
            old = binder.variable
            index = self.letter(binder_depth(body)) if is_dummy(old, "index") else old
            body = Bind(binder.op, index, substitute(body, {old: index}), binder.limits)
        return body

    def letter(self, height: int) -> Term:
        while len(self.letters) <= height:
            self.letters.append(fresh([*self.taken, *self.letters], "ijklmrstuvw"))
        return self.letters[height]
