"""Any exponential family: cumulants, Fisher information, Cramér–Rao, entropy and the two charts."""

from symbolic import Derivation, ExponentialFamily

_SUM = r"\sum_{i=1}^n"
_RANGE = r"\{1, \ldots, m\}"


def derive() -> Derivation:
    d = Derivation("Exponential families", assume=[r"n \in \mathbb{N}", "h_i > 0"])
    with d.supposing(rf"k \in {_RANGE}", rf"l \in {_RANGE}"):
        _moments_and_entropy(d)
    with d.supposing():
        _one_parameter(d)
    with d.supposing():
        _two_charts(d)
    return d


def _moments_and_entropy(d: Derivation) -> None:
    exponent = r"\sum_{j=1}^m \theta_j T_{ij}"
    d.heading("Moments are derivatives")
    d.text(
        r"Outcome $i$ has a base weight $h_i$ and $m$ statistics $T_{ij}$. We sum over $n$"
        r" outcomes; with integrals in place of the sums, nothing changes."
    )
    d.let(rf"A = \log {_SUM} h_i \exp\left({exponent}\right)", "the log-partition function")
    d.let(rf"p_i = h_i \exp\left({exponent} - A\right)", "the family", label="family-density")
    d.start(rf"{_SUM} p_i").equals(1, "which is what $A$ is for")
    d.let(r"\eta_k = \frac{\partial A}{\partial \theta_k}", "the mean parameter")
    d.equals(rf"{_SUM} p_i T_{{ik}}", "the chain rule", label="family-mean").remember()
    with d.supposing(r"i \in \{1, \ldots, n\}"):
        d.show(
            r"\frac{\partial \log p_i}{\partial \theta_k} = T_{ik} - \eta_k",
            "the score",
            label="family-score",
        )
    d.let(r"G_{kl} = \frac{\partial \eta_k}{\partial \theta_l}", "the Hessian of $A$")
    d.equals(rf"{_SUM} p_i T_{{ik}} (T_{{il}} - \eta_l)", r"by \eqref{family-score}")
    d.equals(
        rf"{_SUM} p_i (T_{{ik}} - \eta_k)(T_{{il}} - \eta_l)",
        "the score has mean zero",
        label="family-fisher",
    )
    d.text(
        r"So $G$ is at once the covariance of the statistic and that of the score, which is"
        r" the Fisher information. A covariance is positive semidefinite, so $A$ is convex. It is"
        r" definite, and a metric, when no combination of the statistics is constant: when the"
        r" family is minimal."
    )

    d.heading("The entropy")
    d.let(rf"H = -{_SUM} p_i \log \frac{{p_i}}{{h_i}}", "relative to the base measure")
    d.equals(rf"{_SUM} p_i \left(A - {exponent}\right)", r"by \eqref{family-density}")
    d.equals(r"A - \sum_{j=1}^m \theta_j \eta_j", r"by \eqref{family-mean}", label="family-entropy")
    d.remember()
    d.start(rf"-{_SUM} p_i \log p_i")
    d.equals(rf"H - {_SUM} p_i \log h_i", "Shannon's entropy has one more term")
    d.start(r"\frac{\partial H}{\partial \theta_k}")
    d.equals(r"\eta_k - \eta_k - \sum_{j=1}^m \theta_j G_{jk}", "the product rule")
    d.equals(
        r"-\sum_{j=1}^m \theta_j G_{jk}",
        r"the gradient is $-G \theta$",
        label="family-entropy-gradient",
    )


def _one_parameter(d: Derivation) -> None:
    d.heading("Higher cumulants")
    d.text("From here on, one statistic is enough.")
    d.let(rf"A(\theta) = \log {_SUM} h_i e^{{\theta T_i}}", "the log-partition function")
    d.let(r"p_i = h_i e^{\theta T_i - A(\theta)}", "the family")
    d.let(rf"\eta = {_SUM} p_i T_i", "the mean")
    d.let(rf"G = {_SUM} p_i (T_i - \eta)^2", "the variance")
    d.start(rf"\log {_SUM} p_i e^{{s T_i}}")
    d.equals(r"A(\theta + s) - A(\theta)", "the cumulant generating function")
    d.text("So each derivative of $A$ is a cumulant. The third is")
    d.start(r"\frac{d^3 A(\theta)}{d\theta^3}")
    d.equals(rf"{_SUM} p_i (T_i - \eta)^3", "the skewness times $G^{3/2}$")

    d.heading("Sufficiency, and the Cramér–Rao bound")
    d.text(
        r"If outcome $i$ is seen $N_i$ times, $\theta$ meets the data only through the sum of $T$."
    )
    d.start(rf"{_SUM} N_i \log \frac{{p_i}}{{h_i}}")
    d.equals(rf"\theta {_SUM} N_i T_i - A(\theta) {_SUM} N_i", "the log likelihood")
    d.let(rf"U = {_SUM} p_i u_i", "the mean of any estimate $u_i$")
    d.start(r"\left(\frac{dU}{d\theta}\right)^2")
    d.equals(rf"\left({_SUM} p_i (u_i - U)(T_i - \eta)\right)^2", "its covariance with the score")
    d.step(r"\le", rf"G {_SUM} p_i (u_i - U)^2", "Cauchy–Schwarz", label="family-cramer-rao")
    d.text(
        r"An unbiased estimate of $\theta$ makes the left side $1$, so its variance is at"
        r" least $1/G$."
    )


def _two_charts(d: Derivation) -> None:
    poisson = ExponentialFamily("x", r"x \in \mathbb{N}_0", base="1/x!")
    d.heading("Two charts")
    d.text(
        r"A member of a minimal family is fixed by $\theta$, in which $\log p$ is affine up to"
        r" $A$, and just as well by $\eta$, in which constraints on moments are. The convex"
        r" conjugate $A^*$ leads back from $\eta$ to $\theta$. Take the Poisson family."
    )
    with d.supposing():
        d.let(r"A = \log \sum_{x=0}^\infty \frac{e^{\theta x}}{x!}", "the log-partition function")
        d.equals(poisson.log_partition.term, "the exponential series").remember()
        d.start(r"\frac{dA}{d\theta}").equals(poisson.mean.term, r"which is $\eta$")
        d.start(r"\frac{d^2 A}{d\theta^2}")
        d.equals(poisson.fisher.term, r"the metric in the chart $\theta$")
    d.assume(r"\eta > 0")
    d.let(poisson.inverse.latex(), "the change of chart")
    d.let(r"A^* = \theta \eta - e^\theta", r"minus the entropy \eqref{family-entropy}")
    d.equals(poisson.conjugate.term, "substitute").remember()
    d.start(r"\frac{dA^*}{d\eta}").compute(r"which is $\theta$")
    d.start(r"\frac{d^2 A^*}{d\eta^2}").compute(r"the metric in the chart $\eta$")
    d.equals(r"\frac{1}{e^\theta}", "the inverse of the other")
