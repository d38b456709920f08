"""TeX's input: the tokens of one text, behind those that macros have put back."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from symbolic.notation.macros.tracing import Text, Token

_SPACE_AFTER = r"[ \t]*+(?:\n(?![ \t]*\n)[ \t]*+)?"  # a blank line is never dropped
_RUN = 80  # characters in one token at most, so that taking them singly stays linear
_SPECIAL = "\\{}$%#\n"
_LONGEST_CLOSER = 100


@cache
def _token_pattern(at_is_letter: bool, has_percentages: bool) -> re.Pattern[str]:
    letter = "[a-zA-Z@]" if at_is_letter else "[a-zA-Z]"
    comment = "(?<![0-9])%" if has_percentages else "%"
    return re.compile(
        rf"([^\\{{}}$%#\n]{{1,{_RUN}}})|(\\{letter}+){_SPACE_AFTER}"
        rf"|({comment}+[ \t]*(?i:chalkproof):.*){_SPACE_AFTER}|{comment}.*{_SPACE_AFTER}"
        r"|(\n(?:[ \t]*\n)*+|\\(?s:.)|#+[1-9]?|.)"
    )


class Input:
    r"""Comments are dropped, but for those that speak to Chalkproof.

    >>> source = Input(Text(r"\frac {a b}12 % half"))
    >>> source.next().text, spelt(source.argument()), spelt(source.argument())
    ('\\frac', 'a b', '1')
    """

    def __init__(
        self, origin: Text, start: int = 0, end: int | None = None, *, has_percentages: bool = False
    ) -> None:
        """With `has_percentages`, a % after a digit opens no comment, as authors of pages mean."""
        self.origin, self.position = origin, start
        self.end = len(origin.text) if end is None else end
        self.pending: list[Token] = []  # last first
        self.last: Token | None = None  # of the latest argument
        self.spend: Callable[[int], None] = lambda characters: None
        self.unclosed: list[Token] = []  # braces that were found to have no partner
        self._has_percentages = has_percentages
        self._absent: set[str] = set()
        self.make_at_letter(False)

    def make_at_letter(self, is_letter: bool) -> None:
        self.at_is_letter = is_letter
        self._match = _token_pattern(is_letter, self._has_percentages).match

    def next(self) -> Token | None:
        if self.pending:
            return self.pending.pop()
        while self.position < self.end:
            match = self._match(self.origin.text, self.position, self.end)
            assert match
            start, self.position = match.span()
            if group := match.lastindex:
                return Token(match[group], self.origin, start, match.end(group))
        return None

    def push(self, tokens: Sequence[Token]) -> None:
        """Put tokens back to be read next, at the cost of their length."""
        self.spend(size(tokens))
        self.pending += reversed(tokens)

    def single(self) -> Token | None:
        """The next token; of a run, only the first character."""
        token = self.next()
        return token and self._first_of(token)

    def _first_of(self, token: Token) -> Token:
        text, origin, start, end, is_typed = token
        if len(text) == 1 or text[0] in _SPECIAL:
            return token
        self.pending.append(Token(text[1:], origin, start + is_typed, end, is_typed))
        return Token(text[0], origin, start, start + 1 if is_typed else end, is_typed)

    def peek(self) -> str:
        """The next command or character that is not a space. Nothing is taken."""
        spaces = self.skip_spaces()
        text = self.pending[-1].text if self.pending else ""
        self.pending += reversed(spaces)
        if len(spaces) > 1:
            self.spend(len(spaces))
        return text if text[:1] in _SPECIAL else text[0]

    def skip_spaces(self) -> list[Token]:
        """Take and return the spaces that come next. A blank line is not one."""
        spaces = []
        while token := self.next():
            if token.text[0] in " \t":
                token = self._first_of(token)
            elif token.text != "\n" and not is_comment(token):
                self.pending.append(token)
                break
            spaces.append(token)
        return spaces

    def take_if(self, text: str) -> bool:
        found = self.peek() == text
        if found:
            self.skip_spaces()
            self.last = self.single()
        return found

    def item(self) -> list[Token] | None:
        """One token, or a group with its braces. None if there is neither."""
        self.skip_spaces()
        first = self.single()
        if first is None or first.text == "}" or is_blank_line(first):
            self.pending += [first] if first else []
            return None
        taken, opened = [first], [0] * (first.text == "{")
        while opened and (token := self.next()):
            if token.text == "{":
                opened.append(len(taken))
            elif token.text == "}":
                opened.pop()
            taken.append(token)
        if opened:  # each is closed at once, so that the rest is never searched again
            self.unclosed.append(first)
            while taken:
                if opened and opened[-1] == len(taken) - 1:
                    self.pending.append(taken[opened.pop()].standing_for("}"))
                self.pending.append(taken.pop())
            return None
        self.last = taken[-1]
        return taken

    def argument(self) -> list[Token] | None:
        """One token, or the inside of a group."""
        item = self.item()
        return item[1:-1] if item and item[1:] else item

    def optional(
        self, opening: str = "[", closing: str = "]", nests: bool = False
    ) -> list[Token] | None:
        """The inside of the brackets that come next, if they do and are closed."""
        if not self.take_if(opening):
            return None
        bracket = self.last
        inside = self.until([closing], opening if nests else "", within_paragraph=True)
        if inside is None and bracket:
            self.pending.append(bracket)
        return inside

    def until(
        self, closing: Sequence[str], opening: str = "", within_paragraph: bool = False
    ) -> list[Token] | None:
        """Take through `closing` outside braces, and return what came before it.

        If it does not come, nothing is taken. Each `opening` on the way uses up one `closing`.
        """
        taken: list[Token] = []
        marks, depth = {*closing, opening}, 0
        while token := self.next():
            if not marks.isdisjoint(token.text):
                token = self._first_of(token)
            taken.append(token)
            if token.text == "}" or (within_paragraph and is_blank_line(token)):
                break
            if token.text == "{" and closing[-1] != "{":
                self.pending.append(taken.pop())
                taken += self.item() or self.item() or []  # again, if it had to be closed
            elif token.text == opening:
                depth += 1
            elif _ends_with(taken, closing) and (depth := depth - 1) < 0:
                self.last = token
                return _unbraced(taken[: -len(closing)])
        self.push(taken)
        return None

    def skip_verbatim(self, closer: str) -> bool:
        """Pass over characters, with no meaning to any, through a match of the pattern `closer`."""
        pattern, seen = re.compile(closer), ""
        while self.pending and (token := self.single()):
            seen = seen[-_LONGEST_CLOSER:] + token.text
            if pattern.search(seen):
                return True
        found = closer not in self._absent and pattern.search(
            self.origin.text, self.position, self.end
        )
        if found:
            self.position = found.end()
        else:
            self._absent.add(closer)
        return bool(found)

    def end_with_line(self, token: Token) -> None:
        """Read no further than the line that holds `token`."""
        start = token.end if token.origin is self.origin else self.position
        if (end := self.origin.text.find("\n", start, self.end)) >= 0:
            self.end = end


def tokens_of(text: str) -> list[Token]:
    """The tokens of a definition of our own, in which @ is a letter."""
    source = Input(Text(text))
    source.make_at_letter(True)
    return list(iter(source.next, None))


def split(tokens: Sequence[Token], mark: str) -> list[list[Token]]:
    """The stretches between the marks that stand outside braces.

    >>> [spelt(item) for item in split(tokens_of("a, {b, c}d"), ",")]
    ['a', '{b, c}d']
    """
    source = Input(Text(""))
    source.push([*tokens, *(token.standing_for(mark) for token in tokens[-1:])])
    return list(iter(lambda: source.until([mark]), None))


def commands(names: str) -> frozenset[str]:
    """The commands with these names, which spaces part."""
    return frozenset("\\" + name for name in names.split())


def spelt(tokens: Sequence[Token] | None) -> str:
    """The characters of a name or an option, without the spaces round them."""
    return "".join([token.text for token in tokens or ()]).strip()


def size(tokens: Sequence[Token]) -> int:
    return sum([len(token.text) for token in tokens])


def braced(tokens: Sequence[Token], call: Token) -> list[Token]:
    return [call.standing_for("{"), *tokens, call.standing_for("}")]


def is_blank_line(token: Token) -> bool:
    return token.text[0] == "\n" and len(token.text) > 1


def is_comment(token: Token) -> bool:
    return token.text[0] == "%" and len(token.text) > 1


def _ends_with(tokens: list[Token], texts: Sequence[str]) -> bool:
    return [token.text.replace("\n", " ") for token in tokens[-len(texts) :]] == list(texts)


def _unbraced(tokens: list[Token]) -> list[Token]:
    """TeX takes the braces off an argument that is one group."""
    depth = 0
    for token in tokens[:-1]:
        depth += (token.text == "{") - (token.text == "}")
        if not depth:
            return tokens
    return tokens[1:-1] if depth else tokens
