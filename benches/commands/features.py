"""The other commands beside an older plytree, and the Python package beside the command."""

import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Missing, Row, figures
from measure import Run, run
from trees import grown, value_and_leaves_read

PEERS = {"package": "a Python that has the package plytree, built for release"}
STUDENTS = 300
REVIEWED_GAMES = 3
# Both programs give the same output.
ALIKE = [
    "count tictactoe --size 4 --depth 7",
    "puzzles tictactoe",
    "match tictactoe --player level5 --peer level4 --games 500",
    "tree tictactoe --depth all",
]
PICTURES = ["trace --random 4,3,1 --format png", "trace --random 4,3,1 --format pdf --step all"]


def is_written(output: bytes) -> bool:
    """Another compressor gives other bytes."""
    return bool(output)


def without_times(output: bytes) -> list[bytes]:
    return [line for line in output.splitlines() if b" a move" not in line]


def class_row(bench: Bench, work: str) -> Row:
    rng = random.Random(1)
    names = [" ".join("".join(rng.choices("aeioulmnrst", k=7)).title() for _ in range(2)) for _ in range(STUDENTS)]
    folder = bench.folder / "class"
    roster = bench.write("roster.csv", "\n".join(["Name", *names]))
    arguments: list[str | Path] = [
        "class",
        "make",
        "--roster",
        roster,
        "--site",
        "https://example.org/",
        "--out",
        folder,
    ]
    runs: list[Run] = []
    for side in [bench.plytree(arguments), bench.program("baseline", arguments)]:
        if isinstance(side, Missing):
            return Row(work, figures(runs[0]), side.reason)
        runs.append(run(side.command))
        shutil.rmtree(folder, ignore_errors=True)
    ours, theirs = runs
    ratio = f"{theirs.cpu_seconds / ours.cpu_seconds:.1f}"
    return Row(work, figures(ours), f"baseline: {figures(theirs)}", ratio, ours.status == 0)


def proven_moves(output: bytes) -> int:
    return sum(move.get("margin") is not None for move in json.loads(output)["moves"])


def review_row(bench: Bench, work: str, game: str) -> Row:
    """Time decides how much is proven, so that is shown and not compared."""
    levels = ["match", game, "--player", "level4", "--peer", "level3", "--games", "1", "--seed"]
    seconds = [0.0, 0.0]
    proven = [0, 0]
    for seed in range(REVIEWED_GAMES):
        played = run(bench.plytree([*levels, str(seed)]).command)
        first_line = (played.output.decode() + played.errors).splitlines()[0]
        arguments = ["review", *first_line.partition("%")[2].split(), "--threads", "1", "--json"]
        baseline = bench.program("baseline", arguments)
        if isinstance(baseline, Missing):
            return Row(work, "", baseline.reason)
        for side, one in enumerate(bench.best_runs([bench.plytree(arguments), baseline])):
            seconds[side] += one.cpu_seconds / REVIEWED_GAMES
            proven[side] += proven_moves(one.output)
    ours, theirs = (f"{time:.1f} s of CPU, {moves} moves proven" for time, moves in zip(seconds, proven, strict=True))
    return Row(work, ours, f"baseline: {theirs}", f"{seconds[1] / seconds[0]:.1f}")


def package_row(bench: Bench, work: str) -> Row:
    path = bench.write("tree.json", json.dumps(grown(random.Random(1), 10, 6)))
    package = bench.program("package", [Path(__file__).parent / "peers" / "package_trace.py", path], json.loads)
    if isinstance(package, Missing):
        return Row(work, package.reason, "")
    return bench.race(work, package, bench.plytree(["trace", "--file", path, "--json"], value_and_leaves_read))


def rows(bench: Bench) -> Iterator[Row]:
    for command in ALIKE + PICTURES:
        if bench.wants(work := f"`{command}`"):
            yield bench.against_baseline(work, command.split(), is_written if command in PICTURES else without_times)
    if bench.wants(work := f"`class make` for {STUDENTS} students"):
        yield class_row(bench, work)
    for game in ["othello", "kalah"]:
        if bench.wants(work := f"`review {game}`, the mean of {REVIEWED_GAMES} games"):
            yield review_row(bench, work, game)
    if bench.wants(work := "Python's `trace` on a million leaves, with an object for each step"):
        yield package_row(bench, work)
