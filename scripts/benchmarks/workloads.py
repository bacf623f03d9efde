"""Makes the inputs, once, and checks our answers on them."""

import csv
import json
import multiprocessing
import os
import random
import shutil
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from .measure import cli_json, output_of

OUTPUT = Path("rank0_ascend_pt") / "ASCEND_PROFILER_OUTPUT"


def check_answers(folder: Path) -> None:
    """Against truth.json, if there is one. Exits if they differ."""
    if not (folder / "truth.json").exists():
        return
    truth = json.loads((folder / "truth.json").read_text())
    if "ai_cpu" in truth:
        rows = cli_json("ops", folder, "--core", "AI_CPU", "--by", "type,stack,dtype")["rows"]
        for group in truth["ai_cpu"]:
            own = [row for row in rows if (row["type"], row["input_dtypes"]) == (group["type"], group["inputs"])
                   and (row["stack"] or [""])[0].endswith(group["frame"])]
            if [sum(row[key] for row in own) for key in ("count", "total_ns")] != [group["count"], group["total_ns"]]:
                sys.exit(f"{folder}: wrong answer for {group}")
        if sum(row["count"] for row in rows) != sum(group["count"] for group in truth["ai_cpu"]):
            sys.exit(f"{folder}: AI CPU kernels that were not planted")
    if "slow_rank" in truth:
        findings = cli_json("advise", folder)["findings"]
        found = [[each for finding in findings if finding["id"] == check for each in finding[key]]
                 for check, key in (("slow-rank", "ranks"), ("slow-link", "links"))]
        if found != [[] if truth[key] is None else [truth[key]] for key in ("slow_rank", "slow_link")]:
            sys.exit(f"{folder}: wrong verdict {found}, expected {truth}")
    if "free_transfers_ns" in truth:
        predicted = cli_json("whatif", folder, "--scale", "comm:0")["tables"]["step"][0]["predicted_ns"]
        if predicted != truth["free_transfers_ns"]:
            sys.exit(f"{folder}: predicted {predicted}, expected {truth}")
    if "peak_bytes" in truth:
        device = cli_json("memory", folder, "--table", "devices")["tables"]["devices"][0]
        if any(device[key] != value for key, value in truth.items()):
            sys.exit(f"{folder}: found {device}, expected {truth}")
    if "layers" in truth and [row["layers"] for row in cli_json("layers", folder)["tables"]["ranks"]] != [truth["layers"]]:
        sys.exit(f"{folder}: wrong number of layers")
    if "types" in truth and truth["types"] != {row["type"]: row["total_ns"] for row in cli_json("ops", folder)["rows"]}:
        sys.exit(f"{folder}: wrong totals by type")


def apart(work: Callable[[Path], object], folder: Path) -> None:
    """In another process, because the peak memory of ours counts toward that of each program that it starts."""
    process = multiprocessing.get_context("fork").Process(target=work, args=(folder,))
    process.start()
    process.join()
    if process.exitcode != 0:
        sys.exit(1)


