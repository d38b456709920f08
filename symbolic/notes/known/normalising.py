"""From what an author wrote to its normal form."""

from symbolic.notes.known.products import (
    TOTALS,
    Atom,
    Product,
    applied,
    constant,
    power,
    product_of,
    sum_of,
)
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    E,
    Number,
    Symbol,
    Term,
    is_op,
    op_of,
    operands,
    replaced,
)
from symbolic.terms.spelling import is_bold, is_capital, letter_of

RELATIONS = {"=": "=", "approx": "=", "<": "<", "<=": "<", ">": "<", ">=": "<"}
_TAILS = ("dots", "big_o", "little_o", "constant")
_BAR = r"\bar{"
_SCALARS = ("div", "exp", "log", "det", "abs", "sqrt", "trace", "norm", "pi")


def named(label: str, source: Term | None = None) -> Product:
    return Product(1, {Atom("name", (), source, label): 1}, source)


def form_of(term: Term) -> Product:
    r"""The normal form of a term.

    >>> from symbolic.notation import parse
    >>> form_of(parse(r"\sqrt{4 b^2} / e^{a}")) == form_of(parse(r"2 \exp(-a) b"))
    True
    """
    match term:
        case Symbol(name):
            if name.startswith(_BAR) and name.endswith("}"):
                return applied("bar", named(name[len(_BAR) : -1]), source=term)
            return named(name, term)
        case Number(value):
            return Product(float(value), {}, term)
        case Call(head, arguments):
            return applied("call", *map(form_of, (head, *arguments)), source=term)
        case Bind():
            return _bound(term)
        case Apply():
            return _arithmetic(term) or _operation(term)
    return named(repr(term), term)  # a formal sign


def _arithmetic(term: Apply) -> Product | None:
    match term.op, term.args:
        case "add", terms:
            return sum_of([form_of(part) for part in terms if not _is_tail(part)], term)
        case "neg", (inner,):
            form = form_of(inner)
            return Product(-form.coefficient, form.factors, term)
        case "mul", _:
            return _multiplied(term)
        case "div", (top, bottom):
            return product_of((form_of(top), form_of(bottom) ** -1), term)
        case "sqrt", (inner,):
            return power(form_of(inner), constant(0.5), term)
        case "pow", (base, exponent):
            if base == E:
                return applied("exp", form_of(exponent), source=term)
            return power(form_of(base), form_of(exponent), term)
    return None


def _operation(term: Apply) -> Product:
    op, args = term.op, term.args
    match op, args:
        case "index", (Symbol(name) as mean, Symbol("n" | "N")) if name.startswith(_BAR):
            return form_of(mean)
        case "index", _:
            op = "call"
        case "log_base", _:
            op, args = "log", args[:1]
        case "norm", (vector, Number(2)):
            args = (vector,)
        case "identity", _:
            return named("I", term)
        case "det", _:
            op = "abs"
        case "density" | "probability", _:
            op, args = "chance", _events(args)
        case "given", _:
            args = _events(args)
        case "general_integral", (_, body, *_, Apply("prefix", (_, variable))):
            return _total("integral", form_of(body), form_of(variable), (), term)
    kept = [form_of(arg) for arg in args if op_of(arg) != "under"]
    return applied(op, *kept, source=term)


def _events(args: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(part for arg in args for part in operands(arg, "intersection"))


def _is_tail(term: Term) -> bool:
    return is_op(term.args[0] if is_op(term, "neg") else term, *_TAILS)


def _multiplied(term: Apply) -> Product:
    """Matrices keep their order, as a `chain`."""
    factors = [
        f for arg in term.args for f in ((arg,) if arg.look.brackets else operands(arg, "mul"))
    ]
    if not any(map(_is_matrix, factors)):
        return product_of(map(form_of, factors), term)
    scalars = [form_of(factor) for factor in factors if _is_scalar(factor)]
    links = [form_of(factor) for factor in factors if not _is_scalar(factor)]
    return product_of(
        scalars + ([applied("chain", *links, source=term)] if links[1:] else links), term
    )


def _is_matrix(term: Term) -> bool:
    """Is it transposed or inverted, or built on something that is?"""
    match term:
        case Apply("transpose"):
            return True
        case Apply("pow", (base, exponent)) if exponent == -ONE:
            return any(is_capital(name) or is_bold(name) for name in base.free)
        case Apply("add" | "mul" | "neg", parts):
            return any(map(_is_matrix, parts))
    return False


def _is_scalar(term: Term) -> bool:
    if is_op(term, "pow") and term.args[1] not in (ONE, -ONE):
        return True
    return isinstance(term, Number) or is_op(term, *_SCALARS) or letter_of(term) == r"\lambda"


def _bound(term: Bind) -> Product:
    if term.op == "at" and is_op(term.body, "derivative"):
        return form_of(replaced(term.body, {term.variable: term.limits[0]}))
    body, variable = form_of(term.body), form_of(term.variable)
    is_ranged = len(term.limits) == 2 and (term.op == "sum" or term.limits != (-INFINITY, INFINITY))
    if term.op not in (*TOTALS, "product"):
        limits = map(form_of, term.limits if term.op.startswith("limit") else ())
        return applied(term.op.partition("_")[0], body, variable, *limits, source=term)
    ends = tuple(map(form_of, term.limits)) if is_ranged else ()
    if term.op == "product":
        return applied("product", body, variable, *ends, source=term)
    return _total(term.op, body, variable, ends, term)


def _total(
    op: str, body: Product, variable: Product, ends: tuple[Product, ...], source: Term
) -> Product:
    """A sum or integral, with the factors that do not vary taken out of it."""
    varying = {a: e for a, e in body.factors.items() if not a.names.isdisjoint(variable.names)}
    varying = varying or dict(body.factors)
    fixed = {atom: exponent for atom, exponent in body.factors.items() if atom not in varying}
    total = Atom(op, (Product(1, varying, body.source), variable, *ends), source)
    return Product(body.coefficient, {**fixed, total: 1}, source)


def related(left: Product, relation: str, right: Product) -> Product:
    """The form of an equation or inequality. It forgets whether that is exact or strict."""
    sides = (right, left) if relation in (">", ">=") else (left, right)
    return applied(RELATIONS[relation], *sides)
