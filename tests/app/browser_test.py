"""Works the HTML report in headless Chromium, over its debugging pipe."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

CLI = Path(os.environ["NPULENS_BUILD"]) / "bin" / "npulens-cli"
MARKUP = "</script><!--<script><img src=x onerror=alert(1)>"
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40, "Backspace": 8}
CONTROL, SHIFT = 2, 8
# Where the timeline draws: its lanes begin after their titles, and the first lies below the path and a rank's heading.
GUTTER, PATH_Y, FIRST_LANE_Y = 190, 36, 82


class Browser:
    def __init__(self, folder: str) -> None:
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

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.communicate(timeout=60)

    def receive(self) -> Any:
        while b"\0" not in self.pending:
            more = self.process.stdout.read1()
            assert more, "Chromium ended"
            self.pending += more
        message, self.pending = self.pending.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method: str, **params: Any) -> Any:
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (answer := self.receive()):
            pass
        assert "result" in answer, answer
        return answer["result"]

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, url: str) -> None:
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def value(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def of(self, selector: str, member: str) -> Any:
        return self.value(f"document.querySelector({json.dumps(selector)}).{member}")

    def each(self, selector: str, member: str) -> list[Any]:
        """Of the parts that can be seen."""
        return self.value(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter(each => each.checkVisibility()).map(each => each.{member})""")

    def settle(self) -> None:
        self.value("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def is_in_view(self, selector: str) -> bool:
        box = self.of(selector, "getBoundingClientRect().toJSON()")
        return 0 <= box["top"] < self.value("innerHeight")

    def place(self, selector: str, x: float = 5, y: float = 8) -> dict[str, float]:
        self.of(selector, "scrollIntoView({block: 'center', inline: 'nearest'})")
        box = self.of(selector, "getBoundingClientRect().toJSON()")
        return {"x": box["x"] + x, "y": box["y"] + y}

    def mouse(self, kind: str, place: dict[str, float], **more: Any) -> None:
        self.call("Input.dispatchMouseEvent", type=kind, **place, **{"button": "left", "clickCount": 1, **more})

    def click(self, selector: str, x: float = 5, y: float = 8) -> None:
        place = self.place(selector, x, y)
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, place)

    def drag(self, start: dict[str, float], pixels: float, modifiers: int = 0) -> None:
        end = {**start, "x": start["x"] + pixels}
        for kind, place in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            self.mouse(kind, place, modifiers=modifiers, buttons=int(kind != "mouseReleased"))

    def touch(self, *moments: list[dict[str, float]]) -> None:
        """The places of the fingers, from when they land until they leave."""
        for kind, fingers in zip(["touchStart"] + ["touchMove"] * (len(moments) - 1) + ["touchEnd"], [*moments, []]):
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)
            self.settle()

    def press(self, *keys: str, modifiers: int = 0) -> None:
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text if kind == "keyDown" else "",
                          windowsVirtualKeyCode=KEY_CODES.get(key, 0), modifiers=modifiers)

    def tab_to(self, selector: str, modifiers: int = 0) -> None:
        for _ in range(200):
            if self.value(f"document.activeElement.matches({json.dumps(selector)})"):
                return
            self.press("Tab", modifiers=modifiers)
        raise AssertionError(f"Tab does not reach {selector}")


