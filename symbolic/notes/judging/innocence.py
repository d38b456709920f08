"""The ways in which a claim can fail as we read it, and be just what its author meant."""

import cmath
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from symbolic.documents import Formula
from symbolic.notation.antiderivatives import open_variables
from symbolic.notes.judging.explanation import Cause, Explanation, Signs, shown
from symbolic.notes.judging.gaps import Gap
from symbolic.notes.judging.spaces import holds_if_joined
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.cues import Cue, cues
from symbolic.notes.readings.choices import Sides
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import is_opaque
from symbolic.terms import (
    ONE,
    PI,
    ZERO,
    Bind,
    Call,
    E,
    Symbol,
    Term,
    has,
    is_name,
    op_of,
    operands,
    stem,
    walk,
)
from symbolic.terms.operations import CHANCE, JUMPS, LANDAU, MATRIX_OPERATIONS, ORDERS
from symbolic.terms.rounding import decimals
from symbolic.terms.units import has_units

_PIECEWISE = JUMPS | {"abs", "max", "min", "plus_minus"}
_OPERATOR_LETTERS = frozenset({"D", "d", "delta", "Delta", "nabla", "partial"})
_CONSTANTS = frozenset(map(Symbol, "cCZ"))
_NEAR, _VERY_NEAR = 0.2, 0.01  # relative errors
# A decimal comma, recurring digits in brackets, a whole part, or % for a remainder.
_ODD_NUMERALS = re.compile(r"= *\d,\d|\d\.\d*\(\d+\)|\[\d+\.\d+\]|\\%[\\ ]*\d")
_GROWTH = Symbol(r"\Theta"), Symbol(r"\Omega")
_MOST_COUNTED = 3  # lone letters
_NEIGHBOURS = 8  # statements


def innocent(trial: Trial) -> Iterator[Explanation]:
    link, passage = trial.link, trial.link.passage
    if passage.verb == "claim":
        return
    reading = next(iter(trial.closest()), None)
    sides = reading.sides if reading else (link.left, link.right)
    lone = _lone_parts(sides, reading)
    gap, nearby = Gap(sides), _nearby_cues(trial)
    yield Explanation(Cause.UNSTATED, _unstated(trial, sides, lone, gap))
    yield Explanation(Cause.APPROXIMATION, _approximate(link, sides, gap, nearby))
    yield Explanation(Cause.NOTATION, _foreign(trial, sides, gap, nearby))
    yield deliberate(link)


def deliberate(link: Link) -> Explanation:
    is_absurd = not (link.left.args or link.right.args or names(link.left, link.right))
    signs = shown(
        called_wrong=Cue.DENIES in link.passage.cue, absurd=is_absurd and not link.is_derived
    )
    return Explanation(Cause.DELIBERATE, signs)


def _lone_parts(sides: Sides, reading: Reading | None) -> list[Term]:
    """The letters and unknown values on one side only. In a full reading, moments are known."""
    letters = reading.lonely() if reading else names(sides[0]).keys() ^ names(sides[1]).keys()
    left, right = (set(filter(is_opaque, side.walk())) for side in sides)
    is_full = reading is not None and not reading.is_partial
    unknown = {part for part in left ^ right if isinstance(part, Call) or not is_full}
    return [part for part in dict.fromkeys(walk(*sides)) if part in letters or part in unknown]


def _unstated(trial: Trial, sides: Sides, lone: list[Term], gap: Gap) -> Signs:
    link, passage = trial.link, trial.link.passage
    return shown(
        lone_letters=float(min(sum(map(is_name, lone)), _MOST_COUNTED)),
        lone_unknowns=any(map(is_opaque, lone)),
        opens_a_chain=link.is_first,
        chances=has(CHANCE, *sides),
        no_letters=not names(*sides),
        special_case=gap.closes_in_a_special_case(lone),
        untried_definition=trial.is_unsure,
        special_letters=not trial.is_formal and trial.reader.is_special(sides),
        tied_letters=link.relation != "implies" and trial.reader.equations(sides),
        rule_beside_it=_has_a_rule_beside_it(trial),
        both_signs=has(("plus_minus",), link.left) != has(("plus_minus",), link.right),
        namesakes=_has_namesakes(sides),
        piecewise=has(_PIECEWISE, *sides),
        arrays=has(MATRIX_OPERATIONS, *sides),
        inequality=link.relation in ORDERS,
        holds_in_places=trial.is_borderline,
        reason_given=Cue.SPECIALISES in passage.cue
        or (not link.words and passage.statement.signs[link.place].note),
        said_in_general=Cue.ASSERTS in passage.cue or passage.sentence.said.denied,
    )


