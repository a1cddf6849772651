"""Compiles a function again, so that it reports its loops and its calls to the rest of the search.

From outside, a call shows neither its move nor whether the loop over the moves was left early. So `for move in moves`
becomes `for move in hooks.loop(moves)`, and `min_value(…)` becomes `hooks.follow(min_value)(…)`. Nothing else changes.
"""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

from .parameters import words_of

#: A constant that gives way to the hooks, which thus need no name in the user's module.
_HOOKS = "<the hooks of plytree.watch>"
_ROUNDS = {"depth", "d", "ply", "limit", "level"}
_SUMS = {"sum", "fsum", "mean", "average"}
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Rewritten:
    code: CodeType
    #: Otherwise it only begins a search, as `get_action` does.
    is_recursive: bool
    #: It calls the search in a loop that is not over the moves, or that cannot be seen.
    has_other_loop: bool
    #: A move that makes no call is passed over, and is not valued on the spot.
    only_filters: bool
    #: A number that it returns as its move may not be its loop's: it counts through the moves, adds 1 or makes a cell.
    renumbers: bool
    #: It has a minus before a call of the search, as negamax does.
    negates: bool
    #: It adds up what the search returns, as a chance node does.
    sums: bool


@lru_cache(maxsize=256)
def rewritten(code: CodeType, file: str, hooks: object) -> Rewritten | None:
    """`None` if its source cannot be found, or is not what was compiled. Equal code may be in several files."""
    try:
        module = ast.parse("".join(inspect.findsource(code)[0]))
    except (OSError, SyntaxError):
        return None
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    own = next((node for node in functions if _is_source_of(node, code)), None)
    if own is None:
        return None
    calls: dict[str, set[str]] = {}
    for function in functions:
        calls.setdefault(function.name, set()).update(_called_names(function))
    is_recursive = own.name in _reached(calls, own.name)
    ends = {own.name} if is_recursive else {name for name in calls if name in _reached(calls, name)}
    followed = {name for name in _reached(calls, own.name) if ends & _reached(calls, name)}

    rewriter = _Rewriter(followed, is_recursive)
    nodes = list(_own_nodes(own))
    sums = any(map(rewriter.is_sum, nodes))
    renumbers = any(map(rewriter.is_renumbering, nodes))
    only_filters = rewriter.only_filters(own.body)
    own.body = [rewriter.visit(statement) for statement in own.body]
    compiled = _find(compile(ast.fix_missing_locations(module), file, "exec", dont_inherit=True), code)
    if compiled is None or compiled.co_freevars != code.co_freevars or not {*code.co_names} <= {*compiled.co_names}:
        return None
    code = _with_hooks(compiled, hooks)
    return Rewritten(code, is_recursive, rewriter.has_other_loop, only_filters, renumbers, rewriter.negates, sums)


