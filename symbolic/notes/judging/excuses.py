"""Why a link that fails in ordinary algebra may still be just what its author meant.

Notes add bits, change units, round to whole numbers and drop small terms, all under a plain equals
sign. The words nearby, or the form of the link, give each of these away.
"""

import re
from collections import Counter

from symbolic.documents import Formula
from symbolic.notes.judging.foreign import is_beyond_real_algebra
from symbolic.notes.judging.measures import is_near_enough
from symbolic.notes.judging.spaces import holds_if_joined
from symbolic.notes.judging.truncations import is_truncation
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import is_quantity, names
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.reading import Reading
from symbolic.notes.repair import Repair
from symbolic.notes.repair.special_cases import is_special_case
from symbolic.terms import ONE, ZERO, Bind, Symbol, has, op_of, operands, walk
from symbolic.terms.spelling import is_capital

_OTHER_ALGEBRA = re.compile(
    r"finite field|galois|characteristic (two|2)|boolean|\bxor\b|exclusive[ -]or|semi-?ring"
    r"|tropical|\\mathbb\W*[FZ]\W*_\W*[2-9pqn]|\bGF\W{0,2}\(|\\pmod|\\oplus"
)
_OTHER_ARITHMETIC = re.compile(
    r"\b(in binary|binary (addition|arithmetic|digits)|base[ -](two|2|8|16)\b(?!.*log)|hexadecimal"
    r"|octal|parity|syndrome|check ?(sum|bit)|clock|floating[ -]point|(over|under)flow"
    r"|degrees\b(?! of))"
)
_SIMPLIFYING = re.compile(r"idempotent|project(ion|or)|orthogonal|orthonormal|commut|involut")
_REGIME = re.compile(
    r"\b(large|huge|small|tiny|infinitesimal\w*|negligibl\w+|thermodynamic limit"
    r"|(high|low)[ -]temp\w+)\b|\\(ll|gg)\b"
)
_UP_TO_A_FACTOR = re.compile(
    r"(up to|apart from|except for|ignor\w+|dropp\w+) .{0,30}(const|factor|norm)"
)
_CONSTANTS = tuple(map(Symbol, "cCZ"))
_NEIGHBOURS = 8  # statements


def is_excused(link: Link, reading: Reading, edit: Repair | None, memory: Memory) -> bool:
    """`edit` is what would make the link hold, if anything small does."""
    if link.passage.verb == "claim":
        return False
    words = _wording(link.passage)
    near = memory.passages[max(link.passage.number - _NEIGHBOURS, 0) : link.passage.number]
    near = [other for other in near if other.region == link.passage.region]
    paragraph = " ".join(dict.fromkeys((*map(_wording, near), words)))
    if _OTHER_ALGEBRA.search(paragraph) or _is_on_bits(reading) or holds_if_joined(link):
        return True
    if not names(*reading.sides):
        is_other = _OTHER_ARITHMETIC.search(paragraph) or _is_an_argument(link)
        return bool(is_other) or is_near_enough(link, reading, memory)
    if edit and edit.kind.endswith("factor") and _UP_TO_A_FACTOR.search(words):
        return True
    may_be_special = edit is None or is_special_case(edit, link, memory)
    if may_be_special and (
        _is_loose(link, words) or _absorbs_a_constant(link) or is_truncation(link)
    ):
        return True
    return _has_a_rule_of_its_own(link, words, near) or is_beyond_real_algebra(link, memory)


def _is_on_bits(reading: Reading) -> bool:
    """Is it a calculation on written arrays of noughts and ones, which may add as bits do?"""
    leaves = {node for node in walk(*reading.sides) if not node.args}
    return leaves == {ZERO, ONE} and all(has(("matrix",), side) for side in reading.sides)


def _is_an_argument(link: Link) -> bool:
    """Is the left side a bracket that belongs to the word before it, as in qnorm$(0.9) = 1.28$?"""
    atoms = link.passage.statement.sides[0].tokens
    is_bracket = [(atom.text, atom.scripted) for atom in atoms] == [("(", False)]
    return is_bracket and link.is_first and not link.passage.is_displayed


def _is_loose(link: Link, words: str) -> bool:
    """Do the words speak of an approximation, or of a property that these letters have?"""
    is_cued = link.passage.cue & (Cue.APPROXIMATES | Cue.SPECIALISES) and not link.words
    return bool(is_cued or _REGIME.search(words))


def _absorbs_a_constant(link: Link) -> bool:
    """In e^{x + C} = C e^x the constant has changed and kept its name, as a normaliser Z may."""
    parts = (*operands(link.right, "add"), *operands(link.right, "mul"))
    outermost = {*parts, *(part.args[1] for part in parts if op_of(part) == "div")}
    left, right = Counter(link.left.walk()), Counter(link.right.walk())
    is_kept = any(c in outermost and left[c] == right[c] == 1 for c in _CONSTANTS)
    return is_kept or has(("constant",), link.right)


def _has_a_rule_of_its_own(link: Link, words: str, near: list[Passage]) -> bool:
    """Do its letters obey more than algebra: H^2 = H, Q Q^T = I, x^2 = x?"""
    has_capitals = any(map(is_capital, names(link.left, link.right)))
    asides = (other for other in near if other.sentence is link.passage.sentence)
    return (
        (has_capitals and bool(_SIMPLIFYING.search(words)))
        or (op_of(link.right) == "identity" and len(operands(link.left, "mul")) == 2)
        or any(_rewrites(aside, link) for aside in asides)
    )


def _wording(passage: Passage) -> str:
    """Its sentence, with the formulas that stand in the line."""
    formulas = passage.sentence.formulas
    inline = (f.text for f in formulas if isinstance(f, Formula) and not f.display)
    return " ".join((passage.sentence.text, *passage.statement.remarks, *inline))


def _rewrites(rule: Passage, link: Link) -> bool:
    """Is it an aside such as x^2 = x, which gives a part of the link another form?"""
    if rule.is_displayed or [sign.relation for sign in rule.statement.signs] != ["="]:
        return False
    head, value = rule.terms
    if head is None or value is None or not head.args or isinstance(head, Bind):
        return False
    is_circular = not names(head).keys().isdisjoint(names(value))
    is_algebra = op_of(head) in ("pow", "mul") or (not is_quantity(head) and not value.args)
    return is_circular and is_algebra and names(head).keys() <= names(link.left).keys()
