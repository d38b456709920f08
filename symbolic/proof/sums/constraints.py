r"""Assumed equations as rules: `\sum_j p_{ij} = a_i` turns that sum into a_i, for every i."""

from collections.abc import Iterator
from functools import reduce
from itertools import product as choices
from typing import NamedTuple

from symbolic.normal import Facts, Product, product
from symbolic.proof.sums.place import Place
from symbolic.proof.sums.ranges import slots, stands_bare
from symbolic.terms import (
    ZERO,
    Apply,
    Bind,
    Scope,
    Term,
    add,
    binder_ends,
    free_symbols,
    has_binder,
    is_member,
    mul,
    number,
    occurs,
    rational,
    size,
    stem,
    substitute,
)

_MOST_PARAMETERS = 3


class Rule(NamedTuple):
    """`pattern ** power` is `value`, whatever the parameters are, provided the guards hold."""

    pattern: Term
    power: int
    value: Term
    parameters: tuple[Term, ...]
    guards: tuple[Term, ...]

    def instances(self, term: Term, place: Place) -> Iterator[tuple[Term, Term]]:
        """Pattern and value at each choice of parameters that might make the pattern `term`."""
        mine, theirs = list(slots(self.pattern)), list(slots(term))
        if {slot for slot, _ in mine} != {slot for slot, _ in theirs}:
            return
        options = []
        for parameter in self.parameters:
            where = [slot for slot, filler in mine if filler == parameter]
            fillers = (x for slot, x in theirs if slot in where and occurs(x, term))
            options.append(dict.fromkeys(fillers))
        for choice in choices(*options):
            values = dict(zip(self.parameters, choice, strict=True))
            if all(place.facts.follows(substitute(guard, values)) for guard in self.guards):
                yield substitute(self.pattern, values), substitute(self.value, values)


def equations(scope: Scope) -> list[Apply]:
    """The equations on families and sums, those without sums first. s_i in {0, 1} is one."""
    found = [fact for fact in scope.facts("=") if is_about_families(fact)]
    for fact in scope.facts("in"):
        match fact.args:
            case (entry, Apply("set", (a, b))) if is_member(entry):
                found.append(Apply("=", (mul(entry - a, entry - b), ZERO)))
    return sorted(found, key=has_binder)


def is_about_families(fact: Term) -> bool:
    return any(
        isinstance(node, Bind) or (is_member(node) and free_symbols(*node.args[1:]))
        for node in fact.walk()
    )


def solved(equation: Term, place: Place, scope: Scope, bound: set[Term]) -> Rule | None:
    """A rule from an equation whose sums are canonical. `bound`: the letters that binders use."""
    left, right = equation.args
    products = place.expander.products(left - right)
    bases = dict.fromkeys(base for _, factors in products for base, _ in factors)
    sums = sorted((b for b in bases if isinstance(b, Bind)), key=lambda b: -size(b))
    members = sorted(filter(is_member, bases), key=lambda b: b != left)
    for target in [*sums, *members]:
        *lower, leading = _coefficients(products, target) or [ZERO]
        if len(lower) not in (1, 2) or (len(lower) == 2 and isinstance(target, Bind)):
            continue
        parameters = _parameters(target, bound)
        # What the claim's domain says of w_i, it says of that one i.
        facts = reduce(Facts.forgetting, parameters, place.facts)
        # If a S + b = 0 and b is not zero, then neither is a.
        if not any(rational(c) or facts.nonzero(c) for c in (leading, *lower[: 2 - len(lower)])):
            continue
        value = -add(*(c * target**n if n else c for n, c in enumerate(lower))) / leading
        if len(parameters) <= _MOST_PARAMETERS and _ends(target, lower, parameters):
            guards = _guards(parameters, scope)
            return Rule(target, len(lower), place.expander.expanded(value), parameters, guards)
    return None


def _coefficients(products: list[Product], target: Term) -> list[Term] | None:
    """Lowest power first, if the products make a polynomial in `target` of degree one or two."""
    found: list[Term] = [ZERO, ZERO, ZERO]
    for scale, factors in products:
        power = rational(dict(factors).get(target, ZERO))
        rest = number(scale) * product(factor for factor in factors if factor[0] != target)
        if power not in (0, 1, 2) or occurs(target, rest):
            return None
        found[int(power or 0)] += rest
    return found[:2] if found[2] == ZERO else found


def _parameters(pattern: Term, bound: set[Term]) -> tuple[Term, ...]:
    """Free subscripts, and arguments that are summed over somewhere; never a size."""
    found = dict.fromkeys(x for slot, x in slots(pattern) if slot[1] > 0 or x in bound)
    free, sizes = free_symbols(pattern), free_symbols(*binder_ends(pattern))
    return tuple(x for x in found if x in free and x not in sizes)


def _ends(target: Term, coefficients: list[Term], parameters: tuple[Term, ...]) -> bool:
    """Does rewriting stop? Not for a recurrence; a symmetry is applied in one direction only."""
    if isinstance(target, Bind) or not parameters:
        return True
    kin = [n for c in coefficients for n in c.walk() if is_member(n) and stem(n) == stem(target)]
    return all(set(n.args) == set(target.args) for n in kin)


def _guards(parameters: tuple[Term, ...], scope: Scope) -> tuple[Term, ...]:
    """a_{ij} = 0 beside i != j holds only off the diagonal."""
    return tuple(
        fact
        for fact in scope.facts()
        if any(stands_bare(parameter, fact) for parameter in parameters)
        and not is_about_families(fact)
    )
