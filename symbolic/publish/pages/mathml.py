"""LaTeX as MathML, which browsers typeset themselves.

latex2mathml leaves text unescaped and passes on links and styles, so its tree is written out here.
"""

import html
import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from symbolic.derive.prose import rendered

_ATTRIBUTES = {
    "accent",
    "columnalign",
    "display",
    "displaystyle",
    "fence",
    "form",
    "linethickness",
    "lspace",
    "mathvariant",
    "maxsize",
    "minsize",
    "movablelimits",
    "rspace",
    "scriptlevel",
    "stretchy",
    "width",
}
_FUNCTION = re.compile(r"[a-zA-Z]{2,}")
_SIGNS = "~∼∝·×±∓"
_THIN_SPACE = '<mspace width="0.1667em"></mspace>'


def formula(source: str, *, display: bool = False) -> str:
    try:
        tree = convert_to_element(source, display="block" if display else "inline")
    except Exception:  # it has an exception for each fault, with no base in common
        return f"<code>{html.escape(source)}</code>"
    tree.attrib = {"displaystyle": "true"} if display else {}
    return _written(tree)


def prose(text: str, numbers: dict[str, str] | None = None) -> str:
    return rendered(text, html.escape, formula, lambda label: (numbers or {}).get(label, label))


def _mend(node: Element) -> None:
    """latex2mathml takes some signs for names, and every minus for a subtraction."""
    for child in node:
        sign = html.unescape(child.text or "")
        if child.tag == "mi" and len(sign) == 1 and sign in _SIGNS:
            child.tag, child.text = "mo", sign.replace("~", "∼")
        elif sign == "/":
            child.attrib |= {"lspace": "0", "rspace": "0"}
    for before, child in pairwise(node):
        opens = before.tag == "mo" and html.unescape(before.text or "") in _SIGNS + "=<>≤≥≈([,"
        if opens and child.tag == "mo" and html.unescape(child.text or "") == "−":
            child.set("form", "prefix")


def _written(node: Element) -> str:
    _mend(node)
    kept = "".join(f' {k}="{html.escape(v)}"' for k, v in node.attrib.items() if k in _ATTRIBUTES)
    pieces = [html.escape(html.unescape(node.text or ""))]
    for place, child in enumerate(node):
        pieces.append(_written(child))
        # TeX sets log x apart from its neighbours; a browser does not.
        neighbours = child, *node[place + 1 : place + 2]
        if node.tag == "mrow" and len(neighbours) == 2 and any(map(_is_function, neighbours)):
            pieces += [_THIN_SPACE] * all(map(_needs_room, neighbours))
    return f"<{node.tag}{kept}>{''.join(pieces)}</{node.tag}>"


def _is_function(node: Element) -> bool:
    head = node[0] if node.tag in ("msub", "msup") else node
    return head.tag == "mi" and bool(_FUNCTION.fullmatch(head.text or ""))


def _needs_room(node: Element) -> bool:
    return node.tag != "mo" or html.unescape(node.text or "") == ")"
