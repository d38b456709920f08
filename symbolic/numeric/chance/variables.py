"""Which names in a claim are random, and which variable a small letter in p(x | y) is a value of.

Capitals inside E, Var, P and H are random, as is anything said to have a law or to be independent.
"""

import re
from collections.abc import Iterator, Sequence

from symbolic.numeric.draws.ranges import summands
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Call,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    free_symbols,
    is_name,
    is_op,
    operands,
    stem,
    walk,
)
from symbolic.terms.operations import MOMENTS

_DRESS = re.compile(r"\\(?:math(?:bf|rm|it|sf)|boldsymbol|bar|overline|tilde|vec)\{|\\")
_NOISE = ("epsilon", "varepsilon", "hat{", "widehat{")
_ERROR = Symbol("e")
SET_OPERATIONS = ("union", "intersection", "complement", "difference")


def parts(node: Term) -> tuple[list[Term], list[Term], Term | None]:
    """The operands of E, p, H and their kin: its own, those given, and the distribution named."""
    args = node.arguments if isinstance(node, Call) else node.args
    own = [arg for arg in args if not is_op(arg, "given", "under")]
    given = [x for arg in args if is_op(arg, "given") for x in members(*arg.args)]
    return own, given, next((arg.args[0] for arg in args if is_op(arg, "under")), None)


def members(*terms: Term) -> list[Term]:
    return [member for term in terms for member in operands(term, "tuple")]


class Variables:
    """The random names in some terms, by their stems."""

    def __init__(self, terms: Sequence[Term], scope: Scope) -> None:
        self.scope, self.shapes = scope, Shapes(scope)
        nodes = [n for n in walk(*scope.assumptions, *terms) if n.args]
        said = {stem(f.args[0]): f.args[1] for f in scope.facts("sim") if is_op(f.args[1], "law")}
        self.laws = {name for name, law in said.items() if law.args[0] != Symbol("unknown")}
        ends = [end for node in nodes if isinstance(node, Bind) for end in node.limits]
        constant: set[Term] = {size for end in ends for size in summands(end)}
        constant -= {node.args[0] for node in nodes if is_op(node, *MOMENTS)}  # the N of E[N]
        constant |= {stem(node) for node in nodes if isinstance(node, Call)}
        constant |= {index for node in nodes if is_op(node, "index") for index in node.args[1:]}
        constant |= {stem(x) for x, shape in self.shapes.declared.items() if shape[1] != ONE}
        inside: dict[Symbol, None] = {}
        self.random: dict[Term, None] = dict.fromkeys(said)
        self.events: set[Term] = set()
        for node in nodes:
            if is_op(node, *MOMENTS, "probability", "entropy", "information", "independent"):
                own, given, _ = parts(node)
                inside |= free_symbols(*given, *own)
                self._note_plain(node, members(*given, *own))
        likely = [name for name in inside if name not in constant and _looks_random(name)]
        if not likely and not self.random:
            likely = [n for n in inside if n not in constant and _plain(n)[0] in "xyzuvws"]
            likely = [n for n in likely if not _plain(n)[1:2].isalpha()]
        self.random |= dict.fromkeys(likely)
        self.events -= {x for n in nodes if is_op(n, *MOMENTS) for x in free_symbols(*parts(n)[0])}
        written = (x for n in nodes if is_op(n, "density") for xs in parts(n)[1::-1] for x in xs)
        self.valued = dict.fromkeys(stem(x) for x in members(*written) if is_name(x))
        for node in nodes:
            if is_op(node, "=") and all(map(is_name, node.args)):
                variable, letter = map(stem, node.args)
                if variable in self.random and self.of(letter) == variable != letter:
                    self.valued[letter] = None

    def _note_plain(self, node: Term, operands: list[Term]) -> None:
        """A name on its own in P(A), H(x) or x ⊥ y can only be random."""
        if is_op(node, *MOMENTS):
            own, operands, _ = parts(node)
            # An e_i on its own is an error term: nobody takes the mean of a unit vector.
            self.random |= {stem(x): None for x in own if is_name(x) and stem(x) == _ERROR != x}
        for operand in operands:
            if is_op(operand, *SET_OPERATIONS, "and", "or", "not"):
                self._note_plain(Apply("probability"), list(operand.args))
            elif is_name(operand) and (not is_op(node, *MOMENTS) or _looks_random(stem(operand))):
                self.random[stem(operand)] = None
                if is_op(node, "probability"):
                    self.events.add(stem(operand))

    def of(self, letter: Term) -> Term:
        """The variable of which `letter` is a value: X for x and x'."""
        if not isinstance(letter, Symbol):
            raise UnsupportedError("an argument of a density is not the name of a variable")
        if letter in self.random:
            return letter
        bare = Symbol(letter.name.rstrip("'"))
        capital = Symbol(bare.name.upper())
        if bare in self.random:
            return bare
        return capital if capital in self.random else Symbol(f"[{bare.name}]")

    def variable(self, name: Term) -> Term:
        """The same for a name with subscripts."""
        variable = self.of(stem(name))
        return name.rebuilt((variable, *name.args[1:])) if name.args else variable

    def is_random(self, term: Term) -> bool:
        return any(node in self.random for node in self.names_in(term))

    def names_in(self, term: Term) -> Iterator[Term]:
        """The nodes that no expectation has averaged out: E[X | Y] leaves Y."""
        yield term
        inner: Sequence[Term] = term.args
        if is_op(term, "entropy", "information", "kl"):
            inner = ()
        elif is_op(term, *MOMENTS, "probability"):
            inner = [given for given in parts(term)[1] if not self.is_event(given)]
        for arg in inner:
            yield from self.names_in(arg)

    def is_event(self, term: Term) -> bool:
        conditions = ("=", "!=", "<", "<=", ">", ">=", "in", "and", "or", "not")
        return is_op(term, *conditions, *SET_OPERATIONS) or stem(term) in self.events


def _plain(name: Term) -> str:
    return _DRESS.sub("", name.name) if isinstance(name, Symbol) else ""


def _looks_random(name: Term) -> bool:
    return _plain(name)[:1].isupper() or _plain(name).startswith(_NOISE)
