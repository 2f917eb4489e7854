import doctest
import json
import pickle
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import scipy.linalg
from conftest import shuffled

import graphmatch as gm


def test_a_match_and_its_inputs_pickle(pair):
    pair.a.add_edge(0, "spare", kind="other kind", weight=2)
    graph = gm.Graph(pair.a, attributes=np.arange(31.0))
    copy = pickle.loads(pickle.dumps(graph))
    assert (copy.edges(), copy.layers, copy.attributes) == (
        graph.edges(),
        graph.layers,
        {"value": "numbers"},
    )
    for options in [{"known": {0: pair.truth[1]}}, {"time_limit": 0}]:
        result = gm.match(copy, pair.b, **options)
        again = pickle.loads(pickle.dumps(result))
        for name in ["pairs", "confidence", "contradicted", "findings", "stop", "bound", "notes"]:
            assert getattr(again, name) == getattr(result, name), name
        assert again._repr_html_() == result._repr_html_()
    assert again.stop == "time_limit"


def test_a_match_has_a_frame_files_and_a_picture(tmp_path):
    result = gm.match([("=1+1", "<b>"), ("<b>", "r")], [(5, 3)], directed=True, known={"=1+1": 5})
    frame = result.to_frame()
    assert frame[["a", "b"]].values.tolist() == [["=1+1", 5], ["<b>", 3], ["r", None]]
    assert frame.confidence[0] == 1 and result.candidates("=1+1") == {5: 1}
    for name in ["pairs.csv", "pairs.json"]:
        result.save(tmp_path / name)
    assert "\n'=1+1,5,1\n" in (tmp_path / "pairs.csv").read_text()
    assert json.loads((tmp_path / "pairs.json").read_text())["edges_kept"] == 1
    assert "&#60;b&#62;" in result._repr_svg_() and "Matched 2 pairs" in repr(result)


def test_settings_reach_the_method(pair):
    assert gm.methods()["faq"]["settings"]["iterations"] == "30"
    assert gm.match(pair.a, pair.b, method="faq", iterations=np.int64(5)).confidence == {}
    with pytest.raises(ValueError, match="iterations"):
        gm.match(pair.a, pair.b, method="faq", iterations=0)


def test_score_gives_the_usual_measures():
    measures = gm.score(nx.path_graph(3), nx.cycle_graph(3), {0: 1, 1: 2, 2: 0}, truth={0: 1, 1: 0})
    assert (measures["accuracy"], measures["edge_correctness"], measures["s3"]) == (0.5, 1, 2 / 3)


def test_distance_agrees_with_networkx():
    a, b = nx.gnp_random_graph(6, 0.5, seed=1), shuffled(nx.cycle_graph(5), 1, str).b
    result = gm.distance(a, b)
    assert (result.objective, result.status) == (nx.graph_edit_distance(a, b), "optimal")
    assert sum(edit.cost for edit in result.edits) == result.objective
    relabelled = gm.distance(
        [("p", "q")], [(1, 0)], labels_a=["C", "O"], labels_b={0: "C", 1: "N"}, relabel_node=0.5
    )
    assert relabelled.edits == [gm.Edit("relabel_node", ("q", 1), 0.5)]


def test_qap_takes_matrices_or_a_file(tmp_path):
    a, b = np.random.default_rng(1).integers(9, size=(2, 6, 6))
    (tmp_path / "six.dat").write_text(" ".join(map(str, ["6\n", *a.flat, *b.flat])))
    result = gm.qap(a, b)
    order = [result.pairs[row] for row in range(6)]
    assert result.objective == (a * b[order][:, order]).sum() == gm.qap(tmp_path / "six.dat").bound


def test_kernels_and_embeddings_agree_with_their_formulas(pair):
    laplacian = nx.normalized_laplacian_matrix(pair.b).toarray()
    assert np.allclose(gm.laplacian(pair.b, "normalised"), laplacian)
    assert np.allclose(gm.heat_kernel(pair.b, 0.5), scipy.linalg.expm(-0.5 * laplacian))
    assert np.allclose(gm.kernel(pair.b, "p-step", a=3, p=1), 3 * np.eye(30) - laplacian)
    assert np.allclose(gm.geodesic_distances(pair.b), nx.floyd_warshall_numpy(pair.b))
    assert np.allclose(gm.vertex_entropies(np.ones((4, 4))), np.log(4))
    assert np.allclose(abs(np.diff(gm.embed(nx.path_graph(5), dimensions=1), axis=0)), 1)
    assert gm.delaunay([[0, 0], [4, 0], [0, 4], [1, 1]]).edge_count == 6


def test_align_is_consistent_across_copies(pair):
    other = shuffled(pair.a, 5, str)
    alignment = gm.align([pair.a, pair.b, other.b])
    assert (alignment.between(0, 1), alignment.between(0, 2)) == (pair.truth, other.truth)
    assert alignment.to_frame().shape == (30, 4)


def test_an_index_finds_a_copy_and_pickles(tmp_path):
    graphs = [nx.gnp_random_graph(14, 0.4, seed=seed) for seed in range(20)]
    (tmp_path / "all.g6").write_bytes(b"".join(map(nx.to_graph6_bytes, graphs)))
    index = pickle.loads(pickle.dumps(gm.Index(tmp_path / "all.g6")))
    _, query, truth = shuffled(graphs[7], 1)
    hit, second = index.search(query, top=2)
    assert (len(index), hit.graph, hit.distance) == (20, 7, 0) and second.distance > 0
    assert hit.pairs == {copy: str(node) for node, copy in truth.items()}


def test_the_command_runs_with_its_exit_status():
    def run(text):
        command = [sys.executable, "-m", "graphmatch", "info", "-", "--json"]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=False)

    assert json.loads(run("a b\n").stdout)["edges"] == 1
    assert run("a b nan\n").returncode == 2


def test_the_examples_in_the_docs_hold(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[3])
    pages = ["docs/python.md", "docs/first-match.md"]
    for results in doctest.testmod(gm), *(doctest.testfile(page, False) for page in pages):
        assert results.attempted > 0 and results.failed == 0
