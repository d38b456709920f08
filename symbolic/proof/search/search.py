"""The search for a point at which a claim fails, and the verdict that it supports.

Budgets count work, never seconds, so a search finds the same on any machine.
"""

from collections.abc import Iterable
from itertools import chain, count, cycle, islice

from symbolic.numeric import Imprecise, Undefined, Work
from symbolic.numeric.sampling import Sampler, Style
from symbolic.proof.search.trial import Attempt, Outcome, Trial, run
from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import INFINITY, Bind, Claim, Term, UnsupportedError
from symbolic.terms.domains import domain
from symbolic.terms.operations import LIMITS

_STRICT = ("<", ">", "!=", "succ")
_STYLES = (Style.PLAIN, Style.MIXED, Style.PLAIN, Style.SIMPLE, Style.MIXED, Style.WILD)
_GLANCES = 60  # attempts at the first few points
_FAILURES = 4  # evaluations that cannot be done, before any that can, end the search

# In units of `Work`: for one point, and for each stage after the glance.
_POINT, _WIDE_POINT, _WIDE, _DEEP, _SIMPLER = 250_000, 12_000, 50_000, 60_000, 6_000


def _is_analytic(node: Term) -> bool:
    return isinstance(node, Bind) and (
        node.op == "integral"
        or node.op in LIMITS
        or not {INFINITY, -INFINITY}.isdisjoint(node.limits)
    )


