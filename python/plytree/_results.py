"""The answers, with the fields that docs/cli.md and docs/check.md describe. One that the JSON leaves out is None."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Subject
from ._errors import Error, warn

Result: TypeAlias = Literal["win", "draw", "loss", "unknown"]
#: In max-n, one for each player.
Value: TypeAlias = float | list[float]


@dataclass
class Input:
    """What was read, in the strict notation, and how."""

    read: str
    #: The choices that the text left open.
    assumed: list[str]
    passed_over: list[str]
    remarks: list[str]
    #: Those of a traced search that the text has set.
    options: dict[str, str] | None = None


class Drawn:
    """Draws itself in a notebook."""

    _subject: Subject

    def svg(self) -> str:
        """Its picture."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except Error as error:
            warn(f"There is no picture: {error}")
            return None


class FromPosition(Drawn):
    """A result that keeps the position which it is about."""

    @cached_property
    def input(self) -> Input | None:
        """None below a tree's root. It is made on demand, since that takes longer than solving an ending."""
        return _native.input_of(self._subject) if hasattr(self, "_subject") else None


@dataclass
class Board(FromPosition):
    """A position."""

    #: As a terminal shows it.
    text: str
    #: What follows the address of a plytree site.
    link: str

    def __str__(self) -> str:
        return self.text

    def svg(self) -> str:
        return _native.board_svg(self._subject, [])


@dataclass(frozen=True)
class Move:
    """A move's value for the player who makes it. `plies` counts the move itself."""

    move: str
    result: Result
    plies: int | None
    within: int | None
    margin: int | None = None
    estimate: int | None = None


#: To find a move takes less time than to make one.
cached_move = lru_cache(maxsize=1 << 14)(Move)


@dataclass
class Solution(FromPosition):
    """A position's value for the player to move. With `value_only`, `best` and `moves` are empty."""

    to_move: str
    result: Result
    plies: int | None
    within: int | None
    nodes: int
    best: list[str]
    moves: list[Move]
    #: The final lead, in a game that is won by so many, if it is proven.
    margin: int | None = None
    #: A guess at it otherwise.
    estimate: int | None = None
    #: In Renju, the points that X may not play.
    forbidden: list[str] | None = None

    def svg(self) -> str:
        return _native.board_svg(self._subject, self.moves)


class Counts:
    """It prints its numbers at any size, where Python's own way refuses more than 4,300 digits."""

    def __repr__(self) -> str:
        numbers = {name: value for name, value in vars(self).items() if isinstance(value, int)}
        shown = (f"{name}={Decimal(value) if type(value) is int else value}" for name, value in numbers.items())
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(repr=False)
class Ply(Counts):
    ply: int
    nodes: int
    positions: int


@dataclass(repr=False)
class Count(Counts):
    """The size of a tree. Wins and losses are those of the player to move."""

    nodes: int
    games: int
    wins: int
    losses: int
    draws: int
    positions: int
    positions_up_to_symmetry: int
    complete: bool
    depth: int
    by_ply: list[Ply]
    input: Input = field(compare=False)


@dataclass
class Tree(FromPosition):
    """A node, whose result is for the player to move in it. `children` is None at the depth limit."""

    move: str | None
    result: Result
    plies: int | None
    within: int | None = None
    children: list[Tree] | None = None
    margin: int | None = None

    def __repr__(self) -> str:
        children = "None" if self.children is None else f"<{len(self.children)}>"
        return f"Tree(move={self.move!r}, result={self.result!r}, plies={self.plies}, children={children})"

    def svg(self) -> str:
        if not hasattr(self, "_subject"):
            raise Error("only a tree's root is drawn; ask for the tree of this position")
        return _native.tree_svg(self._subject)


@dataclass
class Reason:
    kind: Literal["forced", "threat", "zugzwang", "theory", "prize", "line"]
    line: list[str]
    cells: list[str]
    text: str


@dataclass
class Estimate:
    """The engine's guess at the mover's chance in percent, or in a game of margins at the margin."""

    before: int
    after: int


@dataclass
class Margin:
    """The mover's proven final lead."""

    before: int
    after: int


@dataclass
class Remark:
    """One move of a game. `before` and `after` are for the player who made it."""

    move: str
    before: Result
    after: Result
    best: list[str]
    why: str
    reason: Reason | None
    estimate: Estimate | None = None
    margin: Margin | None = None


