"""Integrals, series, products and limits against their known values."""

from random import Random

import pytest
from support.effort import trials

from symbolic.notation import parse, read_claims
from symbolic.numeric import (
    Divergent,
    Evaluator,
    TooMuchWork,
    Truth,
    Uncomputable,
    Undefined,
    Work,
    agreement,
    compare,
    precision,
)

KNOWN = [
    r"\sum_{n=1}^\infty \frac{\sin^2 n}{n^2} = (\pi-1)/2",
    r"\int_{-\infty}^\infty \operatorname{sinc}^2(x) dx = \pi",
    r"\int_0^\infty (e^{-x} + 10^{24} x e^{-10^{12} x}) dx = 2",
    r"\sum_{k=0}^\infty k (2^{-k} + \frac{340^k e^{-340}}{k!}) = 342",
    r"\int_{-\infty}^\infty \frac{e^{x-10^{20}}}{(1+e^{x-10^{20}})^2} dx = 1",
    r"\int_{-\infty}^{\infty} \frac{1}{\sqrt{2\pi}} e^{-(x-100)^2/2} dx = 1",
    r"\int_{-\infty}^{\infty} (e^{-(x-1000)^2}+e^{-10^6(x+50)^2}) dx = 1.001\sqrt{\pi}",
    r"\int_{-\infty}^{\infty} e^{-|x-10^6|} dx = 2",
    r"\int_{-\infty}^{\infty} \frac{1}{1+(x-10^5)^4} dx = \pi/\sqrt{2}",
    r"\int_0^\infty x^{1000} e^{-x} dx = 1000!",
    r"\int_0^1 x^{10000}(1-x)^{20000} dx = \frac{10000! \cdot 20000!}{30001!}",
    r"\int_0^1 x \log x dx = -1/4",
    r"\int_0^1 x^{-0.99} dx = 100",
    r"\int_0^1 (1-x)^{-0.9} dx = 10",
    r"\int_0^{\pi/2} \cos^{-1/2}(t) dt = \mathrm{B}(1/4,1/2)/2",
    r"\int_0^{2\pi} |\sin 3x| dx = 4",
    r"\int_0^1\int_0^1 |x-y| dx dy = 1/3",
    r"\int_0^\infty \frac{\sin x}{x} dx = \pi/2",
    r"\int_0^\infty \frac{\sin^2 x}{x^2} dx = \pi/2",
    r"\int_{-\infty}^\infty \frac{\cos 3x}{x^2+1} dx = \pi e^{-3}",
    r"\int_0^\infty \sin(x^2) dx = \sqrt{\pi/8}",
    r"\int_0^\infty e^{-x} \cos(x) dx = 1/2",
    r"\int_0^\infty \frac{\sin x \cos(x/2)}{x} dx = \pi/2",
    r"\int_0^\infty \frac{1-\cos x}{x^2} dx = \pi/2",
    r"\int_1^\infty \frac{x-\lfloor x\rfloor}{x^2} dx = 1+\psi(1)",
    r"\int_0^\infty \frac{x^3}{e^x-1} dx = \pi^4/15",
    r"\int_0^\infty (\frac{e^{-t}}{t}-\frac{e^{-t/3}}{1-e^{-t}}) dt = \psi(1/3)",
    r"\int_0^\infty \frac{t}{(t^2+4)(e^{2\pi t}-1)} dt = (\log 2 - 1/4 - \psi(2))/2",
    r"\int_2^\infty \frac{1}{x \log^2 x} dx = 1/\log 2",
    r"\int_1^\infty x^{-1.01} dx = 100",
    r"\int_0^1 \log(\log(1/x)) dx = \psi(1)",
    r"\int_{-1}^1 \frac{1}{\sqrt{1-x^2}} dx = \pi",
    r"\int_{-1}^1 \frac{1}{\sqrt{|x|}} dx = 4",
    r"\int_0^{100} \sin(20 x) dx = (1-\cos 2000)/20",
    r"\int_0^{\pi} \log(\sin x) dx = -\pi\log 2",
    r"\int_0^\infty \frac{1}{x} e^{-10^4 (\log x - 9)^2} dx = \sqrt{\pi}/100",
    r"\int_0^3 \lfloor x \rfloor \max(x, 2) dx = 7",
    r"\int_0^2 |e^x-3| dx = 6\log 3 - 11 + e^2",
    r"\int_0^{2\pi}\int_0^\infty \frac{r}{(1+r^2)^2} dr d\theta = \pi",
    r"\int_0^\infty\int_0^\infty e^{-x-y-xy} (1+x) dy dx = 1",
    r"\int_{-\infty}^\infty \int_{-\infty}^\infty e^{-x^2-y^2+xy} dx dy = 2\pi/\sqrt{3}",
    r"\int_{-\infty}^\infty \frac{x}{\cosh x} dx = 0",
    r"\sum_{k=1}^\infty k^{-1.5} = \zeta(1.5)",
    r"\sum_{k=1}^\infty k^{-1.01} = \zeta(1.01)",
    r"\sum_{k=1}^\infty k^{-2} = \zeta(2)",
    r"\sum_{k=1}^\infty k^{-11} = \zeta(11)",
    r"\sum_{k=1}^\infty \frac{(-1)^k}{k} = -\log 2",
    r"\sum_{k=1}^\infty \frac{\sin k}{k} = (\pi-1)/2",
    r"\sum_{k=1}^\infty \frac{\cos (k/10)}{k^2} = \pi^2/6 - \pi/20 + 1/400",
    r"\sum_{k=1}^\infty \frac{0.999^k}{k} = \log 1000",
    r"\sum_{k=1}^\infty \frac{(-0.999)^k}{k} = -\log 1.999",
    r"\sum_{k=1}^\infty k 0.999^k = 999000",
    r"\sum_{k=0}^\infty \frac{1}{(k+1000)(k+1001)} = 0.001",
    r"\sum_{k=0}^\infty \frac{1000^k}{k!} = e^{1000}",
    r"\sum_{k=0}^\infty \frac{(-20)^k}{k!} = e^{-20}",
    r"\sum_{k=1}^\infty \frac{\log k}{k^2} = 0.93754825431584375370257409456786497789786",
    r"\sum_{k=-\infty}^\infty \frac{1}{1+k^2} = \pi\coth\pi",
    r"\sum_{k=-\infty}^\infty e^{-100(k-500)^2} = 1+2e^{-100}+2e^{-400}",
    r"\sum_{k=1}^\infty \frac{1+(-1)^k}{k^2} = \pi^2/12",
    r"\sum_{k=1}^\infty \frac{1}{2^k}\sum_{j=1}^k \frac{1}{j} = 2\log 2",
    r"\sum_{k=0}^\infty\sum_{n=0}^\infty \frac{2^k 3^n}{k! n!} = e^5",
    r"\sum_{k=0}^\infty \binom{5}{k} = 32",
    r"\sum_{k=0}^\infty \binom{k}{30} 2^{-k} = 2",
    r"\sum_{k=0}^\infty \binom{1/2}{k} = \sqrt{2}",
    r"\sum_{k=2}^\infty \frac{\zeta(k)-1}{k} = 1+\psi(1)",
    r"\prod_{k=1}^\infty \frac{4k^2}{4k^2-1} = \pi/2",
    r"\prod_{k=1}^\infty (1-\frac{100}{\pi^2 k^2}) = \sin(10)/10",
    r"\prod_{k=2}^\infty (1-1/k) = 0",
    r"\lim_{x\to 0} \frac{1-\cos x}{x^2} = 1/2",
    r"\lim_{x\to 0} x \sin(1/x) = 0",
    r"\lim_{x\to 0} x \log x = 0",
    r"\lim_{x\to 0^+} x^x = 1",
    r"\lim_{x\to 0^+} \log x = -\infty",
    r"\lim_{x\to \infty} e^x/x^9 = \infty",
    r"\lim_{x\to \infty} x^9 e^{-x} = 0",
    r"\lim_{x\to \infty} 1/\log x = 0",
    r"\lim_{x\to\infty} \min(\log x, 5000) = 5000",
    r"\lim_{x\to \infty} x^{-0.01} = 0",
    r"\lim_{x\to 0} \frac{\sin x - x + x^3/6}{x^5} = 1/120",
    r"\lim_{n\to\infty} (1+2/n)^n = e^2",
    r"\lim_{n\to\infty} \frac{(n!)^{1/n}}{n} = 1/e",
    r"\lim_{n\to\infty} \frac{\log(n!)}{n\log n} = 1",
    r"\lim_{n\to\infty} \frac{16^n}{n\binom{2n}{n}^2} = \pi",
    r"\lim_{n\to\infty} ((\sum_{k=1}^n 1/k) - \log n) = -\psi(1)",
    r"\lim_{n\to\infty} \frac{4}{n^2}\sum_{k=0}^n \sqrt{n^2-k^2} = \pi",
    r"\lim_{n\to\infty} \sum_{k=1}^n \frac{(-1)^k}{k} = -\log 2",
    r"\lim_{n\to\infty} \sum_{k=0}^n \frac{1}{k!} = e",
    r"\lim_{n\to\infty} \prod_{k=2}^n (1-1/k^2) = 1/2",
    r"\lim_{n\to\infty} \int_0^n \frac{1}{1+x^2} dx = \pi/2",
    r"\lim_{n\to\infty} n \int_0^1 x^n e^x dx = e",
    r"\lim_{s\to 1} (\zeta(s)-\frac{1}{s-1}) = -\psi(1)",
    r"\lim_{x\to\infty} x e^{x^2/2} (\sqrt{2\pi} - \int_{-\infty}^x e^{-t^2/2} dt) = 1",
    r"\lim_{x\to\infty} \frac{1}{x}\log(2\cosh 3x) = 3",
    r"\lim_{x\to\infty} \frac{1}{x}\log(e^{2x}+e^{3x}) = 3",
    r"\lim_{n\to\infty} \binom{n}{3} (2/n)^3 (1-2/n)^{n-3} = 8 e^{-2}/6",
    r"\lim_{x\to\pi/2^-} (\pi/2-x)\tan x = 1",
    r"\int_{-\infty}^\infty x^2 e^{-10^6|x|} dx = 4 \cdot 10^{-18}",
    r"\lim_{n\to\infty} (1+10^{20}/n)^n = e^{10^{20}}",
    r"\lim_{n\to\infty} n (1-10^{-30})^n = 0",
    r"\int_0^{10} \mathbb{1}[\sin x > 0.9999] dx = 2(\pi - 2\arcsin 0.9999)",
    r"\int_{-\infty}^\infty \int_0^1 \mathbb{1}[5 < y-x < 6] dx dy = 1",
    r"\int_{-\infty}^\infty \int_{-\infty}^\infty \mathbb{1}[5 < y < 6] e^{-x^2} dx dy = \sqrt\pi",
    r"\int_{-\infty}^\infty \int_{-\infty}^\infty \mathbb{1}[(x-5)^2 + (y-5)^2 < 1] dx dy = \pi",
    r"\int_0^1 \int_0^1 \mathbb{1}[|x-y| < 1/100] dx dy = 0.0199",
    r"\int_0^2 x^2 \log|x^3-2| dx = (6\log 6 + 2\log 2 - 8)/3",
    r"\int_0^1 x^9 e^{x/10^9} dx = \sum_{k=0}^9 \frac{10^{-9k}}{k! (k+10)}",
    r"\lim_{P\to\infty} \int_0^P \int_0^P e^{-(x^2+y^2)} dx dy = \pi/4",
    r"\sum_{k=0}^\infty \mathbb{1}[k \bmod 7 = 5] 2^{-k} = 4/127",
    r"\sum_{k=0}^\infty \binom{300}{k} \binom{k}{290} = 2^{10} \binom{300}{290}",
]

