"""Both sides of an inequality through log or exp, which keep their order."""

from symbolic.normal.form import NormalForm
from symbolic.normal.functions.powers import exp
from symbolic.normal.intervals import MINUS, PLUS
from symbolic.normal.ring import Ratio, magnitude
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import Term, apply, log

_MOST_TERMS = 12
_GROWING = ("exp", "power", "rgamma")


def by_logarithms(goal: Goal) -> bool:
    """a k + b, for a kernel k such as e^x, is >= 0 if log(a k) >= log(-b) wherever b < 0."""

    def job(field: NormalForm) -> list[tuple[Term, Term]]:
        ratio, found = field.of(goal.term), []
        poly = ratio.top
        if len(poly) > _MOST_TERMS or not field.positive(field.lift(ratio.bottom)):
            return []
        for kernel in reversed(field.kernels_of(poly)):
            if kernel.op in _GROWING:
                rest, *middle, _ = map(field.lift, field.coefficients(poly, kernel))
                if all(part.is_zero for part in middle) and not rest.is_zero:
                    moving = field.lift(poly) - rest
                    plus, minus = (moving, rest) if field.sign(moving) & PLUS else (rest, moving)
                    if (len(minus.top) <= 2 and len(plus.top) == 1) or field.positive(-minus):
                        found.append((field.writer.tidy(plus), field.writer.tidy(-minus)))
        return list(dict.fromkeys(found))[:2]

    for larger, smaller in goal.facts.run(job, list[tuple[Term, Term]]()):
        facts = goal.facts
        if not facts.positive(smaller):
            facts = facts.assuming(apply(">", smaller, 0))
        where = facts if not goal.strict and goal.facts.nonnegative(larger) else goal.facts
        if goal.needs(larger, True, where) and goal.becomes(log(larger) - log(smaller), facts):
            return True
    return False


def by_exponentials(goal: Goal) -> bool:
    """A sum of logarithms is >= 0 if the product of their arguments is >= 1."""

    def job(field: NormalForm) -> Term | None:
        ratio = field.of(goal.term)
        logs = [kernel for kernel in field.kernels_of(ratio.top) if kernel.op == "log"]
        if not ratio.is_polynomial or all(k.args[0].value is not None for k in logs):
            return None
        weights = [field.lift(ratio.top.derivative(kernel.place)).value for kernel in logs]
        if None in weights or any(field.sign(k.args[0]) not in (MINUS, PLUS) for k in logs):
            return None
        least = min(magnitude(weight) for weight in weights if weight)
        return field.term(exp(field, ratio / least) - 1)

    product = goal.facts.run(job, None)
    return product is not None and goal.becomes(product)


def isolated(field: NormalForm, ratio: Ratio) -> list[Ratio]:
    """Positive multiples with a bare log, arctan or erf, which one derivative then removes."""
    found = []
    for kernel in field.kernels_of(ratio.top):
        is_inverse = kernel.op in ("log", "arctan", "arcsin", "erf")
        if is_inverse and kernel.args[0].value is None and ratio.top.degrees()[kernel.place] == 1:
            weight = field.cancelled(ratio.top.derivative(kernel.place), ratio.bottom)
            if weight.value is None and (signs := field.sign(weight)) in (MINUS, PLUS):
                found.append(ratio / (weight if signs == PLUS else -weight))
    return found
