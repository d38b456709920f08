"""A statement as a string with a character for each glyph, so that copies are found by hashing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from symbolic.notation.atoms import GROUP, NAME, SIGN, STACKED, TABLE, Atom, Row
from symbolic.notation.lettering import word_of
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.suspicion import Span

Stretch = tuple[int, int]  # places among the glyphs of a line
MARK = "mark"  # the kind of a glyph that only shows structure: a bracket, or the edge of a script
DOTS = frozenset({r"\dots", r"\vdots", r"\ddots"})
ADDING = frozenset({"+", "-", r"\pm", r"\mp"})
LISTING = frozenset({",", ";", "&", r"\\"})
SILENT = frozenset({r"\cdot", r"\quad"})
_ACCENT = re.compile("hat|bar|tilde|dot|overline")
_SAME = {
    "[": "(", "]": ")", r"\mid": "|", "ln": "log", r"\mathrm{d}": "d", r"\varepsilon": r"\epsilon",
    r"\top": "T", r"\intercal": "T", r"\mathrm{T}": "T", r"\mathsf{T}": "T", r"\star": "*",
}  # fmt: skip


def spelt(text: str) -> str:
    """One spelling for what authors write in several ways."""
    return _SAME.get(text, text)


class Glyph(NamedTuple):
    text: str
    kind: str
    atom: Atom  # of which it is the base, or a mark
    script: str  # "_" or "^" if it stands in a script, by the innermost

    @property
    def has_accent(self) -> bool:
        return self.kind == NAME and _ACCENT.search(self.text) is not None

    @property
    def is_label(self) -> bool:
        """A word in a script."""
        return bool(self.script) and len(word_of(self.text)) > 1 and self.text != word_of(self.text)


class Level(NamedTuple):
    """A row at any depth. Its k-th atom has the glyphs from `edges[k]` to `edges[k + 1]`."""

    atoms: Row
    edges: list[int]
    owner: Atom | None  # None for a whole side or condition
    is_script: bool

    def pieces(self, signs: frozenset[str]) -> list[Stretch]:
        """What stands between these signs."""
        found, start = [], self.edges[0]
        for place, atom in enumerate(self.atoms):
            if atom.text in signs and atom.kind == SIGN:
                found.append((start, self.edges[place]))
                start = self.edges[place + 1]
        return [*found, (start, self.edges[-1])]


class Alphabet(dict[str, str]):
    def __missing__(self, text: str) -> str:
        letter = self[text] = chr(len(self) + 1)
        return letter


class Line:
    def __init__(self, number: int, passage: Passage, alphabet: Alphabet) -> None:
        self.number, self.passage = number, passage
        self.glyphs: list[Glyph] = []
        self.levels: list[Level] = []
        self.sides: list[Stretch] = []
        statement = passage.statement
        for side, sign in zip(statement.sides, (None, *statement.signs), strict=False):
            if sign:
                self._add(sign.text, SIGN, Atom(SIGN, sign.text, *sign.span), "")
            self.sides.append(self._add_row(side.tokens, None, ""))
        for condition in (side for side in statement.conditions if side.tokens):
            self._add("for", MARK, Atom(SIGN, "", *condition.span), "")
            self._add_row(condition.tokens, None, "")
        self.code = "".join([alphabet[glyph.text] for glyph in self.glyphs])

    def side_at(self, at: int) -> Stretch:
        """The side that has this glyph; the conditions count as one."""
        later = (side for side in self.sides if at < side[1])
        return next(later, (self.sides[-1][1], len(self.glyphs)))

    def span(self, start: int, end: int) -> Span:
        """Where the atoms of these glyphs were typed."""
        atoms = [glyph.atom for glyph in self.glyphs[start:end]]
        return min(atom.start for atom in atoms), max(atom.end for atom in atoms)

    def base_span(self, atom: Atom) -> Span:
        """Where the atom stands without its scripts, if that is plain to see."""
        is_plain = self.passage.formula.text.startswith(atom.text, atom.start) and not atom.items
        return atom.start, atom.start + len(atom.text) if is_plain and not atom.primes else atom.end

    def replacement(self, span: Span, old: str, new: str) -> str | None:
        """What to type there for `new`, unless `old` came from a macro or is spelt otherwise."""
        formula = self.passage.formula
        if not (old and new) or formula.typed(*span).replace(" ", "") != old:
            return None
        before, after = formula.text[: span[0]].rstrip(), formula.text[span[1] :]
        if len(new) > 1 and before.endswith(("_", "^")):
            return f"{{{new}}}"
        is_glued = new[0].isalpha() and before[-1:].isalpha() and old[0] == "\\"
        return " " * is_glued + new + " " * (new[1:].isalpha() and after[:1].isalpha())

    def _add(self, text: str, kind: str, atom: Atom, script: str) -> None:
        self.glyphs.append(Glyph(spelt(text), kind, atom, script))

    def _add_row(self, row: Row, owner: Atom | None, script: str) -> Stretch:
        atoms = [atom for atom in row if atom.text not in SILENT]
        edges = [len(self.glyphs)]
        for atom in atoms:
            self._add_atom(atom, script)
            edges.append(len(self.glyphs))
        if atoms:
            is_script = owner is not None and (row is owner.sub or row is owner.sup)
            self.levels.append(Level(atoms, edges, owner, is_script))
        return edges[0], edges[-1]

    def _add_atom(self, atom: Atom, script: str) -> None:
        if atom.kind in (GROUP, STACKED, TABLE):
            self._add("matrix" if atom.kind == TABLE else atom.text, MARK, atom, script)
            self._add_row(atom.items, atom, script)
            if atom.under:
                self._add("over", MARK, atom, script)
                self._add_row(atom.under, atom, script)
            self._add(atom.note if atom.kind == GROUP else "}", MARK, atom, script)
        else:
            self._add(atom.text, atom.kind, atom, script)
        for _ in range(atom.primes):
            self._add("'", MARK, atom, script)
        for mark, row in (("_", atom.sub), ("^", atom.sup)):
            if row:
                self._add(mark, MARK, atom, script)
                self._add_row(row, atom, mark)
                self._add("}", MARK, atom, script)


def lines_of(passages: Sequence[Passage]) -> list[Line]:
    alphabet = Alphabet()
    return [Line(number, passage, alphabet) for number, passage in enumerate(passages)]
