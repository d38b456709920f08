"""Derivatives, and the letter d that marks their variable."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NoReturn

from symbolic.notation import context as habits
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    SIGN,
    STACKED,
    TEXT,
    WORD,
    Atom,
    Row,
    has_sign,
    joined,
    mentions,
    source,
    unreadable,
)
from symbolic.notation.lettering import nabla_of
from symbolic.notation.reader import operators, scripts
from symbolic.notation.reader.state import formal, place_of_base
from symbolic.notation.vocabulary import DERIVATIVE_MARKS, TRANSPOSES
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
    add,
    free_symbols,
    fresh,
    is_name,
    is_op,
    occurs,
    op_of,
    rational,
)
from symbolic.terms.formal import BLANK

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_COORDINATES = tuple(map(Symbol, "xyz"))


def derivative_at(function: Callable[[Term], Term], point: Term, order: Term, look: Look) -> Term:
    """A derivative of `function` at `point`, as in f'(0)."""
    look = look._replace(spelling="'")
    if isinstance(point, Symbol) and not occurs(point, function(ONE)) and not occurs(point, order):
        return Apply("derivative", (function(point), point, order), look)
    variable = fresh([function(point), order], "tuvsw")
    derivative = Apply("derivative", (function(variable), variable, order), look)
    return Bind("at", variable, derivative, (point,), look)


def leibniz(reader: Reader, fraction: Atom) -> Term | None:
    r"""The derivative that a fraction spells, if it is one: \frac{d^2 y}{dx^2}, \frac{d}{dx} y."""
    top = fraction.items
    if not top or top[0].text not in DERIVATIVE_MARKS or top[0].sub:
        return None
    first, differentials = reader.at - 1, _differentials(reader, top[0], fraction.under)
    if not differentials:
        if top[0].text == r"\partial" and not has_sign(top, "/"):
            raise unreadable("this derivative does not say what varies", top[0])
        return None
    steps = _steps(reader, fraction, differentials)
    term = _differentiated(reader, fraction)
    spelling = top[0].text + (" above" if len(top) > 1 else "")
    for variable, order in reversed(steps):
        term = _derivative(term, variable, order, reader.look(first, spelling))
    after = reader.next
    if len(top) == 2 and after.text == "(" and len(after.items) == 1 and not after.gap:
        return _at_bracket(reader, term, fraction)
    return scripts.scripted(reader, term, fraction)


def _differentials(reader: Reader, mark: Atom, under: Row) -> list[tuple[Atom, Row]]:
    """Each d below the line with what follows it; none if the fraction is an ordinary one."""
    if len(under) == 1 and under[0].text in ("{", "(") and under[0].items:  # {dz}^2
        *rest, last = under[0].items
        under = [*rest, last.but(sup=under[0].sup or last.sup)]
    places = [place for place, atom in enumerate(under) if atom.text in DERIVATIVE_MARKS]
    pieces = [under[a + 1 : b] for a, b in pairwise([*places, len(under)])]
    if not places or places[0] or not all(pieces):
        return []
    if any(atom.kind == SIGN and atom.text != r"\dots" for atom in under):
        return []
    if mark.text == "d" and any(mentions(piece[0].items, "d") for piece in pieces):
        return []  # d(d + 1) is a product
    if mark.text == r"\delta" and reader.knows("factors", r"\delta"):
        return []
    return [(under[place], piece) for place, piece in zip(places, pieces, strict=True)]


def _steps(
    reader: Reader, fraction: Atom, differentials: list[tuple[Atom, Row]]
) -> list[tuple[Term, Term]]:
    """Each variable with its order. The orders must add up to the one above the line."""
    mark = fraction.items[0]
    total = reader.whole(mark.sup) if mark.sup else ONE
    steps = [_step(reader, d, piece, total, len(differentials)) for d, piece in differentials]
    orders = [order for _, order in steps]
    if has_sign(fraction.under, (r"\dots",)) or not isinstance(total, Number):
        return steps if steps[1:] or total == orders[0] else _refuse_orders(fraction)
    if rational(add(*orders)) != total.value:
        _refuse_orders(fraction)
    is_marked = any(piece[-1].sup for _, piece in differentials)
    if len(steps) == 2 and is_marked and steps[0] == steps[1]:
        return [(steps[0][0], total)]  # a Hessian, by x and its transpose
    return steps