WITHOUT_VALUE = [
    r"\int_0^1 \frac{1}{x} dx",
    r"\int_0^1 \frac{1}{1-x} dx",
    r"\int_{-1}^2 \frac{1}{x} dx",
    r"\int_{-1}^1 \frac{1}{x^2} dx",
    r"\int_0^\infty \sin x dx",
    r"\int_0^\infty e^x dx",
    r"\int_2^\infty \frac{1}{x\log x} dx",
    r"\int_{-\infty}^\infty \frac{x}{1+x^2} dx",
    r"\int_{-\infty}^\infty e^{x^2} dx",
    r"\int_0^\pi \tan x dx",
    r"\int_{-1}^1 \sqrt{x} dx",
    r"\int_{-2}^{-1} \sqrt{x} \sqrt{x} dx",
    r"\int_0^1 \log((x - 0.4)^2 - 0.001) dx",
    r"\sum_{k=0}^\infty 2^k",
    r"\sum_{k=1}^\infty 1/k",
    r"\sum_{k=1}^\infty (-1)^k",
    r"\sum_{k=1}^\infty \sin k",
    r"\sum_{k=1}^\infty \frac{1}{\sqrt{k}}",
    r"\sum_{k=2}^\infty \frac{1}{k \log k}",
    r"\sum_{k=0}^\infty \frac{k!}{1000^k}",
    r"\sum_{k=0}^\infty \frac{1}{(k-100)^2}",
    r"\prod_{k=2}^\infty (1+1/k)",
    r"\lim_{x\to 0} \frac{|x|}{x}",
    r"\lim_{x\to 0} \frac{1}{x}",
    r"\lim_{x\to 0} \sin(1/x)",
    r"\lim_{n\to \infty} (-1)^n",
    r"\lim_{x\to \infty} \sin(\pi x)",
]


