"""Text that TeX prints or drops with no meaning given to its characters."""

import re
from collections.abc import Callable

from symbolic.documents.latex.commands import VERBATIM
from symbolic.documents.reading import Reading
from symbolic.notation.macros.expander import ENTER
from symbolic.notation.macros.tracing import Token


class Verbatim:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.tex = reading, reading.macros
        self.environments = set(VERBATIM)
        self.commands: dict[str, Callable[[Token], object]] = {
            r"\verb": self._verb,
            r"\lstinline": self._listing,
            r"\mintinline": self._listing,
            **dict.fromkeys((r"\url", r"\href", r"\path", r"\Sexpr"), self._braced),
            r"\excludecomment": self._declare,
            r"\verbatimenvironment": self._declare,
            r"\includecomment": lambda _: self.environments.discard(self.tex.name()),
            r"\ExplSyntaxOn": lambda _: self.tex.input.skip_verbatim(r"\\ExplSyntaxOff|\Z"),
        }

    def is_opened_by(self, token: Token, name: str) -> bool:
        """minted names the environment of each language, as pythoncode."""
        is_minted = name.endswith("code") and not token.text.startswith(ENTER)
        return is_minted or name.rstrip("*") in self.environments

    def skip_environment(self, token: Token, name: str) -> None:
        if not self.tex.input.skip_verbatim(rf"\\end\s*\{{{re.escape(name)}\}}"):
            message = rf"\begin{{{name}}} is never closed, so it is passed over"
            self.reading.complain(token.origin, token.start, message)

    def _declare(self, token: Token) -> None:
        self.environments.add(self.tex.name())

    def _verb(self, token: Token) -> None:
        self.tex.input.take_if("*")
        self._skip_argument()

    def _listing(self, token: Token) -> None:
        self.tex.input.optional()
        if token.text == r"\mintinline":
            self.tex.input.argument()
        self._skip_argument()

    def _braced(self, token: Token) -> None:
        if self.tex.input.peek() == "{":
            self._skip_argument()

    def _skip_argument(self) -> None:
        """Between like characters, or in braces. It ends with its line at the latest."""
        source = self.tex.input
        if opening := source.single():
            source.skip_verbatim(re.escape(opening.text.replace("{", "}")) + r"|\n")
