"""What one evaluation of a term costs, in the units of a `Work` budget."""

from functools import lru_cache

from flint import ctx

from symbolic.terms import FUNCTIONS, Term, op_of

_NODES_PER_UNIT = 12
_SLOW = {"gamma": 3, "factorial": 3, "binomial": 8, "beta": 30, "digamma": 8, "erf": 6, "erfc": 6}
_SLOW |= {"zeta": 40, "polygamma": 120, "harmonic": 8, "bessel_j": 40, "bessel_i": 40}


def cost(term: Term) -> int:
    """Special functions cost more than arithmetic, and grow faster with the precision.

    >>> from symbolic.terms import Symbol, apply
    >>> x = Symbol("x")
    >>> cost(x + 1), cost(apply("polygamma", 2, x))
    (1, 11)
    """
    return _cost(term, ctx.prec)


@lru_cache(maxsize=256)
def _cost(term: Term, bits: int) -> int:
    length, nodes = max(1, bits / 192), 0.0
    for op in map(op_of, term.walk()):
        if op in _SLOW:
            nodes += _SLOW[op] * length**2
        elif op in FUNCTIONS or op == "pow":
            nodes += 2 * length**1.3
        else:
            nodes += max(1, length / 8)
    return 1 + int(nodes / _NODES_PER_UNIT)
