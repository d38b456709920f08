r"""Congruences. In a \equiv b \pmod n each side stands for its remainder, and the two are equal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import GROUP, NUMBER, SIGN, STACKED, Atom, Row, cut, source, span_of
from symbolic.notation.implied import CONGRUENT
from symbolic.notation.reader.state import formal
from symbolic.terms import Apply, Look, Symbol, Term, has, is_op, occurs, walk

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_SIGNS = {r"\equiv": "=", "=": "=", r"\cong": "=", r"\nequiv": r"\ne", r"\ne": r"\ne"}
_CONGRUENT_SIGNS = (r"\equiv", r"\nequiv")
_THIN = 3  # mu
_PRIMES = (Symbol("p"), Symbol("q"))
_COUNTING = ("factorial", "binomial", "sum", "product")


def is_modulus(atom: Atom) -> bool:
    """Is it the "(mod n)" or the "mod" that closes a congruence?"""
    return (atom.items[0] if atom.kind == GROUP and atom.items else atom).text == r"\bmod"


def as_remainders(
    sides: list[list[Atom]], signs: list[Atom]
) -> tuple[list[list[Atom]], list[Atom]]:
    """The sides and signs of a chain, with each side reduced if the chain is a congruence."""
    if signs and signs[-1].text in _CONGRUENT_SIGNS:
        sides = [*sides[:-1], _with_plain_modulus(sides[-1], signs[-1])]
    if not signs or len(sides[-1]) < 2 or not any(map(is_modulus, sides[-1])):
        return sides, signs
    bare, moduli = zip(*map(_parted, sides), strict=True)
    is_one_modulus = len({source(modulus) for modulus in moduli if modulus}) == 1
    if not (is_one_modulus and all(sign.text in _SIGNS for sign in signs) and bare[-1]):
        return sides, signs
    if not _is_congruence(sides, signs):
        return sides, signs
    reduced = [
        [Atom(STACKED, CONGRUENT, *span_of(side), row).but(under=moduli[-1])] if row else []
        for side, row in zip(sides, bare, strict=True)
    ]
    return reduced, [sign.but(text=_SIGNS[sign.text]) for sign in signs]


def _with_plain_modulus(side: list[Atom], sign: Atom) -> list[Atom]:
    r"""The last side of a \equiv_n b or of a \equiv b \ (5), with "(mod n)" after it."""
    last = side[-1] if side else sign
    if len(sign.sub) == 1 and (sign.sub[0].kind == NUMBER or sign.sub[0].text in tuple("mnpq")):
        modulus = sign.sub
    elif last.text == "(" and last.gap > _THIN and [a.kind for a in last.items] == [NUMBER]:
        side, modulus = side[:-1], last.items
    else:
        return side
    mod = Atom(SIGN, r"\bmod", last.end, last.end)
    return [*side, Atom(GROUP, "(", last.end, last.end, [mod, *modulus], ")")]


def _parted(side: list[Atom]) -> tuple[Row, Row]:
    """A side without the modulus that closes it, and that modulus."""
    if side and side[-1].kind == GROUP and is_modulus(side[-1]):
        return side[:-1], side[-1].items[1:]
    pieces, _ = cut(side, (r"\bmod",))
    return (pieces[0], pieces[1]) if len(pieces) == 2 else (side, ())


def _is_congruence(sides: list[list[Atom]], signs: list[Atom]) -> bool:
    r"""After a plain equals sign, the mod of 17 \bmod 5 or of x = a \mod n is an operation."""
    mod = next(filter(is_modulus, sides[-1]))
    if mod.kind == GROUP or any(sign.text not in ("=", r"\ne") for sign in signs):
        return True
    if any(is_modulus(atom) for side in sides[:-1] for atom in side):
        return False
    dividend, modulus = _parted(sides[-1])
    if [atom.kind for atom in (*dividend, *modulus)] == [NUMBER, NUMBER]:
        digits = [row[0].text.zfill(20) for row in (dividend, modulus) if not row[0].scripted]
        if len(digits) == 2 and digits[0] < digits[1]:
            return True  # there is nothing left to reduce
    is_defined = len(sides[0]) == 1 and sides[0][0].kind != NUMBER and not sides[0][0].sup
    return bool(mod.note) and not is_defined


def residue(reader: Reader, atom: Atom) -> Term:
    """The remainder of one side. It is formal where whole-number arithmetic would not give it."""
    side, modulus = reader.whole(atom.items, atom), reader.whole(atom.under, atom)
    look = Look((atom.start, atom.end), "", CONGRUENT)
    if _has_inverse(side) or _needs_a_prime(side, modulus):
        return formal("infix", r"\bmod", (side, modulus), look)
    return Apply("mod", (side, modulus), look)


def _has_inverse(side: Term) -> bool:
    powers = (node.args[1] for node in side.walk() if is_op(node, "pow"))
    return has(("div", "sqrt"), side) or any(is_op(power, "neg") for power in powers)


def _needs_a_prime(side: Term, modulus: Term) -> bool:
    """A modulus called p is prime, which matters once it is a power or is counted up to."""
    powers = [node.args[1] for node in side.walk() if is_op(node, "pow")]
    counted = [side] if has(_COUNTING, side) else powers
    return any(occurs(p, modulus) and p in walk(*counted) for p in _PRIMES)
