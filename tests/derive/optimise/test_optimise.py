import json
from functools import cache
from pathlib import Path

import pytest
import sympy

from symbolic import check, evaluate, latex, maximize, minimize, verify
from symbolic.cli import main
from symbolic.publish.derivations.latex import document
from symbolic.terms import ChalkproofError

PROBLEMS = {
    row["id"]: row
    for name in ("problems.jsonl", "textbook.jsonl")
    for row in map(json.loads, Path(__file__).with_name(name).read_text("utf-8").splitlines())
}


@cache
def solved(name, **options):
    row = PROBLEMS[name]
    return (minimize if row["sense"] == "min" else maximize)(
        row["objective"],
        over=row["over"],
        subject_to=row["subject_to"],
        assume=row["assume"],
        **options,
    )


def same(term, formula, assume=()):
    return verify(f"{latex(term)} = {formula}", assume=assume).status in ("proved", "agrees")


def spelt(solutions):
    return [{name: latex(value) for name, value in each.items()} for each in solutions]


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_problem_gets_the_status_and_answer_of_its_key(name):
    row, optimum = PROBLEMS[name], solved(name)
    assert optimum.status == row["status"]
    if isinstance(row["answer"], dict):
        assert any(
            all(same(solution[x], wanted, row["assume"]) for x, wanted in row["answer"].items())
            for solution in optimum.solutions
        )
        assert not row["value"] or same(optimum.value, row["value"], row["assume"])


KINDS = [
    *("cobb_douglas", "kkt", "cusp", "unbounded", "linear_programme", "jaynes_die"),
    *("maxent_n", "boltzmann_n", "f_multinomial", "d_exponential", "min_norm_n", "pca_matrix"),
    *("domain_edge", "lasso_hinge", "least_entropy"),
]


@pytest.mark.parametrize("name", KINDS)
def test_every_step_of_the_working_is_proved_and_passes_proofreading(name, tmp_path):
    working = solved(name).derivation
    assert {step.verdict.status for step in working.steps if step.role == "claim"} == {"proved"}
    (tmp_path / "working.tex").write_text(working.latex(), "utf-8")
    report = check(tmp_path / "working.tex")
    assert not (report.refuted or report.errors or report.problems), report
    assert report.counts["proved"]


def test_the_workings_compile_in_one_document(pdflatex, tmp_path):
    handout = document([solved(name).derivation for name in KINDS])
    (tmp_path / "all.tex").write_text(handout, "utf-8")
    log = pdflatex(tmp_path / "all.tex")
    assert "Warning" not in log


def test_the_equations_are_shown_and_then_solved_line_by_line():
    working = minimize("x^2 + y^2", over=["x", "y"], subject_to="x + 2y = 5").derivation
    assert [(step.latex, step.role) for step in working.steps[3:-1]] == [
        (r"2x + \lambda = 0", "condition"),
        (r"2y + 2\lambda = 0", "condition"),
        ("x + 2y = 5", "condition"),
        (r"\lambda = -y", "claim"),
        ("2x - y = 0", "claim"),
        (r"x = \frac{y}{2}", "claim"),
        (r"\frac{y}{2} + 2y = 5", "claim"),
        ("y = 2", "claim"),
        ("x = 1", "claim"),
        (r"\lambda = -2", "claim"),
    ]


def test_a_choice_of_root_is_not_passed_off_as_a_consequence():
    roles = {step.latex: step.role for step in solved("rayleigh_2x2").derivation.steps}
    assert roles[r"\lambda = 3"] == "condition"


def test_a_sign_goes_inside_a_bracket():
    assert latex(solved("two_spin").solutions[0]["p_2"]) == r"\frac{1 - c + m_1 - m_2}{4}"


def test_both_maximisers_on_the_circle_are_given():
    half = r"\frac{\sqrt{2}}{2}"
    assert spelt(solved("rayleigh_2x2").solutions) == [
        {"x": half, "y": half},
        {"x": f"-{half}", "y": f"-{half}"},
    ]


