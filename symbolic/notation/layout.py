"""From tokens to atoms: scripts are attached, brackets paired, and mere looks left behind.

Whatever cannot be laid out becomes a fault in its place, so it spoils only the side that holds it.
"""

from __future__ import annotations

from itertools import takewhile
from string import ascii_letters

from symbolic.notation import vocabulary as words
from symbolic.notation.atoms import (
    FAULT,
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    STACKED,
    TABLE,
    TEXT,
    WORD,
    Atom,
    is_relation,
    source,
)
from symbolic.notation.brackets import BRACKETS, NULL_CLOSING, NULL_OPENING, check_depth, grouped
from symbolic.notation.lettering import (
    accented,
    decorated_word,
    in_font,
    prose,
    unmarked_word,
    upright,
)
from symbolic.notation.macros import Macros
from symbolic.notation.tokens import Stream, Token, written
from symbolic.terms import UnreadableError

_LATIN = frozenset(ascii_letters)
_SIZED = {"<": r"\langle", ">": r"\rangle"}
_LEFT = _SIZED | {"|": r"\lvert", r"\|": r"\lVert", ".": NULL_OPENING}
_RIGHT = _SIZED | {"|": r"\rvert", r"\|": r"\rVert", ".": NULL_CLOSING}
_INFIXES = {r"\over": r"\frac", r"\choose": r"\binom"}
_TAKE_SCRIPTS = BRACKETS | {"!", r"\infty", r"\Re"}
_COLUMNS = ("array", "subarray", "alignat", "alignedat", "tabular")
_PLAIN_SIGNS = frozenset({*"+-/,;!&", *words.RELATION_SIGNS, r"\cdot", r"\infty"}) - {r"\perp"}


def lay_out(text: str, macros: Macros) -> list[Atom]:
    r"""The atoms of one formula.

    >>> lay_out(r"\bar x_1^2 + \left( {\bf y} \right)", Macros())
    [\bar{x}_{1}^{2}, +, (\mathbf{y})]
    """
    return _Layout(macros.tokens(text)).row("")


