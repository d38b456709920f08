r"""Named functions such as \log, and how far their arguments reach when there is no bracket."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation import context as habits
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    STACKED,
    TEXT,
    WORD,
    Atom,
    has_sign,
    source,
    unreadable,
)
from symbolic.notation.reader import (
    binders,
    chance,
    derivatives,
    descriptions,
    integrals,
    lists,
    names,
    scripts,
    sets,
)
from symbolic.notation.reader.state import formal, place_of_base
from symbolic.notation.vocabulary import (
    GIVEN,
    INTEGRALS,
    OPERATOR_WORDS,
    OTHER_BIG_OPERATORS,
    RELATION_SIGNS,
    TRANSPOSES,
)
from symbolic.terms import (
    FUNCTIONS,
    TWO,
    Apply,
    Call,
    Look,
    Number,
    Symbol,
    Term,
    UnreadableError,
    free_symbols,
)
from symbolic.terms.formal import BLANK
from symbolic.terms.spelling import is_capital

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

BRACKETS = ("(", "[", r"\{", "{")
_INVERSES = {op: "arc" + op for op in ("sin", "cos", "tan", "cot", "sec", "csc")}
_ANGLES = frozenset(_INVERSES)
_INVERSES |= {op: "ar" + op for op in ("sinh", "cosh", "tanh", "coth", "sech")}
_INVERSES |= {"csch": "arcsch", "erf": "erfinv"}


def applied(reader: Reader, word: Atom) -> Term:
    """The factor that starts with the operator `word`, which has been taken."""
    op = OPERATOR_WORDS.get(word.text, word.text)
    if reader.is_ordinary(name := rf"\mathrm{{{word.text}}}"):  # the author defines it
        return names.named(reader, word.but(kind=NAME, text=name))
    if op in INTEGRALS:
        return integrals.integral(reader, word)
    if op in (r"\partial", r"\nabla"):
        return derivatives.gradient(reader, word)
    if op in binders.BINDERS or (op in ("max", "min") and word.sub):
        return binders.bound(reader, word, op)
    if op in chance.WORDS:
        return chance.applied(reader, word, op)
    if op in OTHER_BIG_OPERATORS or op in ("limsup", "liminf", "plim"):
        return binders.formal_operator(reader, word)
    if not (reader.starts_operand() or reader.next.text in ("-", "+") or reader.next.kind == TEXT):
        return as_name(reader, word)
    return function(reader, word, op)


def as_name(reader: Reader, word: Atom) -> Term:
    r"""An operator with nothing to act on, as in \sin^2 + \cos^2, stands for itself."""
    look = Look((word.start, word.end))
    term = formal("prefix", source([word.but(sub=(), sup=(), primes=0)]), (BLANK,), look)
    return scripts.formally_scripted(reader, term, word) if word.sub or word.sup else term


def operand(reader: Reader) -> Term:
    """The one factor that a formal operator acts on; BLANK if none follows."""
    return reader.factor() if reader.starts_operand() else BLANK


def order_of(reader: Reader, head: Atom) -> Term | None:
    """The order of the derivative that primes or a bracketed superscript ask for."""
    if head.primes:
        return Number(head.primes)
    if len(head.sup) == 1 and head.sup[0].text == "(" and not head.sup[0].scripted:
        inside = head.sup[0].items
        is_label = has_sign(inside, ",") or descriptions.mark(inside)
        return None if is_label else reader.whole(inside, head)
    return None


def function(reader: Reader, head: Atom, op: str) -> Term:
    first, order, bracket = reader.at - 1, order_of(reader, head), reader.next
    sup = head.sup if head.primes or not order else ()
    if source(sup) == "-1" and op not in ("gamma", "beta", "det"):
        if op not in _INVERSES:
            inverse = Symbol(rf"\mathrm{{{op}}}^{{-1}}", Look((head.start, head.end)))
            point = reader.factor()
            return Call(
                inverse, (point.looking(point.look._replace(brackets="")),), reader.look(first)
            )
        op, sup = _INVERSES[op], ()
    enclosed = bracket.kind == GROUP and bracket.text in BRACKETS and not _is_inside(reader, op)
    arguments = _enclosed(reader, reader.take()) if enclosed else (argument(reader),)
    look = reader.look(first, "\\" + head.text.lstrip("\\"))
    look = look._replace(span=(head.start, place_of_base(bracket)[1])) if enclosed else look
    if op in ("trace", "det", "rank"):
        reader.learnt.update(
            ("matrices", s.name) for s in free_symbols(*arguments) if is_capital(s.name)
        )
    term = binders.extreme_of_list(op, arguments, look)
    term = term or _function(reader, head, op, arguments, order, look)
    term = scripts.raised(reader, term, sup, reader.look(first, "early"))
    return scripts.scripted(reader, term, bracket) if enclosed and bracket.scripted else term


def _enclosed(reader: Reader, bracket: Atom) -> tuple[Term, ...]:
    """The arguments in a bracket. A lone one keeps the bracket, as the author's choice."""
    if bracket.text == r"\{" and sets.rule_mark(bracket.items):
        return (sets.braced_set(reader, bracket),)
    if has_sign(bracket.items, {*RELATION_SIGNS, *GIVEN, ":"}):
        raise unreadable("a condition stands where a value is expected", bracket)
    arguments, _ = lists.arguments(reader, bracket, ",")
    if len(arguments) > 1 or bracket.text == "{":
        return arguments
    look = arguments[0].look
    return (arguments[0].looking(Look(look.span, bracket.text[-1] + look.brackets, look.spelling)),)


