r"""What a formula says of its own letters without anyone assuming it.

The limits of a sum, an index and a dimension are whole numbers; a free index lies in the range of
its family; and an open range such as `\sum_i` is the one that its family has elsewhere.
"""

from collections.abc import Iterator, Sequence

from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    Number,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    bottom_up,
    free_symbols,
    has,
    is_member,
    is_op,
    occurs,
    operands,
    rational,
    stem,
    walk,
)
from symbolic.terms.operations import LIMITS, ORDERS

_DISCRETE = ("sum", "product")
_TELLING = frozenset({"in", "index", "identity", "ones", "derivative", "polygamma"})
_SIZES = "nNmMKTd"  # the letters that an open range is taken to end at, the likeliest first
OPEN_SIZE = Symbol(r"\text{the number of terms}")

Slot = tuple[Term, int]  # a family, and a place among its indices


def slots(letter: Term, term: Term) -> Iterator[tuple[Slot, Term]]:
    """The places in `term` where `letter` is, or is part of, an index; and the index there."""
    for node in term.walk() if "index" in term.operations else ():
        if is_op(node, "index"):
            for place, index in enumerate(node.args[1:]):
                if occurs(letter, index):
                    yield (node.args[0], place), index


def summands(term: Term) -> Iterator[Symbol]:
    """The symbols that are whole if `term` is: the n and k of 2n - k, not the x of ⌊x⌋."""
    if isinstance(term, Symbol):
        yield term
    elif is_op(term, "add", "neg", "mul", "div"):
        for arg in term.args:
            yield from summands(arg)


