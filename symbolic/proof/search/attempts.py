"""Where a claim that holds at typical points is likeliest to fail.

That is at small whole numbers, at the edge of its assumptions, where some part of it changes sign,
beside the constants that it names, and at huge, tiny or equal values.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product, zip_longest
from random import Random
from typing import TypeVar

from flint import arb, fmpq

from symbolic.normal import Facts
from symbolic.numeric import Real, Uncomputable, Undefined, ball, exact, precision
from symbolic.numeric.draws.regions import distinct
from symbolic.numeric.matrices import real
from symbolic.numeric.reals import near
from symbolic.numeric.sampling import Cell, Region, Sample, Style, simple_values
from symbolic.proof.search.trial import Attempt, Outcome, Trial, is_moderate
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    PI,
    ZERO,
    Apply,
    Bind,
    Claim,
    Number,
    Symbol,
    Term,
    free_symbols,
    has,
    has_binder,
    has_chance,
    is_op,
    negated,
    occurs,
    rational,
)
from symbolic.terms.operations import LOGS, MIRRORED, ORDERS

T = TypeVar("T")

_KINKS = ("abs", "sign", "sqrt", "root", "log", "floor", "ceil")
_PLAIN = ("pi", "e", "add", "neg", "mul", "div", "pow")
_PERIODIC = ("sin", "cos", "tan", "cot", "sec", "csc")
_EXTREMES = tuple(fmpq(10) ** k for k in (1, -1, 2, -2, 3, -3, 4, -6, 6, 9, -12, 20, -30, 100))
_NUDGES = (fmpq(1, 10), fmpq(-1, 10), fmpq(1, 10**6), fmpq(-1, 10**6))
_STRIDES = tuple(map(fmpq, ("0", "1/2", "-1/2", "1", "-1", "5/2", "-5/2", "7")))
_TOWERS = tuple(arb((1, 2**k)) for k in (20, 300))  # 2 to the power 2^k
_HUGE_SIZES = tuple(fmpq(10) ** k for k in (7, 60))


def wider(claim: Claim, first: Trial | None, is_slow: bool) -> Iterator[Attempt]:
    """Attempts of every kind in turn, so that a small budget still sees each kind."""
    kinds = [_scattered(Style.MIXED, 40), _scattered(Style.WILD, 40)]
    if first:
        sample = first.sample
        cells = [cell for cell in sample.drawn if not cell[1]]
        kinds = [_simple(sample, cells), *kinds, _edges(claim, sample), _equal(sample, cells)]
        kinds += _at_constants(claim, cells), _level(claim, sample), _at_vertices(claim, cells)
        for cell in cells[:8]:
            if sample.regions[cell].whole and cell[0] not in sample.layout.ranges.sizes:
                kinds.append(_pinned(cell, _near_jumps(claim, sample, cell[0])))
            affordable = partial(_is_affordable, sample, cell, is_slow)
            kinds.append(
                _pinned(cell, filter(affordable, _special(claim, sample.widest_region(cell))))
            )
    else:
        kinds.append(_scattered(Style.SIMPLE, 200))
    return _in_turn(kinds)


def one_at_a_time(sample: Sample) -> Iterator[Attempt]:
    """From a point at which all is well, each number in turn moves to the other parts of its range.

    Where a point is dear, that soonest shows a lost sign, or a range that is too wide to converge.
    """

    def moves(cell: Cell) -> Iterator[Attempt]:
        region, here = sample.widest_region(cell), sample.drawn[cell]
        ends = region.ends
        inside = (end + nudge for end in ends for nudge in _NUDGES[:2])
        far = (region.anchor + step for step in _STRIDES)
        values = distinct([*ends, *([-here] if isinstance(here, fmpq) else []), *far, *inside])
        for value in values:
            if region.allows(value) and value != here:
                yield Attempt(sample.seed, sample.style, sample.drawn | {cell: value})

    return _in_turn([moves(cell) for cell in sample.drawn if not cell[1]])


def from_z3(claim: Claim) -> Iterator[Attempt]:
    """Z3's counterexample, if the claim is small and algebraic. It is tested like any other."""
    if not has_chance(claim.condition):
        found = Facts(claim.scope, claim.left, claim.right).counterexample(claim.condition)
        if values := [(x, v) for x, v in found.items() if isinstance(x, Symbol)]:
            yield Attempt(0, pins={(x, ()): exact(v) for x, v in values})


def _in_turn(kinds: list[Iterator[T]]) -> Iterator[T]:
    return (each for turn in zip_longest(*kinds) for each in turn if each is not None)


def long_sums(claim: Claim, first: Trial) -> Iterator[Attempt]:
    """Huge sizes, for a bound on sums whose terms stay the same as the size grows."""
    binders = [node for node in claim.condition.walk() if isinstance(node, Bind)]
    sample = first.sample
    if claim.relation in ORDERS and not any(places for _, places in sample.drawn):
        for cell in sample.drawn:
            is_size = cell[0] in sample.layout.ranges.sizes
            if is_size and not any(occurs(cell[0], binder.body) for binder in binders):
                yield from (Attempt(0, pins={cell: n}, estimates=True) for n in _HUGE_SIZES)


