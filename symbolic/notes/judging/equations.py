"""Equations being solved: each row against the one before, and a solution against its system."""

import re
from collections.abc import Sequence
from itertools import takewhile

from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.notes.checks.relations import compared, decided
from symbolic.notes.finding import Role
from symbolic.notes.judging.evidence import refutation
from symbolic.notes.judging.outcome import Outcome, unchecked
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import OPERATORS, is_quantity, names
from symbolic.notes.prose.cues import Cue, cues
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair import Repair
from symbolic.proof import Counterexample, Effort, Status, Verdict, holds
from symbolic.solve import Change, alternatives, solutions
from symbolic.terms import (
    ZERO,
    Call,
    ChalkproofError,
    Claim,
    Scope,
    Symbol,
    Term,
    apply,
    has,
    is_name,
    occurs,
    op_of,
    stem,
    substitute,
    unknowns,
)

_LOOK_BACK = 12  # statements
_MOST_UNKNOWNS = 4
_STATIONARY = re.compile(
    r"stationar|first[- ]order cond|(derivatives?|gradients?) (\S+ ){0,6}to zero|interior (max|min)"
)
_LISTING = ("or", "and", ",")
_ARROWS = ("implies", "iff")


def as_rearranged(trial: Trial, refute: bool = True) -> Outcome | None:
    """The outcome if the equation is the previous one in another form, or was meant to be."""
    link, passage, memory = trial.link, trial.link.passage, trial.memory
    previous = _previous_equation(passage, memory)
    step = _step_from(previous, trial) if previous and link.relation == "=" else None
    if previous is None or step is None:
        return None
    premises = ((previous, "the equation before it"),)
    if outcome := step.confirmation():
        memory.rearranged.add(passage.number)
        slip = memory.slips.get((previous.number, len(previous.terms) - 1))
        if slip and not outcome.repeats:
            memory.slips[passage.number, 1] = slip
        return outcome._replace(premises=premises)
    step.failures = [reading for reading in step.failures if not reading.lonely()]
    if not (refute and step.failures and _is_a_step(previous, link, memory)):
        return None
    outcome = refutation(step, stands_alone=len(names(*step.failures[0].sides)) == 1)
    return outcome and outcome._replace(premises=premises)


def as_equivalence(trial: Trial) -> Outcome | None:
    """The outcome if the link follows a two-way arrow, and the solutions on its sides differ."""
    link, near = trial.link, trial.memory.passages
    if link.passage.statement.joint != "iff" or not (link.is_first and link.passage.number):
        return None
    start = link.passage.number - 1
    while start and near[start].statement.joint in _LISTING:
        start -= 1
    before, after = _listed(near[start:]), _listed(near[link.passage.number :])
    if before is None or after is None:
        return None
    step = trial.variant(link._replace(left=before, relation="implies", right=after))
    try:
        reading = step.reader.furnished(step.reader.plain((), (before, after)))
    except ChalkproofError:
        return None
    claim, letters = reading.claim("implies"), unknowns(before, after, whole=["call"])
    change, verdict = compared(claim, Effort.RULES)
    if change not in (Change.LOST, Change.GAINED):
        return None
    reason = f"the arrow says that the equations are equivalent, but solutions are {change}"
    if len(letters) > 1:
        return unchecked(reason, "assume ...")
    positive = claim._replace(scope=claim.scope.assuming(*(apply(">=", x, 0) for x in letters)))
    if compared(positive, Effort.RULES).change is Change.SAME:
        return unchecked(reason, f"assume {latex(letters[0])} > 0")
    return Outcome(Role.CLAIM, verdict._replace(reason=reason), reading)


def _listed(passages: Sequence[Passage]) -> Term | None:
    """The first equation, with those that are listed after it as other solutions."""
    first, *rest = passages[:_LOOK_BACK]
    listed = [first, *takewhile(lambda other: other.statement.joint in _LISTING, rest)]
    if not all(map(_is_equation, listed)):
        return None
    equations = [apply("=", *_ends(each)) for each in listed]
    if len(equations) == 1:
        return equations[0]
    return apply("or", *equations) if len(unknowns(*equations)) == 1 else None


