"""`watch` on the usual shapes of a student's search, with and without a bug."""

import functools
import importlib.util
import itertools
import subprocess
import sys
import textwrap

import pytest

import plytree

GAME = """
import functools, math, random, plytree
INF = math.inf
rng = random.Random(5)

def grow(depth):
    return rng.randint(-9, 9) if depth == 0 else {name: grow(depth - 1) for name in "abc"}

TREE = grow(4)
is_leaf = lambda node: not isinstance(node, dict)
"""

# One function, with the side as a parameter and the move before the value.
TUTORIAL = """
@plytree.watch
def minimax(board, depth, alpha, beta, maximizingPlayer):
    if is_leaf(board):
        return (None, board)
    children = list(board.values())
    value, column = (-INF if maximizingPlayer else INF), 0
    for col in [0, 1, 2]:
        score = minimax(children[col], depth - 1, alpha, beta, not maximizingPlayer)[1]
        if score > value if maximizingPlayer else score < value:
            value, column = score, col
        if maximizingPlayer:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return column, value

def run():
    return minimax(TREE, 4, -INF, INF, True)
"""

# A pair with no α and β, below a function that gives only the move.
PAIR = """
def max_value(board):
    if is_leaf(board):
        return board
    v = -INF
    for action in board:
        v = max(v, min_value(board[action]))
    return v

def min_value(board):
    return board if is_leaf(board) else min(max_value(board[action]) for action in board)

def run(board=TREE):
    return max(board, key=lambda action: min_value(board[action]))
"""

NESTED = """
def run(state=TREE):
    def max_value(state, alpha, beta):
        if is_leaf(state):
            return state
        v = -INF
        for a in state:
            v = max(v, min_value(state[a], alpha, beta))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(state, alpha, beta):
        if is_leaf(state):
            return state
        v = INF
        for a in state:
            v = min(v, max_value(state[a], alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    best, best_action = -INF, None
    for a in state:
        v = min_value(state[a], best, INF)
        if v > best:
            best, best_action = v, a
    return best_action
"""

# Methods, a dispatcher, two ghosts, and no cut on a tie.
AGENT = """
class AlphaBetaAgent:
    def getAction(self, gameState):
        return self.value(gameState, 0, -INF, INF)[1]

    def value(self, gameState, agentIndex, a, b):
        if is_leaf(gameState):
            return gameState, None
        return self.__pacman(gameState, a, b) if agentIndex % 3 == 0 else self.ghost(gameState, agentIndex, a, b)

    def __pacman(self, gameState, a, b):
        best = (-INF, None)
        for action, successor in gameState.items():
            best = max(best, (self.value(successor, 1, a, b)[0], action), key=lambda pair: pair[0])
            if best[0] > b:
                break
            a = max(a, best[0])
        return best

    def ghost(self, gameState, agentIndex, a, b):
        best = (INF, None)
        for action, successor in gameState.items():
            best = min(best, (self.value(successor, agentIndex + 1, a, b)[0], action), key=lambda pair: pair[0])
            if best[0] < a:
                break
            b = min(b, best[0])
        return best

def run():
    return AlphaBetaAgent().getAction(TREE)
"""

NEGAMAX = """
@plytree.watch
def search(node, alpha, beta, color):
    if is_leaf(node):
        return color * node
    for i in range(2):
        for move in "abcd"[2 * i : 2 * i + 2]:
            if move not in node:
                continue
            alpha = max(alpha, -search(node[move], -beta, -alpha, -color))
            if alpha >= beta:
                return beta
    return alpha

def run():
    return search(TREE, -INF, INF, 1)
"""


@pytest.fixture
def load(tmp_path):
    """Runs a program from a file of its own, with the one line above the function `at`."""
    numbers = itertools.count()

    def load(source, *change, at=None):
        if change:
            assert change[0] in source
            source = source.replace(*change)
        if at is not None:
            (line,) = [line for line in source.splitlines() if f"def {at}(" in line]
            source = source.replace(line, line[: line.index("def")] + "@plytree.watch\n" + line)
        path = tmp_path / f"student{next(numbers)}.py"
        path.write_text(GAME + source, encoding="utf-8")
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return load


SHAPES = [(TUTORIAL, None), (NEGAMAX, None)]
SHAPES += [(PAIR, name) for name in ("max_value", "min_value", "run")]
SHAPES += [(NESTED, name) for name in ("max_value", "min_value", "run")]
SHAPES += [(AGENT, name) for name in ("getAction", "value", "__pacman", "ghost")]


@pytest.mark.parametrize(("source", "at"), SHAPES)
def test_the_one_line_changes_no_result_and_finds_no_fault(load, source, at):
    unwatched = load(source.replace("@plytree.watch", "")).run()
    assert load(source, at=at).run() == unwatched
    search = plytree.watched()
    assert search and search.nodes > 40, search
    assert search.not_judged == ([] if source is not PAIR else [search.not_judged[0]])
    assert plytree.check(log=search.log).nodes == search.nodes


