import pickle

import pytest

from symbolic.documents import Settings, parse_document
from symbolic.notes.proofread import check_document


def check(text, **settings):
    return check_document(parse_document(text), Settings(**settings))


def verdicts(text, **settings):
    return [str(found.verdict or found.role) for found in check(text, **settings)]


def refuted(text):
    return [found for found in check(text) if found.verdict == "refuted"]


# Each is a page with "@" in it, what belongs there, and a slip.
PAGES = {
    "a step": (r"$$f(x) = (x + 2)^2 - 4 = x^2 @ 4x$$", "+", "-"),
    "a bracket opened, with no words": ("$(a + b)^2 = a^2 @ + b^2$", "+ 2ab", ""),
    "a definition": ("Let $u = a + b$. Then $$u^2 - b^2 = a (a + @ b).$$", "2", "3"),
    "a where clause": (r"$$g = x^2 - 1 = (x + 1) u,$$ where $u = x @ 1$.", "-", "+"),
    "a value of a function": (r"Let $h(t) = t^2 + t$. We get $h(3) = @$.", "12", "13"),
    "a term of a sequence": (r"Put $a_n = 1/(n + 2)$. Then $a_1 \approx @$.", "0.333", "0.343"),
    "rounded inputs": (r"The area is $3.14 \cdot 2.72 = @$.", "8.54", "8.95"),
    "a chain across displays": ("$$g = (x + 3)^2$$\n$$= x^2 + @ x + 9$$", "6", "5"),
    "a bar for the mean": (
        r"$$S = \sum_{i=1}^n (x_i - \bar{x})^2 = \sum_{i=1}^n x_i^2 @ n \bar{x}^2$$",
        "-",
        "+",
    ),
    "sizes from use": (
        r"$$r = (y - X w)^T (y - X w) = y^T y @ 2 w^T X^T y + w^T X^T X w$$",
        "-",
        "+",
    ),
    "a law": (
        r"Let $X \sim \mathrm{Gam}(a, b)$. Then $$\mathrm{Var}(X) = \frac{a}{b^@}.$$",
        "2",
        "3",
    ),
    "rows of a solution": (
        r"$$0 = k/p - (n - k)/(1 - p) \\ k (1 - p) = (n - k) p \\ k = @ n p$$",
        "",
        "2",
    ),
    "a solution of a system": (
        "We need $x + y = 5$ and $x - y = 1$, hence $x = 3$ and $y = @$.",
        "2",
        "4",
    ),
    "a result stated twice": (
        r"The loss is $$L = (a - b)^2 + (a + b)^2,$$ which simplifies to $$L = 2 a^2 @ 2 b^2.$$",
        "+",
        "-",
    ),
    "a theorem against its proof": (
        "**Theorem:** The area is $$A = \\frac{(a @ b) h}{2}.$$\n\n"
        r"**Proof:** Two triangles give $$A = \frac{a h}{2} + \frac{b h}{2}.$$",
        "+",
        "-",
    ),
    "a rate in words": (
        r"Let $d_n = \sqrt{n + 1} - \sqrt{n}$. So $d_n$ is asymptotically like $1/(@\sqrt{n})$.",
        "2",
        "",
    ),
    "a limit in words": (r"The ratio $(2n + 1)/n$ tends to $@$ as $n \to \infty$.", "2", "1"),
    "a gradient in words": (
        "Let $f(x, y) = x^2 y$. The gradient of $f$ at $(1, 2)$ is $(@, 1)$.",
        "4",
        "2",
    ),
    "a density": (r"The density is $$f(t) = @ k^2 t e^{-k t}, \quad t > 0.$$", "", "2"),
    "a stray letter": (
        r"With $r$ and $s$, $$L = \log(p^r (1-p)^s) = r \log p + @ \log(1-p).$$",
        "s",
        "z",
    ),
    "an estimate from a slope": (
        r"Let $l(t) = n \log t - s t$. Setting $l'(t) = 0$ gives $\hat{t} = @$.",
        "n / s",
        "s / n",
    ),
    "an equation that is set": ("Solve $2x + 3 = 11$.\n\n$$2x = @$$", "8", "14"),
    "an inequality's direction": (r"Recall that $\ln x @ x - 1$.", r"\le", r"\ge"),
    "the usual letter for a mean": (r"$$V = E[(X - \mu)^2] = E[X^2] @ \mu^2$$", "-", "+"),
    "a rule that independence would hide": (
        r"In general, $$J = H(X) + H(Y) - H(X, Y) = @ (H(X) - H(X \mid Y))$$",
        "",
        "2",
    ),
    "a letter from the earlier formula": (
        r"We have $$L = \sum_{j=1}^k \log(2 y_j).$$ So $$L = k \log 2 + \sum_{j=1}^k \log @_j.$$",
        "y",
        "u",
    ),
    "an index outside its sum": (
        r"$$S = \sum_{j=1}^n (a_j + 1) a_j = \sum_{i=1}^n a_i a_@ + \sum_{i=1}^n a_i$$",
        "i",
        "j",
    ),
    "a unit": (r"So $u = 1.38 \cdot 300 = @ \, \mathrm{J}$.", "414", "441"),
    "a logarithm opened": (r"Also $\log(x y) = \log x @ \log y$.", "+", r"\cdot"),
    "terms kept up to a constant": (
        r"$$f(m) = -(y - m)^2 + \text{const} = -m^2 @ 2 y m + \text{const}$$",
        "+",
        "-",
    ),
    "a sample named earlier": (
        "Take an independent sample.\n\n"
        r"$$V = \mathrm{Var}(\sum_{i=1}^n 2 X_i) = @ \sum_{i=1}^n \mathrm{Var}(X_i)$$",
        "4",
        "2",
    ),
    "a letter from nowhere": (
        r"$$y = e^{-a t} (e^{@ s} u + v) = e^{-a (t - s)} u + e^{-a t} v$$",
        "a",
        "k",
    ),
    "a chain that goes on after a sentence": (
        "$$g = (x + 3)^2$$\n\nNow we expand.\n\n$$= x^2 + @ x + 9 \\blacksquare$$",
        "6",
        "5",
    ),
    "a remark beside a chain": (
        r"$$g &= (x + 3)^2 && \text{recall that } a^2 = a a \\ &= x^2 + @ x + 9$$",
        "6",
        "5",
    ),
    "names held fixed": (
        r"$$U = (\frac{\partial (b F)}{\partial b})_V = F @ b (\frac{\partial F}{\partial b})_V$$",
        "+",
        "-",
    ),
    "iterates": (
        r"Take $\|x\|$. $$d = \|x_k - y\|^2 = \|x_k\|^2 @ 2 \langle x_k, y \rangle + \|y\|^2$$",
        "-",
        "+",
    ),
    "a transposed gradient": (
        r"$$d = \|x - \nabla f(x)\|^2 = \|x\|^2 @ 2 \nabla f(x)^T x + \|\nabla f(x)\|^2$$",
        "-",
        "+",
    ),
    "two asides in a row": (
        r"$$g &= (x + 3)^2 + 0, \quad \text{let } u = 2x, \, v = 3 \\ &= x^2 + @ x + 9$$",
        "6",
        "5",
    ),
    "the lower limit of a sum, under words of approximation": (
        r"Dropping a step, $$S = (1 + x)^m = \sum_{j=@}^m \binom{m}{j} x^j$$",
        "0",
        "1",
    ),
    "an input with four digits": (r"So $z = 1 / 0.1581 = @$.", "6.324555", "6.342555"),
    "braces as Hugo has them": (r"So $$q = 2 \\{ a + b \\} = 2 a @ 2 b$$", "+", "-"),
    "a letter that was special in another section": (
        "# One\n\nTake an even number $a$.\n\n# Two\n\n$$y = (a + 2)^2 = a^2 + @ a + 4$$",
        "4",
        "2",
    ),
    "a step between sides that turn out to vanish": (
        "Let $b = s / t$. $$D = 2 (b n s - b^2 n t) = @ n (b s - b^2 t)$$",
        "2",
        "4",
    ),
    "a coupling called j": (r"$$Z = e^{b j} + e^{-b j} = @ \cosh(b j)$$", "2", ""),
    "a letter dug out in the second row": (
        r"$$p = \frac{x - a}{b - a} \\ x = p (b - a) @ a$$",
        "+",
        "-",
    ),
    "a rule for a moment": (r"Then $$\mathrm{Var}(a X) = @ \mathrm{Var}(X).$$", "a^2", "a"),
    "Bayes' rule": (r"So $$P(A \mid B) = P(B \mid A) @.$$", "P(A) / P(B)", "P(B) / P(A)"),
    "a sign beside a large number": (r"So $$\frac{N @ m}{2} + \frac{N - m}{2} = N + 0$$", "+", "-"),
    "a claim in a comment": ("<!-- chalkproof: claim x^2 + 1 \\ge @ x -->", "2", "3"),
}
# These could also be right, for a reason that the page does not give.
DOUBTED = {
    "an equation that is set",
    "a letter from the earlier formula",
    "a step between sides that turn out to vanish",
}


