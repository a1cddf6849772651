"""Times plytree's commands, each beside a peer or an older plytree: python benches/commands [GROUP...]

Build the program first, with `cargo build --release`. It runs on Linux and macOS.
"""

import argparse
import importlib
import shlex
import sys
import tempfile
from pathlib import Path

from harness import Bench, Row

# Each is a module with a function `rows(bench)`. Its `PEERS`, if it has any, maps each peer's option to its help.
GROUPS = [
    "trees",
    "graphs",
    "batches",
    "counts",
    "monte_carlo",
    "reviews",
    "openings",
    "gomoku",
    "features",
]
RELEASE_BUILD = Path(__file__).parents[2] / "target" / "release" / "plytree"


def arguments(peers: dict[str, str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python benches/commands", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all)")
    parser.add_argument("--only", default="", metavar="TEXT", help="run only the rows whose work has this text")
    parser.add_argument("--rounds", type=int, default=3, help="the best of so many runs counts (default: 3)")
    parser.add_argument("--plytree", default=shlex.quote(str(RELEASE_BUILD)), metavar="PROGRAM", help="the one to time")
    parser.add_argument("--baseline", metavar="PROGRAM", help="an older plytree, for the rows that have no peer")
    for name, purpose in peers.items():
        parser.add_argument(f"--{name}", dest=name, help=purpose)
    given = parser.parse_args()
    for group in given.groups:
        if group not in GROUPS:
            parser.error(f"there is no group {group}")
    if given.rounds < 1:
        parser.error("--rounds is at least 1")
    return given


def print_row(row: Row) -> None:
    ratio = row.ratio if row.agrees else "**the answers differ**"
    print(f"| {row.work} | {row.ours} | {row.theirs} | {ratio} |", flush=True)


def main() -> None:
    modules = {group: importlib.import_module(group) for group in GROUPS}
    peers = {name: purpose for module in modules.values() for name, purpose in getattr(module, "PEERS", {}).items()}
    given = arguments(peers)
    all_agree = True
    with tempfile.TemporaryDirectory() as folder:
        programs = {name: getattr(given, name) for name in ["plytree", "baseline", *peers]}
        bench = Bench(programs, Path(folder), given.rounds, given.only)
        print("| work | plytree | peer or baseline | ratio |\n|---|---|---|---|", flush=True)
        for group in given.groups or GROUPS:
            for row in modules[group].rows(bench):
                print_row(row)
                all_agree &= row.agrees
    if not all_agree:
        sys.exit("Some answers differ.")


if __name__ == "__main__":
    main()
