"""Equal forms of a term, and the choice among them."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import prod

from symbolic.backends import algebra
from symbolic.derive.forms import arrays
from symbolic.derive.forms.masks import Masks, is_mask
from symbolic.derive.forms.polish import polished, upright
from symbolic.derive.forms.reading import clutter
from symbolic.normal import Facts
from symbolic.proof import Effort, Status, decide, matrices, sums
from symbolic.proof.multiple import logarithm
from symbolic.terms import (
    ONE,
    PI,
    Bind,
    Claim,
    E,
    Look,
    Number,
    Scope,
    Shapes,
    Term,
    UnsatisfiableError,
    UnsupportedError,
    add,
    is_name,
    is_op,
    log,
    mul,
    number,
    occurs,
    rational,
    substitute,
)
from symbolic.terms.calculus import differentiated

_PLAIN = frozenset({"add", "neg", "mul", "div", "pow", "sqrt", "exp", "log", "index", "pi", "e"})
_SHORT = 14  # the clutter up to which a plain form needs nothing of SymPy
_LONG = 30  # the clutter past which SymPy's own search is not worth its time
_MOST_JOINED = 1000  # log 2 + log 3 is written as one logarithm of a number below this


def neat(term: Term, scope: Scope) -> Term:
    r"""The term with its derivatives carried out, like parts collected and logarithms split.

    >>> from symbolic.notation import latex, read_terms
    >>> (term,), scope = read_terms([r"p \log\frac{p}{1-p} + \log(1-p)"], assume=["0 < p < 1"])
    >>> print(latex(neat(term, scope)))
    p \log p + (1 - p) \log(1 - p)
    """
    if is_op(term, "matrix", "tuple"):
        return term.map(lambda entry: neat(entry, scope))
    shapes = Shapes(scope)
    if not shapes.declared.keys().isdisjoint(term.walk()):
        forms = [arrays.plain(form) for form in (matrices.canonical(term, scope), term)]
        forms = [f for f in forms if not any(is_op(n, "derivative") for n in f.walk())] or forms
        if shapes.is_scalar(term):
            forms = [_of_numbers(arrays.wrapped(form, shapes), scope) for form in forms]
        return min((polished(arrays.unwrapped(form)) for form in forms), key=clutter)
    forms = [_bare(differentiated(term))]
    if {node.op for node in term.walk() if isinstance(node, Bind)} == {"sum"}:
        with suppress(UnsupportedError):
            forms.append(sums.canonical(term, scope))
    return min((_of_numbers(form, scope) for form in forms), key=clutter)


def tidy(term: Term, scope: Scope) -> Term:
    """The term with like parts collected, and otherwise as it was."""
    if (value := rational(term)) is not None:
        return number(value)
    try:
        return term if is_name(term) else algebra.tidy(term, scope)
    except UnsupportedError:
        return term


def _of_numbers(term: Term, scope: Scope) -> Term:
    if (value := rational(term)) is not None:
        return number(value)
    if is_name(term):
        return term
    masks = Masks(scope, neat)
    starts = [masks.on(term)]
    if occurs(PI, starts[0]):
        starts.append(substitute(starts[0], {PI: masks.symbol_for(2 * PI) / 2}))
    inner = masks.scope()
    facts = Facts(inner, starts[0])
    normal = dict.fromkeys(form for start in starts for form in _normal_forms(start, facts))
    forms = sorted((polished(upright(form, facts)) for form in normal), key=clutter)
    if not _is_plain(forms[0], starts[0]):
        written = (form for start in starts for form in (_inside_out(start, facts), start))
        forms[:0] = (upright(form, facts) for form in _by_sympy([*normal, *written], inner))
    return min((polished(masks.off(form)) for form in forms), key=clutter)


def _is_plain(form: Term, start: Term) -> bool:
    """Is it short, with no roots that SymPy would join and no function that it would keep?"""
    exponents = (n.args[1] for n in form.walk() if is_op(n, "pow") and n.args[0] != E)
    return (
        clutter(form) <= min(_SHORT, clutter(start) + 2)
        and start.operations <= _PLAIN
        and all(isinstance(exponent, Number) for exponent in exponents)
        and sum(is_op(node, "sqrt") for node in form.walk()) < 2
    )


def _by_sympy(rough: list[Term], scope: Scope) -> list[Term]:
    """The promising forms in SymPy's order, and its own idea of the best."""
    rough = sorted(dict.fromkeys(rough), key=clutter)
    forms = [tidy(form, scope) for form in rough if clutter(form) < 2.5 * clutter(rough[0])]
    if _is_beyond_rules(best := min(forms, key=clutter)):
        with suppress(UnsupportedError, UnsatisfiableError):
            simple = algebra.simplify(best, scope, seconds=1)
            # SymPy's `simplify` is sometimes wrong.
            if (
                simple != best
                and decide(Claim(simple, "=", best, scope), Effort.GLANCE).status != Status.REFUTED
            ):
                forms.append(simple)
    return forms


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
            if exponent == ONE and (is_op(base, "log") or is_mask(base)):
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


def _bare(term: Term) -> Term:
    """Without the author's brackets, which a new arrangement may not need."""
    return term.map(_bare).looking(Look())
