"""Runs a command, and takes its CPU time, wall time and peak memory."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

# A process's peak memory begins at its parent's, so a small process starts the command.
LAUNCHER = """
import os, sys, time
report, *command = sys.argv[1:]
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
with open(report, "w") as file:
    print(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
"""
MAXRSS_PER_MIB = 1 << 20 if sys.platform == "darwin" else 1 << 10


@dataclass(frozen=True)
class Run:
    cpu_seconds: float
    wall_seconds: float
    peak_mib: float
    status: int
    output: bytes
    errors: str


def run(command: Command, stdin: Path | None = None) -> Run:
    """The output goes to a file, so that the command never waits for a reader."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report")
        output = Path(folder, "output")
        with open(stdin or os.devnull, "rb") as source, output.open("wb") as sink:
            launcher: Command = [sys.executable, "-I", "-S", "-c", LAUNCHER, report, *command]
            ended = subprocess.run(launcher, stdin=source, stdout=sink, stderr=subprocess.PIPE)
        if not report.exists():
            sys.exit(f"{command[0]} could not be started")
        cpu_seconds, wall_seconds, maxrss = map(float, report.read_text().split())
        errors = ended.stderr.decode(errors="replace").strip()
        return Run(cpu_seconds, wall_seconds, maxrss / MAXRSS_PER_MIB, ended.returncode, output.read_bytes(), errors)
