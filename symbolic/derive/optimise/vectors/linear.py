"""Where the Lagrangian's gradient is H w + c and H is definite, w = -H⁻¹c is its optimum."""

from collections.abc import Iterator
from functools import partial

from symbolic.derive.derivation import Derivation
from symbolic.derive.forms import equation, mentions, signed, tidy
from symbolic.derive.optimise.board import given, putting, valuing
from symbolic.derive.optimise.branches import Equation
from symbolic.derive.optimise.elimination import Solver
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.reasoning import proved
from symbolic.derive.optimise.vectors import factors
from symbolic.derive.optimise.vectors.face import Face, parted
from symbolic.derive.prose import maths
from symbolic.proof import matrices
from symbolic.proof.scalar import Facts
from symbolic.terms import ZERO, Scope, Shapes, Term, add, apply, mul, substitute


def outcomes(face: Face, hessian: Term, constant: Term) -> Iterator[Outcome]:
    problem, w = face.problem, face.unknown
    inverse, regular = factors.inverse(hessian, problem.scope)
    if mentions(add(*regular), face.multipliers):
        return
    form = matrices.canonical(-mul(inverse, constant), problem.scope.assuming(*regular))
    number, core = factors.scaled(hessian, problem.scope)
    for known, more in _multipliers(face, form, problem.scope.assuming(*regular)):
        provisos = tuple(dict.fromkeys([*regular, *more]))
        scope = problem.scope.assuming(*provisos)
        best = _filled(form, known, scope)
        signs = [
            apply(">=", known[c.multiplier], 0) for c in problem.constraints if not c.is_equation
        ]
        checks = [*signs, *(substitute(c.condition, {w: best}) for c in face.idle)]
        doubts = tuple(check for check in checks if not proved(check, scope))
        multipliers = {name: _filled(name, known, scope) for name in known}
        multipliers |= {constraint.multiplier: ZERO for constraint in face.idle}
        value = _filled(substitute(problem.objective, {w: form}), known, scope)
        point = Point({w: best}, multipliers, value, doubts)
        working = partial(_write, face, form, point)
        bend = substitute(signed(problem.sense, number), known)
        if doubts or not factors.is_semidefinite(bend, substitute(core, known), scope):
            reason = f"This point is stationary, but is not shown to be the {problem.goal}."
            yield Outcome("stationary", reason, (point,), provisos, working)
            continue
        reason = (
            f"The Hessian {maths(tidy(hessian, scope))} is "
            f"{'positive' if problem.sense > 0 else 'negative'} definite, "
            f"so the stationary point is the only global {problem.goal}."
        )
        yield Outcome("optimal", reason, (point,), provisos, working)


def _filled(term: Term, known: dict[Term, Term], scope: Scope) -> Term:
    """With the multipliers put in. Several are quotients that would only grow if multiplied out."""
    if len(known) > 1:
        return substitute(factors.neat(term, scope), known)
    return factors.neat(substitute(term, known), scope)


def _multipliers(
    face: Face, form: Term, scope: Scope
) -> Iterator[tuple[dict[Term, Term], tuple[Term, ...]]]:
    """The values that make the form meet the constraints, and what that supposes."""
    names, shapes = face.multipliers, Shapes(scope)
    filled = (substitute(c.gap, {face.unknown: form}) for c in face.problem.constraints)
    gaps = [matrices.canonical(gap, scope) for gap in filled]
    if all(map(shapes.is_scalar, names)):
        letters: dict[Term, Term] = {}
        system = [Equation(factors.lettered(gap, shapes, letters)) for gap in gaps]
        if mentions(add(*letters), names):
            return
        back = {letter: tidy(kernel, scope) for kernel, letter in letters.items()}
        signs = [
            apply(">", x, 0) for x, kernel in back.items() if proved(apply(">=", kernel, 0), scope)
        ]
        solver = Solver(Facts(scope.assuming(*signs)), face.problem.terms)
        for branch in solver.solve(system, names, ()):
            if not branch.unknowns and not branch.roots:
                dividing = (c for c in signs if mentions(add(*branch.values.values()), c.args[:1]))
                needed = (
                    substitute(c, back) for c in (*branch.conditions, *dividing, *solver.provisos)
                )
                more = tuple(condition for condition in needed if not proved(condition, scope))
                found = {m: substitute(solver.facts.tidy(branch.values[m]), back) for m in names}
                yield found, more
    elif len(names) == 1:
        varying, constant = parted(gaps[0], names[0])
        matrix = matrices.canonical(substitute(varying, {names[0]: factors.IDENTITY}), scope)
        inverse, more = factors.inverse(matrix, scope)
        yield {names[0]: matrices.canonical(-mul(inverse, constant), scope.assuming(*more))}, more


def _write(face: Face, form: Term, point: Point, board: Derivation) -> None:
    problem, w = face.problem, face.unknown
    given(board, *problem.scope.assumptions)
    with board.supposing():
        face.write(board)
        shown = tidy(form, board.scope) if face.multipliers else point.values[w]
        board.show(equation(w, shown), f"solve for {maths(w)}")
    with board.supposing():
        putting(board, {w: shown})
        for constraint in problem.constraints:
            sides = (factors.neat(substitute(s, {w: form}), board.scope) for s in constraint.sides)
            board.require(equation(*sides), f"put {maths(w)} into the constraint")
        for name in face.multipliers:
            solved = equation(name, point.multipliers[name])
            if proved(solved, board.scope):
                board.show(solved, f"solve for {maths(name)}")
            else:
                board.require(solved, "take this root")
    with board.supposing():
        putting(board, {w: shown} | point.multipliers)
        if face.multipliers:
            board.show(equation(w, point.values[w]), "substitute back")
        for constraint in face.idle:
            board.show(constraint.condition, "so the point is feasible")
        valuing(board, problem, point)
