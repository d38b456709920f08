r"""Claims about a limit: →, \sim, O(...) and o(...), each restated as the value of one limit."""

from collections.abc import Iterator

from symbolic.notation import latex
from symbolic.numeric.reals import Real, is_infinite
from symbolic.proof.relations.growth import ERROR_OVER_ORDER, bounded
from symbolic.proof.search.findings import verdict_of
from symbolic.proof.search.readings import without_limits
from symbolic.proof.search.search import Search
from symbolic.proof.verdict import Decider, Effort, Verdict, described, holds, noting, strongest
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Claim,
    Look,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    bottom_up,
    free_symbols,
    fresh,
    has,
    is_op,
    mul,
    occurs,
    operands,
    rebound,
)
from symbolic.terms.domains import bounds
from symbolic.terms.operations import LANDAU, ORDERS

_COUNTS = frozenset(map(Symbol, "nNmk"))
_ROUNDING = ONE / 20  # of a term: its coefficient may be rounded
_SMALL = frozenset(map(Symbol, ("h", r"\epsilon", r"\varepsilon", r"\delta")))


def in_the_limit(claim: Claim, compared: Decider, effort: Effort) -> Verdict:
    plain = without_limits(claim)
    stated = [(fact.args[0], fact.args[1]) for fact in claim.scope.facts("to")]
    stated = [pair for pair in stated if occurs(pair[0], claim.condition)] or stated[:1]
    if len(stated) > 1:
        raise UnsupportedError("several variables tend to limits at once; keep one")
    if stated:
        return _towards(plain, *stated[0], compared, effort)
    verdicts, likely = [], list(_likely(claim))
    for variable, point in [pair for pair in likely if _is_smaller(plain, *pair)] or likely:
        verdicts.append(_towards(plain, variable, point, compared, effort))
        if holds(verdicts[-1]):
            return noting(f"as {latex(apply('to', variable, point))}", verdicts[-1])
    if not verdicts or claim.relation in ("sim", "to"):
        raise UnsupportedError(r"say what tends to what: assume, for instance, n \to \infty")
    return strongest(verdicts)


def wrong_term(claim: Claim) -> Verdict | None:
    """A refutation of an approximation in a limit, if its error is of the order of a term kept.

    N log N + N has the right ratio to log N!, but its error is twice its last term.
    """
    limits = [fact.args for fact in claim.scope.facts("to") if occurs(fact.args[0], claim.right)]
    if len(limits) != 1:
        return None
    (variable, point), scope = limits[0], without_limits(claim).scope
    kind = _side(variable, point, [bound for fact in scope.facts() for bound in bounds(fact)])
    terms = operands(claim.right, "add")
    for term in (term for term in terms[::-1] if occurs(variable, term)):
        share = Bind(kind, variable, apply("abs", (claim.left - claim.right) / term), (point,))
        search = Search(Claim(share, "<=", _ROUNDING, scope))
        search.glance(1)
        found = search.failure and search.failure.left
        if isinstance(found, Real) and not is_infinite(found):
            words = f"the limit of the error over {latex(term)}", "the most allowed"
            return described(verdict_of(search, simplify=False), *words)
        if search.points:
            break
    return None


def over_counts(claim: Claim) -> Claim:
    """The claim with n for the variable of each limit at infinity that is assumed to be whole."""
    facts = {bound for fact in claim.scope.facts() for bound in bounds(fact)}

    def counted(node: Term) -> Term:
        match node:
            case Bind("limit", x, _, (point,)) if point == INFINITY and x not in _COUNTS:
                if apply("in", x, apply("integers")) in facts:
                    return rebound(node, fresh([claim.condition, *facts], "nmkN"))
        return node

    return claim._replace(
        left=bottom_up(claim.left, counted), right=bottom_up(claim.right, counted)
    )


