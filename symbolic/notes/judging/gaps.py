"""What the gap between two sides says of itself, with no help from the words."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from symbolic.notes.checks.sketch import Sketch
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.readings.choices import Sides
from symbolic.terms import FUNCTIONS, Symbol, Term, occurs, op_of, operands, rational, walk
from symbolic.terms.rounding import as_rounded

_IMAGINARY = tuple(map(Symbol, ("i", "j", r"\mathrm{i}", r"\mathrm{j}", r"\imath")))
_MOST_LETTERS = 6
_SMALL, _NEGLIGIBLE = 1 / 150, 0.05
# Days, bits, inches, hours, minutes, bits against nats, and degrees.
_CONVERSIONS = (7, 8, 12, 24, 60, 1 / math.log(2), 180 / math.pi)
_FAR_OFF = 50  # a greater ratio is a change of units more often than a slip


class Gap:
    r"""
    >>> from symbolic.notation import parse
    >>> Gap((parse("(1 + h)^3"), parse("1 + 3h"))).is_of_higher_order()
    True
    >>> Gap((parse("(a + b)^2"), parse("a^2 + b^2"))).is_of_higher_order()
    False
    """

    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self._sketch = Sketch(sides)
        self.left, self.right = map(self._sketch.value, sides)

    @property
    def relative_error(self) -> float:
        return abs(self.left - self.right) / (max(abs(self.left), abs(self.right)) or 1)

    def closes_in_a_special_case(self, lone: Sequence[Term]) -> bool:
        """Do the sides meet if a part that only one of them has is 0, is 1, or is another?"""
        return any(map(self._closes, self._special_cases(lone[:_MOST_LETTERS])))

    def closes_with_an_imaginary_unit(self) -> bool:
        return any(self._closes({unit: 1j}) for unit in _IMAGINARY if unit in names(*self.sides))

    def is_of_higher_order(self) -> bool:
        """Is what was left out smaller than each term that was kept, as some letter goes far?"""
        left, right = self.sides
        for name in list(names(left))[:_MOST_LETTERS]:
            for extreme in (_SMALL, 1 / _SMALL):
                far = Sketch(self.sides, values={name: extreme})
                least = min(abs(far.value(term)) for term in operands(right, "add"))
                if 0 < abs(far.value(left - right)) < _NEGLIGIBLE * least:
                    return True
        return False

    def is_a_factor(self) -> bool:
        """Is the ratio of the sides the same for all values of the letters that they share?"""
        shared = (name for name in names(self.sides[0]) if name in names(self.sides[1]))
        moved = Sketch(self.sides, values={x: self._sketch.value(x) ** 2 for x in shared})
        left, right = map(moved.value, self.sides)
        return left != self.left and cmath.isclose(left * self.right, right * self.left)

    def has_degrees(self) -> bool:
        """Is a circular function taken of a number too large to be meant in radians?"""
        angles = (n.args[0] for n in walk(*self.sides) if op_of(n) in ("sin", "cos", "tan"))
        return any((rational(angle) or 0) >= 10 for angle in angles)

    def is_a_change_of_units(self) -> bool:
        low, high = sorted((abs(self.left), abs(self.right)))
        is_known = any(math.isclose(high, k * low, rel_tol=0.01) for k in _CONVERSIONS)
        return (self.left * self.right).real > 0 and (is_known or high > _FAR_OFF * low)

    def is_rounded_to(self, number: Term) -> bool:
        """Is it a number of two digits or more, and right but for the last one that counts?"""
        written = as_rounded(number)
        unit = float(written.coarse_unit) if written else abs(self.right) / 10
        is_long = written.digits > 1 if written else abs(self.right) >= 10
        return is_long and abs(self.left - self.right) < min(unit, abs(self.right) / 4)

    def _special_cases(self, lone: Sequence[Term]) -> Iterator[Mapping[Term, complex]]:
        for value in (0, 1) if lone else ():
            yield dict.fromkeys(lone, value)
            yield from ({part: value} for part in lone if lone[1:])
        for part, other in product(lone, [*lone, *names(*self.sides)][: 2 * _MOST_LETTERS]):
            if part != other:
                yield {part: self._sketch.value(other)}

    def _closes(self, values: Mapping[Term, complex]) -> bool:
        left, right = map(Sketch(self.sides, values=values).value, self.sides)
        is_empty = not left and rational(self.sides[1]) is None
        return cmath.isclose(left, right) and not (is_empty or cmath.isclose(self.left, self.right))


def opens_a_bracket(left: Term, right: Term) -> bool:
    """Is the right side like the left with a bracket opened, as a^2 + b^2 is after (a + b)^2?"""
    outer = (
        node
        for node in left.walk()
        if op_of(node) in (*FUNCTIONS, "pow", "mul", "div", "transpose")
    )
    brackets = (arg for node in outer for arg in node.args if op_of(arg) in ("add", "mul"))
    is_opened = any(not occurs(bracket, right) for bracket in brackets)
    return is_opened and names(left).keys() == names(right).keys()
