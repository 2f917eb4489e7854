"""Runs the multi-graph solvers of pygmtools on point tables with the columns `id`, `x` and `y`.

The figures in docs/collections.md come from here. The rows are shuffled first. The time is that of
the processor, and leaves out building a solver's input.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np
import pygmtools
from scipy.spatial import Delaunay


def delaunay_lengths(points: np.ndarray, distances: np.ndarray) -> np.ndarray:
    lengths = np.zeros_like(distances)
    for one, other in combinations(Delaunay(points).simplices.T, 2):
        lengths[one, other] = lengths[other, one] = distances[one, other]
    return np.asarray(lengths / lengths[lengths > 0].mean(), dtype=np.float32)


def affinity(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    (ends_a, of_a), (ends_b, of_b) = map(pygmtools.utils.dense_to_sparse, (a, b))
    alike = partial(pygmtools.utils.gaussian_aff_fn, sigma=0.1)
    sides = (None, of_a, ends_a, None, of_b, ends_b)
    return np.asarray(pygmtools.utils.build_aff_mat(*sides, edge_aff_fn=alike))


def main() -> None:
    random = np.random.default_rng(0)
    tables = [random.permutation(np.loadtxt(f, delimiter=",", skiprows=1)) for f in sys.argv[1:]]
    ids, points = np.stack(tables)[:, :, 0], np.stack(tables)[:, :, 1:]
    distances = np.linalg.norm(points[:, :, None] - points[:, None], axis=3)
    distances /= distances.mean(axis=(1, 2), keepdims=True)
    lengths = list(map(delaunay_lengths, points, distances))
    affinities = np.array([[affinity(a, b) for b in lengths] for a in lengths])
    # GAMGM needs the likeness of nodes, which their sorted distances give in any pose.
    profiles = np.sort(distances, axis=2)
    gaps = profiles[:, None, :, None] - profiles[None, :, None, :]
    likeness = np.exp(-(gaps**2).sum(axis=4))

    solvers: dict[str, Callable[[], np.ndarray]] = {
        "cao": lambda: pygmtools.cao(affinities),
        "mgm_floyd": lambda: pygmtools.mgm_floyd(affinities),
        "gamgm": lambda: pygmtools.gamgm(np.exp(-(distances**2) / 0.1), likeness),
    }
    pairs = list(combinations(range(len(ids)), 2))
    for name, solve in solvers.items():
        start = time.process_time()
        found = solve()
        seconds = time.process_time() - start
        missed = sum(int((ids[y][found[x, y].argmax(axis=1)] != ids[x]).sum()) for x, y in pairs)
        print(f"{name}: {missed} of {len(pairs) * ids.shape[1]} pairs missed, {seconds:.2f} s")


if __name__ == "__main__":
    main()
