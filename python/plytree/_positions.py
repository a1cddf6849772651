"""A user's game at its real size: a position is played when it is asked for, and only the latest are kept."""

from __future__ import annotations

import copy
import inspect
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple

from ._arguments import plain
from ._errors import InputError, UsageError
from ._exploring import Rules, defines
from ._foreign import own_rules
from ._graph import Graph
from ._results import Tree

_MOST_KEPT = 20_000
_LONGEST_GAME = 2_000
_PLAYERS = ("first", "second")


def is_own_game(game: object) -> bool:
    """Whether it has rules of its own, and is no name, file, tree or graph."""
    return not isinstance(game, str | PathLike | Graph | Tree | list | tuple | dict) and not hasattr(game, "tolist")


class Facts(NamedTuple):
    is_second: bool
    #: Of a finished game, for the player to move: 1, 0 or -1.
    result: int
    moves: list[str]


@dataclass
class Position:
    rules: Rules
    state: Any
    ply: int

    @cached_property
    def moves(self) -> dict[str, Any]:
        """By their names, each of which is one word."""
        moves: dict[str, Any] = {}
        for number, move in enumerate(self.rules.moves(self.state), 1):
            is_printable = defines(move, "__str__") or defines(move, "__repr__")
            name = "".join(filter(str.isprintable, self.rules.name(self.state, move))) if is_printable else ""
            name = name.replace(" ", "") or str(number)
            # A move that is listed twice is one move.
            if name not in moves or moves[name] != move:
                moves[name if name not in moves else f"{name}#{number}"] = move
        return moves

    def after(self, name: str) -> Position:
        if self.ply == _LONGEST_GAME:
            raise InputError(f"a game has gone on for {_LONGEST_GAME:,} moves; its rules must end every game")
        state = self.rules.play(self.state, self.moves[name])
        if state is self.state and not isinstance(state, Hashable):
            raise InputError("playing a move changed the state that it was played in; return a new state")
        return Position(self.rules, state, self.ply + 1)


class Positions:
    """The native half asks it about positions, each of which is the names of the moves from the start."""

    def __init__(self, game: object, position: object, evaluate: Callable[..., object] | None, values: object) -> None:
        self.rules = own_rules(game)
        self._title = self.rules.title or (game if isinstance(game, type) else type(game)).__name__
        self._start = _start_at(self.rules, position)
        self._known = {"": self._start}
        self._keys: dict[Hashable, int] = {}
        #: It has given a leaf's value, in a trace or in the place of a function that is checked.
        self._has_evaluated = False
        self._evaluate = evaluate or self.rules.evaluate
        self._takes_player = evaluate is not None and _needed_parameters(evaluate) > 1
        self._whom = values or ("mover" if self.rules.evaluate and not self._takes_player else "root")
        if self._whom not in ("mover", "root", *_PLAYERS):
            raise UsageError(f'values= is "mover", "first", "second" or "root", not {values!r}')

    def has_evaluation(self, _moves: str) -> bool:
        return self._evaluate is not None

    def lends_evaluation(self, _moves: str) -> bool:
        return self._has_evaluated

    @cached_property
    def players(self) -> list[Any]:
        """The first and the second, as the game names them. The second is found by playing."""
        if self.rules.players:
            return list(self.rules.players)
        first = self.rules.to_move(self.rules.start)
        for position in (Position(self.rules, self.rules.start, 0), self._start):
            while plain(self.rules.to_move(position.state)) == plain(first) and position.moves:
                position = position.after(next(iter(position.moves)))
            if plain(second := self.rules.to_move(position.state)) != plain(first):
                return [first, second]
        return [first]

    def at(self, moves: str) -> Position:
        missing = []
        while moves not in self._known:
            missing.append(moves)
            moves = moves.rpartition(" ")[0]
        position = self._known[moves]
        if len(self._known) > _MOST_KEPT:
            self._known = {"": self._start, moves: position}
        for moves in reversed(missing):
            position = self._known[moves] = position.after(moves.rpartition(" ")[2])
        return position

    def _is_second(self, position: Position) -> bool:
        return bool(plain(self.rules.to_move(position.state)) != plain(self.players[0]))

    def facts(self, moves: str) -> Facts:
        position = self.at(moves)
        utility = 0.0
        if not position.moves:
            (utility,) = self.rules.utilities([position.state], self.players)
        return Facts(self._is_second(position), int(utility > 0) - int(utility < 0), list(position.moves))

    def title(self, _moves: str) -> str:
        return self._title

    def label(self, moves: str) -> str:
        return self.rules.label(self.at(moves).state)

    def key(self, moves: str) -> int:
        state = self.at(moves).state
        return self._keys.setdefault((str(self.rules.to_move(state)), self.rules.key(state)), len(self._keys))

    def player(self, is_second: bool) -> Any:
        """As the user's functions know it."""
        player = self.players[-1 if is_second else 0]
        return self.rules.own_player(player)

    def state(self, moves: str, is_copy: bool = False) -> Any:
        """As the user's functions know it. A search may change the one that it is given."""
        state = self.rules.own_state(self.at(moves).state)
        return copy.deepcopy(state) if is_copy else state

    def _whose_is_second(self, moves: str, root_is_second: bool) -> bool:
        """Whether the evaluation's numbers are the second player's."""
        is_second = self._is_second(self.at(moves))
        return {"mover": is_second, "root": root_is_second, "first": False, "second": True}[str(self._whom)]

    def for_mover(self, value: float, moves: str, root_is_second: bool) -> float:
        """A number of the evaluation's, for the player to move."""
        is_own = self._whose_is_second(moves, root_is_second) == self._is_second(self.at(moves))
        return value + 0.0 if is_own else 0.0 - value

    def value(self, moves: str, root_is_second: bool | None = None) -> float:
        """The evaluation, for the player to move."""
        assert self._evaluate is not None
        self._has_evaluated = True
        if root_is_second is None:
            root_is_second = self._is_second(self._start)
        player = [self.player(self._whose_is_second(moves, root_is_second))] if self._takes_player else []
        given = self._evaluate(self.state(moves), *player)
        value = plain(given)
        if not isinstance(value, Real) or math.isnan(value):
            raise InputError(f"evaluate gave {given!r}, which is no number, after {moves or 'no move'}")
        return self.for_mover(float(value), moves, root_is_second)


def _needed_parameters(function: Callable[..., object]) -> int:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        # Such as `sum`, which Python cannot describe.
        return 1
    return sum(one.default is one.empty and one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD) for one in parameters)


def _start_at(rules: Rules, given: object) -> Position:
    """`given` is a state, or the moves that lead to one."""
    position = Position(rules, rules.start, 0)
    if isinstance(given, str) and not given:
        return position
    if type(given) is type(rules.own_state(rules.start)) or type(plain(given)) not in (str, int, list, tuple):
        return Position(rules, rules.adopt(given), 0)
    moves = plain(given)
    for number, move in enumerate(moves if isinstance(moves, list | tuple) else str(moves).split(), 1):
        name = name_of(position, move)
        if name is None:
            legal = ", ".join(position.moves) or "none"
            raise InputError(f"move {number}: {move!r} is not legal; give a state of the game, or moves of {legal}")
        position = position.after(name)
    return position


def name_of(position: Position, move: object) -> str | None:
    """Of a legal move, which is given as itself or as its name."""
    for name, legal in position.moves.items():
        if plain(legal) == plain(move):
            return name
    name = str(plain(move)).replace(" ", "")
    return name if name in position.moves else None
