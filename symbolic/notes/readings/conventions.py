"""What a reader takes for granted: scales are positive, counts whole, probabilities below one."""

from collections.abc import Iterator
from fractions import Fraction

from symbolic.notation.implied import whole_numbers
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.topics import Topic
from symbolic.notes.readings.choices import Sides
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Call,
    E,
    Number,
    Symbol,
    Term,
    apply,
    free_symbols,
    is_name,
    op_of,
    operands,
    rational,
    stem,
    substitute,
    walk,
)
from symbolic.terms.laws import law_of
from symbolic.terms.operations import CHANCE, LIMITS, ORDERS
from symbolic.terms.spelling import is_bold, is_capital, letter_of

_COUNTS = frozenset("nNmM")
_MASSES = frozenset({"p", "q", "P", "Q", "pi", "w", "omega", "rho", "f", "phi"})
_OF_VARIABLES = ("expectation", "variance", "covariance", "entropy", "information")
_WITH_A_DOMAIN = (
    "sqrt",
    "root",
    "abs",
    "integral",
    "limit",
    "pdf",
    "gamma",
    "factorial",
    "binomial",
    "log",
    "log_base",
)
CALCULUS = LIMITS | CHANCE | {"integral", "derivative", "infinity"}
SHOWING_SIZE = ("det", "abs", "trace", "pdf", "identity", "ones")
SIZE_LETTERS = frozenset("nNdDkKmp")
BASES = {Topic.BASE_2: Number(2), Topic.BASE_10: Number(10)}
UNIT_INTERVAL = apply("open", 0, 1)


def numbers(sides: Sides) -> list[Term]:
    """The names that stand for numbers, with one entry for each family."""
    free = names(*sides)
    found: dict[Term, Term] = {}
    skipped: set[Term] = set()
    for node in walk(*sides):
        if isinstance(node, Call):
            skipped.add(stem(node))
        elif op_of(node) == "index" and is_name(node):
            skipped.update(free_symbols(*node.args[1:]))
            generic = map(Symbol, "ijkl"[: len(node.args) - 1])
            found.setdefault(stem(node), apply("index", node.args[0], *generic))
    return [found.get(name, name) for name in free if name not in skipped]


def counts(sides: Sides) -> set[Term]:
    """The names that have to be whole numbers, or nearly always are."""
    found: set[Term] = {name for name in names(*sides) if letter(name) in _COUNTS}
    for node in walk(*sides):
        match node:
            case Bind("sum", variable, _, ()):
                found.add(variable)  # x_i is one of the values that x runs over
            case Bind("sum" | "product", _, _, whole) | Apply("factorial" | "binomial", whole):
                found.update(free_symbols(*whole))
            case Apply("mod"):
                found.update(stem(fact.args[0]) for fact in whole_numbers(node))
            case Apply("pow", (Apply("neg"), power)):
                found.update(free_symbols(power))
    return found


def size_letters(sides: Sides) -> list[Symbol]:
    return [name for name in free_symbols(*sides) if letter(name) in SIZE_LETTERS][:3]


def signed(sides: Sides) -> set[Term]:
    """A random variable whose size is taken has both signs, as has a name with cases by sign."""
    chances = (node for node in walk(*sides) if op_of(node) in CHANCE)
    sizes = (node.args[0] for node in walk(*chances) if op_of(node) == "abs")
    cases = (node for node in walk(*sides) if op_of(node) == "cases")
    tests = (test for node in cases for test in node.args[1::2] if op_of(test) in ORDERS)
    by_sign = (side for test in tests if ZERO in test.args for side in test.args if is_name(side))
    return {*filter(is_capital, names(*sizes)), *map(stem, by_sign)}


def usual_range(name: Term, whole: set[Term], sides: Sides) -> Term:
    if stem(name) in whole:
        return apply("in", name, apply("naturals"))
    complement = (ONE, -name)
    if any(op_of(n) == "add" and n.args == complement for n in walk(*sides)):
        return apply("in", name, UNIT_INTERVAL)
    return apply(">", name, 0)


def sensitive(sides: Sides) -> set[Term]:
    """The names whose sign or size could matter: under a root, a logarithm or an integral, say."""
    found: set[Term] = set()
    for node in walk(*sides):
        is_root = (
            op_of(node) == "pow" and (rational(node.args[1]) or Fraction(1, 2)).denominator > 1
        )
        if op_of(node) in _WITH_A_DOMAIN or (is_root and node.args[0] != E):
            found.update(names(node))
    return found


