"""Times a job through Rust, the command, Python and the peers."""

from __future__ import annotations

import multiprocessing
import os
import subprocess
import time
import warnings
from collections.abc import Callable
from statistics import median
from typing import Any

from .job import Job

# A quick call is repeated for this many seconds, and its median counts.
LEAST_SECONDS = 0.05


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < LEAST_SECONDS:
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return median(times), answer


def in_rust(job: Job) -> float:
    return float(subprocess.check_output([os.environ["XTASK"], "library", *job.arguments]))


def as_command(job: Job) -> float | None:
    def run() -> None:
        command = [os.environ["GRAPHMATCH"], *job.arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    return timed(run)[0] if job.has_command else None


def of_peer(job: Job, name: str, patience: float) -> tuple[float, float] | None:
    """Its seconds and its score, or None if it takes longer than `patience`. It runs in a process
    of its own, which can be ended."""
    ours, theirs = multiprocessing.Pipe()

    def run() -> None:
        warnings.simplefilter("ignore")
        call = job.peers[name]()
        theirs.send("ready")
        seconds, answer = timed(call)
        # The first call in a new process also starts its threads.
        seconds = timed(call)[0] if seconds < 0.5 else seconds
        theirs.send((seconds, job.judge(answer)))

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    theirs.close()
    ours.recv()
    result: tuple[float, float] | None = ours.recv() if ours.poll(patience) else None
    process.kill()
    process.join()
    return result
