"""The value of a term at a point, in exact fractions and in balls that hold the true value."""

from symbolic.numeric.comparison import agreement, compare, show
from symbolic.numeric.decimals import digits
from symbolic.numeric.evaluation import Point
from symbolic.numeric.evaluator import Evaluator
from symbolic.numeric.matrices import Value, entries, matrix
from symbolic.numeric.outcomes import (
    Divergent,
    Imprecise,
    SeemsDivergent,
    TooMuchWork,
    Truth,
    Uncomputable,
    Undefined,
    Work,
)
from symbolic.numeric.reals import Real, ball, exact, precision

__all__ = [
    "Divergent",
    "Evaluator",
    "Imprecise",
    "Point",
    "Real",
    "SeemsDivergent",
    "TooMuchWork",
    "Truth",
    "Uncomputable",
    "Undefined",
    "Value",
    "Work",
    "agreement",
    "ball",
    "compare",
    "digits",
    "entries",
    "exact",
    "matrix",
    "precision",
    "show",
]
