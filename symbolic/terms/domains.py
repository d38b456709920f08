"""Where a term is real and defined, and what belonging to a set says about a number."""

from symbolic.terms.arithmetic import rational
from symbolic.terms.functions import FUNCTIONS
from symbolic.terms.names import free_symbols, occurs
from symbolic.terms.queries import has, op_of
from symbolic.terms.term import INFINITY, ZERO, Apply, Bind, E, Number, Term, apply, operands

_ENDS = {
    "open": ("<", "<"),
    "closed": ("<=", "<="),
    "left_open": ("<", "<="),
    "right_open": ("<=", "<"),
    "range": ("<=", "<="),
}
_LEAST = {
    "positives": (">", 0),
    "nonnegatives": (">=", 0),
    "naturals": (">=", 1),
    "naturals0": (">=", 0),
}
_WHOLE = ("naturals", "naturals0", "range")


def bounds(condition: Term) -> tuple[Term, ...]:
    """The same condition as comparisons and memberships of the integers, as far as that goes.

    >>> from symbolic.terms import Symbol
    >>> [part.op for part in bounds(apply("in", Symbol("n"), apply("naturals")))]
    ['in', '>=']
    """
    match condition:
        case Apply("and", parts):
            return tuple(bound for part in parts for bound in bounds(part))
        case Apply("in", (_, Apply("reals"))):
            return ()
        case Apply("in", (x, Apply(kind, ends))) if kind in _ENDS or kind in _LEAST:
            found = [apply("in", x, apply("integers"))] if kind in _WHOLE else []
            if kind in _LEAST:
                return (*found, apply(_LEAST[kind][0], x, _LEAST[kind][1]))
            if ends[0] != -INFINITY:
                found.append(apply(_ENDS[kind][0], ends[0], x))
            if ends[1] != INFINITY:
                found.append(apply(_ENDS[kind][1], x, ends[1]))
            return tuple(found)
    return (condition,)


def domain(term: Term) -> tuple[Term, ...]:
    """What the free names must meet for a scalar term to be real and defined.

    Convergence is not covered, nor is anything inside `cases` or that involves a bound variable.

    >>> from symbolic.terms import Symbol, log
    >>> domain(log(Symbol("x")) / 2)
    (Apply('>', (Symbol('x'), Number(0))),)
    """
    return tuple(dict.fromkeys(_needs(term)))


def _needs(term: Term) -> list[Term]:
    if isinstance(term, Bind):
        inner = [c for c in _needs(term.body) if not occurs(term.variable, c)]
        return inner + [c for end in term.limits for c in _needs(end)]
    op, found = op_of(term), []
    for arg in () if op == "cases" else term.args:
        if arg.args:
            found += _needs(arg)
    if own := _own_condition(op, term.args):
        found += [part for part in operands(own, "and") if part.free]
    return found


def is_endless(limits: tuple[Term, ...]) -> bool:
    """Does a sum or product with these limits run over infinitely many terms?"""
    return has(("infinity", "naturals", "naturals0", "integers"), *limits)


def fixed_ranges(term: Term) -> list[tuple[Term, ...]]:
    """The finite, symbolic limits of the term's sums and products that hold no other index."""
    if not term.nesting:
        return []
    binders = [node for node in term.walk() if isinstance(node, Bind)]
    indices = {binder.variable for binder in binders}
    found = (b.limits for b in binders if b.op in ("sum", "product") and len(b.limits) == 2)
    return [
        limits
        for limits in dict.fromkeys(found)
        if (names := free_symbols(*limits)) and indices.isdisjoint(names)
        if not is_endless(limits)
    ]


def is_odd_root(exponent: Term) -> bool:
    """Is it written as a fraction of odd denominator? Then a negative base has a real power.

    >>> from symbolic.terms import ONE
    >>> [is_odd_root(ONE / n) for n in (1, 2, 3)]
    [False, False, True]
    """
    if isinstance(exponent, Number) and isinstance(exponent.value, int):
        return False  # by far the commonest
    value = rational(exponent)
    return value is not None and value.denominator % 2 == 1 and value.denominator > 1


def _own_condition(op: str, args: tuple[Term, ...]) -> Term | None:
    if op == "div":
        return None if isinstance(args[1], Number) else Apply("!=", (args[1], ZERO))
    if op == "pow":
        return None if args[0] == E else _power_condition(*args)
    condition = FUNCTIONS[op].domain if op in FUNCTIONS else None
    return condition(*args) if condition else None


def _power_condition(base: Term, exponent: Term) -> Term | None:
    value = rational(exponent)
    if value is None:
        whole = apply("and", apply("in", exponent, apply("integers")), apply("!=", base, 0))
        of_zero = apply("and", apply("=", base, 0), apply(">=", exponent, 0))
        return (
            None if (rational(base) or 0) > 0 else apply("or", apply(">", base, 0), whole, of_zero)
        )
    if value.denominator % 2 == 1:
        return apply("!=", base, 0) if value < 0 else None
    return apply(">" if value < 0 else ">=", base, 0)
