"""A search that is known by its log, and the verdict on it."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._arguments import Subject, keywords, plain
from ._results import Drawn, WrongStep

#: A file, its text, a list of its events, or what `watched` gives.
Log: TypeAlias = "str | PathLike[str] | Iterable[Mapping[str, Any] | str] | Search"


@dataclass(repr=False)
class Search(Drawn):
    """It is true if it has no wrong step, prints as the command's report, and draws its first wrong step."""

    nodes: int
    leaves: int
    searches: int
    wrong: int
    first: WrongStep | None
    minimax_leaves: int | None
    best_order_leaves: int | None
    estimated: bool
    not_judged: list[str]
    text: str
    _subject: Subject = field(compare=False)

    def __bool__(self) -> bool:
        return self.first is None

    def __repr__(self) -> str:
        return self.text.rstrip()

    @property
    def log(self) -> str:
        return self._subject.position

    @cached_property
    def link(self) -> str | None:
        """What follows the address of a plytree site. A big log has none."""
        return _native.log_link(self._subject)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the log, which the window and the commands open."""
        Path(path).write_text(self.log, encoding="utf-8")

    def svg(self, step: int | None = None) -> str:
        """Its picture: at this step, or else at the first wrong one or the last."""
        return _native.trace_svg(self._subject._replace(keywords=self._subject.keywords + keywords({"step": step})))

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>\n{self._repr_svg_() or ''}"


def text_of(log: Log) -> str:
    if isinstance(log, Search):
        return log.log
    if isinstance(log, PathLike):
        return _native.read_file(log)
    if isinstance(log, str):
        return log if "{" in log else _native.read_file(Path(log))
    return "\n".join(event.rstrip() if isinstance(event, str) else json.dumps(event, default=plain) for event in log)


def judge(text: str, algorithm: object, has_lines: bool = True, remarks: Sequence[str] = ()) -> Search:
    subject = Subject("log", text, keywords({"algorithm": algorithm}))
    fields = json.loads(_native.check_log(subject, has_lines))
    fields["first"] = fields["first"] and WrongStep(**fields["first"])
    fields["text"] += "".join(f"{remark}\n" for remark in remarks)
    return Search(**fields, _subject=subject)
