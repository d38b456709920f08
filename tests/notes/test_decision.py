"""Pages that are right and fail in ordinary algebra, beside twins that really are wrong."""

from pathlib import Path

import pytest

from symbolic.documents import parse_document
from symbolic.notes.proofread import check_document

LINES = Path(__file__).with_name("pages.txt").read_text("utf-8").splitlines()
ALLOWED = {
    "+": {"silent"},
    "~": {"silent", "doubted"},
    "?": {"doubted", "refuted"},
    "-": {"refuted"},
}


def findings(page):
    return check_document(parse_document(page.replace("¶", "\n\n")))


def level(page):
    found = findings(page)
    if any(each.verdict == "refuted" for each in found):
        return "refuted"
    return "doubted" if any(each.doubt for each in found) else "silent"


@pytest.mark.parametrize("line", [line for line in LINES if line[:1] in ALLOWED])
def test_a_page_is_reported_as_surely_as_it_is_wrong(line):
    assert level(line[2:]) in ALLOWED[line[0]]
