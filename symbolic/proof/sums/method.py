"""The proof method: put the sums in canonical form, then compare the sides as scalars."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import filterfalse

from symbolic.normal import Facts, Product, budgets, premises, product, under
from symbolic.proof.sums import constraints, sizes
from symbolic.proof.sums.ends import Cores
from symbolic.proof.sums.place import Place, is_infinite
from symbolic.proof.sums.ranges import DISCRETE, Limits, ranged, slots
from symbolic.proof.sums.rewriting import Rewriter
from symbolic.proof.verdict import Proof, Step
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Claim,
    Scope,
    Shapes,
    Term,
    UnsupportedError,
    add,
    apply,
    has_binder,
    is_member,
    is_op,
    number,
    size,
    substitute,
)
from symbolic.terms.calculus import differentiated
from symbolic.terms.domains import domain, fixed_ranges

_PASSES = 3  # a core that shrinks calls for another


def prove(claim: Claim) -> Proof | None:
    r"""A proof of an equation for every size of its ranges, or None.

    >>> from symbolic.notation import read_claims
    >>> prove(*read_claims(r"\sum_{t=1}^T (a_t - a_{t+1}) = a_1 - a_{T+1}")).method
    'indexed sums'
    >>> prove(*read_claims(r"\sum_{i=1}^n (x_i + b) = \sum_{i=1}^n x_i + b"))
    """
    prover = _Prover(claim)
    with suppress(UnsupportedError, RecursionError):
        if claim.relation == "=" and _is_of_numbers(claim):
            conditions = prover.holds(_prepared(claim))
            if conditions is not None:
                note = ", taken to converge absolutely" if prover.reordered else ""
                relied_on = premises(claim, *prover.facts)
                steps = (*prover.steps, Step(claim.condition, "indexed sums"))
                return Proof("indexed sums" + note, conditions, relied_on, steps)
    return None


def rewritten(claim: Claim) -> Claim:
    r"""The same claim, with equal sums as equal terms and assumed sums replaced by their values.

    >>> from symbolic.notation import read_claims
    >>> rewritten(*read_claims(r"\sum_i 2 p_i > 1", assume=[r"\sum_j p_j = 1"])).left
    Number(2)
    """
    with suppress(UnsupportedError, RecursionError):
        prepared, cores = sizes.with_conventions(_prepared(claim)), Cores()
        for _ in range(_PASSES):
            cores.stale = False
            rewriter = _rewriter(prepared, cores)
            left, right = map(rewriter.of, (prepared.left, prepared.right))
            scope = _scope(rewriter)
            if not cores.stale:
                break
        left, right = map(rewriter.top.expander.expanded, (left, right))
        return Claim(left, claim.relation, right, scope)
    return claim


def canonical(term: Term, scope: Scope) -> Term:
    r"""One term with its sums in canonical form.

    >>> from symbolic.notation import parse
    >>> canonical(parse(r"\sum_{i=1}^n x_i - \sum_{j=1}^n x_j"), Scope())
    Number(0)
    """
    return rewritten(Claim(term, "=", ZERO, scope)).left


def _is_of_numbers(claim: Claim) -> bool:
    shapes = Shapes(claim.scope)
    return shapes.is_scalar(claim.left) and shapes.is_scalar(claim.right)


def _prepared(claim: Claim) -> Claim:
    claim = ranged(claim)
    shapes = Shapes(claim.scope)
    left, right = (differentiated(side, shapes) for side in (claim.left, claim.right))
    return Claim(left, claim.relation, right, claim.scope.assuming(*_signs_implied(claim)))


def _signs_implied(claim: Claim) -> Iterator[Term]:
    r"""Where `\sum_i \log x_i` is defined, no x_i is negative: if all sums have its range."""
    nodes = dict.fromkeys(claim.condition.walk())
    binders = [node for node in nodes if isinstance(node, Bind)]
    if len({binder.limits for binder in binders}) != 1:
        return
    guarded = any(is_op(n, "cases", "indicator") for n in nodes)
    members = [node for node in nodes if is_member(node)]
    indices = {binder.variable for binder in binders}
    for binder in () if guarded else binders:
        for condition in domain(binder.body) if binder.op in DISCRETE else ():
            match condition:
                case Apply(">" | ">=", (Apply("index", (family, index)) as entry, bound)):
                    uses = (m for m in members if m.args[0] == family)
                    if index == binder.variable and all(m.args[1] in indices for m in uses):
                        yield apply(">=", entry, bound)  # 0 log 0 is defined


def _rewriter(claim: Claim, cores: Cores) -> Rewriter:
    """Equations on families become the rewriter's rules, so its facts leave them out."""
    plain = (f for f in claim.scope.facts() if f.op != "=" or not constraints.is_about_families(f))
    scope = Scope(tuple(filterfalse(has_binder, plain)))
    local = tuple(filterfalse(has_binder, domain(claim.condition)))
    return Rewriter(claim, Facts(scope, local=local), cores)


