"""The share of displayed formulas that are read with no opaque part. Nothing is judged.

Run `python benchmarks/reading.py PATH...`, with a file, a folder or a zip for each project.
"""

import sys
from pathlib import Path

from symbolic.documents import collect
from symbolic.notes.coverage import Coverage, coverage
from symbolic.notes.proofread import remembered


def row(name: str, found: Coverage) -> str:
    displayed, read = found.formulas.displayed, found.formulas.displayed_read
    return f"{read:7,} of {displayed:7,} {read / max(displayed, 1):7.1%}  {name}"


def main(paths: list[str]) -> None:
    total = Coverage()
    for path in paths:
        notes, found = collect([Path(path)]), Coverage()
        for document, _ in notes.documents:
            found.add(coverage(remembered(document).passages))
        total.add(found)
        print(row(path, found), *notes.errors, sep="\n", flush=True)
    print(row("in all", total))


if __name__ == "__main__":
    main(sys.argv[1:])
