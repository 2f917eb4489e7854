"""Pairs of graphs or point sets whose answer is known. Every pair is shuffled."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial import Delaunay

Array = NDArray[Any]
Random = np.random.Generator
NONE = -1


@dataclass
class Pair:
    """`truth` has the partner of each node of A. A node without one is a stray if the pair
    `is_complete`, and else unlabelled."""

    a: Any
    b: Any
    truth: Array
    directed: bool = False
    is_complete: bool = True
    known: list[tuple[int, int]] = field(default_factory=list)

    @property
    def has_points(self) -> bool:
        return isinstance(self.a, np.ndarray)


def graph(ends: Array, nodes: int, weights: Array | None = None, directed: bool = False) -> Any:
    values = np.ones(len(ends)) if weights is None else weights
    matrix = sparse.csr_array((values, tuple(ends.T)), shape=(nodes, nodes))
    matrix = matrix if directed else matrix.maximum(matrix.T)
    return matrix.sign() if weights is None else matrix


def edges_of(matrix: Any) -> Array:
    return np.column_stack(sparse.triu(matrix, 1).nonzero())


def part(side: Any, nodes: Array) -> Any:
    # Indexing leaves each row in its old order, which would give the answer away.
    return side[nodes] if isinstance(side, np.ndarray) else side[nodes][:, nodes].sorted_indices()


def shuffled(
    a: Any, b: Any, truth: Array, random: Random, shares: Any = (1, 1), **more: Any
) -> Pair:
    """Both sides in a random order, each cut down to its share of the nodes."""
    ours, theirs = (
        random.permutation(side.shape[0])[: round(share * side.shape[0])]
        for side, share in zip((a, b), shares, strict=True)
    )
    place = np.full(b.shape[0] + 1, NONE)
    place[theirs] = np.arange(len(theirs))
    return Pair(part(a, ours), part(b, theirs), place[truth[ours]], **more)


def thinned(whole: Any, loss: float, random: Random, shares: Any = (1, 1)) -> Pair:
    """Two copies, each of which loses each edge with probability `loss`."""
    ends, nodes = edges_of(whole), whole.shape[0]
    a, b = (graph(ends[random.random(len(ends)) >= loss], nodes) for _ in range(2))
    return shuffled(a, b, np.arange(nodes), random, shares)


def random_graph(nodes: int, degree: float, random: Random, has_hubs: bool = False) -> Any:
    """Erdős–Rényi, or Chung–Lu with a degree exponent of 2.5."""
    appeal = (np.arange(nodes) + 10.0) ** (-2 / 3 if has_hubs else 0)
    ends = random.choice(nodes, (round(nodes * degree / 2), 2), p=appeal / appeal.sum())
    return graph(ends[ends[:, 0] != ends[:, 1]], nodes)


def triangulated(points: Array) -> Any:
    corners = Delaunay(points).simplices
    return graph(np.vstack([corners[:, [k - 1, k]] for k in range(3)]), len(points))


def posed(points: Array, random: Random) -> Array:
    moved = (points @ [1, 1j]) * np.exp(random.normal(0, 0.4) + 2j * np.pi * random.random()) + 3
    return np.column_stack([moved.real, moved.imag])


def scattered(count: int, jitter: float, strays: tuple[float, float], random: Random) -> Pair:
    """Points in the unit square, and a jittered copy in another pose. Each gains strays."""
    shared = random.random((count, 2))
    a, b = (
        np.vstack([points, random.random((round(share * count), 2))])
        for points, share in zip((shared, random.normal(shared, jitter)), strays, strict=True)
    )
    truth = np.where(np.arange(len(a)) < count, np.arange(len(a)), NONE)
    return shuffled(a, posed(b, random), truth, random)


def as_meshes(pair: Pair) -> Pair:
    return Pair(triangulated(pair.a), triangulated(pair.b), pair.truth)
