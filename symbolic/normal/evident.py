"""Conditions that hold by their shape alone: sums and products of positive things are positive.

Most domain conditions are of this kind, and it takes no normal form to see them.
"""

from symbolic.terms import Apply, Number, Scope, Term, minus
from symbolic.terms.domains import bounds


class Evident:
    def __init__(self, scope: Scope) -> None:
        self.stated = {bound for fact in scope.assumptions for bound in bounds(fact)}
        self.positive: set[Term] = set()
        self.nonnegative: set[Term] = set()
        for fact in self.stated:
            match fact:
                case Apply(">" | ">=" as op, (high, low)) | Apply("<" | "<=" as op, (low, high)):
                    (self.nonnegative if "=" in op else self.positive).add(high + minus(low))
                    if isinstance(low, Number) and low.value:
                        self.positive.add(high)

    def holds(self, condition: Term) -> bool:
        match condition:
            case Apply("or", parts):
                return any(map(self.holds, parts))
            case Apply("and", parts):
                return all(map(self.holds, parts))
            case Apply(">" | "!=", (term, Number(0))) if self._is_positive(term):
                return True
            case Apply(">=", (term, Number(0))) if self._is_nonnegative(term):
                return True
        return condition in self.stated

    def _is_positive(self, term: Term) -> bool:
        if term in self.positive:
            return True
        match term:
            case Number(value):
                return value > 0
            case Apply("pi" | "e" | "exp" | "cosh"):
                return True
            case Apply("add", args):
                return any(map(self._is_positive, args)) and all(map(self._is_nonnegative, args))
            case Apply("mul" | "div" | "sqrt" | "gamma", args):
                return all(map(self._is_positive, args))
            case Apply("pow", (base, _)):
                return self._is_positive(base)
            case Apply("factorial", (count,)):
                return self._is_nonnegative(count)
        return False

    def _is_nonnegative(self, term: Term) -> bool:
        if term in self.nonnegative or self._is_positive(term):
            return True
        match term:
            case Number() | Apply("sqrt") | Apply("pow", (_, Number(2))):
                return True
            case Apply("add" | "mul" | "div", args):
                return all(map(self._is_nonnegative, args))
        return False
