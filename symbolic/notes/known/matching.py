"""Fitting a row of the table to a formula: values for its blanks, with one gap at most.

A gap is a part of the row that was set aside against the part of the formula left over there.
`slips` then says whether one small edit explains it.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import isclose
from typing import NamedTuple

from symbolic.notes.known.blanks import NUMBER, are_tied, oddness
from symbolic.notes.known.kinship import are_kin, operands_of, views
from symbolic.notes.known.products import (
    ONE,
    Atom,
    Product,
    filled,
    sum_of,
    turned,
)
from symbolic.notes.known.slips import DROPPED, SMALL, may_be_lost, slip_between
from symbolic.notes.known.values import are_equal

_STEPS = 800  # for one row at one place
_MORE_FACTORS = 4  # than the row has there
_CROWD = 3  # so many open blanks in one product go to their own letters where they can


class Gap(NamedTuple):
    wanted: Product
    found: Product
    place: Product  # the product or sum of the formula that holds what was found
    is_outermost: bool = False


_SPENT = Gap(ONE, ONE, ONE)  # a search that starts with this allows no other


class Fit(NamedTuple):
    values: Mapping[str, Product]
    cost: float = 0  # of those values: a plain name is free
    gap: Gap | None = None
    is_partial: bool = False  # the formula has further factors


class _Pairing(NamedTuple):
    fit: Fit
    met: Mapping[Atom, Atom]
    sign: float  # from sums and logarithms that were turned round
    is_spoilt: bool  # a factor is lost or has another power, so the gap must be here


class Matcher:
    """Finds every fit whose values cost no more than `allowance`."""

    def __init__(self, allowance: float) -> None:
        self.allowance, self.steps = allowance, _STEPS

    def fits(self, row: Product, form: Product, may_slip: bool = True) -> Iterator[Fit]:
        """Fits in which every blank has a value, and a gap holds no blank."""
        start = Fit({}, gap=None if may_slip else _SPENT)
        for fit in self.product(row, form, start, is_outermost=True):
            if fit.gap is None or fit.gap is _SPENT:
                yield fit._replace(gap=None)
            else:
                for closed in self.closed(fit, fit.gap):
                    wanted, found = (filled(part, closed.values) for part in fit.gap[:2])
                    yield closed._replace(gap=fit.gap._replace(wanted=wanted, found=found))

    def closed(self, fit: Fit, gap: Gap) -> Iterator[Fit]:
        """A blank that stands only in the gap takes one of the factors found there."""
        blank = min(gap.wanted.blanks.difference(fit.values), default=None)
        if blank is None:
            yield fit
        elif Atom("blank", label=blank) in gap.wanted.factors:
            for atom in gap.found.factors:
                for valued in self.valued(blank, Product(1, {atom: 1}), fit):
                    yield from self.closed(valued, gap)

    def valued(self, blank: str, value: Product, fit: Fit) -> Iterator[Fit]:
        self.steps -= 1
        if any(atom.op == "given" for atom in value.factors):
            return
        cost = (
            fit.cost
            + oddness(blank, value)
            + 4 * any(are_tied(value, v) for v in fit.values.values())
        )
        if cost <= self.allowance and self.steps > 0:
            yield Fit({**fit.values, blank: value}, cost, fit.gap, fit.is_partial)

    def product(
        self, row: Product, form: Product, fit: Fit, is_outermost: bool = False
    ) -> Iterator[Fit]:
        self.steps -= 1
        if self.steps < 0 or not _may_fit(row, form, fit.gap is None):
            return
        rigid = [atom for atom in row.factors if atom.op != "blank"]
        if not rigid:
            yield from self.left_over(row, form, form, fit, is_outermost)
            return
        rigid.sort(key=lambda atom: -atom.size)
        for atom in rigid if fit.gap is None else ():
            if atom.op in DROPPED and atom.size > 2 and all(a.op != atom.op for a in form.factors):
                gap = Gap(Product(1, {atom: 1}), atom.args[0], form)
                bare = row * (gap.found / gap.wanted) ** row.factors[atom]
                yield from self.product(bare, form, fit._replace(gap=gap))
        for pairing in self.paired(rigid, row, form, _Pairing(fit, {}, 1, False)):
            same = {
                atom for atom, own in pairing.met.items() if row.factors[atom] == form.factors[own]
            }
            taken = {pairing.met[atom] for atom in same}
            wanted = {pairing.met.get(a, a): e for a, e in row.factors.items() if a not in same}
            found = {atom: e for atom, e in form.factors.items() if atom not in taken}
            rests = (
                Product(row.coefficient * pairing.sign, wanted),
                Product(form.coefficient, found),
            )
            yield from self.left_over(*rests, form, pairing.fit, is_outermost)

    def paired(
        self, rigid: list[Atom], row: Product, form: Product, so_far: _Pairing
    ) -> Iterator[_Pairing]:
        """The ways in which the rigid factors of the row can meet those of the formula."""
        if not rigid:
            yield so_far
            return
        atom, *later = rigid
        fit, met, sign, is_spoilt = so_far
        exponent = row.factors[atom]
        for found, own in form.factors.items():
            if are_kin(atom, found) and found not in met.values():
                differs = is_spoilt or own != exponent
                for turn, view in views(found, exponent) if not (differs and fit.gap) else ():
                    for inner in self.atom(atom, view, fit):
                        if not (differs and inner.gap):
                            pairing = _Pairing(inner, {**met, atom: found}, sign * turn, differs)
                            yield from self.paired(later, row, form, pairing)
        if not is_spoilt and fit.gap is None and may_be_lost(atom):
            yield from self.paired(later, row, form, so_far._replace(is_spoilt=True))

    def left_over(
        self, wanted: Product, found: Product, place: Product, fit: Fit, is_outermost: bool
    ) -> Iterator[Fit]:
        """What the pairing of factors leaves is shared out among blanks, or is the gap."""
        if not is_outermost and len(found.factors) > len(wanted.factors) + _MORE_FACTORS:
            return
        known = filled(wanted, fit.values)
        if not known.blanks:
            if known == found:
                yield fit
                return
            if is_outermost and _is_a_part(known, found):
                yield fit._replace(is_partial=True)
            if fit.gap is None and (is_outermost or _may_differ(known, found)):
                yield fit._replace(gap=Gap(known, found, place, is_outermost))
            return
        if not any(atom.args and atom.blanks for atom in known.factors):
            yield from self.shared(known, found, fit)
        if fit.gap is None and len(found.factors) <= len(wanted.factors) + 2:
            yield fit._replace(gap=Gap(wanted, found, place, is_outermost))

    def shared(self, row: Product, form: Product, fit: Fit) -> Iterator[Fit]:
        """Shares out among the row's open blanks what the rest of it leaves of the formula."""
        blanks = {atom.key: e for atom, e in row.factors.items() if atom.op == "blank"}
        spare, further = self.allowance - fit.cost, len(form.factors) - len(row.factors)
        is_scaled = not isclose(abs(row.coefficient), abs(form.coefficient))
        if 1.5 * further > spare or (spare < NUMBER and (is_scaled or further < 0)):
            return
        left = form / Product(
            row.coefficient, {a: e for a, e in row.factors.items() if not a.blanks}
        )
        if left.coefficient < 0:
            left = _with_a_sum_turned(left)
        if left.coefficient > 0:
            yield from self.dealt(blanks, left, fit, len(blanks) >= _CROWD)

    def dealt(
        self, blanks: Mapping[str, float], left: Product, fit: Fit, is_crowded: bool
    ) -> Iterator[Fit]:
        """Each blank takes one factor, and the last takes all that remain."""
        if len(blanks) == 1:
            ((blank, exponent),) = blanks.items()
            yield from self.valued(blank, left ** (1 / exponent), fit)
            return
        choices = [(blank, atom) for blank in blanks for atom in left.factors]
        own = [(blank, atom) for blank, atom in choices if blank[1:] == atom.key]
        first_two = list(blanks)[:2]
        for blank, atom in own[:1] if own and is_crowded else choices:
            if blank in first_two or (own and is_crowded):
                value = Product(1, {atom: left.factors[atom]}) ** (1 / blanks[blank])
                rest = Product(
                    left.coefficient, {a: e for a, e in left.factors.items() if a != atom}
                )
                later = {other: e for other, e in blanks.items() if other != blank}
                for valued in self.valued(blank, value, fit):
                    yield from self.dealt(later, rest, valued, is_crowded)

    def atom(self, row: Atom, form: Atom, fit: Fit) -> Iterator[Fit]:
        if row.op == "add":
            spare = fit.gap is None
            more = spare + 2 * any(map(_is_lone_blank, row.args))
            if not -spare <= len(form.args) - len(row.args) <= more:
                return
            order = sorted(row.args, key=lambda term: (_is_lone_blank(term), -term.size))
            yield from self.terms(
                order, list(form.args), [], Product(1, {form: 1}, form.source), fit
            )
        elif row.op == "chain" and len(row.args) != len(form.args):
            yield from self.uneven(row, form, fit)
        else:
            for wanted, found in operands_of(row, form):
                if len(wanted) == len(found):
                    yield from self.each(list(zip(wanted, found, strict=True)), fit)

    def each(self, pairs: list[tuple[Product, Product]], fit: Fit) -> Iterator[Fit]:
        if not pairs:
            yield fit
            return
        for first in self.product(*pairs[0], fit):
            yield from self.each(pairs[1:], first)

    def uneven(self, row: Atom, form: Atom, fit: Fit) -> Iterator[Fit]:
        """A product of matrices that lacks one of the row's."""
        if fit.gap is None and len(row.args) == len(form.args) + 1:
            place = Product(1, {form: 1}, form.source)
            for kept in combinations(row.args, len(form.args)):
                lost = next((arg for arg in row.args if not any(arg is k for k in kept)), ONE)
                pairs = list(zip(kept, form.args, strict=True))
                yield from self.each(pairs, fit._replace(gap=Gap(lost, ONE, place)))

    def terms(
        self,
        row: list[Product],
        form: list[Product],
        unmet: list[Product],
        place: Product,
        fit: Fit,
    ) -> Iterator[Fit]:
        if not row:
            if not form and not unmet:
                yield fit
            elif fit.gap is None and len(form) + len(unmet) == 1:
                yield fit._replace(gap=Gap(sum_of(unmet), sum_of(form), place))
            return
        term, *later = row
        for number, found in enumerate(form):
            if fit.gap is None or term.coefficient * found.coefficient > 0 or found.size > 1:
                for inner in self.product(term, found, fit):
                    yield from self.terms(
                        later, form[:number] + form[number + 1 :], unmet, place, inner
                    )
        if _is_lone_blank(term):
            known = filled(term, fit.values)
            if not known.blanks and len(known.terms) > 1:
                rest = _without(form, known.terms)
                yield from self.terms(later, rest, unmet, place, fit) if rest is not None else ()
            elif known.blanks and not later and not unmet and len(form) > 1:
                yield from self.shared(term, sum_of(form), fit)
        if fit.gap is None and not unmet and len(row) > len(form):
            yield from self.terms(later, form, [term], place, fit)


