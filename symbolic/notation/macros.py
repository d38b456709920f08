"""Authors' own commands: reading their definitions, and expanding them by substitution."""

from __future__ import annotations

from collections.abc import Mapping
from string import ascii_letters
from typing import NamedTuple

from symbolic.notation.tokens import Stream, Token, formula_tokens, tokenize, written
from symbolic.notation.vocabulary import SIZES
from symbolic.terms import LimitError, limits


class Macro(NamedTuple):
    body: str  # with #1, #2, ... for its arguments
    arity: int = 0
    default: str | None = None  # of an optional first argument
    sized: bool = False  # may take a star or a size first, as a paired delimiter does
    alias: bool = False  # made by \let: the body is a command as LaTeX itself defines it
    short: str = ""  # the body if the last argument, which must be braced, is left out


def _usual() -> dict[str, Macro]:
    operators = "Var var Cov cov Corr corr tr Tr trace diag rank sgn sign erf erfc logit sech csch"
    operators += " KL argmax argmin softmax sigmoid arsinh arcosh artanh"
    bodies = {name: rf"\operatorname{{{name}}}" for name in operators.split()}
    bodies |= {
        name: rf"\mathbb{{{name[0]}}}" for name in [*"RNZQCEP", "RR", "NN", "ZZ", "EE", "PP"]
    }
    bodies |= {"bf" + letter: rf"\mathbf{{{letter}}}" for letter in ascii_letters}
    # fmt: off
    bodies |= {
        "Reals": r"\mathbb{R}", "reals": r"\mathbb{R}", "Ex": r"\mathbb{E}", "Prob": r"\Pr",
        "Normal": r"\mathcal{N}", "eps": r"\epsilon", "dd": r"\mathrm{d}", "ud": r"\mathrm{d}",
        "diff": r"\mathrm{d}", "d": r"\mathrm{d}", "T": r"\top", "given": r"\mid",
        "indep": r"\perp", "Ind": r"\mathbb{1}", "ind": r"\mathbb{1}",
        "half": r"\frac{1}{2}", "abs": r"\left|#1\right|",
        "norm": r"\left\|#1\right\|", "floor": r"\left\lfloor#1\right\rfloor",
        "ceil": r"\left\lceil#1\right\rceil", "inner": r"\left\langle#1,#2\right\rangle",
        "VAR": r"\operatorname{Var}", "COV": r"\operatorname{Cov}", "mat": r"\mathbf{#1}",
        "expval": r"\left\langle#1\right\rangle", "vb": r"\mathbf{#1}", "order": r"O(#1)",
        "qty": "", "ev": r"\left\langle#1\right\rangle",
    }
    # fmt: on
    macros = {
        name: Macro(body, body.count("#"), sized="#" in body) for name, body in bodies.items()
    }
    for name, d in {"pdv": r"\partial", "dv": r"\mathrm{d}"}.items():  # as in the physics package
        whole, short = (
            rf"\frac{{{d}^{{#1}}#2}}{{{d}#3^{{#1}}}}",
            rf"\frac{{{d}^{{#1}}}}{{{d}#2^{{#1}}}}",
        )
        macros[name] = Macro(whole, 3, default="", short=short)
    return {"\\" + name: macro for name, macro in macros.items()}


USUAL: Mapping[str, Macro] = _usual()  # what these mean on a page that leaves them undefined
_NEW_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DEFS = (r"\def", r"\gdef", r"\edef")
_DEFINERS = frozenset(
    {*_NEW_COMMANDS, *_DEFS, r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter"}
)


class Macros:
    r"""An immutable table of commands.

    >>> macros = Macros.read(r"\newcommand{\pow}[2][2]{#2^{#1}}")
    >>> expanded(r"\pow{x} + \pow[3]{y} \in \R", macros)
    'x^{2} + y^{3} \\in \\mathbb{R}'
    """

    __slots__ = ("_table",)

    def __init__(self, table: Mapping[str, Macro] = USUAL) -> None:
        self._table = table

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Macros) and self._table == other._table

    def __hash__(self) -> int:
        return len(self._table)

    @classmethod
    def read(cls, source: str) -> Macros:
        """The usual commands, and those that LaTeX `source` defines."""
        return cls().extended(source)

    def extended(self, source: str) -> Macros:
        """These commands, and those that `source` defines. A malformed definition is left out."""
        table, stack = dict(self._table), Stream(tokenize(source))
        while stack:
            if (word := stack.pop()[0]) in _DEFINERS:
                _define(word, stack, table)
        return Macros(table)

    def tokens(self, text: str) -> list[Token]:
        """One formula's tokens, expanded. What a command brings in has that command's place."""
        tokens, table = formula_tokens(text), self._table
        words = {token[0] for token in tokens}
        if table.keys().isdisjoint(words) and words.isdisjoint(_DEFINERS):
            return tokens
        done: list[Token] = []
        stack, expansions, brought = Stream(tokens), 0, 0
        while stack:
            token = stack.pop()
            if token[0] in _DEFINERS:
                table = dict(table)
                _define(token[0], stack, table)
            elif (macro := table.get(token[0])) and (body := _use(macro, token, stack)) is not None:
                expansions, brought = expansions + 1, brought + len(body)
                if expansions > limits.MACRO_EXPANSIONS or brought > limits.FORMULA_CHARACTERS:
                    raise LimitError(f"the macro {token[0]} expands for ever, or too far")
                if macro.alias:
                    done += body
                else:
                    stack.push(body)
            else:
                done.append(token)
        return done


