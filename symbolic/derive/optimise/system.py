"""A system of equations on the blackboard: numbered, then solved for one letter at a time.

The equations are assumed and each later line is verified to follow from them. Only the choice of a
case or of a root is a condition.
"""

from collections.abc import Mapping
from zlib import crc32

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import follows, given, near, putting, statement
from symbolic.derive.optimise.problem import Problem
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.solve import Branch, Move, Solver
from symbolic.terms import Scope, Term, add, equation, is_op, mentions, size, substitute
from symbolic.tidy import balanced, collect, simplify

_MOST_BY_HAND = 4  # unknowns of a linear system whose solving is shown move by move


class System:
    """`equations` are keyed by their source: an unknown, or a constraint."""

    def __init__(self, board: Derivation, problem: Problem, equations: Mapping[Term, Term]) -> None:
        self.board, self.equations, self.facts = board, equations, Facts(problem.scope)
        self.scope = problem.scope.assuming(*problem.region)  # in which no equation is trivial yet
        self.known: dict[Term, Term] = {}
        self.shown: dict[Term, Term] = {}  # what the board last said of each letter
        # Labels differ from problem to problem, since one document may hold several.
        mark = f"{crc32(statement(problem).encode()):08x}"
        self.labels = {source: f"{mark}-{n}" for n, source in enumerate(equations, 1)}
        for source, each in equations.items():
            with board.supposing(*equations.values()):  # one scope, and so one display
                board.require(each, _named(source), label=self.labels[source])

    def put(self, values: dict[Term, Term]) -> None:
        self.known = {x: collect(substitute(v, values), Scope()) for x, v in self.known.items()}
        self.known |= values
        self.shown |= values
        putting(self.board, values)

    def solve(self, branch: Branch, values: Mapping[Term, Term]) -> None:
        """Make the branch's moves, then work back to the `values` that it ends with."""
        board = self.board
        if branch.skipped and len(branch.values) <= _MOST_BY_HAND:
            (branch,) = Solver(self.facts).by_moves(branch.skipped)
        for move in branch.moves:
            divisors = [c for c in move.conditions[-1:] if is_op(c, "!=") and not follows(board, c)]
            given(board, *move.conditions)
            value = simplify(move.value, self.scope.assuming(*move.conditions))
            with board.supposing():
                self._make(move, equation(move.name, value), divisors)
            self.put({move.name: value})
        for root in branch.roots:
            board.text(near(root))
            given(board, root.equation, *root.bracket)
        given(board, *branch.conditions)
        for each in branch.equations:
            board.require(balanced(each.zero, self.scope), "all that the equations still ask")
        for name, value in values.items():
            if name == value or self.shown.get(name) == value:
                continue
            if name not in self.known:
                given(board, *self.equations.values())
            if name in self.known or follows(board, equation(name, value)):
                board.show(equation(name, value), "substitute back")
            else:
                board.require(equation(name, value), "a solution")
                self.put({name: value})

    def _make(self, move: Move, solved: Term, divisors: list[Term]) -> None:
        board, each = self.board, move.equation
        zero = substitute(each.origin or each.zero, self.known)
        posed = equation(zero) if each.origin else balanced(zero, self.scope)
        if each.source and each.source in self.equations:
            board.assume(*self.equations.values() if each.how else [self.equations[each.source]])
            before, place = self._recalled(each.source, solved)
        else:
            board.require(posed, each.how or _named(each.source))
            before, place = posed, ""
        is_a_leap = each.how or each.origin or move.is_naming or size(before) > size(posed) + 10
        if is_a_leap and not _alike(posed, before, solved):
            verb = "factorise" if is_op(posed.args[0], "mul") and each.origin else "simplify"
            board.show(posed, each.how or verb + place)
            before, place = posed, ""
        self._conclude(move, posed, solved, place if solved != before else None, divisors)

    def _conclude(
        self, move: Move, posed: Term, solved: Term, place: str | None, divisors: list[Term]
    ) -> None:
        """`place` cites the equation that is solved; it is None if the board shows this already."""
        board, each = self.board, move.equation
        if move.is_naming:
            board.require(solved, "with a new letter")
        elif each.origin and not Facts(self.scope.assuming(posed)).follows(solved):
            board.require(solved, "take this root")
        elif place is not None:
            why = f"solve{place} for {maths(move.name)}"
            board.show(solved, f"{why}, if {maths(*divisors)}" if divisors else why)

    def _recalled(self, source: Term, solved: Term) -> tuple[Term, str]:
        """The equation with what is known put in; and its number, if that needed no new line."""
        stated, place = self.equations[source], rf" \eqref{{{self.labels[source]}}}"
        used = [x for x in self.known if mentions(stated, [x])]
        filled = _folded(substitute(stated, self.known))
        if not used or _alike(filled, solved):
            return stated, place
        self.board.show(filled, f"put {maths(*used)} into{place}")
        return filled, ""


def _named(source: Term | None) -> str:
    if source is None or is_op(source, "=", "<=", ">="):
        return "the constraint"
    return f"stationary in {maths(source)}"


def _alike(first: Term, *others: Term) -> bool:
    return any({*first.args} == {*other.args} for other in others)


def _folded(term: Term) -> Term:
    """With each product that a value went into multiplied out, and the sums left as they stand."""
    if is_op(term, "="):
        return term.map(_folded)
    if is_op(term, "add"):
        return add(*map(_folded, term.args))
    return collect(term, Scope())
