"""Inputs that grow in something else than kernels: groups, findings and the cases of a suite."""

import sys
from pathlib import Path

from .measure import CLI, Command, output_of
from .workloads import OUTPUT, Workloads

KERNELS = "Step Id,Name,Type,Accelerator Core,Stream ID,Start Time(us),Duration(us)\n"


def write_kernels(capture: Path, types: int) -> None:
    capture.mkdir(parents=True)
    (capture / "kernel_details.csv").write_text(KERNELS + "".join(
        f"1,kernel_{n},Type{n},AI_CORE,2,{1_760_000_000_000_000 + 20 * n}.125,9\n" for n in range(types)))


def cluster_of_groups(inputs: Workloads, count: int) -> Command:
    cases = inputs.made("many-groups", lambda folder: (
        output_of([sys.executable, "-B", inputs.tools.parent / "cases" / "make_cases.py", folder, "many-groups"]),
        (folder / "truth.json").write_text("{}")))
    return [CLI, "cluster", cases / "many-groups" / str(count), "-o", "."]


def report_of_findings(inputs: Workloads, count: int) -> Command:
    """Each rule matches one type of kernel."""
    def make(folder: Path) -> None:
        write_kernels(folder / OUTPUT, count)
        (folder / "rules.yaml").write_text("version: 1\nchecks:\n" + "".join(
            f"  own-{n}: {{match: {{type: Type{n}}}, title: Finding {n}}}\n" for n in range(count)))
        (folder / "truth.json").write_text("{}")

    folder = inputs.made(f"findings-{count}", make)
    return [CLI, "report", folder, "--rules", folder / "rules.yaml", "-o", "report.html"]


def gate_of_cases(inputs: Workloads, count: int) -> Command:
    """Both sides are the same captures, so every case passes."""
    def make(folder: Path) -> None:
        for case in range(count):
            write_kernels(folder / "captures" / "pytorch" / f"model{case}", 10)
        (folder / "suite.yaml").write_text("pytorch_model:\n" + "".join(f"  - model{case}\n" for case in range(count)))
        (folder / "truth.json").write_text("{}")

    folder = inputs.made(f"suite-{count}", make)
    return [CLI, "suite", "gate", folder / "suite.yaml", "--baseline", folder / "captures", "--candidate", folder / "captures"]
