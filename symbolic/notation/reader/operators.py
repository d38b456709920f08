r"""Named functions such as \log, and how far their arguments reach when there is no bracket."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation import context as habits
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    STACKED,
    WORD,
    Atom,
    has_sign,
    source,
    unreadable,
)
from symbolic.notation.lettering import is_capital
from symbolic.notation.reader import (
    binders,
    chance,
    derivatives,
    integrals,
    lists,
    names,
    scripts,
    sets,
)
from symbolic.notation.reader.state import place_of_base
from symbolic.notation.vocabulary import GIVEN, OPERATOR_WORDS, RELATION_SIGNS
from symbolic.terms import (
    FUNCTIONS,
    Apply,
    Call,
    Look,
    Number,
    Symbol,
    Term,
    UnreadableError,
    free_symbols,
)

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

BRACKETS = ("(", "[", r"\{", "{")
_INVERSES = {"sin": "arcsin", "cos": "arccos", "tan": "arctan"}
_INVERSES |= {"sinh": "arsinh", "cosh": "arcosh", "tanh": "artanh"}


def applied(reader: Reader, word: Atom) -> Term:
    """The factor that starts with the operator `word`, which has been taken."""
    op = OPERATOR_WORDS.get(word.text, word.text)
    if reader.is_ordinary(name := rf"\mathrm{{{word.text}}}"):  # the author defines it
        return names.named(reader, word.but(kind=NAME, text=name))
    if op in (r"\int", r"\iint", r"\iiint"):
        return integrals.integral(reader, word)
    if op in (r"\partial", r"\nabla"):
        return derivatives.gradient(reader, word)
    if op in binders.BINDERS or (op in ("max", "min") and word.sub):
        return binders.bound(reader, word, op)
    if op in chance.WORDS:
        return chance.applied(reader, word, op)
    return function(reader, word, op)


def order_of(reader: Reader, head: Atom) -> Term | None:
    """The order of the derivative that primes or a bracketed superscript ask for."""
    if head.primes:
        return Number(head.primes)
    if len(head.sup) == 1 and head.sup[0].text == "(" and not head.sup[0].scripted:
        return None if has_sign(head.sup[0].items, ",") else reader.whole(head.sup[0].items, head)
    return None


def function(reader: Reader, head: Atom, op: str) -> Term:
    first, order, bracket = reader.at - 1, order_of(reader, head), reader.next
    sup = head.sup if head.primes or not order else ()
    if source(sup) == "-1" and op not in ("gamma", "beta", "det"):
        if op not in _INVERSES:
            inverse = Symbol(rf"\mathrm{{{op}}}^{{-1}}", Look((head.start, head.end)))
            return Call(inverse, (reader.factor(),), reader.look(first))
        op, sup = _INVERSES[op], ()
    enclosed = bracket.kind == GROUP and bracket.text in BRACKETS and not _is_inside(reader, op)
    arguments = _enclosed(reader, reader.take()) if enclosed else (argument(reader),)
    look = reader.look(first, "\\" + head.text.lstrip("\\"))
    look = look._replace(span=(head.start, place_of_base(bracket)[1])) if enclosed else look
    if op in ("trace", "det", "rank"):
        reader.learnt.update(
            ("matrices", s.name) for s in free_symbols(*arguments) if is_capital(s.name)
        )
    term = binders.extreme_of_list(op, arguments, look) or _function(
        reader, head, op, arguments, order, look
    )
    if sup:
        term = scripts.raised(reader, term, sup, reader.look(first, "early"))
    return scripts.scripted(reader, term, bracket) if enclosed and bracket.scripted else term


def _enclosed(reader: Reader, bracket: Atom) -> tuple[Term, ...]:
    """The arguments in a bracket. A lone one keeps the bracket, as the author's choice."""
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
    arity = FUNCTIONS[op].arity if op in FUNCTIONS else len(arguments) if op == "diag" else 1
    if len(arguments) != (arity or max(2, len(arguments))):
        raise UnreadableError(
            f"{head.text} does not take {len(arguments)} argument(s)", look.span or (0, 0)
        )
    if op == "lg" or (head.sub and op != "log"):
        raise unreadable(f"the base or subscript of {head.text} is not known", head)
    if head.sub:
        op, arguments = "log_base", (*arguments, reader.whole(head.sub))
    if order is None:
        return Apply(op, arguments, look)
    if op == "digamma":
        return Apply("polygamma", (order, *arguments), look._replace(spelling="'" * head.primes))
    return derivatives.slope_at(lambda x: Apply(op, (x, *arguments[1:])), arguments[0], order, look)


def _is_inside(reader: Reader, op: str) -> bool:
    r"""In \log(1-p)^n and \log(n-1)! the power and the factorial are part of the argument."""
    bracket = reader.next
    if op not in ("log", "trace", "det"):
        return False
    if op != "log":
        return bool(bracket.sup) and bracket.sup[0].text in (r"\top", "T", r"\mathrm{T}")
    if reader.row[reader.at + 1].text == "!" or (bracket.text == "{" and bracket.scripted):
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
        if atom.text != "/" and (
            atom.kind == WORD or not reader.starts_operand() or atom.text == r"\dots"
        ):
            return True
        if atom.text == "/" and reader.row[reader.at + 1].kind == WORD:
            return True
        simple = atom.kind in (NAME, NUMBER) or (atom.kind == STACKED and before.kind == NUMBER)
        exponential = atom.text in ("e", r"\mathrm{e}") and atom.sup
        runs_on = (
            opening.kind in (NAME, NUMBER) and not exponential and atom.text not in chance.OPERATORS
        )
        if simple and runs_on and not atom.gap:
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
    return scripts.raised(reader, term, holder.sup, reader.look(first)) if holder.sup else term
