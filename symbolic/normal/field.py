"""The normal form of a term: a ratio of polynomials in kernels, under what is known.

Every rewriting holds wherever the term is defined. Some choices depend on what comes later, as
e^x must be written through e^{x/2}; a pass that revises one is `stale`, and another pass gives a
form that is no more true but more canonical.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import gcd, lcm
from typing import TYPE_CHECKING

from symbolic.normal import angles, budgets, gammas, opaque, powers, steps
from symbolic.normal.basis import Basis
from symbolic.normal.intervals import MINUS, PLUS, Interval
from symbolic.normal.knowledge import Knowledge
from symbolic.normal.ring import Kernel, Ratio, Rational, Ring, magnitude
from symbolic.normal.signs import Signs
from symbolic.normal.written import Writer
from symbolic.terms import FUNCTIONS, ZERO, Apply, E, LimitError, Number, Term

if TYPE_CHECKING:
    from symbolic.normal.facts import Facts

_RULES: dict[str, Callable[..., Ratio]] = powers.RULES | angles.RULES | gammas.RULES | steps.RULES


class Field(Ring):
    def __init__(self, facts: Facts, size: int) -> None:
        super().__init__(size)
        self.facts = facts
        self.stale = False
        self._last_work = 0
        self.has_arrays = False
        self.knowledge = Knowledge(self)
        self.basis = Basis(self)
        self.shown, self.keyed = Writer(self, canonical=False), Writer(self, canonical=True)
        self.fixed_ranges: dict[Kernel, Interval] = {}  # that no new fact can narrow
        self.tops: dict[tuple[str, ...], Rational] = {}  # the highest shift of each gamma
        self._signs = Signs(self)
        self._units: dict[tuple[str, str], Rational] = {}
        self._by_key: dict[object, Kernel] = {}
        self._forms: dict[Term, Ratio] = {}

    @property
    def signs(self) -> Signs:
        self.knowledge.load()
        return self._signs

    @property
    def pi(self) -> Ratio:
        return self.kernel("pi")

    def sign(self, ratio: Ratio) -> int:
        signs = self._signs if ratio.value is not None else self.signs
        return signs.of(ratio)

    def positive(self, ratio: Ratio) -> bool:
        return self.sign(ratio) == PLUS

    def nonnegative(self, ratio: Ratio) -> bool:
        return not self.sign(ratio) & MINUS

    def integer(self, ratio: Ratio) -> bool:
        value = ratio.value
        return self.signs.integer(ratio) if value is None else value.denominator == 1

    def spend(self, work: int) -> None:
        self.facts.kin.work += work
        if self.facts.kin.work > self._last_work:
            raise LimitError("the normal form takes too much work")

    def begin_pass(self) -> None:
        self._last_work = self.facts.kin.work + budgets.PASS
        if self.stale:
            self.stale = False
            self._signs = Signs(self)
            self.knowledge.unload()
            self.forget_forms()

    def forget_forms(self) -> None:
        self._forms.clear()

    def of(self, term: Term) -> Ratio:
        form = self._forms.get(term)
        if form is None:
            self.spend(1)
            form = self._forms[term] = self._normalised(term)
        return form

    def _normalised(self, term: Term) -> Ratio:
        if isinstance(term, Number):
            return self.lift(term.value)
        if not isinstance(term, Apply):
            return opaque.form(self, term)
        op = term.op
        if op in steps.CHOICES:
            return steps.chosen(self, term)
        if op not in _ARITHMETIC and op not in _RULES and op not in FUNCTIONS:
            return opaque.form(self, term)
        if op == "mul" and ZERO in term.args and "infinity" not in term.operations:
            return self.zero
        args = [self.of(arg) for arg in term.args]
        if self.has_arrays and (form := opaque.of_arrays(self, term)):
            return form
        if op in _ARITHMETIC:
            return _ARITHMETIC[op](self, args)
        if op == "pow" and term.args[0] == E:
            return powers.exp(self, args[1])
        if op in _RULES:
            return _RULES[op](self, *args)
        meaning = FUNCTIONS[op].meaning
        return self.of(meaning(*term.args)) if meaning else opaque.form(self, term)

    def kernel(self, op: str, *args: Ratio) -> Ratio:
        return self.interned(op, *args).ratio

    def interned(self, op: str, *args: Ratio) -> Kernel:
        key = (op, *[arg.key for arg in args])
        if key not in self._by_key:
            self._by_key[key] = self._twin(op, args) or self.new_kernel(op, args)
        return self._by_key[key]

    def _twin(self, op: str, args: tuple[Ratio, ...]) -> Kernel | None:
        """With relations, equal ratios can be spelt differently."""
        for kernel in self.kernels if self.relations and args else ():
            if kernel.op == op and all(
                (a - b).is_zero for a, b in zip(args, kernel.args, strict=True)
            ):
                return kernel
        return None

    def opaque_kernel(self, key: Term, term: Term) -> Kernel:
        if key not in self._by_key:
            kernel = self._by_key[key] = self.new_kernel("opaque", ())
            kernel.key, kernel.term = key, term
        return self._by_key[key]

    def unit_of(self, family: str, atom: Ratio, multiple: Rational, most: int) -> Rational:
        """The largest number of which every multiple of `atom` so far is a whole multiple.

        A multiple that would be over `most` units is its own unit.
        """
        size = magnitude(multiple)
        known = self._units.setdefault((family, atom.key), size)
        if known == size or (known == 1 and isinstance(size, int) and size <= most):
            return known
        unit = Fraction(
            gcd(known.numerator, size.numerator), lcm(known.denominator, size.denominator)
        )
        if max(size, known) > most * unit:
            return size
        if unit != known:
            self._units[family, atom.key], self.stale = unit, True
        return unit


_ARITHMETIC: dict[str, Callable[[Field, list[Ratio]], Ratio]] = {
    "add": Field.total,
    "mul": Field.product,
    "neg": lambda _, args: -args[0],
    "div": lambda _, args: args[0] / args[1],
    "pi": lambda field, _: field.pi,
    "e": lambda field, _: powers.exp(field, field.one),
}
