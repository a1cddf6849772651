"""`watch`: records the calls of a user's own search, and has them judged as a log.

`rewriting` lets it see the search's loops, `recording` keeps the calls, `readings` works out whose numbers they are,
and `session` gives the verdict.
"""

from .session import set_apart, watch, watched

__all__ = ["set_apart", "watch", "watched"]
