"""The workbench's page in Chromium, worked as a person would."""
import json

from browser_support import PageCase
from serve_support import CLASSROOM, ServerCase, wait_until


class WorkbenchCase(ServerCase, PageCase):
    def setUp(self):
        super().setUp()
        self.downloads = self.folder / "downloads"
        self.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.expected_in_log = []

    def tearDown(self):
        """The page is left before its server stops. A later test may get the same port, and must find no drafts."""
        for window in self.browser.window_handles[:0:-1]:
            self.browser.switch_to.window(window)
            self.browser.close()
        self.browser.switch_to.window(self.browser.window_handles[0])
        origin = self.evaluate("(sessionStorage.clear(), location.origin)")
        log = self.browser.get_log("browser")
        self.browser.get("about:blank")
        self.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="all")
        self.assertEqual([entry for entry in log if not any(text in entry["message"] for text in self.expected_in_log)], [])

    def start(self, *arguments):
        self.server = self.serve(*arguments)
        self.enter()

    def start_with(self, text, *arguments, name="m.imt"):
        self.start(self.folder / self.write(f"served/{name}", text), *arguments)

    def start_classroom(self, text=None):
        self.start_with(text, *CLASSROOM) if text else self.start(*CLASSROOM)

    def wait_for_page(self):
        wait_until(lambda: self.evaluate("!!document.querySelector('#columns:not([hidden]):not([inert]), dialog')"), "the page")

    def enter(self):
        self.browser.get(self.server.url)
        self.wait_for_page()

    def reload(self):
        self.browser.refresh()
        self.wait_for_page()

    def open_tab(self):
        self.browser.switch_to.new_window("tab")
        self.enter()

    def eventually(self, read, expected):
        """Waits until a function gives the value."""
        try:
            wait_until(lambda: read() == expected)
        except AssertionError:
            self.assertEqual(read(), expected)

    def find(self, selector):
        return wait_until(lambda: self.all(selector), selector)[0]

    def push(self, selector):
        self.find(selector).click()

    def shown(self, selector):
        return "\n".join(self.evaluate("[...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility())"
                                       ".map(each => each.innerText)", selector))

    def wait_for_text(self, selector, text):
        self.eventually(lambda: text if text in self.shown(selector) else self.shown(selector), text)

    def tab(self, name):
        self.push(f"#{name}-tab")

    def fill(self, selector, *texts):
        """Types a text into each of the fields that match."""
        self.find(selector)
        for field, text in zip(self.all(selector), texts):
            self.press(field)
            self.chord("a")
            self.keys(text, "TAB")

    def keys(self, *keys):
        self.press(self.browser.switch_to.active_element, *keys)

    def chord(self, key):
        from selenium.webdriver import ActionChains, Keys
        ActionChains(self.browser, duration=0).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def in_editor(self, expression, *arguments):
        return self.evaluate(f"document.querySelector('.CodeMirror').CodeMirror.{expression}", *arguments)

    def text(self):
        return self.in_editor("getValue()")

    def type_at(self, line, column, *keys):
        """Lines and columns count from 0."""
        self.in_editor("focus()")
        self.in_editor("setCursor(arguments[0], arguments[1])", line, column)
        self.keys(*keys)

    def append(self, *keys):
        self.type_at(10**6, 0, *keys)

    def curves(self, pane="graphs"):
        figures = self.evaluate("[...document.querySelectorAll(arguments[0])].map(each => each.textContent)", f"#{pane} figure script")
        return {line["title"]: line["points"][1::2] for figure in figures for line in json.loads(figure)["lines"]}

    def wait_for_curves(self, **expected):
        self.eventually(self.curves, expected)

    def slider(self, name):
        return self.find(f'[type=range][name="{name}"]')

    def set_slider(self, name, text):
        self.fill(f'.slider > .number[aria-label="{name}"]', text)

    def upload(self, **files):
        """The last underscore of a name stands for its dot."""
        paths = [str(self.folder / self.write("own/" + ".".join(name.rsplit("_", 1)), content)) for name, content in files.items()]
        self.browser.find_element("id", "file-chooser").send_keys("\n".join(paths))

    def downloaded(self, name):
        path = self.downloads / name
        wait_until(lambda: path.exists() and path.stat().st_size and not list(self.downloads.glob("*.crdownload")), name)
        return path.read_bytes()

    def answer_dialog(self, text=None):
        """Returns the question."""
        question = self.find("dialog form").text
        if text:
            self.chord("a")
        self.keys(*([text] if text else []), "ENTER")
        return question

    def open_entry(self, name):
        self.push("#open")
        self.find("dialog .entry")
        next(entry for entry in self.all("dialog .entry") if entry.text.split()[0] == name).click()
