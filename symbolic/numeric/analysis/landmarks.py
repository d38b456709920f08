"""Where a curve may have a pole, a kink, a jump or a narrow peak, read off its formula."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, pairwise

from flint import arb, ctx, fmpq

from symbolic.numeric.analysis.curves import AtEachPrecision, Curve
from symbolic.numeric.analysis.elementary import polynomial
from symbolic.numeric.outcomes import Imprecise, Undefined
from symbolic.numeric.reals import Real, ball, is_infinite, square_root
from symbolic.terms import PI, Apply, Bind, E, Term, UnsupportedError, apply, exp
from symbolic.terms.calculus import slope
from symbolic.terms.domains import bounds
from symbolic.terms.operations import MIRRORED

Mark = Callable[[], Real]  # a place, to the precision in force
_AT_ZERO = ("abs", "sign", "sqrt", "root", "log", "log_base", "cot", "coth", "csch")
_STEPS = ("sech", "cosh", "tanh", "arctan", "erf", "erfc", "sigmoid", "softplus", "relu")
_GRID = 24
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
    if not curve.varies(term) or isinstance(term, Bind):
        return
    match term:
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
        case Apply("max" | "min", args):
            yield from (a - b for a, b in combinations(args, 2))
        case Apply("in", (member, Apply("set", members))):
            yield from (member - other for other in members)
        case Apply("in"):
            relations = (part for part in bounds(term) if isinstance(part, Apply))
            yield from (r.args[0] - r.args[1] for r in relations if r.op in MIRRORED)
        case Apply(op, (left, right)) if op in MIRRORED:
            yield left - right
    for arg in term.args:
        yield from _critical(curve, arg)


def _lowest(curve: Curve, term: Term) -> Iterator[Term]:
    """A wave can touch zero without crossing it, as 1 + cos x does, so its turns matter too."""
    yield term
    if curve.of(term).periodic_parts():
        with suppress(UnsupportedError):
            yield slope(term, curve.variable)


def _is_exponential(term: Term) -> bool:
    return isinstance(term, Apply) and (
        term.op == "exp" or (term.op, term.args[:1]) == ("pow", (E,))
    )


def _zeros(curve: Curve, term: Term, low: Real, high: Real) -> list[Mark]:
    if not curve.varies(term):
        return []
    match term:
        case Apply("mul", factors):
            return [mark for factor in factors for mark in _zeros(curve, factor, low, high)]
        case Apply("neg" | "abs" | "sqrt" | "div" | "pow", (part, *_)):
            return [] if part == E else _zeros(curve, part, low, high)
        case Apply("gamma" | "factorial" | "binomial" | "cosh"):
            return []
        case Apply("exp", (exponent,)):
            rate = [k * c for k, c in enumerate(polynomial(curve, exponent) or [])][1:]
            if len(rate) > 3:
                return _crossings(partial(_value, rate), low, high)
            return [fixed(root) for root in _roots(rate)]
        case Apply("sin" | "cos" as op, (phase,)):
            line = AtEachPrecision(lambda: polynomial(curve, phase) or [])
            if len(line()) == 2:
                return _repeats(line, fmpq(op == "cos", 2), low, high)
    found = polynomial(curve, term)
    if found is None or len(found) > 3:
        inner = curve.of(term)
        is_endless = inner.periodic_parts() and (is_infinite(low) or is_infinite(high))
        return [] if is_endless else _crossings(inner, low, high)
    roots = AtEachPrecision(lambda: _roots(polynomial(curve, term) or []))
    return [partial(_chosen, roots, place) for place in range(len(roots()))]


def fixed(place: Real) -> Mark:
    return lambda: place


def _chosen(roots: Callable[[], list[Real]], place: int) -> Real:
    return roots()[place]


def _value(coefficients: list[Real], x: Real) -> Real:
    return coefficients[0] + x * _value(coefficients[1:], x) if coefficients else fmpq(0)


def _roots(coefficients: list[Real]) -> list[Real]:
    """Of a line or a parabola. A parabola that misses zero gives its vertex."""
    if len(coefficients) < 2:
        return []
    if not (coefficients[-1] > 0 or coefficients[-1] < 0):
        return _roots(coefficients[:-1])
    if len(coefficients) == 2:
        return [-coefficients[0] / coefficients[1]]
    vertex = -coefficients[1] / (2 * coefficients[2])
    square = vertex * vertex - coefficients[0] / coefficients[2]
    if not square > 0:
        return [vertex]
    return [vertex + side * square_root(square) for side in (-1, 1)]


def _repeats(line: Callable[[], list[Real]], offset: Real, low: Real, high: Real) -> list[Mark]:
    """Where the line is `offset` past a whole number, times pi."""

    def place(k: int) -> Real:
        return ((k + offset) * arb.pi() - line()[0]) / line()[1]

    turns = sorted(float(ball(_value(line(), end)) / arb.pi()) for end in (low, high))
    if not turns[1] - turns[0] < _REPEATS:
        return []
    return [partial(place, k) for k in range(int(turns[0]) - 1, int(turns[1]) + 2)]


def _crossings(function: Callable[[Real], Real], low: Real, high: Real) -> list[Mark]:
    """Changes of sign on a grid, narrowed by bisection."""
    samples = []
    for x in _grid(low, high):
        with suppress(Undefined, Imprecise):
            if (value := function(x)) > 0 or value < 0:
                samples.append((x, value > 0))
    marks: list[Mark] = []
    for (a, positive), (b, other) in pairwise(samples):
        if positive != other:
            for _ in range(ctx.prec * 3 // 4):
                middle = ((a + b) / 2).mid()
                a, b = (middle, b) if (function(middle) > 0) == positive else (a, middle)
            marks.append(_between(function, a, b))
    return marks


def _between(function: Callable[[Real], Real], a: arb, b: arb) -> Mark:
    """A mark must be right on a pole: at a round number, or as near as the precision allows."""
    near = fmpq((a.fmpq() * 720_720_000 + fmpq(1, 2)).floor(), 720_720_000)
    return fixed(near) if a <= near <= b else AtEachPrecision(partial(_by_secants, function, a, b))


def _by_secants(function: Callable[[Real], Real], low: arb, high: arb) -> arb:
    a, b = low, high
    for _ in range(2 * ctx.prec.bit_length()):
        here = ball(function(b))
        step = here * (b - a) / (here - function(a))
        if not low <= b - step.mid() <= high:
            break
        if step.contains(0) or (b - step).contains(b):
            return b - step
        a, b = b, (b - step).mid()
    return low


def _grid(low: Real, high: Real) -> list[arb]:
    if not (is_infinite(low) or is_infinite(high)):
        places = [fmpq(1, 10**9), *(fmpq(k, _GRID) for k in range(1, _GRID)), 1 - fmpq(1, 10**9)]
        return [ball(low + (high - low) * place).mid() for place in places]
    centre = ball(next((end for end in (low, high) if not is_infinite(end)), arb(0)))
    steps = [arb(3) ** k for k in (-30, -10, *range(-4, 8), 10, 15, 30)]
    places_out = [centre - step for step in reversed(steps)] + [centre + step for step in steps]
    return [place.mid() for place in places_out if low < place < high]
