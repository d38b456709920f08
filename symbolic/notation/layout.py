"""From tokens to atoms: scripts are attached, brackets paired, and mere looks left behind.

Whatever cannot be laid out becomes a fault in its place, so it spoils only the side that holds it.
"""

from __future__ import annotations

import re

from symbolic.notation import vocabulary as words
from symbolic.notation.atoms import (
    FAULT,
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    STACKED,
    TABLE,
    WORD,
    Atom,
    has_sign,
    is_relation,
    source,
)
from symbolic.notation.brackets import BRACKETS, NULL_CLOSING, NULL_OPENING, check_depth, grouped
from symbolic.notation.commands import COMMANDS
from symbolic.notation.lettering import in_font, unmarked_words, upright
from symbolic.notation.macros import expanded_tokens
from symbolic.notation.tokens import Stream, Token, written
from symbolic.terms import UnreadableError

_SIZED = {"<": r"\langle", ">": r"\rangle"}
_LEFT = _SIZED | {"|": r"\lvert", r"\|": r"\lVert", ".": NULL_OPENING}
_RIGHT = _SIZED | {"|": r"\rvert", r"\|": r"\rVert", ".": NULL_CLOSING}
_FIRST_GROUP, _GROUP = re.compile("(?!0$)[0-9]{1,3}"), re.compile(r"[0-9]{3}(\..*)?")
_INFIXES = {r"\over": r"\frac", r"\choose": r"\binom"}
_TAKE_SCRIPTS = BRACKETS | {"!", r"\infty", r"\Re"}
_BIG_LETTERS = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}  # with i = 1 under them
_COLUMNS = ("array", "subarray", "alignat", "alignedat", "tabular")
_PLAIN_SIGNS = frozenset({*"+-/,;!&", *words.RELATION_SIGNS, r"\cdot", r"\infty"}) - {r"\perp"}


def lay_out(text: str) -> list[Atom]:
    r"""The atoms of one formula.

    >>> lay_out(r"\bar x_1^2 + \left( {\bf y} \right)")
    [\bar{x}_{1}^{2}, +, (\mathbf{y})]
    """
    return Layout(expanded_tokens(text)).row("")


