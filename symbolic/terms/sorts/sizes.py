"""The sizes of arrays, unified as in type inference: two are equal only where a formula says so."""

import itertools
from collections.abc import Iterable

from symbolic.terms import ONE, Apply, Number, Symbol, Term, stem

_UNNAMED = r"\mathrm{size}"


class Sizes:
    """Classes of equal sizes. Each is known by a number or a letter of the notes, if it has one."""

    def __init__(self) -> None:
        self.fit = True  # no two sizes that must differ have been unified
        self._parent: dict[Term, Term] = {}
        self._long: set[Term] = set()
        self._count = itertools.count(1)

    def __getitem__(self, size: Term) -> Term:
        while size in self._parent:
            size = self._parent[size]
        return size

    def fresh(self) -> Term:
        return Symbol(rf"{_UNNAMED}_{{{next(self._count)}}}")

    def lengthen(self, size: Term) -> None:
        """It counts the rows of an array, and so may not be 1."""
        self._long.add(size)

    def is_long(self, size: Term) -> bool:
        return self[size] in self._long

    def are_one(self, *sizes: Term) -> bool:
        return all(self[size] == ONE for size in sizes)

    def unify(self, a: Term, b: Term) -> None:
        a, b = sorted((self[a], self[b]), key=lambda size: (size != ONE, is_unnamed(size)))
        if a == b:
            return
        if isinstance(b, Number) or (a == ONE and (b in self._long or not is_unnamed(b))):
            self.fit = False
            return
        self._parent[b] = a
        if b in self._long:
            self._long.add(a)


def is_unnamed(size: Term) -> bool:
    return isinstance(size, Symbol) and size.name.startswith(_UNNAMED)


def declared_sizes(conditions: Iterable[Term]) -> dict[Term, tuple[Term, ...]]:
    found: dict[Term, tuple[Term, ...]] = {}
    for condition in conditions:
        match condition:
            case Apply("in", (name, Apply("arrays", (_, *sizes)))) if (
                sizes or stem(name) not in found
            ):
                found[stem(name)] = tuple(sizes)
            case Apply("succ" | "succeq", (name, _)):
                found.setdefault(stem(name), ())
    return found
