"""Derivatives by the chain rule, with the rules for sums, matrices and densities that SymPy lacks.

Results are not simplified. They are undefined at a kink or a jump, but may be defined beyond the
original's domain, as 1/x is beyond that of log x.
"""

from collections.abc import Callable
from itertools import islice

from symbolic.terms import limits
from symbolic.terms.domains import bounds
from symbolic.terms.errors import LimitError, UnsupportedError
from symbolic.terms.functions import FUNCTIONS, log
from symbolic.terms.names import fresh, is_name, occurs, rebound, stem, substitute
from symbolic.terms.operations import MIRRORED
from symbolic.terms.scope import Scope
from symbolic.terms.shapes import Shapes
from symbolic.terms.term import (
    INFINITY,
    ONE,
    TWO,
    ZERO,
    Apply,
    Bind,
    Call,
    E,
    Number,
    Term,
    add,
    apply,
    minus,
    mul,
    number,
    rational,
    times,
)

_LINEAR = ("neg", "transpose", "trace", "vec")
_MULTILINEAR = ("inner", "kronecker", "hadamard")
_JUMPS = ("sign", "floor", "ceil", "mod", "cases", "indicator")


def differentiated(term: Term, shapes: Shapes | None = None) -> Term:
    """`term` with each derivative by a scalar carried out, where the rules reach.

    >>> from symbolic.terms import Symbol
    >>> x = Symbol("x")
    >>> differentiated(apply("derivative", x**3, x, 1)) == 3 * x**2
    True
    """
    if not term.args:
        return term
    term = term.map(lambda arg: differentiated(arg, shapes))
    match term:
        case Bind("at", variable, body, (point,)):
            return substitute(body, {variable: point})
        case Apply("derivative", (body, variable, Number(int(order)))):
            # dy/dx says that y depends on x, though we are not told how.
            unknown = is_name(body) and stem(body) != stem(variable)
            if unknown or (shapes and not shapes.is_scalar(variable)):
                return term
            try:
                return _repeated(body, variable, order, shapes)
            except UnsupportedError:
                return term
    return term


def slope(term: Term, variable: Term, shapes: Shapes | None = None, direction: Term = ONE) -> Term:
    """One derivative; by a vector or matrix, the derivative along `direction`."""
    return _Slope(variable, shapes or Shapes(Scope()), direction).of(term)


def _repeated(term: Term, variable: Term, order: int, shapes: Shapes | None) -> Term:
    if order > limits.DERIVATIVE_ORDER:
        raise LimitError(f"a derivative's order is past {limits.DERIVATIVE_ORDER}")
    for done in range(order):
        if done:
            _check_size(sum(1 for _ in islice(term.walk(), limits.UNFOLDED_NODES + 1)))
        term = slope(term, variable, shapes)
    return term


def _check_size(nodes: int) -> None:
    if nodes > limits.UNFOLDED_NODES:
        raise LimitError(f"a derivative grows past {limits.UNFOLDED_NODES:,} terms")


def _with(args: tuple[Term, ...], place: int, new: Term) -> tuple[Term, ...]:
    return (*args[:place], new, *args[place + 1 :])


