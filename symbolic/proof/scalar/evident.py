"""Conditions that hold by their shape alone: sums and products of positive things are positive.

Most domain conditions are of this kind, and it takes no normal form to see them.
"""

from symbolic.terms import TWO, ZERO, Apply, Number, Scope, Term, operands


def positives(scope: Scope) -> set[Term]:
    """The terms that are assumed positive in so many words."""
    found = set()
    for fact in scope.facts():
        match fact:
            case Apply(">", (high, low)) | Apply("<", (low, high)):
                found.update([high] if isinstance(low, Number) else [])
                found.update([high - low] if low != ZERO else [])
            case Apply("in", (term, Apply("naturals" | "positives"))):
                found.add(term)
    return found


def is_evident(condition: Term, positive: set[Term]) -> bool:
    match operands(condition, "or")[0]:
        case Apply(">" | ">=" | "!=", (term, end)) if end == ZERO:
            return _is_positive(term, positive)
    return False


def _is_positive(term: Term, positive: set[Term]) -> bool:
    match term:
        case Number(value):
            return value > 0
        case Apply("pi" | "e" | "exp" | "cosh"):
            return True
        case Apply("add", args) if term not in positive:
            rest = [arg for arg in args if not _is_square(arg)]
            return bool(rest) and all(_is_positive(arg, positive) for arg in rest)
        case Apply("mul" | "div" | "sqrt" | "gamma" | "factorial", args):
            return all(_is_positive(arg, positive) for arg in args)
        case Apply("pow", (base, _)):
            return _is_positive(base, positive)
    return term in positive


def _is_square(term: Term) -> bool:
    return isinstance(term, Apply) and term.op == "pow" and term.args[1] == TWO
