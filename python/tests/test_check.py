"""Checking a function."""

import _thread
import json
import math
import threading
import types
from functools import cache

import numpy as np
import pytest

import plytree

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def negamax(cells, player, lines=8):
    if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES[:lines]):
        return -1
    after = (cells[:at] + player + cells[at + 1 :] for at in range(9) if cells[at] == ".")
    return max((-negamax(next, "XO"[player == "X"], lines) for next in after), default=0)


def flat(board):
    return "".join(cell or "." for row in board for cell in row)


@pytest.mark.parametrize(
    "function",
    [
        lambda question: {"value": negamax(flat(question["board"]), question.to_move)},
        lambda board, player: negamax(flat(board), player),
        lambda to_move, board, depth=9: {"value": np.int8(negamax(flat(board), to_move) * depth)},
        lambda board: plytree.solve("tictactoe", board).best[0],
        lambda board: (3 - int((best := plytree.solve("tictactoe", board).best[0])[1]), "abc".index(best[0])),
    ],
)
def test_a_right_function_passes_however_it_takes_and_gives(function):
    report = plytree.check("tictactoe", function)
    assert report and (report.checked, report.wrong, report.first) == (4520, 0, None)


def test_a_wrong_one_gets_its_position_and_a_hint():
    report = plytree.check("tictactoe", lambda board, player: negamax(flat(board), player, 6))
    assert not report and "diagonal" in report.first.hint and not report.first.guess
    assert plytree.solve("tictactoe", report.first.position).result == "win"
    assert report.first.hint in str(report) and "to move" in report.first._repr_svg_()


def test_what_the_function_raises_is_raised_with_the_question():
    with pytest.raises(ZeroDivisionError) as caught:
        plytree.check("nim", lambda board: 1 / (sum(board) - 1), "2,3")
    assert '"game":"nim"' in caught.value.__notes__[0]
    with pytest.raises(TypeError, match="returned 3"):
        plytree.check("connect4", lambda board: 3, positions=2)
    with pytest.raises(TypeError, match="cannot fill in side"):
        plytree.check("tictactoe", lambda state, side: 0)
    assert plytree.check("tictactoe", lambda board: {"value": "high"}).fault.kind == "bad_answer"


@pytest.mark.parametrize("depth", [None, 2])
def test_a_graph_in_which_a_player_moves_twice(depth):
    players, results = {"s": "Ann", "t": "Ann", "u": "Bob"}, {"won": "win", "lost": "loss"}
    nodes = [{"id": id, "to_move": players.get(id, "Ann"), "result": results.get(id)} for id in [*players, *results]]
    edges = [{"from": pair[0], "to": pair[1:], "move": pair[1:]} for pair in ["su", "st", "tlost", "twon", "ulost"]]
    graph, best = plytree.graph({"start": "s", "nodes": nodes, "edges": edges}), {"s": "t", "t": "won", "u": "lost"}

    def right(board):
        return {"move": best.get(board), "value": -1 if board == "lost" else 1}

    assert plytree.check(graph, right, depth=depth)
    best["s"] = "u"
    assert plytree.check(graph, right, depth=depth).first.position == "@s"


def test_a_leaf_is_told_the_player_at_the_root():
    def search(cells, player, root, depth):
        if negamax(cells, player) < 0 and any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES):
            return -9 if player == root else 9
        after = [cells[:at] + player + cells[at + 1 :] for at in range(9) if cells[at] == "."]
        if not after or depth == 0:
            return cells[::2].count(root) if after else 0
        return (max if player == root else min)(search(next, "XO"[player == "X"], root, depth - 1) for next in after)

    def adaptor(board, player, root, depth):
        return search(flat(board), player, root, depth) * (1 if player == root else -1)

    assert plytree.check("tictactoe", adaptor, depth=1)
    ignoring = plytree.check("tictactoe", lambda board, player, depth: adaptor(board, player, player, depth), depth=1)
    assert "one-sided" in ignoring.first.hint


def test_an_experiment_s_exception_is_not_the_function_s_fault():
    def wary(board, player, depth):
        cells = flat(board)
        assert player == "XO"[cells.count("X") > cells.count("O")]
        return negamax(cells, player) + depth * (cells[0] == "X") / 10

    assert plytree.check("tictactoe", wary, depth=1).first.guess


def test_ctrl_c_ends_the_choice_of_positions():
    asked = []
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        plytree.check("gomoku", lambda board: asked.append(board), positions=100_000)
    assert not asked


def test_a_tree_search_is_checked_and_drawn():
    def minimax(node, is_max, read):
        if "leaf" in node:
            read.append(node["leaf"])
            return node["value"]
        return (max if is_max else min)(minimax(child, not is_max, read) for child in node["children"])

    def search(tree, to_move):
        read = []
        return {"value": minimax(tree, to_move == "max", read), "read": read}

    assert plytree.check("tree", search, algorithm="minimax").convention == "gives MAX's value"
    report = plytree.check("tree", search)
    assert not report and report.first.tree == "[30,[10,20]]" and report.first.want == {"value": 30, "read": [1, 2]}
    assert "Your program gave 30" in report.first.svg()


def test_a_module_is_checked_as_cs50s_file():
    module = types.ModuleType("tictactoe")
    vars(module).update(X="X", O="O", EMPTY=None)

    def minimax(board):
        assert {cell for row in board for cell in row} <= {None, "X", "O"}
        name = plytree.solve("ttt", [[cell or "" for cell in row] for row in board]).best[0]
        return 3 - int(name[1]), "abc".index(name[0])

    module.minimax = minimax
    assert plytree.check("tictactoe", module, "b2 a1")


def test_a_function_gets_its_own_board_and_returns_its_own_pair():
    def best(board, to_move):
        solution = plytree.solve(
            "connect4", [[["", "X", "O"][cell] for cell in row] for row in board[::-1]], size=(4, 4)
        )
        return int(solution.best[0]) - 1, {"win": 1, "draw": 0, "loss": -1}[solution.result]

    encoding = {"cells": (0, 1, 2), "bottom_up": True, "from_zero": True}
    assert plytree.check("connect4", best, "11223", size=(4, 4), returns="move, value", **encoding)


def test_a_log_is_a_text_a_file_or_its_events(tmp_path):
    events = [{"enter": "root", "alpha": -math.inf, "beta": math.inf}, {"enter": 1}, {"return": 3}, {"return": 3}]
    text = "\n".join(map(json.dumps, events))
    (tmp_path / "search.log").write_text(text)
    for log in [events, text, tmp_path / "search.log"]:
        assert plytree.check(log=log).first.kind == "wrong_value"
    with pytest.raises(plytree.InputError, match="line 1: the log ends"):
        plytree.check(log=events[:3])
