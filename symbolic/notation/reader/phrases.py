"""Conditions put in words: "n even", "A is symmetric positive definite"."""

from collections.abc import Callable

from symbolic.notation.atoms import TEXT, Atom, unreadable
from symbolic.notation.lettering import word_of
from symbolic.terms import Term, apply
from symbolic.terms.chance import as_constant, as_random

_MEANINGS: dict[str, Callable[[Term], Term]] = {
    "even": lambda n: apply("=", apply("mod", n, 2), 0),
    "odd": lambda n: apply("=", apply("mod", n, 2), 1),
    "integer": lambda n: apply("in", n, apply("integers")),
    "real": lambda x: apply("in", x, apply("reals")),
    "constant": as_constant,
    "random": as_random,
    "positive": lambda x: apply(">", x, 0),
    "nonnegative": lambda x: apply(">=", x, 0),
    "nonzero": lambda x: apply("!=", x, 0),
    "symmetric": lambda a: apply("=", a, apply("transpose", a)),
    "invertible": lambda a: apply("!=", apply("det", a), 0),
    "orthogonal": lambda a: apply("=", apply("transpose", a) * a, apply("identity")),
    "positivedefinite": lambda a: apply("succ", a, 0),
    "positivesemidefinite": lambda a: apply("succeq", a, 0),
}
_FILLERS = ("is", "are", "a", "an", "and")


def described(subject: Term, phrase: Atom) -> list[Term]:
    """The conditions that a phrase puts on its subject."""
    text = word_of(phrase.text).lower()
    for gap, closed in (("-", ""), (",", ""), (" definite", "definite"), (" semi", "semi")):
        text = text.replace(gap, closed)
    words = [word for word in text.split() if word not in _FILLERS]
    if not words or not all(word in _MEANINGS for word in words):
        raise unreadable(f'the words "{phrase.text}" are not read', phrase)
    return [_MEANINGS[word](subject) for word in words]


def is_phrase(atom: Atom) -> bool:
    return atom.kind == TEXT or word_of(atom.text) in _MEANINGS
