"""The commands whose JSON becomes the result."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from . import _native
from ._arguments import Limits, Position, Rules, SearchOptions, Subject, TraceOptions, text
from ._graph import Game, Graph, named, subject
from ._results import (
    Board,
    Child,
    Count,
    Drawn,
    Estimate,
    Iteration,
    Ply,
    Reason,
    Remark,
    Review,
    Step,
    Trace,
    Tree,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

Depth = int | Literal["all"] | None
T = TypeVar("T")
D = TypeVar("D", bound=Drawn)

_INFINITIES = {"inf": float("inf"), "-inf": float("-inf")}
#: A tree's node up to its children, or the end of a list of them.
_NODE_OR_END = re.compile(r'(\{"move":(?:null|"(?:[^"\\]|\\.)*")[^{}\[]*)(?:(,"children":\[)|\})|\]\}')


def _about(asked: Subject, result: D) -> D:
    result._subject = asked
    return result


def _make(kind: Callable[..., T], fields: dict[str, Any], **parts: Any) -> T:
    """`parts` take the place of the fields of their names."""
    return kind(**fields | parts)


def _each(make: Callable[[Any], T], items: list[Any] | None) -> list[T] | None:
    return None if items is None else [make(item) for item in items]


def board(game: Game, position: Position = "", **rules: Unpack[Rules]) -> Board:
    """A position, with nothing searched."""
    asked = subject(game, position, rules)
    return _about(asked, Board(*_native.board(asked.arguments("solve"), [])[:2]))


def count(game: Game, position: Position = "", *, depth: Depth = None, **options: Unpack[Limits]) -> Count:
    """The size of the complete tree, or of its first `depth` moves."""

    def whole(fields: dict[str, Any]) -> dict[str, Any]:
        # `int` alone refuses a text of more than 4,300 digits.
        return {name: int(Decimal(value)) if isinstance(value, str) else value for name, value in fields.items()}

    answer = subject(game, position, {"depth": depth, **options}).json("count")
    return _make(Count, whole(answer), by_ply=[Ply(**whole(row)) for row in answer["by_ply"]])


@overload
def tree(
    game: Game,
    position: Position = "",
    *,
    depth: Depth = None,
    fold: bool = False,
    merge: Literal[False] = False,
    **options: Unpack[SearchOptions],
) -> Tree: ...


@overload
def tree(
    game: Game,
    position: Position = "",
    *,
    depth: Depth = None,
    fold: bool = False,
    merge: Literal[True],
    **options: Unpack[SearchOptions],
) -> Graph: ...


def tree(
    game: Game,
    position: Position = "",
    *,
    depth: Depth = None,
    fold: bool = False,
    merge: bool = False,
    **options: Unpack[SearchOptions],
) -> Tree | Graph:
    """The game tree, two moves deep by default. `fold` shows mirror images once, and `merge` each position once."""
    asked = subject(game, position, {"depth": depth, "fold": fold, "merge": merge, **options})
    answer = asked.run("tree", "--json")
    return _about(asked, Graph(answer) if merge else _tree_in(answer))


def _tree_in(answer: str) -> Tree:
    """Node by node, since a long game is nested deeper than `json` can read."""
    roots: list[Tree] = []
    open_lists = [roots]
    for fields, has_children in _NODE_OR_END.findall(answer):
        if not fields:
            open_lists.pop()
            continue
        node = Tree(**json.loads(fields + "}"))
        open_lists[-1].append(node)
        if has_children:
            node.children = []
            open_lists.append(node.children)
    return roots[0]


def review(game: Game, moves: Position = "", **options: Unpack[SearchOptions]) -> Review:
    """Every move of a game, judged, with the reason."""

    def remark(fields: dict[str, Any]) -> Remark:
        reason, estimate = fields["reason"], fields.get("estimate")
        return _make(Remark, fields, reason=reason and Reason(**reason), estimate=estimate and Estimate(**estimate))

    return Review([remark(fields) for fields in subject(game, moves, options).json("review")["moves"]])


def trace(tree_or_game: Position | Game = "", position: Position = "", **options: Unpack[TraceOptions]) -> Trace:
    """A search, step by step: of a tree of numbers, as a nested list or as text, or from a game's position."""

    def number(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(number, value))
        return _INFINITIES.get(value, value) if isinstance(value, str) else value

    def numbers(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: number(value) for name, value in fields.items()}

    is_tree = isinstance(tree_or_game, list | tuple | dict) or hasattr(tree_or_game, "tolist")
    first = text(tree_or_game) if is_tree else named(tree_or_game)  # type: ignore[arg-type]
    asked = subject(first, position, options)
    answer = asked.json("trace")
    parts = {
        "steps": _each(lambda fields: Step(**numbers(fields)), answer.pop("steps")),
        "iterations": _each(lambda fields: Iteration(**numbers(fields)), answer.pop("iterations", None)),
        "children": _each(lambda fields: Child(**numbers(fields)), answer.pop("children", None)),
    }
    return _about(asked, _make(Trace, numbers(answer), **parts))
