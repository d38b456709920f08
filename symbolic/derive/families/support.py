"""Where the outcomes lie, and so what it means to add a function up over them."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, floor, prod
from typing import NamedTuple

from symbolic.derive.legendre.charts import Index
from symbolic.notation import latex
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    ChalkproofError,
    Scope,
    Symbol,
    Term,
    add,
    apply,
    fresh,
    is_name,
    is_op,
    number,
    occurs,
    operands,
    rational,
    short_range,
    stem,
)
from symbolic.terms.domains import bounds
from symbolic.terms.entries import put
from symbolic.terms.operations import MIRRORED, ORDERS

_MOST_STATES = 64  # a longer range is summed by rule


class Axis(NamedTuple):
    """One variable, and the sum or integral over it."""

    variable: Term
    op: str
    limits: tuple[Term, ...]

    @property
    def values(self) -> Sequence[Term] | None:
        """Its values, if they can be listed."""
        if self.op != "sum":
            return None
        is_listed = is_op(self.limits[0], "set")
        return self.limits[0].args if is_listed else short_range(self.limits, _MOST_STATES)


class Support(NamedTuple):
    axes: tuple[Axis, ...]
    conditions: tuple[Term, ...]  # what is known of an outcome
    running: Index | None = None  # if an outcome is a family,
    entry: Term | None = None  # and then its x_k. If the axis is a sum, it is the place of the 1

    @property
    def variables(self) -> tuple[Term, ...]:
        return (self.entry,) if self.entry else tuple(axis.variable for axis in self.axes)

    @property
    def is_multiple(self) -> bool:
        """Is it an integral over any number of dimensions?"""
        return any(axis.op == "integral" and len(axis.limits) == 1 for axis in self.axes)

    @property
    def states(self) -> list[dict[Term, Term]] | None:
        """Every outcome, if they are few."""
        lists = [axis.values or () for axis in self.axes]
        if self.entry or not 0 < prod(map(len, lists)) <= _MOST_STATES:
            return None
        return [dict(zip(self.variables, state, strict=True)) for state in product(*lists)]

    def involves(self, term: Term) -> bool:
        return any(occurs(stem(x) if self.entry else x, term) for x in self.variables)

    def total(self, body: Term) -> Term:
        """The sum or integral over all outcomes, as written."""
        if self.running and self.entry and not self.is_multiple:
            hot = apply("indicator", apply("=", self.axes[0].variable, self.running.letter))
            body = put(body, {self.entry: hot})
        for variable, op, limits in reversed(self.axes):
            body = Bind(op, variable, body, limits)
        return body

    def listed(self, body: Term) -> Term:
        """The same, term by term if the outcomes are few."""
        states = self.states
        return add(*(put(body, state) for state in states)) if states else self.total(body)


def support_of(conditions: Sequence[Term], constants: Sequence[Term] = ()) -> Support:
    r"""Reads conditions such as `x \in \{0, 1\}`, `0 < x < 1` and `\sum_{k=1}^K x_k = 1`.

    >>> from symbolic.notation import parse
    >>> print(latex(support_of([parse("x > m")]).total(parse("x^a"))))
    \int_m^\infty x^a \, dx
    """
    parts = [part for c in conditions for whole in operands(c, "and") for part in _each(whole)]
    for part in parts:
        match part:
            case Apply("=", (Bind("sum", Symbol() as k, entry, (low, high)), one)):
                if one == low == ONE and is_name(entry) and entry.args[1:] == (k,):
                    return _normalised(entry, Index(k, low, high), parts)
    by_variable: dict[Term, list[Term]] = {}
    for part in parts:
        by_variable.setdefault(_subject(part, parts, constants), []).append(part)
    if not by_variable:
        raise ChalkproofError(r"the support is empty; write one such as x \in \{0, 1\} or x > 0")
    return Support(tuple(_axis(*pair) for pair in by_variable.items()), tuple(parts))


def _each(condition: Term) -> Iterator[Term]:
    match condition:
        case Apply("in", (Apply("tuple", names), Apply("arrays", (values, _)))):
            yield from (part for name in names for part in _each(apply("in", name, values)))
        case Apply("in", (name, Apply("set", members))):
            signs = ((-m.args[0], m.args[0]) if is_op(m, "plus_minus") else (m,) for m in members)
            yield apply("in", name, apply("set", *dict.fromkeys(x for xs in signs for x in xs)))
        case _:
            yield condition


def _subject(condition: Term, every: list[Term], constants: Sequence[Term]) -> Term:
    """In m < x the variable is the name that more conditions share, else x, else the first."""
    names = []
    if is_op(condition, "in", *ORDERS):
        sides = condition.args[:1] if is_op(condition, "in") else condition.args
        names = [side for side in sides if is_name(side)]
    if not names:
        raise ChalkproofError(f"{latex(condition)} gives no variable a set or a bound")
    return max(
        names,
        key=lambda x: (x not in constants, sum(x in c.args for c in every), x == Symbol("x")),
    )


def _axis(x: Term, conditions: list[Term]) -> Axis:
    op, ends = "integral", {">": -INFINITY, "<": INFINITY}
    parts = [part for condition in conditions for part in bounds(condition)]
    is_whole = (whole := apply("in", x, apply("integers"))) in parts
    for part in parts:
        match part:
            case Apply("in", (_, Apply("set") as members)) if len(parts) == 1 and members.args:
                return Axis(x, "sum", (members,))
            case Apply("in", (_, Apply("arrays", (Apply("reals"), _)) as space)) if len(parts) == 1:
                return Axis(x, op, (space,))
            case Apply(relation, (left, right)) if relation in ORDERS:
                relation, end = (relation, right) if left == x else (MIRRORED[relation], left)
                if is_whole:
                    end = _whole_end(relation, end)
                if ends[relation[0]] not in (INFINITY, -INFINITY):
                    raise ChalkproofError(f"{latex(x)} has two bounds on one side; keep one")
                ends[relation[0]] = end
            case _ if part != whole:
                raise ChalkproofError(f"cannot sum or integrate over {latex(part)}")
    return Axis(x, "sum" if is_whole else op, (ends[">"], ends["<"]))


def _whole_end(relation: str, end: Term) -> Term:
    """The first whole number that meets a bound. A letter is taken to be whole itself."""
    sign, is_strict = 1 if relation[0] == ">" else -1, len(relation) == 1
    if (value := rational(end)) is None:
        return end + sign if is_strict else end
    return number(sign * (floor(sign * value) + 1 if is_strict else ceil(sign * value)))


def _normalised(entry: Term, index: Index, conditions: list[Term]) -> Support:
    """Entries that sum to 1: the corners of the simplex if they are 0 or 1, else its inside."""
    sets = (c.args[1] for c in conditions if is_op(c, "in") and is_op(c.args[1], "set"))
    if any(set(members.args) == {ZERO, ONE} for members in sets):
        place = Axis(fresh(conditions, "ci"), "sum", (index.low, index.high))
        return Support((place,), tuple(conditions), index, entry)
    if not any(apply(op, entry, 0) in bounds(c) for c in conditions for op in (">", ">=")):
        raise ChalkproofError(rf"add {latex(entry)} > 0 or {latex(entry)} \in \{{0, 1\}}")
    inside = Axis(stem(entry), "integral", (apply("simplex", index.high),))
    return Support((inside,), (apply(">", entry, 0),), index, entry)


def outcome_scope(support: Support, scope: Scope) -> Scope:
    """`scope` with the variables standing for any one outcome."""
    return scope.assuming(*(c for c in support.conditions if c not in scope.assumptions))
