"""The pages of --report, opened in Chromium."""

import base64
import re
import unittest

from selenium.webdriver import ActionChains, Keys

from browser import BrowserCase
from support import HOSTILE


class Reports(BrowserCase):
    def open(self, *words, status=0):
        """The page's text, once its pictures are known to be whole."""
        self.shapeseek(*words, "--report", "page.html", status=status)
        self.browser.get((self.folder / "page.html").as_uri())
        self.assertIn(".db", self.browser.title)
        self.assertTrue(self.browser.execute_script("""return [...document.images].every(
            (image) => image.src.startsWith("data:") && image.naturalWidth >= 100)"""))
        return self.text()

    def test_identify_leads_with_its_answer(self):
        text = self.open("identify", "a.db", "scans/3.pcd", "scans/7.pcd", "gone.pcd", status=1)
        self.assertRegex(self.find(".lead").text,
                         rf"^This is {re.escape(HOSTILE)}, with a probability of [01]\.\d\d\.$")
        self.assertRegex(text, r"\d+% of the points lie on it")
        self.assertIn("No stored model fits.", text)
        self.assertIn("Largest deviation", text)
        self.assertRegex(text, "gone.pcd\nThis file failed")
        self.assertGreater(self.picture()["drawn"], 5000)

    def test_a_view_turns_zooms_pans_and_resets(self):
        self.open("identify", "a.db", "scans/3.pcd")
        canvas, first = self.find("canvas"), self.picture()
        mouse = lambda: ActionChains(self.browser).move_to_element(canvas)  # noqa: E731
        moves = {
            "drag": lambda: mouse().drag_and_drop_by_offset(canvas, 120, 0).perform(),
            "arrow": lambda: canvas.send_keys(Keys.LEFT),
            "pan": lambda: canvas.send_keys(Keys.SHIFT, Keys.UP),
            "zoom": lambda: canvas.send_keys("+"),
            "finger": lambda: self.touch(canvas, [(0, 0), (90, 20)]),
            "pinch": lambda: self.touch(canvas, [(-40, 0), (-70, 0)], [(40, 0), (70, 0)]),
        }
        for name, move in moves.items():
            with self.subTest(name):
                move()
                moved = self.picture(unlike=first)
                if name in ("zoom", "pinch"):
                    self.assertGreater(moved["drawn"], 1.2 * first["drawn"])
                self.button("Reset view").click()
                self.until(lambda: abs(self.picture(moved)["drawn"] - first["drawn"]) < 20)
                first = self.picture()

    def test_inspect_draws_a_dent_and_goes_to_it(self):
        self.open("inspect", "a.db", "worn.stl", "--unit", "mm", "--tolerance", "0.3")
        self.assertRegex(self.find(".lead").text,
                         r"This is flange-00002.* differs .* up to 1\.\d+ mm")
        self.assertRegex(self.find(".legend").text, r"mm: missing\s+within ±0.3 mm\s+\+1\.?\d? mm")
        first = self.picture()
        self.button("1: missing").click()
        self.assertGreater(self.picture(unlike=first)["blue"], max(2 * first["blue"], 2000))

    def test_rivals_show_where_they_differ(self):
        box = "v 0 0 0\nv {0} 0 0\nv {0} 5 0\nv 0 5 0\nv 0 0 3\nv {0} 0 3\nv {0} 5 3\nv 0 5 3\n"
        faces = "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
        (self.folder / "plain.obj").write_text(box.format(8) + faces)
        spike = "v 3 1 3\nv 5 1 3\nv 4 4 3\nv 4 2 4\nf 9 10 12\nf 10 11 12\nf 11 9 12\n"
        (self.folder / "spiked.obj").write_text(box.format(8) + spike + faces)
        self.shapeseek("index", "rivals.db", "plain.obj", "spiked.obj")
        self.shapeseek("scan", "plain.obj", "--direction", "1,1,-2", "-o", "under.pcd")
        self.open("identify", "rivals.db", "under.pcd", "--min-probability", "0.99")
        self.assertRegex(self.find(".lead").text, r"This may be \w+, with .*, or \w+ with 0\.")
        self.assertRegex(self.text(), r"To settle it, scan the part from behind")
        first = self.picture()
        self.button("Show that side").click()
        self.assertGreater(self.picture(unlike=first)["blue"], 100)

    def test_search_shows_the_query_beside_its_results(self):
        text = self.open("search", "a.db", "figure-00014", "--top", "3")
        self.assertIn(HOSTILE, text)
        self.assertIn("class=</script>f", text)
        self.assertEqual(len(self.all("img")), 4)

    def test_a_scenes_list_and_view_are_linked_both_ways(self):
        self.open("detect", "demo.db", "frame.png", "--intrinsics", "525,525,319.5,239.5")
        first = self.picture()
        labels, items = self.all(".label"), self.all(".objects button")
        self.assertGreaterEqual(len(items), 4)
        self.assertEqual([label.text for label in labels], [item.text for item in items])
        labels[2].click()
        self.assertEqual(self.browser.switch_to.active_element, items[2])
        second = self.picture(unlike=first)
        items[0].click()
        self.assertEqual(self.find('.label[aria-pressed="true"]'), labels[0])
        self.picture(unlike=second)

    def test_evaluate_shows_its_table_and_plot(self):
        self.assertIn("</script>f", self.open("evaluate", "a.db", "--labels", "classes.csv"))
        self.assertEqual(len(self.all(".plot")), 1)

    def test_evaluate_shows_every_miss(self):
        rows = "".join(f"scans/{i}.pcd,flange-00012\n" for i in range(1, 8))
        (self.folder / "wrong.csv").write_text("scan,model\n" + rows)
        self.assertEqual(self.open("evaluate", "a.db", "--poses", "wrong.csv").count("missed: "), 7)
        self.assertEqual(len(self.all("scan-view")), 7)

    def test_a_page_of_200_scans_is_small_and_prints_each_view(self):
        self.open("identify", "demo.db", *[f"scans/{i % 7 + 1}.pcd" for i in range(200)])
        self.assertLess((self.folder / "page.html").stat().st_size, 10e6)
        self.picture()
        self.assertLess(len(self.all("canvas")), 5)
        printed = base64.b64decode(self.browser.execute_cdp_cmd("Page.printToPDF", {})["data"])
        self.assertEqual(len(self.all("canvas")), 200)
        self.assertLessEqual(len(re.findall(rb"/Type /Page\b", printed)), 200)

    def test_a_forgotten_file_name_overwrites_no_scan(self):
        self.shapeseek("identify", "a.db", "--report", "scans/1.pcd", "scans/2.pcd", status=2)


if __name__ == "__main__":
    unittest.main()
