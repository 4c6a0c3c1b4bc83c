"""How long the app makes people wait, measured inside Chromium."""

import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import FilePayload, Page, expect

from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.runs.store import Store
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint
from tests.browser import driver
from tests.browser.driver import LAPTOP, STROKES, Server, button, settle
from tests.ink.sheets import paper, photographed, saved, write

PROBES = (Path(__file__).parent / "probes.js").read_text("utf-8")
# What to press, in turn, and the text that then shows.
VIEWS = {
    "Backward": "starts here",
    "The cell": r"Unit \d+ of the",
    "Memory": "Main direction",
    "What mattered": "The ink that counted",
    "Experiments": "Untouched: its memory",
    "Blank rows": "to blank out",
    "Join two digits": "the rest of a",
    "Append rows": "How long an answer",
}
NEW_SIZES = [("GRU", 24), ("GRU", 45), ("GRU", 90), ("GRU", 128), ("LSTM", 70), ("RNN", 100)]
LARGEST = Recipe(cell="lstm", units=512, layers=4, delay=100)


def wait_for(
    page: Page, pattern: str, action: Callable[[], object], event: str = "pointerup"
) -> float:
    """Seconds from the action's last `event` to the frame that shows text matching `pattern`."""
    page.evaluate("([pattern, event]) => watchFor(pattern, event)", [pattern, event])
    action()
    return float(page.evaluate("window.waited"))


def _summary(times: list[float]) -> str:
    return f"median {median(times):.2f} s, most {max(times):.2f} s"


def pen_up(page: Page) -> list[float]:
    times = []
    for digit in (2, 3, 7, 0) * 2:
        button(page, "Clear").click()
        expect(driver.verdict(page)).to_have_text("Draw a digit")
        times.append(wait_for(page, "Your drawing", partial(driver.draw, page, STROKES[digit])))
    return times


def photo(page: Page) -> float:
    sheet = photographed(write(paper(size=(4000, 3000)), 7, pen=30, scale=8))
    file: FilePayload = {
        "name": "a.jpg",
        "mimeType": "image/jpeg",
        "buffer": saved(sheet, "JPEG", quality=92).read(),
    }
    driver.pick(page, "Picture")
    upload = page.locator("input[type=file]")
    return wait_for(page, "Your picture", lambda: upload.set_input_files(file), "change")


def train_to_curve(page: Page) -> list[float]:
    times = []
    for steps in range(600, 605):
        driver.enter(page, "Steps", steps)
        times.append(wait_for(page, f"step [1-9]\\d* of {steps}", button(page, "Train").click))
        assert len(driver.plotted(page, "data[1].y")) > 1
        expect(driver.text(page, f"^Finished · step {steps}")).to_be_visible()
    return times


def new_size_to_curve(page: Page) -> list[float]:
    """Each size needs a step of its own compiled. Train is pressed 2 s after it is chosen."""
    times = []
    for steps, (cell, units) in enumerate(NEW_SIZES, 300):
        driver.enter(page, "Steps", steps)
        driver.pick(page, cell)
        page.wait_for_timeout(5000)  # which compiles that cell, at the size before
        page.get_by_role("spinbutton", name="Units").fill(str(units))
        page.keyboard.press("Enter")
        page.wait_for_timeout(2000)
        times.append(wait_for(page, f"step [1-9]\\d* of {steps}", button(page, "Train").click))
        expect(driver.text(page, f"^Finished · step {steps}")).to_be_visible()
    return times


def inside(page: Page, url: str, model: str) -> str:
    page.goto(f"{url}/inside?model={model}")
    expect(driver.text(page, "One cell, looped")).to_be_visible()
    times, rates = {}, []
    for name, sign in VIEWS.items():
        settle(page)
        times[name] = wait_for(page, sign, page.get_by_text(name, exact=True).first.click)
        if page.locator(".sm-transport").count():
            settle(page)
            rates.append(page.evaluate("scrubRate()"))
    slowest = max(times, key=times.__getitem__)
    return (
        f"median {median(times.values()):.2f} s, slowest {times[slowest]:.2f} s ({slowest}); "
        f"scrubbing at least {min(rates):.0f} frames a second"
    )


