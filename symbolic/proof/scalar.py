"""Claims about numbers, proved by the normal form of the difference of their sides."""

from collections.abc import Collection, Iterable, Iterator

from symbolic.normal import Facts, premises, under
from symbolic.proof.induction import by_order
from symbolic.proof.verdict import LazySteps, Proof, Step
from symbolic.terms import Apply, Claim, Term, apply, has, has_binder, rational
from symbolic.terms.domains import domain


def prove(claim: Claim) -> Proof | None:
    """A proof that an unfolded `=`, `!=` or `in` holds wherever both sides are defined.

    >>> from symbolic.terms import Symbol, log
    >>> x = Symbol("x")
    >>> prove(Claim(log(x**2), "=", 2 * log(x))).method
    'normal form'
    >>> prove(Claim(log(x**2), "=", log(x) ** 2)) is None
    True
    """
    difference = claim.left - claim.right
    if claim.relation == "in":
        facts = Facts(claim.scope, claim.left)
        cases = [facts] if facts.follows(claim.condition) else []
        return _by_cases("signs and whole numbers", claim, facts, cases)
    if claim.relation == "!=":
        facts = Facts(claim.scope, difference)
        cases = facts.cases_that_pass(difference, lambda case: case.nonzero(difference))
        return _by_cases("signs", claim, facts, cases)
    if claim.relation != "=":
        return None
    facts = Facts(claim.scope)
    if proof := _by_cases("normal form", claim, facts, facts.cases_of_zero(difference)):
        return proof
    return by_order(claim, facts) if "derivative" in difference.operations else None


def _by_cases(method: str, claim: Claim, facts: Facts, cases: list[Facts]) -> Proof | None:
    """The proof, if the claim was shown in some `cases` that cover the facts."""

    def steps() -> Iterator[Step]:
        sides = (claim.left,) if claim.relation == "in" else (claim.left, claim.right)
        for case in cases:
            for side in sides:
                equation = apply("=", side, case.expanded(side))
                yield Step(under(claim, case, equation), "normal form")
        yield Step(claim.condition, "cases" if cases[1:] else method)

    return Proof(method, (), premises(claim, facts, *cases), LazySteps(steps)) if cases else None


def prove_by_z3(claim: Claim) -> Proof | None:
    """A proof of an `=` or `!=` that rests on nonlinear assumptions, which the form cannot use.

    >>> from symbolic.notation import read_claims
    >>> prove_by_z3(*read_claims("x = y", assume=["x^2 + y^2 = 2", "xy = 1"])).method
    'Z3'
    """
    is_nonlinear = has(("mul", "div", "pow", "sqrt", "root", "abs"), *claim.scope.assumptions)
    if not is_nonlinear or has_binder(claim.condition):
        return None
    facts = Facts(claim.scope, claim.left, claim.right)
    return _by_cases("Z3", claim, facts, [facts] if facts.follows_by_z3(claim.condition) else [])


def conditions(claim: Claim) -> tuple[Term, ...]:
    """What one side needs in order to be defined that the scope and the other side do not give.

    >>> from symbolic.terms import Symbol, log
    >>> x = Symbol("x")
    >>> conditions(Claim(log(x**2), "=", 2 * log(x)))
    (Apply('>', (Symbol('x'), Number(0))),)
    """
    needs = domain(claim.left), domain(claim.right)
    if set(needs[0]) == set(needs[1]):
        return ()
    facts = Facts(claim.scope)
    left, right = (
        dict.fromkeys(_plainer(c, facts) for c in side if not facts.evident.holds(c))
        for side in needs
    )
    return _without_consequences([*_unmet(left, right, facts), *_unmet(right, left, facts)], facts)


def _unmet(needed: Iterable[Term], given: Collection[Term], facts: Facts) -> list[Term]:
    """The scope alone is tried first, since it is quicker to read and most often enough."""
    ways = [facts] if facts.scope.assumptions or not given else []
    ways += [facts.assuming(*given)] if given else []
    return [c for c in needed if c not in given and not any(way.follows(c) for way in ways)]


def _without_consequences(found: list[Term], facts: Facts) -> tuple[Term, ...]:
    for condition in list(found) if found[1:] else ():
        others = tuple(other for other in found if other != condition)
        if facts.assuming(*others).follows(condition):
            found.remove(condition)
    return tuple(found)


def _plainer(condition: Term, facts: Facts) -> Term:
    """A whole power needs only a base that is not zero, and not even that if it is >= 0."""
    match condition:
        case Apply("or", (_, Apply("and", (whole, nonzero)), Apply("and", (_, natural)))):
            if (rational(nonzero.args[0]) or 0) < 0:
                return whole
            if facts.follows(whole):
                return apply("true") if facts.follows(natural) else nonzero
    return condition
