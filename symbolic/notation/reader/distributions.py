"""Named distributions and their densities, from the table of laws."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import GROUP, NAME, Atom, Row, cut, has_sign, source
from symbolic.notation.context import OTHER_UNIFORM
from symbolic.notation.reader import lists, scripts, sets
from symbolic.notation.reader.vectors import is_vector
from symbolic.notation.vocabulary import GIVEN
from symbolic.terms import Apply, Symbol, Term, is_name, op_of
from symbolic.terms.laws import LAWS
from symbolic.terms.spelling import letter_of

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

NAMES = {name: key for key, law in reversed(LAWS.items()) for name in law.names}


def law(reader: Reader, head: Atom, after_tilde: bool) -> Term | None:
    r"""A distribution, or its density at a point. After \sim, any name before a bracket is one."""
    first, bracket, name = reader.at - 1, reader.next, letter_of(head.text)
    squared = name == r"\chi" and source(head.sup) == "2"
    key = "chi_squared" if squared else "gamma" if name == r"\Gamma" else NAMES.get(name)
    if squared and head.sub and bracket.kind != GROUP:
        return Apply("law", (Symbol("chi_squared"), reader.whole(head.sub)), reader.look(first))
    if bracket.kind != GROUP or (head.scripted and not squared):
        return None
    if key == "uniform" and after_tilde and (values := _finite_set(reader, bracket)):
        reader.at += 1
        return Apply("law", (Symbol("discrete_uniform"), values), reader.look(first, head.text))
    pieces, _ = cut(bracket.items, (";", *GIVEN))
    is_known = key is not None and LAWS[key].arity == len(cut(pieces[-1], ",")[0])
    if len(pieces) > 2 or not (is_known or after_tilde):
        return None
    parameters = lists.arguments(reader, bracket.but(items=pieces[-1]))[0]
    if key is None or not is_known:
        key = head.text
    elif key == "normal" and _is_covariance(reader, parameters[-1]):
        key = "multivariate_normal"
    elif name == "Beta" and len(pieces) == 1 and not after_tilde:
        reader.guesses["letters", head.text] = False
    reader.at += 1
    term = Apply("law", (Symbol(key), *parameters), reader.look(first, head.text))
    if len(pieces) == 2:
        bar = ";" if has_sign(bracket.items, ";") else r"\mid"
        term = Apply("pdf", (reader.whole(pieces[0], bracket), term), reader.look(first, bar))
    return scripts.scripted(reader, term, bracket)


def _finite_set(reader: Reader, bracket: Atom) -> Term | None:
    r"""The values of U\{1, \dots, 6\} or U(\{-1, 1\}). Bare braces round two ends give a range."""
    braces = bracket.items[0] if bracket.text == "(" and len(bracket.items) == 1 else bracket
    if braces.text != r"\{":
        return None
    match values := sets.braced_set(reader, braces):
        case Apply("set", (low, high)) if braces is bracket:
            is_range = (low != -high) != reader.has_habit(OTHER_UNIFORM)
            return Apply("range", (low, high), values.look) if is_range else values
    return values if op_of(values) in ("set", "range") else None


def _is_covariance(reader: Reader, term: Term) -> bool:
    match term:
        case Apply("pow" | "index", (base, *_)):
            return _is_covariance(reader, base) and not (is_name(term) and len(term.args) == 3)
        case Apply("mul", (Apply("transpose", (vector,)), *_)) if is_vector(reader, vector):
            return False
        case Apply("norm" | "trace" | "det" | "inner" | "abs"):
            return False
        case Symbol(name):
            return letter_of(name) in (r"\Sigma", r"\Lambda", "I") or reader.is_matrix(name)
    return op_of(term) in ("identity", "matrix") or any(
        _is_covariance(reader, a) for a in term.args
    )


def is_law(row: Row) -> bool:
    r"""Is this, after \sim, a distribution rather than a function that grows alike?"""
    if not 0 < len(row) <= 2 or row[0].kind != NAME:
        return False
    name = row[0].text
    if name in (r"\Gamma", "t", "F", "N", "U"):
        return len(row) == 2 and has_sign(row[1].items, ",")
    is_styled = name.startswith((r"\mathrm{", r"\mathcal{")) and name != r"\mathcal{O}"
    return is_styled or name == r"\chi" or letter_of(name) in NAMES
