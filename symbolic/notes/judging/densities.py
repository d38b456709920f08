"""A formula given as a density must integrate to one."""

from symbolic.notes.checks.relations import decided
from symbolic.notes.finding import Role
from symbolic.notes.judging.assertion import Assertion
from symbolic.notes.judging.decision import Hearing
from symbolic.notes.judging.explanation import Cause, Explanation, shown
from symbolic.notes.judging.innocence import deliberate
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.judging.telltales import of_kind
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.choices import Sides
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair.mender import Mender
from symbolic.proof import Effort, Status, described, holds
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    ChalkproofError,
    Claim,
    Number,
    Symbol,
    Term,
    apply,
    has,
    occurs,
    op_of,
)
from symbolic.terms.domains import bounds

_SLIPS = ("sign", "number", "factor", "exponent")
_WINDOW = Number(8)


def normalisation(trial: Trial) -> Outcome | Hearing | None:
    """The total mass, where the link states a density and its support is known."""
    link = trial.link
    variable = _variable(link.left) if link.is_first and not trial.is_formal else None
    if variable is None or link.relation != "=" or Cue.DENSITY not in link.passage.cue:
        return None
    ends = _support(link, variable)
    near = trial.memory.passages[link.passage.number + 1 : link.passage.number + 3]
    if any(p.sentence is link.passage.sentence and p.terms[0] == link.left for p in near):
        return None  # it is given in pieces
    if (
        ends is None
        or not occurs(variable, link.right)
        or has(("integral", "sum", "pdf"), link.right)
        or isinstance(link.right, Call)
    ):
        return None
    total = trial.variant(link._replace(left=link.right, right=ONE))
    try:
        reading = total.reader.plain(*total.choices.fullest(keeping=variable))
        reading = total.reader.one_by_one(reading) or reading
        is_borrowed = any(is_stale(fact, link.passage) for fact in reading.facts)
        if is_borrowed or any(is_opaque(node) for node in reading.sides[0].walk()):
            return None
        whole = _integrated(total, reading, variable, ends)
    except ChalkproofError:
        return None
    verdict = total.test(whole, Effort.GLANCE)
    if holds(verdict):
        verdict = verdict._replace(status=Status.AGREES, reason="this density integrates to one")
        return Outcome(Role.CLAIM, verdict, whole)
    diverges = verdict.status != Status.REFUTED and ends[1] == INFINITY
    if diverges:  # more than all of the mass may lie in a finite stretch
        stretch = ends[0] if ends[0] != -INFINITY else -_WINDOW, _WINDOW
        whole = _integrated(total, reading, variable, stretch)
        verdict = decided(whole.claim("<="), Effort.GLANCE)
    else:
        verdict = total.test(whole, Effort.SEARCH)
    if verdict.status != Status.REFUTED or _needs_fractions(whole, "<=" if diverges else "="):
        return None
    edits = () if diverges else Mender(total.link, whole).repairs(_SLIPS)
    edit = next((edit for edit in edits if edit.claim.right == ONE), None)
    mass = f"its mass up to {_WINDOW.value} alone" if diverges else "its total mass"
    wrong = Outcome(
        Role.CLAIM,
        described(verdict, mass, "what it should be")._replace(reason=""),
        whole,
        edit
        and edit._replace(claim=Claim(link.left, "=", edit.claim.left), path=(1, *edit.path[1:])),
    )
    signs = shown(
        density=True,
        free_constant=not edit and _has_free_constant(reading.sides[0], variable),
        not_normalised=Cue.UNNORMALISED in link.passage.cue,
    )
    guilt = (
        Explanation(Cause.SLIP, of_kind(edit.kind), wrong)
        if edit
        else Explanation(Cause.ERROR, shown(arithmetic=True), wrong)
    )
    rivals = Explanation(Cause.APART, signs), deliberate(link), guilt
    return Hearing(Assertion(trial, "this density does not integrate to one", ()), rivals)


def _needs_fractions(whole: Reading, relation: str) -> bool:
    """Might the mass be right if the parameters, whose ranges we guessed, lie below one?"""
    below = [apply("<", c.args[0], ONE) for c in whole.granted if op_of(c) == ">"]
    narrowed = whole._replace(granted=(*whole.granted, *below)).claim(relation)
    return bool(below) and decided(narrowed, Effort.SEARCH).status != Status.REFUTED


def _variable(head: Term) -> Term | None:
    is_density = op_of(head) == "density" or (
        isinstance(head, Call) and letter(head) in ("f", "p", "q")
    )
    arguments = head.arguments if isinstance(head, Call) else head.args
    subjects = [argument for argument in arguments if op_of(argument) != "given"]
    return (
        subjects[0]
        if is_density and len(subjects) == 1 and isinstance(subjects[0], Symbol)
        else None
    )


def _support(link: Link, variable: Term) -> tuple[Term, Term] | None:
    passage = link.passage
    ends: tuple[Term, Term] = -INFINITY, INFINITY
    lower, upper = ends
    for condition in (bound for stated in passage.conditions for bound in bounds(stated)):
        match condition:
            case Apply("<" | "<=", (a, b)) | Apply(">" | ">=", (b, a)) if variable in (a, b):
                lower, upper = (lower, b) if a == variable else (a, upper)
            case Apply("in", (name, _)) if name == variable:
                return None
    if (lower, upper) != ends:
        return lower, upper
    is_piecewise = op_of(link.right) == "cases"
    return ends if is_piecewise or Cue.ON_THE_LINE in passage.cue else None


def _integrated(trial: Trial, reading: Reading, variable: Term, ends: tuple[Term, Term]) -> Reading:
    def view(sides: Sides) -> Sides:
        return Bind("integral", variable, sides[0], ends), sides[1]

    return trial.reader.furnished(reading.through(view))._replace(note=reading.note)


def _has_free_constant(density: Term, variable: Term) -> bool:
    """Is there a letter that does not shape the curve, or only by multiplying its terms?"""
    shaping = [n for n in density.walk() if op_of(n) in ("exp", "pow") and occurs(variable, n)]
    inside = names(*shaping)
    return any(name not in inside for name in names(density) if name != variable)
