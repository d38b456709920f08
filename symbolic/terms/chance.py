"""The operands of E, Var, P, p, H and their kin."""

from symbolic.terms.term import Call, Symbol, Term, apply, is_op, operands

SET_OPERATIONS = ("union", "intersection", "complement", "difference")
ANY_LAW, NO_LAW = apply("law", Symbol("unknown")), apply("law", Symbol("constant"))


def parts(node: Term) -> tuple[list[Term], list[Term], Term | None]:
    """A node's own operands, those that are given, and the distribution that it names.

    >>> X, Y = Symbol("X"), Symbol("Y")
    >>> parts(apply("expectation", X, apply("given", Y)))
    ([Symbol('X')], [Symbol('Y')], None)
    """
    args = node.arguments if isinstance(node, Call) else node.args
    own = [arg for arg in args if not is_op(arg, "given", "under")]
    given = [x for arg in args if is_op(arg, "given") for x in members(*arg.args)]
    return own, given, next((arg.args[0] for arg in args if is_op(arg, "under")), None)


def members(*terms: Term) -> list[Term]:
    """The terms, with each tuple opened."""
    return [member for term in terms for member in operands(term, "tuple")]


def as_random(name: Term) -> Term:
    """The assumption that `name` is a random variable, of no particular law."""
    return apply("sim", name, ANY_LAW)


def as_constant(name: Term) -> Term:
    """The assumption that `name` is not random."""
    return apply("sim", name, NO_LAW)


def declares_a_constant(fact: Term) -> bool:
    return is_op(fact, "sim") and fact.args[1] == NO_LAW