@pytest.fixture(autouse=True)
def bits():
    with precision(128):
        yield


@pytest.mark.parametrize("text", KNOWN)
def test_the_ball_is_narrow_and_holds_the_known_value(text):
    (claim,) = read_claims(text)
    found, known = map(Evaluator().value, (claim.left, claim.right))
    assert compare("=", found, known) is not Truth.FALSE
    assert agreement(found, known) >= 9


@pytest.mark.parametrize("text", WITHOUT_VALUE)
def test_what_diverges_or_has_no_limit_has_no_value(text):
    with pytest.raises(Undefined):
        Evaluator().value(parse(text))


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        (r"\sum_{k=1}^\infty 1/k", 1),
        (r"\int_1^0 \frac{dx}{x}", -1),
        (r"\sum_{k=1}^\infty (-1)^k", 0),
    ],
)
def test_divergence_has_a_direction(text, sign):
    with pytest.raises(Divergent) as caught:
        Evaluator().value(parse(text))
    assert caught.value.sign == sign


def test_only_an_enclosure_is_certified():
    polynomial, other = Evaluator(), Evaluator()
    assert str(polynomial.value(parse(r"\int_0^1 x^2 dx"))) == "1/3"
    other.value(parse(r"\int_0^1 x^x dx"))  # which is singular at 0
    assert (polynomial.certified, other.certified) == (True, False)


