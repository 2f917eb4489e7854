"""Solves program (8) on its full semidefinite matrix with SCS, and checks the answers of
`cargo xtask scs`: each must be feasible and reach the same optimum."""

import json
import sys

import numpy as np
import scs
from scipy.sparse import csc_matrix

TOLERANCE = 1e-5


def packed(matrix: np.ndarray) -> np.ndarray:
    """A symmetric matrix as SCS lists it, which keeps inner products."""
    rows, columns = np.triu_indices(len(matrix))
    return np.asarray(matrix[rows, columns] * np.where(rows == columns, 1, np.sqrt(2)))


def bordered(weights: np.ndarray) -> np.ndarray:
    """The matrix whose inner product with X is that of `weights` with P."""
    matrix = np.zeros((weights.size + 1, weights.size + 1))
    matrix[0, 1:] = matrix[1:, 0] = weights.ravel() / 2
    return matrix


def constraints(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray, int]:
    """The packed constraint matrices, their right sides, and how many are equalities."""
    cells = np.eye(rows * columns).reshape(rows, columns, -1)
    corner = np.diag(np.r_[1.0, np.zeros(rows * columns)])
    diagonal = [bordered(cell) - np.diag(np.r_[0.0, cell]) for cell in np.eye(rows * columns)]
    row_sums = [bordered(line) for line in cells.sum(axis=1)]
    column_sums = [bordered(line) for line in cells.sum(axis=0)]
    shorter, longer = sorted([row_sums, column_sums], key=len)
    matrices = np.array([packed(matrix) for matrix in [*diagonal, corner, *shorter, *longer]])
    sides = np.r_[np.zeros(len(diagonal)), np.ones(1 + rows + columns)]
    return matrices, sides, len(sides) - len(longer)


def optimum(proximities: np.ndarray) -> float:
    matrices, sides, equalities = constraints(*proximities.shape)
    unknowns = matrices.shape[1]
    data = {
        "A": csc_matrix(np.vstack([matrices, -np.eye(unknowns)])),
        "b": np.r_[sides, np.zeros(unknowns)],
        "c": packed(-bordered(proximities)),
    }
    cones = {"z": equalities, "l": len(sides) - equalities, "s": [proximities.size + 1]}
    info = scs.solve(data, cones, eps_abs=1e-8, eps_rel=1e-8, verbose=False)["info"]
    if info["status"] != "solved":
        sys.exit(f"SCS ended with the status {info['status']}")
    return -float(info["pobj"])


def violation(proximities: np.ndarray, lifted: np.ndarray) -> float:
    matrices, sides, equalities = constraints(*proximities.shape)
    excess = matrices @ packed(lifted) - sides
    return float(max(excess.max(), -excess[:equalities].min(), -np.linalg.eigvalsh(lifted)[0]))


def main() -> None:
    errors = []
    for case in json.load(sys.stdin):
        proximities = np.array(case["proximities"])
        best = optimum(proximities)
        for answer in case["answers"]:
            lifted = np.array(answer["lifted"])
            objectives = np.array([answer["objective"], np.sum(bordered(proximities) * lifted)])
            errors.append(max(np.abs(objectives - best).max(), violation(proximities, lifted)))
    print(f"{len(errors)} answers lie within {max(errors):.1e} of feasibility and of SCS's optimum")
    sys.exit(0 if max(errors) < TOLERANCE else 1)


if __name__ == "__main__":
    main()
