"""The one table of known scalar functions. Adding a function is adding a row."""

from collections.abc import Callable
from typing import NamedTuple

from symbolic.terms.term import PI, E, Operand, Term, apply


class Function(NamedTuple):
    """A function's spellings and facts. Each fact takes the arguments and builds a term."""

    latex: tuple[str, ...] = ()  # commands or \operatorname names; the first is printed
    flint: str = ""  # a method of flint.arb on its one argument; else see numeric/functions.py
    sympy: str = ""
    mpmath: str = ""
    arity: int | None = 1  # None: two or more
    domain: Callable[..., Term] | None = None  # where it is real and defined
    meaning: Callable[..., Term] | None = None  # in more basic functions, all over the domain
    partials: Callable[..., tuple[Term | None, ...]] | None = (
        None  # by each argument; else `meaning`
    )


def exp(x: Operand) -> Term:
    return apply("exp", x)


def log(x: Operand) -> Term:
    return apply("log", x)


def sqrt(x: Operand) -> Term:
    return apply("sqrt", x)


def gamma(x: Operand) -> Term:
    return apply("gamma", x)


def _positive(x: Term) -> Term:
    return apply(">", x, 0)


def _nonzero(x: Term) -> Term:
    return apply("!=", x, 0)


def _whole(*numbers: Term) -> Term:
    return apply("and", *(apply("in", n, apply("integers")) for n in numbers))


def _off_poles(x: Term) -> Term:
    return apply("or", _positive(x), apply("not", apply("in", x, apply("integers"))))


def _within_one(x: Term) -> Term:
    return apply("and", apply("<=", -1, x), apply("<=", x, 1))


def _inside_one(x: Term) -> Term:
    return apply("and", apply("<", -1, x), apply("<", x, 1))


def _bessel_domain(order: Term, x: Term) -> Term:
    at_zero = apply("and", apply("=", x, 0), _positive(order))
    return apply("or", apply("in", order, apply("integers")), _positive(x), at_zero)


