"""From tokens to atoms: scripts are attached, brackets paired, and mere looks left behind.

Whatever cannot be laid out becomes a fault in its place, so it spoils only the side that holds it.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from symbolic.notation import vocabulary as words
from symbolic.notation.atoms import (
    FAULT,
    GROUP,
    NAME,
    NUMBER,
    ROWS,
    SIGN,
    STACKED,
    TABLE,
    UNIT,
    WORD,
    Atom,
    is_relation,
)
from symbolic.notation.brackets import BRACKETS, NULL_CLOSING, NULL_OPENING, check_depth, grouped
from symbolic.notation.commands import COMMANDS
from symbolic.notation.commands.looks import NEGATIVE_SPACES, overprint
from symbolic.notation.commands.overlays import Slides
from symbolic.notation.commands.quantities import UPRIGHT, italic_unit, unit_after
from symbolic.notation.lettering import in_font, unmarked_words, upright
from symbolic.notation.macros import expanded_tokens
from symbolic.notation.numerals import numeral
from symbolic.notation.scripting import attach_script, scripts_before
from symbolic.notation.tokens import Stream, Token, tokenize, written
from symbolic.terms import UnreadableError

_SIZED = {"<": r"\langle", ">": r"\rangle"}
_LEFT = _SIZED | {"|": r"\lvert", r"\|": r"\lVert", ".": NULL_OPENING}
_RIGHT = _SIZED | {"|": r"\rvert", r"\|": r"\rVert", ".": NULL_CLOSING}
_INFIXES = {r"\over": r"\frac", r"\choose": r"\binom"}
_INFIXES |= dict.fromkeys((r"\atop", r"\brace", r"\brack"), r"\atop")
_BIG_SIGNS = {r"\cup": r"\bigcup", r"\cap": r"\bigcap", r"\land": r"\bigwedge", r"\lor": r"\bigvee"}
_BIG_SIGNS |= {r"\oplus": r"\bigoplus", r"\otimes": r"\bigotimes"}
_CURRENCIES = {r"\$": r"\mathrm{dollar}", r"\pounds": r"\mathrm{GBP}", "£": r"\mathrm{GBP}"}
_CURRENCIES |= dict.fromkeys((r"\euro", "€"), r"\mathrm{euro}")
_DIGITS = frozenset("0123456789")
_AFTER_A_NUMBER = frozenset("+-=<>/^})]")  # no more digits and no unit can follow
_ALONE = _DIGITS | words.LETTERS
_POWERED = ("sin", "cos", "tan", "csc", "sec", "cot", "sinh", "cosh", "tanh", "log", "ln")
_PLAIN_SIGNS = frozenset({*"+-/,;!&", *words.RELATION_SIGNS, r"\cdot", r"\infty"}) - {r"\perp"}


def lay_out(text: str) -> list[Atom]:
    r"""The atoms of one formula.

    >>> lay_out(r"\bar x_1^2 + \left( {\bf y} \right)")
    [\bar{x}_{1}^{2}, +, (\mathbf{y})]
    """
    return Layout(expanded_tokens(text)).row("")


# What a command puts on the page, given the layout, the command and its place.
Command = Callable[["Layout", str, int, int], list[Atom]]


class Layout:
    def __init__(self, tokens: list[Token], depth: int = 0) -> None:
        self.tokens, self.stream = tokens, Stream(tokens)
        self.depth = depth
        self.has_quad = False  # one has been met; within an argument it parts nothing
        self.in_subscript = False
        self.slides: Slides | None = None  # once an overlay is met

    def spell(self, text: str, start: int, *arguments: list[Token]) -> None:
        """Go on with `text`, in the place of the command at `start`. #1 is its first argument."""
        end, tokens = max(start, self.stream.reached), []
        for place, piece in enumerate(re.split("#([1-9])", text)):
            own = [(word, start, end, spaced) for word, _, _, spaced in tokenize(piece)]
            tokens += arguments[int(piece) - 1] if place % 2 else own
        self.stream.push(tokens)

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
        gap, bracketed = 0, False
        while stream:
            word, start, end, _ = token = stream.pop()
            word = words.SYNONYMS.get(word, word)
            if word == closing:
                stream.reached = end
                break
            count = len(row) if gap or word == "{" else 0
            if word in words.LATIN and stream and stream[-1][0] in words.LATIN:
                row += self.letters(token)
            elif word in words.LETTERS:
                row.append(Atom(NAME, word, start, end))
            elif word in _PLAIN_SIGNS:
                row.append(Atom(SIGN, word, start, end))
            elif word in _DIGITS and stream and stream[-1][0] in _AFTER_A_NUMBER:
                row.append(Atom(NUMBER, word, start, end))
            elif word in BRACKETS or word in words.SIZES:
                bracketed = True
                row.append(self.bracket(word, start, end))
            elif word in words.SPACES:
                gap += words.SPACES[word]
                continue
            else:
                left = len(stream)
                try:
                    self.add(word, start, end, row)
                except UnreadableError as error:
                    typed = written(self.tokens[-left - 1 : len(self.tokens) - len(stream)])
                    row.append(Atom(FAULT, str(error), start, max(end, stream.reached), note=typed))
                if word == "{" and any(atom.text in BRACKETS for atom in row[count:]):
                    bracketed = True
            if gap and len(row) > count:
                row[count].gap, gap = gap, 0
        else:
            if closing:
                stream.reached = max(stream.reached, row[-1].end if row else 0)
                row.append(
                    Atom(FAULT, f"a {closing} is missing", opening, stream.reached, note="{")
                )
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
            if word[0] in ".<>" and word[1:]:  # \left.2x, \right>=
                self.stream.append((word[1:], end - len(word) + 1, end, False))
                word = word[0]
            word = words.SYNONYMS.get(word, word)
            opens = size == r"\left" or size.endswith("l")
            closes = size == r"\right" or size.endswith("r")
            word = (_LEFT if opens else _RIGHT if closes else _SIZED).get(word, word)
            return Atom(SIGN, word, start, end, note=size)
        return Atom(SIGN, word, start, end)

    def argument(self) -> list[Atom]:
        stream = self.stream
        if stream.take_if("{"):
            if stream.peek(1) == "}" and (word := stream.peek()) in _ALONE:  # the commonest group
                (_, start, end, _), stream.reached = stream.pop(), stream.pop()[2]
                return [Atom(NUMBER if word in _DIGITS else NAME, word, start, end)]
            row = self.row("}")
            return [atom for atom in row if atom.text != r"\quad"] if self.has_quad else row
        if stream.peek() in ("", "}", "^", "_", "&", "=", r"\\"):
            raise UnreadableError("an argument is missing")
        word, start, end, _ = stream.single()
        word = words.SYNONYMS.get(word, word)
        if word in words.LETTERS:
            return [Atom(NAME, word, start, end)]
        if word in _DIGITS:
            return [Atom(NUMBER, word, start, end)]
        if word in words.SPACES:
            return []
        row = []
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
        return self.of(self.raw_option())

    def raw_option(self) -> list[Token]:
        return (self.stream.take_until("]") or []) if self.stream.take_if("[") else []

    def add(self, word: str, start: int, end: int, row: list[Atom]) -> None:
        """Add to the row what `word` and its arguments print."""
        if word in ("^", "_", "'"):
            attach_script(self, word, end, row)
        elif word in UPRIGHT and row and word != r"\rm" and self.adds_unit(word, start, row):
            pass
        elif command := COMMANDS.get(word):
            self.put(command(self, word, start, end), row)
        elif word == "2" and row and row[-1].text == "atan" and not row[-1].scripted:
            row[-1] = upright("atan2", row[-1].start, end)
        elif word[-1].isdigit() and word[0] != "\\" and word.isascii():
            row.append(numeral(self.stream, word, start, end, row))
            if self.stream.peek() in words.LATIN and self.stream.peek(1) in words.LATIN:
                row += italic_unit(self.stream)
        elif word == "{":
            self.braces(start, row)
        elif word in words.BIG_OPERATORS:
            row.append(Atom(WORD, word, start, end))
        elif word in words.WORD_COMMANDS or (word[0] == "\\" and word[1:] in words.OPERATOR_WORDS):
            row.append(upright(word[1:], start, end))
            self.bracketed_power(row[-1])
        else:
            self.add_rarer(word, start, end, row)

    def add_rarer(self, word: str, start: int, end: int, row: list[Atom]) -> None:
        if word in NEGATIVE_SPACES:
            overprint(row, self.stream)
        elif word in _INFIXES:
            self.stack(word, start, end, row)
        elif word in words.FONT_SWITCHES:
            row += in_font(words.FONT_SWITCHES[word], self.of(self.stream.take_to_end_of_cell()))
        elif word in ("}", r"\end", "$", "#"):
            raise UnreadableError(f"a {word} has no partner")
        elif word == r"\perp" and row and row[-1].text in (word, r"\nperp"):
            row[-1].end = end
        elif word in _BIG_SIGNS and self.stream.peek() == "_" and _is_operand_due(row):
            row.append(Atom(WORD, _BIG_SIGNS[word], start, end))
        elif word == r"\top" and not _is_operand_due(row) and not row[-1].sup:  # a \T for ^\top
            row[-1].sup, row[-1].raised, row[-1].end = (
                [Atom(SIGN, word, start, end)],
                row[-1].end,
                end,
            )
        elif word == r"\div" and _is_operand_due(row):  # the divergence of the physics package
            self.spell(r"\nabla\cdot", start)
        elif word == r"\checkmark" and not _is_operand_due(row):
            pass  # a tick after a result
        elif word in _CURRENCIES and self.stream.peek()[:1].isdigit():
            amount, _, end, _ = self.stream.pop()
            row += [
                numeral(self.stream, amount, start, end, row),
                Atom(UNIT, _CURRENCIES[word], end, end),
            ]
        elif word.isalpha():
            row.append(Atom(NAME, word, start, end))
        else:
            row.append(self.sign(word, start, end))

    def sign(self, word: str, start: int, end: int) -> Atom:
        """A command that we do not know keeps the braced groups after it, which may be its own."""
        atom = Atom(SIGN, word, start, end)
        self.has_quad |= word == r"\quad"
        while self.stream.peek() == "{" and word[1:].isalpha() and word not in words.SIGNS:
            tokens = self.stream.argument() or []
            atom.note, atom.end = f"{atom.note}{{{written(tokens)}}}", max(end, self.stream.reached)
        return atom

    def put(self, atoms: list[Atom], row: list[Atom]) -> None:
        """Aligned rows become the row's own, unless a brace makes them a list of cases."""
        is_braced = row and row[-1].text == r"\{"
        is_aligned = atoms and atoms[-1].kind == TABLE and atoms[-1].text == ROWS
        row += atoms[-1].items if is_aligned and not is_braced else atoms

    def adds_unit(self, word: str, start: int, row: list[Atom]) -> bool:
        units = unit_after(row, word, start, self.stream)
        row += units
        return bool(units)

    def bracketed_power(self, function: Atom) -> None:
        r"""The physics package prints \sin[2](x) as sin^2(x)."""
        stream = self.stream
        is_power = stream.peek() == "[" and stream.peek(1).isdigit() and stream.peek(2) == "]"
        if is_power and stream.peek(3) == "(" and function.text in _POWERED:
            function.sup = self.optional_argument()

    def stack(self, word: str, start: int, end: int, row: list[Atom]) -> None:
        r"""\over takes all of its group, of its cell, or of the \left and \right round it."""
        first, depth = len(row), 0
        while first and row[first - 1].text not in ("&", r"\\"):
            depth += {r"\right": 1, r"\left": -1}.get(row[first - 1].note, 0)
            if depth < 0:
                break
            first -= 1
        top, under = grouped(row[first:], self.depth), self.of(self.stream.take_to_end_of_cell())
        start, end = top[0].start if top else start, under[-1].end if under else end
        atom = Atom(STACKED, _INFIXES[word], start, end, top, word)
        atom.under = under
        row[first:] = [atom]

    def covering(self, atoms: list[Atom], start: int) -> list[Atom]:
        """The atoms, with their place widened to the command that made them."""
        if atoms:
            atoms[0].start, atoms[-1].end = start, max(start, self.stream.reached)
        return atoms

    def braces(self, start: int, row: list[Atom]) -> None:
        """Braces do not print, so they group only for a script, an operator or a slash."""
        first = self.stream.peek()
        if first == "}" and self.stream.peek(1) in ("^", "_") and _is_operand_due(row):
            self.stream.pop()
            scripts_before(self, start)
            return
        if row and first in ("^", "_", "'"):  # a macro's {^\top} acts on what precedes
            self.stream.push(self.stream.take_until("}") or [])
            return
        if row and first == r"\rm":
            switch = self.stream.pop()
            if self.adds_unit(r"\rm", start, row):
                return
            self.stream.append(switch)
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


def _is_operand_due(row: list[Atom]) -> bool:
    return not row or (row[-1].kind == SIGN and row[-1].text not in (*words.CLOSING.values(), "|"))
