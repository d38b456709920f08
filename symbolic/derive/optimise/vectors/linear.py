"""Where the Lagrangian's gradient is H w + c and H is definite, w = -H⁻¹c is its optimum."""

from collections.abc import Iterator
from functools import partial

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import checked
from symbolic.derive.optimise.elimination import Equation, Solver
from symbolic.derive.optimise.forms import equation, has, maths, proved, tidy
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.problem import signed
from symbolic.derive.optimise.vectors import factors
from symbolic.derive.optimise.vectors.face import Face, parted
from symbolic.proof import matrices
from symbolic.terms import ZERO, Scope, Shapes, Term, add, apply, mul, substitute


def outcomes(face: Face, hessian: Term, constant: Term) -> Iterator[Outcome]:
    problem, w = face.problem, face.unknown
    inverse, regular = factors.inverse(hessian, problem.scope)
    if has(add(*regular), face.multipliers):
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
        system = [Equation(factors.lettered(gap, shapes, letters), "") for gap in gaps]
        if has(add(*letters), names):
            return
        back = {letter: tidy(kernel, scope) for kernel, letter in letters.items()}
        signs = [
            apply(">", x, 0) for x, kernel in back.items() if proved(apply(">", kernel, 0), scope)
        ]
        for branch in Solver(scope.assuming(*signs), face.problem.terms).solve(system, names, ()):
            if not branch.unknowns and not branch.roots:
                needed = (substitute(condition, back) for condition in branch.conditions)
                more = tuple(condition for condition in needed if not proved(condition, scope))
                yield {name: substitute(branch.values[name], back) for name in names}, more
    elif len(names) == 1:
        varying, constant = parted(gaps[0], names[0])
        matrix = matrices.canonical(substitute(varying, {names[0]: factors.IDENTITY}), scope)
        inverse, more = factors.inverse(matrix, scope)
        yield {names[0]: matrices.canonical(-mul(inverse, constant), scope.assuming(*more))}, more


def _write(face: Face, form: Term, point: Point, board: Derivation) -> None:
    face.write(board)
    if face.multipliers:
        shown = maths(equation(face.unknown, tidy(form, board.scope)))
        board.text(f"So {shown}. Put this into the constraints and solve for the multipliers.")
    checked(board, face.problem, point)
