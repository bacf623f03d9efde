"""Runs every command line that the manual and --help show, as it is written there."""

import os
import pickle
import re
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from allocator import fragmented

BIN = Path(os.environ["NPULENS_BUILD"]) / "bin"
ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# What a reader would put in place of the capitals of a synopsis.
PLACEHOLDERS = {"PATH": "./profile", "BASELINE": "./before", "CANDIDATE": "./after", "DIR": "out", "VERSION": "8.0.RC1",
                "FILE.html": "report.html", "FILE.xlsx": "report.xlsx", "QUERY": "'SELECT count(*) FROM kernels'"}


def help_of(*words):
    return subprocess.run([BIN / "npulens-cli", *words, "--help", "--lang", "en"], capture_output=True, text=True).stdout


def commands_of(*words):
    return re.findall(r"^  ([a-z]+) ", help_of(*words).partition("Commands:")[2].partition("Examples:")[0], re.M)


def shown_lines():
    commands = commands_of()
    texts = [help_of(command) for command in commands] + [help_of("suite", word) for word in commands_of("suite")]
    lines = [line for text in texts for line in re.findall(r"^  (npulens-cli .*)", text.partition("Examples:")[2], re.M)]
    for page in PAGES:
        text = page.read_text()
        lines += re.findall(r"^((?:build/bin/)?npulens(?:-cli)? .*)", text, re.M)
        lines += re.findall(r"`(npulens(?:-cli)? [^`]*(?:--|\./|PATH)[^`]*)`", text)
        # Tables leave out the program's name.
        lines += ["npulens-cli " + line
                  for line in re.findall(rf"`((?:{'|'.join(commands)}) (?:PATH|BASELINE)[^`]*)`", text)]
    # The test of Slurm has a cluster for those.
    return sorted(line for line in set(lines) if "--slurm" not in line)


def filled_in(line):
    line = re.sub(r" \[[^]]*\](\.\.\.)?", "", line)
    return " ".join(PLACEHOLDERS.get(word, word) for word in line.split(" "))


class Manual(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ("profile", "before", "after", "baselines/turbomind/model", "candidates/turbomind/model"):
            shutil.copytree(ROOT / "resources/sample", self.folder / name)
        header = str({"descr": "<f4", "fortran_order": False, "shape": (2,)}).ljust(117) + "\n"
        for name in ("golden", "produced"):
            (self.folder / name).mkdir()
            (self.folder / name / "loss.npy").write_bytes(
                b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + struct.pack("<2f", 1, 2))
        (self.folder / "config.yaml").write_text("turbomind_model: [model]\ntp_config: {model: 2}\n")
        (self.folder / "team.yaml").write_text("version: 1\nchecks: {frequent-aclnn: {mute: true}}\n")
        (self.folder / "snapshot.pickle").write_bytes(pickle.dumps(fragmented().snapshot()))
        (self.folder / "query.sql").write_text("SELECT rank, count(*) FROM kernels GROUP BY rank;\n")
        (self.folder / "build").mkdir()
        (self.folder / "build/bin").symlink_to(BIN)

    def test_the_pictures_are_those_that_the_pages_show(self) -> None:
        shown = {page.parent / target for page in PAGES for target in re.findall(r"!\[[^]]*\]\(([^)]+)\)", page.read_text())}
        self.assertEqual(shown, set((ROOT / "docs/images").iterdir()))

    def test_every_line_runs(self):
        lines = shown_lines()
        self.assertIn("npulens-cli gate --outputs golden/ produced/ --dtype bfloat16", lines)
        for line in map(filled_in, lines):
            is_window = re.match(r"(build/bin/)?npulens( |$)", line)
            if is_window and not (BIN / "npulens").exists():
                continue
            with self.subTest(line):
                done = subprocess.run(line + (" --screenshot window.png" if is_window else ""), shell=True, cwd=self.folder,
                                      capture_output=True, text=True, errors="replace", timeout=120,
                                      env={**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", "QT_QPA_PLATFORM": "offscreen",
                                           "XDG_CONFIG_HOME": str(self.folder / "settings"),
                                           "NPULENS_NOTEBOOK": str(self.folder / "notebook.sqlite")})
                # The sample has a severe finding.
                self.assertEqual(done.returncode, 1 if "--fail-on" in line else 0, done.stderr)
                if written := re.search(r" (?:-o|--junit) (\S+)", line):
                    self.assertTrue((self.folder / written[1]).exists())


if __name__ == "__main__":
    unittest.main()
