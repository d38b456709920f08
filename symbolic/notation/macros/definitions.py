"""The commands that define others: those of TeX, LaTeX, xparse, xargs, mathtools and environ."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from symbolic.notation.macros.expander import Alias, Expander, Meaning, Primitive
from symbolic.notation.macros.input import Input, braced, spelt, split, tokens_of
from symbolic.notation.macros.parameters import (
    MANDATORY,
    Macro,
    Parameter,
    Tokens,
    characters,
    parameters_of,
)
from symbolic.notation.macros.tracing import Token

_STANDARD_ALPHABET = re.compile(r"\\math(?:rm|it|bf|sf|tt|cal|scr|frak|bbm?|ds|normal)")


def is_undefined_by_name(command: str) -> bool:
    r"""Is it a command such as \undefined, which authors count on having no meaning?"""
    return command[0] == "\\" and "undef" in command.lower()


def _command(source: Input) -> str:
    """The command that is being defined, or nothing if something else stands there."""
    name = spelt(source.argument())
    return name if name[:1] == "\\" and name.count("\\") == 1 + (name == r"\\") else ""


def _def(tex: Expander, token: Token, expands: bool = False, is_global: bool = False) -> None:
    is_global, tex.is_global = is_global or tex.is_global, False
    source = tex.input
    name = _command(source) if source.peek() != "{" else ""
    template = source.until(["{"], within_paragraph=True) if name else None
    if template is None or source.last is None:
        return
    source.push([source.last])
    if (body := source.argument()) is not None:
        macro = Macro(list(_template(template)), tex.expand(body) if expands else body)
        tex.define(name, macro, is_global)


def _template(tokens: Tokens) -> Iterator[Parameter]:
    r"""The parameters that the text between \def\name and its body lists."""
    if tokens and tokens[-1].text == "#":
        tokens = [*tokens[:-1], tokens[-1].standing_for("{")]
    waiting = False  # a parameter, which the next text delimits
    for is_parameter, group in groupby(tokens, key=lambda token: token.text[0] == "#"):
        stretch = list(group)
        if is_parameter:
            yield from [MANDATORY] * (len(stretch) - 1)
        else:
            yield Parameter("delimited" if waiting else "prefix", characters(stretch))
        waiting = is_parameter
    if waiting:
        yield MANDATORY


def _let(tex: Expander, token: Token) -> None:
    source = tex.input
    name = _command(source)
    source.take_if("=")
    source.skip_spaces()
    if name and (target := source.single()):
        meaning = _meaning(tex, target.text)
        is_saved = isinstance(tex.meanings.get(name), Alias)
        # A preamble that is read twice would save a command again, after wrapping it.
        if not (isinstance(meaning, Macro) and name in meaning.commands and is_saved):
            tex.define(name, meaning)


def _future_let(tex: Expander, token: Token) -> None:
    name, first, second = _command(tex.input), tex.input.single(), tex.input.single()
    if name and first and second:
        tex.define(name, _meaning(tex, second.text))
        tex.input.push([first, second])


def _meaning(tex: Expander, text: str) -> Meaning | None:
    return tex.meanings.get(text, None if is_undefined_by_name(text) else Alias(text))


def _global(tex: Expander, token: Token) -> None:
    if following := tex.next(only_expand=True):
        tex.is_global = isinstance(tex.meanings.get(following.text), Primitive)
        tex.input.push([following])


def _latex_parameters(source: Input) -> list[Parameter] | None:
    """Those that [2][default] lists."""
    count, default = spelt(source.optional()) or "0", source.optional()
    if count not in tuple("0123456789"):
        return None
    first = [] if default is None else [Parameter("optional", ("[", "]"), (default,))]
    return first + [MANDATORY] * (int(count) - len(first))


def _head(source: Input) -> bool:
    r"""Take the star of \newcommand*, and say whether beamer's <> follows."""
    source.take_if("*")
    return source.optional("<", ">") is not None


def _declare(tex: Expander, name: str, macro: Macro, provides: bool = False) -> None:
    """In a preamble, braces round a new command are those of a package's hook, and no group."""
    is_new = name not in tex.meanings
    if name and (is_new or not provides):
        tex.define(name, macro, is_global=is_new and tex.in_preamble)


def _new_command(
    tex: Expander, token: Token, provides: bool = False, is_robust: bool = False
) -> None:
    source = tex.input
    takes_overlay, name = _head(source), _command(source)
    parameters, body = _latex_parameters(source), source.argument()
    if parameters is not None and body is not None:
        if takes_overlay:  # it is then the last argument, and all slides are read alike
            last = f"#{len(parameters) + 1}"
            parameters.insert(0, Parameter("overlay"))
            body = [token for token in body if token.text != last]
        is_robust = is_robust or any(parameter != MANDATORY for parameter in parameters)
        _declare(tex, name, Macro(parameters, body, is_robust), provides)


def _math_operator(tex: Expander, token: Token) -> None:
    r"""What follows the command in its name, as in \Invchi2, has to follow it in each use."""
    tex.input.take_if("*")
    name, words = tex.input.argument(), tex.input.argument()
    if name and name[0].text[0] == "\\" and words is not None:
        body = [token.standing_for(r"\operatorname"), *braced(words, token)]
        _declare(tex, name[0].text, Macro(list(_template(name[1:])), body, is_robust=True))


def _math_alphabet(tex: Expander, token: Token) -> None:
    """Its letters are set apart from the plain ones. If it is bold, they may be vectors."""
    name = _command(tex.input)
    _, _, series, _ = (spelt(tex.input.argument()) for _ in range(4))
    if not _STANDARD_ALPHABET.fullmatch(name):
        _declare(tex, name, Macro((), tokens_of(r"\mathbf" if "b" in series else r"\mathsf")))


