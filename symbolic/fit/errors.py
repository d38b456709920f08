"""The two ways in which well-formed input can have no fit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Infeasible(ValueError):
    """No distribution has the target moments.

    `direction` is the witness: `direction @ target` exceeds `direction @ T(x)` at every state x
    that the base measure allows, and so exceeds every average of them.
    """

    def __init__(self, direction: NDArray[Any]) -> None:
        super().__init__(direction)
        self.direction = direction

    def __str__(self) -> str:
        shown = np.array2string(self.direction.astype(float), precision=4, threshold=12)
        return (
            "no distribution has these moments: "
            f"the target lies beyond every state in the direction {shown}"
        )


class NotConverged(RuntimeError):
    """The solver could not reach its accuracy, so there is no result."""
