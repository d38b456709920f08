"""The assumptions of a claim, arranged for drawing points that meet them.

One on `x_i` holds for every i, and one on `f(x)` for every x. Those on the letters alone, such as
i ≠ j, say for which.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Call,
    Scope,
    Shapes,
    Symbol,
    Term,
    apply,
    free_symbols,
    is_name,
    is_op,
    op_of,
    operands,
    stem,
    walk,
)
from symbolic.terms.domains import bounds
from symbolic.terms.names import RUNNING
from symbolic.terms.operations import MIRRORED
from symbolic.terms.sorts.ranges import Ranges, slots

_Result = TypeVar("_Result")
_BARE = frozenset({Apply("identity"), Apply("ones")})


class Rule(NamedTuple):
    """A condition that holds for all `indices` and `arguments` at which the guards do."""

    condition: Term
    indices: tuple[Symbol, ...] = ()
    arguments: tuple[Symbol, ...] = ()
    guards: tuple[Term, ...] = ()

    @property
    def op(self) -> str:
        return op_of(self.condition)

    @property
    def is_plain(self) -> bool:
        return not (self.indices or self.arguments)


class Bound(NamedTuple):
    """A rule, read as `name relation other`."""

    name: Term
    relation: str
    other: Term
    rule: Rule


class Layout:
    """Everything about the points for some terms that does not change from draw to draw."""

    random: Collection[Term] = ()  # the names that take their values from a probability space
    by_rules = True  # as an evaluation is

    def __init__(self, terms: Sequence[Term], scope: Scope) -> None:
        self.terms, self.scope, self.shapes = tuple(terms), scope, Shapes(scope)
        self.facts = tuple(scope.facts())
        self._memory: dict[Hashable, Any] = {}
        self.derivatives: dict[Hashable, Term | None] = {}  # kept from point to point
        groups = [self._parts(assumption) for assumption in scope.assumptions]
        self.ranges = Ranges(terms, [*self.facts, *(part for group in groups for part in group)])
        groups += [[condition] for condition in self.ranges.conditions()]
        self.bare_size = self._bare_size()
        self.rules = self._rules(groups)
        self.bounds: dict[Term, list[Bound]] = {}
        for rule in self.rules:
            for bound in _bounds(rule):
                if self.is_steady(bound.other):
                    self.bounds.setdefault(stem(bound.name), []).append(bound)
        self.families = {
            family
            for rule in self.rules
            for letter in rule.indices
            for (family, _), _ in slots(letter, rule.condition)
        }

    def is_steady(self, limit: Term) -> bool:
        """Can it be worked out in order to bound a draw?"""
        return True

    def remembered(self, function: Callable[..., _Result], *args: Hashable) -> _Result:
        """`function(*args)`, worked out for the first point that needs it."""
        if (function, args) not in self._memory:
            self._memory[function, args] = function(*args)
        found: _Result = self._memory[function, args]
        return found

    def _bare_size(self) -> Term | None:
        """The size of an I or a vector of ones whose neighbours do not settle it."""
        sizes = [size for shape in self.shapes.declared.values() for size in shape if size != ONE]
        if not self.shapes.declared or _BARE.isdisjoint(walk(*self.terms)):
            return None
        return next(chain((size for size in sizes if size in self.ranges.used), sizes), ONE)

    def _parts(self, assumption: Term) -> list[Term]:
        parts: list[Term] = []
        for fact in operands(assumption, "and"):
            match fact:
                case Apply("in", (name, Apply("arrays", (numbers, *sizes)))):
                    entry = apply("index", name, *map(Symbol, ("i''", "j''")[: len(sizes)]))
                    if isinstance(name, Symbol):
                        parts += bounds(apply("in", entry, numbers))
                case _:
                    parts += bounds(fact)
        return parts

    def _rules(self, groups: list[list[Term]]) -> list[Rule]:
        rules = [[self._quantified(part) for part in group] for group in groups]
        if all(rule.is_plain for group in rules for rule in group):
            return list(dict.fromkeys(rule for group in rules for rule in group))
        plain = [[rule.condition for rule in group if rule.is_plain] for group in rules]
        stated = zip(rules[: len(self.scope.assumptions)], plain, strict=False)
        alone = [c for group, local in stated if len(group) == len(local) for c in local]
        pairs = zip(rules, plain, strict=True)
        found = (self._guarded(group, [*local, *alone]) for group, local in pairs)
        return list(dict.fromkeys(chain.from_iterable(found)))

    def _guarded(self, group: list[Rule], plain: list[Term]) -> Iterator[Rule]:
        """One assumption's rules. Its conditions on running letters become the others' guards."""
        running = {letter for rule in group for letter in (*rule.indices, *rule.arguments)}
        for rule in group:
            if letters := {*rule.indices, *rule.arguments}:
                yield rule._replace(guards=tuple(c for c in plain if self._guards(c, letters)))
            elif running.isdisjoint(rule.condition.free):
                yield rule

    def _guards(self, condition: Term, letters: set[Symbol]) -> bool:
        names = free_symbols(condition)
        others = (name for name in names if name not in letters)
        return (
            not is_op(condition, "=")
            and not letters.isdisjoint(names)
            and not any(name in self.ranges.indices and len(letters) < 2 for name in others)
        )

    def _quantified(self, condition: Term) -> Rule:
        if condition.operations.isdisjoint(("call", "index")):
            return Rule(condition)
        names = [name for name in condition.free if name not in self.ranges.sizes]
        indices = tuple(name for name in names if next(slots(name, condition), None))
        calls = [node for node in condition.walk() if isinstance(node, Call)]
        given = free_symbols(*(argument for call in calls for argument in call.arguments))
        bound = {node.variable for node in walk(*self.terms) if isinstance(node, Bind)}
        families = {node.args[0] for node in condition.walk() if is_op(node, "index")}
        running = (RUNNING | (bound - self.ranges.used.keys() - {*indices})) - families
        return Rule(condition, indices, tuple(n for n in names if n in given and n in running))


def _bounds(rule: Rule) -> Iterator[Bound]:
    match rule.condition:
        case _ if rule.arguments:
            return
        case Apply("in", (name, members)) if is_name(name):
            yield Bound(name, "in", members, rule)
        case Apply(op, (left, right)) if op in MIRRORED and op != "=":
            for side, relation, other in ((left, op, right), (right, MIRRORED[op], left)):
                match side:
                    case _ if is_name(side):
                        yield Bound(side, relation, other, rule)
                    case Apply("abs", (name,)) if is_name(name) and relation in ("<", "<="):
                        yield Bound(name, relation, other, rule)
                        yield Bound(name, MIRRORED[relation], -other, rule)
