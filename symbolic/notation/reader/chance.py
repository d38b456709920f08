"""Expectations, probabilities, densities and information."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    SIGN,
    TEXT,
    Atom,
    Row,
    cut,
    everything,
    has_sign,
    source,
    unreadable,
)
from symbolic.notation.context import OTHER_POWER, PRIMED_COMPLEMENT
from symbolic.notation.reader import distributions, lists, operators, scripts
from symbolic.notation.vocabulary import GIVEN, RELATION_SIGNS, TRANSPOSES
from symbolic.terms import Apply, Look, Symbol, Term, free_symbols, is_name, is_op
from symbolic.terms.spelling import is_bold, is_capital, letter_of

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

# Names that are operators wherever they stand.
OPERATORS = {r"\mathbb{E}": "expectation", r"\mathbb{V}": "variance", r"\mathbb{P}": "probability"}
WORDS = frozenset({"variance", "covariance", "correlation", "deviation", "probability", "kl"})
_BY_LETTER = {"E": "expectation", "P": "probability", "p": "density", "H": "entropy"}
_BY_LETTER |= {"I": "information", "D": "kl", "V": "variance"}
_FONTS = ("", r"\mathrm", r"\mathcal", r"\mathbb", r"\mathbf")
_LAWS = ("p", "q", "P", "Q", r"\theta", r"\pi")  # under an E
_ARITIES = {"covariance": 2, "correlation": 2, "information": 2, "kl": 2}
_ARITIES |= dict.fromkeys(("expectation", "variance", "deviation"), 1)
_EVENT_SIGNS = frozenset(
    {r"\emptyset", r"\cup", r"\cap", r"\setminus", r"\neg", r"\land", r"\lor", *RELATION_SIGNS}
)


def is_operator(head: Atom, after: Atom) -> bool:
    """Does this name act on what follows even with no bracket?"""
    return head.text in OPERATORS or (head.text == r"\mathrm{E}" and after.kind == NAME)


def headed(reader: Reader, head: Atom) -> Term | None:
    """The operator or distribution that a name before a bracket stands for, if any."""
    if is_operator(head, reader.next):
        return applied(reader, head, OPERATORS.get(head.text, "expectation"))
    bracket, letter = reader.next, letter_of(head.text)
    if letter not in _BY_LETTER and letter not in distributions.NAMES:
        return None
    font = head.text.removesuffix(f"{{{letter}}}") if head.text != letter else ""
    fits = font in _FONTS and bracket.text in operators.BRACKETS and bracket.items
    if not fits or head.primes or reader.is_ordinary(head.text):
        return None
    if letter in distributions.NAMES:
        is_marked = font or has_sign(bracket.items, (";", *GIVEN))
        return distributions.law(reader, head, after_tilde=False) if is_marked else None
    op = _BY_LETTER[letter]
    op = "density" if op == "probability" and not _is_event(bracket.items) else op
    return applied(reader, head, op) if _fits(reader, head, op, bracket) else None


def _is_random(reader: Reader, atom: Atom) -> bool:
    return atom.kind == NAME and (is_capital(atom.text) or reader.knows("random", atom.text))


def _is_event(row: Row) -> bool:
    """Events hold relations, words or capitals; small letters are the values of a density."""
    before = cut(row, GIVEN)[0][0]
    if len(before) == 1 and before[0].items:
        return _is_event(before[0].items)
    wordy = any(atom.kind == TEXT or atom.text.startswith(r"\mathrm") for atom in before)
    named = any(atom.kind == NAME and is_capital(atom.text) for atom in before)
    return has_sign(before, _EVENT_SIGNS) or wordy or (named and not has_sign(before, "+-"))


def _fits(reader: Reader, head: Atom, op: str, bracket: Atom) -> bool:
    """Does the bracket hold what this operator takes, rather than a factor or a plain argument?"""
    inside, name = bracket.items, head.text
    if op == "kl":
        return has_sign(inside, (r"\|",)) and source(head.sub) in ("", "KL", r"\mathrm{KL}")
    if op in ("expectation", "variance"):
        return _is_moment(reader, head, op, bracket)
    if head.scripted or (is_bold(name) and op != "probability"):
        return False
    if op == "probability":
        is_plain = len(inside) == 1 or has_sign(inside, {",", *GIVEN, *_EVENT_SIGNS})
        return is_plain or not reader.knows("factors", name)
    pieces = cut(cut(inside, GIVEN)[0][0], (",", ";"))[0]
    if op == "density":
        return bracket.text == "(" and all(_is_value(reader, piece, name) for piece in pieces)
    if op == "information":
        are_random = any if has_sign(inside, ";") else all
        return len(pieces) > 1 and are_random(_holds_random(reader, piece) for piece in pieces)
    is_entropy = not has_sign(inside, ";") and not reader.knows("factors", name)
    return is_entropy and all(_holds_random(reader, piece) for piece in pieces)


def _is_moment(reader: Reader, head: Atom, op: str, bracket: Atom) -> bool:
    """An upright E or a square bracket settles it; E(..) needs something random inside."""
    if head.text.startswith((r"\mathrm", r"\mathbb")):
        return True
    if bracket.text != "(":
        return op == "expectation" or not reader.knows("factors", head.text)
    is_under_a_law = source(head.sub) in _LAWS or has_sign(head.sub, (r"\sim",))
    if op == "variance" or (head.scripted and not is_under_a_law) or has_sign(bracket.items, ","):
        return False
    if reader.knows("factors", head.text) or not _holds_random(reader, bracket.items):
        return False
    reader.guesses["letters", head.text] = False
    return True


def _is_value(reader: Reader, piece: Row, head: str) -> bool:
    """Is it the x or the X = 1 of a density, rather than the 1 - p of a product?"""
    if len(piece) != 1:
        return has_sign(piece, _EVENT_SIGNS)
    (atom,) = piece
    is_power = bool(atom.sup) and not scripts.is_label(reader, atom)
    return (
        (atom.kind in (NAME, TEXT) or atom.text == r"\dots") and atom.text != head and not is_power
    )


def _holds_random(reader: Reader, row: Row) -> bool:
    return any(_is_random(reader, atom) or atom.text == r"\dots" for atom in everything(row))


def applied(reader: Reader, head: Atom, op: str) -> Term:
    first, bracket = reader.at - 1, reader.next
    enclosed = bracket.kind == GROUP and bracket.text in operators.BRACKETS
    enclosed = enclosed and not (op == "expectation" and _is_inside(reader))
    if not enclosed:
        if op not in ("expectation", "variance") or not reader.starts_operand():
            return operators.as_name(reader, head)
        ends = (*OPERATORS, head.text)
        operand = reader.product(lambda: reader.next.text in ends or reader.next.kind == SIGN)
        arguments: tuple[Term, ...] = (operand,)
    else:
        reader.at += 1
        outer, reader.in_event = reader.in_event, op == "probability"
        arguments = _arguments(reader, op, bracket)
        reader.in_event = outer
        if op == "probability":
            arguments = tuple(_event(reader, argument) for argument in arguments)
    count = len(arguments) - is_op(arguments[-1], "given")
    op = "variance" if op == "covariance" and count == 1 else op
    if count != _ARITIES.get(op, count) or head.primes:
        raise unreadable(f"this {op} does not take {count} argument(s)", head, bracket)
    if op != "density":
        for symbol in free_symbols(*arguments):
            if is_capital(symbol.name) or (op == "kl" and symbol in arguments):
                reader.learnt.add(("random", symbol.name))
    if head.sub and op != "kl":
        arguments += (Apply("under", (_distribution(reader, head.sub),)),)
    spelling = (head.text if op != "kl" else "") + " " + (bracket.text if enclosed else "")
    look = reader.look(first, spelling)
    if enclosed and bracket.sup:
        look = look._replace(span=(head.start, bracket.raised))
    term: Term = Apply("variance" if op == "deviation" else op, arguments, look)
    if op == "deviation":
        term = Apply("sqrt", (term.looking(Look(look.span)),), Look(look.span))
    term = scripts.raised(reader, term, head.sup, reader.look(first))
    return scripts.scripted(reader, term, bracket) if enclosed else term


def _is_inside(reader: Reader) -> bool:
    """E(X - m)^2 and E(X - m)(Y - n) take all that follows; E(X + Y)^2 may."""
    bracket, after = reader.next, reader.row[reader.at + 1]
    is_raised = bool(bracket.sup) and bracket.sup[0].text not in TRANSPOSES
    goes_on = is_raised or (after.text == "(" and not after.gap)
    if not goes_on or has_sign(bracket.items, {*GIVEN, ",", ";", *RELATION_SIGNS}):
        return False
    if not has_sign(bracket.items[1:], ("+", "-")):
        return False
    is_centred = bracket.text == "(" and has_sign(bracket.items[1:], ("-",))
    return is_centred != reader.has_habit(OTHER_POWER)


def _event(reader: Reader, term: Term) -> Term:
    r"""Among events, a bar is the complement and a product the intersection."""
    match term:
        case Symbol(name) if name.startswith(r"\bar{") and name.endswith("}") and "_" not in name:
            return Apply("complement", (Symbol(name[5:-1], term.look),), term.look)
        case Symbol(name) if name.endswith("'") and reader.has_habit(PRIMED_COMPLEMENT):
            return Apply("complement", (Symbol(name[:-1], term.look),), term.look)
        case Apply("mul", parts) if all(is_name(part) for part in parts):
            return Apply("intersection", tuple(_event(reader, part) for part in parts), term.look)
        case Apply("union" | "intersection" | "difference" | "complement" | "given" | "and" | "or"):
            return term.map(lambda part: _event(reader, part))
    return term


def _distribution(reader: Reader, row: Row) -> Term:
    """What stands under an expectation. Its letters name distributions, and are not factors."""
    learnt = set(reader.learnt)
    pieces = [row] if has_sign(row, RELATION_SIGNS) else cut(row, (",", *GIVEN))[0]
    terms = lists.listed(reader, pieces, row[0])
    reader.learnt = learnt
    if has_sign(row, GIVEN):
        return Symbol(source(row))
    return terms[0] if len(terms) == 1 else Apply("tuple", tuple(terms))


def _arguments(reader: Reader, op: str, bracket: Atom) -> tuple[Term, ...]:
    if op == "kl":
        bars = (r"\|",) if has_sign(bracket.items, (r"\|",)) else (",", *GIVEN)
        pieces, _ = cut(bracket.items, bars)
        return tuple(_distribution(reader, piece or [bracket]) for piece in pieces)
    if op == "information" and has_sign(bracket.items, ";"):
        (inside, *rest), _ = cut(bracket.items, GIVEN)
        sides = [
            lists.arguments(reader, bracket.but(items=side))[0] for side in cut(inside, ";")[0]
        ]
        given = [Apply("given", lists.arguments(reader, bracket.but(items=r))[0]) for r in rest]
        return (*(side[0] if len(side) == 1 else Apply("tuple", side) for side in sides), *given)
    return lists.arguments(reader, bracket, ",", ";")[0]
