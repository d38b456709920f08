"""Optimising over a vector of any dimension, where the Lagrangian is quadratic.

Its gradient is then H w + c. If H is positive semidefinite, w = -H⁻¹c minimises it, and the
constraints fix the multipliers. If c is 0 and H holds the multiplier, w is an eigenvector.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import checked, eliminating, lagrangian
from symbolic.derive.optimise.elimination import Equation, Move, Solver
from symbolic.derive.optimise.forms import equation, has, maths, proved, summands, tidy
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.problem import Constraint, Problem, signed
from symbolic.proof import matrices
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    ONE,
    ZERO,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    mul,
    operands,
    substitute,
)

IDENTITY = apply("identity")


def solve(problem: Problem) -> Outcome:
    w, *others = problem.unknowns
    shapes = Shapes(problem.scope)
    if others or problem.region or shapes.of(w)[1] != ONE:
        raise UnsupportedError("a vector must be the only unknown, with no strict inequalities")
    sizes = ((c.multiplier, shapes.common(*c.sides)[0]) for c in problem.constraints)
    declared = (apply("in", m, apply("arrays", apply("reals"), n)) for m, n in sizes if n != ONE)
    study = _Study(problem._replace(scope=problem.scope.assuming(*declared)))
    found = []
    for outcome in study.outcomes():
        if outcome.status == "optimal":
            return outcome
        found.append(outcome)
    return next(
        iter(found), Outcome("unknown", "The conditions for an optimum could not be solved.")
    )


class _Study:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.scope = problem, problem.scope
        self.w, self.shapes = problem.unknowns[0], Shapes(problem.scope)
        self.constraints = [*map(self._squared, problem.constraints)]
        self.is_length = self._length(problem.objective) is not None
        self.objective = self._length(problem.objective) or problem.objective

    def _length(self, term: Term) -> Term | None:
        """The square of a Euclidean norm, which has the same optima and is smooth."""
        is_norm = len(term.args) in (1, 2) and term in (
            apply("norm", *term.args[:1], *two) for two in ((), (2,))
        )
        return mul(apply("transpose", term.args[0]), term.args[0]) if is_norm else None

    def _squared(self, constraint: Constraint) -> Constraint:
        left, right = constraint.condition.args
        if (square := self._length(left)) and Facts(self.scope).positive(right):
            sides = (square, tidy(right**2, self.scope))
            return constraint._replace(condition=constraint.condition.rebuilt(sides))
        return constraint

    def plain(self, term: Term, *assumed: Term) -> Term:
        return matrices.canonical(term, self.scope.assuming(*assumed))

    def _charge(self, constraint: Constraint) -> Term:
        name = constraint.multiplier
        return (name if self.shapes.is_scalar(name) else apply("transpose", name)) * constraint.gap

    def outcomes(self) -> Iterator[Outcome]:
        loose = [c for c in self.constraints if not c.is_equation]
        if not all(self.shapes.is_scalar(c.multiplier) for c in loose):
            raise UnsupportedError("an inequality between vectors has no closed form")
        for tight in (c for size in range(len(loose) + 1) for c in combinations(loose, size)):
            active = tuple(c for c in self.constraints if c.is_equation or c in tight)
            face = self.problem._replace(objective=self.objective, constraints=active)
            body = face.lagrangian([*map(self._charge, active)])
            gradient, hessian = (self.plain(apply("derivative", body, self.w, n)) for n in (1, 2))
            if has(hessian, [self.w]):
                raise UnsupportedError("the Lagrangian is not quadratic in the vector")
            constant = add(
                *(signed(*part) for part in summands(gradient) if not has(part[1], [self.w]))
            )
            working = partial(self._opening, face, body, gradient)
            if constant == ZERO and has(hessian, [c.multiplier for c in active]):
                yield from self._eigenvector(face, working)
            elif hessian != ZERO:
                yield from self._linear(face, hessian, constant, working)

    def _opening(self, face: Problem, body: Term, gradient: Term, board: Derivation) -> None:
        board.assume(*self.scope.assumptions)
        with board.supposing():
            name = lagrangian(board, face, body)
            shown = equation(apply("derivative", name, self.w, 1), tidy(gradient, self.scope))
            board.show(shown, "which vanishes at a stationary point")

    def _inverse(self, matrix: Term) -> tuple[Term, Term, Term]:
        """The matrix as a number times a simpler matrix, and its inverse."""
        (sign, first), *rest = summands(matrix)
        factors = operands(first, "mul")
        if rest:
            first = self._inverse(signed(sign, first))[0]
            scale = Facts(self.scope).value(first)
            number = ONE if scale is None or not scale else first
            core = self.plain(mul(1 / number, matrix))
            return number, core, mul(1 / number, tidy(core, self.scope) ** -ONE)
        count = next(
            i
            for i in range(len(factors) + 1)
            if not self.shapes.is_scalar(mul(*factors[: i + 1])) or i == len(factors)
        )
        number, core = signed(sign, mul(*factors[:count])), mul(*factors[count:])
        is_identity = (
            core == ONE or core.rebuilt(()) == IDENTITY
            if not core.args or (len(core.args) == 1 and core == apply("identity", *core.args))
            else False
        )
        return (
            number,
            IDENTITY if is_identity else core,
            1 / number if is_identity else mul(1 / number, core**-ONE),
        )

    def _linear(
        self, face: Problem, hessian: Term, constant: Term, opening: "partial[None]"
    ) -> Iterator[Outcome]:
        number, core, inverse = self._inverse(hessian)
        provisos = self._invertible(core)
        form = self.plain(-mul(inverse, constant), *provisos)
        for known, more, moves in self._multipliers(face, form, provisos):
            supposed = tuple(dict.fromkeys([*provisos, *more]))
            scope = self.scope.assuming(*supposed)
            w = self._neat(substitute(form, known), scope)
            value = self._neat(substitute(self.objective, {self.w: w}), scope)
            idle = [c for c in self.constraints if c not in face.constraints]
            signs = [
                apply(">=", known[c.multiplier], 0) for c in face.constraints if not c.is_equation
            ]
            checks = [*signs, *(substitute(c.condition, {self.w: w}) for c in idle)]
            doubts = tuple(check for check in checks if not proved(check, scope))
            bend = substitute(signed(face.sense, number), known)
            is_curved = any(
                proved(apply(op, bend, 0), scope)
                and (core == IDENTITY or proved(apply("succeq", signed(sign, core), 0), scope))
                for op, sign in ((">", 1), ("<", -1))
                if core != IDENTITY or sign > 0
            )
            multipliers = {m: self._neat(v, scope) for m, v in known.items()}
            value = apply("sqrt", value) if self.is_length else value
            point = Point(
                {self.w: w}, multipliers | {c.multiplier: ZERO for c in idle}, value, doubts
            )
            working = partial(self._write, opening, form, moves, point)
            if is_curved and not doubts:
                reason = (
                    f"The Hessian {maths(tidy(hessian, self.scope))} is "
                    f"{'positive' if face.sense > 0 else 'negative'} definite, "
                    f"so the stationary point is the only global {face.goal}."
                )
                yield Outcome("optimal", reason, (point,), supposed, working)
            else:
                reason = f"This point is stationary, but is not shown to be the {face.goal}."
                yield Outcome("stationary", reason, (point,), supposed, working)

    def _invertible(self, matrix: Term) -> tuple[Term, ...]:
        """What must be supposed for a matrix to have an inverse."""
        regular = apply("!=", apply("det", matrix), 0)
        shown = matrix == IDENTITY or any(
            proved(c, self.scope) for c in (apply("succ", matrix, 0), regular)
        )
        return () if shown else (regular,)

    def _multipliers(
        self, face: Problem, form: Term, provisos: tuple[Term, ...]
    ) -> Iterator[tuple[dict[Term, Term], tuple[Term, ...], tuple[Move, ...]]]:
        """Their values, what that supposes, and the working."""
        names = [c.multiplier for c in face.constraints]
        gaps = [self.plain(substitute(c.gap, {self.w: form}), *provisos) for c in face.constraints]
        if all(map(self.shapes.is_scalar, names)):
            # The solver needs numbers, so a letter stands in for each such as x^T A y.
            letters: dict[Term, Term] = {}
            system = [Equation(self._lettered(gap, letters), "the constraint") for gap in gaps]
            if has(add(*letters), names):
                return
            signs = [
                apply(">", v, 0) for k, v in letters.items() if proved(apply(">", k, 0), self.scope)
            ]
            solver, back = (
                Solver(self.scope.assuming(*signs), face.terms),
                {v: k for k, v in letters.items()},
            )
            for branch in solver.solve(system, names, ()):
                if not branch.unknowns and not branch.roots:
                    needed = (substitute(c, back) for c in branch.conditions)
                    more = tuple(c for c in needed if not proved(c, self.scope))
                    yield {m: substitute(branch.values[m], back) for m in names}, more, ()
        elif len(names) == 1:
            parts = [signed(*part) for part in summands(gaps[0])]
            constant = add(*(part for part in parts if not has(part, names)))
            _, core, inverse = self._inverse(
                self.plain(
                    substitute(add(*(p for p in parts if has(p, names))), {names[0]: IDENTITY})
                )
            )
            more = self._invertible(core)
            yield {names[0]: self.plain(-mul(inverse, constant), *provisos, *more)}, more, ()

    def _lettered(self, term: Term, letters: dict[Term, Term]) -> Term:
        if all(map(self.shapes.is_scalar, term.walk())):
            return term
        if all(map(self.shapes.is_scalar, term.args)):
            return term.map(partial(self._lettered, letters=letters))
        numbers, run = [], []
        for factor in operands(term, "mul"):
            if self.shapes.is_scalar(factor) and factor != term:
                numbers.append(self._lettered(factor, letters))
                continue
            run.append(factor)
            if self.shapes.is_scalar(kernel := mul(*run)):
                letter = apply("index", Symbol(r"\aleph"), len(letters))
                numbers.append(letters.setdefault(kernel, letter))
                run = []
        return mul(*numbers)

    def _neat(self, term: Term, scope: Scope) -> Term:
        return tidy(matrices.canonical(term, scope), scope)

    def _write(
        self,
        opening: "partial[None]",
        form: Term,
        moves: tuple[Move, ...],
        point: Point,
        board: Derivation,
    ) -> None:
        opening(board)
        if point.multipliers:
            shown = maths(equation(self.w, tidy(form, self.scope)))
            board.text(f"So {shown}. Put this into the constraints and solve for the multipliers.")
        eliminating(board, moves)
        checked(board, self.problem, point)

    def _eigenvector(self, face: Problem, opening: "partial[None]") -> Iterator[Outcome]:
        """A quadratic form on a sphere, or on an ellipsoid."""
        w, scope = self.w, self.scope
        if len(self.constraints) != 1 or not face.constraints[0].is_equation:
            return
        (constraint,) = face.constraints
        size, radius = constraint.sides
        if has(radius, [w]):
            size, radius = radius, size
        form, metric = (
            self.plain(apply("derivative", f, w, 2) / 2) for f in (self.objective, size)
        )
        is_pure = all(
            proved(equation(f, mul(apply("transpose", w), matrix, w)), scope)
            for f, matrix in ((self.objective, form), (size, metric))
        )
        number, core, inverse = self._inverse(metric)
        is_round = core == IDENTITY or proved(apply("succ", core, 0), scope)
        if not (
            is_pure and is_round and Facts(scope).positive(number) and Facts(scope).positive(radius)
        ):
            return
        matrix = self._neat(mul(inverse, form), scope)
        word = "smallest" if face.sense > 0 else "largest"
        extreme = apply(f"{word}_eigenvalue", matrix)
        sign = -face.sense if constraint.sides[0] == size else face.sense
        value = radius * extreme
        where = (equation(mul(matrix, w), mul(extreme, w)), constraint.condition)
        point = Point(
            {w: w},
            {constraint.multiplier: signed(sign, extreme)},
            apply("sqrt", value) if self.is_length else value,
            where,
        )
        reason = (
            f"A {face.goal} exists, because the feasible set is closed and bounded. "
            f"The stationary points are the eigenvectors of {maths(matrix)}, and the objective at "
            f"each is in proportion to its eigenvalue, so the {word} eigenvalue gives the {face.goal}."
        )

        def working(board: Derivation) -> None:
            opening(board)
            price = signed(sign, constraint.multiplier)
            with board.supposing(constraint.condition):
                board.require(
                    equation(
                        mul(tidy(form, scope), w),
                        mul(price, *([] if core == IDENTITY and number == ONE else [metric]), w),
                    ),
                    "an eigenvalue problem",
                )
                board.show(
                    equation(self.objective, price * radius),
                    f"multiply by {maths(apply('transpose', w))}",
                )

        yield Outcome("optimal", reason, (point,), (), working)
