"""An adaptor for Connect Four. Put your own search in the place of `search`, and run:

plytree check connect4 --depth 4 --pruning --cells 0,1,2 --from-zero --values root -- python3 connect4.py
"""

import json
import math
import sys

#: Rows from the top, with 0 for an empty cell and 1 or 2 for a disc.
Board = list[list[int]]

LINES = [
    [(row + step * down, column + step * right) for step in range(4)]
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    for row in range(6 - 3 * down)
    for column in range(7)
    if 0 <= column + 3 * right < 7
]
log: list[dict[str, object]] = []


def evaluate(board: Board, root: int) -> int:
    """For `root`: 1000 for a win, and otherwise its lead in the middle column."""
    for line in LINES:
        discs = {board[row][column] for row, column in line}
        if discs in ({1}, {2}):
            return 1000 if discs == {root} else -1000
    if all(board[0]):
        return 0
    return sum((row[3] == root) - (row[3] == 3 - root) for row in board)


def search(board: Board, player: int, root: int, depth: int, alpha: float, beta: float) -> tuple[float, int | None]:
    """The value for `root`, who began the search, and the best column for `player`."""
    value: float = evaluate(board, root)
    if depth == 0 or abs(value) == 1000 or all(board[0]):
        return value, None
    best, best_column = (-math.inf if player == root else math.inf), None
    for column in [column for column in range(7) if not board[0][column]]:
        row = max(row for row in range(6) if not board[row][column])
        board[row][column] = player
        value, _ = logged(column, board, 3 - player, root, depth - 1, alpha, beta)
        board[row][column] = 0
        if value > best if player == root else value < best:
            best, best_column = value, column
        if player == root:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best, best_column


def logged(
    move: object, board: Board, player: int, root: int, depth: int, alpha: float, beta: float
) -> tuple[float, int | None]:
    """`search`, with the two events that --pruning judges."""
    side = "max" if player == root else "min"
    log.append({"enter": move, "player": side, "alpha": alpha, "beta": beta, "moves": board[0].count(0)})
    value, column = search(board, player, root, depth, alpha, beta)
    log.append({"return": value, "move": column})
    return value, column


def main() -> None:
    for line in sys.stdin:
        question = json.loads(line)
        depth = 42 if question["depth"] is None else question["depth"]
        log.clear()
        value, column = logged(
            "root", question["board"], question["to_move"], question["root"], depth, -math.inf, math.inf
        )
        print(json.dumps({"move": column, "value": value, "log": log if question.get("log") else None}), flush=True)


if __name__ == "__main__":
    main()
