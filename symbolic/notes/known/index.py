"""Which rows a formula could be, told without parsing any of them.

`results/index.tsv` has a line for each row. `python -m symbolic.notes.known.index` rewrites it.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from symbolic.notes.known.blanks import DEVIATIONS
from symbolic.notes.known.patterns import pattern_of, weight
from symbolic.notes.known.products import TOTALS, Atom, Product
from symbolic.notes.known.table import FOLDER, Row, rows
from symbolic.terms.spelling import letter_of

FILE = FOLDER / "index.tsv"
_SEEN_THROUGH = ("add", "pow", "log", "abs", "gamma", "factorial", "transpose", "chain", "call")
_SHORTER, _LONGER = 5, 2.5  # a formula may lack so many nodes, or have so many times as many


class Entry(NamedTuple):
    row: Row
    weight: float
    letters: frozenset[str]


def marks(form: Product) -> list[str]:
    """Its operations, numbers and exponents, each under the operations that hold it.

    A formula that quotes a row has all of the row's marks, and one slip takes away two at most.
    """
    counts: dict[str, int] = {}
    found = []
    waiting = [(form, "")]
    for part, path in waiting:
        size = abs(part.coefficient)
        own = [f"{size:.3g}"] if size != 1 or not part.factors else []
        for atom, exponent in part.factors.items():
            if exponent not in (1, -1) and atom.op != "pi" and atom.key not in DEVIATIONS:
                own.append(f"^{abs(exponent):g}")
            if atom.op not in ("name", "blank"):
                op = "sum" if atom.op in TOTALS else atom.op
                own += [op, *_details(atom, exponent)]
                is_clear = op in _SEEN_THROUGH or (op == "sum" and path.endswith("sum/"))
                waiting += [(arg, path if is_clear else f"{path}{op}/") for arg in _held(atom)]
        for mark in own:
            counts[path + mark] = count = counts.get(path + mark, 0) + 1
            found.append(f"{path}{mark}#{count}")
    return found


def _details(atom: Atom, exponent: float) -> list[str]:
    terms = ["term"] * (len(atom.args) - 2) if atom.op == "add" else []
    return [*terms, "below"] if exponent < 0 and atom.op != "pi" else terms


def _held(atom: Atom) -> tuple[Product, ...]:
    """A sum may be written with no limits."""
    return atom.args[:1] if atom.op in (*TOTALS, "product") else atom.args


def _shelf(form: Product) -> str:
    """Equations, inequalities and expressions are looked up apart."""
    return form.atom.op if form.atom and form.atom.op in ("=", "<") else "."


def line_of(row: Row) -> str:
    form = pattern_of(row.text).form
    letters = " ".join(sorted({letter_of(blank[1:]) for blank in form.blanks}))
    own = " ".join(sorted(marks(form)))
    return f"{_shelf(form)}\t{weight(form):g}\t{form.size}\t{letters}\t{own}"


class _Index:
    """A set of rows is a whole number with a bit for each."""

    def __init__(self) -> None:
        self.lines = [line.split("\t") for line in FILE.read_text("utf-8").splitlines()]
        self.shelves: dict[str, dict[int, int]] = {"=": {}, "<": {}, ".": {}}  # by size
        self.marked: dict[str, dict[str, int]] = {"=": {}, "<": {}, ".": {}}
        for number, (shelf, _, size, _, own) in enumerate(self.lines):
            bit, sizes, marked = 1 << number, self.shelves[shelf], self.marked[shelf]
            sizes[int(size)] = sizes.get(int(size), 0) | bit
            for mark in own.split():
                marked[mark] = marked.get(mark, 0) | bit


_index = cache(_Index)


@cache
def _entry(number: int) -> Entry:
    _, heft, _, letters, _ = _index().lines[number]
    return Entry(rows()[number], float(heft), frozenset(letters.split()))


@cache
def _of_about(shelf: str, size: int) -> int:
    sizes = _index().shelves[shelf].items()
    return sum(bits for own, bits in sizes if own - _SHORTER <= size <= own * _LONGER + _SHORTER)


@cache
def _heavy(least: int) -> int:
    """The rows that could weigh so much, with all of their usual letters."""
    lines = enumerate(_index().lines)
    return sum(1 << n for n, line in lines if float(line[1]) + len(line[3].split()) / 2 >= least)


@lru_cache(maxsize=4096)
def _lacking(shelf: str, present: frozenset[str]) -> tuple[int, int, int]:
    """The rows that have one mark which is not present, those with two, and those with more."""
    one = two = more = 0
    for mark, bits in _index().marked[shelf].items():
        if mark not in present:
            more |= two & bits
            two |= one & bits
            one |= bits
    return one, two, more


def candidates(
    form: Product, least: tuple[float, ...], named: int = 0
) -> Iterator[tuple[Entry, int]]:
    """The rows of about its size, each with the number of its marks that the formula lacks.

    `least` has what a row must weigh for each such number, unless it is one of those `named`.
    """
    shelf = _shelf(form)
    lacking = _lacking(shelf, frozenset(marks(form)))
    left = _of_about(shelf, form.size)
    for count, heft in enumerate(least):
        chosen = left & ~lacking[count] & (_heavy(int(heft)) | named)
        left &= lacking[count]
        while chosen:
            number = chosen.bit_length() - 1
            chosen ^= 1 << number
            yield _entry(number), count


if __name__ == "__main__":
    FILE.write_text("".join(f"{line_of(row)}\n" for row in rows()), "utf-8")
