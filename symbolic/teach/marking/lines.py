"""A student's line as moves: expressions that go on a chain, and statements to be kept true."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from symbolic.notation import Context, Statement, infer_context, split
from symbolic.terms import (
    Apply,
    Scope,
    Symbol,
    Term,
    UnreadableError,
    UnsupportedError,
    apply,
    free_symbols,
    is_name,
    replaced,
    stem,
)
from symbolic.terms.units import has_units, in_common_units, without_units

_BARE_WORD = re.compile(r"(?<=\s)(or|and)(?=\s)(?![^{}]{0,200}\})")
_COMMENTARY = re.compile(
    r"^(?:=>|(?:let|so|hence|therefore|thus|then)\b,?)"
    r"|\((?:reject(?:ed)?|(?:to )?\d ?(?:s\.?f|d\.?p)\.?)\)",
    re.IGNORECASE,
)
_FUNCTION_LETTERS = frozenset("fghFGpqP")


class Move(NamedTuple):
    """`sides` joined by `relations`. One that opens with a relation has no first side."""

    sides: tuple[Term | None, ...]
    relations: tuple[str, ...]
    condition: Term | None  # what it states, if it is a whole statement
    provisos: tuple[Term, ...] = ()  # "for x > 0"

    @property
    def written(self) -> list[Term]:
        return [side for side in self.sides if side is not None]

    def replacing(self, parts: Mapping[Term, Term]) -> "Move":
        sides = tuple(side and replaced(side, parts) for side in self.sides)
        condition = self.condition and replaced(self.condition, parts)
        return self._replace(sides=sides, condition=condition)


def without_commentary(lines: Sequence[str]) -> list[str]:
    """Without the words and labels that students type among their mathematics."""
    texts = [_COMMENTARY.sub("", line.strip().strip("$")) for line in lines]
    if any(text.endswith(" (1)") for text in texts):  # otherwise 5 (2) is a product
        texts = [re.sub(r" \(\d\)$", "", text) for text in texts]
    if any(text.startswith(("1. ", "1) ")) for text in texts):
        texts = [re.sub(r"^\d+[.)] ", "", text) for text in texts]
    return [_BARE_WORD.sub(r"\\text{ \1 }", text) for text in texts]


def in_base(line: str, base: str) -> str:
    return re.sub(r"\\?\blog(?![_a-zA-Z])", rf"\\log_{{{base}}}", line)


def context_of(lines: Sequence[str], scope: Scope) -> Context:
    """In a student's algebra, a(x + 1) is a product unless something makes a a function."""
    context = infer_context(lines, *scope)
    letters = {letter for line in lines for letter in re.findall(r"([a-z])\s*(?:\\left)?\(", line)}
    return context.adding("factors", *(letters - _FUNCTION_LETTERS - context.functions))


def moves(line: str, context: Context) -> list[Move]:
    """A line has several moves if arrows divide it. Raises UnreadableError."""
    statements = [*map(_without_units, split(line, context))]
    if (bare := _without_prose(line, statements)) != line:
        return moves(bare, context) if bare else []
    groups: list[list[Statement]] = []
    for statement in statements:
        for side in (*statement.sides, *statement.conditions):
            if side.error:
                raise side.error
        if any(sign.relation == "other" for sign in statement.signs):
            raise UnreadableError("this relation is not read")
        if not groups or statement.joint in ("implies", "iff", "row"):
            groups.append([statement])
        elif statement.joint in (",", "and", "or"):
            groups[-1].append(statement)
        elif {"so", "hence", "therefore", "thus", "then"} & {*groups[-1][-1].remarks}:
            groups.append([statement])
        else:
            groups[-1][-1] = _with_proviso(groups[-1][-1], statement)
    return [_move(group) for group in groups]


def _without_units(statement: Statement) -> Statement:
    """Each side as a bare number, in the unit of the last side where it has another."""
    last = statement.sides[-1].term

    def bare(term: Term) -> Term:
        with suppress(UnsupportedError):
            if last and term is not last and has_units(term) and has_units(last):
                return in_common_units(term, last)[0]
        return without_units(term)

    sides = (side._replace(term=side.term and bare(side.term)) for side in statement.sides)
    return statement._replace(sides=tuple(sides))


