"""Digests the sample under a real Slurm of one node, which listens on loopback only."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

CLI = Path(os.environ["NPULENS_BUILD"]) / "bin" / "npulens-cli"
SAMPLE = Path(__file__).parents[2] / "resources" / "sample"
UNTIDY = "it's a \"job\" $(touch run) `touch run` 100%j"


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def configuration(home):
    controller, node = free_ports(2)
    return f"""ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={controller}
SlurmdPort={node}
SlurmUser={getpass.getuser()}
SlurmdUser={getpass.getuser()}
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=one NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=cpu Nodes=one Default=YES
"""


class Slurm(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        home = cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        # Variables of a real cluster must not lead the test's jobs there.
        cls.variables = {name: value for name, value in os.environ.items() if not name.startswith(("SLURM", "SBATCH", "SQUEUE"))}
        cls.variables.update(SLURM_CONF=str(home / "slurm.conf"), XDG_CONFIG_HOME=str(home), XDG_DATA_HOME=str(home),
                             PATH=os.environ["PATH"] + ":/usr/sbin")
        (home / "slurm.conf").write_text(configuration(home))
        # No job uses cgroups, but slurmd stops if it has to detect their version and none is mounted.
        (home / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        (home / "munge.key").touch(0o600)
        (home / "munge.key").write_bytes(os.urandom(128))
        (home / "state").mkdir()
        cls.start("munged", "-F", "--force", *(f"--{name}={home}/munge.{name.split('-')[0]}"
                                               for name in ("socket", "key-file", "pid-file", "seed-file", "log-file")))
        cls.wait_until((home / "munge.socket").exists)
        cls.start("slurmctld", "-D")
        cls.start("slurmd", "-D", "-N", "one")
        cls.wait_until(lambda: cls.command("sinfo", "--noheader", "--format=%t").stdout.strip() == "idle")
        cls.addClassCleanup(cls.wait_until, cls.queue_is_empty)
        cls.addClassCleanup(cls.command, "scancel", "--partition=cpu")

    @classmethod
    def start(cls, *words):
        with (cls.home / f"{words[0]}.out").open("w") as log:
            daemon = subprocess.Popen(words, env=cls.variables, cwd=cls.home, stdout=log, stderr=log)
        cls.addClassCleanup(daemon.wait)
        cls.addClassCleanup(daemon.kill)

    @classmethod
    def command(cls, *words, cwd=None):
        return subprocess.run(words, env=cls.variables, cwd=cwd or cls.home, capture_output=True, text=True, timeout=200)

    @classmethod
    def wait_until(cls, holds):
        deadline = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < deadline, "\n".join(log.read_text()[-3000:] for log in cls.home.glob("*.out"))
            time.sleep(0.1)

    @classmethod
    def queue_is_empty(cls):
        listed = cls.command("squeue", "--noheader")
        return listed.returncode == 0 and not listed.stdout

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SAMPLE, self.folder / UNTIDY)
        self.digests = self.folder / f"digests of {UNTIDY}"

    def digest(self, *options):
        return self.command(CLI, "digest", UNTIDY, "-o", self.digests.name, "--lang=en", *options, cwd=self.folder)

    def operators(self, path):
        return json.loads(self.command(CLI, "ops", path, "--by", "type,stack,rank", "--format", "json").stdout)

    def assert_complete(self):
        answer = self.operators(self.digests)
        self.assertFalse(answer["partial"])
        self.assertEqual(answer["rows"], self.operators(SAMPLE)["rows"])
        self.assertNotIn("missing-digest", (self.digests / "report.html").read_text())
        self.assertEqual(list(self.folder.rglob("run")), [])

    def test_a_cancelled_task_is_named_and_run_again(self):
        submitted = self.digest("--slurm", "3", "--no-wait", "--hold", "-p", "cpu")
        self.assertEqual(submitted.returncode, 0, submitted.stderr)
        array, last = sorted(set(self.command("squeue", "--noheader", "--format=%F").stdout.split()), key=int)
        self.command("scancel", f"{array}_1")
        self.command("scontrol", "release", f"{array},{last}")
        self.wait_until(self.queue_is_empty)
        self.assertIn("JobState=FAILED", self.command("scontrol", "show", "job", last).stdout)
        self.assertIn("The digests of these ranks are missing: 1.", (self.digests / "report.html").read_text())
        self.assertIn("missing: 1.", (self.digests / "logs" / f"report-{last}.log").read_text())
        self.assertTrue(self.operators(self.digests)["partial"])

        earlier = {file.name: file.stat().st_ino for file in self.digests.glob("rank-*")}
        self.assertEqual(sorted(earlier), ["rank-0.digest", "rank-2.digest", "rank-3.digest"])
        again = self.digest("--slurm", "3", "--time=5")
        self.assertEqual(again.returncode, 0, again.stderr)
        self.assertIn("Tasks finished: 3 of 3", again.stderr)
        self.assertEqual({name: (self.digests / name).stat().st_ino for name in earlier}, earlier)
        self.assert_complete()

    def test_a_task_on_each_node_takes_all_of_its_disk(self):
        done = self.digest("--node-local", "--slurm", "1", "--nodelist", "one")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_complete()

    def test_tasks_of_srun_take_a_share_each(self):
        done = self.command("srun", "--ntasks=2", CLI, "digest", UNTIDY, "-o", "shared", "--lang=en", cwd=self.folder)
        self.assertEqual(done.stdout.count("Digests written: 2. Up to date: 0."), 2, done.stdout + done.stderr)
        self.assertEqual(self.command(CLI, "digest", "--check", self.folder / "shared").returncode, 0)

    def test_a_refusal_of_sbatch_is_passed_on(self):
        refused = self.digest("--slurm", "2", "--partition=absent")
        self.assertEqual(refused.returncode, 3)
        self.assertIn("invalid partition", refused.stderr.lower())
        self.assertTrue(self.queue_is_empty())


if __name__ == "__main__":
    unittest.main()
