"""Writes Martin Gardner's Hexapawn as a graph: python3 examples/hexapawn.py > hexapawn.json"""

import json
from collections.abc import Iterator

START = "BBB...WWW"  # The top row comes first.
CELLS = [column + row for row in "321" for column in "abc"]


def moves(board: str, player: str) -> Iterator[tuple[str, str]]:
    """Each move and the board after it. A pawn steps straight ahead, and takes diagonally."""
    if "W" in board[:3] or "B" in board[6:]:
        return
    own = "W" if player == "White" else "B"
    other = "B" if player == "White" else "W"
    ahead = -3 if player == "White" else 3
    for cell in range(9):
        for side in (-1, 0, 1):
            if board[cell] != own or not 0 <= cell % 3 + side < 3:
                continue
            target = cell + ahead + side
            if board[target] == (other if side else "."):
                after = list(board)
                after[cell] = "."
                after[target] = own
                yield CELLS[cell] + ("x" if side else "-") + CELLS[target], "".join(after)


nodes = []
edges = []
found = [(START, "White")]
for number, (board, player) in enumerate(found):
    node = {"id": str(number), "to_move": player, "label": f"{board[:3]}\n{board[3:6]}\n{board[6:]}"}
    options = list(moves(board, player))
    # Whoever cannot move has lost.
    nodes.append(node if options else node | {"result": "loss"})
    for move, after in options:
        position = (after, "Black" if player == "White" else "White")
        if position not in found:
            found.append(position)
        edges.append(
            {"from": str(number), "to": str(found.index(position)), "move": move, "cells": [move[:2], move[3:]]}
        )

node_lines = ",\n".join(map(json.dumps, nodes))
edge_lines = ",\n".join(map(json.dumps, edges))
print(f'{{"start": "0",\n"nodes": [\n{node_lines}\n],\n"edges": [\n{edge_lines}\n]}}')
