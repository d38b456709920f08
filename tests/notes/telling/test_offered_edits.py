import json
import random
import re

import pytest

from symbolic import check
from symbolic.documents import parse_document
from symbolic.notation import parse
from symbolic.notes.judging.outcome import NEAR_MISS, Outcome, unchecked
from symbolic.notes.knowledge.passages import link_at
from symbolic.notes.proofread import check_document, remembered
from symbolic.notes.repair import Repair
from symbolic.notes.suspicion import Suspicion
from symbolic.notes.telling import doubted, finding, tightened
from symbolic.terms import Claim, replaced

MACROS = r"""\def\sq#1{(#1)^2} \def\vx{\mathbf{x}} \def\vy{\mathbf{y}} \def\third{\frac{1}{3}}
\def\twice#1{#1 \cdot #1}
"""


def applied(text, edit):
    lines, span = text.split("\n"), edit.span
    before = [*lines[: span.line - 1], lines[span.line - 1][: span.column - 1]]
    after = [lines[span.end_line - 1][span.end_column - 1 :], *lines[span.end_line :]]
    return "\n".join(before) + edit.text + "\n".join(after)


def underlined(found):
    lines, first, line, column, end_line, end_column = found.excerpt
    text = "\n".join(lines[line - first : end_line - first + 1])
    return text[column - 1 : len(text) - len(lines[end_line - first]) + end_column - 1]


def passages_of(text):
    return remembered(parse_document(text, "latex")).passages


def doubt(text, old=None, new=None, on_left=False, **fields):
    """The finding for the last link, if judging had doubted it and found that repair."""
    *_, passage = passages = passages_of(text)
    place = len(passage.terms) - 2
    link = link_at(passage, place)
    outcome = unchecked("")._replace(doubt=(NEAR_MISS, "it fails"), **fields)
    if old:
        old, new = parse(old, passage.context), parse(new, passage.context)
        left, right = (replaced(side, {old: new}) for side in (link.left, link.right))
        claim = Claim(left, "=", link.right) if on_left else Claim(link.left, "=", right)
        outcome = outcome._replace(repair=Repair(claim, "letter", old, new))
    return finding(passage, place, outcome, link, passages)


@pytest.mark.parametrize(
    ("side", "old", "new", "mended", "text"),
    [
        (r"a +  b c", "b c", "-b c", r"a -  b c", "-"),
        (r"a + \\ & b", "b", "-b", r"a - \\ & b", "-"),
        (r"a - b", "-b", "b", r"a + b", "+"),
        (r"- a + b", "-a", "a", r"a + b", ""),
        (r"\left(a+2\right)p", "a + 2", "(a + 2)^2", r"\left(a+2\right)^2p", "^2"),
        (r"a^n", "n", "n + 1", r"a^{n + 1}", "{n + 1}"),
        (r"a^2", "2", "10", r"a^{10}", "{10}"),
        (r"a \cdot2b", "2", "k", r"a \cdot kb", " k"),
        (r"a \times b \times c", "a b c", "a c", r"a \times c", ""),
        (r"c b", "b", "b + 1", r"c (b + 1)", "(b + 1)"),
        (r"1 + \sec^2 a", r"\sec^2 a", r"\sec^3 a", r"1 + \sec^3 a", "3"),
        (r"\ln(a) + 1", "a", "b", r"\ln(b) + 1", "b"),
        (r"\vy + \vx^\top A", r"\mathbf{x}", r"\mathbf{y}", r"\vy + \vy^\top A", r"\vy"),
        (r"\sq{a + b}", "b", "c", r"\sq{a + c}", "c"),
        (r"\tfrac{a}{\vx}", r"a / \mathbf{x}", r"\mathbf{x} / a", r"\tfrac{\vx}{a}", r"\vx}{a"),
        (r"a^2 + \sin a", "a", "b", r"b^2 + \sin b", r"b^2 + \sin b"),
    ],
)
def test_an_edit_is_small_and_in_the_authors_spelling(side, old, new, mended, text):
    page = MACROS + r"\[ z = %s \]"
    edit = doubt(page % side, old, new).edit
    assert (applied(page % side, edit), edit.text) == (page % mended, text)


@pytest.mark.parametrize(
    ("side", "old", "new"),
    [
        (r"\third a", "3", "4"),
        (r"\sq{a}", "2", "3"),
        (r"\twice{a}", "a", "b"),
        (r"\sq a", "a", "a + 1"),
    ],
)
def test_no_span_is_offered_within_a_macro(side, old, new):
    edit = doubt(MACROS + rf"\[ z = {side} \]", old, new).edit
    assert (edit.span, edit.text) == (None, None)


@pytest.mark.parametrize("new", [r"0 \cdot a", " + ".join(f"c^{{{k}}}" for k in range(2, 20))])
def test_an_edit_that_is_long_or_multiplies_by_zero_is_not_offered(new):
    assert doubt(r"\[ z = a + b \]", "a", new).edit is None


