"""What the rules of the normal form work in: a ring of kernels, and the questions they may ask.

Some choices depend on what comes later, as e^x must be written through e^{x/2}. A pass that
revises one is `stale`, and another pass gives a form that is no more true but more canonical.
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from math import gcd, lcm

from symbolic.normal.assumptions import Assumptions
from symbolic.normal.basis import Basis
from symbolic.normal.intervals import MINUS, PLUS, Interval
from symbolic.normal.ring import Kernel, Poly, Ratio, Rational, Ring, magnitude
from symbolic.terms import ZERO, Term, UnsupportedError


class Field(Ring, ABC):
    """A function's rule needs signs, and signs need the assumptions in normal form. So the rules,
    the signs and the reading of assumptions meet only in the five abstract methods here.
    """

    def __init__(self, facts: Assumptions, size: int) -> None:
        super().__init__(size)
        self.facts = facts
        self.basis = Basis(self)
        self.forms: dict[Term, Ratio] = {}  # under what has been learnt so far
        self.equations: list[Poly] = []  # assumed to be zero, and solved for no kernel
        self.stale = False
        self.has_arrays = False
        self.may_meet_poles = False  # a binomial has put 1/Gamma where it may be zero
        self.highest_shifts: dict[tuple[str, str], Rational] = {}  # of each gamma function
        self._units: dict[tuple[str, str], Rational] = {}
        self._by_key: dict[object, Kernel] = {}

    @abstractmethod
    def of(self, term: Term) -> Ratio:
        """The normal form, which equals the term wherever that is defined."""

    @abstractmethod
    def term(self, ratio: Ratio, canonical: bool = False) -> Term:
        """A term with this form. A `canonical` one does not depend on how the author wrote it."""

    @abstractmethod
    def sign(self, ratio: Ratio) -> int:
        """The signs that it may take, as a union of MINUS, NIL and PLUS."""

    @abstractmethod
    def span(self, ratio: Ratio) -> Interval:
        """An interval that holds every value."""

    @abstractmethod
    def integer(self, ratio: Ratio) -> bool:
        """Is it certainly a whole number?"""

    def positive(self, ratio: Ratio) -> bool:
        return self.sign(ratio) == PLUS

    def nonnegative(self, ratio: Ratio) -> bool:
        return not self.sign(ratio) & MINUS

    def difference(self, left: Term, right: Term = ZERO) -> Ratio:
        """The form of `left - right`. Raises UnsupportedError unless both are numbers."""
        found = self.of(left) if right == ZERO else self.of(left) - self.of(right)
        if self.has_arrays and not all(map(self.facts.shapes.is_scalar, (left, right))):
            raise UnsupportedError("an array has no sign")
        return found

    @property
    def pi(self) -> Ratio:
        return self.kernel("pi")

    def kernel(self, op: str, *args: Ratio) -> Ratio:
        return self.interned(op, *args).ratio

    def interned(self, op: str, *args: Ratio) -> Kernel:
        key = (op, *[arg.key for arg in args])
        if key not in self._by_key:
            self._by_key[key] = self._twin(op, args) or self.new_kernel(op, args)
        return self._by_key[key]

    def _twin(self, op: str, args: tuple[Ratio, ...]) -> Kernel | None:
        """With relations, equal ratios can be spelt differently."""
        for kernel in self.kernels if self.relations and args else ():
            if kernel.op == op and all(
                (a - b).is_zero for a, b in zip(args, kernel.args, strict=True)
            ):
                return kernel
        return None

    def opaque_kernel(self, key: Term, term: Term) -> Kernel:
        kernel = self._by_key.get(key)
        if kernel is None:
            kernel = self._by_key[key] = self.new_kernel("opaque", ())
            kernel.key, kernel.term = key, term
        return kernel

    def unit_of(self, family: str, atom: Ratio, multiple: Rational, most: int) -> Rational:
        """The largest number of which every multiple of `atom` so far is a whole multiple.

        A multiple that would be over `most` units is its own unit.
        """
        size = magnitude(multiple)
        known = self._units.setdefault((family, atom.key), size)
        if known == size or (known == 1 and isinstance(size, int) and size <= most):
            return known
        unit = Fraction(
            gcd(known.numerator, size.numerator), lcm(known.denominator, size.denominator)
        )
        if max(size, known) > most * unit:
            return size
        if unit != known:
            self._units[family, atom.key], self.stale = unit, True
        return unit
