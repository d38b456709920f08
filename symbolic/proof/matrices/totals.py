"""Sums and integrals of matrices, with the factors on either side that do not vary taken out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.normal import product
from symbolic.proof.matrices.words import UNIT, Coefficient, Polynomial, Ring, Word
from symbolic.proof.sums.place import is_infinite, nested
from symbolic.terms import ONE, Bind, Term, as_term, occurs

if TYPE_CHECKING:
    from symbolic.proof.matrices.algebra import Algebra

_Weights = list[tuple[Term, Term]]  # the numbers that vary, each with its exponent


def total(binder: Bind, algebra: Algebra) -> Polynomial:
    binder, ring, parts = algebra.renamed(binder), algebra.ring, []
    if binder.op == "product":
        return {(): nested([binder], algebra.canonical(binder.body))}
    for word, coefficient in algebra.of(binder.body).items():
        for scale, factors in ring.expander.products(as_term(coefficient)):
            weights = [f for f in factors if occurs(binder.variable, f[0])]
            fixed = scale * product(f for f in factors if f not in weights)
            parts.append((fixed, _of_word(binder, weights, word, ring)))
    return ring.total(parts)


def _of_word(binder: Bind, weights: _Weights, word: Word, ring: Ring) -> Polynomial:
    moving = [n for n, x in enumerate(word) if occurs(binder.variable, ring.letters[x].term)]
    if not moving:
        return ring.times({(): _of_number(binder, weights, ring)}, ring.normal(word))
    start, stop = moving[0], moving[-1] + 1
    middle = word[start:stop]
    forms = middle, ring.flipped(middle)
    one, other = (nested([binder], product(weights) * ring.spelt(form)) for form in forms)
    letter = ring.letter(one, ring.shape(middle), other)
    return ring.times({word[:start]: UNIT}, letter, {word[stop:]: UNIT})


def _of_number(binder: Bind, weights: _Weights, ring: Ring) -> Coefficient:
    """A sum of traces is the trace of a sum, from which a fixed factor can be taken."""
    limits = binder.limits
    if not weights and binder.op == "sum" and len(limits) == 2 and not is_infinite(limits):
        return limits[1] - limits[0] + 1
    traces = [factor for factor in weights if ring.atoms.get(factor[0])]
    if len(traces) == 1 and traces[0][1] == ONE:
        for word in ring.cycle(ring.atoms[traces[0][0]]):
            first, last = (occurs(binder.variable, ring.letters[word[n]].term) for n in (0, -1))
            if first and not last:
                whole = _of_word(binder, [f for f in weights if f not in traces], word, ring)
                return ring.trace(whole, ring.shape(word)[0])
    return nested([binder], product(weights))