def nanoseconds(text: str) -> float:
    number, unit = text.split()[:2]
    return float(number) * {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}[unit]


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(folder.cleanup)
        baseline, profile, report = (Path(folder.name) / name for name in ("baseline", "profile", "report.html"))
        subprocess.run([CLI.with_name("npulens-make-tagger-job"), baseline], check=True)
        shutil.copytree(baseline, profile)
        for file in [*profile.rglob("kernel_details.csv"), *profile.rglob("trace_view.json")]:
            file.write_text(file.read_text().replace("NonZero", MARKUP).replace("count_correct", MARKUP))
        cls.kernels = [row for file in sorted(profile.rglob("kernel_details.csv"))
                       for row in csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())]
        subprocess.run([CLI, "report", profile, "--baseline", baseline, "--include-source", "--lang", "en", "--both-languages",
                        "--timeline-step", "6", "--note", MARKUP, "--label", MARKUP, "-o", report], check=True)
        cls.url = report.as_uri()
        cls.browser = Browser(folder.name)
        cls.addClassCleanup(cls.browser.close)

    def show(self, width: int = 1200, media: str = "screen", scheme: str = "light", has_script: bool = True) -> Browser:
        self.browser.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=width < 500)
        self.browser.call("Emulation.setScriptExecutionDisabled", value=not has_script)
        self.browser.call("Emulation.setEmulatedMedia", media=media,
                          features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.browser.open(self.url)
        return self.browser

    def tearDown(self) -> None:
        self.assertEqual([each["request"]["url"] for each in self.browser.seen("Network.requestWillBeSent")
                          if not each["request"]["url"].startswith("data:")], [self.url])
        for trouble in ("Runtime.exceptionThrown", "Log.entryAdded", "Runtime.consoleAPICalled", "Page.javascriptDialogOpening"):
            self.assertEqual(self.browser.seen(trouble), [])

    def durations(self, column: str, value: str) -> list[float]:
        """Of the kernels of the timeline's step, rank by rank."""
        return [float(row["Duration(us)"]) * 1e3 for row in self.kernels if row["Step Id"] == "6" and row[column] == value]

    def extent(self) -> float:
        return nanoseconds(self.browser.of(".extent", "innerText"))

    def details(self) -> dict[str, str]:
        return dict(zip(self.browser.each(".details dt", "innerText"), self.browser.each(".details dd", "innerText")))

    def assert_near(self, shown: float, expected: float) -> None:
        self.assertAlmostEqual(shown / expected, 1, delta=0.01)

    def assert_shows_the_ai_cpu_finding(self) -> None:
        page, durations = self.browser, self.durations("Accelerator Core", "AI_CPU")
        self.assertTrue(page.is_in_view(".lanes"))
        self.assertIn(f"On the device: {len(durations)}, {sum(durations) / 1e6:.2f} ms in total", page.of(".status", "innerText"))
        self.assert_near(nanoseconds(self.details()["Duration"]), max(durations))
        self.assertEqual(page.of(".details code", "innerText"), "train.py:22 weighted_loss")
        self.assertEqual(page.of(".details pre", "innerText"), "weights[labels == 0] = 0.1")

    def test_a_mouse_follows_a_finding_into_the_timeline_and_zooms(self) -> None:
        page = self.show()
        page.click("#summary .verdict a")
        page.click(":target a[data-finding]")
        self.assert_shows_the_ai_cpu_finding()
        page.click("[name=all]")
        whole, middle = self.extent(), page.place("canvas", 500, FIRST_LANE_Y)
        page.settle()
        picture = page.of("canvas", "toDataURL()")
        page.mouse("mouseWheel", middle, button="none", deltaX=0, deltaY=-120, modifiers=CONTROL)
        page.settle()
        self.assertLess(self.extent(), whole * 0.8)
        self.assertNotEqual(page.of("canvas", "toDataURL()"), picture)
        page.click("[name=all]")
        page.click("[name=in]")
        self.assert_near(self.extent(), whole / 2)

        pixel = self.extent() / (page.of(".lanes", "clientWidth") - GUTTER)
        page.drag(page.place("canvas", 400, FIRST_LANE_Y), 200, SHIFT)
        before = self.details()
        self.assert_near(nanoseconds(before["Duration"]), 200 * pixel)
        page.drag(page.place("canvas", 400, FIRST_LANE_Y), -100)
        page.drag(page.place("canvas", 400, FIRST_LANE_Y), 200, SHIFT)
        self.assertAlmostEqual(nanoseconds(self.details()["Start"]) - nanoseconds(before["Start"]), 100 * pixel, delta=2e4)
        page.click(".status a")
        self.assertTrue(page.is_in_view("#finding-aicpu-operator"))

    def test_a_click_selects_a_kernel_and_leads_to_its_launch(self) -> None:
        page = self.show()
        page.click("canvas", 600, PATH_Y)
        self.assertEqual(self.details()["Lane"], "Critical path")
        page.click("canvas", 600, FIRST_LANE_Y)
        kernel = self.details()
        self.assertEqual(kernel["Lane"], "Rank 0 · Compute stream")
        self.assert_near(nanoseconds(kernel["Duration"]), min(
            self.durations("Type", kernel["Type"]), key=lambda each: abs(each - nanoseconds(kernel["Duration"]))))
        page.click(".details button")
        self.assertIn("Rank 0 · Operators", self.details()["Lane"])
        page.click(".details button")
        self.assertEqual(self.details(), kernel)

    def test_the_keyboard_alone_follows_a_finding_zooms_and_searches(self) -> None:
        page = self.show()
        for link in ("#summary .verdict a", "#finding-aicpu-operator a[data-finding]"):
            page.tab_to(link)
            page.press("Enter")
        self.assert_shows_the_ai_cpu_finding()
        page.press("Home")
        whole = self.extent()
        page.press("w", "w", "s")
        self.assert_near(self.extent(), whole * 2 / 3)
        page.press("f")
        self.assert_near(self.extent(), nanoseconds(self.details()["Duration"]) / 0.8)
        page.press("ArrowRight", "ArrowRight")
        self.assertEqual(self.details()["Type"], "Cast")
        page.press("ArrowLeft", "ArrowLeft")
        self.assertEqual(self.details()["Type"], "IndexPut")

        page.press("Home", "/", *"gelugrad vector", "Enter")
        durations = self.durations("Type", "GeluGrad")
        self.assertIn(f"On the device: {len(durations)}, {sum(durations) / 1e6:.2f} ms", page.of(".status", "innerText"))
        self.assertEqual(self.details()["Type"], "GeluGrad")
        page.press("ArrowDown", "n")
        self.assertIn("(2/4)", page.of(".status", "innerText"))
        page.press("Escape", "Tab")
        self.assertEqual(self.details(), {})
        self.assertFalse(page.value("document.activeElement.matches('.lanes')"))

    def test_fingers_zoom_and_select(self) -> None:
        page = self.show(390)
        whole = self.extent()
        page.touch(*([page.place("canvas", x, 150) for x in pair] for pair in ((150, 200), (120, 230), (75, 275))))
        self.assert_near(self.extent(), whole / 4)
        page.touch([page.place("canvas", 170, PATH_Y)])
        self.assertEqual(self.details()["Lane"], "Critical path")

    def test_a_table_filters_by_mouse_and_by_keyboard_alone(self) -> None:
        types = {row["Type"] for row in self.kernels}
        names = "#operators > .scroll:nth-of-type(2) td:first-child"
        page = self.show()
        page.click("#operators .filter > input", 20)
        page.press(*"GELU")
        self.assertEqual(set(page.each(names, "innerText")), {"Gelu", "GeluGrad"})
        self.assertEqual(page.of("#operators .filter output", "value"), f"Rows: 2 of {len(types)}")

        page = self.show()
        page.tab_to("nav a[href='#operators']")
        page.press("Enter")
        page.tab_to("#operators .filter > input")
        page.press(*"total>10ms")
        self.assertEqual(set(page.each(names, "innerText")), {kind for kind in types if sum(
            float(row["Duration(us)"]) for row in self.kernels if row["Type"] == kind) > 10_000})
        page.press(*["Backspace"] * 10)
        self.assertEqual(len(page.each(names, "innerText")), len(types))

    def test_every_table_has_a_filter_and_the_links_have_a_table(self) -> None:
        page = self.show()
        self.assertEqual(len(page.each(".filter > input", "type")), len(page.each("table:not(.choices)", "tagName")))
        links = "#cluster .scroll:has([data-key=source])"
        page.click("#cluster .headed:has(+ .scroll [data-key=source]) input", 20)
        page.press(*"source=2 target=3")
        self.assertEqual({row[:3] for row in page.each(f"{links} tbody tr", "innerText")}, {"2\t3"})

    def test_one_switch_hides_communication_in_the_tables_and_the_flame_graph(self) -> None:
        def shown(selector: str) -> list[str]:
            return [text for text, height in zip(page.each(selector, "textContent"),
                                                 page.each(selector, "getBoundingClientRect().height")) if height > 0]

        def shares() -> list[float]:
            return [float(text.strip("<%")) for text in shown("#operators .scroll:nth-of-type(2) td.share")]

        page = self.show()
        page.settle()
        before = shares()
        self.assertTrue(any("hcom" in label for label in shown("#flame [data-box]")))
        page.tab_to("nav a[href='#operators']")
        page.press("Enter")
        page.tab_to("#operators .communication-switch input")
        page.press(" ")
        page.settle()
        self.assertLess(len(shares()), len(before))
        self.assertAlmostEqual(sum(shares()), 100, delta=1)
        for part in ("#operators tbody tr", "#flame [data-box]"):
            self.assertTrue(shown(part))
            self.assertFalse(any("hcom" in text for text in shown(part)))
        page.click("#flame .communication-switch input")
        self.assertEqual(shares(), before)

    def test_the_filter_finds_a_core_by_the_profilers_spelling(self) -> None:
        page = self.show()
        page.click("#operators input[type=search]")
        page.press(*"core=ai_vector_core")
        rows = page.each("#operators .scroll:nth-of-type(2) tbody tr:not([hidden]) td:nth-child(2)", "innerText")
        self.assertEqual(set(rows), {"Vector core"})

    def test_the_flame_graph_zooms_by_mouse_and_by_keyboard_alone(self) -> None:
        def share(label: str) -> float:
            width = page.of(f"[data-label^='{label}'] rect", "getBoundingClientRect().width")
            return width / page.of("svg.flame", "clientWidth")

        def count_boxes() -> int:
            return sum(width > 0 for width in page.each("[data-box]", "getBoundingClientRect().width"))

        page = self.show()
        page.settle()
        self.assertLess(share("train.py:22"), 0.5)
        page.click("[data-label^='train.py:22'] rect")
        self.assert_near(share("train.py:22"), 1)
        page.click("#flame .tools button")
        self.assertLess(share("train.py:22"), 0.5)

        page = self.show()
        page.tab_to("nav a[href='#flame']")
        page.press("Enter")
        page.tab_to(".flame-frame")
        boxes = count_boxes()
        page.press("ArrowDown", "ArrowRight", "Enter")
        self.assert_near(page.of(".current-box rect", "getBoundingClientRect().width"), page.of("svg.flame", "clientWidth"))
        self.assertLess(count_boxes(), boxes / 2)
        page.press("Escape")
        self.assertEqual(count_boxes(), boxes)

    def test_markup_stays_text_in_both_languages(self) -> None:
        page = self.show()
        page.click(".timeline input[type=search]", 20)
        page.press(*"aclnn</script> cpu", "Enter")
        for _ in range(2):
            for part in ("h1", ".notes", "#operators table", "#comparison", ".details h4", ".details code", "svg.flame"):
                self.assertIn(MARKUP, page.of(part, "textContent"), part)
            self.assertEqual(page.value("[document.images.length, document.scripts.length]"), [0, 3])
            page.click("button.language")

    def test_the_other_language_shows_the_same_place(self) -> None:
        page = self.show()
        page.click("a[data-finding]")
        page.press("f")
        english, extent = self.details(), page.of(".extent", "innerText").removesuffix(" in view")
        page.click("button.language")
        self.assertEqual(page.value("document.documentElement.lang"), "zh-CN")
        self.assertTrue(page.is_in_view(".lanes"))
        self.assertIn(extent, page.of(".extent", "innerText"))
        self.assertEqual(self.details()["耗时"], english["Duration"])
        self.assertIn("计算流", self.details()["泳道"])
        page.press("Enter")
        self.assertEqual(self.details(), english)

    def test_each_summary_link_opens_its_own_finding_and_the_navigation_stays(self) -> None:
        for width in (390, 1200):
            page = self.show(width)
            headlines = page.each("#summary .verdict a", "innerText")
            self.assertGreater(len(headlines), 1)
            for number, headline in enumerate(headlines, 1):
                page.click(f"#summary :nth-child({number} of .fix) .verdict a")
                self.assertIn(headline, page.of(":target h3", "innerText"))
                self.assertTrue(page.is_in_view(":target h3") and page.is_in_view("nav"))

    def test_unticking_a_fix_shows_the_replay_of_the_others(self) -> None:
        # The sample has several fixes that can be replayed.
        report = Path(self.enterContext(tempfile.TemporaryDirectory())) / "sample.html"
        subprocess.run([CLI, "report", "--sample", "--lang", "en", "-o", report], check=True)
        self.url = report.as_uri()
        page = self.show()
        gains = page.each(".fix:has(input) .gain", "innerText")
        for _ in gains[1:]:
            page.click(":nth-last-child(1 of .fix:has(:checked)) input")
        [change] = page.each(".together b", "innerText")
        before, after = (nanoseconds(time.strip()) for time in change.split("→"))
        self.assertAlmostEqual(before - after, nanoseconds(gains[0].split(" per")[0]), delta=before / 100)

    def test_the_summary_is_copied_as_markdown(self) -> None:
        page = self.show()
        page.click("[data-summary]")
        page.click("#operators .filter > input", 20)
        page.call("Input.dispatchKeyEvent", type="keyDown", key="v", modifiers=CONTROL, commands=["paste"])
        self.assertIn("- " + page.of(".sentence", "innerText"), page.of("#operators .filter > input", "value"))

    def test_code_is_copied_without_its_label(self) -> None:
        page = self.show()
        shown = page.of("pre.after:has(.muted)", "innerText")
        page.click(".code:has(pre.after .muted) button")
        page.click("#operators .filter > input", 20)
        page.call("Input.dispatchKeyEvent", type="keyDown", key="v", modifiers=CONTROL, commands=["paste"])
        self.assertEqual(page.of("#operators .filter > input", "value").split(), shown.removeprefix("# after").split())

    def test_without_script_and_on_paper_the_timeline_is_a_picture(self) -> None:
        for options in ({"has_script": False}, {"media": "print"}):
            page = self.show(**options)
            self.assertEqual(page.each("canvas, input[type=search], button.language, .code button", "tagName"), [])
            self.assertIn("Rank 3, Communication", page.each("#timeline svg text", "textContent"))

    def test_sorts_a_table_as_numbers(self) -> None:
        page = self.show()
        totals = "[...document.querySelector('#operators tbody').rows].map(row => Number(row.cells[3].dataset.value))"
        falling = page.value(totals)
        self.assertGreater(len(set(falling)), 3)
        for expected in (sorted(falling, reverse=True), sorted(falling)):
            page.click("#operators th:nth-child(4) button")
            self.assertEqual(page.value(totals), expected)

    def test_unfolds_a_stack(self) -> None:
        page = self.show()
        self.assertEqual(page.each("#operators .own", "innerText"), [])
        page.click("#operators td > details > summary")
        page.settle()
        self.assertIn("train.py", page.each("#operators .own", "innerText")[0])
        self.assertGreater(page.each("#operators .stack", "clientWidth")[0], 800)
        page.click("#operators .scroll:has(details) th:nth-child(1) button")
        self.assertTrue(page.of("#operators tr:has(> td > details[open]) + tr .stack", "checkVisibility()"))

    def test_the_prediction_follows_the_controls(self) -> None:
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

    def test_explains_every_column(self) -> None:
        self.assertEqual(self.show().value(
            "[...document.querySelectorAll('th button')].filter(each => !each.title).map(each => each.innerText)"), [])

    def test_fits_a_phone_and_a_sheet_of_paper(self) -> None:
        for width, media in ((360, "screen"), (720, "print")):
            self.assertLessEqual(self.show(width, media).value("document.documentElement.scrollWidth"), width, media)

    def test_on_a_phone_charts_keep_their_values_and_tables_their_names(self) -> None:
        page = self.show(390)
        self.assertGreater(len(page.each("figure svg text", "tagName")), 100)
        self.assertEqual(page.value("""[...document.querySelectorAll("figure svg text")].filter(text => {
            const [own, frame] = [text, text.closest("figure")].map(each => each.getBoundingClientRect());
            return own.width > 0 && (own.left < frame.left || own.right > frame.right || own.height < 9);
        }).map(text => text.textContent)"""), [])
        page.of("#operators .scroll", "scrollTo(1e4, 0)")
        self.assertGreater(page.of("#operators .scroll", "scrollLeft"), 300)
        self.assertGreaterEqual(page.of("#operators td", "getBoundingClientRect().left"), 0)

    def test_is_dark_on_a_dark_screen_but_not_in_print(self) -> None:
        for media, is_dark in (("screen", True), ("print", False)):
            colour = self.show(media=media, scheme="dark").value("getComputedStyle(document.body).backgroundColor")
            self.assertEqual(int(colour[4:].split(",")[0]) < 128, is_dark, media)


if __name__ == "__main__":
    unittest.main()
