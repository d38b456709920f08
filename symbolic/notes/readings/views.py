"""Ways to restate a link whose parts we cannot evaluate, and conventions that live in prose."""

from collections.abc import Callable, Collection, Iterator, Mapping
from zlib import crc32

from symbolic.notation.implied import under_any_law
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.quantities import by_plain_variables, names, spelt
from symbolic.notes.readings.calculus import released, with_any_constant, with_gradients
from symbolic.notes.readings.choices import Sides
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Call,
    ShapeError,
    Symbol,
    Term,
    apply,
    bottom_up,
    free_symbols,
    fresh,
    has,
    mul,
    occurs,
    op_of,
    operands,
    replaced,
    size,
    stem,
    substitute,
    walk,
)
from symbolic.terms.laws import law_of
from symbolic.terms.operations import CHANCE, MATRIX_OPERATIONS
from symbolic.terms.spelling import is_capital
from symbolic.terms.units import in_common_units

_COUNTS = frozenset("nNmMkKr")
_LONGEST_NAME = 20  # nodes
View = Callable[[Sides], Sides]


def nodewise(rule: Callable[[Term], Term]) -> View:
    return lambda sides: (bottom_up(sides[0], rule), bottom_up(sides[1], rule))


def substituting(values: Mapping[Term, Term]) -> View:
    return lambda sides: (substitute(sides[0], values), substitute(sides[1], values))


def measured(unit: Term | None, sides: Sides) -> Sides:
    """The sides as bare numbers in the same units. `unit` was taken off the right side."""
    left, right = sides
    return in_common_units(left, right * unit if unit else right)


def conventional(sides: Sides) -> Sides:
    """A bar is the mean, and what is differentiated by x depends on x."""
    sides = under_any_law(with_gradients(with_any_constant(sides)))
    if has(("derivative",), *sides):
        sides = released(sides)
        sides = _with_dependence((by_plain_variables(sides[0]), by_plain_variables(sides[1])))
    sides = _with_open_ranges(sides)
    if has(("matrix",), *sides):
        sides = _with_binomials(sides)
    if has(("entropy", "information"), *sides):
        sides = nodewise(_jointly)(sides)
    if has(("inner",), *sides):
        sides = _by_components(sides)
    means = dict(_means(sides))
    return substituting(means)(sides) if means else sides


def _with_binomials(sides: Sides) -> Sides:
    """Among powers and factorials, and with no other array, two counts in a column are a choice."""
    columns = [node for node in walk(*sides) if op_of(node) == "matrix"]
    are_pairs = all([len(row.args) for row in node.args] == [1, 1] for node in columns)
    tops = {letter(name) for node in columns for name in names(node.args[0])}
    is_alone = not has(MATRIX_OPERATIONS - {"matrix"}, *sides) and tops <= _COUNTS
    if not (are_pairs and is_alone and has(("pow", "factorial"), *sides)):
        return sides
    choices = {node: apply("binomial", *(row.args[0] for row in node.args)) for node in columns}
    return replaced(sides[0], choices), replaced(sides[1], choices)


def _jointly(node: Term) -> Term:
    """In H(XY) the capitals side by side are a pair, as information theorists write it."""

    def members(arg: Term) -> tuple[Term, ...]:
        factors = operands(arg, "mul")
        return factors if all(map(is_capital, factors)) else (arg,)

    if op_of(node) == "information":
        return node.map(lambda arg: apply("tuple", *members(arg)) if members(arg)[1:] else arg)
    if op_of(node) in ("entropy", "given"):
        return node.rebuilt([member for arg in node.args for member in members(arg)])
    return node


def _with_open_ranges(sides: Sides) -> Sides:
    """A range that is only named is everything; a missing one is the one that its letter has."""
    ranges: dict[tuple[str, Term], dict[tuple[Term, ...], None]] = {}
    for node in walk(*sides):
        if isinstance(node, Bind) and node.limits and node.op in ("sum", "product", "integral"):
            ranges.setdefault((node.op, node.variable), {})[node.limits] = None

    def rule(node: Term) -> Term:
        if isinstance(node, Bind) and len(found := ranges.get((node.op, node.variable), {})) == 1:
            (limits,) = found
            if len(limits) == 1 and op_of(limits[0]) in ("", "arrays", "index"):
                return node.rebuilt(node.args[:2])
            if not node.limits and node.op != "integral":
                return node.rebuilt((*node.args, *limits))
        return node

    return nodewise(rule)(sides) if ranges else sides


def _by_components(sides: Sides) -> Sides:
    r"""Beside a sum over the components v_{il}, the product of v_i and v_j is such a sum too."""
    sums = (n for n in walk(*sides) if isinstance(n, Bind) and n.op == "sum")
    over = {
        entry.args[0]: total
        for total in sums
        for entry in total.body.walk()
        if op_of(entry) == "index" and entry.args[2:] == (total.variable,)
    }

    def rule(node: Term) -> Term:
        match node:
            case Apply("inner", (Apply("index", (u, _)) as a, Apply("index", (v, _)) as b)):
                if u in over and v in over:
                    k = fresh(sides)
                    body = a.rebuilt((*a.args, k)) * b.rebuilt((*b.args, k))
                    return Bind("sum", k, body, over[u].limits)
        return node

    return nodewise(rule)(sides)


