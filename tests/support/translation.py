"""A term as a SymPy expression, at given sizes. It shares no rule or table with the product."""

from itertools import product

import sympy as sp

from symbolic.terms import Apply, Bind, Call, Number, Symbol, stem


class Untranslated(Exception):
    pass


_ALIKE = """exp log sqrt sign floor sin cos tan cot sec csc sinh cosh tanh coth sech csch gamma
    factorial binomial beta digamma polygamma zeta erf erfc erfi erfinv sinc harmonic"""
_FUNCTIONS = {name: getattr(sp, name) for name in _ALIKE.split()} | {
    "pi": lambda: sp.pi,
    "e": lambda: sp.E,
    "infinity": lambda: sp.oo,
    "euler_gamma": lambda: sp.EulerGamma,
    "imaginary_unit": lambda: sp.I,
    "true": lambda: sp.true,
    "ceil": sp.ceiling,
    "max": sp.Max,
    "min": sp.Min,
    "mod": sp.Mod,
    "root": sp.real_root,
    "log_base": sp.log,
    "arcsin": sp.asin,
    "arccos": sp.acos,
    "arctan": sp.atan,
    "arsinh": sp.asinh,
    "arcosh": sp.acosh,
    "artanh": sp.atanh,
    "double_factorial": sp.factorial2,
    "bessel_j": sp.besselj,
    "bessel_i": sp.besseli,
    "lambert_w": sp.LambertW,
    "real_part": sp.re,
    "imaginary_part": sp.im,
    "sigmoid": lambda x: 1 / (1 + sp.exp(-x)),
    "logit": lambda p: sp.log(p / (1 - p)),
    "softplus": lambda x: sp.log(1 + sp.exp(x)),
    "relu": lambda x: sp.Max(x, 0),
    "indicator": lambda condition: sp.Piecewise((1, condition), (0, True)),
    "cases": lambda *parts: sp.Piecewise(*zip(parts[::2], parts[1::2], strict=True)),
    "=": sp.Eq,
    "!=": sp.Ne,
    "<": sp.Lt,
    "<=": sp.Le,
    ">": sp.Gt,
    ">=": sp.Ge,
    "and": sp.And,
    "or": sp.Or,
    "not": sp.Not,
}
_MEMBERSHIPS = {
    "reals": lambda x: sp.true,
    "positives": lambda x: x > 0,
    "nonnegatives": lambda x: x >= 0,
    "integers": lambda x: sp.Eq(x, sp.floor(x)),
    "naturals": lambda x: sp.Eq(x, sp.floor(x)) & (x >= 1),
    "naturals0": lambda x: sp.Eq(x, sp.floor(x)) & (x >= 0),
    "range": lambda x, a, b: sp.Eq(x, sp.floor(x)) & (a <= x) & (x <= b),
    "open": lambda x, a, b: (a < x) & (x < b),
    "closed": lambda x, a, b: (a <= x) & (x <= b),
    "left_open": lambda x, a, b: (a < x) & (x <= b),
    "right_open": lambda x, a, b: (a <= x) & (x < b),
    "set": lambda x, *members: sp.Or(*(sp.Eq(x, member) for member in members)),
}
_OF_ARRAYS = {
    "transpose": lambda a: a.T,
    "trace": lambda a: a.trace(),
    "det": lambda a: a.det(method="berkowitz"),
    "diag": lambda a: sp.diag(*a) if a.cols == 1 else a.diagonal().T,
    "inner": lambda a, b: sum(x * y for x, y in zip(a, b, strict=True)),
    "hadamard": lambda a, b: a.multiply_elementwise(b),
    "kronecker": sp.kronecker_product,
    "vec": lambda a: a.vec(),
}
_LIMITS = {"limit": "+-", "limit_above": "+", "limit_below": "-"}
_OUTCOMES = (sp.Rational(1, 6), sp.Rational(1, 3), sp.Rational(1, 2))
_LONGEST_SUM = 40


