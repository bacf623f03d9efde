"""Jobs that are too large to simulate: two replicas are simulated, and the healthy one is repeated."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from .measure import CLI, output_of
from .workloads import OUTPUT, Workloads

TENSOR, STAGES = 8, 4
ROLES = ("default_group", "tp", "dp", "pp")


def hash_of_group(name: str) -> int:
    high = low = 0
    for byte in name.encode():
        high, low = (high * 29 + byte) % 2**32, (low * 131 + byte) % 2**32
    return high << 32 | low


@dataclass(frozen=True)
class Place:
    replicas: int
    stage: int
    replica: int
    shard: int

    @property
    def rank(self) -> int:
        return (self.stage * self.replicas + self.replica) * TENSOR + self.shard

    @property
    def folder(self) -> str:
        return f"host{self.rank // 8}_{4000 + self.rank}_20260101120000000_ascend_pt"

    def members(self, role: str) -> range:
        position, count, stride = {"default_group": (self.rank, TENSOR * STAGES * self.replicas, 1),
                                   "tp": (self.shard, TENSOR, 1),
                                   "dp": (self.replica, self.replicas, TENSOR),
                                   "pp": (self.stage, STAGES, TENSOR * self.replicas)}[role]
        first = self.rank - position * stride
        return range(first, first + count * stride, stride)

    def group(self, role: str) -> str:
        return f"group_name_{self.members(role)[0] * 4 + ROLES.index(role)}"


def moved_links(matrix: str, source: Place, target: Place) -> str:
    """In the groups that have grown, each rank still sends to the next."""
    steps = json.loads(matrix)
    for role in ("default_group", "dp"):
        members = target.members(role)
        position = members.index(target.rank)
        for step in steps.values():
            for key, links in step["collective"].items():
                if key.endswith(f"@{hash_of_group(source.group(role))}"):
                    step["collective"][key] = {f"{position}-{(position + 1) % len(members)}": next(iter(links.values()))}
    return json.dumps(steps)


def copy_rank(pair: Path, source: Place, job: Path, target: Place) -> None:
    (job / target.folder / OUTPUT.name).mkdir(parents=True)
    renames = [(hash_of_group(source.group(role)), hash_of_group(target.group(role))) for role in ROLES]
    for file in (pair / source.folder / OUTPUT.name).iterdir():
        text = file.read_text()
        if file.name == "communication_matrix.json":
            text = moved_links(text, source, target)
        # The mark keeps a new number from being taken for another group's old one.
        for old, new in renames:
            text = text.replace(f"@{old}", f"@\0{new}").replace(f"__{old % 1000:03}_", f"__\0{new % 1000:03}_")
        (job / target.folder / OUTPUT.name / file.name).write_text(text.replace("\0", ""))
    metadata = json.loads((pair / source.folder / "profiler_metadata.json").read_text())
    metadata["distributed_args"].update(rank=target.rank, data_parallel_size=target.replicas,
                                        world_size=len(target.members("default_group")))
    metadata["parallel_group_info"] = {
        target.group(role): {"group_name": role, "group_rank": target.members(role).index(target.rank),
                             "global_ranks": list(target.members(role))} for role in ROLES}
    (job / target.folder / "profiler_metadata.json").write_text(json.dumps(metadata))
    (job / target.folder / f"profiler_info_{target.rank}.json").write_text(
        json.dumps({"cann_version": "8.3.RC1", "rank_id": target.rank}))


def wide_job(inputs: Workloads, ranks: int, kernels: int) -> Path:
    """Of 1,000 or 10,000 kernels a rank, with one slow device."""
    sizes = {1000: "--layers 8 --microbatches 4 --steps 4", 10_000: "--layers 32 --microbatches 7 --steps 6"}[kernels]
    pair = inputs.made(f"two-replicas-{kernels}", lambda folder: output_of(
        [sys.executable, "-B", inputs.tools / "simulate_job.py", folder, "--tp", str(TENSOR), "--pp", str(STAGES),
         "--dp", "2", *sizes.split(), "--no-what-ifs", "--plant", "slow-rank"]))
    slow = json.loads((pair / "truth.json").read_text())["causes"][0]["ranks"][0]
    slow_replica = slow // TENSOR % 2

    def make(folder: Path) -> None:
        replicas = ranks // (TENSOR * STAGES)
        for rank in range(ranks):
            target = Place(replicas, rank // (TENSOR * replicas), rank // TENSOR % replicas, rank % TENSOR)
            replica = slow_replica if target.replica == slow_replica else 1 - slow_replica
            copy_rank(pair, Place(2, target.stage, replica, target.shard), folder, target)
        (folder / "truth.json").write_text(json.dumps(
            {"slow_device": Place(replicas, slow // (TENSOR * 2), slow_replica, slow % TENSOR).rank}))

    return inputs.made(f"wide-{ranks}x{kernels}", make)


def digests_of_wide_job(inputs: Workloads, ranks: int, kernels: int) -> Path:
    """The capture is deleted, since a laptop would not have it."""
    def make(folder: Path) -> None:
        job = wide_job(inputs, ranks, kernels)
        output_of([CLI, "digest", job, "-o", folder])
        shutil.copy(job / "truth.json", folder)
        shutil.rmtree(job)

    return inputs.made(f"digests-{ranks}x{kernels}", make)
