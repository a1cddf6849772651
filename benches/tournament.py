"""What a tournament costs for each move, beyond the programs' own time.

python benches/tournament.py [PLYTREE]

The programs are in C, and answer at once with a legal move of Connect Four. So all of the time counts as plytree's:
copying, confining and starting them, the games against the levels, and the files. It needs `cc`.
"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PLAYER = r"""
#include <stdio.h>
#include <string.h>
int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        unsigned hash = 0;
        for (char *at = line; *at; at++) hash = hash * 31 + *at;
        char *legal = strstr(line, "\"legal\":[") + 9;
        long count = (strchr(legal, ']') - legal + 1) / 4;
        printf("{\"move\":%c}\n", legal[4 * (hash / 7 % count) + 1]);
        fflush(stdout);
    }
}
"""


def hold(plytree: str, player: Path, count: int, flags: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "work").mkdir()
        for number in range(count):
            shutil.copy(player, folder / f"work/{number}")
        arguments = ["tournament", "connect4", "--each", "work", "--out", "out", *flags, "--", "{}"]
        began = time.perf_counter()
        subprocess.run([plytree, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - began
        with open(folder / "out/games.csv", encoding="utf-8-sig") as table:
            games = list(csv.DictReader(table))
    assert all(game["how"] == "played out" for game in games)
    moves = sum(game["link"].split("moves=")[1].count(",") + 1 for game in games)
    each = 1000 * seconds / moves
    print(
        f"{count:>4} {' '.join(flags):<26} {len(games):>6} games {moves:>7} moves {seconds:6.2f} s {each:.3f} ms a move"
    )


def main() -> None:
    plytree = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else "target/release/plytree")
    with tempfile.TemporaryDirectory() as folder:
        player = Path(folder, "player")
        subprocess.run(["cc", "-O2", "-x", "c", "-o", player, "-"], input=PLAYER, text=True, check=True)
        for threads in ([], ["--threads", "1"]):
            hold(plytree, player, 30, threads)
            hold(plytree, player, 300, ["--rounds", "9", *threads])


if __name__ == "__main__":
    main()
