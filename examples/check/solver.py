"""An adaptor for `plytree check tictactoe -- python3 solver.py`. Put your own search in the place of `search`."""

import json
import sys
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def search(cells: str, player: str, root: str, depth: int) -> tuple[int, int | None]:
    """The value for `root`, who began the search, and the best cell for `player`. `cells` is like "XO..X...O"."""
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != ".":
            return (10 if cells[a] == root else -10), None
    empty = [cell for cell in range(9) if cells[cell] == "."]
    if not empty:
        return 0, None
    if depth == 0:
        return sum(all(cells[cell] in (root, ".") for cell in line) for line in LINES), None
    other = "O" if player == "X" else "X"
    choices = [(search(cells[:i] + player + cells[i + 1 :], other, root, depth - 1)[0], i) for i in empty]
    return max(choices) if player == root else min(choices)


def main() -> None:
    for line in sys.stdin:
        question = json.loads(line)
        cells = "".join(cell or "." for row in question["board"] for cell in row)
        player = question["to_move"]
        root = question["root"]
        depth = question["depth"]
        value, cell = search(cells, player, root, 9 if depth is None else depth)
        move = None if cell is None else divmod(cell, 3)
        # The answer's value is for the player to move. Debugging lines go to standard error.
        print(json.dumps({"move": move, "value": value if player == root else -value}), flush=True)


if __name__ == "__main__":
    main()
