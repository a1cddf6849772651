"""A game that is far too big to play out whole is traced and checked as far as it is searched."""

import math

import pyspiel
import pytest
from easyAI import Human_Player, Negamax
from easyAI.games import ConnectFour
from easyAI.games.Reversi import Reversi

import plytree


class Race:
    """Each move adds to the mover's score, and a 5 moves again. The first to 60 wins."""

    start = (0, 0, 0)

    def __init__(self):
        self.played = 0

    def to_move(self, state):
        return ["Ann", "Bob"][state[2]]

    def moves(self, state):
        return [1, 5, 7, 2, 4, 3] if state[state[2]] % 2 else [3, 6, 1, 2]

    def play(self, state, step):
        self.played += 1
        scores = list(state[:2])
        scores[state[2]] += step
        return (*scores, state[2] if step == 5 else 1 - state[2])

    def winner(self, state):
        return "Ann" if state[0] >= 60 else "Bob" if state[1] >= 60 else None


def lead(state, player):
    own, other = state[:2] if player == "Ann" else state[1::-1]
    return 1000 if own >= 60 else -1000 if other >= 60 else own - other


def minimax(game, state, depth, root, alternates=False, is_max=True):
    if depth == 0 or game.winner(state):
        return lead(state, root), None
    is_max = is_max if alternates else game.to_move(state) == root
    below = [
        (minimax(game, game.play(state, m), depth - 1, root, alternates, not is_max)[0], m) for m in game.moves(state)
    ]
    return (max if is_max else min)(below)


def test_a_trace_plays_only_what_it_searches():
    game = Race()
    state = (11, 20, 1)
    traced = plytree.trace(game, state, depth=6, evaluate=lead)
    entered = sum(step.kind in ("enter", "leaf") for step in traced.steps)
    assert game.played < entered + 70
    assert traced.value == minimax(game, state, 6, "Bob")[0] and game.played > 3 * entered
    assert traced.read is None and "<svg" in traced.svg()


def test_whose_value_is_meant():
    game = Race()
    for_ann = lambda state: lead(state, "Ann")  # noqa: E731
    for_mover = lambda state: lead(state, game.to_move(state))  # noqa: E731
    value = minimax(game, (3, 0, 1), 3, "Bob")[0]
    assert plytree.trace(game, [3], depth=3, evaluate=for_ann, values="first").value == value
    assert plytree.trace(game, "3", depth=3, evaluate=for_mover, values="mover").value == value
    assert plytree.trace(game, depth=3, evaluate=for_ann).value == minimax(game, game.start, 3, "Ann")[0]
    assert plytree.trace(game, (58, 0, 0), depth=1).value == 100


def test_what_the_game_raises_is_raised():
    with pytest.raises(ZeroDivisionError):
        plytree.trace(Race(), depth=3, evaluate=lambda state: 1 / 0)
    with pytest.raises(plytree.InputError, match="evaluate gave None"):
        plytree.trace(Race(), depth=3, evaluate=lambda state: None)
    with pytest.raises(plytree.InputError, match="move 2: 9 is not legal"):
        plytree.trace(Race(), [3, 9], depth=3)


def test_a_function_is_checked_on_the_games_own_states():
    game = Race()

    def check(**habits):
        search = lambda state, depth, root: minimax(game, state, depth, root, **habits)  # noqa: E731
        return plytree.check(game, search, depth=3, values="root", returns="value, move")

    assert check()
    report = check(alternates=True)
    assert not report and "extra turn" in report.first.hint and "After " in report.text
    with pytest.raises(TypeError, match="say what it is with returns="):
        plytree.check(game, lambda state: 3, depth=2)


def test_an_agent_that_returns_only_a_move():
    game = Race()

    def agent(depth):
        return lambda state: minimax(game, state, depth, game.to_move(state))[1]

    assert plytree.check(game, agent(3), depth=3, returns="move", evaluate=lead)
    assert not plytree.check(game, agent(1), depth=3, returns="move", evaluate=lead)
    assert plytree.check(game, agent(3), depth=3, returns="move", positions=100)
    assert not plytree.check(game, lambda legal: legal[0], depth=3, returns="move", positions=100)


def test_open_spiels_othello():
    game = pyspiel.load_game("othello")

    def discs(state, player):
        if state.is_terminal():
            return 1000 * state.returns()[player]
        board = str(state).split("\n", 1)[1]
        return (board.count("x") - board.count("o")) * (1 - 2 * player)

    def search(state, depth, root):
        if depth == 0 or state.is_terminal():
            return discs(state, root)
        best = max if state.current_player() == root else min
        return best(search(state.child(action), depth - 1, root) for action in state.legal_actions())

    state = game.new_initial_state().child(19)
    assert plytree.trace(game, state, depth=3, evaluate=discs).value == search(state, 3, 1)
    assert plytree.check(game, search, depth=2, values="root", returns="value", positions=8)


def test_easyais_connect_four_with_its_own_scoring():
    game = ConnectFour([Human_Player(), Human_Player()])
    for column in [0, 1, 0, 1, 0, 1]:
        game.play_move(column)
    assert plytree.trace(game, depth=2).value == 100
    assert plytree.check(game, lambda state: Negamax(2)(state), depth=2, returns="move", positions=8)


def test_a_function_that_only_plays_is_held_to_easyais_scoring():
    game = Reversi([Human_Player(), Human_Player()])
    assert plytree.check(game, lambda state: Negamax(1)(state), depth=1, positions=4)
    assert not plytree.check(game, lambda legal: legal[0], depth=1, positions=4)


def test_aimas_connect_four():
    games = pytest.importorskip("aima3.games")
    game = games.ConnectFour()
    middle = lambda state: sum((mark == "X") - (mark == "O") for (x, y), mark in state.board.items() if x == 4)  # noqa: E731

    def search(state, depth):
        if depth == 0:
            return middle(state)
        best = max if state.to_move == "X" else min
        return best((search(game.result(state, move), depth - 1) for move in game.actions(state)), default=-math.inf)

    assert plytree.trace(game, game.initial, depth=3, evaluate=middle).value == search(game.initial, 3)


def test_a_given_evaluation_is_not_held_against_the_function():
    game = Race()
    parity = lambda state, player: sum(state[:2]) % 2  # noqa: E731

    def agent(state):
        return max(game.moves(state), key=lambda move: parity(game.play(state, move), None))

    assert plytree.check(game, agent, depth=1, evaluate=parity, returns="move")
    for_mover = lambda state, depth: minimax(game, state, depth, "Ann")  # noqa: E731
    report = plytree.check(game, for_mover, depth=3, evaluate=lead, returns="value, move")
    assert not report and "one-sided" not in report.text and "the given evaluation" in report.text


def test_an_agent_does_not_pass_where_no_search_is_needed():
    class Ladder(Race):
        def moves(self, state):
            return [7, 2, 1]

    with pytest.raises(plytree.InputError, match="could tell nothing.*evaluate="):
        plytree.check(Ladder(), lambda legal: legal[0], depth=2, returns="move")
