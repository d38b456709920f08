"""Sums, products, powers and brackets: the backbone of the grammar."""

from __future__ import annotations

from collections.abc import Callable

from symbolic.notation import context as habits
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    PRESCRIPT,
    SIGN,
    STACKED,
    TABLE,
    TEXT,
    UNIT,
    WORD,
    Atom,
    Row,
    has_sign,
    source,
    unreadable,
)
from symbolic.notation.reader import (
    conditions,
    congruences,
    derivatives,
    descriptions,
    enclosures,
    integrals,
    lists,
    matrices,
    names,
    numbers,
    operators,
    scripts,
    subscripts,
    vectors,
)
from symbolic.notation.reader.ellipses import DOTS, without_dots
from symbolic.notation.reader.state import END, State, formal, place_of_base
from symbolic.notation.vocabulary import (
    BIG_OPERATORS,
    COMPLEX_PARTS,
    FRACTIONS,
    OTHER_OPERATIONS,
    SET_SIGNS,
)
from symbolic.terms import Apply, Look, Number, Term, is_op
from symbolic.terms.spelling import is_capital

_TIMES = frozenset({r"\cdot", r"\times", "*"})
_SLASHES = frozenset({"/", r"\div"})
_INFIXES = {r"\bmod": "mod", r"\otimes": "kronecker", r"\odot": "hadamard", r"\circ": "hadamard"}
PLUS_AND_MINUS = frozenset({"+", "-", r"\pm", r"\mp"})
_AFTER_A_TERM = PLUS_AND_MINUS | {END.text}
_CONSTANTS = {r"\infty": "infinity", r"\emptyset": "set", r"\square": "box"}
_OPERAND_SIGNS = frozenset({r"\dots", r"\vdots", r"\#", *_CONSTANTS, *COMPLEX_PARTS})
_POSTFIXES = frozenset({"!", r"\%", "%"})
_ALL_INFIXES = frozenset({*_SLASHES, *_INFIXES, *OTHER_OPERATIONS, "|"})


