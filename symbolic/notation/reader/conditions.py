"""Relations, lists of them, lists of arguments, and the sets that membership speaks of."""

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
from symbolic.notation.reader import chance, scripts
from symbolic.notation.reader.ellipses import DOTS, without_dots
from symbolic.notation.reader.state import made
from symbolic.notation.vocabulary import CONDITION_WORDS, RELATION_SIGNS
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Look,
    Number,
    Symbol,
    Term,
    fresh,
    is_name,
    number,
    operands,
    rational,
    stem,
    substitute,
)

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

NUMBER_SETS = {r"\mathbb{R}": "reals", r"\mathbb{Z}": "integers", r"\mathbb{N}": "naturals"}
INTERVALS = {(True, True): "open", (False, False): "closed"}  # by whether each end is left out
INTERVALS |= {(True, False): "left_open", (False, True): "right_open"}
_PARTS = {"+": 1, ">0": 1, "++": 1, r"\ge0": 0, "0": 0, "0+": 0, "+0": 0, r"\ge1": 1}  # from where
_MIRRORS = {r"\prec": "succ", r"\preceq": "succeq"}
_CONNECTIVES = {r"\lor": "or", r"\land": "and"}
_STRUCTURE = frozenset({",", r"\neg", r"\forall", r"\quad", *_CONNECTIVES, *RELATION_SIGNS})
_BARS = ("|", r"\mid")


def conjunction(facts: Sequence[Term], row: Row = ()) -> Term:
    flat = tuple(
        part
        for fact in facts
        for part in ((fact,) if fact.look.brackets else operands(fact, "and"))
    )
    return Apply("and", flat, Look(span_of(row) if row else None)) if len(flat) > 1 else flat[0]


def anything(reader: Reader, row: Row, near: Atom) -> Term:
    """An expression, or conditions joined by commas, "and" and "or"."""
    marks = [a.text for a in row if a.kind == TEXT or (a.kind == SIGN and a.text in _STRUCTURE)]
    if not marks:
        return reader.whole(row, near)
    if all(mark in RELATION_SIGNS for mark in marks):
        return _chain(reader, row)
    row = [_as_sign(atom) if place else atom for place, atom in enumerate(row)]
    for sign, op in _CONNECTIVES.items():
        pieces, found = cut(row, (sign,))
        if found and op == "or":
            return made(op, tuple(anything(reader, _trimmed(p), found[0]) for p in pieces), row)
    pieces = _without_bare_letters(*cut(row, (",", ":", r"\land", r"\quad", r"\forall")))
    if not pieces and has_sign(row, (r"\forall",)):
        return made("true", (), row)
    if len(pieces) == 1:
        return _chain(reader, pieces[0])
    if not pieces or not any(map(_states, pieces)):
        if has_sign(row, (r"\land",)) and pieces:
            return made("and", tuple(_chain(reader, piece) for piece in pieces), row)
        return reader.whole(row, near)
    return conjunction(_facts(reader, pieces), row)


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


def _trimmed(row: Row) -> Row:
    return row[:-1] if row and row[-1].text == "," else row


def _as_sign(atom: Atom) -> Atom:
    words = atom.text.strip(", ") if atom.kind == TEXT else ""
    if words in ("and", "or", "with", "where") or words in CONDITION_WORDS:
        sign = r"\lor" if words == "or" else r"\forall" if words.startswith("for") else r"\land"
        return atom.but(kind=SIGN, text=sign)
    return atom


def _states(piece: Row) -> bool:
    return (
        any(map(is_relation, piece))
        or (len(piece) > 1 and piece[-1].kind == TEXT)
        or piece[0].text == r"\neg"
    )


