"""Every feature, on a small input, a usual one, and one ten times as large or more."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import igraph
import networkx
import numpy as np
import pygmtools
from scipy.optimize import linear_sum_assignment, quadratic_assignment

import graphmatch

from . import peers, public
from .job import Job, match, written
from .pairs import (
    Pair,
    Random,
    as_meshes,
    edges_of,
    graph,
    part,
    posed,
    random_graph,
    scattered,
    shuffled,
    thinned,
)


@dataclass
class Case:
    """Small inputs differ much from draw to draw, so each seed has several `draws` of them."""

    suite: str
    name: str
    job: Callable[[Path, Random], Job]
    draws: int = 1


def matching(suite: str, name: str, draw: public.Draw, draws: int = 1) -> Case:
    def job(folder: Path, random: Random) -> Job:
        pair = draw(random)
        return match(pair, folder, peers.matching(pair))

    return Case(suite, name, job, draws)


def network(nodes: int, degree: float, has_hubs: bool, random: Random) -> Pair:
    return thinned(random_graph(nodes, degree, random, has_hubs), 0.05, random)


def mesh(nodes: int, jitter: float, added: float, random: Random) -> Pair:
    return as_meshes(scattered(nodes, jitter, (0, added), random))


def method(name: str, nodes: int, folder: Path, random: Random) -> Job:
    if name == "sdp":
        pair = scattered(nodes, 0.03 / nodes, (0, 0), random)
    else:
        pair = thinned(random_graph(nodes, 10, random), 0.01, random)
    able = peers.matching(pair)
    peer = "pygmtools RRWM" if name != "faq" and "pygmtools RRWM" in able else "scipy FAQ"
    return match(pair, folder, {peer: able[peer]} if name == "faq" or nodes <= 60 else {}, name)


def isomorphism(nodes: int, folder: Path, random: Random) -> Job:
    cubic = networkx.random_regular_graph(3, nodes, seed=int(random.integers(2**31)))
    pair = thinned(graph(np.array(cubic.edges), nodes), 0, random)
    return match(pair, folder, {"igraph bliss": peers.bliss}, by_edges=True)


def subgraph(nodes: int, folder: Path, random: Random) -> Job:
    whole, piece = random_graph(nodes, 10, random, has_hubs=True), [nodes // 2]
    while len(piece) < 30:
        piece.append(random.choice(np.setdiff1d(whole[piece].indices, piece)))
    pair = shuffled(part(whole, np.array(piece)), whole, np.array(piece), random)
    return match(pair, folder, {"igraph LAD": peers.lad}, by_edges=True)


def assignment(size: int, folder: Path, random: Random) -> Job:
    costs = random.random((size, size))
    costs.astype("<f8").tofile(folder / "costs")
    return Job(
        ["assign", str(folder / "costs")],
        partial(graphmatch.linear_sum_assignment, costs),
        lambda answer: float(costs[answer].sum()),
        {"scipy": lambda: partial(linear_sum_assignment, costs)},
        has_command=False,
    )


def quadratic(size: int, folder: Path, random: Random) -> Job:
    """The peer is FAQ from 100 random starts, since one start is far from the best."""
    a, b = (
        np.triu(upper, 1) + np.triu(upper, 1).T
        for upper in random.integers(100, size=(2, size, size))
    )
    np.savetxt(folder / "costs.dat", np.vstack([a, b]), fmt="%d", header=str(size), comments="")
    faq = partial(
        quadratic_assignment, a * 1.0, b * 1.0, options={"P0": "randomized", "rng": random}
    )
    return Job(
        ["qap", str(folder / "costs.dat")],
        lambda: graphmatch.qap(a, b, progress=False).objective,
        float,
        {"scipy FAQ × 100": lambda: lambda: min(faq().fun for _ in range(100))},
    )


def distance(nodes: int, folder: Path, random: Random) -> Job:
    a, b = (random_graph(nodes, 4, random) for _ in range(2))
    theirs = partial(networkx.graph_edit_distance, networkx.Graph(a), networkx.Graph(b))
    return Job(
        ["distance", written(a, folder / "a"), written(b, folder / "b")],
        lambda: graphmatch.distance(a, b, progress=False).objective,
        float,
        {"networkx": lambda: theirs} if nodes <= 12 else {},
    )


def alignment(count: int, folder: Path, random: Random) -> Job:
    """Jittered views of 30 points."""
    shape, orders = random.random((30, 2)), [random.permutation(30) for _ in range(count)]
    views = [posed(random.normal(shape, 0.01), random)[order] for order in orders]

    def judge(answer: Any) -> float:
        def right(x: int, y: int) -> int:
            is_ours = isinstance(answer, graphmatch.Alignment)
            pairs = answer.between(x, y).items() if is_ours else enumerate(answer[x, y].argmax(1))
            return sum(orders[x][i] == orders[y][a] for i, a in pairs)

        return 100 * float(np.mean([right(x, y) / 30 for x, y in combinations(range(count), 2)]))

    def cao() -> Callable[[], Any]:
        affinities = [[peers.affinity(Pair(x, y, orders[0])) for y in views] for x in views]
        return partial(pygmtools.cao, np.array(affinities))

    return Job(
        ["align", *(written(view, folder / str(place)) for place, view in enumerate(views))],
        lambda: graphmatch.align(list(map(graphmatch.points, views)), progress=False),
        judge,
        {"pygmtools CAO": cao} if count <= 10 else {},
    )


def search(count: int, folder: Path, random: Random) -> Job:
    """Builds an index of graphs of 30 nodes, and looks for a thinned copy of one."""
    graphs = [random_graph(30, 6, random) for _ in range(count)]
    query, original = thinned(graphs[count // 2], 0.1, random).a, count // 2
    lines = (networkx.to_graph6_bytes(networkx.Graph(each), header=False) for each in graphs)
    (folder / "all.g6").write_bytes(b"".join(lines))
    return Job(
        ["search", written(query, folder / "query"), str(folder / "all.g6")],
        lambda: graphmatch.Index(graphs, progress=False).search(query, progress=False),
        lambda hits: 100.0 * (hits[0].graph == original),
    )


def reading(edges: int, folder: Path, random: Random) -> Job:
    ends = edges_of(random_graph(edges // 10, 20, random))
    path = folder / "edges"
    np.savetxt(path, random.permutation(ends), fmt="n%d")
    return Job(
        ["info", str(path)],
        lambda: graphmatch.Graph(path).edge_count,
        lambda count: 100.0 * count / len(ends),
        {"igraph": lambda: lambda: igraph.Graph.Read_Ncol(str(path), directed=False).ecount()},
    )


def cases(data: Path | None) -> Iterator[Case]:
    for nodes, draws in ((100, 10), (1000, 1), (10_000, 1), (100_000, 1)):
        yield matching("networks", f"hubs-{nodes}", partial(network, nodes, 20, True), draws)
    yield matching("networks", "random-1000", partial(network, 1000, 10, False))
    yield matching("networks", "random-100000", partial(network, 100_000, 20, False))
    yield matching("huge", "hubs-1000000", partial(network, 1_000_000, 20, True))
    yield matching("shapes", "mesh-jitter-30", partial(mesh, 30, 0.02, 0), 15)
    yield matching("shapes", "mesh-added-30", partial(mesh, 30, 0, 0.3), 15)
    yield matching("shapes", "mesh-400", partial(mesh, 400, 0.001, 0.1))
    yield matching("shapes", "mesh-100000", partial(mesh, 100_000, 0, 0.02))
    yield matching("shapes", "points-jitter-30", partial(scattered, 30, 0.02, (0, 0)), 15)
    yield matching("shapes", "points-clutter-30", partial(scattered, 30, 0.01, (0.5, 0.5)), 15)
    yield matching("shapes", "points-400", partial(scattered, 400, 0.002, (0, 0.2)))
    yield matching("shapes", "points-10000", partial(scattered, 10_000, 0.0005, (0.1, 0.1)))
    features: list[tuple[str, Callable[[int, Path, Random], Job], tuple[int, ...]]] = [
        ("isomorphism", isomorphism, (100, 1000, 10_000)),
        ("subgraph", subgraph, (100, 1000, 10_000)),
        ("assignment", assignment, (100, 1000, 4000)),
        ("qap", quadratic, (12, 30, 100)),
        ("distance", distance, (7, 12, 1000)),
        ("align", alignment, (3, 10, 100)),
        ("search", search, (100, 1000, 10_000)),
        ("read", reading, (10_000, 100_000, 1_000_000)),
        *(
            (name, partial(method, name), (30, 100, 1000))
            for name in ("faq", "sdp", "kernel-softassign")
        ),
    ]
    for feature, job, sizes in features:
        for size, draws in zip(sizes, (5, 3, 1), strict=True):
            yield Case("features", f"{feature}-{size}", partial(job, size), draws)
    if data:
        yield from (matching("public", *case) for case in public.networks(data).items())
        yield from (matching("shapes", *case, 15) for case in public.landmarks(data).items())
