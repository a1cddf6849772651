"""The functions that ask one question and keep nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeVar, overload

from . import _native
from ._arguments import (
    Limits,
    Position,
    Rules,
    SearchOptions,
    Subject,
    TraceOptions,
    TreeOptions,
    Whose,
    keywords,
    text,
)
from ._errors import UsageError
from ._graph import Game, Graph, subject
from ._logs import Log, text_of
from ._positions import Positions, is_own_game
from ._results import Board, Count, Drawn, Review, Trace, Tree

if TYPE_CHECKING:
    from typing_extensions import Unpack

Depth = int | Literal["all"] | None
D = TypeVar("D", bound=Drawn)


def _about(asked: Subject, result: D) -> D:
    result._subject = asked
    return result


def board(game: Game, position: Position = "", **rules: Unpack[Rules]) -> Board:
    """A position, with nothing searched."""
    asked = subject(game, position, rules)
    return _about(asked, _native.board(asked))


def count(game: Game, position: Position = "", *, depth: Depth = None, **options: Unpack[Limits]) -> Count:
    """The size of the complete tree, or of its first `depth` moves."""
    return _native.count(subject(game, position, {"depth": depth, **options}))


@overload
def tree(
    game: Game,
    position: Position = "",
    *,
    depth: Depth = None,
    fold: bool = False,
    merge: Literal[False] = False,
    **options: Unpack[TreeOptions],
) -> Tree: ...


@overload
def tree(
    game: Game,
    position: Position = "",
    *,
    depth: Depth = None,
    fold: bool = False,
    merge: Literal[True],
    **options: Unpack[TreeOptions],
) -> Graph: ...


def tree(
    game: Game,
    position: Position = "",
    *,
    depth: Depth = None,
    fold: bool = False,
    merge: bool = False,
    **options: Unpack[TreeOptions],
) -> Tree | Graph:
    """The game tree, two moves deep by default. `fold` shows mirror images once, and `merge` each position once."""
    asked = subject(game, position, {"depth": depth, "fold": fold, "merge": merge, **options})
    found = _native.tree(asked)
    if isinstance(found, Tree):
        return _about(asked, found)
    # A graph is saved as the command writes it.
    found["input"] = {name: value for name, value in vars(_native.input_of(asked)).items() if value is not None}
    return _about(asked, Graph(found))


def review(game: Game, moves: Position = "", **options: Unpack[SearchOptions]) -> Review:
    """Every move of a game, judged, with the reason."""
    return _native.review(subject(game, moves, options))


def trace(
    tree_or_game: Position | Game = "",
    position: Position | object = "",
    *,
    log: Log | None = None,
    evaluate: Callable[..., object] | None = None,
    values: Whose | None = None,
    **options: Unpack[TraceOptions],
) -> Trace:
    """A search, step by step: of a tree of numbers, as a nested list or as text, from a game's position, or from a log.

    With `depth` or `evaluate`, a game of your own is played only as far as it is searched, and `position` is a state.
    `evaluate` takes a state, and the player if it has two parameters. `values` says whom its numbers are for.
    """
    is_limited = evaluate is not None or options.get("depth") not in (None, "all")
    if log is not None:
        if tree_or_game != "" or evaluate is not None:
            raise UsageError("give either log= or something to search, not both")
        asked = Subject("log", text_of(log), keywords(options))
    elif is_own_game(tree_or_game) and is_limited:
        asked = Subject("own", "", keywords(options), Positions(tree_or_game, position, evaluate, values))
    elif evaluate is not None or values is not None:
        raise UsageError("evaluate= and values= are for a game of your own; plytree's games have evaluation=")
    else:
        is_tree = isinstance(tree_or_game, list | tuple | dict) or hasattr(tree_or_game, "tolist")
        game = text(tree_or_game) if is_tree else tree_or_game  # type: ignore[arg-type]
        asked = subject(game, position, options)  # type: ignore[arg-type]
    return _about(asked, _native.trace(asked))
