"""Printing formal parts as they were written. An opaque part prints as its source, made inert."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from symbolic.notation.printer.pieces import (
    Level,
    Piece,
    Reach,
    at_least,
    bracketed,
    fenced,
    harmless,
    listed,
)
from symbolic.notation.vocabulary import RELATION_SIGNS
from symbolic.terms import ONE, Apply, Term, is_op
from symbolic.terms.formal import Verbatim

if TYPE_CHECKING:
    from symbolic.notation.printer.arithmetic import Printer

_APPLIED = re.compile(r"(?P<order>(\\math\w+\{)?[oO]\}?_)|\\math(cal|scr)")  # o_p(x), L\{f\}
_STACKED = (r"\atop", r"\brace", r"\brack")


def formal(printer: Printer, term: Apply) -> Piece:
    match term.op, term.args:
        case "words", parts:
            return listed((_words(printer, part) for part in parts), " ")
        case op, (Verbatim(sign), *operands):
            return _with_sign(printer, op, harmless(sign), operands)
        case "scripted", (base, below, above):
            piece = printer.piece(base)
            piece = piece if is_op(base, "prefix") else at_least(Level.ATOM, piece)
            scripts = re.sub(r"\^\{((\\prime ?)+)\}$", _as_primes, _scripts(printer, below, above))
            return Piece(piece.text + scripts, Level.SCRIPTED, piece.tall)
        case "evaluated", (body, below, above):
            barred = fenced(".", printer.piece(body)._replace(tall=True), "|")
            return Piece(barred.text + _scripts(printer, below, above), Level.OPERATOR, True)
        case "ket", (label,):
            return fenced(r"\lvert", printer.piece(label), r"\rangle")
        case "bra", (label,):
            return fenced(r"\langle", printer.piece(label), r"\rvert")
        case "set_builder", halves:
            return bracketed(listed(map(printer.piece, halves), r" \mid "), "{")
        case "conditional", halves:
            return listed(map(printer.piece, halves), r" \mid ", Level.SET)
        case "derivative_by", (body, expression, order):
            power = "" if order == ONE else "^" + printer.script(order)
            under = printer.enclosed(expression).text + power
            top = at_least(Level.PRODUCT, printer.piece(body)).text
            return Piece(
                rf"\frac{{\partial{power} {top}}}{{\partial {under}}}", Level.OPERATOR, True
            )
        case "applied", (derivative, point):
            return listed(
                [printer.piece(derivative), bracketed(printer.piece(point))], "", Level.OPERATOR
            )
        case "sequence", members:
            return printer.pieces(members)
    return Piece(r"\dots" if term.op == "dots" else "")


def _with_sign(printer: Printer, op: str, sign: str, operands: Sequence[Term]) -> Piece:
    match op, operands:
        case "infix", (left, right):
            return _infix(printer, sign, left, right)
        case "prefix", (operand,) if found := _APPLIED.match(sign):
            inside = bracketed(printer.piece(operand), "(" if found["order"] else "{")
            return Piece(sign + inside.text, Level.OPERATOR, inside.tall)
        case "prefix", (operand,):
            piece = at_least(Level.SCRIPTED, printer.piece(operand))
            level = Level.RELATION if sign == r"\sim" else Level.OPERATOR
            return Piece(f"{sign} {piece.text}".strip(), level, piece.tall, Reach.FACTORS)
        case "accent", (inside,):
            return Piece(f"{sign}{{{printer.piece(inside).text}}}")
        case "operator", (body, below, above):
            piece = printer.piece(body)
            could_end_early = piece.level == Level.PRODUCT and re.search(
                r"\\cdot|\\times", piece.text
            )
            text = at_least(Level.ATOM if could_end_early else Level.PRODUCT, piece).text
            head = sign + _scripts(printer, below, above)
            return Piece(f"{head} {text}", Level.OPERATOR, True, Reach.FACTORS)
        case "general_integral", (body, below, above, *differentials):
            integrand = at_least(Level.PRODUCT, printer.piece(body))
            parts = listed([integrand, *map(printer.piece, differentials)], r" \, ")
            head = sign + _scripts(printer, below, above)
            return Piece(f"{head} {parts.text}", Level.OPERATOR, True, Reach.FACTORS)
        case "quantified", (over, condition):
            return Piece(
                f"{sign}_{{{printer.piece(over).text}}} {printer.piece(condition).text}", Level.OR
            )
    return Piece(sign, Level.ATOM if op == "mark" else Level.SUM)


def _infix(printer: Printer, sign: str, left: Term, right: Term) -> Piece:
    if sign in _STACKED:
        return Piece(
            f"{{{printer.piece(left).text} {sign} {printer.piece(right).text}}}", tall=True
        )
    if sign in RELATION_SIGNS or sign == ":":
        sides = (at_least(Level.SET, printer.piece(side)) for side in (left, right))
        return listed(sides, f" {sign} ", Level.RELATION)
    return printer.infix(f" {sign} ", (left, right))


def _words(printer: Printer, part: Term) -> Piece:
    if isinstance(part, Verbatim):
        return Piece(harmless(rf"\text{{ {part.text} }}"))
    return printer.piece(part)


def _as_primes(superscript: re.Match[str]) -> str:
    return "'" * superscript[1].count("prime")


def _scripts(printer: Printer, below: Term, above: Term) -> str:
    scripts = zip("_^", (printer.piece(below).text, printer.piece(above).text), strict=True)
    return "".join(f"{mark}{{{text}}}" for mark, text in scripts if text)