def _approximate(link: Link, sides: Sides, gap: Gap, nearby: Cue) -> Signs:
    is_numeric = not names(*sides)
    is_plain = not (is_numeric or has(CHANCE, *sides)) and gap.relative_error > 1e-9
    error = gap.relative_error if is_numeric else math.inf
    is_last = link.place == len(link.passage.statement.signs) - 1
    is_rescaled = is_numeric and is_last and not has_units(link.left) and gap.is_a_change_of_units()
    return shown(
        approximate_sign=link.relation in ("approx", "propto") and not is_numeric,
        approximating_words=Cue.APPROXIMATES in link.passage.cue,
        remainder=has(LANDAU | {"constant"}, link.left, link.right),
        absorbing_constant=not _CONSTANTS.isdisjoint(_outermost(link.right)),
        higher_order=is_plain and gap.is_of_higher_order(),
        constant_ratio=is_plain and gap.is_a_factor(),
        near=error < _NEAR,
        very_near=error < _VERY_NEAR,
        round_number=is_numeric and not decimals(link.right) and gap.is_rounded_to(link.right),
        in_degrees=is_numeric and gap.has_degrees(),
        rescaled=is_rescaled,
        per_cent=is_rescaled and cmath.isclose(gap.right, 100 * gap.left, rel_tol=_VERY_NEAR),
        unit_named=is_rescaled and (Cue.MEASURES in nearby or link.right != link.passage.terms[-1]),
    )


def _foreign(trial: Trial, sides: Sides, gap: Gap, nearby: Cue) -> Signs:
    link = trial.link
    leaves = {node for node in walk(*sides) if not node.args}
    return shown(
        other_arithmetic=Cue.RECKONS_OTHERWISE in nearby and not has(("mod",), *sides),
        square_brackets=any(
            b.look.brackets == "[" and is_name(a) for a, b in _neighbouring_factors(*sides)
        ),
        ambiguous=trial.is_ambiguous
        or any(n.look.spelling == "*" and n.free for n in walk(*sides)),
        bits=leaves == {ZERO, ONE} and has(("matrix",), *sides),
        imaginary_unit=gap.closes_with_an_imaginary_unit(),
        operator_letter=_has_operator_letter(link),
        odd_numerals=not names(link.right) and _ODD_NUMERALS.search(link.passage.formula.text),
        begun_elsewhere=_opens_with_a_sign_after_a_display(trial),
        parted_by_a_space=not trial.is_formal and holds_if_joined(link),
        function_redefined=op_of(link.left) in JUMPS and op_of(link.right) == "cases",
        constant_renamed=link.left in (PI, E) and gap.relative_error > _NEAR,
        bare_e=any(op_of(node) == "mul" and E in node.args for node in walk(link.left, link.right)),
        order_of_growth=has(("little_o",), *sides)
        or any(map(_is_an_order_of_growth, walk(*sides))),
        substitution=len(open_variables(link.left, link.right)) > 1,
        raised_index=any(map(_has_a_raised_index, walk(link.left, link.right))),
        order_minded=_minds_order(link),
        unmodelled=has(("list",), *sides) or any(map(_is_over_states, walk(*sides))),
    )


def _nearby_cues(trial: Trial) -> Cue:
    """Of the words and inline formulas of its paragraph so far, and of the sentence after it."""
    here = trial.link.passage
    near = trial.memory.passages[max(here.number - _NEIGHBOURS, 0) : here.number + 1]
    words = dict.fromkeys(_wording(other) for other in near if other.region == here.region)
    return cues("", " ".join(words))


