"""Where the Lagrangian's gradient is H w + c and H is definite, w = -H⁻¹c is its optimum."""

from collections.abc import Iterator
from functools import partial

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import given, putting, valuing
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.reasoning import proved
from symbolic.derive.optimise.vectors import factors
from symbolic.derive.optimise.vectors.face import Face, parted
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.proof import matrices
from symbolic.solve import Equation, Solver
from symbolic.terms import (
    ZERO,
    Scope,
    Shapes,
    Term,
    add,
    apply,
    equation,
    mentions,
    mul,
    occurs,
    signed,
    substitute,
)
from symbolic.tidy import SignedMask, arrays, collect, simplify

Solution = tuple[dict[Term, Term], tuple[Term, ...]]  # the multipliers, and what they suppose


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
        value = simplify(_filled(substitute(problem.objective, {w: form}), known, scope), scope)
        point = Point({w: best}, multipliers, value, doubts)
        working = partial(_write, face, form, point)
        bend = substitute(signed(problem.sense, number), known)
        if doubts or not factors.is_semidefinite(bend, substitute(core, known), scope):
            reason = f"This point is stationary, but is not shown to be the {problem.goal}."
            yield Outcome("stationary", reason, (point,), provisos, working)
            continue
        reason = (
            f"The Hessian {maths(collect(hessian, scope))} is "
            f"{'positive' if problem.sense > 0 else 'negative'} definite, "
            f"so the stationary point is the only global {problem.goal}."
        )
        yield Outcome("optimal", reason, (point,), provisos, working)


def _filled(term: Term, known: dict[Term, Term], scope: Scope) -> Term:
    """With the multipliers put in. Several are quotients that would only grow if multiplied out."""
    if len(known) > 1:
        return substitute(factors.simplify(term, scope), known)
    return factors.simplify(substitute(term, known), scope)


def _multipliers(face: Face, form: Term, scope: Scope) -> Iterator[Solution]:
    names, shapes = face.multipliers, Shapes(scope)
    filled = (substitute(c.gap, {face.unknown: form}) for c in face.problem.constraints)
    gaps = [matrices.canonical(gap, scope) for gap in filled]
    if all(map(shapes.is_scalar, names)):
        yield from _numbers(gaps, face, scope)
    elif len(names) == 1:
        varying, constant = parted(gaps[0], names[0])
        matrix = matrices.canonical(substitute(varying, {names[0]: factors.IDENTITY}), scope)
        inverse, more = factors.inverse(matrix, scope)
        yield {names[0]: matrices.canonical(-mul(inverse, constant), scope.assuming(*more))}, more


def _numbers(gaps: list[Term], face: Face, scope: Scope) -> Iterator[Solution]:
    """Each product such as x^T A y is a number, and has a letter while we solve."""
    names, shapes, mask = face.multipliers, Shapes(scope), SignedMask(scope, simplify)
    system = [Equation(mask.on(arrays.wrapped(gap, shapes))) for gap in gaps]
    back = {letter: collect(arrays.unwrapped(part), scope) for letter, part in mask.parts.items()}
    if mentions(add(*back.values()), names):
        return
    squares = [x for x, part in back.items() if proved(apply(">=", part, 0), scope)]
    solver = Solver(Facts(scope.assuming(*(apply(">", x, 0) for x in squares))), face.problem.terms)
    for branch in solver.solve(system, names, ()):
        if branch.unknowns or branch.roots:
            continue
        used = (apply(">", x, 0) for x in squares if occurs(x, add(*branch.values.values())))
        more = []
        for condition in (*branch.conditions, *used, *solver.provisos):
            is_on_one = sum(occurs(x, condition) for x in back) == 1  # others are seldom proved
            if not (is_on_one and proved(substitute(condition, back), scope)):
                more.append(substitute(condition, back))
        yield {m: substitute(solver.facts.tidy(branch.values[m]), back) for m in names}, tuple(more)


def _write(face: Face, form: Term, point: Point, board: Derivation) -> None:
    problem, w = face.problem, face.unknown
    given(board, *problem.scope.assumptions)
    with board.supposing():
        face.write(board)
        shown = collect(form, board.scope) if face.multipliers else point.values[w]
        board.show(equation(w, shown), f"solve for {maths(w)}")
    with board.supposing():
        putting(board, {w: shown})
        for constraint in problem.constraints:
            sides = (
                factors.simplify(substitute(s, {w: form}), board.scope) for s in constraint.sides
            )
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