def test_the_underline_is_on_the_part_that_changed():
    page = r"\[ a + \sqrt{2 x + y} = \sqrt{3 x + y} + a \]"
    assert underlined(doubt(page)) == "3"
    assert underlined(doubt(page, "y", "z")) == "y"
    assert underlined(doubt(page, changed=(1, 2))) == "a"
    assert underlined(doubt(r"\[ \sin x = y^2 \]")) == r"\sin x = y^2"


@pytest.mark.parametrize("gap", ["\\\\\n", "\\]\n\\["])
def test_a_fault_on_an_earlier_line_is_pointed_at_and_mended(gap):
    page = rf"\[ a + b {gap} = a + c \]"
    found = doubt(page, "b", "c", on_left=True)
    assert (found.line, [note.line for note in found.related]) == (2, [1])
    assert applied(page, found.edit) == page.replace("b", "c")
    tight = tightened(found)
    assert (tight.line, tight.end_line, [note.line for note in tight.related]) == (1, 1, [2])


def test_an_inequality_is_reversed():
    page = r"\[ a \leq b \]"
    (passage,) = passages_of(page)
    link = link_at(passage, 0)
    turned = Repair(Claim(link.left, ">=", link.right), "relation", link.left, link.right)
    outcome = Outcome(*unchecked("")[:2], repair=turned, doubt=(NEAR_MISS, "it fails"))
    assert applied(page, finding(passage, 0, outcome, link).edit) == r"\[ a \geq b \]"


@pytest.mark.parametrize(
    ("part", "new", "mended", "description"),
    [
        (r"(a + \mathbf{x}", r"(a + \mathbf{x})", r"\vy = (a + \vx) + \third", "insert )"),
        (r"\mathbf{x}", r"\mathbf{y}", r"\vy = (a + \vy + \third", r"change \vx to \vy"),
        ("(", "", r"\vy = a + \vx + \third", "delete ("),
        ("", ")", r"\vy = (a + \vx + \third)", "insert )"),
        ("3", "4", None, "change 3 to 4"),
    ],
)
def test_a_suspicion_offers_its_replacement(part, new, mended, description):
    page = MACROS + r"$\vy = (a + \vx + \third$"
    (passage,) = passages_of(page)
    start = passage.formula.text.rindex(part)
    edit = doubted(Suspicion(NEAR_MISS, "", passage, (start, start + len(part)), new)).edit
    assert edit.description == description
    assert (edit.span and applied(page, edit)) == (mended and f"{MACROS}${mended}$")


def test_an_edit_in_a_notebook_names_its_cell(tmp_path):
    cells = [{"cell_type": "markdown", "source": s} for s in ("Hello", "So\n$2 + 3 = 6$")]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    (found,) = check(tmp_path / "a.ipynb").refuted
    assert (found.edit.span[1:], found.edit.text) == ((2, 2, 10, 2, 11), "5")


STEPS = [
    (r"\left( a + b \right)^2", r"a^2 + 2 a b + b^{2}"),
    (r"\sq{a - 3}", r"a^2 - 6a + 9"),
    (r"\frac{a}{b} - \frac{2}{a}", r"\dfrac{a^2 - 2 \, b}{a \cdot b}"),
    (r"\frac{d}{da} \left[ a^3 e^{-2a} \right]", r"(3 - 2a) \, a^2 \mathrm{e}^{-2a}"),
    (r"\ln \frac{a^2}{b^3}", r"2 \ln a - 3 \ln(b)"),
    (r"\sum_{k=1}^n (2k - 1) b", r"n^2 \times b"),
]
SLIPS = [(r"\+", "-"), ("-", "+"), ("2", "3"), ("3", "4"), (r"\^2", ""), (r"\bb\b", "a")]
PAGES = [
    ("latex", "\\begin{align}\nz &= %s \\\\ %% a remark\n  &= %s\n\\end{align}"),
    ("latex", "É $z = %s=%s$."),
    ("markdown", "> $$\n> z = %s\n> = %s\n> $$"),
]


def test_making_an_offered_edit_removes_the_finding():
    draw, mended = random.Random(14), 0
    for _ in range(60):
        sides, (wrong, slip) = list(draw.choice(STEPS)), draw.choice(SLIPS)
        if not (spots := list(re.finditer(wrong, sides[side := draw.randrange(2)]))):
            continue
        spot, (format, page) = draw.choice(spots), draw.choice(PAGES)
        sides[side] = sides[side][: spot.start()] + slip + sides[side][spot.end() :]
        text = f"${MACROS.strip()}$\n\n" * (format != "latex") or MACROS
        text += page % tuple(sides)
        for found in check_document(parse_document(text, format)):
            if found.edit and found.edit.span:
                after = check_document(parse_document(applied(text, found.edit), format))
                assert not any(each.is_reported for each in after), text
                assert after[-1].verdict in ("proved", "agrees"), text
                mended += 1
    assert mended >= 20
