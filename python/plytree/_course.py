"""A folder of students' programs: marking them all, and a tournament between them."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._arguments import Position, Subject
from ._checking import cells_text
from ._graph import Game, subject

Path: TypeAlias = str | os.PathLike[str]


class Programs(NamedTuple):
    each: Path
    out: Path
    command: list[str]
    read: list[Path]


@dataclass
class Mark:
    """One program's row of marks.csv, and its report."""

    name: str
    passed: bool
    checked: int
    wrong: int
    fault: str | None
    text: str = field(repr=False)


@dataclass
class Standing:
    """One player's row of standings.csv."""

    rank: int
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    elo: int
    error: int
    plays_like: str | None


def _asked(game: Game, position: Position, options: dict[str, Any]) -> Subject:
    if options.get("cells") is not None:
        options["cells"] = cells_text(options["cells"])
    return subject(game, position, options)


def _programs(each: Path, out: Path, command: Sequence[Path], read: Sequence[Path]) -> Programs:
    if isinstance(command, str) or isinstance(read, str | os.PathLike):
        raise TypeError('command= and read= are lists, such as ["python3", "{}"]')
    return Programs(each, out, [os.fspath(word) for word in command], list(read))


def check_each(
    game: Game,
    position: Position = "",
    *,
    each: Path,
    out: Path,
    command: Sequence[Path],
    read: Sequence[Path] = (),
    **options: Any,
) -> list[Mark]:
    """Checks every program in the folder `each`, as `plytree check --each` does. The game may be "tree"."""
    answer = _native.check_each(_asked(game, position, options), _programs(each, out, command, read))
    return [Mark(**fields) for fields in json.loads(answer)["marks"]]


def tournament(
    game: Game,
    position: Position = "",
    *,
    each: Path,
    out: Path,
    command: Sequence[Path],
    read: Sequence[Path] = (),
    **options: Any,
) -> list[Standing]:
    """Plays the programs in the folder `each` against each other. The command's --with is `levels` here."""
    answer = _native.tournament(_asked(game, position, options), _programs(each, out, command, read))
    return [Standing(**fields) for fields in json.loads(answer)["standings"]]
