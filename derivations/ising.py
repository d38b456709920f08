"""Two coupled spins: Z, the three moments, their closed-form inverse, and the multi-information."""

from random import Random

from symbolic import Derivation, ExponentialFamily, latex

_PAIRS = r"\sum_{s \in \{-1, 1\}} \sum_{t \in \{-1, 1\}}"


def derive(correlation: int = 60) -> Derivation:
    """`correlation` is in hundredths."""
    spins = ExponentialFamily(
        ["s", "t", "s t"], r"s, t \in \{-1, 1\}", parameters=["h_1", "h_2", "J"]
    )
    d = Derivation("Two Ising spins")

    d.heading("The partition function")
    d.text(
        r"Two spins $s$ and $t$ are each $1$ or $-1$. Fix their means $m_1$ and $m_2$ and the"
        r" mean $c$ of their product. The law of greatest entropy then has the statistics $s$, $t$"
        r" and $s t$: it is Boltzmann's law, at unit temperature, for the energy"
        r" $-(h_1 s + h_2 t + J s t)$. The fields and the coupling are natural parameters, so the"
        r" multipliers are their negatives."
    )
    d.let(rf"Z = {_PAIRS} e^{{h_1 s + h_2 t + J s t}}", "over the four states")
    d.equals(spins.partition.term, "term by term")
    d.equals(
        r"e^J (e^{h_1 + h_2} + e^{-h_1 - h_2}) + e^{-J} (e^{h_1 - h_2} + e^{h_2 - h_1})",
        "aligned, and opposed",
    )
    d.equals(
        r"2 e^J \cosh(h_1 + h_2) + 2 e^{-J} \cosh(h_1 - h_2)",
        "pair the terms",
        label="ising-partition",
    ).remember()

    d.heading("The moments")
    moments = [
        ("m_1", "h_1", r"2 e^J \sinh(h_1 + h_2) + 2 e^{-J} \sinh(h_1 - h_2)"),
        ("m_2", "h_2", r"2 e^J \sinh(h_1 + h_2) - 2 e^{-J} \sinh(h_1 - h_2)"),
        ("c", "J", r"2 e^J \cosh(h_1 + h_2) - 2 e^{-J} \cosh(h_1 - h_2)"),
    ]
    for mean, parameter, slope in moments:
        d.let(rf"{mean} = \frac{{\partial \log Z}}{{\partial {parameter}}}", "a first cumulant")
        d.equals(rf"\frac{{{slope}}}{{Z}}", r"by \eqref{ising-partition}").remember()

    d.heading("The inverse problem")
    d.text("Three moments and normalisation fix four probabilities, with nothing left to choose.")
    with d.supposing(r"s \in \{-1, 1\}", r"t \in \{-1, 1\}"):
        d.start(r"\frac{e^{h_1 s + h_2 t + J s t}}{Z}")
        d.equals(
            r"\frac{1 + m_1 s + m_2 t + c s t}{4}",
            "at each of the four states",
            label="ising-states",
        )
    d.text(
        r"The logarithm of \eqref{ising-states} is linear in the parameters, so we can solve"
        r" for them."
    )
    inverse = spins.inverse.at({r"\eta_1": "m_1", r"\eta_2": "m_2", r"\eta_3": "c"})
    for name, value in zip(("h_1", "h_2", "J"), inverse, strict=True):
        d.start(name).equals(value.term, "")

    d.heading("What the coupling is worth")
    d.text(
        "The multi-information is the entropy of the spins taken one by one, less their joint"
        r" entropy. With no fields each spin is a fair coin."
    )
    with d.supposing(let=["h_1 = 0", "h_2 = 0"]):
        d.start("Z").equals(r"4 \cosh J", r"by \eqref{ising-partition}")
        d.start("c").equals(r"\tanh J", "so $c$ and $J$ have one sign")
        d.let(r"I = 2 \log 2 - (\log Z - J c)", r"as $H = A - \theta \cdot \eta$")
        d.equals(r"J \tanh J - \log \cosh J", "substitute", label="ising-information")
        d.step(r"\ge", 0, "coupling can only lower the entropy")
    coupling = inverse[2].at({"m_1": 0, "m_2": 0, "c": rf"\frac{{{correlation}}}{{100}}"})
    with d.supposing(let=f"J = {latex(coupling.term)}"):
        d.text(f"A correlation of ${correlation / 100}$ needs ${coupling}$, and then")
        d.start(r"J \tanh J - \log \cosh J").approximate("nats")
    return d


def vary(random: Random) -> dict[str, int]:
    return {"correlation": random.choice([-80, -60, -50, -20, 20, 50, 60, 80])}
