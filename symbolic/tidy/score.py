"""The one score by which equal forms are compared."""

from symbolic.terms import Apply, E, Number, Term, is_op, op_of, rational


def clutter(term: Term) -> float:
    r"""How much there is to read, with a charge for what textbooks avoid.

    >>> from symbolic.notation import parse
    >>> clutter(parse(r"2 \log x")) < clutter(parse(r"\log x^2"))
    True
    """
    total = 0.0
    for node in term.walk():
        total += 1
        match node:
            case Apply("neg" | "mul"):
                total -= 0.6
            case Apply("div", (Number(), Number())):
                total -= 1
            case Apply("div", (top, bottom)):
                total += 3 * _count(top, "log") * is_op(top, "add", "mul")
                nested = _count(top, "div") + _count(bottom, "div")
                total += 2 * nested * (rational(bottom) is None)
            case Apply("log", (inside,)) if rational(inside) is None:
                total += 3 * (is_op(inside, "pow", "sqrt", "exp") or E in inside.args)
                total += 3 * (is_op(inside, "neg") and is_op(inside.args[0], "div", "mul"))
                total += 2 * _count(inside, "gamma") * (not is_op(inside, "gamma"))
                total += 4 * (is_op(inside, "div") and rational(inside.args[0]) is not None)
            case Apply("pow", (base, Apply("neg"))) if base == E:
                total += 2
            case Apply("sin" | "cos" | "sinh" | "cosh", (inside,)) if op_of(inside)[:2] == "ar":
                total += 8  # of an inverse function
            case Apply("abs" | "derivative"):
                total += 3
    return total


def _count(term: Term, op: str) -> int:
    return sum(is_op(node, op) for node in term.walk())
