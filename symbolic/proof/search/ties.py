"""A strict inequality fails where its sides are equal, and only a proof can show that they are."""

from flint import fmpq

from symbolic.numeric.sampling.sample import as_number
from symbolic.proof import methods
from symbolic.proof.search.trial import Trial
from symbolic.terms import Claim, Definition, Scope, Term


def is_equal_at(claim: Claim, trial: Trial) -> bool:
    """Whether the sides are proved equal at the trial's point."""
    values = []
    for name, value in trial.sample.shown():
        if not isinstance(value, Term | fmpq):
            return False
        values.append(Definition(name, value if isinstance(value, Term) else as_number(value)))
    here = Claim(claim.left, "=", claim.right, Scope((), tuple(values)))
    return methods.prove(here.unfolded()) is not None
