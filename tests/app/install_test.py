"""Installs to a prefix, moves it, and uses what is there."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        output(os.environ["NPULENS_CMAKE"], "--install", os.environ["NPULENS_BUILD"], "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved 目录")
        os.environ.update(PATH=f"{cls.prefix}/bin:{os.environ['PATH']}", XDG_CONFIG_HOME=folder.name,
                          NPULENS_NOTEBOOK=f"{folder.name}/notebook.sqlite",
                          QT_QPA_PLATFORM="offscreen")
        os.chdir(cls.folder)

    def test_reports_on_the_sample_in_chinese(self):
        output("npulens-cli", "report", "--sample", "--lang", "zh", "-o", "report.html")
        self.assertRegex((self.folder / "report.html").read_text(), "(?s)算子.*IndexPut")
        self.assertNotRegex(output("ldd", self.prefix / "bin/npulens-cli"), "Qt6Gui|Qt6Widgets|libX11|libGL")

    def test_the_window_opens_the_sample(self):
        if not (self.prefix / "bin/npulens").exists():
            self.skipTest("built without the window")
        output("npulens", "--sample", "--screenshot", "window.png")
        self.assertGreater((self.folder / "window.png").stat().st_size, 20_000)
        entry = (self.prefix / "share/applications/org.npulens.npulens.desktop").read_text()
        self.assertTrue(list(self.prefix.glob(f"share/icons/*/*/apps/{re.search('Icon=(.*)', entry)[1]}.png")))

    def test_both_guides_come_with_their_pictures_and_pages(self) -> None:
        documents = self.prefix / "share/doc/npulens-cli/docs"
        for guide in ("guide.md", "guide.zh.md"):
            targets = re.findall(r"\]\(([^)#]+)", (documents / guide).read_text())
            self.assertTrue(any(target.endswith(".png") for target in targets), guide)
            self.assertEqual([target for target in targets if not (documents / target).is_file()], [], guide)

    def test_the_man_page_has_every_command_and_examples_that_parse(self):
        page = (self.prefix / "share/man/man1/npulens-cli.1").read_text().replace("\\-", "-")
        for command in ("info", "ops", "advise", "report", "cluster", "flame", "compare", "gate", "suite gate"):
            self.assertRegex(page, f'(?s).SS "{command}".*\n  npulens-cli {command} ')
        for example in set(re.findall("^  (npulens-cli .*)", page, re.M)):
            # Its files do not exist, which is another status than wrong usage.
            self.assertIn(subprocess.run(shlex.split(example), capture_output=True).returncode, (0, 3), example)

    def test_bash_completes_commands_options_and_choices(self):
        def complete(*words):
            return output("bash", "-c", 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                          '_npulens "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"',
                          self.prefix / "share/bash-completion/completions/npulens-cli", "npulens-cli", *words).split()

        self.assertEqual(complete("c"), ["cluster", "collectives", "compare"])
        self.assertEqual(complete("suite", "p"), ["plan"])
        self.assertEqual(complete("advise", "x", "--fa"), ["--fail-on"])
        self.assertEqual(complete("advise", "--fail-on", ""), ["note", "low", "medium", "high"])
        self.assertEqual(complete("ops", ""), [])


if __name__ == "__main__":
    unittest.main()
