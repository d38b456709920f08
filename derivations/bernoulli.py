"""The coin as an exponential family: the logit, A, η, and H = A - θη as the binary entropy."""

from random import Random

from symbolic import Derivation, ExponentialFamily, latex


def derive(heads: int = 3, tosses: int = 10) -> Derivation:
    coin = ExponentialFamily.from_density(
        "p^x (1 - p)^{1 - x}", r"x \in \{0, 1\}", parameters="p", assume="0 < p < 1"
    )
    logit = rf"\theta = {latex(coin.natural.term)}"
    d = Derivation("The Bernoulli family", assume="0 < p < 1")

    d.heading("The natural parameter")
    d.text(r"A coin shows $x = 1$ with probability $p$ and $x = 0$ otherwise.")
    with d.supposing(r"x \in \{0, 1\}"):
        d.start("p^x (1 - p)^{1 - x}")
        d.equals(r"\exp\left(x \log p + (1 - x) \log(1 - p)\right)", "take logarithms")
        d.equals(r"\exp\left(x \log\frac{p}{1 - p} + \log(1 - p)\right)", "collect $x$")
    d.text(r"The statistic is $x$, and its coefficient $\theta$ is the log odds, or logit.")
    d.let(r"A = \log \sum_{x=0}^1 e^{\theta x}", "the log-partition function")
    d.equals(coin.log_partition.term, "two terms", label="bernoulli-log-partition").remember()
    d.let(r"\eta = \frac{dA}{d\theta}", "the mean of $x$")
    d.equals(coin.mean.term, "the logistic function", label="bernoulli-mean").remember()
    d.let(r"G = \frac{d\eta}{d\theta}", "the Fisher information")
    d.equals(coin.fisher.term, "the quotient rule")
    d.equals(r"\eta \, (1 - \eta)", "the variance of $x$")

    d.heading("The entropy")
    with d.supposing(let=logit):
        d.text(f"Put ${logit}$, and the formulas return to the coin that we began with.")
        d.start("A")
        d.equals(coin.log_partition.at(coin.natural).term, r"by \eqref{bernoulli-log-partition}")
        d.start(r"\eta").equals(coin.mean.at(coin.natural).term, r"by \eqref{bernoulli-mean}")
        d.let(r"H = A - \theta \eta", "true of any family with a flat base measure")
        d.equals(r"-\log(1 - p) - p \log\frac{p}{1 - p}", "substitute")
        d.equals(
            coin.entropy.at(coin.natural).term, "the binary entropy", label="bernoulli-entropy"
        )
        d.text(r"So $A$ is the convex conjugate of minus the entropy, and not of the entropy:")
        d.show(r"A = \theta p - (-H)", "the Legendre transform of $-H$")
    with d.supposing(let=rf"p = \frac{{{heads}}}{{{tosses}}}"):
        d.text(f"A coin that shows {heads} heads in {tosses} tosses is best fitted by")
        estimate = coin.mle([1] * heads + [0] * (tosses - heads))
        d.start(coin.natural.term).equals(estimate.term, "the natural parameter")
        d.start(coin.entropy.at(coin.natural).term).approximate("its entropy, in nats")

    d.heading("A two-level system")
    with d.supposing(let=r"\theta = -\beta \varepsilon"):
        d.text(r"Energies $0$ and $\varepsilon$ make a coin with $\theta = -\beta \varepsilon$.")
        d.start(r"\eta").equals(
            r"\frac{e^{-\beta\varepsilon}}{1 + e^{-\beta\varepsilon}}",
            "Boltzmann's weight for the upper level",
        )
    return d


def vary(random: Random) -> dict[str, int]:
    tosses = random.choice([5, 8, 10, 12, 20])
    return {"heads": random.randrange(1, (tosses + 1) // 2), "tosses": tosses}
