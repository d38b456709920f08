"""The places in a statement where a result may be quoted, and what names it there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.known.normalising import RELATIONS, form_of, related
from symbolic.notes.known.products import Product
from symbolic.terms import TWO, Apply, Call, Term, is_name, is_op, mul, op_of, stem
from symbolic.terms.spelling import letter_of, spelling

_SMALLEST, _LARGEST = 3, 400  # nodes
_WIDE_SPACE = re.compile(r"(\\;|\\q?quad|\\ |~)\s*$")
_FUNCTIONS = {r"\sigma": "sigmoid", "M": "mgf"}  # what these letters mean before a bracket
_OPERATIONS = {
    "expectation": "Mean", "variance": "Var", "covariance": "Cov", "correlation": "Corr",
    "entropy": "Entropy", "information": "Info", "kl": "KL", "probability": "Pr", "density": "Pr",
    "pdf": "Pr", "log": "log", "derivative": "Slope", "at": "Slope", "binomial": "Binom",
    "sigmoid": "sigmoid", "softplus": "softplus", "logit": "logit", "erf": "erf",
}  # fmt: skip


class Place(NamedTuple):
    form: Product
    sides: tuple[int, ...]  # the side that it is in, or the two that it relates
    name: str | None = None  # set if it is a whole value: of what, or "" if it stands alone
    around: tuple[Product, ...] = ()  # the forms that hold it


def places_in(passage: Passage) -> Iterator[Place]:
    """Each equation or inequality of a chain, and then each side and its parts."""
    trees = [_tree(passage, number) for number in range(len(passage.statement.sides))]
    forms = [form_of(tree) if tree and tree.size <= _LARGEST else None for tree in trees]
    signs = [sign.relation for sign in passage.statement.signs]
    links: list[Product] = []
    for end, relation in enumerate(signs, 1):
        is_one_value = all(RELATIONS.get(sign) == "=" for sign in signs[: end - 1])
        for start in dict.fromkeys((end - 1, 0) if is_one_value else (end - 1,)):
            left, right = forms[start], forms[end]
            if left and right and relation in RELATIONS and left.size + right.size > _SMALLEST:
                links.append(related(left, relation, right))
                yield Place(links[-1], (start, end))
    subject = name_of(trees[0] or passage.subject)
    for number, form in enumerate(forms):
        is_value = number and all(RELATIONS.get(sign) == "=" for sign in signs[:number])
        is_stated = is_value and (number == len(signs) or (number == 1 and not passage.continues))
        is_alone = not number and not {"=", "approx", "propto"}.intersection(signs)
        if form:
            name = subject if is_stated else "" if is_alone else None
            yield from _parts(Place(form, (number,), name, tuple(links)))


def _parts(place: Place) -> Iterator[Place]:
    if place.form.size >= _SMALLEST or (place.name and place.form.size > 1):
        yield place
        around = (*place.around, place.form)
        for atom in place.form.factors:
            name = place.name if atom.op == "cases" and place.form.atom else None
            for arg in atom.args:
                yield from _parts(Place(arg, place.sides, name, around))


def _tree(passage: Passage, number: int) -> Term | None:
    r"""A side, without the letter that opens a condition after it, as in `1/a \; a > 0`."""
    tree = passage.statement.sides[number].tree
    if tree and is_op(tree, "mul") and number < len(passage.statement.signs):
        start = (tree.args[-1].look.span or (0, 0))[0]
        if _WIDE_SPACE.search(passage.formula.text[max(start - 12, 0) : start]):
            return mul(*tree.args[:-1])
    return tree


def name_of(side: Term | None) -> str | None:
    """What the table calls such a left side. One that is no name has none."""
    match side:
        case Apply("sqrt", (Apply("variance"),)):
            return "SD"
        case Apply("expectation", (inner, *_)) if not is_name(inner):
            is_square = is_op(inner, "pow") and inner.args[1] == TWO
            return "Square" if is_square else "mgf" if form_of(inner).key[:4] == "exp(" else "E[]"
        case Apply("pow", (base, exponent)) if exponent == TWO and letter_of(base):
            return f"{letter_of(base)}^2"
        case Call(head) if letter_of(head) in _FUNCTIONS and "'" not in spelling(head):
            return _FUNCTIONS[letter_of(head)]
        case Term() if "'" in spelling(side) and len(letter_of(side)) == 1:
            return "Slope"
        case Term():
            letter = letter_of(stem(side))
            is_word = len(letter) > 1 and letter[0] != "\\"
            return _OPERATIONS.get(op_of(side)) or (letter.lower() if is_word else letter) or None
    return None
