"""Ways of looking at a term that several methods share."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from symbolic import algebra
from symbolic.notation import latex
from symbolic.proof import Status, decide, inequalities
from symbolic.proof.methods import prove
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    ChalkproofError,
    Claim,
    Number,
    Scope,
    Term,
    UnsupportedError,
    add,
    apply,
    is_op,
    mul,
    number,
    occurs,
    operands,
    rational,
    substitute,
)
from symbolic.terms.calculus import slope
from symbolic.terms.operations import NEGATED, ORDERS

Powers = dict[Term, Term]  # each base, with its exponent


def has(term: Term, names: Iterable[Term]) -> bool:
    return any(occurs(name, term) for name in names)


def neat(term: Term, scope: Scope) -> Term:
    """The term as it should be shown; as it is, if SymPy cannot help."""
    if "integral" in term.operations:  # SymPy would try to do it, and may take very long
        return tidy(term, scope)
    try:
        return algebra.simplify(term, scope, seconds=2)
    except UnsupportedError:
        return term


def tidy(term: Term, scope: Scope) -> Term:
    try:
        return algebra.tidy(term, scope)
    except UnsupportedError:
        return term


def maths(*terms: Term) -> str:
    """Terms as they stand in a sentence."""
    *most, last = (f"${latex(term)}$" for term in terms)
    return f"{', '.join(most)} and {last}" if most else last


def equation(left: Term, right: Term = ZERO) -> Term:
    return apply("=", left, right)


def monomials(term: Term, facts: Facts) -> list[tuple[Fraction, Powers]]:
    """The term multiplied out, with each base once in each product."""
    return [(scale, merged(powers, facts)) for scale, powers in facts.products(term)]


def merged(powers: Iterable[tuple[Term, Term]], facts: Facts) -> Powers:
    found: Powers = {}
    for base, exponent in powers:
        found[base] = facts.tidy(found[base] + exponent) if base in found else exponent
    return {base: exponent for base, exponent in found.items() if rational(exponent) != 0}


def product(scale: Fraction, powers: Powers) -> Term:
    return mul(number(scale), *(b if e == ONE else b**e for b, e in powers.items()))


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """The parts of a sum as written, each with its sign."""
    match term:
        case Apply("add", parts):
            return [found for part in parts for found in summands(part, sign)]
        case Apply("neg", (part,)):
            return summands(part, -sign)
    return [(sign, term)]


def is_affine(term: Term, names: Sequence[Term], facts: Facts) -> bool:
    if not is_smooth(term, names):
        return False
    try:
        return not any(has(facts.tidy(slope(term, name)), names) for name in names)
    except UnsupportedError:
        return False


_KINKED = ("abs", "sign", "floor", "ceil", "mod", "max", "min", "cases", "indicator", "root")


def is_smooth(term: Term, names: Sequence[Term]) -> bool:
    """Is it free of kinks and jumps, so that it is differentiable where its slope is defined?"""
    rough = (n for n in term.walk() if isinstance(n, Apply) and n.op in _KINKED)
    return not any(has(node, names) for node in rough)


def written_in_full(term: Term) -> Term:
    """With each sum or product between two literal limits spelt out."""
    term = term.map(written_in_full)
    if len(factors := operands(term, "mul")) > 1 and ONE in factors:
        return mul(*factors)
    match term:
        case Bind("sum" | "product", index, body, (Number(int(first)), Number(int(last)))):
            if last - first < _MOST_SUMMANDS:
                parts = (substitute(body, {index: Number(i)}) for i in range(first, last + 1))
                return (add if term.op == "sum" else mul)(*map(written_in_full, parts))
    return term


_MOST_SUMMANDS = 200


def at(term: Term, point: Mapping[Term, Term]) -> Term:
    """The term at a point, where 0 log 0 is 0."""

    def vanishing(part: Term) -> Term:
        part = part.map(vanishing)
        return ZERO if any(rational(factor) == 0 for factor in operands(part, "mul")) else part

    return vanishing(substitute(term, point))


def truth(condition: Term, facts: Facts, *, hard: bool = False) -> bool | None:
    """Whether a condition holds throughout the facts, fails throughout, or neither is shown."""
    sides: list[tuple[Term, bool]] = [(condition, True)]
    if isinstance(condition, Apply) and condition.op in NEGATED:
        sides.append((Apply(NEGATED[condition.op], condition.args), False))
    for statement, answer in sides:
        if facts.follows(statement):
            return answer
    return next((a for s, a in sides if hard and inequalities.holds(s, facts)), None)


def proved(condition: Term, scope: Scope, *, fully: bool = False) -> bool:
    """Do the proof methods show it, wherever both sides are defined? `fully` brings in SymPy."""
    assert isinstance(condition, Apply)
    claim = Claim(condition.args[0], condition.op, condition.args[1], scope)
    try:
        return decide(claim).status == Status.PROVED if fully else prove(claim) is not None
    except ChalkproofError:
        return False


def is_wall(condition: Term, names: Sequence[Term], facts: Facts) -> bool:
    """Is it a linear inequality, which cuts out a convex set?"""
    return is_op(condition, *ORDERS) and is_affine(
        condition.args[0] - condition.args[1], names, facts
    )


def interior(inequality: Term) -> Term:
    """The strict inequality. Convexity there carries over to the edge, by continuity."""
    return apply("<" if is_op(inequality, "<", "<=") else ">", *inequality.args)


def length(term: Term) -> int:
    return sum(1 for _ in term.walk())
