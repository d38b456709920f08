"""Two integrals that hold in every dimension, each recognised by differentiating the logarithm.

If the Hessian -M of log f is constant, f is Gaussian, and its integral over R^d is finite just when
M is positive definite. If each a_k = x_k d(log f)/dx_k is constant, f is a product of powers, and
its integral over the simplex (by all its coordinates but one) is finite just when each a_k > -1.
"""

from functools import partial
from itertools import chain

from symbolic.normal import Facts
from symbolic.proof import matrices, methods, sums
from symbolic.proof.multiple.logarithms import logarithm
from symbolic.proof.verdict import LazySteps, Proof, Step
from symbolic.terms import (
    ONE,
    PI,
    ZERO,
    Apply,
    Bind,
    Claim,
    Definition,
    Scope,
    Shapes,
    Term,
    apply,
    exp,
    fresh,
    gamma,
    is_op,
    mul,
    occurs,
    op_of,
)
from symbolic.terms.domains import domain

_METHOD = "integrals in any dimension"


def prove(claim: Claim) -> Proof | None:
    r"""The proof's conditions are those without which an integral would diverge.

    >>> from symbolic.notation import read_claims
    >>> claim = r"\int_{\mathbb{R}^d} e^{-x^\top x} \, dx = \pi^{d/2}"
    >>> prove(*read_claims(claim, assume=[r"x \in \mathbb{R}^d"])).method
    'integrals in any dimension'
    """
    needed: list[Term] = []
    left, right = (closed_form(side, claim.scope, needed) for side in (claim.left, claim.right))
    if (left, right) == (claim.left, claim.right):
        return None
    proof = methods.prove(Claim(left, claim.relation, right, claim.scope.assuming(*needed)))
    if proof is None:
        return None
    pairs = ((claim.left, left), (claim.right, right))
    integrated = (Step(apply("=", old, new), _METHOD) for old, new in pairs if old != new)
    steps = LazySteps(partial(chain, tuple(integrated), proof.steps))
    return Proof(_METHOD, (*needed, *proof.conditions), (*needed, *proof.premises), steps)


def closed_form(term: Term, scope: Scope, needed: list[Term]) -> Term:
    """`term` with these integrals carried out; what they need beyond `scope` goes to `needed`."""
    match term:
        case Bind("integral", _, _, (Apply("arrays", (Apply("reals"), size)),)):
            found = _gaussian(term, size, scope)
        case Bind("integral", _, _, (Apply("simplex", (size,)),)):
            found = _dirichlet(term, size, scope)
        case Bind() | Apply("cases" | "derivative"):
            return term  # what is needed there would not be a condition on the free names
        case _:
            return term.map(lambda arg: closed_form(arg, scope, needed))
    if found is None:
        return term
    value, demands = found
    needed += (demand.condition for demand in demands if not methods.prove(demand))
    return value


def _gaussian(term: Bind, size: Term, scope: Scope) -> tuple[Term, list[Claim]] | None:
    x = term.variable
    if not _is_unconstrained(x, scope):
        return None
    inside = scope.assuming(apply("in", x, term.limits[0]))
    exponent = logarithm(term.body, Facts(inside))
    precision = matrices.canonical(-apply("derivative", exponent, x, 2), inside)
    shift = matrices.canonical(apply("derivative", exponent, x, 1) + precision * x, inside)
    row = apply("transpose", x)
    linear = ZERO if shift == ZERO else row * shift
    rest = matrices.canonical(exponent - linear + row * precision * x / 2, inside)
    # A factor of unknown sign has a logarithm only where it is positive.
    signs = [c for c in domain(exponent) if op_of(c) == ">" and c not in domain(term.body)]
    if any(occurs(x, part) for part in (precision, shift, rest, *signs)) or precision == ZERO:
        return None
    if Shapes(inside).is_scalar(precision):
        precision *= apply("identity", size)
    square = mul(apply("transpose", shift), precision**-1, shift) / 2
    volume = (2 * PI) ** (size / 2) * apply("det", precision) ** -(ONE / 2)
    height = exp(rest if shift == ZERO else square + rest)
    demands = [Claim(sign.args[0], ">", sign.args[1], inside) for sign in signs]
    return volume * height, [Claim(precision, "succ", ZERO, inside), *demands]


def _dirichlet(term: Bind, size: Term, scope: Scope) -> tuple[Term, list[Claim]] | None:
    x, k = term.variable, fresh([term, *scope.assumptions], "kjlmrs")
    entry, ends = apply("index", x, k), (ONE, size)
    if not _is_unconstrained(x, scope):
        return None
    inside = scope.assuming(apply("in", k, apply("range", *ends)), apply(">", entry, 0))
    exponent = logarithm(term.body, Facts(inside))
    power = sums.canonical(entry * apply("derivative", exponent, entry, 1), inside)
    if occurs(x, power):
        return None
    scale = sums.canonical(Scope((), (Definition(entry, ONE),)).unfold(term.body), inside)
    gammas = Bind("product", k, gamma(power + 1), ends) / gamma(Bind("sum", k, power + 1, ends))
    return scale * gammas, [Claim(power, ">", -ONE, inside)]


def _is_unconstrained(x: Term, scope: Scope) -> bool:
    """An assumption on a free x would be taken for one on the bound x."""
    sets = (fact.args[-1] for fact in scope.facts() if occurs(x, fact))
    return all(is_op(members, "arrays") and is_op(members.args[0], "reals") for members in sets)
