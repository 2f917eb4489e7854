"""The conditions of a run, and a method's settings, as the compiled part takes them."""

import sys
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ._values import whole

Listener = Callable[[str, int, int], object]
Progress = Listener | bool | None
Running = tuple[int, float | None, int, Listener | None]

# Sooner, and the line flickers on short runs; later, and the call seems stuck.
PATIENCE_SECONDS = 0.7
LINE_WIDTH = 60
MOST_THREADS = 1024


class Conditions:
    """Gives a `Running` inside `with`, and clears the line of progress afterwards."""

    def __init__(
        self, seed: int, time_limit: float | None, threads: int | None, progress: Progress
    ) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise ValueError(f"`time_limit` is a number of seconds, zero or more, not {time_limit}")
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError("`progress` must be a function, True, False or None")
        self.seed = whole(seed, "seed", 0, 2**64 - 1)
        self.time_limit = None if time_limit == float("inf") else time_limit
        self.threads = 0 if threads is None else whole(threads, "threads", 1, MOST_THREADS)
        self.progress = progress
        self.start = time.monotonic()
        self.is_shown = False

    def __enter__(self) -> Running:
        if callable(self.progress):
            return self.seed, self.time_limit, self.threads, self.progress
        listener = None if self.progress is False else self.show
        return self.seed, self.time_limit, self.threads, listener

    def __exit__(self, *_: object) -> None:
        if self.is_shown:
            print(f"\r{'':{LINE_WIDTH}}\r", end="", file=sys.stderr, flush=True)

    def show(self, phase: str, done: int, total: int) -> None:
        seconds = time.monotonic() - self.start
        if self.progress or (seconds >= PATIENCE_SECONDS and is_watched()):
            line = f"{seconds:3.0f}s {done / max(total, done, 1):4.0%} {phase}"
            print(f"\r{line:{LINE_WIDTH}}", end="", file=sys.stderr, flush=True)
            self.is_shown = True


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


def changes(settings: Mapping[str, Any], prefix: str = "") -> list[tuple[str, str]]:
    """Settings as `--set` takes them. A nested one may be a dictionary."""
    texts = []
    for name, value in settings.items():
        if isinstance(value, Mapping):
            texts += changes(value, f"{prefix}{name}.")
        elif isinstance(value, (bool, np.bool_)):
            texts.append((prefix + name, str(value).lower()))
        else:
            texts.append((prefix + name, "null" if value is None else str(value)))
    return texts
