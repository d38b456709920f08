"""What a student names on the way, as in y = x^2, f(x) = 2x or P(A) = 0.3.

These are no definitions, since y = x^2 may also be an equation to solve. They are put in only
where a later line needs them.
"""

from symbolic.terms import (
    Apply,
    Call,
    Definition,
    Scope,
    Symbol,
    Term,
    apply,
    free_symbols,
    has,
    has_binder,
    is_name,
    occurs,
    op_of,
    stem,
)
from symbolic.terms.operations import CHANCE


class Names:
    def __init__(self) -> None:
        self.all = Scope()
        self.formulas = Scope()  # without mere values such as x = 3
        self.functions = Scope()
        self.chances: dict[Term, Term] = {}
        self.primes: dict[Term, Term] = {}  # after y = x^2, y' is dy/dx

    def add(self, head: Term, body: Term) -> None:
        if gives_chance(head, body):
            self.chances[head] = body
        is_single = not occurs(stem(head), body) and not has(["plus_minus"], body)
        if not (is_single and (is_name(head) or isinstance(head, Call))):
            return
        definition, letters = Definition(head, body), free_symbols(body)
        self.all = self.all.defining(definition)
        if letters:
            self.formulas = self.formulas.defining(definition)
        if is_function(head):
            self.functions = self.functions.defining(definition)
        if isinstance(head, Symbol) and len(letters) == 1:
            for order in (1, 2):
                derivative = apply("derivative", head, *letters, order)
                self.primes[Symbol(head.name + "'" * order)] = derivative

    def are_subject_of(self, sides: list[Term]) -> bool:
        """After y = x^2 or f(x) = x^2, a line on dy/dx or f(3) is a claim and no equation."""
        derivatives = [side for side in sides if op_of(side) == "derivative"]
        return any(self.all.unfold(derivative) != derivative for derivative in derivatives) or any(
            self.functions.unfold(left) != left for left in sides[:1]
        )


def only_names(left: Term, right: Term) -> bool:
    """Is the left side only a name for the right? So is s^2, whose one letter cannot cancel."""
    letters = [node for node in left.walk() if isinstance(node, Symbol)]
    is_apart = len(letters) == 1 and not occurs(letters[0], right)
    is_plain = not has_binder(left) and not has(["derivative"], left)
    return is_label(left) or gives_chance(left, right) or (is_apart and is_plain)


def is_label(term: Term) -> bool:
    """Is it like y, f(x), f'(x), dy/dx or E[X]?"""
    match term:
        case Apply("derivative", (body, *_)):
            return is_label(body)
        case Apply("expectation" | "variance" | "probability" | "entropy" | "density", args):
            return all(is_name(arg) or op_of(arg) in ("=", "given") for arg in args)
    return isinstance(term, Call) or is_name(term)


def is_function(head: Term) -> bool:
    return isinstance(head, Call) and all(map(is_name, head.arguments))


def gives_chance(quantity: Term, value: Term) -> bool:
    return op_of(quantity) in CHANCE and not free_symbols(value)
