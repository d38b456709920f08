"""Relations, chains of them, and conditions joined by commas, "and" and "or"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    TEXT,
    Atom,
    Row,
    cut,
    has_sign,
    is_relation,
    source,
    span_of,
    unreadable,
)
from symbolic.notation.reader import congruences, descriptions, distributions, lists, phrases, sets
from symbolic.notation.reader.state import formal, made
from symbolic.notation.vocabulary import CONDITION_WORDS, GIVEN, MIRRORED_SIGNS, RELATION_SIGNS
from symbolic.terms import (
    Apply,
    Look,
    Symbol,
    Term,
    apply,
    fresh,
    is_name,
    op_of,
    operands,
    stem,
    substitute,
)

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_SYMMETRIC = (r"\mathbb{S}", r"\mathbf{S}")
_SEPARATORS = (",", ":", r"\land", r"\quad", r"\forall")
_STRUCTURE = frozenset({*_SEPARATORS, *GIVEN, r"\exists", r"\neg", r"\lor", *RELATION_SIGNS})


def conjunction(facts: Sequence[Term], row: Row = ()) -> Term:
    groups = ((fact,) if fact.look.brackets else operands(fact, "and") for fact in facts)
    flat = tuple(part for group in groups for part in group)
    return Apply("and", flat, Look(span_of(row) if row else None)) if len(flat) > 1 else flat[0]


def anything(reader: Reader, row: Row, near: Atom) -> Term:
    """An expression, or conditions joined by commas, "and" and "or"."""
    if len(row) == 1 and row[0].kind not in (SIGN, TEXT):
        return reader.whole(row, near)
    marks = [a.text for a in row if a.kind == TEXT or (a.kind == SIGN and a.text in _STRUCTURE)]
    if not marks and (not row or (row[-1].kind != SIGN and not _is_described(row))):
        return reader.whole(row, near)
    if len(marks) == 1 and marks[0] in RELATION_SIGNS:  # the commonest condition
        return _chain(reader, row)
    marks = [mark for mark in marks if mark not in GIVEN]
    is_independence = [mark for mark in marks if mark != ","] == [r"\perp"]
    if is_independence or all(mark in RELATION_SIGNS for mark in marks):
        return _chain(reader, row)
    if term := descriptions.mark(row) or _quantified(reader, row):
        return term
    if descriptions.has_words(row):
        return reader.attempt(lambda: _compound(reader, row, near)) or descriptions.in_words(
            reader, row
        )
    return _compound(reader, row, near)


def _quantified(reader: Reader, row: Row) -> Term | None:
    r"""\exists c : f(c) = 0, or a quantifier with its range under it."""
    sign = row[0]
    if sign.text != r"\exists" and not (sign.text == r"\forall" and sign.sub):
        return None
    ends = (k for k, atom in enumerate(row) if k and (atom.text in (":", ",") or atom.kind == TEXT))
    end = 0 if sign.sub else next(ends, len(row))
    over = sign.sub or [atom for atom in row[1:end] if atom.text != "!"]
    reader.deeper()
    parts = tuple(descriptions.described(reader, part) for part in (over, row[end + 1 :]))
    reader.depth -= 1
    return formal("quantified", sign.text, parts, Look(span_of(row)))


def _compound(reader: Reader, row: Row, near: Atom) -> Term:
    row = [_as_sign(atom) for atom in row]
    options, signs = cut(row, (r"\lor",))
    if signs:
        return made("or", tuple(anything(reader, option, signs[0]) for option in options), row)
    pieces = _without_bare_letters(*cut(row, _SEPARATORS))
    if not pieces and has_sign(row, (r"\forall",)):
        return made("true", (), row)
    if len(pieces) == 1:
        return _chain(reader, pieces[0])
    if any(map(_states, pieces)):
        return conjunction(_facts(reader, pieces, may_share=not has_sign(row, (r"\land",))), row)
    if pieces and has_sign(row, (r"\land",)):  # events
        return made("and", tuple(_chain(reader, piece) for piece in pieces), row)
    if len(pieces) == 2 and has_sign(row, ":"):  # a slice, or a ratio
        ends = tuple(_chain(reader, piece) for piece in pieces)
        return formal("infix", ":", ends, Look(span_of(row)))
    return reader.whole(row, near)


def _without_bare_letters(pieces: list[list[Atom]], signs: list[Atom]) -> list[list[Atom]]:
    r"""The pieces that say something: not the i, j of "\forall i, j", which holds anyway."""
    kept: list[list[Atom]] = []
    letters: list[list[Atom]] | None = None  # since a \forall
    for sign, piece in zip(["", *(sign.text for sign in signs)], pieces, strict=True):
        letters = [] if sign == r"\forall" else letters if sign == "," else None
        if letters is not None and _is_letter(piece):
            letters.append(piece)
        elif piece:
            kept += [*(letters or []), piece]
            letters = None
    return kept


def _as_sign(atom: Atom) -> Atom:
    words = atom.text.strip(", ") if atom.kind == TEXT else ""
    if words in ("and", "or", "with", "where") or words in CONDITION_WORDS:
        sign = r"\lor" if words == "or" else r"\forall" if words.startswith("for") else r"\land"
        return atom.but(kind=SIGN, text=sign)
    return atom


def _states(piece: Row) -> bool:
    return any(map(is_relation, piece)) or _is_described(piece) or piece[0].text == r"\neg"


def _is_described(piece: Row) -> bool:
    return (
        len(piece) > 1
        and phrases.is_phrase(piece[-1])
        and not piece[-1].scripted
        and piece[-2].kind != SIGN
    )


def _facts(reader: Reader, pieces: Sequence[Row], may_share: bool) -> list[Term]:
    r"""In "x, y > 0" the relation is shared; "i = 1, \dots, n" is one membership."""
    facts: list[Term] = []
    start = 0
    while start < len(pieces):
        place = next((p for p in range(start, len(pieces)) if _states(pieces[p])), None)
        if place is None:
            if not (facts and all(map(_is_letter, pieces[start:]))):
                raise unreadable("this is not a condition", *pieces[start])
            break  # the y of "for all x > 0, y", of which nothing is said
        piece, end = pieces[place], place + 1
        sides, signs = cut(piece, RELATION_SIGNS)
        subjects = [*pieces[start:place], sides[0] if signs else piece[:-1]]
        if [sign.text for sign in signs] == ["="]:
            end = _end_of_values(pieces, end)
        if end > place + 1:
            values = lists.listed(reader, [sides[1], *pieces[place + 1 : end]], signs[0])
            row = [piece[0], pieces[end - 1][-1]]
            members = lists.listed(reader, subjects, signs[0])
            facts += [made("in", (member, sets.set_of(values, row)), row) for member in members]
        elif may_share and end < len(pieces) and _is_shared(piece, after := pieces[end]):
            facts += [_chain(reader, [*piece, *after[1:]]), _chain(reader, [*piece[:-1], *after])]
            end += 1
        elif any(has_sign(subject, (r"\dots",)) for subject in subjects[:-1]):
            member = lists.any_member(reader, subjects)
            facts.append(substitute(_chain(reader, piece), {reader.whole(subjects[-1]): member}))
        else:
            facts += [
                _chain(reader, [*subject, *piece[len(subjects[-1]) :]]) for subject in subjects
            ]
        start = end
    return facts


def _end_of_values(pieces: Sequence[Row], start: int) -> int:
    """Where the values after "i = 1" end. Letters just before the next relation belong to that."""
    end = next((p for p in range(start, len(pieces)) if _states(pieces[p])), len(pieces))
    while start < end < len(pieces) and _is_letter(pieces[end - 1]):
        if pieces[end - 2][-1].text == r"\dots":
            break
        end -= 1
    return end


def _is_letter(piece: Row) -> bool:
    return len(piece) == 1 and piece[0].kind == NAME


def _is_shared(left: Row, right: Row) -> bool:
    """Is it "0 < a, b < 1"?"""
    kinds = [atom.kind for atom in (*left, *right)]
    fits = len(left) == 3 and kinds == [NUMBER, SIGN, NAME, NAME, SIGN, NUMBER]
    return fits and left[1].text == right[1].text in ("<", r"\le")


def _chain(reader: Reader, row: Row) -> Term:
    """A row with no comma in it: relations in a chain, a phrase, or an expression."""
    if row[0].kind == SIGN and (term := descriptions.mark(row) or _quantified(reader, row)):
        return term
    if row[0].text in (r"\neg", "not") and len(row) > 1:
        reader.deeper()
        term = made("complement" if reader.in_event else "not", (_chain(reader, row[1:]),), row)
        reader.depth -= 1
        return term
    sides, signs = cut(row, RELATION_SIGNS)
    if not signs and _is_described(row):
        return conjunction(phrases.described(reader.whole(row[:-1]), row[-1]), row)
    if not signs:
        return _operand(reader, row, row[0])
    if len(signs) == 1 and signs[0].text == r"\perp":
        return _independence(reader, sides[0], sides[1], signs[0])
    if row[0] is signs[0] and len(signs) == 1 and signs[0].text == r"\sim":  # not, or roughly
        return formal("prefix", r"\sim", (reader.whole(row[1:], row[0]),), Look(span_of(row)))
    sides, signs = congruences.as_remainders(sides, signs)
    left, links = _operand(reader, sides[0], signs[0]), []
    if len(signs) == 1 and signs[0].text == r"\to" and source(row[-1].sup) in ("+", "-"):
        ends = (left, reader.whole([*sides[1][:-1], row[-1].but(sup=())]))  # x \to 0^+
        order = ">" if row[-1].sup[0].text == "+" else "<"
        return made("and", (Apply("to", ends), Apply(order, ends)), row)
    if len(row) > 2 and row[-2].text == r"\in" and row[-1].text in _SYMMETRIC and row[-1].sup:
        return conjunction(_symmetric(reader, left, row[-1]), row)
    for before, sign, after in zip(sides, signs, sides[1:], strict=False):
        right = side(reader, after, sign)
        links.append(_link(reader, left, sign, right, Look(span_of([before[0], after[-1]]))))
        left = right
    return links[0] if len(links) == 1 else made("and", tuple(links), row)


def _operand(reader: Reader, row: Row, near: Atom) -> Term:
    """An expression that may have something given, as X | Y has before its law."""
    bar = given_at(row)
    if not bar or (row[bar].text == "|" and row[bar - 1].kind == NUMBER):
        return reader.whole(row, near)
    if bar == len(row) - 1 or has_sign(row[bar + 1 :], (*GIVEN, "+", "-")):
        return reader.whole(row, near)
    return conditional(reader, row, bar)


def given_at(row: Row) -> int:
    """The place of the first bar that has no partner and no script; else 0."""
    for place, atom in enumerate(row):
        if atom.text in GIVEN and not atom.sub:
            return place
    return 0


def conditional(reader: Reader, row: Row, bar: int) -> Term:
    """What stands before the bar at that place, given what stands after it."""
    halves = (descriptions.described(reader, half) for half in (row[:bar], row[bar + 1 :]))
    return made("conditional", tuple(halves), row)


def _symmetric(reader: Reader, matrix: Term, cone: Atom) -> list[Term]:
    """Membership of the symmetric matrices S^n, or of their semidefinite or definite cone."""
    size, order = reader.whole(cone.sup), {"+": "succeq", "++": "succ"}.get(source(cone.sub))
    if cone.sub and not order:
        raise unreadable("this set is not read", cone)
    square = Apply("arrays", (Apply("reals"), size, size))
    kind = apply(order, matrix, 0) if order else apply("=", matrix, apply("transpose", matrix))
    return [_link(reader, matrix, cone.but(text=r"\in"), square, Look(span_of([cone]))), kind]


def side(reader: Reader, row: Row, sign: Atom) -> Term:
    """What follows a relation sign."""
    if sign.text in (r"\in", r"\notin"):
        return sets.collection(reader, row, sign)
    if sign.text == r"\sim" and distributions.is_law(row):
        return reader.within(row, lambda: _law(reader), sign)
    if row and row[0].kind == SIGN and (mark := descriptions.mark(row)):
        return mark
    if row and sign.text == r"\to" and source(row[-1].sup) in ("+", "-") and row[-1].kind == NUMBER:
        row = [*row[:-1], row[-1].but(sup=())]
    return reader.whole(row, sign)


def _law(reader: Reader) -> Term:
    if term := distributions.law(reader, reader.take(), after_tilde=True):
        return term
    reader.at = 0
    return reader.expression()


def _link(reader: Reader, left: Term, sign: Atom, right: Term, look: Look) -> Term:
    """One relation. What it shows about the name on its left is learnt."""
    op, name = RELATION_SIGNS[sign.text], stem(left)
    kind = op_of(right)
    if isinstance(name, Symbol):
        if kind == "arrays" or (op.startswith("succ") and is_name(left)):
            reader.learnt.add(("matrices", name.name))
        elif kind == "law":
            reader.learnt.add(("random", name.name))
        elif op == "in" and kind in ("integers", "naturals", "naturals0", "range") and name is left:
            reader.learnt.add(("indices", name.name))
    if sign.text == r"\notin":
        return Apply("not", (Apply("in", (left, right), look),), look)
    if sign.text == r"\subseteq":
        return Apply("=", (Apply("difference", (left, right)), Apply("set")), look)
    if sign.text in MIRRORED_SIGNS:
        return Apply(MIRRORED_SIGNS[sign.text], (right, left), look)
    if op == "other":
        return formal("infix", sign.text, (left, right), look)
    fact = Apply(op, (left, right), look)
    if op == "sim" and re.search(r"i\.?i\.?d|ind", sign.note) and len(left.args) == 2:
        another = left.rebuilt((left.args[0], fresh([left])))
        return Apply("and", (fact, Apply("independent", (left, another))), look)
    return fact


def _independence(reader: Reader, left: Row, right: Row, sign: Atom) -> Term:
    (right, *given), _ = cut(right, GIVEN)
    groups = (lists.listed(reader, cut(row, ",")[0], sign) for row in (left, right))
    sides = [group[0] if len(group) == 1 else Apply("tuple", group) for group in groups]
    if given:
        inside = given[0][0].items if len(given[0]) == 1 and given[0][0].kind == GROUP else given[0]
        sides.append(Apply("given", lists.arguments(reader, sign.but(items=inside))[0]))
    return made("independent", tuple(sides), [*left, *right, *(a for g in given for a in g)])