@pytest.mark.parametrize("name", PAGES)
def test_a_right_page_is_confirmed(name):
    page, right, _ = PAGES[name]
    found = verdicts(page.replace("@", right))
    assert {"proved", "agrees"} & set(found)
    assert not {"refuted", "unchecked"} & set(found)


@pytest.mark.parametrize("name", PAGES)
def test_one_slip_gives_one_report(name):
    page, _, slip = PAGES[name]
    (found,) = [found for found in check(page.replace("@", slip)) if found.is_reported]
    assert found.verdict == "refuted" or name in DOUBTED


def test_roles():
    page = "Let $k = p + 1$. If $a + b = 1$, then $k^2 - 1 = p (p + 2)$."
    assert verdicts(page) == ["definition", "condition", "proved"]


def test_a_wrong_middle_line_is_reported_once_and_at_its_own_line():
    page = "$$\nf = (x + 1)^2 \\\\\n= x^2 - 2x + 1 \\\\\n= x (x + 2) + 1\n$$"
    (found,) = refuted(page)
    assert (found.line, found.edit.description) == (3, "change the sign of 2x")
    assert verdicts(page)[-1] == "unchecked"


def test_a_later_line_that_carries_a_slip_on_is_neither_refuted_nor_proved():
    page = "$$f = (x + 1)^2 = x^2 + 3x + 1.$$\n\nThus $$f = x (x + 3) + 1.$$"
    assert verdicts(page) == ["definition", "refuted", "unchecked"]
    assert [place.line for place in refuted(page)[0].related] == [3]


