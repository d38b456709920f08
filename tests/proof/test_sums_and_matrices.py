"""The methods for sums and matrices, called with no search for a counterexample before them."""

import re

import pytest
from hypothesis import Phase, given
from hypothesis import strategies as st
from support.effort import seeded
from support.sets import cases, declared, from_row

from symbolic.notation import latex, parse, read_claims, read_terms
from symbolic.proof import Effort, decide, matrices, sums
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
    substitute,
)

METHODS = {"sums": sums, "matrices": matrices}


def claim_of(case):
    (claim,) = read_claims(case.latex, case.assume, case.let)
    return claim.unfolded()


def read(row):
    return claim_of(from_row(row))


def table(truth):
    return [(name, case) for name in METHODS for case in cases(name) if case.is_true == truth]


@pytest.mark.parametrize(("name", "case"), table(True), ids=str)
def test_a_true_claim_is_proved(name, case):
    assert METHODS[name].prove(claim_of(case)) is not None


@pytest.mark.parametrize(("name", "case"), table(False), ids=str)
def test_a_false_claim_is_not_proved(name, case):
    assert METHODS[name].prove(claim_of(case)) is None


def slips(node, letters):
    """The ways in which an author might get one node wrong."""
    match node:
        case Number(value):
            return [Number(value + 1), Number(abs(value - 1))]
        case Symbol():
            return [letter for letter in letters if letter != node]
        case Bind(_, variable, body, (lower, upper)):
            ends = [(lower + 1, upper), (lower, upper + 1), (lower, upper - 1)]
            other = Bind("product" if node.op == "sum" else "sum", variable, body, node.limits)
            return [other, *(node.rebuilt((variable, body, *limits)) for limits in ends)]
        case Apply("index", (family, *indices)):
            later = apply("index", family, *indices[:-1], indices[-1] + 1)
            return [later, apply("index", family, *reversed(indices)), -node]
        case Apply("neg" | "transpose" | "abs" | "log" | "sqrt", (part,)):
            return [part, -node]
        case Apply("add" | "mul" | "div" | "pow", parts):
            turned = [node.rebuilt(parts[::-1]), node.rebuilt((*parts[1:], parts[0]))]
            return [*turned, parts[0], parts[-1], apply("transpose", node)]
    return []


def mutants(term, letters):
    yield from slips(term, letters)
    for place, arg in enumerate(term.args):
        if place or not (isinstance(term, Bind) or getattr(term, "op", "") == "index"):
            for other in mutants(arg, letters):
                yield term.rebuilt((*term.args[:place], other, *term.args[place + 1 :]))


def mutated(claim):
    """The claim with one slip in a side, or with one assumption forgotten."""
    letters = list(dict.fromkeys(n for n in claim.condition.walk() if isinstance(n, Symbol)))
    found = [claim._replace(left=side) for side in mutants(claim.left, letters)]
    found += [claim._replace(right=side) for side in mutants(claim.right, letters)]
    facts = claim.scope.assumptions
    for n, fact in enumerate(facts):
        if not any(getattr(node, "op", "") == "arrays" for node in fact.walk()):
            found.append(claim._replace(scope=Scope(facts[:n] + facts[n + 1 :])))
    return found


def refutation(claim, proof):
    """A counterexample from the numerical search, which is also run at n = 0, 1 and 2."""
    claim = claim._replace(scope=claim.scope.assuming(*proof.conditions))
    n = Symbol("n")
    trials = [claim]
    for size in range(3) if n in free_symbols(claim.condition) else ():
        left, right, *facts = (
            substitute(term, {n: Number(size)})
            for term in (claim.left, claim.right, *claim.scope.assumptions)
        )
        trials.append(Claim(left, claim.relation, right, Scope(tuple(facts))))
    for trial in trials:
        try:
            verdict = decide(trial, Effort.GLANCE)
        except ChalkproofError:
            continue  # nothing meets the assumptions at this size
        found = verdict.counterexample
        # A proof speaks only of the points where both sides are defined.
        if found and "undefined" not in (found.left, found.right):
            return verdict
    return None


