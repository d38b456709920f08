"""The tables of macros in a script that sets up MathJax or KaTeX, which is never run."""

import re
from collections.abc import Iterator

from symbolic.terms import limits

_TOKEN = re.compile(
    r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|("""
    r"""(?:String\.raw)?`[^`]*+`|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|[\w.$]++|\S)"""
)
_ESCAPE = re.compile(r"""\\([\\"'`/])""")


def macro_tables(script: str) -> Iterator[object]:
    r"""Each literal that is given to something called macros, as plain data.

    >>> list(macro_tables(r'tex: {macros: {bold: ["\\mathbf{#1}", 1], /* none */ }}'))
    [{'bold': ['\\mathbf{#1}', '1']}]
    """
    if "macros" not in script.lower():
        return
    tokens = [token for token in reversed(_TOKEN.findall(script)) if token]
    while tokens:
        is_table = _value(tokens.pop()).lower().endswith("macros")
        if is_table and tokens[-2:] in (["{", ":"], ["{", "="]):
            tokens.pop()
            yield _literal(tokens, 0)


def _literal(tokens: list[str], depth: int) -> object:
    """Take one value from the end of `tokens`. Strings may be joined by +."""
    first = tokens.pop() if tokens else ""
    if first not in ("{", "[") or depth > limits.NESTING:
        value = _value(first)
        while len(tokens) > 1 and tokens[-1] == "+":
            tokens.pop()
            value += _value(tokens.pop())
        return value
    items: list[object] = []
    table: dict[str, object] = {}
    while tokens and tokens[-1] not in ("}", "]"):
        item = _literal(tokens, depth + 1)
        if tokens[-1:] == [":"]:
            tokens.pop()
            table[str(item)] = _literal(tokens, depth + 1)
        elif item != ",":
            items.append(item)
    del tokens[-1:]
    return table if first == "{" else items


def _value(token: str) -> str:
    if token.startswith("String.raw`"):
        return token[len("String.raw`") : -1]
    return _ESCAPE.sub(r"\1", token[1:-1]) if token[:1] in ("'", '"', "`") else token
