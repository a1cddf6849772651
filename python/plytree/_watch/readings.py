"""Works out which number a call returns, and whose turn it is.

Names decide where they can: `max_value`, `maximizing_player`, `agentIndex`. Where they leave a choice, each reading is
judged on the first calls, and the one with the fewest wrong steps is taken and said.
"""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache
from itertools import islice

from .. import _native
from .._arguments import Subject
from .._errors import UsageError
from .nodes import is_recursive, walk
from .parameters import named_player, words_of
from .recording import Call
from .writing import Players, Reading, Writer, value_of

_SAMPLE = 2_000
#: In a search that has no parameter for the side. Pacman and four ghosts are five.
_MOST_AGENTS = 5
_AGENTS = {"agent", "ghost", "index", "idx", "counter"}


def best_reading(roots: list[Call]) -> Reading:
    calls = [call for call in walk(roots) if is_recursive(call)]
    places = _places(calls, roots)
    readings = [replace(reading, place=place) for reading in _readings(calls) for place in places]
    if len(readings) == 1:
        return readings[0]
    sample = list(islice(roots, _SAMPLE))

    @cache
    def wrong_steps(reading: Reading) -> int:
        log = Subject("log", Writer(sample, reading, _SAMPLE).text())
        return int(json.loads(_native.check_log(log, False))["wrong"])

    for reading in readings:
        if wrong_steps(reading) == 0:
            return reading
    # A bug may make a negamax look like another search, and its source still shows what it is.
    negates = any(call.function.seen and call.function.seen.negates for call in calls)
    return min(readings, key=lambda reading: (negates and not reading.is_negamax, wrong_steps(reading)))


def _places(calls: list[Call], roots: list[Call]) -> list[int]:
    """Those in a tuple at which every call returns a number. A root may return only its move."""
    searched_roots = {id(root) for root in roots if root.children}
    below = [call for call in calls if id(call) not in searched_roots]
    has_tuples = any(isinstance(call.returned, tuple) for call in calls)
    places = [0, -1, 1] if has_tuples else [0]
    fitting = [place for place in places if all(value_of(call, place) is not None for call in below)]
    inner = [call for call in islice(calls, _SAMPLE) if call.children]
    if 2 * sum(map(_returns_cell, inner)) > len(inner):
        raise UsageError(f"{inner[0].function.name} returns moves and no values, so its steps cannot be judged")
    if fitting:
        return fitting
    call = next(call for call in below if value_of(call, places[0]) is None)
    what = call.returned if isinstance(call.returned, str) else "a tuple with no number in the usual place"
    raise UsageError(
        f"{call.function.name} returned {what}, so its value is not known. If that is meant, say how to find the "
        "value, as in @plytree.watch(value=lambda result: result.score)"
    )


def _returns_cell(call: Call) -> bool:
    """Whether its tuple is one of its moves, such as a row and a column."""
    if not isinstance(call.returned, tuple):
        return False
    label = "(" + ", ".join(f"{part or 0:g}" for part in call.returned) + ")"
    return None not in call.returned and any(child.label == label for child in call.children)


def _side(call: Call, name: str) -> object:
    for parameter, value in zip(call.function.parameters.sides, call.sides, strict=True):
        if parameter.name == name:
            return value
    return None


