"""Chromium, for the tests of the page. All the tests of a file share one browser."""
import base64
import functools
import importlib.util
import shutil
import subprocess
import unittest

from support import Case, needs

DESKTOP = {"width": 1280, "height": 900, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": True}


@functools.cache
def start_browser():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking",
                 "--disable-smooth-scrolling", "--window-size=1400,1100"):
        options.add_argument(flag)
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    unittest.addModuleCleanup(browser.quit)
    unittest.addModuleCleanup(start_browser.cache_clear)
    return browser


@needs("chromium")
@needs("chromedriver")
@unittest.skipUnless(importlib.util.find_spec("selenium"), "Python's selenium is not installed")
class PageCase(Case):
    """A test that opens a page. It fails if the page's script reports an error."""

    screen = DESKTOP

    def setUp(self):
        super().setUp()
        self.browser = start_browser()
        self.devtools("Emulation.setDeviceMetricsOverride", **self.screen)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=self.screen["mobile"])

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def devtools(self, command, **parameters):
        return self.browser.execute_cdp_cmd(command, parameters)

    def visit(self, model, *arguments, command="run", page="out.html", **options):
        """The model is a text or a path. A run that fails leaves its page under another name."""
        path = self.write("m.imt", model) if isinstance(model, str) else model
        self.imitak(command, path, "-o", "out.html", *arguments, **options)
        self.browser.get((self.folder / page).as_uri())

    def forbid_scripts(self):
        self.devtools("Emulation.setScriptExecutionDisabled", value=True)
        self.addCleanup(self.devtools, "Emulation.setScriptExecutionDisabled", value=False)

    def evaluate(self, expression, *arguments):
        return self.browser.execute_script("return " + expression, *arguments)

    def all(self, selector):
        """The elements that match and are displayed."""
        return self.evaluate("[...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility())", selector)

    def one(self, selector):
        return self.all(selector)[0]

    def texts(self, selector):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility())"
                             ".map(each => each.textContent)", selector)

    def table(self, title):
        """The box of the first table after a heading that starts so."""
        return self.browser.find_element("xpath", f"//h3[starts-with(., '{title}')]/following-sibling::div[table]")

    def rows(self, title):
        return self.evaluate("[...arguments[0].querySelectorAll('tbody tr')].map(row => "
                             "[...row.cells].map(cell => cell.textContent))", self.table(title))

    def box(self, element):
        """The element's left, top, right, bottom, width and height in the window."""
        return self.evaluate("arguments[0].getBoundingClientRect().toJSON()", element)

    def place(self, element, across=0.5, down=0.5):
        """Scrolls to the element, and returns the point of the window at these shares of its width and height."""
        self.evaluate("arguments[0].scrollIntoView({block: 'center'})", element)
        box = self.box(element)
        return {"x": box["left"] + across * box["width"], "y": box["top"] + down * box["height"]}

    def tip(self):
        return self.evaluate("document.getElementById('tip').innerText")

    def hover(self, point):
        self.devtools("Input.dispatchMouseEvent", type="mouseMoved", **point)
        return self.tip()

    def drag(self, start, end):
        self.hover(start)
        self.devtools("Input.dispatchMouseEvent", type="mousePressed", button="left", clickCount=1, **start)
        self.devtools("Input.dispatchMouseEvent", type="mouseMoved", button="left", buttons=1, **end)
        self.devtools("Input.dispatchMouseEvent", type="mouseReleased", button="left", clickCount=1, **end)

    def click(self, point):
        self.drag(point, point)

    def tap(self, point):
        """A tap's last event is its click, which the browser sends in its own time. Returns the tooltip after that."""
        self.evaluate("void (window.clicked = new Promise(done => addEventListener('click', () => setTimeout(done), true)))")
        self.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.browser.execute_async_script("clicked.then(arguments[0])")
        return self.tip()

    def press(self, element, *keys):
        """A key is a character, or a name from selenium's Keys."""
        from selenium.webdriver import ActionChains, Keys
        self.evaluate("arguments[0].focus()", element)
        ActionChains(self.browser, duration=0).send_keys(*(getattr(Keys, key, key) for key in keys)).perform()

    def print_a4(self, *flags):
        """The text of each sheet, as Poppler's pdftotext reads it with these flags."""
        pdf = self.devtools("Page.printToPDF", paperWidth=210 / 25.4, paperHeight=297 / 25.4)
        self.write("out.pdf", base64.b64decode(pdf["data"]))
        done = subprocess.run(["pdftotext", *flags, "out.pdf", "-"], cwd=self.folder, capture_output=True, check=True)
        return done.stdout.decode().split("\f")
