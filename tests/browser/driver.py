"""A real server and a real Chromium, for the browser tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 120_000))  # lower it to see a failure sooner
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
CLASS = ("--class", "--host", "127.0.0.1")
OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FLAGS = [*OFFLINE_FLAGS, "--disable-gpu"]  # a GPU that is imitated costs a core


def _arc(x, y, width, height, start, end):
    angles = np.radians(np.linspace(start, end, 12))
    return np.column_stack([x + width * np.cos(angles), y + height * np.sin(angles)]).tolist()


# Pen paths on the 280 px canvas.
STROKES = {
    0: [_arc(140, 140, 55, 90, -90, -450)],
    1: [[[140, 50], [140, 140], [140, 230]]],
    2: [_arc(135, 95, 50, 45, -170, 30) + [[130, 175], [80, 228], [140, 226], [205, 226]]],
    3: [_arc(130, 92, 50, 42, -150, 90) + _arc(130, 182, 58, 48, -90, 150)],
    4: [[[105, 50], [88, 110], [75, 160], [140, 160], [205, 158]], [[170, 60], [168, 235]]],
    7: [[[75, 60], [140, 58], [205, 56], [165, 140], [125, 232]]],
}


def number_strokes(text, pitch=170, scale=1.0):
    return [
        ((np.array(stroke) + (pitch * place, 0)) * scale).tolist()
        for place, digit in enumerate(text)
        for stroke in STROKES[int(digit)]
    ]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, home, *flags, command=None, cwd=ROOT, port=None, workers=None):
        self.port = port = port or free_port()
        self.url, self.log = f"http://127.0.0.1:{port}", Path(home) / f"server-{port}.log"
        command = command or [sys.executable, "-m", "seqmnist", "--no-browser", *flags, "--port"]
        self.log.parent.mkdir(parents=True, exist_ok=True)
        cores = (
            {"LOKY_MAX_CPU_COUNT": str(workers)} if workers else {}
        )  # each takes seconds to start
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, str(port)],
                cwd=cwd,
                env=os.environ | {"SEQMNIST_HOME": str(home)} | cores,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(1200):
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=30).close()
                return self
            except OSError:
                assert self.process.poll() is None, self.log.read_text()
                time.sleep(0.05)
        self.__exit__()
        raise TimeoutError(self.log.read_text())

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()


def codes(server):
    """The join code, and the teacher's link."""
    printed = server.log.read_text()
    link = re.search(r"private: http://[^/]+(\S+)", printed)[1]
    return re.search(r"Join code: (\w+)", printed)[1], server.url + link


def chromium_options():
    # The first has no windows of its own to start, which saves a sixth of the tests' time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return {"executable_path": found, "args": FLAGS}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        expect.set_options(timeout=PATIENCE_MS)
        yield browser
        browser.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def verdict(page):
    return page.get_by_test_id("verdict")


def settle(page):
    """Wait until the page has finished a rerun, and painted."""
    page.wait_for_timeout(150)
    expect(page.locator('.stApp:not([data-test-script-state="notRunning"])')).to_have_count(0)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def canvas_corner(page):
    canvas = page.locator("canvas.upper-canvas")
    expect(canvas).to_be_visible()
    settle(page)
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    return np.array([box["x"], box["y"]])


def draw(page, strokes):
    stroke_at(page, canvas_corner(page), strokes)


def stroke_at(page, corner, strokes):
    for stroke in strokes:
        first, *rest = np.add(corner, stroke).tolist()
        page.mouse.move(*first)
        page.mouse.down()
        for point in rest:
            page.mouse.move(*point, steps=2)
        page.mouse.up()


def touch(page, strokes):
    corner, screen = canvas_corner(page), page.context.new_cdp_session(page)
    for stroke in strokes:
        for index, (x, y) in enumerate((corner + stroke).tolist()):
            kind = "touchMove" if index else "touchStart"
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()
    settle(page)


def enter(page, label, value):
    field = page.get_by_role("spinbutton", name=label, exact=True)
    field.fill(str(value))
    field.press("Enter")
    settle(page)


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def pick(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)


def text(page, pattern):
    return page.get_by_text(re.compile(pattern)).first


def position(page):
    return page.locator(".sm-position")


def inked(canvas, test="red > 128"):
    """How many of a canvas's pixels are bright, or pass another test."""
    return canvas.evaluate(
        f"""canvas => {{
            const {{ width, height }} = canvas;
            const {{ data }} = canvas.getContext("2d").getImageData(0, 0, width, height);
            return data.filter((red, at) => at % 4 == 0 && ((blue) => {test})(data[at + 2])).length;
        }}"""
    )


def expect_digit(page, digit, origin="Your drawing"):
    expect(verdict(page)).to_have_text(re.compile(rf"^{digit} .*{origin}"))


def plotted(page, what, index=0):
    """Something of a chart's own state, as in `data[0].y`."""
    chart = page.locator(".js-plotly-plot").nth(index)
    return chart.evaluate(f"chart => chart.{what}")


def join(page, name, code=None, key=None):
    if code:
        page.get_by_label("Join code").fill(code)
    page.get_by_label("Your name").fill(name)
    if key:
        page.locator("details").evaluate("details => details.open = true")
        page.get_by_label("Your key").fill(key)
    button(page, "Join").click()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path()


class Link:
    """The page's connection, which can be given a delay, or be cut. It is set up before `goto`."""

    def __init__(self, page, delay_ms=0):
        self.page = page
        page.add_init_script(f"window.delayMs = {delay_ms}")
        page.add_init_script(path=Path(__file__).parent / "link.js")

    def cut(self):
        self.page.evaluate("window.isCut = true, window.socket.close()")
        expect(self.page.get_by_test_id("stApp")).not_to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )

    def mend(self):
        self.page.evaluate("window.isCut = false")
