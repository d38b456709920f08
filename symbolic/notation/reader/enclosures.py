"""What brackets and bars mean by what they hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    TABLE,
    Atom,
    Row,
    cut,
    everything,
    has_sign,
    is_relation,
    source,
    span_of,
)
from symbolic.notation.brackets import NULL_CLOSING, NULL_OPENING
from symbolic.notation.context import (
    ANGLED_VECTORS,
    CANCELLED,
    COMMUTATOR,
    INVERSE_WEIGHT,
    ROOT_WEIGHT,
    ROWS,
)
from symbolic.notation.dirac import BRA, KET
from symbolic.notation.implied import WEIGHT
from symbolic.notation.lettering import word_of
from symbolic.notation.reader import (
    calls,
    derivatives,
    descriptions,
    integrals,
    lists,
    matrices,
    scripts,
    sets,
)
from symbolic.notation.reader.state import formal, place_of_base
from symbolic.notation.vocabulary import CLOSING
from symbolic.terms import TWO, Apply, Look, Number, Term, is_name, is_op, mul, rational, replaced
from symbolic.terms.formal import BracketError
from symbolic.terms.spelling import is_capital

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_FENCES = {r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_STATES = (r"\uparrow", r"\downarrow", r"\pm", ";")  # signs in the label of a ket
_FROBENIUS = ("", "F", "Fro", r"\mathrm{F}", r"\mathrm{Fro}")
_EXPONENTS = frozenset({*"kmnpqrs", r"\alpha", r"\beta", r"\ell"})  # other letters are weights
_SPACES = "BCEFHLUVXYZ"  # under the bars of a norm, these letters name a space and not a matrix


def enclosed(reader: Reader, group: Atom) -> Term:
    opening, items = group.text, group.items
    look = Look(place_of_base(group))
    if opening == NULL_OPENING:
        term = reader.whole(items, group)
        return derivatives.held(reader, term, group) or integrals.evaluated(reader, term, group)
    if len(items) == 1 and items[0].kind == TABLE and group.note == NULL_CLOSING:
        return matrices.cases(reader, items[0])
    if opening == r"\lVert":
        return _norm(reader, group, look)
    if opening == r"\langle":
        return scripts.scripted(reader, _angled(reader, group, look), group.but(sub=()))
    if opening in _FENCES:
        term = Apply(_FENCES[opening], (reader.anything(items, group),), look)
    elif opening in (KET, BRA):
        term = Apply(opening[1:], (_label(reader, items),), look)
    elif opening != "{" and CLOSING[opening] != group.note:
        if group.sub and group.sup and not _is_list(items):
            return integrals.evaluated(reader, reader.whole(items, group), group)
        if not has_sign(items, ",;"):
            message = f"the bracket {opening} is closed by {group.note}"
            raise BracketError(message, (group.start, group.end))
        return sets.collection(reader, [group.but(sub=(), primes=0)], group)
    elif opening == r"\{" and (_is_list(items) or calls.is_plain(items) or sets.rule_mark(items)):
        term = sets.braced_set(reader, group)
    elif _is_list(items):
        term = _tuple(reader, group, look)
    else:
        return _bracketed(reader, group, look)
    return scripts.scripted(reader, term, group)


def _is_list(items: Row) -> bool:
    return not items or has_sign(items, (",", ";", ":"))


def _tuple(reader: Reader, group: Atom, look: Look) -> Term:
    entries, _ = lists.arguments(reader, group, ",;" if has_sign(group.items, ",") else ",")
    may_commute = group.text == "[" and len(entries) == 2 and all(map(_may_be_operator, entries))
    if may_commute and reader.has_habit(COMMUTATOR):
        return (mul(*entries) - mul(*entries[::-1])).looking(look._replace(brackets="("))
    term = Apply("tuple", entries, look._replace(spelling=group.text))
    is_row = not group.sup and reader.has_habit(ROWS)
    return Apply("transpose", (term,), look) if is_row else term


def _may_be_operator(term: Term) -> bool:
    return any(is_capital(name) or name.name.startswith(r"\hat") for name in term.free)


def _label(reader: Reader, items: Row) -> Term:
    """What stands in a bra or a ket. The 01 of |01> is two digits, and no number."""
    if all(atom.kind in (NUMBER, SIGN) for atom in items) or has_sign(items[1:], _STATES):
        return formal("mark", source(items), (), Look(span_of(items)))
    return descriptions.described(reader, items)


def _bracketed(reader: Reader, group: Atom, look: Look) -> Term:
    """One expression or condition in brackets, which their scripts may act on."""
    is_cancelled = group.under and reader.has_habit(CANCELLED)
    opening, term = group.text, reader.anything(group.under if is_cancelled else group.items, group)
    if group.sub and (derivative := derivatives.held(reader, term, group)):
        return derivative
    if opening == "[" and any(map(is_relation, group.items)) and not reader.in_event:
        term = Apply("indicator", (term,), look)
    elif "+" in (source(group.sub), source(group.sup)) and not reader.holds_matrix(term):
        term = Apply("max", (term, Number(0)), look)
        group = group.but(sub=()) if source(group.sub) == "+" else group.but(sup=())
    elif _has_limits(group):
        return integrals.evaluated(reader, term, group)
    else:
        brackets = ("" if opening == "{" else opening[-1]) + term.look.brackets
        term = term.looking(Look(look.span, brackets, term.look.spelling))
    return scripts.scripted(reader, term, group)


def _has_limits(group: Atom) -> bool:
    """[F]_a^b, (F)_{x=0} and (F)_0^1 are evaluations; (Ax)_1^2 is an entry squared."""
    if not (group.sub and group.sup):
        return has_sign(group.sub, "=")
    return group.text == "[" or group.sub[0].text in ("0", "-") or has_sign(group.sub, "=")


def _norm(reader: Reader, group: Atom, look: Look) -> Term:
    """Under the bars may stand an exponent p, a matrix of weights, or the name of another norm."""
    kind, inside, bare = source(group.sub), reader.anything(group.items, group), group.but(sub=())
    names = [atom.text for atom in everything(group.sub) if atom.kind == NAME]
    if kind in _FROBENIUS:
        term = Apply("norm", (inside,), look._replace(spelling="F" * kind.count("F")))
    elif word_of(kind) == "op":
        term = Apply("norm", (inside, TWO), look)
    elif weight := _weight(reader, group):
        form = mul(Apply("transpose", (inside,)), weight, inside).looking(look)
        if source(group.sup) == "2":
            return form.looking(Look((group.start, group.end), "("))
        term = Apply("sqrt", (form,), look)
    elif has_sign(group.sub, ("*", ",", r"\to")) or not _EXPONENTS.issuperset(names):
        return scripts.formally_scripted(reader, Apply("norm", (inside,), look), group)
    else:
        term = Apply("norm", (inside, reader.whole(group.sub)), look)
    return scripts.scripted(reader, term, bare)


def _weight(reader: Reader, group: Atom) -> Term | None:
    """The matrix under a norm or an inner product of vectors, if that is what stands there."""
    head, are_functions = group.sub[0], any(a.text in tuple("fgh") for a in group.items)
    if head.kind != NAME or not is_capital(head.text) or has_sign(group.sub, ","):
        return None
    is_space = head.text in _SPACES or head.text.startswith((r"\mathcal", r"\mathbb", r"\mathrm"))
    if are_functions or any(a.kind == GROUP for a in group.sub):
        return None
    if is_space and source(head.sup) != "-1" and not reader.is_matrix(head.text):
        return None
    weight = reader.whole(group.sub)
    name = weight.args[0] if is_op(weight, "pow") else weight
    if is_name(name):
        weight = replaced(weight, {name: name.looking(name.look._replace(spelling=WEIGHT))})
    if reader.has_habit(ROOT_WEIGHT):
        return Apply("transpose", (weight,)) * weight
    return weight**-1 if reader.has_habit(INVERSE_WEIGHT) else weight


def _angled(reader: Reader, group: Atom, look: Look) -> Term:
    """With no comma, an average; with one, an inner product; with more or a number, a vector."""
    pieces, _ = cut(group.items, ",")
    if len(pieces) == 1:
        under = (Apply("under", (descriptions.described(reader, group.sub),)),) if group.sub else ()
        inside = reader.whole(pieces[0], group)
        return Apply("expectation", (inside, *under), look._replace(spelling=r"\langle"))
    terms = lists.listed(reader, pieces, group)
    if len(pieces) > 2 or any(rational(term) for term in terms):
        reader.learnt.add(("habits", ANGLED_VECTORS))
        return Apply("tuple", terms, look)
    if not group.sub:
        is_vector = not reader.holds_matrix(Apply("tuple", terms)) and reader.has_habit(
            ANGLED_VECTORS
        )
        return Apply("tuple" if is_vector else "inner", terms, look)
    if weight := _weight(reader, group):
        return Apply("inner", (terms[0], weight * terms[1]), look)
    return scripts.formally_scripted(reader, Apply("inner", terms, look), group.but(sup=()))
