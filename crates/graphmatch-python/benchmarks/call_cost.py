"""Times one match from Rust and from Python, in turns.

cargo build --release --example call_cost
python call_cost.py target/release/examples/call_cost NODES SHARE_OF_EDGES_LOST ROUNDS
"""

import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

import networkx as nx
import numpy as np
import scipy.io
import scipy.sparse

import graphmatch

MEAN_DEGREE = 10
MOST_DENSE_NODES = 1000


def noisy_pair(nodes: int, lost_share: float) -> list[Any]:
    rng = np.random.default_rng(1)
    ends = rng.integers(nodes, size=(2, nodes * MEAN_DEGREE // 2))
    thinned = rng.permutation(nodes)[ends[:, rng.random(ends.shape[1]) > lost_share]]
    halves = [
        scipy.sparse.coo_array((np.ones(len(rows)), (rows, columns)), shape=(nodes, nodes))
        for rows, columns in (ends, thinned)
    ]
    return [(half + half.T).sign().tocsr() for half in halves]


def main(example: str, nodes: int, lost_share: float, rounds: int) -> None:
    matrices = noisy_pair(nodes, lost_share)
    routes = {"scipy": matrices, "networkx": [nx.from_scipy_sparse_array(x) for x in matrices]}
    for graph in routes["networkx"]:
        for *_, data in graph.edges(data=True):
            data.clear()
    if nodes <= MOST_DENSE_NODES:
        routes["numpy"] = [matrix.toarray() for matrix in matrices]
    seconds: dict[str, list[float]] = {route: [] for route in ["Rust", *routes]}
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{name}.mtx" for name in "ab"]
        for path, matrix in zip(paths, matrices):
            scipy.io.mmwrite(path, matrix, symmetry="symmetric")
        pipe = subprocess.PIPE
        with subprocess.Popen([example, *paths], stdin=pipe, stdout=pipe, text=True) as rust:
            assert rust.stdout
            for _ in range(rounds):
                print(file=rust.stdin, flush=True)
                taken, kept = rust.stdout.readline().split()
                seconds["Rust"].append(float(taken))
                for route, (a, b) in routes.items():
                    start = time.perf_counter()
                    result = graphmatch.match(a, b)
                    assert result.pairs and result.edges_kept == int(kept)
                    seconds[route].append(time.perf_counter() - start)
    for route, times in seconds.items():
        print(f"{route:10}{1000 * statistics.median(times):10.3f} ms")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4]))
