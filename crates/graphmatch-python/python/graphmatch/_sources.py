"""Graphs from other libraries' objects."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._values import floats, is_frame, is_instance, is_sparse, real

# A column's name; True for the one that a file's reader would take; None or False for none.
Column = Hashable | bool | None
Entries = tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float64] | None]


@dataclass
class EdgeList:
    nodes: Sequence[Hashable]
    # The places of each edge's two ends among the nodes, one after the other.
    ends: Sequence[int] | NDArray[np.uint32]
    # The edges' own data, by column, with None for a missing value.
    columns: Mapping[Any, Sequence[Any]]
    # None where the source does not say.
    directed: bool | None = None
    attributes: Mapping[Any, Sequence[Any]] = field(default_factory=dict)

    def build(
        self, directed: bool, weight: Column, kind: Column
    ) -> tuple[_native.Graph, list[str]]:
        header = list(self.columns)
        *_, usual_weight, usual_kind = _native.column_roles([str(name) for name in header])
        if usual_weight is not None and str(header[usual_weight]).lower() != "weight":
            # A `value` or a `score` may be a word.
            cells = self.columns[header[usual_weight]]
            usual_weight = None if any(isinstance(cell, str) for cell in cells) else usual_weight
        weight, kind = chosen(weight, usual_weight, header), chosen(kind, usual_kind, header)
        ends = np.asarray(self.ends, dtype=np.uint32)
        weights = None if weight is None else self.weights(weight)
        kinds = [] if kind is None else [text(cell) for cell in self.columns[kind]]
        names = [str(node) for node in self.nodes]
        edges = ends[::2], ends[1::2], weights
        graph, notes = _native.from_edge_list(names, edges, kinds, directed)
        if weight is not None and str(weight).lower() != "weight":
            notes.append(f"the edges' `{weight}` was read as their weight")
        if ignored := [f"`{name}`" for name in header if name not in (weight, kind)]:
            notes.append(f"ignored data of edges: {', '.join(ignored)}")
        return graph, notes

    def weights(self, column: Hashable) -> NDArray[np.float64]:
        cells = [1 if cell is None else cell for cell in self.columns[column]]
        weights = floats(cells, f"the edges' {column!r}")
        if weights.ndim != 1:
            raise ValueError(f"each edge's {column!r} must be one number")
        for edge in np.flatnonzero(~np.isfinite(weights))[:1]:
            a, b = (self.nodes[end] for end in self.ends[2 * edge : 2 * edge + 2])
            raise ValueError(f"the weight of the edge from {a!r} to {b!r} is {weights[edge]}")
        return weights


def chosen(column: Column, usual: int | None, header: list[Hashable]) -> Hashable | None:
    if column is True:
        return None if usual is None else header[usual]
    # As in networkx, "weight" may be asked of a graph that has none.
    if column is None or column is False or (column == "weight" and column not in header):
        return None
    if column not in header:
        raise ValueError(f"the edges have no {column!r}; they have {header}")
    return column


def text(value: Any) -> str:
    """A value as a file would hold it. An object that no file could hold is missing."""
    if isinstance(value, (list, tuple, np.ndarray)):
        return " ".join(map(str, np.ravel(np.asarray(value, dtype=object))))
    is_plain = isinstance(value, (str, int, float, np.generic))
    # NaN differs from itself.
    return str(value) if is_plain and value == value else ""  # noqa: PLR0124


def by_column(records: Iterable[Mapping[Any, Any]]) -> dict[Any, list[Any]]:
    rows = list(records)
    names = dict.fromkeys(chain.from_iterable(filter(None, rows)))
    return {name: [row.get(name) for row in rows] for name in names}


def of_networkx(graph: Any) -> EdgeList:
    # Flat passes over the adjacency are several times faster than a tuple for each edge.
    rows = dict(graph.adjacency())
    places = {node: place for place, node in enumerate(rows)}
    targets = np.fromiter(map(places.__getitem__, chain.from_iterable(rows.values())), np.uint32)
    sources = np.repeat(np.arange(len(rows), dtype=np.uint32), list(map(len, rows.values())))
    is_edge = (sources <= targets) | graph.is_directed()
    ends = np.column_stack([sources, targets])[is_edge]
    data = chain.from_iterable(row.values() for row in rows.values())
    records = list(compress(data, is_edge.tolist()))
    if graph.is_multigraph():
        ends = np.repeat(ends, list(map(len, records)), axis=0)
        records = [record for parallel in records for record in parallel.values()]
    attributes = by_column(map(graph.nodes.__getitem__, rows))
    return EdgeList(list(rows), ends.ravel(), by_column(records), graph.is_directed(), attributes)


def of_igraph(graph: Any) -> EdgeList:
    attributes = {name: graph.vs[name] for name in graph.vs.attributes()}
    names = attributes.get("name", ())
    nodes = names if len(set(names)) == graph.vcount() else range(graph.vcount())
    ends = [end for edge in graph.get_edgelist() for end in edge]
    columns = {name: graph.es[name] for name in graph.es.attributes()}
    return EdgeList(nodes, ends, columns, graph.is_directed(), attributes)


def of_pairs(pairs: Iterable[Sequence[Hashable]], columns: Mapping[Any, Any]) -> EdgeList:
    places: dict[Hashable, int] = {}
    ends = [places.setdefault(end, len(places)) for pair in pairs for end in pair[:2]]
    if None in places:
        raise ValueError("an end of an edge is None")
    return EdgeList(list(places), ends, columns)


def of_frame(frame: Any) -> EdgeList:
    header = list(frame.columns)
    if len(header) < 2 or not frame.columns.is_unique:
        raise ValueError("a table of edges needs two or more columns, each with its own name")
    if {"x", "y"} <= {str(name).lower() for name in header}:
        raise ValueError("a table with `x` and `y` holds points: use graphmatch.points")
    source, target, *_ = _native.column_roles([str(name) for name in header])
    ends = header[:2] if source is None or target is None else [header[source], header[target]]
    if frame[ends].isna().to_numpy().any():
        raise ValueError("an end of an edge is missing")
    columns = {name: frame[name].tolist() for name in header if name not in ends}
    if header == [0, 1, 2]:
        columns = {"weight": columns[2]}
    return of_pairs(zip(*(frame[end].tolist() for end in ends)), columns)


def of_tuples(edges: Sequence[Any]) -> EdgeList:
    if not all(isinstance(edge, (tuple, list)) and len(edge) in (2, 3) for edge in edges):
        raise ValueError("an edge is `(from, to)` or `(from, to, weight)`")
    data: Iterable[Any] = (edge[2] if len(edge) == 3 else {} for edge in edges)
    return of_pairs(edges, by_column(x if isinstance(x, Mapping) else {"weight": x} for x in data))


def edge_list(source: Any) -> EdgeList | None:
    """`source` as a list of edges, or None if it is a matrix."""
    if isinstance(source, np.ndarray) or is_sparse(source):
        return None
    if is_instance(source, "networkx", "Graph"):
        return of_networkx(source)
    if is_instance(source, "igraph", "Graph"):
        return of_igraph(source)
    if is_frame(source):
        is_square = source.shape[0] == source.shape[1] and set(source.index) == set(source.columns)
        if is_square and list(source.columns) == list(range(len(source))):
            check_not_edges(source.to_numpy())
        return None if is_square else of_frame(source)
    if isinstance(source, (list, tuple)):
        is_square = all(isinstance(row, list) and len(row) == len(source) for row in source)
        if is_square:
            check_not_edges(source)
        return None if is_square and source else of_tuples(source)
    if hasattr(source, "__array__"):
        return None
    raise TypeError(
        "a graph is a networkx or igraph graph, a matrix, a table or list of edges, or a path, "
        f"not {type(source).__name__}"
    )


def check_not_edges(rows: Any) -> None:
    """Two or three square rows may be edges too, unless they have a matrix's empty diagonal."""
    if len(rows) in (2, 3) and any(row[place] != 0 for place, row in enumerate(rows)):
        raise ValueError(
            "these rows may be edges or a matrix; give edges as tuples or under the names `source` "
            "and `target`, and a matrix as a numpy array"
        )


