"""Which names are complex, and whether i is the imaginary unit."""

from collections.abc import Sequence
from contextlib import suppress

from symbolic.terms.arithmetic import negated, rational
from symbolic.terms.complex import IMAGINARY_UNIT, rectangular
from symbolic.terms.errors import UnsupportedError
from symbolic.terms.functions import sqrt
from symbolic.terms.names import bottom_up, free_symbols, occurs, substitute
from symbolic.terms.queries import binder_ends, has, op_of, walk
from symbolic.terms.spelling import spelling
from symbolic.terms.term import Call, Symbol, Term, apply

_I, _J = Symbol("i"), Symbol("j")
_UPRIGHT = (Symbol(r"\mathrm{i}"), Symbol(r"\mathrm{j}"), Symbol(r"\imath"))
_PARTS = {r"\mathrm{Re}": "real_part", r"\mathrm{Im}": "imaginary_part"}
_COUNTING = ("index", "indicator", "factorial", "binomial")
_COMPLEX_NUMBERS = Symbol(r"\mathbb{C}")
_USUAL = tuple(map(Symbol, "zw"))
_CONJUGATES = {Symbol(bar): Symbol(z) for z in "zw" for bar in (rf"\bar{{{z}}}", z + "^{*}")}
_SIGNS = frozenset({_I, _J, *_UPRIGHT, *_CONJUGATES, _COMPLEX_NUMBERS, *map(Symbol, _PARTS)})


def imaginary_units(terms: Sequence[Term], assumptions: Sequence[Term]) -> list[Symbol]:
    """An i that counts nothing and has nothing assumed of it; a j likewise, in an exponent."""
    names = free_symbols(*terms)
    found = [unit for unit in _UPRIGHT if unit in names]
    if _I in names or _J in names:
        nodes = list(walk(*terms))
        counts = [*binder_ends(*terms), *(node for node in nodes if op_of(node) in _COUNTING)]
        powers = free_symbols(*(node.args[-1] for node in nodes if op_of(node) in ("exp", "pow")))
        for unit in (_I, _J) if _J in powers and _I not in names else (_I,):
            if unit in names and not any(occurs(unit, term) for term in (*counts, *assumptions)):
                found.append(unit)
    return found


def declares_a_complex(fact: Term) -> bool:
    return op_of(fact) == "in" and fact.args[1] == _COMPLEX_NUMBERS


class ComplexNames:
    """What each complex name in some terms stands for, in real names and the imaginary unit."""

    def __init__(self, terms: Sequence[Term], facts: Sequence[Term]) -> None:
        self.units: list[Symbol] = []
        self.variables: list[Term] = []
        self._values: dict[Term, Term] = {}
        names = free_symbols(*terms, *facts)
        if _SIGNS.isdisjoint(names) and not has(["sqrt"], *terms):
            return
        self.units = imaginary_units(terms, facts)
        self._values = dict.fromkeys(self.units, IMAGINARY_UNIT)
        self.variables = [fact.args[0] for fact in facts if declares_a_complex(fact)]
        self.variables += self._by_use(terms, free_symbols(*facts))
        for z in self.variables:
            x, y = (Symbol(rf"\mathrm{{{part}}}\,{spelling(z)}") for part in ("Re", "Im"))
            self._values[z] = x + IMAGINARY_UNIT * y
            for bar in Symbol(rf"\bar{{{spelling(z)}}}"), Symbol(f"{spelling(z)}^{{*}}"):
                self._values[bar] = x - IMAGINARY_UNIT * y

    def _by_use(self, terms: Sequence[Term], assumed: dict[Symbol, None]) -> list[Term]:
        """A z or w is complex if one of them has a real part, or a conjugate beside a modulus."""
        names, nodes = free_symbols(*terms), list(walk(*terms))
        families = {node.args[0] for node in nodes if op_of(node) == "index"}
        usual: list[Term] = [z for z in _USUAL if z in names and z not in families | assumed.keys()]
        has_conjugate = any(_CONJUGATES.get(name) in usual for name in names)
        has_parts = any(spelling(node) in _PARTS for node in nodes if isinstance(node, Call))
        return usual if has_parts or (has_conjugate and has(["abs"], *terms)) else []

    def of(self, term: Term) -> Term:
        """The term with the operations of `terms.complex` in place of these names."""
        return bottom_up(substitute(term, self._values), _operation)

    def are_handled(self, terms: Sequence[Term]) -> bool:
        """Is there something complex, and can its real and imaginary parts be told apart?"""
        if not self._values and not any(map(_is_root_of_a_negative, walk(*terms))):
            return False
        with suppress(UnsupportedError):
            return all(rectangular(self.of(term)) for term in terms)
        return False


def _is_root_of_a_negative(node: Term) -> bool:
    return op_of(node) == "sqrt" and (rational(node.args[0]) or 0) < 0


def _operation(node: Term) -> Term:
    if isinstance(node, Call) and spelling(node) in _PARTS:
        return apply(_PARTS[spelling(node)], *node.arguments)
    return IMAGINARY_UNIT * sqrt(negated(node.args[0])) if _is_root_of_a_negative(node) else node
