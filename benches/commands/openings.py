"""Exact scores of random Connect Four openings, with no book and on one thread, beside other solvers."""

import random
from collections.abc import Iterator

from connect4_games import opening
from harness import Bench, Row

LINES = "that answers each line of moves with `MOVES SCORE`"
PEERS = {
    "pons": f"PascalPons/connect4, or any program {LINES}",
    "c4": f"ChristopheSteininger/c4, behind a program {LINES}",
    "bitbully": "`python benches/bitbully_peer.py`, with a Python that has the package bitbully",
}
OPENINGS = 100


def scores(output: bytes) -> list[list[bytes]]:
    return [line.split()[:2] for line in output.splitlines()]


def rows(bench: Bench) -> Iterator[Row]:
    work = f"{OPENINGS} Connect Four openings of 8 to 11 discs, with no book"
    if bench.wants(work):
        rng = random.Random(7)
        path = bench.write("openings.txt", "".join(opening(rng, 8 + index % 4) + "\n" for index in range(OPENINGS)))
        arguments = ["solve", "connect4", "--format", "score", "--no-book", "--threads", "1", "--memory", "128"]
        yield bench.against_baseline(work, arguments, scores, path)
        for peer in filter(bench.programs.get, PEERS):
            yield bench.race(work, bench.plytree(arguments, scores), bench.program(peer, [], scores), path)
