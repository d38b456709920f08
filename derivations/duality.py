"""Maximum entropy and maximum likelihood are dual: one identity gives both bounds and the gap."""

from fractions import Fraction
from random import Random

from symbolic import Derivation, Plot, fit

Counts = tuple[int, ...]


def derive(counts: Counts = (3, 9, 14, 4)) -> Derivation:
    if len(counts) < 2 or min(counts) < 1:
        raise ValueError(f"counts is {counts}, but needs two or more states, each seen")
    d = Derivation("Maximum entropy and maximum likelihood", assume=r"n, m \in \mathbb{N}")
    for part in (_theory, lambda d: _example(d, counts), lambda d: _boundary(d, len(counts))):
        with d.supposing():
            part(d)
    return d


def _theory(d: Derivation) -> None:
    score = r"\sum_{k=1}^m \theta_k T_{ik}"
    d.heading("The Gibbs variational identity")
    with d.supposing("p_i > 0", "q_i > 0", r"\sum_{i=1}^n p_i = 1", r"\sum_{i=1}^n q_i = 1"):
        d.text("For any two distributions, with equality only if every $p_i = q_i$,")
        d.start(r"\sum_{i=1}^n p_i \log \frac{p_i}{q_i}")
        d.step(r"\ge", r"\sum_{i=1}^n (p_i - q_i)", r"as $\log x \le x - 1$")
        d.equals("0", "Gibbs' inequality", label="duality-gibbs")
    d.text("Now let statistic $k$ take the value $T_{ik}$ in state $i$, of $n$ states.")
    d.let(rf"A = \log \sum_{{i=1}}^n \exp\left({score}\right)", "the log-partition function")
    d.let(rf"q_i = \exp\left({score} - A\right)", "the exponential family", label="duality-q")
    d.text("Take any distribution $p_i$ on the states.")
    d.assume("p_i > 0", r"\sum_{i=1}^n p_i = 1")
    d.let(r"H = -\sum_{i=1}^n p_i \log p_i", "its entropy")
    d.let(r"\mu_k = \sum_{i=1}^n p_i T_{ik}", "its means")
    d.let(r"D = \sum_{i=1}^n p_i \log \frac{p_i}{q_i}", "its divergence from the family")
    d.equals(rf"-H - \sum_{{i=1}}^n p_i \left({score} - A\right)", r"by \eqref{duality-q}")
    d.equals(r"A - H - \sum_{k=1}^m \theta_k \mu_k", "swap the sums", label="duality-identity")
    d.start(r"\sum_{i=1}^n q_i").equals("1", r"so \eqref{duality-gibbs} applies, and $D \ge 0$")
    d.assume(r"D \ge 0")  # an instance of the inequality proved above
    d.show(
        r"H + \sum_{k=1}^m \theta_k \mu_k \le A", "so $A$ is the greatest value of the left side"
    )
    d.text(
        "Maximising first over the distributions with given means, and then over the means, shows"
        " that $A$ is the convex conjugate of minus the greatest entropy."
    )

    d.heading("The dual function is minus the log-likelihood")
    d.text("In the data, state $i$ has frequency $r_i$.")
    d.assume("r_i > 0", r"\sum_{i=1}^n r_i = 1")
    d.let(r"t_k = \sum_{i=1}^n r_i T_{ik}", "the sample means")
    d.let(r"\ell = \sum_{i=1}^n r_i \log q_i", "the mean log-likelihood")
    d.equals(r"\sum_{k=1}^m \theta_k t_k - A", "the data enter only by their means")
    d.text(
        r"The primal problem is to maximise $H$ subject to $\mu_k = t_k$. The frequencies are"
        " feasible and the feasible set is compact, so it has a solution."
    )
    d.let(r"\mathcal{L} = H + \sum_{k=1}^m \theta_k (\mu_k - t_k)", "its Lagrangian")
    d.equals(r"-\ell - D", r"by \eqref{duality-identity}")
    d.step(r"\le", r"-\ell", "the dual function, reached at $p_i = q_i$")

    d.heading("Weak duality")
    with d.supposing():
        d.require(r"\mu_k = t_k", "a feasible distribution")
        d.start("H").equals(r"-\ell - D", "the gap is the divergence", label="duality-gap")
        d.step(r"\le", r"-\ell", r"for every $\theta_k$")
    d.show(
        r"-\ell = -\sum_{i=1}^n r_i \log r_i + \sum_{i=1}^n r_i \log \frac{r_i}{q_i}",
        "the case $p_i = r_i$",
    )
    d.text("So the greatest likelihood is the least divergence of the data from the family.")

    d.heading("Strong duality")
    d.let(r"\eta_k = \sum_{i=1}^n q_i T_{ik}", "the model's means")
    d.show(r"\frac{\partial \ell}{\partial \theta_j} = t_j - \eta_j", "the score")
    d.show(
        r"\frac{\partial \eta_j}{\partial \theta_l}"
        r" = \sum_{i=1}^n q_i (T_{ij} - \eta_j)(T_{il} - \eta_l)",
        "a covariance",
    )
    d.text(
        r"So $\ell$ is concave, and is greatest just where the model's means are the sample's."
        r" Suppose that they are at $\hat{\theta}_k$."
    )
    fitted = score.replace(r"\theta", r"\hat{\theta}")
    d.let(rf"\hat{{A}} = \log \sum_{{i=1}}^n \exp\left({fitted}\right)", "$A$ at the fit")
    d.let(rf"\hat{{q}}_i = \exp\left({fitted} - \hat{{A}}\right)", "the fitted distribution")
    d.require(r"\sum_{i=1}^n \hat{q}_i T_{ik} = t_k", "so it is feasible", label="duality-fit")
    d.let(r"\hat{\ell} = \sum_{k=1}^m \hat{\theta}_k t_k - \hat{A}", "the greatest likelihood")
    d.start(r"-\sum_{i=1}^n \hat{q}_i \log \hat{q}_i")
    d.equals(r"-\hat{\ell}", r"by \eqref{duality-fit}")
    d.text(
        r"The gap in \eqref{duality-gap} has closed, and it is positive for any other feasible"
        " distribution. So the fit is the only solution of the primal problem."
    )

    d.heading("Pythagoras")
    d.start(r"\sum_{i=1}^n \hat{q}_i \log \frac{\hat{q}_i}{q_i}")
    d.equals(r"\hat{\ell} - \ell", r"by \eqref{duality-fit}", label="duality-ratio")
    d.text("Hence the fit is the foot of a perpendicular from the data to the family:")
    d.start(r"\sum_{i=1}^n r_i \log \frac{r_i}{q_i}")
    d.equals(
        r"\sum_{i=1}^n r_i \log \frac{r_i}{\hat{q}_i} + \hat{\ell} - \ell", "split the logarithm"
    )
    d.equals(
        r"\sum_{i=1}^n r_i \log \frac{r_i}{\hat{q}_i}"
        r" + \sum_{i=1}^n \hat{q}_i \log \frac{\hat{q}_i}{q_i}",
        r"by \eqref{duality-ratio}",
    )


