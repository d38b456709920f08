"""Equal forms of a term, and the choice among them."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from symbolic import algebra
from symbolic.derive.forms import arrays
from symbolic.derive.forms.masks import Masks, is_mask
from symbolic.derive.forms.polish import polished, signed
from symbolic.derive.forms.reading import size
from symbolic.proof import matrices, sums
from symbolic.proof.multiple import logarithm
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    ONE,
    PI,
    Bind,
    E,
    Look,
    Scope,
    Shapes,
    Term,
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

_LONG = 30  # the size past which SymPy's own search is not worth its time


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
        return min((polished(arrays.unwrapped(form)) for form in forms), key=size)
    forms = [_bare(differentiated(term))]
    if {node.op for node in term.walk() if isinstance(node, Bind)} == {"sum"}:
        with suppress(UnsupportedError):
            forms.append(sums.canonical(term, scope))
    return min((_of_numbers(form, scope) for form in forms), key=size)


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
    facts, forms = Facts(inner, starts[0]), []
    rough = sorted(dict.fromkeys(f for start in starts for f in _forms(start, facts)), key=size)
    for form in (form for form in rough if size(form) < 2.5 * size(rough[0])):
        with suppress(UnsupportedError):
            forms.append(algebra.tidy(form, inner))
    with suppress(UnsupportedError):
        if _is_beyond_rules(best := min(forms, key=size, default=starts[0])):
            forms.append(algebra.simplify(best, inner, seconds=1))
    return min((polished(masks.off(signed(form, facts))) for form in forms or starts), key=size)


def _is_beyond_rules(term: Term) -> bool:
    """Roots, hyperbolic functions and powers with a letter in them have forms that ours miss."""
    kinds = ("sqrt", "sinh", "cosh", "sin", "cos")
    powers = [node.args for node in term.walk() if is_op(node, "pow")]
    has_odd_power = any(rational(power) is None and base != E for base, power in powers)
    has_mirror = any((base, -power) in powers for base, power in powers)
    is_odd = has_odd_power or has_mirror or any(is_op(node, *kinds) for node in term.walk())
    return is_odd and size(term) < _LONG


def _forms(term: Term, facts: Facts) -> Iterator[Term]:
    weights = _weights(term, facts)
    yield add(*(weight * kernel for kernel, weight in weights.items()))
    yield facts.tidy(term)
    yield facts.expanded(term)
    yield _inside_out(term, facts)
    yield term
    values = {kernel: rational(weight) or Fraction() for kernel, weight in weights.items()}
    if len(scales := {*map(abs, values.values())}) == 1 and all(is_op(k, "log") for k in values):
        top, bottom = (mul(*(k.args[0] for k, v in values.items() if v * s > 0)) for s in (1, -1))
        if bottom != ONE:
            yield number(scales.pop()) * log(top / bottom)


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
