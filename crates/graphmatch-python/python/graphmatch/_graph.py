"""A graph with the user's own objects for its nodes."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from . import _native, _sources
from ._sources import Column, text
from ._values import existing, finite_matrix, floats, is_frame, is_path


class Graph:
    """A graph, converted once. Every function converts its arguments with the defaults; make a
    Graph yourself to choose others, to use it many times, or to see what was read.

    Args:
        source: A networkx or igraph graph; a numpy, scipy or pandas adjacency matrix; a pandas
            table or a list of edges; or the path of a file.
        directed: Overrules the source. A matrix is directed unless it is symmetric, and a table or
            list of edges is undirected.
        weight: The column or attribute of the edges that holds their weight. By default one with a
            usual name, such as `weight`; None for no weights.
        kind: Likewise for the kind of edge, such as `type`. Each kind makes a layer.
        attributes: More attributes of the nodes: a data frame by node, a dictionary by node, an
            array with a row for each node, or with a file the path of a node table. False ignores
            those that the source has.
        format: As the command's `--format`, for a file.
        columns: As the command's `--columns`, for a file.

    Attributes:
        nodes: The user's own objects; for a matrix or points, the numbers from 0.
        format: The format of the file, if it came from one.
        notes: What was merged, ignored or assumed.
    """

    nodes: Sequence[Hashable]
    format: str | None = None
    notes: list[str]
    _compiled: _native.Graph
    _is_matrix = False

    def __init__(
        self,
        source: Any,
        *,
        directed: bool | None = None,
        weight: Column = True,
        kind: Column = True,
        attributes: Any = None,
        format: str | None = None,
        columns: str | None = None,
    ) -> None:
        if directed not in (None, True, False):
            raise TypeError("`directed` must be True, False or None")
        if is_path(attributes) and not is_path(source):
            raise TypeError("a node table's path goes with a graph's path; or give a data frame")
        if (weight is not True or kind is not True) and is_path(source):
            raise TypeError("choose a file's weights and kinds with `columns`")
        if (format is not None or columns is not None) and not is_path(source):
            raise TypeError("`format` and `columns` are for files")

        self.notes = []
        if isinstance(source, Graph):
            vars(self).update(vars(source), notes=list(source.notes))
        elif is_path(source):
            table = existing(attributes) if is_path(attributes) else None
            self._take(
                *_native.read_graphs(existing(source), False, directed, format, columns, table)[0]
            )
        elif (edges := _sources.edge_list(source)) is not None:
            self.nodes = edges.nodes
            as_listed = bool(directed) if edges.directed is None else edges.directed
            self._compiled, self.notes = edges.build(as_listed, weight, kind)
            self._describe({} if attributes is False else edges.attributes)
        else:
            self._compiled, self.nodes = _sources.of_matrix(source, directed, bool(weight))
            self._is_matrix = True
            if not isinstance(self.nodes, range):
                self._change(names=[str(node) for node in self.nodes])

        if directed is not None and directed != self.directed:
            self._change(directed=bool(directed))
        if attributes is False:
            self._change(attributes=[])
        elif attributes is not None and not is_path(attributes):
            self._add_attributes(attributes)

    @classmethod
    def _of(
        cls, graph: _native.Graph, format: str | None = None, notes: Sequence[str] = ()
    ) -> Graph:
        made = cls.__new__(cls)
        made._take(graph, format, notes)
        return made

    def _take(self, graph: _native.Graph, format: str | None, notes: Sequence[str]) -> None:
        self._compiled, self.format, self.notes = graph, format, list(notes)
        self.nodes = graph.names() or range(graph.node_count)

    def _change(self, **parts: Any) -> None:
        self._compiled = _native.Graph(**{**self._parts(), **parts})

    def _parts(self) -> dict[str, Any]:
        names = ("directed", "nodes", "layers", "names", "points", "attributes")
        return dict(zip(names, self._compiled.__getnewargs__()))

    def _describe(self, columns: Mapping[Any, Sequence[Any]]) -> None:
        if columns:
            fields = [
                (str(name), [text(cell) for cell in cells]) for name, cells in columns.items()
            ]
            self._compiled, notes = self._compiled.with_fields(fields)
            self.notes += notes

    def _add_attributes(self, values: Any) -> None:
        if is_frame(values):
            keys = [name for name in values.columns if str(name).lower() in ("id", "node", "name")]
            frame = values.set_index(keys[0]) if keys else values
            values = frame.rename(
                columns=lambda n: f"column{n}" if isinstance(n, int) else n
            ).to_dict("index")
        elif hasattr(values, "to_dict"):
            values = values.to_dict()
        if isinstance(values, Mapping):
            rows = [values.get(node) for node in self.nodes]
            if not any(node in values for node in self.nodes):
                raise ValueError("the attributes name no node of the graph")
        elif len(values) != self.node_count:
            raise ValueError(f"there are attributes for {len(values)} of {self.node_count} nodes")
        elif isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
            numbers = floats(values, "the attributes").astype(np.float32).reshape(len(values), -1)
            self._change(attributes=[*self._parts()["attributes"], ("value", numbers)])
            return
        else:
            rows = list(values)
        self._describe(
            _sources.by_column(x if isinstance(x, Mapping) else {"value": x} for x in rows)
        )

    @cached_property
    def _places(self) -> dict[Hashable, int]:
        return {node: place for place, node in enumerate(self.nodes)}

    def _place(self, node: Hashable, which: str) -> int:
        if node not in self._places:
            raise ValueError(f"{node!r} is no node of the {which} graph")
        return self._places[node]

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return self._compiled.node_count

    @property
    def edge_count(self) -> int:
        """The number of edges, once repeats are merged."""
        return self._compiled.edge_count

    @property
    def directed(self) -> bool:
        """Whether edges lead one way."""
        return self._compiled.directed

    @property
    def weighted(self) -> bool:
        """Whether edges have weights."""
        return self._compiled.weighted

    @property
    def attributes(self) -> dict[str, str]:
        """What each attribute of the nodes holds."""
        return dict(self._compiled.attributes())

    @property
    def layers(self) -> dict[str, int]:
        """The number of edges of each kind, if there are several kinds."""
        return dict(self._compiled.layers())

    def edges(self) -> list[tuple[Hashable, Hashable, float]]:
        """Every edge once, with its weight."""
        return [(self.nodes[a], self.nodes[b], weight) for a, b, weight in self._compiled.edges()]

    def __repr__(self) -> str:
        return f"<Graph: {self._compiled.describe()}>"


def points(coordinates: Any, *, attributes: Any = None) -> Graph:
    """A point set, from a row of two or three coordinates for each point, or from a data frame
    with the columns `x`, `y` and maybe `z`, whose index or column `id` names the points."""
    if isinstance(coordinates, Graph) or is_path(coordinates):
        graph = Graph(coordinates, attributes=attributes)
        if not graph._compiled.has_points:
            raise ValueError("this is a graph, and no point set")
        return graph
    nodes = None
    if is_frame(coordinates):
        frame = coordinates.rename(columns=lambda name: str(name).lower())
        frame = frame.set_index("id") if "id" in frame else frame
        if not frame.index.is_unique:
            raise ValueError("two points have the same name")
        nodes, axes = list(frame.index), [axis for axis in "xyz" if axis in frame]
        coordinates = frame[axes] if axes else frame
    rows = finite_matrix(coordinates, "the coordinates")
    none = np.empty(0, dtype=np.uint32)
    names = None if nodes is None else [str(node) for node in nodes]
    graph = Graph._of(_native.Graph(False, len(rows), [("", (none, none, None))], names, rows, []))
    graph.nodes = nodes or graph.nodes
    return Graph(graph, attributes=attributes)


def delaunay(coordinates: Any) -> Graph:
    """The Delaunay graph of points in the plane, one a row. It keeps their coordinates."""
    return Graph._of(_native.delaunay(finite_matrix(coordinates, "the coordinates")))


def read_collection(
    path: Any, *, directed: bool | None = None, format: str | None = None
) -> list[Graph]:
    """Every graph of a file. graph6, GraphML and GML files may hold many."""
    files = _native.read_graphs(existing(path), True, directed, format, None, None)
    return [Graph._of(*file) for file in files]


def alike(
    sources: Sequence[Any], directed: bool | None, attributes: Sequence[Any] | None = None
) -> list[Graph]:
    """The `sources` as graphs of one direction."""
    graphs = [
        Graph(source, directed=directed, attributes=more)
        for source, more in zip(sources, attributes or [None] * len(sources))
    ]
    if len({graph._compiled.has_points and not graph.edge_count for graph in graphs}) > 1:
        raise ValueError("a point set cannot be matched with a graph")
    if len({graph.directed for graph in graphs}) > 1:
        # A symmetric matrix says all about both directions, where a list of edges says nothing.
        directed = all(graph.directed or graph._is_matrix for graph in graphs)
        for graph in (graph for graph in graphs if graph.directed != directed):
            graph._change(directed=directed)
            if not directed:
                graph.notes.append("the direction was ignored, since another graph has none")
    return graphs
