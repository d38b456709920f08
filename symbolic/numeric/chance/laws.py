"""Variables with a named law.

A polynomial in one is averaged from the law's moments. Anything else is summed or integrated
against the law's density.
"""

from collections.abc import Callable, Collection
from math import comb, factorial, prod

from symbolic.numeric.chance.notation import averaged, conditioned, law_density
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Dummy,
    Number,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    exp,
    fresh,
    is_name,
    is_op,
    log,
    mul,
    occurs,
    stem,
    substitute,
)
from symbolic.terms.chance import ANY_LAW, parts
from symbolic.terms.laws import law_of
from symbolic.terms.operations import CHANCE
from symbolic.terms.sorts.variables import Variables

_VALUE = Dummy("value")
_NOT_COMPUTED = "this average over a variable with a named law is not computed"


def _rising(a: Term, k: int) -> Term:
    return mul(*(a + j for j in range(k)))


def _shifted(k: int, centre: Term, even: Callable[[int], Term]) -> Term:
    """Of a symmetric law whose central moment of order 2j is even(j)."""
    powers = ((comb(k, 2 * j), mul(*[centre] * (k - 2 * j)), even(j)) for j in range(k // 2 + 1))
    return add(*(mul(*factors) for factors in powers))


def _counting(k: int, falling: Callable[[int], Term]) -> Term:
    """From the moments of X(X-1)...(X-j+1), by Stirling's numbers of the second kind."""
    counts = [sum((-1) ** (j - i) * comb(j, i) * i**k for i in range(j + 1)) for j in range(k + 1)]
    return add(*(count // factorial(j) * falling(j) for j, count in enumerate(counts) if count))


_MOMENTS: dict[str, Callable[..., Term]] = {
    "normal": lambda k, m, v: _shifted(k, m, lambda j: mul(prod(range(1, 2 * j, 2)), *[v] * j)),
    "laplace": lambda k, m, b: _shifted(k, m, lambda j: mul(factorial(2 * j), *[b] * (2 * j))),
    "log_normal": lambda k, m, v: exp(k * m + k * k * v / 2),
    "gamma": lambda k, shape, rate: _rising(shape, k) / rate**k,
    "chi_squared": lambda k, n: 2**k * _rising(n / 2, k),
    "exponential": lambda k, rate: factorial(k) / rate**k,
    "beta": lambda k, a, b: _rising(a, k) / _rising(a + b, k),
    "uniform": lambda k, a, b: (b ** (k + 1) - a ** (k + 1)) / ((k + 1) * (b - a)),
    "discrete_uniform": lambda k, values: averaged(
        _VALUE**k, _VALUE, apply("law", Symbol("discrete_uniform"), values)
    ),
    "bernoulli": lambda k, p: p,
    "binomial": lambda k, n, p: _counting(k, lambda j: _rising(n - j + 1, j) * p**j),
    "poisson": lambda k, rate: _counting(k, lambda j: rate**j),
}


def moment(law: Term, order: int) -> Term:
    """E[X^order] for X with this law.

    >>> from symbolic.terms import rational
    >>> rational(moment(apply("law", Symbol("normal"), 0, 1), 4))
    Fraction(3, 1)
    """
    name, *parameters = law.args
    if not (law_of(law) and isinstance(name, Symbol) and name.name in _MOMENTS):
        raise UnsupportedError("the moments of this distribution are not known here")
    return _MOMENTS[name.name](order, *parameters) if order else ONE


def law_for(name: Term, variables: Variables) -> Term | None:
    """The law that a variable is assumed to have, with its own subscripts in the parameters."""
    for fact in variables.scope.facts("sim"):
        pattern, law = fact.args
        is_known = is_op(law, "law") and law != ANY_LAW
        if is_known and stem(pattern) == stem(name) and len(pattern.args) == len(name.args):
            pairs = list(zip(pattern.args[1:], name.args[1:], strict=True))
            if all(isinstance(a, Symbol) or a == b for a, b in pairs):
                return substitute(law, {a: b for a, b in pairs if isinstance(a, Symbol)})
    return None


def degree(term: Term, stems: Collection[Term]) -> int | None:
    """A bound on the degree of `term` in one of these variables, if it is a polynomial in them."""
    if is_name(term):
        return int(stem(term) in stems)
    if is_op(term, *CHANCE) and not parts(term)[1]:
        return 0
    match term:
        case Apply("pow", (Apply("norm", (inside,) | (inside, Number(2))), Number(2))):
            return degree(inside * inside, stems)
    found = [degree(arg, stems) for arg in term.args]
    known = [each for each in found if each is not None]
    if len(known) < len(found):
        return None
    if not any(known):
        return 0
    match term:
        case Apply("mul" | "inner"):
            return sum(known)
        case Apply("pow", (_, Number(int(power)))):
            return known[0] * power
        case Apply("div") if not known[1]:
            return known[0]
        case Apply(
            "add" | "neg" | "transpose" | "trace" | "tuple" | "given" | "expectation"
        ) | Bind("sum"):
            return max(known)
    return None


def integrated(term: Term, variables: Variables) -> Term:
    """`term` with an integral for each average that a law's moments do not give."""
    term = term.map(lambda arg: integrated(arg, variables))
    if not is_op(term, "expectation", "entropy", "density"):
        return term
    own, given, head = parts(term)
    nodes = [node for x in own for node in variables.names_in(x) if is_name(node)]
    if is_op(term, "density"):
        nodes = [variables.variable(x) for x in (*own, *given) if is_name(x)]
    lawful = {name: law for name in nodes if (law := law_for(name, variables))}
    if not lawful or head:
        return term
    x = fresh([term, *variables.scope.assumptions], "tuvsw")
    if is_op(term, "expectation"):
        for name, law in lawful.items():
            if degree(own[0], [stem(name)]) is None and name not in given:
                _check_alone(name, own[0], given, lawful)
                body = averaged(_replaced(own[0], name, x), x, law)
                return integrated(conditioned("expectation", [body], given), variables)
        return term
    (name, law), *_ = lawful.items()
    if given or len(own) > 1 or not is_name(own[0]):
        raise UnsupportedError("the joint distribution of variables with named laws is not known")
    if is_op(term, "density"):
        return Apply("pdf", (own[0], law))
    return -averaged(log(law_density(x, law)), x, law)


def _check_alone(name: Term, body: Term, given: list[Term], lawful: dict[Term, Term]) -> None:
    kin = [other for other in lawful if stem(other) == stem(name)]
    may_coincide = len(kin) > 1 and any(not isinstance(i, Number) for k in kin for i in k.args[1:])
    if may_coincide or not occurs(name, body) or any(occurs(stem(name), x) for x in given):
        raise UnsupportedError(_NOT_COMPUTED)


def _replaced(term: Term, name: Term, x: Term) -> Term:
    if term == name:
        return x
    if is_op(term, *CHANCE - {"density"}):
        if any(occurs(name, given) for given in parts(term)[1]):
            raise UnsupportedError(_NOT_COMPUTED)
        return term
    return term.map(lambda arg: _replaced(arg, name, x))