class Translation:
    """`whole` has the value of each letter that counts, and `shapes` the size of each array.

    An entry is a symbol of its own. An unknown function is one fixed smooth formula. The `random`
    names are functions of one of three outcomes. A sum with no limits runs from 1 to `size`.
    """

    def __init__(self, whole, shapes, random=(), size=None):
        self.bound, self.shapes, self.random, self.size = dict(whole), shapes, random, size
        self.outcome = None
        self.fixed = lambda letter, symbols: symbols  # may put in numbers, which is much quicker

    def __call__(self, term):
        if term in self.bound:
            return self.bound[term]
        match term:
            case Number(value):
                return sp.Rational(value)
            case Symbol():
                return self.name(term, ())
            case Call(head, arguments):
                return self.call(head, [*map(self.number, arguments)])
            case Bind(op, variable, body, limits):
                return self.binder(op, variable, body, [*map(self.number, limits)])
        found = self.operation(term.op, term.args)
        return found[0] if getattr(found, "shape", None) == (1, 1) else found

    def number(self, term):
        if (found := self(term)).is_Matrix:
            raise Untranslated("an array where a number is due")
        return found

    def array(self, term):
        found = self(term)
        return found if found.is_Matrix else sp.Matrix([found])

    def name(self, letter, indices):
        if letter in self.random:
            if self.outcome is None:
                raise Untranslated("a random name outside a mean")
            label = f"{letter.name}@{self.outcome}"
        else:
            label = letter.name
        shape = self.shapes.get((letter, len(indices)))
        if shape is None:
            return self.fixed(letter, sp.Symbol(f"{label}|{indices}", real=True))
        rows, columns = map(self.number, shape)
        names = (f"{label}|{indices}|{place}" for place in range(rows * columns))
        return self.fixed(
            letter, sp.Matrix(rows, columns, [sp.Symbol(x, real=True) for x in names])
        )

    def call(self, head, arguments):
        if (stem(head), len(head.args[1:])) in self.shapes or head == Symbol(r"\Theta"):
            raise Untranslated("a function with array values, or an order of growth")
        shift = sum(map(ord, stem(head).name)) % 5 + sum(map(self.number, head.args[1:]))
        line = sum((k + 1) * x for k, x in enumerate(arguments))
        return (shift + 2 + sp.sin(line + shift)) * sp.exp(-sum(x**2 for x in arguments) / 4)

    def under(self, variable, value, body):
        outer = self.bound
        self.bound = outer | {variable: value}
        try:
            return self(body)
        finally:
            self.bound = outer

    def binder(self, op, variable, body, ends):
        if op in ("sum", "product") and not ends and self.size:
            ends = [sp.Integer(1), self.size]
        if op in ("sum", "product") and len(ends) == 2 and (ends[1] - ends[0]).is_Integer:
            if not -1 <= ends[1] - ends[0] < _LONGEST_SUM:
                raise Untranslated("a range that is reversed or long")
            parts = [self.under(variable, ends[0] + k, body) for k in range(ends[1] - ends[0] + 1)]
            if op == "product":
                return sp.prod(parts, start=sp.S.One)
            return sum(parts[1:], parts[0]) if parts else sp.S.Zero
        x = sp.Dummy(real=True)
        inside = self.under(variable, x, body)
        if op == "at":
            return inside.subs(x, ends[0])
        if inside.is_Matrix or (stem(variable), 0) in self.shapes:
            raise Untranslated("calculus on arrays")
        if op in _LIMITS:
            return sp.Limit(inside, x, ends[0], "+" if ends[0].is_infinite else _LIMITS[op])
        if inside.has(sp.Sum, sp.Integral) or len(ends) != 2:
            raise Untranslated("an open range, or one integral or series in another")
        if op == "integral" or (op == "sum" and ends[0].is_Integer and ends[1] == sp.oo):
            return (sp.Sum if op == "sum" else sp.Integral)(inside, (x, *ends))
        raise Untranslated(op)

    def operation(self, op, args):
        match op, args:
            case "index", (family, *places):
                return self.entry(family, tuple(map(self.number, places)))
            case "add", _:
                return added([*map(self, args)])
            case "mul", _:
                return multiplied([*map(self, args)])
            case "neg", (x,):
                return -self(x)
            case "div", (x, y):
                return self(x) / self.number(y)
            case "pow", (x, y):
                return raised(self(x), self.number(y))
            case "derivative", (body, variable, order):
                return derivative(self(body), self(variable), self.number(order))
            case "in", (x, Apply(kind, ends)) if kind in _MEMBERSHIPS:
                return _MEMBERSHIPS[kind](self.number(x), *map(self.number, ends))
            case "expectation", (x,):
                return self.mean(lambda: self(x))
            case "probability", (Apply("<" | "<=" | ">" | ">=" | "and" | "or") as event,):
                return self.mean(lambda: _FUNCTIONS["indicator"](self(event)))
            case "variance" | "covariance", _ if len(args) == 1 + (op == "covariance"):
                x, y = args[0], args[-1]
                means = self.mean(lambda: self.array(x)), self.mean(lambda: self.array(y))
                return self.mean(lambda: self.array(x) * self.array(y).T) - means[0] * means[1].T
        return self.on_arrays(op, args)

    def on_arrays(self, op, args):
        match op, args:
            case "identity", (size,):
                return sp.eye(self.number(size))
            case "identity", ():
                return sp.S.One  # which `added` widens
            case "ones", (size,):
                return sp.ones(self.number(size), 1)
            case "tuple", _:
                return sp.Matrix.vstack(*map(self.array, args))
            case "matrix", rows:
                return sp.Matrix([[*map(self.number, row.args)] for row in rows])
            case "abs" | "norm", (x,) | (x, Number(2)) if args[1:] == () or self.array(x).cols == 1:
                return sp.sqrt(sum(abs(entry) ** 2 for entry in self.array(x)))
            case _ if op in _OF_ARRAYS and not any(Apply("identity") == x for x in args):
                return _OF_ARRAYS[op](*map(self.array, args))
            case _ if op in _FUNCTIONS:
                return _FUNCTIONS[op](*map(self.number, args))
        raise Untranslated(op)

    def entry(self, family, places):
        if not all(place.is_Integer for place in places):
            raise Untranslated("an index that is not a known whole number")
        if isinstance(family, Symbol) and (family, 0) not in self.shapes:
            return self.name(family, places)
        array = self.array(family)
        row, column = (*places, 1)[:2]
        if not (1 <= row <= array.rows and 1 <= column <= array.cols):
            raise Untranslated("an index out of range")
        return array[row - 1, column - 1]

    def mean(self, compute):
        outer, parts = self.outcome, []
        for self.outcome, weight in enumerate(_OUTCOMES):
            parts.append(weight * compute())
        self.outcome = outer
        return sum(parts[1:], parts[0])


