"""Assumptions made in words: "the success probability p", "let X be an n × p matrix"."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from symbolic.terms import Apply, E, Number, Term, apply, array_of, is_name, walk

# Known to have some structure that we do not model, such as being orthogonal.
SPECIAL = apply("special")
# Said to be any value at all; to be random; and not to be.
ARBITRARY, RANDOM, CONSTANT = map(apply, ("arbitrary", "random", "fixed"))
LAST_PARAMETER = apply("parameter")


def _within(kind: str, *ends: int) -> Callable[[Term], Term]:
    return _among(apply(kind, *ends))


def _among(values: Term) -> Callable[[Term], Term]:
    return lambda x: apply("in", x, values)


_MEANINGS: dict[str, Callable[[Term], Term]] = {
    r"(?<!strictly )(?<!semi)(?<!semi-)positive(?![ -](semi|def))": lambda x: apply(">", x, 0),
    r"standard deviations?|variances?|temperatures?|radi(us|i)|lengths?|mass(es)?|widths?"
    r"|distances?|volumes?|speeds?|(learning|decay) rates?|step[ -]?sizes?": lambda x: apply(
        ">", x, 0
    ),
    r"non-?negative": lambda x: apply(">=", x, 0),
    r"(?<!non-)negative( real| number| constant|$)": lambda x: apply("<", x, 0),
    r"integers?|whole numbers?": _within("integers"),
    r"natural numbers?|number of \w+|sample size": _within("naturals"),
    r"probabilit(y|ies)(?! (density|mass|dist|measure|vector|func))": _within("open", 0, 1),
    r"for (all|any|every|each)( real)?( numbers?| scalars?| integers?)?$": _among(ARBITRARY),
    r"random (variable|vector|quantit)\w*": _among(RANDOM),
    r"constants?$|deterministic|non-?random": _among(CONSTANT),
    r"binary(?! (tree|search|code))|indicator": _within("set", 0, 1),
    r"vectors?|matri(x|ces)": array_of,
    r"(covariance|precision) matri(x|ces)|positive[ -]definite": lambda x: apply("succ", x, 0),
    r"ortho(gonal|normal)|idempotent|projection|unit(ary)?|diagonal|triangular|eigen\w+|rotation"
    r"|permutation|normali[sz]ed|cent(e?red|ering)|standardi[sz]ed|one-hot|complex|operators?"
    r"|spins?|odd|even|skew\S*|anti\S+|imaginary|commut\w+": _among(SPECIAL),
}
_PATTERNS = [(re.compile(rf"\b(?:{words})\b"), meaning) for words, meaning in _MEANINGS.items()]
_NAMES = r"(?P<names>\$\d+\$(?:(?:,|,? and) \$\d+\$)*)"
_WORD = (
    r"(?!(?:of|and|or|in|to|for|with|by|at|on|is|if|that|from|as|over|where|has|have|gives?"
    r"|then|we|are|be|so|than|equals?)\b)[a-z-]+"
)
_BEFORE = re.compile(
    rf"(?<![\w-])(?P<kind>(?:for )?(?:(?:\$\d+\$|number of|{_WORD}) ){{0,4}}{_WORD}) $"
)
_AFTER = re.compile(
    r" (?:is|are|be|denotes?) (?:an? |the )?"
    rf"(?P<kind>(?:\$\d+\$|number of|{_WORD})(?: (?:\$\d+\$|{_WORD})){{0,4}})"
)
_LONGEST_KIND = 80  # characters
_ROLE = r"(?<!inverse )\b(?P<role>rate|scale|mean|variance|precision|standard deviation)"
_ROLE_FORMS = (
    re.compile(rf"{_ROLE}(?: parameter)?(?: of| is)? (?:\$\d+\$|(?P<number>\d+)\b(?!\.\d))"),
    re.compile(rf"shape(?:[-–/]+| and ){_ROLE}(?! \$)"),
    re.compile(
        r"(?:\$\d+\$|(?:second|last) (?:parameter|argument)) (?:is|denotes) "
        rf"(?:the|an?|its) {_ROLE}"
    ),
)


def declarations(text: str, terms: Sequence[Term | None]) -> Iterator[Term]:
    """The conditions that a sentence puts on names. `terms` are its formulas, where they are alone.

    >>> from symbolic.notation import latex, parse
    >>> [latex(c) for c in declarations("let $0$ be a positive number", [parse("a")])]
    ['a > 0']
    """
    for listed in re.finditer(_NAMES, text):
        before = _BEFORE.search(text, max(listed.start() - _LONGEST_KIND, 0), listed.start())
        after = _AFTER.match(text, listed.end())
        kinds = [_last_phrase(before["kind"], terms)] if before else []
        kinds += [after["kind"]] if after else []
        declared = list(filter(is_name, _mentioned(listed[0], terms)))
        for kind, name in product(kinds, declared):
            sizes = [size for term in _mentioned(kind, terms) if (size := _size(term))]
            if len(sizes) == 1:
                yield array_of(name, *sizes[0])
            yield from (meaning(name) for pattern, meaning in _PATTERNS if pattern.search(kind))


def _last_phrase(kind: str, terms: Sequence[Term | None]) -> str:
    """In "the radius a gives b", the radius is not b. Only a size can stand inside a phrase."""
    for formula in reversed(list(re.finditer(r"\$\d+\$", kind))):
        if not any(map(_size, _mentioned(formula[0], terms))):
            return kind[formula.end() :]
    return kind


def roles(text: str, terms: Sequence[Term | None]) -> Iterator[tuple[Term, str]]:
    """What a sentence says a law's parameter is. `LAST_PARAMETER` stands for that of any law."""
    for form in _ROLE_FORMS:
        for found in form.finditer(text):
            number = found.groupdict().get("number")
            unnamed = Number(int(number[:9])) if number else LAST_PARAMETER
            for term in _mentioned(found[0], terms) or [unnamed]:
                yield term, found["role"]
    for node in walk(*filter(None, terms)):
        match node:  # the a of a density with e^{-ax}
            case Apply("pow", (base, Apply("neg", (Apply("mul", (rate, _)),)))) if base == E:
                yield rate, "rate"


def _mentioned(words: str, terms: Sequence[Term | None]) -> list[Term]:
    found = (terms[int(number)] for number in re.findall(r"\$(\d+)\$", words))
    return [term for term in found if term is not None]


def _size(term: Term) -> tuple[Term, ...]:
    match term:
        case Apply("mul", (rows, columns)) if "times" in term.look.spelling + columns.look.spelling:
            return rows, columns
    return ()
