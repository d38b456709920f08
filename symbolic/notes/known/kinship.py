"""The ways in which an atom of a row can be set against one of a formula."""

from collections.abc import Iterator
from itertools import permutations

from symbolic.notes.known.products import (
    TOTALS,
    UNORDERED,
    Atom,
    Product,
    applied,
    constant,
    turned,
)

_EVEN = ("abs", "norm")


def are_kin(row: Atom, form: Atom) -> bool:
    """A row's sum with no limits may be an integral, and its f(x) an entry such as u_i^n."""
    if row.op in TOTALS and len(row.args) == 2:
        return form.op in TOTALS
    return row.op == form.op or (row.op == "call" and form.op == "pow")


def views(atom: Atom, exponent: float) -> Iterator[tuple[float, Atom]]:
    """The atom as it stands and turned round, each with the sign that this gives its power."""
    yield 1, atom
    if not exponent % 1 and (other := turned(atom)):
        yield -1 if exponent % 2 else 1, other


def operands_of(row: Atom, form: Atom) -> Iterator[tuple[tuple[Product, ...], tuple[Product, ...]]]:
    """The ways in which the operands of two atoms may be set against each other."""
    wanted, found = row.args, form.args
    if row.op in (*TOTALS, "product") and min(len(wanted), len(found)) == 2:
        if len(wanted) == 2 or (row.op != "integral" and wanted[3].blanks):
            yield wanted[:1], found[:1]
        if len(wanted) == 2 and (inner := found[0].atom) and inner.op in TOTALS:
            yield from operands_of(row, inner)
    elif row.op == "call" and len(wanted) == 2 and (len(found) > 2 or form.op == "pow"):
        yield from ((wanted, pair) for pair in _curried(form))
    elif row.op in (*UNORDERED, "=") and len(found) == len(wanted) <= 3:
        yield from ((wanted, order) for order in permutations(found))
    elif row.op == form.op:
        yield wanted, found
        if row.op in _EVEN and found:
            yield wanted, (-found[0], *found[1:])


def _curried(form: Atom) -> Iterator[tuple[Product, Product]]:
    """u_{i,j}^n as a function of each one of its indices, the others being part of its name."""
    parts = form.args
    if form.op == "pow":
        entry = parts[0].atom
        parts = (*entry.args, parts[1]) if entry and entry.op == "call" else ()
    for place in range(1, len(parts)):
        yield (
            applied(
                "curried", constant(place), *parts[:place], *parts[place + 1 :], source=form.source
            ),
            parts[place],
        )
