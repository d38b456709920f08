"""A question of sign as a system of polynomial constraints, for Z3.

Each kernel is a real variable, held by its range, its relations and what has been stated of it.
The values of the kernels at any point solve the system, so if it has no solution there is no point.
"""

from symbolic.backends import smt
from symbolic.normal.intervals import ANY, NIL, RELATIONS
from symbolic.normal.ring import Kernel, Ratio
from symbolic.normal.signs.rules import Signs
from symbolic.numeric import exact
from symbolic.terms import is_name

_ALGEBRAIC = ("opaque", "root", "abs")
_WORK = 2000  # the charge for one question


def other_signs(known: Signs, ratio: Ratio, signs: int) -> smt.Answer:
    """Z3's answer to whether the ratio can have a sign other than these.

    Z3 is asked only of algebraic functions of names. A sum or a trace would be one more variable to
    it, and that so seldom helps that it is not worth loading.
    """
    field = known.field
    variables = (kernel.term for kernel in field.kernels_under(ratio) if kernel.term is not None)
    if not (_is_algebraic(known, ratio) and all(map(is_name, variables))):
        return smt.UNKNOWN
    denial = [(known.cleared(ratio), RELATIONS[ANY & ~signs])]
    if known.of_polynomial(ratio.bottom) & NIL:
        denial.append((ratio.bottom, "!="))
    system = denial + _constraints(known, ratio)
    if all(poly.total_degree() <= 1 for poly, _ in system):
        return smt.UNKNOWN  # the quick rules have done what can be done
    field.spend(_WORK)
    return smt.solve(system)


def _is_algebraic(known: Signs, ratio: Ratio) -> bool:
    """Is it made of variables, their roots and constants? Z3 knows nothing of e^x."""
    return all(
        kernel.op in _ALGEBRAIC or all(arg.value is not None for arg in kernel.args)
        for kernel in known.field.kernels_under(ratio)
    )


def _constraints(known: Signs, ratio: Ratio) -> list[smt.Constraint]:
    """What is known of the ratio's kernels, and of those that are tied to them."""
    field = known.field
    stated = [(poly, RELATIONS[known.stated[key]]) for key, poly in known.subjects.items()]
    waiting = [*stated, *((poly, "=") for poly in field.equations)]
    waiting = [pair for pair in waiting if _is_algebraic(known, field.lift(pair[0]))]
    found: list[smt.Constraint] = []
    kernels = field.kernels_under(ratio)
    for kernel in kernels:  # grows as it is read
        for poly, relation in waiting:
            own = field.kernels_under(field.lift(poly))
            if kernel in own and (poly, relation) not in found:
                found.append((poly, relation))
                kernels += [other for other in own if other not in kernels]
    return found + [constraint for kernel in kernels for constraint in _definition(known, kernel)]


def _definition(known: Signs, kernel: Kernel) -> list[smt.Constraint]:
    """The ends of the kernel's range, and its equation if it is a root."""
    variable = kernel.ratio.top
    bounds = known.range(kernel).rounded().bounds()
    found = [
        (side * (variable - exact(end)), ">" if is_open else ">=") for side, end, is_open in bounds
    ]
    if kernel in known.field.radicals:
        degree, power = known.field.radicals[kernel]
        found.append((variable**degree - power, "="))
    return found
