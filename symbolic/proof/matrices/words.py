"""Polynomials in matrices that do not commute.

A word is a product of letters, each a matrix or a vector; the empty word is the identity, or the
number one. A run that comes to a number, such as x^T A y, leaves its word for the coefficient.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from symbolic.normal import Facts
from symbolic.proof.sums.place import Place
from symbolic.terms import (
    ONE,
    SCALAR,
    LimitError,
    Shape,
    Term,
    add,
    apply,
    as_term,
    is_op,
    mul,
    rational,
)

Word = tuple[int, ...]
Coefficient = Fraction | Term
Polynomial = dict[Word, Coefficient]

UNIT = Fraction(1)
_MOST_STEPS = 60_000


class Letter(NamedTuple):
    term: Term
    shape: Shape
    transpose: int


def order(word: Word) -> tuple[int, Word]:
    """Longer words are greater, so that rewriting to lesser words ends."""
    return len(word), word


def rotations(word: Word) -> Iterator[Word]:
    return (word[n:] + word[:n] for n in range(len(word)))


class Ring:
    """The letters of one claim, and arithmetic on them modulo `rules`."""

    def __init__(self, facts: Facts) -> None:
        self.facts, self.place = facts, Place(facts)
        self.expander = self.place.expander
        self.letters: list[Letter] = []
        self.numbers: dict[Term, int] = {}
        self.rules: dict[Word, Polynomial] = {}  # each word equals a sum of lesser ones
        self.atoms: dict[Term, Word] = {}  # the numbers made, with the word of each trace
        self.steps = 0
        self._normal: dict[Word, Polynomial] = {}
        self._open: set[Word] = set()

    def letter(self, term: Term, shape: Shape, transpose: Term | None = None) -> Polynomial:
        """`transpose` is the term for its transpose: `term` itself if it is symmetric."""
        if term not in self.numbers:
            other, number = transpose or apply("transpose", term), len(self.letters)
            self.numbers[other] = number + (other != term)
            self.numbers[term] = number
            self.letters.append(Letter(term, shape, self.numbers[other]))
            if other != term:
                self.letters.append(Letter(other, (shape[1], shape[0]), number))
        return self.normal((self.numbers[term],))

    def set_rules(self, rules: dict[Word, Polynomial]) -> None:
        self.rules = rules
        self._normal.clear()

    def shape(self, word: Word) -> Shape:
        return self.letters[word[0]].shape[0], self.letters[word[-1]].shape[1]

    def is_square(self, letter: int) -> bool:
        rows, columns = self.letters[letter].shape
        return rows == columns

    def flipped(self, word: Word) -> Word:
        return tuple(self.letters[letter].transpose for letter in reversed(word))

    def is_nonzero(self, scale: Coefficient) -> bool:
        return self.facts.nonzero(scale) if isinstance(scale, Term) else bool(scale)

    def total(self, parts: Iterable[tuple[Coefficient, Polynomial]]) -> Polynomial:
        """A linear combination, with like words collected."""
        found: Polynomial = {}
        for scale, part in parts:
            self.steps += len(part)
            if self.steps > _MOST_STEPS:
                raise LimitError(f"matrix algebra takes more than {_MOST_STEPS:,} steps")
            for word, coefficient in part.items():
                share = coefficient if scale is UNIT else scale * coefficient
                found[word] = found[word] + share if word in found else share
        settled = ((word, self.settled(c)) for word, c in found.items())
        return {word: c for word, c in settled if isinstance(c, Term) or c}

    def settled(self, coefficient: Coefficient) -> Coefficient:
        if isinstance(coefficient, Term):
            self.steps += 5
            coefficient = self.expander.expanded(coefficient)
            value = rational(coefficient)
            return coefficient if value is None else value
        return coefficient

    def minus(self, a: Polynomial, b: Polynomial) -> Polynomial:
        return self.total([(UNIT, a), (-UNIT, b)])

    def times(self, first: Polynomial, *others: Polynomial) -> Polynomial:
        for other in others:
            pairs = ((a, b) for a in first.items() for b in other.items())
            first = self.total((c * d, self.normal(u + v)) for (u, c), (v, d) in pairs)
        return first

    def transposed(self, polynomial: Polynomial) -> Polynomial:
        return self.total((c, self.normal(self.flipped(w))) for w, c in polynomial.items())

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        return self.total((c, self.normal(word)) for word, c in polynomial.items())

    def normal(self, word: Word) -> Polynomial:
        if word not in self._normal:
            self._normal[word] = self._contracted(word) or self._rewritten(word)
        return self._normal[word]

    def _contracted(self, word: Word) -> Polynomial | None:
        start = None
        for n, letter in enumerate(word):
            rows, columns = self.letters[letter].shape
            start = n if rows == ONE else start
            if columns == ONE and start is not None:
                number = self._closed(word[start : n + 1])
                rest = self.normal(word[:start] + word[n + 1 :])
                return self.total([(number, rest)]) or {(): Fraction(0)}
        return None

    def _match(self, word: Word) -> Polynomial | None:
        """One step of rewriting, if a rule applies."""
        for start in range(len(word)) if self.rules else ():
            for stop in range(start + 1, len(word) + 1):
                if word[start:stop] in self.rules:
                    rule = self.rules[word[start:stop]]
                    return {word[:start] + w + word[stop:]: c for w, c in rule.items()}
        return None

    def _rewritten(self, word: Word) -> Polynomial:
        step = self._match(word)
        return {word: UNIT} if step is None else self.reduced(step)

    def trace(self, polynomial: Polynomial, size: Term) -> Coefficient:
        traces = (c * (self._trace(word) if word else size) for word, c in polynomial.items())
        return self.settled(add(*traces))

    def _trace(self, word: Word) -> Coefficient:
        for turned in rotations(word):
            if self.shape(turned) == SCALAR:
                return self.normal(turned).get((), Fraction(0))
        return self._closed(word)

    def _closed(self, word: Word) -> Coefficient:
        """A trace or an inner product, which neither transposing nor rotating changes."""
        forms = [word, self.flipped(word)] if self.shape(word) == SCALAR else self.cycle(word)
        least = min(
            forms, key=lambda form: [self.expander.spelling(self.letters[x].term) for x in form]
        )
        if self.shape(word) == SCALAR:
            atom = apply("inner", self.spelt(self.flipped(least[:1])), self.spelt(least[1:]))
        else:
            atom = apply("trace", self.spelt(least))
        for form in () if least in self._open else forms:
            if (step := self._match(form)) is not None:
                self._open.add(least)
                value = self.trace(step, self.shape(form)[0])
                self._open.remove(least)
                return Fraction(0) if value == -atom else value  # as x^T A x is, if A^T = -A
        self.atoms[atom] = least
        return atom

    def cycle(self, word: Word) -> list[Word]:
        return [*rotations(word), *rotations(self.flipped(word))]

    def spelt(self, word: Word) -> Term:
        return mul(*(self.letters[letter].term for letter in word))

    def term(self, polynomial: Polynomial, shape: Shape) -> Term:
        identity = ONE if shape == SCALAR else apply("identity", shape[0])
        words = sorted(polynomial, key=lambda word: (-len(word), word))
        return add(
            *(_scaled(as_term(polynomial[w]), self.spelt(w) if w else identity) for w in words)
        )


def _scaled(scale: Term, matrix: Term) -> Term:
    return -(scale.args[0] * matrix) if is_op(scale, "neg") else scale * matrix
