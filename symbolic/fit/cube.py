"""Sums over all states of n spins, without a table of their features.

A product of spins is a product over the first half times one over the second half. With the
states laid out as a matrix, half by half, energies and moments are therefore matrix products: a
Walsh-Hadamard transform cut down to the low orders. Products are bit masks, and since s² = 1, the
product of two of them is their exclusive or.
"""

import numpy as np

from symbolic.fit.inputs import Array, Indices


class _Half:
    """The products of at most four of some spins, lowest orders first, at each of their states."""

    def __init__(self, spins: int) -> None:
        states = np.arange(2**spins)
        orders = np.bitwise_count(states)
        masks = np.argsort(orders, kind="stable")
        self.position = np.argsort(masks)
        self.up_to = [np.count_nonzero(orders <= order) for order in range(5)]
        self.products = _products(masks[: self.up_to[4]], states)

    def __getitem__(self, order: int) -> Array:
        return self.products[: self.up_to[order]]


class Cube:
    """The features s_i, then s_i s_j for i < j, on states in the order of product([1, -1], …).

    >>> Cube(2).features(np.arange(4))
    array([[ 1.,  1.,  1.],
           [ 1., -1., -1.],
           [-1.,  1., -1.],
           [-1., -1.,  1.]])
    """

    def __init__(self, spins: int) -> None:
        self.pairs = np.triu_indices(spins, 1)
        singles = 1 << np.arange(spins)[::-1]
        self._masks = np.concatenate([singles, singles[self.pairs[0]] | singles[self.pairs[1]]])
        self._shift = spins // 2
        self._second = _Half(self._shift)
        self._first = _Half(spins - self._shift) if spins % 2 else self._second
        self._places = self._locate(self._masks)
        self._product_places = self._locate(self._masks[:, None] ^ self._masks)

    def features(self, states: Indices) -> Array:
        """A row of features for each of the given states."""
        return _products(states, self._masks)

    def dot(self, theta: Array) -> Array:
        """θ·T at every state."""
        first, second = self._first, self._second
        table = np.zeros((first.up_to[2], second.up_to[2]))
        table[self._places] = theta
        # A pair within the second half has no factor in the first, which keeps the rank low.
        linear = second.up_to[1]
        left = np.vstack([table[:, :linear].T @ first[2], first[0]])
        right = np.vstack([second[1], table[0, linear:] @ second[2][linear:]])
        return np.ravel(left.T @ right)

    def means(self, p: Array) -> Array:
        """The mean of each feature."""
        return self._moments(p, 2)[self._places]

    def second_moments(self, p: Array) -> Array:
        """The mean of each product of two features."""
        return self._moments(p, 4)[self._product_places]

    def _locate(self, masks: Indices) -> tuple[Indices, Indices]:
        high, low = np.divmod(masks, 1 << self._shift)
        return self._first.position[high], self._second.position[low]

    def _moments(self, p: Array, order: int) -> Array:
        """The means of products of up to `order` spins: one half or the other has few of them."""
        first, second, half = self._first, self._second, order // 2
        grid = p.reshape(-1, 1 << self._shift)
        table = np.empty((first.up_to[order], second.up_to[order]))
        for low in range(half + 1):
            few = slice(second.up_to[low - 1] if low else 0, second.up_to[low])
            table[: first.up_to[order - low], few] = first[order - low] @ (
                grid @ second.products[few].T
            )
        table[: first.up_to[half - 1]] = first[half - 1] @ grid @ second[order].T
        return table


def _products(left: Indices, right: Indices) -> Array:
    return np.asarray(1.0 - 2.0 * (np.bitwise_count(left[:, None] & right) & 1))
