"""LaTeX to terms and back: tokens, macros, the reader and the one printer."""

from symbolic.notation.claims import claim_readings, read_claims, read_terms
from symbolic.notation.context import Context
from symbolic.notation.inference import infer_context
from symbolic.notation.macros import Macros, expanded
from symbolic.notation.parsing import other_contexts, parse, readings
from symbolic.notation.printer import latex
from symbolic.notation.splitting import split
from symbolic.notation.statements import Side, Sign, Statement

__all__ = [
    "Context",
    "Macros",
    "Side",
    "Sign",
    "Statement",
    "claim_readings",
    "expanded",
    "infer_context",
    "latex",
    "other_contexts",
    "parse",
    "read_claims",
    "read_terms",
    "readings",
    "split",
]
