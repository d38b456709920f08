"""Printing numbers, names, sums, products, powers and functions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from symbolic.notation.atoms import joined
from symbolic.notation.lettering import letter_of
from symbolic.notation.printer import calculus, structures
from symbolic.notation.printer.pieces import (
    Level,
    Piece,
    Reach,
    at_least,
    bracketed,
    closed,
    fenced,
    harmless,
    headed,
    listed,
    word,
)
from symbolic.notation.reader.names import USUAL_FUNCTIONS
from symbolic.notation.reader.scripts import HOLE
from symbolic.notation.vocabulary import LETTERS, OPERATOR_WORDS
from symbolic.terms import (
    FUNCTIONS,
    Apply,
    Bind,
    Call,
    Number,
    Symbol,
    Term,
    is_name,
    number,
    occurs,
    operands,
    stem,
)

_CONSTANTS = {"pi": r"\pi", "e": "e", "infinity": r"\infty", "constant": r"\mathrm{const}"}
_CONSTANTS |= {"blank": r"\underline{\qquad\qquad\qquad\qquad}", "box": r"\square"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_INFIXES = {"mod": r"\bmod", "kronecker": r"\otimes", "hadamard": r"\odot"}
_WORDS = {"trace": "tr", "det": "det", "diag": "diag", "rank": "rank", "vec": "vec"}
_HEADS = {"big_o": "O", "little_o": "o"}
_HEADS |= {"largest_eigenvalue": r"\lambda_{\max}", "smallest_eigenvalue": r"\lambda_{\min}"}
_STARTS_WITH_WORD = re.compile(
    r"\\(operatorname|sum|prod|int|log|ln|exp|sin|cos|tan|cot|sec|csc|arc|det|max|min|lim)"
)


def is_op(term: Term, *ops: str) -> bool:
    return isinstance(term, Apply) and term.op in ops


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
            plain = (opening == "{" and is_op(term, "tuple")) or (
                opening == "[" and piece.level <= Level.RELATION
            )
            piece = bracketed(piece, "(" if plain else opening)
        return piece

    def pieces(self, terms: Sequence[Term]) -> Piece:
        return listed(map(self.piece, terms))

    def bare(self, term: Term) -> Piece:
        """The term without the author's brackets round it."""
        if isinstance(term, Symbol):
            return self.name(term, ())
        if isinstance(term, Number):
            return self.number(term)
        if isinstance(term, Call):
            return self.call(term)
        if isinstance(term, Bind):
            return calculus.bound(self, term)
        assert isinstance(term, Apply)
        match term.op, term.args:
            case "add", terms:
                return self.sum(terms)
            case "neg" | "plus_minus", _:
                return self.signed(term, "")
            case "mul", _:
                return self.product(term)
            case "div", (top, bottom):
                return self.quotient(top, bottom, term.look.spelling)
            case "pow", (base, exponent):
                return self.power(base, exponent, term.look.spelling)
            case "index", (Symbol() as family, *indices):
                return self.name(family, indices)
            case "index", (whole, *indices):
                base = self.piece(whole)
                base = base if whole.look.brackets else bracketed(base)
                return base._replace(text=f"{base.text}_{self.indices(indices)}")
            case "derivative", _:
                return calculus.derivative(self, term)
            case op, _ if op in _CONSTANTS:
                return Piece(
                    term.look.spelling if term.look.spelling == r"\mathrm{e}" else _CONSTANTS[op]
                )
            case op, operands_ if op in _INFIXES:
                sides = (closed(at_least(Level.PRODUCT, self.piece(x))) for x in operands_)
                return listed(sides, f" {_INFIXES[op]} ", Level.INFIX)
        return structures.structure(self, term) or self.function(term)

    def number(self, term: Number) -> Piece:
        value, typed = term.value, term.look.spelling
        if "." in typed and typed.replace(".", "", 1).isdigit() and Fraction(typed) == value:
            return Piece(typed)
        if isinstance(value, int) and value >= 0:
            return Piece(
                format(Decimal(value), ",f" if typed == "{,}" else "f").replace(",", "{,}")
            )
        places = next((n for n in range(400) if 10**n % value.denominator == 0), None)
        if places is None or value < 0:
            return self.bare(number(value))
        digits = format(Decimal(int(value * 10**places)), "f").rjust(places + 1, "0")
        return Piece(f"{digits[:-places]}.{digits[-places:]}")

    def indices(self, indices: Sequence[Term]) -> str:
        texts = [self.tight(index) for index in indices]
        if len(texts) == 1 and not re.fullmatch("[1-9][1-9]", texts[0]):
            return self.script(indices[0])
        if len(texts) == 1:
            return f"{{{texts[0]}}}"
        side_by_side = all(len(t) == 1 for t in texts) and (
            set(texts) <= set("ijkl")
            or (
                len(texts) == 2
                and texts[0] != "2"
                and "0" not in texts
                and set(texts) <= set("ijklmnt123456789")
            )
            or texts in (["2", "1"], ["2", "2"])
        )
        return f"{{{('' if side_by_side else ',').join(texts)}}}"

    def name(self, symbol: Symbol, indices: Sequence[Term]) -> Piece:
        """Holes in the name take the last indices, and the rest are its subscript."""
        first, *rest = harmless(symbol.name).split(HOLE) if indices else [harmless(symbol.name)]
        count = max(len(indices) - len(rest), 0)
        for index, after in zip(indices[count:], rest, strict=False):
            first = joined([first, self.tight(index), after])
        stem_, marks = re.fullmatch(r"(.*?)('*(?:\^\{.*\})?)", first, re.DOTALL).groups()  # type: ignore[union-attr]
        if stem_.count("{") != stem_.count("}"):
            stem_, marks = first, ""
        if count:
            stem_ = (
                (f"{{{stem_}}}" if "_" in stem_ else stem_) + "_" + self.indices(indices[:count])
            )
        text = re.sub(r"([_^])\{([A-Za-z*])\}$", r"\1\2", stem_) + marks.replace("^{*}", "^*")
        return Piece(text, Level.SCRIPTED if "^" in marks else Level.ATOM)

    def call(self, term: Call) -> Piece:
        return headed(
            self.piece(term.head).text,
            structures.arguments(self, term.arguments, term.look.spelling),
        )

    def sum(self, terms: Sequence[Term]) -> Piece:
        parts: list[Piece] = []
        for place, term in enumerate(terms):
            piece = self.summand(term, place > 0)
            later = terms[place + 1 : place + 2]
            if any(occurs(Symbol(name), other) for name in piece.binds for other in later):
                piece = self.summand(
                    term.looking(term.look._replace(brackets="("))
                    if not is_op(term, "neg")
                    else -term.args[0].looking(term.args[0].look._replace(brackets="(")),
                    place > 0,
                )
            parts.append(piece)
        return listed(parts, " ", Level.SUM)._replace(reach=parts[-1].reach, binds=parts[-1].binds)

    def summand(self, term: Term, after_another: bool) -> Piece:
        if is_op(term, "neg", "plus_minus") and not term.look.brackets:
            return self.signed(term, " " * after_another)
        piece = at_least(Level.INFIX if after_another else Level.SIGNED, self.piece(term))
        return piece._replace(text="+ " * after_another + piece.text)

    def signed(self, term: Term, space: str) -> Piece:
        sign, (operand,) = "-" + space if is_op(term, "neg") else r"\pm ", term.args
        if is_op(term, "neg") and is_op(operand, "plus_minus") and not operand.look.brackets:
            sign, operand = r"\mp ", operand.args[0]
        piece = at_least(Level.INFIX, self.piece(operand))
        return piece._replace(text=sign + piece.text, level=Level.SIGNED)

    def product(self, term: Term) -> Piece:
        factors, typed = _factors(term), term.look.spelling.split(",")
        signs = typed if len(typed) == len(factors) - 1 else typed[:1] * (len(factors) - 1)
        pieces = [self.piece(factor) for factor in factors]
        # A slash may open a product if a dot follows it; a minus may open one that was computed.
        leads = (
            pieces[0].level == Level.INFIX
            and signs[0].startswith("\\")
            and is_op(factors[0], "div")
        )
        pieces = [
            p if leads and not i else at_least(Level.OPERATOR, p) for i, p in enumerate(pieces)
        ]
        text = ""
        for factor, piece, sign, after in zip(factors, pieces, signs, pieces[1:], strict=False):
            sign = sign if sign in (r"\cdot", r"\times") else ""
            is_word = _STARTS_WITH_WORD.match(after.text)
            if piece.reach == Reach.FACTORS or (
                piece.reach and not (sign or is_word or factor.look.span)
            ):
                piece = bracketed(piece)
            text += piece.text + (f" {sign} " if sign else _between(factor, piece, after))
        last = pieces[-1]
        return last._replace(
            text=text + last.text,
            level=Level.INFIX if leads else Level.PRODUCT,
            tall=any(p.tall for p in pieces),
        )

    def quotient(self, top: Term, bottom: Term, spelling: str) -> Piece:
        above, below = self.piece(top), self.piece(bottom)
        if spelling == r"\%" and bottom == Number(100):
            return Piece(at_least(Level.ATOM, above).text + r"\%", Level.OPERATOR)
        simple = (
            above.level >= Level.PRODUCT
            and below.level >= Level.SCRIPTED
            and not above.tall
            and not above.reach
        )
        if spelling == "/" or (self.small and simple and top.look.span is None and not below.tall):
            above = (
                above
                if above.reach < Reach.FACTORS and above.level >= Level.PRODUCT
                else bracketed(above)
            )
            below = at_least(Level.OPERATOR, below)
            return listed([above, below], "/", Level.INFIX)._replace(
                reach=below.reach, binds=below.binds
            )
        if (
            is_op(top, "mul")
            and top.args[0] == Symbol("d")
            and stem(operands(bottom, "mul")[0]) == Symbol("d")
        ):
            above = bracketed(above)  # not a derivative
        command = spelling if spelling in (r"\tfrac", r"\dfrac") else r"\frac"
        return Piece(
            f"{command}{{{above.text}}}{{{below.text}}}", Level.OPERATOR, command != r"\tfrac"
        )

    def power(self, base: Term, exponent: Term, spelling: str) -> Piece:
        script = self.script(exponent.looking(exponent.look._replace(brackets="")))
        whole = isinstance(exponent, Number) and isinstance(exponent.value, int)
        if (
            isinstance(base, Apply)
            and not base.look.brackets
            and (
                spelling == "early"
                or (whole and base.op in _TRIGONOMETRIC and base.look.span is None)
            )
        ):
            if base.op in FUNCTIONS and FUNCTIONS[base.op].latex and script != "{-1}":
                return self.function(base, "^" + script)
        piece = self.piece(base)
        if isinstance(base, Symbol) and piece.text.endswith("^*"):
            return Piece(f"{{{piece.text}}}^{script}", Level.SCRIPTED)
        if (
            is_op(base, "transpose")
            and not base.look.brackets
            and script == "{-1}"
            and base.args[0].look.span
            and is_name(base.args[0])
        ):
            return Piece(self.piece(base.args[0]).text + r"^{-\top}", Level.SCRIPTED)
        piece = at_least(Level.ATOM, piece)
        return Piece(f"{piece.text}^{script}", Level.SCRIPTED, piece.tall)

    def function(self, term: Apply, power: str = "") -> Piece:
        op, args, spelling = term.op, term.args, term.look.spelling
        first = self.piece(args[0]) if args else Piece("")
        if op in _FENCES:
            left, right = (
                (r"\lvert", r"\rvert") if op == "abs" and "|" in first.text else _FENCES[op]
            )
            return fenced(left, first, right)
        match op:
            case "sqrt":
                return Piece(rf"\sqrt{{{self.bare(args[0]).text}}}", Level.SCRIPTED, first.tall)
            case "root":
                return Piece(
                    rf"\sqrt[{self.script(args[1])}]{{{first.text}}}", Level.SCRIPTED, first.tall
                )
            case "binomial":
                return Piece(rf"\binom{{{first.text}}}{{{self.piece(args[1]).text}}}", tall=True)
            case "factorial" | "double_factorial":
                base = at_least(Level.ATOM, first)
                return Piece(
                    base.text + ("!" if op == "factorial" else "!!"), Level.OPERATOR, base.tall
                )
            case "polygamma":
                primed = spelling.count("'") and args[0] == Number(len(spelling))
                head = r"\psi" + (spelling if primed else f"^{{({self.tight(args[0])})}}")
                return headed(head, self.enclosed(args[1]))
            case "log_base":
                return self.operator(rf"\log_{self.script(args[1])}{power}", args[0], term)
        name = _WORDS.get(op) or (
            FUNCTIONS[op].latex[0] if op in FUNCTIONS and FUNCTIONS[op].latex else op
        )
        name = (
            spelling
            if OPERATOR_WORDS.get(spelling.lstrip("\\")) == op and op not in ("max", "min")
            else name
        )
        is_letter = name in LETTERS or "{" in name
        head = (
            _HEADS.get(op) or (name if is_letter else word(name.lstrip("\\").replace("_", r"\_")))
        ) + power
        if len(args) != 1:
            return headed(head, bracketed(self.pieces(args)))
        if is_letter or op in _HEADS or head.startswith(r"\operatorname"):
            return headed(head, self.enclosed(args[0]))._replace(
                level=Level.SCRIPTED if power else Level.ATOM
            )
        return self.operator(head, args[0], term)

    def enclosed(self, term: Term) -> Piece:
        return self.piece(term) if term.look.brackets else bracketed(self.piece(term))

    def operator(self, head: str, argument: Term, term: Apply) -> Piece:
        r"""\log p_i needs no bracket; an argument that could be misread gets one."""
        piece = self.piece(argument)
        typed = term.look.span is not None and argument.look.span is not None
        run = (
            typed
            and is_op(argument, "mul")
            and re.fullmatch(r"(\d+ ?)?(\\?[a-zA-Z]+(_\w)?(\^\w)? ?)+", piece.text)
            and not re.search(r"\\(cdot|times)|\be\^", piece.text)
            and not _STARTS_WITH_WORD.search(piece.text)
        )
        simple = piece.level >= Level.OPERATOR and not piece.text.startswith(
            ("(", "[", r"\{", r"\left(", r"\left[", r"\left\{")
        )
        if (
            argument.look.brackets
            or not (simple or run)
            or (not typed and (term.op == "exp" or piece.reach == Reach.LETTERS))
        ):
            return headed(head, self.enclosed(argument))._replace(level=Level.OPERATOR)
        return piece._replace(
            text=f"{head} {piece.text}", level=Level.OPERATOR, reach=max(piece.reach, Reach.LETTERS)
        )