@pytest.mark.parametrize(
    ("source", "at", "change", "kind", "hint"),
    [
        (TUTORIAL, None, ("if alpha >= beta:", "if False:"), "missed_cut", "missing or reversed"),
        (TUTORIAL, None, ("depth - 1, alpha, beta", "depth - 1, -INF, INF"), "wrong_window", "not passed down"),
        (TUTORIAL, None, ("beta = min(beta, value)", "pass"), "wrong_window", "β is not updated"),
        (TUTORIAL, None, ("depth - 1, alpha, beta", "depth - 1, beta, alpha"), "wrong_window", "swapped"),
        (TUTORIAL, None, ("alpha >= beta", "alpha <= beta"), "wrong_cut", "reversed"),
        (TUTORIAL, None, ("(-INF if maximizingPlayer else INF), 0", "0, 0"), None, "at 0"),
        (NEGAMAX, None, ("-beta, -alpha", "alpha, beta"), "wrong_window", "negated"),
        (NEGAMAX, None, ("-search(", "search("), None, "negated"),
        (NEGAMAX, None, ("return beta", "break"), "missed_cut", "every loop"),
        (PAIR, "max_value", ("v = -INF", "v = 0"), "wrong_value", "at 0"),
        (PAIR, "run", ("return max(board, key", "return min(board, key"), "wrong_value", "best move"),
        (NESTED, "min_value", ("v <= alpha", "v >= alpha"), "wrong_cut", "reversed"),
        (NESTED, "run", ("v = min(v, max_value", "v = max(v, max_value"), None, "max and min are swapped"),
        (TUTORIAL, None, ("return column, value", "return 2 - column, value"), "wrong_value", "best move"),
        (AGENT, "ghost", ("b = min(b, best[0])", "a = min(b, best[0])"), "wrong_window", ""),
    ],
)
def test_a_planted_bug_is_found_and_named(load, source, at, change, kind, hint):
    load(source, *change, at=at).run()
    search = plytree.watched()
    assert not search and kind in (None, search.first.kind) and hint in search.first.hint, search


def test_a_bound_that_is_taken_for_the_best_move_is_found(load):
    student = load(NESTED, "if v > best:", "if v >= best:", at="run")
    assert student.run({"a": 3, "b": {"x": 3, "y": 1}}) == "b"
    assert "chooses b, which is worth at most 3" in plytree.watched().first.text


def test_the_result_has_the_students_labels_and_draws_itself(load, tmp_path):
    load(NESTED, "v >= beta", "v <= beta", at="run").run()
    search = plytree.watched()
    assert search.first.labels == ["a", "a"] and "root → a → a" in repr(search)
    assert "<svg" in search._repr_html_() and "Wrong" in search.svg() and "Wrong" not in search.svg(step=1)
    search.save(tmp_path / "search.log")
    assert plytree.trace(log=tmp_path / "search.log").first.step == search.first.step
    assert plytree.trace(search.link).first.text == search.first.text


def test_a_move_that_is_valued_on_the_spot_is_no_false_alarm(load):
    in_place = "v = max(v, board[action] if is_leaf(board[action]) else min_value(board[action]))"
    student = load(PAIR, "v = max(v, min_value(board[action]))", in_place, at="run")
    student.run({"a": {"x": {"p": 9, "q": {"r": 1}}}, "b": 2})
    search = plytree.watched()
    assert search and "1 node did what a log cannot show" in search.text


def test_a_cache_on_either_side_gives_table_hits(load):
    source = """
        {}
        {}
        def value(stones, is_max):
            if stones <= 0:
                return -1 if is_max else 1
            return (max if is_max else min)(value(stones - take, not is_max) for take in (1, 2))
    """
    for lines in itertools.permutations(["@plytree.watch", "@functools.cache"]):
        student = load(textwrap.dedent(source).format(*lines))
        assert student.value(20, True) == 1
        search = plytree.watched()
        assert search and 40 < search.nodes < 100 and "cannot be seen" not in search.text, search
        assert student.value.cache_info().hits > 0


def test_a_root_loop_with_the_whole_window_is_right_and_hides_no_wrong_move(load):
    whole = NESTED.replace("state[a], best, INF", "state[a], -INF, INF")
    load(whole, at="run").run()
    assert plytree.watched() and "loses cuts" in plytree.watched().text
    load(whole, "best, best_action = v, a", "best_action = a", at="run").run({"a": 3, "b": 2})
    assert plytree.watched().first.text.startswith("The root chooses b")


OTHER_STYLES = """
def expectimax(node, is_max):
    if is_leaf(node):
        return node
    values = [expectimax(child, not is_max) for child in node.values()]
    return max(values) if is_max else sum(values) / len(values)

def ordered(node, depth, alpha, beta):
    if is_leaf(node) or depth == 0:
        return node if is_leaf(node) else len(str(node)) % 7
    for index, move in enumerate(sorted(node, key=lambda move: ordered(node[move], 0, -INF, INF))):
        score = -ordered(node[move], depth - 1, -alpha - 1, -alpha) if index else INF
        if index == 0 or alpha < score < beta:
            score = -ordered(node[move], depth - 1, -beta, -alpha)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return alpha

class Shared:
    alpha, beta = -INF, INF

    def shared(self, node, is_max):
        if is_leaf(node):
            return {"score": node}
        best = {"score": -INF if is_max else INF}
        for move in node:
            found = {"score": self.shared(node[move], not is_max)["score"], "move": move}
            best = (max if is_max else min)(best, found, key=lambda one: one["score"])
            setattr(self, "alpha" if is_max else "beta", best["score"])
            if self.alpha >= self.beta:
                break
        return best
"""


