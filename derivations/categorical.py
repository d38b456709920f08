"""The categorical family: natural parameters, log-sum-exp and the Fisher matrix, for any n."""

from symbolic import Derivation, ExponentialFamily

_FREE = r"\{1, \ldots, n - 1\}"


def derive() -> Derivation:
    size = [r"n \in \mathbb{N}", r"n \ge 2"]
    die = ExponentialFamily("[x = k]", r"x = 1, \ldots, n", index=rf"k \in {_FREE}", assume=size)
    d = Derivation("The categorical family", assume=[*size, rf"k \in {_FREE}", rf"l \in {_FREE}"])

    d.heading("Natural parameters")
    d.text(
        r"One of $n$ categories occurs, with probabilities $p_j$. Code it by indicators $x_j$,"
        r" of which one is $1$ and the rest are $0$. The last follows from the others."
    )
    with d.supposing("p_j > 0", r"\sum_{j=1}^n x_j = 1"):
        d.start(r"\log \prod_{j=1}^n p_j^{x_j}").equals(r"\sum_{j=1}^n x_j \log p_j", "expand")
        d.equals(r"\sum_{j=1}^{n-1} x_j \log\frac{p_j}{p_n} + \log p_n", "eliminate $x_n$")
    d.text(r"So $\theta_k = \log(p_k / p_n)$, the log odds against the last category.")
    d.let(
        r"A = \log\left(1 + \sum_{j=1}^{n-1} e^{\theta_j}\right)",
        "log-sum-exp",
        label="categorical-log-partition",
    )
    d.let(r"\eta_k = \frac{\partial A}{\partial \theta_k}", "the mean of $x_k$")
    d.equals(die.mean.term, "the softmax function", label="categorical-mean").remember()
    with d.supposing("p_j > 0", r"\sum_{j=1}^n p_j = 1"):
        odds = r"\frac{e^{\log(p_k/p_n)}}{1 + \sum_{j=1}^{n-1} e^{\log(p_j/p_n)}}"
        d.text(r"With the log odds, \eqref{categorical-mean} gives back the probabilities.")
        d.start(odds).equals(r"\frac{p_k}{p_n + \sum_{j=1}^{n-1} p_j}", "multiply through by $p_n$")
        d.equals("p_k", "they sum to one")
        d.slip(
            r"\frac{e^{\log p_k}}{1 + \sum_{j=1}^{n-1} e^{\log p_j}} = p_k",
            r"taking $\theta_k = \log p_k$ while keeping only $n - 1$ parameters",
        )

    d.heading("The Fisher matrix")
    d.let(r"G_{kl} = \frac{\partial \eta_k}{\partial \theta_l}", "the Hessian of $A$")
    d.equals(
        r"\frac{\delta_{kl} e^{\theta_k}}{1 + \sum_{j=1}^{n-1} e^{\theta_j}}"
        r" - \frac{e^{\theta_k} e^{\theta_l}}{\left(1 + \sum_{j=1}^{n-1} e^{\theta_j}\right)^2}",
        "the quotient rule",
    )
    d.equals(
        r"\eta_k \delta_{kl} - \eta_k \eta_l",
        "the covariance of the indicators",
        label="categorical-fisher",
    )
    d.text("A category that is almost never seen, or almost always, tells us almost nothing:")
    d.start(r"\lim_{p \to 0} p \, (1 - p)").compute("the diagonal entry, at probability $p$")

    d.heading("The entropy")
    with d.supposing("p_j > 0", r"\sum_{j=1}^n p_j = 1"):
        d.let(r"\theta_k = \log\frac{p_k}{p_n}", "the log odds")
        d.start("A").equals(r"-\log p_n", r"by \eqref{categorical-log-partition}")
        d.let(r"H = A - \sum_{j=1}^{n-1} \theta_j p_j", r"$A - \theta \cdot \eta$")
        d.equals(r"-\log p_n - \sum_{j=1}^{n-1} p_j \log\frac{p_j}{p_n}", "substitute")
        d.equals(r"-\sum_{j=1}^n p_j \log p_j", "Shannon's entropy")
    return d
