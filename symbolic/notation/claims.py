"""Claims, terms and scopes from what a user types: a formula, assumptions and definitions."""

from collections.abc import Iterable

from symbolic.notation.context import NO_CONTEXT, PLAIN_FACTOR, Context
from symbolic.notation.inference import Inquiry
from symbolic.notation.sizes import with_sizes, with_slopes
from symbolic.terms import Apply, Call, Claim, Definition, Scope, Term, UnreadableError, is_name
from symbolic.terms.operations import RELATIONS

Assumptions = str | Iterable[str | Term]
Definitions = str | Iterable[str | Definition]
_CONDITIONS = RELATIONS | {"and", "or", "not", "true", "independent"}


class _Request:
    """Assumptions and definitions, to be read together with whatever is added to `inquiry`."""

    def __init__(self, assume: Assumptions, let: Definitions, context: Context) -> None:
        self.context = context
        self.inquiry = inquiry = Inquiry(context)
        self.let = [
            (item, inquiry.define(item)) for item in ([let] if isinstance(let, str) else let)
        ]
        self.assume = [
            (item, inquiry.assume(item))
            for item in ([assume] if isinstance(assume, str) else assume)
        ]

    def term(self, place: int, within: object = None) -> Term:
        side = self.inquiry.sides[place]
        if side.term is not None:
            return side.term
        error = side.error or UnreadableError("a side of this relation is missing", side.span)
        raise UnreadableError(f"in {within}: {error}", error.span) if within else error

    def condition(self, place: int, within: object = None) -> Term:
        term = self.term(place, within)
        if not (isinstance(term, Apply) and term.op in _CONDITIONS):
            raise UnreadableError(
                f"{within or 'this'} is not a condition", term.look.span or (0, 0)
            )
        return term

    def scope(self) -> Scope:
        self.context = self.inquiry.settle()
        definitions = []
        for item, (head, body) in self.let:
            definitions.append(Definition(self.term(head, item), self.term(body, item)))
            if not _is_head(definitions[-1].head):
                raise UnreadableError(f"in {item}: only a name or a function can be defined")
        return Scope(
            tuple(self.condition(place, item) for item, place in self.assume), tuple(definitions)
        )


def _is_head(term: Term) -> bool:
    return is_name(term) or isinstance(term, Call)


def read_terms(
    texts: Iterable[str | Term],
    assume: Assumptions = (),
    let: Definitions = (),
    context: Context = NO_CONTEXT,
) -> tuple[list[Term], Scope]:
    """Expressions or conditions, read in one context, and the scope that they stand in.

    >>> terms, scope = read_terms(["u(x + 1)"], let=["u(t) = t^2"])
    >>> type(terms[0]).__name__, len(scope.definitions)
    ('Call', 1)
    """
    request = _Request(assume, let, context)
    places = [request.inquiry.add(text) for text in texts]
    scope = request.scope()
    return [request.term(place) for place in places], scope


def read_claims(
    latex: str, assume: Assumptions = (), let: Definitions = (), context: Context = NO_CONTEXT
) -> list[Claim]:
    r"""One claim for each link of a formula.

    >>> [claim.relation for claim in read_claims(r"1 - 1/x \le \ln x < x", assume=["x > 0"])]
    ['<=', '<']
    >>> read_claims("x + 1")
    Traceback (most recent call last):
    symbolic.terms.errors.UnreadableError: there is no relation such as = to check
    """
    request = _Request(assume, let, context._replace(habits=context.habits ^ {PLAIN_FACTOR}))
    statements = request.inquiry.state(latex)
    scope = request.scope()
    claims = []
    for statement, places, conditions in statements:
        terms = [request.term(place) for place in places]
        span = statement.sides[0].span
        if not statement.signs:
            raise UnreadableError("there is no relation such as = to check", span)
        if statement.joint in ("or", "implies", "iff", "text"):
            raise UnreadableError("only a list of claims is read here, not an argument", span)
        local = scope.assuming(*map(request.condition, conditions)) if conditions else scope
        if local.definitions and ("'" in latex or "dot" in latex or not latex.isascii()):
            local = with_slopes(local, terms)
        if request.context.matrices:
            local = with_sizes(local, terms, request.context.matrices)
        for left, sign, right in zip(terms, statement.signs, terms[1:], strict=False):
            if sign.text in (r"\prec", r"\preceq"):
                claims.append(Claim(right, sign.text.replace(r"\prec", "succ"), left, local))
            elif sign.relation == "other":
                raise UnreadableError(f"the relation {sign.text} is not read", sign.span)
            else:
                claims.append(Claim(left, sign.relation, right, local))
    if not claims:
        raise UnreadableError("the formula is empty", (0, len(latex)))
    return claims
