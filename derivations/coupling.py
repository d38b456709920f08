"""Maximum entropy with two marginals: independence, and with a cost, Sinkhorn's scaling."""

from random import Random

from symbolic import Derivation, fit

TABLE = r"\sum_{i=1}^n \sum_{j=1}^m"


def derive(row: float = 0.5, column: float = 0.25, epsilon: float = 1) -> Derivation:
    d = Derivation("Coupling two marginals", assume=r"n, m \in \mathbb{N}")

    d.heading("With nothing else known")
    with d.supposing("p_{ij} > 0", "r_i > 0", "c_j > 0"):
        d.text(r"Since $\log x \le x - 1$, any positive numbers obey")
        excess = r"p_{ij} \log \frac{p_{ij}}{r_i c_j} - p_{ij} + r_i c_j"
        d.show(
            rf"{excess} \ge 0", "with equality only at $p_{ij} = r_i c_j$", label="coupling-gibbs"
        )
        d.assume(r"\sum_{i=1}^n r_i = 1", r"\sum_{j=1}^m c_j = 1")
        d.text("Now let $p_{ij}$ be a joint distribution with known marginals.")
        d.require(r"\sum_{j=1}^m p_{ij} = r_i", "the row sums")
        d.require(r"\sum_{i=1}^n p_{ij} = c_j", "the column sums")
        d.let(rf"M = {TABLE} p_{{ij}} \log \frac{{p_{{ij}}}}{{r_i c_j}}", "the mutual information")
        d.equals(rf"{TABLE} \left({excess}\right)", r"so $M \ge 0$, by \eqref{coupling-gibbs}")
        d.let(rf"H = -{TABLE} p_{{ij}} \log p_{{ij}}", "the joint entropy")
        d.equals(rf"-{TABLE} p_{{ij}} \log(r_i c_j) - M", "split the logarithm")
        d.equals(
            r"-\sum_{i=1}^n r_i \log r_i - \sum_{j=1}^m c_j \log c_j - M", "sum out the other index"
        )
        d.text(
            "So the entropy is greatest when $M = 0$, that is at independence: $p_{ij} = r_i c_j$."
        )

    d.heading("With a cost")
    d.assume(r"\varepsilon > 0")
    d.text(
        r"Let the pair $i$, $j$ cost $C_{ij}$. We minimise the mean cost less $\varepsilon$ times"
        " the entropy, with a multiplier for each row and each column."
    )
    with d.supposing("p_{ij} > 0"):
        d.let(
            rf"\mathcal{{L}} = {TABLE} p_{{ij}} (C_{{ij}} + \varepsilon \log p_{{ij}})"
            r" - \sum_{i=1}^n \alpha_i \left(\sum_{j=1}^m p_{ij} - r_i\right)"
            r" - \sum_{j=1}^m \beta_j \left(\sum_{i=1}^n p_{ij} - c_j\right)",
            "strictly convex in the $p_{ij}$",
        )
        slope = r"C_{ij} + \varepsilon \log p_{ij} + \varepsilon - \alpha_i - \beta_j"
        d.show(rf"\frac{{\partial \mathcal{{L}}}}{{\partial p_{{ij}}}} = {slope}", "term by term")
        d.let(r"u_i = e^{\alpha_i / \varepsilon - 1}", "a factor for each row")
        d.let(r"v_j = e^{\beta_j / \varepsilon}", "a factor for each column")
        d.let(r"K_{ij} = e^{-C_{ij} / \varepsilon}", "the kernel")
        d.require(f"{slope} = 0", "stationarity")
        d.show("p_{ij} = u_i K_{ij} v_j", "Sinkhorn's form")

    d.heading("Sinkhorn's iteration")
    for index, other, factor, total, size in (("i", "j", "u", "r", "m"), ("j", "i", "v", "c", "n")):
        held = "v_j" if factor == "u" else "u_i"
        with d.supposing("K_{ij} > 0", f"{held} > 0"):
            over, target = rf"\sum_{{{other}=1}}^{size}", f"{total}_{index}"
            d.let(
                rf"{factor}_{index} = \frac{{{target}}}{{{over} K_{{ij}} {held}}}",
                f"hold each ${held}$, and rescale",
            )
            d.start(f"{over} u_i K_{{ij}} v_j").equals(target, "this marginal is now right")
    d.text("Each step disturbs the other marginal, so we take them in turn until both hold.")

    d.heading("Two by two")
    plan = fit.sinkhorn([row, 1 - row], [column, 1 - column], [[0, 1], [1, 0]], epsilon).p
    d.text(
        rf"Let it cost 1 to leave the diagonal, with $\varepsilon = {epsilon}$, $r_1 = {row}$ and"
        f" $c_1 = {column}$. The iteration gives"
    )
    for i, j in ((1, 1), (1, 2), (2, 1), (2, 2)):
        d.let(f"p_{{{i}{j}}} = {plan[i - 1, j - 1]:.6f}", "")
    d.start("p_{11} + p_{12}").approximate("the first row")
    d.start("p_{11} + p_{21}").approximate("the first column")
    d.start(r"\log \frac{p_{11} p_{22}}{p_{12} p_{21}}")
    return d.approximate(r"the factors cancel, leaving $2 / \varepsilon$")


def vary(random: Random) -> dict[str, float]:
    row, column = (k / 10 for k in random.sample(range(2, 9), 2))
    return {"row": row, "column": column, "epsilon": random.choice([0.5, 1, 2])}
