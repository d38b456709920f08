"""Text as TeX sees it: commands and single characters, each with its place."""

import re
import unicodedata

from symbolic.terms import LimitError, limits

Token = tuple[str, int, int, bool]  # text, start, end, and whether white space came before it

_TOKEN = re.compile(
    r"""((?:[\s\u200b\u2061\u2062\ufeff]|(?<![0-9])%[^\n]*|\(\\\#eq:[^()]*\))*+)
    ( [a-zA-Z{}()^_+] | \\[a-zA-Z]+ | \\.
    | [0-9]+(?:(?:\{,\}|\\,|[\u2009\u202f])[0-9]{3}(?![0-9]))*
        (?:(?:\.|\{,\})[0-9]+)?
    | \.[ ]?\.[ ]?\. | \.[0-9]+ | := | =: | [<>=]= | (?<=[ ])!= | [-=]>(?!=)
    | [⁰¹²³⁴-⁹⁺⁻ⁿⁱᵀ]+ | [₀-₉₊₋ᵢⱼₖₙₜ]+ | . | $)""",
    re.VERBOSE | re.DOTALL,
)
_OPENERS, _CLOSERS = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
_STYLES = {"DOUBLE-STRUCK": r"\mathbb", "BOLD": r"\mathbf", "SCRIPT CAPITAL": r"\mathcal"}
_MARKS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\bar"}


def tokenize(text: str) -> list[Token]:
    r"""The tokens of `text`, without its comments, white space and bookdown's labels.

    >>> [token[0] for token in tokenize(r"\frac{1{,}000}{x²}")]
    ['\\frac', '{', '1{,}000', '}', '{', 'x', '^', '{', '2', '}', '}']
    """
    tokens: list[Token] = []
    end, is_ascii = 0, text.isascii()
    for space, word in _TOKEN.findall(text):
        start = end + len(space)
        end = start + len(word)
        if not (is_ascii or word.isascii()):
            _add_unicode(tokens, (word, start, end, bool(space)))
        elif word:
            tokens.append((word, start, end, bool(space)))
    return tokens


def formula_tokens(text: str) -> list[Token]:
    """As `tokenize`, for one formula, whose length has a limit."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise LimitError(f"a formula is longer than {limits.FORMULA_CHARACTERS:,} characters")
    return tokenize(text)


def _add_unicode(tokens: list[Token], token: Token) -> None:
    """Raised, lowered, styled and accented characters become the LaTeX that prints them."""
    word, start, end, spaced = token
    kind, plain = unicodedata.decomposition(word[0]), unicodedata.normalize("NFKD", word)
    if word in _MARKS and tokens:
        letter, start, _, spaced = tokens.pop()
        words = [_MARKS[word], letter]
    elif plain[1:] in _MARKS:
        words = [_MARKS[plain[1:]], plain[0]]
    elif kind.startswith(("<super>", "<sub>")):
        script = "^" if kind.startswith("<super>") else "_"
        words = [script, "{", *re.findall("[0-9]+|.", plain), "}"]
    elif word == "°":
        words = ["^", r"\circ"]
    elif kind.startswith("<fraction>"):
        top, _, bottom = plain.partition("⁄")
        words = [r"\frac", "{", top, "}", "{", bottom, "}"]
    elif kind.startswith("<font>") and word not in "ℓℏ":
        name = unicodedata.name(word)
        words = [*(font for style, font in _STYLES.items() if style in name), plain]
    else:
        words = [word]
    tokens.extend((part, start, end, spaced and not place) for place, part in enumerate(words))


def written(tokens: list[Token]) -> str:
    """The text that reads as these tokens."""
    parts: list[str] = []
    for word, _, _, spaced in tokens:
        if parts and (spaced or (word[0].isalpha() and parts[-1][1:].isalpha())):
            parts.append(" ")
        parts.append(word)
    return "".join(parts)


class Stream(list[Token]):
    """Tokens yet to be read, held last first so that `pop` gives the next."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(reversed(tokens))
        self.reached = 0  # where the last argument that was taken ends

    def push(self, tokens: list[Token]) -> None:
        self.extend(reversed(tokens))

    def peek(self, ahead: int = 0) -> str:
        try:
            return self[-1 - ahead][0]
        except IndexError:
            return ""

    @property
    def is_spaced(self) -> bool:
        """Does white space come before the next token?"""
        return self[-1][3]

    def brace_number(self) -> None:
        """Make all of a number that comes next one argument."""
        if self.peek()[:1].isdigit():
            _, start, end, _ = number = self.pop()
            self.push([("{", start, start, False), number, ("}", end, end, False)])

    def skip(self, count: int) -> None:
        """Take so many tokens, or all that are left."""
        for _ in range(min(count, len(self))):
            self.reached = self.pop()[2]

    def take_to_end_of_cell(self, whole_table: bool = False) -> list[Token]:
        r"""Take what comes before the group, the \left, the table or else the cell ends."""
        taken: list[Token] = []
        depth = 0
        while self and (depth or whole_table or self.peek() not in ("&", r"\\", r"\cr")):
            depth += (self.peek() in _OPENERS) - (self.peek() in _CLOSERS)
            if depth < 0:
                break
            taken.append(self.pop())
        return taken

    def text_and_mathematics(self) -> list[list[Token]]:
        """Take all of some text, in pieces that are prose and mathematics in turn."""
        pieces: list[list[Token]] = [[]]
        braces = 0  # within the mathematics, whose own text may have dollars
        while self:
            token, in_mathematics = self.pop(), len(pieces) % 2 == 0
            braces += in_mathematics * ((token[0] == "{") - (token[0] == "}"))
            if token[0] in ("$", r"\(", r"\)") and braces <= 0:
                pieces.append([])
            else:
                pieces[-1].append(token)
        return pieces

    def take_if(self, word: str) -> bool:
        if not self or self[-1][0] != word:
            return False
        self.reached = self.pop()[2]
        return True

    def take_until(self, closing: str) -> list[Token] | None:
        """Take through the next `closing` outside braces, and give what came before it."""
        taken: list[Token] = []
        depth = 0
        while self:
            token = self.pop()
            if token[0] == closing and not depth:
                self.reached = token[2]
                return taken
            depth += (token[0] == "{") - (token[0] == "}")
            taken.append(token)
        return None

    def single(self) -> Token:
        """The next token; of a number, only the first digit, as in `\\frac12`."""
        word, start, end, spaced = self.pop()
        if len(word) > 1 and word[0].isdigit():
            cut = min(start + 1, end)
            rest = tokenize(word[1:])
            self.push([(w, min(cut + a, end), min(cut + b, end), s) for w, a, b, s in rest])
            word, end = word[0], cut
        self.reached = end
        return word, start, end, spaced

    def argument(self) -> list[Token] | None:
        """The inside of a braced group, or one token."""
        if self.peek() in ("", "}"):
            return None
        return self.take_until("}") if self.take_if("{") else [self.single()]
