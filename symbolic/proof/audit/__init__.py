"""The test that every proof must pass before it counts.

A fault in a rule shows where what the rule took for granted is weakest, so the claim is evaluated
there. The audit imports no method of proof, and takes its derivatives by differences.
"""

from symbolic.proof.audit.trials import objection

__all__ = ["objection"]
