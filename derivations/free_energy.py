"""Variational free energy: minus the ELBO, and least at the posterior."""

from random import Random

from symbolic import Derivation, Plot, minimize


def derive(first: float = 0.3, second: float = 0.1) -> Derivation:
    d = Derivation("Variational free energy", assume=r"n \in \mathbb{N}")

    d.heading("Inference as thermodynamics")
    with d.supposing("w_i > 0", "q_i > 0", r"\sum_{i=1}^n q_i = 1"):
        d.text(
            "A hidden cause has $n$ values. Let $w_i$ be the joint probability of value $i$ and"
            " the data, and $q_i$ any distribution that we try in place of the posterior."
        )
        d.let(r"Z = \sum_{j=1}^n w_j", "the evidence: the probability of the data")
        d.let(r"p_i = \frac{w_i}{Z}", "the posterior", label="free-energy-posterior")
        d.text(r"Give value $i$ the energy $-\log w_i$, at temperature 1.")
        d.let(r"U = -\sum_{i=1}^n q_i \log w_i", "the mean energy")
        d.let(r"S = -\sum_{i=1}^n q_i \log q_i", "the entropy")
        d.let("F = U - S", "the variational free energy")
        d.equals(r"\sum_{i=1}^n q_i \log \frac{q_i}{w_i}", "join the sums")
        d.equals(
            r"\sum_{i=1}^n q_i \log \frac{q_i}{p_i} - \log Z", r"by \eqref{free-energy-posterior}"
        )
        d.step(r"\ge", r"-\log Z", "Gibbs' inequality", label="free-energy-bound")

        d.heading("The evidence lower bound")
        d.let(r"\mathrm{ELBO} = \sum_{i=1}^n q_i \log \frac{w_i}{q_i}", "as statisticians write it")
        d.equals("-F", "turn the fraction over")
        d.step(r"\le", r"\log Z", r"by \eqref{free-energy-bound}")
        d.slip(r"F = \mathrm{ELBO}", "losing the sign, though one is minimised and one maximised")

    d.heading("The bound is reached")
    best = minimize(
        r"\sum_{i=1}^n q_i \log \frac{q_i}{w_i}",
        over="q_i",
        subject_to=r"\sum_{i=1}^n q_i = 1",
        assume="w_i > 0",
    )
    d.include(best.derivation)

    d.heading("Two causes")
    d.text(f"Let $w_1 = {first}$ and $w_2 = {second}$, and give the first cause the weight $q$.")
    d.assume("0 < q < 1")
    d.let(
        rf"F(q) = q \log \frac{{q}}{{{first}}} + (1 - q) \log \frac{{1 - q}}{{{second}}}",
        "the free energy",
    )
    d.let(rf"p = \frac{{{first}}}{{{first} + {second}}}", "Bayes' rule").simplify("the posterior")
    d.start("F(p)").equals(rf"-\log({first} + {second})", "minus the log-evidence")
    d.approximate("nats")
    d.start(r"F\left(\frac{1}{2}\right)").approximate("an even guess")
    energy, posterior = d.function("F(q)", "q"), d.function("p")()
    weights = [k / 100 for k in range(1, 100)]
    plot = Plot("$q$", "nats").line(weights, map(energy, weights), "$F(q)$")
    plot.dashes([0, 1], [energy(posterior)] * 2, r"$-\log Z$")
    plot.points([posterior], [energy(posterior)], "$F(q)$")
    return d.figure("The free energy touches its bound at the posterior.", plot)


def vary(random: Random) -> dict[str, float]:
    first, second = (k / 20 for k in random.sample(range(1, 10), 2))
    return {"first": first, "second": second}
