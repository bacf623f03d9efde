"""Makes large memory snapshots: steps of a training job that keeps activations until its backward pass."""

import json
import pickle
import random
from pathlib import Path
from typing import Any

from .workloads import Workloads

Record = dict[str, Any]
ACTIVATIONS, BLOCKS_IN_SEGMENT, BLOCK_BYTES, PLACES = 2000, 4, 4 << 20, 300


def training(steps: int, shares_frames: bool) -> tuple[Record, Record]:
    """The snapshot, and what is true of it. PyTorch shares each frame between stacks, or gives every event its own."""
    draw = random.Random(1)
    library = [{"name": f"call_{number}", "filename": f"/opt/lib/python3.11/site-packages/torch/nn/part{number % 40}.py",
                "line": 100 + number} for number in range(500)]
    stacks = [[*draw.sample(library, 4), {"name": "forward", "filename": "/job/model.py", "line": 10 + place},
               *draw.sample(library, 25)] for place in range(PLACES)]
    events: list[Record] = []

    def frames_of(slot: int) -> list[Record]:
        return stacks[slot % PLACES] if shares_frames else [dict(frame) for frame in stacks[slot % PLACES]]

    def address_of(slot: int) -> int:
        return 0x12C0_0000_0000 + slot * BLOCK_BYTES

    def record(action: str, slot: int, size: int) -> None:
        events.append({"action": action, "addr": address_of(slot), "size": size, "stream": 0x5B75_E6A0,
                       "time_us": 1_760_000_000_000_000 + 3 * len(events), "frames": frames_of(slot)})

    peak = 0
    sizes: list[int] = []
    for step in range(steps):
        for slot in reversed(range(len(sizes))):
            record("free_requested", slot, sizes[slot])
            record("free_completed", slot, sizes[slot])
        sizes = [BLOCK_BYTES - draw.randrange(32, 512) for _ in range(ACTIVATIONS)]
        peak = max(peak, sum(sizes))
        for slot, size in enumerate(sizes):
            if step == 0 and slot % BLOCKS_IN_SEGMENT == 0:
                record("segment_alloc", slot, BLOCKS_IN_SEGMENT * BLOCK_BYTES)
            record("alloc", slot, size)
    events.append({"action": "oom", "device_free": 1 << 20, "size": 1 << 30, "stream": 0x5B75_E6A0, "frames": frames_of(0)})
    segments = [{"device": 0, "address": address_of(first), "total_size": BLOCKS_IN_SEGMENT * BLOCK_BYTES,
                 "stream": 0x5B75_E6A0, "segment_type": "large", "segment_pool_id": (0, 0), "is_expandable": False,
                 "blocks": [{"address": address_of(slot), "size": BLOCK_BYTES, "requested_size": sizes[slot],
                             "state": "active_allocated", "frames": frames_of(slot)}
                            for slot in range(first, first + BLOCKS_IN_SEGMENT)]}
                for first in range(0, ACTIVATIONS, BLOCKS_IN_SEGMENT)]
    return ({"segments": segments, "device_traces": [events]},
            {"segments": len(segments), "reserved_bytes": ACTIVATIONS * BLOCK_BYTES, "peak_bytes": peak})


def snapshot_of(inputs: Workloads, megabytes: int, shares_frames: bool) -> Path:
    """At least that large."""
    def make(folder: Path) -> None:
        one, two = (len(pickle.dumps(training(steps, shares_frames)[0])) for steps in (1, 2))
        snapshot, truth = training(2 + (megabytes * 1_000_000 - one) // (two - one), shares_frames)
        folder.mkdir()
        with (folder / "snapshot.pickle").open("wb") as out:
            pickle.dump(snapshot, out)
        (folder / "truth.json").write_text(json.dumps(truth))
    return inputs.made(f"snapshot-{megabytes}-{'shared' if shares_frames else 'separate'}-frames", make) / "snapshot.pickle"
