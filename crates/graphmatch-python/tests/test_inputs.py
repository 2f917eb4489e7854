"""Every form of input gives the same answer, or a ValueError or TypeError."""

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from conftest import shuffled

import graphmatch as gm

FORMS = {
    "networkx": lambda graph: graph,
    "multigraph": nx.MultiGraph,
    "igraph": igraph.Graph.from_networkx,
    "edge table": lambda graph: nx.to_pandas_edgelist(graph).assign(year=1)[
        ["year", "target", "source"]
    ],
    "edge list": lambda graph: list(graph.edges),
    "labelled matrix": lambda graph: nx.to_pandas_adjacency(graph).iloc[::-1],
    "nested lists": lambda graph: nx.to_numpy_array(graph).tolist(),
    "Fortran order": lambda graph: np.asfortranarray(nx.to_numpy_array(graph)),
    "strided": lambda graph: np.kron(nx.to_numpy_array(graph), np.ones((2, 3)))[::2, ::3],
}
for dtype in [bool, np.uint8, np.float16, ">i4", np.longdouble, object]:
    FORMS[f"dense {dtype}"] = lambda graph, dtype=dtype: nx.to_numpy_array(graph).astype(dtype)
for layout in ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"]:
    FORMS[layout] = lambda graph, layout=layout: nx.to_scipy_sparse_array(graph, format=layout)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_graph_is_matched(pair, form):
    result = gm.match(FORMS[form](pair.a), pair.b)
    assert result.pairs == pair.truth
    assert (result.edges_kept, result.status) == (pair.a.number_of_edges(), "optimal")
    assert min(result.confidence.values()) > 0.9


def test_pairs_hold_the_users_own_objects(pair):
    a, b, truth = shuffled(pair.a, 3, lambda place: object())
    assert all(truth[node] is partner for node, partner in gm.match(a, b).pairs.items())


def test_paths_are_read_as_the_command_reads_them(pair, tmp_path):
    nx.write_graphml(pair.a, tmp_path / "a.graphml.gz")
    nx.write_edgelist(pair.b, tmp_path / "b.txt")
    result = gm.match(tmp_path / "a.graphml.gz", str(tmp_path / "b.txt"))
    assert result.pairs == {str(a): str(b) for a, b in pair.truth.items()}
    assert gm.Graph(tmp_path / "a.graphml.gz").format == "graphml"


def test_sparse_repeats_add_up_and_zeros_are_no_edges():
    matrix = scipy.sparse.csr_array(([1, 2, 0, 3], [1, 1, 2, 0], [0, 3, 4, 4]), shape=(3, 3))
    graph = gm.Graph(matrix)
    assert (graph.edges(), graph.directed, matrix.nnz) == ([(0, 1, 3.0)], False, 4)
    assert gm.Graph(np.array([[0, 2], [3, 0]])).edges() == [(0, 1, 2.0), (1, 0, 3.0)]


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_parallel_edges_add_up_and_views_hide_nodes(kind):
    graph = kind([("q", "p", {"weight": 2}), ("q", "p"), ("p", "p"), ("p", "hidden")])
    view = nx.restricted_view(graph, ["hidden"], [])
    assert gm.Graph(view).edges() == [("q", "p", 3), ("p", "p", 1)]
    assert gm.Graph(kind(nx.empty_graph(2))).node_count == 2


def test_graphs_agree_on_a_direction():
    arcs, path = nx.DiGraph([(2, 0), (0, 1)]), nx.path_graph(3)
    assert gm.match(arcs, [("p", "q"), ("q", "r")], directed=True).pairs == {2: "p", 0: "q", 1: "r"}
    assert "direction was ignored" in gm.match(arcs, path).notes[0]
    assert gm.match(nx.to_numpy_array(arcs), nx.to_numpy_array(path)).notes == []
    assert gm.Graph(path, directed=True).edge_count == 4


