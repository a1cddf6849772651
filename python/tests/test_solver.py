"""A solver's table, other threads, and Ctrl+C."""

import _thread
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import plytree

MIDGAME = "44444433333352"


def test_a_solver_keeps_its_table_and_shares_it_with_no_other():
    solver = plytree.Solver("tictactoe", size=(4, 3))
    first, second, other = solver.solve(), solver.solve(), plytree.Solver("tictactoe", size=(4, 3)).solve()
    assert second.nodes * 10 < first.nodes == other.nodes
    assert second.moves == first.moves


def test_many_positions_in_one_call_or_in_many_threads():
    solver, positions = plytree.Solver("connect4", threads=1), [MIDGAME + column for column in "12567"]
    many = [(one.result, one.plies) for one in solver.solve_many(positions, value_only=True)]
    with ThreadPoolExecutor(3) as pool:
        assert [(one.result, one.plies) for one in pool.map(solver.solve, positions)] == many
    assert [None if plies is None else plies + 1 for _, plies in many] == [
        move.plies for move in solver.solve(MIDGAME).moves
    ]


@pytest.mark.parametrize(
    "endless",
    [
        lambda: plytree.solve("connect4", size=(10, 8), seconds=float("inf")),
        lambda: plytree.Solver("connect4", size=(10, 8), seconds=60).solve_many(["1"] * 1000),
        lambda: plytree.count("gomoku", seconds=float("inf"), memory=4000),
        lambda: plytree.tree("connect4", size=(10, 8), seconds=float("inf")),
        lambda: plytree.review("connect4", "5566", size=(10, 8), seconds=float("inf")),
    ],
)
def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it(endless):
    # The timer's thread needs the interpreter's lock to interrupt.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert plytree.solve("nim", 16).plies == 11
