"""An optimisation problem as terms, with a multiplier for each constraint.

The sign convention: a constraint is g = 0 or g <= 0, and the Lagrangian is f + λg for a minimum and
f - λg for a maximum. So the multiplier of an inequality is never negative.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from symbolic.derive.inputs import Formula, Formulas, read, several
from symbolic.notation import latex
from symbolic.terms import (
    ZERO,
    Apply,
    Bind,
    Call,
    ChalkproofError,
    LimitError,
    Number,
    Scope,
    Shapes,
    Symbol,
    Term,
    add,
    apply,
    free_symbols,
    fresh,
    has,
    is_name,
    is_op,
    limits,
    occurs,
    signed,
    stem,
    substitute,
    walk,
)
from symbolic.terms.domains import bounds
from symbolic.terms.laws import written_out
from symbolic.terms.operations import MATRIX_OPERATIONS, MIRRORED
from symbolic.terms.sorts.declarations import Declarations

_LETTERS = [rf"\{word}" for word in ("lambda", "mu", "nu", "eta", "xi", "gamma", "kappa", "omega")]

_ENERGIES = (Symbol("E"), Symbol(r"\epsilon"), Symbol(r"\varepsilon"))  # priced by a physicist's β


class Constraint(NamedTuple):
    condition: Apply  # an equation or a weak inequality
    multiplier: Term
    ranges: tuple[Term, ...] = ()  # of its free indices, as in "for k = 1, ..., m"

    @property
    def is_equation(self) -> bool:
        return self.condition.op == "="

    @property
    def sides(self) -> tuple[Term, Term]:
        """The smaller side first."""
        left, right = self.condition.args
        return (right, left) if self.condition.op == ">=" else (left, right)

    def between(self, left: Term, right: Term) -> Constraint:
        return self._replace(condition=self.condition.rebuilt((left, right)))

    @property
    def gap(self) -> Term:
        return difference(*self.sides)


class Problem(NamedTuple):
    sense: int  # 1 to minimise, -1 to maximise
    objective: Term
    unknowns: tuple[Term, ...]
    constraints: tuple[Constraint, ...]
    region: tuple[Term, ...]  # the other conditions on the unknowns, such as x > 0
    scope: Scope  # what is known of the parameters, and the shapes

    @property
    def goal(self) -> str:
        return "minimum" if self.sense > 0 else "maximum"

    @property
    def curved(self) -> str:
        return "convex" if self.sense > 0 else "concave"

    @property
    def conditions(self) -> tuple[Term, ...]:
        return (*(constraint.condition for constraint in self.constraints), *self.region)

    @property
    def terms(self) -> list[Term]:
        """Everything in it, for choosing letters that are not taken."""
        multipliers = (constraint.multiplier for constraint in self.constraints)
        return [self.objective, *self.conditions, *multipliers, *self.scope.assumptions]

    def lagrangian(self, parts: Sequence[Term] | None = None) -> Term:
        """With `parts` in place of each multiplier times its constraint, if they are given."""
        if parts is None:
            parts = [c.multiplier * c.gap for c in self.constraints]
        return add(self.objective, *(signed(self.sense, part) for part in parts))

    def rewritten(self, change: Callable[[Term], Term]) -> Problem:
        """With the objective and each side of each constraint in another form."""
        constraints = (c.between(*map(change, c.condition.args)) for c in self.constraints)
        return self._replace(objective=change(self.objective), constraints=tuple(constraints))

    def involves(self, term: Term) -> bool:
        return _involves(term, self.unknowns)


def active_sets(constraints: Sequence[Constraint]) -> Iterator[tuple[Constraint, ...]]:
    """The equations, with each choice of inequalities to hold with equality, the fewest first."""
    loose = [constraint for constraint in constraints if not constraint.is_equation]
    if len(loose) > limits.INEQUALITIES:
        raise LimitError(f"there are more than {limits.INEQUALITIES} inequality constraints")
    for size in range(len(loose) + 1):
        for tight in combinations(loose, size):
            yield tuple(c for c in constraints if c.is_equation or c in tight)


def difference(left: Term, right: Term) -> Term:
    return left if right == ZERO else -right if left == ZERO else left - right


def is_numbered(name: Term) -> bool:
    """Is it one number, such as x or x_1, rather than x_i or p(x)?"""
    return is_name(name) and not any(free_symbols(index) for index in name.args[1:])


def posed(
    sense: int,
    objective: Formula,
    over: Formulas,
    subject_to: Formulas,
    assume: Formulas,
    let: Formulas,
    multipliers: Formulas,
) -> Problem:
    groups = [[objective], several(over), several(subject_to), several(multipliers)]
    read_terms, scope = read([formula for group in groups for formula in group], assume, let)
    apart = _namesakes(read_terms, read_terms[1:][: len(groups[1])], scope)
    terms = (_plain(written_out(scope.unfold(term)), apart) for term in read_terms)
    (function,), names, stated, chosen = ([next(terms) for _ in group] for group in groups)
    unknowns = tuple(dict.fromkeys(names))
    assumed = [_plain(scope.unfold(assumption), apart) for assumption in scope.assumptions]
    _check(function, unknowns, stated)
    assumed += _implied_shapes(function, stated, assumed)
    found, region, known = _sorted([*stated, *assumed], unknowns)
    if len(chosen) > len(found):
        raise ChalkproofError(f"{len(chosen)} multipliers are named for {len(found)} constraints")
    taken = [function, *stated, *assumed]
    for name in chosen:
        if not is_name(name) or any(occurs(name, term) for term in taken):
            raise ChalkproofError(f"a multiplier needs a new name, which {latex(name)} is not")
        taken.append(name)
    scope = Scope(tuple(dict.fromkeys([*known, *_sizes(taken)])))
    chosen = _multipliers(list(found), chosen, taken, Shapes(scope))
    constraints = map(Constraint, found, chosen, found.values())
    return Problem(sense, function, unknowns, (*constraints,), (*dict.fromkeys(region),), scope)


def _sorted(
    statements: list[Term], unknowns: Sequence[Term]
) -> tuple[dict[Apply, tuple[Term, ...]], list[Term], list[Term]]:
    """The constraints, with their indices' ranges; the region; and what is known of the rest."""
    constraints, region, known = dict[Apply, tuple[Term, ...]](), list[Term](), list[Term]()
    for statement in statements:
        ranges = tuple(part for part in bounds(statement) if not _involves(part, unknowns))
        known += ranges
        for part in (part for part in bounds(statement) if part not in ranges):
            if is_op(part, "=", "<=", ">="):
                constraints |= dict.fromkeys(_instances(part, unknowns), ranges)
            elif is_op(part, "in") and _is_shape(part.args[1]):
                known.append(part)
            else:
                region += _instances(part, unknowns)
    return constraints, region, known


