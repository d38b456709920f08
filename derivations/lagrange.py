"""Lagrange multipliers: the nearest point on a line, the smallest weights, and PCA."""

from random import Random

from symbolic import Derivation, Plot, latex, maximize, minimize


def derive(a: int = 1, b: int = 1, c: int = 1) -> Derivation:
    d = Derivation("Lagrange multipliers")

    d.heading("Why the gradients line up")
    d.text(
        "Walk along the curve $g(x, y) = c$. At the least value of $f$ on it, a small step along"
        " the curve gains nothing, so the gradient of $f$ is normal to the curve, as that of $g$"
        " is. If the latter is not zero, one multiplier balances the two."
    )
    with d.supposing():
        d.let(r"\mathcal{L} = f(x, y) + \lambda (g(x, y) - c)", "the Lagrangian")
        d.show(
            r"\frac{\partial \mathcal{L}}{\partial x} = \frac{\partial f(x, y)}{\partial x}"
            r" + \lambda \frac{\partial g(x, y)}{\partial x}",
            "and likewise for $y$",
        )
        d.show(
            r"\frac{\partial \mathcal{L}}{\partial \lambda} = g(x, y) - c",
            "zero just where the constraint holds",
        )
    d.text(
        r"So we look for a stationary point of $\mathcal{L}$, free of constraints. Each further"
        " constraint brings its own multiplier."
    )

    d.heading("The nearest point on a line")
    objective, line = r"\frac{1}{2}(x^2 + y^2)", latex(a * d.term("x") + b * d.term("y"))
    nearest = minimize(objective, over=["x", "y"], subject_to=f"{line} = {c}")
    d.include(nearest.derivation)
    x, y = (latex(nearest.solutions[0][name]) for name in "xy")
    with d.supposing(let=[f"f = {objective}"]):
        d.text(rf"The gradient of $f = {objective}$ there is a multiple of the line's normal.")
        d.assume(f"x = {x}", f"y = {y}")
        d.assume(rf"\lambda = {latex(*nearest.multipliers[0].values())}")
        for name, value, weight in (("x", x, a), ("y", y, b)):
            d.start(rf"\frac{{\partial f}}{{\partial {name}}}").equals(value, "at the optimum")
            d.equals(latex(-(weight * d.term(r"\lambda"))), f"the normal's entry is {weight}")
        d.slip(
            r"\frac{\partial f}{\partial x} = 2x",
            r"forgetting the factor $\frac{1}{2}$ in $f$, which doubles its gradient",
        )
    _gradients(d, objective, line, c, d.function(x)(), d.function(y)())
    moved = minimize(objective, over=["x", "y"], subject_to=f"{line} = c")
    d.text(f"The multiplier is the price of the constraint. Move the line to ${line} = c$:")
    with d.supposing():
        d.let(f"f^*(c) = {latex(moved.value)}", "the least value")
        d.let(rf"\lambda = {latex(*moved.multipliers[0].values())}", "its multiplier")
        d.show(r"\frac{d}{dc} f^*(c) = -\lambda", "what a shift of the line costs")

    d.heading("The smallest weights that fit")
    d.text("One observation $b$ at the input $a$ does not fix a linear model. Take the smallest.")
    smallest = minimize(
        r"\frac{1}{2} w^\top w",
        over="w",
        subject_to=r"a^\top w = b",
        assume=[r"w, a \in \mathbb{R}^d", r"a^\top a > 0"],
    )
    d.include(smallest.derivation)

    d.heading("Principal components")
    d.text(r"Data with covariance $S$ have variance $w^\top S w$ along a unit vector $w$.")
    data = [r"w \in \mathbb{R}^d", r"S \in \mathbb{R}^{d \times d}", r"S \succ 0"]
    widest = maximize(r"w^\top S w", over="w", subject_to=r"w^\top w = 1", assume=data)
    d.include(widest.derivation)
    with d.supposing(*data, r"v \in \mathbb{R}^d", r"S w = \lambda w", r"w^\top v = 0"):
        d.text(
            "Each later direction $v$ is a unit vector orthogonal to all the earlier ones, not"
            " just to the last. For each earlier eigenvector $w$,"
        )
        d.start(r"w^\top S v").equals(r"(S w)^\top v", "$S$ is symmetric")
        d.equals(r"\lambda w^\top v", "$w$ is an eigenvector").equals("0", "orthogonality")
        d.text(
            "So the components are uncorrelated, the new constraints have zero multipliers, and"
            " $v$ is the eigenvector with the next eigenvalue."
        )
    return d


def _gradients(d: Derivation, objective: str, line: str, c: int, x: float, y: float) -> None:
    """The level curves, the line and both gradients at the optimum (x, y)."""
    f = d.function(objective, "x", "y")
    f_x, f_y, g_x, g_y = (
        d.function(rf"\frac{{\partial}}{{\partial {name}}} ({formula})", "x", "y")(x, y)
        for formula in (objective, line)
        for name in "xy"
    )
    reach = 1.3 * max(abs(x + f_x), abs(y + f_y), abs(x + g_x), abs(y + g_y))
    grid = [reach * k / 20 for k in range(-8, 21)]
    on_line = [(u, v) for u in grid if grid[0] <= (v := (c - g_x * u) / g_y) <= reach]
    plot = Plot("$x$", "$y$", square=True)
    plot.contours(grid, grid, [[f(u, v) for u in grid] for v in grid])
    plot.line([u for u, _ in on_line], [v for _, v in on_line], f"${line} = {c}$")
    plot.arrow((x, y), (g_x, g_y), "gradient of $g$").arrow((x, y), (f_x, f_y), "gradient of $f$")
    plot.points([x], [y])
    d.figure("A level curve of $f$ touches the line where the two gradients are parallel.", plot)


def vary(random: Random) -> dict[str, int]:
    return {"a": random.randint(1, 4), "b": random.randint(1, 4), "c": random.randint(2, 9)}