def _is_affordable(sample: Sample, cell: Cell, is_slow: bool, value: Real | Term) -> bool:
    if isinstance(value, Term):
        return True
    if cell[0] in sample.layout.ranges.sizes:
        size, has_entries = abs(float(value)), any(places for _, places in sample.drawn)
        return size <= 10 if has_entries else size <= 30 or size in (100, 101, 1000, 1001)
    return not is_slow or is_moderate(value)


def _scattered(style: Style, many: int) -> Iterator[Attempt]:
    return (Attempt(100 * style.value + seed, style) for seed in range(many))


def _simple(sample: Sample, cells: list[Cell]) -> Iterator[Attempt]:
    """Every way of giving simple values to a few unknowns; some of the ways, for many."""
    if len(cells) < len(sample.drawn) or len(cells) > 3:
        return _scattered(Style.SIMPLE, 80)
    return (Attempt(0, Style.SIMPLE, pins) for pins in simple_values(sample, cells))


def _equal(sample: Sample, cells: list[Cell]) -> Iterator[Attempt]:
    entries = [cell for cell in sample.drawn if cell[1]]
    for seed, value in enumerate((fmpq(2, 7), fmpq(3), fmpq(-2, 7), fmpq(0))):
        sizes = {cell: sample.drawn[cell] for cell in cells if sample.regions[cell].whole}
        yield Attempt(seed, Style.PLAIN, dict.fromkeys(sample.drawn, value) | sizes)
        if entries:
            yield Attempt(0, Style.PLAIN, sample.drawn | dict.fromkeys(entries, value))
    for seed, (a, b) in enumerate(islice(product(cells, cells), 36)):
        if a[0].name < b[0].name:
            yield Attempt(seed, Style.MIXED, wish=(a[0], b[0]))


def _at_constants(claim: Claim, cells: list[Cell]) -> Iterator[Attempt]:
    """Each of a few unknowns at a number that it is compared with, as x is in (x - 3)^2."""
    pins: dict[Cell, Real | Term] = {}
    for node in claim.condition.walk():
        match node:
            case Apply("add", (Symbol() as x, shift)) if (x, ()) in cells and _is_constant(shift):
                pins.setdefault((x, ()), negated(shift))
    if len(pins) > 1:
        yield Attempt(0, pins=pins)


def _level(claim: Claim, sample: Sample) -> Iterator[Attempt]:
    """Many equal entries, at which a bound that leaves out their number is likeliest to fail."""
    sizes = [(size, ()) for size in sample.layout.ranges.sizes]
    if sizes and claim.relation in ORDERS and any(places for _, places in sample.drawn):
        for count in 17, 32, 128:
            yield Attempt(0, Style.LEVEL, dict.fromkeys(sizes, fmpq(count)))


def _at_vertices(claim: Claim, cells: list[Cell]) -> Iterator[Attempt]:
    """Where a parabola is least. If it only touches zero, no change of sign shows the place."""
    gap = claim.left - claim.right
    if claim.relation in ("<", ">", "!=") and gap.operations <= {*_PLAIN, "sqrt"}:
        facts = Facts(claim.scope)
        for x, _ in cells[:3]:
            match facts.polynomial(gap, x):
                case [_, b, a]:
                    value = rational(place := facts.tidy(-b / (2 * a)))
                    yield Attempt(0, pins={(x, ()): place if value is None else exact(value)})


def _pinned(cell: Cell, values: Iterable[Real | Term]) -> Iterator[Attempt]:
    for seed, value in enumerate(values):
        yield Attempt(seed, (Style.PLAIN, Style.MIXED)[seed % 2], {cell: value})


def _special(claim: Claim, region: Region) -> Iterator[Real | Term]:
    constants = list(dict.fromkeys(filter(_is_constant, claim.condition.walk())))
    found = filter(region.allows, distinct(_rationals(constants, region)))
    yield from islice(found, 4)
    if not region.whole:
        yield from filter(_is_irrational, constants)
        logs = (node for node in claim.condition.walk() if is_op(node, *LOGS))
        if any(has(LOGS, *node.args) for node in logs):
            yield from filter(region.allows, _TOWERS)
        if has(_PERIODIC, claim.condition):
            yield from (PI / 2, PI, PI / 4, -PI / 2, 3 * PI / 2, 3 * PI / 4, 2 * PI)
    yield from found


