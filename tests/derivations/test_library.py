"""Every derivation of the library: its verdicts, what it emits, and its numbers."""

from functools import cache
from random import Random

import pytest

from symbolic import ChalkproofError, check, evaluate, latex
from symbolic.cli import library
from symbolic.derive.figures import Figure
from symbolic.publish.derivations import html, markdown
from symbolic.publish.derivations import latex as handouts

NAMES = library.names()
derived = cache(library.load)
ARTICLE = r"\documentclass[12pt]{article}\usepackage{amsmath,amssymb}\begin{document}"


def statuses(derivation, role="claim"):
    return [step.verdict.status for step in derivation.steps if step.role == role]


def figure(name):
    return next(item for item in derived(name).items if isinstance(item, Figure))


def results(name, left):
    """Each step of the chains that begin with `left`."""
    head = None
    for step in derived(name).steps:
        head = head if step.continues else latex(step.claim.left)
        if head == left and step.role != "slip":
            yield step.claim


def test_the_library_has_sixteen_derivations_each_with_a_summary():
    assert len({library.summary(name) for name in NAMES} - {"None"}) == len(NAMES) >= 16


@pytest.mark.parametrize("name", NAMES)
def test_nine_steps_in_ten_are_proved_and_only_slips_are_refuted(name):
    claims = statuses(derived(name))
    assert set(claims) <= {"proved", "agrees"}
    assert claims.count("proved") >= max(0.9 * len(claims), 6)
    assert set(statuses(derived(name), "slip")) <= {"refuted"}


@pytest.mark.parametrize(
    "name", ["lagrange", "sunrise", "die", "gaussian", "categorical", "free-energy"]
)
def test_the_common_slips_are_shown(name):
    assert statuses(derived(name), "slip")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("file", "format"), [("d.tex", handouts), ("d.md", markdown)])
def test_what_is_emitted_passes_proofreading(name, file, format, tmp_path):
    (tmp_path / file).write_text(format.render(derived(name)), "utf-8")
    report = check(tmp_path / file)
    assert not (report.refuted or report.errors or report.problems), report
    assert report.counts["proved"] >= len(statuses(derived(name))) / 2


def test_fragments_fit_a_plain_article(pdflatex, tmp_path):
    body = "".join(derived(name).latex() for name in NAMES)
    (tmp_path / "all.tex").write_text(rf"{ARTICLE}{body}\end{{document}}", "utf-8")
    log = pdflatex(tmp_path / "all.tex")
    assert "Overfull" not in log
    assert "Warning" not in log


def test_handouts_compile_with_their_figures(pdflatex, tmp_path):
    every = [*map(derived, NAMES)]
    (tmp_path / "all.tex").write_text(handouts.document(every, "all"), "utf-8")
    for file, picture in handouts.pictures(every, "all"):
        (tmp_path / file).write_bytes(picture)
    log = pdflatex(tmp_path / "all.tex")
    assert "all-figure-6.pdf" in log.replace("\n", "")
    assert "Overfull" not in log
    assert "Warning" not in log


@pytest.mark.parametrize("name", NAMES)
def test_every_formula_on_a_page_is_typeset(name):
    page = html.render(derived(name))
    assert page.count("<math") > len(derived(name).steps)
    assert "<merror" not in page
    assert "<mi>\\" not in page


@pytest.mark.parametrize("name", [name for name in NAMES if library.recipe(name)[1]])
def test_other_numbers_derive_too(name):
    derive, vary = library.recipe(name)
    draws = (vary(Random(seed)) for seed in range(9))
    variant = next(v for v in (derive(**x) for x in draws) if v.latex() != derived(name).latex())
    assert set(statuses(variant)) <= {"proved", "agrees"}


@pytest.mark.parametrize(
    ("name", "left", "formula"),
    [
        ("sunrise", "H_n", r"\frac{n}{n + 1} - \log(n + 1)"),
        ("sunrise", "I_n", r"\frac{1}{n}"),
        ("sunrise", "O_n", "1{,}826{,}214"),
        ("die", r"h\left(\frac{7}{8}\right)", r"\log 8 - \frac{7}{8} \log 7"),
        ("lagrange", r"\lambda", r"-\frac{1}{2}"),
        ("boltzmann", "W", r"2.87 \times 10^{-21}"),
        ("duality", "t", r"\frac{49}{30}"),
    ],
)
def test_closed_forms_are_written_as_on_a_board(name, left, formula):
    assert formula in [latex(claim.right) for claim in results(name, left)]


@pytest.mark.parametrize(
    ("name", "left", "reference"),
    [
        ("sunrise", "H_n", -13.41775607690803618),
        ("sunrise", "I_n", 5.475808017074254651e-7),
        ("sunrise", "h_n", 8.442464771736904139e-6),
        ("sunrise", "I_2", 0.2387984414414977153),
        ("die", "H", 1.613581098153829041),
        ("die", r"h\left(\frac{7}{8}\right)", 0.3767701612564367863),
        ("boltzmann", "p_0", 0.7310585786300048793),
        ("duality", "H", 1.215769444291372489),
        ("duality", r"g(\hat{\theta}) - H", 0.1634023028155309025),
    ],
)
def test_rounded_values_match_the_reference_values(name, left, reference):
    (claim,) = (claim for claim in results(name, left) if claim.relation == "approx")
    shown = evaluate(claim.right)
    assert float(shown) in (float(f"{reference:.3g}"), float(f"{reference:.4g}"))


def test_the_dice_to_roll_are_the_reference_dice():
    fair, jaynes, least, low = figure("die").die.presets.values()
    assert fair == pytest.approx([1 / 6] * 6)
    assert jaynes[::5] == pytest.approx([0.05435316782649152, 0.3474940657740611], rel=1e-9)
    assert least == [1 / 8, 0, 0, 0, 7 / 8, 0]
    assert low[::5] == pytest.approx([0.4781197989743045, 0.02053243932571203], rel=1e-9)


def test_each_die_on_the_slider_has_the_mean_shown():
    _, _, slider, die = figure("die")
    means = [sum(face * p for face, p in enumerate(chances, 1)) for chances in die.frames]
    assert means == pytest.approx(slider.values)


def test_the_dual_function_is_least_at_the_reference_fit():
    curve, mark, _ = figure("duality").plots[0].series
    assert (*mark.x, *mark.y) == pytest.approx((0.1070123691939724, 1.379171747106903))
    assert min(curve.y) == pytest.approx(mark.y[0])


@pytest.mark.parametrize(
    ("name", "numbers", "words"),
    [
        ("die", {"mean": 7}, "between 1 and 6"),
        ("duality", {"counts": (3, 0, 1)}, "each seen"),
        ("softmax", {"labels": (0, 0, 0, 1, 1, 1)}, "separates"),
    ],
)
def test_impossible_numbers_are_refused(name, numbers, words):
    with pytest.raises(ChalkproofError, match=words):
        library.recipe(name)[0](**numbers)
