import random
from typing import NamedTuple

import networkx as nx
import pytest


class Pair(NamedTuple):
    a: nx.Graph
    b: nx.Graph
    truth: dict


def shuffled(graph, seed, name=lambda place: place):
    """`graph` under other names and in another order, and which node became which."""
    order = random.Random(seed).sample(list(graph), len(graph))
    truth = {node: name(place) for place, node in enumerate(order)}
    copy = type(graph)()
    copy.add_nodes_from((truth[node], graph.nodes[node]) for node in order)
    edges = random.Random(seed).sample(list(graph.edges(data=True)), graph.number_of_edges())
    copy.add_edges_from((truth[a], truth[b], data) for a, b, data in edges)
    return Pair(graph, copy, truth)


@pytest.fixture
def pair():
    """A graph without symmetries, and a copy."""
    return shuffled(nx.gnp_random_graph(30, 0.25, seed=1), 2)