@pytest.mark.parametrize(
    ("text", "known"),
    [
        (r"\int_0^\infty x^3 e^{-2x} dx", "3/8"),
        (r"\int_{-\infty}^\infty x^2 e^{-|x|} dx", "4"),
        (r"\int_{-\infty}^\infty \max(0, 1 - |x-5|) dx", "1"),
        (r"\int_0^3 \min(x^2, 2) \operatorname{sgn}(x-2) dx", r"4\sqrt{2}/3 - 2"),
        (r"\int_0^\infty \int_0^\infty x e^{-x^2-y} dx dy", "1/2"),
    ],
)
def test_what_is_elementary_in_pieces_is_enclosed(text, known):
    evaluator = Evaluator()
    found, value = evaluator.value(parse(text)), evaluator.value(parse(known))
    assert compare("=", found, value) is not Truth.FALSE
    assert evaluator.certified
    assert agreement(found, value) > 30


@pytest.mark.parametrize(
    ("text", "known"),
    [
        (r"\int_0^1 \frac{dx}{1+x^2}", r"\pi/4"),
        (r"\int_1^4 \sqrt{x} \, dx", "14/3"),  # tight and wrong if the cut is overlooked
        (r"\int_1^4 x^{-3/2} \, dx", "1"),
        (r"\int_{-3}^9 \arctan x \, dx", r"9\arctan 9 - 3\arctan 3 - \log(8.2)/2"),
        (r"\int_0^{2\pi} \sin x \cos 2x \, dx", "0"),
        (r"\int_{-1}^2 \frac{|x|}{1+x^2} dx", r"\log(10)/2"),
        (r"\int_1^2 10^{-80} \log x \, dx", r"10^{-80} (2\log 2 - 1)"),
    ],
)
def test_an_ordinary_integral_is_enclosed(text, known):
    evaluator = Evaluator()
    found, value = evaluator.value(parse(text)), evaluator.value(parse(known))
    assert compare("=", found, value) is not Truth.FALSE
    assert evaluator.certified
    assert agreement(found, value) > 13


