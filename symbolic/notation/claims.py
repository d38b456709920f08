"""Claims, terms and scopes from what a user types: a formula, assumptions and definitions."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from symbolic.notation import antiderivatives, implied
from symbolic.notation.context import (
    BASE_UNITS,
    NO_CONTEXT,
    OTHER_BODY,
    PLAIN_FACTOR,
    WHOLE_LINE,
    Context,
)
from symbolic.notation.inference import Inquiry
from symbolic.notation.joints import without_spaces
from symbolic.notation.named_derivatives import with_named_derivatives
from symbolic.notation.statements import Sign
from symbolic.notation.vocabulary import MIRRORED_SIGNS
from symbolic.terms import (
    Apply,
    Call,
    ChalkproofError,
    Claim,
    Definition,
    Number,
    Scope,
    Term,
    UnreadableError,
    UnsupportedError,
    has,
    is_name,
    op_of,
    sqrt,
)
from symbolic.terms.operations import CONDITIONS
from symbolic.terms.units import has_units, in_base_units, in_common_units

_IMPLYING = ("mod", "transpose", "inner", "integral", "under")  # more than they show
Assumptions = str | Iterable[str | Term]
Definitions = str | Iterable[str | Definition]
_Read = TypeVar("_Read", Term, Definition)


def _several(items: str | Iterable[str | _Read]) -> Iterable[str | _Read]:
    return [items] if isinstance(items, str) else items


class _Request:
    """Assumptions and definitions, to be read together with whatever is added to `inquiry`."""

    def __init__(self, assume: Assumptions, let: Definitions, context: Context) -> None:
        self.context = context
        self.inquiry = inquiry = Inquiry(context)
        self.let = [(item, inquiry.define(item)) for item in _several(let)]
        self.assume = [(item, inquiry.assume(item)) for item in _several(assume)]

    def term(self, place: int, within: object = None) -> Term:
        side = self.inquiry.sides[place]
        if side.term is not None:
            return side.term
        error = side.error or UnreadableError("a side of this relation is missing", side.span)
        raise UnreadableError(f"in {within}: {error}", error.span) if within else error

    def condition(self, place: int, within: object = None) -> Term:
        term = self.term(place, within)
        if op_of(term) not in CONDITIONS:
            raise UnreadableError(f"{within or 'this'} is not a condition", term.look.span)
        return term

    def has_habit(self, habit: str) -> bool:
        answer = self.inquiry.guesses["habits", habit] = habit in self.context.habits
        return answer

    def scope(self) -> Scope:
        self.context = self.inquiry.settle()
        assumptions = [self.condition(place, item) for item, place in self.assume]
        definitions = []
        for item, (place, *body) in self.let:
            if body:
                definitions += _definitions(self.term(place, item), self.term(body[0], item), item)
            else:
                assumptions.append(self.condition(place, item))
        return Scope(tuple(assumptions), tuple(definitions))


def _definitions(head: Term, body: Term, typed: object) -> list[Definition]:
    """To define s^2 is also to define s, as its root."""
    match head:
        case Apply("pow", (base, Number(2))) if is_name(base):
            return [Definition(base, sqrt(body)), Definition(head, body)]
    if not (is_name(head) or isinstance(head, Call)):
        raise UnreadableError(f"in {typed}: only a name or a function can be defined")
    return [Definition(head, body)]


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
    return next(claim_readings(latex, assume, let, context))


def claim_readings(
    latex: str, assume: Assumptions = (), let: Definitions = (), context: Context = NO_CONTEXT
) -> Iterator[list[Claim]]:
    r"""The claims as they are usually read, and then under each other reading of a guess.

    Where a sum ends is a convention rather than a guess, so it gives no other reading.

    >>> [claim.left.op for (claim,) in claim_readings("1/2x = x/2")]
    ['div', 'mul']
    """
    request = _Request(assume, let, context.adding("habits", PLAIN_FACTOR))
    first = _claims(latex, request)
    yield first
    for question, answer in sorted(request.inquiry.guesses.items()):
        if question != ("habits", OTHER_BODY):
            with suppress(ChalkproofError):
                context = request.inquiry.base.answering(question, not answer)
                if (claims := _claims(latex, _Request(assume, let, context))) != first:
                    yield claims
    if len(first) > 1:  # a space may part equations, or only factors
        with suppress(ChalkproofError):
            joined = _Request(assume, let, request.inquiry.base)
            if (claims := _claims(without_spaces(latex), joined)) != first:
                yield claims


def _claims(latex: str, request: _Request) -> list[Claim]:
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
        local = with_named_derivatives(local, terms)
        if is_special := has(_IMPLYING, *terms):
            local = local.assuming(*implied.assumptions(*terms))
            terms = antiderivatives.with_any_constants(terms)
        for left, sign, right in zip(terms, statement.signs, terms[1:], strict=False):
            if has_units(left, right, *[definition.body for definition in local.definitions]):
                left, right = _as_numbers(local.unfold(left), local.unfold(right), request, sign)
            elif is_special:
                left, right = _comparable(left, right, local, request, sign)
                local = local.assuming(*antiderivatives.principal_ranges(left, right))
            if sign.text in MIRRORED_SIGNS:
                claims.append(Claim(right, MIRRORED_SIGNS[sign.text], left, local))
            elif sign.relation == "other":
                raise UnreadableError(f"the relation {sign.text} is not read", sign.span)
            else:
                claims.append(Claim(left, sign.relation, right, local))
    if not claims:
        raise UnreadableError("the formula is empty", (0, len(latex)))
    return claims


def _as_numbers(left: Term, right: Term, request: _Request, sign: Sign) -> tuple[Term, Term]:
    """Sides with units, as bare numbers in the same units."""
    if not has_units(left) and request.has_habit(BASE_UNITS):
        return left, in_base_units(right)
    try:
        return in_common_units(left, right)
    except UnsupportedError as error:
        raise UnreadableError(str(error), sign.span) from None


def _comparable(
    left: Term, right: Term, scope: Scope, request: _Request, sign: Sign
) -> tuple[Term, Term]:
    """The sides with indefinite integrals by one variable, and with E_q as E."""
    if not scope.assumptions and implied.is_over_one_of_several(left, right):
        raise UnreadableError("a mean over one of several variables is not worked out", sign.span)
    sides = antiderivatives.by_one_variable((left, right), scope.definitions)
    if antiderivatives.are_indefinite(*sides, scope) and not request.has_habit(WHOLE_LINE):
        return sides[0], sides[1] + Apply("constant")
    return sides if scope.assumptions or scope.definitions else implied.under_any_law(sides)
