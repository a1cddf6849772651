"""The rules of a game that was written for another library, or for none. It imports none of them."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
import io
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from ._arguments import plain
from ._errors import InputError
from ._exploring import Rules, defines, frozen
from ._futures import by_future

_NEEDED = ("start", "to_move", "moves", "play", "winner")
_EXTRAS = ("margin", "estimate", "cells")
#: What `winner` may give for nobody, where no player is called so.
_NOBODY = (0, "")
_DRAWS = ("draw", "tie")
_PLAYERS = ("first", "second")
#: OpenSpiel's games in which a state's text, its player and its legal actions decide all that follows.
_WITHOUT_HISTORY = frozenset(
    {"breakthrough", "clobber", "connect_four", "dots_and_boxes", "havannah", "hex", "mnk", "nim", "tic_tac_toe", "y"}
)


def _printed(show: Callable[[], object]) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        show()
    return out.getvalue()


def _of_aima(game: Any) -> Rules:
    """The third edition's code and the fourth's."""
    is_over = game.terminal_test if hasattr(game, "terminal_test") else game.is_terminal
    to_move = getattr(game, "to_move", lambda state: state.to_move)
    display = getattr(game, "display", print)

    def utilities(ends: list[Any], players: list[Any]) -> list[float]:
        """A win may be 1 to 0 as well as 1 to -1, so the two players' utilities are compared."""
        own = [game.utility(state, to_move(state)) for state in ends]
        if len(players) != 2:
            return own
        first, second = players
        others = [game.utility(state, second if to_move(state) == first else first) for state in ends]
        if len(ends) > 1 and own == others and any(utility not in (0, 0.5) for utility in own):
            raise InputError("utility(state, player) gives both players the same in every finished game, so no winner")
        return [int(mine > theirs) - int(mine < theirs) for mine, theirs in zip(own, others, strict=True)]

    return Rules(
        start=game.initial,
        to_move=to_move,
        # A set has no order that is the same from run to run.
        moves=lambda state: [] if is_over(state) else _in_order(game.actions(state)),
        play=game.result,
        utilities=utilities,
        label=lambda state: _printed(lambda: display(state)),
        key=frozen,
    )


def _in_order(moves: Any) -> Any:
    return sorted(moves, key=str) if isinstance(moves, set | frozenset) else moves


def _of_easyai(game: Any) -> Rules:
    """There a game is its own state."""

    def play(state: Any, move: Any) -> Any:
        after = copy.deepcopy(state)
        after.make_move(move)
        after.switch_player()
        return after

    def utility(state: Any) -> Any:
        if hasattr(state, "scoring"):
            return state.scoring()
        if not hasattr(state, "win") and not hasattr(state, "lose"):
            raise InputError("an easyAI game needs scoring(), win() or lose() to say how it ended")
        has_won = state.win() if hasattr(state, "win") else False
        has_lost = state.lose() if hasattr(state, "lose") else False
        return int(has_won) - int(has_lost)

    def key(state: Any) -> Hashable:
        return frozen(state.ttentry() if hasattr(state, "ttentry") else vars(state))

    return Rules(
        start=game,
        to_move=lambda state: _PLAYERS[state.current_player - 1],
        moves=lambda state: [] if state.is_over() else state.possible_moves(),
        play=play,
        utilities=lambda ends, _players: map(utility, ends),
        label=lambda state: _printed(state.show) if hasattr(state, "show") else "",
        key=key,
        players=_PLAYERS,
        evaluate=(lambda state: state.scoring()) if hasattr(game, "scoring") else None,
        own_player=lambda player: _PLAYERS.index(player) + 1,
    )


class _Turn(NamedTuple):
    """A state of OpenSpiel, and whose turn it would be, which a finished one does not say."""

    state: Any
    player: int


def _of_open_spiel(start: Any) -> Rules:
    game = start.get_game()
    kind = game.get_type()
    wanted = {"dynamics": "SEQUENTIAL", "chance_mode": "DETERMINISTIC", "information": "PERFECT_INFORMATION"}
    flaws = [getattr(kind, name).name for name, value in wanted.items() if getattr(kind, name).name != value]
    if flaws or game.num_players() != 2:
        flaw = flaws[0].lower().replace("_", " ") if flaws else f"for {game.num_players()}"
        raise InputError(f"a graph has two players in turn, no chance and nothing hidden; {kind.short_name} is {flaw}")

    def play(turn: _Turn, action: int) -> _Turn:
        after = turn.state.child(action)
        return _Turn(after, 1 - turn.player if after.is_terminal() else after.current_player())

    def adopt(state: Any) -> _Turn:
        return _Turn(state, max(state.current_player(), 0))

    def utility(end: _Turn) -> Any:
        returns = end.state.returns()
        return returns[end.player] - returns[1 - end.player]

    return Rules(
        start=adopt(start),
        to_move=lambda turn: _PLAYERS[turn.player],
        moves=lambda turn: turn.state.legal_actions(),
        play=play,
        utilities=lambda ends, _players: map(utility, ends),
        label=lambda turn: str(turn.state),
        key=lambda turn: (str(turn.state), tuple(turn.state.legal_actions()), tuple(turn.state.returns())),
        name=lambda turn, action: turn.state.action_to_string(turn.player, action),
        players=_PLAYERS,
        own_state=lambda turn: turn.state,
        own_player=_PLAYERS.index,
        adopt=adopt,
        title=kind.short_name,
    )