def _namesakes(terms: list[Term], unknowns: list[Term], scope: Scope) -> dict[Term, Term]:
    """A letter of its own for each x_0 that is a given point, not an entry of the unknown x."""
    is_scalar = Shapes(scope).is_scalar
    has_vectors = has(MATRIX_OPERATIONS, *terms) or not all(map(is_scalar, unknowns))
    entries = (n for n in walk(*terms) if n.args and is_numbered(n))
    return {
        entry: Symbol(latex(entry))
        for entry in entries
        if stem(entry) in unknowns and not (has_vectors and is_scalar(entry))
    }


def _plain(term: Term, apart: dict[Term, Term]) -> Term:
    """Here p(x) is a function to be chosen, not the density of some given variable."""
    term = apart.get(term) or term.map(lambda part: _plain(part, apart))
    return Call(Symbol("p"), term.args) if is_op(term, "density") else term


def _implied_shapes(function: Term, stated: list[Term], assumed: list[Term]) -> list[Term]:
    """The sizes of vectors and matrices that only the notation declares."""
    if not has(MATRIX_OPERATIONS, function, *stated):
        return []
    return Declarations(
        [[term] for term in (function, *stated)], [*Scope(tuple(assumed)).facts()]
    ).facts


def _is_shape(term: Term) -> bool:
    return is_op(term, "arrays") and term.args[0] == apply("reals")