@pytest.mark.parametrize("flip", [False, True])
def test_each_kind_of_knowledge_settles_a_symmetry(flip):
    first, last = ("z", "x") if flip else ("x", "z")
    a, b = [("r", "q"), ("q", "p")], [("y", "z"), ("x", "y")]
    expected = {"p": first, "q": "y", "r": last}
    kinds = {"p": "sensory", "q": "inter", "r": "motor"}
    scores = np.array([[float(expected[x] == y) for y in "yzx"] for x in "rqp"])
    features = np.array([[9.0, 1.0], [5.0, 5.0], [1.0, 7.0]])
    for knowledge in [
        {"known": {"p": first}},
        {"known": pd.DataFrame({"a": ["p", "q"], "b": [first, None]})},
        {"forbid": [("p", last)]},
        {"prior": {("p", first): 9, ("r", last): 8, ("p", last): 1}},
        {"prior": scores - 5},
        {"prior": scipy.sparse.coo_array(scores)},
        {"nodes_a": kinds, "nodes_b": {expected[node]: kind for node, kind in kinds.items()}},
        {"nodes_a": features, "nodes_b": scores.T @ features},
        {
            "nodes_a": pd.DataFrame({"id": list(kinds), "type": list(kinds.values())}),
            "nodes_b": pd.DataFrame({"Type": list(kinds.values())}, index=list(expected.values())),
        },
    ]:
        assert gm.match(a, b, **knowledge).pairs == expected, knowledge
    for data in [{"weight": 9}, {"kind": "gap"}]:
        marked = [(*edge, data if first in edge else {}) for edge in b]
        assert gm.match([a[0], (*a[1], data)], marked).pairs == expected


def test_attributes_come_from_the_graph_but_names_do_not():
    graph = nx.path_graph(3)
    for node in graph:
        graph.add_node(node, name=f"n{node}", copy=node, size=node / 2, at=np.ones(2), colour="red")
    expected = {"size": "numbers", "at": "vectors of 2 numbers", "colour": "categories"}
    assert gm.Graph(graph).attributes == expected
    assert gm.Graph(graph, attributes=False).attributes == {}


def test_points_are_matched_after_a_turn():
    rng = np.random.default_rng(1)
    points, order = rng.random((20, 2)), rng.permutation(20)
    turned = pd.DataFrame(points[order] @ [[0, 1], [-1, 0]], columns=["X", "Y"], index=order + 100)
    assert gm.match_points(points, turned).pairs == {k: k + 100 for k in range(20)}


EDGE = [(0, 1)]


@pytest.mark.parametrize(
    ("a", "options", "error", "words"),
    [
        (None, {}, TypeError, "not NoneType"),
        (np.ones((3, 2)), {}, ValueError, "square"),
        ([[0, 1], [1, 2]], {}, ValueError, "edges or a matrix"),
        (pd.DataFrame([(0, 1), (1, 2)]), {}, ValueError, "edges or a matrix"),
        ([(0, None)], {}, ValueError, "None"),
        (np.ones((0, 0)), {}, ValueError, "without nodes"),
        (np.eye(2) * 1j, {}, TypeError, "complex"),
        (np.full((2, 2), np.nan), {}, ValueError, "finite"),
        (scipy.sparse.coo_array((10**12, 10**12)), {}, ValueError, "limit"),
        ([("p", "q", np.inf)], {}, ValueError, "from 'p' to 'q'"),
        ([("p", "q", "likes")], {}, TypeError, "real numbers"),
        (pd.DataFrame({"x": [1.0], "y": [2.0]}), {}, ValueError, "points"),
        (gm.points(np.eye(2)), {}, ValueError, "point set"),
        ("missing.edges", {}, FileNotFoundError, "missing.edges"),
        (EDGE, {"known": {7: 0}}, ValueError, "7 is no node of the first"),
        (EDGE, {"known": [(0, 0), (1, 0)]}, ValueError, "two partners"),
        (EDGE, {"known": {0: 0}, "forbid": {0: 0}}, ValueError, "both known and forbidden"),
        (EDGE, {"prior": np.ones((3, 3))}, ValueError, "shape"),
        (EDGE, {"prior": [(0, 0, np.nan)]}, ValueError, "finite"),
        (EDGE, {"nodes_a": [1]}, ValueError, "1 of 2"),
        (EDGE, {"method": "atuo"}, ValueError, "did you mean `auto`"),
        (EDGE, {"miror": True}, ValueError, "did you mean `mirror`"),
        (EDGE, {"seed": -1}, ValueError, "seed"),
        (EDGE, {"threads": 0}, ValueError, "threads"),
        (EDGE, {"time_limit": np.nan}, ValueError, "seconds"),
    ],
)
def test_bad_input_is_explained(a, options, error, words):
    with pytest.raises(error, match=words):
        gm.match(a, EDGE, **options)
