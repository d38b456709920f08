"""What settles notation that has more than one reading."""

from __future__ import annotations

from typing import NamedTuple

Question = tuple[str, str]  # a field of `Context`, and a name that it may or may not hold


class Context(NamedTuple):
    """Sets of canonical names. A name in none of them is read as it usually is."""

    functions: frozenset[str] = frozenset()  # f(x + y) is a call
    factors: frozenset[str] = frozenset()  # a(x + y) is a product
    indices: frozenset[str] = frozenset()  # these letters make a subscript an index
    matrices: frozenset[str] = frozenset()  # vectors too
    random: frozenset[str] = frozenset()
    letters: frozenset[str] = frozenset()  # e, \pi, \Gamma, E, H, I, p, ... as ordinary names
    habits: frozenset[str] = frozenset()  # of those below: the less usual readings to take
    applied: frozenset[str] = frozenset()  # they stand somewhere as f does in f(x)

    def adding(self, field: str, *names: str) -> Context:
        """The same context with more names in one of its sets."""
        return self._replace(**{field: getattr(self, field).union(names)})

    def answering(self, question: Question, answer: bool) -> Context:
        """The same context with one question settled."""
        field, name = question
        if field in _OPPOSITE:
            field, other = (field, _OPPOSITE[field]) if answer else (_OPPOSITE[field], field)
            return self.adding(field, name)._replace(**{other: getattr(self, other) - {name}})
        without = self._replace(**{field: getattr(self, field) - {name}})
        return self.adding(field, name) if answer else without


_OPPOSITE = {"functions": "factors", "factors": "functions"}
NO_CONTEXT = Context()

OTHER_SLASH = "other slash"  # a/bc is (a/b)c; 1/2\,x is 1/(2x)
SHORT_ARGUMENT = "short argument"  # \log x y is (\log x) y
LONG_ARGUMENT = "long argument"  # \log a/b is \log(a/b); \sin 2(x+y) and \sin(n+1)x take all
OTHER_POWER = "other power"  # \log(x)^2 is \log(x^2); \log(1-p)^n is (\log(1-p))^n; so for E
OTHER_BODY = "other body"  # \sum_i a_i + b takes the b; \sum_i a_i + b_i does not
OTHER_FACTORS = "other factors"  # \prod_i a_i / b takes the b; \prod_i a_i \sum_j b_j does not
SHORT_OPERAND = "short operand"  # \frac{d}{dx} f g is (df/dx) g
MIXED_NUMBER = "mixed number"  # 2\frac{1}{2} is two and a half
OTHER_SUPERSCRIPT = "other superscript"  # x^{(k)} is a power; A^t is a transpose
SIGNED_PARTS = "signed parts"  # x^+ and x^- are the positive and negative parts of x
DIFFERENTIALS = "differentials"  # the dE of dE = T dS is one name
PLAIN_FACTOR = "plain factor"  # Z(b) is a product where Z also stands alone
OTHER_EXPONENT = "other exponent"  # 5e-3 is 0.005; 0.5e-1 is 0.5e minus 1
CALCULATOR = "calculator"  # 5e-3 is a number for certain
OTHER_UNIFORM = "other uniform"  # U\{1, 6\} has two values; U\{-1, 1\} has three
PRIMED_COMPLEMENT = "primed complement"  # P(A') is the chance of not A
ROWS = "rows"  # (a, b) is a row
OTHER_ARCCOT = "other arccot"  # arccot x is arctan(1/x), and so negative where x is
BINARY_LG, DECIMAL_LG = "binary lg", "decimal lg"  # shown by lg n or lg 64, and by lg 5 or lg 100
OTHER_LG = "other lg"  # lg is to base 2, or to base 10 where only BINARY_LG is shown
INVERSE_WEIGHT = "inverse weight"  # the square of the norm of x by A is x^T A^{-1} x
ANGLED_VECTORS = "angled vectors"  # <a, b> is a vector, as <a, b, c> is
PRIMED_NAMES = "primed names"  # A' is another matrix, and no transpose
ROOT_WEIGHT = "root weight"  # the norm of x by A is that of Ax
LAST_NINES = "last nines"  # the nines of 0.999... stop
ITALIC_UNITS = "italic units"  # 3\,kg is a mass
BASE_UNITS = "base units"  # in 2 \cdot 1500 = 3 km, the bare numbers are in metres
CANCELLED = "cancelled"  # \cancelto{0}{x} is 0
COMMUTATOR = "commutator"  # [A, B] is AB - BA
WHOLE_LINE = "whole line"  # integrals with no limits on both sides are over all numbers
CONSTANT_PI = "constant pi"  # \pi(0) is a product


def one_index(family: str) -> str:
    """The habit of reading the 12 of a_{12} as twelve."""
    return f"one index on {family}"


def multiples(family: str) -> str:
    """The habit of reading the 2i of a_{2i} as a product."""
    return f"multiples on {family}"