class Reader(State):
    """Each method reads from the present place and moves past what it has read."""

    def whole(self, row: Row, near: Atom = END) -> Term:
        """All of `row` as one expression."""
        if len(row) == 1 and row[0].kind != SIGN:  # the commonest row, read at once
            atom = row[0]
            if atom.kind == NUMBER and not atom.scripted:
                return numbers.plain(atom)
            if atom.text in names.PLAIN_LETTERS and atom.kind == NAME and not atom.scripted:
                return names.plain(self, atom)
            return self.within(row, self.factor, near)
        return self.within(row, self.expression, near)

    def unfinished(self, row: Row) -> Term:
        """A row that an expression stops short of is one in words, if words are what stops it."""
        if self.next.kind != TEXT or not descriptions.has_words(row):
            return super().unfinished(row)
        self.count_retry()
        return descriptions.in_words(self, row)

    def anything(self, row: Row, near: Atom = END) -> Term:
        """All of `row` as an expression or a condition."""
        return conditions.anything(self, row, near)

    def expression(self) -> Term:
        first, depth, term = self.at, self.depth, self.sum()
        while (op := SET_SIGNS.get(self.row[self.at].text)) is not None:
            self.at += 1
            self.deeper()
            goes_on = isinstance(term, Apply) and term.op == op != "difference"
            before = term.args if goes_on and not term.look.brackets else (term,)
            term = Apply(op, (*before, self.sum()), self.look(first))
        self.depth = depth
        return term

    def sum(self) -> Term:
        first, term = self.at, self.signed()
        if self.row[first].text == "-":
            term = _with_signed_dividend(term)
        if self.row[self.at].text not in PLUS_AND_MINUS and term is not DOTS:
            return term
        terms = [term]
        while self.row[self.at].text in PLUS_AND_MINUS:
            terms.append(self.signed())
            terms = integrals.under_one_bar(terms)
        return self.joined("add", terms, self.look(first))

    def joined(self, op: str, terms: list[Term], look: Look) -> Term:
        if self.dotted and any(term is DOTS for term in terms):
            terms = without_dots(op, terms, look)
            look = look._replace(spelling="")
        return Apply(op, tuple(terms), look) if len(terms) > 1 else terms[0]

    def signed(self, stops: Callable[[], bool] | None = None) -> Term:
        first, sign = self.at, self.row[self.at].text
        if sign not in PLUS_AND_MINUS:
            return self.product(stops)
        self.at += 1
        self.deeper()
        term = self.signed(stops)
        self.depth -= 1
        if sign == "+" or term is DOTS:
            return term
        if sign != "-":
            term = Apply("plus_minus", (term,), self.look(first))
        return term if sign == r"\pm" else Apply("neg", (term,), self.look(first))

    def starts_operand(self) -> bool:
        atom = self.row[self.at]
        if atom.kind == SIGN:
            return atom.text in _OPERAND_SIGNS or atom.note == PRESCRIPT
        return atom.kind != TEXT or atom.scripted

    def product(self, stops: Callable[[], bool] | None = None) -> Term:
        """Factors side by side or with signs between, until `stops` says that they end."""
        first, factors = self.at, [self.factor()]
        if self.row[self.at].text in _AFTER_A_TERM:
            return factors[0]
        signs: list[str] = []
        depth = self.depth
        while True:
            atom = self.row[self.at]
            if atom is END or atom.text in PLUS_AND_MINUS or (stops and stops()):
                break
            if self.starts_operand():
                self.check_neighbours()
                signs.append("")
                factors.append(self.factor())
            elif atom.text in _TIMES:
                self.at += 1
                signs.append(atom.text)
                factors.append(self.signed_factor())
            elif atom.text in _ALL_INFIXES:
                left = self.multiplied(factors, signs, first)
                if (term := self.infix(left, first)) is None:
                    break
                factors, signs = [term], []
                self.deeper()
            else:
                break
        self.depth = depth
        return self.multiplied(factors, signs, first)

    def multiplied(self, factors: list[Term], signs: list[str], first: int) -> Term:
        if any(signs):
            factors, signs = vectors.with_inner_products(self, factors, signs)
        if len(factors) == 1:
            return factors[0]
        if signs == [""] and _may_be_mixed(*factors) and self.has_habit(habits.MIXED_NUMBER):
            return Apply("add", tuple(factors), self.look(first))
        spelling = signs[0] if len(set(signs)) == 1 else ",".join(signs)
        return self.joined("mul", factors, self.look(first, spelling))

    def check_neighbours(self) -> None:
        before, atom = self.row[self.at - 1], self.next
        if atom.kind == before.kind == NUMBER and not before.sup and not atom.sup:
            raise unreadable("two numbers stand side by side", before, atom)

    def signed_factor(self) -> Term:
        first = self.at
        if self.next.text != "-":
            return self.factor()
        self.at += 1
        return Apply("neg", (self.factor(),), self.look(first))

    def infix(self, left: Term, first: int) -> Term | None:
        sign = self.next
        if sign.text == "|":
            if not sign.sub:
                return None
            self.at += 1
            is_held = is_op(left, "derivative") and all(is_capital(a.text) for a in sign.sub[:1])
            held = is_held and derivatives.held(self, left, sign)
            return held or integrals.evaluated(self, left, sign)
        self.at += 1
        if sign.text in _SLASHES:
            return Apply("div", (left, self.denominator()), self.look(first, "/"))
        right = self.product(lambda: not self.starts_operand())
        is_composition = sign.text == r"\circ" and not self.holds_matrix(left)
        if is_composition or sign.text not in _INFIXES or sign.scripted:
            return formal("infix", source([sign]), (left, right), self.look(first))
        return Apply(_INFIXES[sign.text], (left, right), self.look(first))

    def denominator(self) -> Term:
        r"""`a/bc` is a/(bc), but a set space, a function, or a typed space after 1/2 ends it."""
        first, factors = self.at, [self.signed_factor()]
        is_ratio = self.row[first - 2].kind == self.row[first].kind == NUMBER
        while self.starts_operand() and self.next.text not in BIG_OPERATORS:
            atom = self.next
            is_apart = atom.gap or (
                is_ratio and self.at == first + 1 and atom.start > self.row[first].end
            )
            is_tight = not is_apart and atom.kind != WORD and atom.text not in FRACTIONS
            if atom.kind == UNIT:  # 10 m / 2 s, but 1/2 m
                if is_ratio:
                    break
            elif is_tight == self.has_habit(habits.OTHER_SLASH):
                break
            factors.append(self.factor())
        return self.multiplied(factors, [""] * (len(factors) - 1), first)

    def factor(self) -> Term:
        first, atom = self.at, self.row[self.at]
        kind = atom.kind
        self.at += 1
        self.deeper()
        if kind == NAME:
            term = names.named(self, atom)
        elif kind == NUMBER:
            term = numbers.numeral(self, atom)
        elif kind == WORD:
            term = operators.applied(self, atom)
        elif kind == STACKED:
            term = self.stacked(atom)
        elif kind == GROUP:
            term = enclosures.enclosed(self, atom)
        else:
            term = self.rarer_factor(atom)
        self.depth -= 1
        return self.postfixed(term, first) if self.row[self.at].text in _POSTFIXES else term

    def rarer_factor(self, atom: Atom) -> Term:
        first, text = self.at - 1, atom.text
        if atom.kind == TABLE:
            return scripts.scripted(self, matrices.table(self, atom), atom)
        if atom.kind == UNIT:
            return numbers.unit(self, atom)
        if atom.kind == TEXT and text.startswith(("(", "[")):  # a remark, as in = (by parts) =
            return descriptions.in_words(self, [atom.but(sub=(), sup=(), primes=0)])
        if atom.kind == TEXT:
            return names.named(self, atom.but(kind=NAME, text=rf"\text{{{text}}}"))
        if text in _CONSTANTS:
            return scripts.scripted(self, Apply(_CONSTANTS[text], (), self.look(first)), atom)
        if text in COMPLEX_PARTS or text == r"\triangle":
            return names.named(self, atom.but(kind=NAME, text=COMPLEX_PARTS.get(text, text)))
        if text in (r"\dots", r"\vdots"):
            self.dotted = True
            subscripts.count_with(self, self.row[self.at : self.at + 4])
            return DOTS
        if text == r"\#" or atom.note == PRESCRIPT:
            operand = self.whole(atom.items) if atom.items else operators.operand(self)
            return formal("prefix", text, (operand,), self.look(first))
        self.at = first
        raise self.missing()

    def postfixed(self, term: Term, first: int) -> Term:
        if (sign := self.row[self.at]).text in (r"\%", "%"):
            self.at += 1
            return Apply("div", (term, Number(100)), self.look(first, r"\%"))
        self.at += 1
        double = self.next.text == "!" and not sign.scripted
        sign = self.take() if double else sign
        term = Apply("double_factorial" if double else "factorial", (term,), self.look(first))
        return scripts.scripted(self, term, sign)

    def stacked(self, atom: Atom) -> Term:
        if atom.text == r"\frac" and (derivative := derivatives.leibniz(self, atom)):
            return derivative
        if atom.text == r"\pmod":
            return congruences.residue(self, atom)
        if atom.text == r"\atop":
            halves = tuple(descriptions.described(self, half) for half in (atom.items, atom.under))
            return formal("infix", atom.note, halves, Look(place_of_base(atom)))
        if atom.text == r"\binom" and has_sign(atom.under, ","):
            return scripts.scripted(self, lists.multinomial(self, atom), atom)
        top = self.whole(atom.items, atom)
        if atom.text == r"\sqrt":
            op, args = ("root", (top, self.whole(atom.under))) if atom.under else ("sqrt", (top,))
        else:
            op = "div" if atom.text == r"\frac" else "binomial"
            args = (top, self.whole(atom.under, atom))
        spelling = atom.note if atom.note in (r"\tfrac", r"\dfrac") else ""
        term = Apply(op, args, Look(place_of_base(atom), "", spelling))
        return scripts.scripted(self, term, atom)


def _with_signed_dividend(term: Term) -> Term:
    r"""-7 \bmod 3 is the remainder of -7."""
    match term:
        case Apply("neg", (Apply("mod", (dividend, modulus)) as mod,)) if not mod.look.brackets:
            return Apply("mod", (-dividend, modulus), term.look)
    return term


def _may_be_mixed(whole: Term, part: Term) -> bool:
    """Is it a whole number before a proper fraction?"""
    match whole, part:
        case Number(int()), Apply("div", (Number(int(top)), Number(int(bottom)))):
            return top < bottom
    return False