def _likely(claim: Claim) -> Iterator[tuple[Term, Term]]:
    """Where no limit is stated: a count grows, an increment vanishes, and x does either."""
    orders = [node for node in claim.condition.walk() if is_op(node, *LANDAU)]
    names = [name.looking(Look()) for name in free_symbols(*orders) or claim.left.free]
    for name in [name for name in names if name in _COUNTS | _SMALL] or names[:3]:
        if name not in _COUNTS:
            yield name, ZERO
        if name not in _SMALL:
            yield name, INFINITY


def _is_smaller(claim: Claim, variable: Term, point: Term) -> bool:
    """An author keeps only the terms that the O(...) does not swallow."""
    main, orders = _split(claim.right)
    if main == ZERO or not orders:
        return True
    share = Bind("limit", variable, orders[0] / main, (point,))
    search = Search(Claim(share, "=", ZERO, claim.scope))
    search.glance(1)
    return bool(search.points)


def _towards(
    claim: Claim, variable: Term, point: Term, compared: Decider, effort: Effort
) -> Verdict:
    facts = [bound for fact in claim.scope.facts() for bound in bounds(fact)]
    kind = _side(variable, point, facts)

    def limit(body: Term, value: Term) -> Claim:
        return over_counts(Claim(Bind(kind, variable, body, (point,)), "=", value, claim.scope))

    if has(LANDAU, claim.condition):
        ratio = _over_its_order(claim)
        if "big_o" in claim.right.operations:
            return bounded(Bind(kind, variable, ratio, (point,)), claim.scope, compared, effort)
        return described(compared(limit(ratio, ZERO)), ERROR_OVER_ORDER, "what o(...) claims")
    if claim.relation == "sim":
        verdict = compared(limit(claim.left / claim.right, ONE))
        return described(verdict, "the limit of the sides' ratio", "the limit claimed")
    if occurs(variable, claim.right):
        raise UnsupportedError(r"the limit still has the variable in it; write \sim")
    return described(compared(limit(claim.left, claim.right)), "the limit", "the right side")


def _side(variable: Term, point: Term, facts: list[Term]) -> str:
    """With x > 0 assumed, x → 0 is from above."""
    for fact in facts:
        if isinstance(fact, Apply) and fact.op in ORDERS and set(fact.args) == {variable, point}:
            is_above = (">" in fact.op) == (fact.args[0] == variable)
            return "limit_above" if is_above else "limit_below"
    return "limit"


def _split(term: Term) -> tuple[Term, list[Term]]:
    """A term without its O(...) parts, and the size of each of those."""
    if not has(LANDAU, term):
        return term, []
    match term:
        case Apply(op, (inside,)) if op in LANDAU:
            main, orders = _split(inside)
            return ZERO, [main, *orders]
        case Apply("add" | "neg" as op, parts):
            mains, sizes = zip(*map(_split, parts), strict=True)
            return add(*mains) if op == "add" else -mains[0], [x for each in sizes for x in each]
        case Apply("div", (top, bottom)) if not _split(bottom)[1]:
            main, orders = _split(top)
            return main / bottom, [order / bottom for order in orders]
        case Apply("mul", (first, *rest)):
            (a, of_a), (b, of_b) = _split(first), _split(mul(*rest))
            cross = [x * y for x in (a, *of_a) for y in (b, *of_b)][1:]
            return a * b, cross
    raise UnsupportedError("O(...) is read only in sums and products")


def _over_its_order(claim: Claim) -> Term:
    """What must stay bounded for O(...), or vanish for o(...)."""
    (left, errors), (right, allowed) = _split(claim.left), _split(claim.right)
    if not allowed or claim.relation not in ("=", "in", "sim", "approx"):
        raise UnsupportedError("O(...) is read on the right side of an equation")
    if not errors and len(allowed) == 1:
        return (left if right == ZERO else left - right) / allowed[0]
    top, bottom = (add(*(apply("abs", x) for x in xs)) for xs in ((left - right, *errors), allowed))
    return top / bottom
