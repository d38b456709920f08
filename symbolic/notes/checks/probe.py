"""A first impression of a claim from two typical points.

A document's readings and edits run to thousands, and nearly all fail at the first point. Nothing is
reported on a probe's word: what passes here, or is to be refuted, is then decided in full.
"""

from flint import fmpq

from symbolic.notes.readings.views import is_opaque
from symbolic.numeric import Real, Truth, Undefined, Work, ball, compare, precision
from symbolic.numeric.matrices import flat
from symbolic.numeric.sampling import Cell, Style
from symbolic.proof import Status, Verdict
from symbolic.proof.search import Search, with_dependence
from symbolic.proof.search.trial import Attempt, Outcome, Trial
from symbolic.terms import ChalkproofError, Claim, Term, binder_depth, has, size, walk
from symbolic.terms.operations import CHANCE, LIMITS, ORDERS
from symbolic.terms.rounding import decimals, within_rounding

_RESTATED = ("plus_minus", "constant", "big_o", "little_o")
_DEAR = LIMITS | {"integral", "infinity", "="}
# Small and unequal sizes are quick, and show as much as large ones.
_POINTS = (
    (Style.PLAIN, (3, 2, 4, 2, 3)),
    (Style.MIXED, (2, 4, 3, 3, 2)),
    (Style.PLAIN, (4, 3, 2, 4, 4)),
    (Style.PLAIN, ()),
    (Style.MIXED, ()),
)
_WORK = (8_000, 40_000)  # for one point; the more for integrals and limits of known functions
_SETTING_UP = 6  # a search, for each node of its claim
_PER_LEVEL = 3
_ROUGH_BITS = 64
_SLOW_STEP = 6  # a step of quadrature or of a derivative, against a term of a sum


def cost(*sides: Term) -> int:
    """About what it costs to evaluate these, in units of some 20 microseconds."""
    nodes = list(walk(*sides))
    factor = 1 + 2 * has(("sum", "product", "transpose"), *sides)
    is_unknown, is_analytic = any(map(is_opaque, nodes)), has(_DEAR, *sides)
    if is_unknown or is_analytic:
        factor = 100 if is_unknown and is_analytic else 20 if is_analytic else 8
    depth = max(map(binder_depth, sides), default=0)
    return (len(nodes) + 10) * factor * int(_PER_LEVEL ** max(depth - 1, 0))


class Probe:
    @staticmethod
    def suits(claim: Claim) -> bool:
        """Is it a plain comparison of two values?"""
        is_plain = not has(_RESTATED, claim.left, claim.right)
        return is_plain and (claim.relation == "=" or claim.relation in ORDERS)

    def __init__(self, claim: Claim) -> None:
        self._failure: Trial | None = None
        self.spent = _SETTING_UP * size(claim.condition)  # in units of some 5 microseconds
        rounded = within_rounding(claim) if claim.relation == "=" else None
        self.is_vacuous = not rounded  # the sides were 0 wherever they agreed
        try:
            self._search = Search(with_dependence((rounded or claim).unfolded()))
            is_unknown = any(is_opaque(node) for node in claim.condition.walk())
            self._work = _WORK[self._search.is_slow and not is_unknown]
            self.verdict = self._impression(self._search)
            is_slow = self._search.is_slow or has(("derivative",), claim.left, claim.right)
            self._step = _SLOW_STEP if is_slow else 1
            self.spent += self._search.spent * self._step
        except ChalkproofError as error:
            self.verdict = Verdict(Status.UNCHECKED, reason=str(error))

    def _impression(self, search: Search) -> Verdict:
        passed = 0
        sizes = list(search.sampler.layout.ranges.sizes) if search.sampler else []
        for seed, (style, small) in enumerate(_POINTS if search.sampler else ()):
            pins: dict[Cell, Real | Term] = {
                (name, ()): fmpq(value) for name, value in zip(sizes, small, strict=False)
            }
            trial = search.evaluated(Attempt(seed, style, pins), self._work)
            if trial and trial.outcome is Outcome.FAILS:
                self._failure = trial
                return Verdict(Status.REFUTED)
            if trial and style is Style.PLAIN and trial.outcome is not Outcome.UNDEFINED:
                assert not isinstance(trial.left, Undefined)
                self.is_vacuous &= all(ball(entry).contains(0) for entry in flat(trial.left))
            is_typical = passed or style is Style.PLAIN
            passed += bool(is_typical and trial and trial.outcome is not Outcome.UNDEFINED)
            if passed + search.is_slow > 1 or len(search.obstacles) > 1:
                break
        if passed:
            return Verdict(Status.AGREES)
        obstacle = next(iter(search.obstacles), "no point was found where both sides are defined")
        return Verdict(Status.UNCHECKED, reason=obstacle)

    def rules_out(self, edited: Claim) -> bool:
        """Does a claim much like ours fail, or make no sense, at the point where ours failed?"""
        if self._failure is None or not edited.relation == self._search.claim.relation == "=":
            return False
        if decimals(edited.left, edited.right):
            return False
        sample, ours = self._failure.sample, self._search.claim
        edited = with_dependence(edited.unfolded())
        sample.work = Work(self._work)
        values = []
        try:
            with precision(_ROUGH_BITS):
                for k, (new, old) in enumerate(
                    ((edited.left, ours.left), (edited.right, ours.right))
                ):
                    # The sampler respells some sides, and a new one would have to be respelt too.
                    if new != old and (sample.layout.terms[k] != old or has(CHANCE, new)):
                        return False
                    values.append(self._failure.sides[k] if new == old else sample.value(new))
                left, right = values
                assert not (isinstance(left, Undefined) or isinstance(right, Undefined))
                return compare("=", left, right) is Truth.FALSE
        except ChalkproofError:
            return True
        finally:
            self.spent += sample.work.done * self._step * (1 + self._search.size // 24)
