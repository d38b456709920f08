"""Printing sums, products, quotients and powers, and handing every other term to its module."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbolic.notation.printer import calculus, formal, functions, names, structures
from symbolic.notation.printer.pieces import (
    Level,
    Piece,
    Reach,
    at_least,
    bracketed,
    headed,
    listed,
)
from symbolic.notation.reader.calls import USUAL_FUNCTIONS
from symbolic.notation.vocabulary import DERIVATIVE_MARKS, LETTERS
from symbolic.terms import Apply, Bind, Call, Number, Symbol, Term, is_op, number, occurs, stem
from symbolic.terms.operations import FORMAL
from symbolic.terms.spelling import letter_of

_CONSTANTS = {"pi": r"\pi", "e": "e", "infinity": r"\infty", "constant": r"\mathrm{const}"}
_CONSTANTS |= {"blank": r"\underline{\qquad\qquad\qquad\qquad}", "box": r"\square"}
_INFIXES = {"mod": r" \bmod ", "kronecker": r" \otimes ", "hadamard": r" \odot "}
_TIMES = (r"\cdot", r"\times")
_READ_AS_FUNCTIONS = USUAL_FUNCTIONS | {*"PEHIVOoB", r"\Gamma", r"\zeta"}


class Printer:
    def __init__(self, small: bool = False) -> None:
        self.small = small  # in a script, where a slash reads better than a fraction

    def script(self, term: Term) -> str:
        """A subscript or superscript, with braces where it needs them."""
        text = self.tight(term)
        return text if len(text) == 1 or text in LETTERS or text == r"\infty" else f"{{{text}}}"

    def tight(self, term: Term) -> str:
        return re.sub(r" ([-+=]) ", r"\1", Printer(small=True).piece(term).text)

    def piece(self, term: Term) -> Piece:
        piece = self.bare(term)
        for opening in reversed(term.look.brackets):
            # Square brackets round a relation would be its indicator.
            piece = bracketed(piece, opening if piece.level > Level.RELATION else "(")
        return piece

    def pieces(self, terms: Sequence[Term]) -> Piece:
        return listed(map(self.piece, terms))

    def enclosed(self, term: Term) -> Piece:
        return self.piece(term) if term.look.brackets else bracketed(self.bare(term))

    def bare(self, term: Term) -> Piece:
        """The term without the author's brackets round it."""
        match term:
            case Symbol():
                return names.name(self, term)
            case Number(value):
                digits = names.decimal(term)
                return Piece(digits) if digits else self.bare(number(value))
            case Call(head, arguments):
                spelling = term.look.spelling
                bracket = structures.arguments(
                    self, arguments, spelling, "[" if spelling == "[" else "("
                )
                return headed(self.piece(head).text, bracket)
            case Bind():
                return calculus.bound(self, term)
        assert isinstance(term, Apply)
        if term.op in FORMAL:
            return formal.formal(self, term)
        return (
            self.arithmetic(term)
            or structures.structure(self, term)
            or functions.function(self, term)
        )

    def arithmetic(self, term: Apply) -> Piece | None:
        spelling = term.look.spelling
        match term.op, term.args:
            case "add", terms:
                return self.sum(terms)
            case "neg" | "plus_minus", _:
                return self.signed(term, "")
            case "mul", _:
                return self.product(_factors(term), spelling.split(","))
            case "div", (top, bottom):
                return self.quotient(top, bottom, spelling)
            case "pow", (base, exponent):
                return self.power(base, exponent, spelling)
            case "index", (Symbol() as family, *indices):
                return names.name(self, family, indices)
            case "index", (whole, *indices):
                piece = self.piece(whole) if isinstance(whole, Call) else self.enclosed(whole)
                return piece._replace(text=piece.text + names.subscript(self, indices))
            case "derivative", _:
                return calculus.derivative(self, term)
            case "held", _:
                return calculus.held(self, term)
            case op, () if op in _CONSTANTS:
                return Piece(spelling if spelling == r"\mathrm{e}" else _CONSTANTS[op])
            case op, operands if op in _INFIXES:
                return self.infix(_INFIXES[op], operands)
        return None

    def infix(self, sign: str, operands: Sequence[Term]) -> Piece:
        first, *rest = map(self.piece, operands)
        sides = [at_least(Level.PRODUCT, first), *(at_least(Level.OPERATOR, p) for p in rest)]
        return listed((bracketed(s) if s.reach else s for s in sides), sign, Level.INFIX)

    def sum(self, terms: Sequence[Term]) -> Piece:
        parts = []
        for place, term in enumerate(terms):
            space, later = " " if place else "", terms[place + 1 : place + 2]
            if is_op(term, "neg", "plus_minus") and not term.look.brackets:
                parts.append(self.signed(term, space, later))
            else:
                piece = self.summand(term, later)
                parts.append(headed("+ ", piece) if place else piece)
        return listed(parts, " ", Level.SUM)._replace(reach=parts[-1].reach, binds=parts[-1].binds)

    def summand(self, term: Term, later: Sequence[Term]) -> Piece:
        """A sum over i would take in the next term if that has an i."""
        piece = at_least(Level.INFIX, self.piece(term))
        captures = any(occurs(Symbol(name), other) for name in piece.binds for other in later)
        return bracketed(piece) if captures else piece

    def signed(self, term: Term, space: str, later: Sequence[Term] = ()) -> Piece:
        sign, (operand,) = "-" + space if is_op(term, "neg") else r"\pm ", term.args
        if is_op(term, "neg") and is_op(operand, "plus_minus") and not operand.look.brackets:
            sign, (operand,) = r"\mp ", operand.args
        piece = self.summand(operand, later)
        if is_op(operand, "mod") and not (space or operand.look.brackets):
            piece = bracketed(piece)  # a leading sign would go with the dividend
        return headed(sign, piece)._replace(level=Level.SIGNED)

    def product(self, factors: list[Term], typed: list[str]) -> Piece:
        signs = typed if len(typed) == len(factors) - 1 else typed[:1] * (len(factors) - 1)
        slash_first = signs[:1] and signs[0] in _TIMES and is_op(factors[0], "div")  # a/b \cdot c
        pieces = [at_least(Level.OPERATOR, self.piece(factor)) for factor in factors[1:]]
        first = self.piece(factors[0])
        pieces.insert(0, first if slash_first else at_least(Level.OPERATOR, first))
        texts = [pieces[-1].text]
        for place in reversed(range(len(signs))):
            factor, after, marked = factors[place], pieces[place + 1], signs[place] in _TIMES
            is_clear = marked or after.is_operator or factor.look.span is not None
            if pieces[place].reach > (Reach.LETTERS if is_clear else Reach.NOTHING):
                pieces[place] = bracketed(pieces[place])
            if marked:
                texts.append(f" {signs[place]} ")
            else:
                texts.append(_between(factor, pieces[place], factors[place + 1], after))
            texts.append(pieces[place].text)
        level, tall = min(pieces[0].level, Level.PRODUCT), any(piece.tall for piece in pieces)
        return pieces[-1]._replace(text="".join(reversed(texts)), level=level, tall=tall)

    def quotient(self, top: Term, bottom: Term, spelling: str) -> Piece:
        above, below = self.piece(top), self.piece(bottom)
        if spelling == r"\%" and bottom == Number(100):
            return Piece(at_least(Level.ATOM, above).text + r"\%", Level.OPERATOR)
        is_flat = above.level >= Level.PRODUCT and not (above.tall or above.reach or below.tall)
        wants_slash = self.small and is_flat and below.level >= Level.SCRIPTED and not top.look.span
        is_marked = all(
            piece.text.partition(" ")[0] in DERIVATIVE_MARKS for piece in (above, below)
        )
        if is_marked:  # this d is a number, and no derivative is meant
            above = bracketed(above)
        if spelling == "/" or wants_slash:
            is_open = above.reach == Reach.FACTORS or _ends_in_differential(above)
            if is_open or above.level < Level.PRODUCT:
                above = bracketed(above)
            below = at_least(Level.OPERATOR, below)
            slashed = listed([above, below], "/", Level.INFIX)
            return slashed._replace(reach=below.reach, binds=below.binds)
        command = spelling if spelling in (r"\tfrac", r"\dfrac") else r"\frac"
        text = f"{command}{{{above.text}}}{{{below.text}}}"
        return Piece(text, Level.OPERATOR, tall=command != r"\tfrac")

    def power(self, base: Term, exponent: Term, spelling: str) -> Piece:
        script = self.script(exponent.looking(exponent.look._replace(brackets="")))
        if isinstance(base, Apply) and functions.takes_power_early(base, exponent, spelling):
            return functions.function(self, base, "^" + script)
        if isinstance(base, Call) and spelling == "early":
            head = at_least(Level.ATOM, self.piece(base.head)).text
            bracket = structures.arguments(self, base.arguments, base.look.spelling)
            return headed(f"{head}^{script}", bracket)._replace(level=Level.SCRIPTED)
        piece = self.piece(base)
        if piece.text.endswith("^*") and piece.level == Level.SCRIPTED:
            return Piece(f"{{{piece.text}}}^{script}", Level.SCRIPTED)
        piece = at_least(Level.ATOM, piece)
        return Piece(f"{piece.text}^{script}", Level.SCRIPTED, piece.tall)