def _new_command_x(tex: Expander, token: Token) -> None:
    """As xargs has it, where [2][1=a, 2=b] gives any argument a default."""
    source = tex.input
    _head(source)
    name, count, listed = _command(source), spelt(source.optional()) or "0", source.optional()
    body, defaults = source.argument(), {}
    for entry in split(listed or (), ","):
        key, *value = split(entry, "=") or [[]]
        defaults[spelt(key)] = Parameter("optional", ("[", "]"), (value[0] if value else (),))
    if body is not None and count in tuple("0123456789"):
        parameters = [defaults.get(str(number + 1), MANDATORY) for number in range(int(count))]
        _declare(tex, name, Macro(parameters, body, is_robust=True))


def _document_command(tex: Expander, token: Token, provides: bool = False) -> None:
    name, signature, body = _command(tex.input), tex.input.argument(), tex.input.argument()
    if body is not None and (parameters := parameters_of(signature or ())) is not None:
        _declare(tex, name, Macro(parameters, body, is_robust=True), provides)


def _paired_delimiter(tex: Expander, token: Token, has_body: bool, has_margins: bool) -> None:
    source = tex.input
    name = _command(source)
    parameters = _latex_parameters(source) if has_body else [MANDATORY]
    before = source.argument() if has_margins else ()
    left, right = (source.argument() or tokens_of(".") for _ in range(2))
    after = source.argument() if has_margins else ()
    inside = source.argument() if has_body else tokens_of("#1")
    if parameters is not None and inside is not None:
        opening, closing = [*tokens_of(r"\left"), *left], [*tokens_of(r"\right"), *right]
        body = [*(before or ()), *opening, *tokens_of(" "), *inside, *closing, *(after or ())]
        _declare(tex, name, Macro([Parameter("size"), *parameters], body, is_robust=True))


def _new_environment(tex: Expander, token: Token) -> None:
    source = tex.input
    _head(source)
    name, parameters = tex.name(), _latex_parameters(source)
    _environment(tex, name, parameters, source.argument(), source.argument())


def _document_environment(tex: Expander, token: Token) -> None:
    """Its closing code can use the arguments, so the opening code defines it anew each time."""
    name, source = tex.name(), tex.input
    parameters = parameters_of(source.argument() or (), name)
    opening, closing = source.argument(), source.argument()
    if opening is not None and closing is not None:
        define = [token.standing_for(text) for text in (r"\def", rf"\end{name}")]
        _environment(tex, name, parameters, [*define, *braced(closing, token), *opening], ())


def _environ(tex: Expander, token: Token) -> None:
    name, source = tex.name(), tex.input
    parameters, code = _latex_parameters(source), source.argument()
    closing = source.optional() or ()
    if parameters is not None and code is not None and len(parameters) < 9:
        parameters.append(Parameter("body", (name,)))
        body = [t.standing_for(f"#{len(parameters)}") if t.text == r"\BODY" else t for t in code]
        _environment(tex, name, parameters, body, closing)


def _environment(
    tex: Expander,
    name: str,
    parameters: list[Parameter] | None,
    opening: Tokens | None,
    closing: Tokens | None,
) -> None:
    if name and parameters is not None and opening is not None and closing is not None:
        _declare(tex, "\\" + name, Macro(parameters, opening, is_robust=True))
        _declare(tex, r"\end" + name, Macro((), closing, is_robust=True))


def _add_to(tex: Expander, token: Token) -> None:
    name, more = _command(tex.input), tex.input.argument()
    if isinstance(macro := tex.meanings.get(name), Macro) and more:
        tex.spend(len(macro.body))
        tex.define(name, Macro(macro.parameters, [*macro.body, *more], not macro.expands), True)


_DEFINERS: dict[str, Callable[[Expander, Token], None]] = {
    "def": _def,
    "gdef": partial(_def, is_global=True),
    "edef protected@edef": partial(_def, expands=True),
    "xdef protected@xdef": partial(_def, expands=True, is_global=True),
    "let": _let,
    "futurelet": _future_let,
    "global": _global,
    "newcommand renewcommand": _new_command,
    "newcommandx renewcommandx": _new_command_x,
    "providecommand": partial(_new_command, provides=True),
    "DeclareRobustCommand newrobustcmd renewrobustcmd": partial(_new_command, is_robust=True),
    "providerobustcmd": partial(_new_command, provides=True, is_robust=True),
    "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand NewExpandableDocumentCommand "
    "RenewExpandableDocumentCommand DeclareExpandableDocumentCommand": _document_command,
    "ProvideDocumentCommand": partial(_document_command, provides=True),
    "DeclareMathOperator": _math_operator,
    "DeclareMathAlphabet": _math_alphabet,
    "DeclarePairedDelimiter": partial(_paired_delimiter, has_body=False, has_margins=False),
    "DeclarePairedDelimiterX": partial(_paired_delimiter, has_body=True, has_margins=False),
    "DeclarePairedDelimiterXPP": partial(_paired_delimiter, has_body=True, has_margins=True),
    "newenvironment renewenvironment": _new_environment,
    "NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment "
    "ProvideDocumentEnvironment": _document_environment,
    "NewEnviron RenewEnviron": _environ,
    "g@addto@macro appto gappto": _add_to,
}
DEFINERS = {
    "\\" + name: Primitive(run) for names, run in _DEFINERS.items() for name in names.split()
}
