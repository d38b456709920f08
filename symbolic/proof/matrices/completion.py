"""Equations between matrices as rewriting rules, and the further rules that they imply.

Where the left sides of two rules overlap, one word can be rewritten in two ways, and the
difference is a new equation. This is Buchberger's method. It need not end, so it runs in rounds.
"""

from collections.abc import Iterator

from symbolic.proof.matrices.words import UNIT, Polynomial, Ring, Word, order
from symbolic.terms import Term, as_term

_MOST_RULES = 80
_LONGEST_WORD = 9


class Completion:
    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.doubtful: list[Term] = []  # coefficients that may be zero, and so gave no rule
        self.tried: set[tuple[Word, Word, int]] = set()

    def assume(self, zero: Polynomial) -> None:
        """Take a polynomial, and so its transpose, to be zero."""
        flipped = {self.ring.flipped(word): c for word, c in zero.items()}
        self.add(zero)
        self.add(flipped)

    def add(self, zero: Polynomial) -> None:
        ring = self.ring
        zero = ring.reduced(zero)
        lead = max(zero, key=order, default=())
        if not lead or len(lead) > _LONGEST_WORD:
            return
        if not ring.is_nonzero(zero[lead]):
            self.doubtful.append(as_term(zero[lead]))
            return
        rest = ring.total([(-1 / zero[lead], {w: c for w, c in zero.items() if w != lead})])
        displaced = {word: rule for word, rule in ring.rules.items() if _contains(word, lead)}
        ring.set_rules({w: r for w, r in ring.rules.items() if w not in displaced} | {lead: rest})
        for word, rule in displaced.items():
            self.add({**rule, word: -UNIT})

    def advance(self) -> bool:
        """Resolve the overlaps of the present rules. Did that give a new one?"""
        ring, before = self.ring, self.ring.rules
        for first, second, shared in sorted(self.overlaps(), key=lambda o: len(o[0] + o[1]) - o[2]):
            if first in ring.rules and second in ring.rules and len(ring.rules) < _MOST_RULES:
                self.tried.add((first, second, shared))
                one = {word + second[shared:]: c for word, c in ring.rules[first].items()}
                other = {first[:-shared] + word: c for word, c in ring.rules[second].items()}
                self.add(ring.minus(one, other))
        return ring.rules is not before

    def overlaps(self) -> Iterator[tuple[Word, Word, int]]:
        for first in self.ring.rules:
            for second in self.ring.rules:
                for shared in range(1, min(len(first), len(second))):
                    overlap = first, second, shared
                    if first[-shared:] == second[:shared] and overlap not in self.tried:
                        yield overlap


def _contains(word: Word, part: Word) -> bool:
    return any(word[n : n + len(part)] == part for n in range(len(word)))
