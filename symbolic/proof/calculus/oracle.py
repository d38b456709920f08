"""Proof that rests on SymPy. Its integrals, sums and limits count only once our numerics agree."""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.normal import Facts
from symbolic.numeric import (
    Divergent,
    Truth,
    Uncomputable,
    Undefined,
    Work,
    agreement,
    compare,
    precision,
)
from symbolic.numeric.outcomes import NoLimit
from symbolic.numeric.sampling import orderings
from symbolic.proof import methods
from symbolic.proof.calculus.ground import uses
from symbolic.proof.calculus.method import by_closed_forms, has_letter_index, is_finite, restated
from symbolic.proof.calculus.rules import Use, closed_form
from symbolic.proof.kinks import all_settled, computed
from symbolic.proof.search import Search
from symbolic.proof.verdict import Proof, Step
from symbolic.terms import (
    INFINITY,
    ONE,
    Bind,
    Call,
    Claim,
    LimitError,
    Scope,
    Term,
    UnsupportedError,
    add,
    apply,
    free_symbols,
    has,
    is_op,
    mul,
    occurs,
    op_of,
    substitute,
)
from symbolic.terms.limits import PROOF_SECONDS
from symbolic.terms.operations import JUMPS, LIMITS, LOGS, MATRIX_OPERATIONS

_METHOD = "SymPy, checked numerically"
_WAVES = ("sin", "cos")
_BITS, _DIGITS, _WORK, _MOST_POINTS = 96, 7, 500_000, 80


def prove_with_sympy(claim: Claim) -> Proof | None:
    """Raises LimitError if the time limit stops SymPy."""
    if not all(map(_is_explicit, claim.condition.walk())):
        return None
    facts = Facts(claim.scope, claim.left, claim.right)
    if facts.shapes.declared:
        return None
    found: list[Use] = []
    sides = [closed_form(side, facts, None, found) for side in (claim.left, claim.right)]
    parts = [*dict.fromkeys(part for side in sides for part in _processes(side))]
    if any(_is_hopeless(part, claim) for part in parts):
        return None
    try:
        values = _computed(parts, facts)
        plain = restated(claim, *(substitute(side, values) for side in sides))
        rest = _of_the_rest(plain, facts, is_simpler=bool(values))
    except LimitError:
        raise
    except UnsupportedError:
        return None
    if rest is None or not all(agree(*pair, plain.scope) for pair in values.items()):
        return None
    found += (Use(apply("=", *pair), facts, [_METHOD]) for pair in values.items())
    generic = tuple(condition for pair in values.items() for condition in _generic(*pair, facts))
    return by_closed_forms(claim, found, rest._replace(method=_METHOD, conditions=generic))


def _computed(parts: list[Term], facts: Facts) -> dict[Term, Term]:
    values = {}
    for part in parts:
        # A sum, or an integral with parameters, comes soon or never.
        share = 3 if op_of(part) == "sum" else 2 if op_of(part) == "integral" and part.free else 1
        if (value := computed(part, facts, PROOF_SECONDS / share)) is None:
            raise UnsupportedError("SymPy finds no closed form")
        values[part] = value
    return values


def _of_the_rest(claim: Claim, facts: Facts, is_simpler: bool) -> Proof | None:
    """A proof of a claim with no integral, sum or limit left."""
    from symbolic.backends import algebra  # the rules beside this module are not to wait for it

    left, right = claim.left, claim.right
    if not is_finite(left - right):
        holds = claim.relation == "=" and left == right in (INFINITY, -INFINITY)
        return Proof(_METHOD) if holds else None
    if is_simpler and (proof := methods.prove(claim)):
        return proof
    if claim.relation != "=":
        return None
    holds = algebra.is_zero(all_settled(left - right, facts), claim.scope, seconds=PROOF_SECONDS)
    steps = (Step(claim.condition, _METHOD),)
    return Proof(_METHOD, steps=steps) if holds and agree(left, right, claim.scope) else None


def agree(term: Term, value: Term, scope: Scope) -> bool:
    """Is `value` that of `term`, for each sign and ordering of the names in it?

    >>> from symbolic.terms import Symbol, apply, sqrt
    >>> x = Symbol("x")
    >>> agree(sqrt(x**2), apply("abs", x), Scope()), agree(sqrt(x**2), x, Scope())
    (True, False)
    """
    seen, work = False, Work(_WORK // 5)
    with precision(_BITS), suppress(Undefined, Uncomputable):
        points = orderings([term, value], scope)
        for point in points if len(points) <= _MOST_POINTS else ():
            # The work is dealt out point by point, so that a check that cannot finish stops early.
            point.work = work
            work.left += _WORK // len(points)
            try:
                expected = point.value(term)
            except Undefined as error:
                if isinstance(error, Divergent | NoLimit):
                    return False
                continue
            found = point.value(value)
            if compare("=", expected, found) is Truth.FALSE or agreement(expected, found) < _DIGITS:
                return False
            seen = True
        return seen
    return False


def _generic(part: Term, value: Term, facts: Facts) -> Iterator[Term]:
    """SymPy finds a limit as if no coefficient were 0. That is a condition, unless it is tried."""
    if not (isinstance(part, Bind) and part.op in LIMITS):
        return
    for coefficient in dict.fromkeys(_coefficients(part, facts)):
        if coefficient.free and not facts.nonzero(coefficient):
            search = Search(
                Claim(part, "=", value, facts.scope.assuming(apply("=", coefficient, 0)))
            )
            search.glance(1)
            if not any(trial.is_rational for trial in search.points):
                yield apply("!=", coefficient, 0)


def _coefficients(limit: Bind, facts: Facts) -> Iterator[Term]:
    """Those on which the leading terms of its products and sums rest."""
    x, is_far = limit.variable, has(["infinity"], *limit.limits)
    for node in uses(limit.body, x, "mul", "add"):
        fixed = [arg for arg in node.args if not occurs(x, arg)]
        if node.op == "mul":
            yield mul(*fixed)
        elif is_far:
            yield (facts.polynomial(node, x) or [ONE])[-1]
        else:
            yield add(*fixed)


def _is_explicit(node: Term) -> bool:
    """Unknown functions, families, arrays and open ranges have too many cases to check."""
    if isinstance(node, Bind):
        return bool(node.limits) or node.op == "integral"
    return not (is_op(node, *MATRIX_OPERATIONS) or isinstance(node, Call) or has_letter_index(node))


def _is_hopeless(part: Term, claim: Claim) -> bool:
    """Would SymPy search in vain for this integral or sum, most likely to its time limit?

    It sums only hypergeometric terms. It misses a value that is infinite or a polygamma function,
    and integrals of x^x or of any power of a sine.
    """
    if not (isinstance(part, Bind) and part.op in ("integral", "sum")):
        return False
    polygammas = (n for n in claim.condition.walk() if is_op(n, "digamma", "polygamma"))
    if free_symbols(*polygammas) or {claim.left, claim.right} & {INFINITY, -INFINITY}:
        return True
    x = part.variable
    for base, exponent in (node.args for node in uses(part.body, x, "pow")):
        if occurs(x, base) and (occurs(x, exponent) or (exponent.free and has(_WAVES, base))):
            return True
    is_hypergeometric = not (
        any(uses(part.body, x, *_WAVES, *LOGS, "zeta")) or has(JUMPS, *part.limits)
    )
    return part.op == "sum" and not is_hypergeometric


def _processes(term: Term) -> list[Term]:
    """The outermost binders and derivatives."""
    if isinstance(term, Bind) or is_op(term, "derivative"):
        return [term]
    return [part for arg in term.args for part in _processes(arg)]
