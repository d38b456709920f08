"""The proof method: expand both sides in matrices that do not commute, and compare.

If the words differ, more rules are derived from the inverses and assumptions. If they still
differ, the claim is handed to indexed sums, entry by entry.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from symbolic.proof import sums
from symbolic.proof.matrices.algebra import Algebra, unconditional
from symbolic.proof.matrices.blocks import Blocks, Grid, determinant, has_literal, is_literal
from symbolic.proof.matrices.definite import Definiteness, Grade
from symbolic.proof.matrices.entries import Entries
from symbolic.proof.matrices.words import Polynomial
from symbolic.proof.scalar import Facts
from symbolic.proof.sums import sizes
from symbolic.proof.sums.ranges import membership, ranged
from symbolic.proof.verdict import Proof
from symbolic.terms import (
    ONE,
    SCALAR,
    ZERO,
    Apply,
    Bind,
    Claim,
    Scope,
    Shape,
    ShapeError,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    as_term,
    rational,
    substitute,
)
from symbolic.terms.calculus import differentiated
from symbolic.terms.operations import MATRIX_OPERATIONS, MIRRORED

_ROUNDS = 5  # of completion
_ONES = apply("ones")


def applies(claim: Claim) -> bool:
    """Does the claim use a vector or a matrix?

    >>> from symbolic.notation import read_claims
    >>> applies(*read_claims(r"\\det A = 1")), applies(*read_claims("a = 1"))
    (True, False)
    """
    shapes = Shapes(claim.scope)
    return any(
        node.op in MATRIX_OPERATIONS or is_literal(node)
        if isinstance(node, Apply) and node.op != "index"
        else not isinstance(node, Bind) and not shapes.is_scalar(node)
        for node in claim.condition.walk()
    )


def prove(claim: Claim) -> Proof | None:
    r"""A proof of an equation or inequality for every size of its matrices, or None.

    >>> from symbolic.notation import read_claims
    >>> square = [r"A \in \mathbb{R}^{n \times n}", r"B \in \mathbb{R}^{n \times n}"]
    >>> prove(*read_claims("(AB)^{-1} = B^{-1} A^{-1}", assume=square)).method
    'matrix algebra'
    >>> prove(*read_claims("(AB)^{-1} = A^{-1} B^{-1}", assume=square))
    """
    with suppress(UnsupportedError, ShapeError, RecursionError):
        if applies(claim) and _holds(_prepared(claim)):
            return Proof("matrix algebra")
    return None


def rewritten(claim: Claim) -> Claim:
    r"""A claim between numbers, in canonical traces, inner products and determinants.

    The scope says what is known of their signs. A claim between matrices has its sides expanded.

    >>> from symbolic.notation import latex, read_claims
    >>> (claim,) = read_claims(r"x^\top y = y^\top x", assume=[r"x, y \in \mathbb{R}^n"])
    >>> rewritten(claim).left == rewritten(claim).right
    True
    """
    with suppress(UnsupportedError, RecursionError):
        problem = _Problem(sizes.with_conventions(_prepared(claim)))
        sides = [problem.blocks.plain(side) for side in problem.claim.condition.args]
        left, right = map(problem.algebra.canonical, sides)
        return Claim(left, claim.relation, right, claim.scope.assuming(*problem.conditions(*sides)))
    return claim


def canonical(term: Term, scope: Scope) -> Term:
    r"""One term expanded, with its gradients and Hessians carried out.

    >>> from symbolic.notation import latex, read_terms
    >>> (term,), scope = read_terms([r"\nabla_x \|x\|^2"], assume=[r"x \in \mathbb{R}^n"])
    >>> latex(canonical(term, scope))
    '2 x'
    """
    return rewritten(Claim(term, "=", ZERO, scope)).left


def _prepared(claim: Claim) -> Claim:
    shapes = Shapes(claim.scope)
    terms = (claim.condition, *claim.scope.facts())
    sides, *facts = (differentiated(_sized(term, shapes), shapes) for term in terms)
    if not has_literal(sides):
        shapes.common(*sides.args)
    plain = Claim(sides.args[0], claim.relation, sides.args[1], Scope(tuple(facts)))
    return ranged(plain)


def _sized(relation: Term, shapes: Shapes) -> Term:
    """A bare vector of ones gets the one declared size that fits."""
    if _ONES not in relation.walk():
        return relation
    fitting = []
    for size in dict.fromkeys(n for shape in shapes.declared.values() for n in shape if n != ONE):
        sized = substitute(relation, {_ONES: apply("ones", size)})
        with suppress(ShapeError):
            shapes.common(*sized.args)
            fitting.append(sized)
    return fitting[0] if len(fitting) == 1 else relation


def _holds(claim: Claim) -> bool:
    lengths = [(upper - lower + 1, 0) for lower, upper in sizes.fixed_ranges(claim)]
    claim = sizes.with_conventions(claim)
    if not lengths:
        return _Problem(claim).holds()
    return sizes.by_lengths(claim, lengths, lambda long: _Problem(long).holds(), _holds)


class _Problem:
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
            case Apply("succ", (matrix, zero)) if zero == ZERO:
                algebra.inverses.note_invertible(algebra.of(matrix))
            case Apply("in", (name, Apply("arrays", (entries, *size)))) if entries != apply(
                "reals"
            ):
                entry = apply("index", name, *map(Symbol, ("i_{0}", "j_{0}")[: len(size)]))
                algebra.numbers = algebra.numbers.assuming(apply("in", entry, entries))
            case Apply(op, (left, right)) if op in MIRRORED:
                if self.shapes.common(left, right) == SCALAR:
                    self.stated.append(fact.map(algebra.canonical))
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
        return any(isinstance(n, Apply) and n.op in ops for n in self.claim.condition.walk())

    def conditions(self, *sides: Term) -> Iterator[Term]:
        """What is assumed or certain of the numbers in these terms."""
        yield from self.stated
        nodes = (node for side in sides for node in unconditional(side))
        numbers = [
            n for n in nodes if isinstance(n, Apply) and n.op in ("mul", "det", "abs", "trace")
        ]
        for number in dict.fromkeys([*numbers, *self.ring.atoms]):
            if self.algebra.has_arrays(number) and self.shapes.is_scalar(number):
                if sign := self.definiteness.sign(number):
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
        scope = algebra.numbers.assuming(*self.declarations(), *self.conditions(left, right))
        plain = Claim(sides[0], relation, sides[1], scope)
        return bool(inequalities.prove(plain)) or self.by_entries(left, relation, right)

    def declarations(self) -> Iterator[Term]:
        for name, shape in self.shapes.declared.items():
            yield apply("in", name, apply("arrays", apply("reals"), *shape))

    def by_entries(self, left: Term, relation: str, right: Term) -> bool:
        from symbolic.proof import inequalities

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
        scope = self.algebra.numbers.assuming(*self.declarations(), *ranges, *known)
        claim = Claim(sides[0], relation, sides[1], scope)
        return bool(sums.prove(claim) if relation == "=" else inequalities.prove(claim))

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
