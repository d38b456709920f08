"""The least that has to be retyped for a side to read as another term.

Ways to retype it are proposed, the smallest first. None is trusted until the formula has been read
again with it, so a proposal need not know about precedence or the author's layout.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, product
from typing import NamedTuple

from symbolic.notation import Statement, latex, split
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.knowledge.quantities import tidied
from symbolic.notes.suspicion import Span
from symbolic.notes.telling.changes import CHAINS, are_alike, canonical, covering
from symbolic.terms import Number, Symbol, Term, bottom_up, negated, op_of, operands, walk

Piece = str | Span  # new text, or a stretch of the formula that is typed again

_TRIES = 16
_TABLE = r"\begin"
_FIRST_MARK = 0xF0000  # of the private characters, which stand for kept parts in printing
_TOKEN = re.compile(r"\\[a-zA-Z]+|.", re.DOTALL)
_ENDS_IN_A_COMMAND = re.compile(r"\\[a-zA-Z]+\Z")
_MINUS = re.compile("([-−]) *")
_LAST_PLUS = re.compile(r"\+(?:[\s&~{}]|\\[\\,;:! ]|\\q?quad|\\no(?:number|tag))*\Z")
_BRACKETED = re.compile(r"(?:\\\w+)?\s*[(\[]\s*(.+?)\s*(?:\\right|\\[bB]ig+r?)?\s*[)\]]", re.DOTALL)
_MIRRORS = str.maketrans("<>lg≤≥", "><gl≥≤")


class Rewrite(NamedTuple):
    span: Span
    pieces: tuple[Piece, ...]


def retyping(passage: Passage, side: int, after: Term) -> list[Rewrite] | None:
    """Rewrites by which that side reads as `after`, and the rest of the statement as it did."""
    before, text = passage.terms[side], passage.formula.text
    assert before is not None
    typed = [side.term for side in passage.statement.sides]
    wanted = [term and canonical(tidied(term, passage.running)) for term in typed]
    wanted[side] = canonical(after)

    def is_wanted(statement: Statement) -> bool:
        read = (side.term for side in statement.sides)
        return [term and canonical(tidied(term, passage.running)) for term in read] == wanted

    proposer = _Proposer(text, [term for term in typed if term is not None], passage.running)
    proposals = islice(proposer.ways(_with_bare_stems(before, text), after), _TRIES)
    return next(filter(partial(_reads, passage, is_wanted), proposals), None)


def reversing(passage: Passage, place: int) -> list[Rewrite] | None:
    """The rewrite that turns an inequality's sign round."""
    sign = passage.statement.signs[place]
    typed = passage.formula.text[slice(*sign.span)]
    turned = typed[:2].translate(_MIRRORS) + typed[2:]
    relation = sign.relation.translate(_MIRRORS)
    rewrites = [Rewrite(sign.span, (turned,))]

    def is_turned(statement: Statement) -> bool:
        return [each.relation for each in statement.signs[place : place + 1]] == [relation]

    return rewrites if turned != typed and _reads(passage, is_turned, rewrites) else None


def rewritten(text: str, rewrites: Sequence[Rewrite]) -> str:
    """The text of a formula with these rewrites, which do not overlap."""
    parts: list[str] = []
    done = 0
    for (start, end), pieces in sorted(rewrites, key=lambda rewrite: rewrite.span):
        parts += text[done:start], *(p if isinstance(p, str) else text[slice(*p)] for p in pieces)
        done = end
    return joined(*parts, text[done:])


def joined(*parts: str) -> str:
    r"""The parts in a row, with a space where a letter would lengthen a command.

    >>> print(joined(r"\cdot", "", "x", "y"))
    \cdot xy
    """
    whole = ""
    for part in parts:
        whole += " " * bool(part[:1].isalpha() and _ENDS_IN_A_COMMAND.search(whole)) + part
    return whole


def shared_ends(ours: Sequence[object], theirs: Sequence[object]) -> tuple[int, int]:
    """How many items two sequences share at their start, and then how many more at their end."""
    shortest = min(len(ours), len(theirs))
    first = next((k for k in range(shortest) if ours[k] != theirs[k]), shortest)
    rest = shortest - first
    return first, next((k for k in range(rest) if ours[-1 - k] != theirs[-1 - k]), rest)


def _reads(
    passage: Passage, is_wanted: Callable[[Statement], bool], rewrites: list[Rewrite]
) -> bool:
    before = split(passage.formula.text, passage.context)
    after = split(rewritten(passage.formula.text, rewrites), passage.context)
    spans = [side.span for side in passage.statement.sides]
    return len(before) == len(after) and any(
        is_wanted(new)
        for old, new in zip(before, after, strict=True)
        if [side.span for side in old.sides] == spans
    )


