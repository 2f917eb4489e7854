"""Two functions of `scipy.optimize`, with its arguments, its shapes and the words of its errors."""

import operator
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._running import Conditions
from ._values import finite_matrix, floats, real

OPTIONS = {"maximize", "partial_match", "partial_guess", "rng", "time_limit", "threads", "progress"}
# They steer scipy's own iteration, so they are checked and have no effect.
FAQ_OPTIONS = {"P0", "shuffle_input", "maxiter", "tol"}


def linear_sum_assignment(
    cost_matrix: Any, maximize: bool = False
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows, in order, and the columns of a cheapest assignment, as in scipy. An infinite cost
    forbids its pair."""
    costs = floats(cost_matrix, "the cost matrix")
    if costs.ndim != 2:
        raise ValueError(f"expected a matrix (2-D array), got a {costs.ndim} array")
    costs = -costs if maximize else costs
    try:
        return _native.linear_assignment(costs)
    except ValueError as error:
        is_invalid = not (costs > -np.inf).all() or "forbidden entry" not in str(error)
        cause = (
            "matrix contains invalid numeric entries" if is_invalid else "cost matrix is infeasible"
        )
        raise ValueError(f"{cause}: {error}") from None


def quadratic_assignment(
    A: Any, B: Any, method: str = "faq", options: Mapping[str, Any] | None = None
) -> Any:
    """The permutation with the least sum of `A * B[p][:, p]` that can be found, as in scipy.

    Both of scipy's names for a `method` run graphmatch's search, which goes on from FAQ's answer.
    It is brief, unless a `time_limit` gives it longer.

    Args:
        options: `maximize`, `partial_match`, `partial_guess` and `rng` as in scipy; `time_limit`,
            `threads` and `progress` as in `match`. `P0`, `shuffle_input`, `maxiter` and `tol` have
            no effect.

    Returns:
        A `scipy.optimize.OptimizeResult` with `col_ind`, `fun` and `nit`, which is 1 if there was
        anything to search. No permutation is better than its `bound`, and its `status` is
        `optimal` if that proves the answer.
    """
    from scipy.optimize import OptimizeResult, OptimizeWarning

    options = dict(options or {})
    if str(method).lower() not in ("faq", "2opt"):
        raise ValueError(f"method {method} must be in ('faq', '2opt')")
    if unknown := sorted(set(options) - OPTIONS - FAQ_OPTIONS):
        warnings.warn(f"Unknown solver options: {', '.join(unknown)}", OptimizeWarning, 2)
    A, B = square_matrices(A, B)
    known = partial_permutation(options, "partial_match", "seeds", len(A))
    guess = partial_permutation(options, "partial_guess", "entries", len(A))
    check_faq_options(options, len(A) - len(known))

    sign, seed = -1 if options.get("maximize") else 1, seed_of(options.get("rng"))
    matrices = [finite_matrix(A, "`A`"), sign * finite_matrix(B, "`B`")]
    pairs, bound, status, has_choice = known, None, "optimal", len(known) < len(A)
    if has_choice:
        limit, threads, progress = map(options.get, ("time_limit", "threads", "progress"))
        with Conditions(seed, limit, threads, progress) as running:
            pairs, _, bound, status, *_ = _native.quadratic_matrices(
                matrices, known, guess, False, limit is None, running
            )
    columns = np.array([column for _, column in sorted(pairs)], dtype=np.intp)
    # Products of small integer types would overflow.
    wide = np.result_type(A, B, np.int64)
    fun = (A.astype(wide) * B[columns][:, columns]).sum()
    bound = fun if bound is None else sign * bound
    return OptimizeResult(col_ind=columns, fun=fun, nit=int(has_choice), bound=bound, status=status)


def square_matrices(a: Any, b: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    a, b = np.atleast_2d(real(a, "`A`")), np.atleast_2d(real(b, "`B`"))
    for fails, cause in [
        (a.shape[0] != a.shape[1], "`A` must be square"),
        (b.shape[0] != b.shape[1], "`B` must be square"),
        (a.ndim != 2 or b.ndim != 2, "`A` and `B` must have exactly two dimensions"),
        (a.shape != b.shape, "`A` and `B` matrices must be of equal size"),
    ]:
        if fails:
            raise ValueError(cause)
    return a, b


def partial_permutation(
    options: Mapping[str, Any], name: str, noun: str, nodes: int
) -> list[tuple[int, int]]:
    if options.get(name) is None:
        return []
    pairs = np.atleast_2d(real(options[name], f"`{name}`")).astype(int)
    repeats = pairs.ndim == 2 and any(len(set(column)) < len(column) for column in pairs.T)
    for fails, cause in [
        (len(pairs) > nodes, f"can have only as many {noun} as there are nodes"),
        (pairs.shape[1] != 2, "must have two columns"),
        (pairs.ndim != 2, "must have exactly two dimensions"),
        ((pairs < 0).any(), "must contain only positive indices"),
        ((pairs >= nodes).any(), "entries must be less than number of nodes"),
        (repeats, "column entries must be unique"),
    ]:
        if fails:
            raise ValueError(f"`{name}` {cause}")
    return [(row, column) for row, column in pairs.tolist()]


def check_faq_options(options: Mapping[str, Any], free_rows: int) -> None:
    start = options.get("P0", "barycenter")
    if operator.index(options.get("maxiter", 1)) <= 0:
        raise ValueError("'maxiter' must be a positive integer")
    if options.get("tol", 1) <= 0:
        raise ValueError("'tol' must be a positive float")
    if isinstance(start, str):
        if start not in ("barycenter", "randomized"):
            raise ValueError("Invalid 'P0' parameter string")
        return
    start = np.atleast_2d(floats(start, "`P0`"))
    if start.shape != (free_rows, free_rows):
        raise ValueError("`P0` matrix must have shape m' x m', where m'=n-m")
    if (start < 0).any() or not np.allclose([start.sum(0), start.sum(1)], 1, atol=0.01):
        raise ValueError("`P0` matrix must be doubly stochastic")


def seed_of(rng: Any) -> int:
    """Warns where scipy does. Without a generator the answer is the same every time."""
    if isinstance(rng, np.random.RandomState):
        message = "Use of `RandomState` is deprecated, as in scipy; pass a `Generator`"
        warnings.warn(message, DeprecationWarning, 3)
        return int(rng.randint(2**31))
    if isinstance(rng, (int, np.integer)):
        message = "The behavior when the rng option is an integer is changing in scipy; here it seeds `default_rng`"
        warnings.warn(message, FutureWarning, 3)
    if rng is not None and rng is not np.random:
        return int(np.random.default_rng(rng).integers(2**63))
    if np.random.get_bit_generator().seed_seq is None:  # type: ignore[attr-defined]
        message = "The NumPy global RNG was seeded by calling `np.random.seed`, but is not used; pass `rng`"
        warnings.warn(message, FutureWarning, 3)
    return 0
