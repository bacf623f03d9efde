"""Memory snapshots that Python's own pickle writes, against the true states of a simulated allocator."""

import gzip
import json
import os
import pickle
import shutil
import subprocess
import tempfile
import unittest
from collections import Counter, OrderedDict
from pathlib import Path
from typing import Any

from allocator import MIB, Allocator, Record, State, fragmented, line_text

CLI = Path(os.environ["NPULENS_BUILD"]) / "bin" / "npulens-cli"
SAMPLE = Path(__file__).resolve().parents[2] / "resources" / "sample"


def run(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([CLI, *words, "--lang", "en"], capture_output=True, text=True, timeout=60)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, content: object, name: str = "snapshot.pickle", protocol: int = 4) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else pickle.dumps(content, protocol))
        return path

    def json_of(self, *words: str | Path) -> Any:
        done = run(*words, "--format", "json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def tables(self, path: Path, *options: str) -> Any:
        result = self.json_of("memory", path, *options)
        self.assertFalse(result["partial"], result["diagnostics"])
        return result["tables"]

    def assert_state(self, tables: Any, state: State) -> None:
        moment = tables["moment"][0]
        self.assertEqual((moment["requested_bytes"], moment["reserved_bytes"]), (state.requested, state.reserved))
        self.assertEqual({int(row["address"], 16): row["bytes"] for row in tables["blocks"]},
                         {address: requested for address, (requested, _) in state.blocks.items()})
        segments = {int(row["address"], 16): (row["reserved_bytes"], row["free_bytes"], row["largest_free_bytes"])
                    for row in tables["segments"]}
        self.assertEqual({start: each[0] for start, each in segments.items()},
                         {start: each[0] for start, each in state.segments.items()})
        if moment["sizes_known"]:
            self.assertEqual((segments, moment["pending_bytes"]), (state.segments, state.pending))
        for name in ("lines", "alive"):
            lines: Counter[str] = Counter()
            for row in tables[name]:
                lines[row["line"] if not row["before_history"] else "older"] += row["bytes"]
            older = lines.pop("older", 0)
            self.assertEqual((lines - state.lines, (state.lines - lines).total()), (Counter(), older))


class States(InFolder):
    def test_the_peak_and_the_failure_are_those_of_the_allocator(self) -> None:
        failures = 0
        for seed in range(8):
            pool = Allocator(padding=32 * (seed % 3 == 0), is_expandable=seed % 2 == 1, has_times=seed > 3,
                             has_native_frames=seed > 5, device=seed % 3).work(seed, 170)
            for first in (0, len(pool.events) // 4 + seed):
                with self.subTest(seed=seed, first=first):
                    path = self.write(pool.snapshot(first), protocol=2 + seed % 4)
                    states = pool.states[first:]
                    peak = max(states, key=lambda state: state.requested)
                    tables = self.tables(path, "--at", "peak")
                    self.assert_state(tables, peak)
                    self.assertTrue(first > 0 or tables["moment"][0]["sizes_known"])
                    self.assertTrue(first > 0 or not any(row["before_history"] for row in tables["lines"]))
                    self.assertEqual(
                        [tables["devices"][0][key] for key in
                         ("device", "segments", "reserved_bytes", "allocated_bytes", "peak_bytes", "peak_reserved_bytes")],
                        [pool.device, len(states[-1].segments), states[-1].reserved,
                         sum(block.size for block in pool.blocks.values() if not block.is_pending), peak.requested,
                         max(state.reserved for state in states)])
                    failed = [(number, event["size"], event["device_free"], 7000 * (number - 1) if pool.has_times else None)
                              for number, event in enumerate(pool.events[first:], 1) if event["action"] == "oom"]
                    self.assertEqual([(row["event"], row["asked_bytes"], row["device_free_bytes"], row["time_ns"])
                                      for row in tables["out_of_memory"]], failed)
                    if failed:
                        failures += 1
                        self.assert_state(self.tables(path), states[failed[-1][0]])
        self.assertGreater(failures, 7)

    def test_any_event_can_be_chosen(self) -> None:
        pool = Allocator(is_expandable=True).work(20, 80)
        first = next(at for at, event in enumerate(pool.events) if event["action"] == "free_completed")
        path = self.write(pool.snapshot(first))
        for word, state in (("0", pool.states[first]), ("33", pool.states[first + 33]), ("end", pool.states[-1])):
            self.assert_state(self.tables(path, "--at", word), state)
        for options in (("--at", "99999"), ("--at", "noon"), ("--device", "5")):
            self.assertEqual(run("memory", path, *options).returncode, 2)
        self.assertEqual(run("memory", "--sample", "--at", "peak").returncode, 2)

    def test_without_a_history_the_peak_is_unknown(self) -> None:
        pool = Allocator().work(1, 40)
        segments = pool.snapshot()["segments"]
        for content in ({"segments": segments, "device_traces": [[]]}, {"segments": segments}, segments):
            tables = self.tables(self.write(content))
            self.assert_state(tables, pool.states[-1])
            self.assertEqual([tables["devices"][0][key] for key in ("peak_bytes", "out_of_memory")], [None, None])
        self.assertIn("no history", run("memory", self.folder).stdout)

    def test_the_one_event_of_a_recorded_state_gives_no_peak(self) -> None:
        pool = Allocator().work(1, 40)
        device = self.tables(self.write(pool.snapshot(len(pool.events) - 1)))["devices"][0]
        self.assertEqual((device["events"], device["peak_bytes"]), (1, None))

    def test_devices_with_only_the_mark_of_an_earlier_snapshot_are_left_out(self) -> None:
        snapshot = fragmented().snapshot()
        snapshot["device_traces"] += [[{"action": "snapshot", "addr": 0, "size": 0, "stream": 0}] for _ in range(7)]
        self.assertEqual([row["device"] for row in self.tables(self.write(snapshot))["devices"]], [0])

    def test_older_blocks_keep_their_request_and_frames_in_a_history(self) -> None:
        pool = Allocator().work(2, 60)
        snapshot = pool.snapshot(30)
        for segment in snapshot["segments"]:
            del segment["is_expandable"], segment["segment_pool_id"]
            for block in segment["blocks"]:
                block["history"] = [{"addr": block.pop("address"), "real_size": block.pop("requested_size"),
                                     "frames": block.pop("frames")}]
                block["state"] = block["state"].replace("pending", "awaiting")
        self.assert_state(self.tables(self.write(snapshot), "--at", "end"), pool.states[-1])

    def test_a_history_may_lack_frames_and_the_first_half_of_each_free(self) -> None:
        pool = Allocator().work(3, 60)
        snapshot = pool.snapshot()
        snapshot["device_traces"] = [[{key: value for key, value in event.items() if key != "frames"}
                                      for event in pool.events if event["action"] != "free_requested"]]
        snapshot["device_traces"][0].append({"action": "snapshot", "addr": 0, "size": 0, "stream": 0})
        self.assertEqual(self.tables(self.write(snapshot))["devices"][0]["peak_bytes"],
                         max(state.requested for state in pool.states))

    def test_a_workspace_is_no_part_of_the_history(self) -> None:
        pool = fragmented()
        snapshot = pool.snapshot()
        place: Record = {"addr": 1 << 40, "size": 300 * MIB, "stream": 0}
        snapshot["device_traces"][0][:0] = [{"action": each, **place} for each in ("workspace_snapshot", "segment_alloc", "alloc")]
        snapshot["segments"].append({"device": 0, "address": 1 << 40, "total_size": 300 * MIB, "segment_type": "large",
                                     "blocks": [{"size": 300 * MIB, "state": "inactive"}]})
        tables = self.tables(self.write(snapshot))
        self.assert_state(tables, pool.states[-1])
        self.assertEqual([tables["devices"][0][key] for key in ("reserved_bytes", "peak_bytes")], [400 * MIB, 80 * MIB])

    def test_a_history_that_stops_early_or_has_bad_entries_is_partial(self) -> None:
        pool = Allocator().work(4, 100)
        for events, code in ((pool.events[:60], "broken-history"),
                             (pool.events + [{"action": "alloc", "addr": "x", "size": -1}], "bad-records")):
            result = self.json_of("memory", self.write({**pool.snapshot(), "device_traces": [events]}))
            self.assertTrue(result["partial"])
            self.assertIn(code, [each["code"] for each in result["diagnostics"]])


class Causes(InFolder):
    def verdict(self, pool: Allocator, cause: str) -> str:
        path = self.write(pool.snapshot())
        self.assertEqual(self.tables(path)["moment"][0]["cause"], cause)
        return "\n".join(run("memory", path, "--width", "0").stdout.split("\n\n")[1:3])

    def test_fragmentation(self) -> None:
        words = self.verdict(fragmented(), "fragmentation")
        for part in ("train.py:13 step requested 30.00 MiB", "device had 4.00 MiB free", "60.00 MiB free of 100.00 MiB",
                     "could use was 12.00 MiB", "train.py:11 step with 40.00 MiB", "PYTORCH_NPU_ALLOC_CONF=expandable"):
            self.assertIn(part, words)

    def test_live_tensors(self) -> None:
        pool = Allocator(100 * MIB, padding=0)
        for size, line in ((60, 11), (30, 12), (16, 13)):
            pool.allocate(size * MIB, line)
        words = self.verdict(pool, "live-tensors")
        for part in ("held 90.00 MiB", "would be 6.00 MiB short", "train.py:11 step with 60.00 MiB"):
            self.assertIn(part, words)
        self.assertNotIn("expandable", words)

    def test_crumbs_in_a_full_pool_are_no_fragmentation(self) -> None:
        pool = Allocator(1040 * MIB, padding=0)
        for size in (1000, 9, 9, 9, 9, 3):
            pool.allocate(size * MIB, 11)
        self.assertIn("So little was free", self.verdict(pool, "live-tensors"))

    def test_gigabytes_in_pieces_are_fragmentation_on_a_nearly_full_device(self) -> None:
        # Of 58,000 MiB, 2,800 are free in pieces of 280. The driver may refuse although it reports enough.
        segments = [{"device": 0, "address": index << 36, "total_size": (held + free) * MIB, "segment_type": "large",
                     "blocks": [{"size": held * MIB, "state": "active_allocated"}, {"size": free * MIB, "state": "inactive"}]}
                    for index, (held, free) in enumerate([(54_200, 0)] + [(100, 280)] * 10)]
        for device_free, cause in ((5, "fragmentation"), (1600, "fragmentation"), (20_000, "limit")):
            failure = {"action": "oom", "size": 384 * MIB, "device_free": device_free * MIB, "stream": 0}
            path = self.write({"segments": segments, "device_traces": [[failure]]})
            self.assertEqual(self.tables(path)["moment"][0]["cause"], cause, device_free)

    def test_a_run_that_ran_out_of_memory_did_not_save_any(self) -> None:
        whole = Allocator()
        whole.allocate(90 * MIB, 11)
        paths = self.write(whole.snapshot(), "a.pickle"), self.write(fragmented().snapshot(), "b.pickle")
        self.assertIn("The candidate ran out of memory", run("compare", *paths).stdout)
        self.assertEqual(run("gate", *paths, "--allow", "partial").returncode, 1)

    def test_private_pools_pending_frees_and_limits(self) -> None:
        pool = Allocator(100 * MIB, padding=0)
        pool.free(pool.allocate(80 * MIB, 11, private=(1, 0)))
        pool.allocate(40 * MIB, 12)
        self.assertIn("80.00 MiB free for themselves", self.verdict(pool, "private-pools"))
        pool = Allocator(100 * MIB, padding=0)
        block = pool.allocate(80 * MIB, 11)
        assert block is not None
        pool.drop(block)
        pool.allocate(40 * MIB, 12)
        self.assertIn("80.00 MiB of tensors that were deleted", self.verdict(pool, "pending-frees"))
        pool.events[-1]["device_free"] = 900 * MIB
        self.assertIn("set_per_process_memory_fraction", self.verdict(pool, "limit"))


class Opening(InFolder):
    def test_a_file_may_be_packed_or_have_any_name(self) -> None:
        content = pickle.dumps(fragmented().snapshot())
        for path in (self.write(gzip.compress(content), "a/s.pkl.gz"), self.folder / "a", self.write(content, "b/dump"),
                     Path(shutil.make_archive(str(self.folder / "c"), "zip", self.folder / "a"))):
            self.assertEqual(self.tables(path)["devices"][0]["peak_bytes"], 80 * MIB, path)

    def test_a_folder_has_a_snapshot_for_each_rank(self) -> None:
        for number, pattern in enumerate(("rank{}_memory.pickle", "rank_{}/s.pickle", "snapshot_{}.pkl", "oom_71{}9.pickle")):
            pools = [Allocator(device=rank if "oom" in pattern else 0) for rank in range(3)]
            for rank, pool in enumerate(pools):
                pool.allocate((rank + 1) * MIB, 11)
                if rank == 1:
                    pool.allocate(900 * MIB, 12)
                self.write(pool.snapshot(), f"{number}/{pattern.format(rank)}")
            folder = self.folder / str(number)
            self.assertEqual([(row["rank"], row["peak_bytes"]) for row in self.tables(folder)["devices"]],
                             [(rank, (rank + 1) * MIB) for rank in range(3)], pattern)
            self.assertIn("of rank 1: train.py:12", run("memory", folder).stdout)
            self.assertEqual([row["bytes"] for row in self.tables(folder, "--rank", "2")["lines"]], [3 * MIB])

    def test_the_raw_data_that_torch_npu_leaves_beside_a_snapshot_is_no_capture(self) -> None:
        self.write(fragmented().snapshot(), "oom_snapshot_4711_20260101120000.pickle")
        for name in ("FRAMEWORK/torch.op_mark", "PROF_000001_20260101120000123_A/device_0/data/slice_0"):
            self.write(b"x", name)
        self.assertEqual(self.tables(self.folder)["devices"][0]["peak_bytes"], 80 * MIB)

    def test_steps_are_no_ranks_and_an_empty_snapshot_is_a_loss(self) -> None:
        for number in range(2):
            self.write(fragmented().snapshot(), f"steps/snapshot_step{number}.pickle")
        self.assertEqual(len(self.tables(self.folder / "steps")["devices"]), 1)
        self.write(fragmented().snapshot(), "ranks/rank0.pickle")
        self.write(b"", "ranks/rank1.pickle")
        self.assertTrue(self.json_of("memory", self.folder / "ranks")["partial"])

    def test_several_devices_in_one_snapshot(self) -> None:
        one, other = fragmented(), Allocator(device=2).work(5, 40)
        path = self.write({"segments": one.snapshot()["segments"] + other.snapshot()["segments"],
                           "device_traces": [one.events, [], other.events, []]})
        self.assertEqual([row["device"] for row in self.tables(path)["devices"]], [0, 2])
        self.assert_state(self.tables(path, "--device", "2", "--at", "end"), other.states[-1])

    def test_pickles_do_not_harm_a_profile(self) -> None:
        shutil.copytree(SAMPLE, self.folder / "job")
        before = [self.json_of(command, self.folder / "job") for command in ("ops", "memory")]
        for place in ("job", "job/rank0_ascend_pt", "job/rank1_ascend_pt/ASCEND_PROFILER_OUTPUT"):
            self.write(fragmented().snapshot(), f"{place}/rank4.pickle")
            self.write(OrderedDict(a=1), f"{place}/model.pkl")
            self.write(gzip.compress(b"\x80\x04junk"), f"{place}/cut.pickle.gz")
        for command, expected in zip(("ops", "memory"), before):
            result = self.json_of(command, self.folder / "job")
            self.assertEqual([each["code"] for each in result["diagnostics"]], ["memory-snapshot"])
            self.assertEqual({**result, "diagnostics": []}, expected)
        self.assertIn("devices", self.tables(self.folder / "job", "--run", "2"))
        self.assertIn("devices", self.tables(self.folder / "job/rank0_ascend_pt/rank4.pickle"))

    def test_other_commands_say_what_is_missing(self) -> None:
        path = self.write(fragmented().snapshot())
        for command in ("ops", "pipeline", "idle", "overlap", "flame", "cluster"):
            done = run(command, path)
            self.assertEqual((done.returncode, done.stdout), (3, ""), command)
            self.assertIn("memory snapshot has no kernels", done.stderr)
        self.assertNotIn("Found nothing", run("advise", path).stdout)
        self.assertEqual(run("advise", path, "--fail-on", "high").returncode, 3)
        whole = Allocator()
        whole.allocate(MIB, 11)
        path = self.write(whole.snapshot())
        self.assertEqual(run("gate", path, path).returncode, 3)

    def test_html_has_the_pictures_and_keeps_markup_as_text(self) -> None:
        snapshot = fragmented().snapshot()
        for event in snapshot["device_traces"][0]:
            event["frames"][1]["name"] = "<img src=x>"
        for command in ("memory", "report"):
            self.assertEqual(run(command, self.write(snapshot), "-o", self.folder / "page.html").returncode, 0)
            page = (self.folder / "page.html").read_text()
            for part in ("The cause is fragmentation", "Memory over time", "Blocks over time", "Pool segments", "&lt;img src=x"):
                self.assertIn(part, page)
            for part in ("<img src=x", "No finding above"):
                self.assertNotIn(part, page)

    def test_two_snapshots_are_compared_by_function(self) -> None:
        paths = []
        for size, line in ((30, 11), (50, 14)):
            pool = Allocator()
            pool.free(pool.allocate(size * MIB, line))
            paths.append(self.write(pool.snapshot(), f"{size}.pickle"))
        rows = self.json_of("compare", *paths)["memory_operators"]
        self.assertEqual([(row["item"], row["change_bytes"]) for row in rows], [("train.py step", 20 * MIB)])


class Payload:
    def __init__(self, path: Path) -> None:
        self.path = path

    def __reduce__(self) -> tuple[Any, ...]:
        return os.mkdir, (str(self.path),)


class Refusals(InFolder):
    def assert_refused(self, content: object, code: str, words: str = "", protocol: int = 4) -> None:
        done = run("memory", self.write(content, protocol=protocol))
        self.assertEqual((done.returncode, done.stdout), (3, ""))
        for part in (f"[{code}]", "snapshot.pickle", words):
            self.assertIn(part, done.stderr)

    def test_a_class_or_function_is_refused_and_never_run(self) -> None:
        for protocol in range(2, 6):
            for extra in (Payload(self.folder / "ran"), len):
                self.assert_refused({**fragmented().snapshot(), "extra": extra}, "unsafe-pickle", protocol=protocol)
        self.assertFalse((self.folder / "ran").exists())

    def test_all_plain_data_is_read(self) -> None:
        extra: list[Any] = [None, True, 1.5, -1, 2**63 - 1, -2**63, 2**64, 10**700, "é" * 300, b"x" * 300, (), (1,), (1, 2, 3),
                 (1, 2, 3, 4), {1, 2}, frozenset({3}), bytearray(b"x"), {(1, 2): []}, list(range(2500))]
        tables = self.tables(self.write({"extra": extra, **fragmented().snapshot()}, protocol=5))
        self.assertEqual([(row["line"], row["bytes"]) for row in tables["lines"]], [(line_text(11), 40 * MIB)])

    def test_limits(self) -> None:
        cycle: Record = {}
        cycle["segments"] = [cycle]
        self.assert_refused(cycle, "limit-exceeded", "contains itself")
        for width, depth, words in ((1, 150, "100 deep"), (10, 30, "references expanded")):
            nested: list[Any] = []
            for _ in range(depth):
                nested = [nested] * width
            self.assert_refused({"segments": nested}, "limit-exceeded", words)
        events = [{"action": "alloc", "addr": 0, "size": 1}] * 1000
        self.assert_refused({"segments": [], "device_traces": [events] * 1000}, "limit-exceeded", "repeats")
        self.assert_refused({"segments": "x" * (17 << 20)}, "limit-exceeded", "16 MB")

    def test_what_is_no_whole_snapshot(self) -> None:
        self.assert_refused(pickle.dumps(fragmented().snapshot())[:-200], "bad-pickle", "is truncated")
        self.assert_refused(fragmented().snapshot(), "bad-pickle", "protocol 2 to 5", protocol=0)
        for content in ({"weights": [1]}, [1, 2], 5):
            self.assert_refused(content, "no-profile", "not a memory snapshot")
        self.assert_refused({"segments": [], "device_traces": [[]]}, "no-profile", "no segment")


if __name__ == "__main__":
    unittest.main()
