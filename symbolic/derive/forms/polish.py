"""Small rearrangements that make a form look written by hand."""

from symbolic.derive.forms.reading import size
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    E,
    Number,
    Term,
    add,
    apply,
    exp,
    is_op,
    mul,
    operands,
    rational,
)


def signed(term: Term, facts: Facts) -> Term:
    """In each product, a factor that is a negative sum is turned round: 1 - p, not p - 1."""
    term = term.map(lambda arg: signed(arg, facts))
    flips = is_op(term, "neg")
    product = term.args[0] if flips else term

    def turned(part: Term) -> Term:
        nonlocal flips
        if is_op(part, "mul", "div"):
            return part.map(turned)
        if is_op(part, "neg"):
            flips = not flips
            return turned(part.args[0])
        base, power = part.args if is_op(part, "pow") else (part, ONE)
        whole = rational(power)
        is_mixed = is_op(base, "add") and len({is_op(arg, "neg") for arg in base.args}) == 2
        if is_mixed and whole and whole.denominator == 1 and facts.negative(base):
            flips ^= whole % 2 == 1
            base = add(*map(negated, base.args))
            return base if power == ONE else base**power
        return part

    if not is_op(product, "mul", "div"):
        return term
    product = turned(product)
    return -product if flips else product


def negated(term: Term) -> Term:
    return term.args[0] if is_op(term, "neg") else -term


def polished(term: Term) -> Term:
    term = term.map(polished)
    match term:
        case Apply("neg", (Apply("neg", (inside,)),)):
            return inside
        case Apply("add"):
            return _sum(operands(term, "add"))
        case Apply("mul"):
            return _product(operands(term, "mul"))
        case Apply("pow", (base, exponent)) if base == E and size(exponent) > 9:
            return exp(exponent)
        case Apply("div", (Apply("neg", (top,)), bottom)):
            return -(top / bottom)
        case Apply("indicator", (Apply("=", (Apply("add", (a, Apply("neg", (b,)))), zero)),)):
            return apply("indicator", apply("=", a, b)) if zero == ZERO else term
    return term


def _sum(parts: tuple[Term, ...]) -> Term:
    """It opens with a positive term: with its constant, as in 1 + e^x, if that is customary."""
    bare = [part.args[0] if is_op(part, "neg") else part for part in parts]
    if all(is_op(part, "neg") for part in parts):
        return add(*parts)
    if all(is_op(b, "div") and b.args[1] == bare[0].args[-1] for b in bare):
        bottom = bare[0].args[1]
        if isinstance(bottom, Number) and not any(is_op(n, "log") for b in bare for n in b.walk()):
            tops = (
                -b.args[0] if is_op(p, "neg") else b.args[0]
                for p, b in zip(parts, bare, strict=True)
            )
            return _sum(tuple(tops)) / bottom
    leads = len(parts) > 2 or any(isinstance(b, Bind) or b.args[:1] == (E,) for b in bare)
    positive = (part for part in parts if not is_op(part, "neg"))
    first = ONE if leads and ONE in parts else next(positive)
    place = parts.index(first)
    return add(first, *parts[:place], *parts[place + 1 :])


def _product(factors: tuple[Term, ...]) -> Term:
    """Sums and functions come last, and a sign comes first."""
    factors = tuple(-add(*map(negated, f.args)) if _is_all_minus(f) else f for f in factors)
    if signs := [factor for factor in factors if is_op(factor, "neg")]:
        rest = polished(mul(*(negated(f) if f in signs else f for f in factors)))
        return negated(rest) if len(signs) % 2 else rest
    kept = (factor for factor in factors if not _is_even_sign(factor))
    late = ("digamma", "polygamma", "indicator")
    return mul(*sorted(kept, key=lambda f: (isinstance(f, Bind), is_op(f, *late))))


def _is_even_sign(factor: Term) -> bool:
    """SymPy writes an odd root with a sign and an absolute value, so this is 1 where it matters."""
    is_power = is_op(factor, "pow") and is_op(factor.args[0], "sign")
    return is_power and (rational(factor.args[1]) or 1) % 2 == 0


def _is_all_minus(term: Term) -> bool:
    return is_op(term, "add") and all(is_op(summand, "neg") for summand in term.args)
