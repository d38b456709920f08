"""The verbs that take what users have: LaTeX, SymPy objects, Python functions and paths."""

from types import FunctionType

from symbolic import notation, numeric
from symbolic.derive.inputs import Formula, Formulas, claims, read, setting
from symbolic.proof import Effort, Status, Verdict, decide, decide_chain, holds
from symbolic.terms import ZERO, ChalkproofError, Claim, LimitError, Term, UnreadableError, apply


def verify(
    claim: Formula, formula: Formula = None, *, assume: Formulas = (), let: Formulas = ()
) -> Verdict:
    r"""Decide a claim or a chain of them; given two formulas, whether they are equal.

    The first of two may be a Python function. Assumptions that nothing meets are an error.

    >>> print(verify(r"\cosh^2 x - \sinh^2 x = 1").status, verify(r"\sqrt{x^2} = x").status)
    proved refuted
    """
    try:
        if isinstance(claim, FunctionType):
            from symbolic.derive.code import definition_of

            claim = definition_of(claim).body
        if formula is not None:
            sides, (assume, let) = read([claim, formula], assume, let)
            claim = apply("=", *sides)
        if isinstance(claim, str):
            readings = notation.claim_readings(claim, *setting([], assume, let))
        else:
            readings = iter([claims(claim, assume, let)])
        links = next(readings)
    except (UnreadableError, LimitError) as error:
        return Verdict(Status.UNCHECKED, reason=str(error))
    verdict = decide_chain(links)
    if verdict.status == Status.REFUTED:
        for rival in readings:
            if holds(decide_chain(rival, Effort.SEARCH)):
                reading = ", ".join(notation.latex(link.condition) for link in rival)
                reason = f"this is ambiguous, and holds if read as {reading}; add brackets"
                return Verdict(Status.UNCHECKED, reason=reason)
    return verdict


def evaluate(expression: Formula, *, let: Formulas = (), digits: int = 15) -> str:
    r"""The value to so many significant digits, all of them right, as a decimal string.

    >>> evaluate(r"\sqrt{n + 1} - \sqrt{n}", let="n = 10^{4}", digits=8)
    '0.0049998750'
    """
    if not isinstance(digits, int) or digits < 1:
        raise ChalkproofError(f"digits must be a whole number from 1 up, not {digits!r}")
    (term,), scope = read([expression], let=let)

    def is_zero(part: Term) -> bool:  # no number of digits can show it
        return decide(Claim(part, "=", ZERO, scope)).status == Status.PROVED

    return numeric.digits(term, scope, digits, is_zero=is_zero)


def latex(subject: Formula) -> str:
    r"""A formula, a Python function, a derivation or a solved problem, in LaTeX.

    >>> print(latex(r"\frac12\left(x+y\right)"))
    \frac{1}{2}(x + y)
    """
    if isinstance(subject, FunctionType):
        from symbolic.derive.code import definition_of

        return notation.latex(apply("=", *definition_of(subject)))
    subject = getattr(subject, "derivation", subject)
    if callable(own := getattr(subject, "latex", None)):
        return str(own())
    return notation.latex(read([subject])[0][0])
