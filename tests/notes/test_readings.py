"""A link is confirmed under what the notes say, and never under a guess.

Each line of `readings.txt` is a page, with ¶ between its paragraphs. Its last link is right if the
line opens with +, and wrong if with -. The labels are model-labelled.
"""

from pathlib import Path

import pytest

from symbolic.documents import parse_document
from symbolic.notes.knowledge.passages import link_at
from symbolic.notes.proofread import check_document, remembered
from symbolic.notes.readings.reader import Reader

PAGES = Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", PAGES)
def test_only_right_links_are_confirmed(line):
    found = check_document(parse_document(line[2:].replace("¶", "\n\n")))[-1]
    assert (found.verdict in ("proved", "agrees")) == line.startswith("+")


def guesses(page):
    memory = remembered(parse_document(page))
    link = link_at(memory.passages[-1], 0)
    reader = Reader(link, memory, None)
    plain = reader.furnished(reader.plain((), (link.left, link.right)))
    assert not plain.guess
    return {reading.guess for reading in reader.variations(plain)}


@pytest.mark.parametrize(
    ("link", "guess", "denial"),
    [
        ("E[XY] = E[X] E[Y]", "X and Y are independent", "They are not independent."),
        (r"\sqrt{x^2} = x", "x > 0", "Take any real number."),
        (r"\log 100 = 2", "the logarithm is to base 10", "Logarithms are natural."),
        ("x^T A y = y^T A x", "A is symmetric", "Take a general matrix."),
    ],
)
def test_a_guess_is_named_and_is_not_offered_against_the_words(link, guess, denial):
    assert guess in guesses(f"$${link}$$")
    assert guess not in guesses(f"{denial} $${link}$$")
