"""Draws accuracy against time."""

from __future__ import annotations

from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

STYLES = {
    "graphmatch": ("#0072b2", "o"),
    "scipy FAQ": ("#d55e00", "s"),
    "graspologic": ("#009e73", "^"),
    "POT": ("#cc79a7", "D"),
}


def draw(points: dict[str, list[tuple[float, float]]], path: Path) -> None:
    """`points` has each tool's seconds and percent right, case by case."""
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "graphmatch"})
    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for tool, (colour, marker) in STYLES.items():
        if points.get(tool):
            seconds, right = zip(*points[tool], strict=True)
            axes.scatter(seconds, right, c=colour, marker=marker, label=tool, alpha=0.85)
    axes.set(xscale="log", xlabel="seconds", ylabel="nodes matched rightly, %", ylim=(-3, 103))
    axes.set_title("Pairs of networks, one mark for each pair and tool")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
