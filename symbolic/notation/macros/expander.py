"""TeX's gullet: a table of meanings with its groups, and expansion within the limits."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from symbolic.notation.macros.input import Input, braced, commands, size, spelt
from symbolic.notation.macros.parameters import Macro, Tokens
from symbolic.notation.macros.tracing import Argument, Text, Token, Traced, copied
from symbolic.notation.vocabulary import FRACTIONS
from symbolic.terms import LimitError, limits

# In place of \begin{ and \end{, these mark an environment that the project itself defines.
ENTER, LEAVE = r"\enter{", r"\leave{"
# A macro that uses one of these draws its symbol, and its name says more than its body does.
_DRAWING = commands(
    "mathpalette setbox sbox savebox ooalign ialign halign vbox vcenter vtop rlap llap tikz "
    "rotatebox reflectbox mathaccent mathchar radical accent fontdimen"
)


class Primitive(NamedTuple):
    """A command that is carried out in Python. It may return a token to print."""

    run: Callable[["Expander", Token], Token | None]
    expands: bool = False  # it acts inside \edef and \csname too
    role: str = ""  # if, else, or or fi


class Alias(NamedTuple):
    r"""What \let makes of a character, or of a command that has no definition here."""

    text: str


Meaning = Macro | Primitive | Alias


class RunawayError(LimitError):
    """One use of a macro went past a limit. Reading can go on after `Expander.give_up`."""


class Expander:
    """Reads tokens in order, and hands on those that are left when macros have done their work."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = dict(meanings)
        self.input = Input(Text(""))
        self.in_math = False
        self.in_preamble = False
        self.fixed: Collection[str] = ()  # handed on, whatever they were defined to be
        self.telling: Collection[str] = ()  # a macro in text that uses one is always expanded
        self.preferred: Mapping[str, Meaning] = {}  # to a macro that draws its symbol
        self.is_global = False  # the next definition follows \global
        self.branches: list[bool] = []  # for each open conditional, whether it was decided
        self.arguments: list[Argument] = []  # of the calls in the current formula
        # Told of tokens that a command has taken, and may never print.
        self.on_taking: Callable[[Tokens], None] = lambda tokens: None
        self.call = Token("", self.input.origin, 0, 0)  # the latest command that was typed
        self.is_in_internals = False  # that call has led to a command with @ in its name
        self._saved: list[dict[str, Meaning | None]] = []  # for each open group
        self._furthest = self.call  # the same, whether or not it has a meaning
        self._expansions = self._brought = 0  # since then
        self._allowance = limits.DOCUMENT_CHARACTERS

    def define(self, name: str, meaning: Meaning | None, is_global: bool = False) -> None:
        is_global, self.is_global = is_global or self.is_global, False
        if name in (r"\begin", r"\end"):  # a class that defines them anew only adds to them
            return
        if is_global:
            self.spend(len(self._saved))
            for saved in self._saved:
                saved.pop(name, None)
        elif self._saved:
            self._saved[-1].setdefault(name, self.meanings.get(name))
        self._set(name, meaning)

    def begin_group(self) -> None:
        self._saved.append({})

    def end_group(self, keep: bool = False) -> None:
        """Undo the group's definitions, or `keep` them as if it had never been opened."""
        for name, before in self._saved.pop().items():
            if not keep:
                self._set(name, before)
            elif self._saved:
                self._saved[-1].setdefault(name, before)

    @contextmanager
    def reading(self, source: Input) -> Iterator[None]:
        """Read from `source` alone, until the block ends."""
        outer, self.input, source.spend = self.input, source, self.spend
        try:
            yield
        finally:
            self.input = outer

    def next(self, only_expand: bool = False) -> Token | None:
        r"""The next token to print or to act on. With `only_expand`, as \edef would keep it."""
        while token := self.input.next():
            if token.text[0] != "\\":
                return token
            if only_expand and token.text == r"\noexpand":
                return self.input.next()
            if kept := self.step(token, only_expand):
                return kept
        return None

    def step(self, token: Token, only_expand: bool = False) -> Token | None:
        """Carry out one command. Return a token if there is one to hand on."""
        meaning, furthest = self.meanings.get(token.text), self._furthest
        is_fixed = token.text in self.fixed
        if token.is_typed and (token.origin is not furthest.origin or token.start > furthest.start):
            self._furthest, self._expansions, self._brought = token, 0, 0
            if meaning or is_fixed or not self.call.text:
                self.call, self.is_in_internals = token, False
        self.is_in_internals |= "@" in token.text
        if is_fixed:
            return token
        if meaning is None:
            return self._undefined(token)
        meaning = self._followed(token.text, meaning)
        if isinstance(meaning, Alias):
            return (
                token
                if only_expand or meaning.text == token.text
                else token.standing_for(meaning.text)
            )
        if only_expand and not meaning.expands:
            return token
        return self._carry_out(meaning, token)

    def expand(self, tokens: Tokens | None) -> list[Token]:
        r"""These tokens as \edef would keep them."""
        if not tokens or (len(tokens) == 1 and tokens[0].text[0] != "\\"):  # as most names are
            return list(tokens or ())
        with self.reading(Input(self.input.origin, 0, 0)):
            self.input.push(tokens)
            return list(iter(lambda: self.next(only_expand=True), None))

    def name(self) -> str:
        """The next argument, expanded and spelt out."""
        return spelt(self.expand(self.input.argument()))

    def formula(self, text: Text, start: int, end: int) -> Traced:
        """A stretch of mathematics on a page. Its definitions last, as they do in MathJax.

        If a brace in it is never closed, it is left as it was typed.
        """
        source = Input(text, start, end, has_percentages=True)
        self.in_math, self.arguments, self.branches = True, [], []
        tokens, length = [], 0
        try:
            with self.reading(source):
                while token := self.next():
                    length += len(token.text)
                    if length > limits.FORMULA_CHARACTERS:
                        raise self._runaway()
                    if not token.text.startswith((ENTER, LEAVE)):
                        tokens.append(token)
        finally:
            self.in_math = False
        if source.unclosed:
            return Traced([copied(text, start, end)])
        return Traced(tokens or [copied(text, end, end)], self.arguments)

    def is_conditional(self, token: Token) -> bool:
        r"""Does it open a conditional? One of a package is known by its look, as \ifpdf is."""
        meaning = self.meanings.get(token.text)
        if meaning is not None:
            return isinstance(meaning, Primitive) and meaning.role == "if"
        return token.text[:3] == r"\if" and token.text != r"\iff" and self.input.peek() not in "{}["

    def spend(self, characters: int) -> None:
        """Count characters that the current call has put back to be read."""
        self.repeat(characters)
        self._brought += characters
        if self._brought > limits.MACRO_CHARACTERS:
            raise self._runaway()

    def repeat(self, characters: int) -> None:
        """Count characters that the document reads beyond those that were typed."""
        self._allowance -= characters
        if self._allowance < 0:
            raise LimitError(
                f"macros and repeated inputs bring in more than {limits.DOCUMENT_CHARACTERS:,} "
                f"characters, and {limits.GROWTH} for each that was typed"
            )

    def allow(self, characters: int) -> None:
        """Let macros do more work, since so many more characters were typed."""
        self._allowance += limits.GROWTH * characters

    def give_up(self) -> None:
        """After a runaway, forget the macro and what it brought in, but not what was typed."""
        name = self.call.text.replace("begin{", "").replace("{", "").removesuffix("}")
        if isinstance(self.meanings.get(name), Macro):
            del self.meanings[name]
        self.input.pending = list(dict.fromkeys(t for t in self.input.pending if t.is_typed))
        self.branches.clear()
        self._expansions = self._brought = 0

    def _set(self, name: str, meaning: Meaning | None) -> None:
        if meaning is None:
            self.meanings.pop(name, None)
        else:
            self.meanings[name] = meaning

    def _runaway(self) -> RunawayError:
        return RunawayError(f"the macro {self.call.text} expands for ever, or too far")

    def _undefined(self, token: Token) -> Token | None:
        if token.text in FRACTIONS and self.in_math:
            self._brace_arguments()
        elif self.is_conditional(token):
            self.branches.append(False)
            return token if self.in_math else None
        return token

    def _brace_arguments(self) -> None:
        r"""In \frac\a2 the whole of \a is the numerator, however much it expands to."""
        items: list[Token] = []
        for _ in range(2):
            item = self.input.item() or []
            is_macro = len(item) == 1 and isinstance(self.meanings.get(item[0].text), Macro)
            items += braced(item, item[0]) if is_macro else item
        self.input.push(items)

    def _followed(self, name: str, meaning: Meaning) -> Meaning:
        """The meaning to act on. A command that we could only half follow stands for itself."""
        if isinstance(meaning, Primitive) or self.in_preamble:
            return meaning
        used = meaning.commands if isinstance(meaning, Macro) else {meaning.text}
        internal = [command for command in used if "@" in command and command != r"\@"]
        is_followed = all(command in self.meanings for command in internal)
        if not self.in_math:  # its arguments are then read as text
            return meaning if is_followed or not used.isdisjoint(self.telling) else Alias(name)
        if is_followed and used.isdisjoint(_DRAWING):
            return self.preferred.get(name, meaning) if internal else meaning
        return self.preferred.get(name, Alias(name))

    def _carry_out(self, meaning: Macro | Primitive, token: Token) -> Token | None:
        self._expansions += 1
        if self._expansions > limits.MACRO_EXPANSIONS:
            raise self._runaway()
        try:
            if isinstance(meaning, Macro):
                return self._use(meaning, token)
            return meaning.run(self, token)
        except RecursionError:
            raise self._runaway() from None

    def _use(self, macro: Macro, token: Token) -> Token | None:
        source = self.input
        if not self.in_math and macro.is_stored_equation:
            source.push(macro.body)  # so that a slip in it is shown where it was typed
            return None
        source.last = token
        arguments = macro.arguments(source, token)
        if arguments is None:
            return token
        call = token
        if source.last.origin is token.origin and source.last.end > token.end:
            call = token._replace(end=source.last.end)
        for argument in filter(None, arguments):
            self.on_taking(argument)
            if self.in_math and argument[0].is_typed:
                self.arguments.append(Argument(argument[0].start, argument[-1].end, call))
        expansion: list[Token] = []
        for stretch in macro.expansion(arguments, call):
            self.spend(size(stretch))
            expansion += stretch
        source.pending += reversed(expansion)
        return None
