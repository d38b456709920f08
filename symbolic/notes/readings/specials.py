r"""Special kinds of letter that notes name once, in words, and rely on from then on.

Spins square to one, centred data have mean zero, and like variables have like moments. A reading is
tried only if the notes use its words somewhere, and counts only if the link then holds.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.readings.conventions import UNIT_INTERVAL, counts, numbers
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import nodewise
from symbolic.terms import Apply, Symbol, Term, apply, is_name, op_of, replaced, stem, walk
from symbolic.terms.operations import CHANCE

_MOST_LETTERS = 4
_P, _Q = Symbol("p"), Symbol("q")


class Special(NamedTuple):
    words: re.Pattern[str]
    readings: Callable[[Reading], Iterator[Reading]]


def _two_valued(low: int, reading: Reading) -> Iterator[Reading]:
    """Each letter in turn, with all of its entries, is `low` or 1."""
    kinds: dict[str, list[Term]] = {}
    for name in numbers(reading.sides):
        kinds.setdefault(letter(name), []).append(name)
    whole = counts(reading.sides) | names(*reading.shapes).keys()
    for kind in [kind for kind in kinds.values() if whole.isdisjoint(kind)][:_MOST_LETTERS]:
        stems = set(map(stem, kind))
        others = (c for c in reading.granted if stems.isdisjoint(names(c)))
        ranges = (apply("in", name, apply("set", low, 1)) for name in kind)
        yield reading._replace(granted=(*others, *ranges))


def _restated(rule: Callable[[Term], Term], note: str) -> Callable[[Reading], Iterator[Reading]]:
    def readings(reading: Reading) -> Iterator[Reading]:
        if (other := reading.through(nodewise(rule), note)).sides != reading.sides:
            yield other

    return readings


def _centred(reading: Reading) -> Iterator[Reading]:
    means = (n for n in walk(*reading.sides) if op_of(n) == "expectation" and is_name(n.args[0]))
    totals = (n for n in walk(*reading.sides) if op_of(n) == "sum" and is_name(n.args[1]))
    variables = (n.args[0] for n in walk(*reading.sides) if op_of(n) == "variance")
    zeros = dict.fromkeys((*means, *totals, *(apply("expectation", x) for x in variables)))
    if zeros:
        others = (c for c in reading.granted if op_of(c) != ">")
        yield reading._replace(granted=(*others, *(apply("=", zero, 0) for zero in zeros)))


def _alike(node: Term) -> Term:
    """A moment of one member of a family is that of any other."""
    if op_of(node) not in CHANCE:
        return node
    members = {
        n
        for n in node.walk()
        if is_name(n) and (n.args or (isinstance(n, Symbol) and "_" in n.name))
    }
    return replaced(node, {n: Symbol(letter(n)) for n in members}) if len(members) == 1 else node


def _symmetric(node: Term) -> Term:
    match node:
        case Apply("index", (family, i, j)) if i != j:
            return (node + apply("index", family, j, i)) / 2
    return node


def _periodic(node: Term) -> Term:
    """In a sum to N, the entry after the last is the first."""
    if op_of(node) not in ("sum", "product") or len(node.args) != 4:
        return node
    index, body, first, last = node.args
    wrapped = apply("cases", first, apply("=", index, last), index + 1, apply("true"))
    entries = (n for n in body.walk() if op_of(n) == "index" and n.args[1:] == (index + 1,))
    swaps = {n: n.rebuilt((n.args[0], wrapped)) for n in entries}
    return node.rebuilt((index, replaced(body, swaps), first, last))


def _complementary(reading: Reading) -> Iterator[Reading]:
    if {_P, _Q} <= set(numbers(reading.sides)):
        others = (c for c in reading.granted if not {_P, _Q} & names(c).keys())
        other = reading.through(nodewise(lambda n: 1 - _P if n == _Q else n), "with q = 1 - p")
        yield other._replace(granted=(*others, apply("in", _P, UNIT_INTERVAL)))


SPECIALS = tuple(
    Special(re.compile(rf"\b(?:{words})"), readings)
    for words, readings in {
        r"spins?\b|ising|rademacher|labels?\b": partial(_two_valued, -1),
        r"bernoulli|binary|indicator|labels?\b|one-hot|occupation": partial(_two_valued, 0),
        r"cent(e?red|ering)|zero[ -]mean|mean (of )?zero|standardi[sz]ed": _centred,
        r"identical|i\.?i\.?d|same distribution|exchangeable|stationary|random sample|copies": (
            _restated(_alike, "for identically distributed variables")
        ),
        r"": _restated(_symmetric, "for symmetric coefficients"),
        r"periodic|ring\b|cyclic": _restated(_periodic, "with periodic ends"),
        r"probabilit|binomial|bernoulli|walk|coin": _complementary,
    }.items()
)
