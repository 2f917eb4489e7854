"""Says which node of one graph is which node of another, and how sure that is.

>>> import graphmatch
>>> a = [("ant", "bee"), ("bee", "cat")]
>>> graphmatch.match(a, [(3, 1), (2, 3)], directed=True).pairs
{'ant': 2, 'bee': 3, 'cat': 1}
"""

from ._answer import Match
from ._collection import Alignment, Hit, Index, align, match_pairs
from ._graph import Graph, delaunay, points, read_collection
from ._matching import match, match_points, methods, score
from ._native import VERSION as __version__
from ._proofs import Assignment, Distance, Edit, distance, qap
from ._scipy import linear_sum_assignment, quadratic_assignment
from ._spectra import embed, geodesic_distances, heat_kernel, kernel, laplacian, vertex_entropies

__all__ = [
    "Alignment",
    "Assignment",
    "Distance",
    "Edit",
    "Graph",
    "Hit",
    "Index",
    "Match",
    "__version__",
    "align",
    "delaunay",
    "distance",
    "embed",
    "geodesic_distances",
    "heat_kernel",
    "kernel",
    "laplacian",
    "linear_sum_assignment",
    "match",
    "match_pairs",
    "match_points",
    "methods",
    "points",
    "qap",
    "quadratic_assignment",
    "read_collection",
    "score",
    "vertex_entropies",
]
