"""What a letter stands for: a variable, a constant, a function, or a factor before a bracket."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    Atom,
    Row,
    cut,
    has_sign,
    mentions,
    unreadable,
)
from symbolic.notation.context import PLAIN_FACTOR
from symbolic.notation.lettering import is_bold, is_capital, letter_of
from symbolic.notation.reader import calculus, chance, conditions, operators, scripts
from symbolic.notation.vocabulary import RELATION_SIGNS
from symbolic.terms import Apply, Call, Look, Number, Symbol, Term, stem

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

USUAL_FUNCTIONS = frozenset({*"fgFG", r"\phi", r"\varphi", r"\Phi", r"\psi", r"\Psi", r"\ell"})
_SEPARATORS = frozenset({",", ";", "|", r"\mid", r"\|", *RELATION_SIGNS})
_CONSTANTS = {"e": "e", r"\mathrm{e}": "e", r"\pi": "pi"}
_ANY_CONSTANT = frozenset(rf"\mathrm{{{w}}}" for w in ("const", "constant", "cst", "Const")) | {
    r"\text{const.}"
}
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
}
_MEANINGFUL = frozenset(
    {*_CONSTANTS, *_ANY_CONSTANT, *_IDENTITIES, *conditions.NUMBER_SETS, *calculus.DIFFERENTIALS}
    | {name for name, _ in _SPECIAL_FUNCTIONS}
    | {r"\delta", r"\Delta", r"\lambda", r"\mathbf{0}", r"\mathbf{1}", r"\mathbb{1}"}
)


def named(reader: Reader, atom: Atom) -> Term:
    """The factor that starts with the name `atom`, which has been taken."""
    first, text, bracket = reader.at - 1, atom.text, reader.row[reader.at]
    if (bracket.kind == GROUP or text in chance.OPERATORS) and (
        term := chance.headed(reader, atom)
    ):
        return term
    if text in _MEANINGFUL and not reader.is_ordinary(text) and (term := _usual(reader, atom)):
        return term
    if atom.note and reader.in_event and has_sign(atom.items, (r"\cup", r"\cap")):
        return Apply("complement", (reader.whole(atom.items),), reader.look(first))
    if atom.note and any(mentions(atom.items, name) for name in reader.bound):
        raise unreadable("an accent over an expression is not read", atom)
    if atom.primes == 1 and _is_transposed(reader, atom):
        term = Apply(
            "transpose",
            (scripts.name_of(reader, atom.but(sup=()), False)[0],),
            reader.look(first, "'"),
        )
        return scripts.raised(reader, term, atom.sup, reader.look(first)) if atom.sup else term
    if bracket.kind == GROUP and bracket.text in "([" and (term := _called(reader, atom, bracket)):
        return term
    sup: Row = ()
    if atom.sub or atom.sup or atom.primes:
        term, sup = scripts.name_of(reader, atom)
    else:
        term = Symbol(text, Look((atom.start, atom.end)))
    name = _name(term)
    if bracket.text != "(" and name not in reader.bound:
        reader.learnt.add(("factors", name))
    if is_bold(name):
        reader.learnt.add(("matrices", name))
    return scripts.raised(reader, term, sup, reader.look(first)) if sup else term


def _name(term: Term) -> str:
    symbol = stem(term)
    assert isinstance(symbol, Symbol)
    return symbol.name


def _is_transposed(reader: Reader, atom: Atom) -> bool:
    """X'X holds a transpose; the x' of k(x, x') is another vector."""
    before_itself = (
        reader.next.text == atom.text and is_capital(atom.text) and not reader.next.primes
    )
    if before_itself:
        reader.learnt.add(("matrices", atom.text))
    if not reader.is_matrix(atom.text) or reader.knows("letters", atom.text + "'"):
        return False
    return is_capital(atom.text) or reader.starts_operand()


def _usual(reader: Reader, atom: Atom) -> Term | None:
    """The usual meaning of a letter, if this use fits it."""
    first, text, after = reader.at - 1, atom.text, reader.next
    look = Look((atom.start, atom.end), "", text)
    called = after.kind == GROUP and after.text == "("
    term: Term | None = None
    if text in _CONSTANTS:
        is_distribution = (
            called
            and not atom.sup
            and (
                (_is_plain(after.items) and after.items[0].kind == NAME)
                or has_sign(after.items, _SEPARATORS)
            )
        )
        if not (
            atom.sub
            or atom.primes
            or is_distribution
            or (atom.sup and scripts.is_label(reader, atom))
        ):
            term = Apply(
                _CONSTANTS[text],
                (),
                look._replace(span=(atom.start, atom.raised if atom.sup else atom.end)),
            )
    elif text in conditions.NUMBER_SETS:
        return conditions.number_set(reader, atom)
    elif text in calculus.DIFFERENTIALS or text == r"\Delta":
        return calculus.increment(reader, atom)
    elif text in _ANY_CONSTANT and not atom.scripted:
        return Apply("constant", (), look)
    elif text == r"\mathbf{0}":
        return Number(0, look)
    elif text == r"\delta" and atom.sub:
        if len(atom.sub) in (2, 3) and all(
            len(a.text) == 1 and a.text in "abcdijklmnpqrstuv," for a in atom.sub
        ):
            scripts.count_with(reader, [atom])
        label, indices = scripts.subscript(reader, atom.sub)
        if len(indices) == 2 and not label:
            term = Apply("indicator", (Apply("=", indices),), look)
    elif text == r"\lambda" and called and len(atom.sub) == 1:
        ends = {"max": "largest_eigenvalue", "min": "smallest_eigenvalue"}
        if (
            (op := ends.get(atom.sub[0].text))
            and _is_plain(after.items[:1])
            and is_capital(after.items[0].text)
        ):
            term = Apply(op, (reader.whole(reader.take().items),), reader.look(first))
            term = scripts.scripted(reader, term, after)
    elif text in _IDENTITIES or text.endswith("{1}"):
        if operators.is_indicator(reader, atom):
            return operators.indicator(reader, atom)
        term = _unit(reader, atom)
    elif called:
        return _special_function(reader, atom, after)
    return scripts.raised(reader, term, atom.sup, reader.look(first)) if term and atom.sup else term


def _unit(reader: Reader, atom: Atom) -> Term | None:
    """The identity matrix or the vector of ones."""
    if atom.text == "I":
        if not reader.knows("matrices") or (
            reader.next.text == "(" and _is_plain(reader.next.items)
        ):
            return None
        reader.guesses["letters", "I"] = False
    sizes = cut(atom.sub, (r"\times",))[0]
    if (
        atom.primes
        or any(
            a.kind == NUMBER
            for a in atom.sub[1:]
            if len(sizes) == 1 and not has_sign(atom.sub, "+-")
        )
        or (len(atom.sub) == 2 and atom.sub[0].kind == NAME)
    ):
        return None
    size = (reader.whole(sizes[0], atom),) if atom.sub else ()
    if len(sizes) > 1 and reader.whole(sizes[1], atom) != size[0]:
        return None
    op = "identity" if atom.text in _IDENTITIES else "ones"
    return Apply(op, size, Look((atom.start, atom.end), "", atom.text))


def _special_function(reader: Reader, atom: Atom, bracket: Atom) -> Term | None:
    pieces, _ = cut(bracket.items, (",",))
    op = _SPECIAL_FUNCTIONS.get((atom.text, len(pieces)))
    if op is None or atom.sub or has_sign(bracket.items, _SEPARATORS - {","}):
        return None
    if len(pieces) == 1 and reader.knows("factors", atom.text):
        return None
    if atom.text in (r"\psi", r"\zeta", "B"):
        reader.guesses["letters", atom.text] = False
    return operators.function(reader, atom, op)


def _is_plain(row: Row) -> bool:
    """Is it one name or number, round which a factor would need no bracket?"""
    return len(row) == 1 and row[0].kind in (NAME, NUMBER)


def _is_call(reader: Reader, name: str, atom: Atom, bracket: Atom) -> bool:
    inside = bracket.items
    if has_sign(inside, _SEPARATORS):
        reader.learnt.add(("functions", name))
        return True
    if (
        not inside
        or name in reader.bound
        or (atom.sup and atom.sup[0].text in ("T", r"\top", r"\mathrm{T}"))
    ):
        return False
    if reader.knows("functions", name):
        return (
            not any(
                a.text == name and b.text != "(" and not a.sub
                for a, b in zip(inside, (*inside[1:], atom), strict=True)
            )
            or name != atom.text
        )
    if any(
        a.text == atom.text and b.kind != GROUP and bool(a.sub) == bool(atom.sub)
        for a, b in zip(inside, (*inside[1:], atom), strict=True)
    ):
        return False
    wordy = name.startswith((r"\mathrm{", r"\mathcal{", r"\text{"))
    if bracket.text == "[":
        answer = len(inside) == 1 and inside[0].kind == NAME and not reader.knows("factors", name)
    elif reader.knows("factors", name):
        answer = False
    elif wordy or letter_of(name) in USUAL_FUNCTIONS:
        answer = not bracket.gap
    else:
        is_sum = has_sign(inside[1:], ("+", "-", r"\pm", r"\bmod"))
        answer = not (is_sum or bracket.gap or (bracket.sup and not _is_plain(inside)))
    if (
        not answer
        and _is_plain(inside)
        and inside[0].kind == NAME
        and not inside[0].sup
        and not bracket.gap
        and bracket.text == "("
        and not bracket.sup
        and not reader.has_habit(PLAIN_FACTOR)
    ):
        answer = True
    if answer or not reader.knows("factors", name):
        reader.guesses["functions", name] = answer
    return answer


def _called(reader: Reader, atom: Atom, bracket: Atom) -> Term | None:
    first = reader.at - 1
    order = operators.order_of(reader, atom)
    if (
        order
        and atom.sup
        and not (letter_of(atom.text) in "fg" or reader.knows("functions", atom.text))
    ):
        order = None
    head, sup = scripts.name_of(
        reader, atom.but(sup=()) if order and not atom.primes else atom, not order
    )
    name = _name(head)
    if not _is_call(reader, name, atom, bracket):
        return None
    if (
        sup
        and sup[0].text == "-"
        and (
            (is_capital(name) and reader.is_matrix(name))
            or (
                not _is_plain(bracket.items)
                and not reader.knows("functions", name)
                and letter_of(name) not in USUAL_FUNCTIONS
            )
        )
    ):
        return None
    reader.at += 1
    if [a.text for a in sup] == ["-", "1"]:
        head, sup = Symbol(name + "^{-1}", head.look), ()
    arguments, spelling = conditions.arguments(reader, bracket)
    look = Look((atom.start, bracket.raised if bracket.sup else bracket.end), "", spelling)
    if order:
        if len(arguments) != 1 and not (
            (len(arguments) > 1 and ";" in spelling) or chance.is_given(arguments[-1])
        ):
            raise unreadable("this prime does not say what varies", atom)
        term = calculus.slope_at(
            lambda x: Call(head, (x, *arguments[1:])), arguments[0], order, look
        )
    else:
        term = Call(head, arguments, look)
    if sup:
        term = scripts.raised(reader, term, sup, reader.look(first, "early"))
    return scripts.scripted(reader, term, bracket) if bracket.scripted else term
