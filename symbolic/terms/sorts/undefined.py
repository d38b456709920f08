"""Names and marks that plainly mean something which the claim does not say.

A counterexample takes each for an arbitrary value, and so shows no mistake. Adding a kind is adding
a row.
"""

import re
from collections.abc import Callable

from symbolic.terms import Apply, Call, Symbol, Term, free_symbols, is_name, occurs, op_of, stem
from symbolic.terms.sorts.usual import Usage
from symbolic.terms.spelling import is_capital, letter_of, spelling

_SLICE = re.compile(r"(?P<family>.+?)_\{.*(:|<|\\le|\\setminus|\\neg|(?<=\{)-).*\}")
_WORD = re.compile(r"\\mathrm\{[a-z]{2,}\}")


def undefined(usage: Usage) -> list[str]:
    """Each such name, once."""
    nodes = (node for node in dict.fromkeys(usage.values) if stem(node) not in usage.assumed)
    return [*dict.fromkeys(filter(None, (kind(node, usage) for node in nodes for kind in _KINDS)))]


def _derived(node: Term, usage: Usage) -> str:
    r"""A^+, x_+, \overline{x y} and \lambda_i(A) depend on other names."""
    text = spelling(node)
    if isinstance(node, Call):
        is_greek = text.startswith("\\") and not text.startswith(r"\math")
        return text * (is_greek and any(map(usage.shapes.is_matrix, node.arguments)))
    base, _, mark = text.partition("^")
    is_inverse = mark in ("{+}", "{-}", r"{\dagger}") and Symbol(base) in usage.shapes.declared
    is_part = text.endswith(("_{+}", "_{-}")) and Symbol(text[:-4]) in usage.values
    return text * (is_inverse or is_part or text.startswith(r"\overline{"))


def _slice(node: Term, usage: Usage) -> str:
    """x_{1:T} and x_{-i} are made of the x_t beside them, or overlap one another."""
    found = _SLICE.fullmatch(spelling(node))
    if not found:
        return ""
    kin = (other for other in usage.values if is_name(other) and other != node)
    has_kin = any(spelling(other).partition("_")[0] == found["family"] for other in kin)
    return f"a slice of {found['family']}" * has_kin


def _spectrum(node: Term, usage: Usage) -> str:
    r"""The \lambda_i or \sigma_{\max} of one side, where the other has a matrix."""
    is_labelled = op_of(node) == "index" or spelling(node).endswith(("{max}}", "{min}}"))
    if not is_labelled or letter_of(node) not in (r"\lambda", r"\sigma"):
        return ""
    others = [side for side in usage.terms if not occurs(stem(node), side)]
    return spelling(node) * any(map(usage.shapes.is_matrix, free_symbols(*others)))


def _basis_vector(node: Term, usage: Usage) -> str:
    """The e_j of A e_j, or of a claim with other vectors."""
    if op_of(node) != "index" or letter_of(node) != "e" or len(node.args) != 2:
        return ""
    return spelling(node) * (stem(node) in map(stem, usage.shapes.declared) or "A" in usage.names)


def _operator(node: Term, usage: Usage) -> str:
    r"""An upright word before its operand; and \Delta before a bracket, beside a \Delta x."""
    has_increments = any(name.startswith("\\Delta ") for name in usage.names)
    factors = node.args[:-1] if op_of(node) == "mul" else ()
    names = (x.name for x in factors if isinstance(x, Symbol) and x not in usage.assumed)
    return next((x for x in names if _WORD.fullmatch(x) or (has_increments and x == r"\Delta")), "")


def _algebraic_mark(node: Term, usage: Usage) -> str:
    match node:
        case Apply("pow", (base, Symbol("H"))) if is_capital(base):
            return "the mark H"
        case Apply("tuple", (_, _)) if node.look.spelling == "[":
            has_operators = any(map(is_capital, node.free)) or r"\hbar" in usage.names
            return "a commutator" * has_operators
    return ""


_KINDS: tuple[Callable[[Term, Usage], str], ...] = (
    _derived,
    _slice,
    _spectrum,
    _basis_vector,
    _operator,
    _algebraic_mark,
)
