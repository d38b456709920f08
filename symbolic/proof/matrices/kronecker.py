"""Kronecker products, by the mixed product rule: (A x B)(C x D) is AC x BD."""

from symbolic.terms import Apply, Shapes, Term, apply, has, mul, operands, rational


def rewritten(term: Term, shapes: Shapes) -> Term:
    """The term with operations on Kronecker products carried out on their factors."""
    if not has(("kronecker", "vec"), term):
        return term
    term = term.map(lambda arg: rewritten(arg, shapes))
    match term:
        case Apply("transpose", (Apply("kronecker") as pair,)):
            return pair.map(lambda factor: apply("transpose", factor))
        case Apply("trace" | "det" | "pow" as op, (Apply("kronecker", (a, b)), *exponent)):
            (n, across), (m, wide) = shapes.of(a), shapes.of(b)
            if (n, m) != (across, wide):
                return term
            if op == "pow":
                whole = (power := rational(exponent[0])) and power.denominator == 1
                return apply("kronecker", a ** exponent[0], b ** exponent[0]) if whole else term
            first, second = apply(op, a), apply(op, b)
            return first * second if op == "trace" else first**m * second**n
        case Apply("mul"):
            first, *rest = operands(term, "mul")
            factors = [first]
            for factor in rest:
                factors[-1:] = _mixed(factors[-1], factor, shapes)
            return mul(*factors)
    return term


def _mixed(left: Term, right: Term, shapes: Shapes) -> list[Term]:
    match left, right:
        case Apply("kronecker", (a, b)), Apply("kronecker", (c, d)):
            if all(shapes.of(x)[1] == shapes.of(y)[0] for x, y in ((a, c), (b, d))):
                return [apply("kronecker", a * c, b * d)]
        case Apply("kronecker", (a, b)), Apply("vec", (x,)):
            if shapes.of(x) == (shapes.of(b)[1], shapes.of(a)[1]):
                return [apply("vec", b * x * apply("transpose", a))]
    return [left, right]
