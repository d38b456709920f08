"""Fonts, accents and prose. Each way of typing a name comes out as one canonical spelling."""

import re

from symbolic.notation.atoms import NAME, NUMBER, SIGN, TEXT, WORD, Atom, Row, source
from symbolic.notation.vocabulary import CONDITION_WORDS, JOINING_WORDS, OPERATOR_WORDS
from symbolic.terms.spelling import is_bold

_INNERMOST = r"(\\[a-zA-Z]+|[a-zA-Z])(?=\}*$)"
_MARKED_BEFORE = re.compile(r"\\(d?)dot\{(.*)\}|\\nabla(\^2)? (.*)")
_UNMARKED_WORDS = frozenset(
    {"log", "ln", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "max", "min", "det", "sqrt"}
    | {"Var", "var", "Cov", "cov", "Corr", "erf", "argmax", "argmin", "arctan", "logit"}
    | {"MSE", "RMSE", "MAE", "RSS", "TSS", "ESS", "SSE", "SSR", "SST", "AIC", "BIC", "SNR", "AUC"}
    | {"ELBO", "NLL", "MLE", "mod"}
)
_UNMARKED_BEFORE_BRACKET = frozenset(
    {word for word in OPERATOR_WORDS if len(word) > 2}
    | {"KL", "Pr", "Tr", "tr", "LL", "Bias", "bias"}
    | {"Beta", "Bin", "Ber", "Bern", "Cat", "Dir", "Exp", "Gam", "Mult", "Poi", "Pois", "Unif"}
)
_ENGLISH = "(?!abc|.*d[xyz])[A-Za-z][a-z]*[aeiou][a-z]*"
_FUNCTION = "ln|log|exp|sinh?|cosh?|tanh?"
_RUN_TOGETHER = f"[npqxy]?(({_FUNCTION})[abnpqxy]?)+(d[xy])?"  # nlogn, but not cost
_DECORATED_WORDS = r"\\math(?:bb|rm|bf|cal)\{([VCP])\}(ar|ov|orr?|r)"


def nabla_of(name: str, twice: bool) -> str:
    """The one name of a gradient or Hessian that is written with no variable."""
    return rf"\nabla^2 {name}" if twice else rf"\nabla {name}"


def as_derivative(name: str) -> tuple[str, int] | None:
    r"""The name that y', \dot{y} or \nabla y is a derivative of, and the order.

    >>> as_derivative("y''"), as_derivative(r"\nabla f"), as_derivative("y")
    (('y', 2), ('f', 1), None)
    """
    if name[0] == "\\" and (found := _MARKED_BEFORE.fullmatch(name)):
        return found[2] or found[4], 1 + bool(found[1] or found[3])
    bare = name.rstrip("'")
    return (bare, len(name) - len(bare)) if bare != name else None


def upright(word: str, start: int, end: int) -> Atom:
    """A word set upright: an operator that we know, or else a name."""
    if word in OPERATOR_WORDS:
        return Atom(WORD, word, start, end)
    if word == "mod":
        return Atom(SIGN, r"\bmod", start, end, note="mod")
    return Atom(NAME, rf"\mathrm{{{word}}}", start, end)


def word_of(name: str) -> str:
    """The letters of an upright name; any other text as it is."""
    return name[8:-1] if name.startswith(r"\mathrm{") and name.endswith("}") else name


def unmarked_words(letters: str, following: str) -> list[str]:
    """Letters typed with no command, as the words and the single letters that they are.

    >>> unmarked_words("nlogn", ""), unmarked_words("sec", "("), unmarked_words("sec", "")
    (['n', 'log', 'n'], ['sec'], ['s', 'e', 'c'])
    """
    is_called = letters in _UNMARKED_BEFORE_BRACKET and following in ("(", "[", r"\left")
    if is_called or letters in _UNMARKED_WORDS:
        return [letters]
    if len(letters) > 2 and re.fullmatch(_RUN_TOGETHER, letters):
        return re.findall(f"{_FUNCTION}|.", letters)
    return [letters] if len(letters) > 4 and re.fullmatch(_ENGLISH, letters) else list(letters)


