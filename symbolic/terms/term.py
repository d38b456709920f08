"""The tree of a formula, exactly as its author wrote it.

Five kinds of node. Constructors never rewrite their input, and how a node was typed (its place,
brackets and spelling) rides along in a `Look` that equality ignores.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from operator import is_
from typing import Final, NamedTuple, Self


class Look(NamedTuple):
    """How a term was typed. Only the prime of f'(a) bears on the meaning: see `Scope.unfold`."""

    span: tuple[int, int] | None = None  # offsets into the text that was read
    brackets: str = ""  # the opening brackets round it, outermost first: "(", "[" or "{"
    spelling: str = ""  # the author's choice among equals: "/", r"\cdot", r"\ln", "0.50"


PLAIN = Look()


class Term:
    """An immutable node. `args` are its subterms; arithmetic operators build new nodes."""

    __slots__ = (
        "_below",
        "_free",
        "_hash",
        "_label",
        "_operations",
        "args",
        "look",
        "nesting",
        "size",
    )

    def __init__(self, label: object, args: tuple[Term, ...], look: Look) -> None:
        self.args: Final = args
        self.look: Final = look
        self._label: Final = label
        self._hash: Final = hash((type(self), label, args))
        size, nesting = 1, 0
        for arg in args:
            size += arg.size
            if arg.nesting > nesting:
                nesting = arg.nesting
        self.size: Final[int] = size  # the number of nodes, known even where they are shared
        self.nesting: Final[int] = nesting + (type(self) is Bind)  # of binders
        # Terms never change, so what is asked of one again and again is worked out once.
        self._below: tuple[Term, ...] | None = None
        self._free: tuple[Symbol, ...] | None = None
        self._operations: frozenset[str] | None = None

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is type(self)
            and self._hash == other._hash
            and self._label == other._label
            and self.args == other.args
        )

    def __hash__(self) -> int:
        return self._hash

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        """The constructor's arguments for a like node over `args`."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[object, ...]:
        # A string's hash differs between processes, so the cached one must not travel.
        return type(self), (*self._parts(self.args), self.look)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self._parts(self.args)))})"

    def rebuilt(self, args: Sequence[Term], look: Look | None = None) -> Self:
        """The same node over other subterms."""
        make: Callable[..., Self] = type(self)
        return make(*self._parts(args), look or self.look)

    def looking(self, look: Look) -> Self:
        return self.rebuilt(self.args, look)

    def map(self, change: Callable[[Term], Term]) -> Term:
        """This node with `change` applied to each direct subterm."""
        if not self.args:
            return self
        args = tuple(map(change, self.args))
        return self if all(map(is_, args, self.args)) else self.rebuilt(args)

    def walk(self) -> Iterator[Term]:
        """Every node, parents first, left to right."""
        if self._below is None:
            found, stack = [], [*self.args[::-1]]
            while stack:
                node = stack.pop()
                found.append(node)
                if node._below is not None:
                    found += node._below
                elif node.args:
                    stack += node.args[::-1]
            self._below = tuple(found)
        return chain((self,), self._below)

    @property
    def free(self) -> tuple[Symbol, ...]:
        """The symbols that nothing binds, in order of first use."""
        if self._free is None:
            found: dict[Symbol, None] = {}
            _gather_free(self, (), found)
            self._free = tuple(found)
        return self._free

    @property
    def operations(self) -> frozenset[str]:
        """The `op` of every node in it, and "call" if it has a function of the author's.

        >>> sorted((PI / Call(Symbol("f"), (ONE,))).operations)
        ['call', 'div', 'pi']
        """
        if self._operations is None:
            nodes = (node for node in self.walk() if node.args or type(node) is Apply)
            self._operations = frozenset([getattr(node, "op", "call") for node in nodes])
        return self._operations

    def __add__(self, other: Operand) -> Term:
        return add(self, other)

    def __radd__(self, other: Operand) -> Term:
        return add(other, self)

    def __sub__(self, other: Operand) -> Term:
        return add(self, -as_term(other))

    def __rsub__(self, other: Operand) -> Term:
        return add(other, -self)

    def __mul__(self, other: Operand) -> Term:
        return mul(self, other)

    def __rmul__(self, other: Operand) -> Term:
        return mul(other, self)

    def __truediv__(self, other: Operand) -> Term:
        return apply("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return apply("div", other, self)

    def __pow__(self, other: Operand) -> Term:
        return apply("pow", self, other)

    def __rpow__(self, other: Operand) -> Term:
        return apply("pow", other, self)

    def __neg__(self) -> Term:
        return Apply("neg", (self,))


Operand = Term | int | Fraction


class Number(Term):
    """An exact whole number or decimal, never negative; `number` builds any rational."""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    def __init__(self, value: int | Fraction, look: Look = PLAIN) -> None:
        self.value: Final[int | Fraction] = value.numerator if value.denominator == 1 else value
        Term.__init__(self, self.value, (), look)

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        return (self.value,)


class Symbol(Term):
    r"""A name in canonical LaTeX, with its font, accent, prime and label: `\bar{x}`, `k_{B}`."""

    __slots__ = ("name",)
    __match_args__ = ("name",)

    def __init__(self, name: str, look: Look = PLAIN) -> None:
        self.name: Final = name
        Term.__init__(self, name, (), look)

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        return (self.name,)


class Dummy(Symbol):
    """A symbol of our own making, equal to none that an author can write.

    Dummies are told apart by `role` and `count`, not by a global counter, so that runs repeat.

    >>> Dummy("index") == Dummy("index"), Dummy("index") == Dummy("index", 1)
    (True, False)
    """

    __slots__ = ("count", "role")

    def __init__(self, role: str, count: int = 0, look: Look = PLAIN) -> None:
        self.role: Final = role
        self.count: Final = count
        Symbol.__init__(self, f"<{role} {count:03}>", look)

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        return self.role, self.count


class Apply(Term):
    """A known operation, from `operations` or `functions`, on its operands."""

    __slots__ = ("op",)
    __match_args__ = ("op", "args")

    def __init__(self, op: str, args: tuple[Term, ...] = (), look: Look = PLAIN) -> None:
        self.op: Final = op
        Term.__init__(self, op, args, look)

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        return self.op, tuple(args)

    def rebuilt(self, args: Sequence[Term], look: Look | None = None) -> Self:
        return type(self)(self.op, tuple(args), look or self.look)  # the commonest, made directly


class Call(Term):
    """The author's own function, defined or unknown: `f(x)`, `f_k(x_i)`. `head` is a name."""

    __slots__ = ("arguments", "head")
    __match_args__ = ("head", "arguments")

    def __init__(self, head: Term, arguments: tuple[Term, ...], look: Look = PLAIN) -> None:
        self.head: Final = head
        self.arguments: Final = arguments
        Term.__init__(self, None, (head, *arguments), look)

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        return args[0], tuple(args[1:])


