"""A claim rewritten to say what its author means, where the letter of it says something else."""

from symbolic.terms import (
    INFINITY,
    Apply,
    Bind,
    Call,
    Claim,
    Definition,
    Scope,
    Shapes,
    Symbol,
    Term,
    add,
    apply,
    binder_ends,
    bottom_up,
    free_symbols,
    fresh,
    has,
    has_binder,
    is_op,
    occurs,
    replaced,
    substitute,
    walk,
)
from symbolic.terms.operations import CHANCE

_DENSITY = Symbol("p")


def _derivatives(claim: Claim) -> list[Term]:
    return [node for node in walk(claim.left, claim.right) if is_op(node, "derivative")]


def without_limits(claim: Claim) -> Claim:
    return claim._replace(scope=Scope(tuple(f for f in claim.scope.facts() if f.op != "to")))


def fixed(claim: Claim) -> Claim:
    """The claim with each number that an assumption such as n = 12 fixes put in its place."""
    known = [
        fact
        for fact in claim.scope.facts("=")
        if isinstance(fact.args[0], Symbol) and not free_symbols(fact.args[1])
    ]
    if not known or known[0].args[0] in Shapes(claim.scope).declared:
        return claim
    return fixed(put_in(claim, known[:1]))


def with_dependence(claim: Claim) -> Claim:
    """The claim with y written as y(x) wherever it has dy/dx, or y' beside a d/dx of y."""
    arguments: dict[Term, dict[Term, None]] = {}
    primes: dict[Term, Term] = {}
    for derivative in _derivatives(claim):
        body, variable, _ = derivative.args
        for name in body.free if isinstance(variable, Symbol) else ():
            prime = Symbol(name.name + "'")
            is_primed = prime in claim.right.free and prime not in claim.left.free
            if name != variable and (name == body or is_primed):
                arguments.setdefault(name, {})[variable] = None
                primes |= {prime: apply("derivative", name, variable, 1)} if is_primed else {}
    if not arguments or any(x in arguments for found in arguments.values() for x in found):
        return claim
    calls = tuple(Definition(name, Call(name, tuple(found))) for name, found in arguments.items())
    scope = claim.scope.defining(*calls)
    return Claim(claim.left, claim.relation, replaced(claim.right, primes), scope).unfolded()


def formulas(claim: Claim) -> list[Apply]:
    """Each assumed y = g(x) of a y that is differentiated by x, so may or may not move with it."""
    slopes = [derivative.args for derivative in _derivatives(claim)]
    return [
        fact
        for fact in claim.scope.facts("=")
        if isinstance(name := fact.args[0], Symbol) and not occurs(name, fact.args[1])
        if any(occurs(name, body) and occurs(x, fact.args[1]) for body, x, _ in slopes)
    ]


def put_in(claim: Claim, equations: list[Apply]) -> Claim:
    """The claim with each of these assumed equations as the definition of its left side."""
    others = tuple(fact for fact in claim.scope.facts() if fact not in equations)
    definitions = tuple(Definition(*equation.args) for equation in equations)
    return claim._replace(scope=Scope(others, definitions)).unfolded()


def for_every_size(claim: Claim) -> Claim:
    """The other reading of a_n > 0 beside a sum up to n: that it speaks of every index."""
    members = [f for f in claim.scope.facts() if has(["index"], f) and not has_binder(f)]
    indices = (i for node in walk(*members) if is_op(node, "index") for i in node.args[1:])
    sizes = free_symbols(*indices).keys() & free_symbols(*binder_ends(claim.condition))
    if len(sizes) != 1:
        return claim
    renamed: dict[Term, Term] = {sizes.pop(): fresh([claim.condition, *claim.scope.assumptions])}
    facts = (substitute(f, renamed) if f in members else f for f in claim.scope.facts())
    return claim._replace(scope=Scope(tuple(facts)))


def with_plain_densities(claim: Claim) -> Claim:
    """The claim with a lone p(x) as an ordinary function, where calculus is done on it."""
    nodes = list(walk(claim.condition, *claim.scope.assumptions))
    chance = [node for node in nodes if isinstance(node, Apply) and node.op in CHANCE]
    if not chance or any(node.op != "density" or len(node.args) > 1 for node in chance):
        return claim
    binders = [node for node in nodes if isinstance(node, Bind) and node.op != "at"]
    points = {node.args[0] for node in chance}
    is_assumed = has(CHANCE, *claim.scope.assumptions)
    is_calculus = _derivatives(claim) or any(len(binder.limits) == 2 for binder in binders)
    is_one = len(points - {binder.variable for binder in binders}) < 2
    is_varied = any(derivative.args[1] in chance for derivative in _derivatives(claim))
    if not (is_varied or (is_calculus and is_one and (is_assumed or not binders))):
        return claim

    def plain(term: Term) -> Term:
        return Call(_DENSITY, term.args) if term in chance else term.map(plain)

    scope = Scope(tuple(map(plain, claim.scope.assumptions)))
    return Claim(plain(claim.left), claim.relation, plain(claim.right), scope)


def with_right_angles(claim: Claim) -> Claim:
    """The claim with a ⊥ b as an inner product of zero, for a claim that is not about chance."""
    shapes = Shapes(claim.scope)

    def plain(term: Term) -> Term:
        match term:
            case Apply("independent", (a, b)) if shapes.arrays_in(a) or not shapes.is_scalar(a):
                return apply("=", apply("inner", a, b), 0)
        return term.map(plain)

    return claim._replace(scope=Scope(tuple(map(plain, claim.scope.assumptions))))


def with_wider_summands(claim: Claim) -> Claim:
    """The other reading of an infinite sum of a + b with no brackets: that b is summed too."""

    def wider(term: Term) -> Term:
        parts = term.args if is_op(term, "add") else ()
        for place, part in enumerate(parts[:-1]):
            match part:
                case Bind("sum", k, body, ends) if INFINITY in ends and not body.look.brackets:
                    return add(*parts[:place], Bind("sum", k, add(body, *parts[place + 1 :]), ends))
        return term

    if not has(["infinity"], claim.left, claim.right):
        return claim
    return claim._replace(left=bottom_up(claim.left, wider), right=bottom_up(claim.right, wider))
