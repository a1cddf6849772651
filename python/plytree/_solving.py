"""`solve`, and the solver that it keeps."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from . import _native
from ._arguments import Keywords, Position, SearchOptions, Subject, keywords
from ._graph import Game, named, placed
from ._results import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Solver:
    """Solves positions of one game, and keeps its table from one to the next. Each thread has a table of its own."""

    def __init__(self, game: Game, **options: Unpack[SearchOptions]) -> None:
        self._set_up(named(game), keywords(options))

    def _set_up(self, game: str, given: Keywords) -> None:
        self._game = game
        self._keywords = given
        self._native = _native.Solver(Subject(game, "", given))

    def solve(self, position: Position = "", *, value_only: bool = False, weak: bool = False) -> Solution:
        """`value_only` leaves out the moves, and `weak` the distances. Both make Connect Four faster."""
        position = position if isinstance(position, str) else placed(self._game, position)
        return self._about(position, self._native.solve(position, value_only, weak))

    def solve_many(
        self, positions: Iterable[Position], *, value_only: bool = False, weak: bool = False
    ) -> list[Solution]:
        """Solves them in order. A bad one is refused, with its index, before any is searched."""
        if isinstance(positions, str):
            raise TypeError("solve_many takes a list of positions, and solve takes one")
        texts = [placed(self._game, position) for position in positions]
        return list(map(self._about, texts, self._native.solve_many(texts, value_only, weak)))

    def _about(self, position: str, solution: Solution) -> Solution:
        solution._subject = Subject(self._game, position, self._keywords)
        return solution


@lru_cache(maxsize=1)
def _last_solver(game: str, given: Keywords) -> Solver:
    solver = Solver.__new__(Solver)
    solver._set_up(game, given)
    return solver


def solve(
    game: Game,
    position: Position = "",
    *,
    value_only: bool = False,
    weak: bool = False,
    **options: Unpack[SearchOptions],
) -> Solution:
    """Who wins, how soon, and what every move is worth. Calls in a row with the same rules share a table."""
    return _last_solver(named(game), keywords(options)).solve(position, value_only=value_only, weak=weak)