def _wording(passage: Passage) -> str:
    formulas = passage.sentence.formulas
    inline = (f.text for f in formulas if isinstance(f, Formula) and not f.display)
    return " ".join((passage.sentence.text, *passage.statement.remarks, *inline))


def _has_a_rule_beside_it(trial: Trial) -> bool:
    """Does an aside in its sentence, such as x^2 = x, give a power or product another form?"""
    link, here = trial.link, trial.link.passage
    near = trial.memory.passages[max(here.number - _NEIGHBOURS, 0) : here.number + _NEIGHBOURS]
    asides = (p for p in near if p.sentence is here.sentence and p.formula is not here.formula)
    heads = (p.terms[0] for p in asides if p.statement.signs and not p.is_displayed)
    letters = names(link.left).keys()
    return any(h and op_of(h) in ("pow", "mul") and names(h).keys() <= letters for h in heads)


def _outermost(side: Term) -> list[Term]:
    """Its terms, or its factors and divisors."""
    parts = [*operands(side, "add"), *operands(side, "mul")]
    return [*parts, *(part.args[1] for part in parts if op_of(part) == "div")]


def _has_namesakes(sides: Sides) -> bool:
    """Is a letter used both alone and with an index? Then n is likely the total of the n_i."""
    nodes = Counter(walk(*sides))
    indexed = Counter(stem(node) for node in nodes.elements() if op_of(node) == "index")
    return any(nodes[family] > uses for family, uses in indexed.items())


def _is_over_states(term: Term) -> bool:
    r"""In \sum_s f(s_1, s_2) the s runs over configurations that we are not told of."""
    is_open = isinstance(term, Bind) and not term.limits
    return is_open and any(n.args[:1] == term.args[:1] for n in term.args[1].walk() if is_name(n))


def _opens_with_a_sign_after_a_display(trial: Trial) -> bool:
    """Its left side may then be the end of a side that was too long for one display."""
    here = trial.link.passage
    before = trial.memory.passages[max(here.number - 1, 0)]
    is_next = before.is_displayed and before.formula is not here.formula and here.is_displayed
    is_signed = trial.link.is_first and here.text(0, 0).lstrip("& ").startswith(("+", "-"))
    return is_next and is_signed and not here.sentence.gap(here.slot).strip()


def _is_an_order_of_growth(term: Term) -> bool:
    """An equals sign beside one of these says only that a bound holds."""
    head = term.args[0] if isinstance(term, Call) or op_of(term) == "mul" else term
    return head in _GROWTH and (
        isinstance(term, Call) or bool(term.args[1:2] and term.args[1].look.brackets)
    )


def _has_a_raised_index(term: Term) -> bool:
    """The n + 1 of u_i^{n+1} may count steps in time, and be no power."""
    return op_of(term) == "pow" and op_of(term.args[0]) == "index" and bool(names(term.args[1]))


def _neighbouring_factors(*sides: Term) -> list[tuple[Term, Term]]:
    return [pair for node in walk(*sides) if op_of(node) == "mul" for pair in pairwise(node.args)]


def _has_operator_letter(link: Link) -> bool:
    r"""Does a D or \delta always stand before something, as it would if it acted on it?"""
    uses = Counter(walk(link.left, link.right))
    leads = Counter(first for first, _ in _neighbouring_factors(link.left, link.right))
    return any(letter(name) in _OPERATOR_LETTERS and uses[name] == n for name, n in leads.items())


def _minds_order(link: Link) -> bool:
    """Who writes both ab and ba, and no matrix, does not take them to be equal."""
    sides = (link.left,) if link.left.size > 3 else (link.left, link.right)
    pairs = _neighbouring_factors(*sides)
    is_swapped = any(a != b and is_name(a) and is_name(b) and (b, a) in pairs for a, b in pairs)
    return is_swapped and not has(MATRIX_OPERATIONS, link.left, link.right)
