"""The principle of indifference: knowing only the total, entropy picks the uniform law."""

from random import Random

from symbolic import Derivation, maximize

ENTROPY, TOTAL = r"-\sum_{i=1}^n p_i \log p_i", r"\sum_{i=1}^n p_i = 1"


def derive(outcomes: int = 6) -> Derivation:
    d = Derivation("The principle of indifference", assume=r"n \in \mathbb{N}")

    d.heading("By a multiplier")
    d.text("There are $n$ outcomes, and we know only that one of them happens.")
    d.include(maximize(ENTROPY, over="p_i", subject_to=TOTAL).derivation)

    d.heading("Without calculus")
    with d.supposing("p_i > 0", TOTAL):
        d.text("Any other distribution falls short, since a logarithm lies below its tangent.")
        d.let(f"H = {ENTROPY}", "the entropy")
        d.equals(r"\log n + \sum_{i=1}^n p_i \log \frac{1}{n p_i}", "the $p_i$ add up to 1")
        d.step(
            r"\le",
            r"\log n + \sum_{i=1}^n p_i \left(\frac{1}{n p_i} - 1\right)",
            r"as $\log x \le x - 1$",
        )
        d.equals(r"\log n", "both sums are 1")
        d.text("The tangent touches only at $x = 1$, so equality needs every $p_i = 1/n$.")

    d.heading("In bits")
    with d.supposing(let=[f"n = {outcomes}", r"p_i = \frac{1}{n}"]):
        d.text(f"With $n = {outcomes}$ equally likely outcomes, each one takes on average")
        d.start(r"-\sum_{i=1}^n p_i \log_2 p_i").equals(rf"\log_2 {outcomes}", "equal terms")
        d.approximate("bits to record")
    with d.supposing("p_i > 0", TOTAL, r"\sum_{i=1}^n 2^{-l_i} = 1"):
        d.text(
            "No prefix code beats the entropy. If its words have lengths $l_i$ and none can be"
            " shortened, then the $2^{-l_i}$ add up to 1, and"
        )
        d.start(r"\sum_{i=1}^n p_i l_i")
        d.equals(r"-\sum_{i=1}^n p_i \log_2 2^{-l_i}", "the mean length")
        d.step(r"\ge", r"-\sum_{i=1}^n p_i \log_2 p_i", "Gibbs' inequality")
    return d


def vary(random: Random) -> dict[str, int]:
    return {"outcomes": random.choice([3, 5, 7, 10, 12, 20, 26, 52])}
