"""From calls to the nodes of a search: a call that only hands over to another function is the same node."""

from __future__ import annotations

from collections.abc import Iterator

from .recording import Call


def is_recursive(call: Call) -> bool:
    return call.function.seen is None or call.function.seen.is_recursive


def roots_of(call: Call) -> list[Call]:
    """Its searches. A function that only begins them is their root if its one loop is over the moves."""
    _merge(call)
    if is_recursive(call):
        return [call]
    seen = call.function.seen
    is_over_moves = call.outer_loops == 1 and all(child.is_in_loop for child in call.children)
    if is_over_moves and seen is not None and not seen.has_other_loop and all(map(is_recursive, call.children)):
        return [call]
    return [root for child in call.children for root in roots_of(child)]


def _hands_over(call: Call) -> bool:
    if len(call.children) != 1 or call.is_incomplete:
        return False
    (inner,) = call.children
    seen = call.function.seen
    is_same_function = inner.function.qualified_name == call.function.qualified_name
    if seen is None:
        # Such as a cache round a watched function.
        return is_same_function and inner.function.seen is not None
    # A pass is a move, unless a parameter shows whose turn it then is.
    may_be_pass = is_same_function and not call.sides
    if inner.is_in_loop or seen.has_other_loop or may_be_pass:
        return False
    return not seen.is_recursive or (inner.returned == call.returned and not seen.negates)


def _merge(call: Call) -> None:
    while _hands_over(call):
        (inner,) = call.children
        if call.alpha is None and call.beta is None:
            call.alpha = inner.alpha
            call.beta = inner.beta
        call.label = call.label or inner.label
        # What the outer function makes of the move is not the search's doing.
        if isinstance(inner.returned, tuple) or len(inner.answer) > 1:
            call.answer = inner.answer
        elif call.function.seen is not None and call.function.seen.renumbers:
            call.answer = ()
        call.function = inner.function
        call.sides = inner.sides
        call.children = inner.children
        call.loops = inner.loops
        call.outer_loops = inner.outer_loops
        call.returned = inner.returned
        call.is_incomplete = inner.is_incomplete
    for child in call.children:
        _merge(child)


def walk(roots: list[Call]) -> Iterator[Call]:
    """Each call before those below it."""
    waiting = roots[::-1]
    while waiting:
        call = waiting.pop()
        yield call
        waiting += call.children[::-1]
