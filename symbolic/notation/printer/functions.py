"""Printing the known functions, each with a bracket only where it needs one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from symbolic.notation.printer.pieces import (
    Level,
    Piece,
    Reach,
    at_least,
    bracketed,
    fenced,
    headed,
    word,
)
from symbolic.notation.vocabulary import LETTERS, OPERATOR_WORDS
from symbolic.terms import FUNCTIONS, PI, Apply, Number, Symbol, Term, is_name, is_op

if TYPE_CHECKING:
    from symbolic.notation.printer.arithmetic import Printer

_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_HEADS = {"big_o": "O", "little_o": "o", "trace": r"\operatorname{tr}", "lambert_w": "W"}
_HEADS |= {"largest_eigenvalue": r"\lambda_{\max}", "smallest_eigenvalue": r"\lambda_{\min}"}
_TRIGONOMETRIC = re.compile("(sin|cos|tan|cot|sec|csc)h?")
_D = Symbol("d")  # which is followed by a space, and a space would end the argument


def takes_power_early(base: Term, exponent: Term, spelling: str) -> bool:
    r"""Is this power written as in \sin^2 x?"""
    if not isinstance(base, Apply) or base.look.brackets or is_op(exponent, "neg"):
        return False
    if spelling == "early":
        return base.op in FUNCTIONS and bool(FUNCTIONS[base.op].latex)
    is_whole = isinstance(exponent, Number) and isinstance(exponent.value, int)
    return is_whole and base.look.span is None and bool(_TRIGONOMETRIC.fullmatch(base.op))


def function(printer: Printer, term: Apply, power: str = "") -> Piece:
    match term.op, term.args:
        case op, (x,) if op in _FENCES:
            inside = printer.piece(x)
            is_nested = op == "abs" and "|" in inside.text
            left, right = (r"\lvert", r"\rvert") if is_nested else _FENCES[op]
            return fenced(left, inside, right)
        case "sqrt" | "root", (x, *degree):
            inside, index = printer.bare(x), "".join(f"[{printer.script(n)}]" for n in degree)
            return Piece(rf"\sqrt{index}{{{inside.text}}}", Level.SCRIPTED, inside.tall)
        case "binomial", _:
            top, bottom = (printer.piece(arg).text for arg in term.args)
            return Piece(rf"\binom{{{top}}}{{{bottom}}}", tall=True)
        case "factorial" | "double_factorial", (n,):
            base = at_least(Level.ATOM, printer.piece(n))
            marks = "!" if term.op == "factorial" else "!!"
            return Piece(base.text + marks, Level.OPERATOR, base.tall)
        case "polygamma", (order, x):
            marks = primes(printer, order, most=term.look.spelling.count("'"))
            return headed(r"\psi" + marks, printer.enclosed(x))
        case "bessel_j" | "bessel_i", (order, x):
            return headed(f"{term.op[-1].upper()}_{printer.script(order)}", printer.enclosed(x))
        case "harmonic", (n,):
            return Piece(f"H_{printer.script(n)}", Level.SCRIPTED)
        case "euler_gamma", _:
            return Piece(r"\gamma")
        case "log_base", (x, base):
            return _operator(printer, rf"\log_{printer.script(base)}{power}", x, term)
        case _, (x,) if (head := head_of(term))[1:].isalpha() and head not in LETTERS:
            return _operator(printer, head + power, x, term)
    args = term.args
    bracket = printer.enclosed(args[0]) if len(args) == 1 else bracketed(printer.pieces(args))
    level = Level.SCRIPTED if power else Level.ATOM
    return headed(head_of(term) + power, bracket)._replace(level=level)


def primes(printer: Printer, order: Term, most: int = 3) -> str:
    """The order of a derivative, as it stands on the name of a function."""
    if isinstance(order, Number) and order.value in range(1, most + 1):
        return "'" * int(order.value)
    return f"^{{({printer.tight(order)})}}"


def head_of(term: Apply) -> str:
    op, typed = term.op, term.look.spelling.lstrip("\\")
    if OPERATOR_WORDS.get(typed) == op and op not in ("max", "min"):
        return word(typed)
    usual = _HEADS.get(op) or next(iter(FUNCTIONS[op].latex if op in FUNCTIONS else ()), op)
    return usual if usual in LETTERS or usual[0] == "\\" else word(usual.replace("_", r"\_"))


def _operator(printer: Printer, head: str, argument: Term, term: Apply) -> Piece:
    r"""\log p_i needs no bracket; an argument that could be misread gets one."""
    piece = printer.piece(argument)
    typed = term.look.span is not None and argument.look.span is not None
    plain = piece.level >= Level.OPERATOR and not piece.opens
    if typed:
        plain = plain or _is_run(argument)
    else:
        plain = plain and term.op != "exp" and piece.reach != Reach.LETTERS
    if argument.look.brackets or not plain:
        return headed(head, printer.enclosed(argument))._replace(level=Level.OPERATOR)
    reach = max(piece.reach, Reach.LETTERS)
    return piece._replace(text=f"{head} {piece.text}", level=Level.OPERATOR, reach=reach)


def _is_run(term: Term) -> bool:
    r"""Is it letters side by side, perhaps after a number, as in \cos 2\pi t?"""
    if not is_op(term, "mul") or term.look.spelling:
        return False
    factors = term.args[isinstance(term.args[0], Number) :]
    letters = (factor.args[0] if is_op(factor, "pow") else factor for factor in factors)
    return all((is_name(x) or x == PI) and not x.look.brackets and x != _D for x in letters)
