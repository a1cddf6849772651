"""Checks CS50's tictactoe.py as it is: `plytree check tictactoe --seconds 60 -- python3 cs50.py tictactoe.py`."""

import contextlib
import json
import runpy
import sys


def main() -> None:
    # What the program prints is no answer.
    with contextlib.redirect_stdout(sys.stderr):
        program = runpy.run_path(sys.argv[1] if len(sys.argv) > 1 else "tictactoe.py")
    marks = {"": program["EMPTY"], "X": program["X"], "O": program["O"]}
    for line in sys.stdin:
        board = [[marks[cell] for cell in row] for row in json.loads(line)["board"]]
        with contextlib.redirect_stdout(sys.stderr):
            move = program["minimax"](board)
        print(json.dumps({"move": move}), flush=True)


if __name__ == "__main__":
    main()