def _example(d: Derivation, counts: Counts) -> None:
    states, size, top = range(len(counts)), sum(counts), len(counts) - 1
    shares = [rf"\frac{{{count}}}{{{size}}}" for count in counts]
    d.heading(f"An example on the numbers 0 to {top}")
    d.text(f"The statistic is $x$ itself, and the counts are {', '.join(map(str, counts))}.")
    total = " + ".join(rf"{x} \cdot {count}" for x, count in enumerate(counts))
    d.let(rf"t = \frac{{{total}}}{{{size}}}", "the sample mean").simplify("add up")
    d.approximate("to three figures", figures=3)
    d.let(rf"A(\theta) = \log \sum_{{x=0}}^{{{top}}} e^{{\theta x}}", "the log-partition function")
    d.let(r"g(\theta) = A(\theta) - \theta t", "the dual function")
    d.let(r"N(\theta) = \theta + \frac{t - A'(\theta)}{A''(\theta)}", "Newton's step")
    d.start("N(0)").compute("one step from the uniform distribution")
    best = fit.maxent(states, Fraction(sum(x * counts[x] for x in states), size)).theta[0]
    d.let(rf"\hat{{\theta}} = {best:.8f}", "where the steps settle")
    d.start(r"A'(\hat{\theta})").approximate("the sample mean again", figures=3)
    d.start(r"g(\hat{\theta})").approximate("the entropy of the fit")
    d.let("H = " + "".join(rf"-{share} \log {share}" for share in shares), "that of the sample")
    d.approximate("less, though the mean is the same")
    d.start(r"g(\hat{\theta}) - H").approximate("the divergence from the fit", figures=3)

    g, mean = d.function(r"g(\theta)", r"\theta"), d.function(r"A'(\theta)", r"\theta")
    bound = d.function(r"A(\theta) - \theta \mu", r"\theta", r"\mu")
    chance = d.function(r"e^{\hat{\theta} x - A(\hat{\theta})}", "x")
    near, far = [best + k / 20 for k in range(-25, 26)], [k / 6 for k in range(-42, 43)]
    dual = Plot(r"$\theta$", "nats", title="The dual function")
    dual.line(near, map(g, near), r"$g(\theta)$").points([best], [g(best)], r"$g(\theta)$")
    dual.dashes([near[0], near[-1]], [d.function("H")()] * 2, "sample's entropy")
    primal = Plot("mean", "nats", title="The greatest entropy")
    for theta in (-1.5, -1, -0.5, 0.5, 1, 1.5):
        primal.guide([0, top], [bound(theta, 0), bound(theta, top)])
    primal.line(map(mean, far), [bound(theta, mean(theta)) for theta in far])
    primal.dashes([0, top], [bound(best, 0), bound(best, top)], r"line of $\hat{\theta}$")
    primal.points([mean(best)], [g(best)])
    both = Plot("$x$", "probability", title="The same mean").bars(
        states, map(chance, states), "fit"
    )
    both.bars(states, [count / size for count in counts], "sample")
    d.figure(
        "The least of the dual function is the greatest entropy at the sample mean, which is the"
        r" lower envelope of the lines $A(\theta) - \theta \mu$.",
        dual,
        primal,
        both,
    )


def _boundary(d: Derivation, states: int) -> None:
    d.heading("On the boundary")
    d.text(
        "Every member of the family gives each state some weight, so its mean is strictly inside"
        " the range. If every observation is 0, the only feasible distribution is certain of 0"
        " and has no entropy, but no member of the family matches it."
    )
    d.let(
        rf"q(x) = \frac{{e^{{\theta x}}}}{{\sum_{{y=0}}^{{{states - 1}}} e^{{\theta y}}}}",
        "the family",
    )
    d.let(r"\ell = \log q(0)", "the log-likelihood")
    powers = " + ".join(["1", r"e^\theta", *(rf"e^{{{x} \theta}}" for x in range(2, states))])
    d.equals(rf"-\log({powers})", "write out the sum").step("<", "0", r"for every $\theta$")
    d.start(r"\lim_{\theta \to -\infty} \ell").compute("the primal value, never attained")
    d.start(r"\lim_{\theta \to -\infty} q(0)").compute("all the weight goes to 0")


def vary(random: Random) -> dict[str, Counts]:
    return {"counts": tuple(random.sample(range(1, 15), random.choice([3, 4])))}
