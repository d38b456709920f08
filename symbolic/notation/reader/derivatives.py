"""Derivatives, and the letter d that marks their variable."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from symbolic.notation import context as habits
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    SIGN,
    STACKED,
    WORD,
    Atom,
    Row,
    joined,
    mentions,
    unreadable,
)
from symbolic.notation.lettering import nabla_of
from symbolic.notation.reader import scripts
from symbolic.notation.reader.state import place_of_base
from symbolic.notation.vocabulary import SLOPE_MARKS, TRANSPOSES
from symbolic.terms import (
    ONE,
    TWO,
    Apply,
    Bind,
    Call,
    Look,
    Number,
    Symbol,
    Term,
    UnreadableError,
    free_symbols,
    fresh,
    is_name,
    is_op,
    occurs,
    op_of,
)

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_COORDINATES = tuple(map(Symbol, "xyz"))


def slope_at(function: Callable[[Term], Term], point: Term, order: Term, look: Look) -> Term:
    """A derivative of `function` at `point`, as in f'(0)."""
    look = look._replace(spelling="'")
    if isinstance(point, Symbol) and not occurs(point, function(ONE)) and not occurs(point, order):
        return Apply("derivative", (function(point), point, order), look)
    variable = fresh([function(point), order], "tuvsw")
    slope = Apply("derivative", (function(variable), variable, order), look)
    return Bind("at", variable, slope, (point,), look)


def leibniz(reader: Reader, fraction: Atom) -> Term | None:
    r"""The derivative that a fraction spells, if it is one: \frac{d^2 y}{dx^2}, \frac{d}{dx} y."""
    top, under = fraction.items, fraction.under
    if not top or top[0].text not in SLOPE_MARKS or top[0].sub or not under:
        return None
    if under[0].text == "{" and len(under) == 1 and under[0].items:  # {dz}^2
        under = [*under[0].items[:-1], under[0].items[-1].but(sup=under[0].sup)]
    marks = [place for place, atom in enumerate(under) if atom.text in SLOPE_MARKS]
    pieces = [under[a + 1 : b] for a, b in zip(marks, [*marks[1:], len(under)], strict=False)]
    if not marks or marks[0] or not all(pieces) or any(a.kind == SIGN for a in under):
        return None
    if top[0].text == "d" and any(mentions(piece[0].items, "d") for piece in pieces):
        return None  # d(d + 1) is a product
    if top[0].text == r"\delta" and reader.knows("factors", r"\delta"):
        return None
    first = reader.at - 1
    total = reader.whole(top[0].sup) if top[0].sup else ONE
    steps = [
        _step(reader, under[m], p, total, len(pieces)) for m, p in zip(marks, pieces, strict=True)
    ]
    orders = [order.value for _, order in steps if isinstance(order, Number)]
    if total != (Number(sum(orders)) if len(orders) == len(steps) else steps[0][1]):
        raise unreadable("the orders above and below this derivative differ", fraction)
    if len(steps) == 2 and any(piece[-1].sup for piece in pieces) and steps[0] == steps[1]:
        steps = [(steps[0][0], total)]  # a Hessian, by x and its transpose
    if len(top) > 1:
        term = _varying(reader, lambda: reader.whole(top[1:]))
    elif fraction.scripted:
        raise unreadable("a power of this operator is not read", fraction)
    else:
        term = _varying(reader, lambda: _operand(reader))
    spelling = top[0].text + (" above" if len(top) > 1 else "")
    for variable, order in reversed(steps):
        term = _derivative(term, variable, order, reader.look(first, spelling))
    after = reader.next
    if len(top) == 2 and after.text == "(" and len(after.items) == 1 and not after.gap:
        body, order = term.args[0], steps[0][1]
        if len(steps) > 1 or not is_name(body) or fraction.scripted or after.scripted:
            message = "this derivative may be taken at, or multiplied by, the bracket"
            raise unreadable(message, after)
        point = reader.whole(reader.take().items)
        return slope_at(lambda x: Call(body, (x,)), point, order, reader.look(first))
    return scripts.scripted(reader, term, fraction)


