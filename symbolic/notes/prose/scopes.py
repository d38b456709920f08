"""The nested scopes of a document, and what can be seen from one of them in another."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

_BARE_HEADING = 9  # the level of a heading with no markup
_CASE_DEPTH = 9  # a case lies inside any list
_DEEPEST = 32


class Kind(Enum):
    SECTION = auto()
    SHEET = auto()  # a section whose items are problems
    THEOREM = auto()  # with its proof
    EXAMPLE = auto()  # or an exercise, with its solution
    PART = auto()  # of an exercise; or a case
    SLIDE = auto()


_KINDS = {
    "theorem": Kind.THEOREM,
    "proof": Kind.THEOREM,
    "example": Kind.EXAMPLE,
    "solution": Kind.EXAMPLE,
    "case": Kind.PART,
}
_BLOCKS = {"theorem": "theorem", "proof": "proof", "solution": "proof", "example": "example"}


class Scope(NamedTuple):
    kind: Kind
    number: int | str  # a part has its label, so that its solution has the same scope


class Region(NamedTuple):
    """Numbers that tell stretches of a document apart."""

    reset: int = 0  # nothing is remembered across a `reset` comment
    section: int = 0  # a theorem and its proof share one, as do an example and its solution
    block: str = ""  # theorem, proof, example, or nothing
    paragraph: int = 0
    scopes: tuple[Scope, ...] = ()  # those that it lies in, the outermost first


class Sight(IntEnum):
    """How what is said in one region bears on another."""

    HIDDEN = 0  # it ended with its example or exercise
    FAR = 1  # its letters may have meant something else
    NEAR = 2


def sight(there: Region, here: Region) -> Sight:
    if there.reset != here.reset:
        return Sight.HIDDEN
    if encloses(there, here):
        return Sight.NEAR if there.section == here.section else Sight.FAR
    is_closed = any(
        scope.kind is Kind.EXAMPLE and there.scopes[:depth] != here.scopes[:depth]
        for depth, scope in enumerate(there.scopes, 1)
    )
    return Sight.HIDDEN if is_closed else Sight.FAR


def encloses(there: Region, here: Region) -> bool:
    return there.scopes == here.scopes[: len(there.scopes)]


class _Open(NamedTuple):
    """What opened a scope: a heading of some level, an environment, or a label."""

    scope: Scope | None  # a proof or solution stays in the scope of what it answers
    block: str
    level: int = 0
    environment: str = ""
    depth: int = 0  # of an item in its lists


class Nesting:
    """Follows the headings, environments and labels of a document, and keeps its `region`."""

    def __init__(self) -> None:
        self.region = Region()
        self._open: list[_Open] = []
        self._count = 0  # of sections and scopes so far
        self._ended: tuple[_Open, int] | None = None  # a block that may be answered, by section
        self._is_empty = True  # nothing was said since the last block began or ended

    @property
    def has_items(self) -> bool:
        """A numbered item is a scope in a problem sheet or an exercise, and elsewhere a step."""
        return any(scope.kind in (Kind.SHEET, Kind.EXAMPLE) for scope in self.region.scopes)

    def note_a_sentence(self) -> None:
        self._is_empty = False

    def start_paragraph(self) -> None:
        self.region = self.region._replace(paragraph=self.region.paragraph + 1)

    def reset(self) -> None:
        self._open, self._ended = [], None
        self.region = self.region._replace(reset=self.region.reset + 1)
        self._settle(self._next())

    def heading(self, block: str, level: int = _BARE_HEADING, is_a_sheet: bool = False) -> None:
        if block in ("proof", "solution") and self._answers():
            self.begin(block)
            return
        levels = [(k, one.level) for k, one in enumerate(self._open) if one.level]
        outer = [k + 1 for k, one in levels if one < level]
        self._open, self._ended = self._open[: max(outer, default=0)], None
        kind = Kind.SHEET if is_a_sheet else _KINDS.get(block, Kind.SECTION)
        self._open.append(_Open(Scope(kind, self._next()), _BLOCKS.get(block, ""), level))
        self._settle(self._count)

    def begin(self, block: str, environment: str = "") -> None:
        """A block with no environment lasts until the next one, or the next heading."""
        top = self._open[-1] if self._open else _Open(None, "")
        if self._is_empty and top.environment and top.block == _BLOCKS.get(block):
            return  # an author's own environment may open a standard one of its kind
        if block == "case":
            self.item(f"case {self._next()}", _CASE_DEPTH, is_a_case=True)
        elif block in ("proof", "solution") and (self._ended or self._answers()):
            self._answer(environment)
        else:
            self._close_labels()
            scope = Scope(_KINDS[block], self._next())
            self._open.append(_Open(scope, _BLOCKS[block], environment=environment))
            self._ended = None
            self._settle(self._count)

    def begin_slide(self, environment: str) -> None:
        self._close_labels()
        self._open.append(_Open(Scope(Kind.SLIDE, self._next()), "", environment=environment))
        self._settle(self.region.section)

    def end(self, environment: str) -> None:
        places = [k for k, one in enumerate(self._open) if one.environment == environment]
        if not places:
            return
        ended, section = self._open[places[-1]], self.region.section
        del self._open[places[-1] :]
        is_a_block = bool(ended.scope and ended.block)
        self._ended = (ended, section) if is_a_block else self._ended
        # The words between a theorem and its proof belong with them.
        self._settle(self._next() if is_a_block and ended.block != "theorem" else section)

    def item(self, label: str, depth: int, is_a_case: bool = False) -> None:
        """With no label, the list ends."""
        while self._open and self._open[-1].depth >= depth:
            self._open.pop()
        kinds = [one.scope.kind for one in self._open if one.scope]
        section = self.region.section
        if not label:
            section = self._next() if kinds[-1:] == [Kind.SHEET] else section
        elif kinds[-1:] == [Kind.SHEET] and not is_a_case:
            section, self._ended = self._next(), None
            self._open.append(_Open(Scope(Kind.EXAMPLE, section), "example", depth=depth))
        else:
            self._open.append(_Open(Scope(Kind.PART, label), "", depth=depth))
        self._settle(section)

    def _answers(self) -> bool:
        """Is a theorem or an exercise open, and not yet answered?"""
        return self.region.block in ("theorem", "example") or (
            self.region.block == "proof" and self._is_empty
        )

    def _answer(self, environment: str) -> None:
        section = self.region.section
        if self._ended and not self._answers():
            asked, section = self._ended[0], self._ended[1] if self._is_empty else section
            self._open.append(_Open(asked.scope, "proof", environment=environment))
        else:
            while not environment and self._open[-1].depth and not self._open[-1].block:
                self._open.pop()  # a solution after all the parts answers them all
            self._open.append(_Open(None, "proof", environment=environment))
        self._settle(section)

    def _close_labels(self) -> None:
        """Ends what only a label opened, other than the problem of a sheet."""
        while self._open and not (self._open[-1].level or self._open[-1].environment):
            if self._open[-1].depth and self._open[-1].block:
                break
            self._open.pop()

    def _next(self) -> int:
        self._count += 1
        return self._count

    def _settle(self, section: int) -> None:
        del self._open[_DEEPEST:-1]
        block = next((one.block for one in reversed(self._open) if one.block or one.level), "")
        scopes = tuple(one.scope for one in self._open if one.scope)
        self.region = self.region._replace(section=section, block=block, scopes=scopes)
        self._is_empty = True