def test_a_verdict_points_at_the_definitions_that_it_used():
    *_, found = check("Let $u = 2x$.\n\nLet $v = 3x$.\n\nThen $u + u = 4x$.")
    assert [(place.line, place.latex) for place in found.related] == [(1, "u = 2x")]


def test_what_is_taken_for_granted_is_reported():
    *_, found = check(r"$$s = \sqrt{r^2 n^2} = r n$$")
    assert found.conditions == ("r > 0", r"n \in \mathbb{N}")


def test_an_unchecked_link_names_a_comment_that_lets_it_be_checked():
    page = r"The width is $w$. $$s = 2 a + 2 b = 2 w$$"
    assert check(page)[-1].comment == "let w = ..."
    assert verdicts("<!-- chalkproof: let w = a + b -->\n" + page)[-1] == "proved"


def test_an_assumption_in_a_comment_is_used():
    page = r"$$s = |x| + x = 2 x - 2 x$$"
    *_, found = check("<!-- chalkproof: assume x < 0 -->\n" + page)
    assert (found.verdict, found.conditions) == ("proved", ())


def test_skip_passes_over_one_formula():
    page = "<!-- chalkproof: skip -->\n$1 + 1 = 3$ and $2 + 2 = 5$"
    assert [found.latex for found in check(page)] == ["2 + 2 = 5"]


def test_reset_forgets_definitions():
    page = "Let $f(x) = x^2$. @ We get $f(2) = 5$."
    assert len(refuted(page.replace("@", ""))) == 1
    assert refuted(page.replace("@", "<!-- chalkproof: reset -->")) == []


def test_a_set_base_of_logarithms_is_the_only_one():
    assert verdicts(r"$\log 8 = 3$", log_base="2") == ["proved"]
    assert verdicts(r"$\log 8 = 3$", log_base="10") == ["refuted"]


def test_an_unreadable_side_is_unchecked_with_its_place():
    (found,) = check(r"$x + 1 = \nonsense$")
    assert found.verdict == "unchecked"
    assert found.reason.endswith(":1:10")


def test_findings_are_repeatable_and_can_be_sent_between_processes():
    page = PAGES["sizes from use"][0].replace("@", "+")
    assert pickle.loads(pickle.dumps(check(page))) == check(page)


def test_a_link_is_typeset_without_its_alignment():
    *_, found = check("$$\\begin{aligned} f &= x + x \\\\ &= 2x \\end{aligned}$$")
    assert found.typeset == "x + x = 2x"


def test_no_range_is_reported_where_none_is_needed():
    *_, found = check(r"Let $A(t) = \log(1 + e^t)$. Then $A'(t) = e^t / (1 + e^t)$.")
    assert (found.verdict, found.conditions) == ("proved", ())


def test_a_link_that_holds_only_when_read_another_way_says_which():
    *_, found = check("$$y = a b = 2 a/2b$$")
    assert (found.verdict, "read as" in found.reason) == ("proved", True)


def test_a_formula_that_does_not_show_its_argument_proves_nothing_at_another():
    page = r"Let $r(d) = a + b^2$. So $$r(d) \ge r(g).$$"
    assert "proved" not in verdicts(page)


def test_a_condition_beside_a_side_that_cannot_be_read_stops_nothing():
    page = r"$$w_2 ( & \\ \text{if} & , - w = w_1$$ So $1 + 1 = 2$."
    assert verdicts(page)[-1] == "proved"
