"""What TeX, LaTeX and the common packages for programming define, as far as macros need it."""

import re
from collections.abc import Mapping
from functools import cache

from symbolic.notation.macros.conditionals import CONDITIONALS
from symbolic.notation.macros.definitions import DEFINERS
from symbolic.notation.macros.expander import ENTER, LEAVE, Alias, Expander, Meaning, Primitive
from symbolic.notation.macros.input import braced, commands, spelt, split
from symbolic.notation.macros.parameters import Macro
from symbolic.notation.macros.tracing import Token

# A project that defines one of these anew changes only its look.
_STANDARD_ENVIRONMENT = re.compile(
    r"(?:[pbBvV]?(?:small)?matrix|[dr]?cases|(?:sub)?array|(?:x{0,2}|fl)align(?:ed)?(?:at)?|split"
    r"|gather(?:ed)?|multlined?|equation|eqnarray|(?:display)?math|document|verbatim|subequations)\*?"
)
_REGISTERS = commands(
    "postdisplaypenalty predisplaypenalty interdisplaylinepenalty relpenalty binoppenalty jot "
    "arraycolsep tabcolsep thinmuskip medmuskip thickmuskip abovedisplayskip belowdisplayskip "
    "delimiterfactor delimitershortfall nulldelimiterspace scriptspace mathsurround"
)
_QUANTITY = re.compile(r"(?:\s*(?:plus|minus)?\s*-?[\d.]+\s*(?:pt|mu|em|ex|mm|cm|in|sp)?)+")


def is_defined_environment(tex: Expander, name: str) -> bool:
    """Has the project given this environment code of its own?"""
    has_code = all(prefix + name in tex.meanings for prefix in ("\\", r"\end"))
    return has_code and not _STANDARD_ENVIRONMENT.fullmatch(name)


def _edge(tex: Expander, token: Token) -> Token | None:
    r"""Make one token of \begin{name} or \end{name}, with the environment's code inside it."""
    source = tex.input
    if source.peek() != "{":
        return token
    name, side = tex.name(), token.text[1:]
    end = source.last.end if source.last and source.last.origin is token.origin else token.end
    text = rf"\{side}{{{name}}}"
    is_typed = token.is_typed and end - token.start == len(text)
    edge = Token(text, token.origin, token.start, max(end, token.end), is_typed)
    if not is_defined_environment(tex, name):
        return edge
    if tex.call is token:
        tex.call = edge
    if side == "end":
        source.push([edge.standing_for(rf"\end{name}"), edge.standing_for(f"{LEAVE}{name}}}")])
        return None
    source.push([edge.standing_for("\\" + name)])
    return edge.standing_for(f"{ENTER}{name}}}")


def _expand_after(tex: Expander, token: Token) -> None:
    first, second = tex.input.single(), tex.input.single()
    kept = second and second.text[0] == "\\" and tex.step(second, only_expand=True)
    if second and (kept or second.text[0] != "\\"):
        tex.input.push([second])
    tex.input.push([first] if first else [])


def _cs_name(tex: Expander, token: Token) -> None:
    name = []
    while (part := tex.next(only_expand=True)) and part.text != r"\endcsname":
        if part.text in ("{", "}", "$") or part.text.startswith("\n\n"):
            tex.input.push([part])
            break
        name.append(part)
    tex.input.push([token.standing_for("\\" + (spelt(name) or "relax"))])


def _characters(tex: Expander, token: Token) -> None:
    r"""\string and \detokenize, whose result only names things or is compared."""
    if text := spelt(tex.input.argument()):
        tex.input.push([token.standing_for(re.sub(r"[\\{}$%#\n]", "/", text))])


def _unexpanded(tex: Expander, token: Token) -> None:
    keep = token.standing_for(r"\noexpand")
    tokens = tex.input.argument() or []
    tex.input.push([t for one in tokens for t in ([keep, one] if one.text[0] == "\\" else [one])])


def _register(tex: Expander, token: Token) -> Token | None:
    r"""Drop a setting such as \arraycolsep=2pt, whose sign is no relation."""
    source = tex.input
    if not source.take_if("="):
        return token
    if (value := source.next()) and (found := _QUANTITY.match(value.text)):
        rest = value.text[found.end() :]
        start = value.start + found.end() * value.is_typed
        source.push([value._replace(text=rest, start=start)] if rest else [])
    elif value:
        source.push([value])
    return None


def _for_each(tex: Expander, token: Token) -> None:
    r"""\forcsvlist{code}{a, b} runs code{a} and code{b}. Dots stand for what is between."""
    code, listed = tex.input.argument() or [], tex.input.argument() or []
    items = [_without_spaces(item) for item in split(listed, ",")]
    if between := _run(",".join(map(spelt, items))):
        items = [[token.standing_for(text)] for text in between]
    for item in reversed(items):
        tex.input.push([*code, *braced(item, token)] if item else [])


def _run(listed: str) -> list[str]:
    """The members of a list with dots in it, or none if it is another kind of list.

    >>> _run("a,...,c"), _run("9,...,11"), _run("1,3,...,5"), _run("1,2")
    (['a', 'b', 'c'], ['9', '10', '11'], ['1', '3', '5'], [])
    """
    if letters := re.fullmatch(r"([a-zA-Z]),\.\.\.,([a-zA-Z])", listed):
        return [*map(chr, range(ord(letters[1]), ord(letters[2]) + 1))]
    if numbers := re.fullmatch(r"(\d{1,3}),(?:(\d{1,3}),)?\.\.\.,(\d{1,3})", listed):
        first, last = int(numbers[1]), int(numbers[3])
        step = int(numbers[2] or first + 1) - first
        return [*map(str, range(first, last + 1, max(step, 1)))]
    return []