def first_reading(page: Page, choose: Callable[[], object], sign: str) -> str:
    """With a model that has not read before."""
    answer = wait_for(page, sign, choose)
    expect(page.locator(".sm-read-out")).to_be_visible()
    picture = page.evaluate("untilGone('.sm-waiting')")
    return f"the answer after {answer:.2f} s, and the state's picture after {picture:.2f} s"


def stored_untrained(home: Path, recipe: Recipe) -> str:
    run = Run(name="Largest", status="paused", plan=Plan(recipe=recipe))
    Store(home / "runs").add(run, Checkpoint.first(recipe), {}).release()
    return run.id


def page_changes(page: Page, url: str) -> dict[str, float]:
    signs = {"Train": "Gradient and rate", "Compare": "How early each", "Draw": "Row \\d+ of 28"}
    page.goto(url)
    times: dict[str, list[float]] = {name: [] for name in signs}
    for _ in range(5):
        for name, sign in signs.items():
            settle(page)
            page.wait_for_timeout(500)
            times[name].append(
                wait_for(page, sign, page.get_by_role("link", name=name, exact=True).click)
            )
    return {name: median(found) for name, found in times.items()}


def main(home: Path) -> None:
    with driver.chromium() as browser:
        page = browser.new_context(**LAPTOP).new_page()
        page.add_init_script(PROBES)
        launched = time.perf_counter()
        with Server(home) as server:
            page.goto(server.url)
            driver.draw(page, STROKES[7])
            driver.expect_digit(page, 7)
            print(f"Launch to first drawing answered: {time.perf_counter() - launched:.1f} s")
            page.wait_for_timeout(12_000)  # TensorFlow starts meanwhile
            print(f"Pen-up to answer: {_summary(pen_up(page))}")
            display = page.evaluate("scrubRate(false)")
            print(
                f"Scrubbing: {page.evaluate('scrubRate()'):.0f} frames a second, of {display:.0f}"
            )
            print(f"12-megapixel photo, upload to answer: {photo(page):.2f} s")
            driver.go_to(page, "Train")
            print(f"Train to a moving curve: {_summary(train_to_curve(page))}")
            found = first_reading(page, button(page, "Draw for this model").click, "64 units")
            print(f"Draw, for a new run of quick's shape: {found}")
            driver.go_to(page, "Train")
            print(f"A new size, 2 s later, to a moving curve: {_summary(new_size_to_curve(page))}")
            for name in ("small", "gru"):
                print(f"Inside, {name}, first look at each view: {inside(page, server.url, name)}")

            largest = stored_untrained(home, LARGEST)
            page.goto(server.url)
            found = first_reading(page, partial(driver.choose, page, "Model", "Largest"), "layer 4")
            print(f"Draw, the largest network: {found}")
            print(f"Inside, the same: {inside(page, server.url, largest)}")
            shutil.rmtree(home / "runs" / largest)

            few, store = page_changes(page, server.url), Store(home / "runs")
            for copy in range(300 - len(ids := store.ids())):
                shutil.copytree(store.folder(ids[0]), store.root / f"copy{copy}")
            for name, seconds in page_changes(page, server.url).items():
                ratio = f"{seconds / few[name]:.2f} × the time with {len(ids)}"
                print(f"Opening {name} with 300 runs: {seconds:.2f} s, {ratio}")

            page.goto(f"{server.url}/train?steps=100000")
            button(page, "Train").click()
            expect(driver.text(page, "^Training ·")).to_be_visible()
            print(f"Inside, lstm, while a run trains: {inside(page, server.url, 'lstm')}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