def _facts(reader: Reader, pieces: list[list[Atom]]) -> list[Term]:
    r"""In "x, y > 0" the relation is shared; "i = 1, \dots, n" is one membership."""
    facts: list[Term] = []
    waiting: list[list[Atom]] = []
    place = 0
    while place < len(pieces):
        piece, place = pieces[place], place + 1
        if not _states(piece):
            waiting.append(piece)
            continue
        sides, signs = cut(piece, RELATION_SIGNS)
        end = place
        while end < len(pieces) and not _states(pieces[end]):
            end += 1
        while (
            end < len(pieces)
            and end > place
            and _is_letter(pieces[end - 1])
            and pieces[end - 2][-1].text != r"\dots"
        ):
            end -= 1  # these letters share the next relation
        if end > place and len(signs) == 1 and signs[0].text == "=":
            values = _set_of(listed(reader, [sides[1], *pieces[place:end]], signs[0]), piece)
            subjects = listed(reader, [*waiting, sides[0]], signs[0])
            facts += [
                made("in", (subject, values), [piece[0], pieces[end - 1][-1]])
                for subject in subjects
            ]
            place = end
        elif len(signs) == 1 and place < len(pieces) and _is_shared(piece, pieces[place]):
            facts += [
                _chain(reader, [*piece, *pieces[place][1:]]),
                _chain(reader, [*piece[:-1], *pieces[place]]),
            ]
            place += 1
        elif any(p[0].text == r"\dots" for p in waiting):
            subject = sides[0] if signs else piece[:1]
            comma = Atom(SIGN, ",", piece[0].start, piece[0].start)
            member = any_member(reader, [*(a for p in waiting for a in (*p, comma)), *subject])
            last = reader.whole(subject)
            facts.append(substitute(_chain(reader, piece), {last: member}))
        else:
            rest = piece[len(sides[0]) :] if signs else piece[-1:]
            facts += [_chain(reader, [*subject, *rest]) for subject in waiting] + [
                _chain(reader, piece)
            ]
        waiting = []
    if waiting:
        raise unreadable("this is not a condition", *waiting[0])
    return facts


def _is_letter(piece: Row) -> bool:
    return len(piece) == 1 and piece[0].kind == NAME


def _is_shared(left: Row, right: Row) -> bool:
    """Is it "0 < a, b < 1"?"""
    return (
        len(left) == len(right) == 3
        and [a.kind for a in (*left, *right)] == [NUMBER, SIGN, NAME, NAME, SIGN, NUMBER]
        and left[1].text == right[1].text in ("<", r"\le")
    )


def _chain(reader: Reader, row: Row) -> Term:
    if row[0].text == r"\neg" and len(row) > 1:
        reader.deeper()
        term = made("complement" if reader.in_event else "not", (_chain(reader, row[1:]),), row)
        reader.depth -= 1
        return term
    sides, signs = cut(row, RELATION_SIGNS)
    if not signs:
        return (
            _described(reader, row) if len(row) > 1 and row[-1].kind == TEXT else reader.whole(row)
        )
    if signs[0].text == r"\perp" and len(signs) == 1:
        return independence(reader, sides[0], sides[1], signs[0])
    terms = [reader.whole(sides[0], signs[0])]
    if (
        len(signs) == 1
        and signs[0].text == r"\to"
        and sides[1]
        and source(sides[1][-1].sup) in ("+", "-")
    ):
        *point, last = sides[1]  # x \to 0^+
        ends = (terms[0], reader.whole([*point, last.but(sup=())]))
        return made(
            "and", (Apply("to", ends), Apply(">" if last.sup[0].text == "+" else "<", ends)), row
        )
    terms += [side(reader, piece, sign) for sign, piece in zip(signs, sides[1:], strict=True)]
    links = [
        link(
            reader,
            terms[i],
            sign,
            terms[i + 1],
            Look(span_of([*sides[i], *sides[i + 1]]), "", sign.text),
        )
        for i, sign in enumerate(signs)
    ]
    return links[0] if len(links) == 1 else made("and", tuple(links), row)


def side(reader: Reader, row: Row, sign: Atom) -> Term:
    """What follows a relation sign."""
    if sign.text in (r"\in", r"\notin"):
        return collection(reader, row, sign)
    if sign.text == r"\sim" and 0 < len(row) <= 2 and chance.is_law(row[0]):
        pair = (
            len(row) == 1
            or has_sign(row[1].items, ",")
            or row[0].text not in (r"\Gamma", "t", "F", "N", "U", r"\mathcal{O}")
        )
        if pair:
            return reader.within(row, lambda: _law(reader), sign)
    return reader.whole(row, sign)


def _law(reader: Reader) -> Term:
    if term := chance.law(reader, reader.take(), True):
        return term
    reader.at = 0
    return reader.expression()


