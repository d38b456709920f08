"""What the assumed independences give, by symmetry, decomposition and weak union."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations

from symbolic.numeric.chance.variables import Variables, members, parts
from symbolic.terms import Apply, Number, Symbol, Term, free_symbols, is_name, is_op, stem


def matched(
    patterns: Sequence[Term], names: Sequence[Term], running: Set[Term]
) -> Mapping[Term, Term] | None:
    """The values of the running indices at which the patterns are the names."""
    values: dict[Term, Term] = {}

    def fits(pattern: Term, part: Term) -> bool:
        if pattern in running:
            return values.setdefault(pattern, part) == part
        if not pattern.args or len(pattern.args) != len(part.args):
            return pattern == part
        return pattern.rebuilt(part.args) == part and all(map(fits, pattern.args, part.args))

    return values if len(patterns) == len(names) and all(map(fits, patterns, names)) else None


class Independences:
    def __init__(self, variables: Variables, sizes: Set[Term]) -> None:
        self.variables = variables
        facts = list(variables.scope.facts())
        indices = {i for f in facts for n in f.walk() if is_op(n, "index") for i in n.args[1:]}
        self.running = {
            i for i in indices - sizes if isinstance(i, Symbol) and _is_unrestricted(i, facts)
        }
        self.stated: list[tuple[list[list[Term]], set[Term]]] = []
        for fact in variables.scope.facts("independent"):
            own, given, _ = parts(fact)
            if all(map(is_name, members(*own, *given))):
                groups = [[*map(variables.variable, members(group))] for group in own]
                self.stated.append((groups, {*map(variables.variable, given)}))

    def hold(self, first: Set[Term], second: Set[Term], given: Set[Term]) -> bool:
        """Different members of a family must already be known to have different indices."""
        for groups, condition in self.stated:
            if not condition <= given <= condition.union(*groups):
                continue
            sides = [[g for g in groups if not side.isdisjoint(g)] for side in (first, second)]
            covered = all(
                side <= set().union(*gs) for side, gs in zip((first, second), sides, strict=True)
            )
            if covered and not any(group in sides[1] for group in sides[0]):
                return True
            if len(first) == len(second) == 1 and given == condition:
                for a, b in combinations(groups, 2):
                    orders = ([*first, *second], [*second, *first])
                    if any(matched([*a, *b], o, self.running) is not None for o in orders):
                        return first != second
        return False

    def splits(self, names: Sequence[Term]) -> Iterator[tuple[list[Term], list[Term], list[Term]]]:
        """Ways to part the names into two groups that are independent given the rest."""
        for size in range(len(names) - 1 if self.stated and len(names) < 7 else 0):
            for given in combinations(names, size):
                rest = [name for name in names if name not in given]
                for first, second in halves(rest):
                    if self.hold({*first}, {*second}, {*given}) and not may_coincide(first, second):
                        yield first, second, list(given)


def halves(items: Sequence[Term]) -> Iterator[tuple[list[Term], list[Term]]]:
    for size in range(1, len(items) // 2 + 1):
        for first in combinations(items, size):
            yield list(first), [item for item in items if item not in first]


def may_coincide(first: Sequence[Term], second: Sequence[Term]) -> tuple[Term, Term] | None:
    """Two members of one family, one from each group, whose indices may or may not be equal."""
    for a in first:
        for b in second:
            are_numbered = all(isinstance(i, Number) for i in (*a.args[1:], *b.args[1:]))
            if a != b and stem(a) == stem(b) and len(a.args) == len(b.args) and not are_numbered:
                return a, b
    return None


def _is_unrestricted(index: Term, facts: list[Apply]) -> bool:
    """Does an assumption on X_i speak of every member? "i = 1, ..., n" and "i ≠ j" leave it so."""
    for fact in facts:
        if index in free_symbols(fact) and "index" not in fact.operations:
            match fact:
                case Apply("!=", (Symbol(), Symbol())) | Apply(
                    "in", (_, Apply("naturals" | "naturals0" | "integers"))
                ):
                    pass
                case Apply("in", (_, Apply("range", (Number(0 | 1), Symbol())))):
                    pass
                case Apply("<=", (Number(0 | 1), _) | (Symbol(), Symbol("n" | "N"))):
                    pass
                case _:
                    return False
    return True
