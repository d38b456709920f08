"""The symbol table: which value a name has at each place, and where a scope ends."""

import pickle
import random

import pytest

from symbolic.documents import parse_document
from symbolic.notation import latex
from symbolic.notes.knowledge.memory import is_stale
from symbolic.notes.proofread import remembered
from symbolic.notes.prose.sentences import sentences


def values(page, format="markdown"):
    """Those of the name that ends the page, with "?" after each from another scope."""
    memory = remembered(parse_document(page.replace("¶", "\n\n"), format))
    here = memory.passages[-1]
    facts = memory.facts(here.terms[0], here)
    return [latex(fact.value) + "?" * is_stale(fact, here) for fact in facts]


@pytest.mark.parametrize(
    "label",
    [
        "**Example @.**",
        "Exercise @:",
        "## Problem @¶",
        "## 2.@¶",
        "**Beispiel @ (Münze).**",
        "Aufgabe @:",
        "### Exercice @¶",
        "Ejercicio @.",
        "Пример @.",
        "例@：",
        "【問題@】",
    ],
)
def test_a_value_ends_with_its_example(label):
    first, second = label.replace("@", "1"), label.replace("@", "2")
    assert values(f"{first} $u = 2$.¶$u$") == ["2"]
    assert values(f"{first} $u = 2$.¶{second} $u$") == []


@pytest.mark.parametrize("name", ["example", "eg", "Mquestion", "myExercise*", "aufgabe", "exo"])
def test_an_environment_shares_its_scope_with_its_solution_alone(name):
    asked = rf"\begin{{{name}}} $u = 2$. \end{{{name}}} \begin{{hint}} Think. \end{{hint}}"
    assert values(rf"{asked} \begin{{solution}} $u$ \end{{solution}}", "latex") == ["2"]
    assert values(rf"{asked} \begin{{{name}}} $u$ \end{{{name}}}", "latex") == []
    assert values(f"{asked} So $u$", "latex") == []


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Let $u = 2x$.¶Example 1. Take $u$", ["2x?"]),
        ("Let $u = 2x$.¶Example 1. Let $u = 3x$. Take $u$", ["3x"]),
        ("# One¶Let $u = 2x$.¶# Two¶If $u = 3x$, take $u$", ["3x"]),
        ("# Problem setup¶Let $u = 2x$.¶# Method¶Take $u$", ["2x?"]),
        ("Let $u = 2x$.¶Example 3 shows this. Take $u$", ["2x"]),
        ("# Exercises¶1. Let $u = 2$.\n2. Find $u$", []),
        ("# Method¶1. Let $u = 2$.\n2. Find $u$", ["2"]),
        ("Exercise 1.¶(a) Let $u = 2$.¶(b) Let $u = 3$.¶Solution.¶(a) Find $u$", ["2", "3?"]),
        ("Case 1: $u = 2$.¶Case 2: Find $u$", ["2?"]),
        ("Let $a = 2$. Then $u = 3a = 6$. Now let $a = 5$. Find $u$", ["3a"]),
        ("Let $a = 2$. Then $u = 3a = 6$. Find $u$", ["3a", "6"]),
    ],
)
def test_what_a_name_means(page, expected):
    assert values(page) == expected


def test_the_items_of_a_sheet_and_the_slides_of_a_talk_are_scopes():
    sheet = r"\section{Homework} \begin{enumerate} \item $u = 2$. @ Find $u$ \end{enumerate}"
    assert values(sheet.replace("@", ""), "latex") == ["2"]
    assert values(sheet.replace("@", r"\item"), "latex") == []
    talk = r"\begin{frame} $u = 2$. \end{frame} \begin{frame} $u$ \end{frame}"
    assert values(talk, "latex") == ["2?"]


@pytest.mark.parametrize(
    "where",
    [
        "where",
        "Where",
        "wobei",
        "où",
        "donde",
        "где",
        "Здесь",
        "其中",
        "式中，",
        "ただし",
        "ここで、",
    ],
)
def test_a_where_clause_attaches_to_the_formula_before_it(where):
    memory = remembered(parse_document(f"$$y = u^2$$\n\n{where} $u = x + 1$"))
    first, second = memory.passages
    assert [fact.passage for fact in memory.facts(second.terms[0], first)] == [second]


@pytest.mark.parametrize(
    "text", ["设 $x$。则 $y$。", "Sei z. B. $x$. Dann $y$.", "Пусть, т.е. $x$. Тогда $y$."]
)
def test_sentences_end_in_any_script(text):
    first, second = sentences(parse_document(text))
    assert first.text.startswith("let")
    assert second.text == "then $0$"


def test_blocks_in_any_order_leave_each_value_visible_where_it_is_set():
    pieces = [
        rf"\{side}{{{name}}}" for side in ("begin", "end") for name in ("eg", "proof", "frame")
    ]
    pieces += [r"\begin{enumerate}", r"\end{enumerate}", r"\item", r"\section{Exercises}", "Text."]
    pieces += [r"\subsection{Solution}", "¶Solution. a", "¶Case 1: a", "¶Theorem. a", "¶(a) b"]
    chooser = random.Random(0)
    for _ in range(150):
        page = " ".join(chooser.choices(pieces, k=10)) + "¶Let $u = 2$. Take $u$"
        assert values(page, "latex") == ["2"], page


def test_passages_can_be_sent_between_processes():
    passages = remembered(parse_document("Example 1. Let $u = 2$ be independent.")).passages
    assert pickle.loads(pickle.dumps(passages))[0].sentence[2:] == passages[0].sentence[2:]
