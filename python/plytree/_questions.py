"""A question as a function takes it, and what the function returns as an answer."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

from ._arguments import plain
from ._errors import UsageError

#: A parameter's name, and the field that it is given.
_FIELDS = {name: name for name in ("game", "board", "to_move", "root", "legal", "depth", "tree")}
_FIELDS |= {"player": "to_move", "state": "board"}


class Question(dict[str, Any]):
    """A position to answer. Its fields are both keys and attributes."""

    game: Any
    #: Rows from the top, with "X", "O" or "" in each cell. In Nim the piles, and in a graph the node's id.
    board: Any
    #: In a game of your own, which has it as `board` too.
    state: Any
    to_move: Any
    #: The player to move in the position that is being checked. At a leaf it may not be `to_move`.
    root: Any
    legal: list[Any]
    depth: int | None

    def __init__(self, fields: Mapping[str, Any]) -> None:
        super().__init__(fields)
        self.__dict__ = self


def takes_state(function: Callable[..., object]) -> bool:
    return "state" in inspect.signature(function).parameters


def asker(function: Callable[..., object]) -> Callable[[Question], object]:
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
        if needed == ["state"] and "state" not in question and not optional:
            return function(question)
        # A default, such as depth=9, holds where the question has nothing to say.
        names = needed + [name for name in optional if question.get(_FIELDS[name]) is not None]
        return function(**{name: question.get(_FIELDS[name]) for name in names})

    return ask


def answer_of(
    given: object, returns: str | None, has_numbered_moves: bool, legal: Sequence[object] | None = None
) -> Mapping[str, object]:
    """`returns` names its parts. `legal` has the moves of a game of the user's own."""
    given = plain(given)
    if isinstance(given, Mapping):
        return given
    if returns is not None:
        return _named(given, returns)
    if isinstance(given, str) or given is None and legal is not None:
        return {"move": given}
    if isinstance(given, list | tuple) and len(given) == 2:
        are_numbers = [isinstance(plain(part), Real) for part in given]
        if legal is None and all(type(plain(part)) is int for part in given):
            return {"move": given}
        if legal is not None and sum(are_numbers) == 1:
            return _named(given, "value,move" if are_numbers[0] else "move,value")
    if isinstance(given, Real) and not has_numbered_moves:
        return {"value": float(given)}
    doubt = f", which could be a {'column' if legal is None else 'move'} or a value" if isinstance(given, Real) else ""
    raise TypeError(
        f'the function returned {given!r}{doubt}; return a dict with "move", "value" or both, or say what it is with '
        'returns="move", "value" or "move, value"'
    )


def _named(given: object, returns: str) -> Mapping[str, object]:
    names = returns.replace(",", " ").split()
    if sorted(names) not in (["move"], ["value"], ["move", "value"]):
        raise UsageError(f'returns= is "move", "value", "move, value" or "value, move", not {returns!r}')
    if len(names) == 1:
        return {names[0]: given}
    if isinstance(given, Real):
        # As a leaf may.
        return {"value": given}
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise TypeError(f"the function returned {given!r}, and returns= says {returns!r}")
    return dict(zip(names, given, strict=True))
