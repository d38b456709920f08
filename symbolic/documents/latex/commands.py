"""What LaTeX and its packages define for text, as far as it bears on the mathematics."""

from collections.abc import Mapping
from functools import cache

from symbolic.notation.macros.expander import Meaning
from symbolic.notation.macros.kernel import compiled


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


SECTIONS = (r"\part", r"\chapter", r"\section", r"\subsection", r"\subsubsection", r"\paragraph")
VERBATIM = _names(
    "verbatim Verbatim BVerbatim LVerbatim lstlisting minted comment alltt filecontents "
    "semiverbatim asy asydef CCSXML Sinput Soutput Scode sagesilent sageblock tcblisting"
)
PICTURES = _names("tikzpicture pgfpicture picture pspicture circuitikz tikzcd forest")
# These do not part what stands in them from the text round them.
LAYOUT = _names("itemize enumerate description center columns column subequations dgroup dgroup*")
_DISPLAYS = "equation align alignat flalign gather multline eqnarray displaymath"

# Names, then an xparse signature and a body.
_MACROS = {
    # The form that amsmath asks for in the definition of another environment.
    **{
        f"{prefix}{name}{star}": ("", rf"\{side}{{{name}{star}}}")
        for name in _DISPLAYS.split()
        for star in ("", "*")
        for prefix, side in (("", "begin"), ("end", "end"))
    },
    "AtEndPreamble AfterPreamble": ("", r"\AtBeginDocument"),
    "subfix": ("m", "#1"),
    "includeonly lstset tikzset pgfplotsset tcbset index glossary pdfstringdefDisableCommands": (
        "m",
        "",
    ),
    "PassOptionsToPackage PassOptionsToClass addtocontents": ("mm", ""),
    "addcontentsline @setfontsize": ("mmm", ""),
    "newcolumntype": ("mom", ""),
    "lstnewenvironment newtcblisting": ("omoom", r"\@newverbatim{#2}"),
    "DefineVerbatimEnvironment": ("mmm", r"\@newverbatim{#1}"),
    "excludeversion": ("", r"\excludecomment"),
    "includeversion": ("", r"\includecomment"),
    "specialcomment": ("mmm", r"\includecomment{#1}"),
    "spnewtheorem newmdtheoremenv": ("so", r"\newtheorem"),
    "newtcbtheorem": ("o", r"\newtheorem"),
}


@cache
def text_macros() -> Mapping[str, Meaning]:
    return compiled(_MACROS)
