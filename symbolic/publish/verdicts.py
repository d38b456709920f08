"""What every machine format says of a verdict."""

import json
from typing import Any

from symbolic.notation import latex
from symbolic.proof import Counterexample, Verdict


def counterexample_record(example: Counterexample | None) -> dict[str, Any] | None:
    return None if example is None else example._asdict()


def verdict_record(verdict: Verdict) -> dict[str, Any]:
    return {
        "verdict": verdict.status,
        "method": verdict.method,
        "counterexample": counterexample_record(verdict.counterexample),
        "reason": verdict.reason,
        "conditions": [latex(condition) for condition in verdict.conditions],
        "meanings": list(verdict.meanings),
        "cut_short": verdict.cut_short,
    }


def as_json(record: object, indent: int | None = 1) -> str:
    return json.dumps(record, ensure_ascii=False, indent=indent) + "\n"
