"""The verbs that take what users have: LaTeX, SymPy objects, Python functions and paths."""

from collections.abc import Iterator
from types import FunctionType

from symbolic import notation, numeric
from symbolic.derive.inputs import Formula, Formulas, claims, has_floats, is_sympy, read, setting
from symbolic.notation.context import CALCULATOR, Context
from symbolic.proof import Effort, Status, Verdict, decide, decide_written, holds
from symbolic.terms import (
    ZERO,
    Bind,
    ChalkproofError,
    Claim,
    LimitError,
    Term,
    UnreadableError,
    apply,
)


def verify(
    claim: Formula, formula: Formula = None, *, assume: Formulas = (), let: Formulas = ()
) -> Verdict:
    r"""Decide a claim or a chain of them; given two formulas, whether they are equal.

    The first of two may be a Python function. Assumptions that nothing meets are an error.

    >>> print(verify(r"\cosh^2 x - \sinh^2 x = 1").status, verify(r"\sqrt{x^2} = x").status)
    proved refuted
    """
    try:
        if isinstance(claim, str) and formula is None:
            return _of_text(notation.claim_readings(claim, *setting([], assume, let)))
        return _of_objects(claim, formula, assume, let)
    except (UnreadableError, LimitError) as error:
        return Verdict(Status.UNCHECKED, reason=str(error))


def _of_text(readings: Iterator[list[Claim]]) -> Verdict:
    """The verdict on the first reading of some LaTeX. It is not refuted if another one holds."""
    links = next(readings)
    verdict = decide_written(links)
    for rival in readings if verdict.status == Status.REFUTED else ():
        if holds(decide_written(rival, Effort.SEARCH)):
            if _printed(rival) == _printed(links):
                reason = "it holds if a letter has another meaning; define or declare it"
            else:
                reason = f"this is ambiguous, and holds if read as {_printed(rival)}; add brackets"
            return Verdict(Status.UNCHECKED, reason=reason, claim=links[0], as_read=tuple(rival))
    return verdict


def _printed(links: list[Claim]) -> str:
    return ", ".join(notation.latex(link.condition) for link in links)


def _of_objects(first: Formula, second: Formula, assume: Formulas, let: Formulas) -> Verdict:
    if isinstance(first, FunctionType):
        from symbolic.derive.code import definition_of

        first = definition_of(first).body
    if second is None:
        links = claims(first, assume, let)
    else:
        (left, right), scope = read([first, second], assume, let)
        links = [Claim(left, "=", right, scope)]
    for link in links if is_sympy(first) or is_sympy(second) else ():
        _refuse_lone_antiderivatives(link)
    verdict = decide_written(links)
    if verdict.status == Status.REFUTED and any(map(has_floats, (first, second))):
        close = [_to_float_precision(link) for link in links]
        if holds(decide_written(close, Effort.SEARCH)):
            return Verdict(
                Status.AGREES, "sampling", "to the precision of its floats", claim=links[0]
            )
    return verdict


def _refuse_lone_antiderivatives(link: Claim) -> None:
    """In LaTeX such an integral is over the whole line, which SymPy's never is."""
    for node in link.condition.walk():
        is_indefinite = isinstance(node, Bind) and node.op == "integral" and not node.limits
        if is_indefinite and node.args[0] not in link.condition.free:
            raise UnreadableError(
                "an Integral with no limits is an antiderivative; give its limits"
            )


def _to_float_precision(link: Claim) -> Claim:
    if link.relation != "=":
        return link
    sizes = apply("abs", link.left) + apply("abs", link.right)
    return Claim(apply("abs", link.left - link.right), "<=", sizes / 10**12, link.scope)


def evaluate(expression: Formula, *, let: Formulas = (), digits: int = 15) -> str:
    r"""The value to so many significant digits, all of them right, as a decimal string.

    >>> evaluate(r"\sqrt{n + 1} - \sqrt{n}", let="n = 10^{4}", digits=8)
    '0.0049998750'
    """
    if not isinstance(digits, int) or digits < 1:
        raise ChalkproofError(f"digits must be a whole number from 1 up, not {digits!r}")
    (term,), scope = read([expression], let=let, context=Context(habits=frozenset({CALCULATOR})))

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
