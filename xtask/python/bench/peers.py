"""What people run today, with its documented defaults. Each gives a partner for every node of A."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import igraph
import numpy as np
import ot
import pygmtools
from graspologic.match import graph_match
from scipy.optimize import linear_sum_assignment, quadratic_assignment

from .pairs import NONE, Array, Pair, edges_of, triangulated

# Given a pair, a peer builds its own input, which is not timed, and returns the call that is.
Peer = Callable[[Pair], Callable[[], Array]]


def partners(pair: Pair, rows: Array, columns: Array) -> Array:
    found = np.full(len(pair.truth), NONE)
    exists = (rows < len(found)) & (columns < pair.b.shape[0])
    found[rows[exists]] = columns[exists]
    return found


def dense(pair: Pair) -> list[Array]:
    return [
        (triangulated(side) if pair.has_points else side).toarray() for side in (pair.a, pair.b)
    ]


def faq(pair: Pair) -> Callable[[], Array]:
    size = max(pair.a.shape[0], pair.b.shape[0])
    a, b = (np.pad(matrix, (0, size - len(matrix))) for matrix in dense(pair))
    options = {"maximize": True, "partial_match": np.reshape(pair.known, (-1, 2))}
    return lambda: partners(
        pair, np.arange(size), quadratic_assignment(a, b, options=options).col_ind
    )


def graspologic(pair: Pair) -> Callable[[], Array]:
    known = np.array(pair.known) if pair.known else None
    return lambda: partners(pair, *graph_match(pair.a, pair.b, partial_match=known, rng=0)[:2])


def gromov(pair: Pair) -> Callable[[], Array]:
    plan = partial(ot.gromov.gromov_wasserstein, *dense(pair), symmetric=not pair.directed)
    return lambda: partners(pair, *linear_sum_assignment(plan(), maximize=True))


def affinity(pair: Pair) -> Array:
    """Edges between points are compared by their length, relative to the mean."""
    parts: list[Any] = []
    for matrix, side in zip(dense(pair), (pair.a, pair.b), strict=True):
        if pair.has_points:
            matrix = matrix * np.linalg.norm(side[:, None] - side, axis=2)
            matrix /= matrix[matrix > 0].mean()
        ends, values = pygmtools.utils.dense_to_sparse(matrix.astype(np.float32))
        parts += [None, values, ends]
    alike = partial(pygmtools.utils.gaussian_aff_fn, sigma=0.1 if pair.has_points else 1.0)
    sizes = {"n1": np.array([pair.a.shape[0]]), "n2": np.array([pair.b.shape[0]])}
    return np.asarray(pygmtools.utils.build_aff_mat(*parts, **sizes, edge_aff_fn=alike))


def rrwm(pair: Pair) -> Callable[[], Array]:
    """Its affinity matrix is part of the method, and is timed."""

    def solve() -> Array:
        soft = pygmtools.rrwm(affinity(pair), pair.a.shape[0], pair.b.shape[0])
        return partners(pair, *linear_sum_assignment(soft, maximize=True))

    return solve


def as_igraph(matrix: Any) -> Any:
    return igraph.Graph(matrix.shape[0], edges_of(matrix).tolist())


def bliss(pair: Pair) -> Callable[[], Array]:
    a, b = as_igraph(pair.a), as_igraph(pair.b)
    return lambda: np.array(a.isomorphic_bliss(b, return_mapping_12=True)[1])


def lad(pair: Pair) -> Callable[[], Array]:
    a, b = as_igraph(pair.a), as_igraph(pair.b)
    return lambda: np.array(b.subisomorphic_lad(a, induced=True, return_mapping=True)[1])


def matching(pair: Pair) -> dict[str, Peer]:
    """The peers that can hold the pair. RRWM takes n⁴ numbers, and the others n²."""
    nodes = max(pair.a.shape[0], pair.b.shape[0])
    peers: dict[str, Peer] = {"pygmtools RRWM": rrwm} if nodes <= 60 else {}
    if pair.has_points:
        return peers or ({"scipy FAQ": faq} if nodes <= 5000 else {})
    return peers | (
        {"scipy FAQ": faq, "graspologic": graspologic, "POT": gromov} if nodes <= 5000 else {}
    )
