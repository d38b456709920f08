"""The table of known results is true, and its index is fresh."""

from symbolic.notes.known import index
from symbolic.notes.known.table import EXCUSES, QUANTITIES, rows


def test_the_index_is_that_of_the_table():
    """If not, run `python -m symbolic.notes.known.index`."""
    assert index.FILE.read_text("utf-8").splitlines() == [index.line_of(row) for row in rows()]


def test_every_row_has_a_known_kind():
    assert {row.kind for row in rows()} <= {"holds", "states", "is", *EXCUSES, *QUANTITIES}
