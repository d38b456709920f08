r"""Claims that hold up to a constant: \propto, "+ const", and indefinite integrals.

A ratio or a difference is constant in x if it is the same at x and at a second point x'.
"""

from symbolic.proof.search.relations import Decider, described
from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import (
    ZERO,
    Apply,
    Bind,
    Call,
    Claim,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    fresh,
    is_op,
    occurs,
    operands,
    replaced,
    stem,
    substitute,
)
from symbolic.terms.calculus import slope

_CONSTANT = Apply("constant")
_CONSTANTS = frozenset(map(Symbol, ("a", "b", "c", "n", "N", r"\alpha")))


def up_to_a_constant(claim: Claim, written: Claim, compared: Decider) -> Verdict:
    """If the left side does not say which variable is meant, any likely one will do."""
    left, right = (substitute(side, {_CONSTANT: ZERO}) for side in (claim.left, claim.right))
    if claim.relation not in ("=", "propto"):
        raise UnsupportedError('"+ const" is read only in an equation')
    noun, steady = (
        ("ratio", left / right) if claim.relation == "propto" else ("difference", left - right)
    )
    named = [name for name in _arguments(written.left) if occurs(name, steady)]
    readings = [named] if named else []
    if not named or is_op(written.left, "pdf"):  # a density may be meant as a likelihood
        likely = _likely(left, right, "mul" if claim.relation == "propto" else "add")
        readings += [[name] for name in likely if [name] != named]
    verdicts = []
    for names in readings:
        taken = [steady, *claim.scope.assumptions]
        twins: dict[Term, Term] = {name: _primed(name, taken) for name in names}
        copies = [c for fact in claim.scope.facts() if (c := substitute(fact, twins)) != fact]
        verdict = compared(
            Claim(steady, "=", substitute(steady, twins), claim.scope.assuming(*copies))
        )
        listed, primed = (
            ", ".join(str(getattr(n, "name", n)) for n in x) for x in (twins, twins.values())
        )
        if verdict.status in (Status.AGREES, Status.PROVED):
            reason = "; ".join(filter(None, (f"as a function of {listed}", verdict.reason)))
            own = (c for c in verdict.conditions if not any(occurs(t, c) for t in twins.values()))
            return verdict._replace(reason=reason, conditions=tuple(own))
        verdicts.append(described(verdict, f"the sides' {noun} at {listed}", f"at {primed} it"))
    if not verdicts:
        raise UnsupportedError("the sides share no variable that the constant could be free of")
    return max(verdicts, key=lambda verdict: verdict.status.strength)


def _primed(name: Symbol, taken: list[Term]) -> Symbol:
    twin = Symbol(name.name + "'")
    return _primed(twin, taken) if any(twin in term.walk() for term in taken) else twin


def _arguments(side: Term) -> list[Symbol]:
    """The x of f(x), p(x | y), N(x; m, v) and their logarithms."""
    match side:
        case Apply("log" | "neg", (inside,)):
            return _arguments(inside)
        case Apply("pdf", (point, _)):
            return list(free_symbols(point))
        case Call(_, arguments) | Apply("density" | "probability", arguments):
            own = (
                x for x in arguments if not (isinstance(x, Apply) and x.op in ("given", "under"))
            )
            values = (x.args[1] if isinstance(x, Apply) and x.op == "=" else x for x in own)
            return [x for x in map(stem, values) if isinstance(x, Symbol)]
    return []


def _likely(left: Term, right: Term, joint: str) -> list[Symbol]:
    """An author drops what is free of the variable, so it is in most of what is left."""
    parts = [
        x for arg in (right.args if is_op(right, "div") else [right]) for x in operands(arg, joint)
    ]
    ends = (end for node in right.walk() if isinstance(node, Bind) for end in node.limits)
    constants = {*_CONSTANTS, *free_symbols(*ends)}
    bases = free_symbols(*(part.args[0] for part in parts if is_op(part, "pow")))
    scores = {
        name: (sum(occurs(name, part) for part in parts), name in bases, name not in constants)
        for name in free_symbols(right)
        if occurs(name, left)
    }
    return [name for name, score in scores.items() if score == max(scores.values())]


def as_antiderivative(claim: Claim, compared: Decider) -> Verdict | None:
    """An integral without limits is indefinite if its variable is also used outside it."""
    free, nodes = free_symbols(claim.condition), list(claim.condition.walk())
    integrals = [n for n in nodes if isinstance(n, Bind) and n.op == "integral" and not n.limits]
    integrals = [n for n in integrals if n.variable in free or _CONSTANT in nodes]
    unknown = (n for i in integrals for n in i.walk() if isinstance(n, Call) or is_op(n, "density"))
    if not integrals or (next(unknown, None) and not any(is_op(n, "derivative") for n in nodes)):
        return None
    x = integrals[0].variable
    names: dict[Term, Term] = {_CONSTANT: ZERO}
    slopes: dict[Term, Term] = {}
    for integral in integrals:
        names[integral] = call = Call(fresh([claim.condition, *names.values()], "FG"), (x,))
        slopes[apply("derivative", call, x, 1)] = integral.body

    sides = [replaced(side, names) for side in (claim.left, claim.right)]
    left, right = (replaced(slope(side, x, Shapes(claim.scope)), slopes) for side in sides)
    if any(i.variable != x or occurs(names[i], left - right) for i in integrals):
        raise UnsupportedError(
            "an indefinite integral is read only as a term of a sum; give limits"
        )
    verdict = compared(Claim(left, "=", right, claim.scope))
    return described(verdict, "the left side's derivative", "the right side's")
