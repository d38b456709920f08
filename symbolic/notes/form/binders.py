"""Sums, integrals and limits that run over the wrong letter, or let their own escape."""

from collections.abc import Iterator, Sequence

from symbolic.notation.atoms import NUMBER, Atom, cut, everything, has_sign, is_relation
from symbolic.notation.vocabulary import GIVEN
from symbolic.notes.form.kinds import BINDER
from symbolic.notes.form.letters import INDICES, Letters, Use, is_unknown
from symbolic.notes.form.reach import EXTREMUM, INTEGRAL, LIMIT, SUM, Binder, name_of
from symbolic.notes.form.survey import Notes, Survey, shown
from symbolic.notes.suspicion import Suspicion
from symbolic.terms.spelling import is_bold, is_capital

# An integral by an element of length, mass or measure need not show it.
_ELEMENTS = ("s", "l", "m", "a", "v", r"\ell", r"\mu", r"\nu", r"\sigma", r"\lambda", r"\tau")
_MEANS = (r"\mathbb{E}", r"\mathrm{E}", r"\mathbf{E}", "E", "Var", "Cov", "KL", r"\langle")
_COMPARING = (r"\ne", "<", r"\le", ">", r"\ge")


def ignored_variables(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """An operator makes no use of its variable, while another letter stands where that would."""
    for side in survey.sides:
        for binder in side.binders if side.is_plain else ():
            if not (variable := _unused_variable(side, binder)):
                continue
            others = [use for use in side.inside(binder) if _may_run(use, binder, notes)]
            others = [use for use in others if not _moves(use, binder, notes.near(survey))]
            free = (use.name for use in others if not use.binder and not use.is_held)
            rivals = {name for name in free if not survey.is_kept(name, side)} - binder.limits
            reason = f"this {binder.noun} is over {name_of(variable)}, which it never uses"
            if len(rivals) == 1:
                (rival,) = rivals
                yield survey.doubt(BINDER, f"{reason}, and {rival} is free", [variable], rival)
            elif rivals or _cannot_be_constant(survey, side, binder, others):
                yield survey.doubt(BINDER, reason, [variable])


def _unused_variable(side: Letters, binder: Binder) -> Atom | None:
    """A capital, a vector, a state or a model's parameter need not show. A y shows in y'."""
    variable = binder.variable or _compared(binder)
    if not variable or is_capital(variable.text) or is_bold(variable.text):
        return None
    is_counter = variable.text in INDICES and not has_sign(binder.sign.sub, "=")  # unlike l = m - n
    if binder.job == EXTREMUM or (binder.job == SUM and not binder.sign.sup and not is_counter):
        return None
    name, own = name_of(variable), {*binder.variables, *everything([binder.sign])}
    uses = [use for use in side.uses if use.binder is binder]
    uses += (use for use in side.inside(binder) if use.name in (name, f"{name}'"))
    return variable if all(use.atom in own for use in uses) else None


def _compared(binder: Binder) -> Atom | None:
    r"""The i of a sum over i \ne j, i > 0 or 1 \le i \le n."""
    pieces, signs = cut(binder.sign.sub, _COMPARING)
    if binder.job != SUM or not 0 < len(signs) < 3 or has_sign(binder.sign.sub, ",="):
        return None
    letter = pieces[1] if pieces[0] and pieces[0][0].kind == NUMBER else pieces[0]
    return letter[0] if len(letter) == 1 and name_of(letter[0]) and not letter[0].sub else None


def _may_run(use: Use, binder: Binder, notes: Notes) -> bool:
    """Does it stand as the variable of such an operator would?"""
    is_usual = (binder.job, use.name) in notes.bound and not use.atom.sub
    if binder.job == SUM and (use.is_subscript or notes.counts_with(use.name)):
        return True
    if binder.job == LIMIT:
        counts = use.is_subscript and name_of(binder.variables[0]) in ("k", "m", "n")
        return counts or (is_usual and len(list(everything(binder.body))) > 1)
    is_element = binder.job == INTEGRAL and name_of(binder.variables[0]) in _ELEMENTS
    return is_usual and bool(use.call) and not is_element


def _moves(use: Use, binder: Binder, near: Sequence[Survey]) -> bool:
    r"""Is it the x of an integral or a limit in time, beside an x(t) or a \dot{x}?"""
    if binder.job == SUM or name_of(binder.variables[0]) != "t":
        return False
    others = (other for survey in near for part in survey.parts for other in part.uses)
    return any(o.name == use.name and (o.is_called or "dot" in o.atom.text) for o in others)


def _cannot_be_constant(
    survey: Survey, side: Letters, binder: Binder, others: Sequence[Use]
) -> bool:
    """A constant is summed over a group or a filter, split from a longer sum, or just counted."""
    sub, top = binder.sign.sub, binder.sign.sup
    if binder.job == INTEGRAL:
        return any(use.name == shown(*top) for use in others)
    indices = [use for use in others if use.is_subscript]
    if binder.job != SUM or not binder.variable or not indices:
        return False
    if any(atom.sub for atom in top) or has_sign(sub, (":", *GIVEN)):
        return False
    has_twin = any(b is not binder and shown(b.sign) == shown(binder.sign) for b in side.binders)
    if has_twin and indices[0].within[0] is binder:
        return False
    beside = (atom for other in survey.chain if other is not side for atom in other.row)
    return not any(shown(*top) == shown(atom) for atom in beside)


def swapped_variables(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """In f(x) = ∫ f(x, y) dx, the letter that the left side keeps is bound, and not the other."""
    kept = {
        u.name for side in survey.chain[:1] for u in side.uses if not u.binder and not u.is_held
    }
    for _, side in survey.steps():
        is_plain = all(binder.job in (SUM, INTEGRAL) for binder in side.binders)
        for binder in side.binders if is_plain else ():
            name = name_of(binder.variable) if binder.variable else ""
            if name in kept and name not in side.free:
                rivals = _beside(name, side.inside(binder), binder) & survey.loose(side).keys()
                if len(rivals) == 1:
                    (rival,) = rivals
                    reason = f"this {binder.noun} is over {name}, which the left side keeps"
                    yield survey.doubt(BINDER, f"{reason}, and {rival} is free", binder.variables)


def _beside(name: str, uses: Sequence[Use], binder: Binder) -> set[str]:
    """The small letters that share a subscript with this one, or a bracket before its bar."""
    own = [use for use in uses if use.name == name]
    owners = [use.owner for use in own if use.owner and binder.job == SUM]
    brackets = [use.call[1] for use in own if use.call]
    arguments = [a for bracket in brackets for a in cut(bracket.items, (";", *GIVEN))[0][0]]
    fellows = (use for use in uses if use.owner in owners or (use.call and use.atom in arguments))
    return {use.name for use in fellows if not is_capital(use.name) and not use.atom.sub}


def repeated_variables(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """Two operators, one straight after the other, bind the same letter."""
    for binder in (binder for side in survey.sides for binder in side.binders):
        inner = binder.body[0] if binder.body else None
        if inner is None or inner.text != binder.sign.text or not inner.sub:
            continue
        is_alike = shown(*inner.sub[1:2]) == shown(*binder.sign.sub[1:2]) in ("", "=")
        second = inner.sub[:1] if binder.job == SUM and is_alike else ()
        match [*binder.variables, *second]:
            case [outer, own] if shown(outer) == shown(own):
                yield survey.doubt(BINDER, f"both {binder.noun}s are over {shown(own)}", [own])


def missing_differentials(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    for side in survey.sides if notes.writes_differentials else ():
        for binder in side.binders:
            if binder.job != INTEGRAL or binder.variables or "d" in side.names:
                continue
            arguments = (use.name for use in side.inside(binder) if use.call and not use.binder)
            is_plain = not any(map(is_unknown, everything(binder.body)))
            if is_plain and any((INTEGRAL, name) in notes.bound for name in arguments):
                yield survey.doubt(BINDER, "this integral has no differential", [binder.sign])


def escaped_variables(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """A letter that a side binds has no meaning outside the operator, or in the next side.

    In a mean or an event, it may stand for any of the values that it took.
    """
    for before, side in survey.steps():
        if any(atom.text in _MEANS or is_relation(atom) for atom in _unscripted(side)):
            continue
        for binder in (*side.binders, *before.binders):
            name = name_of(binder.variable) if binder.variable else ""
            uses = side.free.get(name)
            if not uses or not _uses_up(binder) or name in binder.limits or is_capital(name):
                continue
            ends = binder.limits if binder.job == INTEGRAL and not side.binders else set()
            ousts_a_limit = ends and side.names.isdisjoint(ends) and name not in before.free
            is_stray = ousts_a_limit or not survey.is_free_beside(name, side)
            if is_stray and not _may_be_another(uses):
                reason = f"{name} stands outside the {binder.noun} that binds it"
                yield survey.doubt(BINDER, reason, [uses[0].atom])


def _may_be_another(uses: Sequence[Use]) -> bool:
    """The x of x_1 is a new name, and a bare i, k or m may be a constant of nature."""
    is_bare = not any(use.owner or use.call for use in uses)
    is_constant = is_bare and uses[0].name in ("d", "e", "i", "j", "k", "m")
    return is_constant or any(use.is_held or use.is_called or use.atom.sub for use in uses)


def _unscripted(side: Letters) -> Iterator[Atom]:
    """The atoms of a side, but for those of its scripts."""
    yield from side.row
    yield from (a for row in side.rows for atom in row for a in (*atom.items, *atom.under))


def _uses_up(binder: Binder) -> bool:
    """An antiderivative keeps its variable, and the best x is often called x."""
    return bool(binder.sign.sup) if binder.job == INTEGRAL else binder.job != EXTREMUM
