"""The ways in which an evaluation can end without a value, and the work that it may do."""

from enum import Enum
from typing import NoReturn

from symbolic.terms import ChalkproofError, LimitError, Term, UnsupportedError


class Undefined(ChalkproofError):
    """The term has no real value here. Divergence is seen numerically, so is not `certified`."""

    def __init__(self, message: str, certified: bool = True) -> None:
        super().__init__(message)
        self.certified = certified


class Pole(Undefined):
    """A division by zero or a logarithm of zero."""


class Divergent(Undefined):
    """A series or integral diverges: to infinity of this `sign`, or with none if that is 0."""

    binder: Term | None = None  # the outermost sum or integral that it leaves without a value

    def __init__(self, message: str, sign: int = 0) -> None:
        super().__init__(message, certified=False)
        self.sign = sign


class NoLimit(Undefined):
    """A term that is defined on the way to a point has no limit there."""

    def __init__(self, message: str) -> None:
        super().__init__(message, certified=False)


class NoDerivative(Undefined):
    """A term is differentiated at a kink or a jump."""


class Uncomputable(UnsupportedError):
    """The term may have a value here, but we did not find it."""


class Imprecise(Uncomputable):
    """More bits may find the value."""


class SeemsDivergent(Uncomputable):
    """It seems to diverge, but with such extreme constants a convergent one might seem to."""


class TooMuchWork(Uncomputable, LimitError):
    """A budget or a stated limit stopped the evaluation."""


class Truth(Enum):
    """A condition is true or false only when that is certain."""

    FALSE = 0
    UNKNOWN = 1
    TRUE = 2

    def __bool__(self) -> NoReturn:
        raise TypeError("a Truth has three values: compare it with one of them")

    def __invert__(self) -> "Truth":
        return Truth(2 - self.value)

    @staticmethod
    def given(holds: bool, fails: bool) -> "Truth":
        return Truth.TRUE if holds else Truth.FALSE if fails else Truth.UNKNOWN


class Work:
    """A budget, counted in evaluations of a summand or integrand, so that runs repeat exactly."""

    def __init__(self, budget: int = 250_000) -> None:
        self.left = budget  # negative once it is exhausted
        self.done = 0  # leaves out what was refused

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise TooMuchWork("the value takes too many steps to compute")
        self.done += amount

    def afford(self, amount: int) -> None:
        """Refuses at once what `spend` would refuse in the end."""
        if amount > self.left:
            self.spend(amount)
