"""The page of `serve`, driven in Chromium."""

import base64
import os
import shutil
import signal
import unittest

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from browser import BrowserCase
from support import HOSTILE

DROP = """
    const transfer = new DataTransfer();
    for (const [name, bytes] of arguments[0])
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: transfer, bubbles: true}));"""


class Page(BrowserCase):
    def visit(self, *words, address=""):
        self.server = self.serve(*words)
        self.browser.get(self.server.url + address)

    def choose(self, name, value):
        Select(self.find(f"[name={name}]")).select_by_value(value)

    def pick(self, path):
        self.find("[type=file]").send_keys(str(self.folder / path))

    def downloaded(self, name):
        return self.until(lambda: (path := self.downloads / name).exists() and path.read_bytes())

    def await_cards(self, test):
        script = "return [...document.querySelectorAll('figcaption')].map((c) => c.firstChild.data)"
        self.until(lambda: test(self.browser.execute_script(script)))

    def test_a_worn_part_gets_its_name_its_wear_and_downloads(self):
        self.visit()
        self.choose("unit", "mm")
        self.find("[name=tolerance]").send_keys("0,3")
        self.pick("worn.stl")
        self.assertRegex(self.find(".lead").text, "This is flange-00002.* differs from its model")
        self.assertIn("</script>f", self.find("dl").text)
        self.assertGreater(self.picture()["drawn"], 5000)
        self.button("Download flange-00002, posed").click()
        self.assertTrue(self.downloaded("flange-00002-posed.ply").startswith(b"ply"))
        self.button("Download the report").click()
        self.downloaded("report.html")
        self.browser.get((self.downloads / "report.html").as_uri())
        self.assertIn("flange-00002", self.find(".lead").text)
        self.assertGreater(self.picture()["drawn"], 5000)

    def test_many_dropped_files_are_each_answered(self):
        self.visit()
        self.choose("question", "identify")
        files = [[name, base64.b64encode(content).decode()] for name, content in [
            ("a.pcd", (self.folder / "scans/3.pcd").read_bytes()), (HOSTILE + ".ply", b"ply\n"),
            ("c.pcd", (self.folder / "scans/7.pcd").read_bytes())]]
        self.browser.execute_script(DROP, files)
        self.await_text("Substitute")
        self.assertIn(f"This is {HOSTILE}", self.text())
        self.assertIn(HOSTILE + ".ply: ", self.find("[role=alert]").text)
        self.find(".lead a").click()
        self.await_text("Similar parts")
        self.browser.back()
        self.await_text("Substitute")
        self.assertGreater(self.picture()["drawn"], 5000)

    def test_a_depth_frame_asks_for_its_camera(self):
        self.visit()
        self.choose("question", "detect")
        self.pick("frame.png")
        self.assertIn("needs its camera", self.find("[role=alert]").text)
        self.find("[name=intrinsics]").send_keys("525,525,319.5,239.5")
        self.button("Ask again").click()
        self.assertRegex(self.find(".lead").text, r"holds \d stored objects")
        self.picture()

    def test_long_work_shows_progress_and_is_cancelled(self):
        self.visit()
        self.server.post("identify", self.folder / "scans/1.pcd")
        [reader] = self.server.readers()
        os.kill(reader, signal.SIGSTOP)
        self.pick("scans/3.pcd")
        self.await_text("3.pcd (1 of 1)")
        self.find("progress")
        self.button("Cancel").click()
        self.await_text("Cancelled.")
        self.until(lambda: reader not in self.server.readers())

    def test_the_library_is_searched_by_keyboard_and_an_address_leads_back(self):
        self.visit(address="#/library")
        self.await_text("1 to 15 of 15 parts")
        self.until(lambda: self.browser.execute_script(
            "return [...document.images].every((image) => image.naturalWidth)"))
        press = lambda *keys: self.browser.switch_to.active_element.send_keys(*keys)  # noqa: E731
        press(Keys.TAB)
        press("SCRIPT>g")
        self.await_cards(lambda names: names == ["gear-00000", "gear-00010", "gear-00020"])
        for _ in range(4):
            press(Keys.TAB)
        press(Keys.ENTER)
        self.await_cards(lambda names: len(names) == 12 and names[0] in ("gear-00010",
                                                                         "gear-00020"))
        self.assertEqual(self.all("section [aria-label=Key]"), [])  # It is read-only.
        self.browser.refresh()
        self.assertEqual(self.find("h2").text, "gear-00000 stored")
        self.assertGreater(self.picture()["drawn"], 5000)

    def test_the_library_is_narrowed_by_size(self):
        self.visit(address="#/library?order=size&from=0.1&to=0,2")
        self.await_text(" parts")
        sizes = [float(note.text.split()[1]) for note in self.all("figcaption small")]
        self.assertTrue(sizes and sizes == sorted(sizes) and 0.1 <= sizes[0] and sizes[-1] <= 0.2)

    def test_a_part_is_added_found_twice_edited_and_removed(self):
        self.visit("--allow-changes", address="#/library")
        shutil.copy(self.folder / "models/lever-00005.ply", self.folder / "copy.ply")
        self.pick("copy.ply")
        self.await_text("of 16 parts")
        self.find('nav [href="#/duplicates"]').click()
        self.await_text("copy = lever-00005")
        self.find('details [href="#/part?model=copy"]').click()
        self.find("[aria-label=Key]").send_keys("maker")
        self.find("[aria-label=Value]").send_keys(HOSTILE)
        self.button("Save metadata").click()
        self.assertEqual(self.find("dd").text, HOSTILE)

        self.button("Remove this part").click()
        self.browser.switch_to.alert.dismiss()
        self.assertEqual(self.server.ask("GET", "/api/model", {"model": "copy"})[0], 200)
        self.button("Remove this part").click()
        self.browser.switch_to.alert.accept()
        self.await_text("of 15 parts")

    def test_it_asks_for_the_token(self):
        (self.folder / "token.txt").write_text("0123456789abcdef\n")
        self.visit("--token-file", "token.txt", address="#/library")
        self.find("[type=password]").send_keys("0123456789abcdef", Keys.ENTER)
        self.await_text("of 15 parts")

    def test_it_fits_a_tablet(self):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 768, "height": 1024, "deviceScaleFactor": 1, "mobile": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.visit(address="#/part?model=lever-00005")
        first = self.picture()
        self.touch(self.find("canvas"), [(0, 0), (90, 20)])
        self.picture(unlike=first)
        self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"),
                         768)


if __name__ == "__main__":
    unittest.main()
