"""Constrained optimisation by Lagrange multipliers, with the argument and the working."""

from symbolic.derive.inputs import Formula, Formulas, several
from symbolic.derive.optimise import entropy, scalars
from symbolic.derive.optimise.outcome import Outcome, with_provisos
from symbolic.derive.optimise.problem import Problem, is_numbered, posed
from symbolic.derive.optimise.result import Optimum
from symbolic.terms import Shapes, UnsupportedError

__all__ = ["Optimum", "maximize", "minimize"]


def minimize(
    objective: Formula,
    *,
    over: Formulas,
    subject_to: Formulas = (),
    assume: Formulas = (),
    let: Formulas = (),
    multipliers: Formulas = (),
) -> Optimum:
    r"""The least value of an objective, in LaTeX or SymPy. `multipliers` names them, in order.

    >>> best = minimize("x^2 + y^2", over=["x", "y"], subject_to="x + 2y = 5")
    >>> best.status, best.solutions
    ('optimal', [{'x': Number(1), 'y': Number(2)}])
    >>> minimize("x + y", over=["x", "y"], subject_to="x y = 1").status
    'none'
    """
    return _optimum(posed(1, objective, over, subject_to, assume, let, multipliers), over)


def maximize(
    objective: Formula,
    *,
    over: Formulas,
    subject_to: Formulas = (),
    assume: Formulas = (),
    let: Formulas = (),
    multipliers: Formulas = (),
) -> Optimum:
    r"""The greatest value of an objective; see `minimize`.

    >>> entropy, total = r"-\sum_{i=1}^n p_i \log p_i", r"\sum_{i=1}^n p_i = 1"
    >>> maximize(entropy, over="p_i", subject_to=total).to_sympy()
    [{p[i]: 1/n}]
    """
    return _optimum(posed(-1, objective, over, subject_to, assume, let, multipliers), over)


def _optimum(problem: Problem, over: Formulas) -> Optimum:
    spellings = zip(problem.unknowns, several(over), strict=True)
    names = {name: text for name, text in spellings if isinstance(text, str)}
    try:
        outcome = _solved(problem)
    except UnsupportedError as error:
        outcome = Outcome("unknown", f"The problem is beyond these methods: {error}.")
    return Optimum(problem, with_provisos(outcome, problem), names)


def _solved(problem: Problem) -> Outcome:
    if not all(map(Shapes(problem.scope).is_scalar, problem.unknowns)):
        from symbolic.derive.optimise import vectors

        return vectors.solve(problem)
    if not all(map(is_numbered, problem.unknowns)):
        from symbolic.derive.optimise import families

        return families.solve(problem)
    problem = scalars.spelt_out(problem)
    return entropy.solve(problem) or scalars.solve(problem)