class Search:
    """Call `glance`, `widen` and `deepen` as far as is wanted, then `verdict`."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        nodes = [node for side in (claim.left, claim.right) for node in side.walk()]
        self.cost = len(nodes) // 2 + 5  # of an evaluation, apart from its sums and integrals
        self.is_slow = any(map(_is_analytic, nodes))
        self.samples = 0  # points that met the assumptions
        self.points: list[Trial] = []  # where both sides were defined and the claim did not fail
        self.undefined: list[Trial] = []
        self.failure: Trial | None = None
        self.obstacles: list[str] = []
        self.spent = 0
        self.sampler: Sampler | None = None
        try:
            self.sampler = Sampler((claim.left, claim.right), claim.scope)
        except UnsupportedError as error:
            self.obstacles.append(str(error))

    @property
    def is_exhausted(self) -> bool:
        """The claim has no unknowns, so its one point has been seen."""
        return any(not trial.sample.cells for trial in (*self.points[:1], *self.undefined[:1]))

    @property
    def is_exact(self) -> bool:
        first = self.points[0] if self.points and self.is_exhausted else None
        return first is not None and first.outcome is Outcome.HOLDS and first.certified

    @property
    def is_over(self) -> bool:
        return self.failure is not None or self.is_exact

    @property
    def may_be_defined(self) -> bool:
        """False if the sides could be evaluated, yet no point was found at which both are defined."""
        return bool(self.points or self.obstacles)

    def glance(self, wanted: int) -> None:
        """Tries typical points until `wanted` of them are in the domain."""
        for seed, style in islice(zip(count(), cycle(_STYLES)), _GLANCES):
            if seed == 2 and self.undefined and not self.points:
                self._try_in_domain()
            if self.failure or len(self.points) >= wanted or self.is_exhausted or self._is_stuck():
                return
            self.attempt(Attempt(seed, style, bits=96 if self.is_slow else 128), _POINT)

    def _is_stuck(self) -> bool:
        hopeless = len(self.obstacles) >= _FAILURES and not self.points
        return self.sampler is None or hopeless or (self.spent > _POINT and not self.points)

    def _try_in_domain(self) -> None:
        """Aims at the domain by assuming it, since chance may never hit a narrow one."""
        plain, claim = self.sampler, self.claim
        inside = claim.scope.assuming(*domain(claim.left), *domain(claim.right))
        if inside != claim.scope:
            self.sampler, seen = Sampler((claim.left, claim.right), inside), len(self.obstacles)
            self._run((Attempt(seed, _STYLES[seed % 6]) for seed in range(_GLANCES)), _WIDE, 1)
            del self.obstacles[seen:]
            self.sampler = self.sampler if self.points or self.failure else plain

    def widen(self) -> None:
        """Tries simple, extreme and equal values, and the edges and kinks of the claim."""
        from symbolic.proof.search.attempts import descent, wider

        seen = self.points or self.undefined
        if not self.is_over and not self.is_exhausted and not self._is_stuck():
            self._run(wider(self.claim, seen[0] if seen else None), _WIDE)
            self._run(descent(self.claim.relation, self.points), _WIDE // 5)

    def deepen(self) -> None:
        """Looks again, with more digits, where the sides seemed equal."""
        ties = [trial.attempt for trial in self.points if trial.outcome is Outcome.TIED]
        if self.is_slow:
            again = [attempt._replace(bits=bits) for attempt in ties[:1] for bits in (192, 400)]
        else:
            spread = ties[:: len(ties) // 40 + 1]
            again = [attempt._replace(bits=4096) for attempt in ties[:2]]
            again = [attempt._replace(bits=1024) for attempt in spread] + again
        self._run(again, _DEEP, per_point=_DEEP)

    def _run(
        self,
        attempts: Iterable[Attempt],
        budget: int,
        wanted: int | None = None,
        per_point: int = _WIDE_POINT,
    ) -> None:
        stop = self.spent + budget
        for attempt in attempts:
            if self.failure or self.spent > stop or (wanted and len(self.points) >= wanted):
                return
            self.attempt(
                attempt._replace(bits=96) if self._is_rough(attempt) else attempt, per_point
            )

    def _is_rough(self, attempt: Attempt) -> bool:
        return self.is_slow and attempt.bits == Attempt._field_defaults["bits"]

    def attempt(self, attempt: Attempt, budget: int) -> None:
        trial = self.evaluated(attempt, budget)
        if trial is None:
            return
        self.samples += 1
        if trial.outcome is Outcome.UNDEFINED:
            self.undefined.append(trial)
        elif trial.outcome is Outcome.FAILS:
            self.failure = trial
        elif trial.outcome is Outcome.HOLDS or self.claim.relation not in _STRICT:
            self.points.append(trial)
        else:
            self._break_tie(trial)

    def evaluated(self, attempt: Attempt, budget: int = _POINT) -> Trial | None:
        assert self.sampler
        work = Work(budget)
        try:
            for bits in (attempt.bits, 2 * attempt.bits) if self.is_slow else (attempt.bits, 1024):
                self.spent += self.cost * (1 + bits // 512)
                try:
                    return run(self.sampler, self.claim.relation, attempt._replace(bits=bits), work)
                except Imprecise as error:
                    obstacle: Exception = error
        except UnsupportedError as error:
            obstacle = error
        finally:
            self.spent += budget - max(work.left, 0) if work.left > -100 else self.cost
        self.obstacles.append(str(obstacle))
        return None

    def _break_tie(self, trial: Trial) -> None:
        """Balls cannot show that the sides of a strict inequality are equal; a proof can."""
        from symbolic.proof.search.ties import is_equal_at

        if len(self.obstacles) < _FAILURES and is_equal_at(self.claim, trial):
            self.failure = trial._replace(outcome=Outcome.FAILS)
        elif trial.attempt.bits < 1024 and not self.is_slow:
            self.attempt(trial.attempt._replace(bits=1024), _WIDE_POINT)
        else:
            self.obstacles.append("the two sides are too close to tell apart")

    def _failing(self, attempt: Attempt) -> Trial | None:
        trial = self.evaluated(attempt, _WIDE_POINT)
        return trial if trial and trial.outcome is Outcome.FAILS else None

    def verdict(self) -> Verdict:
        if self.failure:
            from symbolic.proof.search.simplest import simplest

            stop = self.spent + _SIMPLER
            trial = simplest(
                self.failure, lambda a: self._failing(a) if self.spent < stop else None
            )
            return _refuted(trial, "")
        if self.is_exact:
            return Verdict(
                Status.PROVED,
                "exact arithmetic" if self.claim.relation == "=" else "ball arithmetic",
            )
        if self.points:
            return Verdict(Status.AGREES, "sampling", self._evidence())
        lopsided = [t for t in self.undefined if not all(isinstance(x, Undefined) for x in t.sides)]
        if lopsided and not self.obstacles and not lopsided[0].sample.formulas:
            return self._never_defined(lopsided)
        if self.undefined and not self.obstacles:
            error = next(x for x in self.undefined[0].sides if isinstance(x, Undefined))
            return Verdict(
                Status.UNCHECKED,
                reason=f"no point was found where both sides are defined ({error})",
            )
        reasons = chain(self.obstacles, ["no point was found that meets the assumptions"])
        return Verdict(Status.UNCHECKED, reason=next(reasons))

    def _never_defined(self, trials: list[Trial]) -> Verdict:
        trial = next((t for t in trials if t.attempt.style is Style.SIMPLE), trials[0])
        error = next(side for side in (trial.left, trial.right) if isinstance(side, Undefined))
        if not error.certified and {INFINITY, -INFINITY} & {self.claim.left, self.claim.right}:
            return Verdict(Status.AGREES, "sampling", f"no finite value was found: {error}")
        return _refuted(trial, f"one side is undefined wherever the other is defined ({error})")

    def _evidence(self) -> str:
        places = len({(t.attempt.seed, str(t.sample.cells)) for t in self.points})
        text = "no proof, and no counterexample"
        text += f" at {places} point{'s' * (places > 1)}" if not self.is_exhausted else ""
        digits = [t.digits for t in self.points if t.outcome is Outcome.TIED]
        if digits and self.claim.relation == "=":
            text += f", to {max(digits) if self.is_exhausted else min(digits)} digits"
        elif self.claim.relation == "=":
            text += ", in exact arithmetic"
        if any(
            isinstance(t.left, Undefined) != isinstance(t.right, Undefined) for t in self.undefined
        ):
            text += "; at some other points only one side is defined"
        return text


def _refuted(trial: Trial, reason: str) -> Verdict:
    if not trial.certified:
        reason = "; ".join(filter(None, (reason, "found numerically, not certified")))
    method = "counterexample" if trial.certified else "numerical counterexample"
    return Verdict(Status.REFUTED, method, reason, trial.counterexample())
