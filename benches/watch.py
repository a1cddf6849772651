"""What watching a search and judging its log cost, each beside a baseline: python benches/watch.py"""

import json
import math
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import plytree

Tree = int | list["Tree"]


def seconds(work: Callable[[], object]) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def grown(rng: random.Random, depth: int) -> Tree:
    return [grown(rng, depth - 1) for _ in range(5)] if depth else rng.randint(-999, 999)


def negamax(tree: Tree, alpha: float, beta: float) -> float:
    if isinstance(tree, int):
        return tree
    best = -math.inf
    for move in range(len(tree)):
        best = max(best, -negamax(tree[move], -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best


def watched_log(tree: Tree) -> str:
    global negamax
    plain = seconds(lambda: negamax(tree, -math.inf, math.inf))
    negamax = plytree.watch(negamax)
    began = time.perf_counter()
    negamax(tree, -math.inf, math.inf)
    searched = time.perf_counter()
    verdict = plytree.watched()
    judged = time.perf_counter()
    assert verdict, verdict
    times = [1e6 * one / verdict.nodes for one in (plain, searched - began, judged - searched)]
    print("µs a call, of {:,}: {:.1f} plain, {:.1f} watched, {:.1f} for the verdict".format(verdict.nodes, *times))
    return verdict.log


def judge(log: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "search.log")
        path.write_text(log)
        command = [sys.executable, "-m", "plytree", "check", "--json", "--log", str(path)]
        nodes = json.loads(subprocess.check_output(command))["nodes"]
        judging = seconds(lambda: subprocess.check_output(command))
        parsing = seconds(lambda: sum(len(json.loads(line)) for line in path.read_text().splitlines()))
    print(f"{nodes:,} nodes: {judging:.2f} s to judge, {parsing:.2f} s for json.loads, {parsing / judging:.1f} times")


if __name__ == "__main__":
    one_search = watched_log(grown(random.Random(1), 9))
    judge(one_search * math.ceil(1_000_000 / one_search.count('"enter"')))