def gaps(sides: Sides) -> list[Term]:
    """The differences whose sign could decide a root, a size or a convergence, as t - k does."""
    free = sensitive(sides) & names(*sides).keys()
    sums = (node for node in walk(*sides) if op_of(node) == "add")
    differences = (node for node in sums if any(op_of(arg) == "neg" for arg in node.args))
    return list(dict.fromkeys(d for d in differences if names(d) and names(d).keys() <= free))


def law_conditions(sides: Sides) -> Iterator[Term]:
    """A named density is taken on its support, with parameters that are allowed."""
    free = names(*sides)
    for node in (node for node in walk(*sides) if op_of(node) == "pdf"):
        if known := law_of(node.args[1]):
            law, parameters = known
            on_support = apply("in", node.args[0], law.support(*parameters))
            for condition in (*operands(law.valid(*parameters), "and"), on_support):
                about_a_name = is_name(condition.args[0]) or is_name(condition.args[1])
                is_free = names(condition).keys() <= free.keys()
                if about_a_name and is_free and op_of(condition.args[1]) != "reals":
                    yield condition


def total_masses(sides: Sides) -> list[Term]:
    """That the weights of each sum or integral add up to one."""
    found = []
    for node in walk(*sides):
        if isinstance(node, Bind) and node.op in ("sum", "integral"):
            weights = (part for part in node.body.walk() if _is_weight(part, node.variable))
            found += [
                apply("=", node.rebuilt((node.variable, w, *node.limits)), 1) for w in weights
            ]
    return [mass for mass in dict.fromkeys(found) if mass.args[0] not in sides]


def positive_weights(sides: Sides) -> list[Term]:
    """An unknown p(x) under a logarithm is a mass or a density."""
    logs = (node for node in walk(*sides) if op_of(node) == "log")
    calls = (node for node in walk(*logs) if isinstance(node, Call))
    weights = (call for call in calls if _is_weight(call, call.arguments[0]))
    return [
        apply(">", call, 0)
        for call in dict.fromkeys(weights)
        if isinstance(call.arguments[0], Symbol)
    ]


def _is_weight(term: Term, variable: Term) -> bool:
    return stem(term) is not term and letter(term) in _MASSES and term.args[1:] == (variable,)


def in_base(base: Term, node: Term) -> Term:
    r"""`node` with a bare \log taken to `base`."""
    is_bare = op_of(node) == "log" and "ln" not in node.look.spelling
    return apply("log_base", node.args[0], base) if is_bare else node


def as_bold_entries(sides: Sides) -> Sides:
    """The sides with each plain M_ij as an entry of a bold M whose entries they also show."""
    families = {stem(node) for node in walk(*sides) if op_of(node) == "index"}
    bold = {letter_of(name): name for name in families if is_bold(name)}
    plain: dict[Term, Term] = {
        name: bold[name.name] for name in families if isinstance(name, Symbol) and name.name in bold
    }
    return substitute(sides[0], plain), substitute(sides[1], plain)


def independent(node: Term) -> Term:
    """A probability or moment as it is when all variables are independent."""
    match node:
        case Apply("density" | "probability" as op, args):
            events = (e for a in args if op_of(a) != "given" for e in operands(a, "intersection"))
            factors = [apply(op, part) for event in events for part in operands(event, "and")]
            return apply("mul", *factors) if factors[1:] else factors[0] if factors else node
        case Apply("expectation" | "variance" | "entropy" as op, (*first, Apply("given"))):
            return apply(op, *first)
    return node


def variables(sides: Sides) -> list[Term]:
    """The names of which a probability or a moment is taken, but for plain constants."""
    chances = [node for node in walk(*sides) if op_of(node) in CHANCE]
    found = [n for n in walk(*chances) if is_name(n) and stem(n) in names(*chances)]
    indices = names(*(i for name in found for i in name.args[1:]))
    families = {stem(name) for name in found if name.args}
    found = [name for name in dict.fromkeys(found) if name not in indices and name not in families]
    return [name for name in found if is_capital(name)] or found


def independence(sides: Sides) -> list[Term]:
    """That the capitals under each moment are independent of one another."""
    moments = [n for n in walk(*sides) if op_of(n) in _OF_VARIABLES]
    variables = [name for name in names(*moments) if letter(name).isupper()]
    families = {stem(n) for n in walk(*moments) if op_of(n) == "index"}
    pairs: list[tuple[Term, ...]] = [(a, b) for k, a in enumerate(variables) for b in variables[:k]]
    pairs += [tuple(apply("index", a, Symbol(i)) for i in "ij") for a in variables if a in families]
    return [apply("independent", *pair) for pair in pairs]
