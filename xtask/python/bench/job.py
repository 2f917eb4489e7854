"""One piece of work, as each of graphmatch's interfaces and each peer does it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

import graphmatch

from .pairs import NONE, Array, Pair
from .peers import Peer

# By each peer's name, what builds its input and returns the call to time.
Calls = dict[str, Callable[[], Callable[[], Any]]]


@dataclass
class Job:
    """`arguments` serve the command and `xtask library`. `python` and each peer's call return an
    answer, which `judge` scores. `trust` gives the confidence of our pairs, and which are right."""

    arguments: list[str]
    python: Callable[[], Any]
    judge: Callable[[Any], float]
    peers: Calls = field(default_factory=dict)
    has_command: bool = True
    trust: Callable[[Any], tuple[Array, Array]] | None = None


def written(side: Any, path: Path, directed: bool = False) -> str:
    if isinstance(side, np.ndarray):
        np.savetxt(path, side, delimiter=",", header="x,y", comments="")
        return str(path)
    edges = (side if directed else sparse.triu(side)).tocoo()
    columns = [edges.row, edges.col, edges.data][: 3 if (edges.data != 1).any() else 2]
    line = " ".join(["n{}", "n{}", "{:g}"][: len(columns)]) + "\n"
    alone = np.flatnonzero(side.sum(0) + side.sum(1) == 0)
    with path.open("w") as file:
        file.writelines(map(line.format, *(column.tolist() for column in columns)))
        file.writelines(map("n{}\n".format, alone))
    return str(path)


def partners(answer: Any, nodes: int) -> Array:
    if isinstance(answer, np.ndarray):
        return answer
    found = np.full(nodes, NONE)
    found[list(answer.pairs)] = list(answer.pairs.values())
    return found


def match(
    pair: Pair, folder: Path, peers: dict[str, Peer], method: str = "auto", by_edges: bool = False
) -> Job:
    """Scored by the percent of the nodes with a partner that get it, or of A's edges that are kept."""
    sides = [
        written(side, folder / name, pair.directed) for side, name in [(pair.a, "a"), (pair.b, "b")]
    ]
    arguments = ["match", *sides, "--method", method] + ["--directed"] * pair.directed
    if pair.known:
        (folder / "known").write_text("".join(f"n{a} n{b}\n" for a, b in pair.known))
        arguments += ["--known", str(folder / "known")]
    is_open = ~np.isin(np.arange(len(pair.truth)), [a for a, _ in pair.known])
    counts = is_open & (pair.truth != NONE)

    def python() -> Any:
        options: dict[str, Any] = {"method": method, "progress": False}
        if pair.has_points:
            return graphmatch.match_points(pair.a, pair.b, **options)
        return graphmatch.match(
            pair.a, pair.b, directed=pair.directed, known=pair.known or None, **options
        )

    def judge(answer: Any) -> float:
        found = partners(answer, len(pair.truth))
        if by_edges:
            ends = found[np.array(pair.a.nonzero())]
            return 100 * float(np.mean(pair.b[ends[0], ends[1]] * (ends != NONE).all(0)))
        return 100 * float(np.mean((found == pair.truth)[counts]))

    def trust(answer: Any) -> tuple[Array, Array]:
        is_judged = is_open if pair.is_complete else counts
        nodes = [node for node in answer.confidence if is_judged[node]]
        right = (partners(answer, len(pair.truth)) == pair.truth)[nodes]
        return np.array([answer.confidence[node] for node in nodes]), right

    calls: Calls = {name: partial(peer, pair) for name, peer in peers.items()}
    return Job(arguments, python, judge, calls, trust=None if by_edges else trust)