def _derivative(body: Term, variable: Term, order: Term, look: Look) -> Term:
    """By \\sigma^2, the derivative is that by \\sigma over 2\\sigma."""
    match variable:
        case Apply("pow", (base, Number(2))) if is_name(base) and order == ONE:
            slope = Apply("derivative", (body, base, ONE), look)
            return Apply("div", (slope, 2 * base), look._replace(spelling=""))
        case Apply("pow", (base, Number(2))) if order == Number(2):
            return _derivative(_derivative(body, variable, ONE, look), variable, ONE, look)
    if not (is_name(variable) or isinstance(variable, Call) or op_of(variable) == "density"):
        raise UnreadableError("a derivative by an expression is not read", variable.look.span)
    return Apply("derivative", (body, variable, order), look)


def _step(reader: Reader, mark: Atom, piece: Row, total: Term, count: int) -> tuple[Term, Term]:
    """One variable below the line, and its order."""
    last = piece[-1]
    order: Term = reader.whole(mark.sup) if mark.sup else ONE
    if last.sup and last.sup[0].text in TRANSPOSES and count > 1:
        return reader.whole([*piece[:-1], last.but(sup=())]), order
    if last.sup and total != ONE and not (last.kind == NAME and scripts.is_label(reader, last)):
        order, piece = reader.whole(last.sup), [*piece[:-1], last.but(sup=())]
    if len(piece) == 1 and piece[0].kind == NAME and piece[0].text in ("e", r"\pi"):
        reader.learnt.add(("letters", piece[0].text))
    return reader.whole(piece), order


def _varying(reader: Reader, read: Callable[[], Term]) -> Term:
    """The y of dy/dx stands alone, and yet may be a function."""
    before = set(reader.learnt)
    term = read()
    if is_name(term):
        reader.learnt -= {("factors", scripts.text_of(term))} - before
    return term


def _operand(reader: Reader) -> Term:
    """A derivative acts on the product that follows; after a bracket, a dot or a space ends it."""
    bracketed = reader.next.kind == GROUP
    is_form = any(mark.text in TRANSPOSES for mark in reader.next.sup)

    def stops() -> bool:
        atom = reader.next
        if atom.kind == SIGN and atom.text not in (r"\cdot", r"\times"):
            return atom.text == "|"
        if is_form and not _is_operator(atom):
            return False  # nobody differentiates just the x^T of x^T A x
        apart = (bracketed and atom.kind == SIGN) or _is_operator(atom)
        return apart != reader.has_habit(habits.SHORT_OPERAND)

    return reader.signed(stops)


def _is_operator(atom: Atom) -> bool:
    is_fraction = atom.kind == STACKED and len(atom.items) > 0 and atom.items[0].text in SLOPE_MARKS
    return is_fraction or atom.text in (r"\nabla", r"\partial")


def gradient(reader: Reader, word: Atom) -> Term:
    r"""\partial_x f, \nabla_x f, \nabla^2 f(x)."""
    first = reader.at - 1
    if word.text == r"\partial" and not word.sub:
        return slashed(reader, word) or _refuse(word)
    order = reader.whole(word.sup) if word.sup else ONE
    letters = all(atom.kind == NAME for atom in word.sub)
    pieces = [[atom] for atom in word.sub] if letters else [word.sub] if word.sub else []
    variables = [reader.whole(piece) for piece in pieces]
    if len(variables) == 2 and variables[0] == variables[1]:
        variables, order = variables[:1], Number(2)
    elif len(variables) > 1:
        if word.text == r"\nabla" or order not in (ONE, Number(len(variables))):
            _refuse(word)
        order = ONE
    if not variables:
        return _by_its_arguments(reader, word, order)
    term = _varying(reader, lambda: _operand(reader))
    for variable in reversed(variables):
        term = _derivative(term, variable, order, reader.look(first, word.text))
    return term


