"""Writes recorded calls as a log."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from .nodes import is_recursive, walk
from .recording import Call, Function

#: Gives a call's player from the call, its ply and its root. `None` if it cannot say.
Players = Callable[[Call, int, Call], "str | None"]


@dataclass(frozen=True)
class Reading:
    """One way to take a search's calls."""

    #: `None` is negamax with the sides in turn.
    players: Players | None
    #: In words, where it was worked out from the numbers.
    assumed: str = ""
    #: Each node's numbers are its own player's, although `players` says who that is.
    is_negated: bool = False
    #: The value's place in a tuple.
    place: int = 0

    @property
    def is_negamax(self) -> bool:
        return self.players is None or self.is_negated


def value_of(call: Call, place: int) -> float | None:
    returned = call.returned
    if isinstance(returned, tuple):
        return returned[place] if -len(returned) <= place < len(returned) else None
    return returned if isinstance(returned, float) else None


@lru_cache(maxsize=4096)
def _json(value: str | float) -> str:
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else f'"{value}"'
    return json.dumps(value)


class Writer:
    def __init__(self, roots: list[Call], reading: Reading, most_calls: float = math.inf) -> None:
        self._reading = reading
        self._calls_left = most_calls
        self._lines: list[str] = []
        #: Some root chooses a move, and what it returns does not show which.
        self.misses_a_move = False
        self._filtering = {call.function.name for call in walk(roots) if call.loops and _has_idle_items(call)}
        for root in roots:
            if self._calls_left > 0:
                self._write(root, 0, root)

    def text(self) -> str:
        return "".join(self._lines)

    def _write(self, call: Call, ply: int, root: Call) -> None:
        self._calls_left -= 1
        player = self._player(call, ply, root)
        sign = -1.0 if self._reading.is_negated and player == "min" else 1.0
        fields = f',"player":"{player}"' if player else ""
        if call.alpha is not None and call.beta is not None:
            low, high = (call.alpha, call.beta) if sign > 0 else (-call.beta, -call.alpha)
            fields += f',"alpha":{_json(low)},"beta":{_json(high)}'
        self._lines.append(f'{{"enter":{_json(call.label)}{fields}}}\n')

        is_whole = not call.is_incomplete
        for child in call.children:
            if self._calls_left <= 0:
                is_whole = False
                break
            self._write(child, ply + 1, root)

        value = value_of(call, self._reading.place)
        fields = self._moves(call) if is_whole else ',"unchecked":true'
        if ply == 0 and call.children:
            self._end_root(call, player, value if value is None else sign * value, fields)
        else:
            self._lines.append(f'{{"return":{_json(sign * (value or 0.0))}{fields}}}\n')

    def _player(self, call: Call, ply: int, root: Call) -> str | None:
        players = self._reading.players
        if players is None:
            return None
        player = players(call, ply, root)
        if player is None and call.children:
            # A function that only begins the search moves for the other side than its children.
            return "min" if self._player(call.children[0], ply + 1, root) == "max" else "max"
        return player

    def _moves(self, call: Call) -> str:
        """What its loops say of its moves."""
        seen = call.function.seen
        if seen is None or not call.loops:
            return ""
        if not seen.only_filters and _has_idle_items(call):
            return ',"unchecked":true'
        left = [loop for loop in call.loops if not loop.is_over and loop.items != loop.size]
        if not left:
            return ',"cut":false'
        size = call.loops[0].size
        is_counted = len(call.loops) == 1 and call.function.name not in self._filtering
        if size is not None and is_counted and all(child.is_in_loop for child in call.children):
            return f',"moves":{size}'
        return ',"cut":true'

    def _end_root(self, root: Call, player: str | None, value: float | None, fields: str) -> None:
        """A root may return its move with its value, or in the place of it."""
        values = [self._value_for_parent(child, root) for child in root.children]
        best = min(values) if player == "min" else max(values)
        returns_only_move = value is None or not is_recursive(root)
        if value != best and isinstance(root.returned, float):
            returns_only_move |= any(child.label == root.answer[0] for child in root.children if root.answer)
        moves = list(root.answer)
        if not returns_only_move:
            moves = moves[1:]
        if not returns_only_move and isinstance(root.returned, tuple):
            del moves[self._reading.place : self._reading.place + 1 or None]
        if not is_recursive(root) and isinstance(root.returned, tuple) and best not in root.returned:
            # Without its value, a pair of numbers is one move.
            del moves[1:]
        labels = [child.label for child in root.children if child.label in moves]
        if labels and _can_name_move(root.function, labels[0]):
            fields += f',"move":{_json(labels[0])}'
        else:
            self.misses_a_move |= len(root.answer) > 1 or returns_only_move
        self._lines.append(f'{{"return":{_json(best if returns_only_move or value is None else value)}{fields}}}\n')

    def _value_for_parent(self, child: Call, root: Call) -> float:
        value = value_of(child, self._reading.place) or 0.0
        is_negated = self._reading.is_negated and self._player(child, 1, root) == "min"
        return -value if self._reading.players is None or is_negated else value


def _has_idle_items(call: Call) -> bool:
    return any(loop.searched_items < loop.items for loop in call.loops)


def _can_name_move(function: Function, label: str) -> bool:
    """A returned number may count otherwise than the loop does."""
    if not label.lstrip("-").isdigit():
        return bool(label)
    return function.seen is not None and not function.seen.renumbers
