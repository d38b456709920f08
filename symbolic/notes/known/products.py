"""A light normal form: every formula is a number times powers of atoms.

It forgets the order of factors and terms, and where a root or a fraction bar was put. It multiplies
nothing out, so one slip in a formula is one difference in its form.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from symbolic.terms import Term

TOTALS = ("sum", "integral")
UNORDERED = (
    "chance",
    "given",
    "entropy",
    "information",
    "covariance",
    "inner",
    "max",
    "min",
    "union",
)
_NOTHING: frozenset[str] = frozenset()


class Atom:
    """A name, a blank of the table, a sum (`add`), or any other operation on products."""

    __slots__ = ("args", "blanks", "key", "op", "size", "source")

    def __init__(
        self, op: str, args: tuple[Product, ...] = (), source: Term | None = None, label: str = ""
    ) -> None:
        self.op, self.args, self.source = op, args, source
        self.key: str = label or f"{op}({','.join([arg.key for arg in args])})"
        size, blanks = 1, frozenset([label]) if op == "blank" else _NOTHING
        for arg in args:
            size += arg.size
            if arg.blanks:
                blanks |= arg.blanks
        self.size: int = size
        self.blanks: frozenset[str] = blanks

    @property
    def names(self) -> frozenset[str]:
        if self.op == "name":
            return frozenset([self.key])
        return _NOTHING.union(*[arg.names for arg in self.args])

    def __eq__(self, other: object) -> bool:
        return type(other) is Atom and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return self.key


class Product:
    """`source` is what the author wrote for it, if it stands in the notes."""

    __slots__ = ("_key", "blanks", "coefficient", "factors", "size", "source")

    def __init__(
        self, coefficient: float, factors: Mapping[Atom, float], source: Term | None = None
    ) -> None:
        self.coefficient, self.factors, self.source = coefficient, factors, source
        size, blanks = 0, _NOTHING
        for atom in factors:
            size += atom.size
            if atom.blanks:
                blanks = blanks | atom.blanks if blanks else atom.blanks
        self.size: int = size or 1
        self.blanks: frozenset[str] = blanks
        self._key = ""

    @property
    def key(self) -> str:
        if not self._key:
            powers = [a.key if e == 1 else f"{a.key}^{e:.6g}" for a, e in self.factors.items()]
            powers.sort()
            if self.coefficient != 1 and (number := f"{self.coefficient:.9g}") != "1":
                powers.insert(0, number)
            self._key = "*".join(powers) or "1"
        return self._key

    @property
    def names(self) -> frozenset[str]:
        return _NOTHING.union(*[atom.names for atom in self.factors])

    def __eq__(self, other: object) -> bool:
        return type(other) is Product and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return self.key

    def __mul__(self, other: Product) -> Product:
        return product_of((self, other))

    def __truediv__(self, other: Product) -> Product:
        return product_of((self, other**-1))

    def __neg__(self) -> Product:
        return Product(-self.coefficient, self.factors, self.source)

    def __pow__(self, exponent: float) -> Product:
        if exponent == 1:
            return self
        if not self.coefficient or (self.coefficient < 0 and exponent % 1):
            return Product(1, {Atom("whole", (self,), self.source): exponent})
        powers = [_raised(atom, own * exponent) for atom, own in self.factors.items()]
        return Product(self.coefficient**exponent, dict(powers))

    @property
    def atom(self) -> Atom | None:
        """The atom that it is, if it is no more than one."""
        if len(self.factors) == 1 and self.coefficient == 1:
            ((atom, exponent),) = self.factors.items()
            return atom if exponent == 1 else None
        return None

    @property
    def terms(self) -> tuple[Product, ...]:
        if len(self.factors) == 1 and abs(self.coefficient) == 1:
            ((atom, exponent),) = self.factors.items()
            if atom.op == "add" and exponent == 1:
                return atom.args if self.coefficient > 0 else tuple([-arg for arg in atom.args])
        return (self,) if self.coefficient else ()

    def walk(self) -> Iterator[Product]:
        yield self
        for atom in self.factors:
            for arg in atom.args:
                yield from arg.walk()


ONE = Product(1, {})


def constant(value: float) -> Product:
    return Product(value, {})


def applied(op: str, *args: Product, source: Term | None = None) -> Product:
    if op in UNORDERED:
        args = tuple(sorted(args, key=lambda arg: arg.key))
    return Product(1, {Atom(op, args, source): 1}, source)


def _raised(atom: Atom, exponent: float) -> tuple[Atom, float]:
    """The power of an exponential goes into its exponent."""
    if exponent == 1 or atom.op not in ("exp", "pow"):
        return atom, exponent
    *base, own = atom.args
    scaled = Product(own.coefficient * exponent, own.factors, own.source)
    return Atom(atom.op, (*base, scaled), atom.source), 1


def product_of(parts: Iterable[Product], source: Term | None = None) -> Product:
    coefficient = 1.0
    factors: dict[Atom, float] = {}
    for part in parts:
        coefficient *= part.coefficient
        for atom, exponent in part.factors.items():
            factors[atom] = factors.get(atom, 0) + exponent
    if abs(abs(coefficient) - 1) < 1e-9:
        coefficient = round(coefficient)
    return Product(coefficient, {a: e for a, e in factors.items() if abs(e) > 1e-9}, source)


def sum_of(parts: Iterable[Product], source: Term | None = None) -> Product:
    """Only numbers are collected. A sum of negative terms is minus a sum."""
    terms = [term for part in parts for term in part.terms]
    numbers = [term for term in terms if not term.factors]
    if len(numbers) > 1:
        total = constant(sum(term.coefficient for term in numbers))
        terms = [term for term in terms if term.factors] + list(total.terms)
    if len(terms) < 2:
        return terms[0] if terms else constant(0)
    sign = -1 if all(term.coefficient < 0 for term in terms) else 1
    ordered = sorted([term if sign > 0 else -term for term in terms], key=lambda term: term.key)
    return Product(sign, {Atom("add", tuple(ordered), source): 1}, source)


def power(base: Product, exponent: Product, source: Term | None = None) -> Product:
    if not exponent.factors and abs(exponent.coefficient) < 50:
        raised = base**exponent.coefficient if exponent.coefficient else ONE
        return Product(raised.coefficient, raised.factors, source)
    if (inner := base.atom) and inner.op == "pow":
        base, exponent = inner.args[0], inner.args[1] * exponent
    return applied("pow", base, exponent, source=source)


def turned(atom: Atom) -> Atom | None:
    """The atom that is minus this one: b - a for a - b, and log(b/a) for log(a/b)."""
    if atom.op == "add":
        terms = sorted([-arg for arg in atom.args], key=lambda term: term.key)
        return Atom("add", tuple(terms), atom.source)
    if atom.op == "log":
        inverse = atom.args[0] ** -1
        upturned = Product(inverse.coefficient, inverse.factors, atom.args[0].source)
        return Atom("log", (upturned,), atom.source)
    if atom.op in TOTALS:
        body, *rest = atom.args
        if body.atom and (other := turned(body.atom)):
            return Atom(atom.op, (Product(1, {other: 1}, body.source), *rest), atom.source)
    return None


def filled(form: Product, values: Mapping[str, Product]) -> Product:
    """`form` with these values in its blanks."""
    if not form.blanks or form.blanks.isdisjoint(values):
        return form
    if atom := form.atom:
        return _filled(atom, values)
    kept, powers = {}, []
    for atom, exponent in form.factors.items():
        if atom.blanks.isdisjoint(values):
            kept[atom] = exponent
        else:
            powers.append(_filled(atom, values) ** exponent)
    return product_of([Product(form.coefficient, kept), *powers])


def _filled(atom: Atom, values: Mapping[str, Product]) -> Product:
    if atom.op == "blank":
        return values[atom.key]
    args = [filled(arg, values) for arg in atom.args]
    if atom.op == "add":
        return sum_of(args)
    return power(args[0], args[1]) if atom.op == "pow" else applied(atom.op, *args)
