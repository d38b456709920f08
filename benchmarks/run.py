"""Time every verb, from Python and from the shell, on small and large inputs, beside the peers.

Run `python benchmarks/run.py [WORD...]` after `pip install '.[bench]'`; words select the rows whose
names hold them. Each time is the median wall time of a few runs, with bytecode already compiled.
"""

import json
import logging
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import fitting
import math_verify
import mpmath
import sympy
from sympy.core.cache import clear_cache
from sympy.parsing.latex import parse_latex

import symbolic

ROOT = Path(__file__).parent.parent
CLAIMS = ROOT / "tests/proof/data/claims.jsonl"
PATIENCE = 2.0  # seconds; runs of one job repeat until they have taken this long
Job = Callable[[], object]
Row = tuple[str, Job | list[Job], str, Job | list[Job] | None]


def seconds(job: Job | list[Job]) -> float:
    """The median over runs of one job, or over one run each of many."""
    times: list[float] = []
    for each in job if isinstance(job, list) else [job] * 50:
        clear_cache()
        start = time.perf_counter()
        each()
        times.append(time.perf_counter() - start)
        if each is job and sum(times) > PATIENCE:
            break
    return statistics.median(times)


def python(*arguments: object) -> Job:
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}

    def run() -> None:
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, env=environment, text=True)
        if done.returncode > 1 or "Traceback" in done.stderr:
            raise RuntimeError(done.stderr)

    return run


shell = partial(python, "-m", "symbolic")


def equal_by_math_verify(claim: str) -> None:
    math_verify.verify(*(math_verify.parse(f"${side}$") for side in claim.split(" = ")))


def read_by_sympy(path: Path) -> None:
    for formula in re.findall(r"\$+([^$]+)\$+", path.read_text("utf-8")):
        with suppress(Exception):
            parse_latex(formula)


def verify_rows() -> Iterator[Row]:
    small = r"\frac{1}{x - 1} - \frac{1}{x + 1} = \frac{2}{x^2 - 1}"
    x, y, z = sympy.symbols("x y z")
    large = f"(x + y + z + 1)^{{7}} = {sympy.latex(sympy.expand((x + y + z + 1) ** 7))}"
    for size, claim in (("small", small), ("120 terms", large)):
        peer = partial(equal_by_math_verify, claim)
        yield f"verify, Python, {size}", partial(symbolic.verify, claim), "Math-Verify", peer
    # Math-Verify takes two expressions, so only single equations with no definitions are compared.
    cases = [json.loads(line) for line in CLAIMS.read_text("utf-8").splitlines()]
    cases = [case for case in cases if case["latex"].count(" = ") == 1 and not case.get("let")]
    yield (
        f"verify, Python, median of {len(cases)}",
        [partial(symbolic.verify, case["latex"], assume=case.get("assume", ())) for case in cases],
        "Math-Verify",
        [partial(equal_by_math_verify, case["latex"]) for case in cases],
    )
    yield (
        "verify, shell, small",
        shell("verify", small),
        "import sympy",
        python("-c", "import sympy"),
    )
    batch = shell("verify", "--batch", CLAIMS)
    yield "verify, shell, 234 claims", batch, "", None


def eval_rows() -> Iterator[Row]:
    formula = r"\Gamma(1/3) + \log(1 + \sqrt{2})"

    def peer(digits: int) -> None:
        with mpmath.workdps(digits):
            str(mpmath.gamma(mpmath.mpf(1) / 3) + mpmath.log(1 + mpmath.sqrt(2)))

    for digits in (30, 3000):
        ours = partial(symbolic.evaluate, formula, digits=digits)
        yield f"eval, Python, {digits} digits", ours, "mpmath, no parsing", partial(peer, digits)
        yield f"eval, shell, {digits} digits", shell("eval", formula, "--digits", digits), "", None