def _function(
    reader: Reader, head: Atom, op: str, arguments: tuple[Term, ...], order: Term | None, look: Look
) -> Term:
    if head.kind == WORD and head.text not in OPERATOR_WORDS:  # one that the author names
        name = scripts.name_of(reader, head.but(kind=NAME, text=rf"\mathrm{{{op}}}", sup=()))[0]
        return Call(
            name,
            tuple(a.looking(a.look._replace(brackets="")) for a in arguments),
            look._replace(spelling=""),
        )
    arity = FUNCTIONS[op].arity if op in FUNCTIONS else len(arguments) if op == "diag" else 1
    if (arity is None and len(arguments) == 1) or (head.sub and op != "log"):  # \max S, tr_B
        below = descriptions.described(reader, head.sub)
        inside = arguments[0] if len(arguments) == 1 else Apply("tuple", arguments)
        return formal("operator", source([head.but(sub=(), sup=())]), (inside, below, BLANK), look)
    if len(arguments) != (arity or len(arguments)):
        raise UnreadableError(f"{head.text} does not take {len(arguments)} argument(s)", look.span)
    if op == "lg":
        op, arguments = "log_base", (*arguments, _base_of_lg(reader, arguments[0]))
    elif head.sub:
        op, arguments = "log_base", (*arguments, reader.whole(head.sub))
    if op == "arccot" and reader.has_habit(habits.OTHER_ARCCOT):
        op, arguments = "arctan", (1 / arguments[0],)
    if order is None:
        return Apply(op, arguments, look)
    if op == "digamma":
        return Apply("polygamma", (order, *arguments), look._replace(spelling="'" * head.primes))
    return derivatives.derivative_at(
        lambda x: Apply(op, (x, *arguments[1:])), arguments[0], order, look
    )


def _base_of_lg(reader: Reader, x: Term) -> Term:
    """Ten, as in the sciences; but two where it is taken of a count n or a power of two."""
    numbers = [node.value for node in x.walk() if isinstance(node, Number) and node.value > 2]
    is_power = bool(numbers) and all(isinstance(n, int) and n.bit_count() == 1 for n in numbers)
    if is_power or any(name.name in "nN" for name in x.free):
        reader.learnt.add(("habits", habits.BINARY_LG))
    elif numbers:
        reader.learnt.add(("habits", habits.DECIMAL_LG))
    is_binary = reader.knows("habits", habits.BINARY_LG)
    is_binary &= not reader.knows("habits", habits.DECIMAL_LG)
    return TWO if is_binary != reader.has_habit(habits.OTHER_LG) else Number(10)


