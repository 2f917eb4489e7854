"""Pairs and scores, from the user's nodes to their places."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._graph import Graph, alike
from ._sources import Entries, entries
from ._values import existing, floats, is_frame, is_path, is_sparse


@dataclass
class Question:
    """Two graphs, what is known about them, and the notes on reading that."""

    a: Graph
    b: Graph
    problem: _native.Problem
    notes: list[str]


def question(
    a: Any,
    b: Any,
    directed: bool | None = None,
    known: Any = None,
    prior: Any = None,
    forbid: Any = None,
    nodes_a: Any = None,
    nodes_b: Any = None,
) -> Question:
    a, b = alike([a, b], directed, [nodes_a, nodes_b])
    scores, notes = (None, []) if prior is None else prior_of(prior, a, b)
    fixed = [] if known is None else matching_of(known, a, b)
    forbidden = [] if forbid is None else pairs_of(forbid, a, b, one_to_one=False)
    return Question(
        a, b, _native.Problem(a._compiled, b._compiled, fixed, forbidden, scores), notes
    )


def rows_of(table: Any, width: int) -> list[tuple[Any, ...]]:
    """A dictionary's items, the first columns of a data frame, or the tuples in a list."""
    rows: Iterable[Any] = table
    if is_frame(table):
        rows = table.iloc[:, :width].dropna(subset=table.columns[:2]).itertuples(index=False)
    elif hasattr(table, "items"):
        rows = table.items() if width == 2 else ((*pair, score) for pair, score in table.items())
    tuples = [() if isinstance(row, str) else tuple(row) for row in rows]
    if any(len(row) != width for row in tuples):
        raise ValueError(f"give {'pairs `(a, b)`' if width == 2 else 'triples `(a, b, score)`'}")
    return tuples


def pairs_of(pairs: Any, a: Graph, b: Graph, one_to_one: bool) -> list[tuple[int, int]]:
    if is_path(pairs):
        return _native.read_pairs(existing(pairs), a._compiled, b._compiled, one_to_one)
    return [(a._place(x, "first"), b._place(y, "second")) for x, y in rows_of(pairs, 2)]


def matching_of(pairs: Any, a: Graph, b: Graph) -> list[tuple[int, int]]:
    """Pairs in which no node has two partners."""
    places = list(dict.fromkeys(pairs_of(pairs, a, b, one_to_one=True)))
    for side, graph in enumerate((a, b)):
        counts = np.bincount([pair[side] for pair in places], minlength=1)
        if counts.max() > 1:
            raise ValueError(f"{graph.nodes[int(counts.argmax())]!r} has two partners")
    return places


def prior_of(prior: Any, a: Graph, b: Graph) -> tuple[Entries, list[str]]:
    notes: list[str] = []
    if isinstance(prior, np.ndarray) or is_sparse(prior):
        shape = a.node_count, b.node_count
        if prior.shape != shape:
            raise ValueError(f"a prior's matrix must have the shape {shape}, not {prior.shape}")
        if is_sparse(prior) or (prior >= 0).all():
            return entries(prior, "the prior"), notes
        # Among negative scores, zero is no longer the lowest.
        rows, columns = np.indices(shape, dtype=np.uint32).reshape(2, -1)
        return (rows, columns, floats(prior, "the prior").ravel()), notes
    if is_path(prior):
        scores, notes = _native.read_prior(existing(prior), a._compiled, b._compiled)
    else:
        scores = [(a._place(x, "first"), b._place(y, "second"), s) for x, y, s in rows_of(prior, 3)]
    rows, columns = (np.array([row[side] for row in scores], dtype=np.uint32) for side in (0, 1))
    return (rows, columns, floats([row[2] for row in scores], "the prior")), notes


def labels_of(labels: Any, graph: Graph, which: str) -> list[Any]:
    """A label for each node, which is empty where it has none."""
    if is_path(labels):
        return _native.read_labels(existing(labels), graph._compiled)
    if not isinstance(labels, Mapping):
        if len(labels) != graph.node_count:
            raise ValueError(f"{len(labels)} labels for the {graph.node_count} nodes of a graph")
        return list(labels)
    by_place = {graph._place(node, which): label for node, label in labels.items()}
    return [by_place.get(place, "") for place in range(graph.node_count)]