class Layout:
    def __init__(self, tokens: list[Token], depth: int = 0) -> None:
        self.stream = Stream(tokens)
        self.depth = depth

    def of(self, tokens: list[Token]) -> list[Atom]:
        """The atoms of tokens that were taken from the stream as they stood."""
        return Layout(tokens, self.depth).row("")

    def row(self, closing: str) -> list[Atom]:
        """The atoms up to the token `closing`, which is taken too."""
        self.depth += 1
        check_depth(self.depth)
        stream = self.stream
        row: list[Atom] = []
        opening = max(stream.reached - 1, 0)
        gap = bracketed = False
        while stream:
            word, start, end, _ = token = stream.pop()
            word = words.SYNONYMS.get(word, word)
            count = len(row)
            if word == closing:
                stream.reached = end
                break
            if word in words.LATIN and stream and stream[-1][0] in words.LATIN:
                row += self.letters(token)
            elif word in words.LETTERS:
                row.append(Atom(NAME, word, start, end))
            elif word in _PLAIN_SIGNS:
                row.append(Atom(SIGN, word, start, end))
            elif word in BRACKETS or word in words.SIZES:
                bracketed = True
                row.append(self.bracket(word, start, end))
            elif word == r"\," or (word[0] == "\\" and word[1:].isspace()):
                gap = True
            elif word in _INFIXES:
                under = self.row(closing)
                first = row[0].start if row else start
                stack = Atom(STACKED, _INFIXES[word], first, under[-1].end if under else end)
                stack.items, stack.under = grouped(row, self.depth), under
                row, bracketed = [stack], False
                break
            elif word in words.FONT_SWITCHES:
                row += in_font(words.FONT_SWITCHES[word], self.row(closing))
                break
            else:
                try:
                    self.add(word, start, end, row)
                except UnreadableError as error:
                    row.append(Atom(FAULT, str(error), start, max(end, stream.reached)))
                if word == "{" and any(atom.text in BRACKETS for atom in row[count:]):
                    bracketed = True
            if gap and len(row) > count:
                row[count].gap, gap = True, False
        else:
            if closing:
                stream.reached = max(stream.reached, row[-1].end if row else 0)
                row.append(Atom(FAULT, f"a {closing} is missing", opening, stream.reached))
        self.depth -= 1
        return grouped(row, self.depth) if bracketed else row

    def letters(self, first: Token) -> list[Atom]:
        """Latin letters with no space between: factors, or words typed with no command."""
        stream, run = self.stream, [first]
        while stream.peek() in words.LATIN and not stream.is_spaced:
            run.append(stream.pop())
        atoms: list[Atom] = []
        for piece in unmarked_words("".join(token[0] for token in run), stream.peek()):
            start, end, run = run[0][1], run[len(piece) - 1][2], run[len(piece) :]
            atoms.append(upright(piece, start, end) if piece[1:] else Atom(NAME, piece, start, end))
        has_base = stream.peek() in ("2", "10") and stream.peek(1) == "(" and not stream.is_spaced
        if has_base and atoms[-1].text == "log":  # log2(x), as in a program
            atoms[-1].sub = self.of([stream.pop()])
        return atoms

    def bracket(self, word: str, start: int, end: int) -> Atom:
        if word in words.SIZES:
            if not self.stream:
                return Atom(FAULT, f"{word} has no bracket", start, end)
            ahead = [self.stream.peek(k) for k in range(3)]
            if ahead[::2] == ["{", "}"] and ahead[1] in (*BRACKETS, "|"):  # \Big{(}
                self.stream.push(self.stream.argument() or [])
            size, (word, _, end, _) = word, self.stream.pop()
            word = words.SYNONYMS.get(word, word)
            if word[0] == "." and word[1:].isdigit():  # \left.2x
                self.stream.append((word[1:], end - len(word) + 1, end, False))
                word = "."
            opens = size == r"\left" or size.endswith("l")
            closes = size == r"\right" or size.endswith("r")
            word = (_LEFT if opens else _RIGHT if closes else _SIZED).get(word, word)
        return Atom(SIGN, word, start, end)

    def argument(self) -> list[Atom]:
        stream = self.stream
        if stream.take_if("{"):
            return self.row("}")
        if stream.peek() in ("", "}", "^", "_", "&", "=", r"\\"):
            raise UnreadableError("an argument is missing")
        word, start, end, _ = stream.single()
        word = words.SYNONYMS.get(word, word)
        if word in words.LETTERS:
            return [Atom(NAME, word, start, end)]
        row: list[Atom] = []
        self.depth += 1
        check_depth(self.depth)
        try:
            self.add(word, start, end, row)
        finally:
            self.depth -= 1
        return row or self.argument()

    def raw_argument(self) -> list[Token]:
        self.stream.take_if("*")
        if (tokens := self.stream.argument()) is None:
            raise UnreadableError("an argument is missing or is not closed")
        return tokens

    def optional_argument(self) -> list[Atom]:
        tokens = self.stream.take_until("]") if self.stream.take_if("[") else None
        return self.of(tokens) if tokens else []

    def add(self, word: str, start: int, end: int, row: list[Atom]) -> None:
        """Add to the row what `word` and its arguments print."""
        if word in ("^", "_", "'"):
            self.script(word, end, row)
        elif command := COMMANDS.get(word):
            row += command(self, word, start, end)
        elif word[-1].isdigit() and word[0] != "\\" and word.isascii():
            row.append(self.number(word, start, end, row))
        elif word == "{":
            self.braces(start, row)
        elif word in words.BIG_OPERATORS:
            row.append(Atom(WORD, word, start, end))
        elif word in words.WORD_COMMANDS or (word[0] == "\\" and word[1:] in words.OPERATOR_WORDS):
            row.append(upright(word[1:], start, end))
        elif word == r"\begin":
            self.environment(start, row)
        elif word in ("}", r"\end", "$", "#"):
            raise UnreadableError(f"a {word} has no partner")
        elif word == r"\perp" and row and row[-1].text == word:
            row[-1].end = end
        else:
            row.append(Atom(NAME if word.isalpha() else SIGN, word, start, end))

    def covering(self, atoms: list[Atom], start: int) -> list[Atom]:
        """The atoms, with their place widened to the command that made them."""
        if atoms:
            atoms[0].start, atoms[-1].end = start, max(start, self.stream.reached)
        return atoms

    def number(self, digits: str, start: int, end: int, row: list[Atom]) -> Atom:
        """Outside brackets, the commas of 1,826,214 group its digits."""
        stream = self.stream
        if stream.peek() == "," and _FIRST_GROUP.fullmatch(digits) and not _is_open(row):
            while stream.peek() == "," and _GROUP.fullmatch(stream.peek(1)) and not stream[-2][3]:
                stream.pop()
                more, _, end, _ = stream.pop()
                digits += "{,}" + more
        if stream.peek() == "." and stream.peek(1) in words.ACCENTS and not stream[-2][3]:
            digits, end = digits + ".", stream.pop()[2]  # of a recurring decimal
        return Atom(NUMBER, digits, start, end)

    def script(self, mark: str, end: int, row: list[Atom]) -> None:
        base = row[-1] if row else None
        if mark != "'" and base and base.kind != WORD and (typed := self.unbraced_script()):
            self.argument()
            raise UnreadableError(f"{mark}{typed} takes one character; write {mark}{{{typed}}}")
        script = [] if mark == "'" else self.argument()
        if base and is_relation(base):
            base.note, base.end = source(script), self.stream.reached
            return
        if not base or (base.kind == SIGN and base.text not in _TAKE_SCRIPTS):
            raise UnreadableError("a script has nothing to stand on")
        primes = int(mark == "'")
        while mark == "^" and script and script[0].text in (r"\prime", "'"):
            primes, script = primes + 1, script[1:]
        if script and (base.sup if mark == "^" else base.sub):
            raise UnreadableError("two superscripts or two subscripts stand on one base")
        base.raised = base.end if mark == "^" else base.raised
        base.primes, base.end = base.primes + primes, max(end, self.stream.reached)
        if script:
            base.sup, base.sub = (script, base.sub) if mark == "^" else (base.sup, script)
        if base.text in _BIG_LETTERS and has_sign(base.sub, "="):
            base.kind, base.text = WORD, _BIG_LETTERS[base.text]

    def unbraced_script(self) -> str:
        """The 10 of 2^10 or the -1 of x^-1, which TeX would tear apart."""
        stream = self.stream
        first = stream.peek()
        if first == "-" and stream.peek(1)[:1].isalnum() and not stream[-2][3]:
            return first + stream.peek(1)
        return first if first[1:] and first[0].isdigit() else ""

    def braces(self, start: int, row: list[Atom]) -> None:
        """Braces do not print, so they group only for a script, an operator or a slash."""
        if row and self.stream.peek() in ("^", "_", "'"):  # a macro's {^\top} acts on what precedes
            self.stream.push(self.stream.take_until("}") or [])
            return
        inside = self.covering(self.row("}"), start)
        mark = self.stream.peek()
        if len(inside) == 1:
            holds = inside[0].sup if mark in ("^", "'") else inside[0].sub if mark == "_" else ()
        else:
            operand = row and (row[-1].kind == WORD or row[-1].text == "/")
            holds = inside if mark in ("^", "_", "'", "!") or operand else ()
        is_mean = row and row[-1].text == r"\mathbb{E}" and len(inside) > 1
        if is_mean or (holds and not any(map(is_relation, inside))):
            inside = [Atom(GROUP, "{", start, self.stream.reached, inside, "}")]
        row += inside

    def environment(self, start: int, row: list[Atom]) -> None:
        name = written(self.raw_argument()).rstrip("*")
        if name in _COLUMNS:
            self.optional_argument()
            self.raw_argument()
        inside = self.row(r"\end")
        if self.stream.peek() == "{":
            self.raw_argument()
        if name in words.ROW_ENVIRONMENTS and not (row and row[-1].text == r"\{"):
            row += inside
        else:
            row.append(Atom(TABLE, name, start, max(start, self.stream.reached), inside))


def _is_open(row: list[Atom]) -> bool:
    """Has a bracket been opened lately, and not closed?"""
    signs = [atom.text for atom in row[-40:]]
    return sum(map(signs.count, ("(", "[", r"\{"))) > sum(map(signs.count, (")", "]", r"\}")))
