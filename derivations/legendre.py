"""Legendre transforms: Helmholtz and Gibbs, H = -A*, and the von Neumann entropy of a qubit."""

from symbolic import Derivation, latex, legendre


def derive() -> Derivation:
    d = Derivation("The Legendre transform")
    for part in (_slopes, _potentials, _entropy, _qubit):
        with d.supposing():
            part(d)
    return d


def _slopes(d: Derivation) -> None:
    d.heading("A function, told by its slopes")
    d.text(
        r"If $\phi$ is strictly convex, each slope $y$ belongs to one point $x$, so either"
        r" can serve as the coordinate. Mere convexity is not enough: a straight piece has one"
        r" slope throughout."
    )
    d.let(r"y = \frac{d\phi(x)}{dx}", "the slope")
    d.let(r"\phi^* = x y - \phi(x)", "the conjugate", label="legendre-conjugate")
    d.start(r"\frac{d\phi^*}{dx}").equals(r"y + x \frac{dy}{dx} - y", "the product rule")
    d.equals(r"x \frac{dy}{dx}", r"so the slope of $\phi^*$ against $y$ is $x$")
    d.start(r"x y - \phi^*").equals(r"\phi(x)", "transforming twice leads back")


def _potentials(d: Derivation) -> None:
    positive = ["N > 0", "V > 0"]
    energy = r"\frac{3N}{2} \left(\frac{N}{V}\right)^{2/3} e^{\frac{2S}{3N}}"
    by_entropy = legendre(energy, over="S", dual="T", assume=positive, name="U")
    d.heading("Helmholtz and Gibbs")
    d.text(r"Take an ideal gas, in units that make its constants $1$. Its energy is convex in $S$.")
    d.assume(*positive)
    with d.supposing():
        d.let(f"U = {energy}", "the energy")
        d.let(r"T = \frac{\partial U}{\partial S}", "the temperature")
        d.equals(r"\frac{2U}{3N}", "differentiate")
    d.text(r"Physicists change the sign of \eqref{legendre-conjugate}: the free energy is $-U^*$.")
    d.assume("T > 0")
    d.let(by_entropy.inverse.latex(), "solve for the entropy")
    d.let(r"U = \frac{3}{2} N T", "the energy again")
    d.let("F = U - T S", "Helmholtz")
    d.equals(-by_entropy.conjugate.term, "which is $-U^*$").remember()
    d.start(r"-\frac{\partial F}{\partial T}").equals("S", "the slope leads back")
    d.start(r"-\frac{\partial F}{\partial V}").compute("the pressure $P$")
    d.text("A second transform trades the volume for the pressure.")
    d.assume("P > 0")
    d.let(r"V = \frac{N T}{P}", "solve for the volume")
    d.let("G = F + P V", "Gibbs").equals("(U + P V) - T S", "the enthalpy, less $T S$")
    d.equals(r"\frac{5}{2} N T - N T \log \frac{T^{5/2}}{P}", "substitute").remember()
    d.let(r"\mu = \frac{\partial G}{\partial N}", "the chemical potential")
    d.equals(r"\frac{G}{N}", "as $G$ is proportional to $N$")


def _entropy(d: Derivation) -> None:
    total = r"\sum_{i=1}^n"
    d.heading("Entropy is a conjugate")
    d.text(
        r"The log-partition function is convex, and its slope is the mean of the statistic $t_i$."
    )
    d.assume(r"n \in \mathbb{N}")
    d.let(rf"A = \log {total} e^{{\theta t_i}}", "the log-partition function")
    d.let(r"p_i = e^{\theta t_i - A}", "the family")
    d.let(r"\eta = \frac{dA}{d\theta}", "the slope").equals(f"{total} p_i t_i", "the mean")
    d.let(r"A^* = \theta \eta - A", r"by \eqref{legendre-conjugate}")
    d.let(rf"H = -{total} p_i \log p_i", "the entropy")
    d.equals(r"A - \theta \eta", r"as $\log p_i = \theta t_i - A$")
    d.equals("-A^*", "", label="legendre-entropy")
    with d.supposing("T > 0", let=r"\theta = -\frac{1}{T}"):
        d.text(r"With energies for the $t_i$ and $\theta = -1/T$, this is Helmholtz's subtraction.")
        d.start(r"\eta - T H").equals("-T A", r"that is, $U - T S = -T \log Z$")


def _qubit(d: Derivation) -> None:
    qubit = legendre(r"\log(2 \cosh \theta)", over=r"\theta", dual="r", name="A")
    d.heading("A qubit")
    d.text(
        r"A qubit's state is the exponential of a matrix, divided by its trace. Turn the"
        r" axes so that the matrix is diagonal, with eigenvalues $\theta$ and $-\theta$."
    )
    with d.supposing():
        d.let(r"A = \log(e^\theta + e^{-\theta})", "the log of the trace")
        d.equals(qubit.function.term, "")
        d.start(r"\frac{dA}{d\theta}")
        d.equals(qubit.gradient.term, "the length $r$ of the Bloch vector")
    d.assume("-1 < r < 1")
    d.let(qubit.inverse.latex(), "solve for the parameter")
    d.let(rf"A^* = \theta r - {latex(qubit.function.term)}", "the conjugate")
    d.equals(
        r"\frac{1 + r}{2} \log \frac{1 + r}{2} + \frac{1 - r}{2} \log \frac{1 - r}{2}", "substitute"
    )
    d.text(
        r"The eigenvalues of the state are $(1 + r)/2$ and $(1 - r)/2$. So the von Neumann"
        r" entropy is $-A^*$, with the same sign as in \eqref{legendre-entropy}."
    )
