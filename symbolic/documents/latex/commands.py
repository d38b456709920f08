"""What LaTeX and its packages define for text, as far as it bears on the mathematics."""

from collections.abc import Mapping
from functools import cache

from symbolic.notation.macros.expander import Meaning
from symbolic.notation.macros.input import commands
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
# A class defines these in terms of themselves.
FONT_SIZES = commands("tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge")
# The forms \align and \endalign, which amsmath asks for in the definition of another environment.
DISPLAYS = {
    f"\\{prefix}{name}{star}": rf"\{side}{{{name}{star}}}"
    for name in _names("equation align alignat flalign gather multline eqnarray displaymath")
    for star in ("", "*")
    for prefix, side in (("", "begin"), ("end", "end"))
}
# A project's copy of one of these would only put TeX's internals in place of what we know.
STANDARD_PACKAGES = _names(
    "amsmath amssymb amsfonts amsopn amsthm mathtools bm physics siunitx hyperref natbib graphicx "
    "xcolor etoolbox ifthen xparse xargs environ import subfiles comment verbatim"
)

# Names, then an xparse signature and a body.
_MACROS = {
    **{name[1:]: ("", body) for name, body in DISPLAYS.items()},
    "AtEndPreamble AfterPreamble": ("", r"\AtBeginDocument"),
    "subfix": ("m", "#1"),
    "sout xout": ("m", ""),  # what is struck out is not claimed
    "numcases subnumcases": ("m", r"\begin{equation}#1\begin{cases}"),
    "endnumcases endsubnumcases": ("", r"\end{cases}\end{equation}"),
    "includeonly lstset tikzset pgfplotsset tcbset index glossary pdfstringdefDisableCommands": (
        "m",
        "",
    ),
    "PassOptionsToPackage PassOptionsToClass addtocontents": ("mm", ""),
    "addcontentsline @setfontsize": ("mmm", ""),
    "newcolumntype": ("mom", ""),
    "lstnewenvironment newtcblisting": ("omoom", r"\verbatimenvironment{#2}"),
    "DefineVerbatimEnvironment": ("mmm", r"\verbatimenvironment{#1}"),
    "excludeversion": ("", r"\excludecomment"),
    "includeversion": ("", r"\includecomment"),
    "specialcomment": ("mmm", r"\includecomment{#1}"),
    "spnewtheorem newmdtheoremenv": ("so", r"\newtheorem"),
    "newtcbtheorem": ("o", r"\newtheorem"),
}


@cache
def text_macros() -> Mapping[str, Meaning]:
    return compiled(_MACROS)