def _factors(product: Term) -> list[Term]:
    """A product within a product needs no brackets, unless its author typed them."""
    nested = (_factors(f) if is_op(f, "mul") and not f.look.brackets else [f] for f in product.args)
    return [factor for part in nested for factor in part]


def _between(left: Term, before: Piece, right: Term, after: Piece) -> str:
    """What keeps two factors from reading as one number, a call, or a longer argument."""
    is_mixed = isinstance(left, Number) and is_op(right, "div") and after.level == Level.OPERATOR
    is_mixed = is_mixed and all(isinstance(part, Number) for part in right.args)
    if is_mixed or after.text[0] in "0123456789.":
        return r" \cdot "
    if after.is_operator:
        return " "
    if before.reach or before.text in ("d", r"\Delta"):
        return r" \, "
    if after.opens:
        is_calculus = _ends_in_differential(before) or is_op(left, "derivative_by")
        return r" \, " if is_calculus or _could_be_called(left, before, right) else ""
    if isinstance(left, Number):
        return ""
    return r" \, " if isinstance(left, Call) or before.text.endswith("!") else " "


def _ends_in_differential(piece: Piece) -> bool:
    return bool(re.search(r"\\, d\w$", piece.text))


def _could_be_called(left: Term, before: Piece, bracket: Term) -> bool:
    """n(n + 1) and p(1 - p) are plainly products; f(x + 1) and a(-b) are not."""
    name = stem(left.args[0] if is_op(left, "pow", "transpose") else left)
    if before.text.endswith((")", "]")) or not (isinstance(name, Symbol) or is_op(name, "pi", "e")):
        return False
    inside = bracket.args[0] if is_op(bracket, "pow") and not bracket.look.brackets else bracket
    text = name.name if isinstance(name, Symbol) else ""
    is_raised = is_op(left, "pow", "transpose") and text != "E"
    usual = USUAL_FUNCTIONS if is_raised else _READ_AS_FUNCTIONS
    is_styled = text.startswith((r"\mathrm", r"\mathcal", r"\mathbb", r"\text"))
    return not is_op(inside, "add") or letter_of(text) in usual or is_styled
