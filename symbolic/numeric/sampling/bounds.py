"""The region that the assumptions leave for one cell, given the values drawn so far."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from flint import fmpq

from symbolic.numeric.matrices import real
from symbolic.numeric.outcomes import Uncomputable, Undefined
from symbolic.numeric.reals import exact, near
from symbolic.numeric.sampling.layout import Bound
from symbolic.numeric.sampling.regions import ANYWHERE, Region
from symbolic.terms import Apply, Number, Symbol

if TYPE_CHECKING:
    from symbolic.numeric.sampling.sample import Binding, Cell, Sample


def region_of(sample: Sample, cell: Cell, seen: tuple[Cell, ...] = ()) -> Region:
    region = ANYWHERE
    for bound in sample.layout.bounds.get(cell[0], ()):
        with suppress(Undefined, Uncomputable):
            if (binding := _matched(sample, bound, cell)) is not None:
                region = _narrowed(sample, region, bound, binding, (*seen, cell))
    return region


def _matched(sample: Sample, bound: Bound, cell: Cell) -> Binding | None:
    """The values of a rule's letters at which it speaks of this cell."""
    written, letters = bound.name.args[1:], bound.rule.indices
    if len(written) != len(cell[1]):
        return None
    if not (written or letters or bound.rule.guards):
        return {}
    places = list(zip(written, cell[1], strict=True))
    binding = {i: fmpq(k) for i, k in places if i in letters}
    fits = len(binding) == len(letters) and all(
        (binding[i] if i in binding else sample.value(i, binding)) == k for i, k in places
    )
    return binding if fits and sample.applies(bound.rule.guards, binding) else None


def _narrowed(
    sample: Sample, region: Region, bound: Bound, binding: Binding, seen: tuple[Cell, ...]
) -> Region:
    relation, other = bound.relation, bound.other
    match relation, other:
        case "in", Apply("integers"):
            return region._replace(whole=True)
        case "in", Apply("set", members):
            return region._replace(choices=tuple(real(sample.value(m, binding)) for m in members))
        case "in", _:
            return region
        case _, Number(value):
            end: fmpq | None = exact(value)
        case _, Symbol() as name if name not in binding and (name, ()) not in sample.cells:
            # In 0 < x < y, whichever comes first inherits the other's far bound.
            theirs = ANYWHERE if (name, ()) in seen else region_of(sample, (name, ()), seen)
            end = theirs.low if ">" in relation else theirs.high if "<" in relation else None
        case _:
            end = near(real(sample.value(other, binding)))
    if end is None:
        return region
    if relation == "!=":
        return region._replace(avoided=(*region.avoided, end))
    return (region.above if ">" in relation else region.below)(end, "=" not in relation)
