"""Why a link that fails in ordinary algebra may still be just what its author meant.

Notes add bits, change units, round to whole numbers and drop small terms, all under a plain equals
sign. The words nearby, or the form of the link, give each of these away.
"""

import math
import re

from symbolic.notes.documents import Formula
from symbolic.notes.knowledge.arrays import is_capital
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import has, is_quantity, names, op_of
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.reading import Reading
from symbolic.notes.repair import Repair
from symbolic.numeric import digits
from symbolic.terms import (
    ZERO,
    Bind,
    ChalkproofError,
    E,
    Scope,
    Symbol,
    Term,
    is_name,
    occurs,
    operands,
    rational,
    stem,
)
from symbolic.terms.operations import ORDERS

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
    r"\b(large|small|infinitesimal\w*|negligibl\w+|thermodynamic limit|(high|low)[ -]temp\w+)\b"
    r"|\\(ll|gg)\b"
)
_UNIT = re.compile(
    r"%|per ?cent|thousand|illion|\b(seconds?|minutes?|hours?|days?|weeks?|years?|nats?|degrees?)\b"
    r"|\b(kilo|mega|giga|centi|milli)?(met(er|re)|gram|lit(er|re)|byte|bit|joule|watt)s?\b"
    r"|\b([kmgt]i?b?|[cdknm][mgsjlwv]|[km]?ev|[kmg]?hz|min|[hsbj])\b"
)
_UNIT_VECTOR = re.compile(r"\\hat\{\\mathbf\{[a-x]\}")
_POWERS = [base**k for base in (10.0, 1024.0) for k in range(1, 25)]
_CONVERSIONS = (*_POWERS, 7, 8, 12, 24, 60, 365, 3600, math.log(2), 180 / math.pi)
_C = Symbol("C")
_NEIGHBOURS = 8  # statements


def is_excused(link: Link, reading: Reading, edit: Repair | None, memory: Memory) -> bool:
    """`edit` is what would make the link hold, if anything small does."""
    if link.passage.verb == "claim":
        return False
    words = _wording(link.passage)
    near = memory.passages[max(link.passage.number - _NEIGHBOURS, 0) : link.passage.number]
    near = [other for other in near if other.region == link.passage.region]
    paragraph = " ".join(dict.fromkeys((*map(_wording, near), words)))
    if _OTHER_ALGEBRA.search(paragraph):
        return True
    if not names(*reading.sides):
        return bool(_OTHER_ARITHMETIC.search(paragraph)) or _is_near_enough(link, reading)
    letters = names(link.left, link.right)
    is_loose = Cue.APPROXIMATES in link.passage.cue or _REGIME.search(words)
    return bool(
        (is_loose and (edit is None or edit.kind == "term" or _drops_a_term(edit)))
        or (_SIMPLIFYING.search(words) and any(map(is_capital, letters)))
        or _renames_a_constant(link)
        or any(r"\dagger" in letter.name for letter in letters)
        or (edit and _is_no_evidence(edit, link, reading))
        or _is_about_ties(link)
        or (has(("inner",), link.left) and any(map(_UNIT_VECTOR.match, (n.name for n in letters))))
        or (op_of(link.right) == "identity" and len(operands(link.left, "mul")) == 2)
        or any(map(_is_contracted, (link.left, link.right)))
        or any(_rewrites(other, link) for other in near if other.sentence is link.passage.sentence)
    )


def _wording(passage: Passage) -> str:
    """Its sentence, with the formulas that stand in the line."""
    formulas = passage.sentence.formulas
    inline = (f.text for f in formulas if isinstance(f, Formula) and not f.display)
    return " ".join((passage.sentence.text, *passage.statement.remarks, *inline))


def _drops_a_term(edit: Repair) -> bool:
    return edit.kind == "number" and occurs(ZERO, edit.new) and not occurs(ZERO, edit.old)


