"""Expectations, probabilities, densities, information and named distributions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    SIGN,
    TEXT,
    Atom,
    Row,
    cut,
    everything,
    has_sign,
    source,
    unreadable,
)
from symbolic.notation.lettering import is_capital, letter_of
from symbolic.notation.reader import conditions, operators, scripts
from symbolic.notation.vocabulary import RELATION_SIGNS
from symbolic.terms import Apply, Look, Symbol, Term, free_symbols, is_name
from symbolic.terms.laws import LAWS

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

# Names that are operators wherever they stand.
OPERATORS = {r"\mathbb{E}": "expectation", r"\mathbb{V}": "variance", r"\mathbb{P}": "probability"}
WORDS = frozenset({"variance", "covariance", "correlation", "deviation", "probability", "kl"})
_BY_LETTER = {"E": "expectation", "P": "probability", "p": "density", "H": "entropy"}
_BY_LETTER |= {"I": "information", "D": "kl", "V": "variance"}
_LAW_NAMES = {name: key for key, law in reversed(LAWS.items()) for name in law.names}
_EVENT_SIGNS = frozenset(
    {r"\cup", r"\cap", r"\setminus", r"\neg", r"\land", r"\lor", *RELATION_SIGNS}
)
_BARS = ("|", r"\mid")


def is_given(term: Term) -> bool:
    return isinstance(term, Apply) and term.op == "given"


def headed(reader: Reader, head: Atom) -> Term | None:
    """The operator or distribution that a name before a bracket stands for, if any."""
    if head.text in OPERATORS:
        return applied(reader, head, OPERATORS[head.text])
    bracket, letter = reader.next, letter_of(head.text)
    plain = head.text == letter
    styled = (
        head.text in (rf"\{font}{{{letter}}}" for font in ("mathrm", "mathcal", "mathbb", "mathbf"))
        if not plain
        else False
    )
    if bracket.text not in operators.BRACKETS or not (plain or styled) or head.primes:
        return None
    if (
        letter in _LAW_NAMES
        and (not plain or has_sign(bracket.items, (";", *_BARS)))
        and not head.scripted
    ):
        return None if reader.is_ordinary(head.text) else law(reader, head, False)
    op = _BY_LETTER.get(letter)
    if op is None or reader.is_ordinary(head.text) or not bracket.items:
        return None
    if op == "probability" and not _is_event(reader, bracket.items):
        op = "density"
    return applied(reader, head, op) if _fits(reader, head, op, bracket) else None


def _is_random(reader: Reader, atom: Atom) -> bool:
    return atom.kind == NAME and (is_capital(atom.text) or reader.knows("random", atom.text))


def _is_event(reader: Reader, row: Row) -> bool:
    before = cut(row, _BARS)[0][0]
    wordy = any(atom.kind == TEXT or atom.text.startswith(r"\mathrm") for atom in before)
    named = any(
        atom.kind == NAME and is_capital(atom.text)
        for top in before
        for atom in (top, *top.items)
        if top.kind == NAME
    )
    nested = len(before) == 1 and before[0].kind == GROUP and _is_event(reader, before[0].items)
    return (
        has_sign(before, _EVENT_SIGNS) or wordy or nested or (named and not has_sign(before, "+-"))
    )


def _fits(reader: Reader, head: Atom, op: str, bracket: Atom) -> bool:
    """Does the bracket hold what this operator takes, rather than a factor or a plain argument?"""
    inside, upright = bracket.items, head.text.startswith((r"\mathrm", r"\mathbb"))
    if op == "kl":
        return has_sign(inside, (r"\|",)) and source(head.sub) in ("", "KL", r"\mathrm{KL}")
    if op == "expectation" or (op == "variance" and (upright or bracket.text == "[")):
        if upright or (
            bracket.text != "(" and (op == "expectation" or not reader.knows("factors", head.text))
        ):
            return True
        if head.scripted or reader.knows("factors", head.text) or has_sign(inside, ","):
            return False
        reader.guesses["letters", head.text] = False
        return _holds_random(reader, inside)
    if head.scripted or op == "variance" or (r"\mathbf" in head.text and op != "probability"):
        return False
    if op == "probability":
        return (
            has_sign(inside, _EVENT_SIGNS)
            or has_sign(inside, (",", *_BARS))
            or len(inside) == 1
            or not reader.knows("factors", head.text)
        )
    pieces, signs = cut(cut(inside, _BARS)[0][0], (",", ";"))
    if op == "density":
        of_names = all(
            has_sign(p, _EVENT_SIGNS)
            or (
                len(p) == 1
                and p[0].text != head.text
                and (p[0].kind in (NAME, TEXT) or p[0].text == r"\dots")
                and not (p[0].sup and not scripts.is_label(reader, p[0]))
            )
            for p in pieces
        )
        return of_names and bracket.text == "("
    if op == "information":
        return len(pieces) > 1 and all(_holds_random(reader, piece) for piece in pieces)
    if has_sign(inside, ";") or reader.knows("factors", head.text):
        return False
    names = [piece[0].text for piece in pieces if len(piece) == 1]
    if len(names) == len(pieces) and all(reader.knows("random", name) for name in names):
        return True  # H(p, q), beside KL(p || q)
    return all(_holds_random(reader, piece) for piece in pieces)


def _holds_random(reader: Reader, row: Row) -> bool:
    return any(_is_random(reader, atom) or atom.text == r"\dots" for atom in everything(row))


def applied(reader: Reader, head: Atom, op: str) -> Term:
    first, bracket = reader.at - 1, reader.next
    enclosed = bracket.kind == GROUP and bracket.text in operators.BRACKETS
    if not enclosed:
        if op not in ("expectation", "variance"):
            raise unreadable("this operator needs a bracket", head)
        arguments: tuple[Term, ...] = (
            reader.product(lambda: reader.next.text in OPERATORS or reader.next.kind == SIGN),
        )
    else:
        reader.at += 1
        outer, reader.in_event = reader.in_event, op == "probability"
        arguments = _arguments(reader, op, bracket)
        reader.in_event = outer
        arguments = tuple(map(_event, arguments)) if op == "probability" else arguments
    count = len(arguments) - is_given(arguments[-1])
    op = "variance" if op == "covariance" and count == 1 else op
    arity = {"covariance": 2, "correlation": 2, "information": 2, "kl": 2}.get(op, 1)
    if (count != arity and op not in ("probability", "density", "entropy")) or head.primes:
        raise unreadable(f"this {op} does not take {count} argument(s)", head, bracket)
    if op != "density":
        names = (symbol.name for symbol in free_symbols(*arguments))
        reader.learnt.update(
            ("random", name)
            for name in names
            if is_capital(name) or (op == "kl" and Symbol(name) in arguments)
        )
    if head.sub and op != "kl":
        arguments += (Apply("under", (_distribution(reader, head.sub),)),)
    spelling = (head.text if op != "kl" else "") + " " + (bracket.text if enclosed else "")
    look = reader.look(first, spelling)
    if enclosed and bracket.sup:
        look = look._replace(span=(head.start, bracket.raised))
    term = Apply("variance" if op == "deviation" else op, arguments, look)
    if op == "deviation":
        term = Apply("sqrt", (term.looking(Look(look.span)),), Look(look.span))
    if head.sup:
        term = scripts.raised(reader, term, head.sup, reader.look(first))
    return scripts.scripted(reader, term, bracket) if enclosed else term


def _event(term: Term) -> Term:
    r"""Among events, a bar is the complement and a product the intersection."""
    match term:
        case Symbol(name) if name.startswith(r"\bar{") and name.endswith("}") and "_" not in name:
            return Apply("complement", (Symbol(name[5:-1], term.look),), term.look)
        case Apply("mul", parts) if all(is_name(part) for part in parts):
            return Apply("intersection", tuple(map(_event, parts)), term.look)
        case Apply("union" | "intersection" | "difference" | "complement" | "given" | "and" | "or"):
            return term.map(_event)
    return term


def _distribution(reader: Reader, row: Row) -> Term:
    """What stands under an expectation. Its letters name distributions, and are not factors."""
    learnt = set(reader.learnt)
    pieces = [row] if has_sign(row, RELATION_SIGNS) else cut(row, (",", *_BARS))[0]
    terms = [reader.anything(piece, row[0]) for piece in pieces]
    reader.learnt = learnt
    if has_sign(row, _BARS):
        return Symbol(source(row))
    return terms[0] if len(terms) == 1 else Apply("tuple", tuple(terms))


def _arguments(reader: Reader, op: str, bracket: Atom) -> tuple[Term, ...]:
    if op == "kl":
        pieces, _ = cut(
            bracket.items, (r"\|",) if has_sign(bracket.items, (r"\|",)) else (",", *_BARS)
        )
        return tuple(_distribution(reader, piece or [bracket]) for piece in pieces)
    if op == "information" and has_sign(bracket.items, ";"):
        (inside, *rest), bars = cut(bracket.items, _BARS)
        sides = [
            conditions.arguments(reader, bracket.but(items=side))[0] for side in cut(inside, ";")[0]
        ]
        given = [
            Apply("given", conditions.arguments(reader, bracket.but(items=r))[0]) for r in rest
        ]
        return (*(side[0] if len(side) == 1 else Apply("tuple", side) for side in sides), *given)
    return conditions.arguments(reader, bracket, ",", ";")[0]


def law(reader: Reader, head: Atom, after_tilde: bool) -> Term | None:
    r"""A distribution, or its density at a point. After \sim, any name before a bracket is one."""
    first, bracket, name = reader.at - 1, reader.next, letter_of(head.text)
    squared = name == r"\chi" and source(head.sup) == "2"
    key = "chi_squared" if squared else "gamma" if name == r"\Gamma" else _LAW_NAMES.get(name)
    if squared and head.sub and bracket.kind != GROUP:
        return Apply("law", (Symbol("chi_squared"), reader.whole(head.sub)), reader.look(first))
    if bracket.kind != GROUP or (head.scripted and not squared):
        return None
    pieces, _ = cut(bracket.items, (";", *_BARS))
    if len(pieces) > 2:
        return None
    parameters = conditions.arguments(reader, bracket.but(items=pieces[-1]))[0]
    if key == "normal" and len(parameters) == 2 and _is_covariance(reader, parameters[1]):
        key = "multivariate_normal"
    if key is None or LAWS[key].arity != len(parameters):
        if not after_tilde:
            return None
        key = head.text
    elif name == "Beta" and len(pieces) == 1 and not after_tilde:
        reader.guesses["letters", head.text] = False
    reader.at += 1
    term = Apply("law", (Symbol(key), *parameters), reader.look(first, head.text))
    if len(pieces) == 2:
        bar = ";" if has_sign(bracket.items, ";") else r"\mid"
        term = Apply("pdf", (reader.whole(pieces[0], bracket), term), reader.look(first, bar))
    return scripts.scripted(reader, term, bracket)


def _is_covariance(reader: Reader, term: Term) -> bool:
    match term:
        case Apply("pow" | "index", (base, *_)):
            return _is_covariance(reader, base) and not (is_name(term) and len(term.args) == 3)
        case Apply("mul", (Apply("transpose", (vector,)), *_)) if reader.is_vector(vector):
            return False
        case Apply("norm" | "trace" | "det" | "inner" | "abs"):
            return False
        case Symbol(name):
            return letter_of(name) in (r"\Sigma", r"\Lambda", "I") or reader.is_matrix(name)
    return getattr(term, "op", "") in ("identity", "matrix") or any(
        _is_covariance(reader, a) for a in term.args
    )


def is_law(atom: Atom) -> bool:
    r"""Does a distribution's name, rather than a function's, follow \sim?"""
    name = letter_of(atom.text)
    wordy = atom.text.startswith((r"\mathrm{", r"\mathcal{"))
    return atom.kind == NAME and (
        name in _LAW_NAMES or name in (r"\chi", r"\Gamma", "t", "F") or wordy
    )
