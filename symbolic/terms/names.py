"""Free names, and substitution that never captures one."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain, count

from symbolic.terms.queries import op_of, walk
from symbolic.terms.term import Apply, Bind, Call, Symbol, Term

RUNNING = frozenset(map(Symbol, "xyzstuvw"))  # f(x) > 0 speaks of every x, f(a) > 0 of one a


def is_name(term: Term) -> bool:
    """Is it `x` or an entry such as `x_i`?"""
    return isinstance(term, Symbol) or (
        isinstance(term, Apply) and term.op == "index" and is_name(term.args[0])
    )


def is_member(term: Term) -> bool:
    """Is it one of a family, such as `x_i` or `f(x)`?"""
    return isinstance(term, Call) or (isinstance(term, Apply) and term.op == "index")


def stem(name: Term) -> Term:
    """The `f` of `f`, `f_k` and `f_k(x)`."""
    while isinstance(name, Call) or (isinstance(name, Apply) and name.op == "index"):
        name = name.args[0]
    return name


def free_symbols(*terms: Term) -> dict[Symbol, None]:
    """The symbols that nothing binds, as an ordered set. `f(x_i)` has f, x and i.

    >>> i, n = Symbol("i"), Symbol("n")
    >>> list(free_symbols(Bind("sum", i, i, (n, n))))
    [Symbol('n')]
    """
    return {symbol: None for term in terms for symbol in term.free}


def occurs(part: Term, term: Term) -> bool:
    """Does `part` stand in `term` with none of its names bound?"""
    if type(part) is Symbol and not term.nesting:
        return part.name in [symbol.name for symbol in term.free]
    kind, waiting = type(part), [term]
    for node in waiting:
        if type(node) is kind and node == part:
            return True
        if type(node) is Bind:
            waiting += node.limits if occurs(node.variable, part) else node.args[1:]
        else:
            waiting += node.args
    return False


def fresh(avoid: Iterable[Term], letters: Sequence[str] = "jklmrs") -> Symbol:
    """A symbol that appears nowhere in `avoid`."""
    taken = {node.name for node in walk(*avoid) if isinstance(node, Symbol)}
    names = chain(letters, (letters[0] + "'" * primes for primes in count(1)))
    return Symbol(next(name for name in names if name not in taken))


def rebound(term: Bind, variable: Term) -> Bind:
    """The same sum or integral over another, fresh, variable."""
    return term.rebuilt((variable, substitute(term.body, {term.variable: variable}), *term.limits))


def replaced(term: Term, parts: Mapping[Term, Term]) -> Term:
    """`term` with these parts replaced wherever they stand. Unlike `substitute`, it may capture."""
    return parts.get(term) or term.map(lambda arg: replaced(arg, parts))


def bottom_up(term: Term, rule: Callable[[Term], Term]) -> Term:
    """`rule` applied at every node, from the leaves up."""
    return rule(term.map(lambda arg: bottom_up(arg, rule)) if term.args else term)


def matched(pattern: Term, term: Term, letters: Container[Term]) -> dict[Term, Term] | None:
    """The values of `letters` at which `pattern` is `term` as written, if there are any.

    >>> x, y = Symbol("x"), Symbol("y")
    >>> matched(x / x, y / y, [x]), matched(x / x, x / y, [x])
    ({Symbol('x'): Symbol('y')}, None)
    """
    values: dict[Term, Term] = {}

    def fits(wanted: Term, part: Term) -> bool:
        if wanted in letters:
            return values.setdefault(wanted, part) == part
        if not wanted.args or len(wanted.args) != len(part.args):
            return wanted == part
        is_alike = type(wanted) is type(part) and op_of(wanted) == op_of(part)
        return is_alike and all(map(fits, wanted.args, part.args))

    return values if fits(pattern, term) else None


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """`term` with every free use of each key replaced, all at once.

    >>> k, x, n = map(Symbol, "kxn")
    >>> substitute(Bind("sum", k, x * k, (n, n)), {x: k}).body
    Apply('mul', (Symbol('k'), Symbol('j')))
    """
    value = values.get(term)
    if value is not None or not term.args:
        return value or term
    if isinstance(term, Bind):
        return _substitute_bound(term, values)
    if isinstance(term, Apply) and term.op == "derivative":
        return _substitute_derivative(term, values)
    return term.map(lambda arg: substitute(arg, values))


def _reaching(values: Mapping[Term, Term], variable: Term, body: Term) -> dict[Term, Term]:
    return {k: v for k, v in values.items() if not occurs(variable, k) and occurs(k, body)}


def _substitute_bound(term: Bind, values: Mapping[Term, Term]) -> Term:
    """A variable such as x_i follows its index: with i = 1, the integral is over x_1."""
    old = term.variable
    inner = _reaching(values, old, term.body)
    new = old.map(lambda part: substitute(part, inner))
    if stem(old) in inner or any(occurs(x, v) for x in {old, new} for v in inner.values()):
        letters = "jklmrs" if term.op in ("sum", "product") else "tuvsw"
        new = fresh([term, *inner, *inner.values()], letters)
        term = rebound(term, new)
    limits = (substitute(limit, values) for limit in term.limits)
    return term.rebuilt((new, substitute(term.body, inner), *limits))


def _substitute_derivative(term: Apply, values: Mapping[Term, Term]) -> Term:
    """A derivative binds its variable and is then taken at it: differentiate first."""
    body, variable, _ = term.args
    captures = any(occurs(variable, v) for v in _reaching(values, variable, body).values())
    point = values.get(variable, variable)
    if point != variable:
        # Under a name that the body does not otherwise use, it is the same derivative.
        others = {k: v for k, v in values.items() if k != variable}
        captures = not isinstance(point, Symbol) or any(
            occurs(point, part) for part in (body, *_reaching(others, variable, body).values())
        )
    if captures:
        return _substitute_bound(Bind("at", variable, term, (variable,)), values)
    return term.map(lambda arg: substitute(arg, values))
