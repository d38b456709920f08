"""What deciding a claim yields, and what a proof method hands back."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum, StrEnum
from typing import NamedTuple, NoReturn

from symbolic.terms import Claim, Term, is_op


class Status(StrEnum):
    """From the weakest to the strongest."""

    REFUTED = "refuted"
    UNCHECKED = "unchecked"
    AGREES = "agrees"
    PROVED = "proved"

    @property
    def strength(self) -> int:
        return list(Status).index(self)


class Effort(IntEnum):
    """How much to spend on a claim."""

    GLANCE = 0  # a few evaluations
    SEARCH = 1  # and the harder search
    RULES = 2  # and every proof that needs no SymPy
    FULL = 3


class Step(NamedTuple):
    """One stage of a proof: a condition that was shown or a term that was reached, and how."""

    statement: Term
    reason: str


class LazySteps:
    """Steps that are written out only when read. They are pickled as a tuple.

    >>> from symbolic.terms import ONE
    >>> list(LazySteps(lambda: [Step(ONE, "the normal form")]))
    [Step(statement=Number(1), reason='the normal form')]
    """

    def __init__(self, write: Callable[[], Iterable[Step]]) -> None:
        self._write = write

    def __iter__(self) -> Iterator[Step]:
        return iter(self._write())

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)


class Proof(NamedTuple):
    """An exact argument that a claim holds wherever both sides are real and defined.

    The `premises` are the conditions on which its rules relied, as |x| = x does on x >= 0. Each is
    about the claim's free names, and should hold wherever the claim is made. One that was used in
    a single case reads "not that case, or the condition".
    """

    method: str
    conditions: tuple[Term, ...] = ()  # where the sides' domains differ
    premises: tuple[Term, ...] = ()
    steps: Iterable[Step] = ()


def joined(method: str, *parts: Proof | None) -> Proof:
    """One proof, with the conditions, premises and steps of its parts in turn."""
    proofs = [part for part in parts if part]
    conditions = dict.fromkeys(c for proof in proofs for c in proof.conditions)
    premises = dict.fromkeys(p for proof in proofs for p in proof.premises)
    steps = LazySteps(lambda: [step for proof in proofs for step in proof.steps])
    return Proof(method, tuple(conditions), tuple(premises), steps)


class Counterexample(NamedTuple):
    """A point at which a claim fails, and the two values there, all as text for people."""

    point: dict[str, str]
    left: str
    right: str
    certified: bool = True
    compared: tuple[str, str] = ("the left side", "the right side")

    def __str__(self) -> str:
        place = ", ".join(f"{name} = {value}" for name, value in self.point.items())
        values = f"{self.compared[0]} is {self.left} and {self.compared[1]} is {self.right}"
        return f"at {place}, {values}" if place else values


class Verdict(NamedTuple):
    """One of four words, and why.

    >>> print(Verdict(Status.PROVED, "normal form"))
    proved (normal form)
    >>> bool(Verdict(Status.PROVED))
    Traceback (most recent call last):
    TypeError: a verdict has no truth value: compare its .status with one of four words
    """

    status: Status
    method: str | None = None
    reason: str = ""  # one sentence; for `unchecked`, with what the author could add
    counterexample: Counterexample | None = None
    conditions: tuple[Term, ...] = ()  # "proved where x > 0"
    claim: Claim | None = None
    cut_short: bool = False  # a time limit stopped the search for a proof
    meanings: tuple[str, ...] = ()  # given to names that nobody defined: "i is the imaginary unit"
    as_read: tuple[Claim, ...] = ()  # the links with those meanings, and each array declared
    proof: Proof | None = None  # its steps and premises, where a method of proof found one

    @property
    def reading(self) -> list[str]:
        """How the claim was read: each link, and then what each name was taken for."""
        from symbolic.proof.telling import reading_of

        return reading_of(self.as_read, self.meanings)

    @property
    def argument(self) -> list[str]:
        """The steps of its proof, and then what they took for granted."""
        from symbolic.proof.telling import argument_of

        return argument_of(self.proof.steps, self.proof.premises) if self.proof else []

    def __bool__(self) -> NoReturn:
        raise TypeError("a verdict has no truth value: compare its .status with one of four words")

    def __str__(self) -> str:
        return self._sentence("{}")

    def __repr__(self) -> str:
        return f"<{self}>"

    def _repr_markdown_(self) -> str:
        from symbolic.notation import latex

        word, _, rest = self._sentence("${}$").partition(self.status)
        formula = f"$${latex(self.claim.condition)}$$\n\n" if self.claim else ""
        return f"{formula}{word}**{self.status}**{rest}"

    def _sentence(self, maths: str) -> str:
        from symbolic.notation import latex

        text = str(self.status)
        if self.conditions:
            either = "({})" if self.conditions[1:] else "{}"
            parts = ((either if is_op(c, "or") else "{}").format(latex(c)) for c in self.conditions)
            text += " where " + " and ".join(map(maths.format, parts))
        if self.status is Status.PROVED and self.method:
            text += f" ({self.method})"
        if self.meanings and self.status is not Status.UNCHECKED:
            text += " if " + " and ".join(self.meanings)
        found = self.counterexample
        if found:
            found = found._replace(point={maths.format(k): v for k, v in found.point.items()})
        details = "; ".join(str(part) for part in (found, self.reason) if part)
        return f"{text}: {details}" if details else text


Decider = Callable[[Claim], Verdict]


def holds(verdict: Verdict) -> bool:
    return verdict.status in (Status.AGREES, Status.PROVED)


def noting(remark: str, verdict: Verdict) -> Verdict:
    return verdict._replace(reason="; ".join(filter(None, (remark, verdict.reason))))


def described(verdict: Verdict, left: str, right: str) -> Verdict:
    """The verdict, with the names of the two things that its counterexample compares."""
    found = verdict.counterexample
    return verdict._replace(counterexample=found and found._replace(compared=(left, right)))


def strongest(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on several readings, of which any will do."""
    return max(verdicts, key=lambda verdict: verdict.status.strength)


def weakest(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on several claims together. It holds only under the conditions of all."""
    every = list(verdicts)
    if len(every) == 1:
        return every[0]
    found = min(every, key=lambda verdict: verdict.status.strength)
    if found.status is Status.PROVED:
        method = ", ".join(dict.fromkeys(v.method for v in every if v.method))
        found = found._replace(method=method, proof=joined(method, *(v.proof for v in every)))
    if found.status in (Status.REFUTED, Status.UNCHECKED):
        return found
    conditions = dict.fromkeys(c for verdict in every for c in verdict.conditions)
    return found._replace(conditions=tuple(conditions), cut_short=any(v.cut_short for v in every))
