r"""Substitution in an indefinite integral: with u = x^2, \int f(u) du is \int f(x^2) 2x dx."""

from collections.abc import Iterable

from symbolic.terms import (
    Bind,
    Definition,
    Symbol,
    Term,
    apply,
    bottom_up,
    has,
    occurs,
    substitute,
    unknowns,
    walk,
)


def open_variables(*terms: Term) -> list[Term]:
    """The variables of the integrals that have no limits, and no unknown function in them."""
    integrals = (n for n in walk(*terms) if isinstance(n, Bind) and n.op == "integral")
    explicit = (n for n in integrals if not (n.limits or has(("call", "density", "pdf"), n)))
    return list(dict.fromkeys(integral.variable for integral in explicit))


def by_one_variable(
    sides: tuple[Term, Term], definitions: Iterable[Definition]
) -> tuple[Term, Term]:
    r"""The sides with each such integral taken by the variable that defines its own.

    They are then equal up to a constant, if at all. With no such definition they stay as they are.

    >>> from symbolic.notation import latex, parse
    >>> sides = parse(r"\int 2x e^{x^2} dx"), parse(r"\int e^u du")
    >>> print(latex(by_one_variable(sides, [Definition(parse("u"), parse("x^2"))])[1]))
    \int e^{x^2} \frac{d}{dx} x^2 \, dx + \mathrm{const}
    """
    variables = open_variables(*sides)
    changes = {
        head: (body, x)
        for head, body in definitions
        if head in variables and not occurs(head, body) and (x := _variable(body, sides))
    }

    def changed(node: Term) -> Term:
        match node:
            case Bind("integral", variable, body, ()) if variable in changes:
                value, x = changes[variable]
                scaled = substitute(body, {variable: value}) * apply("derivative", value, x, 1)
                return Bind("integral", x, scaled, (), node.look)
        return node

    if not changes:
        return sides
    left, right = (bottom_up(side, changed) for side in sides)
    return left, right if has(["constant"], right) else right + apply("constant")


def _variable(value: Term, sides: tuple[Term, Term]) -> Term | None:
    """The letter of a substitution that the sides integrate by; else its only letter."""
    letters = [x for x in unknowns(value) if isinstance(x, Symbol)]
    shared = [x for x in letters if x in open_variables(*sides)] or letters
    return shared[0] if len(shared) == 1 else None
