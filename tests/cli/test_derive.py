import json

SOURCE = """\
from symbolic import Derivation
print("noise")
d = Derivation("Squares").start("(x + 1)^2")
d.equals("x^2 + 2x + 1", "expand")
d.slip("(x + 1)^2 = x^2 + 1", "the cross term is lost")
"""


def test_an_authors_file_is_run_and_a_slip_leaves_the_status_alone(chalkproof, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    status, out, _ = chalkproof("derive", tmp_path / "mine.py", "--format", "json")
    steps = [(step["verdict"], step.get("slip")) for step in json.loads(out)["steps"]]
    assert (status, steps) == (0, [("proved", None), ("refuted", True)])


def test_a_refuted_step_is_reported_at_its_line(chalkproof, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE.replace("2x", "3x"))
    status, _, err = chalkproof("derive", tmp_path / "mine.py")
    assert status == 1
    assert "mine.py:4: the step" in err


def test_an_unknown_name_lists_the_known_ones(chalkproof):
    status, _, err = chalkproof("derive", "sunset")
    assert status == 2
    assert all(line.split()[0] in err for line in chalkproof("derive", "--list").out.splitlines())


def test_one_refuted_derivation_is_named_and_the_rest_are_made(chalkproof, tmp_path, monkeypatch):
    files = {tmp_path / "bad.py": SOURCE.replace("2x", "3x"), tmp_path / "good.py": SOURCE}
    for file, source in files.items():
        file.write_text(source)
    monkeypatch.setattr("symbolic.cli.library.names", lambda: [*map(str, files)])
    status, out, err = chalkproof("derive", "--all")
    assert (status, "Squares" in out, "bad.py" in err) == (1, True, True)


def test_an_authors_file_may_import_its_neighbour(chalkproof, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "none")  # so that the path is restored
    (tmp_path / "squares.py").write_text(SOURCE)
    (tmp_path / "mine.py").write_text("from squares import d")
    assert chalkproof("derive", tmp_path / "mine.py").out.startswith("Squares")


def test_a_file_that_is_missing_or_exits_is_unusable(chalkproof, tmp_path):
    assert "mine.py: No such file" in chalkproof("derive", tmp_path / "mine.py").err
    (tmp_path / "mine.py").write_text("raise SystemExit(1)")
    assert chalkproof("derive", tmp_path / "mine.py").status == 2
