"""The maximum-entropy theorem: any m averages over n states give an exponential family."""

from symbolic import Derivation


def derive() -> Derivation:
    d = Derivation("The maximum-entropy theorem", assume=r"n, m \in \mathbb{N}")
    tilt, other = (rf"\sum_{{k=1}}^m \lambda_k f_{{k{i}}}" for i in "ij")

    d.heading("Stationarity")
    d.text(
        "A system has $n$ states, and feature $k$ takes the value $f_{ki}$ in state $i$. We know"
        " the averages $F_k$ of $m$ features, and suppose that some distribution with every"
        " $p_i > 0$ has them. We minimise minus the entropy, with one multiplier for the total"
        " and one for each average."
    )
    with d.supposing("p_i > 0"):
        d.let(
            r"\mathcal{L} = \sum_{j=1}^n p_j \log p_j + \alpha \left(\sum_{j=1}^n p_j - 1\right)"
            r" + \sum_{k=1}^m \lambda_k \left(\sum_{j=1}^n p_j f_{kj} - F_k\right)",
            "the Lagrangian",
        )
        slope = rf"\log p_i + 1 + \alpha + {tilt}"
        d.show(rf"\frac{{\partial \mathcal{{L}}}}{{\partial p_i}} = {slope}", "term by term")
        d.require(f"{slope} = 0", "stationarity")
        d.show(rf"p_i = e^{{-1 - \alpha}} \exp\left(-{tilt}\right)", "solve for $p_i$")
    d.text("The first factor is the same for every state, so the total fixes it.")
    d.let(rf"Z = \sum_{{j=1}}^n \exp\left(-{other}\right)", "the partition function")
    d.let(rf"p_i = \frac{{1}}{{Z}} \exp\left(-{tilt}\right)", "the solution", label="maxent-p")
    d.start(r"\sum_{i=1}^n p_i").equals("1", "by the definition of $Z$")

    d.heading("Everything follows from the partition function")
    d.start(r"-\frac{\partial}{\partial \lambda_l} \log Z")
    d.equals(rf"\frac{{1}}{{Z}} \sum_{{i=1}}^n f_{{li}} \exp\left(-{tilt}\right)", "the chain rule")
    d.equals(r"\sum_{i=1}^n p_i f_{li}", r"the average of feature $l$, by \eqref{maxent-p}")
    d.text("The multipliers are chosen so that these averages are the given ones:")
    d.require(r"\sum_{i=1}^n p_i f_{ki} = F_k", "for each $k$", label="maxent-averages")
    d.let(r"H_{\max} = -\sum_{i=1}^n p_i \log p_i", "the entropy of the solution")
    d.equals(rf"\sum_{{i=1}}^n p_i \left(\log Z + {tilt}\right)", r"by \eqref{maxent-p}")
    d.equals(r"\log Z + \sum_{k=1}^m \lambda_k F_k", r"by \eqref{maxent-averages}")

    d.heading("No other distribution does better")
    d.text("Let $q_i$ be any distribution with the same averages.")
    with d.supposing("q_i > 0", r"\sum_{i=1}^n q_i = 1", r"\sum_{i=1}^n q_i f_{ki} = F_k"):
        d.start(r"-\sum_{i=1}^n q_i \log p_i")
        d.equals(rf"\sum_{{i=1}}^n q_i \left(\log Z + {tilt}\right)", r"by \eqref{maxent-p}")
        d.equals(r"H_{\max}", "the averages are the same")
        d.start(r"-\sum_{i=1}^n q_i \log q_i")
        d.equals(r"H_{\max} - \sum_{i=1}^n q_i \log \frac{q_i}{p_i}", "its entropy")
    with d.supposing("u_i > 0", "v_i > 0", r"\sum_{i=1}^n u_i = 1", r"\sum_{i=1}^n v_i = 1"):
        d.text("The last sum is positive unless every $q_i = p_i$, since for any two distributions")
        d.show(r"\sum_{i=1}^n u_i \log \frac{u_i}{v_i} \ge 0", "Gibbs' inequality")

    d.heading("It is an exponential family")
    d.let(r"\theta_k = -\lambda_k", "the natural parameters")
    d.let(r"A = \log Z", "the log-partition function")
    d.show(
        r"p_i = \exp\left(\sum_{k=1}^m \theta_k f_{ki} - A\right)",
        "with the features as statistics",
    )
    d.start(r"H_{\max}").equals(r"A - \sum_{k=1}^m \theta_k F_k", "a Legendre transform")
    return d.text(
        r"With the face as the one feature, this is Jaynes' die. With the energy it is Boltzmann's"
        r" law, where $\theta_1 = -\beta$ is negative and so states of high energy are rare."
    )
