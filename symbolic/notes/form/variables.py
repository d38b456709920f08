"""Variables that stand on one side of an equation only."""

from collections.abc import Iterator, Sequence

from symbolic.notation.atoms import cut
from symbolic.notation.vocabulary import GIVEN
from symbolic.notes.form.kinds import BALANCE
from symbolic.notes.form.letters import Letters, Use
from symbolic.notes.form.reach import name_of
from symbolic.notes.form.survey import CLOSE, Notes, Survey, shown
from symbolic.notes.suspicion import Suspicion
from symbolic.terms.spelling import is_bold, is_capital

_SELDOM_CONSTANT = tuple("xyzt")
_NEVER_CONSTANT = tuple("xyzj")


def unused_parameters(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """In f(k) = ..., the right side lacks k and has one new letter that could stand for it.

    Two new letters are its parts, as in f(z) = x + iy.
    """
    for left, right in [] if survey.passage.continues else survey.steps()[:1]:
        used = {name.lower().rstrip("'") for name in right.names}
        unused = [use for use in _parameters(left) if use.name.rstrip("'") not in used]
        if len(unused) != 1 or len(right.uses) < 2:
            continue
        (parameter,), near = unused, notes.near(survey)
        explained = {s.defined for s in near} | {n for c in survey.conditions for n in c.names}
        new = (uses for name, uses in right.free.items() if name not in left.names | explained)
        rivals = [uses[0] for uses in new if _is_variable(uses) and _fits(uses, parameter, near)]
        if len(rivals) == 1 and parameter.name not in explained:
            reason = f"the left side is a function of {parameter.name}, but the right side has"
            yield survey.doubt(BALANCE, f"{reason} {rivals[0].name} instead", [rivals[0].atom])


def _parameters(left: Letters) -> list[Use]:
    """The x of f(x, a) and of log p(x | a), and the y of f(x, y). A mean E(x) has none."""
    *before, bracket = left.row
    is_call = bracket.text == "(" and len(before) == 1 + (left.row[0].text in ("log", "ln"))
    if not is_call or left.binders or name_of(before[-1]) in ("", "E", "V"):
        return []
    first, *later = cut(cut(bracket.items, (";", *GIVEN))[0][0], ",")[0]
    arguments = [*first, *(a for row in later for a in row if a.text in _SELDOM_CONSTANT)]
    small = (use for use in left.uses if use.name != r"\pi" and not is_capital(use.name))
    return [use for use in small if use.call and use.atom in arguments]


def _fits(uses: Sequence[Use], parameter: Use, near: Sequence[Survey]) -> bool:
    """Could this letter have been written for the parameter?

    Other letters may depend on the time or on a model's weights, and k is often a constant.
    """
    name, function = parameter.name, name_of(parameter.call[0])
    is_density = function in ("p", "P", "q")
    is_hidden = name in ("t", "w") or len(name) > 1 or is_bold(parameter.atom.text)
    if is_hidden and not is_density and not (name == "t" and function in ("f", "F", "g", "M")):
        return False
    if uses[0].name in _SELDOM_CONSTANT or (uses[0].name == "k" and is_density):
        return True
    is_usual = name in _SELDOM_CONSTANT or not any(name in s.names for s in near)
    return is_usual and _takes_its_place(uses, parameter, near)


def _takes_its_place(uses: Sequence[Use], parameter: Use, near: Sequence[Survey]) -> bool:
    """Is the same function of this letter written nearby, though not in this equation?"""
    head = shown(parameter.call[0])
    if any(use.call and use.call[0].text == parameter.call[0].text for use in uses):
        return False
    calls = (use.call for s in near for part in s.parts for use in part.uses if use.call)
    return any(
        name_of(bracket.items[0]) == uses[0].name and shown(f) == head for f, bracket in calls
    )


def _is_variable(uses: Sequence[Use]) -> bool:
    """Is it a bare small letter, and more than the label of an iterate?"""
    is_bare = not any(u.is_held or u.owner or u.atom.sub or u.is_called for u in uses)
    is_label = uses[0].name in ("t", "k") and all(use.is_raised for use in uses)
    return is_bare and not is_label and not is_capital(uses[0].name)


def unheard_variables(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """One letter that is never a constant stands in one side, and in no formula close by."""
    for before, side in survey.steps():
        loose = survey.loose(side)
        new = [name for name in _NEVER_CONSTANT if name in loose]
        if len(new) != 1 or not _is_variable(uses := loose[name := new[0]]):
            continue
        is_step = len(before.uses) > 1 and not side.names.isdisjoint(before.names)
        is_short = is_step and len(loose) <= 3
        is_slipped = name == "j" and len(side.uses) > 3  # a key struck by accident
        beside = {n.lower() for other in survey.chain if other is not side for n in other.names}
        if (is_short or is_slipped) and name not in beside and uses[0].atom.text == name:
            parts = (part for s in notes.near(survey, CLOSE) for part in s.parts)
            if all(use.owner or use.atom.sub for part in parts for use in part.free.get(name, ())):
                reason = f"{name} stands on this side only, and in no formula close by"
                yield survey.doubt(BALANCE, reason, [uses[0].atom])