def link(reader: Reader, left: Term, sign: Atom, right: Term, look: Look) -> Term:
    """One relation. What it shows about the name on its left is learnt."""
    op, name = RELATION_SIGNS[sign.text], stem(left)
    kind = right.op if isinstance(right, Apply) else ""
    if isinstance(name, Symbol):
        if kind == "arrays" or (op.startswith("succ") and is_name(left)):
            reader.learnt.add(("matrices", name.name))
        elif kind == "law":
            reader.learnt.add(("random", name.name))
        elif op == "in" and kind in ("integers", "naturals", "naturals0", "range") and name is left:
            reader.learnt.add(("indices", name.name))
    if sign.text == r"\notin":
        return Apply("not", (Apply("in", (left, right), look),), look)
    if sign.text in _MIRRORS:
        return Apply(_MIRRORS[sign.text], (right, left), look)
    if op == "other":
        raise unreadable(f"the relation {sign.text} is not read", sign)
    fact = Apply(op, (left, right), look)
    if op == "sim" and re.search(r"i\.?i\.?d|ind", sign.note) and len(left.args) == 2:
        another = left.rebuilt((left.args[0], fresh([left])))
        return Apply("and", (fact, Apply("independent", (left, another))), look)
    return fact


def independence(reader: Reader, left: Row, right: Row, sign: Atom) -> Term:
    (right, *given), _ = cut(right, _BARS)
    sides = [reader.whole(left, sign), reader.whole(right, sign)]
    if given:
        inside = given[0][0].items if len(given[0]) == 1 and given[0][0].kind == GROUP else given[0]
        sides.append(Apply("given", arguments(reader, sign.but(items=inside))[0]))
    return made("independent", tuple(sides), [*left, *right, *(a for g in given for a in g)])


def _described(reader: Reader, row: Row) -> Term:
    """A condition in words: "n even", "A is symmetric positive definite"."""
    x, facts = reader.whole(row[:-1]), []
    words = (
        row[-1]
        .text.lower()
        .replace("-", "")
        .replace("semi d", "semid")
        .replace("e definite", "edefinite")
        .replace("e semid", "esemid")
    )
    symmetric = Apply("=", (x, Apply("transpose", (x,))))
    meanings = {
        "even": Apply("=", (Apply("mod", (x, Number(2))), ZERO)),
        "odd": Apply("=", (Apply("mod", (x, Number(2))), ONE)),
        "integer": Apply("in", (x, Apply("integers"))),
        "real": Apply("in", (x, Apply("reals"))),
        "positive": Apply(">", (x, ZERO)),
        "nonnegative": Apply(">=", (x, ZERO)),
        "nonzero": Apply("!=", (x, ZERO)),
        "symmetric": symmetric,
        "invertible": Apply("!=", (Apply("det", (x,)), ZERO)),
        "orthogonal": Apply("=", (Apply("transpose", (x,)) * x, Apply("identity"))),
        "positivedefinite": Apply("succ", (x, ZERO)),
        "positivesemidefinite": Apply("succeq", (x, ZERO)),
    }
    for word in words.replace(",", " ").split():
        if word in meanings:
            facts.append(meanings[word])
        elif word not in ("is", "are", "a", "an", "and"):
            raise unreadable(f'the words "{row[-1].text}" are not read', row[-1])
    if not facts:
        raise unreadable(f'the words "{row[-1].text}" are not read', row[-1])
    return conjunction(facts, row)


def listed(reader: Reader, pieces: Sequence[Row], near: Atom) -> tuple[Term, ...]:
    """The members of a list, with dots and their neighbours as one member."""
    dotted = [len(piece) == 1 and piece[0].text == r"\dots" for piece in pieces]
    if not any(dotted):
        return tuple(anything(reader, piece, near) for piece in pieces)
    row = [atom for piece in pieces for atom in piece]
    scripts.count_with(reader, pieces[-1])
    terms = [
        DOTS if dots else anything(reader, p, near) for p, dots in zip(pieces, dotted, strict=True)
    ]
    return tuple(without_dots("list", terms, Look(span_of(row))))


def any_member(reader: Reader, row: Row) -> Term:
    r"""What is said of x_1, \dots, x_n is said of x_i."""
    match listed(reader, cut(row, ",")[0], row[0]):
        case (Bind("list", _, entry),):
            return entry.looking(Look(span_of(row)))
    raise unreadable("a list stands where one expression is expected", *row)


