"""Finds the state, α, β and the side among a function's parameters, by their usual names."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

_BOUNDS = [
    ("alpha", "beta"),
    ("alfa", "beta"),
    ("α", "β"),
    ("a", "b"),
    ("lo", "hi"),
    ("low", "high"),
    ("lower", "upper"),
]
_STATES = {"state", "board", "node", "position", "pos", "game", "tree", "grid"}
_MOVES = {"move", "action"}
_SIDES = {"agent", "ghost", "index", "idx", "player", "turn", "side", "color", "colour", "sign", "who", "mover"}
_SIDES |= {"mark", "piece", "symbol", "token", "letter", "ai", "computer", "human", "counter", "kind", "type"}
_LIMITS = {"depth", "ply", "level", "time", "value", "val", "score", "eval"}


class Names(NamedTuple):
    """What the user has named."""

    state: str | None = None
    alpha: str | None = None
    beta: str | None = None
    side: str | None = None


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    #: Among the positional arguments.
    place: int | None
    default: Any

    def given(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if self.place is not None and self.place < len(arguments):
            return arguments[self.place]
        return keywords.get(self.name, self.default)


@dataclass(frozen=True, eq=False)
class Attribute(Parameter):
    """A bound that is kept on `self`, where every call can change it."""

    def given(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return getattr(arguments[0], self.name, None) if arguments else None


@dataclass(frozen=True)
class Parameters:
    state: Parameter | None
    move: Parameter | None
    alpha: Parameter | None
    beta: Parameter | None
    #: Any of these may say whose turn it is.
    sides: tuple[Parameter, ...]
    #: Two or more are none of these, and so may be α and β.
    has_unknown: bool


def words_of(name: str) -> list[str]:
    """`isMax_player` is `is`, `max` and `player`."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+", name)]


def named_player(name: str) -> str | None:
    """`max` for a name such as `max_value` or `maximizingPlayer`, and likewise `min` and `chance`."""
    words = words_of(re.sub(r"(?i)(mini?|nega|expecti?(_?mini?)?)_?max|maxi_?min(?!g)", "", name))
    words = ["expect" if word in ("exp", "expval", "expvalue") else word for word in words]
    kinds = {"max": ("max",), "min": ("min",), "chance": ("chance", "expect", "avg", "average")}
    found = [
        kind for kind, starts in kinds.items() if any(word.removeprefix("is").startswith(starts) for word in words)
    ]
    return found[0] if len(found) == 1 else None


def parameters_of(function: Callable[..., object], names: Names) -> Parameters:
    found = {}
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            default = None if one.default is one.empty else one.default
            found[one.name] = Parameter(one.name, None if one.kind is one.KEYWORD_ONLY else place, default)

    def first_with(words: set[str]) -> Parameter | None:
        return next((one for one in found.values() if words & set(words_of(one.name))), None)

    alpha = found.get(names.alpha or "")
    beta = found.get(names.beta or "")
    for low, high in _BOUNDS:
        if alpha is None or beta is None:
            alpha = found.get(names.alpha or "") or first_with({low})
            beta = found.get(names.beta or "") or first_with({high})
    if alpha is None or beta is None or alpha is beta:
        alpha = beta = None
    used = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_names", ())
    if alpha is None and "self" in found and "alpha" in used and "beta" in used:
        alpha = Attribute("alpha", None, None)
        beta = Attribute("beta", None, None)

    def may_be_side(one: Parameter) -> bool:
        words = set(words_of(one.name))
        return one not in (alpha, beta) and not words & _LIMITS and bool(words & _SIDES or named_player(one.name))

    sides = [found[names.side]] if names.side in found else list(filter(may_be_side, found.values()))
    move = next((one for one in found.values() if one.name in _MOVES), None)
    state = found.get(names.state or "") or first_with(_STATES)
    others = [one for one in found.values() if one not in (state, move, alpha, beta, *sides)]
    unknown = [one for one in others if one.name != "self" and not _LIMITS & set(words_of(one.name))]
    return Parameters(state, move, alpha, beta, tuple(sides), len(unknown) > 1)
