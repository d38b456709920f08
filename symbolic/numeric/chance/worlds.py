"""Going through the outcomes of a finite space, while branching only on variables that are read.

A computation is run once for each outcome. When it first asks for a variable, that variable takes
its first state and the other states are queued, to be replayed from the start.
"""

from collections.abc import Hashable, Sequence

from flint import fmpq

from symbolic.numeric.reals import Real


class World:
    """One outcome, as far as it has been looked at."""

    def __init__(self, replayed: Sequence[int] = ()) -> None:
        self.replayed = replayed
        self.states: dict[Hashable, int] = {}
        self.trail: list[int] = []
        self.others: list[list[int]] = []
        self.weight: Real = fmpq(1)

    def choose(self, variable: Hashable, weights: Sequence[Real]) -> int:
        if len(self.trail) < len(self.replayed):
            state = self.replayed[len(self.trail)]
        else:
            impossible = [weight == 0 for weight in weights]  # != would drop a ball round zero too
            state, *rest = (k for k in range(len(weights)) if not impossible[k])
            self.others += [[*self.trail, other] for other in reversed(rest)]
        self.trail.append(state)
        self.weight *= weights[state]
        self.states[variable] = state
        return state
