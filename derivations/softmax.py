"""Conditional maximum entropy gives the softmax, and logistic regression matches moments."""

from symbolic import Derivation, Plot, fit, latex

HOURS, PASSED = (1, 2, 3, 4, 5, 6), (0, 0, 1, 0, 1, 1)


def derive(inputs: tuple[int, ...] = HOURS, labels: tuple[int, ...] = PASSED) -> Derivation:
    d = Derivation("Softmax and logistic regression", assume=r"n, m, K \in \mathbb{N}")

    d.heading("Conditional maximum entropy")
    d.text(
        "Example $i$ is in class $j$ with probability $p_{ij}$, and $f_{ijk}$ is feature $k$ of"
        " that pair. We want the greatest conditional entropy whose expected features equal their"
        " totals $F_k$ in the data. Each example needs its own normalisation."
    )
    score = r"\sum_{k=1}^m \theta_k f_{ijk}"
    with d.supposing("p_{ij} > 0"):
        d.let(
            r"\mathcal{L} = -\sum_{i=1}^n \sum_{j=1}^K p_{ij} \log p_{ij}"
            r" - \sum_{i=1}^n \alpha_i \left(\sum_{j=1}^K p_{ij} - 1\right)"
            r" + \sum_{k=1}^m \theta_k \left(\sum_{i=1}^n \sum_{j=1}^K p_{ij} f_{ijk} - F_k\right)",
            "concave in the $p_{ij}$",
        )
        slope = rf"-\log p_{{ij}} - 1 - \alpha_i + {score}"
        d.show(rf"\frac{{\partial \mathcal{{L}}}}{{\partial p_{{ij}}}} = {slope}", "term by term")
        d.require(f"{slope} = 0", "stationarity")
        d.show(rf"p_{{ij}} = e^{{-1 - \alpha_i}} \exp\left({score}\right)", "solve for $p_{ij}$")
    with d.supposing():
        d.text("The first factor does not depend on the class, so normalisation fixes it.")
        d.let(f"s_{{ij}} = {score}", "the score of class $j$")
        d.let(r"A_i = \log \sum_{j=1}^K e^{s_{ij}}", "one log-partition function an example")
        d.let(r"p_{ij} = e^{s_{ij} - A_i}", "the softmax", label="softmax-p")
        d.start(r"\sum_{j=1}^K p_{ij}").equals("1", "by the definition of $A_i$")

        d.heading("Maximum likelihood matches the moments")
        d.text("Let $y_{ij}$ be 1 for the observed class of example $i$, and 0 for the others.")
        d.assume(r"\sum_{j=1}^K y_{ij} = 1")
        d.let(r"F_k = \sum_{i=1}^n \sum_{j=1}^K y_{ij} f_{ijk}", "the totals in the data")
        d.let(r"\ell = \sum_{i=1}^n \sum_{j=1}^K y_{ij} \log p_{ij}", "the log-likelihood")
        d.equals(r"\sum_{k=1}^m \theta_k F_k - \sum_{i=1}^n A_i", r"by \eqref{softmax-p}")
        d.show(
            r"\frac{\partial \ell}{\partial \theta_l}"
            r" = F_l - \sum_{i=1}^n \sum_{j=1}^K p_{ij} f_{ijl}",
            "observed minus expected",
        )
        d.text(
            "This vanishes just when the constraints hold. So the softmax of greatest likelihood"
            " is the model of greatest entropy: the two problems are dual."
        )

    d.heading("Two classes")
    d.text(
        "Take $y$ to be 0 or 1, with the features $y$ and $y x$. The scores are 0 and $b + w x$."
    )
    d.let(r"P(x) = \frac{e^{b + w x}}{1 + e^{b + w x}}", "the chance that $y = 1$")
    d.equals(r"\frac{1}{1 + e^{-(b + w x)}}", "the logistic function")
    d.start(r"\log \frac{P(x)}{1 - P(x)}").simplify("the log-odds are linear")
    model = fit.softmax(inputs, labels)
    if model.status == "separable":
        raise ValueError("a threshold separates these labels, so no finite fit exists")
    ones = [x for x, y in zip(inputs, labels, strict=True) if y]
    d.text(
        f"Of the inputs {', '.join(map(str, inputs))}, those with $y = 1$ are"
        f" {', '.join(map(str, ones))}. Newton's method gives"
    )
    with d.supposing():
        d.let(f"b = {model.intercepts[1]:.6f}", "the intercept")
        d.let(f"w = {model.weights[1][0]:.6f}", "the slope")
        d.start(" + ".join(f"P({x})" for x in inputs)).approximate("the number of ones")
        d.start(latex(sum(x * d.term(f"P({x})") for x in inputs)))
        d.approximate("the sum of their inputs")
        low, span = min(inputs) - 1, max(inputs) - min(inputs) + 2
        grid = [low + span * k / 60 for k in range(61)]
        plot = Plot("$x$", "$y$").line(grid, map(d.function("P(x)", "x"), grid), "$P(x)$")
        d.figure(
            "The logistic curve that matches both moments.", plot.points(inputs, labels, "data")
        )

    d.heading("Separable data")
    d.text("With just $y = 0$ at $x = -1$ and $y = 1$ at $x = 1$, and $b = 0$, no slope is best:")
    with d.supposing(let="b = 0"):
        d.let(r"\ell = \log(1 - P(-1)) + \log P(1)", "the log-likelihood")
        d.equals(r"-2 \log(1 + e^{-w})", "by symmetry").step("<", "0", "for every $w$")
        d.start(r"\lim_{w \to \infty} \ell").compute("approached but never reached")
    return d