def _rationals(constants: list[Term], region: Region) -> Iterator[fmpq]:
    """In turn: huge and tiny numbers, those beside the ends and the constants, and counts."""
    numbers = [exact(value) for node in constants if (value := rational(node))]
    numbers += [fmpq(10) ** k for k in map(_power_of_ten, constants) if k]
    nudges = (1, -1) if region.whole else _NUDGES
    beside = (x + nudge for x in (*region.ends, *numbers) for nudge in (0, *nudges))
    far = (region.anchor + sign * x for x in _EXTREMES for sign in (1, -1))
    counts = (region.anchor.floor() + fmpq(k) for k in range(100 if region.whole else 0))
    return _in_turn([far, beside, counts])


def _is_constant(node: Term) -> bool:
    return not free_symbols(node) and not has_binder(node)


def _is_irrational(constant: Term) -> bool:
    operations = constant.operations
    return rational(constant) is None and all(op in _PLAIN or op in FUNCTIONS for op in operations)


def _power_of_ten(node: Term) -> int | None:
    match node:
        case Apply("pow", (Number(10), exponent)) if (k := rational(exponent)) and abs(k) < 300:
            return int(k)
    return None


def _near_jumps(claim: Claim, sample: Sample, letter: Symbol) -> Iterator[fmpq]:
    """⌊αn⌋ comes closest to a jump at the denominators of α's continued fraction."""
    for node in reversed(list(claim.condition.walk())):
        if is_op(node, "floor", "ceil") and occurs(letter, node):
            denominators = []
            with precision(256), suppress(Undefined, Uncomputable):
                far, origin = (real(sample.value(node.args[0], {letter: fmpq(n)})) for n in (2, 1))
                rest, last, denominator = far - origin, 0, 1
                while denominator < 10**18:
                    whole = near(ball(rest).floor())
                    if whole is None or not (rest - whole > 0):
                        break
                    rest = 1 / (rest - whole)
                    last, denominator = denominator, int(near(rest) or 0) * denominator + last
                    denominators.append(fmpq(denominator))
            yield from reversed(denominators)


def _edges(claim: Claim, sample: Sample) -> Iterator[Attempt]:
    """On and beside each surface where an assumption is tight or a part of the claim turns."""
    surfaces = [
        rule.condition.args
        for rule in sample.layout.rules
        if rule.op in ORDERS and not rule.indices and not rule.arguments
    ]
    surfaces += [pair for side in sample.layout.terms for pair in _turns(side)]
    if claim.relation in ("<", ">", "!="):
        surfaces.insert(0, (sample.layout.terms[0], sample.layout.terms[1]))
    known = free_symbols(claim.condition, *claim.scope.assumptions).keys()
    names = {surface: free_symbols(*surface).keys() for surface in surfaces}
    usable = [surface for surface, used in names.items() if used and used <= known]
    offsets = (ZERO, ONE / 1000, -ONE / 1000, ONE, -ONE, ONE / 10**9, -ONE / 10**9)
    for seed, (offset, (left, right)) in enumerate(product(offsets, usable[:12])):
        yield Attempt(seed, (Style.PLAIN, Style.MIXED)[seed % 2], wish=(left, right + offset))


def _turns(term: Term) -> Iterator[tuple[Term, ...]]:
    for node in term.walk():
        match node:
            case Apply(op, (inside, *_)) if op in _KINKS:
                yield inside, ZERO
            case Apply("pow", (Apply("add") as base, _)) | Apply("div", (_, base)):
                yield base, ZERO
            case Apply(op, (first, second, *_)) if op in MIRRORED or op in ("max", "min"):
                yield first, second


def descent(relation: str, points: list[Trial]) -> Iterator[Attempt]:
    """Steps from the point where an inequality is tightest, towards where it is tighter still.

    The caller adds each new trial to `points`.
    """
    best = min(points, key=_slack, default=None) if relation in ORDERS else None
    if best is None or not best.sample.drawn:
        return
    random = Random(0)
    for step in range(150):
        pins: dict[Cell, Real | Term] = dict(best.sample.drawn)
        for cell in random.sample(list(pins), random.randint(1, min(3, len(pins)))):
            value = best.sample.drawn[cell]
            if best.sample.regions[cell].whole:
                pins[cell] = value + random.choice((-2, -1, 1, 2))
            elif (rough := near(ball(value))) is not None:
                size = (abs(rough) or fmpq(1)) / 2 ** random.randint(0, 2 + step // 15)
                pins[cell] = rough + size * fmpq(random.randint(-8, 8), 8)
        yield Attempt(best.attempt.seed, Style.PLAIN, pins)
        best = min(best, points[-1], key=_slack)


def _slack(trial: Trial) -> float:
    """The gap between the sides, for their size. Equality leads nowhere, so it comes last."""
    left, right = trial.left, trial.right
    if trial.outcome is Outcome.TIED or not (isinstance(left, Real) and isinstance(right, Real)):
        return 2.0
    with precision(64):
        slack = float(abs(ball(left - right)) / (abs(ball(left)) + abs(ball(right)) + fmpq(1, 100)))
    return slack if slack > 1e-9 else 2.0
