"""What a letter stands for: a variable, a constant, a function, or a factor before a bracket."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    FAULT,
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    TABLE,
    WORD,
    Atom,
    Row,
    cut,
    has_sign,
    mentions,
    source,
)
from symbolic.notation.context import CONSTANT_PI, PRIMED_NAMES, SIGNED_PARTS
from symbolic.notation.reader import (
    calls,
    chance,
    derivatives,
    descriptions,
    operators,
    scripts,
    sets,
    subscripts,
)
from symbolic.notation.reader.state import END, formal, place_of_base
from symbolic.notation.vocabulary import COMPLEX_PARTS, DIFFERENTIALS, GIVEN, LETTERS
from symbolic.terms import Apply, Call, Look, Number, Symbol, Term
from symbolic.terms.operations import LANDAU
from symbolic.terms.spelling import is_bold, is_capital

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_CONSTANTS = {"e": "e", r"\mathrm{e}": "e", r"\pi": "pi"}
_CONSTANTS |= {rf"\mathrm{{{word}}}": "constant" for word in ("const", "Const", "constant", "cst")}
_CONSTANTS[r"\text{const.}"] = "constant"
_EIGENVALUES = {r"\mathrm{max}": "largest_eigenvalue", r"\mathrm{min}": "smallest_eigenvalue"}
_IDENTITIES = frozenset({"I", r"\mathbf{I}", r"\mathrm{I}", r"\mathbb{I}", r"\mathrm{Id}"})
_SPECIAL_FUNCTIONS = {
    (r"\Gamma", 1): "gamma",
    (r"\psi", 1): "digamma",
    (r"\zeta", 1): "zeta",
    (r"\mathrm{B}", 2): "beta",
    ("B", 2): "beta",
    ("O", 1): "big_o",
    (r"\mathcal{O}", 1): "big_o",
    ("o", 1): "little_o",
    (r"\mathrm{O}", 1): "big_o",
    (r"\mathrm{o}", 1): "little_o",
    (r"\mathcal{o}", 1): "little_o",
}
_TRANSFORMS = frozenset(rf"\{font}{{{x}}}" for font in ("mathcal", "mathscr") for x in "FHLMZ")
_IN_PROBABILITY = ("p", "P", r"\mathbb{P}", r"\mathrm{p}", r"\mathrm{P}")  # under an o or O
_MEANINGFUL = frozenset(
    {*_CONSTANTS, *_IDENTITIES, *sets.NUMBER_SETS, *DIFFERENTIALS}
    | {name for name, _ in _SPECIAL_FUNCTIONS}
    | {"C", r"\delta", r"\Delta", r"\lambda", r"\mathbf{0}", r"\mathbf{1}", r"\mathbb{1}"}
)
PLAIN_LETTERS = LETTERS - _MEANINGFUL


def plain(reader: Reader, atom: Atom) -> Term:
    """One of `PLAIN_LETTERS`, with no script and no bracket after it."""
    if atom.text not in reader.bound:
        reader.learnt.add(("factors", atom.text))
    return Symbol(atom.text, Look((atom.start, atom.end)))


def named(reader: Reader, atom: Atom) -> Term:
    """The factor that starts with the name `atom`, which has been taken."""
    first, text, bracket = reader.at - 1, atom.text, reader.row[reader.at]
    if text in PLAIN_LETTERS and bracket.kind in (SIGN, NAME) and not atom.scripted:
        return plain(reader, atom)
    may_act = bracket.kind == GROUP or chance.is_operator(atom, bracket)
    if may_act and (term := chance.headed(reader, atom)):
        return term
    if text in _MEANINGFUL and not reader.is_ordinary(text) and (term := _usual(reader, atom)):
        return term
    if (
        text in COMPLEX_PARTS.values()
        and bracket.kind in (NAME, NUMBER, WORD)
        and not atom.scripted
    ):
        return Call(Symbol(text), (operators.argument(reader),), reader.look(first))
    if atom.note and reader.in_event and has_sign(atom.items, (r"\cup", r"\cap")):
        return Apply("complement", (reader.whole(atom.items),), reader.look(first))
    if atom.note and any(mentions(atom.items, name) for name in reader.bound):
        inside = descriptions.described(reader, atom.items)
        term = formal("accent", text.partition("{")[0], (inside,), Look(place_of_base(atom)))
        return scripts.scripted(reader, term, atom)
    if bracket.text == r"\{" and text in _TRANSFORMS:
        return _formally_applied(reader, atom)
    if atom.primes == 1 and _is_transposed(reader, atom):
        matrix, _ = scripts.name_of(reader, atom.but(sup=(), primes=0))
        term = Apply("transpose", (matrix,), reader.look(first, "'"))
        return scripts.raised(reader, term, atom.sup, reader.look(first))
    if bracket.kind == GROUP and bracket.text in "([" and (term := calls.called(reader, atom)):
        return term
    if len(atom.sup) == 1 and atom.sup[0].text in ("+", "-") and reader.has_habit(SIGNED_PARTS):
        whole = scripts.name_of(reader, atom.but(sup=()))[0]
        signed = whole if atom.sup[0].text == "+" else -whole
        return Apply("max", (signed, Number(0)), reader.look(first))
    sup: Row = ()
    if atom.sub or atom.sup or atom.primes:
        term, sup = scripts.name_of(reader, atom)
        name = scripts.text_of(term)
    else:
        term, name = Symbol(text, Look((atom.start, atom.end))), text
    may_be_applied = bracket.text == "(" or bracket.kind == FAULT  # as an unclosed bracket is
    if not may_be_applied and name not in reader.bound:
        reader.learnt.add(("factors", name))
    if is_bold(name):
        reader.learnt.add(("matrices", name))
    return scripts.raised(reader, term, sup, reader.look(first)) if sup else term


def _formally_applied(reader: Reader, head: Atom) -> Term:
    first, bracket = reader.at - 1, reader.take()
    inside = descriptions.described(reader, bracket.items)
    term = formal("prefix", source([head]), (inside,), reader.look(first))
    return scripts.scripted(reader, term, bracket)


def _is_transposed(reader: Reader, atom: Atom) -> bool:
    """X'X holds a transpose; the x' of k(x, x') is another vector."""
    after = reader.next
    is_bare = not (after.primes or after.sup)
    before_itself = after.text == atom.text and is_capital(atom.text) and is_bare
    if before_itself:
        reader.learnt.add(("matrices", atom.text))
    if not reader.is_matrix(atom.text) or reader.knows("letters", atom.text + "'"):
        return False
    fits = is_capital(atom.text) or reader.starts_operand()
    return fits and (before_itself or not reader.has_habit(PRIMED_NAMES))


def _usual(reader: Reader, atom: Atom) -> Term | None:
    """The usual meaning of a letter, if this use fits it."""
    first, text, after = reader.at - 1, atom.text, reader.next
    look = Look(place_of_base(atom), "", text)
    if text in sets.NUMBER_SETS:
        return sets.number_set(reader, atom)
    if text in DIFFERENTIALS or text == r"\Delta":
        return derivatives.increment(reader, atom)
    if text in _IDENTITIES or text.endswith("{1}"):
        if operators.is_indicator(reader, atom):
            return operators.indicator(reader, atom)
        term = _unit(reader, atom, look)
    elif text in _CONSTANTS:
        term = Apply(_CONSTANTS[text], (), look) if _is_constant(reader, atom) else None
    elif text == r"\mathbf{0}":
        term = Number(0, look)
    elif text == "C":
        if source(atom.sub) != "n" or source(atom.sup) not in ("k", "r", "m"):
            return None
        sizes = reader.whole(atom.sub), reader.whole(atom.sup)
        return Apply("binomial", sizes, reader.look(first))
    elif text == r"\delta":
        term = _kronecker_delta(reader, atom, look)
    else:
        is_applied = after.text == "(" or (after.kind == TABLE and text == r"\lambda")
        return _special_function(reader, atom, after) if is_applied else None
    return term and scripts.raised(reader, term, atom.sup, reader.look(first))


def _is_constant(reader: Reader, atom: Atom) -> bool:
    r"""\pi_k, \pi^*, \pi(x) and a lone \pi(0) are the author's own, as is any \pi(0) by \pi(x)."""
    if atom.sub or atom.primes or (atom.sup and scripts.is_label(reader, atom)):
        return False
    after = reader.next
    inside = after.items if after.text == "(" and not (atom.sup or after.sup or after.gap) else ()
    kinds = [a.kind for a in inside]
    stands_alone = reader.at == 1 and reader.row[2].kind == SIGN if inside else False
    is_whole = kinds == [NUMBER] and inside[0].text.isdigit() and not inside[0].sup
    if is_whole and (stands_alone or reader.knows("applied", atom.text)):
        return reader.has_habit(CONSTANT_PI)
    return not (has_sign(inside, calls.SEPARATORS) or kinds == [NAME])


def _kronecker_delta(reader: Reader, atom: Atom, look: Look) -> Term | None:
    if not atom.sub or atom.primes:
        return None
    if len(atom.sub) in (2, 3) and all(a.text in tuple("abcdijklmnpqrstuv,") for a in atom.sub):
        subscripts.count_with(reader, [atom])
    label, indices = subscripts.subscript(reader, atom.sub)
    is_delta = len(indices) == 2 and not label
    return Apply("indicator", (Apply("=", indices),), look) if is_delta else None


def _unit(reader: Reader, atom: Atom, look: Look) -> Term | None:
    """The identity matrix or the vector of ones. A plain I is the identity only among matrices."""
    if reader.next.text in ("(", "[") and has_sign(reader.next.items, (";", *GIVEN)):
        return None
    if atom.text == "I":
        if reader.next.text == "(" and calls.is_plain(reader.next.items):
            return None
        if not atom.scripted and _is_shifted_matrix(reader):
            reader.learnt.add(("matrices", "I"))
        if not reader.knows("matrices"):
            return None
        reader.guesses["letters", "I"] = False
    is_entry = has_sign(atom.sub, ",") or [a.kind for a in atom.sub] == [NAME, NAME]
    sizes = {reader.whole(size) for size in cut(atom.sub, (r"\times",))[0] if size and not is_entry}
    if atom.primes or is_entry or len(sizes) > 1:
        return None
    return Apply("identity" if atom.text in _IDENTITIES else "ones", tuple(sizes), look)


def _is_shifted_matrix(reader: Reader) -> bool:
    r"""Is the row, which stands in brackets, just I - H or A - \lambda I?"""
    letters = [atom for atom in reader.row[:5] if atom.kind == NAME]
    capitals = [atom.text for atom in letters if is_capital(atom.text)]
    is_short = len(reader.row) <= len(letters) + 2 <= 5 and has_sign(reader.row, ("+", "-"))
    return is_short and reader.depth > 1 and len(set(capitals)) == len(capitals) == 2


def _special_function(reader: Reader, atom: Atom, bracket: Atom) -> Term | None:
    pieces, _ = cut(bracket.items, (",",))
    if atom.text == r"\lambda" and (op := _EIGENVALUES.get(source(atom.sub))):
        return operators.function(reader, atom.but(sub=()), op)
    op = _SPECIAL_FUNCTIONS.get((atom.text, len(pieces)))
    if op in LANDAU and source(atom.sub) in _IN_PROBABILITY:
        return _formally_applied(reader, atom)
    if op is None or atom.sub or has_sign(bracket.items, calls.SEPARATORS - {","}):
        return None
    if len(pieces) == 1 and reader.knows("factors", atom.text) and not _is_remainder(reader, op):
        return None
    if atom.text in (r"\psi", r"\zeta", "B"):
        reader.guesses["letters", atom.text] = False
    return operators.function(reader, atom, op)


def _is_remainder(reader: Reader, op: str) -> bool:
    """Does the o(..) close a sum, where it is a remainder whatever else the letter is used for?"""
    is_last = reader.row[reader.at + 1] is END
    return op in LANDAU and is_last and reader.at > 1 and reader.row[reader.at - 2].text == "+"
