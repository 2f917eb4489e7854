"""Edit distance and quadratic assignment, each with a bound."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _native
from ._answer import named
from ._knowledge import labels_of, question
from ._running import Conditions, Progress, changes
from ._values import existing, finite_matrix, is_path


@dataclass(frozen=True)
class Assignment:
    """The cheapest pairs that were found.

    Attributes:
        pairs: Each row with its column, or each node of A that stays with the node that it becomes.
        objective: Their cost.
        bound: Nothing costs less.
        status: `optimal` if the two meet, else `unproved`.
        stop: `finished` or `time_limit`.
        note: Why a bound that was asked for was not computed.
    """

    pairs: dict[Any, Any]
    objective: float
    bound: float
    status: str
    stop: str
    note: str | None


class Edit(NamedTuple):
    """One step in turning A into B. Deleted nodes and edges are A's, and inserted ones B's."""

    kind: str
    nodes: tuple[Any, ...]
    cost: float


@dataclass(frozen=True)
class Distance(Assignment):
    """An edit distance, which is its `objective`, with the `edits` in an order that works."""

    edits: list[Edit]


def distance(
    a: Any,
    b: Any,
    *,
    directed: bool | None = None,
    labels_a: Any = None,
    labels_b: Any = None,
    bound: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **costs: float,
) -> Distance:
    """The cheapest edits that turn `a` into `b`. Weights, attributes and layers do not count.

    Labels are a dictionary by node, a list in the nodes' order, or a path. The `costs` are
    `delete_node`, `insert_node`, `relabel_node`, `delete_edge` and `insert_edge`, each 1 by
    default. The other arguments are those of `match`.
    """
    asked = question(a, b, directed)
    graphs, labels = (asked.a, asked.b), None
    if asked.a._compiled.has_points and not asked.a.edge_count:
        raise ValueError("edit distance needs graphs, not point sets")
    if (labels_a is None) != (labels_b is None):
        raise ValueError("give the labels of both graphs, or of neither")
    if labels_a is not None:
        codes: dict[Any, int] = {}
        both = labels_of(labels_a, asked.a, "first"), labels_of(labels_b, asked.b, "second")
        labels = [[codes.setdefault(label, len(codes)) for label in own] for own in both]
    with Conditions(seed, time_limit, threads, progress) as running:
        proved, steps = asked.problem.distance(changes(costs), labels, bound, running)
    edits = [
        Edit(kind, tuple(graphs[side].nodes[node] for side, node in nodes), cost)
        for kind, nodes, cost in steps
    ]
    return Distance(named(proved[0], *graphs), *proved[1:], edits)


def qap(
    a: Any,
    b: Any = None,
    *,
    bound: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Assignment:
    """The permutation p with the least sum of `a[i, j] * b[p[i], p[j]]` that can be found. `a` may
    also be the path of a QAPLIB or `.dd` file. The other arguments are those of `match`."""
    with Conditions(seed, time_limit, threads, progress) as running:
        if is_path(a) and b is None:
            proved = _native.quadratic_file(existing(a), bound, running)
        else:
            matrices = [finite_matrix(a, "`a`"), finite_matrix(b, "`b`")]
            proved = _native.quadratic_matrices(matrices, [], [], bound, False, running)
    return Assignment(dict(proved[0]), *proved[1:])
