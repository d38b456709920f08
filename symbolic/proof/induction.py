"""Induction on a whole number that is bounded below.

A term is zero from the base on if it is zero there, and at n + 1 is a multiple or the derivative
of what it is at n. Inequalities take the same base and step.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from symbolic.normal import Facts, premises, under
from symbolic.proof.verdict import Proof, Step
from symbolic.terms import (
    ONE,
    Bind,
    Claim,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    combined,
    free_symbols,
    fresh,
    is_op,
    number,
    occurs,
    substitute,
    term_by_term,
)
from symbolic.terms.calculus import derivative, differentiated
from symbolic.terms.domains import domain

_MOST_SPLIT_OFF = 8  # last terms of one sum


class Induction(NamedTuple):
    n: Symbol
    least: Term
    fixed: Facts  # what holds whatever n is

    def onwards(self, delay: int = 0) -> Facts:
        """The facts for the step, from `delay` above the base."""
        whole = apply("in", self.n, apply("integers"))
        return self.fixed.assuming(whole, apply(">=", self.n, self.value(delay)))

    def value(self, delay: int) -> Term:
        return self.fixed.expanded(self.least + delay)

    def base(self, term: Term, delay: int = 0) -> Term:
        return substitute(term, {self.n: self.value(delay)})

    def is_defined(self, term: Term) -> bool:
        """Has the term a value at every n from the base on? A gap would break the chain."""
        facts, needed = self.onwards(), (c for c in domain(term) if occurs(self.n, c))
        return all(facts.follows(c) or facts.assuming(apply("not", c)).impossible() for c in needed)

    def step(self, term: Term) -> tuple[Term, Term]:
        """The term at n and at n + 1, with last terms split off so that its sums end together."""
        return self._split(term), self._split(substitute(term, {self.n: self.n + 1}))

    def _split(self, term: Term) -> Term:
        if not isinstance(term, Bind):
            return term.map(self._split)
        n, facts = self.n, self.onwards()
        last = facts.value(term.limits[1] - n) if _is_finite(term) else None
        if last is None:
            return term
        low = term.limits[0]
        shared = next((j for j in range(-2, 3) if facts.follows(apply(">=", n + j, low - 1))), None)
        if shared is None or not 0 <= last - shared <= _MOST_SPLIT_OFF or last.denominator > 1:
            raise UnsupportedError("the sums end too far apart")
        tail = term_by_term(term, (n + j for j in range(shared + 1, int(last) + 1)))
        head = term.rebuilt((term.variable, term.body, low, n + shared))
        return combined(term, [head, self._split(tail)])


def induction_on(n: Symbol, term: Term, facts: Facts) -> Induction | None:
    """None unless n has a least value, and in the term's binders is only in upper limits n + c.

    As everywhere, the limits of a sum are whole numbers, and its range is at least empty.
    """
    if not _is_sequence(term, n, facts):
        return None
    ranges = [binder.limits for binder in _finite_binders(term) if occurs(n, binder)]
    empties = [facts.expanded(low - 1 - (high - n)) for low, high in ranges]
    for empty in empties:
        whole = (apply("in", end, apply("integers")) for end in (n, empty))
        facts = facts.assuming(*whole, apply(">=", n, empty))
    if start := next((empty for empty in empties if empty.free), None):
        return Induction(n, start + int(facts.positive(n - start)), facts.forgetting(n))
    return _from_least_value(n, facts)


def _from_least_value(n: Symbol, facts: Facts) -> Induction | None:
    least = facts.span(n).low if facts.integer(n) else None
    return Induction(n, number(least), facts.forgetting(n)) if isinstance(least, int) else None


def _is_finite(binder: Bind) -> bool:
    return binder.op in ("sum", "product") and len(binder.limits) == 2


def _finite_binders(term: Term) -> list[Bind]:
    """The outermost sums and products with two limits."""
    if isinstance(term, Bind):
        return [term] if _is_finite(term) else []
    return [binder for arg in term.args for binder in _finite_binders(arg)]


def _is_sequence(term: Term, n: Symbol, facts: Facts) -> bool:
    if not occurs(n, term):
        return True
    if isinstance(term, Bind):
        if not _is_finite(term) or occurs(n, term.limits[0]):
            return False
        in_body = term.variable != n and occurs(n, term.body)
        return not in_body and facts.value(term.limits[1] - n) is not None
    # `domain` does not look into cases, so a gap there would go unseen.
    return not is_op(term, "cases") and all(_is_sequence(arg, n, facts) for arg in term.args)


def by_upper_limit(claim: Claim, facts: Facts) -> Proof | None:
    r"""A proof of an equation by induction on the upper limit of a sum or product.

    >>> from symbolic.notation import read_claims
    >>> claims = read_claims(r"\sum_{k=1}^n (2k - 1) = n^2 = \sum_{k=0}^n (2k - 1)")
    >>> [bool(by_upper_limit(claim, Facts(claim.scope))) for claim in claims]
    [True, False]
    """
    gap = claim.left - claim.right
    for binder in () if "derivative" in gap.operations else _finite_binders(gap):
        for n in free_symbols(binder.limits[1]):
            with suppress(UnsupportedError):
                if proof := _by_last_term(claim, binder, n, facts):
                    return proof
    return None


def _by_last_term(claim: Claim, binder: Bind, n: Symbol, facts: Facts) -> Proof | None:
    gap = claim.left - claim.right
    induction = induction_on(n, gap, facts)
    if induction is None:
        return None
    # With another letter for the step, what is known of n still tells of the other names.
    m = fresh([gap, *facts.conditions], "mrs")
    induction = Induction(m, induction.least, induction.fixed.assuming(*facts.conditions))
    last = substitute(binder.body, {binder.variable: binder.limits[1] + 1})
    gap, growth = (substitute(x, {n: m}) for x in (gap, last if binder.op == "product" else ONE))
    if not induction.is_defined(gap):
        return None
    now, then = induction.step(gap)
    return _proof(claim, gap, induction, then, growth * now)


def by_order(claim: Claim, facts: Facts) -> Proof | None:
    """A proof of an equation by induction on the order of a derivative, on an open set.

    The `facts` are the claim's assumptions alone.
    """
    with suppress(UnsupportedError):
        gap = differentiated(claim.left - claim.right, facts.shapes)
        for x, n in dict.fromkeys(_orders(gap)):
            induction = _from_least_value(n, facts)
            if induction is None:
                continue
            known = (*induction.fixed.scope.facts(), *domain(gap))
            is_open = (c for c in known if is_op(c, "<", ">", "!=") and not occurs(n, c))
            induction = induction._replace(fixed=induction.fixed.forgetting(x).assuming(*is_open))
            if _may_divide_by_zero(gap, n, induction.onwards()):
                continue
            then = substitute(gap, {n: n + 1})
            if proof := _proof(claim, gap, induction, then, derivative(gap, x)):
                return proof
    return None


def _orders(term: Term) -> Iterator[tuple[Term, Symbol]]:
    """The variable of each derivative, with each name in its order."""
    for node in term.walk():
        if is_op(node, "derivative"):
            yield from ((node.args[1], n) for n in node.args[2].free)


def _may_divide_by_zero(term: Term, n: Symbol, facts: Facts) -> bool:
    divisors = (c.args[0] for c in domain(term) if is_op(c, "!=") and occurs(n, c))
    bases = (base for divisor in divisors for base, _ in facts.factors(divisor)[1])
    return any(occurs(n, base) and not facts.nonzero(base) for base in bases)


def _proof(claim: Claim, gap: Term, induction: Induction, then: Term, zero: Term) -> Proof | None:
    """The proof, if the gap is zero at the base, and at n + 1 (`then`) equals `zero`."""
    fixed, onwards, base = induction.fixed, induction.onwards(), induction.base(gap)
    if not (fixed.is_zero(base) and onwards.equal(then, zero)):
        return None
    steps = (
        Step(under(claim, fixed, apply("=", base, 0)), "the base of the induction"),
        Step(under(claim, onwards, apply("=", then, zero)), "the step of the induction"),
        Step(claim.condition, "induction"),
    )
    return Proof("induction", (), premises(claim, fixed, onwards), steps)
