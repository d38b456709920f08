"""Where balls cannot tell two sides apart, only a proof can show whether they are equal."""

from flint import fmpq

from symbolic.numeric.draws.sample import as_number
from symbolic.proof import methods
from symbolic.proof.search.trial import Trial
from symbolic.terms import Apply, Claim, Definition, Dummy, Scope, Shapes, Term, apply

_INDEX = Dummy("index")


def holds_at(claim: Claim, relation: str, trial: Trial) -> bool:
    """Whether the sides are proved to be in `relation` at the trial's point."""
    values, arrays = [], Shapes(claim.scope).declared
    entries: dict[Term, list[Term]] = {}
    for name, value in trial.sample.shown():
        if name in arrays or not isinstance(value, Term | fmpq):
            return False
        number = value if isinstance(value, Term) else as_number(value)
        if isinstance(name, Apply) and len(name.args) == 2:
            entries.setdefault(name.args[0], []).extend((number, apply("=", _INDEX, name.args[1])))
        else:
            values.append(Definition(name, number))
    for family, table in entries.items():
        values.append(Definition(apply("index", family, _INDEX), apply("cases", *table)))
    here = Claim(claim.left, relation, claim.right, Scope((), tuple(values)))
    return methods.prove(here.unfolded()) is not None


def is_solved_tie(claim: Claim, trial: Trial) -> bool:
    """Whether the equation that the trial's point solves makes the sides equal."""
    if trial.equation is None:
        return False
    tie = Claim(claim.left, "=", claim.right, claim.scope.assuming(trial.equation))
    return trial.equation == tie.condition or methods.prove(tie) is not None
