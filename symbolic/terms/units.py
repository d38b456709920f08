r"""Units of measurement: their table, and two sides brought to the same units.

A unit is a symbol such as \mathrm{km}, which the reader marks as one where it follows a number.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from symbolic.terms.arithmetic import rational
from symbolic.terms.errors import UnsupportedError
from symbolic.terms.names import bottom_up
from symbolic.terms.queries import op_of, walk
from symbolic.terms.term import ONE, Apply, Symbol, Term, apply, mul, number

MARK = "unit"  # the spelling in the `Look` of a unit


class Measure(NamedTuple):
    """So many of a product of powers of base units."""

    size: Fraction
    dimension: frozenset[tuple[str, Fraction]]

    def times(self, other: "Measure", power: Fraction | int = 1) -> "Measure":
        powers = Counter[str]()
        powers.update(dict(self.dimension))
        powers.update({base: n * power for base, n in other.dimension})
        dimension = frozenset((base, Fraction(n)) for base, n in powers.items() if n)
        return Measure(self.size * other.size ** int(power), dimension)


_NUMBER = Measure(Fraction(1), frozenset())
# fmt: off
_PREFIXES = {
    "f": -15, "p": -12, "n": -9, r"\mu ": -6, "m": -3, "c": -2, "k": 3, "M": 6, "G": 9, "T": 12}
PREFIX_NAMES = dict(zip(
    ["femto", "pico", "nano", "micro", "milli", "centi", "kilo", "mega", "giga", "tera"],
    _PREFIXES, strict=True))
# Each unit in those before it. One whose size differs between authors, as a year's does, is a base.
_WITH_PREFIXES = {
    "m": "", "g": "", "s": "", "A": "", "K": "", "mol": "", "bit": "", "cal": "", "yr": "",
    "pc": "", "rad": "1", "Hz": "1 s^-1", "N": "1 kg m s^-2", "Pa": "1 N m^-2", "J": "1 N m",
    "W": "1 J s^-1", "C": "1 A s", "V": "1 W A^-1", "F": "1 C V^-1", r"\Omega": "1 V A^-1",
    "Wb": "1 V s", "T": "1 Wb m^-2", "H": "1 Wb A^-1", "L": "1e-3 m^3", "l": "1 L",
    "eV": "1.602176634e-19 J", "Wh": "3600 J", "bar": "1e5 Pa", "bps": "1 bit s^-1"}
_PLAIN = {
    "min": "60 s", "h": "60 min", "day": "24 h", "week": "7 day", "byte": "8 bit", "hPa": "100 Pa",
    "KiB": "1024 byte", "MiB": "1024 KiB", "GiB": "1024 MiB", "dm": "0.1 m", "inch": "0.0254 m",
    "Å": "1e-10 m",
    "ft": "12 inch", "yd": "3 ft", "mi": "5280 ft", "mph": "1 mi h^-1", "atm": "101325 Pa",
    "erg": "1e-7 J", "dyn": "1e-5 N"} | dict.fromkeys([
    "nat", "dB", "kB", "KB", "MB", "GB", "TB", "lb", "oz", "AU", "ly", "rpm", "sr", "cd", "deg",
    "month", "symbol", "dollar", "euro", "GBP", "°C", "°F"], "")
# The words for a unit. Each may also take an s.
NAMES = {
    "metre": "m", "meter": "m", "gram": "g", "second": "s", "sec": "s", "ampere": "A", "amp": "A",
    "kelvin": "K", "mole": "mol", "hertz": "Hz", "newton": "N", "pascal": "Pa", "joule": "J",
    "watt": "W", "coulomb": "C", "volt": "V", "farad": "F", "ohm": r"\Omega", "weber": "Wb",
    "tesla": "T", "henry": "H", "litre": "L", "liter": "L", "electronvolt": "eV", "minute": "min",
    "hour": "h", "hr": "h", "year": "yr", "radian": "rad", "mile": "mi", "feet": "ft",
    "inches": "inch", "decibel": "dB", "celsius": "°C", "degreeCelsius": "°C", "candela": "cd",
    "angstrom": "Å", "steradian": "sr", "calorie": "cal", "parsec": "pc"} | {
    word: word for word in ("bit", "nat", "byte", "day", "week", "month", "symbol", "bar", "lb",
    "dollar", "euro")}
# fmt: on
_BASES = {"g": ONE / 1000, "bit": apply("log", 2), "deg": Apply("pi") / 180}


@cache
def _table() -> dict[str, Measure]:
    table: dict[str, Measure] = {}
    for name, meaning in (_WITH_PREFIXES | _PLAIN).items():
        size, *factors = (meaning or "1").split()
        base = frozenset(() if meaning else [(name, Fraction(1))])
        measure = Measure(Fraction(size), base)
        for unit, _, power in (factor.partition("^") for factor in factors):
            measure = measure.times(table[unit], int(power or 1))
        table[name] = measure
        for prefix, exponent in _PREFIXES.items() if name in _WITH_PREFIXES else ():
            table[prefix + name] = measure._replace(size=measure.size * Fraction(10) ** exponent)
    return table


def symbol_of(word: str) -> str | None:
    """The symbol of the unit that a word or symbol names, if it names one.

    >>> symbol_of("kilometres"), symbol_of("ms"), symbol_of("if")
    ('km', 'ms', None)
    """
    if word in _table():
        return word
    for name, prefix in (("", ""), *PREFIX_NAMES.items()):
        rest = word.removeprefix(name)
        unit = NAMES.get(rest) or NAMES.get(rest.removesuffix("s"))
        if word.startswith(name) and unit and prefix + unit in _table():
            return prefix + unit
    return None


def is_unit(term: Term) -> bool:
    return term.look.spelling == MARK and isinstance(term, Symbol)


def has_units(*terms: Term) -> bool:
    """Is there a unit in them, and no use of its letter as a plain name?"""
    units = {symbol for term in terms for symbol in term.free if symbol.look.spelling == MARK}
    return bool(units) and all(is_unit(node) for node in walk(*terms) if node in units)


def without_units(term: Term) -> Term:
    """The bare numbers of a term."""

    def bare(node: Term) -> Term:
        match node:
            case Apply("mul", factors) if ONE in factors:
                return mul(*factors)
            case Apply("div", (top, bottom)) if bottom == ONE:
                return top
            case Apply("pow", (base, _)) if base is ONE:
                return ONE
        return ONE if is_unit(node) else node

    return bottom_up(term, bare) if has_units(term) else term


def unit_of(term: Term) -> Term | None:
    """The km/h of 3 km/h: the one unit that all of a term is in, or None if it has none or more."""
    match term:
        case Apply("neg" | "plus_minus", (inside,)):
            return unit_of(inside)
        case Apply("pow", (base, exponent)) if unit := unit_of(base):
            return unit**exponent
        case Apply("mul" | "div" as op, args) if has_units(term):
            units = [unit_of(arg) if has_units(arg) else ONE for arg in args]
            return None if None in units else Apply(op, tuple(filter(None, units)))
    return term if is_unit(term) else None


def in_common_units(left: Term, right: Term) -> tuple[Term, Term]:
    r"""The sides as bare numbers, in the unit of the right side. A unit on it alone is dropped.

    Raises UnsupportedError if the table does not relate their units. Sides that differ only in
    the powers of their units keep the difference, so that they are unequal.

    >>> from symbolic.notation import latex, parse
    >>> sides = in_common_units(parse(r"2 \text{ h}"), parse(r"120 \text{ min}"))
    >>> [latex(side) for side in sides]
    ['2 \\cdot 60', '120']
    """
    if not has_units(left):
        return (left, without_units(right)) if unit_of(right) else (left, right)
    ours, theirs = _measure(left), _measure(right)
    if {r"\mathrm{Hz}", r"\mathrm{rad}"} <= {name.name for name in (*left.free, *right.free)}:
        raise UnsupportedError("a hertz may be a turn or a radian in each second")
    excess = ours.times(theirs, -1).dimension
    if dict(ours.dimension).keys() != dict(theirs.dimension).keys():
        raise UnsupportedError("the units of the two sides are not known to be alike")
    surplus = (Symbol(rf"\mathrm{{{base}}}") ** power for base, power in sorted(excess))
    return mul(_scaled(left, theirs.size), *surplus), _scaled(right, theirs.size)


def in_base_units(term: Term) -> Term:
    """The bare number of a term in the units of the SI, and in nats and radians."""

    def size(node: Term) -> Term:
        if not is_unit(node):
            return node
        measure = _measure(node)
        known = ((_BASES[base], power) for base, power in measure.dimension if base in _BASES)
        bases = (base if power == 1 else base**power for base, power in known)
        return mul(number(measure.size), *bases)

    return bottom_up(term, size)


def _scaled(term: Term, size: Fraction) -> Term:
    """How many units of that size a term is."""
    if op_of(term) == "add":
        return term.map(lambda summand: _scaled(summand, size))
    if unit_of(term) and _has_whole_powers(term):
        return mul(without_units(term), number(_measure(term).size / size))
    in_table_units = bottom_up(term, lambda x: number(_measure(x).size) if is_unit(x) else x)
    return mul(in_table_units, number(1 / size))


def _has_whole_powers(term: Term) -> bool:
    powers = (node.args[1] for node in term.walk() if op_of(node) == "pow" and has_units(node))
    return all((rational(power) or Fraction(1, 2)).denominator == 1 for power in powers)


def _measure(term: Term) -> Measure:
    """The unit that a term is in; of a sum, that of its first summand."""
    if isinstance(term, Symbol) and is_unit(term):
        name = term.name.removeprefix(r"\mathrm{").removesuffix("}")
        return _table().get(name) or Measure(Fraction(1), frozenset([(name, Fraction(1))]))
    if not has_units(term):
        return _NUMBER
    match term:
        case Apply("mul" | "div" as op, (first, *rest)):
            measure = _measure(first)
            for factor in rest:
                measure = measure.times(_measure(factor), 1 if op == "mul" else -1)
            return measure
        case Apply("pow", (base, exponent)) if (power := rational(exponent)) and abs(power) < 100:
            return _NUMBER.times(_measure(base), power)
        case Apply("sqrt", (inside,)):
            return _NUMBER.times(_measure(inside), Fraction(1, 2))
        case Apply("add" | "neg" | "plus_minus" | "abs" | "max" | "min", operands):
            measures = [_measure(operand) for operand in operands]
            if len({measure.dimension for measure in measures}) == 1:
                return measures[0]
        case Apply(_, operands) if not any(_measure(operand).dimension for operand in operands):
            return _NUMBER
    raise UnsupportedError("the units within one side could not be worked out")
