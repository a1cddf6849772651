"""`watch` and `watched`, and the verdict that is shown when a script or a notebook's cell ends."""

from __future__ import annotations

import atexit
import inspect
import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, overload

from .._errors import Error, UsageError
from .._logs import Search, judge
from .nodes import is_recursive, roots_of, walk
from .parameters import Names
from .readings import best_reading
from .recording import MOST_CALLS, Call, Recorder, Settings
from .writing import Writer

F = TypeVar("F", bound=Callable[..., Any])

#: Searches are judged together until they have so many calls. Right ones are then dropped, so a long game fits.
_BATCH = 200_000
_LONGEST_PRINTED_LINK = 4_000


class _Session:
    """What has been recorded since the user last looked."""

    def __init__(self) -> None:
        self._roots: list[Call] = []
        self._calls = 0
        self._has_unwatched_caller = False
        self._right_nodes = 0
        self._latest: Search | Error | None = None
        self.is_unseen = False
        self.is_shown_at_end = False
        #: While `check` asks a question, the searches go here.
        self.apart: list[Call] | None = None

    def is_wanted(self) -> bool:
        """The first wrong step is kept until it has been seen."""
        if self.apart is not None:
            return True
        return not self.is_unseen or self._latest is None or (isinstance(self._latest, Search) and bool(self._latest))

    def take(self, call: Call, count: int) -> None:
        if self.apart is not None:
            self.apart.append(call)
            return
        if not self.is_unseen:
            self._latest = None
            self._right_nodes = 0
        self.is_unseen = True
        self._has_unwatched_caller = is_recursive(call)
        self._roots += roots_of(call)
        self._calls += count
        if self._calls >= _BATCH:
            self._judge()

    def _judge(self) -> None:
        roots = self._roots
        self._roots = []
        self._calls = 0
        if isinstance(self._latest, Search):
            self._right_nodes += self._latest.nodes
        try:
            self._latest = _search_of(roots, self._right_nodes, self._has_unwatched_caller)
        except Error as error:
            self._latest = error

    def look(self) -> Search:
        if self._roots or (self.is_unseen and self._latest is None):
            self._judge()
        self.is_unseen = False
        if self._latest is None:
            raise UsageError("no watched function has been called; put @plytree.watch above your search, and run it")
        if isinstance(self._latest, Error):
            raise self._latest
        return self._latest


def _search_of(roots: list[Call], earlier_nodes: int, has_unwatched_caller: bool) -> Search:
    # A search that is asked about a finished game may return anything.
    roots = [root for root in roots if root.children]
    if not roots:
        raise UsageError(
            "the watched function made no recursive call; put the line above each function of the recursion"
        )
    reading = best_reading(roots)
    remarks = [reading.assumed] if reading.assumed else []
    functions = {call.function for call in walk(roots) if call.children and is_recursive(call)}
    has_window = any(function.parameters.alpha for function in functions)
    has_cuts = any(not loop.is_over for call in walk(roots) for loop in call.loops)
    if not has_window and (has_cuts or any(function.parameters.has_unknown for function in functions)):
        remarks.append('If it has α and β, name them, as in @plytree.watch(alpha="lowest", beta="highest").')
    if unseen := sorted(function.name for function in functions if function.seen is None):
        remarks.append(f"The loops of {unseen[0]} cannot be seen. Define it in a file or a notebook.")
    if any(root.is_incomplete for root in roots):
        remarks.append(f"Only {MOST_CALLS:,} calls of a search are kept, and none that raised an exception.")
    if len(roots) > 1 and has_unwatched_caller:
        remarks.append("If a loop at the root makes these searches, watch its function to have it judged too.")
    if earlier_nodes:
        remarks.append(f"The searches before these had {earlier_nodes:,} nodes, and no wrong step.")
    writer = Writer(roots, reading)
    if writer.misses_a_move:
        remarks.append("What the root returns could not be matched with a move, so its choice could not be judged.")
    search = judge(writer.text(), None, has_lines=False, remarks=remarks)
    is_roots_window = search.first and search.first.kind == "wrong_window" and len(search.first.node) == 1
    if is_roots_window and reading.players and not is_recursive(roots[0]):
        search.text += "The root is taken for the other side than its children. See which side it gives them.\n"
    return search


_session = _Session()
_recorder = Recorder(_session.is_wanted, _session.take)


@contextmanager
def set_apart() -> Iterator[Callable[[], str | None]]:
    """Keeps the searches of one of `check`'s questions out of the verdict. What it gives writes their log."""
    calls: list[Call] = []

    def log() -> str | None:
        roots = [root for call in calls for root in roots_of(call) if root.children]
        return Writer(roots, best_reading(roots)).text() if roots else None

    _session.apart = calls
    try:
        yield log
    finally:
        _session.apart = None


def watched() -> Search:
    """The verdict on the watched calls since the last look. It is true if they had no wrong step."""
    return _session.look()


@overload
def watch(function: F, /) -> F: ...


@overload
def watch(
    *,
    state: str | None = None,
    alpha: str | None = None,
    beta: str | None = None,
    side: str | None = None,
    value: int | Callable[[Any], object] | None = None,
) -> Callable[[F], F]: ...


def watch(
    function: Callable[..., Any] | None = None,
    /,
    *,
    state: str | None = None,
    alpha: str | None = None,
    beta: str | None = None,
    side: str | None = None,
    value: int | Callable[[Any], object] | None = None,
) -> Any:
    """Records the calls of a recursive search, and of the functions that it shares its recursion with.

    The verdict is shown when the script or the notebook's cell ends, unless `watched()` has given it. The keywords name
    parameters that have unusual names. `value` is the value's place in what is returned, or a function that gives it.
    """
    if (alpha is None) != (beta is None):
        raise UsageError("name both alpha= and beta=")
    settings = Settings(Names(state, alpha, beta, side), _value_taker(value) if isinstance(value, int) else value)

    def decorate(function: Any) -> Any:
        if isinstance(function, staticmethod | classmethod):
            return type(function)(decorate(function.__func__))
        if not inspect.isroutine(inspect.unwrap(function)):
            raise UsageError(f"watch takes a function, not {type(function).__name__}; put it above a def")
        known = inspect.signature(function).parameters
        for keyword, name in settings.names._asdict().items():
            if name is not None and name not in known:
                raise UsageError(
                    f"{keyword}={name!r} is no parameter of {function.__name__}: it has {', '.join(known)}"
                )
        _show_at_end()
        return _recorder.wrap(function, settings)

    return decorate if function is None else decorate(function)


def _value_taker(place: int) -> Callable[[Any], object]:
    take = operator.itemgetter(place)
    # A leaf may return its value alone.
    return lambda result: take(result) if isinstance(result, tuple | list) else result


def _show_at_end() -> None:
    if _session.is_shown_at_end:
        return
    _session.is_shown_at_end = True
    notebook = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if notebook is None:
        atexit.register(_show, _print)
    else:
        notebook.events.register("post_run_cell", lambda *_: _show(sys.modules["IPython.display"].display))


def _show(display: Callable[[Search], object]) -> None:
    if _session.is_unseen:
        try:
            display(watched())
        except Error as error:
            print(f"plytree.watch: {error}", file=sys.stderr)


def _print(search: Search) -> None:
    link = search.link
    if link is not None and len(link) <= _LONGEST_PRINTED_LINK:
        way = f'plytree play "{link}"'
    else:
        way = 'call plytree.watched().save("search.log") after the search, and run: plytree play --log search.log'
    print(f"plytree.watch: {search}\n\nSee it: {way}", file=sys.stderr)
