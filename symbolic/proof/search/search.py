"""The search for a point at which a claim fails.

Budgets count work, never seconds, so a search finds the same on any machine.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, count, cycle, islice, product

from symbolic.numeric import Imprecise, SeemsDivergent, Work
from symbolic.numeric.binders import as_ends
from symbolic.numeric.sampling import Sampler, Style
from symbolic.proof.search.divergence import is_generic, is_refuting
from symbolic.proof.search.trial import BITS, Attempt, Outcome, Trial, run
from symbolic.terms import (
    INFINITY,
    Bind,
    Claim,
    ShapeError,
    Term,
    UnsupportedError,
    has,
    size,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import LIMITS, NEGATED

_STRICT = ("<", ">", "!=", "succ")
_STYLES = (Style.PLAIN, Style.MIXED, Style.PLAIN, Style.SIMPLE, Style.MIXED, Style.WILD)
_GLANCES = 60  # attempts at the first few points
_OBSTACLES = 4  # evaluations that cannot be done, before any that can, end the search
_ROUGH_BITS = 96  # for integrals, series and limits
_DEPTHS = (120, 200, 400, 1280)

# In units of `Work`, about 10 µs each: for one point, and for each stage after the glance.
_FIRST_POINT, _LATER_POINT = 250_000, 6_000
_WIDE, _DEEP, _SIMPLER = 14_000, 40_000, 2_500


def _is_analytic(term: Term) -> bool:
    """Has it an integral, a limit or an infinite series or product?"""
    binders = (node for node in term.walk() if isinstance(node, Bind)) if term.nesting else ()
    ranges = (as_ends(binder.op, binder.limits) for binder in binders)
    return has(("integral", *LIMITS), term) or any({INFINITY, -INFINITY} & {*r} for r in ranges)


class Search:
    """Call `glance`, `widen` and `deepen` as far as is wanted; the trials stay for the verdict."""

    def __init__(self, claim: Claim, by_rules: bool = True) -> None:
        self.claim, self.by_rules = claim, by_rules
        self.size = size(claim.left, claim.right)
        self.is_slow = _is_analytic(claim.left) or _is_analytic(claim.right)
        self.bits = _ROUGH_BITS if self.is_slow else BITS
        self.points: list[Trial] = []  # where both sides were defined and the claim did not fail
        self.undefined: list[Trial] = []
        self.failure: Trial | None = None
        self.obstacles: list[str] = []
        self.is_met = False  # some point met the assumptions
        self.spent = 0
        self._glances = iter(self._typical())
        self._wider: Iterator[Attempt] | None = None
        self.sampler: Sampler | None = None
        try:
            self.sampler = Sampler((claim.left, claim.right), claim.scope, by_rules)
        except UnsupportedError as error:
            self.obstacles.append(str(error))

    @property
    def is_exhausted(self) -> bool:
        """The claim has no unknowns, so its one point has been seen."""
        return any(trial.is_only for trial in (*self.points[:1], *self.undefined[:1]))

    @property
    def is_exact(self) -> bool:
        """The claim has no unknowns, and certainly holds."""
        last = self.points[-1] if self.points and self.is_exhausted else None
        return last is not None and last.outcome is Outcome.HOLDS and last.certified

    @property
    def is_over(self) -> bool:
        return self.failure is not None or self.is_exact

    @property
    def is_spent(self) -> bool:
        """There is no other point to try, or none has been found that can be evaluated."""
        hopeless = len(self.obstacles) >= _OBSTACLES or self.spent > _FIRST_POINT
        return self.sampler is None or self.is_exhausted or (hopeless and not self.points)

    def glance(self, wanted: int) -> None:
        """Tries typical points until `wanted` of them are in the domain."""
        while len(self.points) < wanted and not (self.failure or self.is_spent):
            if (attempt := next(self._glances, None)) is None:
                return
            self._try(attempt, _FIRST_POINT)
            if attempt.seed == 2 and self.undefined and not (self.points or self.failure):
                self._try_in_domain()

    def _typical(self) -> Iterable[Attempt]:
        return islice(map(Attempt, count(), chain([Style.SMALL], cycle(_STYLES))), _GLANCES)

    def _try_in_domain(self) -> None:
        """Aims at the domain by assuming it, since chance may never hit a narrow one."""
        plain, claim, seen = self.sampler, self.claim, len(self.obstacles)
        inside = claim.scope.assuming(*domain(claim.left), *domain(claim.right))
        if inside != claim.scope and not self.is_exhausted:
            self.sampler = Sampler((claim.left, claim.right), inside, self.by_rules)
            self._run((attempt for attempt in self._typical() if not self.points), _WIDE)
            del self.obstacles[seen:]
            self.sampler = self.sampler if self.points or self.failure else plain

    def widen(self, briefly: bool = False) -> None:
        """Tries simple, extreme and equal values, and the edges and kinks of the claim."""
        if self.is_over or self.is_spent:
            return
        from symbolic.proof.search.attempts import descent, long_sums, one_at_a_time, wider

        first = next(iter(self.points or self.undefined), None)
        budget = _WIDE * (1 if self.claim.relation == "=" or self.is_slow else 2)
        if self.is_slow and self.points and not self._wider:
            each = max(_LATER_POINT, 2 * self.spent // len(self.points))
            start = next(filter(is_generic, self.points), self.points[0])
            self._run(one_at_a_time(start.sample), budget, each)
        self._wider = self._wider or wider(self.claim, first, self.is_slow)
        self._run(self._wider, budget // 12 if briefly else budget)
        if not briefly:
            self._run(descent(self.claim.relation, self.points), budget // 3)
            self._run(long_sums(self.claim, first) if first else (), _DEEP, _DEEP)

    def deepen(self) -> None:
        """Looks again, with more digits, where the sides seemed equal."""
        ties = [trial.attempt for trial in self.points if trial.outcome is Outcome.TIED]
        if self.is_slow:
            self._climb(ties[:1])
        else:
            again = [attempt._replace(bits=4096) for attempt in ties[:1]]
            again += [attempt._replace(bits=1024) for attempt in ties[:: len(ties) // 16 + 1]]
            self._run(again, _WIDE // 3, _DEEP)

    def disprove(self) -> None:
        """A gap that no number of digits shows, as in 1 + exp(-10^6) = 1, may yet be proved.

        And where a claim is algebraic, Z3 may know of a point that sampling missed.
        """
        ties = [trial for trial in self.points if trial.outcome is Outcome.TIED]
        is_tied = ties and len(ties) == len(self.points) and self.claim.relation in NEGATED
        if is_tied and not (self.failure or self.is_slow or ties[0].sample.is_random):
            from symbolic.proof.search.ties import holds_at

            if holds_at(self.claim, NEGATED[self.claim.relation], ties[0]):
                self.failure = ties[0]
        if self.claim.relation in NEGATED and not (self.is_over or self.is_slow or self.is_spent):
            from symbolic.proof.search.attempts import from_z3

            self._run(from_z3(self.claim), _LATER_POINT)

    def _climb(self, ties: list[Attempt]) -> None:
        """Each step costs several times the last, so only a cheap one is followed by another."""
        for attempt, bits in product(ties, _DEPTHS if self.is_exhausted else _DEPTHS[:2]):
            before = self.spent
            self._run([attempt._replace(bits=bits)], _FIRST_POINT, _FIRST_POINT)
            if self.spent - before > _DEEP // 8:
                return

    def _run(self, attempts: Iterable[Attempt], budget: int, each: int = _LATER_POINT) -> None:
        stop = self.spent + budget
        for attempt in () if self.failure else attempts:
            self._try(attempt, each)
            if self.failure or self.spent > stop:
                return

    def _try(self, attempt: Attempt, budget: int) -> None:
        trial = self.evaluated(attempt, budget)
        if trial is None:
            return
        self.is_met = True
        if trial.outcome is Outcome.UNDEFINED:
            self.undefined.append(trial)
            if is_refuting(trial, self.points, self.claim.scope):
                self.failure = trial
        elif trial.outcome is Outcome.FAILS:
            self.failure = trial if self._is_confirmed(trial) else None
        elif trial.outcome is Outcome.HOLDS or self.claim.relation not in _STRICT:
            self.points.append(trial)
        else:
            self._break_tie(trial)

    def evaluated(self, attempt: Attempt, budget: int = _FIRST_POINT) -> Trial | None:
        """None if the attempt misses the assumptions, or meets an obstacle, which is noted."""
        assert self.sampler
        work, first, relation = Work(budget), attempt.bits or self.bits, self.claim.relation
        try:
            for bits in first, 2 * first if self.is_slow else 8 * first:
                self.spent += (10 + self.size // 2) * (1 + bits // 1024)
                try:
                    trial = run(self.sampler, relation, attempt._replace(bits=bits), work)
                except Imprecise as error:
                    obstacle: Exception = error
                else:
                    self.spent += 4 * len(trial.sample.cells) if trial else 0
                    return trial
        except (UnsupportedError, ShapeError) as error:
            if isinstance(error, SeemsDivergent) and self.undefined:
                return None  # it does diverge at plainer points
            obstacle = error
        finally:
            self.spent += work.done if self.is_slow else work.done * (1 + self.size // 12)
        self.obstacles.append(str(obstacle))
        return None

    def _is_confirmed(self, trial: Trial) -> bool:
        """An estimate can mislead where scales are extreme; a real failure is seldom only there."""
        if trial.certified or not self.points:
            return True
        again = self.evaluated(trial.attempt._replace(bits=trial.attempt.bits * 9 // 8))
        is_usual = trial.attempt.estimates or trial.is_moderate or not self.points[0].is_moderate
        return is_usual and again is not None and again.outcome is Outcome.FAILS

    def _break_tie(self, trial: Trial) -> None:
        """Balls cannot show that the sides of a strict inequality are equal; a proof can."""
        from symbolic.proof.search.ties import holds_at, is_solved_tie

        self.spent += _SIMPLER // 10
        if holds_at(self.claim, "=", trial):
            self.failure = trial._replace(outcome=Outcome.FAILS)
        elif trial.attempt.bits < 1024 and not self.is_slow and not trial.attempt.wish:
            self._try(trial.attempt._replace(bits=4096), _LATER_POINT)
        elif is_solved_tie(self.claim, trial):
            self.failure = trial._replace(outcome=Outcome.FAILS)
        else:
            self.obstacles.append("the two sides are too close to tell apart")

    def simplest_failure(self) -> Trial:
        from symbolic.proof.search.simplest import simplest

        assert self.failure
        stop = self.spent + _SIMPLER

        def failing(attempt: Attempt) -> Trial | None:
            trial = self.evaluated(attempt, _LATER_POINT) if self.spent < stop else None
            return trial if trial and trial.outcome is Outcome.FAILS else None

        return simplest(self.failure, failing)
