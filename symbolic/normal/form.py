"""The normal form of a term: a ratio of polynomials in kernels, under what is known.

Every rewriting holds wherever the term is defined. The signs, whole numbers and divisors on which
the rules rely are noted in the assumptions' `relied_on`.
"""

from collections.abc import Callable

from symbolic.normal import budgets, opaque
from symbolic.normal.assumptions import Assumptions
from symbolic.normal.field import Field
from symbolic.normal.functions import RULES
from symbolic.normal.functions.powers import exp
from symbolic.normal.intervals import ANY, MINUS, NIL, PLUS, RELATIONS, Interval
from symbolic.normal.knowledge import Knowledge
from symbolic.normal.logic import plain
from symbolic.normal.ring import Kernel, Ratio
from symbolic.normal.signs.rules import Signs
from symbolic.normal.written import Writer
from symbolic.terms import (
    FUNCTIONS,
    ZERO,
    Apply,
    E,
    LimitError,
    Number,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    is_member,
    is_op,
    op_of,
)
from symbolic.terms.operations import MIRRORED

_ARITHMETIC: dict[str, Callable[[Field, list[Ratio]], Ratio]] = {
    "add": Field.total,
    "mul": Field.product,
    "neg": lambda _, args: -args[0],
    "div": lambda _, args: args[0] / args[1],
    "pi": lambda field, _: field.pi,
    "e": lambda field, _: exp(field, field.one),
}
_LOOKED_THROUGH = frozenset({*_ARITHMETIC, *RULES, *FUNCTIONS})


class NormalForm(Field):
    def __init__(self, facts: Assumptions, size: int) -> None:
        super().__init__(facts, size)
        self.knowledge = Knowledge(self)
        self.writer, self._canonical_writer = Writer(self, False), Writer(self, True)
        self._last_work = 0

    @property
    def signs(self) -> Signs:
        self.knowledge.load()
        return self.knowledge.signs

    def term(self, ratio: Ratio, canonical: bool = False) -> Term:
        return (self._canonical_writer if canonical else self.writer).term(ratio)

    def sign(self, ratio: Ratio) -> int:
        if (value := ratio.value) is not None:
            return PLUS if value > 0 else MINUS if value else NIL
        signs = self.signs.of(ratio)
        if signs and signs != ANY:
            self.facts.relied_on[ratio, RELATIONS[signs]] = None
        return signs

    def span(self, ratio: Ratio) -> Interval:
        return self.signs.span(ratio)

    def integer(self, ratio: Ratio) -> bool:
        if (value := ratio.value) is not None:
            return value.denominator == 1
        is_whole = self.signs.integer(ratio)
        if is_whole:
            self.facts.relied_on[ratio, "in"] = None
        return is_whole

    def spend(self, work: int) -> None:
        self.facts.kin.work += work
        if self.facts.kin.work > self._last_work:
            raise LimitError("the normal form takes too much work")

    def begin_pass(self) -> None:
        self._last_work = self.facts.kin.work + budgets.PASS
        if self.stale:
            self.stale = False
            self.knowledge.unload()
            self.forms.clear()

    def of(self, term: Term) -> Ratio:
        if type(term) is Number:
            return self.lift(term.value)
        form = self.forms.get(term)
        if form is None:
            self.spend(1)
            form = self.forms[term] = self._normalised(term)
        return form

    def _normalised(self, term: Term) -> Ratio:
        if isinstance(term, Symbol):
            self.has_arrays |= term in self.facts.shapes.declared
            return self._value(self.opaque_kernel(term, term))
        if isinstance(term, Apply):
            if term.op in _LOOKED_THROUGH:
                return self._of_operation(term)
            if term.op == "indicator":
                return self._of_indicator(term, term.args[0])
            if term.op == "cases":
                return self._of_cases(term)
        return self._of_opaque(term)

    def _of_operation(self, term: Apply) -> Ratio:
        op = term.op
        if op == "mul" and ZERO in term.args and "infinity" not in term.operations:
            return self.zero
        if op == "pow" and term.args[0] == E:
            return self.of(Apply("exp", term.args[1:]))
        args = [self.of(arg) for arg in term.args]
        if self.has_arrays and (form := opaque.of_arrays(self, term)):
            return form
        if op in ("div", "pow"):
            self._note_divisor(term, args[1])
        if op in _ARITHMETIC:
            return _ARITHMETIC[op](self, args)
        if op in RULES:
            return RULES[op](self, *args)
        meaning = FUNCTIONS[op].meaning
        return self.of(meaning(*term.args)) if meaning else self._of_opaque(term)

    def _note_divisor(self, term: Apply, second: Ratio) -> None:
        if term.op == "div" and second.value is None:
            self.facts.relied_on[term.args[1], "!="] = None
        elif term.op == "pow" and (second.value or 0) < 0:
            self.facts.relied_on[term.args[0], "!="] = None

    def _of_indicator(self, term: Term, condition: Term) -> Ratio:
        holds = self.knowledge.truth(plain(condition))
        if holds is not None:
            return self.lift(int(holds))
        kernel = self.opaque_kernel(term.rebuilt([self._rearranged(condition)]), term)
        kernel.integer = True
        return kernel.ratio

    def _rearranged(self, condition: Term) -> Term:
        """One spelling for comparisons that differ by rearrangement."""
        comparison = plain(condition)
        if (op := op_of(comparison)) not in MIRRORED:
            return condition
        try:
            difference = self.difference(*comparison.args)
        except UnsupportedError:
            return condition
        forms = (op, difference), (MIRRORED[op], -difference)
        return min((apply(o, self.term(d, canonical=True), 0) for o, d in forms), key=repr)

    def _of_cases(self, term: Term) -> Ratio:
        """The case that holds, or else a kernel for those from the first that is open."""
        for place in range(0, len(term.args), 2):
            holds = self.knowledge.truth(plain(term.args[place + 1]))
            if holds:
                return self.of(term.args[place])
            if holds is None:
                rest = term.rebuilt(term.args[place:])
                self.has_arrays |= not self.facts.shapes.is_scalar(rest)
                return self.opaque_kernel(rest, rest).ratio
        raise UnsupportedError("no case applies")

    def _of_opaque(self, term: Term) -> Ratio:
        if op_of(term) in opaque.NOT_NUMBERS:
            raise UnsupportedError("this term is not one number")
        if (plainer := opaque.carried_out(self, term)) is not term:
            return self.of(plainer)
        self.has_arrays |= is_op(term, "transpose") or not self.facts.shapes.is_scalar(term)
        key = opaque.key(self, term)
        kernel = self.opaque_kernel(key, term)
        if is_member(key):
            self.knowledge.meet_entry(key)
        return self._value(kernel)

    def _value(self, kernel: Kernel) -> Ratio:
        """The kernel, or what an assumed equation says that it is."""
        values = self.knowledge.values
        if not values or kernel not in values:
            return kernel.ratio
        value = values.pop(kernel)  # so that no chain of equations can come back to it
        try:
            return self.of(value)
        finally:
            values[kernel] = value
