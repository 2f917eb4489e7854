"""Threads, signals and other processes."""

import multiprocessing
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import networkx as nx
import numpy as np
import pytest
from conftest import shuffled
from distributed import Client, LocalCluster

import graphmatch as gm

# It is never proved, so a search uses all its time.
ENDLESS = partial(gm.qap, *np.random.default_rng(1).integers(99, size=(2, 60, 60)), time_limit=600)


def test_another_thread_runs_meanwhile_and_its_ctrl_c_ends_the_call(pair):
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        ENDLESS(threads=1)
    # The one thread is free again only if the search has ended too.
    assert gm.match(pair.a, pair.b, threads=1).pairs == pair.truth


def test_progress_is_told_or_shown(pair, capsys):
    pair.b.remove_edge(*next(iter(pair.b.edges)))
    heard = []
    gm.match(pair.a, pair.b, progress=lambda *step: heard.append(step))
    assert heard and capsys.readouterr().err == ""
    gm.match(pair.a, pair.b, progress=True)
    assert "%" in capsys.readouterr().err


def dask_client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        yield client


def no_executor():
    yield None


def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def forks():
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as executor:
        yield executor


@pytest.fixture(params=[no_executor, threads, forks, dask_client])
def executor(request):
    yield from request.param()


def test_a_batch_gives_the_answers_of_single_calls(executor):
    graphs = [nx.gnp_random_graph(40, 0.2, seed=seed) for seed in range(5)]
    pairs = [shuffled(graph, 1, lambda place: object())[:2] for graph in graphs]
    for a, _ in pairs:
        a.remove_edges_from(list(a.edges)[::9])
    alone = [gm.match(a, b) for a, b in pairs]
    together = gm.match_pairs(pairs, executor=executor)
    assert [(x.pairs, x.confidence) for x in together] == [(x.pairs, x.confidence) for x in alone]
    with pytest.raises(ValueError, match="known pairs"):
        asked = {"a": graphs[0], "b": graphs[1], "known": {0: 0}}
        gm.match_pairs([asked], executor=executor, method="umeyama")
