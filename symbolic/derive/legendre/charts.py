"""Coordinates on a convex region. Each is a number, a family x_k, a vector or a matrix."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from symbolic.derive.inputs import Formula, read
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    ChalkproofError,
    Scope,
    Shapes,
    Symbol,
    Term,
    add,
    apply,
    array_of,
    fresh,
    mul,
    occurs,
    stem,
    substitute,
    walk,
)
from symbolic.terms.entries import put
from symbolic.tidy import simplify


class Index(NamedTuple):
    """The letter that runs through a family, and its range."""

    letter: Symbol
    low: Term
    high: Term

    @property
    def condition(self) -> Term:
        return apply("in", self.letter, apply("range", self.low, self.high))

    def total(self, summand: Term, scope: Scope) -> Term:
        bound = fresh([summand, *scope.assumptions, self.condition], "jmrs")
        return Bind("sum", bound, substitute(summand, {self.letter: bound}), (self.low, self.high))

    def another(self, scope: Scope) -> Index:
        return self._replace(letter=fresh([self.condition, *scope.assumptions], "lirs"))


def index_of(formula: Formula | None) -> Index | None:
    if formula is None:
        return None
    match read([formula])[0][0]:
        case Apply("in", (Symbol() as letter, Apply("range", (low, high)))):
            return Index(letter, low, high)
    raise ChalkproofError(
        rf"an index is a letter and its range, as k = 1, \ldots, K; not {formula}"
    )


class Chart(NamedTuple):
    names: tuple[Term, ...]
    setting: Scope  # sizes, and what is assumed of the constants
    domain: tuple[Term, ...] = ()
    running: Index | None = None

    @property
    def scope(self) -> Scope:
        """A definite matrix is symmetric, and samples are found more easily without saying so."""
        implied = [symmetric(name) for name in self.names if self._is_definite(name)]
        known = (fact for fact in self.setting.assumptions if fact not in implied)
        return Scope((*known, *self.domain))

    def _is_definite(self, name: Term) -> bool:
        return any(apply("succ", signed, 0) in self.domain for signed in (name, -name))

    @property
    def is_plain(self) -> bool:
        """Is it a fixed number of scalars?"""
        return self.running is None and all(map(Shapes(self.setting).is_scalar, self.names))

    def is_family(self, term: Term) -> bool:
        return self.running is not None and occurs(self.running.letter, term)

    def dot(self, left: Sequence[Term], right: Sequence[Term]) -> Term:
        """The inner product of two lists that are shaped like the coordinates."""
        shapes, parts = Shapes(self.setting), []
        for name, a, b in zip(self.names, left, right, strict=True):
            rows, columns = shapes.of(name)
            if self.running and self.is_family(name):
                parts.append(self.running.total(mul(a, b), self.setting))
            elif columns != ONE:
                parts.append(apply("trace", mul(apply("transpose", a), b)))
            else:
                parts.append(mul(a if rows == ONE else apply("transpose", a), b))
        return add(*parts)

    def derivatives(self, term: Term) -> list[Term]:
        """The derivatives by each coordinate, not yet carried out."""
        return [apply("derivative", term, name, 1) for name in self.names]

    def gradient(self, term: Term) -> list[Term]:
        return [simplify(derivative, self.scope) for derivative in self.derivatives(term)]

    def alike(self, names: Sequence[Term]) -> Chart:
        """A second point of the same region."""
        return self.twin(names)._replace(domain=tuple(self.put(c, names) for c in self.domain))

    def directions(self, *avoid: Term) -> Chart:
        """Names for a direction of travel."""
        return self.twin(self.lettered("v", *avoid))

    def along(self, term: Term, direction: Chart) -> Term:
        """The derivative of a number along a direction."""
        scope = direction.scope.assuming(*self.domain)
        gradient = [simplify(derivative, scope) for derivative in self.derivatives(term)]
        return simplify(self.dot(direction.names, gradient), scope)

    def put(self, term: Term, values: Sequence[Term]) -> Term:
        return put(term, dict(zip(self.names, values, strict=True)))

    def twin(self, names: Sequence[Term]) -> Chart:
        """Other names of the same shapes, with no condition on them."""
        shapes, sizes = Shapes(self.setting), []
        for name, other in zip(self.names, names, strict=True):
            if not shapes.is_scalar(name):
                sizes.append(sized(other, *shapes.of(name)))
            if symmetric(name) in self.setting.assumptions or self._is_definite(name):
                sizes.append(symmetric(other))
        own = [symmetric(name) for name in self.names]
        known = (fact for fact in self.setting.assumptions if fact not in own)
        return Chart(tuple(names), Scope((*known, *sizes)), (), self.running)

    def lettered(self, letter: str, *avoid: Term) -> tuple[Term, ...]:
        """Names like these on another letter."""
        shapes = Shapes(self.setting)
        kinds = [(self.is_family(name), shapes.of(name)[1] != ONE) for name in self.names]
        taken = [*avoid, *self.names, *self.setting.assumptions]
        return names_for(letter, kinds, self.running, taken, not shapes.declared)

    def marked(self, form: str) -> tuple[Term, ...]:
        r"""These names with a prime or an accent: `form` is as in "\hat{{{}}}"."""
        stems = {stem(name) for name in self.names}
        marks: dict[Term, Term] = {
            s: Symbol(form.format(s.name)) for s in stems if isinstance(s, Symbol)
        }
        return tuple(substitute(name, marks) for name in self.names)


def sized(name: Term, rows: Term, columns: Term) -> Term:
    sizes = (rows,) if columns == ONE else (rows, columns)
    return array_of(name, *sizes)


def symmetric(name: Term) -> Term:
    return apply("=", apply("transpose", name), name)


def unused(name: str, avoid: Iterable[Term]) -> Symbol:
    """The customary name, with a tilde or more if the problem has it already."""
    taken = set(walk(*avoid))
    while Symbol(name) in taken:
        name = rf"\tilde{{{name}}}"
    return Symbol(name)


_CAPITALS = {r"\theta": r"\Theta", r"\eta": "M", r"\chi": "X"}


def names_for(
    letter: str,
    kinds: Sequence[tuple[bool, bool]],
    index: Index | None,
    avoid: Sequence[Term],
    numbered: bool,
) -> tuple[Term, ...]:
    """A name for each (is a family, is a matrix): the letter, numbered, or its capital."""
    if numbered and index is None and len(kinds) > 1:
        base = unused(letter, avoid)
        return tuple(apply("index", base, place + 1) for place in range(len(kinds)))
    names: list[Term] = []
    for is_family, is_matrix in kinds:
        base = unused(
            _CAPITALS.get(letter, letter.upper()) if is_matrix else letter, [*avoid, *names]
        )
        names.append(apply("index", base, index.letter) if index and is_family else base)
    return tuple(names)
