r"""Claims that hold up to a constant: \propto, "+ const", and indefinite integrals.

A ratio or a difference is constant in x if it is the same at x and at a second point x'.
"""

from collections.abc import Iterator

from symbolic.proof.verdict import Decider, Verdict, described, holds, noting, strongest
from symbolic.terms import (
    ZERO,
    Apply,
    Bind,
    Call,
    Claim,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    binder_ends,
    free_symbols,
    fresh,
    has,
    is_op,
    occurs,
    operands,
    replaced,
    stem,
    substitute,
    walk,
)
from symbolic.terms.calculus import derivative

_CONSTANT = Apply("constant")
_UNKNOWN = ("call", "density")
_CONSTANTS = frozenset(map(Symbol, ("a", "b", "c", "n", "N", r"\alpha")))


def up_to_a_constant(claim: Claim, written: Claim, compared: Decider) -> Verdict:
    """If the left side does not say which variable is meant, any likely one will do."""
    left, right = (substitute(side, {_CONSTANT: ZERO}) for side in (claim.left, claim.right))
    if claim.relation not in ("=", "propto"):
        raise UnsupportedError('"+ const" is read only in an equation')
    is_ratio = claim.relation == "propto"
    noun, steady = ("ratio", left / right) if is_ratio else ("difference", left - right)
    named = [name for name in _arguments(written.left) if occurs(name, steady)]
    readings = [named] if named else []
    if not named or is_op(written.left, "pdf"):  # a density may be meant as a likelihood
        likely = _likely(left, right, "mul" if is_ratio else "add")
        readings += [[name] for name in likely if [name] != named]
    if not named and is_op(written.right, "pdf") and (point := _arguments(written.right)):
        readings = [point, *(names for names in readings if names != point)]
    verdicts = []
    for names in readings:
        verdict = _is_steady(steady, names, claim.scope, compared)
        listed = ", ".join(name.name for name in names)
        if holds(verdict):
            return noting(f"as a function of {listed}", verdict)
        primed = ", ".join(_primed(name, steady, claim.scope).name for name in names)
        verdicts.append(described(verdict, f"the sides' {noun} at {listed}", f"at {primed} it"))
    if not verdicts:
        raise UnsupportedError("the sides share no variable that the constant could be free of")
    return strongest(verdicts)


def _is_steady(term: Term, names: list[Symbol], scope: Scope, compared: Decider) -> Verdict:
    twins: dict[Term, Term] = {x: _primed(x, term, scope) for x in (*names, *_tied(names, scope))}
    copies = [copy for fact in scope.facts() if (copy := substitute(fact, twins)) != fact]
    verdict = compared(Claim(term, "=", substitute(term, twins), scope.assuming(*copies)))
    own = (c for c in verdict.conditions if not any(occurs(twin, c) for twin in twins.values()))
    return verdict._replace(conditions=tuple(own))


def _tied(names: list[Symbol], scope: Scope) -> Iterator[Symbol]:
    """With p + q = 1 assumed, p cannot move unless q does."""
    for equation in scope.facts("="):
        sizes, used = free_symbols(*binder_ends(equation)), free_symbols(equation)
        if any(name in used for name in names):
            yield from [name for name in used if name not in names and name not in sizes][:1]


def _primed(name: Symbol, term: Term, scope: Scope) -> Symbol:
    twin = Symbol(name.name + "'")
    return _primed(twin, term, scope) if twin in walk(term, *scope.assumptions) else twin


def _arguments(side: Term) -> list[Symbol]:
    """The x of f(x), p(x | y), N(x; m, v) and their logarithms."""
    match side:
        case Apply("log" | "neg", (inside,)):
            return _arguments(inside)
        case Apply("pdf", (point, _)):
            return list(free_symbols(point))
        case Call(_, arguments) | Apply("density" | "probability", arguments):
            own = (x for x in arguments if not is_op(x, "given", "under"))
            values = (x.args[1] if is_op(x, "=") else x for x in own)
            return [x for x in map(stem, values) if isinstance(x, Symbol)]
    return []


def _likely(left: Term, right: Term, joint: str) -> list[Symbol]:
    """An author drops what is free of the variable, so it is in most of what is left."""
    halves = right.args if is_op(right, "div") else (right,)
    parts = [part for half in halves for part in operands(half, joint)]
    constants = {*_CONSTANTS, *free_symbols(*binder_ends(right))}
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
    if not integrals or (has(_UNKNOWN, *integrals) and not has(["derivative"], claim.condition)):
        return None
    x = integrals[0].variable
    names: dict[Term, Term] = {_CONSTANT: ZERO}
    integrands: dict[Term, Term] = {}
    for integral in integrals:
        names[integral] = call = Call(fresh([claim.condition, *names.values()], "FG"), (x,))
        integrands[apply("derivative", call, x, 1)] = integral.body

    sides = [replaced(side, names) for side in (claim.left, claim.right)]
    left, right = (replaced(derivative(side, x, Shapes(claim.scope)), integrands) for side in sides)
    if any(i.variable != x or occurs(names[i], left - right) for i in integrals):
        raise UnsupportedError("an indefinite integral is read only as a summand; give limits")

    def differentiated(side: Term) -> Term:
        """With the rest of the side left as a derivative, for the audit to take in its own way."""
        rest = replaced(side, dict.fromkeys(names, ZERO))
        integrands = replaced(side, {_CONSTANT: ZERO} | {i: i.body for i in integrals})
        return apply("derivative", rest, x, 1) + (ZERO if rest == integrands else integrands - rest)

    verdict = compared(
        Claim(differentiated(claim.left), "=", differentiated(claim.right), claim.scope)
    )
    return described(verdict, "the left side's derivative", "the right side's")
