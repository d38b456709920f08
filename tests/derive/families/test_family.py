from math import log

import pytest
import sympy
from scipy import stats

from symbolic import ChalkproofError, ExponentialFamily
from symbolic.derive.inputs import read
from symbolic.proof import decide
from symbolic.terms import Claim

REALS, COUNTS = r"x \in \mathbb{R}", r"x \in \mathbb{N}_0"
SIZE = [r"K \in \mathbb{N}", r"K \ge 2"]


def says(result, formula):
    (term,), scope = read([formula], result.scope.assumptions)
    return decide(Claim(result.term, "=", term, scope)).status


# The statistic, support and base; natural parameters; and the same law in SciPy.
LAWS = {
    "bernoulli": ("x", r"x \in \{0, 1\}", 1, [r"\log 3"], stats.bernoulli(0.75)),
    "binomial": ("x", r"x = 0, \ldots, 5", r"\binom{5}{x}", [r"\log 3"], stats.binom(5, 0.75)),
    "poisson": ("x", COUNTS, "1/x!", [r"\log 3"], stats.poisson(3)),
    "geometric": ("x", r"x \in \mathbb{N}", 1, [r"-\log 4"], stats.geom(0.75)),
    "exponential": ("x", "x > 0", 1, [-2], stats.expon(scale=0.5)),
    "gamma": ([r"\log x", "x"], "x > 0", 1, [2, -2], stats.gamma(3, scale=0.5)),
    "beta": ([r"\log x", r"\log(1 - x)"], "0 < x < 1", 1, [1, 3], stats.beta(2, 4)),
    "gaussian": (["x", "x^2"], REALS, 1, [1, "-1/8"], stats.norm(4, 2)),
    "laplace": ("|x - 1|", REALS, 1, [-2], stats.laplace(1, 0.5)),
    "rayleigh": ("x^2", "x > 0", "x", ["-1/8"], stats.rayleigh(scale=2)),
    "inverse gamma": ([r"\log x", "1/x"], "x > 0", 1, [-4, -2], stats.invgamma(3, scale=2)),
    "log-normal": ([r"\log x", r"(\log x)^2"], "x > 0", "1/x", [0, "-1/8"], stats.lognorm(2)),
    "pareto": (r"\log x", "x > 2", 1, [-4], stats.pareto(3, scale=2)),
}


@pytest.mark.parametrize("name", LAWS)
def test_the_entropy_is_proved_and_agrees_with_scipy(name):
    statistic, support, base, values, law = LAWS[name]
    family = ExponentialFamily(statistic, support, base=base)
    point = dict(zip(family.domain.names, values, strict=True))
    assert family.entropy.verdict.status == "proved"
    assert float(family.entropy.at(point)) == pytest.approx(law.entropy(), rel=1e-7)


def test_a_density_is_recognised_and_results_return_to_its_parameters():
    family = ExponentialFamily.from_density(
        r"\frac{1}{\sqrt{2\pi\sigma^2}} e^{-(x - \mu)^2 / (2\sigma^2)}",
        REALS,
        parameters=[r"\mu", r"\sigma"],
        assume=r"\sigma > 0",
    )
    assert says(family.natural[0], r"\mu / \sigma^2") == "proved"
    assert says(family.entropy.at(family.natural), r"\log(2\pi e\sigma^2) / 2") == "proved"
    assert says(family.entropy.at(family.natural), r"\log(2\pi\sigma^2) / 2") == "refuted"
    assert says(family.cumulant(3, 0), 0) == "proved"
    assert str(family.mean_domain) == r"\eta_1^2 < \eta_2"
    steps = [step for step in family.derivation.steps if step.verdict is not None]
    assert {step.verdict.status for step in steps} == {"proved"}


def test_sympy_objects_go_in_and_come_out():
    x = sympy.Symbol("x")
    family = ExponentialFamily(x, x > 0, parameters=sympy.Symbol("t"))
    mean = family.mean.to_sympy()
    assert mean.subs(*mean.free_symbols, -4) == sympy.Rational(1, 4)
    assert family.mean._repr_latex_() == r"$$\eta = -\frac{1}{t}$$"


def test_the_categorical_family_for_any_size():
    family = ExponentialFamily(
        "[x = k]", r"x = 1, \ldots, K", index=r"k = 1, \ldots, K - 1", assume=SIZE
    )
    assert family.conjugate.verdict.status == "proved"
    assert says(family.inverse, r"\log\frac{\eta_k}{1 - \sum_{j=1}^{K-1} \eta_j}") == "proved"
    assert says(family.inverse, r"\log\eta_k") == "refuted"
    assert family.minimal


def test_the_dirichlet_family_for_any_size():
    family = ExponentialFamily(r"\log x_k", ["x_k > 0", r"\sum_{k=1}^K x_k = 1"], assume=SIZE)
    assert str(family.domain) == r"\theta_k > -1"
    entropy = family.entropy.at({r"\theta_k": "k", "K": 3})
    assert entropy.verdict.status == "proved"
    assert float(entropy) == pytest.approx(stats.dirichlet([2, 3, 4]).entropy())


