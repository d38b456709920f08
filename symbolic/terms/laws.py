"""The table of named distributions, with the parameters that statistics books commonly use."""

from collections.abc import Callable
from typing import NamedTuple

from symbolic.terms.functions import exp, gamma, log, sqrt
from symbolic.terms.term import PI, Apply, Number, Operand, Symbol, Term, apply, is_op, mul


class Law(NamedTuple):
    """Each fact takes the parameters; `density` takes the point first and holds on the support."""

    names: tuple[str, ...]  # as written, without a font; the first is printed
    arity: int
    support: Callable[..., Term]
    valid: Callable[..., Term]
    density: Callable[..., Term]


def _positive(*terms: Term) -> Term:
    return apply("and", *(apply(">", term, 0) for term in terms))


def _chance(p: Term) -> Term:
    return apply("and", apply("<", 0, p), apply("<", p, 1))


def _set(name: str, *ends: Operand) -> Callable[..., Term]:
    return lambda *_: apply(name, *ends)


def count(values: Term) -> Term:
    """The number of members of a finite set or a range."""
    return (
        values.args[1] - values.args[0] + 1 if is_op(values, "range") else Number(len(values.args))
    )


def _has_members(values: Term) -> Term:
    if not is_op(values, "range"):
        return apply("and")
    whole = (apply("in", end, apply("integers")) for end in values.args)
    return apply("and", apply("<=", *values.args), *whole)


def _normal(x: Term, mean: Term, variance: Term) -> Term:
    return 1 / sqrt(2 * PI * variance) * exp(-((x - mean) ** 2 / (2 * variance)))


def _gamma(x: Term, shape: Term, rate: Term) -> Term:
    return rate**shape / gamma(shape) * x ** (shape - 1) * exp(-(rate * x))


def _multivariate_normal(x: Term, mean: Term, covariance: Term) -> Term:
    form = mul(apply("transpose", x - mean), covariance**-1, x - mean)
    return 1 / sqrt(apply("det", 2 * PI * covariance)) * exp(-(form / 2))


_REALS, _POSITIVES = _set("reals"), _set("positives")

# fmt: off
LAWS: dict[str, Law] = {
    "normal": Law(("N", "Normal"), 2, _REALS, lambda m, v: _positive(v), _normal),
    "multivariate_normal": Law(("N", "MVN"), 2, _REALS, lambda m, v: apply("succ", v, 0),
        _multivariate_normal),
    "log_normal": Law(("LogNormal", "LN"), 2, _POSITIVES, lambda m, v: _positive(v),
        lambda x, m, v: _normal(log(x), m, v) / x),
    "gamma": Law(("Gam", "Gamma"), 2, _POSITIVES, _positive, _gamma),
    "chi_squared": Law((r"\chi^2",), 1, _POSITIVES, _positive,
        lambda x, k: x ** (k / 2 - 1) * exp(-(x / 2)) / (2 ** (k / 2) * gamma(k / 2))),
    "exponential": Law(("Exp", "Exponential", "Expo"), 1, _set("nonnegatives"), _positive,
        lambda x, rate: rate * exp(-(rate * x))),
    "beta": Law(("Beta", "Bet"), 2, _set("open", 0, 1), _positive,
        lambda x, a, b: x ** (a - 1) * (1 - x) ** (b - 1) / apply("beta", a, b)),
    "uniform": Law(("U", "Unif", "Uniform"), 2, lambda a, b: apply("closed", a, b),
        lambda a, b: apply("<", a, b), lambda x, a, b: 1 / (b - a)),
    "discrete_uniform": Law(("U",), 1, lambda values: values, lambda values: _has_members(values),
        lambda x, values: 1 / count(values)),
    "laplace": Law(("Laplace", "Lap"), 2, _REALS, lambda m, b: _positive(b),
        lambda x, m, b: 1 / (2 * b) * exp(-(apply("abs", x - m) / b))),
    "bernoulli": Law(("Bern", "Bernoulli", "Ber"), 1, _set("set", 0, 1), _chance,
        lambda x, p: p**x * (1 - p) ** (1 - x)),
    "binomial": Law(("Bin", "Binomial", "Binom"), 2, lambda n, p: apply("range", 0, n),
        lambda n, p: apply("and", apply("in", n, apply("naturals")), _chance(p)),
        lambda k, n, p: apply("binomial", n, k) * p**k * (1 - p) ** (n - k)),
    "poisson": Law(("Poiss", "Poisson", "Pois", "Poi"), 1, _set("naturals0"), _positive,
        lambda k, rate: rate**k * exp(-rate) / apply("factorial", k)),
}
# fmt: on


def law_of(term: Term) -> tuple[Law, tuple[Term, ...]] | None:
    """The row and the parameters of a `law` node that the table knows."""
    match term:
        case Apply("law", (Symbol(name), *parameters)) if name in LAWS:
            if len(parameters) == LAWS[name].arity:
                return LAWS[name], tuple(parameters)
    return None


def written_out(term: Term) -> Term:
    """`term` with each named density replaced by its formula, which is zero off the support."""
    if "pdf" not in term.operations:
        return term
    if is_op(term, "kl", "entropy", "under"):  # these take a distribution, not its value at a point
        term = term.map(lambda arg: arg.args[1] if is_op(arg, "pdf") else arg)
    term = term.map(written_out)
    if isinstance(term, Apply) and term.op == "pdf" and (known := law_of(term.args[1])):
        (law, parameters), point = known, term.args[0]
        formula, support = law.density(point, *parameters), law.support(*parameters)
        if support == apply("reals"):
            return formula
        return apply("cases", formula, apply("in", point, support), 0, apply("true"))
    return term
