"""One claim about matrices, with its assumptions taken in.

Both sides are expanded and compared. If the words differ, more rules are derived from the inverses
and assumptions. If they still differ, the claim is handed to indexed sums, entry by entry.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from symbolic.proof import sums
from symbolic.proof.matrices.algebra import Algebra, unconditional
from symbolic.proof.matrices.blocks import Blocks, Grid, determinant, has_literal
from symbolic.proof.matrices.definite import GRADES, Definiteness, Grade
from symbolic.proof.matrices.entries import Entries, has_entries
from symbolic.proof.matrices.words import Polynomial
from symbolic.proof.sums.ranges import membership
from symbolic.terms import (
    ONE,
    SCALAR,
    ZERO,
    Apply,
    Claim,
    Dummy,
    Shape,
    Term,
    UnsupportedError,
    apply,
    as_term,
    has,
    is_op,
    rational,
    size,
)
from symbolic.terms.operations import MIRRORED

_ROUNDS = 5  # of completion


class Problem:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.algebra = algebra = Algebra(claim)
        self.shapes, self.ring = algebra.shapes, algebra.ring
        self.definiteness = Definiteness(algebra)
        self.blocks = Blocks(self.shapes, self.is_invertible)
        self.stated: list[Term] = []  # the assumptions on numbers that come from matrices
        for fact in claim.scope.facts():
            if algebra.has_arrays(fact) and not has_literal(fact):
                with suppress(UnsupportedError):
                    self.assume(fact)
        self.ring.facts = self.ring.facts.assuming(*self.stated)
        # Knowing what is invertible decides how other inverses and determinants are written.
        nodes = dict.fromkeys(unconditional(claim.condition))
        for node in sorted(filter(self.is_inverse, nodes), key=size):
            algebra.of(node)

    def is_inverse(self, term: Term) -> bool:
        match term:
            case Apply("pow", (base, exponent)) if (rational(exponent) or 0) < 0:
                return not has_literal(base) and not self.shapes.is_scalar(base)
        return False

    def is_invertible(self, matrix: Term) -> bool:
        if self.shapes.is_scalar(matrix):
            return self.ring.facts.nonzero(self.algebra.canonical(matrix))
        return self.algebra.inverses.is_invertible(self.algebra.of(matrix))

    def assume(self, fact: Apply) -> None:
        algebra = self.algebra
        match fact:
            case Apply("succ", (larger, smaller)):
                algebra.inverses.note_definite(self.gap(larger, smaller))
            case Apply("in", (name, Apply("arrays", (kind, *sizes)))) if not is_op(kind, "reals"):
                entry = apply("index", name, *map(Dummy, ("row", "column")[: len(sizes)]))
                algebra.numbers = algebra.numbers.assuming(apply("in", entry, kind))
            case Apply(op, sides) if op in MIRRORED and self.shapes.common(*sides) == SCALAR:
                plain = fact.map(algebra.canonical)
                is_length = op == "=" and is_op(sides[0], "norm")
                self.stated.append(plain.map(lambda side: side**2) if is_length else plain)
            case Apply("=", sides):
                rows, columns = self.shapes.common(*sides)
                if rows == columns and has(("det", "abs"), self.claim.condition):
                    values = (algebra.inverses.determinant(algebra.of(x), rows) for x in sides)
                    self.stated.append(apply("=", *values))
                algebra.assume_equal(*sides)

    def conditions(self, *sides: Term) -> Iterator[Term]:
        """What is assumed or certain of the numbers in these terms."""
        yield from self.stated
        yield from self.algebra.inverses.traces()
        nodes = (node for side in sides for node in unconditional(side))
        numbers = [node for node in nodes if is_op(node, "mul", "det", "abs", "trace")]
        for number in dict.fromkeys([*numbers, *self.ring.atoms]):
            is_kernel = self.algebra.has_arrays(number) and self.shapes.is_scalar(number)
            if is_kernel and (sign := self.definiteness.sign(number)):
                yield sign

    def holds(self) -> bool:
        left, relation, right, _ = self.claim
        if relation in GRADES:
            return self.is_definite(left - right if right != ZERO else left)
        pairs = self.blocks.pairs(left, right)
        if relation == "=":
            return self.are_equal(pairs)
        scalar = all(map(self.shapes.is_scalar, pairs[0]))
        return relation in MIRRORED and len(pairs) == 1 and scalar and self.is_ordered(*pairs[0])

    def are_equal(self, pairs: list[tuple[Term, Term]]) -> bool:
        for left, right in pairs:
            self.shapes.common(left, right)
        for _ in range(_ROUNDS):
            pairs = [pair for pair in pairs if not self.vanishes(*pair)]
            if not pairs or not self.algebra.inverses.completion.advance():
                break
            self.algebra.known.clear()
        return all(self.vanishes(*pair) or self.by_entries(pair[0], "=", pair[1]) for pair in pairs)

    def gap(self, left: Term, right: Term) -> Polynomial:
        return self.ring.minus(self.algebra.of(left), self.algebra.of(right))

    def vanishes(self, left: Term, right: Term) -> bool:
        coefficients = list(self.gap(left, right).values())
        if not all(isinstance(c, Term) for c in coefficients):
            return False
        if not coefficients:
            return True
        facts = self.ring.facts.assuming(*self.conditions(left, right))
        return all(facts.is_zero(as_term(c)) for c in coefficients)

    def is_ordered(self, left: Term, right: Term) -> bool:
        algebra, relation = self.algebra, self.claim.relation
        sides = algebra.canonical(left), algebra.canonical(right)
        scope = algebra.numbers.assuming(*self.conditions(left, right))
        plain = Claim(sides[0], relation, sides[1], scope)
        if _is_proved(plain):
            return True
        # No entry says anything of a determinant.
        return not has(("det",), self.claim.condition) and self.by_entries(left, relation, right)

    def by_entries(self, left: Term, relation: str, right: Term) -> bool:
        if relation == "=" and not has_entries(left - right):
            return False
        entries, shape = Entries(self.algebra), self.shapes.common(left, right)

        def entry(polynomial: Polynomial, shape: Shape) -> tuple[Term, list[Term]]:
            indices = [*map(entries.index, shape)]
            pairs = zip(indices, shape, strict=True)
            ranges = [membership(i, (ONE, n)) for i, n in pairs if n != ONE]
            return entries.entry(self.ring.term(polynomial, shape), *indices), ranges

        known = [apply("=", entry(*given)[0], 0) for given in self.algebra.given]
        known += [fact.map(entries.number) for fact in self.conditions(left, right)]
        if relation == "=":
            gap, ranges = entry(self.gap(left, right), shape)
            sides = [gap, ZERO]
        else:
            sides, ranges = [entries.number(self.algebra.canonical(x)) for x in (left, right)], []
        scope = self.algebra.numbers.assuming(*ranges, *known)
        return _is_proved(Claim(sides[0], relation, sides[1], scope))

    def is_definite(self, matrix: Term) -> bool:
        wanted = GRADES[self.claim.relation]
        value = self.blocks.of(matrix)
        if isinstance(value, Grid):
            return value.is_numeric and self.has_positive_minors(value, wanted)
        if self.definiteness.grade(value) >= wanted:
            return True
        return self.definiteness.grade(self.algebra.canonical(value)) >= wanted

    def has_positive_minors(self, grid: Grid, wanted: Grade) -> bool:
        """Sylvester's criterion, on every principal minor."""
        cells, places = self.blocks.square(grid).cells, range(len(grid.rows))
        facts = self.ring.facts
        if not all(facts.equal(cells[i][j], cells[j][i]) for i, j in combinations(places, 2)):
            return False
        chosen = (c for last in reversed(places) for c in combinations(places, last + 1))
        minors = (determinant([[cells[i][j] for j in c] for i in c]) for c in chosen)
        return all(self.definiteness.grade(minor) >= wanted for minor in minors)


def _is_proved(claim: Claim) -> bool:
    """Of a claim between numbers."""
    if claim.relation == "=":
        return (proof := sums.prove(claim)) is not None and not proof.conditions
    from symbolic.proof import inequalities

    return inequalities.prove(claim) is not None
