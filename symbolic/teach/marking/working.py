"""Following a working line by line. Each is judged from the student's own line before it.

A line either goes on a chain of expressions, or is a step in solving a `Problem`, or names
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
from symbolic.teach.marking.lines import Move, is_label, numbered_roots
from symbolic.teach.marking.points import unknowns
from symbolic.teach.marking.results import Judgement, Mark, is_right
from symbolic.teach.marking.solving import Problem, is_value
from symbolic.terms import (
    Call,
    ChalkproofError,
    Claim,
    Definition,
    Scope,
    Symbol,
    Term,
    UnsatisfiableError,
    apply,
    free_symbols,
    has,
    has_chance,
    is_name,
    occurs,
    op_of,
    operands,
    replaced,
    stem,
)
from symbolic.terms.errors import explained
from symbolic.terms.operations import CHANCE, RELATIONS


class Working:
    def __init__(self, scope: Scope, start: Term | None) -> None:
        self.scope = scope
        self.first = self.last = start  # the two ends of the chain of expressions
        self.set_aside: Term | None = None  # the end of a chain that "let u = ..." broke into
        self.problem: Problem | None = None
        self.named: list[Definition] = []  # y = x^2, which a later dy/dx refers to
        self.chances: dict[Term, Term] = {}  # P(A) = 0.3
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
        if primes := self._primes():
            move, *later = (each.replacing(primes) for each in (move, *later))
        sides, relations = [side for side in move.sides if side is not None], move.relations
        if move.condition is None:
            return self._go_on(sides, relations or ("=",), later)
        if self.problem is None:
            self.set_aside = self.set_aside or self.last
        is_claim = self._is_about_names(move)
        if self.problem and not is_claim and self._is_in(self.problem, move.condition):
            return self._solve(self.problem, move, move.condition, later)
        if sides and self.last is not None and sides[0] in (self.first, self.last):
            return self._extend([self.last, *sides[1:]], relations, later)
        goes_on = later and later[0].condition is None
        is_chain = goes_on or (len(sides) > 2 and set(relations) <= {"=", "approx"})
        if sides and (is_claim or is_chain or not _is_to_solve(sides)):
            return self._begin(sides, relations, later)
        parts = operands(move.condition, "and")
        if all(op_of(part) == "=" and _gives_chance(*part.args) for part in parts):
            self.chances |= {part.args[0]: part.args[1] for part in parts}
        else:
            self._pose(move.condition)
        return []

    def _go_on(
        self, sides: list[Term], relations: Sequence[str], later: list[Move]
    ) -> list[Judgement]:
        ends, self.set_aside = [end for end in (self.last, self.set_aside) if end], None
        if not ends:
            return self._begin(sides, relations[1:], later)
        attempts = [self._extend([ends[0], *sides], relations, later)]
        if ends[1:] and any(judgement.is_wrong for judgement in attempts[0]):
            attempts.append(self._extend([ends[1], *sides], relations, later))
        return min(attempts, key=lambda attempt: sum(each.is_wrong for each in attempt))

    def _begin(
        self, sides: list[Term], relations: Sequence[str], later: list[Move]
    ) -> list[Judgement]:
        """A new chain. Its first side may be a mere name for the second."""
        self.first, self.problem = sides[0], None
        formulas = self.scope.defining(*(d for d in self.named if free_symbols(d.body)))
        sides = [formulas.unfold(side) for side in sides[:-1]] + sides[-1:]
        if len(sides) > 1 and sides[0] == self.first and _only_names(*sides[:2]):
            self._name(*sides[:2])
            sides, relations = sides[1:], relations[1:]
        return self._extend(sides, relations, later)

    def _extend(
        self, sides: list[Term], relations: Sequence[str], later: list[Move]
    ) -> list[Judgement]:
        links = zip(pairwise(sides), relations, strict=False)
        claims = [Claim(left, relation, right, self.scope) for (left, right), relation in links]
        self.last = sides[-1]
        judgements = [self._link(claim) for claim in claims]
        if self.first and _gives_chance(self.first, self.last):
            self.chances[self.first] = self.last
        if claims and judgements[-1].is_wrong and self._is_solved_next(claims[-1], later):
            self._pose(Scope(definitions=self._functions()).unfold(claims[-1].condition))
            judgements.pop()
        return judgements

    def _is_solved_next(self, claim: Claim, later: list[Move]) -> bool:
        """In dy/dx = 2x - 6 = 0, the last link is no identity if an equation comes next."""
        if not later or later[0].condition is None or self._is_about_names(later[0]):
            return False
        letters = free_symbols(claim.left).keys() & free_symbols(later[0].condition).keys()
        is_goal = not free_symbols(claim.right) or _is_function(claim.right)
        return bool(letters) and is_goal and not has_chance(claim.left)

    def _link(self, claim: Claim) -> Judgement:
        verdict = judged(claim)
        if verdict.status != Status.REFUTED:
            return Judgement(verdict)
        # It may rest on a value given earlier, or on the equation being solved.
        left, right = (replaced(side, self.chances) for side in (claim.left, claim.right))
        valued = claim._replace(left=left, right=right)
        scopes = [claim.scope.defining(*self.named)]
        scopes += [claim.scope.assuming(self.problem.statement)] if self.problem else []
        for wider in (valued._replace(scope=scope) for scope in scopes):
            with suppress(UnsatisfiableError):
                if wider != claim and is_right(second := judged(wider)):
                    return Judgement(second)
        is_named = self.first is not None and _only_names(self.first, claim.right)
        if needs_data(valued._replace(scope=scopes[0]).unfolded(), is_named):
            return Judgement(NOT_GIVEN)
        if valued != claim and not has_chance(valued.condition):
            claim, verdict = valued, judged(valued)
        found = None if any(map(is_indefinite, claim.condition.walk())) else repair(claim)
        return Judgement(verdict, found.description if found else "")

    def _name(self, head: Term, body: Term) -> None:
        is_single = not occurs(stem(head), body) and not has(["plus_minus"], body)
        if is_single and (is_name(head) or isinstance(head, Call)):
            self.named.append(Definition(head, body))

    def _functions(self) -> tuple[Definition, ...]:
        return tuple(definition for definition in self.named if _is_function(definition.head))

    def _primes(self) -> dict[Term, Term]:
        """After y = x^2, y' is dy/dx."""
        return {
            Symbol(head.name + "'" * order): apply("derivative", head, *free_symbols(body), order)
            for head, body in self.named
            for order in (1, 2)
            if isinstance(head, Symbol) and len(free_symbols(body)) == 1
        }

    def _meaning(self, condition: Term) -> Term:
        """In an equation, the dy/dx of an unknown y is one more letter."""
        meaning = self.scope.unfold(replaced(condition, self.chances))
        slopes = (node for node in meaning.walk() if op_of(node) == "derivative")
        return replaced(
            meaning, {s: Symbol(latex(s)) for s in slopes if not occurs(s.args[1], s.args[0])}
        )

    def _pose(self, condition: Term) -> None:
        self.problem, self.first = Problem(self._meaning(condition)), None
        self._note(condition)

    def _note(self, condition: Term) -> None:
        """Where a statement ends, a chain may go on; and y = ... names its right side."""
        self.last = condition.args[-1] if op_of(condition) in RELATIONS else None
        if op_of(condition) == "=":
            self._name(*condition.args)

    def _is_about_names(self, move: Move) -> bool:
        """After y = x^2 or f(x) = x^2, a line on dy/dx or f(3) is a claim and no equation."""
        slopes = [side for side in move.sides if side and op_of(side) == "derivative"]
        named, functions = Scope((), tuple(self.named)), Scope((), self._functions())
        return any(named.unfold(slope) != slope for slope in slopes) or any(
            left and functions.unfold(left) != left for left in move.sides[:1]
        )

    def _is_in(self, problem: Problem, condition: Term) -> bool:
        """A line on a probability that the problem does not mention is a new start."""
        chances = (node for node in self._meaning(condition).walk() if op_of(node) in CHANCE)
        return not has_chance(problem.statement) or all(
            occurs(chance, problem.statement) for chance in chances
        )

    def _solve(
        self, problem: Problem, move: Move, condition: Term, later: list[Move]
    ) -> list[Judgement]:
        known = unknowns(problem.statement)
        condition = numbered_roots(condition, known)
        seen = {*known, *unknowns(problem.posed), *(d.head for d in self.scope.definitions)}
        # Let u = x^2, or a = 2, b = 3.
        parts = operands(condition, "and")[: 1 if move.sides else None]
        definitions = [Definition(*part.args) for part in parts if op_of(part) == "="]
        if len(definitions) == len(parts) and all(
            is_name(head) and head not in seen and seen.issuperset(unknowns(body))
            for head, body in definitions
        ):
            self.scope = self.scope.defining(*definitions)
            rest = [side for side in move.sides[1:] if side is not None]
            return self._extend(rest, move.relations[1:], []) if rest else []
        line = self._meaning(condition)
        coming = [self._meaning(numbered_roots(m.condition, known)) for m in later if m.condition]
        is_aside = line != condition and is_value(problem.statement)  # r = 3, then the area
        self._note(condition)
        self.last = move.sides[-1] if move.sides else None
        return [problem.step(line, coming, self.scope, is_aside)]


def _gives_chance(quantity: Term, value: Term) -> bool:
    return op_of(quantity) in CHANCE and not free_symbols(value)


def _only_names(left: Term, right: Term) -> bool:
    """A left side such as s^2 is a name too, if its one letter is not on the right."""
    letters = [node for node in left.walk() if isinstance(node, Symbol)]
    is_apart = len(letters) == 1 and not occurs(letters[0], right)
    return is_label(left) or is_apart or _gives_chance(left, right)


def _is_to_solve(sides: list[Term]) -> bool:
    """Arithmetic, f(x) = ... and the derivative of a formula are not."""
    is_slope = op_of(sides[0]) == "derivative" and not is_label(sides[0])
    return bool(free_symbols(*sides)) and not (is_slope or _is_function(sides[0]))


def _is_function(head: Term) -> bool:
    return isinstance(head, Call) and all(map(is_name, head.arguments))
