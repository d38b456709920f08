"""Trying one link under each of its readings, until one holds or none is left."""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.notation import latex
from symbolic.notes.checks.probe import Probe, cost
from symbolic.notes.checks.relations import decided
from symbolic.notes.finding import Role
from symbolic.notes.judging.outcome import Outcome, carrying_on, unchecked
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import is_quantity, is_square, names, parts
from symbolic.notes.readings.choices import Choices, Sides
from symbolic.notes.readings.conventions import sensitive
from symbolic.notes.readings.reader import Reader
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import as_atoms, peeled
from symbolic.proof import Effort, Status, Verdict, holds
from symbolic.terms import Call, ChalkproofError, Term, has, is_name, occurs, op_of, size, stem
from symbolic.terms.formal import is_formal
from symbolic.terms.operations import CHANCE, LANDAU, LIMITS

_BUDGET = 25_000  # for the probes of one link, in the units of `cost`
_WORK_PER_COST = 8  # `Probe.spent` counts in smaller units
_PROVABLE_NODES = 330  # past this, a proof takes seconds and seldom comes
_SMALL_NODES = 40
_ANALYTIC = LIMITS | {"integral", "infinity"}
_OPEN_ENDED = LANDAU | {"constant"}
_VARIED = 2  # failures whose variations are tried
_FAR_APART = 3  # names on one side only, past which no small change brings the sides together


def _remoteness(reading: Reading) -> tuple[int, bool, bool]:
    is_dear = reading.is_partial and has(_ANALYTIC, *reading.sides)
    return len(reading.lonely()), reading.is_partial, is_dear


