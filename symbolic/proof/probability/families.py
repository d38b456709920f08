"""Which members of a family an assumption on X_i speaks of.

Its index runs over the whole family unless something narrows it: "i = 1, ..., n" and "i ≠ j" leave
it running, and rule out only X_0 or the pair (X_1, Y_1); with "i > 3" it is one fixed member.
"""

from collections.abc import Sequence, Set

from symbolic.normal import Facts
from symbolic.terms import (
    Apply,
    Number,
    Scope,
    Symbol,
    Term,
    apply,
    free_symbols,
    has_chance,
    is_op,
    matched,
    stem,
    substitute,
    walk,
)


class Families:
    def __init__(self, scope: Scope, sizes: Set[Term]) -> None:
        """The `sizes` are the limits of sums, which do not run."""
        plain = [fact for fact in scope.facts() if "index" not in fact.operations]
        entries = (node for node in walk(*scope.assumptions) if is_op(node, "index"))
        indices = {i for entry in entries for i in entry.args[1:] if isinstance(i, Symbol)}
        self.guards = [fact for fact in plain if not indices.isdisjoint(free_symbols(fact))]
        narrowing = (guard for guard in self.guards if not _is_wide(guard))
        self.running = indices - {*sizes, *free_symbols(*narrowing)}
        self.facts = Facts(Scope(tuple(fact for fact in plain if not has_chance(fact))))

    def instance(self, patterns: Sequence[Term], parts: Sequence[Term]) -> dict[Term, Term] | None:
        """The running indices at which the patterns are the parts, if the guards allow them.

        Members of one family that are spelt differently must already be known to differ.
        """
        values = matched(apply("tuple", *patterns), apply("tuple", *parts), self.running)
        if values is None:
            return None
        guards = (substitute(guard, values) for guard in self.guards)
        changed = (guard for guard in guards if guard not in self.guards)
        return values if all(self._allows(guard, parts) for guard in changed) else None

    def _allows(self, guard: Term, parts: Sequence[Term]) -> bool:
        if not is_op(guard, "!="):
            return not self.facts.follows(apply("not", guard))
        families = (node.args[0] for node in walk(*parts) if is_op(node, "index"))
        members = ({apply("index", family, i) for i in guard.args} for family in families)
        are_apart = any(len(pair) == 2 and pair <= {*walk(*parts)} for pair in members)
        return are_apart or self.facts.follows(guard)


def may_coincide(a: Term, b: Term) -> bool:
    """Are they two members of one family whose indices may or may not be equal?"""
    are_numbered = all(isinstance(i, Number) for i in (*a.args[1:], *b.args[1:]))
    return a != b and stem(a) == stem(b) and len(a.args) == len(b.args) and not are_numbered


def _is_wide(guard: Term) -> bool:
    match guard:
        case (
            Apply("!=", (Symbol(), Symbol()))
            | Apply("in", (_, Apply("naturals" | "naturals0" | "integers")))
            | Apply("in", (_, Apply("range", (Number(0 | 1), Symbol()))))
            | Apply("<=", (Number(0 | 1), Symbol()) | (Symbol(), Symbol("n" | "N")))
        ):
            return True
    return False