def assert_sound(method, claim):
    proof = method.prove(claim)
    assert proof is None or refutation(claim, proof) is None, latex(claim.condition)


def test_the_search_would_catch_a_proof_that_forgets_the_empty_sum():
    (claim,) = read_claims(r"\sum_{i=1}^n \frac{x_i}{n x_i} = 1", [r"n \in \mathbb{N}_0"])
    assert refutation(claim, sums.prove(*read_claims(r"\sum_{i=1}^n 1 = n"))) is not None


@pytest.mark.parametrize("name", METHODS)
@seeded(50, phases=[Phase.generate])
@given(data=st.data())
def test_no_false_mutant_of_a_textbook_identity_is_proved(name, data):
    equations = [x for x in cases(name) if x.is_true and r"\le" not in str(x).split()]
    claim = claim_of(data.draw(st.sampled_from(equations)))
    assert_sound(METHODS[name], data.draw(st.sampled_from(mutated(claim))))


SUMMANDS = st.sampled_from(
    ["x_@", "y_@^2", r"\frac{x_@}{c}", r"\frac{1}{y_@}", r"\log(x_@ y_@)", r"\sqrt{c x_@}", "@",
     r"e^{c x_@}", r"\frac{1}{n}", "x_{@+1}", r"\frac{x_@}{\sum_{k=1}^n y_k}", r"|c y_@|"]
)  # fmt: skip
SUM_LAWS = st.sampled_from(
    [
        r"\sum_{i=1}^n (c F + G) = c \sum_{j=1}^n P + \sum_{j=1}^n Q",
        r"(\sum_{i=1}^n F)(\sum_{i=1}^n G) = \sum_{j=1}^n \sum_{i=1}^n F Q",
        r"\sum_{i=1}^n \sum_{j=1}^n \delta_{ij} F Q = \sum_{i=1}^n F G",
        r"\sum_{i=1}^n F G = \sum_{j=1}^{n-1} P Q + \sum_{j=n}^n P Q",
        r"\log \prod_{i=1}^n e^{F + G} = \sum_{j=1}^n (P + Q)",
        r"\prod_{i=1}^n F G = (\prod_{j=1}^n P)(\prod_{j=1}^n Q)",
    ]
)


def filled(law, parts):
    return re.sub("|".join(parts), lambda match: rf"\left({parts[match[0]]}\right)", law)


@seeded(30, phases=[Phase.generate])
@given(SUM_LAWS, SUMMANDS, SUMMANDS, st.data())
def test_laws_of_sums_hold_of_any_summands_and_their_false_mutants_do_not(law, f, g, data):
    uses = zip("FGPQ", (f, g, f, g), "iijj", strict=True)
    text = filled(law.replace("c ", r"c \cdot "), {key: x.replace("@", i) for key, x, i in uses})
    claim = read(text + r" | n \in \mathbb{N}_0")
    assert sums.prove(claim) is not None
    assert_sound(sums, data.draw(st.sampled_from(mutated(claim))))


SQUARES = st.sampled_from(
    ["A", r"B^\top", "A^{-1}", "AB", "cA", "A + cB", r"A + x y^\top", "I + BA"]
)
MATRIX_LAWS = st.sampled_from(
    [
        r"(F G)^\top = G^\top F^\top",
        r"(F G)^{-1} = G^{-1} F^{-1}",
        r"\operatorname{tr}(F G) = \operatorname{tr}(G F)",
        r"x^\top F G y = y^\top G^\top F^\top x",
        r"F^{-1} - G^{-1} = F^{-1} (G - F) G^{-1}",
        r"\det(F G) = \det F \det G",
        r"\|F x - G y\|^2 = \|F x\|^2 - 2 x^\top F^\top G y + \|G y\|^2",
    ]
)