class Bind(Term):
    """An operation that binds `variable` in `body` but not in `limits`: a sum, integral, limit."""

    __slots__ = ("body", "limits", "op", "variable")
    __match_args__ = ("op", "variable", "body", "limits")

    def __init__(
        self, op: str, variable: Term, body: Term, limits: tuple[Term, ...] = (), look: Look = PLAIN
    ) -> None:
        self.op: Final = op
        self.variable: Final = variable  # a Symbol, or an entry such as x_1
        self.body: Final = body
        self.limits: Final = limits
        Term.__init__(self, op, (variable, body, *limits), look)

    def _parts(self, args: Sequence[Term]) -> tuple[object, ...]:
        return self.op, args[0], args[1], tuple(args[2:])


ZERO, ONE, TWO = Number(0), Number(1), Number(2)
PI, E, INFINITY = Apply("pi"), Apply("e"), Apply("infinity")


def _gather_free(term: Term, bound: tuple[Term, ...], found: dict[Symbol, None]) -> None:
    if bound and term in bound:
        return
    if isinstance(term, Symbol):
        found[term] = None
    elif type(term) is Bind:
        for limit in term.limits:
            _gather_free(limit, bound, found)
        _gather_free(term.body, (*bound, term.variable), found)
    else:
        for arg in term.args:
            _gather_free(arg, bound, found)


def number(value: int | Fraction) -> Term:
    """Any rational, as one would write it.

    >>> number(Fraction(-1, 2))
    Apply('neg', (Apply('div', (Number(1), Number(2))),))
    """
    if value < 0:
        return -number(-value)
    top = Number(value.numerator)
    return top if value.denominator == 1 else top / Number(value.denominator)


def as_term(operand: Operand) -> Term:
    return operand if isinstance(operand, Term) else number(operand)


def apply(op: str, *operands: Operand) -> Term:
    return Apply(op, tuple(map(as_term, operands)))


def is_op(term: Term, *ops: str) -> bool:
    return isinstance(term, Apply) and term.op in ops


def operands(term: Term, op: str) -> tuple[Term, ...]:
    """The operands of nested uses of an associative `op`; any other term is its own one operand."""
    if isinstance(term, Apply) and term.op == op:
        return tuple([part for arg in term.args for part in operands(arg, op)])
    return (term,)


def _chain(op: str, parts: tuple[Operand, ...], unit: Term) -> Term:
    flat = [x for part in parts for x in operands(as_term(part), op) if x.args or x != unit]
    return Apply(op, tuple(flat)) if len(flat) > 1 else flat[0] if flat else unit


def add(*terms: Operand) -> Term:
    """A flat sum, without its zeros."""
    return _chain("add", terms, ZERO)


def mul(*factors: Operand) -> Term:
    """A flat product in the order given, without its ones."""
    return _chain("mul", factors, ONE)
