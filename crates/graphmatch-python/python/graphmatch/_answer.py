"""What `match` answers."""

import html
import os
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from . import _native
from ._graph import Graph
from ._knowledge import Question


def named(pairs: Iterable[tuple[int, int]], a: Graph, b: Graph) -> dict[Any, Any]:
    """Pairs of places as a dictionary of the user's nodes."""
    of_a, of_b = a.nodes, b.nodes
    return {of_a[x]: of_b[y] for x, y in pairs}


class Match:
    """Which node of A is which node of B. In a notebook it shows its picture."""

    def __init__(self, question: Question, solution: _native.Solution) -> None:
        self._question, self._solution = question, solution

    @cached_property
    def pairs(self) -> dict[Any, Any]:
        """Each node of A that has a partner, with that node of B."""
        return named(self._solution.pairs(), self._question.a, self._question.b)

    @cached_property
    def confidence(self) -> dict[Any, float]:
        """By the node of A, the probability that its pair is right. It is empty for a method that
        has no probabilities."""
        return dict(zip(self.pairs, self._solution.confidence() or ()))

    @cached_property
    def _candidates(self) -> list[list[tuple[int, float]]] | None:
        return self._solution.candidates()

    def candidates(self, node: Hashable) -> dict[Any, float]:
        """The likely partners of a node of A, likeliest first, with their probabilities."""
        place = self._question.a._place(node, "first")
        listed = self._candidates[place] if self._candidates else []
        return {self._question.b.nodes[other]: probability for other, probability in listed}

    @property
    def edges_kept(self) -> int:
        """The number of edges of A that the pairs map onto edges of B."""
        return self._solution.edges_kept

    @property
    def bound(self) -> int:
        """No matching keeps more edges than this."""
        return self._solution.bound

    @property
    def status(self) -> str:
        """`optimal` if no matching can keep more edges, else `unproved`."""
        return self._solution.status

    @property
    def stop(self) -> str:
        """`finished` or `time_limit`."""
        return self._solution.stop

    @property
    def approach(self) -> str | None:
        """The way that the method chose for this input, if it has several."""
        return self._solution.approach

    @property
    def findings(self) -> list[str]:
        """Those of `no_real_match`, `rival_answer` and `mirror_image` that hold."""
        return self._solution.findings()

    @property
    def contradicted(self) -> dict[Any, Any]:
        """The known pairs that the edges speak against. They are among the pairs all the same."""
        return named(self._solution.contradicted(), self._question.a, self._question.b)

    @property
    def unused(self) -> list[str]:
        """The priors, attributes and kinds of edge that say nothing, and so were not used."""
        return self._solution.unused()

    @property
    def notes(self) -> list[str]:
        """What was merged, ignored or assumed."""
        question, note = self._question, self._solution.note
        notes = [f"A: {note}" for note in question.a.notes]
        notes += [f"B: {note}" for note in question.b.notes]
        return notes + question.notes + question.problem.notes() + ([note] if note else [])

    def to_frame(self) -> Any:
        """A pandas table with the columns `a`, `b` and `confidence`, and a row for every node of
        both graphs. A node without a partner has None beside it."""
        import pandas

        matched = set(self.pairs.values())
        rows = [(a, self.pairs.get(a), self.confidence.get(a)) for a in self._question.a.nodes]
        rows += [(None, b, None) for b in self._question.b.nodes if b not in matched]
        frame = pandas.DataFrame(rows, columns=["a", "b", "confidence"], dtype=object)
        return frame.astype({"confidence": float})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a page (`.html`), its picture (`.svg`), `.json`, `.csv`, or else a table with
        tabs, as the command does."""
        self._solution.save(path, self.notes)

    def __repr__(self) -> str:
        headline, facts, warnings = self._solution.verdict()
        return f"<Match: {' '.join([headline, *facts, *warnings])}>"

    def _repr_svg_(self) -> str:
        return self._solution.text("svg", [])

    def _repr_html_(self) -> str:
        headline, facts, warnings = self._solution.verdict()
        words = html.escape(" ".join(facts + warnings))
        return f"<p><b>{headline}</b> {words}</p>\n{self._repr_svg_()}"
