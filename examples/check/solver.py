"""An adaptor for `plytree check tictactoe -- python3 solver.py`. Put your own solver in the place of `solve`."""

import json
import sys
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def solve(cells: str, player: str) -> tuple[int, int | None]:
    """The value for `player`, who is to move, and the best cell. `cells` is like "XO..X...O"."""
    if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES):
        return -1, None
    other = "O" if player == "X" else "X"
    empty = [cell for cell in range(9) if cells[cell] == "."]
    return max(((-solve(cells[:i] + player + cells[i + 1 :], other)[0], i) for i in empty), default=(0, None))


def main() -> None:
    for line in sys.stdin:
        question = json.loads(line)
        cells = "".join(cell or "." for row in question["board"] for cell in row)
        value, cell = solve(cells, question["to_move"])
        move = None if cell is None else divmod(cell, 3)
        # Debugging lines go to standard error: print(..., file=sys.stderr).
        print(json.dumps({"move": move, "value": value}), flush=True)


if __name__ == "__main__":
    main()
