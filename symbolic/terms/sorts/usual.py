"""The usual meanings of names that a claim leaves undefined. Adding one is adding a row.

A row's rule gives what a node stands for, or None if this use does not fit the meaning.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from symbolic.terms.arithmetic import rational
from symbolic.terms.calculus import derivative
from symbolic.terms.errors import ShapeError, UnsupportedError
from symbolic.terms.functions import FUNCTIONS, exp, log, sqrt
from symbolic.terms.names import free_symbols, fresh, is_member, is_name, occurs, stem, substitute
from symbolic.terms.operations import RELATIONS
from symbolic.terms.queries import has, has_binder, op_of, walk
from symbolic.terms.scope import Scope
from symbolic.terms.shapes import Shapes, declares_an_array
from symbolic.terms.sorts.randomness import Habit, habit_of
from symbolic.terms.spelling import is_bold, is_capital, letter_of, spelling
from symbolic.terms.term import (
    INFINITY,
    ONE,
    PI,
    ZERO,
    Apply,
    Bind,
    Call,
    Number,
    Symbol,
    Term,
    apply,
    mul,
    operands,
)

_UNAMBIGUOUS = RELATIONS | {"add", "neg", "mul", "div", *FUNCTIONS}
_NOT_LOGITS = frozenset(map(Symbol, "ATmnpq"))  # σ(A) is a spectrum, and σ(n) a sum of divisors


class Certainty(IntEnum):
    """What it shows that a claim fails under a meaning."""

    UNSURE = 0  # nothing: the name means something, but perhaps not this
    LIKELY = 1  # a mistake, if the claim also fails for an arbitrary name
    SURE = 2  # a mistake


class Usage:
    """How some terms use their names."""

    def __init__(self, terms: Sequence[Term], scope: Scope, shapes: Shapes) -> None:
        """`scope` has what the author assumed, and `shapes` the arrays that were inferred too."""
        self.terms, self.shapes = terms, shapes
        self.nodes = list(walk(*terms, *scope.assumptions))
        self.values = [value for term in (*terms, *scope.assumptions) for value in _values(term)]
        self.assumed = free_symbols(*scope.assumptions)

    @cached_property
    def names(self) -> set[str]:
        return {node.name for node in self.nodes if isinstance(node, Symbol)}

    def is_free(self, name: Term, *spellings: str) -> bool:
        """Is it so spelt, with nothing assumed of it?"""
        return spelling(name) in spellings and stem(name) not in self.assumed

    def argument(self, node: Term, *spellings: str) -> Term | None:
        """The x of f(x), if f is so spelt and free."""
        match node:
            case Call(Symbol() as head, (x,)) if self.is_free(head, *spellings):
                return None if op_of(x) == "given" else x
        return None

    def number(self, node: Term, *spellings: str) -> Term | None:
        """The same for an x that is one number, and no random variable."""
        x = self.argument(node, *spellings)
        return x if x and self.shapes.is_scalar(x) and not _is_random(x) else None

    def is_declared(self, name: Term) -> bool:
        return any(declares_an_array(node) and node.args[0] == name for node in self.nodes)


Rule = Callable[[Term, Usage], Term | None]


class Meaning(NamedTuple):
    words: str  # with {} for the name
    rule: Rule
    certainty: Certainty = Certainty.LIKELY


def is_head(part: Term, whole: Term) -> bool:
    """Is it the name that `whole` applies or indexes, and so no value itself?"""
    return is_member(whole) and part is whole.args[0] and is_name(part)


def _values(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args:
        if not is_head(arg, term):
            yield from _values(arg)


def _is_random(term: Term) -> bool:
    return any(habit_of(name) is Habit.RANDOM for name in term.free)


def _logistic(node: Term, usage: Usage) -> Term | None:
    x = usage.argument(node, r"\sigma")
    if x is None or _is_random(x) or x in _NOT_LOGITS:
        return None
    return apply("sigmoid", x)


def _softmax(node: Term, usage: Usage) -> Term | None:
    z = usage.argument(node, r"\mathrm{softmax}")
    if z is None or usage.shapes.is_matrix(z):
        return None
    return exp(z) / apply("inner", apply("ones"), exp(z))


def _normal_cdf(x: Term) -> Term:
    return (1 + apply("erf", x / sqrt(2))) / 2


def _of_one_number(spellings: str, value: Callable[[Term], Term]) -> Rule:
    return lambda node, usage: (x := usage.number(node, *spellings.split())) and value(x)


def _of_two_numbers(spelling: str, op: str) -> Rule:
    def rule(node: Term, usage: Usage) -> Term | None:
        match node:
            case Call(Symbol() as head, (a, b)) if usage.is_free(head, spelling):
                return None if _is_random(a + b) or has(["given"], b) else apply(op, a, b)
        return None

    return rule


def _bessel(letter: str, op: str) -> Rule:
    def rule(node: Term, usage: Usage) -> Term | None:
        match node:
            case Call(Apply("index", (_, order)) as head, (x,)) if usage.is_free(head, letter):
                return apply(op, order, x) if usage.shapes.is_scalar(x) else None
        return None

    return rule


def _binary_entropy(node: Term, usage: Usage) -> Term | None:
    p = usage.number(node, "H", "h", "H_{b}")
    if p is None or not all(name.name in "pq" for name in p.free):
        return None
    return -p * log(p) - (1 - p) * log(1 - p)


def _euler(node: Term, usage: Usage) -> Term | None:
    if not (isinstance(node, Symbol) and usage.is_free(node, r"\gamma")):
        return None
    has_limit = has(["log"], *usage.terms) and any(map(has_binder, usage.terms))
    is_near_kin = has(("digamma", "polygamma", "gamma", "zeta"), *usage.terms) or "H" in usage.names
    is_decimal = any(rational(side) is not None for side in usage.terms) and node in usage.terms
    return apply("euler_gamma") if has_limit or is_near_kin or is_decimal else None


def _harmonic(node: Term, usage: Usage) -> Term | None:
    match node:
        case Apply("index", (Symbol("H"), n)) if usage.is_free(node, "H"):
            k = fresh([*usage.terms], "kjm")
            return Bind("sum", k, 1 / k, (ONE, n))
    return None


def _sample_mean(node: Term, usage: Usage) -> Term | None:
    r"""\bar{x} is the mean of all the x_i, and \bar{x}_n of the first n."""
    if not is_name(node) or not spelling(node).startswith(r"\bar{"):
        return None
    family, i = Symbol(spelling(node)[5:].replace("}", "", 1)), fresh(usage.nodes, "jkm")
    ends = (ONE, *node.args[1:]) if node.args else _range_of(family, usage)
    members = (other.args for other in usage.values if op_of(other) == "index")
    counts = {len(indices) for name, *indices in members if name == family}
    if not (counts == {1} or family in usage.shapes.declared) or len(ends) not in (0, 2):
        return None
    low, high = ends or (ONE, _size_letter(usage))
    total = Bind("sum", i, apply("index", family, i), ends)
    return total / (high if low == ONE else high - low + 1)


def _range_of(family: Term, usage: Usage) -> tuple[Term, ...]:
    """The limits of a sum over the family, or of its entries; else from 1 to n."""
    for node in usage.nodes:
        match node:
            case Bind("sum", i, body, limits) if occurs(apply("index", family, i), body):
                return limits
    if family in usage.shapes.declared:
        return ONE, usage.shapes.of(family)[0]
    return ONE, _size_letter(usage)


def _entry(node: Term, usage: Usage) -> Term | None:
    """a_{ij} is an entry of A, and x_i one of a bold x."""
    if op_of(node) != "index" or not is_name(node) or stem(node) in usage.shapes.declared:
        return None
    name, indices = stem(node), node.args[1:]
    for array in usage.shapes.declared:
        is_namesake = letter_of(array).lower() == spelling(name).lower()
        is_plain = spelling(array).count("{") == is_bold(array) and isinstance(array, Symbol)
        fits_a_vector = len(indices) == 1 and ONE in usage.shapes.of(array)
        fits_a_matrix = len(indices) == 2 and array in usage.shapes.matrices
        if is_namesake and is_plain and (fits_a_vector or fits_a_matrix):
            return apply("index", array, *indices)
    return None


def _identity(node: Term, usage: Usage) -> Term | None:
    capitals = {name for name in usage.names if is_capital(name)} - {"I"}
    has_matrices = "A" in capitals or (capitals and usage.shapes.declared)
    match node:
        case Symbol("I") if has_matrices and not usage.is_declared(node):
            return apply("identity")
        case Symbol("I") if has(("norm", "trace", "det", "abs"), *usage.terms) and not capitals:
            return apply("identity", _size_letter(usage))
        case Apply("identity", ()) if not usage.shapes.declared:
            return apply("identity", _size_letter(usage))
        case Apply("index", (Symbol("I"), i, j)):
            return apply("indicator", apply("=", i, j))
    return None


def _size_letter(usage: Usage) -> Symbol:
    """The letter that counts things where nothing says which does."""
    return Symbol(next((name for name in "nNd" if name in usage.names), "n"))


def _operator_norm(node: Term, usage: Usage) -> Term | None:
    match node:
        case Apply("norm", (matrix,)) if not node.look.spelling and usage.shapes.is_matrix(matrix):
            return apply("norm", matrix, 2)
    return None


def _real_root(node: Term, usage: Usage) -> Term | None:
    match node:
        case Apply("pow", (base, exponent)) if power := rational(exponent):
            if power.denominator > 1 and power.denominator % 2 and usage.shapes.is_scalar(base):
                return apply("root", base, power.denominator) ** power.numerator
    return None


def _levi_civita(node: Term, usage: Usage) -> Term | None:
    match node:
        case Apply("index", (_, i, j, k)) if usage.is_free(node, r"\epsilon", r"\varepsilon"):
            return apply("sign", (j - i) * (k - i) * (k - j))
    return None


def _dirac(node: Term, usage: Usage) -> Term | None:
    """An integral over the whole line picks out the point at which δ's linear argument vanishes."""
    if not (isinstance(node, Bind) and node.op == "integral"):
        return None
    x, factors = node.variable, [*operands(node.body, "mul")]
    spikes = [factor for factor in factors if usage.number(factor, r"\delta")]
    if len(spikes) != 1 or node.limits not in ((), (-INFINITY, INFINITY)):
        return None
    line = spikes[0].args[1]
    if not occurs(x, line) or occurs(x, slope := derivative(line, x)):
        return None
    factors.remove(spikes[0])
    root = -substitute(line, {x: ZERO}) / slope
    return substitute(mul(*factors), {x: root}) / apply("abs", slope)