def _refuse_orders(fraction: Atom) -> NoReturn:
    raise unreadable("the orders above and below this derivative differ", fraction)


def _differentiated(reader: Reader, fraction: Atom) -> Term:
    """What stands after the d above the line, or else after the fraction."""
    if len(fraction.items) > 1:
        return _varying(reader, lambda: reader.whole(fraction.items[1:]))
    return BLANK if fraction.scripted else _varying(reader, lambda: _operand(reader))


def _at_bracket(reader: Reader, derivative: Term, fraction: Atom) -> Term:
    r"""\frac{df}{dx}(0) is a value. Any other derivative may as well be a factor of the bracket."""
    first, bracket = reader.at - 1, reader.take()
    point, function = reader.whole(bracket.items), derivative.args[0]
    is_plain = is_op(derivative, "derivative") and is_name(function)
    if is_plain and not (fraction.scripted or bracket.scripted):
        order, look = derivative.args[2], reader.look(first)
        return derivative_at(lambda x: Call(function, (x,)), point, order, look)
    derivative = scripts.scripted(reader, derivative, fraction)
    term = Apply("applied", (derivative, point), reader.look(first))
    return scripts.scripted(reader, term, bracket)


def _derivative(body: Term, variable: Term, order: Term, look: Look) -> Term:
    r"""By a function of one name, as \sigma^2 is, the derivative follows from the chain rule."""
    if is_name(variable) or isinstance(variable, Call) or op_of(variable) == "density":
        return Apply("derivative", (body, variable, order), look)
    plain = look._replace(spelling="")
    match variable:
        case Apply("pow", (base, Number(2))) if is_name(base) and order == ONE:
            return Apply("div", (Apply("derivative", (body, base, ONE), look), 2 * base), plain)
        case Apply("pow", (base, Number(2))) if order == TWO:
            return _derivative(_derivative(body, variable, ONE, look), variable, ONE, look)
        case Apply("log", (Symbol() as x,)) if order == ONE and variable.look.spelling == r"\ln":
            return Apply(
                "mul", (x, Apply("derivative", (body, x, ONE), look)), plain._replace(brackets="(")
            )
    return Apply("derivative_by", (body, variable, order), plain)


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
    if not (reader.starts_operand() or reader.next.kind == TEXT or _is_negated(reader)):
        return BLANK  # the operator itself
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


def _is_negated(reader: Reader) -> bool:
    """Does a minus sign come next that belongs to the operand, and not to a sum of operators?"""
    return reader.next.text == "-" and not any(map(_is_operator, reader.term_ahead()))


def _is_operator(atom: Atom) -> bool:
    is_fraction = (
        atom.kind == STACKED and len(atom.items) > 0 and atom.items[0].text in DERIVATIVE_MARKS
    )
    return is_fraction or atom.text in (r"\nabla", r"\partial")


def gradient(reader: Reader, word: Atom) -> Term:
    r"""\partial_x f, \nabla_x f, \nabla^2 f(x). One that does not say what varies is formal."""
    first = reader.at - 1
    if word.text == r"\partial" and not word.sub:
        return slashed(reader, word) or _formal_derivative(reader, word)
    found = reader.attempt(lambda: _variables_and_order(reader, word))
    if found is None:
        return _formal_derivative(reader, word)
    variables, order = found
    if not variables:
        return _by_its_arguments(reader, word, order)
    term = _varying(reader, lambda: _operand(reader))
    for variable in reversed(variables):
        term = _derivative(term, variable, order, reader.look(first, word.text))
    return term


