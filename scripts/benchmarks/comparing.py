"""How often `compare` tells noise from a change, and what it costs on many names."""

import csv
import random
import shutil
import sys
from pathlib import Path
from typing import Iterator

from .measure import CLI, cli_json, output_of, typical_cost
from .workloads import OUTPUT, Workloads

PAIRS = 100
LEAST_RIGHT = 95
SMALL = "--tp 1 --pp 1 --dp 1 --layers 2 --microbatches 1"
# From a few long kernels, whose step varies most, to a pipeline; and from one step to many.
SHAPES = {
    "one-device-3-steps": f"{SMALL} --steps 3",
    "one-device-12-steps": f"{SMALL} --steps 12",
    "replicas-1-step": "--tp 1 --pp 1 --dp 2 --layers 2 --microbatches 2 --steps 1",
    "replicas-2-steps": "--tp 1 --pp 1 --dp 2 --layers 2 --microbatches 2 --steps 2",
    "pipeline-3-steps": "--tp 2 --pp 2 --dp 1 --layers 2 --microbatches 2 --steps 3",
}


def stretch(job: Path, copy: Path, factor: float) -> None:
    """The same capture on a clock that runs slower, so that its step changes by exactly that factor."""
    shutil.copytree(job, copy)
    tables = {path: list(csv.reader(path.open(newline=""))) for path in copy.rglob("*.csv")}
    origin = min(float(rows[1][rows[0].index("Start Time(us)")]) for rows in tables.values() if "Start Time(us)" in rows[0])
    for path, (header, *rows) in tables.items():
        for row in rows:
            for index, name in enumerate(header):
                if name == "Start Time(us)":
                    row[index] = f"{origin + (float(row[index]) - origin) * factor:.3f}"
                elif name.endswith("(us)") or (path.name == "step_trace_time.csv" and name != "Step"):
                    row[index] = f"{float(row[index]) * factor:.3f}"
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])


def seeded_jobs(inputs: Workloads, shape: str, count: int) -> Path:
    def make(folder: Path) -> None:
        for seed in range(count):
            job = folder / f"same-{seed}"
            output_of([sys.executable, "-B", inputs.tools / "simulate_job.py", job, "--no-what-ifs", "--seed", str(seed),
                       *SHAPES[shape].split()])
            for file in list(job.rglob("communication*.json")):
                file.unlink()
            stretch(job, folder / f"changed-{seed}", 1.03 if seed % 2 else 0.97)
        (folder / "truth.json").write_text("{}")

    return inputs.made(f"seeds-{shape}-{count}", make)


def count_right(inputs: Workloads, shape: str, pairs: int) -> tuple[int, int]:
    """Of pairs that differ in their seed: those within noise, and those not within it once one is changed by 3 %."""
    folder = seeded_jobs(inputs, shape, pairs + 1)

    def verdicts(kind: str) -> list[bool | None]:
        return [cli_json("compare", folder / f"same-{seed}", folder / f"{kind}-{seed + 1}")["within_noise"]
                for seed in range(pairs)]

    return verdicts("same").count(True), verdicts("changed").count(False)


def noise(inputs: Workloads) -> Iterator[tuple[str, bool | None]]:
    for shape in SHAPES:
        for what, right in zip(("reruns within noise", "changes of 3 % found"), count_right(inputs, shape, PAIRS)):
            yield f"{shape}: {what}: {right} of {PAIRS} (at least {LEAST_RIGHT})", right >= LEAST_RIGHT


def many_names(inputs: Workloads) -> Iterator[tuple[str, bool | None]]:
    names = 100_000

    def make(folder: Path) -> None:
        rng = random.Random(1)
        for side in ("before", "after"):
            (folder / side / OUTPUT).mkdir(parents=True)
            (folder / side / OUTPUT / "kernel_details.csv").write_text(
                "Step Id,Name,Type,Accelerator Core,Stream ID,Start Time(us),Duration(us)\n" + "".join(
                    f"1,kernel_{n},Type{n},AI_CORE,2,{1_760_000_000_000_000 + 20 * n}.125,{rng.uniform(5, 9):.3f}\n"
                    for n in range(names)))
        (folder / "truth.json").write_text("{}")

    folder = inputs.made("many-names", make)
    cost = typical_cost([CLI, "compare", folder / "before", folder / "after", "-o", "changes.json"], 3)
    yield f"compare on {names:,} kernel names, s: {cost.seconds:.4g} (at most 2)", cost.seconds <= 2
    yield f"compare on {names:,} kernel names, MB: {cost.megabytes:.4g} (at most 300)", cost.megabytes <= 300
