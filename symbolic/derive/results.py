"""A computed formula, with the verified steps that led to it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from symbolic.backends import algebra
from symbolic.derive.derivation import Derivation
from symbolic.derive.inputs import Formula, Formulas, read, several
from symbolic.derive.steps import RefutedStepError, Step
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.numeric import digits
from symbolic.proof import Effort, Status, Verdict, decide
from symbolic.proof.verdict import weakest
from symbolic.terms import (
    ChalkproofError,
    Claim,
    Definition,
    Scope,
    Term,
    apply,
    declares_an_array,
    occurs,
    stem,
)
from symbolic.terms.entries import put
from symbolic.tidy import simplify


@dataclass(frozen=True, repr=False)
class Result:
    """One or several formulas, each with a name. The verdict is that of the weakest step."""

    names: tuple[Term, ...]
    terms: tuple[Term, ...]
    scope: Scope
    verdict: Verdict
    derivation: Derivation

    @property
    def term(self) -> Term:
        """The formula, or the tuple of them."""
        return self.terms[0] if len(self.terms) == 1 else apply("tuple", *self.terms)

    @property
    def definitions(self) -> list[Definition]:
        return [*map(Definition, self.names, self.terms)]

    def at(self, values: Mapping[Formula, Formula] | Result, *, assume: Formulas = ()) -> Result:
        """The same result with names replaced, by a mapping or by what another result says."""
        if isinstance(values, Result):
            known, premises = values.scope.assumptions, [self, values]
            keys, images = [*values.names], [*values.terms]
        else:
            known, premises, keys, images = (), [self], [*values], [*values.values()]
        terms, scope = read([*keys, *images], [*self.scope.assumptions, *several(assume)])
        change = dict(zip(terms[: len(keys)], terms[len(keys) :], strict=True))
        facts = [put(fact, change) for fact in scope.facts() if not _declares(fact, change)]
        scope = Scope(tuple(dict.fromkeys((*known, *facts))))
        _refuse_outside(scope, self.scope)
        work, found = Working(scope, *premises), []
        for term in self.terms:
            found.append(work.start(put(term, change)).simplify_last("simplify").last)
        return work.result(self.names, found)

    def numerical(self, figures: int = 15) -> str:
        """The value of a formula that has no free name, to so many digits."""
        return digits(self.term, Scope(), figures)

    def __float__(self) -> float:
        return float(self.numerical(17))

    def __len__(self) -> int:
        return len(self.terms)

    def __getitem__(self, place: int) -> Result:
        one = (self.names[place],), (self.terms[place],)
        return Result(*one, self.scope, self.verdict, self.derivation)

    def __iter__(self) -> Iterator[Result]:
        return map(self.__getitem__, range(len(self)))

    def latex(self) -> str:
        """The equations, with their names."""
        return r", \quad ".join(latex(apply("=", *pair)) for pair in self.definitions)

    def to_sympy(self) -> Any:
        """The formula, without its name."""
        return algebra.to_sympy(self.term, self.scope)

    def __str__(self) -> str:
        return self.latex()

    def __repr__(self) -> str:
        return f"<{self.verdict.status}: {self.latex()}>"

    def _repr_latex_(self) -> str:
        return f"$${self.latex()}$$"


class Conditions(Result):
    """A region: its terms are conditions, and there is none if it is everything."""

    @property
    def term(self) -> Term:
        return apply("and", *self.terms) if len(self.terms) > 1 else (*self.terms, apply("true"))[0]

    def latex(self) -> str:
        spaces = {fact.args[0]: fact.args[1] for fact in self.scope.facts("in")}
        free = (apply("in", name, spaces.get(name, apply("reals"))) for name in self.names)
        return r", \quad ".join(map(latex, self.terms or free))

    def __getitem__(self, place: int) -> Result:
        return Conditions(
            self.names, (self.terms[place],), self.scope, self.verdict, self.derivation
        )


class Working(Derivation):
    """A derivation that ends in a result, and rests on earlier ones."""

    def __init__(self, scope: Scope, *premises: Result, using: bool = False) -> None:
        """With `using`, the premises' names stand for their formulas."""
        known = [d for premise in premises for d in premise.definitions] if using else []
        super().__init__("", assume=scope.assumptions, let=[*scope.definitions, *known])
        self._verdicts = [premise.verdict for premise in premises]

    def name(self, name: Term, term: Term, why: str) -> Self:
        return self.let(Definition(name, term), why)

    def to(self, term: Term, why: str) -> Self:
        """The next step, unless it would read the same as the last."""
        return self if latex(term) == latex(self.last) else self.equals(term, why)

    def simplify_last(self, why: str) -> Self:
        return self.to(simplify(self.scope.unfold(self.last), Scope(self.scope.assumptions)), why)

    def check(self, claim: Claim, effort: Effort = Effort.FULL) -> None:
        """A claim that the result needs but the page does not. A glance only guards."""
        verdict = decide(claim, effort)
        if verdict.status == Status.REFUTED:
            raise RefutedStepError(Step(claim, "", "claim", verdict))
        if effort > Effort.GLANCE:
            self.note(verdict)

    def note(self, verdict: Verdict) -> None:
        self._verdicts.append(verdict)

    def result(
        self,
        names: Sequence[Term],
        terms: Sequence[Term],
        kind: type[Result] = Result,
        scope: Scope | None = None,
    ) -> Result:
        verdicts = [step.verdict for step in self.steps if step.verdict is not None]
        # A result that is only a definition rests on nothing but being defined.
        verdict = weakest(
            [*verdicts, *self._verdicts] or [decide(self.steps[-1].claim, Effort.RULES)]
        )
        scope = Scope(self.scope.assumptions) if scope is None else scope
        return kind(tuple(names), tuple(terms), scope, verdict, self)


def gathered(title: str, sections: Mapping[str, Sequence[Result]]) -> Derivation:
    """The steps of several results, under headings."""
    whole = Derivation(title)
    for heading, results in sections.items():
        whole.heading(heading)
        for result in results:
            whole.include(result.derivation)
    return whole


def _declares(fact: Term, change: Mapping[Term, Term]) -> bool:
    return declares_an_array(fact) and any(occurs(stem(name), fact.args[0]) for name in change)


def _refuse_outside(scope: Scope, domain: Scope) -> None:
    if Facts(scope).impossible():
        needed = ", ".join(map(latex, domain.assumptions))
        raise ChalkproofError(f"these values lie outside the domain, which is {needed}")
