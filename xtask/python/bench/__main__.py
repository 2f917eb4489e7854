"""Runs the cases, and writes their table and chart."""

from __future__ import annotations

import argparse
import csv
import tempfile
from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from . import chart, timing
from .catalogue import Case, cases
from .pairs import Array

COLUMNS = [
    "suite",
    "case",
    "tool",
    "score",
    "seconds",
    "rust",
    "python",
    "all_seeds",
    "sure_right",
    "right_sure",
    "calibration",
]
Row = dict[str, Any]


def trust(confidence: Array, right: Array) -> Row:
    """In percent. The calibration error is the mean gap between confidence and truth, in ten bins."""
    is_sure, bins = confidence >= 0.9, np.minimum(10 * confidence, 9).astype(int)
    return {
        "sure_right": 100 * right[is_sure].mean() if is_sure.any() else None,
        "right_sure": 100 * is_sure[right].mean() if right.any() else None,
        "calibration": 100 * np.abs(np.bincount(bins, confidence - right)).sum() / len(bins),
    }


def measure(case: Case, options: argparse.Namespace) -> list[Row]:
    """Our row, and one for each peer. `score` and the times are those of the first seed, on which
    alone the peers run."""
    samples: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    ours, trusts = samples["graphmatch"], []
    for seed in options.seeds:
        random = np.random.default_rng([seed, *case.name.encode()])
        for _ in range(case.draws):
            with tempfile.TemporaryDirectory() as folder:
                job = case.job(Path(folder), random)
                seconds, answer = timing.timed(job.python)
                ours["all_seeds"].append(job.judge(answer))
                trusts += [job.trust(answer)] if job.trust and answer.confidence else []
                if seed != options.seeds[0]:
                    continue
                ours["score"].append(ours["all_seeds"][-1])
                ours["python"].append(seconds)
                ours["rust"].append(timing.in_rust(job))
                ours["seconds"].append(timing.as_command(job))
                for name in job.peers if options.patience else []:
                    result = timing.of_peer(job, name, options.patience)
                    for column, value in zip(
                        ["seconds", "score"], result or [None] * 2, strict=True
                    ):
                        samples[name][column].append(value)
    rows: list[Row] = [
        {"suite": case.suite, "case": case.name, "tool": tool}
        | {column: None if None in values else mean(values) for column, values in columns.items()}
        for tool, columns in samples.items()
    ]
    if trusts:
        rows[0] |= trust(*map(np.concatenate, zip(*trusts, strict=True)))
    return rows


def text(value: Any, column: str) -> str:
    if not isinstance(value, float):
        return "" if value is None else str(value)
    return f"{value:.3g}" if column in ("seconds", "rust", "python") else f"{value:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="cargo xtask bench", description=__doc__)
    parser.add_argument(
        "names", nargs="*", help="suites, or cases such as `qap-*`; by default all but `huge`"
    )
    parser.add_argument("--data", type=Path, help="adds the public data sets in this folder")
    parser.add_argument("--out", type=Path, default=Path("target/bench"))
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument(
        "--patience", type=float, default=6, help="seconds for each peer; 0 leaves them out"
    )
    options = parser.parse_args()

    def is_wanted(case: Case) -> bool:
        if not options.names:
            return case.suite != "huge"
        return any(name == case.suite or fnmatch(case.name, name) for name in options.names)

    wanted = list(filter(is_wanted, cases(options.data)))
    if not wanted:
        parser.error("no case has such a name")
    options.out.mkdir(parents=True, exist_ok=True)
    line = "{1:24}{2:17}" + "".join(f"{{{place}:>12}}" for place in range(3, len(COLUMNS)))
    print(line.format(*COLUMNS))
    marks = defaultdict(list)
    with (options.out / "benchmarks.csv").open("w") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(COLUMNS)
        for case in wanted:
            rows = measure(case, options)
            for row in rows:
                cells = [text(row.get(column), column) for column in COLUMNS]
                table.writerow(cells)
                print(line.format(*cells), flush=True)
            finished = [row for row in rows if row["seconds"]]
            for row in (
                finished if case.suite in ("networks", "public") and len(finished) > 1 else []
            ):
                marks[row["tool"]].append((row["seconds"], row["score"]))
    if marks:
        chart.draw(marks, options.out / "benchmarks.svg")


if __name__ == "__main__":
    main()
