"""`solve graph` on a million edges, beside a short Python script."""

import json
import random
from collections.abc import Iterator

from harness import Bench, Row

# The nodes that have moves, the moves of each, and the file's indentation.
SHAPES = [(1_000, 1_000, None), (250_000, 4, None), (1_000_000, 1, 1)]
FARTHEST_STEP = 1_000
ENDS = {"won": "win", "drawn": "draw", "lost": "loss"}


def graph(rng: random.Random, size: int, moves: int) -> dict[str, object]:
    """Each node leads to the next, so all are reached. Its other moves lead to later nodes or to an end."""
    ids = [f"n{number}" for number in range(size)] + list(ENDS)
    nodes = [{"id": name, "to_move": rng.choice(["Ann", "Bob"])} for name in ids]
    for node in nodes[size:]:
        node["result"] = ENDS[node["id"]]
    edges = []
    for number in range(size):
        farthest = min(number + FARTHEST_STEP, len(ids) - 1)
        for move in range(moves):
            to = rng.randint(number + 1, farthest) if move else number + 1
            edges.append({"from": ids[number], "to": ids[to], "move": f"m{move}"})
    return {"start": ids[0], "nodes": nodes, "edges": edges}


def rows(bench: Bench) -> Iterator[Row]:
    for size, moves, indent in SHAPES:
        work = f"`solve graph`, {size:,} nodes with {moves:,} {'move' if moves == 1 else 'moves'} each"
        if bench.wants(work):
            path = bench.write("graph.json", json.dumps(graph(random.Random(1), size, moves), indent=indent))
            ours = bench.plytree(["solve", "graph", "--file", path, "--json"], lambda out: json.loads(out)["result"])
            yield bench.race(work, ours, bench.python("graph_solver.py", [path], lambda out: out.decode().strip()))
