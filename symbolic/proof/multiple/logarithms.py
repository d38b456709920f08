"""The logarithm of a product as a sum, in the order and the words in which it was written."""

from symbolic.normal import Facts
from symbolic.proof import matrices
from symbolic.terms import ONE, ZERO, Apply, Bind, Claim, E, Term, add, log, mul


def logarithm(term: Term, facts: Facts) -> Term:
    r"""The logarithm of a positive term, split wherever the facts make each factor positive.

    >>> from symbolic.notation import latex, read_terms
    >>> (term,), scope = read_terms([r"x^a e^{-x} / (y z)"], assume=["x > 0", "y z > 0"])
    >>> latex(logarithm(term, Facts(scope)))
    'a \\log x - x - \\log(y z)'
    """

    def is_positive(part: Term, known: Facts = facts) -> bool:
        return known.shapes.is_scalar(part) and (
            known.positive(part) or _is_positive_by_matrices(part, known)
        )

    match term:
        case Apply("exp", (exponent,)):
            return exponent
        case Apply("pow", (base, exponent)) if base == E:
            return exponent
        case Apply("pow", (base, exponent)) if is_positive(base):
            return mul(exponent, logarithm(base, facts))
        case Apply("sqrt", (inside,)):
            return mul(ONE / 2, logarithm(inside, facts))
        case Apply("div", (top, bottom)) if is_positive(top) or is_positive(bottom):
            return add(logarithm(top, facts), -logarithm(bottom, facts))
        case Apply("mul", factors) if all(map(facts.shapes.is_scalar, factors)):
            known = [factor for factor in factors if is_positive(factor)]
            if known:
                rest = mul(*(factor for factor in factors if factor not in known))
                return add(*(logarithm(factor, facts) for factor in (*known, rest)))
        case Bind("product", index, body, ends) if is_positive(body, facts.inside(term)):
            return Bind("sum", index, logarithm(body, facts.inside(term)), ends)
    return ZERO if term == ONE else log(term)


def _is_positive_by_matrices(term: Term, facts: Facts) -> bool:
    """What only the rules for matrices can show, as of a determinant."""
    return bool(facts.shapes.declared and matrices.prove(Claim(term, ">", ZERO, facts.scope)))