def _variables_and_order(reader: Reader, word: Atom) -> tuple[list[Term], Term]:
    order = reader.whole(word.sup) if word.sup else ONE
    letters = all(atom.kind == NAME for atom in word.sub)
    variables = [
        reader.whole(piece) for piece in ([[a] for a in word.sub] if letters else [word.sub])
    ]
    if len(variables) == 2 and variables[0] == variables[1]:
        return variables[:1], TWO
    if len(variables) > 1 and (
        word.text == r"\nabla" or order not in (ONE, Number(len(variables)))
    ):
        raise unreadable("this derivative does not say what varies", word)
    return variables, ONE if variables[1:] else order


def _formal_derivative(reader: Reader, word: Atom) -> Term:
    r"""\nabla \cdot F, \nabla \times F, \nabla^2 (f + g), or the boundary \partial D."""
    first, sign = reader.at - 1, source([word])
    if word.text == r"\nabla" and reader.next.text in (r"\cdot", r"\times"):
        sign += reader.take().text
    return formal("prefix", sign, (operators.operand(reader),), reader.look(first))


def _by_its_arguments(reader: Reader, word: Atom, order: Term) -> Term:
    r"""\nabla f(x) and \nabla f(1, 2). With no arguments, \nabla f is one name, as f' is."""
    first = reader.at - 1
    if reader.next.kind != NAME or order not in (ONE, TWO):
        return _formal_derivative(reader, word)
    after = reader.row[reader.at + 1]
    if after.text != "(":
        if after.kind in (NAME, GROUP):
            return _formal_derivative(reader, word)
        name, sup = scripts.name_of(reader, reader.take())
        term: Term = Symbol(nabla_of(scripts.text_of(name), order == TWO), reader.look(first))
        term = Apply("index", (term, *name.args[1:]), term.look) if name.args else term
        return scripts.raised(reader, term, sup, reader.look(first))
    call, look = _varying(reader, reader.factor), reader.look(first, word.text)
    if is_op(call, "transpose"):  # it is the gradient that is transposed
        return call.rebuilt((_gradient(call.args[0], word, order, look),))
    return _gradient(call, word, order, look)


def _gradient(call: Term, word: Atom, order: Term, look: Look) -> Term:
    if not isinstance(call, Call):
        return formal("prefix", source([word]), (call,), look)
    head, point = call.head, call.arguments
    # In \nabla L(w, x) the x may be data, so only coordinates and numbers are taken to vary.
    is_point = point == _COORDINATES[: len(point)] or not free_symbols(*point)
    if len(point) > 1 and not (is_point and order == ONE):
        return formal("prefix", source([word]), (call,), look)

    def along(place: int, x: Term) -> Term:
        return Call(head, (*point[:place], x, *point[place + 1 :]))

    partials = [derivative_at(partial(along, k), x, order, look) for k, x in enumerate(point)]
    return Apply("tuple", tuple(partials), look) if partials[1:] else partials[0].looking(look)


def held(reader: Reader, derivative: Term, group: Atom) -> Term | None:
    r"""(\partial F/\partial V)_{T,N}, if that is what a bracket and its subscript spell."""
    letters = [atom for atom in group.sub if atom.text != ","]
    is_partial = any(node.look.spelling.startswith(r"\partial") for node in derivative.walk())
    if not (is_partial and letters) or any(a.kind != NAME or a.text in "ijkl" for a in letters):
        return None
    fixed, look = [scripts.name_of(reader, atom)[0] for atom in letters], Look(place_of_base(group))

    def holding(node: Term) -> Term:
        is_derivative = is_op(node, "derivative")
        return Apply("held", (node, *fixed), look) if is_derivative else node.map(holding)

    term = holding(derivative)
    return scripts.raised(reader, term, group.sup, look)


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
    if mark.text != r"\Delta" and (derivative := slashed(reader, mark)):
        return derivative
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
        sign = r"\mathrm{d}" if mark.text == "d" else mark.text
        return formal("prefix", sign, (reader.factor(),), reader.look(first))
    name = joined([r"\mathrm{d}" if mark.text == "d" else mark.text, after.text])
    term, sup = scripts.name_of(reader, reader.take().but(text=name, start=mark.start))
    return scripts.raised(reader, term, sup, reader.look(first))