def _readings(calls: list[Call]) -> list[Reading]:
    """The likeliest first."""
    functions = {call.function.name: call.function for call in calls}
    by_name = {name: named_player(name) for name in functions}
    averages = any("expect" in one.qualified_name.lower() or one.seen and one.seen.sums for one in functions.values())
    opponent = "chance" if averages else "min"
    searching = {call.function.name for call in calls if call.children}
    if all(by_name[name] for name in searching or functions) and (len(functions) > 1 or not searching):
        return [Reading(lambda call, _ply, _root: by_name.get(call.function.name))]

    readings = []
    for name in dict.fromkeys(side.name for one in functions.values() for side in one.parameters.sides):
        values = list(dict.fromkeys(_side(call, name) for call in calls if name in _names(call)))
        player = named_player(name)
        if player in ("max", "min") and all(value in (True, False) for value in values):
            return [Reading(_by_value(name, {player == "max": "max"}, opponent))]
        if all(isinstance(value, str) and named_player(value) for value in values):
            return [Reading(_by_value(name, {value: named_player(str(value)) or "" for value in values}, opponent))]
        readings += _by_parameter(name, values, opponent)

    negamax = Reading(None, "It was read as negamax.")
    if any("nega" in name.lower() for name in functions):
        return [replace(negamax, assumed="")] + [reading for reading in readings if reading.is_negated]
    readings += [Reading(_in_turn(opponent), "The sides were taken to move in turn."), negamax]
    for agents in range(3, _MOST_AGENTS + 1):
        readings.append(Reading(_one_in(agents, opponent), f"MAX was taken to move once in {agents} moves."))
    negates = any(function.seen and function.seen.negates for function in functions.values())
    return sorted(readings, key=lambda reading: (reading.is_negamax != negates, reading.is_negated))


def _names(call: Call) -> list[str]:
    return [parameter.name for parameter in call.function.parameters.sides]


def _by_value(name: str, players: dict[object, str], otherwise: str) -> Players:
    def player(call: Call, _ply: int, _root: Call) -> str | None:
        if not is_recursive(call):
            return None
        # A function with no such parameter is that of one side, such as Pacman's.
        return players.get(_side(call, name), otherwise) if name in _names(call) else "max"

    return player


def _by_parameter(name: str, values: list[object], opponent: str) -> list[Reading]:
    readings = []
    indices = [value for value in values if type(value) is int and value >= 0]
    if _AGENTS & set(words_of(name)) and len(indices) == len(values):
        # The last index may stand for the first agent again.
        for period in (max(indices) + 1, max(*indices, 1), *range(2, _MOST_AGENTS + 1)):
            players: dict[object, str] = {index: "max" for index in indices if index % period == 0}
            readings.append(Reading(_by_value(name, players, opponent), f"MAX was taken to move where {name} is 0."))
    if len(values) == 2:
        for value in values:
            by_value = _by_value(name, {value: "max"}, opponent)
            readings.append(Reading(by_value, f"MAX was taken to move where {name} is {value!r}."))
        with_extra_turns = _by_value(name, {values[0]: "max"}, "min")
        assumed = f"It was read as negamax, and its numbers are shown for the side whose {name} is {values[0]!r}."
        readings.append(Reading(with_extra_turns, assumed, is_negated=True))
    return readings


def _one_in(agents: int, opponent: str) -> Players:
    return lambda _call, ply, _root: "max" if ply % agents == 0 else opponent


def _in_turn(opponent: str) -> Players:
    @cache
    def max_begins(root: Call) -> bool:
        return _leaning(root, 0, [200]) >= 0

    return lambda _call, ply, root: "max" if (ply % 2 == 0) == max_begins(root) else opponent


def _leaning(call: Call, ply: int, calls_left: list[int]) -> int:
    """Above 0 if its first calls look as if MAX moved at even plies: they return the highest value, and raise α."""
    calls_left[0] -= 1
    votes = 0
    for place in (0, -1):
        values = [value_of(child, place) for child in call.children]
        numbers = [value for value in values if value is not None]
        if len(numbers) == len(values) > 1:
            votes += (value_of(call, place) == max(numbers)) - (value_of(call, place) == min(numbers))
    if len(call.children) > 1:
        first, last = call.children[0], call.children[-1]
        votes += (first.alpha != last.alpha) - (first.beta != last.beta)
    votes = -votes if ply % 2 else votes
    for child in call.children:
        if calls_left[0] > 0 and child.children:
            votes += _leaning(child, ply + 1, calls_left)
    return votes
