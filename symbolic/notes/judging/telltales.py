"""What tells an edit that undoes a slip from one that works by accident."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from symbolic.notes.checks.sketch import Sketch
from symbolic.notes.judging.explanation import Signs, shown
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import is_stale
from symbolic.notes.knowledge.quantities import OPERATORS, names
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair import Repair
from symbolic.notes.repair.local import Match, along
from symbolic.terms import ZERO, Bind, Symbol, Term, has, is_name, occurs, op_of, size, stem, walk
from symbolic.terms.operations import CHANCE

_TELLING_PART = 4  # nodes
_LINEAR = ("add", "neg", "mul", "div", "sum", "integral", "expectation")
_RELETTERING = ("letter", "index")
_SMALL_LINK = 12


def of_kind(kind: str) -> Signs:
    return {f"edits_{kind.replace(' ', '_')}": 1.0}


def of_reading(reading: Reading, trial: Trial) -> Signs:
    """How far a failure under this reading is a failure of the link."""
    signs = shown(partial_reading=reading.is_partial, by_a_convention=reading.is_likely)
    return signs | of_facts(reading.facts, trial)


def of_facts(facts: Sequence[Fact], trial: Trial) -> Signs:
    """A number that was given to a name seldom lasts, least of all if it has been given others."""
    link = trial.link
    values = [fact for fact in facts if fact.is_setting or not names(fact.value)]
    paragraph = link.passage.region.paragraph
    return shown(
        uses_a_definition=facts,
        uses_a_value=values,
        value_from_afar=any(fact.passage.region.paragraph != paragraph for fact in values),
        value_set_often=any(trial.choices.rivals(fact.head)[1:] for fact in values),
        value_of_a_side=any(fact.head in (link.left, link.right) for fact in values),
        uses_an_equation=any(fact.is_compound for fact in facts),
        uses_another_section=any(is_stale(fact, link.passage) for fact in facts),
    )


class Telltales:
    def __init__(self, trial: Trial, is_backed: bool) -> None:
        self.link, self.memory, self.is_backed = trial.link, trial.memory, is_backed
        self.sides = self.link.left, self.link.right
        nodes = size(*self.sides)
        is_slight = nodes < _SMALL_LINK and not has(OPERATORS | CHANCE, *self.sides)
        self._earlier = [fact.value for fact in trial.values(self.link.left)]
        self._is_a_rule = self.link.is_first and is_slight  # such as f(-x) = -f(x)
        self.of_link = shown(length=math.log(nodes), slight=is_slight, worded=self.link.is_firm)

    @cached_property
    def strays(self) -> set[Symbol]:
        """The letters that have escaped from their sums, or that the notes never introduce."""
        bound = {node.variable for node in walk(*self.sides) if isinstance(node, Bind)}
        here = self.link.passage
        free = names(*self.sides)
        return {x for x in free if x in bound or not self.memory.is_introduced(x, here)}

    def expected(self, kind: str) -> Signs:
        """The signs that an edit of this kind would show at best, as far as is known untried."""
        is_stray = kind in _RELETTERING and self.strays & _lone(*self.sides)
        return of_kind(kind) | shown(removes_a_stray=is_stray)

    def of_edit(self, edit: Repair) -> Signs:
        mended = edit.claim.left, edit.claim.right
        old, new = stem(edit.old), stem(edit.new)
        lost = names(*self.sides).keys() - names(*mended).keys()
        is_renaming = is_name(edit.old) and is_name(edit.new) and old != new
        strays = self.strays if edit.kind in _RELETTERING else set()
        is_left = edit.path[:1] == (0,)
        return of_kind(edit.kind) | shown(
            edits_tried=math.log(1 + edit.rank),
            inexact=self.link.relation in ("approx", "propto"),
            undoes_a_variant=self.link.is_first and mended[1] in self._earlier,
            negates_a_rule=edit.kind == "sign" and not edit.path[1:] and self._is_a_rule,
            reverses_a_step=edit.kind == "relation" and len(self.link.passage.terms) > 2,
            on_the_left=is_left,
            after_a_confirmed_step=self.is_backed and not is_left,
            against_a_confirmed_step=is_left and self.is_backed,
            says_nothing=mended[0] == mended[1] or _is_idle(mended[1]),
            removes_a_stray=lost & strays,
            removes_a_letter=lost - strays,
            removes_an_unknown=set(filter(is_opaque, walk(*self.sides))) - set(walk(*mended)),
            balances_a_letter=len(_lone(*mended)) < len(_lone(*self.sides)) and not lost,
            unbalances_a_letter=len(_lone(*mended)) > len(_lone(*self.sides)),
            swaps_namesakes=is_renaming and letter(old) == letter(new),
            makes_a_zero=_is_empty(edit.new)
            or (occurs(ZERO, edit.new) and not occurs(ZERO, edit.old)),
            among_numbers=not names(*self.sides),
            **self._against_the_neighbours(edit),
        )

    def of_match(self, match: Match) -> Signs:
        signs = self.of_edit(match.repair)
        if match.is_whole and not match.replaced:
            return signs | self.of_link | shown(only_sketched=True)
        side = match.repair.path[0]
        outer = along(self.sides[side], match.repair.path[1:])[:-1]
        signs |= shown(
            enclosed=any(op_of(node) not in _LINEAR for node in outer),
            reworked=_operators(self.sides[0]) != _operators(self.sides[1]),
            derivative_taken=_lost(("derivative", "integral"), *self.sides),
            among_dots=has(("dots", "list"), *self.sides),
        )
        if match.replaced:
            return signs | self._of_the_frame(match)
        return signs | shown(
            part_length=math.log(match.part.size),
            part_share=match.part.size / self.sides[side].size,
            out_of_place=not match.is_in_place,
            entangled=match.is_entangled,
        )

    def _of_the_frame(self, match: Match) -> Signs:
        """What replaced a part may have brought a sign or a factor with it."""
        edited, side = match.repair.old, self.sides[match.repair.path[0]]
        nodes = along(side, match.repair.path[1:])
        while nodes[1:] and op_of(nodes[-2]) in ("mul", "div", "neg"):
            nodes.pop()
        term, replaced = nodes[-1], set(match.replaced)
        other = self.sides[1 - match.repair.path[0]]
        kept = sum(node in other.walk() for node in term.walk()) / term.size
        is_near = not replaced.isdisjoint(term.walk()) or kept < 1 / 2
        return shown(
            frame=True,
            frame_length=math.log(size(*self.sides)),
            parts_replaced=math.log(len(replaced)),
            beside_a_replacement=is_near,
            term_kept=kept,
            whole_side=term is side or edited is side,
            logarithm_opened=_lost(("log",), *self.sides),
        )

    def _against_the_neighbours(self, edit: Repair) -> dict[str, object]:
        """Do the other side, or the side beyond the edited one, have the part as mended?"""
        if not edit.path:
            return {}
        side, path = edit.path[0], edit.path[1:]
        written = along(self.sides[side], path)
        mended = along((edit.claim.left, edit.claim.right)[side], path)
        pairs = zip(written[::-1], mended[::-1], strict=True)
        old, new = next(
            ((a, b) for a, b in pairs if min(a.size, b.size) >= _TELLING_PART), (None,) * 2
        )
        if old is None or new is None:
            return {}
        beyond = self._beyond(side)
        sketch = Sketch((*self.sides, *beyond))
        values = {sketch.key(node) for node in walk(*beyond)}
        is_kept, is_restored = sketch.key(old) in values, sketch.key(new) in values
        return {
            "restores_a_copy": new in self.sides[1 - side].walk(),
            "restored_next": is_restored and not is_kept,
            "carried_on": is_kept and not is_restored,
        }

    def _beyond(self, side: int) -> list[Term]:
        link = self.link
        place = link.place + 2 if side else link.place - 1
        if link.words or link.is_derived or not 0 <= place < len(link.passage.terms):
            return []
        term = link.passage.terms[place] or link.passage.statement.sides[place].tree
        return [term] if term else []


def _lone(left: Term, right: Term) -> set[Symbol]:
    return names(left).keys() ^ names(right).keys()


def _is_empty(term: Term) -> bool:
    return op_of(term) == "integral" and term.args[2:3] == term.args[3:] != ()


def _is_idle(equation: Term) -> bool:
    return op_of(equation) == "=" and equation.args[0] == equation.args[1]


def _lost(ops: tuple[str, ...], left: Term, right: Term) -> bool:
    """Do the sides differ in how often they use one of these operations?"""
    ours, theirs = (
        Counter(op_of(n) for n in side.walk() if op_of(n) in ops) for side in (left, right)
    )
    return ours != theirs


def _operators(side: Term) -> set[tuple[object, ...]]:
    """Its sums, integrals, means and derivatives, with their ranges."""
    nodes = (node for node in side.walk() if op_of(node) in OPERATORS | {"expectation"})
    return {(op_of(node), *(node.limits if isinstance(node, Bind) else ())) for node in nodes}
