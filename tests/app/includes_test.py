"""scripts/check-includes on small made-up trees."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/check-includes"


class Includes(unittest.TestCase):
    def status(self, source, header):
        with tempfile.TemporaryDirectory() as root:
            path = Path(root, source)
            path.parent.mkdir(parents=True)
            path.write_text(f'#include "{header}"\n')
            return subprocess.run([SCRIPT, root], capture_output=True).returncode

    def test_an_include_along_the_order_passes(self):
        self.assertEqual(self.status("core/render/a.cpp", "core/result/b.h"), 0)
        self.assertEqual(self.status("core/analyses/one/a.cpp", "core/analyses/analysis.h"), 0)

    def test_any_other_fails(self):
        for source, header in [("core/result/a.cpp", "core/render/b.h"), ("core/base/a.h", "widgets/state/b.h"),
                               ("core/analyses/one/a.cpp", "core/analyses/two/b.h"), ("core/new/a.cpp", "core/base/b.h"),
                               ("core/base/a.cpp", "core/base/../model/b.h")]:
            with self.subTest(source=source, header=header):
                self.assertEqual(self.status(source, header), 1)


if __name__ == "__main__":
    unittest.main()
