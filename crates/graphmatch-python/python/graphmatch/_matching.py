"""Matching two graphs or two point sets, and judging a matching."""

import json
from typing import Any

from . import _native
from ._answer import Match
from ._graph import points
from ._knowledge import matching_of, question
from ._running import Conditions, Progress, changes


def match(
    a: Any,
    b: Any,
    *,
    directed: bool | None = None,
    known: Any = None,
    prior: Any = None,
    forbid: Any = None,
    nodes_a: Any = None,
    nodes_b: Any = None,
    method: str = "auto",
    bound: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **settings: Any,
) -> Match:
    """Finds which node of `a` is which node of `b`. Names never influence the answer.

    Args:
        a: Anything that `Graph` takes, or a `Graph`.
        b: The graph to compare it with, of the same type or another.
        directed: Overrules what the two say of their direction.
        known: Pairs that the answer must contain: a dictionary, a list of pairs, a data frame's
            first two columns, or a path.
        prior: Scores on any scale, where higher is likelier: `{(a, b): score}`, a list of triples,
            a data frame's first three columns, a matrix with a row for each node of `a`, or a path.
        forbid: Pairs that the answer must not contain, given as `known` is.
        nodes_a: Attributes of the nodes of `a`, as `Graph` takes them.
        nodes_b: Those of `b`. Attributes with the same name are compared.
        method: One of those that `methods` lists.
        bound: Works for a tighter bound on the edges that can be kept, which can take minutes.
        seed: The same seed gives the same answer, on any number of threads.
        time_limit: Gives the best answer found in this many seconds.
        threads: By default, one for each core.
        progress: True shows a line of progress, and False none. By default a long run shows one on
            a terminal or in a notebook. A function is called with the phase, the steps that are
            done, and their total.
        **settings: The method's own.

    Raises:
        ValueError: The input is malformed, or the method cannot take it.
        TypeError: An argument has the wrong type.
    """
    asked = question(a, b, directed, known, prior, forbid, nodes_a, nodes_b)
    with Conditions(seed, time_limit, threads, progress) as running:
        return Match(asked, asked.problem.solve((method, changes(settings)), bound, running))


def match_points(a: Any, b: Any, **options: Any) -> Match:
    """Matches two point sets, each as `points` takes it, with the `options` of `match`.
    `mirror=True` lets one be a mirror image of the other."""
    return match(points(a), points(b), **options)


def score(
    a: Any, b: Any, pairs: Any, *, truth: Any = None, directed: bool | None = None
) -> dict[str, float]:
    """The measures of any tool's `pairs`, as the command `score` gives them. `pairs` and `truth`
    are given as `known` is to `match`."""
    asked = question(a, b, directed)
    right = None if truth is None else matching_of(truth, asked.a, asked.b)
    if right == []:
        raise ValueError("the truth has no pair")
    found = matching_of(pairs.pairs if isinstance(pairs, Match) else pairs, asked.a, asked.b)
    return dict(json.loads(asked.problem.score(found, right)))


def methods() -> dict[str, dict[str, Any]]:
    """Each method's `summary`, and its `settings` with their defaults as text."""
    return {
        name: {"summary": summary, "settings": dict(settings)}
        for name, summary, settings in _native.methods()
    }
