"""Conditionals, as TeX, LaTeX, ifthen, etoolbox and xparse have them.

A test gives None if it turns on what only typesetting could tell, such as a width or a counter.
In text both branches are then read. In a formula the test is left in, so that it is not misread.
"""

import operator
import re
from collections.abc import Callable
from functools import partial

from symbolic.notation.macros.definitions import is_undefined_by_name
from symbolic.notation.macros.expander import Alias, Expander, Primitive
from symbolic.notation.macros.input import Input, spelt
from symbolic.notation.macros.parameters import FALSE, NO_VALUE, TRUE, Macro, Tokens
from symbolic.notation.macros.tracing import Token

Test = Callable[[Expander], bool | None]
_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "=": operator.eq,
    ">": operator.gt,
}
_COMPARISON = re.compile(r"\s*(-?\d{1,10})\s*([<=>])\s*(-?\d{1,10})\s*")
_NAMING = (r"\newif", r"\let", r"\def", r"\ifdefined", r"\ifx")  # the next token is only named


def choose(tex: Expander, token: Token, verdict: bool | None) -> Token | None:
    """Take two arguments, and read the first if `verdict` is true and the second if it is false."""
    yes, no = tex.input.argument() or [], tex.input.argument() or []
    if verdict is None:
        tex.input.push([*yes, *no])
        return token if tex.in_math else None
    tex.on_taking(no if verdict else yes)
    tex.input.push(yes if verdict else no)
    return None


def _if(test: Test, tex: Expander, token: Token) -> Token | None:
    verdict = test(tex)
    stop = _skip(tex, "else") if verdict is False else "else"
    if stop == "else":
        tex.branches.append(verdict is not None)
    return token if tex.in_math and (verdict is None or not stop) else None


def _unless(tex: Expander, token: Token) -> Token | None:
    following = tex.input.next()
    test = following and _test_of(tex, following.text)
    return _if(lambda tex: _negated(test(tex)) if test else None, tex, token)


def _if_case(tex: Expander, token: Token) -> Token | None:
    number = _number(tex)
    if number is None:
        return _if(lambda tex: None, tex, token)
    stop = "or"
    while number and stop == "or":
        number, stop = number - 1, _skip(tex, "or", "else")
    if stop in ("or", "else"):
        tex.branches.append(True)
    return None


def _else(tex: Expander, token: Token) -> Token | None:
    if not tex.branches:
        return token if tex.in_math else None
    if tex.branches[-1]:
        tex.branches.pop()
        _skip(tex)
    return None


def _fi(tex: Expander, token: Token) -> None:
    del tex.branches[-1:]


def _skip(tex: Expander, *stops: str) -> str:
    r"""Pass over a branch through its \fi or one of `stops`, and return which it was.

    If there is neither, nothing is passed over or returned.
    """
    skipped: list[Token] = []
    depth, source = 0, tex.input
    while token := source.next():
        meaning = tex.meanings.get(token.text)
        role = meaning.role if isinstance(meaning, Primitive) else ""
        if not depth and (role == "fi" or role in stops):
            tex.on_taking(skipped)
            return role
        is_named = not meaning and skipped and skipped[-1].text in _NAMING
        depth += (not is_named and tex.is_conditional(token)) - (role == "fi")
        skipped.append(token)
    source.unclosed.append(tex.call)
    source.push(skipped)
    return ""


def _negated(verdict: bool | None) -> bool | None:
    return None if verdict is None else not verdict


def _test_of(tex: Expander, name: str) -> Test | None:
    meaning = tex.meanings.get(name)
    return next((test for key, test in _TESTS.items() if CONDITIONALS[key] is meaning), None)


def _expanded_character(tex: Expander) -> Token | None:
    if token := tex.next(only_expand=True):
        tex.input.push([token])
    return tex.input.single()


def _number(tex: Expander) -> int | None:
    """A number in digits. A register is not followed."""
    digits = ""
    while not (digits and _ends_branch(tex)) and (token := _expanded_character(tex)):
        if token.text in tuple("0123456789") or (token.text == "-" and not digits):
            digits += token.text
        elif not token.text.isspace():
            tex.input.push([token])
            break
        elif digits:
            break
    return int(digits) if digits.strip("-") and len(digits) <= 10 else None


def _ends_branch(tex: Expander) -> bool:
    r"""An \else, \or or \fi that follows a number belongs to the test, and waits for it."""
    meaning = tex.meanings.get(tex.input.peek())
    return isinstance(meaning, Primitive) and meaning.role in ("else", "or", "fi")


def _compares_numbers(tex: Expander) -> bool | None:
    left = _number(tex)
    sign = next((sign for sign in _RELATIONS if left is not None and tex.input.take_if(sign)), None)
    right = _number(tex) if sign else None
    return None if left is None or sign is None or right is None else _RELATIONS[sign](left, right)


def _is_odd(tex: Expander) -> bool | None:
    number = _number(tex)
    return None if number is None else number % 2 == 1


def _same_character(tex: Expander) -> bool:
    left, right = (token.text if (token := _expanded_character(tex)) else "" for _ in range(2))
    return left == right or left[:1] == right[:1] == "\\"


def _same_meaning(tex: Expander) -> bool:
    r"""A command that is not defined here may be LaTeX's own, so it equals only \undefined.

    Outside formulas it equals \relax too, which is what \csname makes of an unknown name.
    """
    names = [token.text if (token := tex.input.single()) else " " for _ in range(2)]
    left, right = (tex.meanings.get(name, Alias(name)) for name in names)
    if isinstance(left, Macro) and isinstance(right, Macro):
        return left.spelling == right.spelling
    if all(name[0] == "\\" and name not in tex.meanings for name in names):
        is_relax = r"\relax" in names and not tex.in_math
        return left == right or is_relax or any(map(is_undefined_by_name, names))
    return left == right


