"""What a fence holds, by the words after its opening marks."""

import re
from typing import NamedTuple

# The kinds of block that Quarto knows by the start of a label.
_LABELS = {
    "thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition",
    "def": "definition", "exm": "example", "exr": "exercise", "sol": "solution",
}  # fmt: skip
# In knitr and Quarto any other name in braces is a language.
_PROSE = re.compile(
    r"prf:\w+|note|admonition|tip|hint|important|warning|caution|attention|danger|error|seealso"
    r"|dropdown|toggle|margin|sidebar|topic|card|figure|tab-\w+|exercise|solution|block2?|asis"
    r"|theorem|lemma|corollary|proposition|conjecture|definition|example|hypothesis|proof|remark"
)
# In MyST any other name in braces is a directive that holds prose.
_CODE = re.compile(
    r"code.*|sourcecode|literalinclude|parsed-literal|highlight|doctest|test\w+|ipython3?|jupyter-.+"
    r"|plot|mermaid|graphviz|digraph|dot|tikz|uml|raw|raw-cell|toctree|tableofcontents|bibliography"
    r"|index|auto\w+|r|python3?|julia|ojs|bash|sh|sql|stan|js|css|c|cpp|rcpp|octave|comment"
)
_FOREIGN = {
    "=tex": "latex",
    "=latex": "latex",
    "raw latex": "latex",
    "raw tex": "latex",
    "eval-rst": "rst",
}


class Fence(NamedTuple):
    holds: str  # prose, code, formula, equations, include, latex, rst or html
    name: str = ""  # the kind of block, or the file to include


def fence(mark: str, info: str, runs_chunks: bool) -> Fence:
    """`runs_chunks` is true of R Markdown and Quarto.

    >>> fence(":::", "{#thm-mean}", True), fence("```", "{grid} 2", False).holds
    (Fence(holds='prose', name='theorem'), 'prose')
    >>> fence("```", "{grid}", True).holds, fence("```", "math-ish", False).holds
    ('code', 'code')
    """
    braced = re.match(r"\{\s*([=\w:-]+)[^{}]*\}\s*(.*)", info)
    name, argument = (braced[1].lower(), braced[2]) if braced else ("", "")
    if name == "math":
        return Fence("equations")
    if name == "include":
        return Fence("include", argument)
    if foreign := _FOREIGN.get(name) or _FOREIGN.get(f"{name} {argument}"):
        return Fence(foreign)
    if name == "=html" or (name, argument) == ("raw", "html"):
        return Fence("html")
    if re.match(r"(?:math|katex|\{\.math\})(?!\S)", info) and mark[0] != ":":
        return Fence("formula")
    if name:
        is_prose = _PROSE.fullmatch(name) or not (
            _CODE.fullmatch(name) or (runs_chunks and mark[0] != ":")
        )
    else:
        is_prose = mark[0] == ":" or info.startswith("ad-")  # Obsidian's admonitions
    word = re.search(r"(?:prf:|ad-)?([a-z]+)", info)
    return (
        Fence("prose", _LABELS.get(word[1], word[1]) if word else "") if is_prose else Fence("code")
    )