@seeded(30, phases=[Phase.generate])
@given(MATRIX_LAWS, SQUARES, SQUARES, st.data())
def test_laws_of_matrices_hold_of_any_factors_and_their_false_mutants_do_not(law, f, g, data):
    claim = read(filled(law, {"F": f, "G": g}) + " | A:n,n ; B:n,n ; x:n ; y:n")
    assert matrices.prove(claim) is not None
    assert_sound(matrices, data.draw(st.sampled_from(mutated(claim))))


def test_a_proof_that_needs_a_term_says_so_when_nothing_is_assumed_of_the_size():
    proof = sums.prove(read(r"\sum_{i=1}^n \frac{e^{z_i}}{\sum_{j=1}^n e^{z_j}} = 1"))
    assert proof.conditions == (parse(r"n \ge 1"),)


def test_a_proof_that_swaps_integrals_says_so():
    proof = sums.prove(read(r"\int\int f(x,y)\,dx\,dy = \int\int f(x,y)\,dy\,dx"))
    assert "converge absolutely" in proof.method


def test_a_gradient_is_written_as_a_textbook_would():
    assume = list(map(declared, ["X:n,d", "w:d", "y:n"]))
    (term,), scope = read_terms([r"\nabla_w \frac12 \|Xw - y\|^2"], assume)
    assert latex(matrices.canonical(term, scope)) == r"X^\top X w - X^\top y"


def test_a_deep_nest_of_sums_is_proved_or_given_up():
    nest = "".join(rf"\sum_{{i_{{{depth}}}=1}}^{{@}}" for depth in range(30))
    assert sums.prove(read(nest.replace("@", "n") + " 1 = n^{30}")) is not None
    assert sums.prove(read(nest.replace("@", "2") + " x = 2^{30} x")) is None


def test_a_huge_expansion_is_given_up():
    power = r"(A + B + A^\top + B^\top)^{12}"
    assert matrices.prove(read(rf"{power} A = A {power} | A:n,n ; B:n,n")) is None


@pytest.mark.parametrize(
    ("row", "status"),
    [
        (r"(I - \mathbf{1}\mathbf{1}^\top)^2 x = 0 | x:1", "agrees"),
        (r"\mathbf{1}^\top x = x | x:n | n = 1", "agrees"),
        (r"\mathbf{1}^\top \begin{pmatrix} x \\ 1 \end{pmatrix} = 1 + x | x:1", "agrees"),
        (r"\operatorname{tr}(I) x = 3x | x:1", "refuted"),
        (r"\frac{d}{dx} x_1^2 = 2x_1 | x:1", "agrees"),
        (r"\nabla_x \log \sum_{i=1}^n e^{x_i} = 1 | x:n | n = 1", "agrees"),
        (r"\det(I + AB) = \det(I + BA) | A:1,m ; B:m,1", "proved"),
        (r"\det(I + uv^\top) = \det(I + v^\top u) | u:n ; v:n", "proved"),
        (r"\det(I + uv^\top) = \det(I - v^\top u) | u:n ; v:n", "refuted"),
        (r"I + uv^\top = I + v^\top u | u:n ; v:n", "refuted"),
        (r"\frac{d}{dx} x_1^2 = 0 | x:1", "refuted"),
        (r"|cA| = c^n |A| | A:n,n | n = 1", "proved"),
        (r"|\det A| \ge 0 | A:1,1", "proved"),
        (r"|x^\top A x| \ge 0 | A:1,1 ; x:1", "proved"),
        (r"|y| \ge 0 | y:1,1", "proved"),
        (r"\operatorname{tr} A = \sum_{i=1}^n a_{ii} | A:n,n | n = 1", "agrees"),
        (r"\operatorname{tr} A = 2a_{11} | A:1,1", "refuted"),
        (r"\|A\|_F^2 = \sum_{i=1}^m a_{i1}^2 | A:m,1", "agrees"),
        (r"a^\top b = 0 | a:n ; b:n ; a \perp b | n = 1", "proved"),
    ],
)
def test_an_array_may_have_one_entry(row, status):
    assert from_row(row).verdict().status == status
