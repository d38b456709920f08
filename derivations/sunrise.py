"""Laplace's sunrise problem: the rule of succession, and what each new day teaches."""

from symbolic import Derivation, Plot, Slider


def derive(days: int = 1826213) -> Derivation:
    d = Derivation("Will the sun rise tomorrow?", assume=[r"n \in \mathbb{N}_0", r"0 < \theta < 1"])

    d.heading("The rule of succession")
    d.text(
        r"The sun rises each day with an unknown probability $\theta$. Knowing nothing of it, we"
        r" take a uniform prior. Then we see $n$ sunrises in a row, with likelihood $\theta^n$."
    )
    d.let(r"p_n(\theta) = \frac{\theta^n}{\int_0^1 t^n \, dt}", "Bayes' rule")
    d.compute("integrate", label="sunrise-posterior").remember()
    d.let(r"P_n = \int_0^1 \theta \, p_n(\theta) \, d\theta", "the chance of one more")
    d.substitute(r"by \eqref{sunrise-posterior}")
    d.compute("the rule of succession", label="sunrise-succession").remember()
    with d.supposing(let=f"n = {days}"):
        d.text(f"Laplace counted $n = {days}$ days of history. His odds on tomorrow were")
        d.start(r"\frac{P_n}{1 - P_n}").simplify("to one")

    d.heading("What each day teaches")
    d.let(r"H_n = -\int_0^1 p_n(\theta) \log p_n(\theta) \, d\theta", "the entropy of the belief")
    d.substitute(r"by \eqref{sunrise-posterior}")
    d.compute("integrate by parts", label="sunrise-entropy").remember()
    d.assume(r"n \ge 1")
    d.let(r"I_n = H_{n-1} - H_n", "the information gained on day $n$")
    d.substitute(r"by \eqref{sunrise-entropy}")
    d.equals(r"\log\left(1 + \frac{1}{n}\right) - \frac{1}{n(n+1)}", "collect terms").remember()
    d.leading_term("n", "for large $n$")
    belief, rates = d.function(r"p_n(\theta)", r"\theta", "n"), [k / 100 for k in range(101)]
    entropy, gain, counts = d.function("H_n", "n"), d.function("I_n", "n"), range(21)
    beliefs, learning = Plot(r"$\theta$", r"$p_n(\theta)$"), Plot("sunrises $n$", "nats")
    learning.line(counts, map(entropy, counts), "entropy $H_n$")
    learning.line(counts[1:], map(gain, counts[1:]), "gain $I_n$")
    for n in counts:
        beliefs.line(rates, [belief(rate, n) for rate in rates], frame=n)
        learning.points([n], [entropy(n)], "entropy $H_n$", frame=n)
    d.figure(
        "The belief after $n$ sunrises, its entropy, and the gain of each day.",
        beliefs,
        learning,
        slider=Slider("sunrises", counts, start=5),
    )
    return d