_TRIGONOMETRIC = frozenset(
    {"sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "csch"}
)


def _between(factor: Term, piece: Piece, after: Piece) -> str:
    """What keeps two factors from reading as one number, a call, or a longer argument."""
    opens = after.text.startswith(("(", "[", r"\left(", r"\left["))
    if after.text[0] in "0123456789." or (
        piece.text[-1].isdigit()
        and isinstance(factor, Number)
        and after.text.startswith((r"\frac", r"\tfrac", r"\dfrac"))
    ):
        return r" \cdot "
    if piece.reach:
        return " " if _STARTS_WITH_WORD.match(after.text) else r" \, "
    name = stem(factor.args[0] if is_op(factor, "pow", "transpose") else factor)
    if opens and not piece.text.endswith((")", "]")):
        is_sum = re.match(r"(\\left)?\([^(){}|,]+ [-+] ", after.text) and "," not in after.text
        plain = (
            isinstance(name, Symbol)
            and letter_of(name.name)
            not in USUAL_FUNCTIONS | set("pPEHIVOoB") | {r"\Gamma", r"\zeta"}
            and r"\math" not in name.name
        )
        plain = plain or (
            isinstance(name, Symbol)
            and name is factor
            and re.search(rf"[( ]{re.escape(name.name)}[ )^]", after.text) is not None
            and name.name not in "EHIVOo"
        )
        return (
            ""
            if isinstance(name, Number) or (is_sum and plain)
            else r" \, "
            if isinstance(name, Symbol) or is_op(name, "pi", "e")
            else " "
        )
    if opens or (isinstance(factor, Number) and not _STARTS_WITH_WORD.match(after.text)):
        return ""
    return (
        r" \, "
        if piece.text.endswith("!")
        or piece.text in ("d", r"\Delta")
        or (isinstance(factor, Call) and not _STARTS_WITH_WORD.match(after.text))
        else " "
    )


def _factors(product: Term) -> list[Term]:
    """A product within a product needs no brackets, unless its author typed them."""
    nested = (_factors(f) if is_op(f, "mul") and not f.look.brackets else [f] for f in product.args)
    return [factor for part in nested for factor in part]
