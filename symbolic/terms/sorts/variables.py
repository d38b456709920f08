"""The random variables of a claim, and the one that a small letter in p(x | y) is a value of."""

from collections.abc import Iterator, Sequence

from symbolic.terms.chance import ANY_LAW, SET_OPERATIONS, declares_a_constant, members, parts
from symbolic.terms.errors import UnsupportedError
from symbolic.terms.names import is_name, stem
from symbolic.terms.operations import MOMENTS
from symbolic.terms.queries import walk
from symbolic.terms.scope import Scope
from symbolic.terms.shapes import Shapes
from symbolic.terms.sorts.randomness import Randomness
from symbolic.terms.term import Symbol, Term, is_op


class Variables:
    """The random names in some terms, by their stems."""

    def __init__(self, terms: Sequence[Term], scope: Scope) -> None:
        randomness = Randomness(terms, scope)
        self.random, self.events = randomness.random, randomness.events
        self.scope = scope.without(declares_a_constant)
        self.shapes = Shapes(scope)
        laws = (fact.args for fact in self.scope.facts("sim") if is_op(fact.args[1], "law"))
        self.laws = {stem(name) for name, law in laws if law != ANY_LAW} & self.random.keys()
        nodes = list(walk(*scope.assumptions, *terms))
        written = (x for n in nodes if is_op(n, "density") for xs in parts(n)[1::-1] for x in xs)
        self.valued = dict.fromkeys(stem(x) for x in members(*written) if is_name(x))
        for node in nodes:
            if is_op(node, "=") and all(map(is_name, node.args)):
                variable, letter = map(stem, node.args)
                if variable in self.random and self.of(letter) == variable != letter:
                    self.valued[letter] = None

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
