"""Pairs from the public data sets that docs/benchmarks.md names."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from .pairs import NONE, Pair, Random, as_meshes, graph, posed, shuffled, thinned

Draw = Callable[[Random], Pair]


@cache
def read(path: Path, directed: bool = False) -> tuple[Any, dict[str, int]]:
    """An edge list, with the further nodes of a `.nodes` file beside it."""
    table, listed = np.loadtxt(path, dtype=str), path.with_suffix(".nodes")
    more = listed.read_text().split() if listed.exists() else []
    names, places = np.unique([*table[:, :2].ravel(), *more], return_inverse=True)
    weights = table[:, 2].astype(float) if table.shape[1] > 2 else None
    matrix = graph(places[: 2 * len(table)].reshape(-1, 2), len(names), weights, directed)
    return matrix, {name: place for place, name in enumerate(names)}


def real(folder: Path, names: str, random: Random, directed: bool = False, known: int = 0) -> Pair:
    (a, in_a), (b, in_b) = (read(folder / f"{name}.edges", directed) for name in names.split())
    truth = np.full(len(in_a), NONE)
    for ours, theirs in np.loadtxt(folder / "truth.tsv", dtype=str):
        truth[in_a[ours]] = in_b[theirs]
    pair = shuffled(a, b, truth, random, directed=directed, is_complete=False)
    pair.known = [(int(i), int(pair.truth[i])) for i in np.flatnonzero(pair.truth != NONE)[:known]]
    return pair


def house(folder: Path, gap: int, shown: int, random: Random) -> Pair:
    """Two frames `gap` apart. The first shows only some of its 30 landmarks."""
    first = random.integers(111 - gap)
    a, b = (
        np.loadtxt(folder / f"house{frame:03}.csv", delimiter=",", skiprows=1)[:, 1:]
        for frame in (first, first + gap)
    )
    return shuffled(a, posed(b, random), np.arange(30), random, (shown / 30, 1))


def networks(data: Path) -> dict[str, Draw]:
    def noisy(name: str, loss: float, shares: tuple[float, float] = (1, 1)) -> Draw:
        path = data / "single" / f"{name}.edges"
        return lambda random: thinned(read(path)[0], loss, random, shares)

    return {
        "yeast-5": partial(real, data / "yeast", "yeast00 yeast05"),
        "yeast-25": partial(real, data / "yeast", "yeast00 yeast25"),
        "highschool-80": partial(real, data / "highschool", "highschool80 highschool100"),
        "voles-80": partial(real, data / "voles", "voles80 voles100"),
        "arenas-10": noisy("arenas-email", 0.1),
        "arenas-part": noisy("arenas-email", 0, (0.8, 1)),
        "arenas-overlap": noisy("arenas-email", 0, (0.9, 0.9)),
        "netscience-5": noisy("ca-netscience", 0.05),
        "euroroad-2": noisy("inf-euroroad", 0.02),
        "worm-sides": partial(real, data / "celegans-herm-lr", "left right", directed=True),
        "worm-adults": partial(real, data / "celegans-witvliet", "worm7 worm8", directed=True),
        "larva-sides": partial(real, data / "larva-brain-lr", "left right", directed=True),
        "enron-weeks": partial(real, data / "enron-weeks", "week-a week-b", directed=True),
        "wikipedia-50": partial(real, data / "wikipedia-en-fr", "english french", known=50),
        "facebook-5": noisy("facebook", 0.05),
        "acm-dblp": partial(real, data / "acm-dblp", "acm dblp"),
        "biogrid-10": noisy("biogrid-human", 0.1),
        "astroph-5": noisy("ca-astroph", 0.05),
        "brightkite-5": noisy("brightkite", 0.05),
    }


def landmarks(data: Path) -> dict[str, Draw]:
    return {
        "house-mesh": lambda random: as_meshes(house(data / "cmu-house", 50, 30, random)),
        "house-hidden": partial(house, data / "cmu-house", 90, 25),
    }
