"""Whatever users hand us (LaTeX, SymPy objects, numbers, Python functions) as terms."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from types import FunctionType
from typing import Any

from symbolic.notation import read_claims, read_terms
from symbolic.notation.context import NO_CONTEXT, Context
from symbolic.terms import Apply, ChalkproofError, Claim, Definition, Scope, Term, number, operands
from symbolic.terms.operations import RELATIONS

Formula = Any  # LaTeX, a SymPy object, a number or a Term; SymPy ships no types
Formulas = Formula | Iterable[Formula]


def several(formulas: Formulas) -> list[Formula]:
    """One formula counts as a list of one."""
    one = isinstance(formulas, str | Definition) or is_sympy(formulas)
    return [formulas] if one or not isinstance(formulas, Iterable) else list(formulas)


def read(
    formulas: Iterable[Formula],
    assume: Formulas = (),
    let: Formulas = (),
    context: Context = NO_CONTEXT,
) -> tuple[list[Term], Scope]:
    """The formulas and their scope, read together so that a letter means one thing in all."""
    formulas = list(formulas)
    return read_terms([*map(_plain, formulas)], *setting(formulas, assume, let), context)


def claims(statement: Formula, assume: Formulas = (), let: Formulas = ()) -> list[Claim]:
    """One claim for each link of a chain such as `a = b < c`."""
    if isinstance(statement, str):
        return read_claims(statement, *setting([], assume, let))
    (chain,), scope = read([statement], assume, let)
    found = []
    for link in operands(chain, "and"):
        if not (isinstance(link, Apply) and link.op in RELATIONS):
            raise ChalkproofError(
                f"{statement} is not a relation; SymPy's == and Eq decide some at once, "
                "so write Eq(left, right, evaluate=False)"
            )
        found.append(Claim(link.args[0], link.op, link.args[1], scope))
    return found


def setting(
    formulas: list[Formula], assume: Formulas, let: Formulas
) -> tuple[list[str | Term], list[str | Definition]]:
    assume, let = several(assume), several(let)
    assumptions = [*map(_plain, assume)]
    if objects := [x for x in (*formulas, *assume, *let) if is_sympy(x)]:
        from symbolic.backends.algebra import assumptions_of

        assumptions += assumptions_of(*objects)
    return assumptions, [*map(_definition, let)]


def is_sympy(value: object) -> bool:
    return any(str(kind.__module__).startswith("sympy.") for kind in type(value).__mro__)


def has_floats(formula: Formula) -> bool:
    if is_sympy(formula):
        return any(atom.is_Float for atom in formula.atoms())
    return isinstance(formula, float)


def _plain(formula: Formula) -> str | Term:
    if isinstance(formula, str | Term):
        return formula
    if is_sympy(formula):
        from symbolic.backends.algebra import from_sympy

        return from_sympy(formula)
    if isinstance(formula, int | Fraction) and not isinstance(formula, bool):
        return number(formula)
    if isinstance(formula, float | Decimal):
        return format(Decimal(str(formula)), "f")
    raise ChalkproofError(f"expected LaTeX or a SymPy object, not {formula!r}")


def _definition(formula: Formula) -> str | Definition:
    if isinstance(formula, str | Definition):
        return formula
    if isinstance(formula, FunctionType):
        from symbolic.derive.code import definition_of

        return definition_of(formula)
    match _plain(formula):
        case Apply("=", (head, body)):
            return Definition(head, body)
    raise ChalkproofError(f"a definition is an equation, not {formula!r}")
