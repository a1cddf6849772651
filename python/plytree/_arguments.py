"""Python's values as the text that the native half reads."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from os import PathLike
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypedDict

from . import _native
from ._errors import InputError

#: A level of a tree may be a dict and a list in it.
_DEEPEST = 202
_NUMBERS = frozenset({int, float})


class Array(Protocol):
    """Such as numpy's."""

    def tolist(self) -> Any: ...


Position: TypeAlias = str | int | Sequence[Any] | Mapping[str, Any] | Array | PathLike[str]
Whose: TypeAlias = Literal["mover", "first", "second", "root"]
#: Each name with its value as text. Unlike a dict, it can be a key of a cache.
Keywords: TypeAlias = tuple[tuple[str, str], ...]


# These classes are for type checkers alone. The native half takes each keyword from its own declaration.


class Rules(TypedDict, total=False):
    size: str | int | tuple[int, int]
    line: int
    exact: bool
    renju: bool
    swap2: bool
    piles: str | int | Sequence[int]
    take: str | int | Sequence[int]
    misere: bool
    pits: int
    seeds: int
    empty_capture: bool
    turn: str


class Limits(Rules, total=False):
    seconds: float
    memory: int


class SearchOptions(Limits, total=False):
    threads: int
    no_book: bool


class Page(TypedDict, total=False):
    """These change only the picture."""

    title: str
    width: int
    sideways: bool


class TreeOptions(SearchOptions, Page, total=False):
    pass


class TraceOptions(Rules, Page, total=False):
    algorithm: Literal["alphabeta", "negamax", "minimax", "expectiminimax", "maxn", "deepening", "mcts"]
    depth: int | Literal["all"]
    branching: int
    root: Literal["max", "min"]
    order: Literal["left-to-right", "right-to-left"]
    sort: Literal["given", "best", "worst"]
    strict: bool
    convention: str
    fail: Literal["soft", "hard"]
    update: Literal["before", "after"]
    range: tuple[float, float]
    iterations: int
    uct: Literal["wins", "mean"]
    exploration: float
    seed: int
    evaluation: str
    fold: bool
    step: int
    random: tuple[int, int, int]
    compare: str


class CheckOptions(Rules, total=False):
    values: Whose
    returns: Literal["move", "value", "move, value", "value, move"]
    evaluate: Callable[..., object]
    cells: str | Sequence[object]
    bottom_up: bool
    from_zero: bool
    pruning: bool
    fastest: bool
    best: bool
    depth: int
    positions: int
    nodes: int
    seed: int


class TreeCheckOptions(TypedDict, total=False):
    algorithm: Literal["alphabeta", "minimax", "expectiminimax"]
    convention: str
    positions: int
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
    if type(value) is list and _NUMBERS.issuperset(map(type, value)):
        # Most of a big tree is such rows. Only a number with thousands of digits needs the long way.
        with contextlib.suppress(ValueError):
            return repr(value)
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
        return _native.read_file(position)
    value = plain(position)
    if not isinstance(value, int | Sequence | Mapping):
        raise TypeError(f"a position is a text, a list, an array or a path, not {type(position).__name__}")
    return "" if value == [] else _literal(value)


def keywords(options: Mapping[str, object]) -> Keywords:
    """One that is None or False is not given."""
    found = []
    for name, given in options.items():
        value = plain(given)
        if value is None or value is False:
            continue
        if value is True:
            found.append((name, "true"))
        elif isinstance(value, list | tuple | range):
            separator = "x" if name == "size" else ","
            found.append((name, separator.join(map(_printed, value))))
        else:
            found.append((name, _printed(value)))
    return tuple(found)


class Subject(NamedTuple):
    """What a function is asked about. A result keeps it, to draw itself later."""

    #: A game's name, or a text that says what it is, such as a link or a tree.
    game: str
    position: str = ""
    keywords: Keywords = ()
    #: The positions of a game of the user's own, which is played only as far as it is searched.
    own: object = None
