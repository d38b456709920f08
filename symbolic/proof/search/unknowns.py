r"""Names that are not free to take any value: fixed by an assumption, or meant but not defined.

A counterexample for an arbitrary function f says something. One for an arbitrary \sigma, in a claim
about the logistic function that was never defined, does not.
"""

from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import (
    INFINITY,
    Apply,
    Bind,
    Call,
    Claim,
    Definition,
    Scope,
    ShapeError,
    Shapes,
    Symbol,
    Term,
    add,
    free_symbols,
    is_name,
    occurs,
    stem,
)
from symbolic.terms.operations import CHANCE

_DENSITY = Symbol("p")
_CONVENTIONAL = frozenset(
    {r"\sigma", r"\Phi", r"\phi", r"\varphi", r"\delta", r"\Theta", r"\theta", r"\gamma", r"\Gamma"}
)
_FUNCTIONS = frozenset({*"fghuvyFGHLV", r"\psi", r"\ell"})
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


def with_plain_densities(claim: Claim) -> Claim:
    """The claim with a lone p(x) as an ordinary function, where calculus is done on it."""
    nodes = [n for term in (claim.condition, *claim.scope.assumptions) for n in term.walk()]
    chance = [node for node in nodes if isinstance(node, Apply) and node.op in CHANCE]
    if not chance or any(node.op != "density" or len(node.args) > 1 for node in chance):
        return claim
    binders = [node for node in nodes if isinstance(node, Bind) and node.op != "at"]
    points = {node.args[0] for node in chance}
    is_assumed = any(node in chance for fact in claim.scope.assumptions for node in fact.walk())
    is_calculus = _derivatives(claim) or any(len(binder.limits) == 2 for binder in binders)
    if (
        not is_calculus
        or (binders and not is_assumed)
        or len(points - {b.variable for b in binders}) > 1
    ):
        return claim

    def plain(term: Term) -> Term:
        return Call(_DENSITY, term.args) if term in chance else term.map(plain)

    scope = Scope(tuple(map(plain, claim.scope.assumptions)))
    return Claim(plain(claim.left), claim.relation, plain(claim.right), scope)


def with_wider_summands(claim: Claim) -> Claim:
    """The other reading of an infinite sum of a + b with no brackets: that b is summed too."""

    def wider(term: Term) -> Term:
        term = term.map(wider)
        parts = term.args if isinstance(term, Apply) and term.op == "add" else ()
        for place, part in enumerate(parts[:-1]):
            match part:
                case Bind("sum", k, body, ends) if INFINITY in ends and not body.look.brackets:
                    return add(*parts[:place], Bind("sum", k, add(body, *parts[place + 1 :]), ends))
        return term

    return claim._replace(left=wider(claim.left), right=wider(claim.right))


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
    names = [name.name for name in free_symbols(*call.arguments)]
    if head.name in ("h", "H", "I") and any(name in "pqXYZ" for name in names):
        return True  # an entropy
    is_sum = len(call.arguments) == 1 and getattr(call.arguments[0], "op", "") == "add"
    if is_sum and head.name not in _FUNCTIONS and not _derivatives(claim):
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
