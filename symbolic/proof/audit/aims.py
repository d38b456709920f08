"""The points at which a faulty proof would show."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from flint import fmpq

from symbolic.numeric.draws.regions import distinct
from symbolic.numeric.sampling import Cell, Sample, Style
from symbolic.proof.search.trial import Attempt
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    ZERO,
    Apply,
    Bind,
    Claim,
    Term,
    binder_ends,
    free_symbols,
    has,
    is_op,
    operands,
    rational,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import JUMPS, MIRRORED

# A formula that has none of these is analytic, so one generic point speaks for all the others.
_BRANCHED = JUMPS | {"abs", "sqrt", "root", "log", "log_base", "max", "min", "binomial", "norm"}
_BRANCHED |= {"arcsin", "arccos", "arctan", "arccot", "arcsec", "arccsc", "arcosh", "lambert_w"}
_KINKED = ("abs", "sign", "floor", "ceil")
_OFFSETS = (ONE / 7, -ONE / 7, ZERO)
_SCALES = (fmpq(17, 3), fmpq(-307), fmpq(3, 41), fmpq(307))
_NUDGES = (fmpq(0), fmpq(1, 4), fmpq(-1, 4))


def aims(claim: Claim, premises: Sequence[Term], generic: Sample) -> Iterator[Attempt]:
    """Attempts of each kind in turn, given a `generic` point at which the claim holds."""
    given = {*claim.scope.facts(), *domain(claim.condition)}
    open_premises = [premise for premise in premises if premise not in given]
    branches = [*_branches(claim.condition)]
    surfaces = [*chain(*map(_surfaces, open_premises)), *chain(*map(_kinks, branches))]
    is_strict = claim.relation in ("<", ">", "!=", "succ")
    surfaces += _tight(claim.condition) if is_strict else ()
    names, sizes = free_symbols(*open_premises, *branches), generic.layout.ranges.sizes
    cells = [cell for cell in generic.drawn if not cell[1]]
    numbers = [cell for cell in cells if cell[0] in names and cell[0] not in sizes]
    kinds = [
        _across(surfaces),
        *(_moved(generic, cell) for cell in numbers),
        *(_shortest(generic, cell, claim) for cell in cells if cell[0] in sizes),
        _all_negative(generic, numbers),
        _vanishing(generic) if is_strict else iter(()),
    ]
    if any(places and name in names for name, places in generic.drawn) or generic.is_random:
        kinds.append(Attempt(seed, Style.MIXED) for seed in (4, 3))
    if generic.layout.ranges.indices:  # free indices may or may not be equal
        kinds.append(Attempt(seed, Style.SIMPLE) for seed in range(2))
    return (attempt for turn in zip_longest(*kinds) for attempt in turn if attempt)


def _branches(term: Term) -> Iterator[Term]:
    """The parts whose rules depend on a sign, a range or convergence."""
    for node in term.walk():
        match node:
            case Apply("pow", (base, exponent)) if base.free:
                if (power := rational(exponent)) is None or power.denominator > 1:
                    yield node
            case Apply(op) if op in _BRANCHED:
                yield node
            case Bind(op) if op not in ("sum", "product", "at") or has(["infinity"], node):
                yield node


def _surfaces(premise: Term) -> Iterator[tuple[Term, ...]]:
    """The pairs of terms that are equal where a premise is on the point of failing."""
    parts = (part for option in operands(premise, "or") for part in operands(option, "and"))
    return (part.args for part in parts if is_op(part, *MIRRORED))


def _kinks(branch: Term) -> Iterator[tuple[Term, ...]]:
    match branch:
        case Apply(op, (inside,)) if op in _KINKED:
            yield inside, ZERO
        case Apply("max" | "min", (first, second, *_)):
            yield first, second
        case Apply("cases" | "indicator", parts):
            yield from chain(*map(_surfaces, parts))
        case Apply(_, (inside, *_)):
            powers = (node.args[0] for node in inside.walk() if is_op(node, "pow"))
            yield from ((base, ZERO) for base in powers if is_op(base, "add"))


def _tight(term: Term) -> Iterator[tuple[Term, ...]]:
    """Where the usual bounds on its functions become equalities, and its powers vanish."""
    for node in term.walk():
        match node:
            case Apply("log", (inside,)):
                yield inside, ONE
            case Apply("pow", (Apply("e"), inside) | (inside, _)):
                yield inside, ZERO
            case Apply(op, (inside,)) if op in FUNCTIONS:
                yield inside, ZERO


def _across(surfaces: Sequence[tuple[Term, ...]]) -> Iterator[Attempt]:
    """On either side of each surface, and on it. The sign of a bare name is left to `_moved`."""
    wanted = [(a, b) for a, b in dict.fromkeys(surfaces) if a.free and (a.args or b != ZERO)]
    for offset in _OFFSETS:
        yield from (Attempt(1, Style.MIXED, wish=(a, b + offset)) for a, b in wanted)


def _moved(sample: Sample, cell: Cell) -> Iterator[Attempt]:
    """One number negated, at and beside the ends of its range, large and small."""
    region, here = sample.widest_region(cell), sample.drawn[cell]
    if isinstance(here, fmpq):
        ends = [end + by for end in (region.low, region.high) if end is not None for by in _NUDGES]
        others = [here + 1, here * 13] if region.whole else [here * scale for scale in _SCALES]
        for value in filter(region.allows, distinct([-here, *ends, *others, fmpq(0)])):
            yield Attempt(sample.seed, sample.style, sample.drawn | {cell: value})


def _shortest(sample: Sample, size: Cell, claim: Claim) -> Iterator[Attempt]:
    """The least values of a size. An assumption about a sum takes it to have a term."""
    least = int(size[0] in free_symbols(*binder_ends(*claim.scope.assumptions)))
    for value in [x for x in sample.widest_region(size).simple() if x >= least][:2]:
        yield Attempt(sample.seed, sample.style, {size: value})


def _vanishing(sample: Sample) -> Iterator[Attempt]:
    """Each family or array in turn with every entry zero."""
    for name in dict.fromkeys(name for name, places in sample.drawn if places):
        zeros = {cell: fmpq(0) for cell in sample.drawn if cell[0] == name}
        yield Attempt(sample.seed, sample.style, sample.drawn | zeros)


def _all_negative(sample: Sample, cells: Sequence[Cell]) -> Iterator[Attempt]:
    """Several numbers negated at once, with the whole ones at either parity."""
    whole = [cell for cell in cells if sample.regions[cell].whole]
    negated = {cell: -sample.drawn[cell] for cell in cells if cell not in whole}
    allowed = {cell: x for cell, x in negated.items() if sample.regions[cell].allows(x)}
    if allowed and len(allowed) + len(whole) > 1:
        for step in range(1 + bool(whole)):
            stepped = {cell: sample.drawn[cell] + step for cell in whole}
            yield Attempt(sample.seed, sample.style, sample.drawn | allowed | stepped)
