"""Printing derivatives, integrals, sums and the other operators that bind a variable."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import joined
from symbolic.notation.printer import functions
from symbolic.notation.printer.pieces import (
    Level,
    Piece,
    Reach,
    at_least,
    bracketed,
    fenced,
    headed,
    listed,
)
from symbolic.notation.vocabulary import DERIVATIVE_MARKS, DIFFERENTIALS
from symbolic.terms import (
    FUNCTIONS,
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    Number,
    Symbol,
    Term,
    free_symbols,
    is_name,
    is_op,
    occurs,
    substitute,
)
from symbolic.terms.spelling import is_bold

if TYPE_CHECKING:
    from symbolic.notation.printer.arithmetic import Printer

_HEADS = {"sum": r"\sum", "product": r"\prod", "maximum": r"\max", "minimum": r"\min"}
_HEADS |= {"argmax": r"\operatorname*{arg\,max}", "argmin": r"\operatorname*{arg\,min}"}
_BREAKS = (r"\cdot", r"\times", r"\frac{")  # where the operand of a derivative may end
_SIDES = {"limit": "", "limit_above": "^+", "limit_below": "^-"}


def _before(head: str, body: Piece, variable: Term | None = None) -> Piece:
    """An operator and the body that it acts on."""
    body = at_least(Level.PRODUCT, body)
    binds = (variable.name,) if isinstance(variable, Symbol) else ()
    return Piece(f"{head} {body.text}", Level.OPERATOR, True, Reach.FACTORS, (*binds, *body.binds))


def bound(printer: Printer, term: Bind) -> Piece:
    name, limits = printer.piece(term.variable).text, term.limits
    if term.op == "integral":
        return _integral(printer, term)
    if term.op == "at":
        return _primed(printer, term.body, limits[0]) or _evaluated(printer, term)
    if term.op == "list":
        ends = [printer.piece(substitute(term.body, {term.variable: end})) for end in limits]
        if limits[1] == INFINITY:
            ends[1] = printer.piece(substitute(term.body, {term.variable: _next(limits[0])}))
            return listed([*ends, Piece(r"\dots")])
        return listed([ends[0], Piece(r"\dots"), ends[1]])
    body = term.body
    if term.op in _SIDES:
        point = printer.piece(limits[0])
        if _SIDES[term.op] and point.level != Level.SIGNED:
            point = at_least(Level.ATOM, point)
        head = rf"\lim_{{{name} \to {point.text}{_SIDES[term.op]}}}"
    elif (found := _filter(term)) is not None:
        condition, body = found
        head = rf"{_HEADS[term.op]}_{{{printer.tight(condition)}}}"
    elif len(limits) == 2 and term.op in ("sum", "product"):
        low, high = map(printer.tight, limits)
        head = f"{_HEADS[term.op]}_{{{name}={low}}}^{{{high}}}"
    elif limits:
        over = limits[0] if len(limits) == 1 else Apply("closed", limits)
        head = rf"{_HEADS[term.op]}_{{{name} \in {printer.piece(over).text}}}"
    else:
        head = f"{_HEADS[term.op]}_{printer.script(term.variable)}"
    return _before(head, _body(printer, body, term.variable), term.variable)


def _next(term: Term) -> Term:
    return Number(term.value + 1) if isinstance(term, Number) else term + 1


def _body(printer: Printer, body: Term, variable: Term) -> Piece:
    """Brackets keep in a last factor that would otherwise seem to start something new."""
    piece = printer.piece(body)
    factors = body.args[1:] if is_op(body, "mul") else ()
    signs = (r"\cdot", r"\times", r"\prod", r"\lim", r"\max_", r"\min_")
    loose = factors and not occurs(variable, factors[-1]) and any(s in piece.text for s in signs)
    slashed = is_op(body, "div") and piece.level == Level.INFIX and occurs(variable, body.args[-1])
    if slashed and not piece.reach:
        return piece._replace(level=Level.PRODUCT)
    return bracketed(piece) if loose and not body.look.brackets else piece


def _filter(term: Bind) -> tuple[Term, Term] | None:
    r"""The j \ne i of a sum or product over an open range, and the body without it."""
    if term.body.look.spelling != "filter" or term.limits:
        return None
    match term.op, term.body.args:
        case ("sum", (Apply("indicator", (condition,)), body)) | (
            "product",
            (body, condition, _, _),
        ):
            return (condition, body) if condition.args[0] == term.variable else None
    return None


def _integral(printer: Printer, term: Bind) -> Piece:
    head = r"\int" + "".join(m + printer.script(x) for m, x in zip("_^", term.limits, strict=False))
    mark = term.look.spelling if term.look.spelling in DIFFERENTIALS else "d"
    differential = joined([mark, printer.piece(term.variable).text])
    body = printer.piece(term.body)
    nested = isinstance(term.body, Bind) and term.body.op == "integral"
    body = body if nested else at_least(Level.SIGNED, body)
    return Piece(rf"{head} {body.text} \, {differential}", Level.OPERATOR, True)


def _evaluated(printer: Printer, term: Bind) -> Piece:
    body = at_least(Level.INFIX, printer.piece(term.body))
    place = f"{printer.piece(term.variable).text}={printer.tight(term.limits[0])}"
    barred = fenced(".", body._replace(tall=True), "|")
    return Piece(f"{barred.text}_{{{place}}}", Level.OPERATOR, True)


def _primed(printer: Printer, derived: Term, point: Term) -> Piece | None:
    """f'(a), for the derivative of a function of one plain variable."""
    if not is_op(derived, "derivative"):
        return None
    (body, variable, order), spelling = derived.args, derived.look.spelling
    if isinstance(body, Call) and body.arguments == (variable,) and spelling in ("'", ""):
        head = printer.piece(body.head).text
    elif isinstance(body, Apply) and body.args == (variable,) and spelling == "'":
        head = functions.head_of(body) if body.op in FUNCTIONS and FUNCTIONS[body.op].latex else ""
    else:
        return None
    is_plain = isinstance(variable, Symbol) and not is_bold(variable.name)
    if not (head and is_plain) or "^" in head or "'" in head:
        return None
    return headed(head + functions.primes(printer, order), bracketed(printer.bare(point)))