def _without_spaces(tokens: list[Token]) -> list[Token]:
    return [token.standing_for(token.text.strip()) for token in tokens if token.text.strip()]


PRIMITIVES = {
    **dict.fromkeys(_REGISTERS, Primitive(_register)),
    **DEFINERS,
    **CONDITIONALS,
    r"\begin": Primitive(_edge),
    r"\end": Primitive(_edge),
    r"\expandafter": Primitive(_expand_after, True),
    r"\csname": Primitive(_cs_name, True),
    r"\string": Primitive(_characters, True),
    r"\detokenize": Primitive(_characters, True),
    r"\unexpanded": Primitive(_unexpanded, True),
    r"\forcsvlist": Primitive(_for_each),
}
# Names, then an xparse signature and a body.
_MACROS = {
    "empty @empty noexpand long protected delimsize ignorespaces ignorespacesafterend "
    "unskip leavevmode xspace phantomsection": ("", ""),
    "space": ("", " "),
    "@gobble": ("m", ""),
    "@gobbletwo setlength addtolength": ("mm", ""),
    "@firstofone @iden": ("m", "#1"),
    "@firstoftwo": ("mm", "#1"),
    "@secondoftwo": ("mm", "#2"),
    "TextOrMath": ("", r"\ifmmode\expandafter\@secondoftwo\else\expandafter\@firstoftwo\fi"),
    "texorpdfstring": ("mm", "#1"),
    "@namedef csdef": ("m", r"\expandafter\def\csname#1\endcsname"),
    "csgdef": ("m", r"\expandafter\gdef\csname#1\endcsname"),
    "csedef": ("m", r"\expandafter\edef\csname#1\endcsname"),
    "csxdef": ("m", r"\expandafter\xdef\csname#1\endcsname"),
    "@nameuse csuse": ("m", r"\csname#1\endcsname"),
    "undef": ("m", r"\let#1\undefined"),
    "NewCommandCopy RenewCommandCopy DeclareCommandCopy LetLtxMacro": ("mm", r"\let#1#2"),
    "cslet": ("m", r"\expandafter\let\csname#1\endcsname"),
    "letcs": ("mm", r"\expandafter\let\expandafter#1\csname#2\endcsname"),
    "csletcs": ("m", r"\expandafter\letcs\csname#1\endcsname"),
    "require": ("m", ""),  # MathJax's \usepackage
    "@ifstar": ("mms", r"\IfBooleanTF#3{#1}{#2}"),
    "kernel@ifnextchar new@ifnextchar": ("", r"\@ifnextchar"),
    "@ifundefined ifcsundef": ("mmm", r"\ifcsdef{#1}{#3}{#2}"),
    "ifundef": ("mmm", r"\ifdef{#1}{#3}{#2}"),
    "ifstrempty @ifempty @ifmtarg IfBlankTF": ("", r"\ifblank"),
    "notblank": ("mmm", r"\ifblank{#1}{#3}{#2}"),
    "@ifnotempty @ifnotmtarg IfBlankF": ("mm", r"\ifblank{#1}{}{#2}"),
    "IfBlankT": ("mm", r"\ifblank{#1}{#2}{}"),
    "ifnumequal": ("m", r"\ifnumcomp{#1}="),
    "IfValueTF": ("mmm", r"\IfNoValueTF{#1}{#3}{#2}"),
    "IfValueT IfNoValueF": ("mm", r"\IfNoValueTF{#1}{}{#2}"),
    "IfValueF IfNoValueT": ("mm", r"\IfNoValueTF{#1}{#2}{}"),
    "IfBooleanT": ("mm", r"\IfBooleanTF{#1}{#2}{}"),
    "IfBooleanF": ("mm", r"\IfBooleanTF{#1}{}{#2}"),
    "newboolean newbool": ("m", r"\expandafter\newif\csname if#1\endcsname"),
    "provideboolean providebool": ("m", r"\ifcsdef{if#1}{}{\newbool{#1}}"),
    "setboolean setbool": ("mm", r"\csname#1#2\endcsname"),
    "booltrue": ("m", r"\setbool{#1}{true}"),
    "boolfalse": ("m", r"\setbool{#1}{false}"),
    "notbool": ("mmm", r"\ifbool{#1}{#3}{#2}"),
    **{
        name.replace("bool", "toggle"): ("m", rf"\{name}{{toggle@#1}}")
        for name in [
            "newbool",
            "providebool",
            "setbool",
            "booltrue",
            "boolfalse",
            "ifbool",
            "notbool",
        ]
    },
    "docsvlist": ("", r"\forcsvlist\do"),
    "@loop": ("m", ""),  # the body of the current loop
    "@foreach": (
        "m u{in} m m",
        r"\def\@loop##1{\begingroup\def#1{##1}#4\endgroup}\forcsvlist\@loop{#3}",
    ),
    "@for": (
        r"m u{=} u{\do} m",
        r"\def\@loop##1{\def#1{##1}#4}"
        r"\edef\@list{\noexpand\forcsvlist\noexpand\@loop{#3}}\@list",
    ),
}
NAMES = frozenset({*PRIMITIVES, *("\\" + name for names in _MACROS for name in names.split())})


def compiled(macros: Mapping[str, tuple[str, str]]) -> dict[str, Meaning]:
    """The meanings in a table of names, signatures and bodies."""
    table = {names: Macro.written(*definition) for names, definition in macros.items()}
    return {"\\" + name: macro for names, macro in table.items() for name in names.split()}


@cache
def kernel() -> Mapping[str, Meaning]:
    return {**PRIMITIVES, **compiled(_MACROS), r"\bgroup": Alias("{"), r"\egroup": Alias("}")}
