"""A derivation as LaTeX or Markdown, with the comments that let `check` follow it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from symbolic.derive import layout
from symbolic.derive.figures import Figure
from symbolic.derive.prose import in_latex, in_markdown, rendered
from symbolic.derive.steps import Heading, Item, Step, Text, grouped
from symbolic.notation import latex
from symbolic.proof import Status
from symbolic.terms import Scope, apply, free_symbols

_ACTIVE = re.compile(r"[\\{}$%#&_^~<>`\n]")
_SCREEN, _GAP, _NUMBER = 42.0, 2.0, 2.5  # in ems: a line, the space before a reason, and a number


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
    _, _, _, scope = claim = slip.claim.unfolded()
    moving = [fact.args[0] for fact in scope.facts("to")]
    idle = {latex(name) for name in free_symbols(*scope.assumptions)} - {
        latex(name) for name in free_symbols(claim.condition) if name not in moving
    }
    place = ", ".join(f"${x} = {value}$" for x, value in example.point.items() if x not in idle)
    sides = f"{example._replace(point={})}."
    return f"At {place}, {sides}" if place else sides[0].upper() + sides[1:]


def numbers(items: list[Item]) -> dict[str, str]:
    """The equation number of each label."""
    labels = [item.label for item in items if isinstance(item, Step) and item.label]
    return {label: f"({count})" for count, label in enumerate(labels, 1)}


class _Table(NamedTuple):
    """The steps of one display, laid out."""

    steps: list[Step]
    rows: list[list[layout.Row]]
    reasons: list[str]
    room: float

    @classmethod
    def of(cls, steps: list[Step], page: float) -> "_Table":
        left = max(layout.left_width(step, page) for step in steps if _opens(step, steps))
        room = page - left - layout.RELATION - _NUMBER * any(step.label for step in steps)
        rows = [layout.rows(step, room, opens=_opens(step, steps), page=page) for step in steps]
        reasons = ["false" if step.role == "slip" else reason(step) for step in steps]
        return cls(steps, rows, reasons, room)

    @property
    def has_a_column(self) -> bool:
        """Is there room for the reasons in a column of their own?"""
        widest = max(row.width for rows in self.rows for row in rows)
        return widest + _GAP + max(map(layout.text_width, self.reasons)) < self.room

    def aligned(self, words: Callable[[str], str], end: Callable[[str], str]) -> str:
        """The rows of an `align`. `words` sets a reason, and `end` a label or the lack of one."""
        lines, has_a_column = [], self.has_a_column
        for step, rows, why in zip(self.steps, self.rows, self.reasons, strict=True):
            *early, last = (f"{row.left} &{row.right}".strip() for row in rows)
            below = []
            if why and has_a_column:
                last += f" && {words(why)}"
            elif why and rows[-1].width + _GAP + layout.text_width(why) < self.room:
                last += rf" \qquad {words(why)}"
            elif why:
                below = [rf"&\qquad {words(x)}" for x in layout.wrapped(why, self.room - _GAP)]
            lines += [row + end("") for row in early] + [last + end(step.label)]
            lines += [row + end("") for row in below]
        return " \\\\\n".join(f"  {line}" for line in lines)


def _opens(step: Step, display: list[Step]) -> bool:
    return step is display[0] or not step.continues


def as_latex(
    title: str,
    items: list[Item],
    figure: Callable[[Figure], str] | None = None,
    page: float = layout.PAGE,
) -> str:
    def display(table: _Table) -> str:
        name = "align" if any(step.label for step in table.steps) else "align*"
        unnumbered = r" \notag" if name == "align" else ""
        rows = table.aligned(
            lambda why: rf"\text{{\small {in_latex(why)}}}",
            lambda label: rf" \label{{{_safe(label)}}}" if label else unnumbered,
        )
        return f"\\begin{{{name}}}\n{rows}\n\\end{{{name}}}"

    blocks = _blocks(items, page, in_latex, r"\subsection*{{{}}}", "% {}", display, figure)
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
        plain = partial(_ACTIVE.sub, " ")
        shown = rendered(why, plain, r"\({}\)".format, lambda label: known.get(label, ""))
        return rf"\text{{{shown}}}"

    def display(table: _Table) -> str:
        rows = table.aligned(
            words, lambda label: rf" \tag{{{known[label][1:-1]}}}" if label else ""
        )
        return f"$$\n\\begin{{align*}}\n{rows}\n\\end{{align*}}\n$$"

    blocks = _blocks(items, _SCREEN, prose, "## {}", "<!-- {} -->", display)
    return [block.strip() for block in blocks]


def _blocks(
    items: list[Item],
    page: float,
    prose: Callable[[str], str],
    heading: str,
    comment: str,
    display: Callable[[_Table], str],
    figure: Callable[[Figure], str] | None = None,
) -> Iterator[str]:
    told = Scope()
    for group in _displays(items, page):
        if isinstance(group, Heading):
            yield "\n" + heading.format(prose(group.title))
        elif isinstance(group, Text):
            yield "\n" + prose(group.words)
        elif isinstance(group, Figure):
            yield from [figure(group)] if figure else []
        else:
            first = group[0]
            if first.role == "slip":
                yield "\n" + prose(f"A common slip: {first.why}.")
            if directives := [*_directives(told, group)]:
                yield "\n".join(comment.format(f"chalkproof: {line}") for line in directives)
            told = group[-1].claim.scope
            yield display(_Table.of(group, page))
            if first.role == "slip":
                yield prose(refutation(first))


def _displays(items: list[Item], page: float) -> list[list[Step] | Heading | Text | Figure]:
    """Neighbouring chains share a display if they fit, and no comment has to come between."""
    found: list[list[Step] | Heading | Text | Figure] = []
    for group in grouped(items):
        before = found[-1] if found else None
        if (
            isinstance(group, list)
            and isinstance(before, list)
            and before[-1].role != "slip"
            and not any(_directives(before[-1].claim.scope, group))
            and _Table.of(before + group, page).has_a_column
        ):
            before += group
        else:
            found.append(group)
    return found


def _directives(told: Scope, steps: list[Step]) -> Iterator[str]:
    """What `check` must be told before a display. It reads the definitions there for itself."""
    scope, shown = steps[-1].claim.scope, [s.claim[:3:2] for s in steps if s.role == "definition"]
    if any(before != now[: len(before)] for before, now in zip(told, scope, strict=True)):
        told = Scope()
        yield "reset"
    for assumption in scope.assumptions[len(told.assumptions) :]:
        yield f"assume {latex(assumption)}"
    for head, body in scope.definitions[len(told.definitions) :]:
        if (head, body) not in shown:
            yield f"let {latex(apply('=', head, body))}"
    if steps[0].role == "slip":
        yield "skip"


def _safe(label: str) -> str:
    return re.sub(r"[^\w:.-]", "-", label, flags=re.ASCII)
