"""`review` on one thread, beside an older plytree."""

import json
import random
from collections.abc import Iterator

from connect4_games import game
from harness import Bench, Missing, Row, figures

GAMES = 10
# An older plytree takes minutes over a longer chain.
SHORT_CHAIN = 500
LONG_CHAINS = [10_000, 100_000]


def verdicts(output: bytes) -> object:
    """A quicker search may find a short reason where another gave up, so reasons are left out."""
    return [[move[field] for field in ("before", "after", "best", "why")] for move in json.loads(output)["moves"]]


def connect4_row(bench: Bench, work: str) -> Row:
    rng = random.Random(1)
    our_seconds = their_seconds = 0.0
    agrees = True
    for _ in range(GAMES):
        arguments = ["review", "connect4", game(rng), "--threads", "1", "--json"]
        baseline = bench.program("baseline", arguments)
        runs = bench.best_runs([bench.plytree(arguments), *([] if isinstance(baseline, Missing) else [baseline])])
        our_seconds += runs[0].cpu_seconds / GAMES
        their_seconds += runs[-1].cpu_seconds / GAMES
        agrees &= all(run.status == 0 and verdicts(run.output) == verdicts(runs[0].output) for run in runs)
    ours = f"{our_seconds:.2f} s of CPU"
    if isinstance(baseline, Missing):
        return Row(work, ours, baseline.reason, agrees=agrees)
    return Row(work, ours, f"baseline: {their_seconds:.2f} s of CPU", f"{their_seconds / our_seconds:.1f}", agrees)


def chain_review(bench: Bench, length: int) -> list[str]:
    """The arguments that review the only game of a graph."""
    nodes = [{"id": f"n{ply}", "to_move": ["Ann", "Bob"][ply % 2]} for ply in range(length + 1)]
    nodes[-1]["result"] = "loss"
    edges = [{"from": f"n{ply}", "to": f"n{ply + 1}", "move": "m"} for ply in range(length)]
    path = bench.write(f"chain{length}.json", json.dumps({"start": "n0", "nodes": nodes, "edges": edges}))
    return ["review", "graph", *["m"] * length, "--file", str(path)]


def rows(bench: Bench) -> Iterator[Row]:
    work = f"`review` of a Connect Four game, the mean of {GAMES}"
    if bench.wants(work):
        yield connect4_row(bench, work)
    work = f"`review` of a chain of {SHORT_CHAIN:,} moves"
    if bench.wants(work):
        yield bench.against_baseline(work, chain_review(bench, SHORT_CHAIN))
    short, long = LONG_CHAINS
    work = f"`review` of a chain of {long:,} moves"
    if bench.wants(work):
        small, large = bench.best_runs([bench.plytree(chain_review(bench, length)) for length in LONG_CHAINS])
        # A move costs the same in both if the ratio is 1.
        ratio = (small.cpu_seconds / short) / (large.cpu_seconds / long)
        theirs = f"{short:,} moves: {figures(small)}"
        yield Row(work, figures(large), theirs, f"{ratio:.1f} for each move", small.status == large.status == 0)