def check_rows(folder: Path) -> Iterator[Row]:
    example = ROOT / "examples/coin.md"
    yield (
        "check, Python, 1 page",
        partial(symbolic.check, example),
        "parse_latex",
        partial(read_by_sympy, example),
    )
    yield "check, shell, 1 page", shell("check", example), "", None
    for count in (10, 100):
        # Each page has numbers of its own, so that nothing remembered can help.
        pages = [example.read_text("utf-8").replace("1/10", f"1/{10 + k}") for k in range(count)]
        course, book = folder / f"course{count}", folder / f"book{count}.md"
        course.mkdir()
        for k, page in enumerate(pages):
            (course / f"{k}.md").write_text(page, "utf-8")
        book.write_text("\n".join(pages), "utf-8")
        yield f"check, Python, {count} files", partial(symbolic.check, course), "", None
        yield f"check, shell, {count} files", shell("check", course), "", None
        yield f"check, shell, {count} pages in a file", shell("check", book), "", None


def solve_rows() -> Iterator[Row]:
    def peer(count: int) -> None:
        *names, multiplier = sympy.symbols(f"x:{count} m")
        weighted = sum((k + 1) * name**2 for k, name in enumerate(names))
        lagrangian = weighted + multiplier * (sum(names) - 1)
        sympy.solve([lagrangian.diff(name) for name in (*names, multiplier)], dict=True)

    for count in (2, 9):
        names = [f"x_{k}" for k in range(1, count + 1)]
        objective = " + ".join(f"{k + 1} {name}^2" for k, name in enumerate(names))
        constraint = f"{' + '.join(names)} = 1"
        ours = partial(symbolic.minimize, objective, over=names, subject_to=constraint)
        command = shell(
            "solve", "--minimize", objective, "--subject-to", constraint, "--over", *names
        )
        yield (
            f"solve, Python, {count} unknowns",
            ours,
            "sympy.solve, no proof",
            partial(peer, count),
        )
        yield f"solve, shell, {count} unknowns", command, "", None


def teach_rows(folder: Path) -> Iterator[Row]:
    sunrise = import_module("derivations.sunrise").derive
    yield "derive, Python, sunrise", sunrise, "", None
    yield "derive, shell, sunrise", shell("derive", "sunrise"), "", None
    yield "derive, shell, all", shell("derive", "--all"), "", None
    yield "worksheet, Python, sunrise", lambda: symbolic.worksheet(sunrise()), "", None
    yield "worksheet, shell, 10 variants", shell("worksheet", "die", "--variants", 10), "", None
    lines = ["(x + 3)^2 - 9", "x^2 + 6x + 9 - 9", "x (x + 6)"]

    def peer() -> None:
        equal_by_math_verify(f"{lines[0]} = {lines[1]}")
        equal_by_math_verify(f"{lines[1]} = {lines[2]}")

    yield "mark, Python, 3 lines", partial(symbolic.mark, lines), "Math-Verify", peer
    workings = (
        {"id": k, "lines": [f"x^2 = {k} x", f"x (x - {k}) = 0", f"x = {k}" + ", x = 0" * (k % 2)]}
        for k in range(1, 201)
    )
    (folder / "one.txt").write_text("\n".join(lines))
    (folder / "class.jsonl").write_text("\n".join(map(json.dumps, workings)))
    yield "mark, shell, 3 lines", shell("mark", folder / "one.txt"), "", None
    yield "mark, shell, 200 workings", shell("mark", "--batch", folder / "class.jsonl"), "", None


def main(*words: str) -> None:
    logging.disable(logging.WARNING)
    shell("derive", "indifference")()  # compiles the bytecode
    line = "{:38}{:>10}  {:24}{:>10}{:>8}".format
    print(line("work", "ours ms", "peer", "peer ms", "ratio"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        groups = verify_rows(), eval_rows(), check_rows(folder), solve_rows(), teach_rows(folder)
        for name, ours, peer_name, peer in (row for group in groups for row in group):
            if not words or any(word.lower() in name.lower() for word in words):
                taken, theirs = seconds(ours), seconds(peer) if peer else None
                beside = (f"{1e3 * theirs:.1f}", f"{theirs / taken:.2f}") if theirs else ("", "")
                print(line(name, f"{1e3 * taken:.1f}", peer_name, *beside), flush=True)
    print()
    fitting.main(*words)


if __name__ == "__main__":
    main(*sys.argv[1:])
