"""What it costs to put a part of a formula for a letter of the table."""

from symbolic.notes.known.products import Product
from symbolic.terms.spelling import letter_of

NUMBER = 5.5  # the cost of a number in the value of a blank
DEVIATIONS = (r"?\sigma", r"?\tau", "?s", "?t")  # the notes may have a letter for the variance


def oddness(blank: str, value: Product) -> float:
    """A plain name is free."""
    if not value.factors:
        return NUMBER
    cost = 1.5 * (len(value.factors) - 1) + NUMBER * (abs(value.coefficient) != 1)
    for atom, exponent in value.factors.items():
        if atom.op == "add":
            cost += sum([1 + 0.75 * (term.size > 1) for term in atom.args]) - 1
            cost += sum([oddness(blank, term) / 2 for term in atom.args if term.factors])
        elif atom.op not in ("name", "call", "curried", "bar", "chance"):
            cost += 2.5 if atom.op in ("exp", "pow") else 1.5
        if exponent != 1:
            is_its_own = atom.op == "name" and letter_of(atom.key) == letter_of(blank[1:])
            is_root = exponent % 1 and (is_its_own or blank not in DEVIATIONS)
            is_usual = abs(exponent) in (0.5, 1, 2) and blank != "?x"  # a rate for a scale
            cost += 5 if is_root else 1 if is_usual else 4
    return cost


def are_tied(first: Product, second: Product) -> bool:
    """Two letters of a row seldom stand for one thing, or for p and 1 + p."""
    if not first.factors.keys().isdisjoint(second.factors):
        return True
    part, whole = (first, second) if first.size < second.size else (second, first)
    is_its_head = whole.atom is not None and whole.atom.op == "call" and whole.atom.args[0] == part
    return is_its_head or part in whole.terms
