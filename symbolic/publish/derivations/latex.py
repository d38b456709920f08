r"""A fragment to `\input`, or a whole handout with its figures."""

import re
from collections.abc import Iterator

from symbolic.derive import typeset
from symbolic.derive.derivation import Derivation
from symbolic.derive.figures import Figure
from symbolic.derive.prose import in_latex

_PREAMBLE = r"""\documentclass[11pt,fleqn]{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amsmath,amssymb,graphicx}
\allowdisplaybreaks
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\mathindent}{1em}
\AtBeginDocument{\setlength{\abovedisplayskip}{0.4em}\setlength{\belowdisplayskip}{0.4em}}
"""
_PAGE = 41.0  # the ems of a display between those margins


def render(derivation: Derivation) -> str:
    return derivation.latex()


def document(derivations: list[Derivation], stem: str = "") -> str:
    """Each starts a page. Figures are those of `pictures` for this `stem`; without one, none."""
    files = iter(name for name, _ in _figures(derivations, stem))

    def included(figure: Figure) -> str:
        width = min(0.55 * len(figure.plots), 1)
        # Not a float, which would land in the middle of a later chain.
        return (
            f"\n\\begin{{minipage}}{{\\linewidth}}\n\\centering\n"
            f"\\includegraphics[width={width}\\linewidth]{{{next(files)}}}\n\n"
            f"\\small {in_latex(figure.caption)}\n\\end{{minipage}}\n"
        )

    parts = [
        # Variants of one worksheet have the same labels.
        re.sub(
            r"\\(label|eqref)\{",
            rf"\g<0>{count}:",
            typeset.as_latex(d.title, d.items, included if stem else None, _PAGE),
        )
        for count, d in enumerate(derivations, 1)
    ]
    body = "\n\\clearpage\\setcounter{equation}{0}\n".join(parts)
    return f"{_PREAMBLE}\\begin{{document}}\n{body}\\end{{document}}\n"


def pictures(derivations: list[Derivation], stem: str) -> Iterator[tuple[str, bytes]]:
    """The files that a document needs beside it."""
    for name, figure in _figures(derivations, stem):
        from symbolic.publish.drawing import picture

        yield name, picture(figure, "pdf")


def _figures(derivations: list[Derivation], stem: str) -> Iterator[tuple[str, Figure]]:
    plain = re.sub(r"[^A-Za-z0-9-]", "-", stem)
    figures = (item for d in derivations for item in d.items if isinstance(item, Figure))
    return ((f"{plain}-figure-{count}.pdf", figure) for count, figure in enumerate(figures, 1))