class _Layout:
    def __init__(self, tokens: list[Token], depth: int = 0) -> None:
        self.stream = Stream(tokens)
        self.depth = depth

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
            if word in words.LETTERS:
                runs_on = (
                    stream and stream[-1][0] in _LATIN and not stream[-1][3] and word in _LATIN
                )
                row += self.letters(token) if runs_on else [Atom(NAME, word, start, end)]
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
                bracketed = bracketed or (
                    word == "{" and any(a.text in BRACKETS for a in row[count:])
                )
            if gap and len(row) > count:
                row[count].gap, gap = True, False
        else:
            if closing:
                stream.reached = max(stream.reached, row[-1].end if row else 0)
                row.append(Atom(FAULT, f"a {closing} is missing", opening, stream.reached))
        self.depth -= 1
        return grouped(row, self.depth) if bracketed else row

    def letters(self, first: Token) -> list[Atom]:
        stream, run = self.stream, [first]
        while stream and stream[-1][0] in _LATIN and not stream[-1][3]:
            run.append(stream.pop())
        text = "".join(token[0] for token in run)
        if unmarked_word(text, stream.peek()):
            return [upright(text, first[1], run[-1][2])]
        return [Atom(NAME, word, start, end) for word, start, end, _ in run]

    def bracket(self, word: str, start: int, end: int) -> Atom:
        if word in words.SIZES:
            if not self.stream:
                return Atom(FAULT, f"{word} has no bracket", start, end)
            size, (word, _, end, _) = word, self.stream.pop()
            word = words.SYNONYMS.get(word, word)
            if word[0] == "." and word[1:].isdigit():  # \left.2x
                self.stream.append((word[1:], end - len(word) + 1, end, False))
                word = "."
            opens, closes = (
                size == r"\left" or size[-1] == "l",
                size == r"\right" or size[-1] == "r",
            )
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
        return _Layout(tokens, self.depth).row("") if tokens else []

    def add(self, word: str, start: int, end: int, row: list[Atom]) -> None:
        """Add to the row what `word` and its arguments print."""
        stream = self.stream
        if word in ("^", "_", "'"):
            self.script(word, end, row)
        elif word[-1].isdigit() and word[0] != "\\" and word.isascii():
            row.append(self.number(word, start, end, row))
        elif word == "{":
            self.braces(start, row)
        elif word in words.FRACTIONS:
            atom = Atom(STACKED, words.FRACTIONS[word], start, end, self.argument(), word)
            atom.under, atom.end = self.argument(), max(end, stream.reached)
            row.append(atom)
        elif word == r"\sqrt":
            degree = self.optional_argument()
            if stream.peek() == "(":
                row.append(Atom(WORD, "sqrt", start, end))
            else:
                row.append(Atom(STACKED, word, start, end, self.argument()))
                row[-1].under, row[-1].end = degree, max(end, stream.reached)
        elif word in words.BIG_OPERATORS:
            row.append(Atom(WORD, word, start, end))
        elif word in words.WORD_COMMANDS or (
            word[0] == "\\" and word[1:] in words.OPERATOR_WORDS and word not in words.ACCENTS
        ):
            row.append(upright(word[1:], start, end))
        elif word in words.FONTS:
            stream.take_if("*")
            row += self.covering(self.styled(words.FONTS[word]), start)
        elif word in words.ACCENTS:
            row.append(accented(words.ACCENTS[word], self.argument(), start, stream.reached))
        elif word in words.TEXTS:
            row += self.covering(self.text(word == r"\textbf"), start)
        elif word in words.INVISIBLE:
            for _ in range(words.INVISIBLE[word]):
                self.optional_argument()
                self.raw_argument()
        else:
            self.add_rare(word, start, end, row)

    def styled(self, font: str) -> list[Atom]:
        atoms, stream = in_font(font, self.argument()), self.stream
        letters = "".join(takewhile(_LATIN.__contains__, map(stream.peek, range(3))))
        if len(atoms) == 1 and letters and (word := decorated_word(atoms[0], letters)):
            for letter in letters:
                stream.take_if(letter)
            return [upright(word, atoms[0].start, stream.reached)]
        return atoms

    def add_rare(self, word: str, start: int, end: int, row: list[Atom]) -> None:
        stream = self.stream
        if word == r"\begin":
            self.environment(start, row)
        elif word in (r"\label", r"\tag", r"\eqref", r"\ref"):
            kind, name = (SIGN, r"\label") if word in (r"\label", r"\tag") else (TEXT, "")
            note = written(self.raw_argument())
            row.append(Atom(kind, name or note, start, stream.reached, note=note))
        elif word in (r"\overset", r"\stackrel", r"\underset", r"\xrightarrow"):
            self.optional_argument()
            over = self.raw_argument()
            base = [Atom(SIGN, r"\to", start, end)] if word == r"\xrightarrow" else self.argument()
            if len(base) == 1 and base[0].kind == SIGN:
                base[0].note = written(over)
            elif word == r"\underset" and base and base[-1].kind == WORD and not base[-1].sub:
                base[-1].sub = _Layout(over, self.depth).row("")
            elif len(base) == 1 and base[0].kind == NAME:
                base[0].text = f"{word}{{{written(over)}}}{{{base[0].text}}}"
            row += self.covering(base, start)
        elif word in (r"\underbrace", r"\overbrace"):
            inside = self.argument()
            while stream.take_if("_") or stream.take_if("^") or stream.take_if(r"\limits"):
                if stream.peek() not in ("_", "^"):
                    self.argument()
            row += self.covering([Atom(GROUP, "{", start, end, inside, "}")], start)
        elif word == r"\substack":
            row += [a.but(text=",") if a.text == r"\\" else a for a in self.argument()]
        elif word == r"\not" and stream.peek() in ("=", r"\in"):
            sign, _, end, _ = stream.pop()
            row.append(Atom(SIGN, r"\ne" if sign == "=" else r"\notin", start, end))
        elif word == r"\hspace":
            self.raw_argument()
            row.append(Atom(SIGN, r"\quad", start, stream.reached))
        elif word in ("}", r"\end", "$", "#"):
            raise UnreadableError(f"a {word} has no partner")
        elif word == r"\perp" and row and row[-1].text == word:
            row[-1].end = end
        else:
            if word == r"\\" and stream.peek() == "[" and not stream[-1][3]:
                stream.take_until("]")
            row.append(Atom(NAME if word.isalpha() else SIGN, word, start, end))

    def covering(self, atoms: list[Atom], start: int) -> list[Atom]:
        """The atoms, with their place widened to the command that made them."""
        if atoms:
            atoms[0].start, atoms[-1].end = start, max(start, self.stream.reached)
        return atoms

    def number(self, digits: str, start: int, end: int, row: list[Atom]) -> Atom:
        """Outside brackets, the commas of 1,826,214 group its digits."""
        stream = self.stream
        if stream.peek() == "," and len(digits) <= 3 and digits.isdigit() and digits != "0":
            signs = [atom.text for atom in row[-40:]]
            outside = sum(map(signs.count, ("(", "[", r"\{"))) <= sum(
                map(signs.count, (")", "]", r"\}"))
            )
            while (
                outside and stream.peek() == "," and len(group := stream.peek(1).split(".")[0]) == 3
            ):
                if stream[-2][3] or not group.isdigit():
                    break
                stream.pop()
                more, _, end, _ = stream.pop()
                digits += "{,}" + more
        return Atom(NUMBER, digits, start, end)

    def script(self, mark: str, end: int, row: list[Atom]) -> None:
        base, digits = row[-1] if row else None, self.stream.peek()
        script = [] if mark == "'" else self.argument()
        if script and len(digits) > 1 and digits[0].isdigit() and base and base.kind != WORD:
            raise UnreadableError(f"{mark}{digits} takes only one digit; write {mark}{{{digits}}}")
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

    def text(self, bold: bool) -> list[Atom]:
        """Prose, and the mathematics between dollar signs in it."""
        stream = Stream(tokens := self.raw_argument())
        if bold and len(tokens) == 1:
            return in_font(r"\mathbf", _Layout(tokens, self.depth).row(""))
        atoms: list[Atom] = []
        stream.insert(0, ("$", 0, 0, False))
        while stream and (before := stream.take_until("$")) is not None:
            if before:
                padded = before[0][3] or self.stream.reached - before[-1][2] == 2
                text = written(before).replace("~", " ").replace("\\ ", " ")
                atoms.append(prose(" " * padded + text, before[0][1], before[-1][2]))
            atoms += _Layout(stream.take_until("$") or [], self.depth).row("")
        return atoms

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
