r"""Names that are meant but not defined, and arrays whose sizes are missing or cannot fit.

A counterexample for an arbitrary function f says something. One for an arbitrary \sigma, in a claim
about the logistic function that was never defined, does not.
"""

from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Call,
    Claim,
    ShapeError,
    Shapes,
    Symbol,
    Term,
    free_symbols,
    has,
    has_chance,
    is_name,
    is_op,
    occurs,
    stem,
    walk,
)
from symbolic.terms.operations import CHANCE
from symbolic.terms.shapes import declares_an_array
from symbolic.terms.sorts.imaginary import imaginary_units

_CONVENTIONAL = frozenset(
    {r"\sigma", r"\Phi", r"\phi", r"\varphi", r"\delta", r"\Theta", r"\theta", r"\gamma", r"\Gamma"}
)
_FUNCTIONS = frozenset({*"fghuvyFGHLV", r"\psi", r"\ell"})
_WORDS = (r"\operatorname", r"\mathrm", r"\text")


def doubt(claim: Claim) -> str | None:
    """Why a counterexample would not show a mistake."""
    return _undefined(claim) or _imaginary(claim)


def _undefined(claim: Claim) -> str | None:
    if not has(("call", "derivative", *CHANCE), claim.left, claim.right):
        return None
    for side, other in (claim.left, claim.right), (claim.right, claim.left):
        known = free_symbols(side, *claim.scope.assumptions)
        loose = [name for name in free_symbols(other) if name not in known]
        if loose and has_chance(side) and not has_chance(other):
            name = loose[0].name
            return f"nothing ties {name} to the distribution; define it or assume its value"
        is_alone = not has(CHANCE, other, *claim.scope.assumptions) and other.free
        if is_alone and is_op(_subject(side), "density"):
            return "the density is not defined; say what it stands for"
    for node in walk(claim.left, claim.right):
        if isinstance(node, Call) and isinstance(head := stem(node), Symbol):
            if _is_meant(node, head, claim):
                return f"the function {head.name} is not defined; say what it stands for"
        elif is_op(node, "derivative") and not _is_by_a_parameter(node, claim):
            body, variable = node.args[0], stem(node.args[1])
            names = list(free_symbols(body))
            is_bare = is_name(body) and stem(body) != variable
            if names and (is_bare or not occurs(variable, body)) and isinstance(variable, Symbol):
                return f"how {names[0].name} depends on {variable.name} is not given; define it"
    return None


def _is_by_a_parameter(derivative: Term, claim: Claim) -> bool:
    """Is it by the parameter of an assumed law, through which a mean depends on it?"""
    return any(occurs(derivative.args[1], fact.args[1]) for fact in claim.scope.facts("sim"))


def _imaginary(claim: Claim) -> str | None:
    for unit in imaginary_units((claim.left, claim.right), claim.scope.assumptions):
        advice = rf"if {unit.name} is real, assume {unit.name} \in \mathbb{{R}}"
        return f"this use of complex numbers is not handled; {advice}"
    return None


def _is_meant(call: Call, head: Symbol, claim: Claim) -> bool:
    if any(occurs(head, assumption) for assumption in claim.scope.assumptions):
        return False
    if head.name in _CONVENTIONAL or head.name.startswith(_WORDS):
        return True
    names = [name.name for name in free_symbols(*call.arguments)]
    if head.name in ("h", "H", "I") and any(name in "pqXYZ" for name in names):
        return True  # an entropy
    is_sum = len(call.arguments) == 1 and is_op(call.arguments[0], "add")
    if is_sum and head.name not in _FUNCTIONS and not has(["derivative"], claim.condition):
        return True  # perhaps a product
    pairs = (claim.left, claim.right), (claim.right, claim.left)
    return any(_subject(side) == call and not occurs(head, other) for side, other in pairs)


def _subject(side: Term) -> Term:
    """What a side is plainly about: the f(x) of log f(x), f'(x), max f(x) and f(x) + C."""
    match side:
        case Apply("log" | "neg" | "derivative", (inner, *_)) | Apply("add", (inner, Symbol("C"))):
            return _subject(inner)
        case Bind(op, _, body) if op not in ("sum", "product", "integral"):
            return _subject(body)
    return side


def misfit(claim: Claim) -> Verdict | None:
    """The verdict on a claim whose vectors and matrices cannot fit together."""
    shapes = Shapes(claim.scope)
    if not shapes.declared or claim.relation == "in":
        return None
    spaces = (fact.args[1] for fact in claim.scope.facts() if declares_an_array(fact))
    if has(["ones", "identity"], claim.condition) and any(ONE in x.args for x in spaces):
        return None  # where a size is given as one, a bare 1 or I may have it too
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