def _involves(term: Term, unknowns: Sequence[Term]) -> bool:
    stems = {stem(name) for name in unknowns}
    whole = {stem(name) for name in unknowns if isinstance(name, Symbol) or not is_numbered(name)}
    return any(
        node in unknowns or node in whole or (stem(node) in stems and not is_numbered(node))
        for node in term.walk()
    )


def _check(function: Term, unknowns: Sequence[Term], stated: Sequence[Term]) -> None:
    if not unknowns:
        raise ChalkproofError("name at least one unknown to optimise over")
    for name in unknowns:
        if not (is_name(name) or isinstance(name, Call)):
            raise ChalkproofError(f"an unknown is a name such as x, p_i or p(x), not {latex(name)}")
        if not any(_involves(term, [name]) for term in (function, *stated)):
            raise ChalkproofError(f"the unknown {latex(name)} appears nowhere in the problem")
    if isinstance(function, Apply) and function.op in (*MIRRORED, "and"):
        raise ChalkproofError(f"the objective is an expression, not the relation {latex(function)}")
    for part in (part for statement in stated for part in bounds(statement)):
        if not (isinstance(part, Apply) and part.op in (*MIRRORED, "in", "or", "not")):
            raise ChalkproofError(f"a constraint is an equation or inequality, not {latex(part)}")


def _instances(condition: Term, unknowns: Sequence[Term]) -> Iterator[Apply]:
    """With unknowns p_1 and p_2, a condition on p_i is one on each."""
    assert isinstance(condition, Apply)
    free = free_symbols(condition)
    for node in condition.walk():
        if is_name(node) and len(node.args) == 2 and node.args[1] in free:
            entries = [u for u in unknowns if is_numbered(u) and u.args[:1] == node.args[:1]]
            for entry in entries:
                instance = substitute(condition, {node.args[1]: entry.args[1]})
                yield from _instances(instance, unknowns)
            if entries:
                return
    yield condition


def free_indices(condition: Term) -> list[Term]:
    """The letters for all of whose values a condition holds: the k of f_k = c_k."""
    entries = (node for node in condition.walk() if is_name(node))
    subscripts = {index for entry in entries for index in entry.args[1:]}
    return [symbol for symbol in free_symbols(condition) if symbol in subscripts]


def _multipliers(
    conditions: list[Apply], chosen: list[Term], taken: list[Term], shapes: Shapes
) -> list[Term]:
    """The names chosen, then a letter each; like constraints share a letter, numbered, if many."""
    is_thermal = len(conditions) == 2 and any(stem(n) in _ENERGIES for n in conditions[1].walk())
    preferred = [r"\alpha", r"\beta"][len(chosen) :] * is_thermal + _LETTERS
    names = dict(enumerate(chosen))

    def new_letter() -> Term:
        return fresh([*taken, *names.values()], preferred)

    for kind, few in ((("=",), 2), (("<=", ">="), 1)):
        places = [i for i, c in enumerate(conditions) if c.op in kind and i not in names]
        plain = [i for i in places if not free_indices(conditions[i])]
        plain = [i for i in plain if all(map(shapes.is_scalar, conditions[i].args))]
        if len(plain) > few:
            letter = new_letter()
            names |= {place: apply("index", letter, n) for n, place in enumerate(plain, 1)}
        for place in places:
            names[place] = names.get(place) or new_letter()
    for place, condition in enumerate(conditions):
        if (indices := free_indices(condition)) and not free_indices(names[place]):
            names[place] = apply("index", stem(names[place]), *indices)
    return [names[place] for place in range(len(conditions))]


def _sizes(terms: Sequence[Term]) -> Iterator[Term]:
    """A sum from 1 to n has at least one term."""
    for node in walk(*terms):
        match node:
            case Bind("sum" | "product", _, _, (Number(1), Symbol() as size)):
                yield apply("in", size, apply("naturals"))
