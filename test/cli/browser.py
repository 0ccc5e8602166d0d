"""Chromium, on loopback and files alone."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

from support import DemoCase

# The first view's picture, and how many of its pixels are mostly blue, and not background.
PICTURE = """
    const canvas = document.querySelector("canvas");
    if (!canvas) return null;
    const data = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const count = (test) => data.filter((_, i) => i % 4 == 0 && data[i + 3] && test(i)).length;
    const drawn = count((i) => data[i + 1] < 235);
    const blue = count((i) => data[i + 2] > data[i] + 45);
    return drawn ? {drawn, blue, url: canvas.toDataURL()} : null;"""


class BrowserCase(DemoCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.downloads = cls.folder / "downloads"
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.add_experimental_option("prefs", {"download.default_directory": str(cls.downloads)})
        for flag in ["headless", "use-angle=swiftshader", "enable-unsafe-swiftshader",
                     "disable-background-networking", "disable-component-update",
                     "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                     "window-size=1200,1000", *["no-sandbox"] * (os.geteuid() == 0)]:
            options.add_argument("--" + flag)
        cls.browser = webdriver.Chrome(service=Service("chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        """No script has failed, and no name has become one. A refused request is no fault."""
        log = self.browser.get_log("browser")
        faults = [one for one in log if one["level"] == "SEVERE" and one["source"] != "network"]
        self.assertEqual(faults, [])
        self.assertNotEqual(self.browser.title, "1")
        if folder := os.environ.get("SHAPESEEK_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{self._testMethodName}.png")

    def until(self, condition):
        return WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.browser.find_element("css selector", selector))

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def button(self, text):
        path = f'//button[starts-with(., "{text}") and not(@hidden)]'
        return self.until(lambda: self.browser.find_element("xpath", path))

    def text(self):
        return self.browser.execute_script("return document.body.textContent")

    def await_text(self, text):
        self.until(lambda: text in self.text())

    def picture(self, unlike=None):
        def new_picture():
            picture = self.browser.execute_script(PICTURE)
            return picture != unlike and picture

        return self.until(new_picture)

    def touch(self, element, *strokes):
        """Each finger goes from one place to another, in pixels from the element's middle."""
        box = self.browser.execute_script("return arguments[0].getBoundingClientRect()", element)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, at in [("touchStart", 0), ("touchMove", 1), ("touchEnd", None)]:
            points = [{"x": middle[0] + stroke[at][0], "y": middle[1] + stroke[at][1], "id": i}
                      for i, stroke in enumerate(strokes) if at is not None]
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent",
                                         {"type": kind, "touchPoints": points})
