"""How much of the notes could be read, and which commands stood in the way."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from symbolic.documents import Formula, Place
from symbolic.notation import Side
from symbolic.notation.atoms import SIGN, everything
from symbolic.notation.macros.input import commands
from symbolic.notes.knowledge.passages import Passage

_COMMAND = re.compile(r"\\[a-zA-Z]+")
# Commands of LaTeX and its usual packages that the tables of latex2mathml lack.
_STANDARD = commands(
    "vdots ddots pmod pod eqno leqno noalign multicolumn cline hdashline vline hskip vskip kern "
    "mkern mskip raisebox makebox framebox parbox scalebox resizebox rule footnote footnotemark "
    "cite href url includegraphics allowdisplaybreaks smallskip medskip bigskip noindent "
    "cancelto prescript sideset splitfrac MoveEqLeft Aboxed underbracket overbracket buildrel "
    "atop centering par hfil ensuremath Sexpr"
)


class Formulas(NamedTuple):
    """A formula is read if each of its sides and conditions is."""

    displayed: int = 0
    displayed_read: int = 0
    inline: int = 0
    inline_read: int = 0


class UnknownMacro(NamedTuple):
    name: str
    uses: int
    place: Place  # of the first


@dataclass
class Coverage:
    formulas: Formulas = field(default_factory=Formulas)
    unread_commands: list[tuple[str, Place]] = field(default_factory=list)

    def add(self, other: "Coverage") -> None:
        self.formulas = Formulas(*map(sum, zip(self.formulas, other.formulas, strict=True)))
        self.unread_commands += other.unread_commands

    @cached_property
    def unknown_macros(self) -> list[UnknownMacro]:
        """The commands that neither LaTeX nor the project defines, commonest first."""
        uses, first = (
            Counter(name for name, _ in self.unread_commands),
            dict(self.unread_commands[::-1]),
        )
        return [
            UnknownMacro(name, count, first[name])
            for name, count in uses.most_common()
            if name not in _standard_commands()
        ]


def coverage(passages: Iterable[Passage]) -> Coverage:
    r"""Of one document.

    >>> from symbolic.documents import parse_document
    >>> from symbolic.notes.proofread import remembered
    >>> found = coverage(remembered(parse_document(r"$x = 1$ or $\foo \oplus x = 2$")).passages)
    >>> found.formulas.inline_read, [macro.name for macro in found.unknown_macros]
    (1, ['\\foo'])
    """
    counts: Counter[str] = Counter()
    named: list[tuple[str, Place]] = []
    for _, group in groupby(passages, key=lambda passage: id(passage.formula)):
        statements = list(group)
        if isinstance(formula := statements[0].formula, Formula):
            unread = [side for passage in statements for side in _unread_sides(passage)]
            kind = "displayed" if formula.display else "inline"
            counts.update({kind: 1, f"{kind}_read": not unread})
            named += dict.fromkeys(_commands(unread, formula))
    return Coverage(Formulas(**{kind: int(count) for kind, count in counts.items()}), named)


def _unread_sides(passage: Passage) -> list[Side]:
    statement = passage.statement
    return [side for side in (*statement.sides, *statement.conditions) if side.faults]


def _commands(sides: list[Side], formula: Formula) -> Iterator[tuple[str, Place]]:
    for side in sides:
        for atom in everything(side.tokens):
            if atom.kind == SIGN and _COMMAND.fullmatch(atom.text):
                is_internal = formula.text.startswith("@", atom.end)  # so name the macro it is from
                typed = is_internal and _COMMAND.match(formula.typed(atom.start, atom.end))
                yield typed[0] if typed else atom.text, formula.place(atom.start)


@cache
def _standard_commands() -> frozenset[str]:
    from latex2mathml import commands as known  # for the sake of start-up
    from latex2mathml.symbols_parser import SYMBOLS

    named = (name for name in vars(known).values() if isinstance(name, str))
    return frozenset({*_STANDARD, *named, *known.FUNCTIONS, *(SYMBOLS or ())})
