"""scipy's own tests, from its installed package, run on our two functions."""

import itertools
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
import scipy.optimize
from conftest import shuffled

import graphmatch as gm

# These pin scipy's iteration counts, or its own answer where ours is better or as good.
PINNED = {
    "TestFAQ::test_accuracy_1",
    "TestFAQ::test_accuracy_2",
    "TestFAQ::test_options",
    "Test2opt::test_accuracy_1",
    "Test2opt::test_partial_guess",
}

SWAPPED = """
import sys, graphmatch, pytest, scipy.optimize
scipy.optimize.quadratic_assignment = graphmatch.quadratic_assignment
scipy.optimize.linear_sum_assignment = graphmatch.linear_sum_assignment
tests = [f"scipy.optimize.tests.test_{name}_assignment" for name in ("quadratic", "linear")]
sys.exit(pytest.main(["-q", "-rA", "--noconftest", "-p", "no:cacheprovider", "--pyargs", *tests]))
"""


def test_scipys_tests_pass_but_for_those_that_pin_its_own_path(tmp_path):
    command = [sys.executable, "-c", SWAPPED]
    report = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=False
    ).stdout
    outcomes = [
        line.split()[:2] for line in report.splitlines() if line[:7] in ("PASSED ", "FAILED ")
    ]
    failed = {test.split("::", 1)[1] for outcome, test in outcomes if outcome == "FAILED"}
    assert failed == PINNED and len(outcomes) > 30, report


@pytest.mark.parametrize("maximize", [False, True])
def test_fixed_pairs_hold_and_the_rest_is_the_best(maximize):
    a, b = np.random.default_rng(2).integers(-99, 99, size=(2, 7, 7), dtype=np.int8)
    options = {"partial_match": [[5, 0], [1, 3]], "maximize": maximize}
    result = gm.quadratic_assignment(a, b, options=options)
    orders = (list(order) for order in itertools.permutations(range(7)))
    costs = [(a.astype(int) * b[p][:, p]).sum() for p in orders if (p[5], p[1]) == (0, 3)]
    assert result.fun == result.bound == (max if maximize else min)(costs)
    assert result.col_ind[[5, 1]].tolist() == [0, 3]


def test_a_shuffled_graph_is_found_again():
    a, b, _ = shuffled(nx.random_regular_graph(4, 60, seed=1), 1)
    matrices = nx.to_numpy_array(a), nx.to_numpy_array(b)
    ours = gm.quadratic_assignment(*matrices, options={"maximize": True})
    theirs = scipy.optimize.quadratic_assignment(*matrices, options={"maximize": True})
    assert ours.fun == 240 > theirs.fun
