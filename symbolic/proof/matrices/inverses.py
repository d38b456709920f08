"""Inverses and determinants of polynomials in matrices.

A claim speaks of the points where its inverses exist. The inverse of a sum P is a new letter G with
the rules PG = GP = I, unless P is an invertible matrix plus one of rank one (Sherman and Morrison).
"""

from collections.abc import Iterator
from fractions import Fraction

from symbolic.proof.matrices.completion import Completion
from symbolic.proof.matrices.words import UNIT, Coefficient, Polynomial, Ring, Word, order
from symbolic.terms import ONE, Term, UnsupportedError, apply, as_term, mul


class Inverses:
    def __init__(self, ring: Ring) -> None:
        self.ring, self.completion = ring, Completion(ring)
        self.inverted: dict[int, Polynomial] = {}  # what each inverse letter is the inverse of
        self.negative: set[Word] = set()  # known to be negative definite
        self.regular: list[Polynomial] = []  # known to be invertible, each scaled by `monic`

    def monic(self, polynomial: Polynomial) -> tuple[Coefficient, Polynomial]:
        scale = polynomial[max(polynomial, key=order)]
        if not self.ring.is_nonzero(scale):
            return UNIT, polynomial
        return scale, self.ring.total([(1 / scale, polynomial)])

    def note_invertible(self, polynomial: Polynomial) -> None:
        if len(polynomial) == 1:
            (word,) = polynomial
            self.regular += [{piece: UNIT} for piece in self.pieces(word)]
        elif polynomial:
            self.regular.append(self.monic(polynomial)[1])

    def note_definite(self, polynomial: Polynomial) -> None:
        self.note_invertible(polynomial)
        for word, scale in polynomial.items():
            if len(polynomial) == 1 and isinstance(scale, Fraction) and scale < 0:
                self.negative.add(word)

    def is_invertible(self, polynomial: Polynomial) -> bool:
        if len(polynomial) != 1:
            forms = (polynomial, self.ring.transposed(polynomial)) if polynomial else ()
            return any(self.monic(form)[1] in self.regular for form in forms)
        ((word, scale),) = polynomial.items()
        return self.ring.is_nonzero(scale) and all(
            {piece: UNIT} in self.regular or {self.ring.flipped(piece): UNIT} in self.regular
            for piece in self.pieces(word)
        )

    def pieces(self, word: Word) -> list[Word]:
        """A square word as the shortest square words whose product it is."""
        found, start = [], 0
        for stop in range(1, len(word) + 1):
            if self.ring.shape(word[start:stop])[1] == self.ring.shape(word)[0]:
                found.append(word[start:stop])
                start = stop
        return found

    def inverse(self, polynomial: Polynomial, size: Term) -> Polynomial:
        ring = self.ring
        if not polynomial:
            raise UnsupportedError("a zero matrix has no inverse")
        self.note_invertible(polynomial)
        if len(polynomial) == 1:
            ((word, scale),) = polynomial.items()
            inverses = (self.letter({piece: UNIT}, size) for piece in reversed(self.pieces(word)))
            return ring.times(ring.total([(1 / scale, {(): UNIT})]), *inverses)
        if factors := self.factored(polynomial):
            return ring.times(*(self.inverse(factor, size) for factor in reversed(factors)))
        if split := self.rank_one_update(polynomial):
            base, update = self.inverse(split[0], size), split[1]
            scale = 1 + ring.trace(ring.times(base, update), size)
            return ring.total([(UNIT, base), (-1 / as_term(scale), ring.times(base, update, base))])
        scale, monic = self.monic(polynomial)
        return ring.total([(1 / scale, self.letter(monic, size))])

    def letter(self, polynomial: Polynomial, size: Term) -> Polynomial:
        ring, shape = self.ring, (size, size)
        for letter, inverted in self.inverted.items():
            if polynomial == {(letter,): UNIT}:
                return ring.reduced(inverted)
            if polynomial == inverted:
                return ring.normal((letter,))
        mirror = ring.transposed(polynomial)
        term = ring.term(polynomial, shape) ** -1
        ring.letter(term, shape, term if mirror == polynomial else None)
        number = ring.numbers[term]
        self.inverted[ring.letters[number].transpose] = mirror
        self.inverted[number] = polynomial
        self.regular.append({(number,): UNIT})
        if any(polynomial == {word: UNIT} for word in self.negative):
            self.negative.add((number,))
        self.completion.assume({(*w, number): c for w, c in polynomial.items()} | {(): -UNIT})
        self.completion.assume({(number, *w): c for w, c in polynomial.items()} | {(): -UNIT})
        return ring.normal((number,))

    def traces(self) -> Iterator[Term]:
        """The trace of GP = I, which the rules miss where P has a term of rank one."""
        ring = self.ring
        for letter, polynomial in list(self.inverted.items()):
            if any(ONE in ring.letters[x].shape for word in polynomial for x in word):
                size = ring.letters[letter].shape[0]
                trace = ring.trace({(letter, *w): c for w, c in polynomial.items()}, size)
                yield apply("=", trace, size)

    def factored(self, polynomial: Polynomial) -> tuple[Polynomial, Polynomial] | None:
        """As a product of two, if one square letter starts every word or ends every word."""
        for end, rest in ((slice(1), slice(1, None)), (slice(-1, None), slice(-1))):
            shared, *others = {word[end] for word in polynomial}
            if shared and not others and self.ring.is_square(shared[0]):
                letter: Polynomial = {shared: UNIT}
                remainder = {word[rest]: c for word, c in polynomial.items()}
                return (letter, remainder) if end.start is None else (remainder, letter)
        return None

    def rank_one_update(self, polynomial: Polynomial) -> tuple[Polynomial, Polynomial] | None:
        """The polynomial as an invertible one and a column times a row."""
        ring = self.ring
        outer: dict[tuple[Word, Word], Coefficient] = {}
        for word, c in polynomial.items():
            for n, letter in enumerate(word[:-1]):
                if ring.letters[letter].shape[1] == ONE:
                    outer[word[: n + 1], word[n + 1 :]] = c
        update = {column + row: c for (column, row), c in outer.items()}
        base = {word: c for word, c in polynomial.items() if word not in update}
        if not outer or not self.is_invertible(base):
            return None
        (first, second), pivot = next(iter(outer.items()))
        column = {u: c for (u, v), c in outer.items() if v == second}
        row = {v: c for (u, v), c in outer.items() if u == first}
        # The coefficients form a matrix of rank one just if its minors through the pivot vanish.
        is_outer = ring.times(column, row) == ring.total([(pivot, update)])
        plain = len(column) == len(outer) or len(row) == len(outer)
        return (base, update) if plain or (is_outer and ring.is_nonzero(pivot)) else None

    def determinant(self, polynomial: Polynomial, size: Term) -> Term:
        ring = self.ring
        if len(polynomial) <= 1:
            word, scale = next(iter(polynomial.items()), ((), Fraction(0)))
            pieces = self.pieces(word)
            scale = ring.settled(scale * (-1) ** sum(piece in self.negative for piece in pieces))
            value = ONE if scale == UNIT else as_term(scale) ** size
            for piece in pieces:
                value *= self.of_piece(piece, size)
            return value
        if split := self.rank_one_update(polynomial):
            ratio = ring.times(self.inverse(split[0], size), split[1])
            return self.determinant(split[0], size) * (1 + ring.trace(ratio, size))
        if factors := self.factored(polynomial):
            return mul(*(self.determinant(factor, size) for factor in factors))
        if len(polynomial) == 2 and (pivoted := self.of_binomial(polynomial, size)):
            return pivoted
        scale, monic = self.monic(polynomial)
        return self.determinant({(): scale}, size) * self.atom(monic, size)

    def of_piece(self, piece: Word, size: Term) -> Term:
        """The determinant of the piece, or of its negative if it is negative definite."""
        side = -UNIT if piece in self.negative else UNIT
        if len(piece) == 1 and piece[0] in self.inverted:
            return 1 / self.determinant(self.ring.total([(side, self.inverted[piece[0]])]), size)
        return self.atom({piece: side}, size)

    def of_binomial(self, polynomial: Polynomial, size: Term) -> Term | None:
        """det(M + N) is det M det(I + M^{-1} N), and det(I + AB) is det(I + BA) (Sylvester)."""
        ring, options = self.ring, []
        first, second = ({word: c} for word, c in polynomial.items())
        for pivot, other in ((first, second), (second, first)):
            if self.is_invertible(pivot):
                ratio = ring.times(self.inverse(pivot, size), other)
                if len(ratio) == 1 and () not in ratio:
                    options.append((self.least_rotation(ratio), pivot))
        if not options and () in polynomial:
            # AB and BA have one characteristic polynomial if they have one size.
            word = max(polynomial)
            word, scale = self.least_rotation({word: polynomial[word]}, size)
            return self.atom({(): polynomial[()], word: scale}, size)
        if not options:
            return None
        (word, scale), pivot = min(options, key=lambda option: order(option[0][0]))
        rest = self.atom({(): UNIT, word: scale}, ring.shape(word)[0])
        return self.determinant(pivot, size) * rest

    def least_rotation(
        self, monomial: Polynomial, size: Term | None = None
    ) -> tuple[Word, Coefficient]:
        ((word, scale),) = monomial.items()
        turned = (
            self.ring.normal(form)
            for form in self.ring.cycle(word)
            if size in (None, self.ring.shape(form)[0])
        )
        words = [w for form in turned for w in form if w and form == {w: UNIT}]
        least = min(words, key=order, default=word)
        if len(least) < len(word):
            return self.least_rotation({least: scale}, size)
        return least, scale

    def atom(self, polynomial: Polynomial, size: Term) -> Term:
        mirror = self.ring.transposed(polynomial)
        least = min(polynomial, mirror, key=sorted)
        atom = apply("det", self.ring.term(least, (size, size)))
        self.ring.atoms[atom] = ()
        return atom
