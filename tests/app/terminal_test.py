"""Runs the command line on a pseudo-terminal."""

import os
import pty
import signal
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

CLI = Path(os.environ["NPULENS_BUILD"]) / "bin" / "npulens-cli"


class Terminal(unittest.TestCase):
    def start(self, arguments, **variables):
        self.screen, device = pty.openpty()
        self.addCleanup(os.close, self.screen)
        process = subprocess.Popen([CLI, *arguments, "--lang", "en"], stdout=subprocess.DEVNULL, stderr=device,
                                   env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables})
        self.addCleanup(process.kill)
        os.close(device)
        return process

    def read(self, until=None):
        text = b""
        try:
            while until is None or until not in text:
                text += os.read(self.screen, 4096)
        except OSError:
            pass
        return text

    def test_colours_only_a_terminal_that_wants_it(self):
        for variables, is_coloured in (({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)):
            self.assertEqual(self.start(["info", "/no/such/profile"], **variables).wait(), 3)
            self.assertEqual(b"\x1b[" in self.read(), is_coloured, variables)
        self.assertNotIn(b"\x1b", subprocess.run([CLI, "info", "/no/such/profile"], capture_output=True).stderr)

    def test_shows_progress_on_long_work_and_clears_it_on_ctrl_c(self):
        with tempfile.TemporaryDirectory() as folder:
            # Many names for one file make long work of little disk.
            trace = Path(folder) / "events"
            trace.write_text("[" + '{"ph":"X","name":"aten::add","cat":"cpu_op","pid":1,"tid":1,"ts":1,"dur":1},' * 200_000 + "{}]")
            for rank in range(1000):
                output = Path(folder) / f"rank{rank}_ascend_pt" / "ASCEND_PROFILER_OUTPUT"
                output.mkdir(parents=True)
                (output.parent / f"profiler_info_{rank}.json").write_text(f'{{"rank_id": {rank}}}')
                os.link(trace, output / "trace_view.json")
            process = self.start(["ops", folder, "--by", "stack", "--jobs", "1"])
            self.assertRegex(self.read(b"%"), rb"\rLoading.* \[#*-+\] +\d+%")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 130)
            self.assertRegex(self.read(), rb"\r +\r$")

    def test_profile_text_cannot_steer_the_terminal_but_reaches_a_pipe_whole(self):
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "kernel_details.csv"
            table.write_text("Name,Type,Accelerator Core,Start Time(us),Duration(us)\na,Red\x1b[31m,AI_CORE,1,1\n")
            command = [CLI, "ops", table, "--format", "csv"]
            self.assertIn(b"Red\x1b[31m", subprocess.run(command, capture_output=True).stdout)
            self.screen, device = pty.openpty()
            self.addCleanup(os.close, self.screen)
            subprocess.run(command, stdout=device, check=True)
            os.close(device)
            self.assertIn("Red\ufffd[31m".encode(), self.read())

    def test_results_and_errors_fit_the_terminal(self):
        for arguments in (["steps", "--sample"], ["info", "/no/such/profile"]):
            self.screen, device = pty.openpty()
            self.addCleanup(os.close, self.screen)
            termios.tcsetwinsize(device, (24, 57))
            with subprocess.Popen([CLI, *arguments, "--lang", "en"], stdout=device, stderr=device,
                                  env={**os.environ, "COLUMNS": "", "TERM": "dumb"}):
                os.close(device)
                lines = self.read().decode().splitlines()
            self.assertGreater(len(lines), 1)
            self.assertIn(max(map(len, lines)), range(45, 58))

    def test_a_closed_pipe_is_no_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([CLI, "ops", "--sample"], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()
