"""A formula of a LaTeX document, from its opening delimiter until its closing one comes."""

import re
from enum import Enum, auto

from symbolic.documents.latex.commands import FONT_SIZES
from symbolic.documents.latex.overlays import on_last_slide
from symbolic.documents.reading import ENVIRONMENT, reads_as_prose
from symbolic.notation.macros.expander import ENTER, LEAVE, Expander
from symbolic.notation.macros.input import braced, commands, is_blank_line
from symbolic.notation.macros.tracing import Token, Traced
from symbolic.notation.vocabulary import TEXTS

OPENER = re.compile(rf"\$|\\[(\[]|\\begin\{{({ENVIRONMENT})\}}")
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\ensuremath": r"\endensuremath"}
# A project that defines these anew changes only their look.
_ALWAYS_FIXED = FONT_SIZES | commands(
    "\\ label tag nonumber notag left right Rightarrow Longrightarrow Leftrightarrow implies iff"
)
_LOOK_AHEAD = 200  # characters


class Outcome(Enum):
    GOES_ON = auto()
    CLOSED = auto()
    BROKEN = auto()  # it is never closed, and the token belongs to the text


class OpenFormula:
    def __init__(self, opener: Token, tex: Expander, in_group: bool) -> None:
        """It is `in_group` if a closing brace could end a group of the text round it."""
        self.opener, self.tex, self.in_group = opener, tex, in_group
        found = OPENER.fullmatch(opener.text)
        self.environment = found[1] or "" if found else ""
        self.closer = _CLOSERS.get(opener.text, rf"\end{{{self.environment}}}")
        self.is_display = opener.text in ("$$", r"\[") or self.environment not in ("", "math")
        self.fixed = {self.closer, *_ALWAYS_FIXED}
        self.tokens: list[Token] = []
        self.modes: list[bool] = []  # outside each open brace, whether that is mathematics
        self.has_blank_line = False

    def traced(self) -> Traced:
        nothing = self.opener.standing_for("")
        return Traced(on_last_slide(self.tokens, self.tex.repeat) or [nothing], self.tex.arguments)

    def give_up(self, call: Token) -> None:
        """Keep only what was typed, with a macro that ran away left as it stands."""
        typed = dict.fromkeys(token for token in self.tokens if token.is_typed)
        self.tokens = [*typed, call]
        depth = sum((token.text == "{") - (token.text == "}") for token in typed)
        while len(self.modes) > max(depth, 0):
            self.tex.in_math = self.modes.pop()
            self.tex.end_group()

    def add(self, token: Token) -> Outcome:
        text = token.text
        if text[0] in "\\$\n":
            return self._add_special(token)
        if text == "{":
            self.modes.append(self.tex.in_math)
            self.tex.in_math &= not (self.tokens and self.tokens[-1].text in TEXTS)
            self.tex.begin_group()
        elif text == "}" and self.modes:
            self.tex.in_math = self.modes.pop()
            self.tex.end_group()
        elif text == "}" and self.in_group and not self.is_display:
            return Outcome.BROKEN
        self.tokens.append(token)
        return Outcome.GOES_ON

    def _add_special(self, token: Token) -> Outcome:
        text, source = token.text, self.tex.input
        if self._is_closed_by(token):
            return Outcome.CLOSED
        if self._is_broken_by(token):
            return Outcome.BROKEN
        if text == r"\ensuremath":
            inside, dollar = source.argument() or [], token.standing_for("$")
            source.push(braced(inside, token) if self.tex.in_math else [dollar, *inside, dollar])
        elif self.modes and text in ("$", r"\(", r"\)"):
            self.tex.in_math = not self.tex.in_math
            self.tokens.append(token if text == "$" else token.standing_for("$"))
        elif not text.startswith((ENTER, LEAVE)):
            self.tokens.append(token)
        return Outcome.GOES_ON

    def _is_closed_by(self, token: Token) -> bool:
        text = token.text
        if text != "$":
            is_alike = {text, self.closer} in ({r"\)", "$"}, {r"\]", "$$"}) and not self.modes
            return is_alike or (text == self.closer and not (self.modes and text == r"\)"))
        if self.modes and not self.has_blank_line:
            return False
        if self.closer in ("$$", r"\]"):
            return self.tex.input.take_if("$")
        return self.closer in ("$", r"\)")

    def _is_broken_by(self, token: Token) -> bool:
        """TeX allows no blank line in a formula, but authors who ignore its errors leave some."""
        if is_blank_line(token) or token.text == r"\par":
            self.has_blank_line = True
            ahead = token.origin.text[token.end : token.end + _LOOK_AHEAD].partition("\n")[0]
            return not self.is_display or (self.tex.in_math and reads_as_prose(ahead))
        is_again = (
            token.text == self.opener.text
            and not self.modes
            and self.environment not in ("aligned", "split", "gathered")
        )
        is_display = token.text == r"\[" and (self.has_blank_line or not self.modes)
        return is_again or is_display or token.text in (r"\end{document}", r"\section", r"\item")
