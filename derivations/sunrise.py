"""Laplace's sunrise problem: the rule of succession, and what each new day teaches."""

from random import Random

from symbolic import Derivation, Plot, Slider

LAPLACE = 1_826_213  # days


def derive(days: int = LAPLACE) -> Derivation:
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
    d.step("<", "1", "unlike the raw frequency $n/n$")
    d.start(r"\lim_{n \to \infty} P_n").compute("certainty, but only in the limit")
    d.text("It is as if we had added one sunrise and one failure to the record.")
    d.let(r"O_n = \frac{P_n}{1 - P_n}", "the odds on tomorrow").simplify("even at first").remember()
    with d.supposing(let=f"n = {days}"):
        aside = ", which is Laplace's five thousand years" if days == LAPLACE else ""
        d.text(f"After {days:,} sunrises{aside}, the odds are")
        d.start("O_n").simplify("to one")

    d.heading("One day at a time")
    with d.supposing("a > 0", "b > 0", r"k \in \mathbb{N}"):
        d.let(
            r"f(\theta, a, b) = \frac{\theta^{a-1} (1 - \theta)^{b-1}}{\mathrm{B}(a, b)}",
            "the Beta density",
        )
        d.show(r"p_n(\theta) = f(\theta, n + 1, 1)", "our belief is one of these")
        d.text(r"A sunrise multiplies the belief by $\theta$, and we normalise again.")
        d.start(r"\frac{\theta f(\theta, a, b)}{\int_0^1 t \, f(t, a, b) \, dt}")
        d.equals(r"\frac{a + b}{a} \, \theta f(\theta, a, b)", "the integral is the mean")
        d.equals(r"f(\theta, a + 1, b)", "so it adds 1 to $a$")
        d.start(r"\frac{\theta^k p_n(\theta)}{\int_0^1 t^k p_n(t) \, dt}")
        d.equals(r"p_{n+k}(\theta)", "$k$ days at once come to the same")

    d.heading("What each day teaches")
    d.let(r"H_n = -\int_0^1 p_n(\theta) \log p_n(\theta) \, d\theta", "the entropy of the belief")
    d.substitute(r"by \eqref{sunrise-posterior}")
    d.equals(
        r"-(n+1) \log(n+1) \int_0^1 \theta^n \, d\theta"
        r" - n (n+1) \int_0^1 \theta^n \log \theta \, d\theta",
        "split the logarithm",
    )
    d.compute("integrate, the second by parts", label="sunrise-entropy").remember()
    d.start("H_0").simplify("the uniform prior")
    d.start(r"\lim_{n \to \infty} (H_n + \log n)").compute(r"so $H_n$ falls like $1 - \log n$")
    d.assume(r"n \ge 1")
    d.let(r"I_n = H_{n-1} - H_n", "the information gained on day $n$")
    d.substitute(r"by \eqref{sunrise-entropy}")
    d.equals(r"\log\left(1 + \frac{1}{n}\right) - \frac{1}{n(n+1)}", "collect terms").remember()
    d.step(">", "0", "so the entropy falls every day")
    d.start("I_1").simplify("the first day").approximate("nats", figures=3)
    d.start("I_2").simplify("the second day").approximate("more than the first", figures=3)
    with d.supposing(r"n \ge 2"):
        d.show("I_{n+1} < I_n", "from the second day on, each teaches less")
    d.start("I_n").leading_term("n", "for large $n$")
    with d.supposing(r"n \to \infty"):
        d.slip(r"I_n \sim \frac{1}{2n^2}", "taking the second fraction to cancel the leading term")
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

    d.heading("How uncertain is tomorrow?")
    d.text(r"$H_n$ is our doubt about $\theta$. Our doubt about the next sunrise is a coin's:")
    d.let(r"h_n = -P_n \log P_n - (1 - P_n) \log(1 - P_n)", "the predictive entropy")
    d.equals(r"\log(n+2) - \frac{n+1}{n+2} \log(n+1)", r"by \eqref{sunrise-succession}")
    d.start("h_0").simplify("one bit, before the first sunrise")
    d.show("h_n < h_{n-1}", "it falls every day")
    d.start(r"\lim_{n \to \infty} h_n").compute("and vanishes")
    with d.supposing(let=f"n = {days}"):
        d.text(f"After {days:,} sunrises, in nats:")
        for name, meaning in (
            ("H_n", "the belief"),
            ("I_n", "that day's gain"),
            ("h_n", "tomorrow"),
        ):
            d.start(name).approximate(meaning)
    return d


def vary(random: Random) -> dict[str, int]:
    return {"days": random.choice([7, 30, 100, 365, 1000, 3652])}
