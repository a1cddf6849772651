"""Games of other libraries, and of none, as graphs."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import plytree

EXAMPLES = Path(__file__).parents[2] / "examples"


def assert_is_tic_tac_toe(game):
    graph = plytree.graph(game)
    count = plytree.count(graph)
    assert (count.positions, count.games, count.wins, count.draws) == (5478, 255_168, 131_184, 46_080)
    assert plytree.solve(graph).result == "draw"
    assert graph.nodes[0].label.count(".") == 9


def test_aima_python():
    games = pytest.importorskip("aima3.games")
    assert_is_tic_tac_toe(games.TicTacToe())
    assert plytree.solve(games.TicTacToe(), "(2, 2) (2, 1)").plies == 5


def test_easyai():
    easy, games = pytest.importorskip("easyAI"), pytest.importorskip("easyAI.games")
    from easyAI.games.Hexapawn import Hexapawn

    players = [easy.Human_Player(), easy.AI_Player(easy.Negamax(2))]
    assert_is_tic_tac_toe(games.TicTacToe(players))
    assert plytree.solve(Hexapawn(players, size=(3, 3))).result == "loss"
    for piles in [(1, 3, 5, 7), (2, 3, 4)]:
        theirs, ours = plytree.solve(games.Nim(piles=piles)), plytree.solve("nim", piles, misere=True)
        assert (theirs.result, theirs.plies) == (ours.result, ours.plies)


def test_open_spiel():
    pyspiel = pytest.importorskip("pyspiel")
    assert_is_tic_tac_toe(pyspiel.load_game("tic_tac_toe"))
    for name in ["kuhn_poker", "matrix_rps", "backgammon"]:
        with pytest.raises(plytree.InputError, match=name):
            plytree.graph(pyspiel.load_game(name))


def test_extra_turns_agree_with_open_spiels_own_search():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms import minimax

    game = pyspiel.load_game("dots_and_boxes", {"num_rows": 1, "num_cols": 3})
    state = game.new_initial_state().child(0).child(4)
    for move, action in zip(plytree.solve(state).moves, state.legal_actions(), strict=True):
        value, _ = minimax.alpha_beta_search(game, state.child(action), maximizing_player_id=0)
        assert move.result == ["loss", "draw", "win"][int(value) + 1]


class Chomp:
    """Whoever eats the last square loses. Its `play` changes the state."""

    def start(self):
        return {"bar": np.ones((3, 4), dtype=int), "player": "Ann"}

    def to_move(self, state):
        return state["player"]

    def moves(self, state):
        return [(int(row), int(column)) for row, column in np.argwhere(state["bar"])]

    def play(self, state, move):
        state["bar"][move[0] :, move[1] :] = 0
        state["player"] = "Bob" if state["player"] == "Ann" else "Ann"

    def winner(self, state):
        return None if state["bar"].any() else state["player"]


def test_a_class_of_ones_own(tmp_path):
    graph = plytree.graph(Chomp())
    assert plytree.solve(graph).best == ["(1, 2)"]
    assert plytree.review(graph, [(2, 3), (1, 2)]).moves[0].after == "loss"
    assert plytree.trace(graph, depth="all").value == 1
    graph.save(tmp_path / "chomp.json")
    assert plytree.solve(tmp_path / "chomp.json", "(1, 2)").result == "loss"
    report = plytree.check(graph, lambda board, legal: legal[-1])
    assert 0 < report.wrong < report.checked and report.first.svg().startswith("<")
    assert "Ann wins" in graph._repr_svg_()


def test_keywords_alone_and_what_is_refused():
    rules = {"start": (0, 0), "to_move": lambda state: "AB"[state[1]], "moves": lambda state: [1, 2]}
    rules |= {"winner": lambda state: "BA"[state[1]] if state[0] >= 10 else None}
    assert plytree.solve(plytree.graph(**rules, play=lambda state, n: (state[0] + n, 1 - state[1]))).best == ["1"]
    with pytest.raises(plytree.InputError, match="closes a cycle"):
        plytree.graph(**rules, play=lambda state, n: (0, 1 - state[1]))
    with pytest.raises(plytree.InputError, match="more than 50 positions"):
        plytree.graph(**rules, play=lambda state, n: (state[0] - n, 0), limit=50)
    with pytest.raises(plytree.InputError, match="winner gave False"):
        plytree.graph(**rules | {"winner": lambda state: state[0] >= 10}, play=lambda state, n: state)
    with pytest.raises(TypeError, match="needs a game, or these keywords too: play"):
        plytree.graph(**rules)


def test_a_result_that_changes_its_state_is_refused():
    class Careless:
        initial = [3]
        actions, utility, terminal_test = (lambda _, state: [1]), (lambda *_: 1), (lambda _, state: state[0] == 0)

        def to_move(self, state):
            return state[0] % 2

        def result(self, state, move):
            state[0] -= move
            return state

    with pytest.raises(plytree.InputError, match="changed the state"):
        plytree.graph(Careless())


def test_the_example_is_what_its_script_writes():
    written = subprocess.run([sys.executable, EXAMPLES / "hexapawn.py"], capture_output=True, check=True).stdout
    assert json.loads(written) == json.loads((EXAMPLES / "hexapawn.json").read_text())
    assert plytree.solve(plytree.graph(json.loads(written))).plies == 6


def one_move(**keywords):
    """Ann has one move, which ends the game."""
    rules = {"start": 0, "to_move": lambda state: ["Ann", "Bob"][state], "play": lambda state, move: 1}
    return plytree.graph(**rules | {"moves": lambda state: [] if state else ["go"]} | keywords)


@pytest.mark.parametrize("going_on, ended", [(None, "tie"), (None, "Draw"), (None, 0), (None, ""), (0, 0), ("", "")])
def test_a_winner_who_is_nobody_is_a_draw(going_on, ended):
    solution = plytree.solve(one_move(winner=lambda state: ended if state else going_on))
    assert (solution.result, solution.best) == ("draw", ["go"])


def test_a_winner_is_a_player_or_is_refused():
    assert plytree.solve(one_move(winner=lambda state: "Ann" if state else "")).result == "win"
    assert plytree.solve(one_move(to_move=lambda state: state, winner=lambda state: [None, 0][state])).result == "win"
    # The game ends, though it has moves left.
    assert plytree.count(one_move(moves=lambda state: ["go"], winner=lambda state: [None, 0][state])).draws == 1
    for winner in [lambda state: [None, "ann"][state], lambda state: [None, 1][state], lambda state: "going on"]:
        with pytest.raises(plytree.InputError, match="must give a player"):
            one_move(winner=winner)


class Stones:
    """For aima-python. Whoever takes the last of five stones wins."""

    initial = (5, "A")

    def __init__(self, utility):
        self.utility = utility

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [count for count in (1, 2) if count <= state[0]]

    def result(self, state, move):
        return state[0] - move, "AB"[state[1] == "A"]

    def terminal_test(self, state):
        return state[0] == 0


@pytest.mark.parametrize("win, loss", [(1, -1), (1, 0), (100, 10), (0, -1)])
def test_the_higher_utility_wins(win, loss):
    solution = plytree.solve(Stones(lambda state, player: loss if player == state[1] else win))
    assert (solution.result, solution.best) == ("win", ["2"])


def test_a_utility_that_ignores_its_player_is_refused():
    with pytest.raises(plytree.InputError, match="both players the same"):
        plytree.graph(Stones(lambda state, player: 1 if state[1] == "B" else -1))


def test_open_spiel_states_that_differ_only_in_their_history_stay_apart():
    pyspiel = pytest.importorskip("pyspiel")
    go = pyspiel.load_game("go(board_size=2,komi=1.5,max_game_length=12)")
    assert plytree.solve(go).result == "loss"
    with pytest.raises(plytree.InputError, match="key=str"):
        plytree.graph(go, limit=50)


@pytest.mark.parametrize(
    "name",
    [
        "breakthrough(rows=3,columns=2)",
        "clobber(rows=3,columns=3)",
        "connect_four(rows=3,columns=3,x_in_row=3)",
        "dots_and_boxes(num_rows=1,num_cols=2)",
        "havannah(board_size=2,swap=True)",
        "hex(num_rows=2,num_cols=3)",
        "mnk(m=2,n=3,k=3)",
        "nim(pile_sizes=1;2;3)",
        "y(board_size=3)",
    ],
)
def test_the_games_that_are_merged_by_their_text_have_no_history(name, monkeypatch):
    game = pytest.importorskip("pyspiel").load_game(name)
    merged = plytree.graph(game)
    monkeypatch.setattr("plytree._foreign._WITHOUT_HISTORY", ())
    played_out = plytree.graph(game)
    assert (merged.nodes, merged.edges) == (played_out.nodes, played_out.edges)


def test_a_graph_that_was_cut_short_is_not_solved():
    with pytest.warns(plytree.Note, match="stops at depth 2"):
        graph = plytree.tree("tictactoe", size=(4, 3), merge=True)
    with pytest.raises(plytree.InputError, match="cut short after 2 moves"):
        plytree.solve(graph)


def chain(length, moves):
    nodes = [{"id": id, "to_move": "AB"[id % 2], "result": "loss"} for id in range(length + 1)]
    edges = [{"from": id, "to": id + 1, "move": move} for id in range(length) for move in moves]
    return plytree.graph({"start": 0, "nodes": nodes, "edges": edges})


def test_huge_counts_and_long_chains():
    count = plytree.count(chain(4400, "0123456789"))
    assert count.games == 10**4400 and "games=1" + "0" * 4400 + "," in repr(count) and repr(count.by_ply[-1])
    move = '"]},{"children":[\\'
    node, length = plytree.tree(chain(5000, [move]), depth="all"), 0
    while node.children:
        (node,), length = node.children, length + 1
    assert (length, node.move, node.result, node.children) == (5000, move, "loss", [])
    nested = [1]
    for _ in range(5000):
        nested = [nested]
    for ask in [lambda: plytree.trace(nested), lambda: plytree.count("nim", 10**5000)]:
        with pytest.raises(plytree.InputError):
            ask()
