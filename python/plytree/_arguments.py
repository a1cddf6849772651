"""Python's values as a command's arguments."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from os import PathLike
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypedDict

from . import _native
from ._errors import InputError

#: A level of a tree may be a dict and a list in it.
_DEEPEST = 202


class Array(Protocol):
    """Such as numpy's."""

    def tolist(self) -> Any: ...


Position: TypeAlias = str | int | Sequence[Any] | Mapping[str, Any] | Array | PathLike[str]


class Rules(TypedDict, total=False):
    size: str | int | tuple[int, int]
    line: int
    exact: bool
    renju: bool
    piles: str | int | Sequence[int]
    take: str | int | Sequence[int]
    misere: bool
    turn: str


class Limits(Rules, total=False):
    seconds: float
    memory: int


class SearchOptions(Limits, total=False):
    threads: int
    no_book: bool


class TraceOptions(Rules, total=False):
    algorithm: Literal["alphabeta", "negamax", "minimax", "expectiminimax", "maxn", "deepening", "mcts"]
    depth: int | Literal["all"]
    root: Literal["max", "min"]
    order: Literal["left-to-right", "right-to-left"]
    sort: Literal["best", "worst"]
    strict: bool
    convention: str
    fail: Literal["soft", "hard"]
    update: Literal["before", "after"]
    range: tuple[float, float]
    iterations: int
    exploration: float
    seed: int
    evaluation: str
    fold: bool
    step: int
    random: tuple[int, int, int]


class CheckOptions(Rules, total=False):
    values: Literal["mover", "first"]
    fastest: bool
    depth: int
    positions: int
    nodes: int
    seed: int


def plain(value: Any) -> Any:
    """An array as a list, and one of numpy's numbers as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def _printed(value: object) -> str:
    # `str` alone refuses a number of more than 4,300 digits, with no word of which argument it was.
    return str(Decimal(value) if type(value) is int else value)


def _literal(value: Any, depth: int = 0) -> str:
    value = plain(value)
    if depth > _DEEPEST:
        raise InputError("the lists are nested too deeply; a tree has at most 100 levels")
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join([f"{_literal(key)}: {_literal(item, depth + 1)}" for key, item in value.items()]) + "}"
    if isinstance(value, Sequence):
        items = ", ".join([_literal(item, depth + 1) for item in value])
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    return _printed(value)


def text(position: Position) -> str:
    """As it would be typed or pasted."""
    if isinstance(position, str):
        return position
    if isinstance(position, PathLike):
        return _native.read(position)
    value = plain(position)
    if not isinstance(value, int | Sequence | Mapping):
        raise TypeError(f"a position is a text, a list, an array or a path, not {type(position).__name__}")
    return "" if value == [] else _literal(value)


def flags(options: Mapping[str, object]) -> tuple[str, ...]:
    found = []
    for name, value in options.items():
        flag, value = "--" + name.replace("_", "-"), plain(value)
        if isinstance(value, list | tuple | range):
            value = ("x" if name == "size" else ",").join(map(_printed, value))
        if value is not None and value is not False:
            found.append(flag if value is True else f"{flag}={_printed(value)}")
    return tuple(found)


class Subject(NamedTuple):
    """What a command is about."""

    game: str
    position: str
    flags: tuple[str, ...]

    def arguments(self, command: str, *more: str) -> list[str]:
        # A grid may begin with a dash.
        words = [" " + word if word.startswith("-") else word for word in (self.game, self.position) if word]
        return [command, *words, *self.flags, *more]

    def run(self, command: str, *more: str) -> str:
        return _native.run(self.arguments(command, *more))

    def json(self, command: str) -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(self.run(command, "--json"))
        return answer
