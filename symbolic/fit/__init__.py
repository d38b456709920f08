"""Numerical maximum entropy on arrays.

Each model is the distribution of largest entropy under linear constraints, found by minimising
the convex dual. A fit either converges or raises; it says when the dual has no minimum.
"""

from symbolic.fit.conditional import SoftmaxFit, softmax
from symbolic.fit.coupling import Coupling, sinkhorn
from symbolic.fit.errors import Infeasible, NotConverged
from symbolic.fit.moments import maxent
from symbolic.fit.results import Iterate, MaxentFit
from symbolic.fit.spins import IsingFit, ising

__all__ = [
    "Coupling",
    "Infeasible",
    "IsingFit",
    "Iterate",
    "MaxentFit",
    "NotConverged",
    "SoftmaxFit",
    "ising",
    "maxent",
    "sinkhorn",
    "softmax",
]
