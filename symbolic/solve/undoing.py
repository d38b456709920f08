"""Solving for a name that stands once, by undoing each operation round it from the outside in.

It needs no normal form, so it serves vectors and matrices too, and keeps a function such as sinh.
"""

from symbolic.terms import ONE, Apply, Shapes, Term, add, apply, mul, negated, occurs, rational

_INVERSE_PAIRS = [("exp", "log"), ("sinh", "arsinh"), ("tanh", "artanh"), ("sigmoid", "logit")]
_INVERSES = {f: g for pair in _INVERSE_PAIRS for f, g in (pair, pair[::-1])} | {"arctan": "tan"}


def undone(left: Term, right: Term, name: Term, shapes: Shapes) -> Term | None:
    r"""The one value that `name` can have if left = right; None if an operation has no inverse.

    Each factor that is divided by is taken to be invertible.

    >>> from symbolic.notation import latex, parse
    >>> from symbolic.terms import Scope
    >>> print(latex(undone(parse(r"\sinh(x + a)"), parse("y"), parse("x"), Shapes(Scope()))))
    \operatorname{arsinh}(y) - a
    """
    if left == name:
        return right
    if not isinstance(left, Apply) or [*left.walk()].count(name) != 1:
        return None
    place = next(place for place, part in enumerate(left.args) if occurs(name, part))
    value = _operand(left.op, left.args[:place], left.args[place + 1 :], right, shapes)
    return value and undone(left.args[place], value, name, shapes)


def _operand(
    op: str, before: tuple[Term, ...], after: tuple[Term, ...], value: Term, shapes: Shapes
) -> Term | None:
    """The operand that, between those `before` and `after` it, gives the operation this value."""
    match op:
        case "add":
            return add(value, *map(negated, (*before, *after)))
        case "neg":
            return negated(value)
        case "mul" if all(len(set(shapes.of(factor))) == 1 for factor in (*before, *after)):
            inverse = {f: 1 / f if shapes.is_scalar(f) else f**-ONE for f in (*before, *after)}
            return mul(
                *(inverse[f] for f in before[::-1]), value, *(inverse[f] for f in after[::-1])
            )
        case "div":
            return before[0] / value if before else mul(after[0], value)
        case "pow" if after == (-ONE,):
            return value**-ONE
        case "pow" if after and shapes.is_scalar(value) and (rational(after[0]) or 0) % 2 == 1:
            return apply("root", value, after[0])
    return apply(_INVERSES[op], value) if op in _INVERSES else None
