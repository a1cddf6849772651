"""`trace` on trees of a million leaves, beside an alpha-beta that writes no steps."""

import json
import random
from collections.abc import Iterator

from harness import Bench, Row

Tree = int | list["Tree"]

# The children of each node, and the depth.
SHAPES = [(10, 6), (4, 10), (100, 3)]


def grown(rng: random.Random, branching: int, depth: int) -> Tree:
    return [grown(rng, branching, depth - 1) for _ in range(branching)] if depth else rng.randint(-999, 999)


def value_and_leaves_read(output: bytes) -> list[int]:
    report = json.loads(output)
    return [report["value"], len(report["read"])]


def rows(bench: Bench) -> Iterator[Row]:
    for branching, depth in SHAPES:
        work = f"`trace --json`, {branching**depth:,} leaves, {branching} to a node"
        if bench.wants(work):
            path = bench.write("tree.json", json.dumps(grown(random.Random(1), branching, depth)))
            ours = bench.plytree(["trace", "--file", path, "--json"], value_and_leaves_read)
            yield bench.race(work, ours, bench.python("alpha_beta.py", [path], json.loads))
