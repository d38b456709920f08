import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from flint import fmpq_mpoly_ctx

from symbolic import verify
from symbolic.backends import smt

a, b, c, d = fmpq_mpoly_ctx.get(tuple("abcd")).gens()
VASC = [((a**2 + b**2 + c**2) ** 2 - 3 * (a**3 * b + b**3 * c + c**3 * a), "<")]
# Small, but Z3's numbers grow so fast on it that its resource limit ends nothing.
NESTED_ROOTS = [
    (a + b**2 - c**2, "="),
    (b * c - d, "="),
    (a**3 - c, "="),
    (d * 10**6 - 1259921, ">="),
    (d * 10**6 - 1259922, "<="),
    (d**3 - 2, "="),
]
ON_A_DISC = r"x + 2y \le \sqrt{5}", [r"x^2 + y^2 \le 1"]


def is_unsatisfiable(constraints):
    return smt.solve(constraints).is_unsatisfiable


def test_a_system_is_unsatisfiable_only_without_a_real_solution():
    assert is_unsatisfiable(VASC)
    assert not is_unsatisfiable([(VASC[0][0], "<=")])
    assert is_unsatisfiable([(a**2 + b**2, "="), (a * 2 / 3 - b / 7, "!=")])


def test_the_resource_limit_stops_a_proof(monkeypatch):
    monkeypatch.setattr(smt, "_RESOURCES", 1000)
    assert not is_unsatisfiable(VASC)


def test_a_system_that_the_resource_limit_would_not_bound_is_not_asked(monkeypatch):
    monkeypatch.setattr(smt, "_check", pytest.fail)
    parts = a**3 + 2 * b * c - d**2 * a + 3, b**3 - a * c * d + 7 * a, c**3 - a * b + 5 * c * d
    assert not is_unsatisfiable([(sum(part**2 for part in parts), "<")])


def exit_unless_given_up():
    sys.exit(smt.solve(NESTED_ROOTS) != smt.UNKNOWN)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_small_system_whose_numbers_explode_is_given_up_also_after_a_fork(monkeypatch):
    monkeypatch.setattr(smt, "_MILLISECONDS", 100)
    assert smt.solve(NESTED_ROOTS) == smt.UNKNOWN
    child = multiprocessing.get_context("fork").Process(target=exit_unless_given_up, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_without_z3_the_claim_only_agrees(monkeypatch):
    text, assume = ON_A_DISC
    assert verify(text, assume=assume).method == "Z3"
    monkeypatch.setitem(sys.modules, "z3", None)
    assert verify(text, assume=assume).status == "agrees"


def test_ordinary_claims_do_not_load_z3():
    claims = [r"x^2 + y^2 \ge 2xy", r"e^x \ge 1 + x", r"x^4 + 1 > x", "|x|^2 = x^2", "x^2 < x"]
    script = f"import sys, symbolic; [*map(symbolic.verify, {claims})]; print('z3' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def exit_unless_proved():
    sys.exit(not is_unsatisfiable(VASC))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_forked_while_threads_ask_can_ask_too():
    with ThreadPoolExecutor(3) as pool:
        answers = pool.map(is_unsatisfiable, [VASC] * 6)
        child = multiprocessing.get_context("fork").Process(target=exit_unless_proved, daemon=True)
        child.start()
        child.join(60)
    assert (list(answers), child.exitcode) == ([True] * 6, 0)
