"""Plays out a game's every position, and writes them as a graph."""

from __future__ import annotations

import inspect
import json
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, cast

from ._arguments import plain
from ._errors import InputError

USUAL_LIMIT = 200_000
_SIMPLE = (str, int, float, bool, type(None))
_NO_FIELDS: frozenset[object] = frozenset()


@dataclass
class Rules:
    start: Any
    to_move: Callable[[Any], object]
    #: None are left once the game is over.
    moves: Callable[[Any], Iterable[Any]]
    #: Leaves the state as it was.
    play: Callable[[Any, Any], Any]
    #: Takes all the finished games and the players. Gives each one's value to its player to move: above zero for a win.
    utilities: Callable[[list[Any], list[Any]], Iterable[float]]
    label: Callable[[Any], str]
    key: Callable[[Any], Hashable]
    name: Callable[[Any, Any], str] = lambda _state, move: str(plain(move))
    title: str = ""
    #: The first and the second, where they are known without playing.
    players: tuple[str, ...] = ()
    #: The game's own evaluation, for the player to move.
    evaluate: Callable[[Any], object] | None = None
    #: What goes into the graph's file beside the rules. The numbers are for the player to move.
    margin: Callable[[Any], Any] | None = None
    estimate: Callable[[Any], Any] | None = None
    cells: Callable[[Any, Any], Iterable[Any]] | None = None
    #: From a state or a player of these rules to what the user's functions take, and from their state back.
    own_state: Callable[[Any], Any] = lambda state: state
    own_player: Callable[[Any], Any] = lambda player: player
    adopt: Callable[[Any], Any] = lambda state: state


def defines(value: object, method: str) -> bool:
    """Whether its class has more than the method that every object has."""
    return any(method in vars(kind) for kind in type(value).__mro__[:-1])


def frozen(value: Any) -> Hashable:
    """All that a state holds, in a form that is equal for equal states."""
    if type(value) in _SIMPLE:
        return cast(Hashable, value)
    if type(value) in (list, tuple):
        return tuple(map(frozen, value)), _NO_FIELDS
    value = plain(value)
    if isinstance(value, (*_SIMPLE, type)):
        return value
    if inspect.isroutine(value):
        # A copy of a state has methods that are bound to the copy.
        return (getattr(value, "__func__", value),)
    content: Hashable = None
    if isinstance(value, Mapping):
        content = frozenset((key, frozen(item)) for key, item in value.items())
    elif isinstance(value, Set):
        content = frozenset(value)
    elif isinstance(value, list | tuple | deque | bytearray):
        content = tuple(map(frozen, value))
    elif isinstance(value, Hashable) and defines(value, "__hash__"):
        return (value,)
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())]
    fields = getattr(value, "__dict__", {}) | {name: getattr(value, name, None) for name in slots}
    if content is None and not fields and not hasattr(value, "__dict__"):
        raise InputError(f"two states of type {type(value).__name__} cannot be compared; give key=")
    return content, frozenset((name, frozen(item)) for name, item in fields.items())


def explore(rules: Rules, limit: int) -> str:
    """The JSON, with a line for each node and each edge."""
    ids: dict[Hashable, str] = {}
    waiting: deque[tuple[str, Any]] = deque()

    def identity(state: Any) -> Hashable:
        return str(plain(rules.to_move(state))), rules.key(state)

    def find(state: Any) -> str:
        key = identity(state)
        if key not in ids:
            if len(ids) == limit:
                raise InputError(f"the game has more than {limit:,} positions; make it smaller, or raise limit=")
            ids[key] = str(len(ids))
            waiting.append((ids[key], state))
        return ids[key]

    start = find(rules.start)
    nodes = []
    edges = []
    # The finished games, as nodes and as states.
    end_nodes = []
    end_states = []
    players: dict[str, Any] = {}
    while waiting:
        own, state = waiting.popleft()
        player = rules.to_move(state)
        node = {"id": own, "to_move": str(plain(player)), "label": rules.label(state)}
        players.setdefault(node["to_move"], player)
        nodes.append(node)
        moves = list(rules.moves(state))
        if moves and rules.estimate:
            node["estimate"] = plain(rules.estimate(state))
        elif not moves and rules.margin:
            node["margin"] = plain(rules.margin(state))
        elif not moves:
            end_nodes.append(node)
            end_states.append(state)
        # A move that is listed twice is one move.
        steps = {(rules.name(state, move), find(rules.play(state, move))): move for move in moves}
        for (name, to), move in steps.items():
            cells = {"cells": [plain(cell) for cell in rules.cells(state, move)]} if rules.cells else {}
            edges.append(json.dumps({"from": own, "to": to, "move": name} | cells))
        if ids.get(identity(state)) != own:
            raise InputError("playing a move changed the state that it was played in; return a new state")

    utilities = rules.utilities(end_states, list(players.values()))
    for node, utility in zip(end_nodes, utilities, strict=True):
        node["result"] = _result(utility, node["label"])
    node_lines = ",\n".join(map(json.dumps, nodes))
    edge_lines = ",\n".join(edges)
    return f'{{"start": "{start}",\n"nodes": [\n{node_lines}\n],\n"edges": [\n{edge_lines}\n]}}\n'


def _result(utility: float, label: str) -> str:
    if utility > 0:
        return "win"
    if utility < 0:
        return "loss"
    if utility == 0:
        return "draw"
    raise InputError(f"this finished game is worth nan, which is no result:\n{label}")
