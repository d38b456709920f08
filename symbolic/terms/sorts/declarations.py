"""The declarations of vectors and matrices that some formulas imply and their author left out."""

from collections.abc import Sequence

from symbolic.terms.names import bottom_up, free_symbols, fresh, is_name, stem, substitute
from symbolic.terms.operations import MATRIX_OPERATIONS
from symbolic.terms.queries import has, op_of, walk
from symbolic.terms.shapes import declares_an_array
from symbolic.terms.sorts.arrays import Arrays, inverted_capitals
from symbolic.terms.sorts.sizes import declared_sizes, is_unnamed
from symbolic.terms.spelling import is_bold, is_capital, spelling
from symbolic.terms.term import Symbol, Term, apply

SIGNS_OF_ARRAYS = MATRIX_OPERATIONS | {"arrays", "succ", "succeq"}


def may_have_arrays(terms: Sequence[Term]) -> bool:
    """A quick test, which most claims fail."""
    if has(SIGNS_OF_ARRAYS, *terms):
        return True
    names = free_symbols(*terms)
    if any(is_bold(name) or name.name == "multivariate_normal" for name in names):
        return True
    if any(map(is_capital, names)) and inverted_capitals(*terms):
        return True
    entries = walk(*(term for term in terms if "index" in term.operations))
    return any(op_of(node) == "index" and not is_name(node) for node in entries)


class Declarations:
    r"""`facts` declares each array in some equations that the `stated` facts do not.

    Sizes that nothing names get fresh letters, or else are all `size`.

    >>> from symbolic.notation import latex, parse
    >>> print(*map(latex, Declarations([[parse("x^T A x")]], []).facts), sep=", ")
    x \in \mathbb{R}^{n}, A \in \mathbb{R}^{n \times n}
    """

    def __init__(
        self, equations: Sequence[Sequence[Term]], stated: Sequence[Term], size: Term | None = None
    ) -> None:
        sides = [side for sides in equations for side in sides]
        sized = declared_sizes(stated)
        conditions = [fact for fact in stated if not declares_an_array(fact)]
        numbers = {fact.args[0] for fact in conditions if op_of(fact) == "in"}
        likely = (name for name in inverted_capitals(*sides) if name not in numbers)
        every = [*equations, *([condition] for condition in conditions)]
        arrays = Arrays(every, None, dict.fromkeys(likely, ()) | sized, numbers)
        found = [fact for fact in arrays.assumptions() if not sized.get(stem(fact.args[0]))]
        letters: dict[Term, Term] = {}
        for unnamed in filter(is_unnamed, free_symbols(*found)):
            letters[unnamed] = size or fresh([*sides, *stated, *letters.values()], "nmkdpq")
        self.facts = [substitute(fact, letters) for fact in found]
        if size and letters and size.free:
            self.facts.append(apply("in", size, apply("naturals")))
        self.namesakes = arrays.namesakes & arrays.names

    def told_apart(self, term: Term) -> Term:
        """The term with the x_0 of x - x_0 in a family of its own, which prints the same."""

        def renamed(node: Term) -> Term:
            if op_of(node) != "index" or node.args[0] not in self.namesakes:
                return node
            return node.rebuilt((Symbol(rf"{spelling(node)}_{{\cdot}}"), *node.args[1:]))

        return bottom_up(term, renamed)
