"""Keeps the calls of a watched search. It holds on to numbers and labels, and to none of the user's states."""

from __future__ import annotations

import functools
import inspect
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field
from numbers import Real
from types import FunctionType, MethodType
from typing import Any

from .parameters import Names, Parameters, parameters_of
from .rewriting import Rewritten, rewritten

#: Of one search. Below that, calls are made but not kept.
MOST_CALLS = 1_000_000
_DEEPEST = 290
#: The functions above a root only hand over to it.
_DEEPEST_ROOT = 4
_LONGEST_LABEL = 24
_MOVE_NAMES = ("move", "best_move", "action", "position", "column", "col")
_VALUE_NAMES = ("value", "score", "val", "utility", "eval", "evaluation")
_WRAPPER = "_plytree_wrapper"

#: A returned value: one number, or one in each place of a tuple that has any. A text says what it was instead.
Numbers = float | tuple[float | None, ...] | str


@dataclass(frozen=True)
class Settings:
    names: Names
    #: Takes the number out of what is returned.
    value: Callable[[Any], object] | None


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    qualified_name: str
    parameters: Parameters
    settings: Settings
    #: `None` without its source.
    seen: Rewritten | None


@dataclass(slots=True)
class Loop:
    size: int | None
    item: object = None
    items: int = 0
    #: Those in which the search was called, and the last of them.
    searched_items: int = 0
    last_searched: int = 0
    is_over: bool = False


@dataclass(slots=True, eq=False)
class Call:
    function: Function
    label: str
    is_in_loop: bool
    alpha: float | None
    beta: float | None
    sides: tuple[object, ...]
    children: list[Call] = field(default_factory=list)
    #: Those that are running, and those in which it has called the search.
    open_loops: tuple[Loop, ...] = ()
    loops: tuple[Loop, ...] = ()
    outer_loops: int = 0
    returned: Numbers = ""
    #: Of a root: the labels of what it returned, and of each part of that.
    answer: tuple[str, ...] = ()
    #: Some of its calls are missing.
    is_incomplete: bool = False


def number_of(value: object) -> float | None:
    if type(value) is not float and (not isinstance(value, Real) or isinstance(value, bool)):
        return None
    try:
        number = float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf  # type: ignore[operator]
    return None if number != number else number


def _numbers_of(result: Any) -> Numbers:
    if (number := number_of(result)) is not None:
        return number
    for name in _VALUE_NAMES if type(result) not in (tuple, list) else ():
        part = result.get(name) if isinstance(result, Mapping) else getattr(result, name, None)
        if (number := number_of(part)) is not None:
            return number
    if isinstance(result, tuple | list) and len(result) <= 4:
        return tuple(map(number_of, result))
    return "None" if result is None else f"a {type(result).__name__}"


def _parts_of(result: Any) -> list[object]:
    """Those that may be its move."""
    if isinstance(result, tuple | list):
        return list(result[:4])
    parts = (result.get(name) if isinstance(result, Mapping) else getattr(result, name, None) for name in _MOVE_NAMES)
    return [part for part in parts if part is not None]


#: Their objects print at length, which takes time too.
_unfit_for_labels: set[type] = set()


def label_of(item: object) -> str:
    """Empty if it has no short name."""
    kind = type(item)
    if kind is int or kind is str:
        return str(item)[: 4 * _LONGEST_LABEL]
    if isinstance(item, tuple) and len(item) <= 4:
        parts = [label_of(part) for part in item]
        # A move beside its state is named by the move.
        return f"({', '.join(parts)})" if all(parts) else next(filter(None, parts), "")
    if item is None or kind in _unfit_for_labels:
        return ""
    name = getattr(item, "name", None)
    text = name if isinstance(name, str) else str(item)
    if len(text) > _LONGEST_LABEL or "\n" in text:
        _unfit_for_labels.add(kind)
        return ""
    return text


def _side_of(value: object) -> object:
    if value is None or type(value) in (bool, int, str):
        return value
    value = value.item() if hasattr(value, "item") and not isinstance(value, Sized) else value
    return value if isinstance(value, bool | int | float) else label_of(value) or id(value)