def arguments(
    reader: Reader, bracket: Atom, commas: str = ",;", bars: str = ""
) -> tuple[tuple[Term, ...], str]:
    """What a bracket lists, ending in `given` after a bar; and the signs between, unless all commas."""
    (inside, *rest), found = cut(bracket.items, (*_BARS, *bars))
    pieces, signs = cut(inside, (*commas, r"\|"))
    terms = listed(reader, pieces, bracket)
    if len(rest) > 1 and all(bar.text != ";" for bar in found):
        raise unreadable("this bar has no partner", found[1])
    if rest:
        pieces = [piece for row in rest for piece in cut(row, ",;")[0]]
        terms += (made("given", listed(reader, pieces, bracket), found, found[0].text),)
    spelling = " ".join(sign.text for sign in signs)
    return terms, spelling if spelling.strip(", ") else ""


def collection(reader: Reader, row: Row, near: Atom) -> Term:
    """A set, in which a pair in brackets is an interval."""
    for sign, op in ((r"\cup", "union"), (r"\setminus", "difference")):
        pieces, found = cut(row, (sign,))
        if found and (op == "union" or len(found) == 1):
            return made(op, tuple(collection(reader, piece, near) for piece in pieces), row)
    if len(row) == 1 and (
        row[0].text in (r"\Re", r"\mathbf{R}") or (row[0].text == "R" and row[0].sup)
    ):
        return number_set(reader, row[0].but(text=r"\mathbb{R}"))
    if len(row) != 1 or row[0].kind != GROUP or row[0].sub or row[0].primes:
        return reader.whole(row, near)
    group, (pieces, _) = row[0], cut(row[0].items, ",;")
    if group.text == r"\{":
        term = braced_set(reader, group)
    elif group.text in "([" and len(pieces) == 2:
        ends = tuple(reader.whole(piece, group) for piece in pieces)
        term = made(INTERVALS[group.text == "(", group.note == ")"], ends, row)
    elif group.text == "[" and len(pieces) == 1:
        term = made("range", (ONE, reader.whole(pieces[0], group)), row)
    else:
        return reader.whole(row, near)
    return _arrays(reader, term, group) if group.sup else term


def braced_set(reader: Reader, group: Atom) -> Term:
    if has_sign(group.items, (":", *_BARS)):
        raise unreadable("a set given by a rule is not read", group)
    return _set_of(listed(reader, cut(group.items, ",")[0], group) if group.items else (), [group])


def _set_of(members: tuple[Term, ...], row: Row) -> Term:
    match members:
        case (Bind("list", variable, entry, limits),) if entry == variable:
            if limits in ((ZERO, INFINITY), (ONE, INFINITY)):
                return made("naturals" if limits[0] == ONE else "naturals0", (), row)
            return made("range", limits, row)
        case (Bind("list", variable, Apply("add", (entry, shift)), (low, high)),) if (
            entry == variable
        ):
            ends = (_shifted(low, shift), _shifted(high, shift))
            return made("range", ends, row)
    return made("set", members, row)


def _shifted(end: Term, shift: Term) -> Term:
    value = rational(end + shift)
    return end + shift if value is None else number(value)


def number_set(reader: Reader, atom: Atom) -> Term:
    op = NUMBER_SETS[atom.text]
    part = source(atom.sub)
    if (
        atom.sup
        and source(atom.sup) in ("+", "++", ">0", "*")
        and not (op != "naturals" and atom.sup[0].text == "*")
    ):
        part, atom = part + source(atom.sup).replace("*", "+"), atom.but(sup=())
    if part:
        if part not in _PARTS or (op == "reals" and part in ("0", r"\ge1")):
            raise unreadable("this set is not read", atom)
        op = (("nonnegatives", "positives") if op == "reals" else ("naturals0", "naturals"))[
            _PARTS[part]
        ]
    term = made(op, (), [atom])
    return _arrays(reader, term, atom) if atom.sup else term


def _arrays(reader: Reader, entries: Term, atom: Atom) -> Term:
    sizes = tuple(reader.whole(size, atom) for size in cut(atom.sup, (r"\times",))[0])
    if len(sizes) > 2:
        raise unreadable("an array of more than two dimensions is not read", atom)
    reader.learnt.update(("indices", size.name) for size in sizes if isinstance(size, Symbol))
    return made("arrays", (entries, *sizes), [atom])