def _is_defined(tex: Expander, name: str) -> bool:
    return tex.meanings.get(name) not in (None, Alias(r"\relax"))


def _names_a_command(tex: Expander) -> bool:
    return "\\" + spelt(tex.expand(tex.input.until([r"\endcsname"]))) in tex.meanings


def _switch(tex: Expander) -> bool | None:
    r"""The state of a switch that \newif made, given by its name."""
    test = _test_of(tex, r"\if" + tex.name())
    return test(tex) if test else None


def _is_empty_macro(tex: Expander) -> bool:
    meaning = tex.meanings.get(spelt(tex.input.argument()))
    return isinstance(meaning, Macro) and not meaning.body


def _comparison(tex: Expander, tokens: Tokens) -> bool | None:
    found = _COMPARISON.fullmatch(spelt(tex.expand(tokens)))
    return _RELATIONS[found[2]](int(found[1]), int(found[3])) if found else None


def _if_then(tex: Expander) -> bool | None:
    r"""The test of \ifthenelse, whose \and and \or apply from left to right."""
    tokens = tex.input.argument() or []
    with tex.reading(Input(tex.input.origin, 0, 0)):
        tex.input.push(tokens)
        verdict = _proposition(tex)
        while verdict is not None and (joint := spelt(tex.input.argument()).lower()):
            other = _proposition(tex)
            if other is None or joint not in (r"\and", r"\or"):
                return None
            verdict = (verdict and other) if joint == r"\and" else (verdict or other)
    return verdict


def _proposition(tex: Expander) -> bool | None:
    word = tex.input.peek()
    if word.lower() == r"\not":
        tex.input.take_if(word)
        return _negated(_proposition(tex))
    if word in _PROPOSITIONS:
        tex.input.take_if(word)
        return _PROPOSITIONS[word](tex)
    return _compares_numbers(tex)


def _is_blank(tex: Expander) -> bool:
    return not spelt(tex.input.argument())


def _is_true(tex: Expander) -> bool | None:
    return {TRUE: True, FALSE: False}.get(spelt(tex.input.argument()))


def _if_next(tex: Expander, token: Token) -> None:
    wanted = spelt(tex.input.argument())
    yes, no = tex.input.argument() or [], tex.input.argument() or []
    tex.input.skip_spaces()
    tex.input.push(yes if tex.input.peek() == wanted.replace(r"\bgroup", "{") else no)


def _new_if(tex: Expander, token: Token) -> None:
    name = spelt(tex.input.argument())
    if name.startswith(r"\if"):
        tex.define(name, CONDITIONALS[r"\iffalse"], tex.in_preamble)
        for state in ("true", "false"):
            body = [token.standing_for(text) for text in (r"\let", name, rf"\if{state}")]
            tex.define(f"\\{name[3:]}{state}", Macro((), body), tex.in_preamble)


def _two_way(test: Test, tex: Expander, token: Token) -> Token | None:
    return choose(tex, token, test(tex))


_PROPOSITIONS: dict[str, Test] = {
    r"\equal": lambda tex: tex.name() == tex.name(),
    r"\boolean": _switch,
    r"\isempty": _is_blank,
    r"\isundefined": lambda tex: not _is_defined(tex, spelt(tex.input.argument())),
}
# These end with \fi.
_TESTS: dict[str, Test] = {
    r"\iftrue": lambda tex: True,
    r"\iffalse": lambda tex: False,
    r"\ifmmode": lambda tex: tex.in_math,
    **dict.fromkeys((r"\ifhmode", r"\ifvmode"), lambda tex: False if tex.in_math else None),
    r"\if": _same_character,
    r"\ifx": _same_meaning,
    r"\ifnum": _compares_numbers,
    r"\ifodd": _is_odd,
    r"\ifdefined": lambda tex: spelt(tex.input.argument()) in tex.meanings,
    r"\ifcsname": _names_a_command,
}
# These take their branches as two arguments.
_TWO_WAY_TESTS: dict[str, Test] = {
    r"\ifthenelse": _if_then,
    r"\ifbool": _switch,
    r"\ifblank": _is_blank,
    r"\ifdef": lambda tex: _is_defined(tex, spelt(tex.input.argument())),
    r"\ifcsdef": lambda tex: _is_defined(tex, "\\" + tex.name()),
    r"\ifdefempty": _is_empty_macro,
    r"\ifstrequal": lambda tex: spelt(tex.input.argument()) == spelt(tex.input.argument()),
    r"\ifnumcomp": lambda tex: _comparison(
        tex, [token for _ in range(3) for token in tex.input.argument() or ()]
    ),
    r"\IfNoValueTF": lambda tex: spelt(tex.input.argument()) == NO_VALUE,
    r"\IfBooleanTF": _is_true,
}
CONDITIONALS = {
    **{name: Primitive(partial(_if, test), True, "if") for name, test in _TESTS.items()},
    **{name: Primitive(partial(_two_way, test), True) for name, test in _TWO_WAY_TESTS.items()},
    r"\ifcase": Primitive(_if_case, True, "if"),
    r"\unless": Primitive(_unless, True),
    r"\else": Primitive(_else, True, "else"),
    r"\or": Primitive(_else, True, "or"),
    r"\fi": Primitive(_fi, True, "fi"),
    r"\newif": Primitive(_new_if),
    r"\@ifnextchar": Primitive(_if_next),
}