def _may_differ(wanted: Product, found: Product) -> bool:
    return slip_between(wanted, found) is not None or are_equal(wanted, found)


def _may_fit(row: Product, form: Product, has_a_gap_left: bool) -> bool:
    """A quick refusal: the formula is far too small, or lacks two of the row's factors."""
    if form.size < row.size - (SMALL + 1 if has_a_gap_left else 2):
        return False
    if not row.factors:
        return len(form.factors) <= has_a_gap_left
    spare = has_a_gap_left
    for atom in row.factors:
        if atom.args and not any(are_kin(atom, found) for found in form.factors):
            if not spare or not may_be_lost(atom):
                return False
            spare = False
    return True


def _is_a_part(row: Product, form: Product) -> bool:
    is_scaled_alike = isclose(abs(row.coefficient), abs(form.coefficient))
    return is_scaled_alike and row.factors.items() < form.factors.items()


def _is_lone_blank(term: Product) -> bool:
    return len(term.factors) == 1 and all(
        a.op == "blank" and e == 1 for a, e in term.factors.items()
    )


def _with_a_sum_turned(form: Product) -> Product:
    for atom, exponent in form.factors.items():
        if atom.op == "add" and exponent % 2 == 1 and any(t.coefficient < 0 for t in atom.args):
            factors = {(turned(a) or a) if a is atom else a: e for a, e in form.factors.items()}
            return Product(-form.coefficient, factors)
    return form


def _without(terms: list[Product], parts: tuple[Product, ...]) -> list[Product] | None:
    rest = list(terms)
    for part in parts:
        if part not in rest:
            return None
        rest.remove(part)
    return rest
