"""Many graphs at once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from . import _native
from ._answer import Match, named
from ._graph import Graph, alike, read_collection
from ._knowledge import question
from ._running import Conditions, Progress, changes
from ._values import is_path, whole


def match_pairs(
    pairs: Iterable[Sequence[Any] | Mapping[str, Any]],
    *,
    executor: Any = None,
    directed: bool | None = None,
    method: str = "auto",
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **settings: Any,
) -> list[Match]:
    """Matches each pair as `match` would, spread over the cores.

    Args:
        pairs: Each is `(a, b)`, or a dictionary of `a`, `b` and any of `known`, `prior`, `forbid`,
            `nodes_a` and `nodes_b`.
        executor: Spreads them over its workers instead: a `concurrent.futures.Executor`, or a Dask
            `Client`. Files are read here, so the workers need only graphmatch.
        time_limit: For the whole call; with an executor, for each pair.
    """
    asked = []
    for pair in pairs:
        if not isinstance(pair, Mapping):
            a, b = pair
            pair = {"a": a, "b": b}
        asked.append(question(**{"directed": directed, **pair}))
    problems, choice = [one.problem for one in asked], (method, changes(settings))
    with Conditions(seed, time_limit, threads, progress) as running:
        if executor is None:
            solutions = _native.match_pairs(problems, choice, running)
        else:
            jobs = [partial(solve, one, choice, (*running[:3], None)) for one in problems]
            solutions = gathered([executor.submit(job) for job in jobs], running[3])
    return [Match(*parts) for parts in zip(asked, solutions)]


def solve(problem: _native.Problem, choice: Any, running: Any) -> _native.Solution:
    """What a worker does."""
    return problem.solve(choice, False, running)


def gathered(futures: list[Any], listener: Any) -> list[_native.Solution]:
    solutions = []
    try:
        for future in futures:
            solutions.append(future.result())
            if listener:
                listener("matching pairs", len(solutions), len(futures))
    finally:
        for future in futures[len(solutions) :]:
            future.cancel()
    return solutions


def each_of(graphs: Any, directed: bool | None) -> list[Graph]:
    """A list of graphs, or those in one file."""
    sources = read_collection(graphs, directed=directed) if is_path(graphs) else list(graphs)
    return alike(sources, directed)


@dataclass(frozen=True)
class Alignment:
    """One matching across many graphs.

    Attributes:
        rows: Nodes that are the same, one from each graph, or None where a graph lacks it.
        support: For each row, how far the matches of two graphs at a time bear it out, from 0 to 1.
        findings: The places of two graphs, and what their `Match` found.
        stop: `finished` or `time_limit`.
    """

    rows: list[tuple[Any, ...]]
    support: list[float | None]
    findings: list[tuple[int, int, str]]
    stop: str

    def between(self, first: int, second: int) -> dict[Any, Any]:
        """The pairs between two of the graphs, counted from 0."""
        pairs = ((row[first], row[second]) for row in self.rows)
        return {a: b for a, b in pairs if a is not None and b is not None}

    def to_frame(self) -> Any:
        """A pandas table with a column for each graph, and `support`."""
        import pandas

        return pandas.DataFrame(self.rows, dtype=object).assign(support=self.support)


def align(
    graphs: Any,
    *,
    directed: bool | None = None,
    method: str = "auto",
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **settings: Any,
) -> Alignment:
    """One matching across a list of graphs or of `points`, or all the graphs in a file, that is
    consistent around every cycle. The other arguments are those of `match`."""
    every = each_of(graphs, directed)
    with Conditions(seed, time_limit, threads, progress) as running:
        natives = [graph._compiled for graph in every]
        places, support, findings, stop = _native.align(
            natives, (method, changes(settings)), running
        )
    rows = [
        tuple(None if place is None else graph.nodes[place] for graph, place in zip(every, row))
        for row in places
    ]
    return Alignment(rows, support, findings, stop)


class Hit(NamedTuple):
    """A graph that a search found: its place in the collection; a number of nodes and edges to
    delete and insert that turns the query into it; a bound below which none does; and the pairs."""

    graph: int
    distance: int
    bound: int
    pairs: dict[Any, Any]


class Index:
    """A list of graphs, or those in a file, prepared once for many searches. Only nodes and edges
    count. Unpickling prepares it again."""

    def __init__(
        self,
        graphs: Any,
        *,
        directed: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
        progress: Progress = None,
    ) -> None:
        self._graphs, self._seed = each_of(graphs, directed), seed
        with Conditions(seed, None, threads, progress) as running:
            self._compiled = _native.Index([graph._compiled for graph in self._graphs], running)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Index, seed=self._seed, progress=False), (self._graphs,)

    def __len__(self) -> int:
        return len(self._graphs)

    def search(self, query: Any, top: int = 5, **options: Any) -> list[Hit]:
        """The `top` nearest graphs, nearest first. The `options` are those of `search_each`."""
        return self.search_each([query], top, **options)[0]

    def search_each(
        self,
        queries: Any,
        top: int = 5,
        *,
        method: str | None = None,
        seed: int = 0,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: Progress = None,
        **settings: Any,
    ) -> list[list[Hit]]:
        """Searches for a list of graphs, or those in a file, on all cores. A `method` also matches
        the last few candidates, which takes longer. The other arguments are those of `match`."""
        if settings and method is None:
            raise TypeError(f"{', '.join(settings)} is no argument, and there is no method to set")
        asked, count = each_of(queries, self._graphs[0].directed), whole(top, "top", 1, 2**31)
        choice = None if method is None else (method, changes(settings))
        with Conditions(seed, time_limit, threads, progress) as running:
            found = self._compiled.search([one._compiled for one in asked], count, choice, running)
        return [
            [Hit(*hit[:3], named(hit[3], query, self._graphs[hit[0]])) for hit in hits]
            for query, hits in zip(asked, found)
        ]
