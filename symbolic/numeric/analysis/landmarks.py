"""Where a curve may have a pole, a kink, a jump or a narrow peak, read off its formula."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from flint import arb, fmpq

from symbolic.numeric.analysis.curves import AtEachPrecision, Curve, Function
from symbolic.numeric.analysis.elementary import Polynomial, polynomial, value_at, zeros
from symbolic.numeric.analysis.pieces import edges
from symbolic.numeric.outcomes import Imprecise, Undefined
from symbolic.numeric.reals import Real, ball, is_infinite
from symbolic.numeric.roots import brackets, change_of_sign, root_between
from symbolic.terms import (
    INFINITY,
    PI,
    Apply,
    Bind,
    E,
    Term,
    UnsupportedError,
    apply,
    exp,
    is_op,
    number,
    occurs,
    rational,
    substitute,
)
from symbolic.terms.calculus import derivative

Mark = Callable[[], Real]  # a place, to the precision in force
_AT_ZERO = ("abs", "sign", "sqrt", "root", "log", "log_base", "cot", "coth", "csch")
_STEPS = ("sech", "cosh", "tanh", "arctan", "erf", "erfc", "sigmoid", "softplus", "relu")
_GRID = 24
_LISTED = 100  # the most terms of an inner sum that are looked at one by one
_REPEATS = 2000  # the most jumps or zeros of a periodic part that are listed


def landmarks(curve: Curve, low: Real, high: Real) -> list[Mark]:
    """In rising order, strictly between `low` and `high`."""
    found: list[tuple[Real, Mark]] = []
    for term in dict.fromkeys(_critical(curve, curve.body)):
        with suppress(Undefined, Imprecise):
            found += [(mark(), mark) for mark in _zeros(curve, term, low, high)]
    marks, last = [], low
    for place, mark in sorted(found, key=lambda pair: ball(pair[0]).mid()):
        if last < place < high:
            marks.append(mark)
            last = place
    return marks


def _critical(curve: Curve, term: Term) -> Iterator[Term]:
    """The terms whose zeros matter. For an exponential, the turning points of its exponent do."""
    if not curve.varies(term):
        return
    match term:
        case Bind():
            yield from _critical_inside(curve, term)
            return
        case Apply("expectation", (body, *_)):
            for possibility in curve.evaluator.point.possibilities(body):
                yield from _critical(curve, possibility)
            return
        case _ if _is_exponential(term):
            yield exp(term.args[-1])
        case Apply("add", args):
            # Beside another term, an exponential makes a step where its exponent is zero.
            yield from (a.args[-1] for arg in args for a in arg.walk() if _is_exponential(a))
        case Apply("pow", (base, exponent)) if not curve.varies(base):
            yield exp(exponent)
        case Apply("div", (_, part)) | Apply("pow", (part, _)):
            yield from _lowest(curve, part)
        case Apply(op, (part, *_)) if op in _AT_ZERO or op in _STEPS:
            yield from _lowest(curve, part)
        case Apply("floor" | "ceil", (part,)):
            yield apply("sin", PI * part)
        case Apply("mod", (part, modulus)):
            yield apply("sin", PI * part / modulus)
        case Apply("tan" | "sec" | "cot" | "csc" as op, args):
            yield Apply("cos" if op in ("tan", "sec") else "sin", args)
        case Apply("binomial", (n, k)):
            yield n - k
        case _:
            yield from edges(term)
    for arg in term.args:
        yield from _critical(curve, arg)


def _critical_inside(curve: Curve, binder: Bind) -> Iterator[Term]:
    """A kink in the body of an inner integral or sum shows outside where it meets a limit."""
    ends = binder.limits if len(binder.limits) == 2 else ()
    places = [end for end in ends if end not in (INFINITY, -INFINITY)]
    counts = [int(count) for count in map(rational, ends) if count is not None]
    if binder.op in ("sum", "product") and len(counts) == 2 and counts[1] - counts[0] < _LISTED:
        places = [*map(number, range(counts[0], counts[1] + 1))]
    for part in _critical(curve, binder.body) if binder.variable != curve.variable else ():
        if not occurs(binder.variable, part):
            yield part
        else:
            yield from (substitute(part, {binder.variable: place}) for place in places)
    for end in ends:
        yield from _critical(curve, end)


def _lowest(curve: Curve, term: Term) -> Iterator[Term]:
    """A wave can touch zero without crossing it, as 1 + cos x does, so its turns matter too."""
    yield term
    if curve.of(term).periodic_parts():
        yield from _derivative(curve, term)


def _derivative(curve: Curve, term: Term) -> list[Term]:
    try:
        return [derivative(term, curve.variable)]
    except UnsupportedError:
        return []


def _is_exponential(term: Term) -> bool:
    return is_op(term, "exp") or (is_op(term, "pow") and term.args[0] == E)


def _zeros(curve: Curve, term: Term, low: Real, high: Real, is_rate: bool = False) -> list[Mark]:
    if not curve.varies(term) or term.nesting:
        return []
    match term:
        case Apply("mul", factors):
            return [
                mark for factor in factors for mark in _zeros(curve, factor, low, high, is_rate)
            ]
        case Apply("neg" | "abs" | "sqrt" | "div" | "pow", (part, *_)):
            return [] if part == E else _zeros(curve, part, low, high, is_rate)
        case Apply("gamma" | "factorial" | "binomial" | "cosh"):
            return []
        case Apply("exp", (exponent,)):
            if (height := polynomial(curve, exponent)) is None:
                return []
            if len(rate := height.derivative()) > 3:
                return _crossings(partial(value_at, rate), _grid(low, high))
            return [fixed(root) for root in _roots(rate)]
        case Apply("sin" | "cos" as op, (phase,)):
            line = AtEachPrecision(partial(polynomial, curve, phase))
            if len(line() or ()) == 2:
                return _repeats(line, fmpq(op == "cos", 2), low, high)
    return _solved(curve, term, low, high, is_rate)


def _solved(curve: Curve, term: Term, low: Real, high: Real, is_rate: bool) -> list[Mark]:
    """The zeros of a parabola by its formula, and those of anything else by a scan."""
    found = polynomial(curve, term)
    if found is not None and len(found) <= 3:
        roots = AtEachPrecision(lambda: _roots(polynomial(curve, term)))
        return [partial(_chosen, roots, place) for place in range(len(roots()))]
    inner, grid = curve.of(term), _grid(low, high)
    if inner.periodic_parts() and (is_infinite(low) or is_infinite(high)):
        return []
    for rise in (
        () if is_rate else _derivative(curve, term)
    ):  # two near zeros have a turn between them
        with suppress(Undefined, Imprecise):
            turns = (ball(mark()).mid() for mark in _zeros(curve, rise, low, high, True))
            grid += (turn for turn in turns if low < turn < high)
    return _crossings(inner, sorted(grid))


def fixed(place: Real) -> Mark:
    return lambda: place


def _chosen(roots: Callable[[], list[Real]], place: int) -> Real:
    return roots()[min(place, len(roots()) - 1)]


def _roots(line: Polynomial) -> list[Real]:
    """Of a line or a parabola. A parabola that misses zero, or may, gives its vertex."""
    if len(line) > 1 and ball(line[line.degree()]).contains(0):
        return _roots(line.truncate(line.degree()))
    with suppress(Imprecise):
        if found := zeros(line):
            return found
    return zeros(line.derivative())


def _repeats(line: Callable[[], Polynomial], offset: Real, low: Real, high: Real) -> list[Mark]:
    """Where the line is `offset` past a whole number, times pi."""

    def place(k: int) -> Real:
        return ball(((k + offset) * arb.pi() - line()[0]) / line()[1])

    turns = sorted(float(ball(value_at(line(), end)) / arb.pi()) for end in (low, high))
    if not turns[1] - turns[0] < _REPEATS:
        return []
    return [partial(place, k) for k in range(int(turns[0]) - 1, int(turns[1]) + 2)]


def _crossings(function: Function, grid: list[arb]) -> list[Mark]:
    def residual(x: Real) -> Real | None:
        with suppress(Undefined, Imprecise):
            return function(x)
        return None

    def root(a: Real, b: Real) -> Real:
        found = root_between(residual, a, b)
        return change_of_sign(residual, a, b) if found is None else found

    return [AtEachPrecision(partial(root, a, b)) for a, b in brackets(residual, grid)]


def _grid(low: Real, high: Real) -> list[arb]:
    if not (is_infinite(low) or is_infinite(high)):
        places = [fmpq(1, 10**9), *(fmpq(k, _GRID) for k in range(1, _GRID)), 1 - fmpq(1, 10**9)]
        return [ball(low + (high - low) * place).mid() for place in places]
    centre = ball(next((end for end in (low, high) if not is_infinite(end)), arb(0)))
    steps = [arb(3) ** k for k in (-30, -10, *range(-4, 8), 10, 15, 30)]
    places_out = [centre - step for step in reversed(steps)] + [centre + step for step in steps]
    return [place.mid() for place in places_out if low < place < high]
