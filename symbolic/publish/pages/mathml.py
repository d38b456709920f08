"""LaTeX as MathML, which browsers typeset themselves.

latex2mathml leaves text unescaped and passes on links and styles, so its tree is written out here.
"""

import html
import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from symbolic.derive.prose import rendered

_ATTRIBUTES = re.compile(
    r"accent|columnalign|displaystyle|fence|form|linethickness|[lr]space|mathvariant|(?:max|min)size"
    r"|movablelimits|scriptlevel|stretchy|width"
)
_WORD = re.compile(r"[a-zA-Z]{2,}")
_SIGNS = frozenset("∼∝·×±∓")
_BEFORE_A_SIGN = _SIGNS | set("=<>≤≥≈([{,")
_WITH_LIMITS = ("∑", "∏", "lim", "max", "min", "sup", "inf")
_STACKED = {"msub": "munder", "msubsup": "munderover"}
_SCRIPTED = {*_STACKED, *_STACKED.values(), "msup"}
_RULED = ("munder", "mover")
_TIGHT = {"lspace": "0", "rspace": "0"}
_THIN_SPACE = '<mspace width="0.1667em"></mspace>'


def formula(source: str, *, display: bool = False) -> str:
    try:
        tree = convert_to_element(source, display="block" if display else "inline")
    except Exception:  # it has an exception for each fault, with no base in common
        return f"<code>{html.escape(source)}</code>"
    tree.attrib = {"displaystyle": "true"} if display else {}
    for node in tree.iter():
        node.text = html.unescape(node.text or "")
    for node in reversed([*tree.iter()]):
        _mend_sign(node)
        _mend_layout(node)
    return _written(tree)


def prose(text: str, numbers: dict[str, str] | None = None) -> str:
    return rendered(text, html.escape, formula, lambda label: (numbers or {}).get(label, label))


def _mend_sign(node: Element) -> None:
    """latex2mathml takes some signs for names, and some names for signs."""
    text = node.text or ""
    if node.tag == "mi" and (sign := text.replace("~", "∼")) in _SIGNS:
        node.tag, node.text = "mo", sign
    elif node.tag == "mo" and text not in _WITH_LIMITS and (text == "∞" or _WORD.fullmatch(text)):
        node.tag, node.attrib = "mi", {}
    elif (
        node.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω"
    ):  # TeX sets Greek capitals upright
        node.set("mathvariant", "normal")
    elif text == "/":
        node.attrib |= _TIGHT
    elif text in _WITH_LIMITS:
        node.attrib |= {"movablelimits": "true", "lspace": "0.1em", "rspace": "0.1667em"}


def _mend_layout(node: Element) -> None:
    """Limits, scripts and a leading minus, as TeX sets them."""
    if node.tag in _STACKED and node[0].text in _WITH_LIMITS:
        node.tag = _STACKED[node.tag]
    if node.tag in _SCRIPTED:
        for sign in (sign for script in node[1:] for sign in script.iter("mo")):
            sign.attrib |= _TIGHT
    for before, child in pairwise(node):
        if before.tag == child.tag == "mo" and before.text in _BEFORE_A_SIGN and child.text == "−":
            child.set("form", "prefix")


def _written(node: Element) -> str:
    if node.tag in _RULED and node[-1].text == "―":  # which browsers do not stretch
        return f'<mrow class="{node.tag}">{_written(node[0])}</mrow>'
    kept = (f' {k}="{html.escape(v)}"' for k, v in node.items() if _ATTRIBUTES.fullmatch(k))
    pieces = [html.escape(node.text or ""), *map(_written, node[:1])]
    for pair in pairwise(node):
        # TeX sets log x apart from its neighbours; a browser does not.
        if node.tag == "mrow" and any(map(_is_function, pair)) and all(map(_needs_room, pair)):
            pieces.append(_THIN_SPACE)
        pieces.append(_written(pair[1]))
    return f"<{node.tag}{''.join(kept)}>{''.join(pieces)}</{node.tag}>"


def _is_function(node: Element) -> bool:
    head = node[0] if node.tag in ("msub", "msup") else node
    return head.tag == "mi" and bool(_WORD.fullmatch(head.text or ""))


def _needs_room(node: Element) -> bool:
    return node.tag != "mo" or node.text == ")"
