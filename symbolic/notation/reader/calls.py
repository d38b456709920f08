"""Whether a name before a bracket is a function or a factor, and the call if it is a function."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import NAME, NUMBER, SIGN, Atom, Row, has_sign
from symbolic.notation.context import PLAIN_FACTOR
from symbolic.notation.reader import derivatives, lists, operators, scripts
from symbolic.notation.reader.state import place_of_base
from symbolic.notation.vocabulary import RELATION_SIGNS, TRANSPOSES
from symbolic.terms import Call, Look, Symbol, Term, is_op
from symbolic.terms.spelling import letter_of

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

USUAL_FUNCTIONS = frozenset({*"fgFG", r"\phi", r"\varphi", r"\Phi", r"\psi", r"\Psi", r"\ell"})
USUAL_FUNCTIONS |= {r"\sigma", r"\delta"}
SEPARATORS = frozenset({",", ";", "|", r"\mid", r"\|", *RELATION_SIGNS})


def is_plain(row: Row) -> bool:
    """Is it one name or number, round which a factor would need no bracket?"""
    return len(row) == 1 and row[0].kind in (NAME, NUMBER)


def _is_call(reader: Reader, name: str, atom: Atom, bracket: Atom) -> bool:
    inside = bracket.items
    if has_sign(inside, SEPARATORS):
        reader.learnt.add(("functions", name))
        return True
    if not inside or name in reader.bound or _stands_alone(atom, inside):
        return False
    if atom.sup and atom.sup[-1].text in TRANSPOSES:
        return False
    if reader.knows("functions", name) or _is_no_factor(inside):
        return True
    of_one_name = is_plain(inside) and inside[0].kind == NAME and not inside[0].sup
    if reader.knows("factors", name):
        # A factor needs no bracket round one letter or digit: physics has both Z and Z(\beta).
        is_tight = bracket.text == "(" and not bracket.gap and not bracket.sup
        is_number = inside[-1].text.isdigit() and not inside[-1].scripted
        is_value = of_one_name or (is_plain(inside) and inside[0].text.isdigit())
        if is_value and is_tight and is_number:
            reader.learnt.add(("applied", name))
        elif is_number and [atom.text for atom in inside[:-1]] == ["-"]:
            is_value = reader.knows("applied", name)  # beside p(0), p(-1) is no product
        if is_tight and not is_value and letter_of(name) in ("f", "g"):
            reader.guesses["functions", name] = False  # "the function f" also stands alone
        return is_value and is_tight and not reader.has_habit(PLAIN_FACTOR)
    if bracket.gap or bracket.text == "[":
        answer = of_one_name and not bracket.gap
    elif _is_usual_function(name):
        answer = True
    else:
        is_sum = has_sign(inside[1:], ("+", "-", r"\pm", r"\bmod"))
        answer = not is_sum and (is_plain(inside) or not bracket.sup)
    if of_one_name and answer and bracket.text == "(":
        reader.learnt.add(("applied", name))
    elif not answer and not bracket.gap and reader.knows("applied", name):
        answer = True  # beside V(X), V(X + Y) is no product
    reader.guesses["functions", name] = answer
    return answer


def _is_no_factor(inside: Row) -> bool:
    r"""Nobody multiplies by (\infty), (-\infty) or (\cdot)."""
    return len(inside) <= 2 and all(atom.kind == SIGN for atom in inside)


def _stands_alone(atom: Atom, inside: Row) -> bool:
    """Is the name a number within its own bracket, as in p(1 - p)?"""
    pairs = zip(inside, (*inside[1:], atom), strict=True)
    return any(
        a.text == atom.text and bool(a.sub) == bool(atom.sub) and b.text != "(" for a, b in pairs
    )


def _is_usual_function(name: str) -> bool:
    is_word = name.startswith((r"\mathrm{", r"\mathcal{", r"\text{"))
    return is_word or letter_of(name) in USUAL_FUNCTIONS


def called(reader: Reader, atom: Atom) -> Term | None:
    """The call that the name `atom` starts, if it starts one."""
    first, bracket = reader.at - 1, reader.next
    is_known = bool(atom.sup) and reader.knows("functions", atom.text)
    is_function = is_known or letter_of(atom.text) in "fg"
    order = operators.order_of(reader, atom) if atom.primes or is_function else None
    if not atom.primes and has_sign(bracket.items, ","):
        order = None  # the (k) of f^{(k)}(x, y) is a label
    plain = atom.but(primes=0, sup=atom.sup if atom.primes else ()) if order else atom
    head, sup = scripts.name_of(reader, plain)
    name = scripts.text_of(head)
    if not _is_call(reader, name, atom, bracket) or (sup and _is_power(reader, name, sup, bracket)):
        return None
    reader.at += 1
    if [a.text for a in sup] == ["-", "1"]:
        inverse = Symbol(name + "^{-1}", head.look)
        head, sup = head.rebuilt((inverse, *head.args[1:])) if head.args else inverse, ()
    arguments, spelling = lists.arguments(reader, bracket)
    look = Look((atom.start, place_of_base(bracket)[1]), "", spelling or bracket.text.strip("("))
    term: Term = Call(head, arguments, look)
    if order:
        point, *rest = arguments
        if rest and not spelling.startswith(";") and not is_op(rest[0], "given"):
            term = Call(scripts.formally_primed(head, atom.primes, look), arguments, look)
        else:
            term = derivatives.derivative_at(lambda x: Call(head, (x, *rest)), point, order, look)
    term = scripts.raised(reader, term, sup, reader.look(first, "early"))
    return scripts.scripted(reader, term, bracket)


def _is_power(reader: Reader, name: str, sup: Row, bracket: Atom) -> bool:
    """A^{-1}(x) and x^2(y) are products, where F^{-1}(p) and f^2(x) are calls."""
    if reader.knows("functions", name) or has_sign(bracket.items, SEPARATORS):
        return False
    return reader.is_matrix(name) or not (_is_usual_function(name) or is_plain(bracket.items))
