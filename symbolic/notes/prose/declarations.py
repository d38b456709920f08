"""Assumptions made in words: "the success probability p", "let X be an n × p matrix"."""

import re
from collections.abc import Callable, Iterator, Sequence

from symbolic.terms import Apply, Term, apply, array_of, is_name

# Known to have some structure that we do not model, such as being orthogonal.
SPECIAL = apply("special")


def _within(kind: str, *ends: int) -> Callable[[Term], Term]:
    return lambda x: apply("in", x, apply(kind, *ends))


_MEANINGS: dict[str, Callable[[Term], Term]] = {
    r"(?<!strictly )(?<!semi)(?<!semi-)positive(?![ -](semi|def))": lambda x: apply(">", x, 0),
    r"non-?negative": lambda x: apply(">=", x, 0),
    r"(?<!non-)negative (real |number|constant)": lambda x: apply("<", x, 0),
    r"integers?|whole numbers?": _within("integers"),
    r"natural numbers?|number of \w+|sample size": _within("naturals"),
    r"probabilit(y|ies)(?! (density|mass|dist|measure|vector|func))": _within("open", 0, 1),
    r"binary|indicator": _within("set", 0, 1),
    r"vectors?|matri(x|ces)": array_of,
    r"(covariance|precision) matri(x|ces)|positive[ -]definite": lambda x: apply("succ", x, 0),
    r"ortho(gonal|normal)|idempotent|projection|unit(ary)?|diagonal|triangular|eigen\w+|rotation"
    r"|permutation|normali[sz]ed|cent(e?red|ering)|standardi[sz]ed|one-hot|complex|operators?"
    r"|spins?|odd|even|skew\S*|anti\S+|imaginary|commut\w+": lambda x: apply("in", x, SPECIAL),
}
_PATTERNS = [(re.compile(rf"\b(?:{words})\b"), meaning) for words, meaning in _MEANINGS.items()]
_NAMES = r"(?P<names>\$\d+\$(?:(?:,|,? and) \$\d+\$)*)"
_WORD = r"(?!(?:of|and|or|in|to|for|with|by|at|on|is|if|that|from|as|over|where)\b)[a-z-]+"
_KIND = rf"(?P<kind>(?:(?:\$\d+\$|number of|{_WORD}) ){{0,4}}{_WORD})"
_FORMS = (
    re.compile(rf"(?<![\w-]){_KIND} {_NAMES}"),
    re.compile(
        rf"{_NAMES} (?:is|are|be|denotes?) (?:an? |the )?"
        rf"(?P<kind>(?:\$\d+\$|number of|{_WORD})(?: (?:\$\d+\$|{_WORD})){{0,4}})"
    ),
)


def declarations(text: str, terms: Sequence[Term | None]) -> Iterator[Term]:
    """The conditions that a sentence puts on names. `terms` are its formulas, where they are alone.

    >>> from symbolic.notation import latex, parse
    >>> [latex(c) for c in declarations("let $0$ be a positive number", [parse("a")])]
    ['a > 0']
    """
    for form in _FORMS:
        for found in form.finditer(text):
            sizes = [size for term in _mentioned(found["kind"], terms) if (size := _size(term))]
            for name in filter(is_name, _mentioned(found["names"], terms)):
                if sizes:
                    yield array_of(name, *sizes[-1])
                for pattern, meaning in _PATTERNS:
                    if pattern.search(found["kind"]):
                        yield meaning(name)


def _mentioned(words: str, terms: Sequence[Term | None]) -> list[Term]:
    found = (terms[int(number)] for number in re.findall(r"\$(\d+)\$", words))
    return [term for term in found if term is not None]


def _size(term: Term) -> tuple[Term, ...]:
    match term:
        case Apply("mul", (rows, columns)) if "times" in term.look.spelling + columns.look.spelling:
            return rows, columns
    return ()