def _is_source_of(node: ast.FunctionDef, code: CodeType) -> bool:
    first_line = min([node.lineno] + [decorator.lineno for decorator in node.decorator_list])
    return node.name == code.co_name and first_line == code.co_firstlineno


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """It and all in it, but for the functions that are defined there."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef):
            yield from _own_nodes(child)


def _name_of(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def _called_names(node: ast.AST) -> set[str]:
    return {_name_of(call) for call in _own_nodes(node) if isinstance(call, ast.Call)}


def _reached(calls: dict[str, set[str]], name: str) -> set[str]:
    """The functions that a call of this one may lead to."""
    reached: set[str] = set()
    waiting = [name]
    while waiting:
        new = (calls.get(waiting.pop(), set()) & calls.keys()) - reached
        reached |= new
        waiting += new
    return reached


def _find(compiled: CodeType, code: CodeType) -> CodeType | None:
    if compiled.co_name == code.co_name and compiled.co_firstlineno == code.co_firstlineno:
        return compiled
    found = (_find(inner, code) for inner in compiled.co_consts if isinstance(inner, CodeType))
    return next(filter(None, found), None)


def _with_hooks(code: CodeType, hooks: object) -> CodeType:
    def filled(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _with_hooks(constant, hooks)
        return hooks if isinstance(constant, str) and constant == _HOOKS else constant

    return code.replace(co_consts=tuple(map(filled, code.co_consts)))


def _hooked(hook: str, argument: ast.expr) -> ast.expr:
    call = ast.Call(ast.Attribute(ast.Constant(_HOOKS), hook, ast.Load()), [argument], [])
    return ast.copy_location(call, argument)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, followed: set[str], is_recursive: bool) -> None:
        self._is_recursive = is_recursive
        self._followed = followed
        self.has_other_loop = False
        self.negates = False

    def _searches(self, *nodes: ast.AST) -> bool:
        return any(self._followed & _called_names(node) for node in nodes if not isinstance(node, ast.FunctionDef))

    def is_sum(self, node: ast.AST) -> bool:
        is_added = isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add)
        return (is_added or (isinstance(node, ast.Call) and _name_of(node) in _SUMS)) and self._searches(node)

    def is_renumbering(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            counts = _name_of(node) == "range" and "len" in _called_names(node)
            return counts or _name_of(node) in ("enumerate", "index", "argmax", "argmin", "divmod")
        if not isinstance(node, ast.Assign | ast.Return) or node.value is None:
            return False
        parts = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        sums = [part for part in parts if isinstance(part, ast.BinOp)]
        is_cell = len(sums) > 1
        return is_cell or any(getattr(part.right, "value", None) == 1 for part in sums)

    def only_filters(self, statements: list[ast.stmt]) -> bool:
        """Whether its loops search each move that they do not merely pass over."""
        nodes = [node for statement in statements for node in _own_nodes(statement)]
        loops = [node for node in nodes if isinstance(node, ast.For) and self._searches(*node.body)]
        choices = [node for node in nodes if isinstance(node, ast.IfExp)]
        is_one_sided = any(self._searches(one.body) != self._searches(one.orelse) for one in choices)
        return self._searches(*statements) and not is_one_sided and all(self._reaches_call(one.body) for one in loops)

    def _reaches_call(self, statements: list[ast.stmt]) -> bool:
        """Whether each way through them calls the search, or does nothing."""
        for statement in statements:
            if self._searches(statement):
                is_choice = isinstance(statement, ast.If) and not self._searches(statement.test)
                return not is_choice or all(map(self._reaches_call, (statement.body, statement.orelse)))  # type: ignore[attr-defined]
            kinds = {type(node) for node in _own_nodes(statement)}
            if ast.Return in kinds or (kinds & {ast.Continue, ast.Break} and kinds & {ast.Assign, ast.AugAssign}):
                return False
        return all(isinstance(statement, ast.Continue | ast.Pass) for statement in statements)

    def _loop(self, target: ast.expr, items: ast.expr) -> ast.expr:
        if isinstance(target, ast.Name) and _ROUNDS & set(words_of(target.id)) and "range" in _called_names(items):
            self.has_other_loop = True
            return items
        if isinstance(items, ast.Call) and _name_of(items) == "enumerate" and items.args:
            items.args[0] = _hooked("loop", items.args[0])
            return items
        return _hooked("loop", items)

    def visit(self, node: ast.AST) -> Any:
        if not self._searches(node):
            return node
        if isinstance(node, ast.Call) and _name_of(node) in ("max", "min") and len(node.args) == 1 and node.keywords:
            # It calls its key for one item after another.
            for keyword in node.keywords:
                if isinstance(keyword.value, ast.Lambda) and self._searches(keyword.value):
                    keyword.value.body = self.visit(keyword.value.body)
                    node.args[0] = _hooked("loop", node.args[0])
                    return node
        if isinstance(node, ast.Call) and _name_of(node) in ("sorted", "sort") and self._is_recursive:
            # A search that only puts the moves in order is no part of this one.
            for keyword in node.keywords:
                keyword.value = _hooked("aside", keyword.value) if keyword.arg == "key" else keyword.value
            node.args = [self.visit(argument) for argument in node.args]
            return node
        is_loop = isinstance(node, ast.For) and self._searches(*node.body)
        self.has_other_loop |= isinstance(node, ast.While | ast.Lambda)
        factors = (node.left, node.right) if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult) else (node,)
        self.negates |= any(isinstance(one, ast.UnaryOp) and isinstance(one.op, ast.USub) for one in factors)
        self.generic_visit(node)
        if is_loop and isinstance(node, ast.For):
            node.iter = self._loop(node.target, node.iter)
        elif isinstance(node, _COMPREHENSIONS):
            for generator in node.generators:
                generator.iter = self._loop(generator.target, generator.iter)
        elif isinstance(node, ast.Call) and _name_of(node) in self._followed:
            node.func = _hooked("follow", node.func)
        return node
