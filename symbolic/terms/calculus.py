"""Derivatives by the chain rule, with the rules for sums, matrices and densities that SymPy lacks.

Results are not simplified. They are undefined at a kink or a jump, but may be defined beyond the
original's domain, as 1/x is beyond that of log x.
"""

from symbolic.terms import limits
from symbolic.terms.arithmetic import minus, rational, times
from symbolic.terms.domains import bounds
from symbolic.terms.errors import LimitError, UnsupportedError
from symbolic.terms.functions import FUNCTIONS, log
from symbolic.terms.names import bottom_up, fresh, is_name, occurs, rebound, stem, substitute
from symbolic.terms.operations import JUMPS, MIRRORED
from symbolic.terms.queries import has, size, walk
from symbolic.terms.scope import Scope
from symbolic.terms.shapes import Shapes
from symbolic.terms.term import (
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
    is_op,
    mul,
    number,
)

_LINEAR = ("neg", "transpose", "trace", "vec", "inner", "kronecker", "hadamard")


def differentiated(term: Term, shapes: Shapes | None = None) -> Term:
    """`term` with each derivative by a scalar carried out, where the rules reach.

    >>> from symbolic.terms import Symbol
    >>> x = Symbol("x")
    >>> differentiated(apply("derivative", x**3, x, 1)) == 3 * x**2
    True
    """
    if not has(("derivative", "at"), term):
        return term
    return bottom_up(term, lambda node: _carried_out(node, shapes))


def _carried_out(term: Term, shapes: Shapes | None) -> Term:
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


def derivative(
    term: Term, variable: Term, shapes: Shapes | None = None, direction: Term = ONE
) -> Term:
    """One derivative; by a vector or matrix, the derivative along `direction`."""
    return Differentiator(variable, shapes or Shapes(Scope()), direction).of(term)


def _repeated(term: Term, variable: Term, order: int, shapes: Shapes | None) -> Term:
    if order > limits.DERIVATIVE_ORDER:
        raise LimitError(f"a derivative's order is past {limits.DERIVATIVE_ORDER}")
    for done in range(order):
        if done:
            _check_size(size(term))
        term = derivative(term, variable, shapes)
    return term


def _check_size(nodes: int) -> None:
    if nodes > limits.UNFOLDED_NODES:
        raise LimitError(f"a derivative grows past {limits.UNFOLDED_NODES:,} terms")


def _with(args: tuple[Term, ...], place: int, new: Term) -> tuple[Term, ...]:
    return (*args[:place], new, *args[place + 1 :])