def derivative(printer: Printer, term: Apply) -> Piece:
    body, variable, order = term.args
    if primed := _primed(printer, term, variable):
        return primed
    mark, _, place = term.look.spelling.partition(" ")
    inside, name = printer.piece(body), printer.piece(variable).text
    power = "" if order == ONE else "^" + printer.script(order)
    by_vector = isinstance(variable, Symbol) and is_bold(variable.name)
    if mark == r"\nabla" or (by_vector and not mark):
        gradient = _before(rf"\nabla_{printer.script(variable)}{power}", inside)
        return gradient._replace(tall=inside.tall)
    if mark not in DERIVATIVE_MARKS:
        several = len(free_symbols(body)) > 1 or not isinstance(variable, Symbol) or is_name(body)
        mark = r"\delta" if not is_name(variable) else r"\partial" if several else "d"
    under = joined([mark, f"{{{name}}}" if power and "^" in name else name]) + power
    if place == "above" or (not term.look.spelling and (is_name(body) or isinstance(body, Call))):
        space = " " if mark != "d" or power else ""
        above = mark + power + space + at_least(Level.PRODUCT, inside).text
        return Piece(rf"\frac{{{above}}}{{{under}}}", Level.OPERATOR, True)
    could_end_early = not term.look.spelling or any(sign in inside.text for sign in _BREAKS)
    if inside.level == Level.PRODUCT and could_end_early:
        inside = bracketed(inside)
    return _before(rf"\frac{{{mark}{power}}}{{{under}}}", inside)


def held(printer: Printer, term: Apply) -> Piece:
    partial, *fixed = (printer.piece(arg) for arg in term.args)
    names = ",".join(piece.text for piece in fixed)
    return Piece(f"{bracketed(partial).text}_{{{names}}}", Level.ATOM, partial.tall)
