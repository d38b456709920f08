"""Which rows a formula could be, told without parsing any of them.

`results/index.tsv` has a line for each row. `python -m symbolic.notes.known.index` rewrites it.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from symbolic.notes.known.normalising import TOTALS
from symbolic.notes.known.patterns import pattern_of, weight
from symbolic.notes.known.products import Product
from symbolic.notes.known.table import FOLDER, Row, rows
from symbolic.terms.spelling import letter_of

FILE = FOLDER / "index.tsv"
_SEEN_THROUGH = ("add", "pow", "log", "abs", "gamma", "factorial", "transpose", "chain", "call")
_SHORTER, _LONGER = 5, 2.5  # a formula may lack so many nodes, or have so many times as many


class Entry(NamedTuple):
    row: Row
    weight: float
    size: int
    letters: frozenset[str]
    marks: int  # a bit for each


def marks(form: Product) -> list[str]:
    """Each operation, under the names of those that hold it. One slip takes away few."""
    counts: dict[str, int] = {}
    found = []
    waiting = [(form, "")]
    for part, path in waiting:
        for atom, exponent in part.factors.items():
            if atom.op in ("name", "blank"):
                continue
            op = "sum" if atom.op in TOTALS else atom.op
            own = [op]
            if op == "add":
                own += ["term"] * (len(atom.args) - 2)
                own += ["number"] * any(not term.factors for term in atom.args)
            if exponent != 1:
                own.append(f"{op}^{exponent:g}")
            for mark in own:
                counts[path + mark] = count = counts.get(path + mark, 0) + 1
                found.append(f"{path}{mark}#{count}")
            is_clear = op in _SEEN_THROUGH or (op == "sum" and path.endswith("sum/"))
            waiting += [(arg, path if is_clear else f"{path}{op}/") for arg in atom.args]
    return found


def _outermost(form: Product) -> str:
    """Equations, inequalities and expressions are looked up apart."""
    return form.atom.op if form.atom and form.atom.op in ("=", "<") else "."


def line_of(row: Row) -> str:
    form = pattern_of(row.text).form
    letters = " ".join(sorted({letter_of(blank[1:]) for blank in form.blanks}))
    fields = (
        _outermost(form),
        f"{weight(form):g}",
        str(form.size),
        letters,
        " ".join(sorted(marks(form))),
    )
    return "\t".join(fields)


class _Index:
    def __init__(self) -> None:
        self.bits: dict[str, int] = {}
        self.shelves: dict[str, list[Entry]] = {"=": [], "<": [], ".": []}
        for row, line in zip(rows(), FILE.read_text("utf-8").splitlines(), strict=True):
            shelf, heft, size, letters, own = line.split("\t")
            mask = sum(self.bits.setdefault(mark, 1 << len(self.bits)) for mark in own.split())
            self.shelves[shelf].append(
                Entry(row, float(heft), int(size), frozenset(letters.split()), mask)
            )

    @cache  # noqa: B019 (there is one index, and it lasts)
    def holding(self, shelf: str, mask: int, lacking: int) -> list[tuple[Entry, int]]:
        absent = ~mask
        counted = ((entry, (entry.marks & absent).bit_count()) for entry in self.shelves[shelf])
        return [(entry, count) for entry, count in counted if count <= lacking]


_index = cache(_Index)


def candidates(form: Product, lacking: int) -> Iterator[tuple[Entry, int]]:
    """The rows of about its size that have so many marks at most which it lacks, and how many."""
    index, size = _index(), form.size
    mask = sum([index.bits.get(mark, 0) for mark in marks(form)])
    for entry, count in index.holding(_outermost(form), mask, lacking):
        if entry.size - _SHORTER <= size <= entry.size * _LONGER + _SHORTER:
            yield entry, count


if __name__ == "__main__":
    FILE.write_text("".join(f"{line_of(row)}\n" for row in rows()), "utf-8")
