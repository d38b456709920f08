"""The scalar normal form, for terms that hold canonical sums.

Such a sum needs no looking into, so a name stands in for it; one whose terms are never negative
goes as the absolute value of that name.
"""

from fractions import Fraction

from symbolic.normal import Powers, Product, product
from symbolic.proof.sums.place import Place
from symbolic.terms import Apply, Bind, E, Mask, Term, apply, is_member, is_op, number, rational
from symbolic.terms.operations import CHANCE, MATRIX_OPERATIONS

_ARITHMETIC = ("add", "neg", "mul", "div")
_CONDITIONS = ("indicator", "sign")
# In a derivative or a moment, the letters of a sum mean more than their values.
_SEALED = MATRIX_OPERATIONS | CHANCE | {"derivative"}


def _is_plain(atom: Term) -> bool:
    """Is there nothing that the scalar normal form could split it into?"""
    if isinstance(atom, Apply) and not is_member(atom):
        return atom.op in MATRIX_OPERATIONS or atom.op in _CONDITIONS
    return True


class Scalars:
    def __init__(self) -> None:
        self._mask = Mask("total")
        self._refined: dict[tuple[Term, Place], list[Product]] = {}

    def products(self, term: Term, place: Place) -> list[Product]:
        """Multiplied out, with each function of an index split as far as it goes."""
        found: list[Product] = []
        for scale, factors in place.expander.products(term):
            if not any(not _is_plain(base) and place.moves(base) for base, _ in factors):
                found.append((scale, factors))
                continue
            open_ = [f for f in factors if place.moves(f[0]) and not is_op(f[0], *_CONDITIONS)]
            rest = [factor for factor in factors if factor not in open_]
            for more, split in self.refined(product(open_), place):
                found.append((scale * more, _gathered([*rest, *split], place)))
        return found

    def refined(self, term: Term, place: Place) -> list[Product]:
        if (term, place) not in self._refined:
            hidden, back = self.hidden(term, place)
            self._refined[term, place] = [
                (scale, _restored(factors, back))
                for scale, factors in place.facts_on(hidden).products(hidden)
            ]
        return self._refined[term, place]

    def factors(self, term: Term, place: Place) -> Product:
        hidden, back = self.hidden(term, place)
        scale, factors = place.facts_on(hidden).factors(hidden)
        return scale, _gathered(list(_restored(factors, back)), place)

    def is_zero(self, term: Term, place: Place) -> bool:
        if not place.expander.of(term):
            return True
        hidden, _ = self.hidden(term, place)
        return place.facts_on(hidden).is_zero(hidden)

    def hidden(self, term: Term, place: Place) -> tuple[Term, dict[Term, Term]]:
        """The term with stand-ins for its sums, and the way back."""
        totals: dict[Bind, bool] = {}
        _collect(term, False, totals)
        there: dict[Term, Term] = {}
        back: dict[Term, Term] = {}
        for total, sign_matters in totals.items():
            if not place.expander.shapes.is_scalar(total):
                continue
            name: Term = self._mask.dummy(total)
            back[name] = back[apply("abs", name)] = total
            if sign_matters and self.is_nonnegative(total, place):
                name = apply("abs", name)
            else:
                back[apply("abs", name)] = apply("abs", total)
            there[total] = name
        return _replaced(term, there), back

    def is_nonnegative(self, total: Bind, place: Place) -> bool:
        if total.op not in ("sum", "product", "integral"):
            return False
        ends = total.limits if total.op == "integral" else ()
        if len(ends) == 2 and not place.facts.follows(apply("<=", *ends)):
            return False
        inner, body = place.entered(total)
        if is_op(body, "pow") and body.args[0] == E:
            return True
        hidden, _ = self.hidden(apply("abs", body), inner)
        return inner.facts_on(hidden).nonnegative(hidden.args[0])


def _is_looked_through(term: Term) -> bool:
    return isinstance(term, Apply) and term.op not in _SEALED


def _collect(term: Term, in_function: bool, totals: dict[Bind, bool]) -> None:
    if isinstance(term, Bind):
        totals[term] = in_function or totals.get(term, False)
    elif _is_looked_through(term):
        power = rational(term.args[1]) if is_op(term, "pow") else None
        is_rational = is_op(term, *_ARITHMETIC) or (power is not None and power.denominator == 1)
        for arg in term.args:
            _collect(arg, in_function or not is_rational, totals)


def _replaced(term: Term, values: dict[Term, Term]) -> Term:
    if term in values:
        return values[term]
    is_open = values and _is_looked_through(term)
    return term.map(lambda arg: _replaced(arg, values)) if is_open else term


def _restored(factors: Powers, back: dict[Term, Term]) -> Powers:
    return tuple((_replaced(base, back), _replaced(power, back)) for base, power in factors)


def _gathered(factors: list[tuple[Term, Term]], place: Place) -> Powers:
    """With the numerical powers of each base added up."""
    powers: dict[Term, Fraction] = {}
    symbolic = []
    for base, power in factors:
        if (value := rational(power)) is None:
            symbolic.append((base, power))
        else:
            powers[base] = powers.get(base, 0) + value
    numeric = ((base, number(power)) for base, power in powers.items() if power)
    return place.expander.ordered([*numeric, *symbolic])