@dataclass
class Review:
    moves: list[Remark]
    key_move: int | None
    input: Input = field(repr=False, compare=False)


@dataclass
class Step:
    step: int
    kind: str
    node: list[int]
    player: str
    value: Value | None
    bound: Literal["exact", "upper", "lower"] | None
    text: str
    leaf: int | None = None
    alpha: float | None = None
    beta: float | None = None
    depth: int | None = None
    visits: int | None = None
    mean: float | None = None
    result: float | None = None


@dataclass
class Iteration:
    depth: int
    value: float
    best: int | None
    leaves: int
    unordered_leaves: int


@dataclass
class Child:
    visits: int
    mean: float | None


@dataclass
class WrongStep:
    """The first wrong step of a log."""

    #: Its places among its siblings, from 1, and the labels of those nodes.
    node: list[int]
    kind: Literal["wrong_value", "wrong_window", "wrong_cut", "missed_cut"]
    text: str
    hint: str
    labels: list[str]
    search: int
    line: int | None
    step: int


def wrong_step(text: str) -> WrongStep:
    return WrongStep(**json.loads(text))


@dataclass
class WrongLog:
    """The smallest log of a check that has a wrong step."""

    position: str
    link: str | None = field(repr=False)
    first: WrongStep


def wrong_log(text: str) -> WrongLog:
    fields = json.loads(text)
    return WrongLog(fields["position"], fields["link"], WrongStep(**fields["first"]))


@dataclass
class Trace(Drawn):
    """A search, step by step. Leaves and children are numbered from 1."""

    value: Value
    best: int | None
    line: list[int]
    steps: list[Step] = field(repr=False)
    input: Input = field(repr=False, compare=False)
    read: list[int] | None = None
    pruned: list[int] | None = None
    fraction: str | None = field(default=None, repr=False)
    estimate: str | None = field(default=None, repr=False)
    iterations: list[Iteration] | None = field(default=None, repr=False)
    children: list[Child] | None = field(default=None, repr=False)
    exploration: float | None = field(default=None, repr=False)
    exact: float | None = field(default=None, repr=False)
    first: WrongStep | None = field(default=None, repr=False)

    def svg(self) -> str:
        return _native.trace_svg(self._subject)


@dataclass
class Mistake(Drawn):
    """The wrong position that is nearest the end of the game."""

    position: str
    #: Both are answers, as dicts. They are None if a log or a fault was all that went wrong.
    got: Any
    want: Any
    hint: str
    guess: bool
    why: str
    link: str | None = field(repr=False)

    def svg(self) -> str:
        if not hasattr(self, "_subject"):
            raise Error("a position of your own game is shown in the report")
        if self._subject.game.startswith("#game=log"):
            return _native.trace_svg(self._subject)
        return _native.board_svg(self._subject, [])


@dataclass
class TreeMistake(Drawn):
    """The smallest tree that goes wrong."""

    tree: str
    link: str | None = field(repr=False)
    #: Both are answers, as dicts. They are None if a fault was all that went wrong.
    got: Any
    want: Any
    why: str
    hint: str
    guess: bool

    def svg(self) -> str:
        return _native.trace_svg(self._subject)


@dataclass
class Fault:
    """An answer that ended the check."""

    kind: str
    message: str
    position: str | None
    link: str | None = field(repr=False)
    stderr: str = field(repr=False)


class Verdict:
    """It is true if no answer was wrong, and prints as the command's report."""

    wrong: int
    text: str

    def __bool__(self) -> bool:
        return self.wrong == 0

    def __repr__(self) -> str:
        return self.text.rstrip()


@dataclass(repr=False)
class Check(Verdict):
    """Of a function that plays a game."""

    checked: int
    wrong: int
    first: Mistake | None
    fault: Fault | None
    sampled: bool
    slow_wins: int
    text: str
    input: Input = field(compare=False)
    log: WrongLog | None = None


@dataclass(repr=False)
class TreeCheck(Verdict):
    """Of a function that searches trees."""

    checked: int
    wrong: int
    first: TreeMistake | None
    fault: Fault | None
    #: The one that a right function keeps to, in words.
    convention: str | None
    text: str
