import pytest
from support.notes import formulas, last_formula, read, write

from symbolic.documents import Boundary, Directive, parse_document
from symbolic.notes.proofread import check_document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":math:`a`, `b`:math:, `c`, ``:math:`d` ``, :ref:`e` and $f$", "a b f"),
        (".. math:: a\n\nText\n\n.. math::\n   :label: x\n\n   b\n\n   c\n\nText", r"a b\\c"),
        (".. math::\n   :nowrap:\n\n   \\begin{align}\n   a\n\n   b\n   \\end{align}", "ab"),
        ("- .. math:: a\n     + b\n\n  Text :math:`c`", "a+b c"),
        (".. note:: So :math:`a`\n\n   .. math:: b\n\n   :math:`c`", "a b c"),
        ("Code::\n\n   :math:`a`\n\n.. code-block:: tex\n\n   $b$\n\n>>> '$c$'\n\n$d$", "d"),
        (".. a comment\n   :math:`a`\n\n..\n\n   :math:`b`\n\n.. [1] :math:`c`", "b c"),
        (".. default-role:: math\n\n`a` and `a link`_", "a"),
        (".. math:: \\def\\n{2}\n\n.. raw:: latex\n\n   \\def\\m{3}\n\n:math:`\\n\\m`", "23"),
        ("Set $HOME and $PATH to use it.", ""),
    ],
)
def test_rst_yields_its_mathematics_and_nothing_else(text, expected):
    assert formulas(text, "rst") == expected.split()


def test_titles_directives_and_comments_are_parts():
    text = "====\nDice\n====\n\n.. prf:theorem::\n\n   .. chalkproof: let n = 6\n\nCoins\n-----"
    parts = parse_document(text, "rst").parts
    assert [p[:2] for p in parts if isinstance(p, Boundary | Directive) and p[1]] == [
        ("section", "Dice"),
        ("begin", "theorem"),
        ("let", "n = 6"),
        ("end", "theorem"),
        ("section", "Coins"),
    ]


def test_includes_and_the_default_role_of_the_site_are_followed(tmp_path):
    page = ".. include:: b.inc\n.. include:: <isonum.txt>\n.. include:: b.inc\n   :literal:\n"
    files = {"conf.py": "default_role = 'math'", "a.rst": page, "b.inc": "`b`"}
    found = read(write(tmp_path, files) / "a.rst")
    assert (formulas(found), found.problems) == (["b"], ())


PROGRAM = '''"""So :math:`a`."""
label = "$b = c$"  # :math:`d`
print """$e = f$""",

def f():
    r"""Notes
    -----
    .. math:: \\alpha

    >>> g("$h = i$")
    """

class A:
    "Then $$x + \\\\beta$$"
'''


def test_only_the_docstrings_of_a_program_are_read():
    found = parse_document(PROGRAM, "python")
    assert formulas(found) == ["a", r"\alpha", r"x+\beta"]
    span = last_formula(found).span(4, 9)
    assert (PROGRAM[span.start : span.end], span.first[1:3]) == (r"\\beta", (14, 17))


def test_one_docstring_knows_nothing_of_another():
    first, second = '"Let :math:`x = 2`."', '"So :math:`x^2 + 1 = 5`."'
    for code, verdict in ((first[:-1] + " " + second[1:], True), (f"{first}\n{second}", False)):
        assert (check_document(parse_document(code, "python"))[-1].verdict == "proved") == verdict


def test_a_program_is_read_in_the_encoding_that_it_declares(tmp_path):
    folder = write(tmp_path, {"a.py": b'# coding: latin-1\n"\xe9 :math:`a`"\n'})
    assert formulas(read(folder / "a.py")) == ["a"]


def test_a_broken_program_is_read_as_far_as_it_goes():
    found = parse_document('":math:`a`"\nx = """', "python")
    assert (formulas(found), found.problems[0].place.line) == (["a"], 2)
