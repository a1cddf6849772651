"""What plytree raises, and what it warns of."""


class Error(ValueError):
    """Refused input. Its text names the place and the cause."""


class InputError(Error):
    """A position, a tree, a graph or a file that cannot be read."""


class UsageError(Error):
    """An unknown game, or a bad rule or option."""


class Note(UserWarning):
    """How a text was read, what was passed over, or which limit was reached."""
