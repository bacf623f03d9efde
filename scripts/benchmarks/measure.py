"""Runs programs and takes their time and memory."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build" / "bin"
CLI = BIN / "npulens-cli"

Command = list[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def output_of(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"failed: {command}\n{done.stderr}")
    return done.stdout


def cli_json(*arguments: str | Path) -> Any:
    return json.loads(output_of([CLI, *arguments, "--format", "json"]))


def cost_of(command: Command, result: str | None = None) -> Cost:
    """One run in an empty folder, so that it can reuse nothing. It must leave a file that matches `result` there."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0 or (result and not any(Path(folder).rglob(result))):
            log.seek(0)
            sys.exit(f"{'failed' if status else f'wrote no {result}'}: {command}\n{log.read()[-2000:].decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)


def typical(runs: list[Cost]) -> Cost:
    return Cost(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def typical_cost(command: Command, runs: int) -> Cost:
    return typical([cost_of(command) for _ in range(runs)])


def cost_and_floor(command: Command, files: list[Path], rounds: int) -> tuple[Cost, float | None]:
    """In turns, so that a busy spell of the machine slows both. Without JSON there is no floor."""
    floors, runs = [], []
    for _ in range(rounds):
        if files:
            floors += [float(line.split()[0]) for line in output_of([BIN / "npulens-floor", "3", *files]).splitlines()]
        runs += [cost_of(command) for _ in range(3)]
    return typical(runs), statistics.median(floors) if floors else None


def peer_cost(arguments: Command) -> Cost | None:
    """One run, since it takes minutes. None if msprof-analyze is not on PATH."""
    peer = shutil.which("msprof-analyze")
    # It can exit with 0 having analysed nothing.
    result = "cluster_communication.json" if arguments[0] == "cluster" else "mstt_advisor_*.html"
    return cost_of([peer, *arguments, "-o", ".", "--force"], result) if peer else None


def medians_of(command: Command, runs: int) -> list[float]:
    """Of each number that the command prints."""
    return [statistics.median(column) for column in zip(*(map(float, output_of(command).split()) for _ in range(runs)))]
