"""From a claim to a verdict: the search for a counterexample, and the methods of proof."""

from symbolic.proof.decide import decide, decide_chain
from symbolic.proof.verdict import Counterexample, Effort, Proof, Status, Verdict, described, holds

__all__ = [
    "Counterexample",
    "Effort",
    "Proof",
    "Status",
    "Verdict",
    "decide",
    "decide_chain",
    "described",
    "holds",
]