class Trial:
    def __init__(self, link: Link, memory: Memory, base: Term | None) -> None:
        self.link, self.memory, self.base = link, memory, base
        self.reader = Reader(link, memory, base)
        self.choices = Choices(link, memory)
        self.is_formal = is_formal(link.left) or is_formal(link.right)
        self.failures: list[Reading] = []
        self.vacuous: set[Sides] = set()  # where they held, these were both 0
        self.is_borderline = False  # under some reading it holds at typical points, if not at all
        self.is_ambiguous = False  # its notation can be read in another way
        self.obstacle = ""  # why some reading could not be decided
        # An approximation between formulas is never refuted, and seldom turns out to be exact.
        is_loose = link.relation == "approx" and names(link.left) and names(link.right)
        self.budget = _BUDGET // 16 if is_loose else _BUDGET
        self._reserve = self.budget  # for variations, once the budget is spent
        self._untried: set[Term] = set()  # the heads of facts with which it could not be tried
        self._flat: list[Reading] = []  # those that hold for numbers, and are too hard for arrays

    @property
    def is_unsure(self) -> bool:
        """Is there a defined name whose definition could never be put in?"""
        return not self._untried <= {f.head for reading in self.failures for f in reading.facts}

    def variant(self, link: Link) -> "Trial":
        return Trial(link, self.memory, self.base)

    def values(self, side: Term) -> list[Fact]:
        """The values that the notes have already given to one side."""
        number = self.link.passage.number
        return [fact for fact in self.choices.rivals(side) if fact.passage.number < number]

    def is_new(self, side: Term) -> bool:
        """Is it a quantity that has no value yet in this section?"""
        values = self.values(side) + (self.values(side.args[0]) if is_square(side) else [])
        return is_quantity(side) and all(is_stale(fact, self.link.passage) for fact in values)

    def is_unknowable(self, side: Term) -> bool:
        """Is it a moment or a call of which nothing is known, even by way of the other side?"""
        if is_name(side) or not is_quantity(side) or self.values(side) or not names(side):
            return False
        other = self.link.right if side is self.link.left else self.link.left
        if isinstance(side, Call):
            calls = (part for part in parts(other) if isinstance(part, Call))
            return not occurs(stem(side), other) and not any(map(self.values, calls))
        stated = (s for name in names(side) for s in self.memory.assumptions(name, self.link.here))
        return not has(CHANCE, other) and all(op_of(s.condition) != "sim" for s in stated)

    def test(self, reading: Reading, effort: Effort) -> Verdict:
        claim = reading.claim(self.link.relation)
        if effort > Effort.GLANCE:
            return decided(claim, effort)
        probe = Probe(claim) if Probe.suits(claim) else None
        self.budget -= max(cost(*reading.sides), probe.spent // _WORK_PER_COST if probe else 0)
        if probe and probe.is_vacuous:
            self.vacuous.add(reading.sides)
        return probe.verdict if probe else decided(claim, effort)

    def confirmation(self) -> Outcome | None:
        """The outcome under the first reading that holds."""
        if self.is_formal:
            return None
        tainted = guessed = None
        for reading in self._holding():
            facts = (*reading.facts, *reading.equations)
            if slip := next(filter(None, map(self.memory.slip_behind, facts)), None):
                tainted = tainted or carrying_on(slip)
            elif reading.guess:
                guessed = guessed or self._confirmed(reading)
            elif outcome := self._confirmed(reading):
                return outcome
        return tainted or self._under_other_notation() or guessed or self._in_one_dimension()

    def closest(self) -> list[Reading]:
        """The failed readings in which the two sides are most alike."""
        ranked = sorted(self.failures, key=_remoteness)
        return [reading for reading in ranked if len(reading.lonely()) <= _FAR_APART]

    def undecided(self) -> Outcome:
        """Why the link is unchecked, and the comment that would help."""
        if not self.failures:
            return unchecked(self.obstacle or "nothing is known of its parts")
        reading = min(self.failures, key=lambda r: (r.is_partial, len(r.lonely())))
        typed = names(self.link.left, self.link.right, *(fact.value for fact in reading.facts))
        lonely = [name.name for name in typed if name in reading.lonely()]
        if lonely:
            reason = f"nothing ties {', '.join(lonely[:4])} to the other side"
            return unchecked(reason, f"let {lonely[-1]} = ...")
        reason = "it does not hold as it stands, and may rest on something unstated"
        return unchecked(self.obstacle or reason, "assume ...")

    def _holding(self) -> Iterator[Reading]:
        try:
            for facts, sides in self.choices:
                if self.budget > 0:
                    yield from self._views_that_hold(self.reader.plain(facts, sides))
                else:
                    self._untried.update(fact.head for fact in facts)
        except ChalkproofError as error:
            self.obstacle = str(error)
        closest = self.closest()
        plainest = [reading for reading in closest[_VARIED:] if not reading.facts][:1]
        for failure in (*plainest, *closest[:_VARIED]):
            with suppress(ChalkproofError):
                for other in self.reader.variations(failure):
                    status = self.budget > -self._reserve and self.test(other, Effort.GLANCE).status
                    if status in (Status.AGREES, Status.PROVED):
                        yield other
                    elif status == Status.REFUTED and other.is_likely:
                        self.failures.append(other)  # an edit may need what it grants

    def _views_that_hold(self, plain: Reading) -> Iterator[Reading]:
        """What is inside like operators is tried first; opaque parts as names, only if need be."""
        inside = plain.through(peeled)._replace(is_partial=op_of(plain.sides[0]) != "law")
        views = [plain] if inside.sides == plain.sides else [inside, plain]
        tried = []
        for view in views:
            tried.append(self._glance(view))
            yield from (reading for reading, status in tried[-1:] if status == Status.AGREES)
        if tried[-1][1] != Status.UNCHECKED:
            tried = tried[-1:]
        else:
            with suppress(ChalkproofError):
                flat = self.reader.one_by_one(plain)
                status = flat and self.test(flat, Effort.GLANCE).status
                if flat and status == Status.REFUTED:
                    self.failures.append(flat)
                elif flat and status == Status.AGREES and not has(("sum",), *flat.sides):
                    self._flat.append(flat)
            for view in views:
                atomic = view.through(as_atoms)._replace(is_partial=True)
                if atomic.sides != view.sides:
                    tried.append(self._glance(atomic))
                    yield from (r for r, status in tried[-1:] if status == Status.AGREES)
        if all(status == Status.UNCHECKED for _, status in tried) and not plain.lonely():
            self._untried.update(fact.head for fact in plain.facts)
        self.failures += [reading for reading, status in tried if status == Status.REFUTED]

    def _glance(self, view: Reading) -> tuple[Reading, Status]:
        try:
            reading = self.reader.furnished(view)
        except ChalkproofError as error:
            self.obstacle = str(error)
            return view, Status.UNCHECKED
        if reading.facts and cost(*reading.sides) > _BUDGET:
            self.obstacle = "it is too long to test with its definitions put in"
            return reading, Status.UNCHECKED
        is_formal = has(("integral",), *reading.sides) and has(("call",), *reading.sides)
        if is_formal and has(_OPEN_ENDED, *reading.sides):
            self.obstacle = "an integral of an unknown function is not tested with a remainder"
            return reading, Status.UNCHECKED
        if reading.facts and reading.stuck():
            return reading, Status.REFUTED
        verdict = self.test(reading, Effort.GLANCE)
        is_undefined = verdict.status == Status.UNCHECKED and "defined" in verdict.reason
        if is_undefined and reading.stated and not reading.granted and not reading.facts:
            verdict = self.test(reading, Effort.SEARCH)  # a side may diverge on the stated range
        elif is_undefined and reading.granted:
            reading = reading._replace(granted=())
            verdict = self.test(reading, Effort.GLANCE)
        if verdict.status == Status.UNCHECKED:
            self.obstacle = verdict.reason
        return reading, Status.AGREES if holds(verdict) else verdict.status

    def _confirmed(self, reading: Reading) -> Outcome | None:
        for lean in self._leaner(reading):
            is_dear = lean.shapes or has(_ANALYTIC, *lean.sides)
            is_huge = size(*lean.sides) > _PROVABLE_NODES // (3 if is_dear else 1)
            effort = Effort.GLANCE if is_huge else Effort.RULES
            verdict = decided(lean.claim(self.link.relation), effort)
            # A range that would allow a proof is worth naming.
            may_improve = verdict.status == Status.AGREES and reading.granted and not lean.granted
            if holds(verdict) and (is_huge or not may_improve):
                return Outcome(Role.CLAIM, verdict, lean)
        is_refuted = verdict.status == Status.REFUTED
        self.is_borderline |= is_refuted and not reading.is_partial
        if is_refuted and self.link.passage.verb == "claim":
            self.failures.insert(0, reading)
        elif is_refuted:
            self.failures.append(reading)
        self.obstacle = (
            "it holds for some values and not for others" if is_refuted else verdict.reason
        )
        return None

    def _leaner(self, reading: Reading) -> Iterator[Reading]:
        """What is granted becomes a condition of the verdict, so the least comes first."""
        needed, granted = sensitive(reading.sides), reading.granted
        kept = tuple(c for c in granted if not needed.isdisjoint(names(c)))
        unsigned = tuple(c for c in granted if op_of(c) != ">" or c in kept)
        # Finding that a range is needed takes a whole search, which is quick only if it is small.
        is_small = size(*reading.sides) <= _SMALL_NODES and not has(_ANALYTIC, *reading.sides)
        for fewer in dict.fromkeys((() if is_small else kept, kept, unsigned)):
            lean = reading._replace(granted=fewer)
            if fewer != granted and holds(self.test(lean, Effort.GLANCE)):
                yield lean
        yield reading

    def _in_one_dimension(self) -> Outcome | None:
        """A check at one size, for a link that could not be tried at any other."""
        if all(reading.is_partial or reading.lonely() for reading in self.failures):
            for flat in self._flat[:1]:
                is_sound = not any(map(self.memory.slip_behind, flat.facts))
                if is_sound and holds(decided(flat.claim(self.link.relation), Effort.GLANCE)):
                    return Outcome(
                        Role.CLAIM,
                        Verdict(Status.AGREES, "sampling", "no counterexample"),
                        flat._replace(granted=()),
                    )
        return None

    def _under_other_notation(self) -> Outcome | None:
        """a(b) may be a call or a product, and a/bc may be either quotient."""
        link = self.link
        if link.words or link.is_derived or link.is_reread or not self.failures:
            return None
        for left, right in link.passage.other_readings(link.place):
            self.is_ambiguous = True
            other = self.variant(link._replace(left=left, right=right, is_reread=True))
            other.budget = _BUDGET // 8
            if outcome := other.confirmation():
                changed = latex(left if right == link.right else right)
                reading = outcome.reading and outcome.reading._replace(note=f"read as {changed}")
                return outcome._replace(reading=reading)
        return None
