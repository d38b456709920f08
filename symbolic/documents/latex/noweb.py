"""Sweave and knitr: LaTeX with chunks of R between `<<options>>=` and `@`."""

import re

from symbolic.notation.macros.tracing import Text, rewritten

ENDINGS = (".rnw", ".snw")
_HEAD = r"[ \t]*<<.{0,1000}>>="
_CHUNK = re.compile(rf"(?m)^({_HEAD}).*(?:\n(?![ \t]*@(?:\s|\Z)|{_HEAD}).*)*+(?:\n[ \t]*@.*)?")
_CHILDREN = re.compile(r"""\bchild\s*=\s*(c\([^()]*\)|"[^"]*"|'[^']*')""")


def without_chunks(source: Text) -> Text:
    r"""The LaTeX alone, with an \input for each child document.

    >>> without_chunks(Text("a\n<<child='b.Rnw'>>=\nx$y\n@\nc")).text
    'a\n\\input{b.Rnw} \nc'
    """
    return rewritten(source, 0, len(source.text), _CHUNK, _inputs)


def children(options: str) -> list[str]:
    """The files that a chunk's options name as its children."""
    found = _CHILDREN.search(options)
    return re.findall(r"""["']([^"']+)["']""", found[1]) if found else []


def _inputs(chunk: re.Match[str]) -> str:
    return "".join(rf"\input{{{name}}}" for name in children(chunk[1])) + " "