def _step_from(previous: Passage, trial: Trial) -> Trial | None:
    """The claim that the link has the solutions of `previous`, if the two are about the same."""
    link, passage = trial.link, trial.link.passage
    (first, last), after = _ends(previous), apply("=", link.left, link.right)
    is_derivative = op_of(first) == "derivative"
    if is_derivative and names(last) and _STATIONARY.search(passage.sentence.before(passage.slot)):
        first, last = last, ZERO
    before = apply("=", first, last)
    step = link._replace(left=before, relation="implies", right=after, seen_from=passage)
    theirs = names(
        trial.variant(step).choices.fullest(link.left)[1][0] if is_derivative else before
    ).keys()
    # An estimate or an optimum is written with a hat, star or label on the unknown's letter.
    plain = [name for name in theirs if is_name(link.left) and letter(name) == letter(link.left)]
    if link.left not in theirs and len(plain) == 1 and last == ZERO:
        after = substitute(after, {link.left: plain[0]})
    ours = names(after).keys()
    is_alike = len(ours - theirs) < 2 and len(theirs - ours) <= len(ours & theirs)
    is_dropped = is_quantity(first) and not occurs(first, after)
    if (
        is_dropped
        or not is_alike
        or link.left == first
        or not names(after.args[0]).keys() <= theirs
    ):
        return None
    return trial.variant(step._replace(right=after))


def _is_a_step(previous: Passage, link: Link, memory: Memory) -> bool:
    """Is it surely meant to follow, and not another equation of the same system?"""
    passage = link.passage
    if passage.statement.joint in _ARROWS:
        return True
    if previous.formula is passage.formula:
        return previous.number in memory.rearranged or _isolates(link.left, _ends(previous))
    other = memory.passages[previous.number - 1]
    if other.sentence is previous.sentence and other is not previous and _is_posed(other):
        return False
    is_solved = ZERO in _ends(previous) or previous.sentence.is_task
    is_drawn = Cue.CONCLUDES in passage.cue and is_name(link.left) and is_solved
    is_stationary = _STATIONARY.search(passage.sentence.before(passage.slot)) and is_name(link.left)
    return bool(
        Cue.REARRANGES in passage.cue or is_drawn or is_stationary or _is_set(previous, passage)
    )


def _isolates(name: Term, ends: list[Term]) -> bool:
    """Is a letter dug out of a quotient or a sum? The equations of a system are seldom so."""
    is_inside = name not in ends and any(letter(other) == letter(name) for other in names(*ends))
    is_buried = has(("div", "sum", "log", "exp"), *ends) and len(names(*ends)) > 2
    return is_name(name) and is_inside and is_buried


def _is_posed(passage: Passage) -> bool:
    return _is_equation(passage) and not is_quantity(_ends(passage)[0])


def _is_set(task: Passage, passage: Passage) -> bool:
    """Is `task` an equation set in a sentence, and `passage` the first line of work on it?"""
    words = task.sentence.before(task.slot)
    is_next = passage.number == task.number + 1 and passage.sentence is not task.sentence
    is_work = not passage.sentence.before(passage.slot) or passage.cue & (
        Cue.CONCLUDES | Cue.ASSERTS | Cue.REARRANGES
    )
    is_new_task = "solve" in passage.sentence.before(passage.slot).split()
    return words.endswith("solve ") and is_next and bool(is_work) and not is_new_task


def _ends(passage: Passage) -> list[Term]:
    """A chain that ends in 0 is solved from its last link; any other is its two ends."""
    terms = passage.terms
    ends = terms[-2:] if terms[-1] is not None and not names(terms[-1]) else (terms[0], terms[-1])
    return [term for term in ends if term is not None]


def _is_equation(passage: Passage) -> bool:
    signs = passage.statement.signs
    return bool(signs) and all(s.relation == "=" for s in signs) and len(_ends(passage)) == 2


def _previous_equation(passage: Passage, memory: Memory) -> Passage | None:
    for other in memory.passages[max(passage.number - _LOOK_BACK, 0) : passage.number][::-1]:
        if other.region.section != passage.region.section:
            return None
        if other.formula is passage.formula:
            is_next = passage.statement.joint in ("row", *_ARROWS)
            return other if is_next and _is_equation(other) else None
        if _is_set(other, passage) and _is_equation(other):
            return other
        is_near = other.sentence is passage.sentence
        is_last = other.number == passage.number - 1 and Cue.REARRANGES in passage.cue
        if other.statement.signs and (other.is_displayed or is_near or is_last):
            cue = cues(passage.sentence.gap(passage.slot)) if is_near else passage.cue
            is_cued = bool(cue & (Cue.CONCLUDES | Cue.REARRANGES))
            is_next = is_cued or passage.statement.joint in _ARROWS
            return other if is_next and _is_equation(other) else None
    return None


