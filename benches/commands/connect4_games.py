"""Seeded games of Connect Four, as the digits of their columns."""

import random

COLUMNS = range(7)


def has_four(discs: int) -> bool:
    """A column takes seven bits."""
    return any(discs & discs >> step & discs >> 2 * step & discs >> 3 * step for step in (1, 6, 7, 8))


def open_columns(moves: str) -> list[str]:
    return [str(column + 1) for column in COLUMNS if moves.count(str(column + 1)) < 6]


def has_won(moves: str, side: int) -> bool:
    cells = (7 * (int(move) - 1) + moves[:ply].count(move) for ply, move in enumerate(moves) if ply % 2 == side)
    return has_four(sum(1 << cell for cell in cells))


def winning_columns(moves: str) -> list[str]:
    return [column for column in open_columns(moves) if has_won(moves + column, len(moves) % 2)]


def opening(rng: random.Random, discs: int) -> str:
    """Nobody has won, and the player to move cannot win at once."""
    while True:
        moves = ""
        for _ in range(discs):
            moves += rng.choice(open_columns(moves))
        if not has_won(moves, 0) and not has_won(moves, 1) and not winning_columns(moves):
            return moves


def game(rng: random.Random) -> str:
    """Each side wins at once if it can, and mostly sees a win that it would allow. It likes the middle."""
    moves = ""
    while columns := open_columns(moves):
        if wins := winning_columns(moves):
            return moves + wins[0]
        if rng.random() < 0.9:
            columns = [column for column in columns if not winning_columns(moves + column)] or columns
        moves += rng.choices(columns, [4 - abs(int(column) - 4) for column in columns])[0]
    return moves