class _Slope:
    def __init__(self, variable: Term, shapes: Shapes, direction: Term) -> None:
        self.variable, self.shapes, self.direction = variable, shapes, direction
        self.stem = stem(variable)
        self.known: dict[Term, Term] = {variable: direction}

    def of(self, term: Term) -> Term:
        if term not in self.known:
            self.known[term] = self.by_rule(term) if self.involves(term) else ZERO
        return self.known[term]

    def involves(self, term: Term) -> bool:
        return occurs(self.stem, term)

    def by_rule(self, term: Term) -> Term:
        match term:
            case _ if is_name(term):
                return self.of_name(term)
            case Call():
                return self.of_call(term)
            case Bind():
                return self.of_binder(term)
            case Apply("add", args):
                return add(*map(self.of, args))
            case Apply("mul", args):
                varying = [i for i, factor in enumerate(args) if self.involves(factor)]
                _check_size(len(varying) * len(args))
                return add(*(times(*_with(args, i, self.of(args[i]))) for i in varying))
            case Apply("div", (top, bottom)):
                first, second = self.of(top), times(top, self.of(bottom))
                return add(
                    ZERO if first == ZERO else first / bottom,
                    ZERO if second == ZERO else -(second / bottom**2),
                )
            case Apply("pow", (base, exponent)):
                return self.of_power(base, exponent)
            case Apply("cases", args):
                values = (arg if i % 2 else self.shaped(arg) for i, arg in enumerate(args))
                return add(Apply("cases", tuple(values)), *self.gaps(*args[1::2]))
            case Apply("indicator", args):
                return add(*self.gaps(*args))
            case Apply("derivative"):
                return self.of_derivative(term)
            case Apply(op, args) if op in FUNCTIONS and all(map(self.shapes.is_scalar, args)):
                return self.of_function(op, args)
            case Apply("expectation" | "variance" | "covariance"):
                return self.of_moment(term)
            case Apply(op, args):
                return self.of_array(op, args)
        raise self.refusal()

    def refusal(self) -> UnsupportedError:
        return UnsupportedError("no rule gives this derivative")

    def shaped(self, term: Term) -> Term:
        """The slope, as a zero of the right size where it vanishes."""
        change = self.of(term)
        return 0 * term if change == ZERO and not self.shapes.is_scalar(term) else change

    def of_name(self, name: Term) -> Term:
        if any(self.variable == index for index in name.args[1:]):
            raise self.refusal()  # y_t by t
        if stem(name) != self.stem:
            return ZERO
        if name.args[:1] == self.variable.args[:1] and len(name.args) == len(self.variable.args):
            pairs = zip(name.args[1:], self.variable.args[1:], strict=True)
            return times(*(_delta(i, k) for i, k in pairs), self.direction)
        if self.shapes.is_scalar(self.stem):
            return ZERO  # sigma and sigma_1 are two numbers
        if name.args[:1] == (self.variable,):
            return apply("index", self.direction, *name.args[1:])
        raise self.refusal()

    def of_call(self, call: Call) -> Term:
        moving = [i for i, arg in enumerate(call.arguments) if self.involves(arg)]
        if self.involves(call.head) or not self.shapes.is_scalar(self.variable):
            raise self.refusal()
        parts = []
        for place in moving:
            argument, hole = call.arguments[place], fresh([call, self.variable], "tuvsw")
            whole_family = argument == self.stem != self.variable
            if whole_family or not self.shapes.is_scalar(argument):
                return times(apply("derivative", call, self.variable, 1), self.direction)
            partial = apply(
                "derivative", Call(call.head, _with(call.arguments, place, hole)), hole, 1
            )
            parts.append(times(substitute(partial, {hole: argument}), self.of(argument)))
        return add(*parts)

    def of_derivative(self, term: Apply) -> Term:
        """What is left to differentiate is unknown; mixed partials get one order."""
        body, variable, order = term.args
        if not self.shapes.is_scalar(variable) or self.direction != ONE:
            raise self.refusal()
        if variable == self.variable:
            value = rational(order)
            return apply("derivative", body, variable, order + 1 if value is None else value + 1)
        if repr(self.variable) < repr(variable):
            return apply("derivative", self.of(body), variable, order)
        return apply("derivative", term, self.variable, 1)

    def of_power(self, base: Term, exponent: Term) -> Term:
        value = rational(exponent)
        if not self.shapes.is_scalar(exponent):
            raise self.refusal()
        if not self.shapes.is_scalar(base):
            if value == -1:
                return minus(times(base**-1, self.of(base), base**-1))
            if value is None or value.denominator > 1 or abs(value) > limits.DERIVATIVE_ORDER:
                raise self.refusal()
            return self.of(mul(*[base if value > 0 else base**-1] * abs(int(value))))
        if value is None:
            lowered = base ** (exponent - 1)
        else:
            lowered = ONE if value == 1 else base if value == 2 else base ** number(value - 1)
        rate = ONE if base == E else log(base)
        return add(
            times(exponent, lowered, self.of(base)),
            times(self.of(exponent), rate, base**exponent),
        )

    def of_function(self, op: str, args: tuple[Term, ...]) -> Term:
        function = FUNCTIONS[op]
        if not function.slopes:
            if not function.meaning:
                raise self.refusal()
            return self.of(function.meaning(*args))
        parts = []
        for partial, arg in zip(function.slopes(*args), args, strict=True):
            if self.of(arg) != ZERO:
                if partial is None:
                    raise self.refusal()
                parts.append(mul(partial, self.of(arg)))
        return add(*parts)

    def of_array(self, op: str, args: tuple[Term, ...]) -> Term:
        if op in ("tuple", "matrix", "diag"):
            return Apply(op, tuple(map(self.of_row if op == "matrix" else self.shaped, args)))
        if op in _LINEAR or op in _MULTILINEAR:
            changes = enumerate(map(self.of, args))
            return add(*(Apply(op, _with(args, i, d)) for i, d in changes if d != ZERO))
        if op not in ("det", "abs", "norm") or args[1:] not in ((), (TWO,)):
            raise self.refusal()
        inside, whole, change = args[0], Apply(op, args), self.of(args[0])
        if change == ZERO:
            return ZERO
        if op != "det" and self.shapes.of(inside)[1] == ONE:
            return apply("transpose", inside) * change / whole
        if op != "norm":
            return whole * apply("trace", inside**-1 * change)
        if args[1:]:
            raise self.refusal()  # the spectral norm
        return apply("trace", apply("transpose", inside) * change) / whole

    def of_row(self, row: Term) -> Term:
        return row.map(self.shaped)

    def of_moment(self, term: Apply) -> Term:
        """Only while the distribution stays put."""
        args = term.args
        if term.op == "variance":
            return self.of(Apply("covariance", (args[0], *args)))
        count = 1 if term.op == "expectation" else 2
        rest = args[count:]
        if any(
            self.involves(arg) or (isinstance(arg, Apply) and arg.op == "under") for arg in rest
        ):
            raise self.refusal()
        changes = enumerate(map(self.of, args[:count]))
        return add(*(Apply(term.op, _with(args, i, d)) for i, d in changes if d != ZERO))

    def gaps(self, *conditions: Term) -> list[Term]:
        """Zeros that are undefined where a condition changes."""
        found = []
        for node in (n for c in conditions for n in c.walk() if self.involves(n)):
            for part in bounds(node):
                if isinstance(part, Apply) and part.op in MIRRORED:
                    found.append(0 / (part.args[0] - part.args[1]))
        return found

    def of_binder(self, term: Bind) -> Term:
        if isinstance(self.variable, Call) and occurs(self.stem, term.body):
            term = self.at_the_point(term)
            return self.of(term.body)
        if term.op == "at":
            return self.of_value_at(term)
        if occurs(term.variable, self.variable) or occurs(term.variable, self.direction):
            term = rebound(term, fresh([term, self.variable, self.direction]))
        change = self.of(term.body)
        inner = ZERO if change == ZERO else term.rebuilt((term.variable, change, *term.limits))
        if term.op == "integral":
            if any(self.is_jump(node) for node in term.body.walk()):
                raise self.refusal()
            return add(inner, *self.boundary_terms(term))
        if any(self.of(limit) != ZERO for limit in term.limits):
            raise self.refusal()
        if term.op == "sum" or change == ZERO:
            return inner
        if term.op == "product":
            return term * Bind("sum", term.variable, change / term.body, term.limits)
        raise self.refusal()

    def at_the_point(self, term: Bind) -> Bind:
        """By p(x), an integral of p(t) gives up its integrand at t = x."""
        if term.op not in ("sum", "integral") or len(self.variable.args) != 2:
            raise self.refusal()
        point = self.variable.args[1]
        if point != term.variable and occurs(point, term.body):
            raise self.refusal()
        return rebound(term, point)

    def of_value_at(self, term: Bind) -> Term:
        if occurs(term.variable, self.variable):
            term = rebound(term, fresh([term, self.variable], "tuvsw"))
        (point,) = term.limits
        along = slope(term.body, term.variable, self.shapes)
        return add(
            times(substitute(along, {term.variable: point}), self.of(point)),
            substitute(self.of(term.body), {term.variable: point}),
        )

    def is_jump(self, node: Term) -> bool:
        """Differentiating under an integral would miss a jump that moves."""
        if isinstance(node, Apply) and node.op == "div":
            kinks = (n for n in node.args[1].walk() if isinstance(n, Apply) and n.op == "abs")
            return any(map(self.involves, kinks))
        return isinstance(node, Apply) and node.op in _JUMPS and self.involves(node)

    def boundary_terms(self, term: Bind) -> list[Term]:
        if len(term.limits) == 1 and self.involves(term.limits[0]):
            raise self.refusal()
        signs: tuple[Callable[[Term], Term], ...] = (minus, mul)
        ends = zip(term.limits, signs, strict=False)
        return [
            signed(times(substitute(term.body, {term.variable: end}), self.of(end)))
            for end, signed in ends
            if end not in (INFINITY, -INFINITY)
        ]


def _delta(i: Term, k: Term) -> Term:
    if i == k:
        return ONE
    return (
        ZERO
        if isinstance(i, Number) and isinstance(k, Number)
        else apply("indicator", apply("=", i, k))
    )
