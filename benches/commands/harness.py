"""What a group of rows is given, and how it races plytree against another program."""

import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Run, run


@dataclass(frozen=True)
class Row:
    """A row of the table. A ratio above 1 is in plytree's favour."""

    work: str
    ours: str
    theirs: str
    ratio: str = ""
    agrees: bool = True


@dataclass(frozen=True)
class Side:
    """One of the two programs of a row."""

    name: str
    command: Command
    # Takes from the output what both sides must agree on.
    answer: Callable[[bytes], object] = bytes


@dataclass(frozen=True)
class Missing:
    """Stands for a program that cannot be run."""

    reason: str


@dataclass(frozen=True)
class Bench:
    # By the name of its option, the command line of each program.
    programs: dict[str, str | None]
    # For the inputs. It is removed at the end.
    folder: Path
    rounds: int
    only: str

    def wants(self, work: str) -> bool:
        """Ask before making a row's input."""
        return self.only.lower() in work.lower()

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def program(self, option: str, arguments: Command, answer: Callable[[bytes], object] = bytes) -> Side | Missing:
        """The program that `--option` names: `baseline`, or one of a group's `PEERS`."""
        command = shlex.split(self.programs[option] or "")
        if not command:
            return Missing(f"--{option} is not given")
        if not shutil.which(command[0]):
            return Missing(f"{command[0]} is not installed")
        return Side(option, [*command, *arguments], answer)

    def plytree(self, arguments: Command, answer: Callable[[bytes], object] = bytes) -> Side:
        side = self.program("plytree", arguments, answer)
        if isinstance(side, Missing):
            sys.exit(f"{side.reason}: run `cargo build --release`, or give --plytree")
        return side

    def python(self, script: str, arguments: Command, answer: Callable[[bytes], object] = bytes) -> Side:
        """A script in `peers/`, under this Python."""
        return Side("Python", [sys.executable, Path(__file__).parent / "peers" / script, *arguments], answer)

    def against_baseline(
        self, work: str, arguments: Command, answer: Callable[[bytes], object] = bytes, stdin: Path | None = None
    ) -> Row:
        return self.race(work, self.plytree(arguments, answer), self.program("baseline", arguments, answer), stdin)

    def race(self, work: str, ours: Side, theirs: Side | Missing, stdin: Path | None = None) -> Row:
        """The ratio is that of the CPU times."""
        if isinstance(theirs, Missing):
            [alone] = self.best_runs([ours], stdin)
            return Row(work, figures(alone), theirs.reason, agrees=alone.status == 0)
        our_run, their_run = self.best_runs([ours, theirs], stdin)
        their_figures = f"{theirs.name}: {figures(their_run)}"
        if our_run.status != 0 or their_run.status != 0:
            return Row(work, figures(our_run), their_figures, agrees=our_run.status == 0)
        agrees = ours.answer(our_run.output) == theirs.answer(their_run.output)
        return Row(work, figures(our_run), their_figures, f"{their_run.cpu_seconds / our_run.cpu_seconds:.1f}", agrees)

    def best_runs(self, sides: list[Side], stdin: Path | None = None) -> list[Run]:
        """Each side's run of the least CPU time. The sides take turns, so that a busy spell slows them alike."""
        best = [run(side.command, stdin) for side in sides]
        for _ in range(self.rounds - 1):
            for index, side in enumerate(sides):
                best[index] = min(best[index], run(side.command, stdin), key=lambda one: one.cpu_seconds)
        return best


def figures(one: Run) -> str:
    if one.status != 0:
        last_line = one.errors.rpartition("\n")[2]
        return f"exit status {one.status}: {last_line}"
    return f"{one.cpu_seconds:.2f} s of CPU, {one.wall_seconds:.2f} s in all, {one.peak_mib:.0f} MiB"
