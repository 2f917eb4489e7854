"""Runs scipy and pygmtools, with their defaults, on the pairs that `cargo xtask peers` sends."""

import json
import sys
import time
from functools import cache
from typing import Any

import numpy as np
import pygmtools
from scipy.optimize import quadratic_assignment

# The affinity matrix of pygmtools has n⁴ entries: 2 GB at this size.
MOST_AFFINITY_NODES = 150

# Kernel Softassign has no peer of its own.
PEERS = {
    "faq": "faq",
    "rrwm": "rrwm",
    "ipfp": "ipfp",
    "spectral": "sm",
    "kernel-softassign": "rrwm",
}


def adjacency(edges: list[tuple[int, int, float]], nodes: int) -> np.ndarray:
    matrix = np.zeros((nodes, nodes))
    for one, other, weight in edges:
        matrix[one, other] = matrix[other, one] = weight
    return matrix


def solve(peer: str, pair: dict[str, Any]) -> tuple[float, float]:
    """The peer's accuracy and its seconds, which leave out building its input."""
    nodes = len(pair["truth"])
    a, b = adjacency(pair["a"], nodes), adjacency(pair["b"], nodes)
    if peer == "faq":
        start = time.perf_counter()
        partners = quadratic_assignment(a, b, options={"maximize": True}).col_ind
    else:
        affinity = np.kron(b.astype(np.float32), a.astype(np.float32))
        start = time.perf_counter()
        with np.errstate(all="ignore"):
            soft = getattr(pygmtools, peer)(affinity, nodes, nodes)
        partners = pygmtools.hungarian(soft).argmax(axis=1)
    seconds = time.perf_counter() - start
    return float(np.mean(partners == pair["truth"])), seconds


def main() -> None:
    given = json.load(sys.stdin)
    pairs = given["pairs"]

    @cache
    def results(peer: str) -> np.ndarray:
        return np.array([solve(peer, pair) for pair in pairs])

    print(
        f"{'method':18}{'ours %':>8}{'peer %':>8}{'± of gap':>10}{'ours ms':>10}{'peer ms':>10}{'ratio':>8}"
    )
    for ours in given["ours"]:
        peer = PEERS.get(ours["method"])
        if peer is None or (peer != "faq" and len(pairs[0]["truth"]) > MOST_AFFINITY_NODES):
            print(f"{ours['method']:18}has no peer that runs at this size")
            continue
        accuracies, seconds = results(peer).T
        error = np.std(ours["accuracies"] - accuracies, ddof=1) / np.sqrt(len(pairs))
        print(
            f"{ours['method']:18}{np.mean(ours['accuracies']) * 100:8.1f}{accuracies.mean() * 100:8.1f}"
            f"{error * 100:10.1f}{ours['seconds'] / len(pairs) * 1000:10.2f}{seconds.mean() * 1000:10.2f}"
            f"{seconds.sum() / ours['seconds']:8.1f}"
        )


if __name__ == "__main__":
    main()
