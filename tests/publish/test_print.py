"""Handouts, worksheets and notebooks, through the programs that they are for."""

import nbformat
from nbclient import NotebookClient


def test_a_handout_compiles_with_its_figure(chalkproof, pdflatex, tmp_path):
    chalkproof("derive", "sunrise", "--format=latex", "--standalone", "-o", tmp_path / "a b.tex")
    log = pdflatex(tmp_path / "a b.tex")
    assert "a-b-figure-1.pdf" in log.replace("\n", "")
    assert "Warning" not in log


def test_worksheets_and_their_key_compile(chalkproof, pdflatex, tmp_path):
    chalkproof("worksheet", "bernoulli", "--variants=2", "--format=latex", "-o", tmp_path / "w.tex")
    for name in ("w.tex", "w-key.tex"):
        assert "Warning" not in pdflatex(tmp_path / name)


def test_an_authors_words_compile_as_words(chalkproof, pdflatex, hostile, tmp_path):
    chalkproof("derive", hostile, "--format=latex", "--standalone", "-o", tmp_path / "h.tex")
    assert "Output written" in pdflatex(tmp_path / "h.tex")


def test_a_notebook_runs_from_top_to_bottom_in_a_real_kernel(chalkproof):
    notebook = nbformat.reads(chalkproof("derive", "sunrise", "--format=ipynb").out, 4)
    nbformat.validate(notebook)
    NotebookClient(notebook).execute()
    printed = "".join(out.text for cell in notebook.cells for out in cell.get("outputs", ()))
    words = {line.split()[0].rstrip(":") for line in printed.splitlines()}
    assert {"proved"} <= words <= {"proved", "agrees", "refuted"}
    assert printed.count("refuted") == sum("common slip" in c.source for c in notebook.cells)
