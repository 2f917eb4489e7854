"""The papers' kernels and embeddings. Each takes an undirected graph of up to 10,000 nodes, in any
form that `Graph` takes, and gives an array whose rows are in the order of its nodes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._graph import Graph
from ._values import finite_matrix, whole


def laplacian(graph: Any, kind: str = "combinatorial") -> NDArray[np.float64]:
    """The `combinatorial` or the `normalised` Laplacian."""
    return _native.laplacian(Graph(graph)._compiled, kind)


def kernel(
    graph: Any,
    name: str = "diffusion",
    *,
    laplacian: str = "normalised",
    beta: float = 1.0,
    a: float = 2.0,
    p: int = 2,
) -> NDArray[np.float64]:
    """A regularization kernel of the Laplacian L: `diffusion`, exp(-beta L);
    `regularised-laplacian`, (I + beta L)^-1; `p-step`, (a I - L)^p; or `inverse-cosine`,
    cos(pi L / 4)."""
    parameters = beta, a, whole(p, "p", 0, 2**32 - 1)
    return _native.kernel(Graph(graph)._compiled, name, laplacian, parameters)


def heat_kernel(graph: Any, time: float, *, laplacian: str = "normalised") -> NDArray[np.float64]:
    """exp(-time L), which is the diffusion kernel."""
    return kernel(graph, "diffusion", laplacian=laplacian, beta=time)


def vertex_entropies(kernel: Any) -> NDArray[np.float64]:
    """The entropy of each row of a kernel's matrix, scaled to sum to one."""
    return _native.vertex_entropies(finite_matrix(kernel, "the kernel"))


def geodesic_distances(graph: Any) -> NDArray[np.float64]:
    """The length of the shortest path between each two nodes, or infinity. Weights are lengths."""
    return _native.geodesic_distances(Graph(graph)._compiled)


def embed(graph: Any, name: str = "isomap", dimensions: int = 2) -> NDArray[np.float64]:
    """Coordinates for each node: `isomap`, `laplacian-eigenmap`, `heat-kernel` or `commute-time`."""
    return _native.embed(Graph(graph)._compiled, name, whole(dimensions, "dimensions", 1, 2**31))
