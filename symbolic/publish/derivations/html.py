"""A page for class: steps come one at a time, each with its reason and its verdict."""

import html
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from symbolic.derive import layout, typeset
from symbolic.derive.derivation import Derivation
from symbolic.derive.figures import Figure
from symbolic.derive.steps import Heading, Step, Text, grouped
from symbolic.notation import latex
from symbolic.publish.pages.mathml import formula, prose
from symbolic.publish.pages.shell import badge, page

_PIECE = 14  # a long side is set in pieces of this many ems, which wrap to fit the screen
_NAV = """<nav hidden><button name="back">Back</button><output></output>
<button name="next">Next</button><button name="all">Show all</button>
<small>or use the arrow keys</small></nav>"""


def render(derivation: Derivation) -> str:
    return page(derivation.title, _article(derivation) + _NAV, scripted=True)


def document(derivations: list[Derivation]) -> str:
    """Several on one page, with nothing held back."""
    return page(derivations[0].title, "\n".join(map(_article, derivations)), scripted=True)


def index(derivations: Mapping[str, Derivation]) -> str:
    entries = "\n".join(
        f'<li><a href="{quote(name)}.html">{prose(derivation.title)}</a> '
        f'<span class="why">{len(derivation.steps)} steps</span></li>'
        for name, derivation in derivations.items()
    )
    return page("Derivations", f'<h1>Derivations</h1>\n<ul class="index">\n{entries}\n</ul>')


def _article(derivation: Derivation) -> str:
    body = "\n".join(_blocks(derivation))
    return f"<article>\n<h1>{prose(derivation.title)}</h1>\n{body}\n</article>"


def _blocks(derivation: Derivation) -> Iterator[str]:
    """Words appear with the step or figure that they lead up to."""
    numbers, beat = typeset.numbers(derivation.items), 1

    def shown(tag: str, content: str, classes: str = "") -> str:
        return f'<{tag} class="beat {classes}" data-beat="{beat}">{content}</{tag}>'

    for group in grouped(derivation.items):
        if isinstance(group, Heading):
            yield shown("h2", prose(group.title))
        elif isinstance(group, Text):
            yield shown("p", prose(group.words, numbers))
        elif isinstance(group, Figure):
            from symbolic.publish.pages.figures import figure_html

            yield shown("div", figure_html(group, numbers))
            beat += 1
        else:
            yield f'<div class="beat chain {group[0].role}" data-beat="{beat}">'
            is_crowded = _is_crowded(group)
            for step in group:
                yield shown("div", _step(step, numbers, is_crowded), "step")
                beat += 1
            yield "</div>"


def _is_crowded(chain: list[Step]) -> bool:
    """Does its left side leave too little room beside it?"""
    left = layout.width(chain[0].claim.left)
    right = max(layout.width(step.claim.right) for step in chain)
    return left > layout.PAGE / 3 and left + right > layout.PAGE * 3 / 4


def _step(step: Step, numbers: dict[str, str], is_crowded: bool) -> str:
    pieces = (row.right.removeprefix(r"\quad") for row in layout.rows(step, _PIECE, opens=False))
    right = "<wbr>".join(formula(f"{{}} {piece}", display=True) for piece in pieces)
    left = "" if step.continues else formula(latex(step.claim.left), display=True)
    long = "long" if left and is_crowded else ""
    why = typeset.reason(step)
    if step.role == "slip":
        why = f"a common slip: {why}. {typeset.refutation(step)}"
    if step.verdict is not None:
        standing = badge(step.verdict.status, str(step.verdict))
    else:
        standing = "" if step.role == "question" else badge(step.role)
    number = f'<span class="number">{html.escape(numbers[step.label])}</span>' if step.label else ""
    return (
        f'<div class="left {long}">{left}</div><div class="right">{right}</div>'
        f'<div class="why">{number}{standing} {prose(why, numbers)}</div>'
    )
