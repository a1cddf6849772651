"""`count` in its default memory, beside an older plytree."""

import json
from collections.abc import Iterator

from harness import Bench, Row, figures

# OEIS A212693.
CONNECT4_POSITIONS_AT_12 = "12236101"
# Those that fit an older plytree's memory too.
SHARED = ["connect4 --depth 9", "othello --depth 9", "kalah --depth 8", "nim 10,20,30"]


def rows(bench: Bench) -> Iterator[Row]:
    work = "`count connect4 --depth 12`"
    if bench.wants(work):
        [run] = bench.best_runs([bench.plytree(["count", "connect4", "--depth", "12", "--json"])])
        agrees = run.status == 0 and json.loads(run.output)["by_ply"][-1]["positions"] == CONNECT4_POSITIONS_AT_12
        yield Row(work, figures(run), "the published count", agrees=agrees)
    for arguments in SHARED:
        work = f"`count {arguments}`"
        if bench.wants(work):
            yield bench.against_baseline(work, ["count", *arguments.split(), "--seconds", "600", "--json"])
