#!/usr/bin/env python3
"""The workbench: how soon a slider on World3 redraws in Chromium, and how a classroom answers 30 pages that drag the
warehouse while another runs an endless model. Each time is set beside that of `imitak run -o FILE.svg` on the same model.

The pages of the classroom are threads. Each sends what the page sends, as soon as it has the answer before and a frame of the
screen has passed. They share this machine's processors with the server.
"""
import http.client
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

import harness

WAREHOUSE = harness.HERE.parent / "examples/warehouse.imt"
ENDLESS = b"L X.K=X.J+DT*SIN(X.J)\nN X=1\nC LENGTH=1E15, PRTPER=1E15, PLTPER=1E15\n"
PAGES = 30
FRAME = 1 / 60

# A move has been redrawn once the frame after the new graph's arrival has been painted.
DRAG = """
const [name, count, done] = arguments, times = [];
const until = async find => { while (!find()) await new Promise(later => setTimeout(later, 20)); };
const painted = () => new Promise(later => requestAnimationFrame(() => setTimeout(later)));
(async () => {
  await until(() => document.querySelector('#graphs figure'));
  const slider = document.querySelector(`[type=range][name="${name}"]`), view = document.querySelector('#graphs .view');
  const curves = () => view.querySelector('script').textContent;
  for (let i = 0; i < count; i++) {
    if (i % 25 === 0) slider.dispatchEvent(new Event('pointerdown'));
    const before = curves(), start = performance.now();
    slider.value = slider.max * (0.55 + 0.4 * (i % 25) / 25);
    slider.dispatchEvent(new Event('input'));
    await new Promise(later => new MutationObserver((_, own) => { own.disconnect(); later(); }).observe(view, {childList: true}));
    await painted();
    if (curves() === before) return done(null);
    times.push((performance.now() - start) / 1000);
  }
  done(times);
})();
"""


@contextmanager
def serving(imitak: Path, *arguments: str | Path) -> Iterator[tuple[str, int]]:
    """Gives the server's address and the number of its process."""
    with subprocess.Popen([imitak, "serve", "--no-browser", *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.terminate()


def percentile(times: list[float], percent: int) -> float:
    return statistics.quantiles(times, n=100)[percent - 1]


def show_times(label: str, times: list[float], peer: float, target: float) -> None:
    harness.show_ratio(f"{label}, median / imitak run", statistics.median(times), float(peer))
    harness.show_ratio(f"{label}, 95% / imitak run", percentile(times, 95), float(peer))
    print(f"  {len(times)} answers, the slowest {max(times):.3f} s; 95% within {target} s:",
          "met" if percentile(times, 95) <= target else "MISSED")


def drag_in_browser(url: str, constant: str) -> list[float]:
    options: Any = webdriver.ChromeOptions()  # Selenium's annotations are incomplete.
    options.binary_location = shutil.which("chromium")
    for flag in "--headless=new", "--disable-background-networking", "--window-size=1366,900":
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(str(shutil.which("chromedriver"))), options=options) as browser:
        browser.get(url)
        times: list[float] | None = browser.execute_async_script(DRAG, constant, 200)
    return times or sys.exit("a move of the slider did not change the curves")


class Page:
    def __init__(self, url: str, identity: int) -> None:
        self.url, self.identity, self.numbers = urlsplit(url), identity, itertools.count(1)
        self.connection = http.client.HTTPConnection(self.url.netloc)

    def run(self, text: bytes, *settings: list[str]) -> bytes:
        request = {"task": "run", "model": "m.imt", "size": len(text), "settings": settings, "width": 700}
        self.connection.request("POST", f"{self.url.path}job?page={self.identity}&channel=run&number={next(self.numbers)}",
                                json.dumps(request).encode() + b"\n" + text, {"Origin": f"http://{self.url.netloc}"})
        return self.connection.getresponse().read()


def drag(page: Page, stop: threading.Event) -> list[float]:
    text, times = WAREHOUSE.read_bytes(), list[float]()
    while not stop.is_set():
        start = time.perf_counter()
        answer = page.run(text, ["--set", f"ПАМЯТЬ={len(times) % 100 / 100}"])
        times.append(time.perf_counter() - start)
        if b"<figure" not in answer:
            sys.exit(f"a page got no graph: {answer[:200]!r}")
        time.sleep(max(0, FRAME - times[-1]))
    return times


def run_endlessly(page: Page, stop: threading.Event) -> None:
    while not stop.is_set():
        if b'"time"' not in page.run(ENDLESS):
            sys.exit("the endless model was not stopped for its time")


def resident_mib(process: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024


def load_classroom(url: str, process: int, seconds: int) -> tuple[list[float], list[float]]:
    """Gives the time of each answer, and the server's memory at each second."""
    stop, memory = threading.Event(), []
    with ThreadPoolExecutor(PAGES + 1) as pool:
        endless = pool.submit(run_endlessly, Page(url, 0), stop)
        drags = [pool.submit(drag, Page(url, identity + 1), stop) for identity in range(PAGES)]
        for _ in range(seconds):
            time.sleep(1)
            memory.append(resident_mib(process))
        stop.set()
        endless.result()
        return [each for page in drags for each in page.result()], memory


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("listing", type=harness.absolute, help="World3 in DYNAMO")
    parser.add_argument("--constant", default="NRI", help="the constant to drag (default: NRI)")
    parser.add_argument("--seconds", type=int, default=58, help="how long the classroom drags (default: 58)")
    options = parser.parse_args()
    with harness.scratch() as folder:
        world3, warehouse = harness.seconds([[options.imitak, "run", model, "--run", "1", "-o", folder / "graphs.svg"]
                                             for model in (options.listing, WAREHOUSE)], options.repeats)
    with serving(options.imitak, options.listing) as (url, _):
        show_times("a slider on World3", drag_in_browser(url, options.constant), world3, 0.05)
    with serving(options.imitak, "--listen", "127.0.0.1:0") as (url, process):
        times, memory = load_classroom(url, process, options.seconds)
    show_times(f"{PAGES} pages on the warehouse", times, warehouse, 0.2)
    harness.show_ratio("the server's most memory / that after a second", max(memory), memory[0], "MiB", at_most=1.05)


if __name__ == "__main__":
    main()