def _taking_turn(function: Any) -> Any:
    """The user's functions take OpenSpiel's own state."""
    return (lambda turn: function(turn.state)) if callable(function) else function


def _label(state: Any) -> str:
    """Rows of cells as a board, and anything else as it prints."""
    rows = plain(state)
    if isinstance(rows, list | tuple) and rows and all(isinstance(row, list | tuple) for row in rows):
        return "\n".join(" ".join(str(cell or ".") for cell in row) for row in rows)
    return str(state) if defines(state, "__str__") or defines(state, "__repr__") else ""


def _of_own(game: object, given: Mapping[str, Any]) -> Rules:
    parts = {name: given.get(name, getattr(game, name, None)) for name in (*_NEEDED, "label", "key")}
    if "margin" in given and parts["winner"] is None:
        # The game then ends where there is no move.
        parts["winner"] = lambda _state: None
    if missing := [name for name in _NEEDED if parts[name] is None]:
        if game is None:
            raise TypeError(f"graph() needs a game, or these keywords too: {', '.join(missing)}")
        raise TypeError(
            f"{type(game).__name__} is no game of aima-python, easyAI or OpenSpiel, "
            f"so it needs these as its own or as keywords of graph(): {', '.join(missing)}"
        )

    def play(state: Any, move: Any) -> Any:
        # A function may change the state that it is given, and then need return nothing.
        own = copy.deepcopy(state)
        after = parts["play"](own, move)
        return own if after is None else after

    start = parts["start"]() if callable(parts["start"]) else parts["start"]
    # What it gives at the start is its way of saying that the game goes on.
    at_start = _winner(parts, start)
    undecided = at_start if at_start in _NOBODY and at_start != plain(parts["to_move"](start)) else None

    def utility(state: Any, players: list[Any]) -> int:
        winner = _winner(parts, state)
        if undecided is not None and undecided in players:
            raise InputError(f"winner gave {undecided!r} at the start, and that is a player; give None for nobody")
        if winner in players:
            return 1 if winner == plain(parts["to_move"](state)) else -1
        if winner is None or winner in _NOBODY or str(winner).lower() in _DRAWS:
            return 0
        names = " or ".join(map(repr, players))
        raise InputError(f"winner gave {winner!r}; it must give a player, as to_move does ({names}), or None")

    return Rules(
        start=start,
        to_move=parts["to_move"],
        moves=lambda state: _in_order(parts["moves"](state)) if _winner(parts, state) in (None, undecided) else [],
        play=play,
        utilities=lambda ends, players: [utility(state, list(map(plain, players))) for state in ends],
        label=parts["label"] or _label,
        key=parts["key"] or frozen,
        **{name: given[name] for name in _EXTRAS if name in given},
    )


def _winner(parts: Mapping[str, Any], state: Any) -> Any:
    winner = plain(parts["winner"](state))
    # Python would take True for player 1.
    if isinstance(winner, bool) and not isinstance(plain(parts["to_move"](state)), bool):
        raise InputError(f"winner gave {winner}; it must give a player, as to_move does, or None")
    return winner


def _of_library(game: Any) -> Rules | None:
    if hasattr(game, "new_initial_state") or hasattr(game, "legal_actions") and hasattr(game, "get_game"):
        return _of_open_spiel(game.new_initial_state() if hasattr(game, "new_initial_state") else game)
    if hasattr(game, "possible_moves") and hasattr(game, "switch_player"):
        return _of_easyai(game)
    if all(hasattr(game, name) for name in ("initial", "actions", "result", "utility")):
        return _of_aima(game)
    return None


def own_rules(game: Any) -> Rules:
    """For a search that plays only what it comes to."""
    game = game() if isinstance(game, type) else game
    return _of_library(game) or _of_own(game, {})


def rules_of(game: Any, keywords: Mapping[str, Any], limit: int) -> Rules:
    """For a game that is played out whole."""
    given = {name: value for name, value in keywords.items() if value is not None}
    game = game() if isinstance(game, type) else game
    rules = _of_library(game)
    if rules is None:
        return _of_own(game, given)
    if unwanted := given.keys() - {"label", "key", *(() if isinstance(rules.start, _Turn) else _EXTRAS)}:
        raise TypeError(f"this game has its own rules, so leave out {', '.join(sorted(unwanted))}")
    if not isinstance(rules.start, _Turn):
        return dataclasses.replace(rules, **given)
    hides_history = "key" not in given and rules.start.state.get_game().get_type().short_name not in _WITHOUT_HISTORY
    rules = dataclasses.replace(rules, **{name: _taking_turn(function) for name, function in given.items()})
    return by_future(rules, limit) if hides_history else rules
