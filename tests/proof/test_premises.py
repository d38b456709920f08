"""What a proof hands back besides its method: its premises and its steps."""

import pickle

import pytest
from support.effort import trials
from support.sets import cases, from_row

from symbolic.notation import latex, read_claims
from symbolic.numeric import Truth, Undefined, precision
from symbolic.numeric.sampling import points
from symbolic.proof import methods
from symbolic.terms import has
from symbolic.terms.domains import domain
from symbolic.terms.operations import CHANCE, MATRIX_OPERATIONS


def proof_of(row):
    case = from_row(row)
    (claim,) = read_claims(case.latex, case.assume, case.let)
    return methods.prove(claim.unfolded())


@pytest.mark.parametrize(
    ("row", "premise"),
    [
        (r"\sqrt{x^2} = x | x \ge 0", r"x \ge 0"),
        (r"\frac{x^2 - 1}{x - 1} = x + 1", r"x - 1 \ne 0"),
        (r"\cos(2 \pi n) = 1 | n \in \mathbb{Z}", r"n \in \mathbb{Z}"),
        (r"|x - y| \le x | x > y ; y > 0", "x - y > 0"),
        (r"\sum_i |c| x_i = c \sum_i x_i | c > 0", "c > 0"),
    ],
)
def test_a_proof_names_what_its_rules_relied_on(row, premise):
    assert premise in map(latex, proof_of(row).premises)


def test_a_polynomial_identity_relies_on_nothing():
    assert proof_of("(x + y)^2 = x^2 + 2xy + y^2").premises == ()


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (r"(x + 1)^2 = x^2 + 2x + 1", "normal form"),
        (r"\operatorname{sgn}(x) |x| = x", "cases"),
        (r"\sum_{i=1}^n 2 x_i = 2 \sum_{j=1}^n x_j", "the sums in canonical form"),
        (r"\sum_{k=1}^n k \cdot k! = (n+1)! - 1 | n \in \mathbb{N}", "the step of the induction"),
        (r"e^{xy} \ge 1 + xy", "known bounds"),
        (r"x + y \le 2 | x^3 + y^3 = 2", "Z3"),
    ],
)
def test_a_proof_has_steps_that_survive_pickling(row, reason):
    steps = pickle.loads(pickle.dumps(proof_of(row))).steps
    assert reason in [step.reason for step in steps]


def test_premises_and_steps_hold_wherever_the_claim_is_made():
    tested = 0
    for case in cases("claims"):
        claim = read_claims(case.latex, case.assume, case.let)[0].unfolded()
        is_plain = not claim.condition.nesting and not has(CHANCE | MATRIX_OPERATIONS, *claim[:3:2])
        proof = methods.prove(claim) if case.is_true and is_plain else None
        if proof is None:
            continue
        said = [*proof.premises, *(step.statement for step in proof.steps)]
        said = [x for x in said if set(x.free) <= set(claim.condition.free)]
        scope = claim.scope.assuming(*domain(claim.condition))
        with precision(128):
            for point in points([claim.condition], scope, trials(3)):
                for statement in said:
                    tested += 1
                    try:
                        truth = point.evaluator().truth(statement)
                    except Undefined:
                        continue
                    assert truth is not Truth.FALSE, (case.latex, latex(statement))
    assert tested > 300
