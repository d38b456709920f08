"""An exponential family as the user states it. Each part is derived when first asked for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from symbolic.backends import algebra
from symbolic.derive.derivation import Derivation
from symbolic.derive.families import inference, information, moments
from symbolic.derive.families.model import Model
from symbolic.derive.families.recognition import recognised
from symbolic.derive.families.support import Support, outcome_scope, support_of
from symbolic.derive.inputs import Formula, Formulas, read, several
from symbolic.derive.legendre.charts import Index, index_of
from symbolic.derive.legendre.duality import Duality
from symbolic.derive.results import Result, Working, gathered
from symbolic.derive.steps import RefutedStepError
from symbolic.notation import latex
from symbolic.terms import ChalkproofError, Scope, Term, occurs, stem


class ExponentialFamily:
    r"""The densities h(x) exp(θ·T(x) - A(θ)) with statistic T and base measure h.

    >>> poisson = ExponentialFamily("x", r"x \in \mathbb{N}_0", base="1/x!")
    >>> poisson.log_partition, poisson.conjugate
    (<proved: A = e^\theta>, <proved: A^* = \eta \log \eta - \eta>)
    >>> ExponentialFamily("x", r"x \in \mathbb{R}")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    symbolic.terms.errors.ChalkproofError: the family is empty: ...
    """

    def __init__(
        self,
        statistic: Formulas,
        support: Formulas,
        *,
        base: Formula = 1,
        parameters: Formulas = (),
        index: Formula | None = None,
        assume: Formulas = (),
    ) -> None:
        running = index_of(index)
        given = [*several(assume), *([running.condition] if running else [])]
        (terms, (measure,), names), space, setting = _read(
            [statistic, [base], parameters], support, given
        )
        self._model = Model(
            terms, space, measure, setting, running or _index_in(terms, space), names
        )
        self._natural: Result | None = None

    @classmethod
    def from_density(
        cls, density: Formula, support: Formulas, *, parameters: Formulas, assume: Formulas = ()
    ) -> Self:
        r"""The family of a density as written, whose other letters are known constants.

        >>> ExponentialFamily.from_density(
        ...     r"\lambda e^{-\lambda x}", "x > 0", parameters=r"\lambda", assume=r"\lambda > 0"
        ... ).natural
        <proved: \theta = -\lambda>
        """
        ((term,), usual), space, scope = _read([[density], parameters], support, assume, 1)
        form = recognised(term, space, usual, scope)
        constants = [f for f in scope.facts() if not any(occurs(stem(name), f) for name in usual)]
        family = cls.__new__(cls)
        model = Model(
            form.statistic, space, form.base, Scope(tuple(constants)), form.running, taken=[term]
        )
        family._model, chart = model, model.chart
        known = Scope(tuple(dict.fromkeys([*scope.assumptions, *chart.setting.assumptions])))
        work = Working(outcome_scope(space, known), model.log_partition, using=True)
        work.text("In the parameters of the density as it was given,")
        for name, value in zip(chart.names, form.natural, strict=True):
            work.name(name, value, "")
        try:
            work.start(term).equals(model.shown, "the same density")
        except RefutedStepError as error:
            raise ChalkproofError(
                f"{latex(term)} is not normalised on this support, or `assume` lets a parameter "
                f"leave its range: against the normalised density it is {error.step.verdict}"
            ) from error
        family._natural = work.result(chart.names, form.natural, scope=known)
        return family

    @property
    def statistic(self) -> tuple[Term, ...]:
        return self._model.statistic

    @property
    def base(self) -> Term:
        return self._model.base

    @property
    def natural(self) -> Result:
        """θ in the parameters of the density that was recognised. Pass it to any result's `at`."""
        if self._natural is None:
            raise ChalkproofError("only a family made by from_density has other parameters")
        return self._natural

    @property
    def partition(self) -> Result:
        return self._model.partition

    @property
    def log_partition(self) -> Result:
        return self._model.log_partition

    @property
    def domain(self) -> Result:
        """The θ for which the partition function was shown to be finite."""
        return self._model.domain

    @cached_property
    def mean(self) -> Result:
        """η, the mean of T, as a function of θ."""
        return moments.mean(self._model)

    @property
    def inverse(self) -> Result:
        """θ as a function of η. Raises UnsupportedError if there is no closed form."""
        return self._invertible.inverse

    @property
    def mean_domain(self) -> Result:
        return self._invertible.domain

    @property
    def conjugate(self) -> Result:
        """A* as a function of η: minus the entropy relative to the base measure."""
        return self._invertible.conjugate

    @cached_property
    def fisher(self) -> Result:
        return moments.fisher(self._model, self._duality)

    def cumulant(self, *orders: int) -> Result:
        """An order for each statistic, or one order for their combination v·T."""
        return moments.cumulant(self._model, orders)

    @cached_property
    def minimal(self) -> bool:
        """Is no combination of the statistics constant?"""
        return moments.is_minimal(self._model, self._duality)

    @cached_property
    def entropy(self) -> Result:
        return information.entropy(self._model, self.mean)

    @cached_property
    def entropy_gradient(self) -> Result:
        """-Gθ, the gradient of the entropy relative to the base measure."""
        return information.entropy_gradient(self._model, self.mean)

    @cached_property
    def kl(self) -> Result:
        """KL(p_θ || p_θ')."""
        return information.divergence(self._model, self.mean)

    def mle(self, data: Sequence[Formula] | None = None) -> Result:
        """The θ of greatest likelihood: for these outcomes, or in terms of the sample mean."""
        duality = self._invertible if data is None or not self.minimal else self._duality
        return inference.maximum_likelihood(self._model, duality, None if data is None else [*data])

    def posterior(self, data: Sequence[Formula] | None = None) -> Result:
        """How the conjugate prior exp(χ·θ - νA) changes: on these outcomes, or on any one."""
        return inference.posterior(self._model, None if data is None else [*data])

    @cached_property
    def derivation(self) -> Derivation:
        """The whole working, with each part that has a closed form."""
        normalisation = [
            self.partition,
            self.log_partition,
            *([self._natural] if self._natural else []),
        ]
        sections = {
            "Normalisation": normalisation,
            "Moments": [self.mean, self.fisher],
            "Entropy and divergence": [self.entropy, self.entropy_gradient, self.kl],
        }
        if self._duality.found is not None:
            sections["The mean as a coordinate"] = [self.inverse, self.mean_domain, self.conjugate]
            sections["Maximum likelihood"] = [self.mle()]
        sections["Conjugate updating"] = [self.posterior()]
        return gathered("An exponential family", sections)

    def latex(self) -> str:
        return f"{latex(self._model.shown)}, \\qquad {self.log_partition}"

    def to_sympy(self) -> object:
        """The density, in the natural parameters."""
        return algebra.to_sympy(self._model.density, self._model.chart.scope)

    def __repr__(self) -> str:
        return f"<ExponentialFamily: {self.latex()}>"

    def _repr_latex_(self) -> str:
        return f"$${self.latex()}$$"

    @cached_property
    def _duality(self) -> Duality:
        guess = moments.saturated_inverse(self._model, self.mean.names)
        return Duality(self.log_partition, self.mean, self._model.chart, guess)

    @property
    def _invertible(self) -> Duality:
        if self._duality.found is None and not self.minimal:
            raise ChalkproofError("the family is not minimal, so many θ have the same mean")
        return self._duality


def _read(
    groups: list[Formulas], support: Formulas, assume: Formulas, constants: int | None = None
) -> tuple[list[list[Term]], Support, Scope]:
    """Each group of formulas, the support, and what is assumed of everything but the outcome."""
    lists, conditions = [*map(several, groups)], several(support)
    flat = [formula for formulas in lists for formula in formulas]
    terms, scope = read([*flat, *conditions], [*several(assume), *conditions])
    rest = iter(terms)
    found = [[scope.unfold(next(rest)) for _ in formulas] for formulas in lists]
    space = support_of([*rest], () if constants is None else found[constants])
    kept = (fact for fact in scope.facts() if not space.involves(fact))
    return found, space, Scope(tuple(kept))


def _index_in(statistic: list[Term], support: Support) -> Index | None:
    """A statistic such as log x_k runs over the entries of the outcome."""
    if support.running and any(occurs(support.running.letter, term) for term in statistic):
        return support.running
    return None
