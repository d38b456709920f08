"""The letters that are used as whole numbers are, though nothing makes them so."""

from collections.abc import Iterable, Sequence

from symbolic.terms import Scope, Symbol, Term, binder_ends, free_symbols, has, is_op, occurs, walk
from symbolic.terms.sorts.ranges import summands

_LETTERS = frozenset(map(Symbol, "jklmnKMN"))
_COUNTING = ("factorial", "double_factorial", "binomial", "gcd", "lcm")
_ROUNDING = ("floor", "ceil", "mod")
_PERIODIC = ("sin", "cos", "tan", "cot", "sec", "csc")


def counts(terms: Sequence[Term], scope: Scope) -> list[Symbol]:
    r"""The n of n! and of gcd(n, 6).

    >>> from symbolic.notation import parse
    >>> counts([parse(r"\binom{x}{k} (2n)!")], Scope())
    [Symbol('k'), Symbol('n')]
    """
    nodes = walk(*terms) if has(_COUNTING, *terms) else ()
    return _letters((x for n in nodes if is_op(n, *_COUNTING) for x in n.args), terms, scope)


def possible_counts(terms: Sequence[Term], scope: Scope) -> list[Symbol]:
    """The n of ⌊n/2⌋, sin nx and x^n."""
    nodes = list(walk(*terms))
    arguments = [x for node in nodes if is_op(node, *_ROUNDING, *_PERIODIC) for x in node.args]
    exponents = [node.args[-1] for node in nodes if is_op(node, "pow", "exp")]
    return _letters([*arguments, *exponents], terms, scope)


def _letters(arguments: Iterable[Term], terms: Sequence[Term], scope: Scope) -> list[Symbol]:
    found = (x for argument in arguments for x in summands(argument))
    declared = {fact.args[0] for fact in scope.facts("in", "=", "sim")}
    declared |= free_symbols(*binder_ends(*terms)).keys()
    unsorted = (x for x in dict.fromkeys(found) if x in _LETTERS and x not in declared)
    return [x for x in unsorted if any(occurs(x, term) for term in terms)]
