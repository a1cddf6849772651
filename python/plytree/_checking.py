"""`check`, for a solver that is a Python function."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import CheckOptions, Position, Subject, plain
from ._graph import Game, subject
from ._results import Check

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: A parameter's name, and the field that it is given.
_FIELDS = {name: name for name in ("game", "board", "to_move", "root", "legal", "depth")} | {"player": "to_move"}


class Question(dict[str, Any]):
    """A position to answer. Its fields are both keys and attributes."""

    game: str
    #: Rows from the top, with "X", "O" or "" in each cell. In Nim the piles, and in a graph the node's id.
    board: Any
    to_move: str
    #: The player to move in the position that is being checked. At a leaf it may not be `to_move`.
    root: str
    legal: list[str]
    depth: int | None

    def __init__(self, fields: Mapping[str, Any]) -> None:
        super().__init__(fields)
        self.__dict__ = self


def _asker(function: Callable[..., object]) -> Callable[[Question], object]:
    """Gives a function the fields that its parameters name, or else the whole question."""
    parameters = inspect.signature(function).parameters.values()
    needed = [
        one.name
        for one in parameters
        if one.default is one.empty and one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
    ]
    optional = [one.name for one in parameters if one.default is not one.empty and one.name in _FIELDS]
    if len(needed) <= 1 and not any(name in _FIELDS for name in needed or optional):
        return function
    if unknown := [name for name in needed if name not in _FIELDS]:
        raise TypeError(
            f"check cannot fill in {', '.join(unknown)}: take one question, or some of {', '.join(_FIELDS)}"
        )

    def ask(question: Question) -> object:
        # A default, such as depth=9, holds where the question has nothing to say.
        names = needed + [name for name in optional if question[_FIELDS[name]] is not None]
        return function(**{name: question[_FIELDS[name]] for name in names})

    return ask


def _answer(given: object, game: str) -> Mapping[str, object]:
    given = plain(given)
    if isinstance(given, Mapping):
        return given
    if isinstance(given, str):
        return {"move": given}
    if isinstance(given, list | tuple) and len(given) == 2 and all(type(plain(part)) is int for part in given):
        return {"move": given}
    if isinstance(given, Real) and game != "connect4":
        return {"value": float(given)}
    doubt = ", which could be a column or a value" if isinstance(given, Real) else ""
    raise TypeError(f'the function returned {given!r}{doubt}; return a dict with "move", "value" or both')


def _jsonable(value: object) -> object:
    if isinstance(value, Real):
        return float(value)
    return plain(value) if hasattr(value, "tolist") else str(value)


def check(
    game: Game, function: Callable[..., object], position: Position = "", **options: Unpack[CheckOptions]
) -> Check:
    """Asks `function` about each position, and finds the smallest in which it is wrong.

    It takes a Question, or parameters named board, to_move (or player), root, legal, depth and game. It returns a
    dict with "move", "value" or both. What it raises is raised here, with a note of the question.
    """
    ask = _asker(function)

    def answer(line: str) -> str:
        question = Question(json.loads(line))
        name = question.game
        try:
            return json.dumps(dict(_answer(ask(question), name)), default=_jsonable)
        except Exception as error:
            error.__dict__.setdefault("__notes__", []).append(f"plytree had asked: {line}")
            raise

    asked = subject(game, position, options)
    report = _native.check(asked, answer)
    first = report.first
    if first is not None:
        # A big graph has no link.
        first._subject = Subject(first.link) if first.link else Subject(asked.game, first.position)
    return report
