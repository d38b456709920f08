"""Boltzmann's weights from a mean energy; two levels, free energy and Landauer's bound."""

from random import Random

from symbolic import Derivation, Plot, maximize


def derive(gap: float = 1, beta: float = 1, kelvin: int = 300) -> Derivation:
    d = Derivation("The Boltzmann distribution", assume=r"n \in \mathbb{N}")

    d.heading("Greatest entropy at a given mean energy")
    d.text("A system has $n$ states with energies $E_i$, and we know only its mean energy $U$.")
    best = maximize(
        r"-\sum_{i=1}^n p_i \log p_i",
        over="p_i",
        subject_to=[r"\sum_{i=1}^n p_i = 1", r"\sum_{i=1}^n p_i E_i = U"],
        multipliers=[r"\alpha", r"\beta"],
    )
    d.include(best.derivation)

    d.heading("Free energy")
    with d.supposing(r"\beta > 0", "k > 0"):
        d.text(r"The multiplier $\beta$ is the coldness: it defines the temperature.")
        d.let(r"T = \frac{1}{k \beta}", "with Boltzmann's constant $k$")
        d.let(r"Z = \sum_{j=1}^n e^{-\beta E_j}", "the partition function")
        d.let(r"p_i = \frac{e^{-\beta E_i}}{Z}", "the Boltzmann weights", label="boltzmann-weights")
        d.let(r"U = \sum_{i=1}^n p_i E_i", "the mean energy")
        d.equals(r"-\frac{\partial}{\partial \beta} \log Z", "each exponent brings down its energy")
        d.let(r"S = -k \sum_{i=1}^n p_i \log p_i", "the entropy, in the physicist's units")
        d.equals(r"k \sum_{i=1}^n p_i (\beta E_i + \log Z)", r"by \eqref{boltzmann-weights}")
        d.equals(r"k \beta U + k \log Z", "the $p_i$ add up to 1", label="boltzmann-entropy")
        d.let("F = U - T S", "Helmholtz's free energy")
        d.equals(r"U - k T \beta U - k T \log Z", r"by \eqref{boltzmann-entropy}")
        d.equals(r"-k T \log Z", r"as $k T \beta = 1$")
        d.show(r"\frac{S}{k} = \beta (U - F)", "the same relation, in nats")

    d.heading("Two levels")
    with d.supposing(r"\varepsilon > 0"):
        d.text(r"Let the ground state have energy 0, and the excited state $\varepsilon$.")
        d.let(r"Z = 1 + e^{-\beta \varepsilon}", "the partition function")
        d.let(r"p_0 = \frac{1}{Z}", "the ground state")
        d.let(r"p_1 = \frac{e^{-\beta \varepsilon}}{Z}", "the excited state")
        d.equals(
            r"\frac{1}{1 + e^{\beta \varepsilon}}", r"multiply through by $e^{\beta \varepsilon}$"
        )
        d.start(r"\log \frac{p_1}{p_0}").simplify("a coin with these log-odds")
        d.start(r"\lim_{\beta \to 0} p_1").compute("hot: the levels share equally")
        d.start(r"\lim_{\beta \to \infty} p_1").compute("cold: only the ground state is left")
        with d.supposing(let=[rf"\varepsilon = {gap}", rf"\beta = {beta}"]):
            d.text(rf"At $\varepsilon = {gap}$ and $\beta = {beta}$ the occupations are")
            d.start("p_0").approximate("the ground state", figures=3)
            d.start("p_1").approximate("the excited state", figures=3)
        plot, colds = Plot(r"$\beta$", "occupation"), [k / (20 * gap) for k in range(121)]
        for name, label in (("p_0", "ground state"), ("p_1", "excited state")):
            occupation = d.function(name, r"\beta", r"\varepsilon")
            plot.line(colds, [occupation(cold, gap) for cold in colds], label)
            plot.points([beta], [occupation(beta, gap)], label)
        d.figure(rf"Two levels a gap $\varepsilon = {gap}$ apart, from hot to cold.", plot)

    d.heading("Landauer's bound")
    d.assume("k > 0", "T > 0")
    d.text(
        "A bit is two states of equal energy, and erasing it leaves one. By the second law, the"
        " work done at temperature $T$ is at least the rise in free energy."
    )
    d.let(r"F(n) = -k T \log \sum_{i=1}^n e^{-E / (k T)}", "$n$ states of energy $E$")
    d.equals(r"E - k T \log n", "equal terms").remember()
    d.let("W = F(1) - F(2)", "the least work")
    d.equals(r"k T \log 2", "the energy cancels").remember()
    with d.supposing(let=[r"k = 1.380649 \times 10^{-23}", f"T = {kelvin}"]):
        d.start("W").approximate(f"joules, at {kelvin} kelvin", figures=3)
    return d


def vary(random: Random) -> dict[str, float]:
    return {
        "gap": random.choice([0.5, 1, 2]),
        "beta": random.choice([0.25, 0.5, 1.5, 2]),
        "kelvin": random.choice([4, 77, 273, 310]),
    }
