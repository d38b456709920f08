"""What one evaluation of a term costs, in the units of a `Work` budget."""

from flint import ctx

from symbolic.terms import FUNCTIONS, Apply, Term

_NODES_PER_UNIT = 12
_SLOW = {"gamma": 3, "factorial": 3, "binomial": 8, "beta": 30, "digamma": 8, "erf": 6, "erfc": 6}
_SLOW |= {"zeta": 40, "polygamma": 120}


def cost(term: Term) -> int:
    """Special functions cost more than arithmetic, and grow faster with the precision.

    >>> from symbolic.terms import Symbol, apply
    >>> x = Symbol("x")
    >>> cost(x + 1), cost(apply("polygamma", 2, x))
    (1, 11)
    """
    length = max(1, ctx.prec / 192)
    nodes = 0.0
    for node in term.walk():
        if isinstance(node, Apply) and node.op in _SLOW:
            nodes += _SLOW[node.op] * length**2
        elif isinstance(node, Apply) and (node.op in FUNCTIONS or node.op == "pow"):
            nodes += 2 * length**1.3
        else:
            nodes += max(1, length / 8)
    return 1 + int(nodes / _NODES_PER_UNIT)
