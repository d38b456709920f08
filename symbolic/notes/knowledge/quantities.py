r"""Which parts of a formula are quantities that the notes can give a value: x, f(x), Var(X).

Also the small rewritings that bring a written side to the form in which it is remembered.
"""

from collections.abc import Collection, Iterable, Iterator

from symbolic.notation import latex
from symbolic.terms import (
    TWO,
    Apply,
    Bind,
    Call,
    Definition,
    Symbol,
    Term,
    apply,
    bottom_up,
    has,
    is_name,
    occurs,
    op_of,
    sqrt,
    stem,
    substitute,
    walk,
)
from symbolic.terms.operations import CHANCE, LIMITS
from symbolic.terms.term import PLAIN
from symbolic.terms.units import MARK as UNIT

OPERATORS = LIMITS | {"integral", "derivative", "sum", "product", "at"}  # there to be carried out
_RUNNING = frozenset(map(Symbol, "ijklt"))
_AXES = frozenset(map(Symbol, "xyz"))  # p_x is a component, even under an integral over x


def spelt(term: Term) -> str:
    """Its LaTeX, the same however it was typed."""
    return latex(bottom_up(term, lambda node: node.looking(PLAIN)))


def is_square(term: Term) -> bool:
    r"""\sigma^2 is a name in its own right."""
    return op_of(term) == "pow" and is_name(term.args[0]) and term.args[1] == TWO


def is_quantity(term: Term) -> bool:
    """Is it something that an equation could define, rather than work out?"""
    return (
        is_name(term)
        or isinstance(term, Call)
        or op_of(term) in CHANCE | {"law_of"}
        or is_square(term)
    )


def parts(term: Term, bound: tuple[Term, ...] = ()) -> Iterator[Term]:
    """The subterms that a definition could replace. Nothing is substituted into a density."""
    if term.args or (isinstance(term, Symbol) and term not in bound):
        yield term
    if isinstance(term, Bind):
        yield from parts(term.body, (*bound, term.variable))
        for limit in term.limits:
            yield from parts(limit, bound)
    elif op_of(term) != "density":
        for arg in term.args[stem(term) is not term or op_of(term) == "law" :]:
            yield from parts(arg, bound)


def names(*terms: Term) -> dict[Symbol, None]:
    """The free letters but for units, in order, each entry x_i counted as its family x."""
    found = {name: None for term in terms for name in term.free if name.look.spelling != UNIT}
    if not has(("law",), *terms):
        return found
    laws = {n.args[0] for n in walk(*terms) if op_of(n) == "law"}
    return {name: None for name in found if name not in laws}


def families(equations: Iterable[tuple[Term, ...]]) -> set[Term]:
    """The letters whose subscripts run over values, as in x_i, and are not labels, as in a_n."""
    found: set[Term] = set()
    for sides in equations:
        nodes = list(walk(*sides))
        bound = (node for node in nodes if isinstance(node, Bind))
        running = _RUNNING | {
            n.variable for n in bound if n.op != "integral" or n.variable not in _AXES
        }
        for node in nodes:
            if op_of(node) == "index" and any(i in running or i.args for i in node.args[1:]):
                found.add(stem(node))
        head = sides[0].head if isinstance(sides[0], Call) else sides[0]
        if op_of(head) == "index" and len(sides) > 1 and not occurs(stem(head), sides[-1]):
            letters = (i for i in head.args[1:] if isinstance(i, Symbol))
            if any(occurs(letter, sides[-1]) for letter in letters):
                found.add(stem(head))
    return found


def tidied(term: Term, running: Collection[Term]) -> Term:
    """`term` with each labelled letter, such as a_n, as one plain symbol."""

    def rule(node: Term) -> Term:
        match node:
            case Apply("index", (Symbol() as letter, *_)) if letter not in running:
                return Symbol(spelt(node), node.look)
        return node

    return bottom_up(term, rule)


def by_plain_variables(term: Term) -> Term:
    r"""d/d\sigma^2 as a derivative by \sigma."""

    def rule(node: Term) -> Term:
        match node:
            case Apply("derivative", (body, variable, order)) if is_square(variable):
                root = variable.args[0]
                for _ in range(2 if order == TWO else 1):
                    body = apply("derivative", body, root, 1) / (2 * root)
                return body
        return node

    return bottom_up(term, rule)


def as_definitions(head: Term, value: Term) -> tuple[Definition, ...]:
    r"""What `head = value` defines. In h(p_n) and L(\mu, \sigma^2) each argument is a parameter."""
    if is_square(head):
        return Definition(head.args[0], sqrt(value)), Definition(head, value)
    if not isinstance(head, Call):
        return (Definition(head, value),)
    renaming: dict[Term, Term] = {}
    for argument in head.arguments:
        if argument.args and (is_square(argument) or is_name(argument)) and occurs(argument, value):
            renaming[argument] = Symbol(f"{{{spelt(argument)}}}")
            if is_square(argument):
                renaming[argument.args[0]] = sqrt(renaming[argument])
    called = Definition(substitute(head, renaming), substitute(value, renaming))
    return (called, Definition(head.head, value)) if renaming else (called,)
