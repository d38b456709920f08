"""Small rearrangements that make a form look written by hand."""

from collections.abc import Callable

from symbolic.derive.forms.reading import clutter
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.terms import (
    ONE,
    PI,
    ZERO,
    Apply,
    Bind,
    E,
    Number,
    Symbol,
    Term,
    add,
    apply,
    exp,
    free_symbols,
    has,
    is_name,
    is_op,
    mul,
    negated,
    operands,
    rational,
    signed,
    summands,
)


def upright(term: Term, facts: Facts) -> Term:
    """In each product, a difference is turned round if it is negative or can take up a sign."""
    term = term.map(lambda arg: upright(arg, facts))
    ((sign, product), *others) = summands(term)
    if others or not is_op(product, "mul", "div"):
        return term
    sign, product = _turned(product, sign, lambda base, _: facts.negative(base))
    sign, product = _turned(product, sign, lambda base, s: s < 0 and not facts.positive(base))
    return signed(sign, product)


def _turned(part: Term, sign: int, is_wrong: Callable[[Term, int], bool]) -> tuple[int, Term]:
    """sign · part, with each difference reversed that `is_wrong` under the sign so far."""
    if is_op(part, "mul", "div"):
        args = []
        for arg in part.args:
            sign, arg = _turned(arg, sign, is_wrong)
            args.append(arg)
        return sign, part.rebuilt(args)
    if is_op(part, "neg"):
        return _turned(part.args[0], -sign, is_wrong)
    base, power = part.args if is_op(part, "pow") else (part, ONE)
    whole = rational(power)
    is_difference = is_op(base, "add") and len({is_op(arg, "neg") for arg in base.args}) == 2
    if is_difference and whole and whole.denominator == 1:
        is_odd = whole % 2 == 1
        if is_wrong(base, sign if is_odd else 1):
            base = add(*map(negated, base.args))
            return -sign if is_odd else sign, base if power == ONE else base**power
    return sign, part


def polished(term: Term) -> Term:
    term = term.map(polished)
    match term:
        case Apply("neg", (Apply("neg", (inside,)),)):
            return inside
        case Apply("neg", (Apply("add", parts),)):
            return _sum(tuple(map(negated, parts)))
        case Apply("add"):
            return _sum(operands(term, "add"))
        case Apply("mul"):
            return _product(operands(term, "mul"))
        case Apply("pow", (base, exponent)) if base == E and clutter(exponent) > 9:
            return exp(exponent)
        case Apply(
            "pow", (Apply("add", (Symbol() as a, Apply("neg", (Symbol() as b,)))), Number(2))
        ):
            return (b - a) ** 2 if len(a.name) > 1 == len(b.name) else term  # (x - μ)²
        case Apply("div", (Apply("log") as top, Number() as bottom)):
            return ONE / bottom * top
        case Apply("div", (Apply("neg", (top,)), bottom)):
            return -(top / bottom)
        case Apply("indicator", (Apply("=", (Apply("add", (a, Apply("neg", (b,)))), zero)),)):
            return apply("indicator", apply("=", a, b)) if zero == ZERO else term
    return term


def _sum(parts: tuple[Term, ...]) -> Term:
    """It opens with a positive term: with its constant, as in 1 + e^x, if that is customary."""
    parts = tuple(sorted(parts, key=_lateness))
    if ONE in parts and all(p == ONE or is_name(p) or is_name(negated(p)) for p in parts):
        parts = tuple(sorted(parts, key=lambda p: (p == ONE, latex(p).lstrip("-"))))  # 1 - a + b
    bare = [part.args[0] if is_op(part, "neg") else part for part in parts]
    if all(is_op(part, "neg") for part in parts):
        return add(*parts)
    if all(is_op(b, "div") and b.args[1] == bare[0].args[-1] for b in bare):
        bottom = bare[0].args[1]
        if isinstance(bottom, Number) and not has(["log"], *bare):
            tops = (
                -b.args[0] if is_op(p, "neg") else b.args[0]
                for p, b in zip(parts, bare, strict=True)
            )
            return _sum(tuple(tops)) / bottom
    leads = len(parts) > 2 or any(isinstance(b, Bind) or b.args[:1] == (E,) for b in bare)
    positive = (part for part in parts if not is_op(part, "neg"))
    numbers = (part for part in parts if isinstance(part, Number) and not free_symbols(*parts))
    first = ONE if leads and ONE in parts else next(numbers, None) or next(positive)
    place = parts.index(first)
    return add(first, *parts[:place], *parts[place + 1 :])


def _lateness(part: Term) -> float:
    """Logarithms of letters come last in a sum, the simplest first."""
    logs = (node for node in part.walk() if is_op(node, "log") and free_symbols(node))
    return min(map(clutter, logs), default=0)


def _product(factors: tuple[Term, ...]) -> Term:
    """A sign comes first, then numbers; sums and functions come last."""
    factors = tuple(-add(*map(negated, f.args)) if _is_all_minus(f) else f for f in factors)
    if signs := [factor for factor in factors if is_op(factor, "neg")]:
        rest = polished(mul(*(negated(f) if f in signs else f for f in factors)))
        return negated(rest) if len(signs) % 2 else rest
    kept = (factor for factor in factors if not _is_even_sign(factor))
    return mul(*sorted(kept, key=_place))


def _place(factor: Term) -> tuple[bool, ...]:
    is_late = is_op(factor, "digamma", "polygamma", "indicator")
    is_surd = is_op(factor, "sqrt") and isinstance(factor.args[0], Number)
    early = (isinstance(factor, Number), is_surd, factor == PI)
    return isinstance(factor, Bind), is_late, *(not each for each in early)


def _is_even_sign(factor: Term) -> bool:
    """SymPy writes an odd root with a sign and an absolute value, so this is 1 where it matters."""
    is_power = is_op(factor, "pow") and is_op(factor.args[0], "sign")
    return is_power and (rational(factor.args[1]) or 1) % 2 == 0


def _is_all_minus(term: Term) -> bool:
    return is_op(term, "add") and all(is_op(summand, "neg") for summand in term.args)
