"""The context that a set of formulas implies.

Each formula is read once and tells what it shows about its names: that `a` stands alone and so is a
factor, that a sum counts with `s`. Only those that asked about something so learnt are read again.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from symbolic.notation import evidence
from symbolic.notation.atoms import GROUP, NAME, WORD, Row, is_relation, unreadable
from symbolic.notation.context import DIFFERENTIALS, NO_CONTEXT, Context, Question
from symbolic.notation.parsing import bare_row
from symbolic.notation.reader import Reader, scripts
from symbolic.notation.splitting import unread_statements
from symbolic.notation.statements import Side, Statement
from symbolic.notation.vocabulary import RELATION_SIGNS
from symbolic.terms import ChalkproofError, Definition, LimitError, Symbol, Term, stem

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
    inquiry = Inquiry(base, strict=False)
    for definition in let:
        with suppress(ChalkproofError):
            inquiry.define(definition)
    for condition in assume:
        with suppress(ChalkproofError):
            inquiry.assume(condition)
    for formula in formulas:
        with suppress(ChalkproofError):
            inquiry.state(formula)
    return inquiry.settle()


class Inquiry:
    """Gathers formulas, and then reads them all in the one context that they imply.

    Whatever adds a side gives the place in `sides` where it will be found once it is read.
    """

    def __init__(self, base: Context, strict: bool = True) -> None:
        self.base = base
        self.strict = strict  # input past a limit is an error
        self.sides: list[Side] = []
        self.chains: list[range] = []  # the places of each statement's sides
        self.declared: set[Question] = set()
        self.guesses: dict[Question, bool] = {}  # those that the settled reading rests on

    def add(self, item: str | Term | Row) -> int:
        if isinstance(item, Term):
            self.declared.update(evidence.of_term(item))
            self.sides.append(Side((0, 0), item, None, ()))
        else:
            row = bare_row(item, self.base) if isinstance(item, str) else item
            self.sides.append(Side((0, 0), None, None, row))
        return len(self.sides) - 1

    def state(self, text: str) -> list[tuple[Statement, range, range]]:
        """Each statement of a formula, with the places of its sides and of its conditions."""
        found = []
        for statement in unread_statements(text):
            sides, signs, start = statement.sides, statement.signs, len(self.sides)
            self.sides += [*sides, *statement.conditions]
            self.chains.append(places := range(start, start + len(sides)))
            found.append((statement, places, range(places.stop, len(self.sides))))
            if signs:
                left, right = sides[0].tokens, sides[1].tokens
                self.declared.update(evidence.of_equation(left, signs[0].text, right))
        return found

    def assume(self, condition: str | Term) -> int:
        place = self.add(condition)
        self.declared.update(evidence.of_assumption(self.sides[place].tokens))
        return place

    def define(self, definition: str | Definition) -> tuple[int, ...]:
        """The places of the head and the body, or the one place of what is really an assumption."""
        if isinstance(definition, Definition):
            self.declare("letters", definition.head)
            return self.add(definition.head), self.add(definition.body)
        row = bare_row(definition, self.base)
        if evidence.gives_moment(row):
            return (self.add(row),)
        place = next((i for i, atom in enumerate(row) if is_relation(atom)), 0)
        head, sign, body = row[:place], row[place].text, row[place + 1 :]
        head, body = (body, head) if sign == "=:" else (head, body)
        if head and head[0].kind == WORD:
            head = [head[0].but(kind=NAME, text=rf"\mathrm{{{head[0].text}}}"), *head[1:]]
        if not (head and body and RELATION_SIGNS[sign] == "=" and head[0].kind == NAME):
            raise unreadable(f"in {definition}: a definition has the form name = value", *row)
        self.declared.update(evidence.of_definition(head, body))
        if len(head) == 2 and head[1].kind == GROUP:
            self.declare("functions", scripts.name_of(Reader(self.implied([])), head[0])[0])
        return self.add(head), self.add(body)

    def declare(self, field: str, name: Term) -> None:
        if isinstance(symbol := stem(name), Symbol):
            self.declared.add((field, symbol.name))

    def settle(self) -> Context:
        """Read every side, and give the context in which they were read."""
        context = self.implied([]) if self.declared else self.base
        readers = [self.read(place, context) for place in range(len(self.sides))]
        for _ in range(_ROUNDS):
            context = self.implied(readers)
            stale = [place for place, reader in enumerate(readers) if reader.is_stale(context)]
            if not stale:
                break
            for place in stale:
                readers[place] = self.read(place, context)
        for reader in readers:
            self.guesses |= reader.guesses
        return context

    def read(self, place: int, context: Context) -> Reader:
        reader = Reader(context)
        try:
            self.sides[place] = self.sides[place].taken_by(reader)
        except LimitError:
            if self.strict:
                raise
        return reader

    def implied(self, readers: Sequence[Reader]) -> Context:
        shown: dict[str, set[str]] = defaultdict(set)
        for field, name in self.declared.union(*[reader.learnt for reader in readers]):
            shown[field].add(name)
        base, called = self.base, shown["called"]
        called.update(name for field, name in self.declared if field == "functions")
        # A name that stands alone is a factor, unless a definition makes it a function.
        factors = shown["factors"] - called - base.functions
        if "T" not in factors or base.matrices & shown["under T"]:
            shown["matrices"] |= shown["under T"]
        for label in shown["label"] - shown["letters"]:  # where s_a is in a family, so is s_b
            family, _, letter = label.rpartition("_")
            if family in shown["family"] and letter not in factors:
                shown["indices"].add(letter)
        matrices = shown["matrices"] | base.matrices
        if matrices and readers and any(self.names_i(c, readers, matrices) for c in self.chains):
            shown["letters"].add("I")
        if shown["differential"] and any(self.is_differential(c, readers) for c in self.chains):
            shown["habits"].add(DIFFERENTIALS)
        return Context(
            base.functions | ((shown["functions"] | called) - factors - base.factors),
            base.factors | factors,
            base.indices | shown["indices"],
            frozenset(matrices),
            base.random | shown["random"],
            base.letters | shown["letters"],
            base.habits | shown["habits"],
            base.applied | shown["applied"],
        )

    def names_i(self, chain: range, readers: Sequence[Reader], matrices: set[str]) -> bool:
        """Is a lone I or I_n set against something with no matrix in it?"""
        if len(chain) < 2 or [atom.text for atom in self.sides[chain[0]].tokens] != ["I"]:
            return False
        return all(name not in matrices for place in chain[1:] for _, name in readers[place].learnt)

    def is_differential(self, chain: range, readers: Sequence[Reader]) -> bool:
        """Is every side made of differentials, as in dE = T dS?"""
        return len(chain) > 1 and all(
            ("differential", "d") in readers[place].learnt
            and evidence.is_differential(self.sides[place].tokens)
            for place in chain
        )
