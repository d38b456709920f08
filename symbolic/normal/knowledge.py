"""Taking in the assumptions: as signs, integers, substitutions, relations and open choices.

They are read on first need, simplest first, so that each is normalised with the help of those
before it.
"""

from math import prod

from symbolic.normal.field import Field
from symbolic.normal.functions.powers import same_sign
from symbolic.normal.intervals import MINUS, NIL, PLUS, SIGNS, multiplied, negated
from symbolic.normal.logic import negation, plain
from symbolic.normal.polynomials import primitive
from symbolic.normal.ring import Kernel, Poly, Ratio
from symbolic.normal.signs.rules import Signs
from symbolic.terms import (
    Apply,
    ChalkproofError,
    Term,
    UnsupportedError,
    apply,
    is_name,
    is_op,
    occurs,
    op_of,
    operands,
    size,
)

_Factors = list[tuple[Poly, int]]  # with their exponents

_STRICT = (MINUS, PLUS)
_MOST_SOLVED = 12


def _effort(condition: Term) -> tuple[int, int]:
    return {"in": 0, "!=": 2, "or": 3}.get(op_of(condition), 1), size(condition)


class Knowledge:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.signs = Signs(field)
        self.values: dict[Kernel, Term] = {}  # solved from equations
        self.told: set[Term] = set()  # conditions that are not about signs or integers
        self.choices: list[Term] = []  # disjunctions that nothing settles
        self.impossible = False
        self._instances: dict[Term, None] = {}
        self._entries: set[Term] = set()
        self._loaded = self._learning = False

    def unload(self) -> None:
        self._loaded, self.choices, self.signs = False, [], Signs(self.field)

    def load(self) -> None:
        if not self._loaded:
            self._loaded = True
            self._learn_all([*self.field.facts.conditions, *self._instances])

    def truth(self, condition: Term) -> bool | None:
        """True or False where what is known settles a plain condition, otherwise None."""
        match condition:
            case Apply("and" | "or" as op, parts):
                decisive, unsure = op == "or", False
                for part in parts:
                    holds = self.truth(part)
                    if holds is decisive:
                        return decisive
                    unsure |= holds is None
                return None if unsure else not decisive
            case Apply("not", (inner,)):
                holds = self.truth(inner)
                return None if holds is None else not holds
        self.load()
        if self.told and (condition in self.told or negation(condition) in self.told):
            return condition in self.told
        try:
            return self._computed_truth(condition)
        except UnsupportedError:
            return None

    def _computed_truth(self, condition: Term) -> bool | None:
        field = self.field
        match condition:
            case Apply(op, (left, right)) if op in SIGNS:
                signs = field.sign(field.difference(left, right))
                return True if not signs & ~SIGNS[op] else None if signs & SIGNS[op] else False
            case Apply("in", (x, Apply("integers"))):
                value = field.difference(x)
                if field.integer(value):
                    return True
                shifted = value.offset % 1 and field.integer(value - value.offset)
                return False if shifted or field.span(value).whole().is_empty else None
        return None

    def _learn_all(self, conditions: list[Term]) -> None:
        parts = dict.fromkeys(part for c in conditions for part in operands(plain(c), "and"))
        outer, self._learning = self._learning, True
        try:
            unsettled = [part for part in sorted(parts, key=_effort) if not self._learn(part)]
            if unsettled and len(parts) > 1:
                self.field.forms.clear()
                unsettled = [part for part in unsettled if not self._learn(part)]
        finally:
            self._learning = outer
        self.choices += [part for part in unsettled if is_op(part, "or")]
        self.field.forms.clear()

    def meet_entry(self, entry: Term) -> None:
        """What is assumed of x_i is now assumed of this entry of x."""
        if entry in self._entries or self._learning:
            return
        self._entries.add(entry)
        facts = self.field.facts
        instances = (general.about(entry, facts.conditions) for general in facts.generals)
        found = [instance for instance in instances if instance is not None]
        if len(self.values) >= _MOST_SOLVED:  # a recurrence brings a new entry with each instance
            found = [instance for instance in found if "=" not in instance.operations]
        self._instances.update(dict.fromkeys(found))
        if found and self._loaded:
            self._learn_all(found)

    def _learn(self, condition: Term) -> bool:
        """False if it is worth coming back to when more is known."""
        try:
            match condition:
                case Apply("and", parts):
                    return False not in [self._learn(part) for part in parts]
                case Apply("or", parts):
                    return self._learn_choice(parts)
                case Apply(op, (left, right)) if op in SIGNS:
                    return self._learn_signs(self.field.difference(left, right), SIGNS[op], left)
                case Apply("in", (x, Apply("integers"))):
                    self.impossible |= self.truth(condition) is False
                    self._learn_integer(self.field.difference(x))
                case _:
                    self.impossible |= self.truth(condition) is False
                    self.told.add(condition)
        except ChalkproofError:
            pass  # an assumption that we cannot use only weakens what we can prove
        return True

    def _learn_choice(self, parts: tuple[Term, ...]) -> bool:
        open_parts = []
        for part in parts:
            holds = self.truth(part)
            if holds:
                return True
            if holds is None:
                open_parts.append(part)
        self.impossible |= not open_parts
        if len(open_parts) == 1:
            return self._learn(open_parts[0])
        self._learn_members(open_parts)
        return not open_parts

    def _learn_members(self, parts: list[Term]) -> None:
        """A member of a finite set of numbers lies between its ends."""
        names = {p.args[0] if is_op(p, "=") else None for p in parts}
        if len(names) != 1 or (name := names.pop()) is None:
            return
        values = [v for part in parts if (v := self.field.of(part.args[1]).value) is not None]
        if len(values) == len(parts):
            member = self.field.difference(name)
            if all(value.denominator == 1 for value in values):
                self._learn_integer(member)
            self._learn_signs(member - min(values), NIL | PLUS)
            self._learn_signs(max(values) - member, NIL | PLUS)
            if 0 not in values:
                self._learn_signs(member, MINUS | PLUS)

    def _learn_integer(self, value: Ratio) -> None:
        field = self.field
        if field.integer(value):
            return
        self.signs.integers.append(value)
        if value.is_polynomial:
            for kernel in field.kernels_of(value.top):
                rest, slope, *higher = map(field.lift, field.coefficients(value.top, kernel))
                if not higher and field.integer(1 / slope) and field.integer(rest / slope):
                    kernel.integer = True
        if (lone := field.lone_kernel(value.top)) and lone.integer and value.is_polynomial:
            self.signs.integers.pop()
        self.signs.forget()

    def _learn_signs(self, value: Ratio, signs: int, subject: Term | None = None) -> bool:
        field = self.field
        if value.is_polynomial and value.top.total_degree() == 1 and signs != NIL:
            scale, line = primitive(value.top)
            self._state(line, signs if scale > 0 else negated(signs))
            return all(kernel.term is not None for kernel in field.kernels_of(line))
        scale, factors = field.factors(value)
        if not scale:
            self.impossible |= not signs & NIL
            return True
        # Beside a factor that may be infinite, a zero says nothing of the product.
        unbounded = value.bottom if signs & NIL else value.top if factors[1:] else field.unit
        if self.signs.may_be_infinite(unbounded):
            return False
        return self._learn_factors(factors, signs if scale > 0 else negated(signs), subject)

    def _learn_factors(self, factors: _Factors, signs: int, subject: Term | None) -> bool:
        """Takes in the signs of a product of powers."""
        is_compound = len(factors) != 1 or factors[0][1] != 1
        unknown = []
        for factor, count in factors:
            if is_compound and (count < 0 or not signs & NIL):
                self._state(factor, MINUS | PLUS)
            known = self.signs.of_polynomial(factor)
            if count % 2 and known in _STRICT:
                signs = multiplied(signs, known)
            elif count % 2 or known & NIL:
                unknown.append((factor, count))
        if signs == NIL:
            self._learn_zero([factor for factor, count in unknown if count > 0], subject)
        elif not unknown:
            self.impossible |= not signs & PLUS
        elif signs != MINUS | PLUS or len(factors) == 1:
            return self._learn_product(unknown, signs)
        return True

    def _learn_product(self, factors: _Factors, signs: int) -> bool:
        parts = [factor if count % 2 else factor**2 for factor, count in factors]
        whole = prod(parts, start=self.field.unit)
        self._state(whole, signs)
        if len(parts) == 2 and not signs & PLUS:
            # (x - a)(x - b) <= 0 puts x between a and b.
            a, b = (part / part.leading_coefficient() for part in parts)
            if (a - b).is_constant():
                high, low = parts if (a - b).leading_coefficient() > 0 else parts[::-1]
                self._learn_signs(self.field.lift(high), negated(signs))
                self._learn_signs(self.field.lift(low), signs)
        return len(parts) == 1 and all(k.op == "opaque" for k in self.field.kernels_of(whole))

    def _state(self, poly: Poly, signs: int) -> None:
        field = self.field
        possible = signs & self.signs.of_polynomial(poly)
        self.impossible |= not possible
        if possible == NIL:
            self._learn_zero([factor for factor, _ in field.factored(poly)[1]], None)
        elif possible and possible != self.signs.stated.get(str(poly)):
            self.signs.state(poly, possible)
            if (like := same_sign(field, poly)) is not None:
                self._learn_signs(like, possible)
            self._learn_within(poly, possible)

    def _learn_within(self, poly: Poly, signs: int) -> None:
        """|f| < c bounds f on both sides."""
        field = self.field
        for kernel in field.kernels_of(poly) if field.radicals else ():
            if kernel.op == "abs" and poly.degrees()[kernel.place] == 1:
                rest, slope = map(field.lift, field.coefficients(poly, kernel))
                if signs & ~NIL == negated(field.sign(slope)) and not rest.is_zero:
                    for side in (1, -1):
                        self._learn_signs(rest + slope * kernel.args[0] * side, signs)
                    return

    def _learn_zero(self, factors: list[Poly], subject: Term | None) -> None:
        field = self.field
        factors = [factor for factor in factors if self.signs.of_polynomial(factor) & NIL]
        self.impossible |= not factors
        if len(factors) == 1:
            like = same_sign(field, factors[0])
            forms = factors if like is None else [*factors, like.top]
            if not any(self._solve(form, subject) for form in forms):
                field.relate(factors[0])
                field.equations.append(factors[0])
            field.stale = True
        elif factors:
            zeros = (apply("=", field.term(field.lift(factor)), 0) for factor in factors)
            self.choices.append(apply("or", *zeros))

    def _solve(self, zero: Poly, subject: Term | None) -> bool:
        field = self.field

        def reluctance(kernel: Kernel) -> tuple[bool, ...]:
            named = kernel.term is not None and is_name(kernel.term)
            return kernel.integer, kernel.term != subject, named, kernel in self.signs.bounds

        for kernel in sorted(field.kernels_of(zero), key=reluctance):
            if kernel.term is None or kernel.key is None or zero.degrees()[kernel.place] > 1:
                continue
            if kernel in self.values:
                return True  # seen in a form that the next pass will not make
            rest, slope = map(field.lift, field.coefficients(zero, kernel))
            if not field.sign(slope) & NIL:
                value, key = field.term(-rest / slope), field.term(-rest / slope, canonical=True)
                if not occurs(kernel.term, value) and not occurs(kernel.key, key):
                    self.values[kernel] = value
                    field.forms.clear()
                    return True
        return False
