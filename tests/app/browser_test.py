"""Works the HTML report in headless Chromium, over its debugging pipe."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CLI = Path(os.environ["NPULENS_BUILD"]) / "bin" / "npulens-cli"


class Browser:
    def __init__(self, folder):
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--remote-debugging-pipe",
                 f"--user-data-dir={folder}/browser"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh",
                                         shutil.which("chromium") or "chromium", *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.pending, self.events, self.session = b"", [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(domain + ".enable")

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate(timeout=60)

    def receive(self):
        while b"\0" not in self.pending:
            more = self.process.stdout.read1()
            assert more, "Chromium ended"
            self.pending += more
        message, self.pending = self.pending.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (answer := self.receive()):
            pass
        assert "result" in answer, answer
        return answer["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, url):
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def click(self, selector):
        x, y = self.value(f"""(() => {{ const part = document.querySelector({json.dumps(selector)});
            part.scrollIntoView({{block: "center", inline: "center"}});
            const box = part.getBoundingClientRect(); return [box.x + 5, box.y + 8]; }})()""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(folder.cleanup)
        report = Path(folder.name) / "report.html"
        subprocess.run([CLI, "report", "--sample", "--include-source", "--lang", "en", "-o", report], check=True)
        cls.url = report.as_uri()
        cls.browser = Browser(folder.name)
        cls.addClassCleanup(cls.browser.close)

    def show(self, width=1200, media="screen", scheme="light"):
        self.browser.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)
        self.browser.call("Emulation.setEmulatedMedia", media=media,
                          features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.browser.open(self.url)
        return self.browser

    def tearDown(self):
        self.assertEqual([each["request"]["url"] for each in self.browser.seen("Network.requestWillBeSent")
                          if not each["request"]["url"].startswith("data:")], [self.url])
        for trouble in ("Runtime.exceptionThrown", "Log.entryAdded", "Runtime.consoleAPICalled"):
            self.assertEqual(self.browser.seen(trouble), [])

    def test_sorts_a_table_as_numbers(self):
        page = self.show()
        totals = "[...document.querySelector('#operators tbody').rows].map(row => Number(row.cells[3].dataset.value))"
        falling = page.value(totals)
        self.assertGreater(len(set(falling)), 3)
        for expected in (sorted(falling, reverse=True), sorted(falling)):
            page.click("#operators th:nth-child(4) button")
            self.assertEqual(page.value(totals), expected)

    def test_unfolds_a_stack(self):
        page = self.show()
        frame = "document.querySelector('#operators td > details .own')"
        self.assertFalse(page.value(frame + ".checkVisibility()"))
        page.click("#operators td > details > summary")
        self.assertTrue(page.value(frame + ".checkVisibility()"))
        self.assertIn("train.py", page.value(frame + ".innerText"))

    def test_the_prediction_follows_the_controls(self):
        page = self.show()
        gains = """[...document.querySelectorAll("table.choices tbody tr:not([hidden])")]
            .map(row => Number(row.lastElementChild.dataset.value))"""
        with_fixes, with_half = page.value(gains)
        self.assertGreater(min(with_fixes, with_half), 0)
        page.value("""document.querySelectorAll("form [type=checkbox]").forEach(box => box.click());
            const slider = document.querySelector("form [type=range]");
            slider.value = slider.max;
            slider.dispatchEvent(new Event("input", {bubbles: true}))""")
        without_fixes, with_double = page.value(gains)
        self.assertEqual(without_fixes, 0)
        self.assertLess(with_double, 0)

    def test_explains_every_column(self):
        self.assertEqual(self.show().value(
            "[...document.querySelectorAll('th button')].filter(each => !each.title).map(each => each.innerText)"), [])

    def test_fits_a_phone_and_a_sheet_of_paper(self):
        for width, media in ((360, "screen"), (720, "print")):
            self.assertLessEqual(self.show(width, media).value("document.documentElement.scrollWidth"), width, media)

    def test_is_dark_on_a_dark_screen_but_not_in_print(self):
        for media, is_dark in (("screen", True), ("print", False)):
            colour = self.show(media=media, scheme="dark").value("getComputedStyle(document.body).backgroundColor")
            self.assertEqual(int(colour[4:].split(",")[0]) < 128, is_dark, media)


if __name__ == "__main__":
    unittest.main()