# fmt: off
FUNCTIONS: dict[str, Function] = {
    "exp": Function((r"\exp",), "exp", "exp", "exp", meaning=lambda x: E**x,
        partials=lambda x: (exp(x),)),
    "log": Function((r"\log", r"\ln"), "log", "log", "log", domain=_positive,
        partials=lambda x: (1 / x,)),
    "log_base": Function(arity=2, meaning=lambda x, b: log(x) / log(b),
        domain=lambda x, b: apply("and", _positive(x), _positive(b), apply("!=", b, 1))),
    "sqrt": Function((), "sqrt", "sqrt", "sqrt", domain=lambda x: apply(">=", x, 0),
        partials=lambda x: (1 / (2 * sqrt(x)),)),
    # An odd root of a negative number is negative.
    "root": Function((), "", "real_root", arity=2,
        domain=lambda x, n: apply("or", apply(">=", x, 0), apply("=", apply("mod", n, 2), 1)),
        meaning=lambda x, n: apply("sign", x) * apply("abs", x) ** (1 / n)),
    "abs": Function((), "__abs__", "Abs", "fabs", partials=lambda x: (x / apply("abs", x),)),
    "sign": Function(("sgn", "sign"), "sgn", "sign", "sign", partials=lambda x: (0 / x,)),
    "floor": Function((), "floor", "floor", "floor",
        partials=lambda x: (0 / (x - apply("floor", x)),)),
    "ceil": Function((), "ceil", "ceiling", "ceil", meaning=lambda x: -apply("floor", -x)),
    "mod": Function((), "", "Mod", arity=2, domain=lambda a, m: _nonzero(m),
        meaning=lambda a, m: a - m * apply("floor", a / m)),
    # No SymPy spelling: it would take the letters for polynomials, whose gcd is 1.
    "gcd": Function((r"\gcd", "GCD", "hcf"), arity=None, domain=_whole),
    "lcm": Function(("lcm", "LCM"), arity=None, domain=_whole),
    "max": Function((r"\max",), "", "Max", arity=None,
        meaning=lambda a, *rest: _extreme("max", 1, a, rest)),
    "min": Function((r"\min",), "", "Min", arity=None,
        meaning=lambda a, *rest: _extreme("min", -1, a, rest)),

    "sin": Function((r"\sin",), "sin", "sin", "sin", partials=lambda x: (apply("cos", x),)),
    "cos": Function((r"\cos",), "cos", "cos", "cos", partials=lambda x: (-apply("sin", x),)),
    "tan": Function((r"\tan", "tg"), "tan", "tan", "tan",
        domain=lambda x: _nonzero(apply("cos", x)),
        meaning=lambda x: apply("sin", x) / apply("cos", x)),
    "cot": Function((r"\cot", "ctg"), "cot", "cot", "cot",
        domain=lambda x: _nonzero(apply("sin", x)),
        meaning=lambda x: apply("cos", x) / apply("sin", x)),
    "sec": Function((r"\sec",), "sec", "sec", "sec", domain=lambda x: _nonzero(apply("cos", x)),
        meaning=lambda x: 1 / apply("cos", x)),
    "csc": Function((r"\csc", "cosec"), "csc", "csc", "csc",
        domain=lambda x: _nonzero(apply("sin", x)), meaning=lambda x: 1 / apply("sin", x)),
    "sinc": Function(("sinc",), "sinc", "sinc", "sinc",
        meaning=lambda x: apply("cases", apply("sin", x) / x, _nonzero(x), 1, apply("true"))),
    "arcsin": Function((r"\arcsin", "asin"), "asin", "asin", "asin", domain=_within_one,
        partials=lambda x: (1 / sqrt(1 - x**2),)),
    "arccos": Function((r"\arccos", "acos"), "acos", "acos", "acos", domain=_within_one,
        meaning=lambda x: PI / 2 - apply("arcsin", x)),
    "arctan": Function((r"\arctan", "atan", "arctg"), "atan", "atan", "atan",
        partials=lambda x: (1 / (1 + x**2),)),
    # With values in (0, pi). The reader also tries the other convention, arctan(1/x).
    "arccot": Function(("arccot", "acot"), meaning=lambda x: PI / 2 - apply("arctan", x)),
    "arcsec": Function(("arcsec", "asec"), domain=lambda x: apply(">=", x**2, 1),
        meaning=lambda x: apply("arccos", 1 / x)),
    "arccsc": Function(("arccsc", "acsc", "arccosec"), domain=lambda x: apply(">=", x**2, 1),
        meaning=lambda x: apply("arcsin", 1 / x)),

    "sinh": Function((r"\sinh",), "sinh", "sinh", "sinh", meaning=lambda x: (exp(x) - exp(-x)) / 2,
        partials=lambda x: (apply("cosh", x),)),
    "cosh": Function((r"\cosh",), "cosh", "cosh", "cosh", meaning=lambda x: (exp(x) + exp(-x)) / 2,
        partials=lambda x: (apply("sinh", x),)),
    "tanh": Function((r"\tanh",), "tanh", "tanh", "tanh",
        meaning=lambda x: apply("sinh", x) / apply("cosh", x)),
    "coth": Function((r"\coth",), "coth", "coth", "coth", domain=_nonzero,
        meaning=lambda x: apply("cosh", x) / apply("sinh", x)),
    "sech": Function(("sech",), "sech", "sech", "sech", meaning=lambda x: 1 / apply("cosh", x)),
    "csch": Function(("csch", "cosech"), "csch", "csch", "csch", domain=_nonzero,
        meaning=lambda x: 1 / apply("sinh", x)),
    "arsinh": Function(("arsinh", "arcsinh", "asinh"), "asinh", "asinh", "asinh",
        meaning=lambda x: log(x + sqrt(x**2 + 1))),
    "arcosh": Function(("arcosh", "arccosh", "acosh"), "acosh", "acosh", "acosh",
        domain=lambda x: apply(">=", x, 1), meaning=lambda x: log(x + sqrt(x**2 - 1))),
    "artanh": Function(("artanh", "arctanh", "atanh"), "atanh", "atanh", "atanh",
        domain=_inside_one, meaning=lambda x: (log(1 + x) - log(1 - x)) / 2),
    "arcoth": Function(("arcoth", "arccoth", "acoth"), domain=lambda x: apply(">", x**2, 1),
        meaning=lambda x: log((x + 1) / (x - 1)) / 2),
    "arsech": Function(("arsech", "arcsech", "asech"), meaning=lambda x: apply("arcosh", 1 / x),
        domain=lambda x: apply("and", _positive(x), apply("<=", x, 1))),
    "arcsch": Function(("arcsch", "arccsch", "acsch"), domain=_nonzero,
        meaning=lambda x: apply("arsinh", 1 / x)),
    "logit": Function(("logit",), domain=lambda p: apply("and", _positive(p), apply("<", p, 1)),
        meaning=lambda p: log(p / (1 - p))),
    "softplus": Function(("softplus",), meaning=lambda x: log(1 + exp(x))),
    "relu": Function(("ReLU", "relu"), meaning=lambda x: apply("max", x, 0)),
    "sigmoid": Function(("sigmoid", "expit", "logistic"), meaning=lambda x: 1 / (1 + exp(-x))),

    "gamma": Function((r"\Gamma",), "gamma", "gamma", "gamma", domain=_off_poles,
        partials=lambda x: (gamma(x) * apply("digamma", x),)),
    "factorial": Function((), "", "factorial", "factorial", domain=lambda n: _off_poles(n + 1),
        meaning=lambda n: gamma(n + 1)),
    "double_factorial": Function((), "", "factorial2", "fac2",
        domain=lambda n: apply("in", n + 1, apply("naturals0"))),
    # Has no `meaning`: the quotient of gammas is undefined where the binomial is zero.
    "binomial": Function((), "", "binomial", "binomial", arity=2,
        domain=lambda n, k: apply("or", apply("in", k, apply("naturals0")), _off_poles(n + 1)),
        partials=lambda n, k: _binomial_partials(n, k)),
    "beta": Function((r"\mathrm{B}",), "", "beta", "beta", arity=2,
        domain=lambda a, b: apply("and", _off_poles(a), _off_poles(b), _off_poles(a + b)),
        meaning=lambda a, b: gamma(a) * gamma(b) / gamma(a + b)),
    "digamma": Function((r"\psi",), "digamma", "digamma", "digamma", domain=_off_poles,
        partials=lambda x: (apply("polygamma", 1, x),)),
    "polygamma": Function((), "", "polygamma", "psi", arity=2,
        domain=lambda m, x: apply("and", apply("in", m, apply("naturals0")), _off_poles(x)),
        partials=lambda m, x: (None, apply("polygamma", m + 1, x))),
    "euler_gamma": Function(arity=0, meaning=lambda: -apply("digamma", 1)),
    "harmonic": Function((), "", "", "harmonic", domain=lambda n: _off_poles(n + 1),
        meaning=lambda n: apply("digamma", n + 1) - apply("digamma", 1)),
    "zeta": Function((r"\zeta",), "zeta", "zeta", "zeta", domain=lambda s: apply("!=", s, 1)),
    "erf": Function(("erf",), "erf", "erf", "erf",
        partials=lambda x: (2 / sqrt(PI) * exp(-(x**2)),)),
    "erfc": Function(("erfc",), "erfc", "erfc", "erfc", meaning=lambda x: 1 - apply("erf", x)),
    "erfi": Function(("erfi",), "erfi", "erfi", "erfi",
        partials=lambda x: (2 / sqrt(PI) * exp(x**2),)),
    "erfinv": Function(("erfinv",), "erfinv", "erfinv", "erfinv", domain=_inside_one,
        partials=lambda x: (sqrt(PI) / 2 * exp(apply("erfinv", x) ** 2),)),
    "sine_integral": Function(("Si",), "si", "Si", "si", partials=lambda x: (apply("sinc", x),)),
    "cosine_integral": Function(("Ci",), "ci", "Ci", "ci", domain=_positive,
        partials=lambda x: (apply("cos", x) / x,)),
    "exponential_integral": Function(("Ei",), "ei", "Ei", "ei", domain=_nonzero,
        partials=lambda x: (exp(x) / x,)),
    # The order comes first, as in J_n(x).
    "bessel_j": Function((), "", "besselj", "besselj", arity=2, domain=_bessel_domain,
        partials=lambda n, x: (None, _neighbours("bessel_j", -1, n, x))),
    "bessel_i": Function((), "", "besseli", "besseli", arity=2, domain=_bessel_domain,
        partials=lambda n, x: (None, _neighbours("bessel_i", 1, n, x))),
    # The principal branch.
    "lambert_w": Function((), "lambertw", "LambertW", "lambertw",
        domain=lambda x: apply(">=", x, -1 / E),
        partials=lambda x: (1 / (x + exp(apply("lambert_w", x))),)),
}
# fmt: on


def _extreme(op: str, sign: int, first: Term, rest: tuple[Term, ...]) -> Term:
    other = apply(op, *rest) if len(rest) > 1 else rest[0]
    return (first + other + sign * apply("abs", first - other)) / 2


def _binomial_partials(n: Term, k: Term) -> tuple[Term, Term]:
    value, rest = apply("binomial", n, k), apply("digamma", n - k + 1)
    return value * (apply("digamma", n + 1) - rest), value * (rest - apply("digamma", k + 1))


def _neighbours(op: str, sign: int, order: Term, x: Term) -> Term:
    """The derivative of a Bessel function, from those of the next lower and higher orders."""
    return (apply(op, order - 1, x) + sign * apply(op, order + 1, x)) / 2
