"""For a game whose states hide part of what decides it, such as the earlier boards in Go."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ._errors import InputError
from ._exploring import Rules

#: How many ways to a position are followed, on average, before the game is called too big.
WAYS_TO_A_POSITION = 25


class Step(NamedTuple):
    """A move, and the index of the future that it leads to."""

    name: str
    to: int


class Future(NamedTuple):
    """A position, told by all that can still happen in it."""

    to_move: object
    label: str
    moves: tuple[Step, ...]
    utility: float | None


class _Open(NamedTuple):
    """A state on the line that is being played."""

    reached_by: str
    state: Any
    untried: Iterator[Any]
    tried: list[Step]


def by_future(rules: Rules, limit: int) -> Rules:
    """Plays every line. Two states count as one only if they look alike and every line from them does too."""
    indices: dict[Future, int] = {}
    line = [_Open("", rules.start, iter(rules.moves(rules.start)), [])]
    for _ in range(2 * WAYS_TO_A_POSITION * limit):
        last = line[-1]
        for move in last.untried:
            after = rules.play(last.state, move)
            line.append(_Open(rules.name(last.state, move), after, iter(rules.moves(after)), []))
            break
        else:
            line.pop()
            utility = None if last.tried else next(iter(rules.utilities([last.state], [])))
            future = Future(rules.to_move(last.state), rules.label(last.state), tuple(last.tried), utility)
            index = indices.setdefault(future, len(indices))
            if not line:
                return _rules_of(list(indices), index)
            line[-1].tried.append(Step(last.reached_by, index))
        if len(indices) > limit:
            break
    raise InputError(
        "this game may depend on the moves so far, so each line of it is played, and it has too many; make it smaller, "
        "raise limit=, or give key=str if a state's text is all that matters"
    )


def _rules_of(futures: list[Future], start: int) -> Rules:
    return Rules(
        start=start,
        to_move=lambda index: futures[index].to_move,
        moves=lambda index: futures[index].moves,
        play=lambda _index, step: step.to,
        utilities=lambda ends, _players: [futures[index].utility or 0 for index in ends],
        label=lambda index: futures[index].label,
        key=lambda index: index,
        name=lambda _index, step: step.name,
    )
