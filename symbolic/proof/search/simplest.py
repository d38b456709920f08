"""From a point at which a claim fails to the simplest one that can be reached a value at a time."""

from collections.abc import Callable, Iterator

from flint import fmpq

from symbolic.numeric import Real
from symbolic.numeric.draws.regions import distinct
from symbolic.numeric.sampling import Cell, Style, complexity
from symbolic.proof.search.trial import Attempt, Trial
from symbolic.terms import Term

_FEW = 4  # cells; with more, starting afresh from simple values is quicker
_STEPS = 60
_MANY = 8  # entries of arrays and families, which are too many to read


def simplest(trial: Trial, failing: Callable[[Attempt], Trial | None]) -> Trial:
    """`failing` gives the trial of an attempt if the claim fails there too."""
    trial = _shrunk(trial, failing)
    if trial.attempt.style is Style.SMALL:
        return _lowered(trial, failing)
    if len(trial.sample.drawn) > _FEW:
        sizes: dict[Cell, Real | Term] = {cell: trial.sample.drawn[cell] for cell in _sizes(trial)}
        afresh = (Attempt(seed, Style.SIMPLE, sizes, bits=trial.attempt.bits) for seed in range(6))
        trial = next(filter(None, map(failing, afresh)), trial)
    pins = _pins(trial)
    done: set[Cell] = set()
    steps = 0
    while steps < _STEPS and (left := [c for c in pins if c not in done]):
        cell = min(left, key=lambda cell: bool(cell[1]))  # sizes come before entries
        done.add(cell)
        for value in _simpler(trial, cell, pins[cell]):
            steps += 1
            seed, bits = trial.attempt.seed, trial.attempt.bits
            if found := failing(Attempt(seed, Style.SIMPLE, pins | {cell: value}, bits=bits)):
                trial, pins = found, _pins(found)
                break
    return trial


def _shrunk(trial: Trial, failing: Callable[[Attempt], Trial | None]) -> Trial:
    """A point with many entries gets a try with every size as near 1 as can be, and then near 2."""
    sample = trial.sample
    sizes = {cell: sample.regions[cell] for cell in _sizes(trial)}
    entries = sum(bool(indices) for _, indices in sample.cells)
    for least in (1, 2) if sizes and entries > _MANY else ():
        pins: dict[Cell, Real | Term] = {
            cell: next(
                filter(region.allows, map(fmpq, range(least, least + 3))), sample.drawn[cell]
            )
            for cell, region in sizes.items()
        }
        attempt = Attempt(trial.attempt.seed, Style.SMALL, pins, bits=trial.attempt.bits)
        if (found := failing(attempt)) and len(found.sample.cells) < len(sample.cells):
            return found
    return trial


def _sizes(trial: Trial) -> list[Cell]:
    return [cell for cell in trial.sample.drawn if cell[0] in trial.sample.layout.ranges.sizes]


def _lowered(trial: Trial, failing: Callable[[Attempt], Trial | None]) -> Trial:
    """A point that is small already gets a try or two at 0 and 1."""
    sample = trial.sample
    regions = {cell: sample.regions[cell] for cell in sample.drawn if not cell[1]}
    is_cheap = len(regions) == len(sample.drawn)
    is_dear = sample.is_random or sample.layout.shapes.declared or not trial.certified
    for rung in () if is_dear else (fmpq(0), fmpq(1)):
        if not (rung or (is_cheap and any(region.allows(rung) for region in regions.values()))):
            continue
        pins = {
            cell: value
            for cell, region in regions.items()
            for value in ([rung] if region.allows(rung) else region.simple()[:1])
        }
        if pins and (found := failing(trial.attempt._replace(pins=sample.drawn | pins))):
            return found
    return trial


def _pins(trial: Trial) -> dict[Cell, Real | Term]:
    """What was drawn; but where a wish moved the cells, where they came to rest."""
    sample = trial.sample
    pins: dict[Cell, Real | Term] = dict(sample.drawn)
    if trial.attempt.wish:
        pins |= {cell: value for cell, value in sample.cells.items() if isinstance(value, Real)}
    return pins | {cell: pin for cell, pin in sample.pins.items() if isinstance(pin, Term)}


def _simpler(trial: Trial, cell: Cell, value: Real | Term) -> Iterator[fmpq]:
    region = trial.sample.regions.get(cell)
    if region is None:
        return
    candidates = region.simple()[: 3 if cell[1] else 10]
    if isinstance(value, fmpq):
        places = len(str(abs(value).floor()))
        for unit in (fmpq(10) ** (places - kept) for kept in (1, 2, 3)):
            candidates += [unit * (value / unit).floor(), unit * (value / unit).ceil()]
        candidates = [x for x in candidates if complexity(x) < complexity(value)]
    yield from filter(region.allows, distinct(candidates))