@dataclass(frozen=True)
class Workloads:
    tools: Path
    work: Path

    def made(self, name: str, make: Callable[[Path], object]) -> Path:
        folder = self.work / name
        if not (folder / "truth.json").exists():
            shutil.rmtree(folder, ignore_errors=True)
            apart(make, folder)
        apart(check_answers, folder)
        return folder

    def profile(self, form: str, steps: int) -> Path:
        return self.made(f"{'profile' if form == 'text' else 'database'}-{steps}", lambda folder: output_of(
            [sys.executable, "-B", self.tools / "grow_profile.py", form, folder, "--steps", str(steps)]))

    def eight_ranks(self, steps: int = 100) -> Path:
        """Each has the same capture, by hard links."""
        source = self.profile("text", steps) / OUTPUT

        def make(folder: Path) -> None:
            for rank in range(8):
                shutil.copytree(source, folder / f"rank{rank}_ascend_pt" / OUTPUT.name, copy_function=os.link)
            (folder / "truth.json").write_text("{}")

        return self.made(f"eight-ranks-{steps}", make)

    def expert_job(self) -> Path:
        """1,024 ranks with every kind of parallelism but context."""
        sizes = "--tp 8 --pp 4 --dp 32 --experts 64 --layers 8 --microbatches 4 --steps 2 --no-what-ifs".split()
        return self.made("expert-job", lambda folder: output_of(
            [sys.executable, "-B", self.tools / "simulate_job.py", folder, *sizes]))

    def traced_job(self) -> Path:
        """16 ranks of a model with 32 layers, with their hosts."""
        sizes = "--layers 32 --microbatches 8 --steps 2 --trace --no-what-ifs".split()
        return self.made("traced-job", lambda folder: output_of(
            [sys.executable, "-B", self.tools / "simulate_job.py", folder, *sizes]))

    def many_runs(self, count: int) -> Path:
        """That many jobs of 16 ranks, a subfolder each, which differ in their seed."""
        def make(folder: Path) -> None:
            for seed in range(1, count + 1):
                output_of([sys.executable, "-B", self.tools / "simulate_job.py", folder / f"run{seed:03}", "--seed", str(seed),
                           "--layers", "4", "--microbatches", "2", "--no-what-ifs"])
            (folder / "truth.json").write_text("{}")
        return self.made(f"runs-{count}", make)

    def lockstep_job(self, ranks: int) -> Path:
        """10,000 tasks a rank. Each tenth is a collective of 8 ranks, or at the end of a step of all, and each group of 8
        has a pace of its own. The ranks of a group share their files by hard links."""
        steps, rounds, transit, slowest = 4, 250, 100, 107
        step_length = rounds * (9 * slowest + transit)

        def write_group(output: Path, group: int) -> None:
            duration = slowest - group % 8
            table = ["Step Id,Name,Type,Accelerator Core,Stream ID,Start Time(us),Duration(us)"]
            calls: dict[str, Any] = {f"step{step}": {"p2p": {}, "collective": {}} for step in range(steps)}
            for step in range(steps):
                clock = 1_760_000_000_000_000 + step * step_length
                step_end = clock + step_length
                for turn in range(rounds):
                    table += [f"{step},Add{kind},Add{kind},AI_VECTOR_CORE,2,{clock + kind * duration},{duration}"
                              for kind in range(9)]
                    clock += 9 * duration
                    group_id, length = (1000 + group, transit) if turn < rounds - 1 else (999, step_end - clock)
                    name = f"hcom_allReduce__{group_id % 1000:03}_{step * rounds + turn}_1"
                    table.append(f"{step},{name},hcom_allReduce_,HCCL,9,{clock},{length}")
                    calls[f"step{step}"]["collective"][f"{name}@{group_id}"] = {"Communication Time Info": {
                        "Start Timestamp(us)": clock, "Elapse Time(ms)": length / 1000, "Transit Time(ms)": transit / 1000},
                        "Communication Bandwidth Info": {}}
                    clock += length
            (output / "kernel_details.csv").write_text("\n".join(table) + "\n")
            (output / "communication.json").write_text(json.dumps(calls))

        def make(folder: Path) -> None:
            for rank in range(ranks):
                output, first = (folder / f"rank{each}_ascend_pt" / OUTPUT.name for each in (rank, rank - rank % 8))
                if output == first:
                    output.mkdir(parents=True)
                    write_group(output, rank // 8)
                else:
                    shutil.copytree(first, output, copy_function=os.link)
                (output.parent / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": rank}))
            (folder / "truth.json").write_text(json.dumps({"free_transfers_ns": rounds * 9 * slowest * 1000}))
        return self.made(f"lockstep-{ranks}", make)

    def cluster(self, ranks: int) -> Path:
        return self.made(f"cluster-{ranks}", lambda folder: output_of(
            [sys.executable, "-B", self.tools / "grow_cluster.py", folder, "--ranks", str(ranks), "--ops", "1000"]))

    def many_ranks(self, count: int) -> Path:
        """The 45-step profile once per rank, by hard links."""
        def make(folder: Path) -> None:
            source = self.profile("text", 45)
            info = json.loads((source / OUTPUT.parent / "profiler_info_0.json").read_text())
            for rank in range(count):
                target = folder / f"rank{rank}_ascend_pt"
                shutil.copytree(source / OUTPUT, target / OUTPUT.name, copy_function=os.link)
                (target / f"profiler_info_{rank}.json").write_text(json.dumps(dict(info, rank_id=rank)))
            groups = json.loads((source / "truth.json").read_text())["ai_cpu"]
            (folder / "truth.json").write_text(json.dumps({"ai_cpu": [
                dict(group, count=group["count"] * count, total_ns=group["total_ns"] * count) for group in groups]}))
        return self.made(f"ranks-{count}", make)

    def varied(self) -> Path:
        """The 450-step profile with names and shapes of its own for each kernel, and other Python files each 2 MB."""
        def make(folder: Path) -> None:
            source = self.profile("text", 450)
            shutil.copytree(source / OUTPUT.parent, folder / OUTPUT.parent, ignore=shutil.ignore_patterns("trace_*"))
            with (source / OUTPUT / "trace_view.json").open("rb") as trace, \
                    (folder / OUTPUT / "trace_view.json").open("wb") as out:
                for index, block in enumerate(iter(lambda: trace.read(2 << 20), b"")):
                    for part in (b"torch/", b"/main.py", b"aten::", b"aclnn"):
                        block = block.replace(part, part.replace(b"/", b"%d/" % index) if b"/" in part
                                              else b"%s%d" % (part, index))
                    out.write(block)
            with (source / OUTPUT / "kernel_details.csv").open(newline="") as table:
                rows = list(csv.DictReader(table))
            for index, row in enumerate(rows):
                if not row["Name"].startswith("hcom"):
                    row["Name"] += f"_{index}"
                    for key in ("Input Shapes", "Output Shapes"):
                        row[key] = row[key].replace('"', f'"{index},', 1)
            with (folder / OUTPUT / "kernel_details.csv").open("w", newline="") as table:
                writer = csv.DictWriter(table, rows[0].keys())
                writer.writeheader()
                writer.writerows(rows)
            shutil.copy(source / "truth.json", folder)
        return self.made("varied-450", make)

    def transformer(self, kernels: int) -> Path:
        """A kernel table of about that many rows: steps of 32 layers, forward and backward, with shapes."""
        def make(folder: Path) -> None:
            folder.mkdir()
            rows, wide = "4096,1024", "4096,4096"
            layer = [("RmsNorm", f"{rows};1024", rows), ("MatMulV3", f"{rows};1024,1024", rows),
                     ("FlashAttentionScore", ";".join(["4096,1,1024"] * 3), "4096,1,1024"), ("Add", f"{rows};{rows}", rows),
                     ("MatMulV3", f"{rows};4096,1024", wide), ("Gelu", wide, wide), ("MatMulV3", f"{wide};1024,4096", rows)]
            back = [(kind if kind in ("MatMulV3", "Add") else kind + "Grad", *shapes) for kind, *shapes in layer[::-1]]
            step = layer * 32 + back * 32 + [("ApplyAdamWV2", "1024;1024;1024;1024", "")]
            totals: Counter[str] = Counter()
            with (folder / "kernel_details.csv").open("w") as out:
                out.write("Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes,Input Data Types,"
                          "Output Shapes,Output Data Types\n")
                for row in range(kernels // len(step) * len(step)):
                    kind, ins, outs = step[row % len(step)]
                    core = "AI_CORE" if kind.startswith(("MatMul", "Flash")) else "AI_VECTOR_CORE"
                    totals[kind] += 900_000
                    out.write(f'{row // len(step)},{kind},{kind},{core},{1_760_000_000_000_000 + row * 1000}.125,900,"{ins}",'
                              f'{";".join(["DT_BF16"] * len(ins.split(";")))},"{outs}",DT_BF16\n')
            (folder / "truth.json").write_text(json.dumps({"types": totals, "layers": 32}))
        return self.made(f"transformer-{kernels}", make)

    def million_kernels(self, distinct: int) -> Path:
        """A kernel table with about that many names, and as many shapes."""
        def make(folder: Path) -> None:
            folder.mkdir()
            draw = random.Random(1).randrange
            totals: Counter[str] = Counter()
            with (folder / "kernel_details.csv").open("w") as out:
                out.write("Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes,"
                          "Input Data Types,aic_mte2_ratio\n")
                for row in range(1_000_000):
                    case, duration = draw(distinct), 1000 + draw(90_000)
                    kind = f"{('MatMul', 'Add', 'Cast', 'Norm')[case % 4]}V{case % 200}"
                    totals[kind] += duration
                    out.write(f"{row // 10_000},aclnn{kind}_{case},{kind},{'AI_VECTOR_CORE' if case % 4 else 'AI_CORE'},"
                              f'{1_760_000_000_000_000 + row * 100}.125,{duration / 1000},"{case},128;128,64",'
                              f"{('FLOAT', 'DT_BF16', 'INT64')[case % 3]},{duration % 1000 / 1000}\n")
            (folder / "truth.json").write_text(json.dumps({"types": totals}))
        return self.made(f"million-{distinct}", make)
