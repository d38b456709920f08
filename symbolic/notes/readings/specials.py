r"""Special kinds of letter that notes name once, in words, and rely on from then on.

Spins square to one, centred data have mean zero, and like variables have like moments. A reading is
a guess unless its topic is raised in the link's scope.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from symbolic.notation import latex
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.topics import Said, Topic
from symbolic.notes.readings import structures
from symbolic.notes.readings.choices import Sides
from symbolic.notes.readings.conventions import UNIT_INTERVAL, numbers
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import nodewise, substituting
from symbolic.terms import (
    ONE,
    PI,
    Bind,
    Call,
    Scope,
    Shapes,
    Symbol,
    Term,
    apply,
    binder_ends,
    bottom_up,
    fresh,
    has,
    occurs,
    op_of,
    sqrt,
    stem,
    walk,
)
from symbolic.terms.operations import MOMENTS
from symbolic.terms.sorts.usual import Certainty, Usage, by_meanings, usual_meanings
from symbolic.terms.spelling import is_capital

_Readings = Callable[[Reading], Iterator[Reading]]
_SHARES = ("t", "y", "z", "r", "x", "gamma")
_MU, _SIGMA = Symbol(r"\mu"), Symbol(r"\sigma")
_P, _Q, _BETA, _T, _H, _H_BAR = map(Symbol, ("p", "q", r"\beta", "T", "h", r"\hbar"))


def _two_valued(low: int, letters: Collection[str], reading: Reading) -> Iterator[Reading]:
    """Each of these letters in turn, with all of its entries, is `low` or 1."""
    for spelling in letters:
        kind = [name for name in numbers(reading.sides) if letter(name) == spelling]
        stems = set(map(stem, kind))
        scales = (n.args[-1] for n in walk(*reading.sides) if op_of(n) in ("law", "div"))
        if kind and stems.isdisjoint(names(*reading.shapes, *binder_ends(*reading.sides), *scales)):
            others = (c for c in reading.granted if stems.isdisjoint(names(c)))
            ranges = (apply("in", name, apply("set", low, 1)) for name in kind)
            yield reading._replace(granted=(*others, *ranges))


def _restated(rule: Callable[[Term], Term], note: str) -> _Readings:
    def readings(reading: Reading) -> Iterator[Reading]:
        if (other := reading.through(nodewise(rule), note)).sides != reading.sides:
            yield other

    return readings


def _centred(reading: Reading) -> Iterator[Reading]:
    """Every random variable has mean zero, or one family in a sum adds up to zero."""
    moments = [node for node in walk(*reading.sides) if op_of(node) in MOMENTS]
    means = [apply("expectation", x) for x in filter(is_capital, names(*moments))]
    unsigned = [condition for condition in reading.granted if op_of(condition) != ">"]
    for zeros in filter(None, (means, *([total] for total in _totals(reading)))):
        yield reading._replace(granted=(*unsigned, *(apply("=", zero, 0) for zero in zeros)))


def _counted(reading: Reading) -> Iterator[Reading]:
    """The counts in the cells add up to the n that is not the number of cells."""
    for total, n in product(_totals(reading), map(Symbol, "nN")):
        if n in names(*reading.sides) and not occurs(n, total):
            yield reading._replace(granted=(*reading.granted, apply("=", total, n)))


def _one_hot(reading: Reading) -> Iterator[Reading]:
    """The targets or responsibilities of one point add up to one."""
    for total in walk(*reading.sides):
        for entry in dict.fromkeys(total.walk()) if op_of(total) == "sum" else ():
            is_by_class = op_of(entry) == "index" and entry.args[-1] == total.args[0]
            if is_by_class and letter(entry) in _SHARES and letter(total.args[0]) not in "nm":
                whole = total.rebuilt((total.args[0], entry, *total.args[2:]))
                if whole not in reading.sides:
                    yield reading.through(partial(_sharing, whole), f"with {latex(whole)} = 1")


def _sharing(whole: Term, sides: Sides) -> Sides:
    """Each entry divided by the total, so that they add up to one at every point."""
    entry, other = whole.args[1], fresh(sides)

    def rule(node: Term) -> Term:
        if op_of(node) != "index" or len(node.args) != len(entry.args) or stem(node) != stem(entry):
            return node
        return node / Bind("sum", other, node.rebuilt((*node.args[:-1], other)), whole.args[2:])

    return nodewise(rule)(sides)


def _totals(reading: Reading) -> list[Term]:
    """The sums of the first families that stand in sums."""
    totals = (
        total.rebuilt((total.args[0], entry, *total.args[2:]))
        for total in walk(*reading.sides)
        for entry in (total.walk() if op_of(total) == "sum" else ())
        if op_of(entry) == "index" and entry.args[1:] == total.args[:1]
    )
    return list(dict.fromkeys(totals))[:2]


def _usual_moments(reading: Reading) -> Iterator[Reading]:
    r"""Beside the moments of X, \mu is its mean, and \sigma its standard deviation."""
    moments = [node for node in walk(*reading.sides) if op_of(node) in MOMENTS]
    variables = [name for name in names(*moments) if is_capital(name)]
    values: dict[Term, Term] = {}
    if len(variables) == 1:
        usual = {_MU: apply("expectation", *variables), _SIGMA: sqrt(apply("variance", *variables))}
        values = {name: usual[name] for name in names(*reading.sides) if name in usual}
    if values and not any(op_of(stated.condition) == "sim" for stated in reading.stated):
        ranges = tuple(c for c in reading.granted if values.keys().isdisjoint(names(c)))
        note = "with " + " and ".join(f"{latex(k)} = {latex(v)}" for k, v in values.items())
        yield reading.through(substituting(values), note)._replace(granted=ranges, is_likely=True)


def _other_root(reading: Reading) -> Iterator[Reading]:
    def flipped(node: Term) -> Term:
        return -node if op_of(node) == "plus_minus" else node

    if all(has(("plus_minus",), side) for side in reading.sides):
        yield reading.through(lambda s: (s[0], bottom_up(s[1], flipped)), "with the signs swapped")


def _usual(reading: Reading) -> Iterator[Reading]:
    r"""\Phi, \sigma(x), H_n and the other names that everyone knows."""
    usage = Usage(reading.sides, Scope(()), Shapes(Scope(reading.shapes)))
    fitting = usual_meanings(usage)
    if chosen := [meaning for meaning in fitting if meaning.certainty is not Certainty.UNSURE]:
        rewritten = partial(by_meanings, chosen, usage)
        words = dict.fromkeys(m.words.format(name) for m in chosen for name in fitting[m])
        other = reading.through(
            lambda sides: (rewritten(sides[0]), rewritten(sides[1])), "where " + " and ".join(words)
        )
        left = names(*other.sides).keys()
        kept = tuple(c for c in reading.granted if names(c).keys() <= left)
        is_sure = all(meaning.certainty is Certainty.SURE for meaning in chosen)
        if other.sides != reading.sides:
            yield other._replace(granted=kept, is_likely=is_sure)


def _of_matrices(rule: Callable[[Term], Term], note: str) -> _Readings:
    restated = _restated(rule, note)
    return lambda reading: restated(reading) if reading.shapes else iter(())


def _by_distribution(reading: Reading) -> Iterator[Reading]:
    """F_X(t) is P(X <= t), as is F(t) beside the chances of one variable."""
    chances = [node for node in walk(*reading.sides) if op_of(node) == "probability"]
    variables = list(filter(is_capital, names(*chances)))

    def rule(node: Term) -> Term:
        if not (isinstance(node, Call) and letter(node) == "F" and len(node.arguments) == 1):
            return node
        label = latex(node.head).partition("_")[2].strip("{}")
        named = [x for x in variables if x.name == label or not label]
        return apply("probability", apply("<=", *named, node.args[1])) if len(named) == 1 else node

    return _restated(rule, "with F as the distribution function")(reading)


def _complementary(reading: Reading) -> Iterator[Reading]:
    if {_P, _Q} <= set(numbers(reading.sides)):
        others = (c for c in reading.granted if not {_P, _Q} & names(c).keys())
        other = reading.through(substituting({_Q: 1 - _P}), "with q = 1 - p")
        yield other._replace(granted=(*others, apply("in", _P, UNIT_INTERVAL)))


def _thermal(reading: Reading) -> Iterator[Reading]:
    free = names(*reading.sides)
    if _BETA in free and _T in free and not reading.shapes:
        k = next((name for name in free if letter(name) == "k"), ONE)
        varied = [n.args[1] for n in walk(*reading.sides) if op_of(n) == "derivative"]
        old, new = (_T, _BETA) if _BETA in varied else (_BETA, _T)
        view = nodewise(lambda node: 1 / (k * new) if node == old else node)
        yield reading.through(view, rf"with \beta = {latex(1 / (k * _T))}")


def _planck(reading: Reading) -> Iterator[Reading]:
    if {_H, _H_BAR} <= names(*reading.sides).keys():
        yield reading.through(substituting({_H: 2 * PI * _H_BAR}), r"with h = 2\pi\hbar")


class _Kind(NamedTuple):
    readings: _Readings
    topics: Topic = Topic.NONE  # that suggest it; with none, its letters are enough
    guess: str = ""  # what it is where they are not in scope; with none, anywhere will do
    letters: Collection[str] = ()  # the families that suggest it too


_KINDS = (
    _Kind(partial(_two_valued, -1, ("s", "S", "sigma")), Topic.SPINS, "the spins are -1 or 1"),
    _Kind(partial(_two_valued, -1, "yt"), Topic.LABELS, "the labels are -1 or 1"),
    _Kind(partial(_two_valued, 0, "xyzXYI"), Topic.BINARY | Topic.LABELS, "a variable is 0 or 1"),
    _Kind(_centred, Topic.CENTRED, "the mean is zero"),
    _Kind(_restated(structures.alike, "for identically distributed variables"), Topic.ALIKE),
    _Kind(_restated(structures.periodic, "with periodic ends"), Topic.PERIODIC),
    _Kind(_complementary, Topic.COINS),
    _Kind(
        _restated(structures.disjoint, "for disjoint events"),
        Topic.DISJOINT,
        "the events are disjoint",
    ),
    _Kind(_one_hot, Topic.ONE_HOT, "the entries add up to one"),
    _Kind(_of_matrices(structures.orthogonal, "for orthogonal matrices"), Topic.ORTHOGONAL),
    _Kind(_of_matrices(structures.idempotent, "for projections"), Topic.IDEMPOTENT),
    _Kind(_by_distribution),
    _Kind(_usual),
    _Kind(
        _restated(structures.symmetric, "for symmetric coefficients"),
        Topic.SYMMETRIC,
        "the coefficients are symmetric",
        (*"JKgdrwW", "Sigma", "sigma", "rho", "Lambda"),
    ),
    _Kind(_counted, Topic.COUNTS, "the counts add up to the total", tuple("nNmk")),
    _Kind(_usual_moments),
    _Kind(_thermal),
    _Kind(_planck),
    _Kind(_other_root),
)


def specials(reading: Reading, said: Said) -> Iterator[Reading]:
    families = {letter(node) for node in walk(*reading.sides) if op_of(node) == "index"}
    for kind in _KINDS:
        is_suggested = kind.topics & said.in_scope or not families.isdisjoint(kind.letters)
        is_known = not kind.topics or kind.letters or kind.topics & said.anywhere
        is_fair = is_suggested or not kind.guess or reading.can_bear_a_guess()
        if is_known and is_fair and not kind.topics & said.denied:
            for other in kind.readings(reading):
                yield other.guessing(kind.guess, unless=is_suggested)