def _scope(rewriter: Rewriter) -> Scope:
    """The assumptions, and the canonical form of those that hold a sum."""
    facts = (f for f in rewriter.scope.facts() if has_binder(f))
    solved = (apply("=", r.pattern, r.value) for r in rewriter.rules if isinstance(r.pattern, Bind))
    return rewriter.scope.assuming(*solved, *(fact.map(rewriter.of) for fact in facts))


class _Prover:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.reordered = False
        self.work = 0
        self.facts: list[Facts] = []  # under which the sides were found to match
        self.steps: list[Step] = []

    def holds(self, claim: Claim) -> sizes.Conditions | None:
        claim, cores = sizes.with_conventions(claim), Cores()
        lengths = [(upper - lower + 1, 0) for lower, upper in fixed_ranges(claim.condition)]
        for _ in range(_PASSES):
            cores.stale = False
            found = sizes.by_lengths(claim, lengths, lambda c: self.matches(c, cores), self.holds)
            if found is not None or not cores.stale:
                return found
            lengths += cores.lengths()
        return None

    def matches(self, claim: Claim, cores: Cores) -> bool:
        if self.work > budgets.SUMS:
            raise UnsupportedError("the sums take too much work")
        rewriter = _rewriter(claim, cores)
        left, right = rewriter.of(claim.left), rewriter.of(claim.right)
        gap, facts = left - right, rewriter.top.general
        if cores.stale and rewriter.top.expander.of(gap):
            return False
        found = _vanishes(gap, rewriter.top, rewriter)
        if not found and any(slots(gap)):
            # With every assumption, and all that the scalar rules can tell of each sum.
            facts = Facts(_scope(rewriter), claim.left, claim.right)
            found = facts.is_zero(gap)
        self.work += rewriter.top.general.kin.work
        if found:
            self.reordered |= rewriter.nests.reordered
            self.facts += (rewriter.top.general, facts)
            matched = under(self.claim, rewriter.top.general, apply("=", left, right))
            self.steps.append(Step(matched, "the sums in canonical form"))
        return found


def _vanishes(gap: Term, place: Place, rewriter: Rewriter) -> bool:
    """Zero as it stands, or once the sums over one range are gathered into one."""
    if not place.expander.of(gap) or place.facts_on(gap).is_zero(gap):
        return True
    monomials = place.expander.products(gap)
    totals = dict.fromkeys(b for _, factors in monomials for b, _ in factors if isinstance(b, Bind))
    ranges: dict[tuple[str, Limits], list[Bind]] = {}
    for total in filter(rewriter.nests.can_open, totals):
        ranges.setdefault((total.op, total.limits), []).append(total)
    for (op, limits), alike in ranges.items():
        is_scalar = all(rewriter.shapes.is_scalar(total.variable) for total in alike)
        if op in ("sum", "integral") and is_scalar:
            parts = _summands(monomials, alike, place)
            if len(parts) > 1 and _vanishes(add(*parts), place.inside(op, limits), rewriter):
                return True
    return False


def _summands(monomials: list[Product], alike: list[Bind], place: Place) -> list[Term]:
    """Terms whose total over the range of the `alike` sums is the monomials'; or none."""
    op, limits = alike[0].op, alike[0].limits
    index, parts, rest = place.inside(op, limits).index, [], []
    for scale, factors in monomials:
        if own := [base for base, power in factors if base in alike and power == ONE]:
            largest = max(own, key=size)
            body = substitute(largest.args[1], {largest.args[0]: index})
            parts.append(number(scale) * body * product(f for f in factors if f[0] != largest))
        else:
            rest.append(number(scale) * product(factors))
    if not rest:
        return parts
    is_countable = op == "sum" and len(limits) == 2 and not is_infinite(limits)
    if is_countable and place.is_inhabited(op, limits):
        return [*parts, add(*rest) / (limits[1] - limits[0] + 1)]
    return []