def _means(sides: Sides) -> Iterator[tuple[Term, Term]]:
    nodes = list(walk(*sides))
    for bar in dict.fromkeys(n for n in nodes if isinstance(n, Symbol) and n.name[:5] == r"\bar{"):
        family = Symbol(bar.name[5:-1])
        for node in nodes:
            if (
                isinstance(node, Bind)
                and node.op in ("sum", "product")
                and node.limits[:1] == (ONE,)
            ):
                entry = apply("index", family, node.variable)
                if occurs(entry, node.body):
                    yield bar, Bind("sum", node.variable, entry, node.limits) / node.limits[1]
                    break


def _with_dependence(sides: Sides) -> Sides:
    variables: dict[Term, dict[Term, None]] = {}
    derivatives = [n for n in walk(*sides) if op_of(n) == "derivative"]
    for body, variable, _ in (node.args for node in derivatives):
        if isinstance(variable, Symbol) and not occurs(variable, body):
            plain = set(body.walk()) - {stem(n) for n in body.walk() if n.args}
            for name in (name for name in free_symbols(body) if name in plain):
                variables.setdefault(name, {})[variable] = None
    for node in derivatives:
        variables.pop(node.args[1], None)

    def called(term: Term) -> Term:
        if term in variables:
            return Call(term, tuple(variables[term]))
        return term.map(lambda arg: arg if arg is stem(term) else called(arg))

    return (called(sides[0]), called(sides[1])) if variables else sides


def is_opaque(term: Term) -> bool:
    """Does its value depend on something that the formula does not show?"""
    match term:
        case Apply("pdf", (_, law)):
            return law_of(law) is None
        case Apply(op):
            return op in CHANCE or op == "law_of"
    return isinstance(term, Call)


def as_atoms(sides: Sides) -> Sides:
    """Each probability, moment and unknown function's value as a name of its own."""

    def atomic(term: Term, bound: tuple[Term, ...]) -> Term:
        if is_opaque(term):
            varying = tuple(name for name in dict.fromkeys(bound) if occurs(name, term))
            if isinstance(term, Call) and varying:
                return term
            if op_of(term) == "density" and varying == term.args:
                return Call(Symbol(f"p_{{{spelt(term.args[0])}}}"), varying)
            return Call(_named(term), varying) if varying else _named(term)
        if isinstance(term, Bind):
            bound = (*bound, term.variable)
        elif op_of(term) == "derivative":
            bound = (*bound, term.args[1])
        return term.map(lambda arg: atomic(arg, bound))

    return atomic(sides[0], ()), atomic(sides[1], ())


def _named(term: Term) -> Symbol:
    if size(term) <= _LONGEST_NAME:
        return Symbol(spelt(term))
    return Symbol(rf"\text{{long term {crc32(repr(term).encode()):x}}}")


def peeled(sides: Sides) -> Sides:
    """What stands inside, if both sides are like integrals, expectations or named laws."""
    left, right = sides
    if op_of(left) == op_of(right) == "law" and left.args[0] == right.args[0]:
        pairs = [pair for pair in zip(left.args, right.args, strict=False) if pair[0] != pair[1]]
        if len(left.args) == len(right.args) and len(pairs) > 1:
            return apply("tuple", *(a for a, _ in pairs)), apply("tuple", *(b for _, b in pairs))
        return pairs[0] if pairs else (ONE, ONE) if left == right else sides
    ours, theirs = _inside(left), _inside(right)
    if ours and theirs and ours[0] == theirs[0]:
        return peeled((ours[1], theirs[1]))
    return sides


def _inside(term: Term) -> tuple[Term, Term] | None:
    """A linear operator, with 1 for its operand; and the operand, with the factors outside."""
    match term:
        case Apply("neg", (inner,)):
            found = _inside(inner)
            return found and (found[0], -found[1])
        case Bind("integral", variable, body, limits):
            return Bind("integral", variable, ONE, limits), body
        case Apply("expectation", (body, *rest)):
            return apply("expectation", ONE, *rest), body
        case Apply("mul", (*factors, Bind("integral", variable) as last)):
            found = _inside(last)
            if found and not any(occurs(variable, factor) for factor in factors):
                return found[0], mul(*factors, *operands(found[1], "mul"))
    return None


def shadow(term: Term, sizes: Collection[Term]) -> Term:
    """`term` with every array one by one. What holds for all sizes holds for these."""

    def rule(node: Term) -> Term:
        match node:
            case Apply("transpose" | "trace" | "det" | "vec", (inner,)):
                return inner
            case Apply("norm", (inner, *_)):
                return apply("abs", inner)
            case Apply("inner" | "hadamard" | "kronecker", args):
                return mul(*args)
            case Apply("identity" | "ones"):
                return ONE
            case Apply("law", (Symbol("multivariate_normal"), *parameters)):
                return apply("law", Symbol("normal"), *parameters)
            case Apply("arrays", (numbers, *_)):
                return numbers
            case Apply(op) if op in MATRIX_OPERATIONS:
                raise ShapeError("a matrix is written out")
        return node

    return substitute(bottom_up(term, rule), dict.fromkeys(sizes, ONE))