NO_MACROS = Macros()


def expanded(text: str, macros: Macros = NO_MACROS) -> str:
    r"""A formula with its macros written out, for a typesetter that does not know them.

    >>> expanded(r"\abs{x}")
    '\\left|x\\right|'
    """
    tokens = macros.tokens(text)
    return text if tokens == tokenize(text) else written(tokens)


def _use(macro: Macro, call: Token, stack: Stream) -> list[Token] | None:
    """The body with its arguments, which are taken from `stack`; None if they are not there."""
    if macro.sized and not stack.take_if("*") and stack.peek(1) in SIZES and stack.take_if("["):
        stack.take_until("]")
    word, start, end, spaced = call
    arguments: list[list[Token] | None] = []
    if macro.default is not None:
        default = [(w, start, end, s) for w, _, _, s in tokenize(macro.default)]
        given = stack.take_if("[")
        arguments.append(stack.take_until("]") if given else default)
    arguments += [stack.argument() for _ in range(macro.arity - len(arguments) - bool(macro.short))]
    is_short = bool(macro.short) and stack.peek() != "{"
    if macro.short and not is_short:
        arguments.append(stack.argument())
    if None in arguments:
        return None
    end = max(end, stack.reached) if arguments else end
    body: list[Token] = []
    template = Stream(tokenize(macro.short if is_short else macro.body))
    while template:
        word, _, _, space = template.pop()
        if word == "#" and "1" <= template.peek()[:1] <= str(macro.arity):
            argument = arguments[int((template.argument() or [call])[0][0]) - 1] or []
            body += [(*token[:3], token[3] if i else space) for i, token in enumerate(argument)]
            if len(body) > limits.FORMULA_CHARACTERS:
                break  # the caller refuses it
        else:
            body.append((word, start, end, space))
    if body:  # whatever comes first and last, the expansion covers the whole call
        body[0] = (body[0][0], start, body[0][2], spaced)
        body[-1] = (body[-1][0], body[-1][1], end, body[-1][3])
    return body


def _define(definer: str, stack: Stream, table: dict[str, Macro]) -> None:
    stack.take_if("*")
    name = _text(stack.argument()) or ""
    macro = None
    if definer == r"\let":
        stack.take_if("=")
        if meaning := _text(stack.argument()):
            macro = table.get(meaning, Macro(meaning, alias=True))
    elif definer in _DEFS:
        parameters = _text(stack.take_until("{")) or ""
        body, arity = _text(stack.take_until("}")), parameters.count("#")
        if body is not None and len(parameters.replace(" ", "")) == 2 * arity < 20:
            macro = Macro(body, arity)
    elif definer == r"\DeclareMathOperator":
        if body := _text(stack.argument()):
            macro = Macro(rf"\operatorname{{{body}}}")
    elif definer == r"\DeclarePairedDelimiter":
        left, right = _text(stack.argument()), _text(stack.argument())
        if left and right:
            macro = Macro(rf"\left{left} #1\right{right}", 1, sized=True)
    else:
        count = _text(stack.take_until("]")) if stack.take_if("[") else "0"
        default = _text(stack.take_until("]")) if stack.take_if("[") else None
        body = _text(stack.argument())
        taken = definer == r"\providecommand" and table.get(name) is not USUAL.get(name)
        if body is not None and count in tuple("0123456789") and not taken:
            macro = Macro(body, int(count or 0), default)
    if macro and name.startswith("\\"):
        table[name] = macro


def _text(tokens: list[Token] | None) -> str | None:
    return None if tokens is None else written(tokens)