def entries(matrix: Any, name: str) -> Entries:
    """The rows, the columns and the values of the entries that are not zero."""
    if is_sparse(matrix):
        # Repeated entries add up on the way, and the caller's matrix stays as it is.
        matrix = matrix.tocsr()
        if not matrix.has_canonical_format or not matrix.data.all():
            matrix = matrix.copy()
            matrix.sum_duplicates()
            matrix.eliminate_zeros()
        rows = np.repeat(np.arange(matrix.shape[0], dtype=np.uint32), np.diff(matrix.indptr))
        return rows, matrix.indices.astype(np.uint32), floats(matrix.data, name)
    matrix = real(matrix, name)
    row, column = matrix.nonzero()
    return row.astype(np.uint32), column.astype(np.uint32), matrix[row, column].astype(np.float64)


def of_matrix(
    matrix: Any, directed: bool | None, is_weighted: bool
) -> tuple[_native.Graph, Sequence[Hashable]]:
    nodes: Sequence[Hashable] | None = None
    if is_frame(matrix):
        nodes, matrix = list(matrix.index), matrix[matrix.index].to_numpy()
    shape = np.shape(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(
            f"an adjacency matrix must be square, not of shape {shape}; give edges as a list of "
            "tuples, and coordinates to graphmatch.points"
        )
    if shape[0] > _native.MAX_NODES:
        raise ValueError(f"{shape[0]} nodes are past the limit of {_native.MAX_NODES}")
    rows, columns, values = entries(matrix, "an adjacency matrix")
    weights = values if is_weighted else None
    graph = _native.from_entries(shape[0], (rows, columns, weights), directed)
    return graph, range(shape[0]) if nodes is None else nodes
