r"""Names that are not free to take any value: fixed by an assumption, or meant but not defined.

A counterexample for an arbitrary function f says something. One for an arbitrary \sigma, in a claim
about the logistic function that was never defined, does not.
"""

from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import (
    Apply,
    Call,
    Claim,
    Definition,
    Scope,
    ShapeError,
    Shapes,
    Symbol,
    Term,
    free_symbols,
    is_name,
    occurs,
    stem,
)

_CONVENTIONAL = frozenset(
    {r"\sigma", r"\Phi", r"\phi", r"\varphi", r"\delta", r"\Theta", r"\theta", r"\gamma", r"\Gamma"}
)
_WORDS = (r"\operatorname", r"\mathrm", r"\text")


def fixed(claim: Claim) -> Claim:
    """The claim with each number that an assumption such as n = 12 fixes put in its place."""
    known = [
        fact
        for fact in claim.scope.facts("=")
        if isinstance(fact.args[0], Symbol) and not free_symbols(fact.args[1])
    ]
    if not known or known[0].args[0] in Shapes(claim.scope).declared:
        return claim
    others = tuple(fact for fact in claim.scope.facts() if fact is not known[0])
    return fixed(claim._replace(scope=Scope(others, (Definition(*known[0].args),))).unfolded())


def _derivatives(claim: Claim) -> list[Apply]:
    nodes = (node for side in (claim.left, claim.right) for node in side.walk())
    return [node for node in nodes if isinstance(node, Apply) and node.op == "derivative"]


def with_dependence(claim: Claim) -> Claim:
    """The claim with y written as y(x) wherever it has dy/dx."""
    arguments: dict[Term, dict[Term, None]] = {}
    for derivative in _derivatives(claim):
        body, variable, _ = derivative.args
        if isinstance(body, Symbol) and isinstance(variable, Symbol) and body != variable:
            arguments.setdefault(body, {})[variable] = None
    if not arguments or any(x in arguments for found in arguments.values() for x in found):
        return claim
    calls = tuple(Definition(name, Call(name, tuple(found))) for name, found in arguments.items())
    return claim._replace(scope=claim.scope.defining(*calls)).unfolded()


def doubt(claim: Claim) -> str | None:
    """Why a counterexample would not show a mistake, if the claim leaves a name undefined."""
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


def _is_meant(call: Call, head: Symbol, claim: Claim) -> bool:
    if any(occurs(head, assumption) for assumption in claim.scope.assumptions):
        return False
    if head.name in _CONVENTIONAL or head.name.startswith(_WORDS):
        return True
    if head.name == "h" and any(name.name.isupper() for name in free_symbols(*call.arguments)):
        return True  # a differential entropy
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
