"""What a maximum-entropy fit holds, and how every result shows itself."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from symbolic.fit.inputs import Array, Indices

Status = Literal["interior", "boundary"]

ON_THE_BOUNDARY = "boundary: no maximum likelihood estimate exists; this is the fit on the face"


class Result(ABC):
    """A result that shows the same summary as text and as a table in Jupyter."""

    @abstractmethod
    def _summary(self) -> tuple[str, dict[str, Any]]:
        """A title, and the values to show by name. None is left out."""

    def _format(self, number: Any) -> str:
        return f"{number:.6g}"

    def _cells(self) -> tuple[str, dict[str, str]]:
        title, values = self._summary()
        return title, {
            name: np.array2string(
                np.asarray(value),
                threshold=100,
                formatter={"float_kind": self._format, "object": self._format, "numpystr": str},
            )
            for name, value in values.items()
            if value is not None
        }

    def __repr__(self) -> str:
        title, cells = self._cells()
        width = max(map(len, cells)) + 2
        rows = (f"{name:{width}}{cell}" for name, cell in cells.items())
        return "\n".join([title, *(row.replace("\n", "\n" + " " * width) for row in rows)])

    def _repr_html_(self) -> str:
        title, cells = self._cells()
        rows = "".join(
            f'<tr><th>{name}</th><td style="text-align:left"><pre>{escape(cell)}</pre></td></tr>'
            for name, cell in cells.items()
        )
        return f"<table><caption>{title}</caption>{rows}</table>"


class Iterate(NamedTuple):
    """One step of a solver: the parameters, the dual objective and the largest moment error."""

    theta: Array
    objective: float
    residual: float


@dataclass(frozen=True, repr=False, eq=False)
class MaxentFit(Result):
    """The distribution p = base · exp(θ·T − log_partition) on `support`, and zero elsewhere.

    On the boundary, p is the limit of the family along θ + s · `direction` as s grows.
    `redundant` lists the features that earlier ones determine on the support; their θ is zero.
    With `digits`, p, θ, the entropy and the log partition function are mpmath numbers.
    """

    p: NDArray[Any]
    theta: NDArray[Any]
    entropy: Any
    log_partition: Any
    support: Indices
    direction: NDArray[Any] | None
    redundant: tuple[int, ...]
    residual: Any
    gap: Any
    iterates: tuple[Iterate, ...]
    digits: int | None = None

    @property
    def status(self) -> Status:
        """Whether the target is in the relative interior of the possible moments."""
        return "interior" if self.direction is None else "boundary"

    def _format(self, number: Any) -> str:
        if isinstance(number, float):
            return super()._format(number)
        return str(number.context.nstr(number, self.digits))

    def _summary(self) -> tuple[str, dict[str, Any]]:
        interior = self.status == "interior"
        return "Maximum-entropy distribution", {
            "status": self.status if interior else ON_THE_BOUNDARY,
            "p": self.p,
            "theta": self.theta,
            "entropy": self.entropy,
            "support": None if interior else self.support,
            "redundant features": self.redundant or None,
            "moment residual": float(self.residual),
            "duality gap": float(self.gap),
        }
