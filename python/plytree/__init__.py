"""Exact solvers and game trees for Nim, tic-tac-toe, Connect Four, Gomoku, Othello and other games, or your own.

>>> import plytree
>>> plytree.solve("connect4", "4453").result
'win'

Each function does what the `plytree` command of its name does. Its keywords are named as that command's flags, and its
result has the fields of that command's JSON.
"""

from ._asking import board, count, review, trace, tree
from ._checking import check
from ._course import Mark, Standing, check_each, tournament
from ._errors import Error, InputError, Note, UsageError
from ._graph import Edge, Graph, Node, graph
from ._logs import Search
from ._native import __version__
from ._questions import Question
from ._results import (
    Board,
    Check,
    Child,
    Count,
    Estimate,
    Fault,
    Input,
    Iteration,
    Margin,
    Mistake,
    Move,
    Ply,
    Reason,
    Remark,
    Review,
    Solution,
    Step,
    Trace,
    Tree,
    TreeCheck,
    TreeMistake,
    WrongLog,
    WrongStep,
)
from ._solving import Solver, solve
from ._watch import watch, watched

__all__ = [
    "Board",
    "Check",
    "Child",
    "Count",
    "Edge",
    "Error",
    "Estimate",
    "Fault",
    "Graph",
    "Input",
    "InputError",
    "Iteration",
    "Margin",
    "Mark",
    "Mistake",
    "Move",
    "Node",
    "Note",
    "Ply",
    "Question",
    "Reason",
    "Remark",
    "Review",
    "Search",
    "Solution",
    "Solver",
    "Standing",
    "Step",
    "Trace",
    "Tree",
    "TreeCheck",
    "TreeMistake",
    "UsageError",
    "WrongLog",
    "WrongStep",
    "__version__",
    "board",
    "check",
    "check_each",
    "count",
    "graph",
    "review",
    "solve",
    "tournament",
    "trace",
    "tree",
    "watch",
    "watched",
]