def added(parts):
    """A number among matrices is that multiple of the identity."""
    like = next((part for part in parts if part.is_Matrix), None)
    if like is None:
        return sp.Add(*parts)
    if not all(part.is_Matrix or part == 0 or like.is_square for part in parts):
        raise Untranslated("a number added to an array")
    arrays = (x if x.is_Matrix else x * sp.eye(*like.shape) for x in parts)
    return sum(arrays, sp.zeros(*like.shape))


def multiplied(factors):
    """A run that comes to a number may stand anywhere in a product."""
    scale, waiting = sp.S.One, []
    for factor in factors:
        while factor.is_Matrix and waiting and waiting[-1].cols == factor.rows:
            factor = waiting.pop() * factor
            factor = factor[0] if factor.shape == (1, 1) else factor
        if factor.is_Matrix:
            waiting.append(factor)
        else:
            scale *= factor
    if waiting[1:]:
        raise Untranslated("sizes that do not fit")
    return scale * waiting[0] if waiting else scale


def raised(base, exponent):
    if not base.is_Matrix:
        return base**exponent
    if not exponent.is_Integer:
        raise Untranslated("a root of a matrix")
    return (base.inv(method="LU") if exponent < 0 else base) ** abs(exponent)


def derivative(body, variable, order):
    if not order.is_Integer or not all(x.is_Symbol for x in sp.Matrix([variable])):
        raise Untranslated("a derivative of unknown order, or by no plain name")
    if not variable.is_Matrix:
        return body.diff(variable, order)
    if body.is_Matrix:
        return body.jacobian(variable)
    if order == 2:
        return sp.hessian(body, variable)
    places = product(range(variable.rows), range(variable.cols))
    return sp.Matrix(*variable.shape, [body.diff(variable[place]) for place in places])
