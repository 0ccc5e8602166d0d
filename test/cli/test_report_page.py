"""The pages of --report, opened in Chromium. Run as: test_report_page.py PROGRAM [TEST...]"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
HOSTILE = "<img src=x onerror=document.title=1>'&amp;"
COUNT_BLUE = """
    const canvas = document.querySelector("canvas");
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels.filter((value, i) => i % 4 == 2 && value > pixels[i - 2] + 100).length;"""


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.shapeseek("demo", ".")
        (cls.folder / "models/figure-00004.ply").rename(cls.folder / f"models/{HOSTILE}.ply")
        models = sorted((cls.folder / "models").glob("[<fgl][ie]*"))
        rows = "".join(f"{model.stem},</script>{model.name[0]}\n" for model in models)
        (cls.folder / "classes.csv").write_text("model,class\n" + rows)
        cls.shapeseek("index", "a.db", *models, "--metadata", "classes.csv")

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["headless", "disable-gpu", "disable-background-networking",
                     "disable-component-update",
                     "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
                     "window-size=1200,900", *["no-sandbox"] * (os.geteuid() == 0)]:
            options.add_argument("--" + flag)
        cls.browser = webdriver.Chrome(service=Service("chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    @classmethod
    def shapeseek(cls, *words, status=0):
        done = subprocess.run([PROGRAM, *words], cwd=cls.folder, capture_output=True, text=True)
        assert done.returncode == status, done.stderr

    def open(self, *words, status=0):
        """The page's text, once it is known to be whole and free of faults."""
        self.shapeseek(*words, "--report", "page.html", status=status)
        self.browser.get((self.folder / "page.html").as_uri())
        self.assertIn("a.db", self.browser.title)
        log = self.browser.get_log("browser")
        self.assertEqual([entry for entry in log if entry["level"] == "SEVERE"], [])
        self.assertTrue(self.browser.execute_script("""return [...document.images].every(
            (image) => image.src.startsWith("data:") && image.naturalWidth > 100)"""))
        return self.browser.find_element("tag name", "body").text

    def test_identify_shows_the_scan_on_its_model_and_turns(self):
        text = self.open("identify", "a.db", "scans/3.pcd", "gone.pcd", status=1)
        self.assertIn(f"It is {HOSTILE}, with a probability of ", text)
        self.assertRegex(text, r"\d+% of the points lie on it")
        self.assertRegex(text, "gone.pcd\nThis file failed")
        blue = WebDriverWait(self.browser, 30).until(lambda b: b.execute_script(COUNT_BLUE))
        self.assertGreater(blue, 2000)
        canvas = self.browser.find_element("tag name", "canvas")
        webdriver.ActionChains(self.browser).drag_and_drop_by_offset(canvas, 250, 0).perform()
        self.assertLess(self.browser.execute_script(COUNT_BLUE), 0.8 * blue)

    def test_search_shows_the_query_beside_its_results(self):
        text = self.open("search", "a.db", "figure-00014", "--top", "3")
        self.assertIn(HOSTILE, text)
        self.assertIn("class=</script>f", text)
        self.assertEqual(len(self.browser.find_elements("tag name", "img")), 4)

    def test_detect_lists_each_object(self):
        self.assertIn("1 found\n", self.open("detect", "a.db", "scans/3.pcd"))
        self.assertEqual(self.browser.find_element("tag name", "summary").text, HOSTILE)
        WebDriverWait(self.browser, 30).until(lambda b: b.execute_script(COUNT_BLUE) > 2000)

    def test_evaluate_shows_its_table_and_plot(self):
        self.assertIn("</script>f", self.open("evaluate", "a.db", "--labels", "classes.csv"))
        self.assertEqual(len(self.browser.find_elements("class name", "plot")), 1)

    def test_a_forgotten_file_name_overwrites_no_scan(self):
        self.shapeseek("identify", "a.db", "--report", "scans/1.pcd", "scans/2.pcd", status=2)


if __name__ == "__main__":
    unittest.main()
