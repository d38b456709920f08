"""How a claim was read and how it was proved, in words."""

from collections.abc import Iterable, Iterator, Sequence

from symbolic.notation import latex
from symbolic.terms import ONE, Call, Claim, Shapes, Term, free_symbols, has, op_of, stem, walk
from symbolic.terms.complex import COMPLEX_OPERATIONS, rectangular
from symbolic.terms.operations import CHANCE
from symbolic.terms.sorts.ranges import Ranges
from symbolic.terms.sorts.variables import Variables

_WHOLE = ("integers", "naturals", "naturals0", "range")


def reading_of(links: Sequence[Claim], meanings: Sequence[str]) -> list[str]:
    r"""Each link with its definitions put in, the usual meanings taken, and each name's sort.

    >>> from symbolic import verify
    >>> print(*verify(r"\|a x\| = |a| \|x\|").reading, sep="\n")
    \lVert a x \rVert = |a| \lVert x \rVert
    a is a real number
    x is a vector of size n
    """
    parts = [part for link in links for part in _real_parts(link)]
    sorts = dict(pair for part in reversed(parts) for pair in _sorts(part))
    names = (f"{latex(name)} is {sort}" for name, sort in sorts.items())
    return [*(latex(part.condition) for part in parts), *meanings, *names]


def argument_of(steps: Iterable[tuple[Term, str]], premises: Sequence[Term]) -> list[str]:
    r"""One line for each step with its reason, and one for each premise.

    >>> from symbolic import verify
    >>> print(*verify("|x| = x", assume="x > 1").argument, sep="\n")
    |x| = x  (normal form)
    given that x > 0
    """
    shown = (step for step in steps if op_of(step[0]) != "=" or len({*step[0].args}) > 1)
    lines = dict.fromkeys(f"{latex(statement)}  ({reason})" for statement, reason in shown)
    return [*lines, *(f"given that {latex(premise)}" for premise in premises)]


def _real_parts(link: Claim) -> list[Claim]:
    if not has(COMPLEX_OPERATIONS, link.left, link.right):
        return [link]
    pairs = zip(rectangular(link.left), rectangular(link.right), strict=True)
    return [link._replace(left=left, right=right) for left, right in pairs]


def _sorts(link: Claim) -> Iterator[tuple[Term, str]]:
    sides, facts = (link.left, link.right), list(link.scope.facts())
    arrays = {stem(name): shape for name, shape in Shapes(link.scope).declared.items()}
    variables = Variables(sides, link.scope) if has(CHANCE, *sides) else None
    functions = {stem(node) for node in walk(*sides) if isinstance(node, Call)}
    families = {stem(node) for node in walk(*sides) if op_of(node) == "index"}
    laws = {node.args[0] for node in walk(*sides) if op_of(node) == "law"}
    implied = [] if has(["infinity"], *sides) else Ranges(sides, facts).conditions()
    memberships = (fact.args for fact in (*facts, *implied) if op_of(fact) == "in")
    whole = {name for name, members in memberships if op_of(members) in _WHOLE}
    for name in (name for name in free_symbols(*sides) if name not in laws):
        if name in functions:
            yield name, "a function"
        elif variables and name in variables.events:
            yield name, "an event"
        else:
            kind = "whole" if name in whole else "real"
            if variables:
                kind = "random" if name in variables.random else "constant"
            yield name, _noun(kind, arrays.get(name), name in families)


def _noun(kind: str, shape: tuple[Term, Term] | None, is_family: bool) -> str:
    if shape is None:
        return f"a family of {kind} numbers" if is_family else f"a {kind} number"
    kind, (rows, columns) = "" if kind == "real" else f"{kind} ", shape
    if columns == ONE:
        return f"a {kind}vector of size {latex(rows)}"
    return f"a {kind}matrix of size {latex(rows)} by {latex(columns)}"
