"""Which parts of a step were replaced by others, for reasons that we need not know.

If each is taken to equal what replaced it, the frame round them can be checked: the signs, numbers
and powers that were only to be carried over.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from symbolic.terms import ONE, ZERO, Bind, Term, is_name, op_of, rational, summands

Pair = tuple[Term, Term]  # a part, and what it is taken to equal
_ALIKE = 0.5  # the share of leaves that two parts have in common, if they are to be gone into


def replacements(left: Term, right: Term, size: Callable[[Term], object]) -> dict[Term, Term]:
    r"""`size` is the same for two parts that are equal but for their signs.

    >>> from symbolic.notation import latex, parse
    >>> found = replacements(parse("a + 2 b e^x"), parse("a - 2 b y"), lambda part: part)
    >>> [(latex(part), latex(value)) for part, value in found.items()]
    [('y', 'e^x')]
    """
    return dict(_Alignment(size).of(left, right))


class _Alignment:
    def __init__(self, size: Callable[[Term], object]) -> None:
        self.size = size

    def of(self, left: Term, right: Term) -> Iterator[Pair]:
        kinds = op_of(left), op_of(right)
        if self.size(left) == self.size(right) or None not in (rational(left), rational(right)):
            return
        if "neg" in kinds:
            yield from self.of(*(x.args[0] if op_of(x) == "neg" else x for x in (left, right)))
        elif kinds == ("add", "add") or ("add" in kinds and _likeness(left, right) >= _ALIKE):
            ours, theirs = ([part for _, part in summands(x)] for x in (left, right))
            yield from self._among(ours, theirs, ZERO)
        elif "mul" in kinds or "div" in kinds:
            for ours, theirs in zip(_factors(left), _factors(right), strict=True):
                yield from self._among(ours, theirs, ONE)
        elif _is_same_form(left, right) and _likeness(left, right) >= _ALIKE:
            for operands in zip(left.args, right.args, strict=True):
                yield from self.of(*operands)
        elif kinds.count("pow") == 1 and _likeness(left, right) >= _ALIKE:
            yield from self.of(*(x.args[0] if op_of(x) == "pow" else x for x in (left, right)))
        else:
            yield (right, left) if rational(right) is None else (left, right)

    def _among(self, ours: Sequence[Term], theirs: Sequence[Term], unit: Term) -> Iterator[Pair]:
        """Like parts are paired, and else parts in turn. Those left over are taken to cancel."""
        ours, theirs = self._without(ours, theirs), self._without(theirs, ours)
        while ours and theirs:
            pairs = [(a, b) for a in ours for b in theirs]
            left, right = max(pairs, key=lambda pair: _likeness(*pair))
            if _likeness(left, right) < _ALIKE:
                if len(ours) != len(theirs):
                    break
                left, right = pairs[0]
            yield from self.of(left, right)
            ours.remove(left)
            theirs.remove(right)
        yield from ((part, unit) for part in (*ours, *theirs) if rational(part) is None)

    def _without(self, parts: Sequence[Term], others: Sequence[Term]) -> list[Term]:
        shared = Counter(map(self.size, others))
        kept = []
        for part in parts:
            shared[self.size(part)] -= 1
            kept += [part] if shared[self.size(part)] < 0 else []
        return kept


def _factors(term: Term) -> tuple[list[Term], list[Term]]:
    """Those above the line and those below, but for numbers."""
    if op_of(term) not in ("mul", "div", "neg"):
        return [term] if rational(term) is None else [], []
    above: list[Term] = []
    below: list[Term] = []
    for place, (top, bottom) in enumerate(map(_factors, term.args)):
        is_divisor = op_of(term) == "div" and place
        above += bottom if is_divisor else top
        below += top if is_divisor else bottom
    return above, below


def _is_same_form(left: Term, right: Term) -> bool:
    is_alike = type(left) is type(right) and op_of(left) == op_of(right) and not is_name(left)
    is_alike = is_alike and len(left.args) == len(right.args)
    return is_alike and (not isinstance(left, Bind) or left.variable == right.args[0])


def _likeness(left: Term, right: Term) -> float:
    ours, theirs = (Counter(n for n in part.walk() if not n.args) for part in (left, right))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())
