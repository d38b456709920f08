"""From a claim to a verdict: the search for a counterexample, and the methods of proof."""

from symbolic.proof.decide import decide
from symbolic.proof.verdict import Counterexample, Effort, Proof, Status, Verdict, described, holds
from symbolic.proof.written import decide_written

__all__ = [
    "Counterexample",
    "Effort",
    "Proof",
    "Status",
    "Verdict",
    "decide",
    "decide_written",
    "described",
    "holds",
]
