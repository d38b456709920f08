r"""Indefinite integrals: their constants, and \int f(u) du as \int f(x^2) 2x dx where u = x^2."""

from collections.abc import Iterable, Sequence

from symbolic.terms import (
    PI,
    ZERO,
    Apply,
    Bind,
    Definition,
    Scope,
    Symbol,
    Term,
    add,
    apply,
    bottom_up,
    has,
    is_name,
    is_op,
    occurs,
    operands,
    rational,
    stem,
    substitute,
    unknowns,
    walk,
)
from symbolic.terms.spelling import letter_of

_ANY_CONSTANT = apply("constant")
_C = Symbol("C")
_CONSTANTS = ("C", "c", "K")
_ANGLES = ("sin", "cos", "tan", "sec", "csc", "cot")


def open_variables(*terms: Term) -> list[Term]:
    """The variables of the integrals that have no limits, and no unknown function in them."""
    if not has(["integral"], *terms):
        return []
    integrals = (n for n in walk(*terms) if isinstance(n, Bind) and n.op == "integral")
    explicit = (n for n in integrals if not (n.limits or has(("call", "density", "pdf"), n)))
    return list(dict.fromkeys(integral.variable for integral in explicit))


def are_indefinite(left: Term, right: Term, scope: Scope) -> bool:
    """Does an integral equal another by its variable, or a bare C, with no exponential in sight?

    An exponential would make it converge over the whole line.
    """
    variables = open_variables(left)
    is_unknown = scope.unfold(_C) == _C and not any(occurs(_C, x) for x in scope.assumptions)
    is_bare = is_unknown and set(operands(right, "add")) - {ZERO} == {_C}
    is_alike = len(variables) == 1 and (is_bare or variables == open_variables(right))
    return is_alike and not has(("e", "exp", "constant"), left, right)


def with_any_constants(chain: Sequence[Term]) -> list[Term]:
    """After an indefinite integral, each side's closing "+ C" or "+ C_1" is a constant of its own.

    >>> from symbolic.notation import latex, parse
    >>> chain = map(parse, [r"\\int 2(x + 1) dx", "(x + 1)^2 + C", "x^2 + 2x + C"])
    >>> print(latex(with_any_constants(list(chain))[2]))
    x^2 + 2x + \\mathrm{const}
    """
    if len(chain) < 3 or not open_variables(chain[0]):
        return list(chain)

    def loosened(side: Term) -> Term:
        *terms, last = operands(side, "add")
        is_new = is_name(last) and letter_of(last) in _CONSTANTS
        is_new = is_new and not any(occurs(stem(last), term) for term in (chain[0], *terms))
        return add(*terms, _ANY_CONSTANT) if terms and is_new else side

    return [chain[0], *map(loosened, chain[1:])]


def by_substitution(integral: Term, value: Term, x: Term) -> Term:
    """The indefinite integral by x that one is, where its own variable has that value."""
    variable, body = integral.args
    scaled = Apply("mul", (substitute(body, {variable: value}), apply("derivative", value, x, 1)))
    return Bind("integral", x, scaled, (), integral.look)


def principal_ranges(*terms: Term) -> list[Term]:
    r"""Under a root, a substitution is meant on its first branch: \sqrt{1 - \sin^2 t} is \cos t."""
    ranges = []
    for integral in filter(_is_substituted, walk(*terms)) if has(["integral"], *terms) else ():
        body, derivative = integral.args[1].args
        value, x, _ = derivative.args
        has_root = any(map(_is_root, body.walk()))
        if has_root and has(_ANGLES, value):
            ranges.append(apply("in", x, apply("open", 0, PI / 2)))
        elif has_root and (has(["cosh"], value) or (is_op(value, "pow") and value.args[0] == x)):
            ranges.append(apply(">", x, 0))
    return ranges


def _is_substituted(term: Term) -> bool:
    match term:
        case Bind("integral", _, Apply("mul", (_, Apply("derivative") as factor)), ()):
            return factor.look.span is None  # nobody typed it
    return False


def _is_root(term: Term) -> bool:
    power = rational(term.args[1]) if is_op(term, "pow") else None
    return is_op(term, "sqrt") or (power is not None and power.denominator > 1)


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
    if not (variables := open_variables(*sides)):
        return sides
    changes = {
        head: (body, x)
        for head, body in definitions
        if head in variables and not occurs(head, body) and (x := _variable(body, sides))
    }

    def changed(node: Term) -> Term:
        match node:
            case Bind("integral", variable, _, ()) if variable in changes:
                return by_substitution(node, *changes[variable])
        return node

    if not (changes or any(map(_is_substituted, walk(*sides)))):
        return sides
    left, right = (bottom_up(side, changed) for side in sides)
    return left, right if has(["constant"], right) else right + _ANY_CONSTANT


def _variable(value: Term, sides: tuple[Term, Term]) -> Term | None:
    """The letter of a substitution that the sides integrate by; else its only letter."""
    letters = [x for x in unknowns(value) if isinstance(x, Symbol)]
    shared = [x for x in letters if x in open_variables(*sides)] or letters
    return shared[0] if len(shared) == 1 else None
