"""`solve`, and the solver that it keeps."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from typing import TYPE_CHECKING

from . import _native
from ._arguments import Position, SearchOptions, Subject, flags
from ._graph import Game, named, placed
from ._results import Move, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

# To find a move takes less time than to make one.
_move = lru_cache(maxsize=1 << 14)(Move)


class Solver:
    """Solves positions of one game, and keeps its table from one to the next. Each thread has a table of its own."""

    def __init__(self, game: Game, **options: Unpack[SearchOptions]) -> None:
        self._set_up(named(game), flags(options))

    def _set_up(self, game: str, given: tuple[str, ...]) -> None:
        self._game, self._flags = game, given
        self._native = _native.Solver(Subject(game, "", given).arguments("solve"))

    def solve(self, position: Position = "", *, value_only: bool = False, weak: bool = False) -> Solution:
        """`value_only` leaves out the moves, and `weak` the distances. Both make Connect Four faster."""
        position = position if isinstance(position, str) else placed(self._game, position)
        return self._solution(position, self._native.solve(position, value_only, weak))

    def solve_many(
        self, positions: Iterable[Position], *, value_only: bool = False, weak: bool = False
    ) -> list[Solution]:
        """Solves them in order. A bad one is refused, with its index, before any is searched."""
        if isinstance(positions, str):
            raise TypeError("solve_many takes a list of positions, and solve takes one")
        texts = [placed(self._game, position) for position in positions]
        return list(map(self._solution, texts, self._native.solve_many(texts, value_only, weak)))

    def _solution(self, position: str, solved: _native._Solved) -> Solution:
        to_move, result, plies, within, nodes, best, moves = solved
        solution = Solution(to_move, result, plies, within, nodes, best, list(starmap(_move, moves)))
        solution._subject = Subject(self._game, position, self._flags)
        return solution


@lru_cache(maxsize=1)
def _last_solver(game: str, given: tuple[str, ...]) -> Solver:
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
    return _last_solver(named(game), flags(options)).solve(position, value_only=value_only, weak=weak)
