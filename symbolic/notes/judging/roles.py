"""What an equals sign is for: to define a name, to pose a condition, or to claim something."""

from collections.abc import Iterator

from symbolic.notes.checks.relations import probed
from symbolic.notes.judging.assertion import Assertion
from symbolic.notes.judging.equations import is_being_solved
from symbolic.notes.judging.explanation import Cause, Explanation, Signs, shown
from symbolic.notes.judging.gaps import opens_a_bracket
from symbolic.notes.judging.outcome import CONDITION, DEFINITION, Outcome, carrying_on
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import OPERATORS, is_quantity, is_square, names
from symbolic.notes.prose.cues import Cue
from symbolic.proof import Status
from symbolic.terms import (
    ZERO,
    Call,
    Claim,
    Term,
    has,
    is_name,
    occurs,
    op_of,
    operands,
    rational,
    substitute,
)
from symbolic.terms.operations import CHANCE, MATRIX_OPERATIONS, ORDERS

_CHECKED = ORDERS | {"=", "approx", "propto"}


def declared(link: Link) -> Outcome | None:
    """The role that a comment or the sign itself gives to a link that is no claim."""
    passage = link.passage
    if link.words or passage.verb == "claim":
        return None
    if passage.verb == "let" or passage.statement.signs[link.place].defines:
        return DEFINITION
    return CONDITION if passage.verb == "assume" or link.relation not in _CHECKED else None


def unclaimed(trial: Trial) -> Outcome | None:
    """The role of a link that has nothing to be checked against, as it is written."""
    link, passage = trial.link, trial.link.passage
    if link.words or passage.verb == "claim":
        return None
    is_posed = link.relation != "=" or passage.cue & (Cue.POSES | Cue.DEFINES) == Cue.POSES
    role = CONDITION if is_posed and (link.is_first or link.relation in ORDERS) else DEFINITION
    if op_of(link.left) == "law_of":
        return None if trial.values(link.left) else CONDITION
    for fact in trial.values(link.left) if link.is_first else ():
        is_repeated = fact.value == link.right and not _is_instance(link.left, fact)
        if is_repeated and fact.passage.number not in trial.memory.identities:
            slip = None if is_stale(fact, passage) else trial.memory.slip_behind(fact)
            return carrying_on(slip) if slip else role if is_quantity(link.left) else CONDITION
    if link.is_first and any(
        _is_out_of_range(link.left, f, trial.memory) for f in _patterns(trial)
    ):
        return role
    is_set_to_zero = link.right == ZERO and op_of(link.left) == "derivative"
    if link.is_first and is_set_to_zero and is_quantity(link.left.args[0]):
        return CONDITION
    return role if any(_is_named_here(trial, side) for side in (link.left, link.right)) else None


def is_circular(link: Link, outcome: Outcome) -> Outcome | None:
    """That a + b > 0 where we took a and b to be positive says nothing: it is a condition."""
    reading = outcome.reading
    if link.relation not in ORDERS or not reading or link.words or link.passage.verb:
        return None
    is_bound = any(rational(side) is not None for side in (link.left, link.right))
    return CONDITION if reading.scope.assumptions and (is_bound or reading.is_partial) else None


def as_written(trial: Trial) -> Assertion:
    link = trial.link
    if link.words:
        return Assertion(trial, "what the sentence says does not hold", ())
    denial = "this does not hold" if link.is_first else "this step does not hold"
    return Assertion(trial, denial, () if link.passage.verb else tuple(_other_roles(trial)))


def _is_named_here(trial: Trial, side: Term) -> bool:
    """Is it a quantity of which nothing is known yet?"""
    if not trial.is_new(side) or _is_implicit(trial, side):
        return False
    if op_of(side) in CHANCE:
        return trial.link.relation not in ORDERS and trial.is_unknowable(side)
    link = trial.link
    if is_name(side) and side is link.right and occurs(side, link.left):
        return False
    if link.is_first and side is link.left:
        is_known = is_quantity(link.right) and not trial.is_new(link.right)
        return not is_known and not any(_patterns(trial))
    return not trial.values(side) and (is_name(side) or trial.is_unknowable(side))


def _is_implicit(trial: Trial, name: Term) -> bool:
    """Does the name, which stands alone on one side of a step, come into working out the other?"""
    link = trial.link
    if link.is_first or not is_name(name) or not has(OPERATORS, link.left, link.right):
        return False
    _, sides = trial.choices.fullest(keeping=name)
    return all(occurs(name, side) for side in sides)


