"""Try a model's page, Draw, Train and Inside in Firefox or WebKit, and keep screenshots.

xvfb-run python -m scripts.other_browsers firefox FOLDER

It needs `pip install selenium`, and either firefox-esr with geckodriver, or webkit2gtk-driver.
"""

import argparse
import shutil
import tempfile
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from seqmnist.export.page import model_page
from seqmnist.runs.shipped import shipped
from tests.browser.driver import STROKES, Server

# It keeps the page's errors, and what would be downloaded.
WATCH = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
HTMLAnchorElement.prototype.click = function () { window.saved = this.href; };
"""


def launched(name: str) -> Any:
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
        options.set_preference("network.dns.disabled", True)  # it would call home
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Visit:
    def __init__(self, browser: Any, folder: Path) -> None:
        self.browser, self.folder = browser, folder

    def until(self, script: str) -> Any:
        waiting = WebDriverWait(self.browser, 90, poll_frequency=0.2)
        return waiting.until(lambda _: self.browser.execute_script(f"return {script}"), script)

    def find(self, selector: str) -> Any:
        return self.until(f"document.querySelector({selector!r})")

    def sees(self, pattern: str) -> None:
        self.until(f"/{pattern}/.test(document.body.innerText)")

    def open(self, address: str, sign: str) -> None:
        self.browser.get(address)
        self.browser.execute_script(WATCH)
        self.sees(sign)

    def press(self, words: str) -> None:
        controls = "[...document.querySelectorAll('button, label')]"
        self.until(f"{controls}.find((one) => one.innerText.trim() === {words!r})").click()

    def draw(self, digit: int) -> None:
        canvas, pen = self.find("canvas.upper-canvas"), webdriver.ActionChains(self.browser, 30)
        for place, (x, y) in enumerate(STROKES[digit][0]):
            pen.move_to_element_with_offset(canvas, round(x) - 140, round(y) - 140)
            if not place:
                pen.click_and_hold()
        pen.perform()
        self.sees(f"So far it says {digit}")
        webdriver.ActionChains(self.browser).release().perform()
        self.sees(f"It says {digit}[^]*Your drawing")

    def keep(self, name: str) -> None:
        """A screenshot, and the first picture that the page can save."""
        self.until("document.getAnimations().every((one) => one.playState !== 'running')")
        self.browser.save_screenshot(self.folder / f"{name}.png")
        self.find('[title="Save as a picture"]').click()
        with urlopen(self.until("window.saved")) as picture:  # a data: address
            (self.folder / f"{name}-saved.png").write_bytes(picture.read())
        errors = self.browser.execute_script("window.saved = null; return errors")
        print(f"{name}: {errors or 'it works'}", flush=True)


def tour(visit: Visit, page: Path, app: str) -> None:
    visit.open(page.as_uri(), "It says 3")
    visit.draw(2)
    visit.keep("file")
    visit.press("Unrolled")
    visit.sees("takes in the old state")
    visit.keep("file-unrolled")
    visit.press("The cell")
    visit.press("Open")
    visit.sees("held open")
    visit.keep("file-cell")
    visit.open(app, "It says 3")
    visit.until("!document.querySelector('.sm-waiting, [data-playing]')")
    visit.draw(7)
    visit.keep("draw")
    visit.open(f"{app}/train?steps=200", "watch the curve")
    visit.press("Train")
    visit.sees("Most confident mistakes")
    visit.keep("train")
    for view, sign in {"unrolled": "old state", "cell": "of the GRU cell", "memory": "%"}.items():
        visit.open(f"{app}/inside?view={view}&row=15", f"Row 15 of 28[^]*{sign}")
        visit.until("!document.querySelector('.sm-waiting')")
        visit.keep(f"inside-{view}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=("firefox", "webkit"))
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        launched(options.browser) as browser,
    ):
        browser.set_window_size(1366, 900)
        (file := Path(home) / "page.html").write_text(model_page(shipped("small")), "utf-8")
        tour(Visit(browser, options.folder), file, server.url)
