r"""Derivatives that are written as names: where y is defined, so are y', \dot{y} and \nabla y."""

from collections.abc import Sequence

from symbolic.notation.lettering import as_derivative
from symbolic.terms import (
    Call,
    Definition,
    Scope,
    Symbol,
    Term,
    UnreadableError,
    apply,
    free_symbols,
    stem,
)


def derivative_named(symbol: Symbol, order: int, definition: Definition) -> Term | None:
    """The derivative of the defined name that `symbol` stands for, if its variable is plain."""
    head, is_gradient = definition.head, symbol.name.startswith(r"\nabla")
    letters = list(head.arguments if isinstance(head, Call) else free_symbols(definition.body))
    if not all(isinstance(letter, Symbol) for letter in letters):
        return None
    if is_gradient and len(letters) > 1:
        is_plain = isinstance(head, Call) and order == 1
        partials = (apply("derivative", head, x, 1) for x in letters)
        return apply("tuple", *partials) if is_plain else None
    usual = [x for x in map(Symbol, "t" if "dot{" in symbol.name else "xt") if x in letters]
    if not usual and len(letters) != 1:
        return None
    return apply("derivative", head, (usual or letters)[0], order)


def with_named_derivatives(scope: Scope, terms: Sequence[Term]) -> Scope:
    """The scope, with a definition of each such name in `terms`."""
    marked = [symbol for symbol in free_symbols(*terms) if symbol.name[1:]]
    defined = {stem(each.head): each for each in scope.definitions} if marked else {}
    for symbol in marked:
        if symbol in defined or not (found := as_derivative(symbol.name)):
            continue
        definition, is_gradient = defined.get(Symbol(found[0])), symbol.name.startswith(r"\nabla")
        if definition is None and not is_gradient:
            continue  # x' may be just another point
        if (
            definition is None
            or (derivative := derivative_named(symbol, found[1], definition)) is None
        ):
            raise UnreadableError(f"{symbol.name} does not say what varies", symbol.look.span)
        head = definition.head
        name = Call(symbol, head.args[1:]) if isinstance(head, Call) and not is_gradient else symbol
        scope = scope.defining(Definition(name, derivative))
    return scope
