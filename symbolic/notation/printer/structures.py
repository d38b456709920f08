"""Printing conditions, sets, vectors, matrices and the operators of probability."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from symbolic.notation.printer import names
from symbolic.notation.printer.pieces import (
    Level,
    Piece,
    at_least,
    bracketed,
    fenced,
    harmless,
    headed,
    listed,
    word,
)
from symbolic.notation.vocabulary import INTERVALS, OPERATOR_WORDS, RELATION_SIGNS, SET_SIGNS
from symbolic.terms import Apply, Number, Symbol, Term, is_op, op_of
from symbolic.terms.chance import ANY_LAW, NO_LAW
from symbolic.terms.laws import LAWS
from symbolic.terms.spelling import letter_of

if TYPE_CHECKING:
    from symbolic.notation.printer.arithmetic import Printer

_RELATIONS = {op: sign for sign, op in reversed(RELATION_SIGNS.items()) if op != "other"}
_SETS = {"reals": r"\mathbb{R}", "integers": r"\mathbb{Z}", "naturals": r"\mathbb{N}"}
_SETS |= {"naturals0": r"\mathbb{N}_0", "positives": r"\mathbb{R}_{>0}"}
_SETS |= {"nonnegatives": r"\mathbb{R}_{\ge 0}", "true": r"\text{true}"}
_INTERVALS = {op: brackets for brackets, op in INTERVALS.items()}
_SET_SIGNS = {op: f" {sign} " for sign, op in SET_SIGNS.items()}
_CHANCE = {
    "expectation": r"\mathbb{E}",
    "variance": r"\operatorname{Var}",
    "covariance": r"\operatorname{Cov}",
    "correlation": r"\operatorname{Corr}",
    "probability": "P",
    "density": "p",
    "entropy": "H",
    "information": "I",
    "kl": r"\operatorname{KL}",
}
_PHRASES = {ANY_LAW: r"\text{ random}", NO_LAW: r"\text{ constant}"}
_TRANSPOSES = {"T": "^T", r"\mathrm{T}": r"^{\mathrm{T}}"}


def structure(printer: Printer, term: Apply) -> Piece | None:
    if term.op in _CHANCE:
        return _chance(printer, term)
    return (
        _condition(printer, term)
        or _set(printer, term)
        or _array(printer, term)
        or _law(printer, term)
    )


def arguments(
    printer: Printer, terms: Sequence[Term], spelling: str = "", opening: str = "("
) -> Piece:
    """A bracketed list, whose last member may be what is given."""
    pieces = [printer.piece(term) for term in terms]
    signs = spelling.split() if set(spelling.split()) <= {",", ";", r"\|"} else []
    text = ""
    for place, (term, piece) in enumerate(zip(terms, pieces, strict=True)):
        sign = signs[place - 1] if 0 < place <= len(signs) else ","
        if is_op(term, "given"):
            sign = ";" if term.look.spelling == ";" else r" \mid"
        text += (sign.replace(r"\|", r" \,\|\,") + " ") * (place > 0) + piece.text
    return bracketed(listed(pieces)._replace(text=text), opening)


def _condition(printer: Printer, term: Apply) -> Piece | None:
    match term.op, term.args:
        case "sim", (name, law) if law in _PHRASES:
            return listed([printer.piece(name), Piece(_PHRASES[law])], " ", Level.RELATION)
        case op, (left, right) if op in _RELATIONS:
            sides = (at_least(Level.SET, printer.piece(side)) for side in (left, right))
            return listed(sides, f" {_RELATIONS[op]} ", Level.RELATION)
        case "and", facts:
            return _conjunction(printer, facts)
        case "or", facts:
            return listed((at_least(Level.AND, printer.piece(f)) for f in facts), r" \text{ or } ")
        case "not", (Apply("in", sides),):
            return listed(map(printer.piece, sides), r" \notin ", Level.RELATION)
        case "not", (fact,):
            return headed(r"\neg", printer.enclosed(fact))._replace(level=Level.RELATION)
        case "independent", (left, right, *given):
            pair = listed(map(printer.piece, (left, right)), r" \perp ")
            return listed([pair, *map(printer.piece, given)], r" \mid ", Level.RELATION)
        case "given" | "under", terms:
            return printer.pieces(terms)
        case "indicator", (Apply("=", (i, j)),) if all(_is_index(x) for x in (i, j)):
            return Piece(r"\delta" + names.subscript(printer, (i, j)))
        case "indicator", (condition,):
            return headed(r"\mathbf{1}", bracketed(printer.bare(condition), "["))
        case "cases", parts:
            rows = [_case(printer, *pair) for pair in zip(parts[::2], parts[1::2], strict=True)]
            return _environment("cases", rows)._replace(level=Level.OPERATOR)
    return None


def _conjunction(printer: Printer, facts: Sequence[Term]) -> Piece:
    pieces = [at_least(Level.RELATION, printer.piece(fact)) for fact in facts]
    if len(facts) < 2 or not all(_goes_on(a, b) for a, b in pairwise(facts)):
        return listed(pieces, r" \text{ and } ", Level.AND)
    rest = (f" {_RELATIONS[op_of(fact)]} {printer.piece(fact.args[1]).text}" for fact in facts[1:])
    return listed(pieces)._replace(text=pieces[0].text + "".join(rest), level=Level.RELATION)


def _case(printer: Printer, value: Term, condition: Term) -> str:
    if is_op(condition, "true"):
        return rf"{printer.piece(value).text} & \text{{otherwise}}"
    return rf"{printer.piece(value).text} & \text{{if }} {printer.piece(condition).text}"


def _is_index(term: Term) -> bool:
    if isinstance(term, Symbol):
        return term.name in tuple("ijklmnt")
    return isinstance(term, Number) and term.value in range(10)


def _goes_on(a: Term, b: Term) -> bool:
    """Do two links make a chain such as 0 < p < 1?"""
    one_way = any(is_op(a, *ops) and is_op(b, *ops) for ops in (("<", "<=", "="), (">", ">=", "=")))
    return one_way and a.args[1] == b.args[0] and not (a.look.brackets or b.look.brackets)


def _set(printer: Printer, term: Apply) -> Piece | None:
    match term.op, term.args:
        case op, () if op in _SETS:
            return Piece(_SETS[op])
        case op, ends if op in _INTERVALS:
            return fenced(_INTERVALS[op][0], printer.pieces(ends), _INTERVALS[op][1])
        case "set", members:
            return bracketed(printer.pieces(members), "{") if members else Piece(r"\emptyset")
        case "range", (low, high):
            shown = [printer.piece(low), Piece(r"\dots"), printer.piece(high)]
            return bracketed(listed(shown), "{")
        case "arrays", (entries, *sizes):
            size = r" \times ".join(map(printer.tight, sizes))
            return Piece(f"{printer.piece(entries).text}^{{{size}}}", Level.SCRIPTED)
        case op, parts if op in _SET_SIGNS:
            return listed(
                (at_least(Level.SUM, printer.piece(p)) for p in parts), _SET_SIGNS[op], Level.SET
            )
        case "complement", (event,):
            base = at_least(Level.ATOM, printer.piece(event))
            return Piece(base.text + "^c", Level.SCRIPTED, base.tall)
    return None


def _environment(name: str, rows: list[str]) -> Piece:
    return Piece(rf"\begin{{{name}}} " + r" \\ ".join(rows) + rf" \end{{{name}}}", tall=True)


def _array(printer: Printer, term: Apply) -> Piece | None:
    spelling = term.look.spelling
    match term.op, term.args:
        case "tuple", entries:
            return bracketed(printer.pieces(entries), spelling)
        case "matrix", rows:
            lines = [listed(map(printer.piece, row.args), " & ").text for row in rows]
            return _environment("bmatrix" if spelling == "bmatrix" else "pmatrix", lines)
        case "identity" | "ones", size:
            letter = r"\mathbf{1}" if term.op == "ones" else spelling if "I" in spelling else "I"
            return Piece(letter + "".join("_" + printer.script(n) for n in size))
        case "transpose", (matrix,):
            base = at_least(Level.ATOM, printer.piece(matrix))
            return Piece(base.text + _TRANSPOSES.get(spelling, r"^\top"), Level.SCRIPTED, base.tall)
        case "norm", (vector, *order):
            norm = fenced(r"\lVert", printer.piece(vector), r"\rVert")
            kind = "_" + printer.script(order[0]) if order else "_F" if spelling == "F" else ""
            return norm._replace(text=norm.text + kind)
        case "inner", vectors:
            return fenced(r"\langle", printer.pieces(vectors), r"\rangle")
    return None


def _chance(printer: Printer, term: Apply) -> Piece:
    head, _, opening = term.look.spelling.partition(" ")
    terms, under = term.args, ""
    if is_op(terms[-1], "under"):
        terms, under = terms[:-1], "_" + printer.script(terms[-1].args[0])
    if head == r"\langle" and len(terms) == 1:
        mean = fenced(head, printer.piece(terms[0]), r"\rangle")
        return mean._replace(text=mean.text + under)
    if OPERATOR_WORDS.get(head) == term.op:
        head = word(head)
    elif len(letter_of(head)) != 1:  # keep E, \mathrm{E} or \mathbb{P}, as typed
        head = _CHANCE[term.op]
    if opening not in ("(", "[", r"\{"):
        opening = "[" if term.op == "expectation" else "("
    if term.op == "information":
        sides = (printer.pieces(x.args if is_op(x, "tuple") else (x,)) for x in terms[:2])
        inside = listed([listed(sides, "; "), *map(printer.piece, terms[2:])], r" \mid ")
        return headed(head, bracketed(inside))
    return headed(head + under, arguments(printer, terms, r"\|" * (term.op == "kl"), opening))


def _law(printer: Printer, term: Apply) -> Piece | None:
    match term.op, term.args:
        case "law", (Symbol(key), *parameters):
            return headed(_law_name(key), bracketed(printer.pieces(parameters)))
        case "pdf", (point, Apply("law", (Symbol(key), *parameters))):
            bar = r" \mid " if term.look.spelling == r"\mid" else "; "
            inside = listed([printer.piece(point), printer.pieces(parameters)], bar)
            return headed(_law_name(key), bracketed(inside))
    return None


def _law_name(key: str) -> str:
    if key not in LAWS:
        return harmless(key)
    name = LAWS[key].names[0]
    font = r"\mathcal" if len(name) == 1 else r"\mathrm"
    return name if "\\" in name else f"{font}{{{name}}}"
