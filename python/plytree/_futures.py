"""For a game whose states hide part of what decides it, such as the earlier boards in Go."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ._errors import InputError
from ._exploring import Rules

#: How many ways to a position are followed, on average, before the game is called too big.
WAYS_TO_A_POSITION = 25


class Future(NamedTuple):
    """A position, told by all that can still happen in it."""

    to_move: object
    label: str
    #: Each move's name, and the place of the future that it leads to.
    moves: tuple[tuple[str, int], ...]
    worth: float | None


class _Open(NamedTuple):
    """A state on the line that is being played."""

    reached_by: str
    state: Any
    untried: Iterator[Any]
    tried: list[tuple[str, int]]


def by_future(rules: Rules, limit: int) -> Rules:
    """Plays every line. Two states count as one only if they look alike and every line from them does too."""
    places: dict[Future, int] = {}
    line = [_Open("", rules.start, iter(rules.moves(rules.start)), [])]
    for _ in range(2 * WAYS_TO_A_POSITION * limit):
        last = line[-1]
        for move in last.untried:
            after = rules.play(last.state, move)
            line.append(_Open(rules.name(last.state, move), after, iter(rules.moves(after)), []))
            break
        else:
            line.pop()
            worth = None if last.tried else next(iter(rules.worths([last.state], [])))
            future = Future(rules.to_move(last.state), rules.label(last.state), tuple(last.tried), worth)
            place = places.setdefault(future, len(places))
            if not line:
                return _rules_of(list(places), place)
            line[-1].tried.append((last.reached_by, place))
        if len(places) > limit:
            break
    raise InputError(
        "this game may depend on the moves so far, so each line of it is played, and it has too many; make it smaller, "
        "raise limit=, or give key=str if a state's text is all that matters"
    )


def _rules_of(futures: list[Future], start: int) -> Rules:
    return Rules(
        start=start,
        to_move=lambda place: futures[place].to_move,
        moves=lambda place: futures[place].moves,
        play=lambda _place, move: move[1],
        worths=lambda ends, _players: [futures[place].worth or 0 for place in ends],
        label=lambda place: futures[place].label,
        key=lambda place: place,
        name=lambda _place, move: move[0],
    )
