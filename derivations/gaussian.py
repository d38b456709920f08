"""The Gaussian as the density of greatest entropy, and as an exponential family in d dimensions."""

from symbolic import Derivation, ExponentialFamily, latex

_LINE = r"\int_{-\infty}^\infty"


def derive() -> Derivation:
    d = Derivation("The Gaussian")
    with d.supposing(r"\sigma > 0"):
        _greatest_entropy(d)
    sizes = [r"\Sigma \in \mathbb{R}^{d \times d}", r"x, \mu, \theta \in \mathbb{R}^d"]
    with d.supposing(*sizes, r"\Sigma \succ 0"):
        _many_dimensions(d)
    with d.supposing(r"\sigma > 0"):
        _information(d)
    return d


def _greatest_entropy(d: Derivation) -> None:
    family = ExponentialFamily(["x", "x^2"], r"x \in \mathbb{R}")
    natural = family.inverse.at(
        {r"\eta_1": r"\mu", r"\eta_2": r"\mu^2 + \sigma^2"}, assume=r"\sigma > 0"
    )
    d.heading("The density of greatest entropy")
    d.text(
        r"Fix the mean $\mu$ and the variance $\sigma^2$ of a density on the line. Each constraint"
        r" puts its statistic, $x$ or $x^2$, into the exponent of the maximiser. For"
        r" $\theta_2 < 0$,"
    )
    with d.supposing(r"\theta_2 < 0"):
        d.let(
            rf"A = \log {_LINE} e^{{\theta_1 x + \theta_2 x^2}} \, dx", "the log-partition function"
        )
        d.equals(family.log_partition.term, "complete the square", label="gaussian-log-partition")
        d.remember()
        d.start(r"\frac{\partial A}{\partial \theta_1}")
        d.equals(family.mean[0].term, "the mean of $x$")
        d.start(r"\frac{\partial A}{\partial \theta_2}")
        d.equals(family.mean[1].term, "the mean of $x^2$")
    d.text(r"These must be $\mu$ and $\mu^2 + \sigma^2$, which fixes the parameters.")
    for parameter in natural:
        d.let(parameter.latex(), "")
    d.let(
        r"g(x) = \sqrt{-\frac{\theta_2}{\pi}}"
        r" \exp\left(\theta_1 x + \theta_2 x^2 + \frac{\theta_1^2}{4\theta_2}\right)",
        r"by \eqref{gaussian-log-partition}",
    )
    d.equals(
        r"\frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)",
        "the Gaussian",
        label="gaussian-density",
    ).remember()
    d.text(
        r"It is the maximum. Since $\log g$ is a quadratic, its mean is the same under"
        r" every density $q$ that meets the constraints. Under $g$ itself,"
    )
    d.let(rf"H = -{_LINE} g(x) \log g(x) \, dx", "the entropy")
    d.equals(
        rf"{_LINE} g(x) \left(\frac{{1}}{{2}} \log(2\pi\sigma^2) +"
        rf" \frac{{(x - \mu)^2}}{{2\sigma^2}}\right) dx",
        r"by \eqref{gaussian-density}",
    )
    d.equals(
        r"\frac{1}{2} \log(2\pi e \sigma^2)",
        "only the mass and the variance enter",
        label="gaussian-entropy",
    )
    with d.supposing("u > 0", "v > 0"):
        d.text(r"At any point, write $u$ for the value of $q$ and $v$ for that of $g$. Then")
        d.show(r"-u \log u \le -u \log v + v - u", r"as $\log t \le t - 1$")
        d.text(
            r"Integrate: $v - u$ gives nothing, and the entropy of $q$ is at most"
            r" \eqref{gaussian-entropy}."
        )


def _many_dimensions(d: Derivation) -> None:
    scale = r"(2\pi)^{-d/2}"
    density = (
        rf"{scale} (\det \Sigma)^{{-1/2}}"
        r" \exp\left(-\frac{1}{2} (x - \mu)^\top \Sigma^{-1} (x - \mu)\right)"
    )
    family = ExponentialFamily(
        "x",
        r"x \in \mathbb{R}^d",
        base=rf"{scale} \exp\left(-\frac{{1}}{{2}} x^\top \Sigma^{{-1}} x\right)",
        assume=[r"\Sigma \in \mathbb{R}^{d \times d}", r"\Sigma \succ 0"],
    )
    d.heading("In many dimensions")
    d.text(r"Hold the covariance $\Sigma$ fixed, and let the statistic be the vector $x$ itself.")
    d.let(rf"h(x) = {latex(family.base)}", "the base measure")
    d.let(r"Z = \int_{\mathbb{R}^d} h(x) \, e^{\theta^\top x} \, dx", "the partition function")
    d.equals(family.partition.term, "complete the square").remember()
    d.let(r"A = \log Z", "")
    d.equals(family.log_partition.term, "the log-partition function").remember()
    d.start(r"\nabla_\theta A").equals(family.mean.term, r"the mean, so $\theta = \Sigma^{-1} \mu$")
    d.start(r"\nabla_\theta^2 A")
    d.equals(family.fisher.term, "the Fisher matrix is the covariance", label="gaussian-fisher")
    d.text(r"It is the Hessian of $A$ that is the covariance; $A$ itself is a number.")
    with d.supposing(let=r"\theta = \Sigma^{-1} \mu"):
        d.start(r"h(x) \exp(\theta^\top x - A)").equals(density, "the usual density")


def _information(d: Derivation) -> None:
    with d.supposing(let=[r"\theta = \mu / \sigma^2", r"A = \sigma^2 \theta^2 / 2 + \log \sigma"]):
        d.slip(
            r"\frac{e^{\theta x - A}}{\sqrt{2\pi}}"
            r" = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)",
            "leaving the quadratic term out of the base measure, here in one dimension",
        )
    d.heading("Information about what?")
    d.text(
        r"In one dimension $\theta = \mu / \sigma^2$, and by \eqref{gaussian-fisher} an"
        r" observation holds"
    )
    d.let(
        r"G = \frac{d^2}{d\theta^2} \left(\frac{\sigma^2 \theta^2}{2}\right)",
        r"information about $\theta$",
    )
    d.compute("which grows with the variance").remember()
    d.let(r"F = \left(\frac{d}{d\mu} \frac{\mu}{\sigma^2}\right)^2 G", r"information about $\mu$")
    d.equals(r"\frac{1}{\sigma^2}", "which falls with it")
    d.slip(
        r"\frac{dG}{d\sigma} < 0",
        r"reading $G = \Sigma$ to say that more variance means less information",
    )