def test_expectimax_and_a_scout_with_ordered_moves_are_right(load):
    student = load(OTHER_STYLES, at="expectimax")
    student.expectimax(student.TREE, True)
    assert plytree.watched(), plytree.watched()
    load(OTHER_STYLES, at="ordered").ordered(student.TREE, 4, -99, 99)
    assert plytree.watched() and plytree.watched().not_judged == [], plytree.watched()


def test_bounds_that_are_kept_on_self_are_seen(load):
    student = load(OTHER_STYLES, at="shared")
    student.Shared().shared(student.TREE, True)
    assert plytree.watched().first.kind in ("wrong_window", "wrong_cut")


NIM = """
@plytree.watch
def negamax(stones, alpha, beta):
    best = -1
    for take in [take for take in (1, 2, 3) if take <= stones]:
        best = max(best, -negamax(stones - take, -beta, -alpha))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best
"""


def test_a_check_of_pruning_takes_its_logs_from_the_watch(load):
    def check(student):
        return plytree.check("nim", lambda board: student.negamax(board[0], -9, 9), 9, take=(1, 2, 3), pruning=True)

    assert "logs had no wrong step" in check(load(NIM)).text
    assert check(load(NIM, "alpha = max(alpha, best)", "pass")).log.first.kind == "wrong_window"


def test_it_says_what_to_name(load):
    renamed = TUTORIAL.replace("alpha", "floor").replace("beta", "ceiling")
    load(renamed).run()
    assert 'name them, as in @plytree.watch(alpha="' in plytree.watched().text
    named = '@plytree.watch(alpha="floor", beta="ceiling", value=1)'
    load(renamed.replace("floor >= ceiling", "False"), "@plytree.watch", named).run()
    assert plytree.watched().first.kind == "missed_cut"
    with pytest.raises(plytree.UsageError, match="alpha='floor' is no parameter of minimax"):
        load(TUTORIAL, "@plytree.watch", named)
    load(PAIR.replace("return board\n", "return [board] * 5\n").replace("-INF", "[]"), at="max_value").run()
    with pytest.raises(plytree.UsageError, match="returned a list.*value="):
        plytree.watched()


def test_with_no_source_it_judges_what_it_can():
    names = {}
    exec(GAME + TUTORIAL.replace("beta = min(beta, value)", "pass"), names)
    names["run"]()
    search = plytree.watched()
    assert search.first.kind == "wrong_window" and "loops of minimax cannot be seen" in search.text


def test_an_exception_passes_through_and_spoils_no_later_search(load):
    student = load(TUTORIAL)
    with pytest.raises(IndexError):
        student.minimax({"a": 1}, 1, -9, 9, True)
    student.run()
    assert plytree.watched().searches == 1


def test_a_long_game_keeps_its_first_wrong_step(load, monkeypatch):
    monkeypatch.setattr("plytree._watch.session._BATCH", 100)
    student = load(TUTORIAL, "if alpha >= beta:", "if alpha >= beta and depth < 9:")
    for depth in [4] * 9 + [40] + [4] * 9:
        student.minimax(student.TREE, depth, -99, 99, True)
    search = plytree.watched()
    assert search.first.kind == "missed_cut" and "searches before these had" in search.text


def test_the_line_alone_prints_the_verdict_when_a_script_ends(tmp_path):
    script = tmp_path / "game.py"
    script.write_text(GAME + TUTORIAL.replace("alpha >= beta", "alpha <= beta") + "print(run())", encoding="utf-8")
    ended = subprocess.run([sys.executable, "-X", "utf8", script], capture_output=True, encoding="utf-8", check=True)
    assert ended.stdout.count("\n") == 1 and "a wrong cut" in ended.stderr and "plytree play" in ended.stderr


def test_only_a_function_is_watched():
    with pytest.raises(plytree.UsageError, match="takes a function"):
        plytree.watch(functools.partial(max, 1))


CELLS = """
def value(tree, is_max):
    return tree if type(tree) is int else (max if is_max else min)(value(child, not is_max) for child in tree)

def cell_of(move):
    return move // 3, move % 3

def choose(tree):
    best, chosen = -INF, None
    for move in (0, 1, 2, 3):
        found = value(tree[move], False)
        if found > best:
            best, chosen = found, move
    return divmod(chosen, 3)
"""


@pytest.mark.parametrize("cell", ["divmod(chosen, 3)", "chosen // 3, chosen % 3", "cell_of(chosen)"])
def test_a_row_and_a_column_are_not_taken_for_a_value_and_a_move(load, cell):
    load(CELLS, "divmod(chosen, 3)", cell, at="choose").choose([[2, 4], [3, 5], [4, 4], [7, 9]])
    assert plytree.watched() and "its choice could not be judged" in plytree.watched().text
