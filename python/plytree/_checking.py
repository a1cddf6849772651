"""`check`, for a solver that is a Python function, and for a log."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from numbers import Real
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._arguments import CheckOptions, Position, Subject, TreeCheckOptions, keywords, plain
from ._errors import UsageError
from ._graph import Game, subject
from ._logs import Log, Search, judge, text_of
from ._positions import Positions, is_own_game, name_of
from ._questions import Question, answer_of, asker, takes_state
from ._results import Check, Fault, TreeCheck, TreeMistake
from ._watch import set_apart

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: Each search is Python's, and so is plytree's own over the same game.
_USUAL_OWN_POSITIONS = 20


@overload
def check(*, log: Log, algorithm: str | None = None) -> Search: ...


@overload
def check(  # type: ignore[overload-overlap]
    game: Literal["tree"], function: Callable[..., object], **options: Unpack[TreeCheckOptions]
) -> TreeCheck: ...


@overload
def check(
    game: Game,
    function: Callable[..., object] | ModuleType,
    position: Position | object = "",
    **options: Unpack[CheckOptions],
) -> Check: ...


def check(game: Any = None, function: Any = None, position: Any = "", **options: Any) -> Check | TreeCheck | Search:
    """Asks `function` about each position, and finds the smallest in which it is wrong.

    It takes a Question, or parameters named board or state, to_move (or player), root, legal, depth and game. It
    returns a dict with "move", "value" or both, or what `returns` says. What it raises is raised here, with a note of
    the question.

    With the game "tree" it takes tree and to_move, and returns "value" and "read". With `log`, that is judged instead.
    """
    if "log" in options:
        log = options.pop("log")
        algorithm = options.pop("algorithm", None)
        if game is not None or function is not None or options:
            raise UsageError("a log is judged by itself: give only log= and algorithm=")
        return judge(text_of(log), algorithm)
    if game is None or function is None:
        raise TypeError("check() needs a game and a function, or log=")
    if isinstance(function, ModuleType):
        options = {"cells": _cells_of(function), **options}
        function = _minimax_of(function)
    if isinstance(game, str) and game.lower() == "tree":
        return _check_trees(function, options)
    if is_own_game(game) and (options.get("depth") is not None or takes_state(function)):
        return _check_own_game(game, function, position, options)
    return _check_listed_game(game, function, position, options)


def _cells_of(module: Any) -> tuple[object, object, object]:
    """Of a module as CS50's tic-tac-toe has it."""
    if missing := [name for name in ("EMPTY", "X", "O", "minimax") if not hasattr(module, name)]:
        raise TypeError(f"a module is checked as CS50's tictactoe.py, and this has no {missing[0]}; give a function")
    return module.EMPTY, module.X, module.O


def _minimax_of(module: Any) -> Callable[..., object]:
    return lambda board: {"move": module.minimax(board)}


def _jsonable(value: object) -> object:
    if isinstance(value, Real):
        return float(value)
    return plain(value) if hasattr(value, "tolist") else str(value)


def cells_text(cells: object) -> str:
    """As --cells takes them."""
    return cells if isinstance(cells, str) else ",".join(json.dumps(cell, default=_jsonable) for cell in plain(cells))


def _speaker(answer: Callable[[Question], Mapping[str, object]]) -> Callable[[str], str]:
    """It speaks the protocol of a program."""

    def speak(line: str) -> str:
        try:
            question = Question(json.loads(line))
            with set_apart() as recorded:
                fields = dict(answer(question))
                if question.get("log") and fields.get("log") is None:
                    fields["log"] = recorded()
            if isinstance(fields.get("log"), str | Search):
                fields["log"] = text_of(fields["log"]).splitlines()  # type: ignore[arg-type]
            return json.dumps(fields, default=_jsonable)
        except Exception as error:
            error.__dict__.setdefault("__notes__", []).append(f"plytree had asked: {line}")
            raise

    return speak


def _check_listed_game(
    game: Game, function: Callable[..., object], position: Position, options: dict[str, Any]
) -> Check:
    if options.get("evaluate") is not None:
        raise UsageError("evaluate= is for a game of your own; here the function gives its evaluation at depth 0")
    ask = asker(function)
    returns = options.pop("returns", None)
    if options.get("cells") is not None:
        options["cells"] = cells_text(options["cells"])

    def answer(question: Question) -> Mapping[str, object]:
        has_numbered_moves = question.game == "connect4" or bool(options.get("from_zero"))
        return answer_of(ask(question), returns, has_numbered_moves)

    asked = subject(game, position, options)
    report = _native.check(asked, _speaker(answer))
    first = report.first
    if first is not None:
        # A big graph has no link.
        first._subject = Subject(first.link) if first.link else Subject(asked.game, first.position)
    return report


def _check_own_game(game: object, function: Callable[..., object], position: object, options: dict[str, Any]) -> Check:
    ask = asker(function)
    returns = options.pop("returns", None)
    evaluate = options.pop("evaluate", None)
    positions = Positions(game, position, evaluate, options.get("values") if evaluate else None)
    if evaluate is not None:
        if options.get("depth") is None:
            raise UsageError("evaluate= needs depth=")
        options["values"] = "mover"

    gives_values = False

    def answer(question: Question) -> Mapping[str, object]:
        nonlocal gives_values
        moves = question.board
        root_is_second = question.root == "second"
        # A function that only plays is held to the game's own evaluation, if that has one.
        is_evaluated = evaluate is not None or (positions.has_evaluation(moves) and not gives_values)
        if is_evaluated and question.depth is not None and (question.depth == 0 or not question.legal):
            return {"value": positions.value(moves, root_is_second)}
        here = positions.at(moves)
        question.update(game=game, legal=list(here.moves.values()), root=positions.player(root_is_second))
        question.update(to_move=positions.player(question.to_move == "second"))
        question.state = question.board = positions.state(moves, is_copy=question.depth != 0)
        given = ask(question)
        has_numbered_moves = any(isinstance(plain(move), Real) for move in question.legal)
        is_move = returns is None and not isinstance(plain(given), Real | Mapping) and name_of(here, given) is not None
        fields = {"move": given} if is_move else dict(answer_of(given, returns, has_numbered_moves, question.legal))
        if fields.get("move") is not None:
            fields["move"] = name_of(here, fields["move"]) or str(fields["move"])
        if evaluate is not None and isinstance(value := plain(fields.get("value")), Real):
            fields["value"] = positions.for_mover(float(value), moves, root_is_second)
        gives_values = gives_values or fields.get("value") is not None
        return fields

    usual = {"positions": _USUAL_OWN_POSITIONS}
    report = _native.check(Subject("own", "", keywords(usual | options), positions), _speaker(answer))
    if report.first is not None and report.log is not None and report.first.link:
        report.first._subject = Subject(report.first.link)
    return report


def _check_trees(function: Callable[..., object], options: dict[str, Any]) -> TreeCheck:
    ask = asker(function)

    def answer(question: Question) -> Mapping[str, object]:
        given = plain(ask(question))
        if isinstance(given, tuple) and len(given) == 2:
            return {"value": given[0], "read": given[1]}
        return answer_of(given, None, False)

    fields = json.loads(_native.check_trees(Subject("tree", "", keywords(options)), _speaker(answer)))
    if first := fields["first"]:
        if first["got"] and isinstance(first["got"]["value"], str):
            first["got"]["value"] = float(first["got"]["value"])
        fields["first"] = TreeMistake(**first)
        fields["first"]._subject = Subject(first["link"] or first["tree"])
    fields["fault"] = fields["fault"] and Fault(**fields["fault"])
    return TreeCheck(**fields)
