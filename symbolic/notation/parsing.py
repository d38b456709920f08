"""Reading one expression or condition, in every way that it can be read."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from symbolic.notation.atoms import SIGN, Row
from symbolic.notation.context import NO_CONTEXT, Context, Question
from symbolic.notation.layout import lay_out
from symbolic.notation.reader import Reader
from symbolic.terms import Term, UnreadableError

Read = Callable[[Reader], Term]
_LAYOUT = ("&", r"\\")
_PUNCTUATION = (".", ",", ";", r"\quad")


def bare_row(text: str, context: Context) -> Row:
    """A formula's atoms, without alignment or closing punctuation."""
    row = [a for a in lay_out(text) if a.kind != SIGN or a.text not in _LAYOUT]
    while row and row[-1].kind == SIGN and row[-1].text in _PUNCTUATION:
        row.pop()
    if not row:
        raise UnreadableError("the formula is empty", (0, len(text)))
    return row


def parse(text: str, context: Context = NO_CONTEXT) -> Term:
    r"""The expression or condition that `text` spells.

    >>> parse(r"2 \bar x")
    Apply('mul', (Number(2), Symbol('\\bar{x}')))
    >>> parse(r"x + \foo")
    Traceback (most recent call last):
    symbolic.terms.errors.UnreadableError: \foo is not read here
    """
    return Reader(context).anything(bare_row(text, context))


def readings(text: str, context: Context = NO_CONTEXT) -> list[Term]:
    """What `parse` gives, and then each other reading of what it had to guess.

    >>> len(readings("a/bc")), len(readings("a/(bc)"))
    (2, 1)
    """
    row = bare_row(text, context)
    found = {Reader(context).anything(row): None}
    for other in other_contexts([text], context):
        with suppress(UnreadableError):
            found.setdefault(Reader(other).anything(row))
    return list(found)


def flipped(reads: Iterable[Read], context: Context) -> list[Context]:
    """One context for each guess that these readings take, with that guess reversed."""
    guesses: dict[Question, bool] = {}
    for read in reads:
        reader = Reader(context)
        with suppress(UnreadableError):  # the guess may be what made it unreadable
            read(reader)
        guesses = reader.guesses | guesses
    return [context.answering(question, not answer) for question, answer in sorted(guesses.items())]


def other_contexts(texts: Iterable[str], context: Context = NO_CONTEXT) -> list[Context]:
    """The same for the readings of some texts.

    >>> [parse("a(b + c)", other).__class__.__name__ for other in other_contexts(["a(b + c)"])]
    ['Call']
    """
    rows = [bare_row(text, context) for text in texts]
    return flipped([partial(Reader.anything, row=row) for row in rows], context)
