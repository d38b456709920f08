"""Sums, products, powers and brackets: the backbone of the grammar."""

from __future__ import annotations

from collections.abc import Callable

from symbolic.notation import context as habits
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    STACKED,
    TABLE,
    TEXT,
    WORD,
    Atom,
    Row,
    has_sign,
    unreadable,
)
from symbolic.notation.reader import (
    conditions,
    derivatives,
    enclosures,
    integrals,
    lists,
    names,
    numbers,
    operators,
    scripts,
    subscripts,
    vectors,
)
from symbolic.notation.reader.ellipses import DOTS, without_dots
from symbolic.notation.reader.state import END, State, place_of_base
from symbolic.notation.vocabulary import BIG_OPERATORS, COMPLEX_PARTS, FRACTIONS, SET_SIGNS
from symbolic.terms import Apply, Look, Number, Term

_TIMES = frozenset({r"\cdot", r"\times", "*"})
_SLASHES = frozenset({"/", r"\div"})
_INFIXES = {r"\bmod": "mod", r"\otimes": "kronecker", r"\odot": "hadamard", r"\circ": "hadamard"}
_SIGNS = frozenset({"+", "-", r"\pm", r"\mp"})
_CONSTANTS = {r"\infty": "infinity", r"\emptyset": "set", r"\square": "box"}
_OPERAND_SIGNS = frozenset({r"\dots", *_CONSTANTS, *COMPLEX_PARTS})


class Reader(State):
    """Each method reads from the present place and moves past what it has read."""

    def whole(self, row: Row, near: Atom = END) -> Term:
        """All of `row` as one expression."""
        if len(row) == 1 and row[0].kind != SIGN:  # the commonest row, read at once
            return self.within(row, self.factor, near)
        return self.within(row, self.expression, near)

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
        first, term = self.at, _with_signed_dividend(self.signed())
        if self.row[self.at].text not in _SIGNS and term is not DOTS:
            return term
        terms = [term]
        while self.row[self.at].text in _SIGNS:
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
        if sign not in _SIGNS:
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
        return atom.text in _OPERAND_SIGNS if atom.kind == SIGN else atom.kind != TEXT

    def product(self, stops: Callable[[], bool] | None = None) -> Term:
        """Factors side by side or with signs between, until `stops` says that they end."""
        first, factors = self.at, [self.factor()]
        if self.row[self.at] is END:
            return factors[0]
        signs: list[str] = []
        depth = self.depth
        while True:
            atom = self.row[self.at]
            if atom is END or atom.text in _SIGNS or (stops and stops()):
                break
            if self.starts_operand():
                self.check_neighbours()
                signs.append("")
                factors.append(self.factor())
            elif atom.text in _TIMES:
                self.at += 1
                signs.append(atom.text)
                factors.append(self.signed_factor())
            elif atom.text in _SLASHES or atom.text in _INFIXES or atom.text == "|":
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
            return integrals.evaluated(self, left, self.take()) if sign.sub else None
        self.at += 1
        if sign.text in _SLASHES:
            return Apply("div", (left, self.denominator()), self.look(first, "/"))
        right = self.product(lambda: not self.starts_operand())
        if sign.text == r"\circ" and not self.holds_matrix(left):
            raise unreadable("a composition of functions is not read", sign)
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
            if is_tight == self.has_habit(habits.OTHER_SLASH):
                break
            factors.append(self.factor())
        return self.multiplied(factors, [""] * (len(factors) - 1), first)

    def factor(self) -> Term:
        first, atom = self.at, self.row[self.at]
        kind = atom.kind
        if kind == SIGN and atom.text not in _OPERAND_SIGNS:
            raise self.missing()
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
        elif kind == TABLE:
            term = scripts.scripted(self, enclosures.table(self, atom), atom)
        elif kind == TEXT:
            term = names.named(self, atom.but(kind=NAME, text=rf"\text{{{atom.text}}}"))
        elif atom.text in _CONSTANTS:
            term = scripts.scripted(self, Apply(_CONSTANTS[atom.text], (), self.look(first)), atom)
        elif atom.text in COMPLEX_PARTS:
            term = names.named(self, atom.but(kind=NAME, text=COMPLEX_PARTS[atom.text]))
        elif atom.text == r"\dots":
            term, self.dotted = DOTS, True
            subscripts.count_with(self, self.row[self.at : self.at + 4])
        else:
            self.at = first
            raise self.missing()
        self.depth -= 1
        return self.postfixed(term, first) if self.row[self.at].kind == SIGN else term

    def postfixed(self, term: Term, first: int) -> Term:
        if (sign := self.row[self.at]).text in (r"\%", "%"):
            self.at += 1
            return Apply("div", (term, Number(100)), self.look(first, r"\%"))
        if sign.text != "!":
            return term
        self.at += 1
        double = self.next.text == "!" and not sign.scripted
        sign = self.take() if double else sign
        term = Apply("double_factorial" if double else "factorial", (term,), self.look(first))
        return scripts.scripted(self, term, sign)

    def stacked(self, atom: Atom) -> Term:
        if atom.text == r"\frac" and (slope := derivatives.leibniz(self, atom)):
            return slope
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
