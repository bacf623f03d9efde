"""Each benchmark, and what it must reach. docs/performance.md has the method."""

import json
import os
import statistics
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

from .comparing import many_names, noise
from .growth import cluster_of_groups, gate_of_cases, report_of_findings
from .measure import (BIN, CLI, Command, Cost, cli_json, cost_and_floor, cost_of, medians_of, output_of, peer_cost,
                      typical_cost)
from .snapshots import snapshot_of
from .wide_jobs import digests_of_wide_job, wide_job
from .workloads import Workloads

MOST_MEGABYTES = 500
WINDOW_BENCH = BIN / "npulens-window-bench"
# A line to print, and whether it meets its target; None if it has none or could not be judged.
Results = Iterator[tuple[str, bool | None]]


def at_most(what: str, value: float, limit: float) -> tuple[str, bool]:
    return f"{what}: {value:.4g} (at most {limit:g})", value <= limit


def milliseconds(what: str, seconds: float, limit: float) -> tuple[str, bool]:
    return at_most(f"{what}, ms", seconds * 1000, limit)


def size_of(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def json_files(folder: Path) -> list[Path]:
    return sorted(file for name in ("trace_view", "msprof_*", "communication*") for file in folder.rglob(name + ".json"))


def command_for(action: str, folder: Path) -> Command:
    return [CLI, action, folder, "-o", "report.html" if action == "report" else "."]


def against_peer(action: str, folder: Path, speedup: float | None, most_floors: float | None = None) -> Results:
    name = f"{action} {folder.name}"
    ours, floor = cost_and_floor(command_for(action, folder), json_files(folder), 3)
    yield f"{name} ({size_of(folder):.0f} MB): {ours}" + (f"; floor {floor:.2f} s" if floor else ""), None
    yield at_most(f"{name}, MB", ours.megabytes, MOST_MEGABYTES)
    if floor and most_floors:
        yield at_most(f"{name}, floors", ours.seconds / floor, most_floors)
    if speedup is None:
        return
    captures = list(folder.glob("*_ascend_pt"))
    peer = peer_cost(["cluster", "-m", "all", "-d", folder] if action == "cluster" else
                     ["advisor", "all", "-d", captures[0] if len(captures) == 1 else folder])
    if peer is None:
        yield f"{name}: not compared, since msprof-analyze is not on PATH", None
    else:
        ratio = peer.seconds / ours.seconds
        yield f"{name}, times as fast as the peer's {peer}: {ratio:.4g} (at least {speedup:g})", ratio >= speedup


def growth_of(what: str, command_at: Callable[[int], Command], *sizes: int) -> Results:
    """Each size is ten times the one before."""
    before: Cost | None = None
    for size in sizes:
        cost = typical_cost(command_at(size), 3)
        if before:
            name = f"{what}: {size:,} ({cost}) over a tenth ({before})"
            yield at_most(f"{name}, time", cost.seconds / before.seconds, 12)
            yield at_most(f"{name}, memory", cost.megabytes / before.megabytes, 10)
        before = cost


def text(inputs: Workloads) -> Results:
    yield from against_peer("report", inputs.profile("text", 450), 300, 1.8)


def varied(inputs: Workloads) -> Results:
    yield from against_peer("report", inputs.varied(), None)


def database(inputs: Workloads) -> Results:
    for steps in (100, 1000):
        yield from against_peer("report", inputs.profile("db", steps), 50)


def cluster(inputs: Workloads) -> Results:
    for ranks in (256, 1024):
        yield from against_peer("cluster", inputs.cluster(ranks), 100)


def tenfold(inputs: Workloads) -> Results:
    yield from growth_of("report, steps of text", lambda steps: command_for("report", inputs.profile("text", steps)), 45, 450, 4500)
    yield from growth_of("report, steps of SQLite", lambda steps: command_for("report", inputs.profile("db", steps)), 100, 1000, 10_000)
    yield from growth_of("cluster, ranks", lambda ranks: command_for("cluster", inputs.cluster(ranks)), 256, 2560)


def growth(inputs: Workloads) -> Results:
    yield from growth_of("cluster, groups", partial(cluster_of_groups, inputs), 3000, 30_000)
    yield from growth_of("report, findings", partial(report_of_findings, inputs), 300, 3000)
    yield from growth_of("suite gate, cases", partial(gate_of_cases, inputs), 1000, 10_000)


def digests(inputs: Workloads) -> Results:
    for folder, ranks in ((inputs.profile("text", 450), 1), (wide_job(inputs, 64, 10_000), 64)):
        with tempfile.TemporaryDirectory() as output:
            cost = cost_of([CLI, "digest", folder, "-o", output])
            yield (f"digest {folder.name} ({cost}): each rank takes {cost.seconds / ranks:.3f} s, and "
                   f"{size_of(Path(output)) / ranks:.3f} MB for {size_of(folder) / ranks:.1f} MB"), None
            if ranks == 1:
                yield at_most(f"digest {folder.name}, % of its size", size_of(Path(output)) / size_of(folder) * 100, 2)
    for action, ranks, kernels, seconds in (("report", 1024, 10_000, 45), ("cluster", 16_384, 1000, 60)):
        folder = digests_of_wide_job(inputs, ranks, kernels)
        with tempfile.TemporaryDirectory() as output:
            file = Path(output) / ("report.html" if action == "report" else "verdict.txt")
            cost = cost_of([CLI, action, folder, "--lang", "en", "-o", file])
            yield at_most(f"{action} {folder.name} ({size_of(folder):.0f} MB), s", cost.seconds, seconds)
            yield at_most(f"{action} {folder.name}, MB", cost.megabytes, 4000)
            if action == "cluster":
                slow = json.loads((folder / "truth.json").read_text())["slow_device"]
                yield "the verdict names the slow device", f"Rank {slow} is a straggler" in file.read_text()


def ranks(inputs: Workloads) -> Results:
    for action, folder, limit in (("report", inputs.many_ranks(64), MOST_MEGABYTES), ("cluster", inputs.cluster(4096), 2000)):
        cost = typical_cost(command_for(action, folder), 3)
        yield at_most(f"{action} {folder.name} ({cost.seconds:.1f} s), MB", cost.megabytes, limit)


def report_size(inputs: Workloads) -> Results:
    for folder in (inputs.expert_job(), inputs.million_kernels(300_000), inputs.transformer(1_000_000), inputs.traced_job()):
        with tempfile.TemporaryDirectory() as output:
            page = Path(output) / "report.html"
            cost = cost_of([CLI, "report", folder, "--baseline", folder, "--both-languages", "-o", page])
            yield at_most(f"report {folder.name} with a baseline in both languages ({cost}), MB of HTML",
                          page.stat().st_size / 1e6, 10)


def window(inputs: Workloads) -> Results:
    for page in ("overview", "operators"):
        first, whole, stall, stop = medians_of([WINDOW_BENCH, "opening", inputs.profile("text", 450), page], 5)
        yield at_most(f"{page}: first table after {first:.2f} of {whole:.2f} s, %", first / whole * 100, 15)
        yield milliseconds(f"{page}: longest stall", stall, 50)
        yield milliseconds(f"{page}: slowest cancel", stop, 200)
    stalls: dict[str, list[float]] = {}
    for _ in range(3):
        for line in output_of([WINDOW_BENCH, "stalls", inputs.profile("text", 450)]).splitlines():
            seconds, action = line.split(" ", 1)
            stalls.setdefault(action, []).append(float(seconds))
    for action, runs in stalls.items():
        yield milliseconds(f"{action}: longest stall", statistics.median(runs), 50)


def regroup(inputs: Workloads) -> Results:
    for distinct in (2000, 300_000):
        for line in output_of([WINDOW_BENCH, "regroup", inputs.million_kernels(distinct)]).splitlines():
            seconds, action = line.split(" ", 1)
            yield milliseconds(f"a million kernels of {distinct} names: {action}", float(seconds), 100)


def checks(inputs: Workloads) -> Results:
    loading, checking, _ = medians_of([BIN / "npulens-time-checks", "1", inputs.profile("text", 450)], 9)
    yield at_most(f"checks take {checking:.3f} s after a load of {loading:.2f} s, %", checking / loading * 100, 25)


def model(inputs: Workloads) -> Results:
    tool = BIN / "npulens-time-model"
    loading, analysing, _ = medians_of([tool, inputs.profile("text", 450)], 9)
    yield at_most(f"structure, work, layers and efficiency take {analysing:.3f} s after a load of {loading:.2f} s, %",
                  analysing / loading * 100, 25)
    (_, short, few), (_, long, many) = (medians_of([tool, inputs.transformer(size)], 5) for size in (100_000, 1_000_000))
    yield at_most(f"they take {long:.3f} s on {many:.0f} kernels and {short:.3f} s on {few:.0f}, time per kernel",
                  long / many / (short / few), 1.2)


def replay(inputs: Workloads) -> Results:
    tool = BIN / "npulens-time-replay"
    (few, short, _, _), (many, long, megabytes, _) = (medians_of([tool, inputs.lockstep_job(size)], 3) for size in (128, 1024))
    yield at_most(f"graph and replay of {many:.0f} tasks on 1,024 ranks, s", long, 10)
    yield at_most("graph, replay and a what-if beyond the load, MB", megabytes, 2000)
    yield at_most(f"time per task, over that of {few:.0f} tasks ({short:.2f} s)", long / many / (short / few), 1.2)
    tasks, _, _, predicting = medians_of([tool, inputs.traced_job()], 9)
    yield milliseconds(f"a what-if on 16 ranks with {tasks:.0f} tasks and their hosts", predicting, 100)


def query(inputs: Workloads) -> Results:
    folder = inputs.transformer(1_000_000)
    totals = "count(*) AS calls, sum(duration_ns) AS total_ns"
    by_type = f"SELECT type, {totals} FROM kernels GROUP BY type"
    found = {row["type"]: row["total_ns"] for row in cli_json("sql", folder, by_type)["rows"]}
    yield "SQL gives the generator's total of each type", found == json.loads((folder / "truth.json").read_text())["types"]
    for what, sql in (
            ("by type", by_type),
            ("by type and shape, with a median", f"SELECT type, shape, {totals}, median(duration_ns) FROM kernels GROUP BY 1, 2"),
            ("by phase and layer", f"SELECT phase, layer, {totals} FROM kernels GROUP BY phase, layer"),
            ("by an expression", f"SELECT substr(name, 1, 4), {totals} FROM kernels GROUP BY 1"),
            ("by the step whose time holds them", "SELECT s.step, count(*) FROM steps s JOIN kernels k ON k.rank = s.rank "
             "AND k.start_ns >= s.start_ns AND k.start_ns < s.end_ns GROUP BY 1")):
        loading, answering, _ = medians_of([BIN / "npulens-time-query", folder, sql], 3)
        yield at_most(f"first query on a million kernels {what}, after a load of {loading:.2f} s, s", answering, 2)


def timeline(inputs: Workloads) -> Results:
    command: Command = [WINDOW_BENCH, "frames", inputs.profile("text", 450)]
    count, median, _, longest, worst_level, search = medians_of(command, 1)
    yield f"timeline: {count:.0f} frames, median {median * 1000:.1f} ms, longest {longest * 1000:.1f} ms", None
    yield milliseconds("timeline: frames at the worst zoom level", worst_level, 16)
    yield milliseconds("timeline: search", search, 200)
    yield at_most("timeline, MB", cost_of(command).megabytes, 1000)
    for lanes, words in (("every lane", list[str]()), ("their kernels", ["brief"])):
        worst_level = medians_of([WINDOW_BENCH, "frames", inputs.eight_ranks(), "0-7", *words], 1)[4]
        yield milliseconds(f"timeline of 8 ranks with {lanes}: frames at the worst zoom level", worst_level, 16)


def parallel_views(inputs: Workloads) -> Results:
    pages = ["layout", "pipeline", "overlap", "experts"]
    for line in output_of([WINDOW_BENCH, "views", inputs.expert_job(), *pages]).splitlines():
        page, longest = line.split()
        yield milliseconds(f"{page} page on 1,024 ranks: longest redraw", float(longest), 100)


def cluster_page(inputs: Workloads) -> Results:
    folder = inputs.cluster(1024)
    command: Command = [WINDOW_BENCH, "redraw", folder]
    cost, floor = cost_and_floor(command, json_files(folder), 3)
    assert floor is not None
    yield at_most(f"cluster page ({cost.seconds:.2f} s), floors", cost.seconds / floor, 3)
    yield at_most("cluster page, MB", cost.megabytes, MOST_MEGABYTES)
    for line in output_of([*command, "clusterGroups", "steps", "metric"]).splitlines():
        choice, _, longest = line.split()
        yield milliseconds(f"cluster page: longest redraw on {choice}", float(longest), 100)
    for line in output_of([WINDOW_BENCH, "pictures", folder]).splitlines():
        page, longest = line.split()
        yield milliseconds(f"{page}: longest redraw of a picture", float(longest), 100)


def runs(inputs: Workloads) -> Results:
    count = 200
    folder = inputs.many_runs(count)
    first_rows, first_figures, second_time, rows = map(float, output_of([WINDOW_BENCH, "runs", folder]).split())
    yield f"runs page: {rows:.0f} of {count} runs have a step", rows == count
    yield at_most("runs page, first time: first rows, s", first_rows, 1)
    yield f"runs page, first time: the first row has its figures after {first_figures:.2f} s", None
    yield at_most("runs page, second time: all figures, s", second_time, 1)
    Path(os.environ["NPULENS_NOTEBOOK"]).unlink(missing_ok=True)
    yield f"runs command, first time: {cost_of([CLI, 'runs', folder])}", None
    yield at_most("runs command, second time, s", typical_cost([CLI, "runs", folder], 3).seconds, 1)
    listed = cli_json("runs", folder)["tables"]["runs"]
    yield "runs command: each run has an identity of its own", len({row["run"] for row in listed}) == count
    changes = sum(row["trend"] in ("faster", "slower") for row in listed)
    yield at_most("runs command: changes marked among equal jobs", changes, count / 20)


def snapshot(inputs: Workloads) -> Results:
    for shares_frames in (True, False):
        file = snapshot_of(inputs, 200, shares_frames)
        cost = typical_cost([CLI, "memory", file, "-o", "memory.html"], 3)
        yield at_most(f"memory {file.parent.name} ({size_of(file.parent):.0f} MB), s", cost.seconds, 5)
        yield at_most(f"memory {file.parent.name}, MB", cost.megabytes, 1000)


def own_profile(folder: Path) -> Results:
    """Any profile has figures, and no targets."""
    has_kernels = any(next(folder.rglob(name), None) for name in ("kernel_details.csv", "op_summary*", "*profiler*.db"))
    is_cluster = not has_kernels and any(folder.rglob("communication*.json"))
    for line, _ in against_peer("cluster" if is_cluster else "report", folder, 1, 2):
        yield line.split(" (at ")[0], None


BENCHMARKS: dict[str, Callable[[Workloads], Results]] = {each.__name__.replace("_", "-"): each for each in (
    text, varied, database, cluster, tenfold, growth, digests, ranks, window, regroup, checks, model, replay, timeline, parallel_views,
    cluster_page, query, runs, snapshot, noise, many_names, report_size)}
