"""The ways to take a chain of claims, each with the sort of every name declared."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from symbolic.terms.arithmetic import rational
from symbolic.terms.chance import as_constant
from symbolic.terms.claim import Claim
from symbolic.terms.errors import ShapeError, UnsupportedError
from symbolic.terms.names import bottom_up, free_symbols, is_name, stem
from symbolic.terms.operations import CHANCE, RELATIONS
from symbolic.terms.queries import has, op_of, walk
from symbolic.terms.scope import Scope
from symbolic.terms.shapes import Shapes, array_of
from symbolic.terms.sorts.conventions import CONVENTIONS
from symbolic.terms.sorts.counts import counts, possible_counts
from symbolic.terms.sorts.declarations import SIGNS_OF_ARRAYS, Declarations, may_have_arrays
from symbolic.terms.sorts.imaginary import ComplexNames, declares_a_complex
from symbolic.terms.sorts.randomness import Randomness
from symbolic.terms.sorts.undefined import undefined
from symbolic.terms.sorts.usual import Certainty, Meaning, Usage, by_meanings, usual_meanings
from symbolic.terms.spelling import is_bold, is_capital, letter_of, spelling
from symbolic.terms.term import ONE, Apply, Call, Number, Symbol, Term, apply

_LIKE_SIDES = RELATIONS - {"in", "succ", "succeq", "sim"}
_SIZE_LETTERS = tuple(map(Symbol, "ndNDpmk"))
_MOST_USUAL = 4  # readings by usual meanings


class Reading(NamedTuple):
    """Unfolded claims as they are taken, and how that departs from the letter of them."""

    claims: Sequence[Claim]
    meanings: tuple[str, ...] = ()  # "γ is Euler's constant"
    certainty: Certainty = Certainty.SURE
    names: tuple[str, ...] = ()  # those that have their usual meanings
    needs: tuple[Term | str, ...] = ()  # what nothing but the claim's truth suggests
    is_remote: bool = False  # it matters only if the claims hold on it


def general(claims: Sequence[Claim]) -> Reading:
    r"""The most general reading that the notation suggests.

    >>> from symbolic.notation import latex, read_claims
    >>> (claim,) = general(read_claims(r"\|A x\| \ge 0")).claims
    >>> [latex(assumption) for assumption in claim.scope.assumptions]
    ['A \\in \\mathbb{R}^{n \\times m}', 'x \\in \\mathbb{R}^{m}']
    """
    complex_names = ComplexNames(_sides(claims), _facts(claims))
    if not _is_complex(claims, complex_names):
        return Reading(with_arrays(claims))
    rest = (claim._replace(scope=claim.scope.without(declares_a_complex)) for claim in claims)
    meanings = [f"{unit.name} is the imaginary unit" for unit in complex_names.units]
    meanings += [f"{spelling(z)} is complex" for z in complex_names.variables]
    return Reading([_mapped(claim, complex_names.of) for claim in rest], tuple(meanings))


def rivals(claims: Sequence[Claim], first: Reading) -> Iterator[Reading]:
    """The other plausible readings: first those that can confirm, then those with `needs`."""
    scope = Scope(tuple(_facts(first.claims)))
    usage = Usage(_sides(claims), Scope(tuple(_facts(claims))), Shapes(scope))
    fitting = usual_meanings(usage)
    for chosen in islice(_choices(fitting), _MOST_USUAL):
        with suppress(ShapeError):
            yield _by_meanings(claims, chosen, fitting, usage)
    for size in _likely_sizes(claims, first):
        meaning = f"the arrays have size {spelling(size) or rational(size)}"
        yield Reading(with_arrays(claims, size), (meaning,), Certainty.LIKELY)
    if whole := counts(usage.terms, scope):
        yield _counting(first, whole)
    if names := undefined(usage):
        yield first._replace(certainty=Certainty.UNSURE, names=tuple(names))
    if has(CHANCE, *usage.terms):
        doubtful = Randomness(usage.terms, scope).doubtful
        if doubtful:
            yield _needing(first.claims, [*map(as_constant, doubtful)])
    if whole := possible_counts(usage.terms, scope):
        yield _remote(first.claims, [apply("in", n, apply("naturals")) for n in whole])
    if not has(SIGNS_OF_ARRAYS, *usage.terms, *_facts(claims)):
        yield from _with_fewer_matrices(claims, usage)
    yield from _with_more_matrices(claims, usage)
    if covariances := _covariances(usage, scope):
        yield _remote(first.claims, [apply("succ", matrix, 0) for matrix in covariances])
    for words, convention in CONVENTIONS.items():
        if (other := [convention(c, usage.shapes) for c in first.claims]) != [*first.claims]:
            yield Reading(other, needs=(words,), is_remote=True)


def _counting(first: Reading, letters: Sequence[Symbol]) -> Reading:
    """They count from 0, unless the author gives a range."""
    bounded = free_symbols(*_facts(first.claims))
    facts = [apply("in", n, apply("integers" if n in bounded else "naturals0")) for n in letters]
    names = tuple(letter.name for letter in letters)
    meanings = (*first.meanings, *(f"{name} is a whole number" for name in names))
    return Reading(_assuming(first.claims, facts), meanings, Certainty.LIKELY, names)


def _covariances(usage: Usage, scope: Scope) -> list[Term]:
    """Each square matrix that is called Σ, unless something is assumed of it."""
    known = free_symbols(*scope.facts("=", "succ", "succeq"))
    square = (name for name, (m, n) in usage.shapes.declared.items() if m == n != ONE)
    return [name for name in square if letter_of(name) == r"\Sigma" and stem(name) not in known]


def _with_more_matrices(claims: Sequence[Claim], usage: Usage) -> Iterator[Reading]:
    """The A of |cA| = c^n |A| may be an n by n matrix."""
    if not has(["abs"], *usage.terms) or usage.shapes.declared:
        return
    barred = free_symbols(*(node for node in usage.nodes if op_of(node) == "abs"))
    capitals = [name for name in barred if is_capital(name) and name not in usage.assumed]
    powers = free_symbols(*(node.args[1] for node in usage.nodes if op_of(node) == "pow"))
    size = next((n for n in _SIZE_LETTERS if n in powers and n not in barred), None)
    if capitals and size and not has(CHANCE, *usage.terms):
        reading = _needing(claims, [array_of(name, size, size) for name in capitals])
        yield reading._replace(claims=[*map(_with_determinants, reading.claims)])


def _with_fewer_matrices(claims: Sequence[Claim], usage: Usage) -> Iterator[Reading]:
    """With no sure sign of a matrix, a bold capital may be a vector, and A^{-1} a number."""
    capitals = [name for name in usage.shapes.declared if usage.shapes.is_matrix(name)]
    if bold := [array_of(name, usage.shapes.of(name)[0]) for name in capitals if is_bold(name)]:
        with suppress(ShapeError):
            _check_fit((reading := _needing(claims, bold)).claims)
            yield reading
    elif capitals and Symbol("I") not in capitals:
        yield _needing(claims, [apply("in", name, apply("reals")) for name in capitals])


def with_arrays(claims: Sequence[Claim], size: Term | None = None) -> Sequence[Claim]:
    """The claims, with a declaration of each vector and matrix that has none.

    Sizes that nothing names get fresh letters, or else are all `size`.
    """
    sides, facts = _sides(claims), _facts(claims)
    if not may_have_arrays([*sides, *facts]):
        return claims
    equations = [(c.left, c.right) if c.relation in _LIKE_SIDES else (c.condition,) for c in claims]
    found = Declarations(equations, facts, size)
    if found.namesakes:
        return with_arrays([_mapped(claim, found.told_apart) for claim in claims], size)
    sized = [claim._replace(scope=claim.scope.assuming(*found.facts)) for claim in claims]
    if found.facts:
        _check_fit(sized)
    return [*map(_with_determinants, sized)] if has(["abs"], *sides, *facts) else sized


def _with_determinants(claim: Claim) -> Claim:
    """Bars round a matrix are its determinant, also where it is 1 by 1."""
    shapes = Shapes(claim.scope)

    def read(node: Term) -> Term:
        with suppress(ShapeError):
            if op_of(node) == "abs" and shapes.is_matrix(node.args[0]):
                return Apply("det", node.args, node.look)
        return node

    return _mapped(claim, lambda term: bottom_up(term, read))


def _check_fit(claims: Sequence[Claim]) -> None:
    """Sizes that we guessed and that do not fit are our failure, and refute nothing."""
    try:
        for claim in (claim for claim in claims if claim.relation not in ("in", "sim")):
            Shapes(claim.scope).common(claim.left, claim.right)
    except ShapeError as error:
        example = r"A \in \mathbb{R}^{m \times n}"
        advice = f"assume the sizes of the vectors and matrices, as in {example}"
        raise ShapeError(f"{error}; {advice}") from None


def _is_complex(claims: Sequence[Claim], names: ComplexNames) -> bool:
    """Only real sides are ordered, so the i of i + 1 > i is real."""
    ordered = [c for c in claims if c.relation not in ("=", "approx")]
    sides = [*_sides(claims), *(apply("floor", side) for side in _sides(ordered))]
    facts = [fact for fact in _facts(claims) if not declares_a_complex(fact)]
    if names.are_handled([*sides, *facts]):
        return True
    if names.variables:
        raise UnsupportedError("this use of complex numbers is not handled")
    return False


def _choices(fitting: Collection[Meaning]) -> Iterator[Sequence[Meaning]]:
    """Sets of meanings, the largest first. Only a likely one is ever left out."""
    firm = [meaning for meaning in fitting if meaning.certainty is not Certainty.LIKELY]
    likely = [meaning for meaning in fitting if meaning.certainty is Certainty.LIKELY]
    for count in range(len(likely), -bool(firm), -1):
        yield from ([*firm, *some] for some in combinations(likely, count))


def _by_meanings(
    claims: Sequence[Claim],
    chosen: Sequence[Meaning],
    names: dict[Meaning, list[str]],
    usage: Usage,
) -> Reading:
    words = (meaning.words.format(name) for meaning in chosen for name in names[meaning])
    certainty = min(meaning.certainty for meaning in chosen)
    if certainty is Certainty.SURE and _describes_a_function(claims):
        certainty = Certainty.LIKELY
    least = (meaning for meaning in chosen if meaning.certainty <= certainty)
    named = tuple(dict.fromkeys(name for meaning in least for name in names[meaning]))
    first = general([_mapped(claim, partial(by_meanings, chosen, usage)) for claim in claims])
    return Reading(first.claims, (*first.meanings, *dict.fromkeys(words)), certainty, named)


def _describes_a_function(claims: Sequence[Claim]) -> bool:
    """Might it be a definition, as σ(x) = tanh x is?"""
    sides = _sides(claims)
    calls = [node for node in walk(*sides) if isinstance(node, Call)]
    return len(calls) == 1 and calls[0] in sides and all(map(is_name, calls[0].arguments))


def _likely_sizes(claims: Sequence[Claim], first: Reading) -> list[Term]:
    """The n of det(cA) = c^n det A, and the 2 of |x|^2 = x_1^2 + x_2^2."""
    sides, used = _sides(claims), free_symbols(*_sides(claims), *_facts(claims))
    shapes = Shapes(Scope(tuple(_facts(first.claims)))).declared
    if used.keys() >= free_symbols(*(size for shape in shapes.values() for size in shape)).keys():
        return []
    entries = (node for node in walk(*sides) if op_of(node) == "index")
    places = [i.value for node in entries for i in node.args[1:] if isinstance(i, Number)]
    letters: list[Term] = [n for n in _SIZE_LETTERS if n in used and n not in shapes]
    return [*letters[:1], *([Number(max(places))] if places and max(places) > 1 else [])]


def _needing(claims: Sequence[Claim], needs: Sequence[Term]) -> Reading:
    return Reading(_assuming(claims, needs), certainty=Certainty.LIKELY, needs=tuple(needs))


def _remote(claims: Sequence[Claim], needs: Sequence[Term]) -> Reading:
    return _needing(claims, needs)._replace(is_remote=True)


def _assuming(claims: Sequence[Claim], facts: Sequence[Term]) -> list[Claim]:
    return [claim._replace(scope=claim.scope.assuming(*facts)) for claim in claims]


def _sides(claims: Sequence[Claim]) -> list[Term]:
    return [side for claim in claims for side in (claim.left, claim.right)]


def _facts(claims: Sequence[Claim]) -> list[Term]:
    return list(dict.fromkeys(fact for claim in claims for fact in claim.scope.facts()))


def _mapped(claim: Claim, change: Callable[[Term], Term]) -> Claim:
    scope = Scope(tuple(map(change, claim.scope.assumptions)))
    return Claim(change(claim.left), claim.relation, change(claim.right), scope)
