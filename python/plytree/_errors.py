"""What plytree raises, and what it warns of."""

import inspect
import warnings


class Error(ValueError):
    """Refused input. Its text names the place and the cause."""


class InputError(Error):
    """A position, a tree, a graph or a file that cannot be read."""


class UsageError(Error):
    """An unknown game, or a bad rule or option."""


class Note(UserWarning):
    """How a text was read, what was passed over, or which limit was reached."""


def warn(message: str) -> None:
    """Gives a Note at the user's line, which is the first outside this package."""
    frame = inspect.currentframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, Note, stacklevel=level)
