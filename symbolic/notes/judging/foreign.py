"""Signs that the letters of a link are not the real numbers and finite variables that we sample."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    Bind,
    E,
    Symbol,
    Term,
    has,
    is_name,
    op_of,
    operands,
    stem,
    walk,
)
from symbolic.terms.operations import MATRIX_OPERATIONS, ORDERS

_IMAGINARY = frozenset(map(Symbol, ("i", "j", r"\mathrm{i}", r"\mathrm{j}", r"\imath")))
_ENGINEERING = re.compile(r"complex|imaginary|fourier|frequenc|impedance|phasor|transfer")
_CONVOLUTION = re.compile("convol")
_GROUPS = re.compile("(identity|neutral) element")
_NEAR = 8  # statements
_OMEGA = Symbol(r"\omega")
_OPERATOR_LETTERS = frozenset({"D", "d", "delta", "Delta"})
_UNIT_VECTOR = re.compile(r"\\hat\{\\mathbf\{[a-x]\}")


def is_beyond_real_algebra(link: Link, memory: Memory) -> bool:
    sides = link.left, link.right
    spellings = [name.name for name in names(*sides)]
    return (
        any(r"\dagger" in spelling for spelling in spellings)
        or (has(("inner",), link.left) and any(map(_UNIT_VECTOR.match, spellings)))
        or any(map(_is_contracted, sides))
        or _is_about_ties(link)
        or _has_imaginary_unit(link, memory)
        or _has_operator_letter(link)
        or _minds_order(link)
        or _has_time_levels(link)
        or _has_defined_product(link, memory)
        or (memory.mentions(_GROUPS) and any(E in operands(side, "mul") for side in sides))
        or (memory.mentions(_CONVOLUTION) and any("*" in n.look.spelling for n in walk(*sides)))
    )


def _is_about_ties(link: Link) -> bool:
    """P(Y = u) = P(X > u) may rest on X being continuous, which a finite table cannot show."""
    chances = [n for n in walk(link.left, link.right) if op_of(n) == "probability"]
    is_discrete = has(("sum",), link.left, link.right)
    return has(("=",), *chances) and has(ORDERS, *chances) and not is_discrete


def _is_contracted(side: Term) -> bool:
    r"""Is there a \delta_{ij} whose index is repeated in its product, and so summed unasked?"""
    free = names(side)
    for product in (node for node in side.walk() if op_of(node) == "mul"):
        deltas = [f for f in product.args if op_of(f) == "indicator" and "delta" in f.look.spelling]
        entries = [i for f in product.args if op_of(f) == "index" for i in f.args[1:]]
        if product is side and any(i in entries and i in free for i in names(*deltas)):
            return True
    return False


def _has_imaginary_unit(link: Link, memory: Memory) -> bool:
    """Is there an i or j that is free, and is no index in its statement?"""
    sides = [term for term in link.passage.terms if term is not None]
    subscripts = " ".join(name.name.partition("_")[2] for name in names(*sides))
    indices = names(*(i for n in walk(*sides) if op_of(n) == "index" for i in n.args[1:]))
    taken = {*indices, *(n.variable for n in walk(*sides) if isinstance(n, Bind))}
    units = _IMAGINARY.intersection(names(link.left, link.right)) - taken
    if not (memory.mentions(_ENGINEERING) or _OMEGA in names(*sides)):
        units -= {Symbol("j")}  # as likely a coupling or a current
    return any(unit.name not in subscripts for unit in units)


def _has_operator_letter(link: Link) -> bool:
    r"""Does a D or \delta stand before a bracket or a function, and always before something?"""
    products = [n.args for n in walk(link.left, link.right) if op_of(n) == "mul"]
    uses = Counter(walk(link.left, link.right))
    leads = [pair for factors in products for pair in pairwise(factors)]
    return any(
        letter(name) in _OPERATOR_LETTERS
        and (operand.look.brackets or op_of(operand) in FUNCTIONS)
        and uses[name] == sum(first == name for first, _ in leads)
        for name, operand in leads
    )


def _has_time_levels(link: Link) -> bool:
    """The n and n + 1 of u_i^n and u_{i+1}^{n+1} are steps in time, and no powers."""
    powers = (node.args for node in walk(link.left, link.right) if op_of(node) == "pow")
    levels = {(stem(base), level) for base, level in powers if op_of(base) == "index"}
    return any(is_name(level) and (family, level + ONE) in levels for family, level in levels)


def _has_defined_product(link: Link, memory: Memory) -> bool:
    r"""After \sigma D := ..., those letters side by side are the author's own notation."""
    here = link.passage
    near = memory.passages[max(here.number - _NEAR, 0) : here.number]
    heads = {p.terms[0] for p in near if any(sign.defines for sign in p.statement.signs[:1])}
    return any(op_of(node) == "mul" and node in heads for node in walk(link.left, link.right))


def _minds_order(link: Link) -> bool:
    """Who sets out from both ab and ba, or swaps a cross product, does not take them as equal."""

    def has_both_orders(products: Iterable[Term]) -> bool:
        pairs = {pair for product in products for pair in pairwise(product.args)}
        return any(a != b and (b, a) in pairs and is_name(a) and is_name(b) for a, b in pairs)

    left, right = (
        [n for n in side.walk() if op_of(n) == "mul"] for side in (link.left, link.right)
    )
    crosses = (n for n in left + right if any("times" in a.look.spelling for a in (n, *n.args)))
    are_letters = not has(MATRIX_OPERATIONS, link.left, link.right)
    return (are_letters and has_both_orders(left)) or has_both_orders(crosses)
