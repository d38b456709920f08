"""Exponents and angles as rational combinations of atoms that are independent over Q.

Then e^{a+b} and e^a e^b, or the two sides of a completed square, meet in the same kernels.
"""

from flint import fmpq, fmpq_mat

from symbolic.normal.polynomials import fraction
from symbolic.normal.ring import Ratio, Rational, Ring

Parts = list[tuple[Rational, Ratio]]

_MOST_ATOMS = 40


class Basis:
    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self._fractions: list[Ratio] = []  # the atoms that have a denominator
        self._known: dict[str, Parts] = {}

    def parts(self, ratio: Ratio) -> Parts:
        ring = self.ring
        if ratio.is_polynomial:
            return [(c, ring.lift(ring.monomial(m))) for c, m in ring.monomials(ratio.top)]
        whole, rest = divmod(ratio.top, ratio.bottom)
        found = self.parts(ring.lift(whole))
        for coefficient, monomial in ring.monomials(rest):
            piece = ring.cancelled(ring.monomial(monomial), ratio.bottom)
            if piece.key not in self._known:
                self._known[piece.key] = self._combination(piece) or self._adopted(piece)
            found += [(coefficient * c, atom) for c, atom in self._known[piece.key]]
        return found

    def _adopted(self, atom: Ratio) -> Parts:
        self._fractions.append(atom)
        return [(1, atom)]

    def _combination(self, piece: Ratio) -> Parts | None:
        """Monomials over monomials are independent; over sums they need not be."""
        atoms = self._fractions[:_MOST_ATOMS]
        if all(len(atom.bottom) == 1 for atom in (*atoms, piece)) or not atoms:
            return None
        common = piece.bottom
        for atom in atoms:
            common *= atom.bottom / atom.bottom.gcd(common)
            if len(common) > 10 * _MOST_ATOMS:
                return None
        columns = [(a.top * (common / a.bottom)).to_dict() for a in (*atoms, piece)]
        rows = dict.fromkeys(powers for column in columns for powers in column)
        matrix, rank = fmpq_mat([[c.get(row, fmpq(0)) for c in columns] for row in rows]).rref()
        found: Parts = []
        for row in matrix.tolist()[:rank]:
            pivot = next(place for place, entry in enumerate(row) if entry)
            if pivot == len(atoms):
                return None
            if row[-1]:
                found.append((fraction(row[-1]), atoms[pivot]))
        return found
