"""A derivation: chains of (relation, next term, reason), each step verified as it is added."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, Self

from symbolic.backends import algebra
from symbolic.derive import typeset
from symbolic.derive.figures import Die, Figure, Plot, Slider
from symbolic.derive.inputs import Formula, Formulas, claims, read, several
from symbolic.derive.lemmas import lemma, with_lemmas
from symbolic.derive.steps import Heading, Item, RefutedStepError, Step, Text
from symbolic.normal import Facts
from symbolic.notation import latex, parse
from symbolic.numeric import Evaluator, Point, Undefined, digits, entries, exact, precision
from symbolic.proof import Status, calculus, decide_written
from symbolic.proof.kinks import computed
from symbolic.solve import solutions
from symbolic.terms import (
    INFINITY,
    ZERO,
    Call,
    ChalkproofError,
    Claim,
    Definition,
    Scope,
    Term,
    UnsupportedError,
    apply,
    has,
    has_binder,
    is_name,
    op_of,
)
from symbolic.terms.calculus import differentiated
from symbolic.terms.operations import CHANCE, MATRIX_OPERATIONS, RELATIONS
from symbolic.tidy import after_substitution, simplify

_UNFINISHED = CHANCE | MATRIX_OPERATIONS | {"derivative", "infinity"}
_PLAIN_POWERS = range(-4, 10)  # of ten

Operation = Callable[[Term, Scope], Term | None]


def _carried_out(term: Term, scope: Scope) -> Term | None:
    """By rule where the rules reach, since SymPy is slow to start and slower at integrals."""
    with suppress(UnsupportedError):
        value = calculus.closed_form(differentiated(term), Facts(scope))
        if not (has_binder(value) or has(_UNFINISHED, value)):
            return simplify(value, scope)
    found = computed(term, Facts(scope))
    return found and simplify(found, scope)


class Derivation:
    r"""Every method returns the derivation, so that a chain reads like the blackboard.

    >>> d = Derivation("The mean wait", assume=r"\lambda > 0")
    >>> d = d.let(r"p(t) = \lambda e^{-\lambda t}", "the exponential density")
    >>> d = d.start(r"\int_0^\infty t\, p(t)\, dt").compute("integrate by parts")
    >>> latex(d.last), d.steps[-1].verdict.status
    ('\\frac{1}{\\lambda}', <Status.PROVED: 'proved'>)
    >>> d.equals(r"\lambda", "a rate is not a mean")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    symbolic.derive.steps.RefutedStepError: the step \frac{1}{\lambda} = \lambda is refuted...
    """

    def __init__(self, title: str, *, assume: Formulas = (), let: Formulas = ()) -> None:
        self.title = title
        self.items: list[Item] = []
        self.scope = read([], assume, let)[1]
        self._lemmas: tuple[Definition, ...] = ()
        self._chain: list[Step] = []
        self._last: Term | None = None

    @property
    def steps(self) -> list[Step]:
        return [item for item in self.items if isinstance(item, Step)]

    @property
    def last(self) -> Term:
        """Where the current chain has got to."""
        if self._last is None:
            raise ChalkproofError("no chain is under way: begin one with start, let or show")
        return self._last

    @property
    def conditions(self) -> tuple[Term, ...]:
        """What the current chain needs beyond the assumptions, gathered over all its links."""
        verdicts = (step.verdict for step in self._chain if step.verdict is not None)
        return tuple(dict.fromkeys(c for verdict in verdicts for c in verdict.conditions))

    def heading(self, title: str) -> Self:
        self.items.append(Heading(title))
        return self

    def text(self, words: str) -> Self:
        self.items.append(Text(words))
        return self

    def figure(
        self, caption: str, *plots: Plot, slider: Slider | None = None, die: Die | None = None
    ) -> Self:
        """Plots side by side, for pages, notebooks and handouts."""
        self.items.append(Figure(caption, plots, slider, die))
        return self

    def assume(self, *conditions: Formula) -> Self:
        """Assume these from here on, without a step; say so in the text."""
        self.scope = read([], [*self.scope.assumptions, *conditions], self.scope.definitions)[1]
        return self

    def require(self, condition: Formula, why: str, *, label: str = "") -> Self:
        """Display a constraint or an equation to be solved, and assume it from here on."""
        links = claims(condition, *self.scope)
        self._add(links, label, lambda link: Step(link, why, "condition"))
        return self.assume(*(link.condition for link in links))

    def let(self, definition: Formula, why: str, *, label: str = "") -> Self:
        """Display a definition, and begin a chain with it."""
        self._define([definition])
        head, body = self.scope.definitions[-1]
        link = Claim(head, "=", body, self.scope)
        return self._add([link], label, lambda link: Step(link, why, "definition"))

    @contextmanager
    def supposing(self, *conditions: Formula, let: Formulas = ()) -> Iterator[Self]:
        """A block whose assumptions and definitions, and all that rests on them, end with it."""
        before = self.scope, self._lemmas
        try:
            self._define(several(let))
            yield self.assume(*conditions)
        finally:
            self.scope, self._lemmas = before
            self._chain, self._last = [], None

    def start(self, term: Formula) -> Self:
        self._chain, self._last = [], self.term(term)
        return self

    def show(self, statement: Formula, why: str, *, label: str = "") -> Self:
        """A whole statement, which begins a chain."""
        links = claims(statement, *self.scope)
        return self._add(links, label, lambda link: self._verified(link, why))

    def slip(self, statement: Formula, why: str) -> Self:
        """A common mistake, which must be refuted."""
        (link,) = claims(statement, *self.scope)
        verdict = decide_written([with_lemmas(link, self._lemmas)])
        if verdict.status != Status.REFUTED:
            raise ChalkproofError(f"the slip {latex(link.condition)} is not refuted but {verdict}")
        self.items.append(Step(link, why, "slip", verdict))
        self._chain, self._last = [], None
        return self

    def step(self, relation: str, term: Formula, why: str, *, label: str = "") -> Self:
        r"""The next link of the chain. `relation` is as in LaTeX: `=`, `\le`, `\sim` ..."""
        if relation not in RELATIONS:
            sign = parse(f"a {relation} b")
            if op_of(sign) not in RELATIONS:
                raise ChalkproofError(f"{relation} is not a relation")
            relation = op_of(sign)
        (left, right), scope = read([self.last, term], *self.scope)
        step = self._verified(Claim(left, relation, right, scope), why)
        return self._append(step._replace(label=label))

    def equals(self, term: Formula, why: str, *, label: str = "") -> Self:
        return self.step("=", term, why, label=label)

    def compute(self, why: str, *, by: Operation | None = None, label: str = "") -> Self:
        """The next term with its integrals, sums, limits and derivatives carried out."""
        term, scope = self._unfolded()
        result = (by or _carried_out)(term, scope)
        if result is None:
            raise UnsupportedError(f"no closed form is found for {latex(term)}")
        return self.equals(after_substitution(result, scope), why, label=label)

    def simplify(self, why: str, *, label: str = "") -> Self:
        return self.compute(why, by=simplify, label=label)

    def substitute(self, why: str, *, label: str = "") -> Self:
        """Write out the defined names, and do nothing else."""
        return self.compute(why, by=lambda term, _: term, label=label)

    def approximate(self, why: str, *, figures: int = 4, label: str = "") -> Self:
        return self.step(
            "approx", _scientific(digits(*self._unfolded(), figures)), why, label=label
        )

    def leading_term(self, variable: Formula, why: str, *, label: str = "") -> Self:
        """What the last term is asymptotic to as `variable` grows."""
        (term, scope), name, before = self._unfolded(), self.term(variable), self.scope
        self.scope = before.assuming(apply("to", name, INFINITY))
        try:
            leading = algebra.leading_term(term, name, INFINITY, scope)
            return self.step("sim", simplify(leading, scope), why, label=label)
        finally:
            self.scope = before

    def solve(self, equation: Formula, unknown: Formula, why: str, *, label: str = "") -> Self:
        """Display the one solution, verified to follow from the equation."""
        (condition, name), scope = read([equation, unknown], *self.scope)
        posed = with_lemmas(Claim(condition, "=", ZERO, scope), self._lemmas)
        found = solutions([posed.left], [name], posed.scope, may_guess=True) or []
        if len(found) != 1:
            raise UnsupportedError(f"{len(found)} solutions of {latex(condition)} are found")
        link = Claim(name, "=", simplify(found[0][name], posed.scope), scope.assuming(condition))
        return self._add([link], label, lambda link: self._verified(link, why))

    def remember(self) -> Self:
        """Let later steps use the end of this chain for the name that it began with."""
        head = self._chain[0].claim.left if self._chain else ZERO
        if not (is_name(head) or isinstance(head, Call)):
            raise ChalkproofError("only a chain that begins with a name can be remembered")
        for step in self._chain:
            proved = step.verdict is not None and step.verdict.status == Status.PROVED
            if step.claim.relation != "=" or not (proved or step.role == "definition"):
                raise ChalkproofError(f"cannot build on {step.latex}: it is not a proved equality")
        self._lemmas += (lemma(head, self.last, self.scope, self.conditions),)
        return self

    def include(self, other: "Derivation") -> Self:
        """Go through another derivation's text and steps here. Its scope stays its own."""
        self.items += other.items
        self._chain, self._last = [], None
        return self

    def term(self, formula: Formula) -> Term:
        """A formula as this derivation reads it."""
        return read([formula], *self.scope)[0][0]

    def unfolded(self, formula: Formula) -> Term:
        """A formula with the defined names written out, in closed form where that is known."""
        return with_lemmas(Claim(self.term(formula), "=", ZERO, self.scope), self._lemmas).left

    def function(self, formula: Formula, *variables: Formula) -> Callable[..., float]:
        """A derived formula as a function of numbers, to plot. It is NaN where undefined."""
        names, body = [*map(self.term, variables)], self.unfolded(formula)

        def value(*numbers: float) -> float:
            point = {name: exact(Fraction(x)) for name, x in zip(names, numbers, strict=True)}
            try:
                with precision(96):
                    return float(entries(Evaluator(Point(point)).value(body))[0][0])
            except Undefined:
                return math.nan

        return value

    def to_sympy(self) -> list[Any]:
        """Each step as a SymPy relation."""
        return [algebra.to_sympy(step.claim.condition, step.claim.scope) for step in self.steps]

    def latex(self) -> str:
        r"""A fragment to `\input`; it needs amsmath and amssymb."""
        return typeset.as_latex(self.title, self.items)

    def _repr_markdown_(self) -> str:
        return typeset.as_markdown(self.title, self.items)

    def _define(self, definitions: list[Formula]) -> None:
        known = self.scope.definitions
        self.scope = read([], self.scope.assumptions, [*known, *definitions])[1]
        new = self.scope.definitions[len(known) :]
        # A closed form was proved of the names as they stood.
        if any(definition.match(old.head) is not None for definition in new for old in known):
            self._lemmas = ()

    def _unfolded(self) -> tuple[Term, Scope]:
        claim = with_lemmas(Claim(self.last, "=", ZERO, self.scope), self._lemmas)
        return claim.left, claim.scope

    def _verified(self, claim: Claim, why: str) -> Step:
        verdict = decide_written([with_lemmas(claim, self._lemmas) if self._lemmas else claim])
        step = Step(claim, why, "claim", verdict)
        if verdict.status == Status.REFUTED:
            raise RefutedStepError(step)
        return step

    def _add(self, links: list[Claim], label: str, make: Callable[[Claim], Step]) -> Self:
        """Begin a chain with these links; the reason and the label stand by the last."""
        *early, final = map(make, links)
        self._chain = []
        for step in (*(step._replace(why="") for step in early), final._replace(label=label)):
            self._append(step)
        return self

    def _append(self, step: Step) -> Self:
        follows_on = bool(self._chain) and self.items[-1] is self._chain[-1]
        step = step._replace(continues=follows_on and step.claim.left == self._last)
        self.items.append(step)
        self._chain.append(step)
        self._last = step.claim.right
        return self


def _scientific(digits: str) -> str:
    r"""A decimal, with a power of ten in place of a long run of zeros.

    >>> _scientific("0.0250"), _scientific("-0.00000250")
    ('0.0250', '-2.50 \\times 10^{-6}')
    """
    value = Decimal(digits)
    if not value or ("e" not in digits and value.adjusted() in _PLAIN_POWERS):
        return digits
    mantissa = f"{value:e}".partition("e")[0]
    return rf"{mantissa} \times 10^{{{value.adjusted()}}}"