def _other_roles(trial: Trial) -> Iterator[Explanation]:
    link, passage = trial.link, trial.link.passage
    words = shown(
        concluded=passage.cue & (Cue.CONCLUDES | Cue.REARRANGES),
        asserted=Cue.ASSERTS in passage.cue or passage.sentence.said.denied,
        inline=not passage.is_displayed,
    )
    is_defining = is_quantity(link.left) if link.is_first else trial.is_new(link.right)
    if link.relation not in ORDERS and (is_defining or trial.is_new(link.left)):
        role = CONDITION if passage.cue & (Cue.POSES | Cue.DEFINES) == Cue.POSES else DEFINITION
        yield Explanation(Cause.DEFINITION, words | _defining(trial), role)
    closes = link.place == len(passage.statement.signs) - 1 and not names(link.right)
    is_open = not is_defining if link.is_first else closes
    if names(link.left, link.right) and (is_open or link.relation in ORDERS):
        yield Explanation(Cause.CONDITION, words | _posing(trial), CONDITION)


def _defining(trial: Trial) -> Signs:
    link, passage = trial.link, trial.link.passage
    known = [fact for fact in trial.values(link.left) if not is_stale(fact, passage)]
    values = [fact for fact in known if names(fact.value) and not fact.is_setting]
    earlier = values[0].passage if values and link.is_first else None
    is_derivative = any(
        has(("derivative",), f.value) and f.head not in f.passage.terms
        for f in trial.values(link.left)
    )
    is_squared = is_square(link.left) and not (trial.values(link.left) or trial.is_new(link.left))
    is_own_case = passage.cue & (Cue.OPENS_A_CASE | Cue.VARIES)
    return shown(
        defined_again=earlier,
        defined_in_a_step=not link.is_first,
        defining_words=passage.cue & (Cue.DEFINES | Cue.POSES),
        own_case=is_own_case
        or has(("cases",), link.right)
        or passage.conditions
        or (earlier and earlier.conditions),
        new_inputs=earlier and _has_new_inputs(link, earlier, trial.memory),
        same_display=earlier and earlier.formula is passage.formula,
        in_a_proof=passage.region.block == "proof",
        instance=any(_patterns(trial)) or is_derivative or is_squared,
        moment=has(CHANCE, link.left) and not known,
        given_a_number=not names(link.right),
    )


def _posing(trial: Trial) -> Signs:
    link, passage = trial.link, trial.link.passage
    left, right = link.left, link.right
    return shown(
        posing_words=Cue.POSES in passage.cue,
        being_solved=link.is_first and is_being_solved(trial),
        constraint=bool(names(left)) != bool(names(right)),
        set_to_zero=ZERO in (left, right),
        bound=link.relation in ORDERS,
        row_of_its_own=link.is_first and passage.statement.joint == "row",
        in_a_chain=len(passage.statement.signs) > 1,
        to_be_worked_out=has(OPERATORS | MATRIX_OPERATIONS | CHANCE, left),
        bracket_opened=opens_a_bracket(left, right),
    )


def _patterns(trial: Trial) -> list[Fact]:
    """The formula of which the left side is an instance, if it has one."""
    return [
        fact for fact in trial.values(trial.link.left)[:1] if _is_instance(trial.link.left, fact)
    ]


def _is_instance(term: Term, fact: Fact) -> bool:
    """Is it a defined function or sequence at a particular argument, as I_1 and h(1/2) are?"""
    arguments = term.arguments if isinstance(term, Call) else term.args[1:]
    is_particular = any(not (is_name(a) or is_square(a) or op_of(a) == "given") for a in arguments)
    is_same_kind = op_of(term) in ("", "index") and type(term) is type(fact.head)
    return is_particular and is_same_kind and term != fact.head and not fact.is_setting


def _is_out_of_range(instance: Term, fact: Fact, memory: Memory) -> bool:
    """Was the formula given for other arguments only, as in "f(x) = x^2 for x < 1"?"""
    values = fact.definitions[0].match(instance) or {}
    stated = (s for name in values for s in memory.assumptions(name, fact.passage))
    near = (s.condition for s in stated if s.passage.sentence is fact.passage.sentence)
    bounds = (substitute(part, values) for condition in near for part in operands(condition, "and"))
    claims = (Claim(b.args[0], op_of(b), b.args[1]) for b in bounds if op_of(b) in ORDERS)
    return any(not names(c.condition) and probed(c).status == Status.REFUTED for c in claims)


def _has_new_inputs(link: Link, earlier: Passage, memory: Memory) -> bool:
    """Has a name in it been given another value since the earlier formula, as in a new model?"""
    latest = (fact for x in names(link.right) for fact in memory.facts(x, link.passage)[:1])
    renewed = (fact for fact in latest if fact.passage.number > earlier.number)
    return any(memory.facts(fact.head, earlier) for fact in renewed)