def test_the_root_of_a_cubic_is_given_to_any_digits():
    optimum = solved("rayleigh_3x3")
    assert optimum.numerical(13)["value"] == "5.460504870019"
    points = {tuple(optimum.numerical(10, i)[x] for x in "xyz") for i in range(2)}
    point = ("0.1200002604", "0.4152614855", "0.9017526469")
    assert points == {point, tuple(f"-{x}" for x in point)}


def test_the_first_principal_component_is_an_eigenvector():
    optimum = solved("pca_matrix")
    top = r"\lambda_{\max}(\mathbf{C})"
    assert latex(optimum.value) == top
    assert [latex(condition).replace(r" \,", "") for condition in optimum.where[0]] == [
        rf"\mathbf{{C}} \mathbf{{w}} = {top} \mathbf{{w}}",
        r"\mathbf{w}^\top \mathbf{w} = 1",
    ]


def test_a_multiplier_can_be_named():
    assert [*solved("quad_line", multipliers=r"\kappa").multipliers[0]] == [r"\kappa"]


def test_the_price_of_energy_is_beta():
    optimum = solved("boltzmann_n")
    total = r"\sum_{j=1}^n e^{-\beta E_j}"
    assert same(optimum.solutions[0]["p_i"], rf"\frac{{e^{{-\beta E_i}}}}{{{total}}}")
    assert same(optimum.value, rf"\beta U + \log({total})")
    assert latex(optimum.where[0][0]) == r"\sum_{i=1}^{n} (E_i - U) e^{-\beta E_i} = 0"
    assert "exactly one root" in optimum.reason


def test_jaynes_die_has_its_polynomial_and_its_digits():
    optimum = solved("jaynes_die")
    left, right = optimum.where[0][0].args
    assert same(left - right, "3t^5 + t^4 - t^3 - 3t^2 - 5t - 7") or same(
        right - left, "3t^5 + t^4 - t^3 - 3t^2 - 5t - 7"
    )
    digits = optimum.numerical(13)
    assert (digits["t"], digits["value"]) == ("1.449253995361", "1.613581098154")
    assert optimum.numerical(9)["p_1"] == "0.0543531678"


def test_fitted_multipliers_meet_two_moments():
    p = solved("die_two_moments").numerical(30)
    second = " + ".join(rf"{i * i} \cdot {p[f'p_{i}']}" for i in range(1, 7))
    assert float(evaluate(rf"10^{{25}} ({second} - 18)")) == pytest.approx(0, abs=0.01)


def test_an_unbounded_problem_shows_its_curve_and_its_stationary_points():
    optimum = solved("unbounded")
    assert r"$x = -t$ and $y = -\frac{1}{t}$" in optimum.reason
    assert "At $x = 1$ and $y = 1$ there is a local minimum, of $2$" in optimum.reason
    assert "At $x = -1$ and $y = -1$ there is a local maximum, of $-2$" in optimum.reason
    assert (optimum.solutions, optimum.value) == ([], None)
    assert spelt(optimum.stationary_points) == [{"x": "1", "y": "1"}, {"x": "-1", "y": "-1"}]


def test_a_continuum_is_given_by_its_equation():
    optimum = solved("continuum")
    assert spelt(optimum.solutions) == [{"x": "x", "y": "y", "z": "0"}]
    assert [latex(condition) for condition in optimum.where[0]] == ["x^2 + y^2 = 1"]


def test_a_failing_qualification_and_a_boundary_are_reported():
    assert "constraint qualification fails" in solved("cusp").reason
    assert "boundary" in solved("die_mean_6").reason