def _is_inside(reader: Reader, op: str) -> bool:
    r"""Does the argument go on past its bracket, as in \log(1-p)^n, \log(n-1)! and \sin(n+1)x?"""
    bracket, after = reader.next, reader.row[reader.at + 1]
    if op in ("trace", "det"):
        return bool(bracket.sup) and bracket.sup[0].text in TRANSPOSES
    goes_on = (after.kind == NAME or after.text == "(") and not (after.gap or bracket.scripted)
    if goes_on and (op in _ANGLES or op == "log") and has_sign(bracket.items[1:], ("+", "-")):
        return reader.has_habit(habits.LONG_ARGUMENT)
    if op != "log":
        return False
    if after.text == "!" or (bracket.text == "{" and bracket.scripted):
        return True
    squared = len(bracket.sup) == 1 and bracket.sup[0].kind == NUMBER
    return bool(bracket.sup) and squared == reader.has_habit(habits.OTHER_POWER)


def argument(reader: Reader) -> Term:
    r"""With no bracket, an argument is a run of letters and numbers: \cosh \beta h, \ln 2\pi."""
    first, opening = reader.at, reader.next
    if opening.text == "-":
        reader.at += 1
        reader.deeper()
        term = Apply("neg", (argument(reader),), reader.look(first))
        reader.depth -= 1
        return term

    def ends() -> bool:
        atom, before = reader.next, reader.row[reader.at - 1]
        if atom.text == "/":
            before_word = reader.row[reader.at + 1].kind == WORD
            return before_word or not reader.has_habit(habits.LONG_ARGUMENT)
        if atom.kind == WORD or not reader.starts_operand() or atom.text == r"\dots":
            return True
        simple = atom.kind in (NAME, NUMBER) or (atom.kind == STACKED and before.kind == NUMBER)
        exponential = atom.text in ("e", r"\mathrm{e}") and atom.sup
        is_apart = atom.gap or exponential or atom.text in chance.OPERATORS
        if simple and opening.kind in (NAME, NUMBER) and not is_apart:
            return reader.has_habit(habits.SHORT_ARGUMENT)
        return not reader.has_habit(habits.LONG_ARGUMENT)

    return reader.product(ends)


def is_indicator(reader: Reader, head: Atom) -> bool:
    """Does a 1 or an I have a condition after or under it, or a set under it?"""
    inside = head.sub or (reader.next.items if reader.next.kind == GROUP else ())
    if len(inside) == 1 and has_sign(inside[0].items, RELATION_SIGNS):
        return True
    if len(head.sub) == 1 and inside[0].kind == GROUP:
        return True
    if not head.sub and len(inside) == 1 and head.text != "I" and reader.next.text in (r"\{", "["):
        return is_capital(inside[0].text)
    if len(head.sub) == 1 and is_capital(name := inside[0].text):
        return head.text.startswith(r"\mathbb") or (
            name in "ABCEF" and reader.knows("random", name)
        )
    return has_sign(inside, RELATION_SIGNS)


def indicator(reader: Reader, head: Atom) -> Term:
    r"""\mathbb{1}[x > 0], 1_{x > 0} and \mathbb{1}_{[0,1]}(x)."""
    first = reader.at - 1
    holder = head if head.sub else reader.take()
    inside = head.sub or holder.items
    if len(inside) == 1 and has_sign(inside[0].items, RELATION_SIGNS):
        inside = inside[0].items
    if has_sign(inside, RELATION_SIGNS):
        condition = reader.anything(inside)
    elif reader.next.text == "(":
        point = reader.whole(reader.take().items, head)
        condition = Apply("in", (point, sets.collection(reader, inside, head)))
    else:
        condition = reader.whole(inside)
    term = Apply("indicator", (condition,), reader.look(first))
    return scripts.raised(reader, term, holder.sup, reader.look(first))
