"""`solve` on a million easy lines, on one thread, beside an older plytree."""

import random
import re
from collections.abc import Callable, Iterator

from connect4_games import has_four
from harness import Bench, Row

LINES = 1_000_000
DIFFERENT_LINES = 10_000
CELLS = [column + row for row in "321" for column in "abc"]
ROWS_OF_THREE = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


def tictactoe_cells(rng: random.Random) -> list[int]:
    """Of an unfinished game, in the order of play."""
    while True:
        cells = rng.sample(range(9), rng.randint(1, 7))
        if not any(row <= set(cells[side::2]) for row in ROWS_OF_THREE for side in (0, 1)):
            return cells


def tictactoe_moves(rng: random.Random) -> str:
    return " ".join(CELLS[cell] for cell in tictactoe_cells(rng))


def tictactoe_grid(rng: random.Random) -> str:
    signs = ["."] * 9
    for ply, cell in enumerate(tictactoe_cells(rng)):
        signs[cell] = "XO"[ply % 2]
    return "/".join("".join(signs[first : first + 3]) for first in (0, 3, 6))


def nim_piles(rng: random.Random) -> str:
    return ",".join(str(rng.randint(1, 5)) for _ in range(3))


def connect4_ending(rng: random.Random) -> str:
    """An unfinished game of 36 moves."""
    moves = ""
    discs = [0, 0]
    while len(moves) < 36:
        side = len(moves) % 2
        heights = {column: moves.count(str(column + 1)) for column in range(7)}
        after = {column: discs[side] | 1 << 7 * column + height for column, height in heights.items() if height < 6}
        quiet = [column for column in after if not has_four(after[column])]
        if not quiet:
            return connect4_ending(rng)
        column = rng.choice(quiet)
        discs[side] = after[column]
        moves += str(column + 1)
    return moves


KINDS: list[tuple[str, list[str], Callable[[random.Random], str]]] = [
    ("tic-tac-toe moves", ["tictactoe", "--batch"], tictactoe_moves),
    ("tic-tac-toe grids", ["tictactoe", "--batch"], tictactoe_grid),
    ("Nim piles", ["nim", "--batch"], nim_piles),
    ("Connect Four endings", ["connect4", "--batch"], connect4_ending),
    ("Connect Four endings, `--format score`", ["connect4", "--format", "score"], connect4_ending),
]


def without_node_counts(output: bytes) -> bytes:
    """A better search gives the same answers from fewer nodes."""
    return re.sub(rb'"nodes":\d+', b"", output)


def rows(bench: Bench) -> Iterator[Row]:
    for name, arguments, line in KINDS:
        work = f"a batch of {LINES:,} lines, {name}"
        if bench.wants(work):
            rng = random.Random(1)
            lines = rng.choices([line(rng) + "\n" for _ in range(DIFFERENT_LINES)], k=LINES)
            path = bench.write("batch.txt", "".join(lines))
            yield bench.against_baseline(work, ["solve", *arguments, "--threads", "1"], without_node_counts, path)
