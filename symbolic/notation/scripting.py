"""Attaching subscripts, superscripts and primes to the atom that they stand on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation import vocabulary as words
from symbolic.notation.atoms import SIGN, WORD, Atom, has_sign, is_relation, source
from symbolic.notation.brackets import BRACKETS
from symbolic.notation.tokens import Stream, Token
from symbolic.terms import UnreadableError

if TYPE_CHECKING:
    from symbolic.notation.layout import Layout

_TAKE_SCRIPTS = BRACKETS | {
    "!",
    r"\infty",
    r"\Re",
    r"\forall",
    r"\exists",
    r"\triangle",
    r"\square",
}
_TAKE_SCRIPTS |= {r"\#", r"\otimes", r"\oplus", r"\circ", "*"}
_BIG_LETTERS = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}  # with i = 1 under them


def attach_script(layout: Layout, mark: str, end: int, row: list[Atom]) -> None:
    base = row[-1] if row else None
    if mark != "'" and (not base or base.text in ("&", r"\\", r"\quad")) and layout.depth == 1:
        layout.stream.append((mark, end - 1, end, False))
        scripts_before(layout, end - 1)
        return
    may_be_torn = mark == "^" or (mark == "_" and not layout.in_subscript)  # unlike a_{j_11}
    if may_be_torn and base and base.kind != WORD and (typed := _unbraced_script(layout.stream)):
        layout.argument()
        raise UnreadableError(f"{mark}{typed} takes one character; write {mark}{{{typed}}}")
    if mark == "^" and layout.stream.peek(1) == "'" and layout.stream.peek() == "{":  # x^{'}
        layout.stream.push(layout.stream.argument() or [])
        return
    outer, layout.in_subscript = layout.in_subscript, mark == "_"
    try:
        script = [] if mark == "'" else layout.argument()
    finally:
        layout.in_subscript = outer
    if base and is_relation(base):
        base.note, base.end = source(script), max(end, layout.stream.reached)
        base.sub = script if mark == "_" and base.text.endswith("equiv") else ()  # a modulus
        return
    if not base or (base.kind == SIGN and not _takes_scripts(base.text)):
        raise UnreadableError("a script has nothing to stand on")
    primes = int(mark == "'")
    while mark == "^" and script and script[0].text in (r"\prime", "'"):
        primes, script = primes + 1, script[1:]
    if script and (base.sup if mark == "^" else base.sub):
        raise UnreadableError("two superscripts or two subscripts stand on one base")
    base.raised = base.end if mark == "^" else base.raised
    base.primes, base.end = base.primes + primes, max(end, layout.stream.reached)
    if script:
        base.sup, base.sub = (script, base.sub) if mark == "^" else (base.sup, script)
    if base.text in _BIG_LETTERS and has_sign(base.sub, "="):
        base.kind, base.text = WORD, _BIG_LETTERS[base.text]


def scripts_before(layout: Layout, start: int) -> None:
    """The scripts that come next stand on nothing, as in {}^{14}C."""
    scripts: dict[str, list[Token]] = {"^": [], "_": []}
    while layout.stream.peek() in scripts:
        mark = layout.stream.pop()[0]
        scripts[mark] = layout.raw_argument()
    layout.spell(r"\prescript{#1}{#2}", start, *scripts.values())


def _unbraced_script(stream: Stream) -> str:
    """The 10 of 2^10 or the -1 of x^-1, which TeX would tear apart."""
    first = stream.peek()
    if first == "-" and stream.peek(1)[:1].isalnum() and not stream[-2][3]:
        return first + stream.peek(1)
    return first if first[1:] and first[0].isdigit() else ""


def _takes_scripts(sign: str) -> bool:
    return sign in _TAKE_SCRIPTS or (sign[1:].isalpha() and sign not in words.SIGNS)