def _without_prose(line: str, statements: list[Statement]) -> str:
    """The reader takes a bare word for a name, which it is only among signs: cost = 2x."""
    terms = (side.term for statement in statements for side in statement.sides if side.term)
    names = {symbol.name for symbol in free_symbols(*terms)}
    found = re.findall(r"(?<![\\{a-zA-Z])[a-zA-Z]{3,}", line)
    if not (words := "|".join(word for word in found if rf"\mathrm{{{word}}}" in names)):
        return line
    if not any(statement.signs for statement in statements):
        return ""
    opening = rf"^(?:{words})\s+(?=[\w(])"
    closing = rf"(?<=[\w)}}\]])\s+\(?(?:(?:by|to|we|the|from)\s+)*(?:{words})\b.*"
    return re.sub(f"{opening}|{closing}", "", line)


def _with_proviso(statement: Statement, aside: Statement) -> Statement:
    """In "x = 2 since x > 0", the student narrows the problem, on grounds unknown to us."""
    condition = aside.sides[0]._replace(term=_relation(aside))
    return statement._replace(conditions=(*statement.conditions, condition))


def _move(group: list[Statement]) -> Move:
    first = group[0]
    provisos = tuple(c.term for statement in group for c in statement.conditions if c.term)
    sides, relations = tuple(s.term for s in first.sides), tuple(s.relation for s in first.signs)
    if None in sides[1:] or sides == (None,):
        raise UnreadableError("a side of this relation is missing")
    if len(group) == 1:
        is_whole = bool(relations) and sides[0] is not None
        return Move(sides, relations, _relation(first) if is_whole else None, provisos)
    if not relations or sides[0] is None:
        raise UnreadableError("a list of expressions is not read as a step")
    return Move((), (), _joined(group), provisos)


def _relation(statement: Statement) -> Term:
    terms = [side.term for side in statement.sides if side.term is not None]
    if len(terms) < 2 or len(terms) < len(statement.sides):
        raise UnreadableError("this remark is not read")
    links = zip(terms, statement.signs, terms[1:], strict=False)
    return _all([apply(sign.relation, left, right) for left, sign, right in links])


def _all(conditions: list[Term]) -> Term:
    return apply("and", *conditions) if len(conditions) > 1 else conditions[0]


def _joined(group: list[Statement]) -> Term:
    """The line "x = 1, x = 2" lists solutions, whereas "x = 1, y = 2" gives one."""
    cases: list[list[Term]] = [[]]
    named: set[Term | None] = set()
    subject = group[0].sides[0].term
    for statement in group:
        if not statement.signs and subject and (value := statement.sides[0].term):
            cases.append([apply("=", subject, value)])  # x = 3 or -3
            continue
        subject = statement.sides[0].term
        is_value = statement.signs[0].relation in ("=", "approx") and subject and is_name(subject)
        if statement.joint == "or" or (is_value and subject in named):
            cases.append([])
            named.clear()
        named |= {subject} if is_value else set()
        cases[-1].append(_relation(statement))
    return apply("or", *map(_all, cases)) if len(cases) > 1 else _all(cases[0])


def numbered_roots(condition: Term, unknowns: Sequence[Term]) -> Term:
    """x_1 = 2, x_2 = 3 as the roots of an equation in x."""

    def values(term: Term) -> Iterator[Term]:
        match term:
            case Apply("and" | "or", parts):
                yield from (value for part in parts for value in values(part))
            case Apply("=" | "approx" as op, (name, value)) if name not in unknowns:
                letter = (
                    Symbol(name.name.partition("_")[0]) if isinstance(name, Symbol) else stem(name)
                )
                yield apply(op, letter, value) if letter in unknowns else term
            case _:
                yield term

    found = [*values(condition)]
    renamed = [term for term in found if term not in condition.walk()]
    return apply("or", *found) if renamed else condition