def decorated_word(initial: Atom, letters: str) -> str | None:
    r"""The Var of \mathbb{V}ar, whose first letter alone is in a font."""
    found = None if initial.scripted else re.fullmatch(_DECORATED_WORDS, initial.text + letters)
    return word if found and (word := found[1] + found[2]) in OPERATOR_WORDS else None


def prose(text: str, start: int, end: int) -> Atom:
    r"""What `\text` holds. One word is a name, unless it joins formulas."""
    words = " ".join(re.sub(r"\\([#%&_])", r"\1", text).split())
    key = words.lower().strip(",: ")
    joins = key in CONDITION_WORDS or key in JOINING_WORDS
    is_word = re.fullmatch(r"[^\W\d][\w-]*", words) and not joins
    if is_word and (text == words or words in OPERATOR_WORDS or words == "mod"):
        return upright(words, start, end)
    return Atom(SIGN if words in (",", ".", ";") else TEXT, words, start, end)


def in_font(font: str, row: Row) -> list[Atom]:
    """The row with its letters in a font. Upright or italic letters side by side are one word."""
    if font in (r"\mathrm", "") and len(row) > 1 and not any(a.scripted for a in row[:-1]):
        parts = [
            " " * bool(a.gap) + (word_of(a.text) if a.kind != SIGN or a.text in "-." else "?")
            for a in row
        ]
        letters = "".join(parts).strip()
        if letters.replace(" ", "") in OPERATOR_WORDS:
            letters = letters.replace(" ", "")
        is_differential = re.fullmatch("d[a-z]", letters)
        if re.fullmatch(r"[a-zA-Z][a-zA-Z0-9 .-]*", letters) and not is_differential:
            word = prose(letters, row[0].start, row[-1].end)
            return [row[-1].but(kind=word.kind, text=word.text, start=word.start, gap=0)]
        if is_differential:
            return [*in_font(font, row[:1]), row[1]]
    if font == r"\mathcal" and len(row) > 1 and re.fullmatch("[A-Z]+", letters := source(row)):
        return [Atom(NAME, f"{font}{{{letters}}}", row[0].start, row[-1].end)]
    return [_atom_in_font(font, atom) for atom in row]


def _atom_in_font(font: str, atom: Atom) -> Atom:
    def styled(match: re.Match[str]) -> str:
        greek = len(match[0]) > 1
        command = r"\boldsymbol" if greek and font == r"\mathbf" else font
        return match[0] if greek and font == r"\mathrm" else f"{command}{{{match[0]}}}"

    if atom.kind == NUMBER and atom.text in "01" and font in (r"\mathbf", r"\mathbb"):
        return atom.but(kind=NAME, text=f"{font}{{{atom.text}}}")
    if atom.kind == NAME and font and r"\math" not in atom.text and not is_bold(atom.text):
        return atom.but(text=re.sub(_INNERMOST, styled, atom.text, count=1))
    is_bold_inside = font == r"\mathbf" and atom.items and atom.kind != TEXT
    return atom.but(items=in_font(font, atom.items)) if is_bold_inside else atom


def accented(accent: str, row: Row, start: int, end: int) -> Atom:
    """An accent on a letter leaves its subscript outside; on more, the whole is one name."""
    if len(row) == 1 and row[0].kind == NAME and not (row[0].sup and accent == r"\bar"):
        return row[0].but(text=f"{accent}{{{row[0].text}}}", start=start, end=end)
    if accent == r"\vec" and source(row) in ("0", "1"):
        return Atom(NAME, rf"\mathbf{{{row[0].text}}}", start, end)
    wide = {r"\bar": r"\overline", r"\hat": r"\widehat", r"\tilde": r"\widetilde"}
    return Atom(
        NAME, f"{wide.get(accent, accent)}{{{source(row)}}}", start, end, note="wide", items=row
    )
