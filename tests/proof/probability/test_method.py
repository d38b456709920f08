"""The prover is called with no search before it, and must never prove what a space refutes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic.notation import read_claims
from symbolic.proof.probability import prove
from symbolic.proof.search import Search
from symbolic.terms import Scope, Symbol, apply, substitute

IID = [r"E[X_i] = \mu", r"\mathrm{Var}(X_i) = v", r"X_i \perp X_j"]
VECTORS = [r"A \in \mathbb{R}^{n \times n}", r"X \in \mathbb{R}^n"]
HIERARCHY = [r"X \sim \mathcal{N}(Y, 1)", r"Y \sim \mathcal{N}(0, 1)"]
TRUE = [
    (r"\mathrm{Var}(aX + Y) = a^2 \mathrm{Var}(X) + \mathrm{Var}(Y)", [r"X \perp Y"]),
    (r"\mathrm{Var}(Y) = E[\mathrm{Var}(Y \mid X)] + \mathrm{Var}(E[Y \mid X])", []),
    (r"E[XY \mid Y] = Y E[X \mid Y]", []),
    (r"E[E[X \mid Y, Z] \mid Y] = E[X \mid Y]", []),
    (r"E[XY \mid Z] = E[X \mid Z] E[Y \mid Z]", [r"X \perp Y \mid Z"]),
    (r"E[e^{X + Y}] = E[e^X] E[e^Y]", [r"X \perp Y"]),
    (r"E[X] = \sum_y E[X \mid Y = y] P(Y = y)", []),
    (r"p(y \mid x) = \sum_z p(y \mid z, x) p(z \mid x)", []),
    (r"p(x \mid y, z) = p(x \mid z)", [r"X \perp Y \mid Z"]),
    (r"H(Y \mid X) = -\sum_x \sum_y p(x, y) \log p(y \mid x)", []),
    (r"I(X; Y, Z) = I(X; Z) + I(X; Y \mid Z)", []),
    (r"I(X; Z) \le I(X; Y)", [r"X \perp Z \mid Y"]),
    (r"P(A \cup B) \le P(A) + P(B)", []),
    (r"P(X \ge a) \le E[X] / a", [r"X \ge 0", "a > 0"]),
    (r"E[\log X] \le \log E[X]", ["X > 0"]),
    (r"\mathrm{Cov}(X, Y)^2 \le \mathrm{Var}(X) \mathrm{Var}(Y)", []),
    (r"\log p(x) \ge E_{q(z)}[\log p(x, z) - \log q(z)]", []),
    (r"\mathrm{Var}\left(\sum_{i=1}^n X_i\right) = n v", IID),
    (r"E[X^3] = \mu^3 + 3 \mu v", [r"X \sim \mathcal{N}(\mu, v)"]),
    (r"\mathrm{Cov}(AX) = A \, \mathrm{Cov}(X) A^\top", VECTORS),
    (r"D_{KL}(p \| q) \le \sum_x \frac{(p(x) - q(x))^2}{q(x)}", []),
    (r"D_{KL}(p \| q) \ge \sum_x (\sqrt{p(x)} - \sqrt{q(x)})^2", []),
    (r"H(X) \ge -\log \sum_x p(x)^2", []),
    (r"H(X + Y) \le H(X) + H(Y)", []),
    (r"E[X^2]^2 \le E[X^4]", []),
    (r"E[e^X \mid Y] \ge e^{E[X \mid Y]}", []),
    (r"E[(Y - E[Y \mid X])^2] \le E[(Y - g(X))^2]", []),
    (r"E[X^2] \le E[X]", [r"0 \le X \le 1"]),
    (r"E[X_1 X_2] = 0", ["E[X_i X_j] = 0", r"i \ne j"]),
    (r"\mathrm{Var}(X) = 2", HIERARCHY),
]
FALSE = [
    (r"|E[X]| = E[|X|]", []),
    (r"E[X / Y] = E[X] / E[Y]", [r"X \perp Y"]),
    (r"E[\sqrt{X^2}] = E[X]", []),
    (r"E[\max(X, Y)] = \max(E[X], E[Y])", []),
    (r"E[XYZ] = E[X] E[Y] E[Z]", [r"X \perp Y", r"Y \perp Z", r"X \perp Z"]),
    (r"E[X \mid Y, Z] = E[X \mid Z]", [r"X \perp Y"]),
    (r"E[X_i X_j] = \mu^2", IID),
    (r"E[X_1] = 0", ["E[X_i] = 0", "i > 3"]),
    (r"E[\max_i X_i] = \max_i E[X_i]", []),
    (r"\sum_x p(x) f(x) = \sum_y p(y) f(y)", []),
    (r"\sum_x p(x)^2 = 1", []),
    (r"p(x) > 0", []),
    (r"\operatorname{sign}(p(x)) = 1", []),
    (r"\mathrm{Var}(X) > 0", []),
    (r"\mathrm{Var}(X + Y) = 2", [r"X \sim \mathcal{N}(0, 1)", r"Y \sim \mathcal{N}(0, 1)"]),
    (r"E[Y e^X] = E[Y] E[e^X]", [r"X \sim \mathcal{N}(0, 1)"]),
    (r"H(X) \ge 0", [r"X \sim \mathcal{N}(0, 1/100)"]),
    (r"E[X^3] \ge E[X]^3", []),
    # Members that an assumption does not speak of
    (r"E[X_1 Y_1] = 0", ["E[X_i Y_j] = 0", r"i \ne j"]),
    (r"E[X_1 Y_1] = E[X_1] E[Y_1]", [r"X_i \perp Y_j", r"i \ne j"]),
    (r"E[X_{n+1}] = 0", ["E[X_i] = 0", r"1 \le i \le n"]),
    (r"E[\sum_{i=1}^n X_i] = 0", ["E[X_i] = 0", "i > 3"]),
    (r"E[\sum_{i=1}^n X_i] = 0", ["E[X_i] = 0", r"i \ne k"]),
    (r"E[X_2] = 0", [r"X_i \sim \mathcal{N}(0, 1)", "i > 3"]),
    (r"E[X_1 Y \mid Z_i] = E[X_1 \mid Z_i] E[Y \mid Z_i]", [r"X_i \perp Y \mid Z_i"]),
    (r"H(X_i, X_j) \ge H(X_i) + H(X_j)", [r"X_i \perp X_j"]),
    # Conditions that the tower rule cannot drop
    (r"E[E[X \mid Y, Z = z]] = E[X]", []),
    (r"E[X \mid Y = Z] = E[X]", [r"X \perp Y"]),
    (r"E[E[X \mid Y]^2 \mid Z] \le E[X^2 \mid Z]", []),
    # Variables taken for constants, or for each other
    (r"\mathrm{Var}(X) = 1", HIERARCHY),
    (r"H(X) = \frac12 \log(2 \pi e)", HIERARCHY),
    (r"\mathrm{Var}(X) \le 1", [r"Z \le X \le Z + 1", "E[Z] = 0"]),
    (r"E[X] \ge Z", [r"X \ge Z", "E[Z] = 0"]),
    (r"\sum_x p(x) E[|X - x|] = 0", []),
    (r"\sum_x p(x) x Y = E[XY]", []),
    (r"E[\prod_{i=1}^2 X_i] \ge 0", []),
    # A domain with a hole in it, a jump, and a formula that is not one to one
    (r"E[\log X^2] \le \log(E[X]^2)", []),
    (r"E[\lfloor X \rfloor] \ge \lfloor E[X] \rfloor", []),
    (r"H(X) \le H(X^2)", []),
]


def claim_of(text, assume):
    (claim,) = read_claims(text, assume)
    return claim.unfolded()


@pytest.mark.parametrize(("text", "assume"), TRUE)
def test_a_true_claim_is_proved(text, assume):
    assert prove(claim_of(text, assume))


@pytest.mark.parametrize(("text", "assume"), FALSE)
def test_a_false_claim_is_not(text, assume):
    assert prove(claim_of(text, assume)) is None


def changed(term, place, change):
    nodes = [
        n
        for n in term.walk()
        if getattr(n, "op", "")
        in ("expectation", "variance", "entropy", "density", "probability", "information")
    ]
    node = nodes[place % len(nodes)] if nodes else term
    return change(term) if term == node else replaced(term, node, change(node))


def replaced(term, old, new):
    return new if term == old else term.map(lambda arg: replaced(arg, old, new))


def swapped(term):
    pairs = [(Symbol(a), Symbol(b)) for a, b in ("XY", "YZ", "ZX")]
    return substitute(term, dict(pairs))


CHANGES = [
    lambda node: -node,
    lambda node: 2 * node,
    lambda node: node * node,
    swapped,
    lambda node: node.rebuilt([a for a in node.args if getattr(a, "op", "") != "given"]),
    lambda node: node.rebuilt([apply("abs", node.args[0]), *node.args[1:]]) if node.args else node,
]


@seeded(40)
@given(st.sampled_from(TRUE), st.integers(0, 5), st.integers(0, len(CHANGES) + 1))
def test_no_mutant_that_a_space_refutes_is_proved(case, place, kind):
    claim = claim_of(*case)
    if kind < len(CHANGES):
        mutant = claim._replace(right=changed(claim.right, place, CHANGES[kind]))
    elif kind == len(CHANGES):
        mutant = claim._replace(scope=Scope(claim.scope.assumptions[:-1]))
    else:
        mutant = claim._replace(left=claim.right, right=claim.left)
    search = Search(mutant)
    search.glance(6)
    if search.failure:
        assert prove(mutant) is None
