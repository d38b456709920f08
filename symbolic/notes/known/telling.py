"""A result of the table, in the author's letters."""

from collections.abc import Mapping
from fractions import Fraction

from symbolic.notation import latex
from symbolic.notes.known.evidence import Misquote
from symbolic.notes.known.patterns import pattern_of
from symbolic.notes.known.products import Atom, Product
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Call,
    Number,
    Symbol,
    Term,
    add,
    exp,
    is_op,
    mul,
    number,
    sqrt,
)


def reason(misquote: Misquote) -> str:
    verb = "reads" if misquote.row.kind in ("holds", "states") else "is"
    quoted = in_letters(misquote.row.text, misquote.fit.values, misquote.place.form)
    return f"{misquote.row.title} {verb} {quoted}"


def in_letters(text: str, values: Mapping[str, Product], form: Product | None = None) -> str:
    """A row with these values for its blanks. Its sums run over the indices of `form`."""
    pattern = pattern_of(text)
    parts = {
        pattern.parts[blank]: value for blank, value in values.items() if blank in pattern.parts
    }
    own = [node.variable for node in pattern.term.walk() if isinstance(node, Bind)]
    atoms = (atom for part in (form.walk() if form else ()) for atom in part.factors)
    theirs = (atom.args[1] for atom in atoms if isinstance(atom.source, Bind) and atom.args[1:])
    parts = dict(zip(own, theirs, strict=False)) | parts

    def put(term: Term) -> Term:
        match term:
            case Apply("pow", (base, Number(exponent))) if base in parts:
                return written(parts[base] ** float(exponent))
            case Call(head, (argument,)) | Apply("index", (head, argument)) if head in parts:
                curried = parts[head].atom
                if curried and curried.op == "curried" and curried.source:
                    return _uncurried(
                        curried.source, int(curried.args[0].coefficient), put(argument)
                    )
            case Symbol(name) if name.startswith(r"\bar{") and Symbol(name[5:-1]) in parts:
                return Symbol(rf"\bar{{{latex(put(Symbol(name[5:-1])))}}}")
        return written(parts[term]) if term in parts else term.map(put)

    return latex(put(pattern.term))


def _uncurried(entry: Term, place: int, argument: Term) -> Term:
    """An entry such as u_{i,j}^n with another index at that place."""
    if is_op(entry, "pow"):
        base, exponent = entry.args
        return (
            base**argument
            if place == len(base.args)
            else _uncurried(base, place, argument) ** exponent
        )
    return entry.rebuilt([argument if n == place else arg for n, arg in enumerate(entry.args)])


def written(form: Product) -> Term:
    """A term for a form whose atoms are the author's."""
    size = abs(form.coefficient)
    fraction, square = (Fraction(x).limit_denominator(1000) for x in (size, size**2))
    above: list[Term] = [number(fraction.numerator)]
    below: list[Term] = [number(fraction.denominator)]
    if abs(fraction - size) > 1e-9:
        above, below = [sqrt(number(square))], []
    for atom, exponent in form.factors.items():
        base, order = _written(atom), Fraction(abs(exponent)).limit_denominator(12)
        raised = base if order == 1 else sqrt(base) if 2 * order == 1 else base**order
        (above if exponent > 0 else below).append(raised)
    term = mul(*above) if mul(*below) == ONE else mul(*above) / mul(*below)
    return -term if form.coefficient < 0 else term


def _written(atom: Atom) -> Term:
    args = [written(arg) for arg in atom.args]
    match atom.op:
        case "name":
            return Symbol(atom.key)
        case "add":
            return add(*sorted(args, key=lambda term: getattr(term, "op", "") == "neg"))
        case "exp":
            return exp(*args)
        case "pow":
            return args[0] ** args[1]
    return atom.source or Apply(atom.op, tuple(args))
