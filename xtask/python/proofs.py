"""Measures quadratic assignment, its bounds and edit distance beside scipy, SCS and networkx.

The figures in docs/proofs.md come from here. Every input is shuffled first. The peers are charged
processor time, so set OMP_NUM_THREADS=1.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from typing import Any

import networkx as nx
import numpy as np
import scs
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import quadratic_assignment

Matrix = NDArray[np.float64]

MEASURE = os.environ.get("MEASURE", "target/release/examples/measure")
SCRATCH = tempfile.TemporaryDirectory()


def ours(task: str, seconds: float, *files: Path) -> dict[str, Any]:
    command = [MEASURE, task, str(seconds), *map(str, files)]
    answer: dict[str, Any] = json.loads(subprocess.check_output(command))
    return answer


def shuffled(path: Path) -> tuple[Path, Matrix, Matrix]:
    """A QAPLIB instance with its rows and columns renumbered, as a file and as matrices."""
    numbers = np.array(path.read_text().split(), dtype=float)
    size, random = int(numbers[0]), np.random.default_rng(0)
    a, b = numbers[-2 * size * size :].reshape(2, size, size)
    rows, columns = random.permutation(size), random.permutation(size)
    a, b = a[np.ix_(rows, rows)], b[np.ix_(columns, columns)]
    copy = Path(SCRATCH.name, path.name)
    np.savetxt(copy, np.vstack([a, b]), fmt="%d", header=str(size), comments="")
    return copy, a, b


def restarted_faq(a: Matrix, b: Matrix, seconds: float) -> float:
    options = {"P0": "randomized", "rng": np.random.default_rng(0)}
    best, end = np.inf, time.process_time() + seconds
    while time.process_time() < end:
        best = min(best, quadratic_assignment(a, b, options=options).fun)
    return float(best)


def qaplib(files: list[Path], seconds: float, use_faq: bool) -> None:
    """Gaps to the values in `best-known.csv` (columns `name` and `best`) beside the files."""
    with (files[0].parent / "best-known.csv").open() as table:
        known = {row["name"]: float(row["best"]) for row in csv.DictReader(table)}
    gaps: dict[str, list[float]] = defaultdict(list)
    for path in files:
        (copy, a, b), best = shuffled(path), known[path.stem]
        if use_faq:
            answer = {"objective": restarted_faq(a, b, seconds), "bound": -np.inf}
        else:
            answer = ours("search", seconds, copy)
        if answer["bound"] > best:
            sys.exit(f"{path.stem}: the bound {answer['bound']} passes {best}")
        gap = 100 * (answer["objective"] - best) / max(best, 1)
        print(f"{path.stem}\t{len(a)}\t{gap:.4f}\t{answer['bound']}", flush=True)
        gaps[re.sub(r"\d.*", "", path.stem)].append(gap)
    gaps["all"] = [gap for family in gaps.values() for gap in family]
    for family, each in gaps.items():
        print(f"# {family}: mean gap {mean(each):.4f}% over {len(each)}", file=sys.stderr)


def cone_program(a: Matrix, b: Matrix) -> tuple[dict[str, Any], dict[str, Any], float]:
    """The relaxation over Y, and the unit of its costs. Equations give the face, because a sparse
    basis of it is ill-conditioned."""
    size, side = len(a), 1 + len(a) ** 2
    # SCS takes the lower triangle by columns, with the entries off the diagonal times √2.
    i, j = np.triu_indices(side)
    weights, places = np.where(i == j, 0.5, np.sqrt(0.5)), np.arange(len(i))
    unpack = sparse.csr_matrix(
        (np.tile(weights, 2), (np.r_[i * side + j, j * side + i], np.tile(places, 2)))
    )
    eye, ones = sparse.eye(size), np.ones((1, size))
    sums = sparse.vstack([sparse.kron(eye, ones), sparse.kron(ones, eye)])
    face = sparse.kron(sparse.hstack([-np.ones((2 * size, 1)), sums]), sparse.eye(side)) @ unpack
    p, q = np.triu_indices(size * size)
    clash = (p // size == q // size) != (p % size == q % size)
    entries = (p + 1) * side + q + 1
    equal = sparse.vstack([unpack[[0]], unpack[entries[clash]], face])
    matrix = sparse.vstack([equal, -unpack[entries[~clash]], -sparse.eye(len(i))]).tocsc()
    costs = unpack.T @ np.pad(np.kron(a, b), (1, 0)).ravel()
    unit = float(np.abs(costs).max())
    data = {"A": matrix, "b": np.eye(1, matrix.shape[0])[0], "c": costs / unit}
    return data, {"z": equal.shape[0], "l": int((~clash).sum()), "s": [side]}, unit


def relaxations(files: list[Path], seconds: float, use_scs: bool) -> None:
    """SCS is timed at the loosest tolerance that brings its bound within 0.1% of ours."""
    for path in files:
        copy, a, b = shuffled(path)
        answer = ours("relax", seconds, copy)
        print(path.stem, answer, flush=True)
        if not use_scs:
            continue
        data, cones, unit = cone_program(a, b)
        for tolerance in (1e-3, 3e-4, 1e-4, 1e-5, 1e-6):
            start = time.process_time()
            limits = {"eps_abs": tolerance, "eps_rel": tolerance, "time_limit_secs": seconds}
            value = scs.solve(data, cones, verbose=False, **limits)["info"]["dobj"] * unit
            taken = time.process_time() - start
            print(f"  SCS at {tolerance}: {value:.2f} in {taken:.2f} s", flush=True)
            if abs(value / answer["bound"] - 1) < 1e-3 or taken > seconds:
                break


def our_distance(graphs: list[Any]) -> dict[str, Any]:
    files = [Path(SCRATCH.name, name) for name in "ab"]
    for graph, file in zip(graphs, files, strict=True):
        lines = [f"{node}" for node in graph] + [f"{u} {v}" for u, v in graph.edges]
        file.write_text("\n".join(np.random.default_rng(0).permutation(lines)))
    return ours("distance", 0, *files)


def distances(sizes: list[int], pairs: int, seconds: float) -> None:
    """Unrelated random graphs. networkx gets `seconds` for each pair, or is left out at 0."""
    for size in sizes:
        times, ratios, proved = [], [], 0
        for pair in range(pairs):
            density = (0.2, 0.35, 0.5)[pair % 3]
            graphs = [nx.gnp_random_graph(size, density, 2 * pair + side) for side in (0, 1)]
            answer = our_distance(graphs)
            times.append(answer["seconds"])
            proved += answer["bound"] == answer["objective"]
            start = time.process_time()
            wall = time.monotonic()
            theirs = nx.graph_edit_distance(*graphs, timeout=seconds) if seconds else None
            taken = time.process_time() - start
            if time.monotonic() - wall < seconds:
                if theirs != answer["objective"]:
                    sys.exit(f"networkx finds {theirs}, and we find {answer}")
                ratios.append(round(taken / answer["seconds"]))
        print(f"{size} nodes: {proved} of {pairs} proved", end=", ")
        print(f"median {median(times):.5f} s, most {max(times):.5f} s; faster by {sorted(ratios)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["qaplib", "faq", "relax", "scs", "distance"])
    parser.add_argument("inputs", nargs="+", help="QAPLIB files, or numbers of nodes")
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--pairs", type=int, default=6)
    options = parser.parse_args()
    files = list(map(Path, options.inputs))
    if options.task == "distance":
        distances(list(map(int, options.inputs)), options.pairs, options.seconds)
    elif options.task in ("qaplib", "faq"):
        qaplib(files, options.seconds, options.task == "faq")
    else:
        relaxations(files, options.seconds, options.task == "scs")


if __name__ == "__main__":
    main()
