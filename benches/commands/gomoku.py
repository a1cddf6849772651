"""Renju problems beside a Gomocup engine, and the matches of plytree's own engine."""

import json
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Missing, Row, Side
from measure import Command, run

PEERS = {
    "gomocup": "a Gomocup engine that reports a win as Rapfi does, with Eval +M",
    "problems": "a file of Renju problems: on each line a grid that the player to move wins",
    "games": "how many games each match has. Without it there are none, since 100 take an hour",
}
RENJU_RULE = 4


def proven(side: Side, grids: Path) -> int:
    answers = run(side.command, grids).output.splitlines()
    return sum(json.loads(answer).get("result") == "win" for answer in answers)


def announces(engine: Command, grid: str) -> bool:
    """Whether the engine claims a win within a second."""
    rows = grid.split("/")
    black, white = (
        [f"{x},{y}" for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == own] for own in "XO"
    )
    owners = "12" if len(black) == len(white) else "21"
    stones = [f"{(black, white)[ply % 2][ply // 2]},{owners[ply % 2]}" for ply in range(len(black) + len(white))]
    terms = [f"START {len(rows)}", f"INFO rule {RENJU_RULE}", "INFO timeout_match 0", "INFO timeout_turn 1030"]
    with subprocess.Popen(engine, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        print(*terms, "BOARD", *stones, "DONE", sep="\n", file=process.stdin, flush=True)
        line = ""
        for line in process.stdout:
            if "Eval +M" in line or line[0].isdigit():
                break
        process.kill()
    return "Eval +M" in line


def problem_rows(bench: Bench) -> Iterator[Row]:
    work = "Renju problems proven in a second each, on one thread"
    if not bench.wants(work):
        return
    if not bench.programs["problems"]:
        yield Row(work, "--problems is not given", "")
        return
    lines = Path(bench.programs["problems"]).read_text(encoding="utf-8").splitlines()
    grids = [line.split()[0] for line in lines if line.strip()]
    path = bench.write("problems.txt", "\n".join(grids))
    arguments = ["solve", "gomoku", "--renju", "--batch", "--value-only", "--weak", "--seconds", "1", "--threads", "1"]
    ours = proven(bench.plytree(arguments), path)
    baseline = bench.program("baseline", arguments)
    engine = bench.program("gomocup", [])
    counts = {}
    if isinstance(baseline, Side):
        counts["baseline proves"] = proven(baseline, path)
    if isinstance(engine, Side):
        counts["gomocup announces"] = sum(announces(engine.command, grid) for grid in grids)
    theirs = ", ".join(f"{name} {count}" for name, count in counts.items()) or "no --baseline or --gomocup is given"
    yield Row(work, f"{ours} of {len(grids)}", theirs, f"{ours / max(1, *counts.values()):.2f}" if counts else "")


def match_row(bench: Bench, work: str, peer: str, arguments: list[str]) -> Row:
    games = bench.programs["games"]
    if not games:
        return Row(work, "--games is not given", "")
    ended = run(bench.plytree(["match", "--json", "--games", games, "--peer", peer, *arguments]).command)
    if ended.status != 0:
        return Row(work, ended.errors.rpartition("\n")[2], "", agrees=False)
    result = json.loads(ended.output)
    ours = "{wins} won, {draws} drawn and {losses} lost, at {seconds:.2f} s a move".format(**result)
    score = f"{result['score']:.0%} ± {100 * (result['error'] or 0):.0f}"
    return Row(work, ours, f"{result['peer_seconds']:.2f} s a move", score)


def rows(bench: Bench) -> Iterator[Row]:
    yield from problem_rows(bench)
    engine = bench.program("gomocup", [])
    for rules, flags in [("Gomoku", []), ("Renju", ["--renju"])]:
        work = f"{rules} against a Gomocup engine, at a second a move"
        if not bench.wants(work):
            continue
        if isinstance(engine, Missing):
            yield Row(work, "", engine.reason)
        else:
            # Rapfi keeps 30 ms of each turn in reserve.
            times = ["--seconds", "1", "--peer-seconds", "1.03"]
            yield match_row(bench, work, shlex.join(map(str, engine.command)), [*flags, *times])
    work = "Gomoku on two threads against one, at 0.1 s a move"
    if bench.wants(work):
        yield match_row(bench, work, "strong", ["--threads", "2", "--seconds", "0.1"])