def _variance(node: Term, usage: Usage) -> Term | None:
    x = usage.argument(node, "V", "D")
    return apply("variance", x) if x and _is_random(x) else None


def _deviation(node: Term, usage: Usage) -> Term | None:
    x = usage.argument(node, r"\sigma")
    return sqrt(apply("variance", x)) if x and _is_random(x) else None


def _labelled_moment(node: Term, usage: Usage) -> Term | None:
    r"""\mu_X, \sigma_X, \sigma_{XY} and \rho_{XY}, beside the variables that they name."""
    letter, _, label = spelling(node).partition("_")
    variables = [Symbol(name) for name in label.strip("{}").replace(",", "")]
    are_used = all(x.name in usage.names and is_capital(x) for x in variables)
    if not (isinstance(node, Symbol) and are_used and node not in usage.assumed):
        return None
    match letter, variables:
        case r"\mu", [x]:
            return apply("expectation", x)
        case r"\sigma", [x]:
            return sqrt(apply("variance", x))
        case r"\sigma" | r"\rho", [x, y]:
            return apply("covariance" if letter == r"\sigma" else "correlation", x, y)
    return None


_UNSURE, _SURE = Certainty.UNSURE, Certainty.SURE
MEANINGS = (
    Meaning("{} is the logistic function", _logistic, _SURE),
    Meaning("{} is exp(z) over the sum of its entries", _softmax, _SURE),
    Meaning("{} is the normal distribution function", _of_one_number(r"\Phi", _normal_cdf), _SURE),
    Meaning("{} is the normal tail", _of_one_number("Q", lambda x: _normal_cdf(-x))),
    Meaning(
        "{} is the normal density",
        _of_one_number(r"\phi \varphi", lambda x: exp(-(x**2) / 2) / sqrt(2 * PI)),
    ),
    Meaning("{} is Lambert's function", _of_one_number("W", lambda x: apply("lambert_w", x))),
    Meaning("{} is a Bessel function", _bessel("J", "bessel_j")),
    Meaning("{} is a modified Bessel function", _bessel("I", "bessel_i")),
    Meaning("{} is the binomial coefficient", _of_two_numbers("C", "binomial")),
    Meaning("{} is the beta function", _of_two_numbers(r"\beta", "beta")),
    Meaning("{} is the binary entropy", _binary_entropy, _UNSURE),
    Meaning("{} is Euler's constant", _euler),
    Meaning("{} gives the harmonic numbers", _harmonic),
    Meaning("{} is the sample mean", _sample_mean),
    Meaning("{} gives the entries of its namesake", _entry),
    Meaning("I is the identity", _identity),
    Meaning("the norm of a matrix is its operator norm", _operator_norm),
    Meaning("an odd root of a negative number is real", _real_root),
    Meaning("{} is the Levi-Civita symbol", _levi_civita, _UNSURE),
    Meaning(r"\delta is Dirac's delta", _dirac, _SURE),
    Meaning("{} is the variance", _variance),
    Meaning("{} is the standard deviation", _deviation, _SURE),
    Meaning("{} is the moment that its label names", _labelled_moment, _SURE),
)


def usual_meanings(usage: Usage) -> dict[Meaning, list[str]]:
    """The usual meanings that some node fits, each with the names that it would be given to."""
    found: dict[Meaning, list[str]] = {}
    for node in dict.fromkeys(usage.values):
        if isinstance(node, Number) or op_of(node) in _UNAMBIGUOUS:
            continue
        for meaning in MEANINGS:
            try:
                if meaning.rule(node, usage) is not None:
                    found.setdefault(meaning, []).append(spelling(node))
            except (ShapeError, UnsupportedError):
                continue
    return found


def by_meanings(chosen: Sequence[Meaning], usage: Usage, term: Term) -> Term:
    """`term` with each node that fits one of these meanings replaced by what it stands for."""

    def rewritten(term: Term) -> Term:
        for meaning in chosen:
            if (found := meaning.rule(term, usage)) is not None:
                return term if found is term else found.map(rewritten)
        return term.map(lambda arg: arg if is_head(arg, term) else rewritten(arg))

    return rewritten(term)