@pytest.mark.parametrize(
    ("objective", "over", "subject_to"),
    [
        ("x^3 - 3x", "x", ()),
        (r"x^2 + \frac{1}{x}", "x", ()),
        ("x^3", "x", ()),
        ("a x^2", "x", ()),
        (r"-\sum_{i=1}^n p_i \log p_i", "p_i", [r"\sum_{i=1}^n p_i = 1", "p_i > 0"]),
        (r"\sum_{k=0}^\infty p_k \log p_k", "p_k", r"\sum_{k=0}^\infty p_k = 1"),
        (
            r"\sum_{i=1}^n p_i \log p_i",
            "p_i",
            [r"\sum_{i=1}^n p_i = 1", r"\sum_{i=1}^n i p_i = n"],
        ),
    ],
)
def test_a_stationary_point_is_not_called_optimal_without_an_argument(objective, over, subject_to):
    assert minimize(objective, over=over, subject_to=subject_to).status != "optimal"


def test_a_kink_is_not_taken_for_a_stationary_point():
    optimum = minimize("(x + 3)^2 + (y - 3)^2 + 2|x| + 2|y|", over=["x", "y"])
    assert spelt(optimum.solutions) == [{"x": "-2", "y": "2"}]


def test_an_end_where_a_logarithm_is_removable_is_a_candidate():
    optimum = minimize(r"-p \log p - (1-p) \log(1-p) - p", over="p", subject_to=r"0 \le p \le 1")
    assert spelt(optimum.solutions) == [{"p": "1"}]


@pytest.mark.parametrize(
    ("objective", "over", "subject_to"),
    [
        ("-(x + y)^2", ["x", "y"], [r"x \ge 0", r"y \ge 0"]),
        (r"\sum_{i=1}^n \log p_i", "p_i", [r"\sum_{i=1}^n p_i = 1", r"p_i \ge 0"]),
        (r"\sum_{i=1}^n (x_i^2 - |x_i - 5|)", "x_i", r"\sum_{i=1}^n x_i = 0"),
        (r"x^2 - \frac{1}{|x|}", "x", ()),
    ],
)
def test_a_flat_or_undefined_edge_is_not_called_optimal(objective, over, subject_to):
    assert minimize(objective, over=over, subject_to=subject_to).status != "optimal"


def test_a_bound_at_which_the_objective_is_undefined_is_no_candidate():
    optimum = minimize(r"x e^{1/x}", over="x", subject_to=r"x \ge 0")
    assert (optimum.status, spelt(optimum.solutions)) == ("optimal", [{"x": "1"}])


def test_a_removable_logarithm_at_a_lettered_bound_is_a_candidate():
    optimum = maximize(r"(a - x) \log(a - x)", over="x", subject_to=r"a - 1 < x \le a")
    assert (optimum.status, spelt(optimum.solutions)) == ("optimal", [{"x": "a"}])


def test_a_curve_of_escape_stays_where_the_objective_is_defined():
    optimum = minimize(r"x + y \log x + y^2", over=["x", "y"], subject_to="y = 0")
    assert "unbounded" not in optimum.reason


@pytest.mark.parametrize(
    ("term", "subject_to", "multiplier"),
    [
        (r"\log(i + x_i)", [r"\sum_{i=1}^3 x_i = 2", r"x_i \ge 0"], "0.40000"),
        (r"\log(i + x_i)", [r"\sum_{i=1}^3 x_i \le 2", r"x_i \ge 0"], "0.40000"),
        (r"(\log x_i - i x_i)", r"\sum_{i=1}^3 x_i = \frac{46}{15}", "-0.50000"),
    ],
)
def test_a_pole_is_not_taken_for_the_root_that_fixes_a_multiplier(term, subject_to, multiplier):
    optimum = maximize(rf"\sum_{{i=1}}^3 {term}", over="x_i", subject_to=subject_to)
    assert (optimum.status, optimum.numerical(5)[r"\lambda"]) == ("optimal", multiplier)


def test_a_mean_is_held_to_its_range_after_dividing_by_the_total():
    def reason(assume):
        totals = [r"\sum_{i=1}^n p_i = 10", r"\sum_{i=1}^n p_i E_i = U"]
        entropy = r"-\sum_{i=1}^n p_i \log p_i"
        return maximize(entropy, over="p_i", subject_to=totals, assume=assume).reason

    assert "exactly one root" in reason(r"10 \min_i E_i < U < 10 \max_i E_i")
    assert "exactly one root" not in reason(r"\min_i E_i < U < \max_i E_i")