class Recorder(threading.local):
    """Rewritten code calls `loop`, `follow` and `aside`. Each thread has its own calls."""

    def __init__(self, is_wanted: Callable[[], bool], take: Callable[[Call, int], None]) -> None:
        self._is_wanted = is_wanted
        self._take = take
        #: From the root down. `None` is a call that is not kept.
        self._stack: list[Call | None] = []
        self._calls = 0

    def wrap(self, function: Callable[..., Any], settings: Settings) -> Callable[..., Any]:
        if isinstance(function, MethodType):
            return MethodType(self.wrap(function.__func__, settings), function.__self__)
        runs = function
        inner = inspect.unwrap(function)
        seen = rewritten(inner.__code__, inner.__code__.co_filename, self) if isinstance(inner, FunctionType) else None
        if seen is not None and inner is function:
            runs = FunctionType(seen.code, inner.__globals__, None, inner.__defaults__, inner.__closure__)
            runs.__kwdefaults__ = inner.__kwdefaults__
        elif seen is not None and _WRAPPER in vars(getattr(function, "__wrapped__", inner)):
            # It is round a watched function, which sees its own loops.
            seen = None
        elif seen is not None:
            # Another decorator holds the function, so that is changed where it is.
            inner.__code__ = seen.code
        name = getattr(function, "__name__", type(function).__name__)
        parameters = parameters_of(function, settings.names)
        described = Function(name, getattr(function, "__qualname__", name), parameters, settings, seen)

        @functools.wraps(function)
        def wrapper(*arguments: Any, **keywords: Any) -> Any:
            call = self._enter(described, arguments, keywords)
            try:
                result = runs(*arguments, **keywords)
            except BaseException:
                self._abandon()
                raise
            self._stack.pop()
            if call is not None:
                self._leave(call, result)
            return result

        for method in ("cache_info", "cache_clear", "cache_parameters"):
            if hasattr(function, method):
                setattr(wrapper, method, getattr(function, method))
        # A decorator copies a function's attributes, so the mark says whose it is.
        wrapper.__dict__[_WRAPPER] = (wrapper, wrapper)
        return wrapper

    def _enter(self, function: Function, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Call | None:
        stack = self._stack
        parent = stack[-1] if stack else None
        if not stack:
            self._calls = 0
        is_kept = (
            (parent is not None and self._calls < MOST_CALLS and len(stack) < _DEEPEST) if stack else self._is_wanted()
        )
        if not is_kept:
            if parent is not None:
                parent.is_incomplete = True
            stack.append(None)
            return None
        self._calls += 1
        parameters = function.parameters
        label = _label_in_loops(parent) if parent is not None and parent.open_loops else ""
        for parameter in (parameters.move, parameters.state):
            if not label and parameter is not None:
                label = label_of(parameter.given(arguments, keywords))
        call = Call(
            function,
            label,
            parent is not None and bool(parent.open_loops),
            number_of(parameters.alpha.given(arguments, keywords)) if parameters.alpha else None,
            number_of(parameters.beta.given(arguments, keywords)) if parameters.beta else None,
            tuple([_side_of(side.given(arguments, keywords)) for side in parameters.sides]),
        )
        if parent is not None:
            parent.children.append(call)
        stack.append(call)
        return call

    def _leave(self, call: Call, result: object) -> None:
        take_value = call.function.settings.value
        is_recursive = call.function.seen is None or call.function.seen.is_recursive
        call.returned = _numbers_of(take_value(result) if take_value and is_recursive else result)
        if len(self._stack) < _DEEPEST_ROOT:
            call.answer = tuple(map(label_of, (result, *_parts_of(result))))
        if not self._stack:
            self._take(call, self._calls)

    def _abandon(self) -> None:
        """A search that ends in an exception, as one does that runs out of time, has no value to judge."""
        call = self._stack.pop()
        parent = self._stack[-1] if self._stack else None
        if call is not None and parent is not None:
            parent.children.pop()
            parent.is_incomplete = True

    def loop(self, items: Iterable[Any]) -> Iterable[Any]:
        call = self._stack[-1] if self._stack else None
        return items if call is None else _watched_loop(call, items)

    def aside(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The same function, but none of its calls is kept."""

        def unwatched(*arguments: Any) -> Any:
            self._stack.append(None)
            try:
                return function(*arguments)
            finally:
                self._stack.pop()

        return unwatched

    def follow(self, function: Any) -> Any:
        """Another function of the search is watched as its caller is."""
        caller = self._stack[-1] if self._stack else None
        if isinstance(function, MethodType):
            return MethodType(self.follow(function.__func__), function.__self__)
        owner, wrapper = getattr(function, "__dict__", {}).get(_WRAPPER, (None, None))
        if owner is function:
            return wrapper
        code = getattr(inspect.unwrap(function), "__code__", None)
        seen = caller and caller.function.seen
        if caller is None or not seen or code is None or code.co_filename != seen.code.co_filename:
            return function
        wrapper = self.wrap(function, caller.function.settings)
        function.__dict__[_WRAPPER] = (function, wrapper)
        return wrapper


def _watched_loop(call: Call, items: Iterable[Any]) -> Iterator[Any]:
    loop = Loop(len(items) if isinstance(items, Sized) else None)
    outer = call.open_loops
    call.open_loops = (*outer, loop)
    try:
        for loop.item in items:  # noqa: B020
            loop.items += 1
            yield loop.item
        loop.is_over = True
    finally:
        loop.item = None
        call.open_loops = outer


def _label_in_loops(parent: Call) -> str:
    """Notes too that the loops have come to a call."""
    loops = parent.open_loops
    parent.outer_loops += not loops[0].searched_items
    for loop in loops:
        if not loop.searched_items:
            parent.loops += (loop,)
        loop.searched_items += loop.last_searched != loop.items
        loop.last_searched = loop.items
    if len(loops) == 1:
        return label_of(loops[0].item)
    return label_of(tuple(loop.item for loop in loops))
