"""The context that a set of formulas implies.

Each formula is read once and tells what it shows about its names: that `a` stands alone and so is a
factor, that a sum counts with `s`. Only formulas that asked about something so learnt are read again.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    WORD,
    Row,
    cut,
    everything,
    is_relation,
    mentions,
    unreadable,
)
from symbolic.notation.context import DIFFERENTIALS, NO_CONTEXT, Context, Question
from symbolic.notation.parsing import bare_row
from symbolic.notation.reader import Reader, scripts
from symbolic.notation.statements import Side, Statement, unread_statements
from symbolic.notation.vocabulary import RELATION_SIGNS
from symbolic.terms import Apply, Call, ChalkproofError, Definition, Symbol, Term, stem

_SETS = ("functions", "factors", "indices", "matrices", "random", "letters", "habits")
_ROUNDS = 3


def infer_context(
    formulas: Iterable[str],
    assume: Iterable[str | Term] = (),
    let: Iterable[str | Definition] = (),
    base: Context = NO_CONTEXT,
) -> Context:
    r"""`base`, with what these formulas show. Whatever cannot be read is passed over.

    >>> context = infer_context([r"a(x + y) = ax + ay"], let=[r"u(t) = t^2"])
    >>> "a" in context.factors, "u" in context.functions
    (True, True)
    """
    inquiry = Inquiry(base)
    for add, items in ((inquiry.define, let), (inquiry.assume, assume), (inquiry.state, formulas)):
        for item in items:
            with suppress(ChalkproofError):
                add(item)  # type: ignore[arg-type]
    return inquiry.settle(strict=False)


class Inquiry:
    """Gathers formulas, and then reads them all in the one context that they imply."""

    def __init__(self, base: Context) -> None:
        self.base = base
        self.sides: list[Side] = []
        self.chains: list[range] = []  # the places in `sides` of each statement's sides
        self.declared: set[Question] = set()

    def add(self, side: Side) -> int:
        """Gives the place in `sides` where the side will be found once it is read."""
        self.sides.append(side)
        return len(self.sides) - 1

    def add_row(self, row: Row) -> int:
        return self.add(Side((0, 0), None, None, row))

    def add_text(self, text: str | Term) -> int:
        if isinstance(text, str):
            return self.add_row(bare_row(text, self.base))
        self.declare(text)
        return self.add(Side((0, 0), text, None, ()))

    def state(self, text: str) -> list[tuple[Statement, range, list[int]]]:
        """Gives each statement with the places of its sides and of its conditions."""
        found = []
        for statement in unread_statements(text, self.base):
            places = range(len(self.sides), len(self.sides) + len(statement.sides))
            self.sides += statement.sides
            self.chains.append(places)
            found.append((statement, places, [self.add(side) for side in statement.conditions]))
            self.notice(statement)
        return found

    def notice(self, statement: Statement) -> None:
        """What a statement says of a name that stands alone on its left."""
        left = statement.sides[0].tokens
        if not statement.signs or not left or left[0].kind != NAME:
            return
        right = statement.sides[1].tokens
        if (
            len(left) == 2
            and left[1].text == "("
            and all(a.kind == NAME and a.text != left[0].text for a in left[1].items)
            and not left[0].scripted
            and not left[1].scripted
            and left[0].text not in "pPEHI"
            and statement.signs[0].relation == "="
            and not any(a.text == left[0].text for a in right)
            and len(left[1].items) == 1
        ):
            self.declared.add(("called", left[0].text))
        if len(left) == 1 and right and right[0].text == r"\mathbb{R}" and right[0].sup:
            self.declared.add(("matrices", left[0].text))
        if (
            len(left) == 1
            and right
            and statement.signs[0].relation == "sim"
            and right[-1].kind == GROUP
            and len(right) == 2
            and right[0].text.startswith(r"\math")
        ):
            self.declared.add(("random", left[0].text))

    def assume(self, condition: str | Term) -> int:
        if isinstance(condition, Term):
            return self.add_text(condition)
        row = bare_row(condition, self.base)
        sides, signs = cut(row, RELATION_SIGNS)
        names = [side[0] for side in sides if len(side) == 1 and side[0].kind == NAME]
        numbers = sum(len(side) == 1 and side[0].kind == NUMBER for side in sides)
        if (
            signs
            and len(names) == 1
            and (numbers == len(signs) or (signs[0].text == r"\in" and names[0] is row[0]))
        ):
            name = names[0]  # 0 < \pi < 1 is not about the constant
            if name.text in ("e", r"\pi", "I") and not name.sup:
                self.declared.add(("letters", name.text))
            elif name.primes:
                self.declared.add(("letters", name.text + "'" * name.primes))
        return self.add_row(row)

    def declare(self, term: Term) -> None:
        """Learn from a term that was not read here."""
        for node in term.walk():
            match node:
                case Apply("in", (name, Apply("arrays"))) if isinstance(name := stem(name), Symbol):
                    self.declared.add(("matrices", name.name))
                case Apply("index", (_, *indices)):
                    self.declared.update(
                        ("indices", i.name) for i in indices if isinstance(i, Symbol)
                    )
                case Apply("mul" | "add" | "div" | "pow" | "neg", parts):
                    self.declared.update(
                        ("factors", p.name) for p in parts if isinstance(p, Symbol)
                    )
                case Call(head) if isinstance(name := stem(head), Symbol):
                    self.declared.add(("functions", name.name))

    def define(self, definition: str | Definition) -> tuple[int, int]:
        """Gives the places of the head and the body."""
        if isinstance(definition, Definition):
            if isinstance(name := stem(definition.head), Symbol):
                self.declared.add(("letters", name.name))
            return self.add_text(definition.head), self.add_text(definition.body)
        row = bare_row(definition, self.base)
        place = next((i for i, atom in enumerate(row) if is_relation(atom)), 0)
        if not place or RELATION_SIGNS[row[place].text] != "=":
            raise unreadable("a definition has the form name = value", *row)
        left, right = (
            (row[place + 1 :], row[:place])
            if row[place].text == "=:"
            else (row[:place], row[place + 1 :])
        )
        if not left or not right:
            raise unreadable("a definition has the form name = value", *row)
        self.introduce(left, right)
        return self.add_row(left), self.add_row(right)

    def introduce(self, head: Row, body: Row) -> None:
        """A defined name loses its usual meaning, and its subscripts are indices if the body uses them."""
        atom = head[0]
        if atom.kind != NAME:
            return
        if not atom.sub or atom.text not in ("e", r"\pi"):
            self.declared.add(("letters", atom.text + "'" * atom.primes))
        letters = [a.text for a in atom.sub if a.kind == NAME]
        if all(mentions(body, letter) for letter in letters) and not (
            len(letters) == 1 and letters[0] in "xyz"
        ):
            self.declared.update(("indices", letter) for letter in letters)
        elif len(letters) == 1:
            self.declared.add(("letters", f"{atom.text}_{letters[0]}"))
        if len(head) == 2 and head[1].kind == GROUP:
            reader = Reader(
                self.base.adding("indices", *(n for f, n in self.declared if f == "indices"))
            )
            name = stem(scripts.name_of(reader, atom)[0])
            self.declared.add(("functions", getattr(name, "name", "")))

    def settle(self, strict: bool = True) -> Context:
        """Read every side, and give the context in which they were read."""
        context = self.implied([])
        readers = [Reader(context) for _ in self.sides]
        stale = list(range(len(readers)))
        for _ in range(_ROUNDS):
            for place in stale:
                readers[place] = Reader(context)
                try:
                    self.sides[place] = self.sides[place].taken_by(readers[place])
                except ChalkproofError:
                    if strict:
                        raise
            before, context = context, self.implied(readers)
            changed = {
                (f, name) for f in _SETS for name in getattr(context, f) ^ getattr(before, f)
            }
            if bool(context.matrices) != bool(before.matrices):
                changed.add(("matrices", ""))
            stale = [i for i, reader in enumerate(readers) if not changed.isdisjoint(reader.asked)]
            if not stale:
                return context
        return before

    def implied(self, readers: Sequence[Reader]) -> Context:
        base = self.base
        sets: dict[str, set[str]] = defaultdict(set)
        for field, name in self.declared.union(*(reader.learnt for reader in readers)):
            sets[field].add(name)
        if not sets:
            return base
        defined = {name for field, name in self.declared if field == "functions"}
        # A name that stands alone is a factor, whatever else it is, unless a definition says not.
        factors = (sets["factors"] | sets["free"]) - defined - sets["called"] - base.functions
        functions = (sets["functions"] | sets["called"]) - factors - base.factors
        # Where s_a is a member of a family, so is s_b.
        labels = (name.rpartition("_") for name in sets["label"] if name not in sets["letters"])
        members = {letter for name, _, letter in labels if name in sets["family"]} - factors
        if (
            readers
            and "d" not in base.letters
            and any(self.is_differential(c, readers) for c in self.chains)
        ):
            sets["habits"].add(DIFFERENTIALS)
        return Context(
            base.macros,
            base.functions | functions,
            base.factors | factors,
            base.indices | sets["indices"] | members,
            base.matrices | sets["matrices"] | (set() if "T" in factors else sets["under T"]),
            base.random | sets["random"],
            base.letters | sets["letters"],
            base.habits | sets["habits"],
        )

    def is_differential(self, chain: range, readers: Sequence[Reader]) -> bool:
        """Does each side hold a d before a name, and none a d alone, as in dE = T dS?"""
        if len(chain) < 2 or not all(("differential", "") in readers[i].learnt for i in chain):
            return False
        rows = [list(everything(self.sides[place].tokens)) for place in chain]
        pairs = (pair for row in rows for pair in zip(row, [*row[1:], row[0]], strict=True))
        return all(
            a.text != "c"
            and (a.text != "d" or (b.start >= a.end and b.kind in (NAME, GROUP, WORD)))
            for a, b in pairs
        )
