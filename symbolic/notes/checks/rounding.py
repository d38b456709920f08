"""Decimals in notes are rounded: 2/3 = 0.667 is right, and so is a result of rounded inputs."""

from fractions import Fraction

from symbolic.terms import Claim, Number, Term, add, apply, number, op_of, substitute, walk

_SURELY_ROUNDED = 4  # significant digits


def decimals(*terms: Term) -> list[Number]:
    """The numbers with a decimal point, other than the exact 1.5 of x^{1.5}."""
    found = [n for n in walk(*terms) if isinstance(n, Number) and "." in n.look.spelling]
    powers = [n.args[1] for n in (walk(*terms) if found else ()) if op_of(n) == "pow"]
    return [n for n in dict.fromkeys(found) if n not in powers or n.value % Fraction(1, 2)]


def significant_digits(decimal: Number) -> int:
    return len("".join(filter(str.isdigit, decimal.look.spelling)).lstrip("0"))


def within_rounding(claim: Claim) -> Claim | None:
    """That one unit in each rounded number's last digit explains the gap between the sides.

    A short input with far fewer digits than the result was exact to its author, and is so here.
    """
    results = decimals(claim.right) or decimals(claim.left)
    if not results:
        return None
    shown = max(map(significant_digits, results))
    alone = {side.args[0] if op_of(side) == "neg" else side for side in (claim.left, claim.right)}
    difference = claim.left - claim.right
    shifts = [
        apply("abs", substitute(difference, {d: number(d.value + _unit(d))}) - difference)
        for d in decimals(claim.left, claim.right)
        if significant_digits(d) >= max(2, min(shown - 1, _SURELY_ROUNDED))
        or (d in alone and d in results)
    ]
    return Claim(apply("abs", difference), "<=", add(*shifts), claim.scope) if shifts else None


def _unit(decimal: Number) -> Fraction:
    places = decimal.look.spelling.partition(".")[2]
    return Fraction(1, 10 ** sum(map(str.isdigit, places)))