def test_the_gaussian_family_in_any_dimension():
    family = ExponentialFamily(["x", r"x x^\top"], r"x \in \mathbb{R}^d")
    assert str(family.domain) == r"-\Theta \succ 0"
    assert family.entropy_gradient.verdict.status == "proved"
    assert family.mean.verdict.conditions == ()
    volume = r"\log\det(M - \eta\eta^\top)"
    assert says(family.conjugate, rf"-\frac{{d + d\log(2\pi) + {volume}}}{{2}}") == "proved"


def test_the_divergence_is_the_mean_log_ratio():
    kl = ExponentialFamily("x", "x > 0").kl.at({r"\theta": -1, r"\theta'": -3})
    direct = r"\int_0^\infty e^{-x} \log\frac{e^{-x}}{3 e^{-3x}} \, dx"
    assert says(kl, direct) == "proved"
    assert float(kl) == pytest.approx(2 - log(3))


def test_a_redundant_statistic_is_not_minimal():
    family = ExponentialFamily(["x", "1 - x"], r"x \in \{0, 1\}")
    assert not family.minimal
    with pytest.raises(ChalkproofError, match="not minimal"):
        _ = family.inverse


def test_learning_from_data():
    coin = ExponentialFamily("x", r"x \in \{0, 1\}")
    assert float(coin.mle([1, 1, 1, 0])) == pytest.approx(log(3))
    assert str(coin.posterior([1, 1, 0])) == r"\chi' = \chi + 2, \quad \nu' = \nu + 3"
    with pytest.raises(ChalkproofError, match="no maximum"):
        coin.mle([1, 1])
    with pytest.raises(ChalkproofError, match="observation 2 is outside"):
        coin.mle([1, 2])


def test_a_likelihood_without_a_closed_form_is_maximised_numerically():
    data = [0.5, 1, 2.5, 4]
    estimate = ExponentialFamily([r"\log x", "x"], "x > 0").mle(data)
    shape, _, scale = stats.gamma.fit(data, floc=0)
    assert [*map(float, estimate)] == pytest.approx([shape - 1, -1 / scale])


@pytest.mark.parametrize(
    ("density", "support", "message"),
    [
        (r"\frac{1}{\pi (1 + (x - a)^2)}", REALS, "not an exponential family"),
        (r"\frac{1}{2} e^{-|x - a|}", REALS, "not an exponential family"),
        ("1/a", "0 < x < a", "moves with a parameter"),
        ("e^{-a x}", "x > 0", "not normalised"),
        ("e^{-x}", "x > 0", "no parameter"),
    ],
)
def test_a_density_outside_the_theory_is_refused(density, support, message):
    with pytest.raises(ChalkproofError, match=message):
        ExponentialFamily.from_density(density, support, parameters="a", assume="a > 0")


@pytest.mark.parametrize(
    ("statistic", "support", "base", "message"),
    [
        ("x", REALS, 1, "diverges at every parameter"),
        ("x", "2 < x < 1", 1, "empty"),
        ("y", "x > 0", 1, "no statistic depends"),
        ("x", "x > 0", "-x", "negative"),
        ("x", "x^2 < 1", 1, "gives no variable"),
    ],
)
def test_a_senseless_family_is_refused(statistic, support, base, message):
    with pytest.raises(ChalkproofError, match=message):
        ExponentialFamily(statistic, support, base=base)


def test_values_outside_the_domain_are_refused():
    with pytest.raises(ChalkproofError, match="outside the domain"):
        ExponentialFamily("x", "x > 0").mean.at({r"\theta": 1})


def test_a_fractional_bound_on_a_whole_outcome_is_rounded_inwards():
    family = ExponentialFamily("x", [r"x \in \mathbb{Z}", "0.5 < x < 2.5"])
    assert float(family.partition.at({r"\theta": 0})) == 2


GAUSSIAN = (
    r"(2\pi)^{-d/2} (\det \Sigma)^{-1/2} \exp(-\frac{1}{2} (x - \mu)^\top \Sigma^{-1} (x - \mu))"
)


def test_a_gaussian_on_vectors_is_recognised_and_has_its_entropy():
    sizes = [r"\mu \in \mathbb{R}^d", r"\Sigma \in \mathbb{R}^{d \times d}", r"\Sigma \succ 0"]
    family = ExponentialFamily.from_density(
        GAUSSIAN, r"x \in \mathbb{R}^d", parameters=r"\mu", assume=sizes
    )
    assert str(family.natural) == r"\theta = \Sigma^{-1} \mu"
    rest = r"\frac{d}{2} \log(2\pi) + \frac{1}{2} \log \det \Sigma"
    assert says(family.entropy, rf"\frac{{d}}{{2}} + {rest}") == "proved"
    assert says(family.entropy, rest) == "refuted"


def test_a_dirichlet_of_any_size_is_recognised():
    scale = r"\frac{\Gamma(\sum_{k=1}^K \alpha_k)}{\prod_{k=1}^K \Gamma(\alpha_k)}"
    family = ExponentialFamily.from_density(
        rf"{scale} \prod_{{k=1}}^K x_k^{{\alpha_k - 1}}",
        ["x_k > 0", r"\sum_{k=1}^K x_k = 1"],
        parameters=r"\alpha_k",
        assume=r"\alpha_k > 0",
    )
    assert str(family.natural) == r"\theta_k = \alpha_k - 1"


def test_indicators_that_add_up_to_one_are_not_minimal():
    assert not ExponentialFamily("x_k", [r"x_k \in \{0, 1\}", r"\sum_{k=1}^K x_k = 1"]).minimal
