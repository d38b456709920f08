"""Equations being solved: each row against the one before, and a solution against its system."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.notes.checks.relations import compared, probed
from symbolic.notes.finding import Role
from symbolic.notes.judging.assertion import Assertion
from symbolic.notes.judging.explanation import Cause, Explanation, Signs, shown
from symbolic.notes.judging.outcome import Outcome, unchecked
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import OPERATORS, is_quantity, names
from symbolic.notes.prose.cues import Cue, cues
from symbolic.notes.readings.views import is_opaque
from symbolic.proof import Effort, holds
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
BEFORE_IT = "the equation before it"
_LISTING = ("or", "and", ",")
_ARROWS = ("implies", "iff")


def consequences(trial: Trial) -> Iterator[Assertion]:
    """What the link asserts if it is drawn from the equations before it."""
    link = trial.link
    if link.relation == "=":
        yield from _as_solution(trial)
        yield from _as_stationary(trial) if link.is_first else ()
        yield from _as_rearranged(trial) if link.is_first else ()


def _as_rearranged(trial: Trial) -> Iterator[Assertion]:
    previous = _previous_equation(trial.link.passage, trial.memory)
    if previous and (step := _step_from(previous, trial)):
        apart = Explanation(Cause.APART, _following(previous, trial.link, trial.memory))
        denial = "this does not follow from the equation before it"
        yield Assertion(step, denial, (apart,), ((previous, BEFORE_IT),))


def as_equivalence(trial: Trial) -> Outcome | None:
    """The outcome if the link follows a two-way arrow, and the solutions on its sides differ."""
    link, near = trial.link, trial.memory.passages
    is_both_ways = link.passage.statement.joint == "iff" or Cue.EXHAUSTS in link.passage.cue
    if not (is_both_ways and link.is_first and link.passage.number):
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
    reason = f"the equations are said to be equivalent, but solutions are {change}"
    if len(letters) > 1:
        return unchecked(reason, "assume ...")
    positive = claim._replace(scope=claim.scope.assuming(*(apply(">=", x, 0) for x in letters)))
    if (
        Cue.EXHAUSTS not in link.passage.cue
        and compared(positive, Effort.RULES).change is Change.SAME
    ):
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
    if is_derivative and names(last) and Cue.STATIONARY in passage.cue:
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


def _following(previous: Passage, link: Link, memory: Memory) -> Signs:
    """How surely it is meant to follow, and is not another equation of the same system."""
    passage, other = link.passage, memory.passages[previous.number - 1]
    is_row = previous.formula is passage.formula
    is_solved = ZERO in _ends(previous) or previous.sentence.is_task
    is_listed = other.sentence is previous.sentence and other is not previous and _is_posed(other)
    is_concluded = passage.cue & (Cue.CONCLUDES | Cue.STATIONARY)
    return shown(
        after_an_arrow=passage.statement.joint in _ARROWS,
        rearranging_words=not is_row and Cue.REARRANGES in passage.cue,
        next_row=is_row,
        in_a_run=is_row and previous.number in memory.rearranged,
        isolates=_isolates(link.left, _ends(previous)),
        first_line_of_work=_is_set(previous, passage),
        drawn_from_a_zero=not is_row and is_concluded and is_name(link.left) and is_solved,
        one_of_a_system=is_listed and not is_row,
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


def _as_stationary(trial: Trial) -> Iterator[Assertion]:
    """The words may offer it as a derivative of the last function, set to zero."""
    link, passage = trial.link, trial.link.passage
    if Cue.STATIONARY not in passage.cue:
        return
    near = trial.memory.passages[max(passage.number - _LOOK_BACK, 0) : passage.number]
    defined = (p for p in near[::-1] if p.is_displayed and isinstance(p.terms[0], Call))
    source = next((p for p in defined if _is_equation(p)), None)
    if source is None or source.region.section != passage.region.section:
        return
    (head, body), equation = _ends(source), apply("=", link.left, link.right)
    entries = (node for node in link.left.walk() if op_of(node) == "index")
    letters = dict.fromkeys((*entries, *names(equation), *head.args[1:]))
    variables = [x for x in letters if occurs(stem(x), head)]
    for x in filter(is_name, variables[:_MOST_UNKNOWNS]):
        slope = apply("=", apply("derivative", body, x, 1), 0)
        step = link._replace(left=slope, relation="implies", right=equation, seen_from=passage)
        yield Assertion(
            trial.variant(step),
            f"this is not where the derivative by {latex(x)} is zero",
            (Explanation(Cause.APART, shown(stationary=True)),),
            ((source, "it sets a derivative of this to zero"),),
        )


def _as_solution(trial: Trial) -> Iterator[Assertion]:
    """The link may give a number for an unknown that the equations before it fix."""
    link, passage = trial.link, trial.link.passage
    last = passage.terms[-1]
    if last is not None and all(term is not None and is_name(term) for term in passage.terms[:-1]):
        link = link._replace(right=last)  # in x = y = 1/2, each name is given the number
    is_drawn = Cue.CONCLUDES in passage.cue or passage.statement.joint in _ARROWS
    if not isinstance(link.left, Symbol) or names(link.right) or not is_drawn:
        return
    system = _system(link.left, passage, trial.memory)
    equations = [apply("=", *_ends(each)) for each in system]
    found = solutions(equations, unknowns(*equations), Scope()) if system else None
    values = [Facts(Scope()).tidy(solution[link.left]) for solution in found or ()]
    if not values or names(*values) or has(OPERATORS, *values):
        return

    def nearest(stated: Term) -> tuple[bool, Term, Term]:
        equal = (value for value in values if holds(probed(Claim(value, "=", stated))))
        value = next(equal, None)
        return value is not None, value or values[0], stated

    cases = alternatives(apply("=", link.left, link.right))
    _, value, stated = min((nearest(case[0].args[1]) for case in cases), key=lambda each: each[0])
    yield Assertion(
        trial.variant(link._replace(left=value, right=stated, seen_from=passage)),
        f"the equations before it give {latex(link.left)} = {' or '.join(map(latex, values))}",
        (Explanation(Cause.APART, shown(solution=True, one_case=Cue.VARIES in passage.cue)),),
        tuple((each, "one of the equations that it solves") for each in system),
    )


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
