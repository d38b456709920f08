"""What stands under a sum, limit or extremum: variables, limits and conditions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    NAME,
    NUMBER,
    Atom,
    Row,
    cut,
    has_sign,
    is_relation,
    joined,
    mentions,
    unreadable,
)
from symbolic.notation.brackets import check_depth
from symbolic.notation.reader import scripts, sets, subscripts
from symbolic.notation.vocabulary import INTERVALS, RELATION_SIGNS
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Number,
    Symbol,
    Term,
    is_name,
    is_op,
    occurs,
    operands,
)
from symbolic.terms.operations import MIRRORED

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_APPROACHES = {r"\to": "limit", r"\downarrow": "limit_above", r"\searrow": "limit_above"}
_APPROACHES |= {r"\uparrow": "limit_below", r"\nearrow": "limit_below"}
_SIDES = {"+": "limit_above", "-": "limit_below"}


def variable_of(reader: Reader, row: Row, near: Atom) -> Term:
    """A name that an operator binds or varies; even `e` is a plain letter here."""
    if len(row) == 2 and row[0].text == r"\Delta":
        row = [row[1].but(text=joined([row[0].text, row[1].text]), start=row[0].start)]
    if len(row) == 1 and row[0].kind == NAME:
        term, sup = scripts.name_of(reader, row[0])
        if not sup:
            return term
    raise unreadable("a variable is expected here", *(row or [near]))


def approach(reader: Reader, word: Atom) -> tuple[str, dict[Term, tuple[Term, ...]]]:
    pieces, arrows = cut(word.sub, _APPROACHES)
    if len(arrows) != 1 or not pieces[1] or word.sup:
        raise unreadable("this limit does not say what tends to what", word)
    op, (*point, last) = _APPROACHES[arrows[0].text], pieces[1]
    if last.text in _SIDES:
        op = _SIDES[last.text]
    elif len(last.sup) == 1 and last.sup[0].text in _SIDES:
        op, point = _SIDES[last.sup[0].text], [*point, last.but(sup=())]
    elif len(last.sub) == 1 and last.sub[0].text in _SIDES:
        op, point = _SIDES[last.sub[0].text], [*point, last.but(sub=())]
    else:
        point.append(last)
    return op, {variable_of(reader, pieces[0], word): (reader.whole(point, word),)}


class Ranges:
    """The variables under one operator with their limits, and any further conditions on them."""

    def __init__(self, reader: Reader, word: Atom, counts: bool) -> None:
        self.reader, self.word = reader, word
        self.counts = counts  # the variables are integers
        self.limits: dict[Term, tuple[Term, ...]] = {}
        self.filters: list[Term] = []
        self.upper = reader.whole(word.sup) if word.sup else None
        self.waiting: list[Term] = []  # the i of "i, j = 1"
        outer, known = reader.bound, set(reader.learnt)
        dotted = has_sign(word.sub, (r"\dots",))
        values = [atom.text for atom in word.sub[1:4:2]] == ["=", ","] and not word.sup  # j = 1, 2
        dotted = dotted or (values and sum(map(is_relation, word.sub)) == 1)
        pieces = [word.sub] if dotted else cut(word.sub or self.implied(), ",:;")[0]
        for piece in _with_shared_ends(pieces):
            self.read(piece, dotted)
            check_depth(reader.depth + len(self.limits))
            reader.bound = (*outer, *names_of(self.limits))
        reader.bound = outer
        reader.learnt -= {("factors", name) for name in names_of(self.limits)} - known

    def implied(self) -> Row:
        r"""A bare \sum x_i runs over the one index in its body."""
        ahead = subscripts.indices_in(self.reader, self.reader.term_ahead())
        letters = [letter for letter in ahead if letter not in self.reader.bound]
        if len(letters) != 1 or self.upper or not self.counts:
            raise unreadable("this operator does not say what it runs over", self.word)
        return [Atom(NAME, letters[0], self.word.start, self.word.end)]

    def read(self, piece: Row, dotted: bool) -> None:
        reader, word = self.reader, self.word
        (left, *rest), signs = cut(piece, RELATION_SIGNS)
        if not signs:
            if any(atom.text.startswith(r"\mathrm{") for atom in piece):
                raise unreadable("a range in words is not read", *piece)
            is_run = piece and all(subscripts.is_index(reader, atom) for atom in piece)
            parts = [[atom] for atom in piece] if is_run else [piece]
            self.waiting += [variable_of(reader, part, word) for part in parts]
            self.limits |= dict.fromkeys(self.waiting, (ONE, self.upper) if self.upper else ())
            return
        starts = len(left) == len(signs) == 1 and signs[0].text in ("=", r"\in") and not dotted
        # The z_i = j of "i : z_i = j" picks out some of the i.
        picks = starts and any(atom.text in names_of(self.limits) for atom in left[0].sub)
        if (
            starts
            and not picks
            and (variable := variable_of(reader, left, word)) not in self.limits
        ):
            self.limits |= dict.fromkeys([*self.waiting, variable], self.stated(signs[0], rest[0]))
        else:
            self.restrict(operands(reader.anything(piece), "and"))
        self.waiting = []

    def stated(self, sign: Atom, row: Row) -> tuple[Term, ...]:
        if sign.text == r"\in":
            return self.of_set(sets.collection(self.reader, row, self.word))
        if self.upper:
            lower = self.reader.whole(row, self.word)
            if self.counts and isinstance(lower, Symbol) and self.upper in (Number(0), Number(1)):
                raise unreadable("this range runs backwards", self.word)
            return lower, self.upper
        if row and row[0].text == r"\pm":
            size = self.reader.whole(row[1:], self.word)
            return (Apply("set", (-size, size)),)
        raise unreadable("this range has no upper limit", self.word)

    def of_set(self, members: Term) -> tuple[Term, ...]:
        is_range = self.counts and is_op(members, "range")
        return members.args if is_range else (members,)

    def restrict(self, facts: Sequence[Term]) -> None:
        links = [fact for fact in facts if isinstance(fact, Apply) and len(fact.args) == 2]
        if any(occurs(variable, fact) for variable in self.limits for fact in facts):
            self.filters += facts
        elif len(links) == len(facts) == 1 and is_name(links[0].args[0]):
            self.compare(links[0])
        elif len(links) == len(facts) > 1 and _is_rising(links):
            self.between(links)
        else:
            raise unreadable("this range is not read", *self.word.sub)

    def between(self, links: Sequence[Apply]) -> None:
        r"""1 \le i < j \le n."""
        top, strict = links[-1].args[1], links[-1].op == "<"
        for link in links[:-1]:
            low, variable = link.args
            interval = _interval(low, top, link.op == "<", strict)
            ends = (_step(low, link.op == "<"), _step(top, -strict))
            region = Apply("range", ends) if self.is_subscript(variable) else interval
            self.limits[variable] = ends if self.counts else (region,)

    def is_subscript(self, variable: Term) -> bool:
        r"""In \max_{1 \le i \le n} x_i, the i is a whole number."""
        indices = subscripts.indices_in(self.reader, self.reader.term_ahead())
        return any(name in indices and name != "t" for name in names_of([variable]))

    def compare(self, link: Apply) -> None:
        r"""k \ge 0, j \ne i, i < j."""
        op, (left, right) = link.op, link.args
        if op == "in":
            self.limits[left] = self.of_set(right)
        elif op in (">", ">=") and not self.counts:
            self.limits[left] = (_interval(right, INFINITY, op == ">", True),)
        elif op in ("<", "<=") and not self.counts:
            self.limits[left] = (_interval(-INFINITY, right, True, op == "<"),)
        elif op in (">", ">=") and (self.upper or isinstance(right, Number)):
            self.limits[left] = (_step(right, op == ">"), self.upper or INFINITY)
        elif op in MIRRORED:
            # In \sum_{i=1}^n \sum_{j > i}, j has the range of i.
            counters = self.reader.counters
            shared = next((counters[n] for n in names_of(link.args) if n in counters), ())
            limits = (ONE, self.upper) if self.upper else shared
            self.limits |= dict.fromkeys(self.compared(link), limits)
            self.filters.append(link)
        else:
            raise unreadable("this range is not read", *self.word.sub)

    def compared(self, link: Apply) -> Sequence[Term]:
        """Which of two compared letters are bound: both, if the second means nothing outside."""
        reader, names = self.reader, names_of(link.args)
        if len(names) != 2:
            return link.args[:1]
        if names[0] in reader.bound:
            return link.args[1:]
        is_outer = names[1] in reader.bound or reader.knows("factors", names[1])
        is_pair = names[1] in "ijkl" and (link.op != "!=" or names == ("i", "j"))
        both = is_pair and not is_outer and mentions(reader.term_ahead(), names[1])
        return link.args if both else link.args[:1]


def _with_shared_ends(pieces: Sequence[Row]) -> Sequence[Row]:
    r"""1 \le i, j \le n puts each letter between the same ends."""
    first, last = pieces[0], pieces[-1]
    if len(pieces) < 2 or len(first) != 3 or len(last) < 3 or first[0].kind != NUMBER:
        return pieces
    letters = [first[2:], *pieces[1:-1], last[:1]]
    is_rising = {first[1].text, last[1].text} <= {"<", r"\le"}
    if not is_rising or any([atom.kind for atom in letter] != [NAME] for letter in letters):
        return pieces
    return [[*first[:2], *letter, *last[1:]] for letter in letters]


def names_of(variables: Iterable[Term]) -> tuple[str, ...]:
    return tuple(variable.name for variable in variables if isinstance(variable, Symbol))


def _is_rising(links: Sequence[Apply]) -> bool:
    joined_up = all(a.args[1] == b.args[0] and is_name(b.args[0]) for a, b in pairwise(links))
    return joined_up and all(link.op in ("<", "<=") for link in links)


def _interval(low: Term, high: Term, is_above: bool, is_below: bool) -> Term:
    return Apply(INTERVALS[("(" if is_above else "[") + (")" if is_below else "]")], (low, high))


def _step(term: Term, by: int) -> Term:
    if isinstance(term, Number) and term.value + by >= 0:
        return Number(term.value + by)
    return term + by if by else term
