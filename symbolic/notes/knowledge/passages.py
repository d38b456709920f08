"""Each statement of a document, read and set among its words; and the links that it is made of."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from symbolic.documents import Directive, Formula
from symbolic.notation import Context, Side, Sign, Statement, infer_context, split
from symbolic.notation.antiderivatives import with_any_constants
from symbolic.notation.context import PRIMED_NAMES
from symbolic.notation.parsing import flipped
from symbolic.notes.knowledge.quantities import families, names, tidied
from symbolic.notes.prose.cues import Cue, cues
from symbolic.notes.prose.sentences import Region, Sentence, is_display
from symbolic.terms import LimitError, Term, UnreadableError, apply, mul, op_of, operands
from symbolic.terms.formal import changed_parts
from symbolic.terms.units import has_units, unit_of, without_units

_GUESSES = 6
_TRANSPOSE = re.compile(r"\^[\s{]*(?:\\[a-z]+[\s{]+)?(?:T\b|\\top|\\intercal)")
# The w of w^T x is an array, even where T is also a temperature or a matrix.
_ROW_BEFORE_A_FACTOR = re.compile(r"(?<![\\_a-zA-Z])([u-zA-Z])\^(?:T|\{T\}) ?(?=[a-zA-Z(]|\\Sigma)")
_PRIMED_CAPITAL = re.compile(r"[A-Z]\}?(?:'|\^\{?\\prime)")
_ON_EQUATIONS = re.compile(r"differential equation|\b[op]des?\b")
_ON_CHANCE = re.compile("probabilit|random|likelihood|entropy")
_STRETCH = 120  # formulas, in whole sections, that share one reading of ambiguous notation


class Passage(NamedTuple):
    """One chain of sides and signs, or one lone expression."""

    number: int
    statement: Statement
    terms: tuple[Term | None, ...]  # of its sides, where they could be read
    conditions: tuple[Term, ...]
    sentence: Sentence
    slot: int  # which of the sentence's formulas holds it
    cue: Cue
    context: Context
    running: frozenset[Term]  # the letters whose subscripts are indices
    subject: Term | None  # its first side, or that of the display which it continues

    @property
    def formula(self) -> Formula | Directive:
        return self.sentence.formulas[self.slot]

    @property
    def region(self) -> Region:
        return self.sentence.region

    @property
    def verb(self) -> str:
        return self.formula.verb if isinstance(self.formula, Directive) else ""

    @property
    def is_displayed(self) -> bool:
        return is_display(self.formula)

    @property
    def continues(self) -> bool:
        first = self.statement.sides[0]
        return first.term is None and first.error is None

    def other_readings(self, place: int) -> Iterator[tuple[Term, Term]]:
        """The two sides after `place`, with each guess about their notation reversed in turn."""
        sides = self.statement.sides[place : place + 2]
        if all(side.term is not None for side in sides):
            for context in flipped([side.read_by for side in sides], self.context)[:_GUESSES]:
                left, right = (side.read(context).term for side in sides)
                if left and right and (left, right) != (sides[0].term, sides[1].term):
                    yield tidied(left, self.running), tidied(right, self.running)

    def text(self, first: int = 0, last: int = -1) -> str:
        sides = self.statement.sides
        return self.formula.typed(sides[first].span[0], sides[last].span[1]).strip()


class Link(NamedTuple):
    """Two sides and a relation: neighbours in a chain, or what a sentence says of two formulas."""

    passage: Passage
    place: int  # of the left side in the chain
    left: Term
    relation: str
    right: Term
    words: str = ""  # the link in LaTeX, if it was put in words
    given: tuple[Term, ...] = ()  # what those words assume
    is_firm: bool = False  # the words leave no doubt that it is claimed
    is_reread: bool = False  # its sides are not the first reading of what was typed
    seen_from: Passage | None = None  # set if the left side was brought from another statement
    unit: Term | None = None  # of the right side, which is its bare number

    @property
    def here(self) -> Passage:
        return self.seen_from or self.passage

    @property
    def is_derived(self) -> bool:
        return self.seen_from is not None

    @property
    def is_first(self) -> bool:
        return not (self.place or self.words or self.passage.continues or self.is_derived)


def passages(sentences: Sequence[Sentence]) -> list[Passage]:
    found: list[Passage] = []
    display: Passage | None = None  # the latest
    base = _habits(sentences)
    for stretch in _stretches(sentences):
        texts = [formula.text for sentence in stretch for formula in sentence.formulas]
        rows = _ROW_BEFORE_A_FACTOR.findall(" ".join(texts))
        context = infer_context(texts, base=base.adding("matrices", *rows))
        read = [
            (sentence, slot, statement)
            for sentence in stretch
            for slot, formula in enumerate(sentence.formulas)
            for statement in _statements(formula.text, context)
        ]
        chains = (tuple(side.term for side in s.sides if side.term is not None) for *_, s in read)
        running = frozenset(families(filter(None, chains)))
        for sentence, slot, statement in read:
            terms, conditions = (
                [side.term and tidied(side.term, running) for side in sides]
                for sides in (statement.sides, statement.conditions)
            )
            cue = _cue(sentence, slot, statement) if statement.signs else Cue.NONE
            known = tuple(filter(None, conditions))
            passage = Passage(
                len(found), statement, tuple(terms), known, sentence, slot, cue, context, running,
                terms[0],
            )  # fmt: skip
            found.append(_joined(passage, display) if passage.continues else passage)
            display = found[-1] if passage.is_displayed else display
    return found


def by_sentence(found: Sequence[Passage]) -> list[list[Passage]]:
    return [list(group) for _, group in groupby(found, key=lambda passage: id(passage.sentence))]


def link_at(passage: Passage, place: int) -> Link | None:
    """The link after the side at `place`, if both of its sides could be read."""
    left, right = passage.terms[place : place + 2]
    if place and passage.subject and left and right:
        _, left, right = with_any_constants([passage.subject, left, right])
    relation = passage.statement.signs[place].relation
    if left is None or right is None:
        return None
    if relation == "sim" and op_of(right) == "law":
        return Link(passage, place, apply("law_of", passage.subject or left), "=", right)
    if has_units(left, right) and (unit := unit_of(right)):
        return Link(passage, place, left, relation, without_units(right), unit=unit)
    return Link(passage, place, left, relation, right if names(left) else _without_words(right))


def changed_links(passage: Passage, place: int) -> list[Link] | None:
    """The equations between ordinary parts from which a link with a formal part would follow."""
    left, right = (side.tree for side in passage.statement.sides[place : place + 2])
    is_equation = passage.statement.signs[place].relation == "="
    pairs = changed_parts(left, right) if left and right and is_equation else None
    if pairs is None:
        return None
    sides = ((tidied(a, passage.running), tidied(b, passage.running)) for a, b in pairs)
    return [Link(passage, place, a, "=", b, is_reread=True) for a, b in sides]


def _without_words(value: Term) -> Term:
    r"""The 4.1 of 4.1\,\mathrm{eggs}, which follows a calculation on bare numbers."""
    factors = operands(value, "mul")
    number = list(takewhile(lambda factor: not names(factor), factors))
    is_upright = all(name.name.startswith((r"\mathrm", r"\text")) for name in names(value))
    return mul(*number) if number and is_upright and len(number) < len(factors) else value


def _habits(sentences: Sequence[Sentence]) -> Context:
    """An author who mostly marks a transpose with a T does not also mark it with a prime.

    In notes on differential equations and not on chance, p(x) is a coefficient and no density.
    """
    text = " ".join(formula.text for sentence in sentences for formula in sentence.formulas)
    prose = " ".join(sentence.text for sentence in sentences)
    has_coefficients = _ON_EQUATIONS.search(prose) and not _ON_CHANCE.search(prose)
    letters = frozenset("pP" if has_coefficients else ())
    is_marked = len(_TRANSPOSE.findall(text)) > len(_PRIMED_CAPITAL.findall(text))
    return Context(letters=letters, habits=frozenset([PRIMED_NAMES] if is_marked else []))


def _stretches(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    stretch: list[Sentence] = []
    count = 0
    for sentence in sentences:
        last = stretch[-1].region if stretch else sentence.region
        is_new = sentence.region.section != last.section
        if sentence.region.reset != last.reset or count >= _STRETCH * (1 if is_new else 4):
            yield stretch
            stretch, count = [], 0
        stretch.append(sentence)
        count += len(sentence.formulas)
    yield stretch


def _statements(text: str, context: Context) -> list[Statement]:
    try:
        return list(map(_closed, split(text, context)))
    except LimitError as error:
        fault = UnreadableError(str(error))
        whole = Side((0, len(text)), None, fault, (), faults=(fault,))
        return [Statement((whole, whole), (Sign("=", (0, 0)),))]


def _closed(statement: Statement) -> Statement:
    """Without the sign that ends a display, for the next one to repeat."""
    *sides, last = statement.sides
    if sides and last.term is None and last.error is None and last.tree is None:
        return statement._replace(sides=tuple(sides), signs=statement.signs[:-1])
    return statement


def _cue(sentence: Sentence, slot: int, statement: Statement) -> Cue:
    remarks = " ".join(statement.remarks).lower()
    after = sentence.after(slot).partition("$")[0]
    cue = cues(sentence.before(slot), f"{after} {remarks}", sentence.lead)
    return cue | Cue.DEFINES if statement.joint == "where" else cue


def _joined(passage: Passage, display: Passage | None) -> Passage:
    """A display that opens with a relation carries on the last display."""
    if display is None or not passage.is_displayed:
        return passage
    there, here = display.region, passage.region
    if there.section != here.section or here.paragraph - there.paragraph > 1:
        return passage
    terms = (display.terms[-1], *passage.terms[1:])
    return passage._replace(terms=terms, subject=display.subject)