@pytest.mark.parametrize(
    "text",
    [
        r"\lim_{x\to\infty} x^{-0.0001} \log^2 x",
        r"\lim_{x\to\infty} x^{-0.001} \sin x",
        r"\lim_{x\to\infty} (\log x + 100 \sin x)",
        r"\lim_{x\to\infty} \min(\log x, 5000 + 1/x)",
        r"\sum_{k=1}^\infty \mathbb{1}[k \bmod 100 = 0] / k^2",
        r"\sum_{k=1}^\infty \mathbb{1}[\sqrt{k} \in \mathbb{Z}] / k",
    ],
)
def test_what_is_too_slow_or_too_sparse_to_follow_gets_no_answer(text):
    with pytest.raises(Uncomputable):
        Evaluator().value(parse(text))


def test_the_budget_stops_a_long_integral():
    with pytest.raises(TooMuchWork):
        Evaluator(work=Work(1000)).value(parse(r"\int_0^{1000} \sin(x^2) dx"))


@pytest.mark.parametrize("seed", range(trials(12)))
def test_an_enclosure_in_pieces_agrees_with_quadrature(seed):
    random = Random(seed)

    def part():
        a, b, c = (random.randint(-3, 3) for _ in range(3))
        line, curve = f"({a}) x + ({b})", rf"x^2 + ({c}) x - \sqrt{{2}}"
        choices = (
            f"|{curve}|",
            rf"\max({line}, {curve})",
            rf"\min(|{line}|, 2, x)",
            rf"\operatorname{{sgn}}({curve})",
            rf"\mathbb{{1}}[{line} < {curve}]",
        )
        return random.choice(choices)

    weight, ends = random.choice(
        [("1", "_{-4}^3"), ("e^{-x}", r"_{-1}^\infty"), ("e^{x-x^2}", r"_{-\infty}^\infty")]
    )
    body = rf"{part()} \cdot {part()} \cdot {weight}"
    exactly, roughly = Evaluator(), Evaluator()
    found = exactly.value(parse(rf"\int{ends} {body} \, dx"))
    estimate = 2 * roughly.value(
        parse(rf"\int{ends} {body} \cdot \operatorname{{sigmoid}}(x - x) \, dx")
    )
    assert compare("=", found, estimate) is not Truth.FALSE
    assert agreement(found, estimate) >= 9
    assert not roughly.certified


@pytest.mark.parametrize("term", [r"e^{614 k}/k!", r"(-1)^k e^{300 k}/\sqrt{k!}"])
def test_terms_that_rise_by_less_and_less_are_not_said_to_diverge(term):
    with pytest.raises(Uncomputable):
        Evaluator().value(parse(rf"\sum_{{k=0}}^\infty {term}"))
