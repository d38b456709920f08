"""Following a working line by line. Each is judged from the student's own line before it.

A line either goes on a chain of expressions, or is a step in solving an `Exercise`, or names
something.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from symbolic.notation import latex
from symbolic.notes.repair import repair
from symbolic.proof import Status, Verdict
from symbolic.proof.verdict import weakest
from symbolic.teach.marking.expressions import NOT_GIVEN, is_indefinite, judged, needs_data
from symbolic.teach.marking.lines import Move, numbered_roots
from symbolic.teach.marking.names import Names, gives_chance, is_function, is_label, only_names
from symbolic.teach.marking.results import Judgement, Mark, is_right
from symbolic.teach.marking.solving import Exercise, is_value
from symbolic.terms import (
    ChalkproofError,
    Claim,
    Definition,
    Scope,
    Symbol,
    Term,
    UnsatisfiableError,
    free_symbols,
    has_chance,
    is_name,
    occurs,
    op_of,
    operands,
    replaced,
    unknowns,
)
from symbolic.terms.errors import explained
from symbolic.terms.operations import CHANCE, RELATIONS

Signs = Sequence[str]


class Working:
    def __init__(self, scope: Scope, start: Term | None) -> None:
        self.scope = scope
        self.first = self.last = start  # the two ends of the chain of expressions
        self.set_aside: Term | None = None  # the end of a chain that "let u = ..." broke into
        self.exercise: Exercise | None = None
        self.names = Names()
        self.after_gap = False  # the line before could not be read

    def marked(self, line: str, found: list[Move] | ChalkproofError, later: list[Move]) -> Mark:
        if isinstance(found, ChalkproofError):
            self.after_gap = True
            return Mark(line, Verdict(Status.UNCHECKED, reason=f"could not read this: {found}"))
        judgements = []
        for done, move in enumerate(found, 1):
            try:
                self.scope = self.scope.assuming(*move.provisos)
                judgements += self._judge(move, found[done:] + later)
            except Exception as error:  # one line must not stop a whole class's marking
                judgements.append(Judgement(Verdict(Status.UNCHECKED, reason=explained(error))))
        verdicts = [verdict for verdict, _ in judgements if verdict is not None]
        slip = next((slip for _, slip in judgements if slip), "")
        mark = Mark(line, weakest(verdicts) if verdicts else None, slip)
        if self.after_gap and mark.status == Status.REFUTED:
            reason = "the line before it could not be read"
            mark = Mark(line, Verdict(Status.UNCHECKED, reason=reason))
        self.after_gap &= not found
        return mark

    def _judge(self, move: Move, later: list[Move]) -> list[Judgement]:
        if primes := self.names.primes:
            move, *later = (each.replacing(primes) for each in (move, *later))
        sides, relations = move.written, move.relations
        if move.condition is None:
            return self._go_on(sides, relations or ("=",), later)
        is_claim = self.names.are_subject_of(sides)
        self.set_aside = None if is_claim or self.exercise else self.set_aside or self.last
        if self.exercise and not is_claim and self._belongs_to(self.exercise, move.condition):
            return self._solve(self.exercise, move, move.condition, later)
        if sides and self.last and sides[0] in (self.first, self.last):
            return self._extend([self.last, *sides[1:]], relations, later)
        goes_on = later and later[0].condition is None
        if sides and (is_claim or goes_on or _is_calculation(sides, relations)):
            return self._begin(sides, relations, later)
        self._take_as_given(move.condition)
        return []

    def _take_as_given(self, condition: Term) -> None:
        """Probabilities that are given values; else the problem to be solved."""
        parts = operands(condition, "and")
        if all(op_of(part) == "=" and gives_chance(*part.args) for part in parts):
            for part in parts:
                self.names.add(*part.args)
        else:
            self._pose(condition)

    def _go_on(self, sides: list[Term], signs: Signs, later: list[Move]) -> list[Judgement]:
        set_aside, self.set_aside = self.set_aside, None
        if not (last := self.last or set_aside):
            return self._begin(sides, signs[1:], later)
        judgements = self._extend([last, *sides], signs, later)
        if set_aside and judgements and judgements[0].is_wrong:
            resumed = self._extend([set_aside, *sides], signs, later)
            return judgements if resumed and resumed[0].is_wrong else resumed
        return judgements

    def _begin(self, sides: list[Term], signs: Signs, later: list[Move]) -> list[Judgement]:
        """A new chain. Its first side may be a mere name for the second."""
        self.first, self.exercise = sides[0], None
        formulas = self.scope.defining(*self.names.formulas.definitions)
        sides = [*map(formulas.unfold, sides[:-1]), sides[-1]]
        if len(sides) > 1 and sides[0] == self.first and only_names(*sides[:2]):
            if signs[0] == "=":
                self.names.add(*sides[:2])
            sides, signs = sides[1:], signs[1:]
        return self._extend(sides, signs, later)

    def _extend(self, sides: list[Term], signs: Signs, later: list[Move]) -> list[Judgement]:
        links = zip(pairwise(sides), signs, strict=False)
        claims = [Claim(left, sign, right, self.scope) for (left, right), sign in links]
        self.last = sides[-1]
        judgements = [self._link(claim) for claim in claims]
        if self.first and gives_chance(self.first, self.last):
            self.names.add(self.first, self.last)
        if (
            claims
            and later
            and judgements[-1].is_wrong
            and self._is_solved_in(later[0], claims[-1])
        ):
            self._pose(self.names.functions.unfold(claims[-1].condition))
            judgements.pop()
        return judgements

    def _is_solved_in(self, move: Move, link: Claim) -> bool:
        """In dy/dx = 2x - 6 = 0, the last link is no identity if an equation comes next."""
        if move.condition is None or self.names.are_subject_of(move.written):
            return False
        letters = free_symbols(link.left).keys() & free_symbols(move.condition).keys()
        is_goal = not free_symbols(link.right) or is_function(link.right)
        return bool(letters) and is_goal and not has_chance(link.left)

    def _link(self, claim: Claim) -> Judgement:
        verdict = judged(claim)
        if verdict.status != Status.REFUTED:
            return Judgement(verdict)
        # It may rest on a value given earlier, or on the equation being solved.
        left, right = (replaced(side, self.names.chances) for side in (claim.left, claim.right))
        valued = claim._replace(left=left, right=right)
        scopes = [claim.scope.defining(*self.names.all.definitions)]
        scopes += [claim.scope.assuming(self.exercise.statement)] if self.exercise else []
        for wider in (valued._replace(scope=scope) for scope in scopes):
            with suppress(UnsatisfiableError):
                if wider != claim and is_right(second := judged(wider)):
                    return Judgement(second)
        is_named = self.first is not None and only_names(self.first, claim.right)
        if needs_data(valued._replace(scope=scopes[0]).unfolded(), is_named):
            return Judgement(NOT_GIVEN)
        if valued != claim and not has_chance(valued.condition):
            claim, verdict = valued, judged(valued)
        found = None if any(map(is_indefinite, claim.condition.walk())) else repair(claim)
        return Judgement(verdict, found.description if found else "")

    def _meaning(self, condition: Term) -> Term:
        """In an equation, the dy/dx of an unknown y is one more letter."""
        meaning = self.scope.unfold(replaced(condition, self.names.chances))
        derivatives = (node for node in meaning.walk() if op_of(node) == "derivative")
        letters = {s: Symbol(latex(s)) for s in derivatives if not occurs(s.args[1], s.args[0])}
        return replaced(meaning, letters)

    def _pose(self, condition: Term) -> None:
        self.exercise, self.first = Exercise(self._meaning(condition)), None
        self.last = condition.args[-1] if op_of(condition) in RELATIONS else None
        self._note_name(condition)

    def _note_name(self, condition: Term) -> None:
        if op_of(condition) == "=" and not has_chance(condition):
            self.names.add(*condition.args)

    def _belongs_to(self, exercise: Exercise, condition: Term) -> bool:
        """A line on a probability that the exercise does not mention is a new start."""
        chances = (node for node in self._meaning(condition).walk() if op_of(node) in CHANCE)
        stated = exercise.statement
        return not has_chance(stated) or all(occurs(chance, stated) for chance in chances)

    def _solve(
        self, exercise: Exercise, move: Move, condition: Term, later: list[Move]
    ) -> list[Judgement]:
        known = unknowns(exercise.statement)
        condition = numbered_roots(condition, known)
        seen = {*known, *unknowns(exercise.posed), *(d.head for d in self.scope.definitions)}
        # Let u = x^2, or a = 2, b = 3.
        parts = operands(condition, "and")[: 1 if move.sides else None]
        definitions = [Definition(*part.args) for part in parts if op_of(part) == "="]
        if len(definitions) == len(parts) and all(
            is_name(head) and head not in seen and seen.issuperset(unknowns(body))
            for head, body in definitions
        ):
            self.scope = self.scope.defining(*definitions)
            return self._extend(move.written[1:], move.relations[1:], []) if move.sides else []
        line = self._meaning(condition)
        coming = [self._meaning(numbered_roots(m.condition, known)) for m in later if m.condition]
        is_aside = line != condition and is_value(exercise.statement)  # r = 3, then the area
        self._note_name(condition)
        self.last = move.sides[-1] if move.sides else None
        return [exercise.step(line, coming, self.scope, is_aside)]


def _is_calculation(sides: list[Term], signs: Signs) -> bool:
    """Arithmetic, a = b = c, f(x) = ... and the derivative of a formula are not to be solved."""
    is_derivative = op_of(sides[0]) == "derivative" and not is_label(sides[0])
    is_chain = len(sides) > 2 or is_derivative or is_function(sides[0])
    return not free_symbols(*sides) or (is_chain and set(signs) <= {"=", "approx"})
