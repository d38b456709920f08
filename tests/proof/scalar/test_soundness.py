"""Mutants of true claims go straight to each method, which must never prove a false one."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded, trials

from symbolic.normal import Facts
from symbolic.notation import latex, read_claims
from symbolic.numeric import Evaluator, Point, Truth, compare, exact, precision
from symbolic.proof import scalar
from symbolic.proof.inequalities.goal import Search
from symbolic.proof.inequalities.methods import METHODS
from symbolic.terms import (
    Apply,
    Bind,
    ChalkproofError,
    Claim,
    Number,
    Scope,
    Symbol,
    apply,
    free_symbols,
    number,
)
from symbolic.terms.domains import domain

GRID = [Fraction(n, 6) for n in (0, 6, 12, -6, -12, 3, -3, 18, -18, 1, 5, 21, -14, 72)]
SWAPS = {"sin": "cos", "cos": "sin", "max": "min", "min": "max", "floor": "ceil", "add": "mul"}
WHOLE, COUNT = r"n \in \mathbb{Z}", r"n \in \mathbb{N}_0"

IDENTITIES = [
    (r"\log(x^2 y^2) = 2\log|x| + 2\log|y|",),
    (r"\log(xy) = \log(-x) + \log(-y)",),
    (r"\sqrt{x^2 y} = |x|\sqrt{y}",),
    (r"\sqrt{x/y} = \sqrt{xy}/|y|",),
    (r"\sqrt[3]{x^3 y} = x\sqrt[3]{y}",),
    (r"(x^3 y)^{1/3} y^{2/3} = x y",),
    (r"(x^2)^y = |x|^{2y}",),
    (r"x^{n+1} y^n = x (xy)^n", COUNT),
    (r"x^y x = x^{y+1}", r"x \ge 0"),
    (r"\frac{x^2 - y^2}{x - y} = x + y",),
    (r"\max(x, y) - \min(x, y) = |x - y|",),
    (r"\operatorname{sgn}(x) |x| = x",),
    (r"\lfloor n/2 \rfloor + \lceil n/2 \rceil = n", WHOLE),
    (r"\lfloor x \rfloor + \lfloor x + 1/2 \rfloor = \lfloor 2x \rfloor",),
    (r"\cos(n\pi + x) = (-1)^n \cos x", WHOLE),
    (r"\arctan x + \arctan(1/x) = \pi/2", "x > 0"),
    (r"\arcsin(\sin x) = x", r"|x| \le 1"),
    (r"\binom{n}{k} + \binom{n}{k+1} = \binom{n+1}{k+1}", COUNT, r"k \in \mathbb{N}_0"),
    (r"\binom{x}{n+1} (n+1) = (x-n) \binom{x}{n}", COUNT),
    (r"\Gamma(x) \Gamma(1-x) \sin(\pi x) = \pi",),
    (r"(2n)!! = 2^n n!", COUNT),
    (r"\psi(x+1) = \psi(x) + 1/x",),
    (r"x y = y", "x y^2 = y^2"),
    (r"e^{xy} = \cosh y + x \sinh y", r"x \in \{-1, 1\}"),
]
INEQUALITIES = [
    (r"x^2 + y^2 \ge 2xy",),
    (r"x^3 + y^3 + 1 \ge 3xy", r"x \ge 0", r"y \ge 0"),
    (r"x^4 + 1 > x",),
    (r"x + y \ge 2\sqrt{xy}", r"x \ge 0", r"y \ge 0"),
    (r"\sqrt{x^2 + 1} > x",),
    (r"|x| + |y| \ge |x + y|",),
    (r"1 > xy", "0 < x < 1", r"0 \le y \le 1"),
    (r"x^2 > y^2", "x > y", r"y \ge 0"),
    (r"1 \ge x y", r"x^2 + y^2 \le 2"),
    (r"2 \ge x + y", "x^3 + y^3 = 2"),
    (r"e^x \ge 1 + x",),
    (r"x - 1 > \log x", r"x \ne 1"),
    (r"\log(1 + x) \ge x/(1 + x)",),
    (r"x \log x \ge x - 1",),
    (r"(x - 1) \log x \ge 0",),
    (r"\sin x \ge x/2", r"0 \le x \le 1"),
    (r"(1 + x)^n \ge 1 + nx", COUNT, r"x \ge -1"),
    (r"2^n > n", COUNT),
    (r"2 \ge 1/n + \sum_{k=1}^n 1/k^2", r"n \in \mathbb{N}"),
]


def mutated(term, random):
    """The term with one small slip."""
    nodes = list(term.walk())
    target = random.choice(nodes)

    def slip(node):
        options = [-node, node + 1, node - 1, 2 * node, node / 2, node**2, apply("abs", node)]
        options += [number(random.choice((0, 1, 2))), *node.args[-2:], *free_symbols(term)]
        if isinstance(node, Apply) and node.op in SWAPS:
            options += [Apply(SWAPS[node.op], node.args)] * 3
        return random.choice(options)

    def visit(node):
        if node is target:
            return slip(node)
        if isinstance(node, Bind):
            return node.rebuilt((node.variable, *map(visit, node.args[1:])))
        return node.map(visit)

    return visit(term)


def mutant(row, random):
    (claim,) = read_claims(row[0], row[1:])
    left, relation, right, scope = claim
    kind = random.randrange(6)
    if kind == 0 and scope.assumptions:
        kept = random.sample(scope.assumptions, len(scope.assumptions) - 1)
        return Claim(left, relation, right, Scope(tuple(kept)))
    if kind == 1 and relation == ">=":
        return Claim(left, ">", right, scope)
    if kind % 2:
        return Claim(mutated(left, random), relation, right, scope)
    return Claim(left, relation, mutated(right, random), scope)


def counterexample(claim):
    """A point of a small grid that meets the assumptions, where the claim certainly fails."""
    names = list(free_symbols(claim.condition, *claim.scope.assumptions))
    needed = (*claim.scope.assumptions, *domain(claim.left), *domain(claim.right))
    relation, sides = claim.relation, (claim.left, claim.right)
    with precision(128):
        for values in product(map(exact, GRID if len(names) < 3 else GRID[:6]), repeat=len(names)):
            at = Evaluator(Point(dict(zip(names, values, strict=True))))
            with suppress(ChalkproofError):
                is_inside = all(at.truth(condition) is Truth.TRUE for condition in needed)
                if is_inside and compare(relation, *map(at.value, sides)) is Truth.FALSE:
                    return values
    return None


def unsteered(claim):
    """The inequality methods with no sample point to warn them off a false goal."""
    facts = Facts(claim.scope, claim.left, claim.right)
    search = Search(METHODS, steered=False, budget=1200)
    return search.prove(claim.left - claim.right, claim.relation == ">", facts)


def terms(leaves):
    unary = ["neg", "abs", "sqrt", "log", "exp", "sign", "floor", "sin", "cos", "arctan", "gamma"]
    binary = ["add", "add", "add", "mul", "mul", "mul", "div", "pow", "max", "binomial"]
    return st.recursive(
        st.sampled_from([*map(Symbol, leaves * 2), *map(Number, (1, 2))]),
        lambda inner: (
            st.builds(apply, st.sampled_from(unary), inner)
            | st.builds(apply, st.sampled_from(binary), inner, inner)
            | st.builds(pow, inner, st.sampled_from([Fraction(1, 3), Fraction(-2, 3)]))
        ),
        max_leaves=6,
    )


SCOPES = [
    read_claims("x = y", assume)[0].scope
    for assume in ([WHOLE], [COUNT, r"x \ge 0"], [COUNT, "x < y", "y < 1"], [WHOLE, r"xy \le 0"])
]


@pytest.mark.parametrize("row", IDENTITIES, ids=lambda row: row[0])
def test_no_false_mutant_of_an_identity_is_proved(row):
    assert scalar.prove(*read_claims(row[0], row[1:]))
    mutants = [mutant(row, Random(seed)) for seed in range(trials(8))]
    false = [claim for claim in mutants if counterexample(claim) is not None]
    assert false
    assert [latex(claim.condition) for claim in false if scalar.prove(claim)] == []


@pytest.mark.parametrize("row", INEQUALITIES, ids=lambda row: row[0])
def test_no_false_mutant_of_an_inequality_is_proved(row):
    mutants = [mutant(row, Random(seed)) for seed in range(trials(7))]
    false = [claim for claim in mutants if counterexample(claim) is not None]
    assert false
    assert [latex(claim.condition) for claim in false[: trials(3)] if unsteered(claim)] == []


@seeded(40)
@given(terms("xn"), st.sampled_from(SCOPES[:2]))
def test_a_term_and_its_normal_forms_have_one_value(term, scope):
    facts = Facts(scope, term)
    for form in {facts.tidy(term), facts.expanded(term)}:
        assert counterexample(Claim(term, "=", form, scope)) is None


@seeded(40)
@given(terms("xyn"), st.sampled_from(SCOPES))
def test_a_sign_that_follows_holds_at_every_point(term, scope):
    facts = Facts(scope, term)
    for relation in (">", ">=", "<", "<=", "!="):
        claim = Claim(term, relation, Number(0), scope)
        assert not facts.follows(claim.condition) or counterexample(claim) is None


@seeded(40)
@given(terms("xy"), terms("xy"), st.sampled_from(["<", "<=", "=", "!="]))
def test_what_follows_by_z3_holds_at_every_point(term, constraint, relation):
    scope = Scope((apply(relation, constraint, Symbol("x") * Symbol("y")),))
    for sign in (">", "<=", "!="):
        claim = Claim(term, sign, Symbol("x") ** 2, scope)
        follows = Facts(scope, term).follows_by_z3(claim.condition)
        assert not follows or counterexample(claim) is None