def _renames_a_constant(link: Link) -> bool:
    """In solving a differential equation, e^{x + C} is written C e^x."""
    exponents = (n.args[-1] for n in link.left.walk() if op_of(n) == "exp" or E in n.args[:1])
    return any(_C in operands(exponent, "add") for exponent in exponents) and occurs(_C, link.right)


def _is_no_evidence(edit: Repair, link: Link, reading: Reading) -> bool:
    """Does the edit work only by an accident of how the link was modelled?"""
    nodes = [*link.left.walk(), *link.right.walk()]
    indices = {n.variable for n in nodes if isinstance(n, Bind)} - set(names(link.left, link.right))
    frees_an_index = is_name(edit.new) and not indices.isdisjoint(names(edit.claim.condition))
    # A proof quotes a general fact about a, and its theorem is about a_1.
    generalises = link.is_derived and edit.old != edit.new == stem(edit.old)
    # A function of a whole may depend on one part alone, and a random value is seldom hit.
    is_a_part = any(op_of(f.value) == "tuple" and edit.old in f.value.args for f in reading.facts)
    is_sure = _drops_a_term(edit) or (link.is_first and rational(link.right) in (0, 1))
    is_never_hit = is_sure and has(("probability",), link.left, link.right)
    # A floor is constant over whole ranges, which the notes may have fixed long before.
    copies_a_floor = edit.claim.left == edit.claim.right and has(("floor", "ceil"), edit.claim.left)
    return frees_an_index or generalises or is_a_part or is_never_hit or copies_a_floor


def _is_about_ties(link: Link) -> bool:
    """P(Y = u) = P(X > u) may rest on X being continuous, which a finite table cannot show."""
    chances = [n for n in (*link.left.walk(), *link.right.walk()) if op_of(n) == "probability"]
    is_discrete = has(("sum",), link.left, link.right)
    return has(("=",), *chances) and has(ORDERS, *chances) and not is_discrete


def _is_contracted(side: Term) -> bool:
    r"""Is there a \delta_{ij} whose index is repeated in its product, and so summed unasked?"""
    free = names(side)
    for product in (node for node in side.walk() if op_of(node) == "mul"):
        deltas = [f for f in product.args if op_of(f) == "indicator" and "delta" in f.look.spelling]
        entries = [i for f in product.args if op_of(f) == "index" for i in f.args[1:]]
        if product is side and any(i in entries and i in free for i in names(*deltas)):
            return True
    return False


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


def _is_near_enough(link: Link, reading: Reading) -> bool:
    """Is the number on the right the left side in other units, or to the nearest whole number?"""
    if link.relation not in ("=", "approx") or (stated := rational(link.right)) is None:
        return False
    try:
        exact, shown = float(digits(reading.sides[0], Scope(), 12)), float(stated)
    except (ChalkproofError, ValueError, OverflowError):
        return False
    unit = 0.01 if link.right.look.spelling == r"\%" else 1
    is_whole = not (link.right.look.spelling or link.right.args) or unit != 1
    is_rounded = is_whole and abs(exact - shown) < min(unit, abs(shown) / 5)
    is_in_degrees = has(("sin", "cos", "tan"), link.left) and _has_round_angle(link.left)
    if is_rounded or is_in_degrees:
        return True
    passage = link.passage
    is_last = link.place == len(passage.statement.signs) - 1
    following = (*passage.statement.remarks, *passage.sentence.after(passage.slot).split()[:2])
    has_unit = _UNIT.search(" ".join(following).lower())
    if not (is_last and has_unit and exact * shown > 0):
        return False
    ratio = max(exact / shown, shown / exact)
    return any(math.isclose(ratio, max(k, 1 / k), rel_tol=0.01) for k in _CONVERSIONS)


def _has_round_angle(side: Term) -> bool:
    angles = (rational(n.args[0]) for n in side.walk() if op_of(n) in ("sin", "cos", "tan"))
    return any(angle and angle >= 10 for angle in angles)
