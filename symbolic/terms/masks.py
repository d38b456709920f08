"""Hiding parts of a term behind dummy symbols, so that algebra leaves them whole."""

from collections.abc import Callable

from symbolic.terms.names import replaced
from symbolic.terms.queries import walk
from symbolic.terms.term import Dummy, Term


def is_dummy(term: Term, role: str) -> bool:
    return isinstance(term, Dummy) and term.role == role


class Mask:
    """Gives each hidden part a dummy of one `role`, and puts the parts back.

    Pass as `avoid` the terms that may hold dummies of the same role from another mask.

    >>> from symbolic.terms import Symbol, is_op, log
    >>> x, mask = Symbol("x"), Mask("log")
    >>> hidden = mask.hide(log(x) * log(x), lambda part: is_op(part, "log"))
    >>> hidden.args, mask.restore(hidden) == log(x) * log(x)
    ((Dummy('log', 0), Dummy('log', 0)), True)
    """

    def __init__(self, role: str, *avoid: Term) -> None:
        self.role = role
        self.dummies: dict[Term, Dummy] = {}  # for each part
        self.parts: dict[Term, Term] = {}  # for each dummy
        taken = (n.count for n in walk(*avoid) if isinstance(n, Dummy) and n.role == role)
        self._first = max(taken, default=-1) + 1

    def dummy(self, part: Term) -> Dummy:
        """The dummy that stands for `part`. Equal parts share one."""
        if part not in self.dummies:
            dummy = self.dummies[part] = Dummy(self.role, self._first + len(self.parts))
            self.parts[dummy] = part
        return self.dummies[part]

    def hide(self, term: Term, is_hidden: Callable[[Term], bool]) -> Term:
        """`term` with a dummy for each outermost part that `is_hidden`."""
        if is_hidden(term):
            return self.dummy(term)
        return term.map(lambda arg: self.hide(arg, is_hidden))

    def restore(self, term: Term) -> Term:
        """`term` with the parts back. One that was hidden under a binder is bound again."""
        return replaced(term, self.parts)