def is_being_solved(trial: Trial) -> bool:
    """Is it set as an exercise, or does the next equation give a value to one of its letters?"""
    passage, near = trial.link.passage, trial.memory.passages
    letters = names(trial.link.left, trial.link.right).keys()
    for other in near[passage.number + 1 : passage.number + _LOOK_BACK // 2]:
        if _is_equation(other) and other.region.paragraph <= passage.region.paragraph + 1:
            head = _ends(other)[0]
            is_drawn = Cue.CONCLUDES in other.cue or other.statement.joint in ("row", *_ARROWS)
            if is_name(head) and stem(head) in letters and is_drawn:
                return True
    return passage.sentence.is_task


def as_stationary(trial: Trial) -> Outcome | None:
    """The outcome if the words offer it as a derivative of the last function, set to zero."""
    link, passage = trial.link, trial.link.passage
    if link.relation != "=" or not _STATIONARY.search(passage.sentence.before(passage.slot)):
        return None
    near = trial.memory.passages[max(passage.number - _LOOK_BACK, 0) : passage.number]
    defined = (p for p in near[::-1] if p.is_displayed and isinstance(p.terms[0], Call))
    source = next((p for p in defined if _is_equation(p)), None)
    if source is None or source.region.section != passage.region.section:
        return None
    (head, body), equation = _ends(source), apply("=", link.left, link.right)
    entries = (node for node in link.left.walk() if op_of(node) == "index")
    variables = [
        x
        for x in dict.fromkeys((*entries, *names(equation), *head.args[1:]))
        if occurs(stem(x), head)
    ]
    steps = [
        trial.variant(
            link._replace(
                left=apply("=", apply("derivative", body, x, 1), 0),
                relation="implies",
                right=equation,
                seen_from=passage,
            )
        )
        for x in filter(is_name, variables[:_MOST_UNKNOWNS])
    ]
    outcome = next(filter(None, (step.confirmation() for step in steps)), None)
    return outcome and outcome._replace(
        premises=((source, "it sets a derivative of this to zero"),)
    )


def as_solution(trial: Trial) -> Outcome | None:
    """The outcome if the link gives a number for an unknown that the equations before it fix."""
    link, passage = trial.link, trial.link.passage
    last = passage.terms[-1]
    if last is not None and all(term is not None and is_name(term) for term in passage.terms[:-1]):
        link = link._replace(right=last)  # in x = y = 1/2, each name is given the number
    if not isinstance(link.left, Symbol) or names(link.right) or link.relation != "=":
        return None
    if Cue.CONCLUDES not in passage.cue and passage.statement.joint not in _ARROWS:
        return None
    system = _system(link.left, passage, trial.memory)
    equations = [apply("=", *_ends(each)) for each in system]
    found = solutions(equations, unknowns(*equations), Scope()) if system else None
    values = [Facts(Scope()).tidy(solution[link.left]) for solution in found or ()]
    if not values or names(*values) or has(OPERATORS, *values):
        return None
    return _against_solutions(link, values, system)


def _against_solutions(link: Link, values: list[Term], system: list[Passage]) -> Outcome | None:
    unknown, passage = link.left, link.passage
    premises = tuple((each, "one of the equations that it solves") for each in system)
    stated = [case[0].args[1] for case in alternatives(apply("=", unknown, link.right))]
    verdicts = [
        max((decided(Claim(v, "=", s), Effort.RULES) for v in values), key=holds) for s in stated
    ]
    verdict = min(verdicts, key=holds)
    if verdict.status != Status.REFUTED:
        return Outcome(Role.CLAIM, verdict, premises=premises)
    if Cue.VARIES in passage.cue or Cue.DENIES in passage.cue:
        return None
    value = values[0]
    example = Counterexample({}, " or ".join(map(latex, values)), latex(link.right))
    reason = f"the equations before it give {latex(unknown)} = {latex(value)}"
    mended = Repair(Claim(unknown, "=", value), "number", link.right, value)
    refuted = Verdict(Status.REFUTED, "solving", reason, example)
    return Outcome(Role.CLAIM, refuted, repair=mended, premises=premises)


def _system(unknown: Term, passage: Passage, memory: Memory) -> list[Passage]:
    """The nearest equations that involve the unknown, directly or through one another."""
    near = memory.passages[max(passage.number - _LOOK_BACK, 0) : passage.number]
    posed = [
        other
        for other in near
        if other.region.section == passage.region.section
        and passage.region.paragraph - other.region.paragraph <= 1
        and _is_posed(other)
        and not any(is_opaque(node) for end in _ends(other) for node in end.walk())
    ]
    wanted = {unknown}
    system: list[Passage] = []
    for _ in posed:
        for other in reversed(posed):
            letters = names(*_ends(other)).keys()
            is_repeated = any(_ends(other) == _ends(taken) for taken in system)
            if letters & wanted and not is_repeated:
                system.append(other)
                wanted |= letters
    return sorted(system, key=lambda other: other.number)
