"""Stops both programs while they hold an unpacked capture."""

import contextlib
import glob
import os
import signal
import subprocess
import tarfile
import tempfile
import time
import unittest
from pathlib import Path

PROGRAMS = Path(os.environ["NPULENS_BUILD"]) / "bin"
SAMPLE = Path(__file__).parents[2] / "resources" / "sample"


class Signals(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        self.archive = self.folder / "job.tar"
        with tarfile.open(self.archive, "w") as archive:
            archive.add(SAMPLE, "job")
            for number in range(300):
                archive.add(SAMPLE / "train.py", f"job/notes/{number}/train.py")
        # Nobody reads it, so the command line waits there without looking for a request to stop.
        self.pipe = self.folder / "pipe"
        os.mkfifo(self.pipe)

    def start(self, command, hangup=signal.SIG_DFL):
        variables = {"TMPDIR": str(self.temporary), "XDG_CONFIG_HOME": str(self.folder), "QT_QPA_PLATFORM": "offscreen",
                     "XDG_RUNTIME_DIR": str(self.folder), "NPULENS_NOTEBOOK": str(self.folder / "notebook.sqlite")}
        process = subprocess.Popen(command, env={**os.environ, **variables}, stderr=subprocess.DEVNULL,
                                   preexec_fn=lambda: signal.signal(signal.SIGHUP, hangup))
        self.addCleanup(process.kill)
        while not any(self.temporary.iterdir()):
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        return process

    def wait_until_at_rest(self, process):
        """The capture is unpacked, and every thread waits."""
        def is_asleep(thread):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                return (thread / "stat").read_text().rpartition(")")[2].split()[0] == "S"

        # Path.glob fails if the program removes a folder meanwhile.
        while not (glob.glob("**/notes/299/train.py", root_dir=self.temporary, recursive=True)
                   and all(map(is_asleep, Path(f"/proc/{process.pid}/task").glob("*")))):
            self.assertIsNone(process.poll())
            time.sleep(0.01)

    def check(self, command):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            for at_rest in (False, True):
                with self.subTest(signal=number, at_rest=at_rest):
                    process = self.start(command)
                    if at_rest:
                        self.wait_until_at_rest(process)
                    process.send_signal(number)
                    process.send_signal(number)
                    self.assertEqual(process.wait(60), 130)
                    self.assertEqual(list(self.temporary.iterdir()), [])

    def test_the_command_line_leaves_nothing(self):
        self.check([PROGRAMS / "npulens-cli", "ops", self.archive, "-o", self.pipe])

    @unittest.skipUnless((PROGRAMS / "npulens").exists(), "built without the window")
    def test_the_window_leaves_nothing(self):
        self.check([PROGRAMS / "npulens", self.archive])

    def test_under_nohup_the_work_goes_on(self):
        process = self.start([PROGRAMS / "npulens-cli", "ops", self.archive, "-o", self.pipe], signal.SIG_IGN)
        process.send_signal(signal.SIGHUP)
        self.assertIn(b"IndexPut", subprocess.run(["cat", self.pipe], capture_output=True, timeout=60).stdout)
        self.assertEqual(process.wait(), 0)


if __name__ == "__main__":
    unittest.main()
