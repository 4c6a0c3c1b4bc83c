"""The app's memory while many tabs upload pictures at once, in Chromium."""

import tempfile
from pathlib import Path
from threading import Event, Thread

import psutil
from playwright.sync_api import Browser

from benchmarks.common import gigabytes
from tests.browser import driver
from tests.ink.sheets import paper, photographed, write


def upload(browser: Browser, file: Path, tabs: int) -> None:
    with driver.Server(file.parent) as server:
        app, done, peaks = psutil.Process(server.process.pid), Event(), [(0.0, 0.0)]

        def watch() -> None:
            while not done.wait(0.02):
                peaks.append((app.memory_info().rss / 1e9, gigabytes(app)))

        pages = [
            browser.new_context(**driver.LAPTOP, reduced_motion="reduce").new_page()
            for _ in range(tabs)
        ]
        for page in pages:
            page.goto(server.url)
            driver.pick(page, "Picture")
        (watcher := Thread(target=watch)).start()
        for page in pages:
            page.locator("input[type=file]").set_input_files(file)
        for page in pages:
            driver.expect_digit(page, 7, "Your picture")
        done.set()
        watcher.join()
        for page in pages:
            page.context.close()
    alone, with_workers = map(max, zip(*peaks, strict=True))
    print(f"{tabs} × {file.name}: {alone:.2f} GB, and {with_workers:.2f} GB with its worker")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, driver.chromium() as chromium:
        huge, photo = Path(folder, "80-megapixels.webp"), Path(folder, "12-megapixels.jpg")
        write(paper(size=(10_300, 7700)), 7, pen=90, scale=22).save(huge, method=0)
        photographed(write(paper(size=(4000, 3000)), 7, pen=30, scale=8)).save(photo, quality=92)
        upload(chromium, huge, 4)
        upload(chromium, photo, 30)