def tabulated(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    r"""The terms with f(x) as the entry f_x, for each f that is summed over an open range."""
    if not has(("call",), *terms):
        return terms
    calls = [node for node in walk(*terms) if isinstance(node, Call)]
    sums = [n for n in walk(*terms) if isinstance(n, Bind) and n.op in _DISCRETE and not n.limits]
    tables = {stem(c) for s in sums for c in calls if s.variable in c.args and occurs(c, s.body)}

    def entries(term: Term) -> Term:
        if isinstance(term, Call) and stem(term) in tables:
            given = (x for arg in term.arguments for x in operands(arg, "given"))
            return apply("index", *(term.head.args or (term.head,)), *given)
        if is_op(term, "in") and term.args[0] in tables:
            # The size of a function's values is the size of each entry.
            return apply("in", apply("index", term.args[0], Symbol("i")), term.args[1])
        return term

    return tuple(bottom_up(term, entries) for term in terms)


def _tells(node: Term) -> bool:
    """Can it say anything of a range or a size?"""
    if not isinstance(node, Apply):
        return True
    return node.op in _TELLING or (node.op == "pow" and "neg" in node.args[0].operations)


class Ranges:
    """The ranges and sizes in some terms and the facts that are assumed of them."""

    def __init__(self, terms: Sequence[Term], facts: Sequence[Term]) -> None:
        self.facts = facts
        self.used = free_symbols(*terms)
        self.free = self.used | free_symbols(*facts)
        self.nodes = [n for n in walk(*terms, *facts) if n.args and _tells(n)]
        self.sizes: dict[Symbol, int] = {}  # with the least value that an author has in mind
        self.spans: dict[Slot, tuple[Term, ...]] = {}
        self.whole: dict[Symbol, None] = {}  # as the n of (-1)^n is
        self.nonempty: list[Term] = []
        self.indices: dict[Symbol, tuple[Term, ...]] = {}
        self.open: dict[Term, tuple[Term, ...]] = {}  # by the letter that runs over it
        for node in self.nodes:
            self._note_sizes(node)
        for node in self.nodes:
            if isinstance(node, Bind) and not node.limits and node.op != "integral":
                self._close(node)
        for node in self.nodes:
            self._note_indices(node)

    def conditions(self) -> list[Term]:
        """What goes without saying. It gives way to whatever is assumed of the same letter."""
        indices = {index: span for index, span in self.indices.items() if index in self.used}
        letters = (*self.sizes, *indices, *self.whole)
        found = [apply("in", letter, apply("integers")) for letter in letters]
        for size, least in self.sizes.items():
            if least or not self._is_assumed(size, {"in", "=", *ORDERS}):
                found.append(apply(">=", size, least))
        for index, (low, *high) in indices.items():
            if not self._is_assumed(index, {"=", *ORDERS}):
                found += [apply("<=", low, index), *(apply("<=", index, end) for end in high)]
            elif high and not any(occurs(index, f) and occurs(high[0], f) for f in self.facts):
                found.append(apply("<=", index, high[0]))
        return found + self.nonempty

    def span(self, binder: Bind) -> tuple[Term, ...] | None:
        """The limits of an open range, if its family or its letter has any."""
        places = (slot for slot, _ in slots(binder.variable, binder.body) if slot in self.spans)
        return next((self.spans[slot] for slot in places), self.open.get(binder.variable))

    def _is_assumed(self, letter: Term, kinds: set[str]) -> bool:
        return any(is_op(f, *kinds) and letter in f.args for f in self.facts)

    def _add_sizes(self, ends: Sequence[Term], least: int) -> None:
        for size in (size for end in ends for size in summands(end) if size in self.free):
            self.sizes[size] = max(least, self.sizes.get(size, 0))

    def _is_free(self, ends: Sequence[Term]) -> bool:
        return all(name in self.free for name in free_symbols(*ends))

    def _note_sizes(self, node: Term) -> None:
        match node:
            case Bind(op, letter, body, ends) if op in (*_DISCRETE, *LIMITS, "list"):
                endless = op in LIMITS or INFINITY in ends
                if endless and next(slots(letter, body), None):
                    raise UnsupportedError("infinitely many terms of an unknown sequence are used")
                if len(ends) == 2:
                    self._note_range(node, endless)
            case Apply("in", (name, Apply("arrays", (_, *ends)))):
                self._add_sizes(ends, 1)
                self.spans |= {(name, place): (ONE, end) for place, end in enumerate(ends)}
            case Apply("identity" | "ones", ends):
                self._add_sizes(ends, 1)
            case Apply("derivative", (_, _, order)) | Apply("polygamma", (order, _)):
                self._add_sizes([order], 0)
            case Apply("pow", (Apply("neg", (Number(),)), exponent)):
                self.whole |= dict.fromkeys(x for x in summands(exponent) if x in self.free)

    def _note_range(self, binder: Bind, endless: bool) -> None:
        low, high = binder.limits
        self._add_sizes(binder.limits, 0)
        if not self._is_free(binder.limits):
            return
        if not endless and low != -INFINITY and (rational(low) is None or rational(high) is None):
            self.nonempty.append(apply(">=", high, low - 1))
        for slot, index in slots(binder.variable, binder.body):
            if index == binder.variable:
                self.spans.setdefault(slot, binder.limits)

    def _close(self, binder: Bind) -> None:
        letter = binder.variable
        places = [slot for slot, _ in slots(letter, binder.body)]
        span = self.span(binder) or self._stated_span(letter)
        if not (span or places):
            return
        span = span or self._likely_span(letter)
        self.open.setdefault(letter, span)
        self._add_sizes(span, 1)
        for slot in places:
            self.spans.setdefault(slot, span)

    def _stated_span(self, letter: Term) -> tuple[Term, ...] | None:
        for node in self.nodes:
            match node:
                case Bind(op, variable, _, (_, _)) if op in _DISCRETE and variable == letter:
                    if self._is_free(node.limits):
                        return node.limits
                case Apply("in", (variable, Apply("range", ends))) if variable == letter:
                    return ends
        return None

    def _likely_span(self, letter: Term) -> tuple[Term, ...]:
        capital = letter.name.upper() if isinstance(letter, Symbol) else ""
        stems = {node.args[0] for node in self.nodes if is_member(node)}
        sizes = (Symbol(name) for name in (capital, *_SIZES) if name != "I")
        plain = (size for size in sizes if size in self.free and size not in stems)
        size = next((size for size in plain if not self._is_index(size)), OPEN_SIZE)
        self.free[size] = None
        return ONE, size

    def _is_index(self, letter: Term) -> bool:
        return letter not in self.sizes and any(next(slots(letter, n), None) for n in self.nodes)

    def _note_indices(self, node: Term) -> None:
        match node:
            case Apply("index", (family, *indices)):
                for place, index in enumerate(indices):
                    span = self.spans.get((family, place)) if isinstance(index, Symbol) else None
                    for letter in summands(index):
                        self._add_index(letter, span)
            case Bind(op, letter, body, ends) if op in _DISCRETE:
                # The k of a Kronecker delta or of "i ≠ k" is one of the sum's own values.
                span = ends or self.span(node) or ()
                for test in body.walk():
                    if is_op(test, "=", "!=") and letter in test.args:
                        for other in test.args:
                            if other != letter and len(span) == 2 and self._is_free(span):
                                self._add_index(other, span)

    def _add_index(self, letter: Term, span: tuple[Term, ...] | None) -> None:
        if isinstance(letter, Symbol) and letter in self.free and letter not in self.sizes:
            if span and INFINITY not in span and len(self.indices.get(letter, ())) < 2:
                self.indices[letter] = span
            self.indices.setdefault(letter, (ONE,))