class Differentiator:
    """The derivatives of terms by one variable, each worked out once."""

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
                return self.of_product(args)
            case Apply("div", (top, bottom)):
                return self.of_quotient(top, bottom)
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
        assert isinstance(term, Apply)
        return self.of_array(term.op, term.args)

    def refusal(self) -> UnsupportedError:
        return UnsupportedError("no rule gives this derivative")

    def shaped(self, term: Term) -> Term:
        """The derivative, as a zero of the right size where it vanishes."""
        change = self.of(term)
        return 0 * term if change == ZERO and not self.shapes.is_scalar(term) else change

    def of_name(self, name: Term) -> Term:
        if any(occurs(self.variable, index) for index in name.args[1:]):
            raise self.refusal()  # y_{t+1} by t
        if stem(name) != self.stem:
            return ZERO
        if name.args[:1] == self.variable.args[:1] and len(name.args) == len(self.variable.args):
            pairs = zip(name.args[1:], self.variable.args[1:], strict=True)
            return times(*(_delta(i, k) for i, k in pairs), self.direction)
        if self.shapes.is_scalar(self.stem):
            if self.stem in self.shapes.declared:
                raise self.refusal()  # an array of one entry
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

    def of_product(self, factors: tuple[Term, ...]) -> Term:
        varying = [i for i, factor in enumerate(factors) if self.involves(factor)]
        _check_size(len(varying) * len(factors))
        return add(*(times(*_with(factors, i, self.of(factors[i]))) for i in varying))

    def of_quotient(self, top: Term, bottom: Term) -> Term:
        first, second = self.of(top), times(top, self.of(bottom))
        return add(
            ZERO if first == ZERO else first / bottom,
            ZERO if second == ZERO else -(second / bottom**2),
        )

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
        if not function.partials:
            if not function.meaning:
                raise self.refusal()
            return self.of(function.meaning(*args))
        parts = []
        for partial, arg in zip(function.partials(*args), args, strict=True):
            if self.of(arg) != ZERO:
                if partial is None:
                    raise self.refusal()
                parts.append(mul(partial, self.of(arg)))
        return add(*parts)

    def of_array(self, op: str, args: tuple[Term, ...]) -> Term:
        if op == "matrix":
            return Apply(op, tuple(row.map(self.shaped) for row in args))
        if op in ("tuple", "diag"):
            return Apply(op, tuple(map(self.shaped, args)))
        if op in _LINEAR:
            return self.of_linear(op, args, len(args))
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

    def of_moment(self, term: Apply) -> Term:
        """Only while the distribution stays put."""
        args = term.args
        if term.op == "variance":
            return self.of(Apply("covariance", (args[0], *args)))
        count = 1 if term.op == "expectation" else 2
        if any(self.involves(arg) or is_op(arg, "under") for arg in args[count:]):
            raise self.refusal()
        return self.of_linear(term.op, args, count)

    def of_linear(self, op: str, args: tuple[Term, ...], count: int) -> Term:
        """The product rule, for an operation that is linear in each of its first operands."""
        changes = enumerate(map(self.of, args[:count]))
        return add(*(Apply(op, _with(args, i, d)) for i, d in changes if d != ZERO))

    def of_binder(self, term: Bind) -> Term:
        if isinstance(self.variable, Call) and self.involves(term.body):
            return self.of_functional(term)
        if occurs(term.variable, self.variable) or occurs(term.variable, self.direction):
            letters = "tuvsw" if term.op == "at" else "jklmrs"
            term = rebound(term, fresh([term, self.variable, self.direction], letters))
        change = self.of(term.body)
        if term.op == "at":
            along, (point,) = derivative(term.body, term.variable, self.shapes), term.limits
            return add(times(_at(term, along, point), self.of(point)), _at(term, change, point))
        inner = ZERO if change == ZERO else term.rebuilt((term.variable, change, *term.limits))
        is_interval = term.op == "integral" and len(term.limits) == 2
        if not is_interval and any(self.of(end) != ZERO for end in term.limits):
            raise self.refusal()
        if term.op == "integral":
            return add(inner, self.boundary_terms(term))
        if term.op == "sum" or change == ZERO:
            return inner
        if term.op == "product":
            return term * Bind("sum", term.variable, change / term.body, term.limits)
        raise self.refusal()

    def of_functional(self, term: Bind) -> Term:
        """By p(x), an integral of p(t) gives up its integrand at t = x."""
        match term.op, self.variable.args:
            case "sum" | "integral", (_, x) if x == term.variable or not occurs(x, term.body):
                return self.of(_at(term, term.body, x))
        raise self.refusal()

    def boundary_terms(self, integral: Bind) -> Term:
        """A derivative passes under an integral unless a jump moves; a moving end adds a term."""
        if any(map(self.is_moving_jump, integral.body.walk())):
            raise self.refusal()
        if len(integral.limits) != 2:
            return ZERO
        lower, upper = (times(_at(integral, integral.body, x), self.of(x)) for x in integral.limits)
        return add(minus(lower), upper)

    def is_moving_jump(self, node: Term) -> bool:
        if is_op(node, "div"):
            return any(is_op(part, "abs") and self.involves(part) for part in node.args[1].walk())
        return is_op(node, *JUMPS) and self.involves(node)

    def gaps(self, *conditions: Term) -> list[Term]:
        """Zeros that are undefined where a condition changes."""
        parts = (part for node in walk(*conditions) if self.involves(node) for part in bounds(node))
        return [0 / (part.args[0] - part.args[1]) for part in parts if is_op(part, *MIRRORED)]


def _at(binder: Bind, term: Term, point: Term) -> Term:
    return substitute(term, {binder.variable: point})


def _delta(i: Term, k: Term) -> Term:
    if i == k:
        return ONE
    if isinstance(i, Number) and isinstance(k, Number):
        return ZERO
    return apply("indicator", apply("=", i, k))
