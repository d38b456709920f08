"""Printing derivatives, integrals, sums and the other operators that bind a variable."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import joined
from symbolic.notation.lettering import is_bold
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
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Call,
    Number,
    Symbol,
    Term,
    free_symbols,
    is_name,
    occurs,
    substitute,
)

if TYPE_CHECKING:
    from symbolic.notation.printer.arithmetic import Printer

_HEADS = {"sum": r"\sum", "product": r"\prod", "maximum": r"\max", "minimum": r"\min"}
_HEADS |= {"argmax": r"\operatorname*{arg\,max}", "argmin": r"\operatorname*{arg\,min}"}
_SIDES = {"limit": "", "limit_above": "^+", "limit_below": "^-"}
_MARKS = ("d", r"\mathrm{d}", r"\partial", r"\delta")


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
        if limits[1] == Apply("infinity"):
            ends[1] = printer.piece(substitute(term.body, {term.variable: _next(limits[0])}))
            return listed([*ends, Piece(r"\dots")])
        return listed([ends[0], Piece(r"\dots"), ends[1]])
    body = term.body
    if term.op in _SIDES:
        point = printer.piece(limits[0])
        point = (
            at_least(Level.ATOM, point)
            if _SIDES[term.op] and point.level != Level.SIGNED
            else point
        )
        head = rf"\lim_{{{name} \to {point.text}{_SIDES[term.op]}}}"
    elif (found := _filter(term)) is not None:
        condition, body = found
        head = rf"{_HEADS[term.op]}_{{{printer.tight(condition)}}}"
    elif len(limits) == 2 and term.op in ("sum", "product"):
        head = f"{_HEADS[term.op]}_{{{name}={printer.tight(limits[0])}}}^{{{printer.tight(limits[1])}}}"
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
    factors = body.args[1:] if isinstance(body, Apply) and body.op == "mul" else ()
    signs = (r"\cdot", r"\times", r"\prod", r"\lim", r"\max_", r"\min_")
    loose = factors and not occurs(variable, factors[-1]) and any(s in piece.text for s in signs)
    slashed = piece.level == Level.INFIX and occurs(variable, body.args[-1])
    if slashed and not piece.reach:
        return piece._replace(level=Level.PRODUCT)
    return bracketed(piece) if loose and not body.look.brackets else piece


def _filter(term: Bind) -> tuple[Term, Term] | None:
    r"""The j \ne i of a sum or product over an open range, and the body without it."""
    match term.op, term.body:
        case ("sum", Apply("mul", (Apply("indicator", (condition,)), body))) | (
            "product",
            Apply("cases", (body, condition, _, _)),
        ):
            if (
                term.body.look.spelling == "filter"
                and not term.limits
                and condition.args[0] == term.variable
            ):
                return condition, body
    return None


def _integral(printer: Printer, term: Bind) -> Piece:
    head = r"\int" + "".join(m + printer.script(x) for m, x in zip("_^", term.limits, strict=False))
    mark = term.look.spelling if term.look.spelling in _MARKS[:2] else "d"
    differential = joined([mark, printer.piece(term.variable).text])
    body = printer.piece(term.body)
    nested = isinstance(term.body, Bind) and term.body.op == "integral"
    body = body if nested else at_least(Level.SIGNED, body)
    return Piece(rf"{head} {body.text} \, {differential}", Level.OPERATOR, True)


def _evaluated(printer: Printer, term: Bind) -> Piece:
    body = at_least(Level.INFIX, printer.piece(term.body))
    place = f"{printer.piece(term.variable).text}={printer.tight(term.limits[0])}"
    return Piece(
        fenced(".", body._replace(tall=True), "|").text + f"_{{{place}}}", Level.OPERATOR, True
    )


def _primed(printer: Printer, slope: Term, point: Term) -> Piece | None:
    """f'(a), for a derivative of a function of one plain variable."""
    match slope:
        case Apply("derivative", (Call(head, (argument,)) as body, variable, order)) if is_name(
            head
        ):
            wanted = slope.look.spelling in ("'", "") and "^" not in printer.piece(head).text
            text = printer.piece(head).text
        case Apply("derivative", (Apply(_, (argument,)) as body, variable, order)):
            wanted = slope.look.spelling == "'" and body.look.span is None
            text = printer.bare(body.rebuilt([Apply("tuple")])).text.split("(")[0].strip()
        case _:
            return None
    if (
        not wanted
        or argument != variable
        or not isinstance(variable, Symbol)
        or is_bold(variable.name)
        or text[-1:] in "{|"
        or not text
    ):
        return None
    few = isinstance(order, Number) and order.value in (1, 2, 3)
    marks = "'" * int(getattr(order, "value", 0)) if few else f"^{{({printer.tight(order)})}}"
    return headed(text + marks, bracketed(printer.bare(point)))


def derivative(printer: Printer, term: Apply) -> Piece:
    body, variable, order = term.args
    if primed := _primed(printer, term, variable):
        return primed
    mark, _, place = term.look.spelling.partition(" ")
    inside, name = printer.piece(body), printer.piece(variable).text
    power = "" if order == ONE else "^" + printer.script(order)
    by_vector = isinstance(variable, Symbol) and is_bold(variable.name)
    if mark == r"\nabla" or (by_vector and not mark):
        return _before(rf"\nabla_{printer.script(variable)}{power}", inside)._replace(
            tall=inside.tall
        )
    if mark not in _MARKS:
        several = len(free_symbols(body)) > 1 or not isinstance(variable, Symbol) or is_name(body)
        mark = r"\delta" if not is_name(variable) else r"\partial" if several else "d"
    under = joined([mark, f"{{{name}}}" if power and "^" in name else name]) + power
    if place == "above" or (not term.look.spelling and (is_name(body) or isinstance(body, Call))):
        above = (
            f"{mark}{power}"
            + (" " if mark != "d" or power else "")
            + at_least(Level.PRODUCT, inside).text
        )
        return Piece(rf"\frac{{{above}}}{{{under}}}", Level.OPERATOR, True)
    is_product = inside.level == Level.PRODUCT and (
        not term.look.spelling or r"\cdot" in inside.text or r"\frac{" in inside.text
    )
    return _before(
        rf"\frac{{{mark}{power}}}{{{under}}}", bracketed(inside) if is_product else inside
    )
