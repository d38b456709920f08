"""What some notation takes for granted, and what it leaves unsaid without changing a claim."""

from symbolic.terms import (
    ONE,
    Apply,
    Symbol,
    Term,
    apply,
    bottom_up,
    free_symbols,
    has,
    is_op,
    op_of,
    unknowns,
    walk,
)
from symbolic.terms.operations import CHANCE
from symbolic.terms.spelling import is_capital

# Spellings, in the `Look` of a node, by which the reader marks such notation.
CONGRUENT = r"\pmod"  # on the remainder that a side of a congruence stands for
WEIGHT = "weight"  # on the matrix under a norm or an inner product
_LAWS = frozenset(map(Symbol, ("p", "q", "P", "Q", r"\theta", r"\pi")))


def assumptions(*terms: Term) -> list[Term]:
    r"""The letters of a congruence are integers, and the weight of a norm is positive definite.

    >>> from symbolic.notation import latex, parse
    >>> [latex(fact) for fact in assumptions(parse(r"a \equiv 1 \pmod n"))]
    ['a \\in \\mathbb{Z}', 'n \\in \\mathbb{N}']
    """
    if not has(("mod", "transpose", "inner"), *terms):
        return []
    weights = dict.fromkeys(node for node in walk(*terms) if node.look.spelling == WEIGHT)
    return [*whole_numbers(*terms), *(apply("succ", weight, 0) for weight in weights)]


def whole_numbers(*terms: Term) -> list[Term]:
    """The sets of the letters in congruences. One in a modulus or an exponent is not negative."""
    kinds: dict[Term, str] = {}
    for node in walk(*terms):
        if is_op(node, "mod") and node.look.spelling == CONGRUENT and _is_of_integers(node):
            side, modulus = node.args
            exponents = [part.args[1] for part in side.walk() if is_op(part, "pow")]
            kinds = dict.fromkeys(unknowns(side), "integers") | kinds
            kinds |= dict.fromkeys(unknowns(*exponents), "naturals0")
            kinds |= dict.fromkeys(unknowns(modulus), "naturals")
    return [Apply("in", (name, Apply(kind))) for name, kind in kinds.items()]


def _is_of_integers(remainder: Term) -> bool:
    """Not so for angles, taken modulo 2π, or for fractional parts, taken modulo 1."""
    return not has(["pi"], remainder) and remainder.args[1] != ONE


def is_over_one_of_several(*terms: Term) -> bool:
    """Is there a mean such as E_X[XY], in which Y may be held fixed or be averaged over too?"""
    for mean in walk(*terms) if has(["under"], *terms) else ():
        if op_of(mean) in CHANCE and is_op(under := mean.args[-1], "under"):
            variables = [name for name in free_symbols(*mean.args[:-1]) if is_capital(name)]
            if under.args[0] in variables and len(variables) > 1:
                return True
    return False


def under_any_law(sides: tuple[Term, Term]) -> tuple[Term, Term]:
    r"""The sides with E_q as a plain E, if every mean is under one q of which they say no more.

    A capital outside the means may be constant under q alone, so it keeps the subscript.
    """
    if not has(["under"], *sides):
        return sides
    means = [node for node in walk(*sides) if op_of(node) in CHANCE]
    laws = {mean.args[-1] for mean in means}
    if len(laws) != 1 or not is_op(under := laws.pop(), "under") or under.args[0] not in _LAWS:
        return sides

    def plain(node: Term) -> Term:
        return node.rebuilt(node.args[:-1]) if node.args[-1:] == (under,) else node

    left, right = (bottom_up(side, plain) for side in sides)
    outside = [name for name in unknowns(left, right, whole=CHANCE) if op_of(name) not in CHANCE]
    is_unsaid = under.args[0] not in free_symbols(left, right)
    return (left, right) if is_unsaid and not any(map(is_capital, outside)) else sides
