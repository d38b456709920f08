"""A derivation as LaTeX or Markdown, with the comments that let `check` follow it."""

import re
import textwrap
from collections.abc import Callable, Iterator

from symbolic.derive import layout
from symbolic.derive.figures import Figure
from symbolic.derive.prose import in_latex, in_markdown, rendered
from symbolic.derive.steps import Heading, Item, Step, Text, grouped
from symbolic.notation import latex
from symbolic.proof import Status
from symbolic.terms import Scope, apply

_ACTIVE = re.compile(r"[\\{}$%#&_^~<>`\n]")


def reason(step: Step) -> str:
    """Why a step holds, and what it still needs."""
    if step.verdict is None:
        return step.why
    notes = [f"where ${latex(condition)}$" for condition in step.verdict.conditions]
    if step.verdict.status == Status.UNCHECKED:
        notes.append("not checked")
    return ", ".join(filter(None, (step.why, *notes)))


def refutation(slip: Step) -> str:
    """A slip's counterexample, as a sentence."""
    assert slip.verdict is not None
    example = slip.verdict.counterexample
    if example is None:
        return slip.verdict.reason
    place = ", ".join(f"${name} = {value}$" for name, value in example.point.items())
    sides = f"left side is {example.left} and the right side is {example.right}."
    return f"At {place} the {sides}" if place else f"The {sides}"


def numbers(items: list[Item]) -> dict[str, str]:
    """The equation number of each label."""
    labels = [item.label for item in items if isinstance(item, Step) and item.label]
    return {label: f"({count})" for count, label in enumerate(labels, 1)}


def aligned(chain: list[Step], words: Callable[[str], str], end: Callable[[str], str]) -> str:
    """The rows of an `align`. `words` sets a reason, and `end` a label or the lack of one."""
    room = layout.PAGE - layout.left_width(chain[0]) - 6
    laid = [layout.rows(step, room, opens=step is chain[0]) for step in chain]
    reasons = [reason(step) if step.role != "slip" else "" for step in chain]
    widest = max(row.width for rows in laid for row in rows)
    in_a_column = widest + max(map(layout.text_width, reasons)) < room
    lines = []
    for step, rows, why in zip(chain, laid, reasons, strict=True):
        *early, last = (f"{row.left} &{row.right}".strip() for row in rows)
        below = []
        if why and in_a_column:
            last += f" && {words(why)}"
        elif why and rows[-1].width + layout.text_width(why) < room - 2:
            last += rf" \qquad {words(why)}"
        elif why:
            below = [rf"&\qquad {words(line)}" for line in _wrapped(why, room - 4)]
        lines += [row + end("") for row in early] + [last + end(step.label)]
        lines += [row + end("") for row in below]
    return " \\\\\n".join(f"  {line}" for line in lines)


def as_latex(title: str, items: list[Item], figure: Callable[[Figure], str] | None = None) -> str:
    def display(chain: list[Step]) -> str:
        name = "align" if any(step.label for step in chain) else "align*"
        unnumbered = r" \notag" if name == "align" else ""
        rows = aligned(
            chain,
            lambda why: rf"\text{{\small {in_latex(why)}}}",
            lambda label: rf" \label{{{_safe(label)}}}" if label else unnumbered,
        )
        return f"\\begin{{{name}}}\n{rows}\n\\end{{{name}}}"

    blocks = _blocks(items, in_latex, r"\subsection*{{{}}}", "% {}", display, figure)
    text = "\n".join([rf"\section*{{{in_latex(title)}}}", *blocks])
    return text + "\n"


def as_markdown(title: str, items: list[Item]) -> str:
    return "\n\n".join([f"# {in_markdown(title)}", *markdown_blocks(items, numbers(items))]) + "\n"


def markdown_blocks(items: list[Item], known: dict[str, str]) -> list[str]:
    """`known` gives each label its number."""

    def prose(text: str) -> str:
        return in_markdown(text, lambda label: known.get(label, label))

    def words(why: str) -> str:
        # Inside a formula nothing can be escaped in a way that every renderer takes.
        return rendered(
            why,
            lambda plain: rf"\text{{{_ACTIVE.sub(' ', plain)}}}" if plain else "",
            "{{{}}}".format,
            lambda label: rf"\text{{{known.get(label, '')}}}",
        )

    def display(chain: list[Step]) -> str:
        rows = aligned(
            chain, words, lambda label: rf" \tag{{{known[label][1:-1]}}}" if label else ""
        )
        return f"$$\n\\begin{{align*}}\n{rows}\n\\end{{align*}}\n$$"

    return [block.strip() for block in _blocks(items, prose, "## {}", "<!-- {} -->", display)]


def _blocks(
    items: list[Item],
    prose: Callable[[str], str],
    heading: str,
    comment: str,
    display: Callable[[list[Step]], str],
    figure: Callable[[Figure], str] | None = None,
) -> Iterator[str]:
    told = Scope()
    for group in grouped(items):
        if isinstance(group, Heading):
            yield "\n" + heading.format(prose(group.title))
        elif isinstance(group, Text):
            yield "\n" + prose(group.words)
        elif isinstance(group, Figure):
            yield from [figure(group)] if figure else []
        else:
            first, scope = group[0], group[-1].claim.scope
            if first.role == "slip":
                yield "\n" + prose(f"A common slip: {first.why}.")
            if directives := [*_directives(told, scope, first)]:
                yield "\n".join(comment.format(f"chalkproof: {line}") for line in directives)
            told = scope
            yield display(group)
            if first.role == "slip":
                yield prose(f"This is false. {refutation(first)}")


def _directives(told: Scope, scope: Scope, first: Step) -> Iterator[str]:
    if any(before != now[: len(before)] for before, now in zip(told, scope, strict=True)):
        told = Scope()
        yield "reset"
    for assumption in scope.assumptions[len(told.assumptions) :]:
        yield f"assume {latex(assumption)}"
    unseen = scope.definitions[len(told.definitions) :]
    for head, body in unseen[:-1] if first.role == "definition" else unseen:
        yield f"let {latex(apply('=', head, body))}"
    if first.role == "slip":
        yield "skip"


def _wrapped(text: str, room: float) -> list[str]:
    """Lines that never break inside a formula."""
    glued = re.sub(r"\$[^$]*\$", lambda match: match[0].replace(" ", "\0"), text)
    columns = int(room * len(text) / max(layout.text_width(text), 1))
    lines = textwrap.wrap(glued, max(columns, 20), break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _safe(label: str) -> str:
    return re.sub(r"[^\w:.-]", "-", label, flags=re.ASCII)
