"""The steps, each with its reason and verdict."""

from typing import Any

from symbolic.derive.derivation import Derivation
from symbolic.derive.steps import Step
from symbolic.publish.verdicts import as_json, verdict_record


def render(derivation: Derivation) -> str:
    return as_json(record(derivation))


def record(derivation: Derivation) -> dict[str, Any]:
    return {"title": derivation.title, "steps": [_step(step) for step in derivation.steps]}


def _step(step: Step) -> dict[str, Any]:
    verdict = {"verdict": None} if step.verdict is None else verdict_record(step.verdict)
    slip = {"slip": True} if step.role == "slip" else {}
    return {"latex": step.latex, "why": step.why, "role": step.role, **verdict, **slip}
