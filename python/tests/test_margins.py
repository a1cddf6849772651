"""Othello, Kalah, and graphs with margins."""

import pytest

import plytree


def test_a_margin_is_proven_or_else_estimated():
    small = plytree.solve("reversi", size=4)
    assert (small.result, small.plies, small.margin, small.estimate) == ("loss", None, -10, None)
    assert {move.margin for move in small.moves} == {-10}
    opening = plytree.solve("othello", "f5d6", seconds=0.2)
    assert opening.result == "unknown" and opening.margin is None and abs(opening.estimate) < 10
    assert plytree.solve("kalah", seeds=3, empty_capture=True, value_only=True).margin == 2


def test_a_review_names_its_key_move():
    assert plytree.review("connect4", "4141414").key_move == 6


def test_a_review_has_what_each_move_loses():
    remark = plytree.review("kalah", ["1"], pits=2, seeds=1).moves[0]
    assert (remark.margin.before, remark.margin.after) == (2, -2)


def test_a_wrong_number_of_seeds_is_refused():
    with pytest.raises(plytree.InputError, match="47"):
        plytree.solve("kalah", "4,4,4,4,4,3,0/4,4,4,4,4,4,0 first")


def test_a_kalah_function_gets_both_rows():
    boards = []

    def first_pit(board, legal):
        boards.append(board)
        return {"move": legal[0]}

    assert plytree.check("kalah", first_pit, pits=2, seeds=2, best=True).wrong > 0
    assert boards[0] == [[2, 2, 0], [2, 2, 0]]


def test_a_game_of_ones_own_has_margins_estimates_and_cells():
    # Each takes a coin from either end of the row. A state is the row, the mover's lead, and the mover.
    coins = plytree.graph(
        start=((2, 9, 1, 3), 0, "Ann"),
        to_move=lambda state: state[2],
        moves=lambda state: [0, -1][: len(state[0])],
        play=lambda state, end: (
            state[0][1:] if end == 0 else state[0][:-1],
            -state[1] - state[0][end],
            "Bob" if state[2] == "Ann" else "Ann",
        ),
        label=lambda state: "".join(map(str, state[0])) + "\n" + "." * len(state[0]),
        margin=lambda state: state[1],
        estimate=lambda state: state[1],
        cells=lambda state, end: [(0, end % len(state[0]))],
    )
    solved = plytree.solve(coins)
    assert (solved.margin, solved.best) == (9, ["-1"])
    assert plytree.trace(coins, depth=1).value == 3
    assert coins.edges[1].cells == [[0, 3]]
