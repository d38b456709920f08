"""A notebook: the text and the figures, and after each chain a cell that verifies it afresh."""

import base64
from collections.abc import Iterator
from typing import Any

from symbolic.derive import typeset
from symbolic.derive.derivation import Derivation
from symbolic.derive.figures import Figure
from symbolic.derive.prose import in_markdown
from symbolic.derive.steps import grouped
from symbolic.notation import latex
from symbolic.publish.verdicts import as_json
from symbolic.terms import Scope, apply

Cell = dict[str, Any]


def render(derivation: Derivation) -> str:
    cells = [
        {"id": f"cell-{count}", "metadata": {}, **cell}
        for count, cell in enumerate(_cells(derivation))
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return as_json({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


def _cells(derivation: Derivation) -> Iterator[Cell]:
    yield _words(f"# {in_markdown(derivation.title)}")
    yield _code(["from symbolic import verify", "", "assume, let = [], []"])
    numbers, told = typeset.numbers(derivation.items), Scope()
    for group in grouped(derivation.items):
        if isinstance(group, Figure):
            yield _figure(group)
            continue
        blocks = typeset.markdown_blocks([*group] if isinstance(group, list) else [group], numbers)
        yield _words("\n\n".join(block for block in blocks if not block.startswith("<!--")))
        lines = []
        for step in group if isinstance(group, list) else ():
            if step.verdict is not None:
                claim = step.verdict.claim or step.claim  # with the closed forms found so far
                lines += [*_setting(told, claim.scope)]
                statement = _literal(latex(claim.condition))
                lines.append(f"print(verify({statement}, assume=assume, let=let))")
                told = claim.scope
        if lines:
            yield _code(lines)


def _setting(told: Scope, scope: Scope) -> Iterator[str]:
    for name, before, now in zip(("assume", "let"), told, scope, strict=True):
        adds = now[: len(before)] == before
        new: tuple[Any, ...] = now[adds * len(before) :]
        terms = (apply("=", *x) if isinstance(x, tuple) else x for x in new)
        if now != before:
            yield f"{name} {'+=' if adds else '='} [{', '.join(_literal(latex(t)) for t in terms)}]"


def _literal(text: str) -> str:
    is_plain = text.isprintable() and '"' not in text and not text.endswith("\\")
    return f'r"{text}"' if is_plain else repr(text)


def _figure(figure: Figure) -> Cell:
    from symbolic.publish.drawing import picture

    image = base64.b64encode(picture(figure, "png")).decode()
    cell = _words(f"![](attachment:figure.png)\n\n{in_markdown(figure.caption)}")
    return cell | {"attachments": {"figure.png": {"image/png": image}}}


def _words(text: str) -> Cell:
    return {"cell_type": "markdown", "source": text}


def _code(lines: list[str]) -> Cell:
    return {"cell_type": "code", "source": "\n".join(lines), "execution_count": None, "outputs": []}