def test_a_large_linear_system_is_solved_at_once_and_its_working_is_proved():
    names = [f"x_{k}" for k in range(1, 6)]
    objective = " + ".join(f"{k} {x}^2" for k, x in enumerate(names, 1))
    optimum = minimize(objective, over=names, subject_to=f"{' + '.join(names)} = 137")
    assert [*spelt(optimum.solutions)[0].values()] == ["60", "30", "20", "15", "12"]
    claims = {s.latex: s.verdict.status for s in optimum.derivation.steps if s.role == "claim"}
    assert claims["x_5 = 12"] == "proved"
    assert set(claims.values()) == {"proved"}


def test_a_plain_answer_needs_no_sympy(monkeypatch):
    monkeypatch.setattr("symbolic.backends.algebra.run", None)
    optimum = maximize("x y", over=["x", "y"], subject_to="2x + y = L", assume="L > 0")
    assert latex(optimum.value) == r"\frac{L^2}{8}"
    assert minimize("x + y", over=["x", "y"], subject_to="x y = 1").status == "none"


def test_a_search_cut_short_by_its_budget_settles_nothing(monkeypatch):
    monkeypatch.setattr("symbolic.solve.elimination._MOST_WORK", 50)
    optimum = maximize("x y z", over=["x", "y", "z"], subject_to="x^2 + y^2 + z^2 = 3")
    assert optimum.status == "unknown"


def test_the_cases_of_a_parameter_are_stated_as_bounds_on_it():
    assert [[*map(latex, case)] for case in solved("quasilinear").where] == [
        ["m > 1"],
        [r"m \le 1"],
    ]


def test_sympy_objects_go_in_and_come_out():
    x, y, m = sympy.symbols("x y m", positive=True)
    optimum = maximize(x * y, over=[x, y], subject_to=sympy.Eq(x + y, m))
    assert optimum.to_sympy() == [{x: m / 2, y: m / 2}]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"over": []}, "at least one unknown"),
        ({"over": "z"}, "appears nowhere"),
        ({"over": "x + 1"}, "an unknown is a name"),
        ({"over": "x", "subject_to": "x + 1"}, "equation or inequality"),
        ({"over": "x", "subject_to": "x = 1", "multipliers": "x"}, "new name"),
    ],
)
def test_a_badly_posed_problem_is_refused_with_the_cause(options, message):
    with pytest.raises(ChalkproofError, match=message):
        minimize("x^2", **options)


def test_the_command_prints_json_with_names_as_typed(capsys):
    call = ["solve", "--minimize", "(w_{1} - 2)^2", "--over", "w_{1}", "--format", "json"]
    assert main(call) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["solutions"], answer["value"]) == (
        "optimal",
        [{"w_{1}": "2"}],
        "0",
    )


@pytest.mark.parametrize(
    ("objective", "over", "constraint", "provisos"),
    [
        ("(x - 1)^2", "x", "a x = 0", [r"a \ne 0"]),
        ("(x - 1)^2 + y^2", ["x", "y"], "a (x + y) = 0", [r"a \ne 0"]),
        ("a^2 (x - 1)^2", "x", (), [r"a \ne 0"]),
        (r"\sum_{i=1}^n (x_i - 1)^2", "x_i", r"\sum_{i=1}^n a x_i = 0", [r"a \ne 0"]),
        ("x^2 + y^2", ["x", "y"], "a x + b y = 1", [r"a^2 + b^2 \ne 0"]),
        ("x^2", "x", "a x = 0", []),
    ],
)
def test_a_degenerate_parameter_is_a_proviso_if_it_matters(objective, over, constraint, provisos):
    optimum = minimize(objective, over=over, subject_to=constraint)
    assert (optimum.status, [*map(latex, optimum.provisos)]) == ("optimal", provisos)
