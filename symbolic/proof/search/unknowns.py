r"""Names that are meant but not defined, and arrays whose sizes are missing or cannot fit.

A counterexample for an arbitrary function f says something. One for an arbitrary \sigma, in a claim
about the logistic function that was never defined, does not.
"""

from symbolic.proof.search.readings import derivatives_in
from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import (
    Apply,
    Bind,
    Call,
    Claim,
    ShapeError,
    Shapes,
    Symbol,
    Term,
    free_symbols,
    is_name,
    occurs,
    stem,
)
from symbolic.terms.operations import CHANCE

_CONVENTIONAL = frozenset(
    {r"\sigma", r"\Phi", r"\phi", r"\varphi", r"\delta", r"\Theta", r"\theta", r"\gamma", r"\Gamma"}
)
_FUNCTIONS = frozenset({*"fghuvyFGHLV", r"\psi", r"\ell"})
_UNITS = frozenset({Symbol("i"), Symbol("j")})
_COUNTING = ("index", "indicator", "factorial", "binomial")
_WORDS = (r"\operatorname", r"\mathrm", r"\text")


def doubt(claim: Claim) -> str | None:
    """Why a counterexample would not show a mistake, if the claim leaves a name undefined."""
    for side, other in (claim.left, claim.right), (claim.right, claim.left):
        known = free_symbols(side, *claim.scope.assumptions)
        loose = [name for name in free_symbols(other) if name not in known]
        if loose and _has_chance(side) and not _has_chance(other):
            return (
                f"nothing ties {loose[0].name} to the distribution; define it or assume its value"
            )
    for node in (node for side in (claim.left, claim.right) for node in side.walk()):
        if isinstance(node, Call) and isinstance(head := stem(node), Symbol):
            if _is_meant(node, head, claim):
                return f"the function {head.name} is not defined; say what it stands for"
        elif isinstance(node, Apply) and node.op == "derivative":
            body, variable = node.args[0], stem(node.args[1])
            names = list(free_symbols(body))
            is_bare = is_name(body) and stem(body) != variable
            if names and (is_bare or not occurs(variable, body)) and isinstance(variable, Symbol):
                return f"how {names[0].name} depends on {variable.name} is not given; define it"
    return None


def imaginary(claim: Claim) -> str | None:
    """Why a counterexample would not show a mistake, if an i may be the imaginary unit."""
    nodes = list(claim.condition.walk())
    if _UNITS.isdisjoint(nodes):
        return None
    powers = [node.args[-1] for node in nodes if getattr(node, "op", "") in ("exp", "pow")]
    for unit, places in (Symbol("i"), [claim.condition]), (Symbol("j"), powers):
        if unit in nodes and any(occurs(unit, place) for place in places):
            counts = [end for node in nodes if isinstance(node, Bind) for end in node.limits]
            counts += [n for n in nodes if getattr(n, "op", "") in _COUNTING]
            if not any(occurs(unit, term) for term in (*counts, *claim.scope.assumptions)):
                name = unit.name
                advice = rf"if {name} is real, assume {name} \in \mathbb{{R}}"
                return f"complex numbers are not handled; {advice}"
    return None


def _has_chance(term: Term) -> bool:
    return not CHANCE.isdisjoint(term.operations)


def _is_meant(call: Call, head: Symbol, claim: Claim) -> bool:
    if any(occurs(head, assumption) for assumption in claim.scope.assumptions):
        return False
    if head.name in _CONVENTIONAL or head.name.startswith(_WORDS):
        return True
    names = [name.name for name in free_symbols(*call.arguments)]
    if head.name in ("h", "H", "I") and any(name in "pqXYZ" for name in names):
        return True  # an entropy
    is_sum = len(call.arguments) == 1 and getattr(call.arguments[0], "op", "") == "add"
    if is_sum and head.name not in _FUNCTIONS and not derivatives_in(claim):
        return True  # perhaps a product
    pairs = (claim.left, claim.right), (claim.right, claim.left)
    return any(_is_just(call, side) and not occurs(head, other) for side, other in pairs)


def _is_just(call: Call, side: Term) -> bool:
    is_slope = isinstance(side, Apply) and side.op == "derivative"
    return side == call or (is_slope and side.args[0] == call)


def misfit(claim: Claim) -> Verdict | None:
    """The verdict on a claim whose vectors and matrices cannot fit together."""
    shapes = Shapes(claim.scope)
    if not shapes.declared or claim.relation == "in":
        return None
    sizes = free_symbols(*(size for shape in shapes.declared.values() for size in shape))
    related = (free_symbols(fact) for fact in claim.scope.facts("="))
    if any(sizes.keys() >= names.keys() for names in related):
        return None
    try:
        shapes.common(claim.left, claim.right)
    except ShapeError as error:
        declared = {*map(stem, shapes.declared), *sizes}
        loose = [name for name in free_symbols(claim.left, claim.right) if name not in declared]
        loose = [name for name in loose if not name.name[1:].islower()]  # λ is a number
        if loose:
            return Verdict(Status.UNCHECKED, reason=f"{error}; give the size of {loose[0].name}")
        return Verdict(Status.REFUTED, "shapes", f"the shapes cannot fit: {error}")
    return None
