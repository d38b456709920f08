"""Which signs a reader takes for granted, and which would be a guess.

That x > 0 under a logarithm only says where the link makes sense. That x > 0 in |x| = x decides
whether it is true.
"""

from collections.abc import Iterator

from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.readings.choices import Sides
from symbolic.terms import Apply, E, Symbol, Term, is_name, op_of, rational, stem, walk
from symbolic.terms.operations import ORDERS

# Counts, spreads, lengths, chances, temperatures, tolerances and constants of nature.
_SIZES = frozenset(
    {*"nNmMkKsTpqPrRLlhVDC", "sigma", "tau", "rho", "epsilon", "varepsilon", "delta", "eta"}
    | {"omega", "hbar", "nu", "ell", "beta", "gamma", "kappa", "pi", "Delta"}
)
_COORDINATES = frozenset("xyzXYZ")
_BY_SIGN = ("abs", "norm", "sign", "max", "min", "relu")


def open_signs(sides: Sides, relation: str, by_letter: bool) -> set[Symbol]:
    """The names whose sign may decide the link, and which nothing in it shows to be positive.

    `by_letter` says whether the usual role of a letter counts.
    """
    nodes = list(walk(*sides))
    deciding = [node for node in nodes if op_of(node) in _BY_SIGN]
    deciding += filter(None, map(_radicand, nodes))
    found = set(names(*sides) if relation in ORDERS else names(*deciding))
    if not found:
        return found
    shown = {name for node in nodes for name in _positive_in(node, by_letter)}
    return {name for name in found - shown if not (by_letter and letter(name) in _SIZES)}


def _radicand(node: Term) -> Term | None:
    match node:
        case Apply("sqrt" | "root", (inside, *_)):
            return inside
        case Apply("pow", (base, power)) if base != E and (value := rational(power)):
            return base if value.denominator > 1 else None
    return None


def _positive_in(node: Term, by_letter: bool) -> Iterator[Term]:
    """The names that `node` needs to be positive, or uses as a scale."""
    match node:
        case Apply("log" | "log_base" | "gamma" | "factorial", (inside, *_)):
            yield from _factors(inside)
        case Apply("pow", (base, power)) if names(power):
            yield from _factors(base)
        case Apply("div", (_, below)) if by_letter:
            scales = _factors(below.args[0] if op_of(below) == "pow" else below)
            yield from (name for name in scales if letter(name) not in _COORDINATES)
        case Apply("law", (_, *_, last)):
            yield from names(last)
    if radicand := _radicand(node):
        yield from _factors(radicand)


def _factors(term: Term) -> Iterator[Term]:
    """The names that stand in a sum, product or quotient with no even power."""
    if is_name(term):
        yield stem(term)
    elif op_of(term) in ("mul", "div", "add"):
        yield from (name for arg in term.args for name in _factors(arg))
    elif op_of(term) == "pow" and (rational(term.args[1]) or 1) % 2:
        yield from _factors(term.args[0])
    elif op_of(term) in ("sum", "product"):
        yield from _factors(term.args[1])
