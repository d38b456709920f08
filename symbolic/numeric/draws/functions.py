"""Formulas that stand in for an unknown function.

Each kind has a shape that notes often assume: positive, monotone, convex, even, a density. One is
drawn at random, and kept if the assumptions hold of it.
"""

from collections.abc import Callable, Sequence

from symbolic.terms import (
    INFINITY,
    ONE,
    PI,
    ZERO,
    Apply,
    Bind,
    Call,
    Symbol,
    Term,
    add,
    apply,
    exp,
    log,
    mul,
    occurs,
    sqrt,
    stem,
    walk,
)

# Of an argument and three coefficients, of which the first is positive.
Template = Callable[[Term, Term, Term, Term], Term]


def _bump(x: Term, centre: Term) -> Term:
    return exp(-((x - centre) ** 2))


SMOOTH: tuple[Template, ...] = (
    lambda x, a, b, c: a * x**3 + b * x + c,
    lambda x, a, b, c: a * exp(b * x) + c * x**2,
    lambda x, a, b, c: a * apply("sin", x + b) + c,
)
SHAPED: tuple[Template, ...] = (
    lambda x, a, b, c: a * exp(b * x),
    lambda x, a, b, c: a * x**2 + b * x + c,
    lambda x, a, b, c: -(a * x**2) + b * x + c,
    lambda x, a, b, c: 1 / (1 + a * exp(-(b * x))),
    lambda x, a, b, c: a + (b * x) ** 2,
    lambda x, a, b, c: c * (a * x + x**3),
    lambda x, a, b, c: b * x,
    lambda x, a, b, c: b * apply("sin", x) + c * apply("cos", x),
    lambda x, a, b, c: b * log(x),
    *SMOOTH,
)
DECAYING: tuple[Template, ...] = (
    lambda x, a, b, c: a * _bump(x, b),
    lambda x, a, b, c: a * (x - c) * _bump(x, b),
    lambda x, a, b, c: a * exp(-(x**2)),
)


def _density(ends: Sequence[Term]) -> Template:
    """A positive function whose integral between the ends is 1."""
    low, high = ends
    if high != INFINITY and low != -INFINITY:
        width = high - low
        return lambda x, a, b, c: (a + 3 * ((x - low) / width) ** 2) / ((1 + a) * width)
    if high != INFINITY or low != -INFINITY:
        rate = 1 if high == INFINITY else -1
        end = low if high == INFINITY else high
        return lambda x, a, b, c: (1 + a) * exp(-((1 + a) * rate * (x - end)))
    return lambda x, a, b, c: (a * _bump(x, b) + _bump(x, c)) / ((1 + a) * sqrt(PI))


def templates(head: Term, terms: Sequence[Term], facts: Sequence[Apply]) -> tuple[Template, ...]:
    """The kinds of formula that suit how `head` is used in the terms and the facts."""
    for fact in facts:
        for side, other in zip(fact.args, fact.args[::-1], strict=True):
            match side:
                case Bind("integral", x, Call(name, (argument,)), ends) if len(ends) != 1:
                    if (name, argument, fact.op, other) == (head, x, "=", ONE):
                        return (_density(ends or (-INFINITY, INFINITY)),)
    assumed = any(occurs(head, fact) for fact in facts)
    for node in walk(*terms, *facts):
        if isinstance(node, Bind) and node.op in ("integral", "sum"):
            endless = len(node.limits) < 2 or {INFINITY, -INFINITY}.intersection(node.limits)
            calls = (n for n in node.body.walk() if isinstance(n, Call) and stem(n) == head)
            if endless and any(occurs(node.variable, x) for call in calls for x in call.arguments):
                return DECAYING + SHAPED[:1] * assumed
    return SHAPED if assumed else SMOOTH


def tidied(term: Term) -> Term:
    """A filled template as one would write it: 2 - t, not 2 + (-1) t + 0 t^2."""
    term = term.map(tidied)
    match term:
        case Apply("mul", factors) if ZERO in factors:
            return ZERO
        case Apply("mul", (Apply("neg", (first,)), *rest)):
            return -mul(first, *rest)
        case Apply("add" | "mul" as op, parts):
            return (add if op == "add" else mul)(*parts)
        case Apply("neg", (Apply("neg", (inside,)),)):
            return inside
        case Apply("neg", (inside,)) if inside == ZERO:
            return ZERO
    return term


def formula(
    template: Template, arity: int, coefficients: Sequence[Term]
) -> tuple[tuple[Symbol, ...], Term]:
    """The parameters and body of a function of `arity` arguments."""
    parameters = tuple(Symbol(f"t_{{{k + 1}}}" if arity > 1 else "t") for k in range(arity))
    parts = [template(x, *coefficients[3 * k : 3 * k + 3]) for k, x in enumerate(parameters)]
    if arity > 1 and template in DECAYING:
        return parameters, mul(*parts, _bump(parameters[0], parameters[1]))
    return parameters, add(mul(*parts), *parts[1:])
