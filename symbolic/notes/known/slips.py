"""The small edits that explain a gap between a row and a formula, and how likely each is."""

import re
from collections.abc import Iterator
from math import inf, isclose
from typing import NamedTuple

from symbolic.notes.known.products import ONE, Atom, Product, sum_of


class Slip(NamedTuple):
    name: str
    cost: float  # the rarer as a slip, or the commoner in right formulas, the more
    atom: Atom | None = None  # the factor of the formula that is wrong, if it is one factor


_CONFUSED = [
    {"sin", "cos"}, {"sinh", "cosh"}, {"sin", "sinh"}, {"cos", "cosh"}, {"log", "exp"},
    {"min", "max"}, {"minimum", "maximum"}, {"argmin", "argmax"}, {"sum", "product"},
    {"variance", "expectation"}, {"gamma", "factorial"},
]  # fmt: skip
DROPPED = ("log", "exp", "abs", "factorial", "gamma", "transpose", "bar", "trace", "norm")
_FRAGILE = {"add", "pow", *DROPPED}.union(*_CONFUSED)
_ORDERED = ("call", "chance", "entropy", "kl", "binomial", "chain", "pow")
_FONT = re.compile(r"\\(math[a-z]+|boldsymbol|vec)|[{}]")
_LETTERS = ("name", "call", "bar")
SMALL = 5  # nodes in a part that can be forgotten or garbled


def may_be_lost(atom: Atom) -> bool:
    """Could one slip leave a formula with no such factor?"""
    return atom.size <= SMALL or atom.op in _FRAGILE


def slip_between(wanted: Product, found: Product) -> Slip | None:
    """The likeliest one edit that turns what is wanted into what was found."""
    if not wanted.coefficient or not found.coefficient:
        is_small = wanted.size <= SMALL and not found.factors  # a further term generalises
        return Slip("term", 6 if wanted.coefficient else 8) if is_small else None
    return min(_slips(wanted, found), key=lambda slip: slip.cost, default=None)


def _slips(wanted: Product, found: Product) -> Iterator[Slip]:
    scale = found.coefficient / wanted.coefficient
    changed = [
        atom
        for atom in {**found.factors, **wanted.factors}
        if not isclose(found.factors.get(atom, 0), wanted.factors.get(atom, 0))
    ]
    gone = [atom for atom in changed if atom not in found.factors]
    come = [atom for atom in changed if atom not in wanted.factors]
    if not changed and isclose(scale, -1):
        yield Slip("sign", 2)
    elif not changed and scale > 0:
        yield Slip("number", 3.5)
    elif scale > 0 and changed == gone and any(atom.op == "pi" for atom in gone):
        yield Slip("normaliser", 3 + 1.5 * len(gone))
    elif scale > 0 and [atom.op for atom in changed] == ["pi"]:
        yield Slip("normaliser", 4.5)
    if changed and not gone and not come and scale > 0:
        ratios = {round(found.factors[atom] / wanted.factors[atom], 6) for atom in changed}
        if len(changed) == 1 and isclose(scale, 1):
            yield Slip("power", 3, changed[0])
        elif len(ratios) == 1 and ratios <= {2, 0.5, -1}:
            yield Slip("root", 3.5)
    yield from _forgotten(gone, come, wanted, found)
    if not isclose(scale, 1):
        return
    if len(changed) == 1 and changed[0].size <= SMALL and (gone or come):
        if gone and found.factors:
            yield Slip("factor", 5)
        elif gone or wanted.factors:  # a letter for the number 1 only makes the row more general
            yield Slip("factor", 7, *come)
    if len(changed) == 2:
        yield from _exchanges(changed, wanted, found)
    is_plain = all(atom.op in ("name", "pow") for atom in changed) and wanted.names == found.names
    if gone and come and is_plain and max(wanted.size, found.size) <= SMALL:
        yield Slip("garbled", 8)


def _forgotten(
    gone: list[Atom], come: list[Atom], wanted: Product, found: Product
) -> Iterator[Slip]:
    """A function, exponent or term is lost, or a number is added."""

    def with_part(form: Product, atom: Atom, part: Product) -> Product:
        return form * (part / Product(1, {atom: 1})) ** form.factors[atom]

    if len(gone) == 1:
        for name, cost, part in _remains(gone[0]):
            if with_part(wanted, gone[0], part) == found:
                yield Slip(name, cost, come[0] if len(come) == 1 else None)
    if len(come) == 1 and come[0].op == "add":
        for _, _, part in _remains(come[0]):
            if part.names == come[0].names and with_part(found, come[0], part) == wanted:
                yield Slip("term", 8, come[0])


def _exchanges(changed: list[Atom], wanted: Product, found: Product) -> Iterator[Slip]:
    """One letter or function stands for another."""
    gains = [found.factors.get(atom, 0) - wanted.factors.get(atom, 0) for atom in changed]
    if isclose(gains[0], -gains[1]):
        new, old = changed if changed[0] in found.factors else changed[::-1]
        if {new.op, old.op} in _CONFUSED and new.args == old.args:
            yield Slip("function", 4, new)
        elif new.op == old.op in _ORDERED and _operands(new) == _operands(old):
            yield Slip("order", 4, new)
        elif new.op == old.op in _LETTERS and _letters_apart(new, old) == 1:
            yield Slip("letter", 4, new)
        elif old.op == "call" and new.op == "name" and old.args[0].atom != new and old.size <= 3:
            yield Slip("letter", 5, new)


def _letters_apart(first: Atom, second: Atom) -> float:
    """In how many names two atoms differ, if they differ in nothing else, and not in font alone."""
    if first == second:
        return 0
    if first.op == second.op == "name":
        return 1 if _FONT.sub("", first.key) != _FONT.sub("", second.key) else inf
    if first.op != second.op or len(first.args) != len(second.args):
        return inf
    pairs = [(a.atom, b.atom) for a, b in zip(first.args, second.args, strict=True) if a != b]
    return sum(_letters_apart(a, b) if a and b else inf for a, b in pairs)


def _operands(atom: Atom) -> list[str]:
    """In any order, and on either side of a bar."""
    parts = (arg.atom.args if arg.atom and arg.atom.op == "given" else (arg,) for arg in atom.args)
    return sorted(operand.key for part in parts for operand in part)


def _remains(atom: Atom) -> Iterator[tuple[str, float, Product]]:
    """What is left of an atom when its function, its exponent or one of its terms is forgotten."""
    if atom.op in DROPPED:
        yield "function", 4, atom.args[0]
    elif atom.op == "pow":
        yield "power", 5, atom.args[0]
    elif atom.op == "add":
        if len(atom.args) == 2 and ONE in atom.args:  # p for 1 - p
            yield from (("term", 5, -term) for term in atom.args if term.coefficient < 0)
        for place, term in enumerate(atom.args):
            if term.size <= SMALL:
                yield "term", 6, sum_of(atom.args[:place] + atom.args[place + 1 :])
