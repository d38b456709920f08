"""What the assumed independences give, by symmetry, decomposition and weak union."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations, permutations, product

from symbolic.proof.probability.families import Families, may_coincide
from symbolic.terms import Term, is_name
from symbolic.terms.chance import members, parts
from symbolic.terms.sorts.variables import Variables

_MOST_NAMES = 6  # in a density that is to be factorised


class Independences:
    def __init__(self, variables: Variables, families: Families) -> None:
        self.families = families
        # Groups of names that are independent of each other, and the names given.
        self.stated: list[tuple[list[list[Term]], list[Term]]] = []
        for fact in variables.scope.facts("independent"):
            own, given, _ = parts(fact)
            if all(map(is_name, members(*own, *given))):
                groups = [[*map(variables.variable, members(group))] for group in own]
                self.stated.append((groups, [*map(variables.variable, given)]))

    def hold(self, first: Set[Term], second: Set[Term], given: Set[Term]) -> bool:
        """Different members of a family must already be known to have different indices."""
        for groups, condition in self.stated:
            if {*condition} <= given <= {*condition}.union(*groups):
                these, those = ([g for g in groups if side & {*g}] for side in (first, second))
                is_covered = first <= set().union(*these) and second <= set().union(*those)
                if is_covered and not any(group in those for group in these):
                    return True
            if len(first) == len(second) == 1 and first != second:
                pairs = product(permutations(groups, 2), permutations(given))
                for (a, b), order in pairs if len(given) == len(condition) else ():
                    names = [*first, *second, *order]
                    if self.families.instance([*a, *b, *condition], names) is not None:
                        return True
        return False

    def splits(self, names: Sequence[Term]) -> Iterator[tuple[list[Term], list[Term], list[Term]]]:
        """Ways to part the names into two groups that are independent given the rest."""
        if not self.stated or len(names) > _MOST_NAMES:
            return
        for count in range(len(names) - 1):
            for given in combinations(names, count):
                for first, second in halves([name for name in names if name not in given]):
                    are_apart = not any(may_coincide(a, b) for a in first for b in second)
                    if are_apart and self.hold({*first}, {*second}, {*given}):
                        yield first, second, list(given)


def halves(items: Sequence[Term]) -> Iterator[tuple[list[Term], list[Term]]]:
    for count in range(1, len(items) // 2 + 1):
        for first in combinations(items, count):
            yield list(first), [item for item in items if item not in first]
