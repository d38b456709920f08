"""Equal forms of a term, and the choice among them."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import prod

from symbolic.backends import algebra
from symbolic.normal import Facts
from symbolic.proof import Effort, Status, decide, matrices, sums
from symbolic.proof.multiple import logarithm
from symbolic.terms import (
    ONE,
    PI,
    Bind,
    Claim,
    E,
    Scope,
    Shapes,
    Term,
    UnsatisfiableError,
    UnsupportedError,
    add,
    is_dummy,
    is_name,
    is_op,
    log,
    mul,
    negated,
    number,
    occurs,
    rational,
    substitute,
)
from symbolic.terms.calculus import differentiated
from symbolic.tidy import arrays
from symbolic.tidy.collecting import Collector, collect
from symbolic.tidy.masks import SignedMask
from symbolic.tidy.score import clutter

_LONG = 30  # the clutter past which SymPy's own search is not worth its time
_MOST_JOINED = 1000  # log 2 + log 3 is written as one logarithm of a number below this


def simplify(term: Term, scope: Scope) -> Term:
    r"""The term with its derivatives carried out, like parts collected and logarithms split.

    >>> from symbolic.notation import latex, read_terms
    >>> (term,), scope = read_terms([r"p \log\frac{p}{1-p} + \log(1-p)"], assume=["0 < p < 1"])
    >>> print(latex(simplify(term, scope)))
    p \log p + (1 - p) \log(1 - p)
    """
    if is_op(term, "matrix", "tuple"):
        return term.map(lambda entry: simplify(entry, scope))
    shapes = Shapes(scope)
    if not shapes.declared.keys().isdisjoint(term.walk()):
        forms = [arrays.plain(form) for form in (matrices.canonical(term, scope), term)]
        forms = [f for f in forms if not any(is_op(n, "derivative") for n in f.walk())] or forms
        if shapes.is_scalar(term):
            forms = [_of_numbers(arrays.wrapped(form, shapes), scope) for form in forms]
        return min((collect(arrays.unwrapped(form), scope) for form in forms), key=clutter)
    forms = [differentiated(term)]
    if {node.op for node in term.walk() if isinstance(node, Bind)} == {"sum"}:
        with suppress(UnsupportedError):
            forms.append(sums.canonical(term, scope))
    return min((_of_numbers(form, scope) for form in forms), key=clutter)


def _of_numbers(term: Term, scope: Scope) -> Term:
    if (value := rational(term)) is not None:
        return number(value)
    if is_name(term):
        return term
    mask = SignedMask(scope, simplify, term)
    starts = [mask.on(term)]
    if occurs(PI, starts[0]):
        starts.append(substitute(starts[0], {PI: mask.dummy(2 * PI) / 2}))
    inner = mask.scope()
    facts = Facts(inner, starts[0])
    rough = [form for start in starts for form in _normal_forms(start, facts)]
    rough += [form for start in starts for form in (_inside_out(start, facts), start)]
    masked = Collector(facts)
    forms = [*dict.fromkeys(map(masked.term, rough))]
    forms += map(masked.term, _by_sympy(min(forms, key=clutter), inner))
    if mask.parts:
        whole = Collector(Facts(scope, term))
        forms = [whole.term(mask.restore(form)) for form in forms]
    return min(forms, key=clutter)


def _by_sympy(term: Term, scope: Scope) -> Iterator[Term]:
    """Its forms, where ours may miss one. Its `simplify` is sometimes wrong, so each is tested."""
    with suppress(UnsupportedError, UnsatisfiableError):
        for form in algebra.forms(term, scope, seconds=1) if _is_beyond_rules(term) else ():
            claim = Claim(form, "=", term, scope)
            if form != term and decide(claim, Effort.GLANCE).status != Status.REFUTED:
                yield form


def _is_beyond_rules(term: Term) -> bool:
    """Roots, hyperbolic functions and powers with a letter in them have forms that ours miss."""
    kinds = ("sqrt", "sinh", "cosh", "sin", "cos")
    powers = [node.args for node in term.walk() if is_op(node, "pow")]
    has_odd_power = any(rational(power) is None and base != E for base, power in powers)
    has_mirror = any((base, -power) in powers for base, power in powers)
    is_odd = has_odd_power or has_mirror or any(is_op(node, *kinds) for node in term.walk())
    return is_odd and clutter(term) < _LONG


def _normal_forms(term: Term, facts: Facts) -> Iterator[Term]:
    weights = _weights(term, facts)
    yield add(*(weight * kernel for kernel, weight in weights.items()))
    yield facts.tidy(term)
    yield facts.expanded(term)
    if below := [b ** negated(e) for b, e in facts.factors(term)[1] if (rational(e) or 0) < 0]:
        yield facts.expanded(mul(term, *below)) / mul(*below)
    yield from _with_logarithms_joined(weights)


def _with_logarithms_joined(weights: dict[Term, Term]) -> Iterator[Term]:
    """As the logarithm of one quotient; and with those of numbers as one."""
    values = ((kernel, rational(weight)) for kernel, weight in weights.items())
    logs = {kernel: value for kernel, value in values if value and is_op(kernel, "log")}
    if len(logs) == len(weights) and len(scales := {*map(abs, logs.values())}) == 1:
        top, bottom = (mul(*(k.args[0] for k, v in logs.items() if v * s > 0)) for s in (1, -1))
        if bottom != ONE:
            yield number(scales.pop()) * log(top / bottom)
    numbers = {
        kernel: base**weight.numerator
        for kernel, weight in logs.items()
        if weight.denominator == 1 and abs(weight) < 10 and (base := rational(kernel.args[0]))
    }
    joined = prod(numbers.values(), start=Fraction(1))
    if len(numbers) > 1 and max(joined.as_integer_ratio()) < _MOST_JOINED:
        others = (weight * kernel for kernel, weight in weights.items() if kernel not in numbers)
        yield add(log(number(joined)) if joined > 1 else -log(number(1 / joined)), *others)


def _weights(term: Term, facts: Facts) -> dict[Term, Term]:
    """Each logarithm or masked part once, with its factored coefficient."""
    groups: dict[Term, list[Term]] = {}
    for scale, powers in facts.products(term):
        kernel: Term = ONE
        rest = number(scale)
        for base, exponent in powers:
            if exponent == ONE and (is_op(base, "log") or is_dummy(base, "part")):
                kernel *= base
            else:
                rest *= base**exponent
        groups.setdefault(kernel, []).append(rest)
    return {kernel: facts.tidy(add(*parts)) for kernel, parts in groups.items()}


def _inside_out(term: Term, facts: Facts) -> Term:
    """The outline as it is, with each argument of a function in lowest terms."""
    if is_op(term, "log", "exp", "sqrt"):
        inside = facts.tidy(term.args[0])
        return logarithm(inside, facts) if is_op(term, "log") else term.rebuilt((inside,))
    return term.map(lambda arg: _inside_out(arg, facts))
