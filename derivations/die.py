"""Jaynes' die: the least committed die with a given mean, and the most committed."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from symbolic import Derivation, Die, Plot, Slider, fit, latex, maximize


def derive(faces: int = 6, mean: float = 4.5) -> Derivation:
    if not 1 < mean < faces:
        raise ValueError(f"mean is {mean}, but must lie strictly between 1 and {faces}")
    d, sides = Derivation("Jaynes' die"), range(1, faces + 1)

    d.include(_any_die())

    d.heading(f"A die with {faces} faces and mean {mean}")
    d.text(r"Write $\lambda = -\beta$, so that a positive $\lambda$ favours the high faces.")
    d.let(rf"Z = \sum_{{j=1}}^{{{faces}}} e^{{\lambda j}}", "the partition function")
    d.let(r"p_i = \frac{e^{\lambda i}}{Z}", "the solution")
    d.let(rf"M = \sum_{{i=1}}^{{{faces}}} i \, p_i", "its mean")
    d.equals(r"\frac{\partial}{\partial \lambda} \log Z", "each exponent brings down its face")
    d.show(
        rf"\frac{{\partial M}}{{\partial \lambda}} = \sum_{{i=1}}^{{{faces}}} (i - M)^2 p_i",
        "a variance",
    )
    d.let(rf"H = -\sum_{{i=1}}^{{{faces}}} p_i \log p_i", "its entropy")
    d.equals(r"\log Z - \lambda M", r"as $\log p_i = \lambda i - \log Z$")
    with d.supposing(let=r"\lambda = 0"):
        d.text(r"The mean rises with $\lambda$, and $\lambda = 0$ is the fair die, for which")
        d.start("M").compute("the middle of the faces")
    d.text(rf"So just one $\lambda$ gives $M = {mean}$. Newton's method finds it.")
    with d.supposing():
        d.let(rf"\lambda = {fit.maxent(sides, mean).theta[0]:.8f}", "to eight places")
        d.start("M").approximate("as required", figures=5)
        d.start("p_1").approximate("the lowest face")
        d.start(f"p_{{{faces}}}").approximate("the highest face")
        d.start("H").approximate("nats")

    d.heading("The die of least entropy")
    d.text(
        "Entropy is strictly concave, so it is least at a corner of the set of dice with this"
        " mean. With two constraints, a corner uses at most two faces."
    )
    target = Fraction(str(mean))
    if target.denominator == 1:
        d.text(f"Here a die that always shows {target} will do, and its entropy is zero.")
        sharpest = {int(target): Fraction(1)}
    else:
        sharpest = _least_entropy(d, faces, target)

    chance = d.function("p_i", "i", r"\lambda")
    means = sorted({mean, *(k / 4 for k in range(5, 4 * faces))})
    tilts = [fit.maxent(sides, each).theta[0] for each in means]
    dice = [[chance(face, tilt) for face in sides] for tilt in tilts]
    fair = [chance(face, 0) for face in sides]
    plot = Plot("face", "probability").bars(sides, fair, "fair")
    for frame, die in enumerate(dice):
        plot.bars(sides, die, "greatest entropy", frame=frame)
    presets = {
        "Fair": fair,
        f"Greatest entropy, mean {mean}": dice[means.index(mean)],
        f"Least entropy, mean {mean}": [float(sharpest.get(face, 0)) for face in sides],
    }
    if 2 in means:
        presets["Greatest entropy, mean 2"] = dice[means.index(2)]
    return d.figure(
        "The die of greatest entropy for its mean, beside the fair one.",
        plot,
        slider=Slider("mean", means, start=means.index(mean)),
        die=Die(dice, presets),
    )


@cache  # every variant of a worksheet opens with it
def _any_die() -> Derivation:
    d = Derivation("", assume=[r"n \in \mathbb{N}", r"n \ge 2", "1 < m < n"])
    d.heading("Any number of faces, any mean")
    d.text(r"A die shows $i$ with probability $p_i$. If its $n$ faces were equally likely:")
    d.start(r"\sum_{i=1}^n \frac{i}{n}").compute("the mean of a fair die")
    d.text(
        "We are told only that its mean is $m$. That and the total are two equations in $n$"
        " unknowns, so many dice fit. We choose the one of greatest entropy."
    )
    best = maximize(
        r"-\sum_{i=1}^n p_i \log p_i",
        over="p_i",
        subject_to=[r"\sum_{i=1}^n p_i = 1", r"\sum_{i=1}^n i \, p_i = m"],
        assume=d.scope.assumptions,
        multipliers=[r"\alpha", r"\beta"],
    )
    return d.include(best.derivation)


def _least_entropy(d: Derivation, faces: int, mean: Fraction) -> dict[int, Fraction]:
    """Compare the corners, and return the chances of the best one's two faces."""
    m = f"{float(mean)}"
    with d.supposing(f"a < {m}", f"b > {m}"):
        d.text("Let face $b$ have probability $q$, and face $a$ the rest.")
        d.require(f"(1 - q) a + q b = {m}", "the mean")
        d.show(rf"q = \frac{{{m} - a}}{{b - a}}", "the share of face $b$")
    d.let(r"h(q) = -q \log q - (1 - q) \log(1 - q)", "the entropy of such a die")
    pairs = [(a, b) for a, b in combinations(range(1, faces + 1), 2) if a < mean < b]
    share, entropy = {(a, b): (mean - a) / (b - a) for a, b in pairs}, d.function("h(q)", "q")
    low, high = min(pairs, key=lambda pair: entropy(share[pair]))
    least, nearest = share[low, high], share[int(mean), int(mean) + 1]
    d.text(f"Of the {len(pairs)} pairs of faces, {low} and {high} are shared most unevenly.")
    parts = (part for part in (least, 1 - least) if part.numerator > 1)
    logs = "".join(rf" - {latex(part)} \log {part.numerator}" for part in parts)
    d.start(f"h({latex(least)})").equals(rf"\log {least.denominator}{logs}", "the least entropy")
    d.approximate("nats")
    if least not in (nearest, 1 - nearest):
        d.slip(
            rf"h({latex(nearest)}) \le h({latex(least)})",
            f"taking the die on faces {int(mean)} and {int(mean) + 1}, which has the least"
            " variance, to have the least entropy",
        )
    return {low: 1 - least, high: least}


def vary(random: Random) -> dict[str, float]:
    faces = random.choice([4, 4, 5, 6, 8])
    means = [k / 4 for k in range(5, 4 * faces) if k % 4 and k != 2 * (faces + 1)]
    return {"faces": faces, "mean": random.choice(means)}
