"""A caching allocator that runs forward and notes its true state after each event, for the tests of memory snapshots.

As a program, it writes a few small snapshots into the folder that it is given.
"""

import pickle
import random
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

MIB = 1 << 20
LIBRARY = "/opt/lib/python3.11/site-packages/torch_npu/utils/_module.py"
Record = dict[str, Any]


def round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


def line_text(line: int) -> str:
    return f"/job/train.py({line}): step"


@dataclass(frozen=True)
class Pool:
    stream: int
    is_small: bool
    private: tuple[int, int]


@dataclass
class Block:
    address: int
    size: int
    requested: int
    line: int
    stream: int
    is_pending: bool = False


@dataclass(frozen=True)
class State:
    blocks: dict[int, tuple[int, int]]  # By address: the requested and the whole size.
    segments: dict[int, tuple[int, int, int]]  # By address: the size, what is free, and its largest piece.
    lines: Counter[str]
    pending: int

    @property
    def requested(self) -> int:
        return sum(requested for requested, _ in self.blocks.values())

    @property
    def reserved(self) -> int:
        return sum(size for size, _, _ in self.segments.values())


@dataclass
class Allocator:
    capacity: int = 400 * MIB
    padding: int = 32
    is_expandable: bool = False
    has_times: bool = False
    has_native_frames: bool = False
    device: int = 0
    blocks: dict[int, Block] = field(default_factory=dict)
    pieces: dict[int, tuple[int, Pool]] = field(default_factory=dict)  # Segments, or mapped pages.
    events: list[Record] = field(default_factory=list)
    states: list[State] = field(default_factory=lambda: [State({}, {}, Counter(), 0)])
    bases: dict[Pool, int] = field(default_factory=dict)

    def frames(self, line: int) -> list[Record]:
        native = [{"filename": "??", "line": 0, "name": "torch::unwind::unwind()"},
                  {"filename": "/build/aten/Empty.cpp", "line": 12, "name": "at::native::empty(long)"}]
        return (native if self.has_native_frames else []) + [
            {"filename": LIBRARY, "line": 7, "name": "convert"}, {"filename": "/job/train.py", "line": line, "name": "step"},
            {"filename": "/job/train.py", "line": 900 + line % 2, "name": "<module>"}]

    def segments(self) -> list[tuple[int, int, Pool]]:
        joined: list[tuple[int, int, Pool]] = []
        for start, (size, pool) in sorted(self.pieces.items()):
            first = joined.pop()[0] if self.is_expandable and joined and joined[-1][1] == start else start
            joined.append((first, start + size, pool))
        return joined

    def parts(self, start: int, end: int) -> Iterator[tuple[int, int, Block | None]]:
        for address in sorted(each for each in self.blocks if start <= each < end):
            if address > start:
                yield start, address - start, None
            yield address, self.blocks[address].size, self.blocks[address]
            start = address + self.blocks[address].size
        if end > start:
            yield start, end - start, None

    def record(self, action: str, size: int, stream: int, line: int, **place: int) -> None:
        time = {"time_us": 1_760_000_000_000_000 + 7 * len(self.events)} if self.has_times else {}
        self.events.append({"action": action, **place, "size": size, "stream": stream, **time, "frames": self.frames(line)})
        segments = {}
        for start, end, _ in self.segments():
            gaps = [size for _, size, block in self.parts(start, end) if block is None]
            segments[start] = (end - start, sum(gaps), max(gaps, default=0))
        lines: Counter[str] = Counter()
        for block in self.blocks.values():
            lines[line_text(block.line)] += block.requested
        self.states.append(State({block.address: (block.requested, block.size) for block in self.blocks.values()}, segments,
                                 lines, sum(block.size for block in self.blocks.values() if block.is_pending)))

    def device_free(self) -> int:
        return self.capacity - sum(size for size, _ in self.pieces.values())

    def best_gap(self, size: int, pool: Pool) -> tuple[int, int] | None:
        return min(((length, address) for start, end, own in self.segments() if own == pool
                    for address, length, block in self.parts(start, end) if block is None and length >= size), default=None)

    def grow(self, size: int, pool: Pool, line: int) -> bool:
        if self.is_expandable:
            return self.map_pages(size, pool, line)
        length = 2 * MIB if pool.is_small else 20 * MIB if size < 10 * MIB else round_up(size, 2 * MIB)
        if length > self.device_free():
            return False
        # The driver gives the lowest free addresses, so they are used again.
        start = 0x12C0_0000_0000
        for other, end, _ in self.segments():
            start = start if start + length <= other else end
        self.pieces[start] = (length, pool)
        self.record("segment_alloc", length, pool.stream, line, addr=start)
        return True

    def map_pages(self, size: int, pool: Pool, line: int) -> bool:
        page = 2 * MIB if pool.is_small else 20 * MIB
        base = self.bases.setdefault(pool, 0x2000_0000_0000 + (len(self.bases) << 36))
        start = next(address for address, length, block in self.parts(base, base + (1 << 36))
                     if block is None and length >= size)
        absent = [each for each in range(start - (start - base) % page, start + size, page) if each not in self.pieces]
        if len(absent) * page > self.device_free():
            return False
        for run in runs_of(absent, page):
            self.pieces.update(dict.fromkeys(run, (page, pool)))
            self.record("segment_map", len(run) * page, pool.stream, line, addr=run[0])
        return True

    def empty_cache(self) -> None:
        unused = [start for start, (size, pool) in sorted(self.pieces.items()) if pool.private == (0, 0) and not any(
            block.address < start + size and start < block.address + block.size for block in self.blocks.values())]
        runs = [[start] for start in unused]
        if self.is_expandable:
            runs = [run for page in (2 * MIB, 20 * MIB)
                    for run in runs_of([start for start in unused if self.pieces[start][0] == page], page)]
        for run in runs:
            stream = self.pieces[run[0]][1].stream
            size = sum(self.pieces.pop(start)[0] for start in run)
            self.record("segment_unmap" if self.is_expandable else "segment_free", size, stream, 800, addr=run[0])

    def allocate(self, requested: int, line: int, stream: int = 0, private: tuple[int, int] = (0, 0)) -> Block | None:
        size = round_up(requested + self.padding, 512)
        pool = Pool(stream, size <= MIB, private)
        if not self.best_gap(size, pool) and not self.grow(size, pool, line):
            self.empty_cache()
            self.grow(size, pool, line)
        gap = self.best_gap(size, pool)
        if gap is None:
            self.record("oom", size, stream, line, device_free=self.device_free())
            return None
        length, address = gap
        keeps_rest = not pool.is_small and not self.is_expandable and length - size <= MIB
        block = self.blocks[address] = Block(address, length if keeps_rest else size, requested, line, stream)
        self.record("alloc", requested, stream, line, addr=address)
        return block

    def drop(self, block: Block) -> None:
        block.is_pending = True
        self.record("free_requested", block.requested, block.stream, 700, addr=block.address)

    def free(self, block: Block | None) -> None:
        assert block is not None
        if not block.is_pending:
            self.drop(block)
        del self.blocks[block.address]
        self.record("free_completed", block.requested, block.stream, 700, addr=block.address)

    def work(self, seed: int, turns: int) -> "Allocator":
        """It fills up, perhaps beyond its capacity, and then frees most again."""
        draw = random.Random(seed)
        for turn in range(turns):
            if draw.random() < 0.03:
                self.empty_cache()
            elif self.blocks and draw.random() < (0.3 if turn < turns * 0.65 else 0.75):
                block = draw.choice(list(self.blocks.values()))
                (self.drop if not block.is_pending and draw.random() < 0.3 else self.free)(block)
            else:
                size = draw.choice([draw.randrange(1, MIB), draw.randrange(MIB, 30 * MIB), 512 << draw.randrange(16)])
                self.allocate(size, draw.randrange(10, 20), draw.choice([0, 0, 0x7F00_0000_1000]),
                              (0, 1) if draw.random() < 0.1 else (0, 0))
        return self

    def snapshot(self, first_event: int = 0) -> Record:
        segments = []
        for start, end, pool in self.segments():
            blocks = [{"address": address, "size": size, "requested_size": block.requested if block else 123,
                       "state": "inactive" if not block else "active_pending_free" if block.is_pending else "active_allocated",
                       "frames": self.frames(block.line) if block else []} for address, size, block in self.parts(start, end)]
            segments.append({"device": self.device, "address": start, "total_size": end - start, "stream": pool.stream,
                             "allocated_size": sum(size for _, size, block in self.parts(start, end)
                                                   if block and not block.is_pending),
                             "segment_type": "small" if pool.is_small else "large", "segment_pool_id": pool.private,
                             "is_expandable": self.is_expandable, "frames": [], "blocks": blocks})
        return {"segments": segments, "device_traces": [*([] for _ in range(self.device)), self.events[first_event:]]}


def runs_of(starts: list[int], page: int) -> list[list[int]]:
    runs: list[list[int]] = []
    for start in starts:
        if not runs or runs[-1][-1] + page != start:
            runs.append([])
        runs[-1].append(start)
    return runs


def fragmented() -> Allocator:
    """Line 11 holds 8 MiB of each of five segments of 20 MiB, after line 12 has freed as much. Line 13 then fails to get
    30 MiB, with 4 MiB free on the device."""
    pool = Allocator(capacity=104 * MIB, padding=0)
    for block in [pool.allocate(8 * MIB, line) for line in (11, 12) * 5][1::2]:
        pool.free(block)
    pool.allocate(30 * MIB, 13)
    return pool


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "fragmented.pickle").write_bytes(pickle.dumps(fragmented().snapshot()))
    for protocol in range(2, 6):
        pool = Allocator(60 * MIB, is_expandable=protocol % 2 == 0, has_times=protocol > 3).work(protocol, 14)
        (folder / f"protocol{protocol}.pickle").write_bytes(pickle.dumps(pool.snapshot(3), protocol))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
