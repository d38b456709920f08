"""What the form of a definition, assumption or equation shows about its names."""

from collections.abc import Iterator

from symbolic.notation.atoms import GROUP, NAME, NUMBER, WORD, Row, cut, everything, mentions
from symbolic.notation.context import Question, multiples, one_index
from symbolic.notation.vocabulary import OPERATOR_WORDS, RELATION_SIGNS
from symbolic.terms import Apply, Call, Symbol, Term, stem
from symbolic.terms.operations import CHANCE
from symbolic.terms.spelling import is_capital, letter_of

_RESERVED = ("e", r"\pi", "I")
_ARITHMETIC = ("add", "mul", "div", "pow", "neg")


def of_equation(left: Row, sign: str, right: Row) -> Iterator[Question]:
    """The name on the left may be a function, as in `u(t) = t^2`, an array, or random."""
    if not left or not right or left[0].kind != NAME:
        return
    name = left[0].text
    if len(left) == 1 and right[0].text == r"\mathbb{R}" and right[0].sup:
        yield "matrices", name
    elif len(left) == 1 and sign == r"\sim" and right[0].text.startswith(r"\math"):
        yield "random", name
    elif len(left) == 2 and RELATION_SIGNS[sign] == "=" and not any(a.scripted for a in left):
        inside = [atom.kind for atom in left[1].items] if left[1].text == "(" else []
        is_alone = any(atom.text == name for atom in (*left[1].items, *right))
        if inside == [NAME] and not is_alone and name not in "pPEHI":
            yield "called", name


def of_assumption(row: Row) -> Iterator[Question]:
    r"""`0 < \pi < 1` is not about the constant, and `x' \in S` is not about a transpose."""
    if not any(atom.text in _RESERVED or atom.primes for atom in row):
        return
    sides, signs = cut(row, RELATION_SIGNS)
    is_membership = len(signs) == 1 and signs[0].text == r"\in"
    unknowns = [side for side in sides if [atom.kind for atom in side] != [NUMBER]]
    if unknowns and (is_membership or len(unknowns) == 1):
        for atom in (piece[0] for piece in cut(unknowns[0], ",")[0] if len(piece) == 1):
            if not atom.sup and (atom.text in _RESERVED or atom.primes):
                yield "letters", atom.text + "'" * atom.primes


def of_definition(head: Row, body: Row) -> Iterator[Question]:
    """A defined name loses its usual meaning. Its subscripts are indices if the body uses them."""
    atom = head[0]
    if atom.text == r"\Delta" and len(head) > 1 and head[1].kind == NAME:
        return  # \Delta S is one name
    if not atom.sub or atom.text not in _RESERVED:
        yield "letters", atom.text + "'" * atom.primes
    letters = [a.text for a in atom.sub if a.kind == NAME]
    is_component = letters in (["x"], ["y"], ["z"])  # as in v_x = x/t
    if all(mentions(body, letter) for letter in letters) and not is_component:
        yield from (("indices", letter) for letter in letters)
        if len(letters) == len(atom.sub) == 1:
            yield from (("habits", habit(atom.text)) for habit in (one_index, multiples))
    elif len(letters) == 1:
        yield "letters", f"{atom.text}_{letters[0]}"


def gives_moment(row: Row) -> bool:
    r"""Is this "definition" a fact about one variable, as E[X] = \mu is?"""
    if len(row) < 4 or row[1].kind != GROUP:
        return False
    head, names = row[0], [atom.text for atom in row[1].items if atom.kind == NAME]
    is_chance = letter_of(head.text) in ("E", "P") or OPERATOR_WORDS.get(head.text) in CHANCE
    return is_chance and any(is_capital(name) and not mentions(row[3:], name) for name in names)


def of_term(term: Term) -> Iterator[Question]:
    """What a term that is already read shows."""
    for node in term.walk():
        match node:
            case Apply("in", (member, Apply("arrays"))):
                yield from _named("matrices", stem(member))
            case Apply("index", (_, *indices)):
                yield from _named("indices", *indices)
            case Apply(op, parts) if op in _ARITHMETIC:
                yield from _named("factors", *parts)
            case Call(head):
                yield from _named("functions", stem(head))


def _named(field: str, *terms: Term) -> Iterator[Question]:
    return ((field, term.name) for term in terms if isinstance(term, Symbol))


def is_differential(side: Row) -> bool:
    """Does every d here stand before a name or bracket, with no c to make it a coefficient?"""
    atoms = list(everything(side))
    for atom, after in zip(atoms, [*atoms[1:], atoms[0]], strict=True):
        marks = after.start >= atom.end and after.kind in (NAME, GROUP, WORD)
        if atom.text == "c" or (atom.text == "d" and not marks):
            return False
    return True
