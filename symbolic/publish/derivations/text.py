"""A derivation for the terminal: each step with its reason and verdict, and a count at the end."""

import textwrap
from collections import Counter

from symbolic.derive.derivation import Derivation
from symbolic.derive.prose import in_text
from symbolic.derive.steps import Heading, Step, Text
from symbolic.derive.typeset import numbers, reason, refutation
from symbolic.notation import latex


def render(derivation: Derivation) -> str:
    known = numbers(derivation.items)

    def words(text: str) -> str:
        return in_text(" ".join(text.split()), known)

    lines = [derivation.title, "=" * len(derivation.title)]
    for item in derivation.items:
        if isinstance(item, Heading):
            lines += ["", item.title, "-" * len(item.title)]
        elif isinstance(item, Text):
            lines += ["", textwrap.fill(words(item.words), 100)]
        elif isinstance(item, Step):
            shown = item.latex
            if item.continues:
                shown = "  " + shown.removeprefix(latex(item.claim.left)).strip()
            shown += f"    {known[item.label]}" if item.label else ""
            lines += [""] * (not item.continues) + [f"  {shown}", f"        {words(_note(item))}"]
    tally = Counter(_standing(step) for step in derivation.steps if step.verdict is not None)
    return "\n".join([*lines, "", ", ".join(f"{n} {word}" for word, n in tally.items()), ""])


def _standing(step: Step) -> str:
    return step.role if step.verdict is None or step.role == "slip" else step.verdict.status


def _note(step: Step) -> str:
    note = f"[{_standing(step)}] {reason(step)}".strip()
    return f"{note}. {refutation(step)}" if step.role == "slip" else note
