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
from symbolic.proof.matrices.definite import Definiteness, Grade
from symbolic.proof.matrices.entries import Entries, has_entries
from symbolic.proof.matrices.words import Polynomial
from symbolic.proof.scalar import Facts
from symbolic.proof.sums.ranges import membership
from symbolic.terms import (
    ONE,
    SCALAR,
    ZERO,
    Apply,
    Claim,
    Shape,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    as_term,
    rational,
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
        for node in sorted(filter(self.is_inverse, nodes), key=lambda n: len(list(n.walk()))):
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
            case Apply("in", (name, Apply("arrays", (entries, *size)))) if entries != apply(
                "reals"
            ):
                entry = apply("index", name, *map(Symbol, ("@row", "@column")[: len(size)]))
                algebra.numbers = algebra.numbers.assuming(apply("in", entry, entries))
            case Apply(op, (left, right)) if op in MIRRORED:
                if self.shapes.common(left, right) == SCALAR:
                    is_length = op == "=" and isinstance(left, Apply) and left.op == "norm"
                    self.stated.append(
                        fact.map(
                            lambda side: (
                                algebra.canonical(side) ** 2
                                if is_length
                                else algebra.canonical(side)
                            )
                        )
                    )
                elif op == "=":
                    if (
                        self.mentions("det", "abs")
                        and len(set(self.shapes.common(left, right))) == 1
                    ):
                        self.assume_determinants(left, right)
                    algebra.assume_equal(left, right)

    def assume_determinants(self, left: Term, right: Term) -> None:
        size, algebra = self.shapes.common(left, right)[0], self.algebra
        values = (algebra.inverses.determinant(algebra.of(side), size) for side in (left, right))
        self.stated.append(apply("=", *values))

    def mentions(self, *ops: str) -> bool:
        return not (self.claim.left.operations | self.claim.right.operations).isdisjoint(ops)

    def conditions(self, *sides: Term) -> Iterator[Term]:
        """What is assumed or certain of the numbers in these terms."""
        yield from self.stated
        yield from self.algebra.inverses.traces()
        nodes = (node for side in sides for node in unconditional(side))
        numbers = [
            n for n in nodes if isinstance(n, Apply) and n.op in ("mul", "det", "abs", "trace")
        ]
        for number in dict.fromkeys([*numbers, *self.ring.atoms]):
            is_kernel = self.algebra.has_arrays(number) and self.shapes.is_scalar(number)
            if is_kernel and (sign := self.definiteness.sign(number)):
                yield sign

    def holds(self) -> bool:
        left, relation, right, _ = self.claim
        if relation in ("succ", "succeq"):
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
        from symbolic.proof import inequalities

        algebra, relation = self.algebra, self.claim.relation
        sides = algebra.canonical(left), algebra.canonical(right)
        scope = algebra.numbers.assuming(*self.conditions(left, right))
        plain = Claim(sides[0], relation, sides[1], scope)
        if inequalities.prove(plain):
            return True
        # No entry says anything of a determinant.
        return not self.mentions("det") and self.by_entries(left, relation, right)

    def by_entries(self, left: Term, relation: str, right: Term) -> bool:
        from symbolic.proof import inequalities

        if relation == "=" and not has_entries(left - right):
            return False
        entries, shape = Entries(self.algebra), self.shapes.common(left, right)

        def entry(polynomial: Polynomial, shape: Shape) -> tuple[Term, list[Term]]:
            indices = [entries.index(size) for size in shape]
            ranges = [
                membership(i, (ONE, n)) for i, n in zip(indices, shape, strict=True) if n != ONE
            ]
            return entries.entry(self.ring.term(polynomial, shape), *indices), ranges

        known = [apply("=", entry(*given)[0], 0) for given in self.algebra.given]
        known += [fact.map(entries.number) for fact in self.conditions(left, right)]
        if relation == "=":
            gap, ranges = entry(self.gap(left, right), shape)
            sides = [gap, ZERO]
        else:
            sides, ranges = [entries.number(self.algebra.canonical(x)) for x in (left, right)], []
        scope = self.algebra.numbers.assuming(*ranges, *known)
        claim = Claim(sides[0], relation, sides[1], scope)
        if relation != "=":
            return inequalities.prove(claim) is not None
        return (proof := sums.prove(claim)) is not None and not proof.conditions

    def is_definite(self, matrix: Term) -> bool:
        wanted = Grade.DEFINITE if self.claim.relation == "succ" else Grade.SEMIDEFINITE
        value = self.blocks.of(matrix)
        if isinstance(value, Grid):
            return value.is_numeric and self.has_positive_minors(value, wanted)
        if self.definiteness.grade(value) >= wanted:
            return True
        return self.definiteness.grade(self.algebra.canonical(value)) >= wanted

    def has_positive_minors(self, grid: Grid, wanted: Grade) -> bool:
        """Sylvester's criterion, on every principal minor."""
        cells, size = self.blocks.square(grid).cells, len(grid.rows)
        facts: Facts = self.ring.facts
        if not all(facts.equal(cells[i][j], cells[j][i]) for i, j in combinations(range(size), 2)):
            return False
        chosen = (c for count in range(size, 0, -1) for c in combinations(range(size), count))
        minors = (determinant([[cells[i][j] for j in c] for i in c]) for c in chosen)
        return all(self.definiteness.grade(minor) >= wanted for minor in minors)
