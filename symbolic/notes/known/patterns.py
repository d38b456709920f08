"""A row of the table as a normal form with blanks for its letters."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from symbolic.notation import Context, parse
from symbolic.notes.known.normalising import RELATIONS, form_of, related
from symbolic.notes.known.products import TOTALS, Atom, Product
from symbolic.terms import Apply, Term

_CONTEXT = Context(functions=frozenset(["d"]))
_RARE = (
    "gamma",
    "pi",
    "binomial",
    "factorial",
    "beta",
    "limit",
    "plus_minus",
    "kl",
    "trace",
    "entropy",
    "information",
    "inner",
)
_COMMON = ("add", "call", "given", "bar", "tuple")


class Pattern(NamedTuple):
    term: Term
    form: Product
    parts: Mapping[str, Term]  # what each blank stands for in `term`


@cache
def pattern_of(text: str) -> Pattern:
    """A p(x) or x_i whose letter has no other use in the row is one blank, so anything fits it."""
    term = parse(text, _CONTEXT)
    if isinstance(term, Apply) and term.op in RELATIONS:
        form = related(form_of(term.args[0]), term.op, form_of(term.args[1]))
    else:
        form = form_of(term)
    atoms = list(_atoms(form))
    uses = Counter(atom.key for atom in atoms)
    chances = {atom.key for atom in atoms if atom.op == "chance"}
    parts: dict[str, Term] = {}

    def is_one_blank(atom: Atom) -> bool:
        if atom.op == "call":
            return uses[atom.args[0].key] == uses[atom.key] and all(map(_is_letter, atom.args))
        if atom.op == "chance":
            return len(chances) == 1 and len(atom.args) == 1 and _is_letter(atom.args[0])
        return atom.op == "name"

    def opened(product: Product) -> Product:
        factors = {}
        for atom, exponent in product.factors.items():
            if is_one_blank(atom):
                letter = atom.args[0].key if atom.op == "call" else "p" if atom.args else atom.key
                factors[Atom("blank", label=f"?{letter}")] = exponent
                parts.update({f"?{letter}": atom.source} if atom.source else {})
            else:
                factors[Atom(atom.op, tuple(map(opened, atom.args)))] = exponent
        return Product(product.coefficient, factors)

    return Pattern(term, opened(form), parts)


def _is_letter(form: Product) -> bool:
    return form.atom is not None and form.atom.op == "name"


def _atoms(form: Product) -> Iterator[Atom]:
    return (atom for part in form.walk() for atom in part.factors)


def weight(form: Product) -> float:
    """How unlikely a formula is to have this form by accident, in the units of a slip's cost."""
    total, seen = 0.0, set()
    waiting = [form]
    for part in waiting:
        total += (abs(part.coefficient) != 1) * 1.5 + (part.coefficient < 0) * 0.5
        total += 0.75 * (not part.factors)
        for atom, exponent in part.factors.items():
            total += (abs(exponent) != 1) + (exponent < 0) * 0.5
            if atom.op == "blank":
                total += 1.25 if atom.key in seen else 0.25
                seen.add(atom.key)
            else:
                total += 2.5 if atom.op in _RARE else 0.75 if atom.op in _COMMON else 1.5
            total += {"log": 1, "exp": 0.75}.get(atom.op, 0)
            is_open = atom.op in (*TOTALS, "product", "derivative")
            waiting += atom.args[:1] + atom.args[3:] if is_open else atom.args
    return total