def _by_its_arguments(reader: Reader, word: Atom, order: Term) -> Term:
    r"""\nabla f(x) and \nabla f(1, 2). With no arguments, \nabla f is one name, as f' is."""
    first = reader.at - 1
    if reader.next.kind != NAME or order not in (ONE, TWO):
        _refuse(word)
    if reader.row[reader.at + 1].text != "(":
        name, sup = scripts.name_of(reader, reader.take())
        if reader.next.kind in (NAME, GROUP):
            _refuse(word)
        term: Term = Symbol(nabla_of(scripts.text_of(name), order == TWO), reader.look(first))
        term = Apply("index", (term, *name.args[1:]), term.look) if name.args else term
        return scripts.raised(reader, term, sup, reader.look(first))
    call, look = _varying(reader, reader.factor), reader.look(first, word.text)
    if is_op(call, "transpose"):  # it is the gradient that is transposed
        return call.rebuilt((_gradient(call.args[0], word, order, look),))
    return _gradient(call, word, order, look)


def _gradient(call: Term, word: Atom, order: Term, look: Look) -> Term:
    if not isinstance(call, Call):
        _refuse(word)
    head, point = call.head, call.arguments
    # In \nabla L(w, x) the x may be data, so only coordinates and numbers are taken to vary.
    is_point = point == _COORDINATES[: len(point)] or not free_symbols(*point)
    if len(point) > 1 and not (is_point and order == ONE):
        _refuse(word)

    def along(place: int, x: Term) -> Term:
        return Call(head, (*point[:place], x, *point[place + 1 :]))

    slopes = [slope_at(partial(along, k), x, order, look) for k, x in enumerate(point)]
    return Apply("tuple", tuple(slopes), look) if slopes[1:] else slopes[0].looking(look)


def held(reader: Reader, slope: Term, group: Atom) -> Term | None:
    r"""(\partial F/\partial V)_{T,N}, if that is what a bracket and its subscript spell."""
    letters = [atom for atom in group.sub if atom.text != ","]
    is_partial = any(node.look.spelling.startswith(r"\partial") for node in slope.walk())
    if not (is_partial and letters) or any(a.kind != NAME or a.text in "ijkl" for a in letters):
        return None
    fixed, look = [scripts.name_of(reader, atom)[0] for atom in letters], Look(place_of_base(group))

    def holding(node: Term) -> Term:
        is_slope = is_op(node, "derivative")
        return Apply("held", (node, *fixed), look) if is_slope else node.map(holding)

    term = holding(slope)
    return scripts.raised(reader, term, group.sup, look)


def _refuse(word: Atom) -> NoReturn:
    raise unreadable("this derivative does not say what varies", word)


def slashed(reader: Reader, mark: Atom) -> Term | None:
    r"""dy/dx and \partial f / \partial x, from their first mark, which has been taken."""
    row, start = reader.row, reader.at - 1
    for slash in range(start + 1, min(start + 5, len(row) - 3)):
        if row[slash].kind == SIGN:
            is_over_mark = row[slash].text == "/" and row[slash + 1].text == mark.text
            if not is_over_mark or row[slash + 2].kind != NAME:
                return None
            fraction = Atom(STACKED, r"\frac", mark.start, row[slash + 2].end, row[start:slash])
            fraction.under = row[slash + 1 : slash + 3]
            reader.at = slash + 3
            term = leibniz(reader, fraction)
            reader.at = reader.at if term else start + 1
            return term and term.looking(reader.look(start, term.look.spelling))
    return None


def increment(reader: Reader, mark: Atom) -> Term | None:
    r"""Outside an integral, \Delta x and a differential dx are each one name."""
    first, after = reader.at - 1, reader.next
    if mark.text != r"\Delta" and (slope := slashed(reader, mark)):
        return slope
    if mark.scripted or after.gap or after.kind not in (NAME, GROUP, WORD):
        return None
    if mark.text == "d":
        reader.learnt.add(("differential", "d"))
        if not reader.knows("habits", habits.DIFFERENTIALS):
            return None
    elif mark.text == r"\Delta" and (after.kind != NAME or reader.knows("factors", mark.text)):
        return None
    bracket = reader.row[reader.at + 1]
    if after.kind != NAME or (bracket.text == "(" and len(bracket.items) == 1):
        raise unreadable("the differential of an expression is not read", mark, after)
    name = joined([r"\mathrm{d}" if mark.text == "d" else mark.text, after.text])
    term, sup = scripts.name_of(reader, reader.take().but(text=name, start=mark.start))
    return scripts.raised(reader, term, sup, reader.look(first))
