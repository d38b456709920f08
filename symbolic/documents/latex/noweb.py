"""Sweave and knitr: LaTeX with chunks of R between `<<options>>=` and `@`."""

import re

from symbolic.notation.macros.tracing import Text, rewritten

ENDINGS = (".rnw", ".snw")
SET_PARENT = r"\setparent"
_HEAD = r"[ \t]*<<.{0,1000}>>="
_CHUNK = re.compile(rf"(?m)^({_HEAD}).*(?:\n(?![ \t]*@(?:\s|\Z)|{_HEAD}).*)*+(?:\n[ \t]*@.*)?")
_CHILDREN = re.compile(r"""\bchild\s*=\s*(c\([^()]*\)|"[^"]*"|'[^']*')""")
_PARENT = re.compile(r"""(?m)^[^#\n]*\bset_parent\(\s*["']([^"'\n]+)""")


def without_chunks(source: Text) -> Text:
    r"""The LaTeX alone, with a command for each child or parent document.

    >>> without_chunks(Text("a\n<<child='b.Rnw'>>=\nx$y\n@\nc")).text
    'a\n\\input{b.Rnw} \nc'
    """
    return rewritten(source, 0, len(source.text), _CHUNK, _inputs)


def children(options: str) -> list[str]:
    """The files that a chunk's options name as its children."""
    found = _CHILDREN.search(options)
    return re.findall(r"""["']([^"']+)["']""", found[1]) if found else []


def _inputs(chunk: re.Match[str]) -> str:
    calls = [f"{SET_PARENT}{{{name}}}" for name in _PARENT.findall(chunk[0])]
    calls += [rf"\input{{{name}}}" for name in children(chunk[1])]
    return "".join(calls) + " "