def _with_bare_stems(term: Term, text: str) -> Term:
    """The reader gives the x of x_i the place of all of x_i."""

    def rule(node: Term) -> Term:
        if op_of(node) != "index" or not (span := node.args[0].look.span):
            return node
        stem, end = node.args[0], text.find("_", *span)
        bare = stem.looking(stem.look._replace(span=(span[0], end)))
        return node.rebuilt((bare, *node.args[1:])) if end > span[0] else node

    return bottom_up(term, rule)


def _places(*terms: Term) -> dict[Term, Span]:
    r"""Where each part was first typed, if it has a place to itself as \sin x in \sin^2 x has not.

    The printer sets a number as well as the author.
    """
    outermost: dict[Span, Term] = {}
    for node in walk(*terms):
        if node.look.span and not isinstance(node, Number):
            outermost.setdefault(node.look.span, node)
    return {node: span for span, node in reversed(outermost.items())}


class _Proposer:
    def __init__(self, text: str, sides: list[Term], running: frozenset[Term]) -> None:
        self.text = text
        self.places = _places(*(_with_bare_stems(tidied(side, running), text) for side in sides))

    def ways(self, old: Term, new: Term) -> Iterator[list[Rewrite]]:
        if canonical(new) == canonical(negated(old)):
            yield from ([rewrite] for rewrite in self.flips(old))
        elif are_alike(old, new):
            pairs = [(a, b) for a, b in zip(old.args, new.args, strict=True) if a != b]
            each = [list(islice(self.ways(*pair), _TRIES // 2)) for pair in pairs]
            in_step = zip(*each, strict=False)
            mixed = islice(product(*each), 1, _TRIES // 4) if len(each) > 1 else ()
            yield from (list(chain(*ways)) for ways in chain(in_step, mixed))
        elif op_of(old) in CHAINS:
            yield from ([rewrite] for rewrite in self.runs(old, new))
        if span := old.look.span:
            inside = _BRACKETED.fullmatch(self.text, *span) if old.look.brackets else None
            if inside and old not in new.walk():
                bare = new.looking(new.look._replace(brackets=""))
                yield from ([r] for r in islice(self.replacing(inside.span(1), bare, old), 1))
            yield from ([rewrite] for rewrite in self.replacing(span, new, old))

    def flips(self, term: Term) -> Iterator[Rewrite]:
        if not (span := term.look.span):
            return
        if op_of(term) == "neg" and (minus := _MINUS.search(self.text, *span)):
            yield Rewrite(minus.span(), ())
            yield Rewrite(minus.span(1), ("+",))
        elif plus := _LAST_PLUS.search(self.text, 0, span[0]):
            yield Rewrite((plus.start(), plus.start() + 1), ("-",))

    def runs(self, old: Term, new: Term) -> Iterator[Rewrite]:
        """In a sum or a product only the operands that change are retyped, with a neighbour."""
        ours, theirs = old.args, operands(new, op_of(old))
        first, last = shared_ends(ours, theirs)
        if not first + last:
            return
        for front, back in dict.fromkeys([(max(first - 1, 0), last), (first, max(last - 1, 0))]):
            gone, come = ours[front : len(ours) - back], theirs[front : len(theirs) - back]
            if come and (span := covering(operand.look.span for operand in gone)):
                yield from islice(self.replacing(span, CHAINS[op_of(old)](*come), *gone), 1)

    def replacing(self, span: Span, new: Term, *old: Term) -> Iterator[Rewrite]:
        """`new` as it is, then with brackets round its kept parts, then round all of it."""
        places = self.places | _places(*old)
        plain, guarded = (_printed(new, places, is_guarded) for is_guarded in (False, True))
        is_script = self.text[: span[0]].rstrip().endswith(("^", "_"))
        for pieces in dict.fromkeys([plain, guarded, ("(", *plain, ")")]):
            typed = "".join(p if isinstance(p, str) else self.text[slice(*p)] for p in pieces)
            needs_braces = is_script and not _TOKEN.fullmatch(typed)
            if typed.count(_TABLE) < self.text.count(_TABLE, *span):
                continue  # a column would be retyped as a list, which reads the same
            yield Rewrite(span, ("{", *pieces, "}") if needs_braces else pieces)


def _printed(term: Term, places: dict[Term, Span], is_guarded: bool) -> tuple[Piece, ...]:
    """A term in LaTeX, with each part that the author has typed taken from there."""
    kept: dict[str, tuple[Piece, ...]] = {}

    def marked(node: Term) -> Term:
        if node not in places or op_of(node) == "neg":
            return node.map(marked)
        mark = chr(_FIRST_MARK + len(kept))
        needs_brackets = is_guarded and op_of(node) in ("add", "mul", "div", "pow")
        kept[mark] = ("(", places[node], ")") if needs_brackets else (places[node],)
        return Symbol(mark)

    printed = latex(marked(term))
    parts = re.split(f"([{''.join(kept)}])", printed) if kept else [printed]
    return tuple(piece for part in parts for piece in kept.get(part, (part,)))
