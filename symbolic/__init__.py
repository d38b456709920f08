"""Chalkproof: derive, proofread and teach the mathematics of a lecture.

Names load on first use, so that a quick question never waits for SymPy or NumPy.
"""

# Nothing is imported here, not even `typing`: until the command starts, Ctrl-C gives a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from symbolic import fit as fit
    from symbolic.api import evaluate as evaluate
    from symbolic.api import latex as latex
    from symbolic.api import verify as verify
    from symbolic.derive.derivation import Derivation as Derivation
    from symbolic.derive.families import ExponentialFamily as ExponentialFamily
    from symbolic.derive.figures import Die as Die
    from symbolic.derive.figures import Plot as Plot
    from symbolic.derive.figures import Slider as Slider
    from symbolic.derive.legendre import legendre as legendre
    from symbolic.derive.optimise import maximize as maximize
    from symbolic.derive.optimise import minimize as minimize
    from symbolic.notes.report import check as check
    from symbolic.proof import Verdict as Verdict
    from symbolic.teach.marking import mark as mark
    from symbolic.teach.worksheet import worksheet as worksheet
    from symbolic.terms import ChalkproofError as ChalkproofError

_HOMES = {
    "verify": "api",
    "evaluate": "api",
    "latex": "api",
    "check": "notes.report",
    "Derivation": "derive.derivation",
    "minimize": "derive.optimise",
    "maximize": "derive.optimise",
    "mark": "teach.marking",
    "worksheet": "teach.worksheet",
    "ExponentialFamily": "derive.families",
    "legendre": "derive.legendre",
    "Plot": "derive.figures",
    "Slider": "derive.figures",
    "Die": "derive.figures",
    "Verdict": "proof",
    "ChalkproofError": "terms",
}
__all__ = [*_HOMES, "fit"]


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name == "fit":
        return import_module("symbolic.fit")
    if name not in _HOMES:
        raise AttributeError(f"module 'symbolic' has no attribute {name!r}")
    return getattr(import_module(f"symbolic.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
