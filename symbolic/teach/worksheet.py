"""Worksheets: a derivation with steps left blank, hints for each, and a key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from symbolic.derive import typeset
from symbolic.derive.derivation import Derivation
from symbolic.derive.figures import Figure
from symbolic.derive.prose import in_text
from symbolic.derive.steps import Heading, Item, Step, Text
from symbolic.notation import latex
from symbolic.proof import Status
from symbolic.terms import Apply, Bind, ChalkproofError, Number, Term, free_symbols, op_of, walk

BLANK = Apply("blank")
_BOX = Apply("box")
_MOST_BLANKS, _DRAWS = 6, 30


class Question(NamedTuple):
    number: int
    step: Step

    @property
    def hints(self) -> list[str]:
        """From the gentlest to the one that nearly gives it away."""
        answer = self.step.claim.right
        indices = {i for node in answer.walk() if op_of(node) == "index" for i in node.args[1:]}
        letters = ", ".join(f"${latex(s)}$" for s in free_symbols(answer) if s not in indices)
        outlines = (latex(_outline(answer, depth)) for depth in (1, 3))
        shapes = [shape for shape in dict.fromkeys(outlines) if shape != latex(_BOX)]
        return [
            *([f"The step: {self.step.why}."] if self.step.why else []),
            f"The answer is in terms of {letters}." if letters else "The answer is a number.",
            *(f"It has the form ${shape}$." for shape in shapes),
        ]


class Worksheet(NamedTuple):
    title: str
    derivation: Derivation
    questions: tuple[Question, ...]

    def sheet(self) -> Derivation:
        """What students get. Steps that use a blank's answer are still shown."""
        asked = {id(question.step): question.number for question in self.questions}
        items = [
            _blanked(item, asked[id(item)])
            if isinstance(item, Step) and id(item) in asked
            else item
            for item in self.derivation.items
            if not isinstance(item, Figure) and getattr(item, "role", "") != "slip"
        ]
        hints = [
            Text(f"Question {question.number}, hint {count}. {hint}")
            for question in self.questions
            for count, hint in enumerate(question.hints, 1)
        ]
        return _page(self.title, [*items, Heading("Hints"), *hints])

    def key(self) -> Derivation:
        """Its reasons cite equations by their numbers on the sheet."""
        items: list[Item] = []
        known = typeset.numbers(self.derivation.items)
        for number, step in self.questions:
            why = in_text(step.why, known)
            items += [
                Text(f"Question {number}."),
                step._replace(why=why, continues=False, label=""),
            ]
        return _page(f"{self.title}: key", items)

    def _repr_markdown_(self) -> str:
        return self.sheet()._repr_markdown_()


def worksheet(derivation: Derivation, *, blanks: Sequence[int] = (), seed: int = 0) -> Worksheet:
    r"""`blanks` count the derivation's steps from 1; without them, the seed chooses.

    >>> d = Derivation("Squares").start("(x + 1)^2").equals("x^2 + 2x + 1", "expand")
    >>> worksheet(d).questions[0].hints[:2]
    ['The step: expand.', 'The answer is in terms of $x$.']
    >>> worksheet(d, blanks=[2])
    Traceback (most recent call last):
    symbolic.terms.errors.ChalkproofError: step 2 cannot be left blank; these can: 1
    """
    steps = dict(enumerate(derivation.steps, 1))
    for count, step in steps.items():
        if step.verdict is not None and step.verdict.status == Status.UNCHECKED:
            raise ChalkproofError(f"step {count} is {step.verdict}, so no worksheet is issued")
    usable = [count for count, step in steps.items() if step.role == "claim"]
    for count in set(blanks) - set(usable):
        listed = ", ".join(map(str, usable))
        raise ChalkproofError(f"step {count} cannot be left blank; these can: {listed}")
    ends = [c for c in usable if c + 1 not in steps or not _gives_away(steps[c + 1], steps[c])]
    fair = [c for c in ends if steps[c].claim.relation in ("=", "approx")] or usable
    if not fair:
        raise ChalkproofError(f"{derivation.title} has no step to leave blank")
    chosen = blanks or Random(seed).sample(fair, min(len(fair), _MOST_BLANKS))
    questions = (Question(n, steps[count]) for n, count in enumerate(sorted(set(chosen)), 1))
    return Worksheet(derivation.title, derivation, tuple(questions))


def variants(
    derive: Callable[..., Derivation],
    vary: Callable[[Random], dict[str, Any]] | None,
    *,
    blanks: Sequence[int] = (),
    seed: int = 0,
) -> Iterator[Worksheet]:
    """Worksheets without end. `vary` draws other numbers for `derive`, which verifies them.

    Without it, variants differ in their blanks alone.
    """
    random = Random(seed)
    seen: list[Mapping[str, object]] = []
    while True:
        draws = (vary(random) if vary else {} for _ in range(_DRAWS if vary else 1))
        numbers = next((draw for draw in draws if draw not in seen), None)
        seen.append(random.choice(seen) if numbers is None else numbers)
        made = worksheet(derive(**seen[-1]), blanks=blanks, seed=random.getrandbits(32))
        yield made._replace(title=f"{made.title} (variant {len(seen)})")


def _gives_away(following: Step, step: Step) -> bool:
    answer = step.claim.right
    is_quoted = bool(answer.args) and answer in walk(following.claim.left, following.claim.right)
    return following.continues or is_quoted


def _blanked(step: Step, number: int) -> Step:
    claim = step.claim._replace(right=BLANK)
    return step._replace(claim=claim, why=f"question {number}", role="question", verdict=None)


def _outline(term: Term, depth: int) -> Term:
    """The top of a term, with boxes for its numbers and for all that lies deeper."""
    if op_of(term) == "neg":
        return -_outline(term.args[0], depth)
    if isinstance(term, Number) or depth <= 0:
        return _BOX
    if isinstance(term, Bind):
        return term.rebuilt((term.variable, _outline(term.body, depth - 1), *term.limits))
    if not isinstance(term, Apply) or term.op in ("index", "derivative", "matrix", "cases"):
        return term if depth > 1 else _BOX
    return term.map(lambda arg: _outline(arg, depth - 1))


def _page(title: str, items: list[Item]) -> Derivation:
    page = Derivation(title)
    page.items = items
    return page
