"""A macro: how it takes its arguments, and what it puts in their place.

However a macro was defined, its parameters are kept as xparse would list them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from symbolic.notation.macros.input import Input, braced, spelt, tokens_of
from symbolic.notation.macros.tracing import Text, Token
from symbolic.notation.vocabulary import SIZES

Tokens = Sequence[Token]
NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"


class Parameter(NamedTuple):
    """`kind` is a key of `_TAKERS`; `marks` are its delimiters, or its environment's name."""

    kind: str
    marks: tuple[str, ...] = ()
    defaults: tuple[Tokens, ...] = ()


MANDATORY = Parameter("mandatory")


class Macro:
    def __init__(
        self, parameters: Sequence[Parameter], body: Tokens, is_robust: bool = False
    ) -> None:
        r"""A robust macro is left as it is by \edef."""
        self.parameters, self.body, self.expands = parameters, body, not is_robust

    @classmethod
    def written(cls, signature: str, body: str) -> "Macro":
        """A macro of our own, from an xparse signature and a body."""
        return cls(parameters_of(tokens_of(signature)) or (), tokens_of(body))

    @cached_property
    def commands(self) -> frozenset[str]:
        return frozenset(token.text for token in self.body if token.text[0] in "\\$")

    @cached_property
    def spelling(self) -> tuple[int, str]:
        r"""What \ifx compares."""
        return len(self.parameters), "".join(token.text for token in self.body)

    @cached_property
    def is_stored_equation(self) -> bool:
        """Is it fixed text that holds an equation, with its delimiters?"""
        count, text = self.spelling
        has_formula = any(opener in text for opener in ("$", r"\[", r"\(", r"\begin"))
        return has_formula and "=" in text and "#" not in text and not count

    def arguments(self, source: Input, call: Token) -> list[Tokens] | None:
        """Take the arguments of a call. If one is missing, the others are put back."""
        found: list[Tokens] = []
        for parameter in self.parameters:
            taken = _TAKERS[parameter.kind](source, parameter, call)
            if taken is None:
                source.push([token for argument in found for token in braced(argument, call)])
                return None
            found += taken
        return found

    def expansion(self, arguments: Sequence[Tokens], call: Token) -> Iterator[Tokens]:
        """The body in stretches. An argument keeps its own place, and all else takes the call's."""
        _, origin, start, end, _ = call
        stretch: list[Token] = []
        for token in self.body:
            text = token.text
            if text[:2] == "##":
                text = text[text.count("#") // 2 :]
            elif text[0] == "#" and text[1:] and int(text[1]) <= len(arguments):
                yield stretch
                yield arguments[int(text[1]) - 1]
                stretch = []
                continue
            stretch.append(Token(text, origin, start, end, False))
        yield stretch


def parameters_of(signature: Tokens, environment: str = "") -> list[Parameter] | None:
    """The parameters that an xparse signature lists, or None if one is not known.

    The letter z is our own, for the star or the size that a paired delimiter may have.

    >>> [parameter.kind for parameter in parameters_of(tokens_of("s O{1} +m"))]
    ['flag', 'nesting', 'mandatory']
    """
    source, parameters = Input(Text("")), []
    source.push([token for token in signature if not token.text.isspace()])
    while letter := spelt(source.argument()):
        if letter in ">=":
            source.argument()
        elif letter not in "+!":
            if (parameter := _parameter(letter, source, environment)) is None:
                return None
            parameters.append(parameter)
    return parameters


def characters(tokens: Tokens) -> tuple[str, ...]:
    """Each command and each character on its own, as delimiters are compared."""
    source = Input(Text(""))
    source.push(tokens)
    return tuple(token.text.replace("\n", " ") for token in iter(source.single, None))


def _parameter(letter: str, source: Input, environment: str) -> Parameter | None:
    marks: tuple[str, ...]
    match letter.lower():
        case "m" | "v":
            return MANDATORY
        case "s" | "t":
            return Parameter("flag", ("*" if letter == "s" else spelt(source.argument()),))
        case "u":
            marks = characters(source.argument() or ())
            return Parameter("delimited", marks) if marks else None
        case "l":
            return Parameter("delimited", ("{",))
        case "b":
            return Parameter("body", (environment,))
        case "z":
            return Parameter("size")
        case "e":
            marks = tuple(mark for mark in characters(source.argument() or ()) if mark != " ")
            source.push(source.argument() or () if letter == "E" else ())
            count = len(marks) if letter == "E" else 0
            defaults = (source.argument() if source.peek() == "{" else None for _ in range(count))
            return Parameter("scripts", marks, tuple(d for d in defaults if d is not None))
        case "o":
            kind, marks = "nesting", ("[", "]")
        case "d" | "r":
            kind, marks = "nesting", (spelt(source.argument()), spelt(source.argument()))
        case "g":
            kind, marks = "group", ()
        case _:
            return None
    return Parameter(kind, marks, (source.argument() or (),) if letter.isupper() else ())


def _default(parameter: Parameter, call: Token, number: int = 0) -> Tokens:
    if number < len(parameter.defaults):
        return [call.standing_for(token.text) for token in parameter.defaults[number]]
    return [call.standing_for(NO_VALUE)]


def _mandatory(source: Input, parameter: Parameter, call: Token) -> list[Tokens] | None:
    argument = source.argument()
    return None if argument is None else [argument]


def _delimited(source: Input, parameter: Parameter, call: Token) -> list[Tokens] | None:
    argument = source.until(parameter.marks)
    if argument is not None and parameter.marks[-1] == "{" and source.last:
        source.push([source.last])
    return None if argument is None else [argument]


def _prefix(source: Input, parameter: Parameter, call: Token) -> list[Tokens] | None:
    return [] if all(source.take_if(mark) for mark in parameter.marks if mark != " ") else None


def _optional(source: Input, parameter: Parameter, call: Token) -> list[Tokens]:
    opening, closing = parameter.marks
    argument = source.optional(opening, closing, parameter.kind == "nesting" and opening != closing)
    return [_default(parameter, call) if argument is None else argument]


def _group(source: Input, parameter: Parameter, call: Token) -> list[Tokens]:
    argument = source.argument() if source.peek() == "{" else None
    return [_default(parameter, call) if argument is None else argument]


def _flag(source: Input, parameter: Parameter, call: Token) -> list[Tokens]:
    return [[call.standing_for(TRUE if source.take_if(parameter.marks[0]) else FALSE)]]


def _scripts(source: Input, parameter: Parameter, call: Token) -> list[Tokens]:
    given: dict[str, Tokens] = {}
    while (mark := source.peek()) in parameter.marks and mark not in given:
        source.take_if(mark)
        given[mark] = source.argument() or ()
    return [given.get(mark, _default(parameter, call, n)) for n, mark in enumerate(parameter.marks)]


def _size(source: Input, parameter: Parameter, call: Token) -> list[Tokens] | None:
    if source.take_if("*") or (size := source.optional()) is None or spelt(size) in (*SIZES, ""):
        return []
    source.push([call.standing_for("["), *size, call.standing_for("]")])
    return None


def _overlay(source: Input, parameter: Parameter, call: Token) -> list[Tokens]:
    source.optional("<", ">")
    return []


def _body(source: Input, parameter: Parameter, call: Token) -> list[Tokens] | None:
    r"""All up to the environment's own \end, which is left to be read."""
    taken: list[Token] = []
    depth = 1
    while token := source.next():
        name = source.item() or [] if token.text in (r"\begin", r"\end") else []
        if name and spelt(name[1:-1]) == parameter.marks[0]:
            depth += 1 if token.text == r"\begin" else -1
        if not depth:
            source.push([token, *name])
            return [taken]
        taken += token, *name
    source.push(taken)
    return None


_TAKERS: dict[str, Callable[[Input, Parameter, Token], list[Tokens] | None]] = {
    "mandatory": _mandatory,
    "delimited": _delimited,  # by what follows it, as in \def\pair(#1,#2)
    "prefix": _prefix,  # no argument, but the ( of that example
    "optional": _optional,
    "nesting": _optional,  # brackets of its own kind may stand inside it
    "group": _group,
    "flag": _flag,
    "scripts": _scripts,
    "size": _size,
    "overlay": _overlay,
    "body": _body,
}
