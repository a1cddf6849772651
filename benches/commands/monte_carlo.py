"""Monte Carlo search from Connect Four's empty board, with one random game in each iteration."""

from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Row

PEERS = {"open-spiel": "a Python that has the package open_spiel"}
ITERATIONS = 1_000_000
TRACED_ITERATIONS = 100_000


def search(iterations: int) -> list[str]:
    return ["trace", "connect4", "--algorithm", "mcts", "--iterations", str(iterations)]


def no_answer(_: bytes) -> None:
    """The two programs play other random games."""


def rows(bench: Bench) -> Iterator[Row]:
    # An iteration has four steps, and only the last of all is printed.
    last_step = [*search(ITERATIONS), "--step", str(4 * ITERATIONS)]
    work = f"Monte Carlo search, {ITERATIONS:,} iterations"
    if bench.wants(work):
        yield bench.against_baseline(work, last_step)
        script = Path(__file__).parent / "peers" / "open_spiel_mcts.py"
        peer = bench.program("open-spiel", [script, str(ITERATIONS)], no_answer)
        yield bench.race(work, bench.plytree(last_step, no_answer), peer)
    work = f"Monte Carlo search, {TRACED_ITERATIONS:,} iterations with a sentence for each step"
    if bench.wants(work):
        yield bench.against_baseline(work, search(TRACED_ITERATIONS))
