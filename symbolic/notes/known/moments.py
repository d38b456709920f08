"""A moment of a variable whose law the notes state, against every parametrisation of that law.

The laws in `terms.laws` are left to the judge, who can work out any moment of them.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.known.normalising import form_of
from symbolic.notes.known.patterns import pattern_of
from symbolic.notes.known.products import Product, filled
from symbolic.notes.known.table import Row, rows
from symbolic.notes.known.telling import in_letters
from symbolic.notes.known.values import is_elementary, ratio
from symbolic.notes.suspicion import Kind, Suspicion
from symbolic.terms import TWO, Apply, Number, Symbol, Term
from symbolic.terms.laws import LAWS
from symbolic.terms.spelling import letter_of

MOMENT = Kind("law-moment", "a mean or variance is not that of the law which the notes state")

_REACH = 12  # statements after the law, within which the letter is still the same variable
_EXACTLY, _ROUNDED = 1e-6, 0.06


def wrong_moments(passages: Sequence[Passage]) -> Iterator[Suspicion]:
    stated: dict[Term, tuple[Passage, Term]] = {}
    for passage in passages:
        sides, signs = passage.statement.sides, {sign.relation for sign in passage.statement.signs}
        first, last = sides[0].tree, sides[-1].tree
        if first is None or last is None:
            continue
        if signs == {"sim"}:
            stated[first] = passage, last
        elif signs == {"="} and (moment := _moment(first)) and moment[1] in stated:
            source, law = stated[moment[1]]
            is_near = passage.number - source.number <= _REACH
            is_near &= source.region.section == passage.region.section
            if is_near and (told := _fault(moment[0], law, last)):
                related = ((source, "the law is stated here"),)
                yield Suspicion(MOMENT, told, passage, sides[-1].span, related=related)


def _moment(term: Term) -> tuple[str, Term] | None:
    """Its kind in the table, and its variable."""
    match term:
        case Apply("expectation", (Apply("pow", (variable, exponent)),)) if exponent == TWO:
            return "square", variable
        case Apply("expectation", (variable,)):
            return "mean", variable
        case Apply("variance", (variable,)):
            return "variance", variable
        case Apply("sqrt", (Apply("variance", (variable,)),)):
            return "deviation", variable
    return None


def _fault(kind: str, law: Term, value: Term) -> str | None:
    with suppress(ArithmeticError):
        return _compared(kind, law, value)
    return None


def _compared(kind: str, law: Term, value: Term) -> str | None:
    match law:
        case Apply("law", (Symbol(name), *given)) if name not in LAWS and len(given) <= 3:
            parameters, found = [form_of(parameter) for parameter in given], form_of(value)
        case _:
            return None
    if not all(map(is_elementary, (found, *parameters))):
        return None
    if not found.names <= {name for parameter in parameters for name in parameter.names}:
        return None
    is_rounded = any(isinstance(n, Number) and not isinstance(n.value, int) for n in value.walk())
    tolerance = _ROUNDED if is_rounded else _EXACTLY
    readings = list(_readings(kind, letter_of(name), parameters))
    for row, values in readings:
        expected = filled(pattern_of(row.text).form, values)
        if expected == found or math.isclose(ratio(expected, found) or 0, 1, rel_tol=tolerance):
            return None
    if not readings:
        return None
    row, values = readings[0]
    return f"{row.title} is {in_letters(row.text, values)}"


def _readings(
    kind: str, name: str, parameters: list[Product]
) -> Iterator[tuple[Row, dict[str, Product]]]:
    """Each row for that moment of a law so named, with the parameters in each order."""
    for row in rows():
        if row.kind == kind and not row.result.names.isdisjoint((name, name.lower())):
            letters = [f"?{letter}" for letter in row.result.all("parameters")[0].split(", ")]
            for order in permutations(parameters) if len(letters) == len(parameters) else ():
                yield row, dict(zip(letters, order, strict=True))
