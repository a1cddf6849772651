"""A game of the user's own, as all its positions and moves."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._arguments import Position, Subject, keywords, plain, text
from ._errors import UsageError
from ._exploring import USUAL_LIMIT, explore
from ._foreign import rules_of
from ._results import FromPosition, Tree

#: A game's name, a link, the path of a record, a Graph, or any object that `graph` takes.
Game: TypeAlias = str | PathLike[str] | object


@dataclass
class Node:
    id: str
    to_move: str
    #: For the player to move.
    result: str | None = None
    label: str | None = None
    plies: int | None = None
    within: int | None = None
    position: str | None = None
    #: Both are for the player to move.
    margin: int | None = None
    estimate: float | None = None


@dataclass
class Edge:
    from_: str
    to: str
    move: str
    cells: list[Any] | None = None


class GraphText(str):
    """A graph in the strict notation. It stands in the place of a game's name."""


class Graph(FromPosition):
    """A finite game. It goes wherever a game's name does. Make one with `graph`."""

    def __init__(self, source: str | dict[str, Any]) -> None:
        """`source` is a graph's file, as text or as its fields. The other form is made only if it is needed."""
        self._source = source

    @cached_property
    def _json(self) -> str:
        if isinstance(self._source, str):
            return self._source
        return json.dumps(self._source, ensure_ascii=False, separators=(",", ":")) + "\n"

    @cached_property
    def _fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self._source) if isinstance(self._source, str) else self._source
        return fields

    @cached_property
    def _game(self) -> GraphText:
        return GraphText(_native.strict_notation(Subject("graph", self._json)))

    @property
    def start(self) -> str:
        return str(self._fields["start"])

    @property
    def depth(self) -> int | None:
        """Where `tree` cut it short."""
        return self._fields.get("depth")

    @cached_property
    def nodes(self) -> list[Node]:
        known = Node.__dataclass_fields__
        return [Node(**{name: node[name] for name in known if name in node}) for node in self._fields["nodes"]]

    @cached_property
    def edges(self) -> list[Edge]:
        return [Edge(edge["from"], edge["to"], edge["move"], edge.get("cells")) for edge in self._fields["edges"]]

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the JSON, which the window and the commands open."""
        Path(path).write_text(self._json, encoding="utf-8")

    def svg(self) -> str:
        if hasattr(self, "_subject"):
            return _native.tree_svg(self._subject)
        return _native.tree_svg(Subject(self._game, "", keywords({"merge": True})))

    def __repr__(self) -> str:
        return f"<Graph of {len(self._fields['nodes']):,} positions and {len(self._fields['edges']):,} moves>"


def graph(
    game: object = None,
    *,
    start: object = None,
    to_move: Callable[[Any], object] | None = None,
    moves: Callable[[Any], Iterable[Any]] | None = None,
    play: Callable[[Any, Any], object] | None = None,
    winner: Callable[[Any], object] | None = None,
    label: Callable[[Any], str] | None = None,
    key: Callable[[Any], Hashable] | None = None,
    margin: Callable[[Any], int] | None = None,
    estimate: Callable[[Any], float] | None = None,
    cells: Callable[[Any, Any], Iterable[Any]] | None = None,
    limit: int = USUAL_LIMIT,
) -> Graph:
    """Plays out every position of a game, up to `limit` of them.

    `game` is one of aima-python, easyAI or OpenSpiel, or has the keywords as its attributes and methods. A keyword
    takes the place of its own. It may also be a graph's JSON: as a path, a text or a dict.
    """
    if isinstance(game, Graph):
        return game
    if isinstance(game, str | PathLike):
        source = text(game if isinstance(game, PathLike) or "{" in game else Path(game))
    elif isinstance(game, Mapping):
        source = json.dumps(game)
    else:
        given = {"start": start, "to_move": to_move, "moves": moves, "play": play, "winner": winner}
        given |= {"label": label, "key": key, "margin": margin, "estimate": estimate, "cells": cells}
        source = explore(rules_of(game, given, limit), limit)
    made = Graph(source)
    # What makes no game is refused now, and not at its first use.
    _ = made._game
    return made


def named(game: Game) -> str:
    """What stands in the place of a game's name."""
    if isinstance(game, str):
        if game == "graph":
            raise UsageError("give the graph itself in the place of its name: a Path, or what graph() returns")
        return game
    if isinstance(game, PathLike):
        source = text(game)
        return graph(source)._game if '"edges"' in source else source
    if isinstance(game, Tree):
        raise TypeError("a Tree is no game: make it with merge=True, which gives a Graph")
    if isinstance(game, list):
        raise TypeError("a list is no game: name the game before its position, or give a tree of numbers to trace()")
    return graph(game)._game


def placed(game: str, position: Position) -> str:
    """A position as text. In a graph a list can only be moves."""
    if isinstance(game, GraphText) and isinstance(moves := plain(position), list | tuple):
        return " ".join(str(plain(move)) for move in moves)
    return text(position)


def subject(game: Game, position: Position, options: Mapping[str, object]) -> Subject:
    name = named(game)
    return Subject(name, placed(name, position), keywords(options))
