"""The package beside BitBully and the command line, on Connect Four: python benches/package.py [FILE[:COUNT]...]

A file has MOVES SCORE lines. Seeded random openings are always measured.
All use one thread, and every score is compared.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import bitbully

import plytree

COMMAND = [sys.executable, "-m", "plytree", "solve", "connect4", "--threads", "1"]
ROUNDS = 7


def openings(count: int, fewest: int, most: int) -> list[str]:
    """Unfinished, and with no win at once, which BitBully does not score."""
    rng = random.Random(1)
    found: list[str] = []
    while len(found) < count:
        board = bitbully.Board()
        moves = ""
        length = rng.randint(fewest, most)
        while len(moves) < length and (safe := board.legal_moves(non_losing=True)) and not board.can_win_next():
            column = rng.choice(safe)
            board.play(column)
            moves += str(column + 1)
        if len(moves) == length and not board.can_win_next():
            found.append(moves)
    return found


def points(moves: str, solution: plytree.Solution) -> int:
    """22 less the winner's discs, for the player to move."""
    size = 0 if solution.plies is None else 22 - (len(moves) + solution.plies + 1) // 2
    return size if solution.result == "win" else -size


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def command_seconds(positions: list[str], *flags: str) -> float:
    """Without the program's start."""

    def run(lines: str) -> float:
        return timed(lambda: subprocess.run([*COMMAND, *flags], input=lines.encode(), check=True, capture_output=True))

    return run("".join(moves + "\n" for moves in positions)) - run("")


def compare(name: str, positions: list[str]) -> None:
    solver = plytree.Solver("connect4", threads=1, no_book=True)
    peer = bitbully.BitBully(opening_book=None)
    ours: list[int] = []
    theirs: list[int] = []
    boards = [bitbully.Board([int(column) - 1 for column in moves]) for moves in positions]
    seconds = [
        timed(lambda: theirs.extend(peer.mtdf(board) for board in boards)),
        timed(lambda: ours.extend(points(moves, solver.solve(moves, value_only=True)) for moves in positions)),
        command_seconds(positions, "--format", "score", "--no-book"),
    ]
    if ours != theirs:
        sys.exit(f"{name}: the scores differ")
    times = " | ".join(f"{1000 * each / len(positions):.2f}" for each in seconds)
    print(f"| {name}, {len(positions)} | {times} | {seconds[0] / seconds[1]:.1f} |", flush=True)


def overhead() -> None:
    """On endings that take next to no search."""
    positions = openings(200, 38, 39) * 100
    solver = plytree.Solver("connect4", threads=1)
    ways: dict[str, Callable[[], float]] = {
        "`solve --format score`": lambda: command_seconds(positions, "--format", "score"),
        "`solve --batch`": lambda: command_seconds(positions, "--batch"),
        "`Solver.solve`, `value_only`": lambda: timed(
            lambda: all(solver.solve(one, value_only=True) for one in positions)
        ),
        "`Solver.solve`": lambda: timed(lambda: all(solver.solve(one) for one in positions)),
        "`Solver.solve_many`": lambda: timed(lambda: solver.solve_many(positions)),
        "`plytree.solve`": lambda: timed(lambda: all(plytree.solve("connect4", one) for one in positions)),
    }
    print("\n| an ending, with its search | µs |\n|---|---|")
    for name, way in ways.items():
        print(f"| {name} | {1e6 * statistics.median(way() for _ in range(ROUNDS)) / len(positions):.1f} |", flush=True)


def main() -> None:
    print("| positions | BitBully, ms | package, ms | command, ms | ratio |\n|---|---|---|---|---|")
    compare("random openings of 8 to 11 discs", openings(30, 8, 11))
    for argument in sys.argv[1:]:
        path, _, count = argument.partition(":")
        lines = Path(path).read_text().splitlines()[: int(count) if count else None]
        compare(Path(path).name, [line.split()[0] for line in lines])
    overhead()


if __name__ == "__main__":
    main()
